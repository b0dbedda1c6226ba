"""A deck in any kind of file. What a kind cannot hold is refused if it is a card, and else told."""

import json
from collections import Counter
from collections.abc import Callable, Iterator
from typing import NamedTuple

from deckcheck.app.workspace import OpenDeck
from deckcheck.core.card import Card
from deckcheck.core.deck import Deck, Section
from deckcheck.core.errors import InputError
from deckcheck.core.text import counted, listed, quoted
from deckcheck.deckfiles.codes import document, omega, typed, ydk, ydke
from deckcheck.deckfiles.reader import DeckReader
from deckcheck.deckfiles.resolve import Resolver
from deckcheck.exports.deck_sheet import deck_csv, deck_workbook


class FileKind(NamedTuple):
    label: str
    write: Callable[[OpenDeck], bytes]


class Export(NamedTuple):
    data: bytes
    notes: list[str]
    """What the file does not keep."""


def _json(opened: OpenDeck) -> bytes:
    return (json.dumps(document.to_document(opened.deck), indent=2, ensure_ascii=False) + "\n").encode(
        errors="replace"
    )


KINDS = {
    "ydk": FileKind("A .ydk", lambda opened: ydk.write(opened.deck).encode()),
    "ydke": FileKind("A ydke:// URL", lambda opened: ydke.write(opened.deck).encode()),
    "omega": FileKind("An Omega code", lambda opened: omega.write(opened.deck).encode()),
    "txt": FileKind(
        "A typed list", lambda opened: typed.write(opened.deck, DeckReader(opened.catalog).names).encode()
    ),
    "csv": FileKind("A CSV file", lambda opened: deck_csv(opened.deck)),
    "json": FileKind("A deck document", _json),
    "xlsx": FileKind("A workbook", deck_workbook),
}


def export(opened: OpenDeck, kind: str) -> Export:
    """The file is read back before it is given out, so no writer can lose a card unseen."""
    deck, (label, write) = opened.deck, KINDS[kind]
    data = write(opened)
    copy = Resolver(opened.catalog).resolve(DeckReader(opened.catalog).read(data))
    if lost := list(deck.copies() - copy.copies()):
        raise InputError(
            f"{label} cannot hold {listed(map(_named, lost))}. {_fix(lost)} Nothing was written."
        )
    notes = list(_moves(deck, copy, label))
    if dropped := list(_dropped(deck, copy)):
        notes.append(f"{label} does not keep the deck's {listed(dropped)}. A .json or .xlsx file does.")
    return Export(data, notes)


def _named(card: Card) -> str:
    return quoted(str(card))


def _fix(lost: list[Card]) -> str:
    if any(card.passcode is not None for card in lost):
        return "Convert to json."
    if all(card.is_known for card in lost):
        return "It needs a passcode for each card: convert to txt, csv, json or xlsx."
    return (
        "It needs a known card or a passcode: correct the name, run `deckcheck update`, or convert to json."
    )


def _moves(deck: Deck, copy: Deck, label: str) -> Iterator[str]:
    moved: Counter[Card] = Counter()
    for section in Section:
        moved += deck.copies(section) - copy.copies(section)
    if moved:
        yield f"{label} does not tell the Main Deck from the Extra Deck, so {listed(moved)} will go by type."
    unplaced = sum(entry.copies for entry in deck.main if not entry.is_placed)
    if unplaced and all(entry.is_placed for entry in copy.main):
        yield (
            f"{counted(unplaced, 'unknown card')} went in the Main Deck, and may belong in the Extra Deck. "
            "Run `deckcheck update` and convert again, or move them."
        )


def _dropped(deck: Deck, copy: Deck) -> Iterator[str]:
    def tags(each: Deck) -> set[tuple[Card, str]]:
        return {(card, tag) for card in each.copies() for tag in each.tags.get(card, ())}

    def columns(each: Deck) -> set[str]:
        return {key for entry in each.entries() for key in entry.card.columns}

    if tags(deck) - tags(copy):
        yield "tags"
    if deck.goals and not copy.goals:
        yield "goals"
    if deck.plans and not copy.plans:
        yield "side plans"
    if lost := sorted(columns(deck) - columns(copy)):
        yield f"card details ({', '.join(lost)})"
