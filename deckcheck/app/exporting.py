"""A deck in any kind of file. What a kind cannot hold is refused if it is a card, and else told."""

from collections import Counter
from collections.abc import Callable, Iterator
from dataclasses import replace
from pathlib import Path
from typing import NamedTuple

from deckcheck.app.events.submissions import ListFinder
from deckcheck.app.opening import every_note, whole
from deckcheck.app.sources import Folder
from deckcheck.app.workspace import OpenDeck, Workspace
from deckcheck.core import files
from deckcheck.core.card import Card
from deckcheck.core.deck import Deck, Section
from deckcheck.core.errors import InputError
from deckcheck.core.message import Advice, Message, Plural
from deckcheck.core.phrases import Joined, listed, located, quoted, sentences
from deckcheck.deckfiles.reader import DeckReader
from deckcheck.deckfiles.resolve import Resolver


class OutputKind(NamedTuple):
    """`exports/decks.py` has one for each."""

    ending: str
    label: Message
    """The subject of a sentence: `A .ydk`."""
    write: Callable[[OpenDeck], bytes]
    is_text: bool = True
    is_deck: bool = True
    """False for what is made to be looked at, and not to be read back."""
    is_for_programs: bool = False
    """Whether its cards keep their English names, whatever language the reader usually has."""


class Registrant(NamedTuple):
    """The head of a registration sheet. What is left empty can be filled in by hand."""

    player: str = ""
    player_id: str = ""
    event: str = ""
    day: str = ""


class Export(NamedTuple):
    data: bytes
    notes: list[Message]
    """What the file does not keep."""


class Converted(NamedTuple):
    path: Path
    notes: list[Message]


def export(opened: OpenDeck, kind: OutputKind) -> Export:
    """The file is read back before it is given out, so no writer can lose a card unseen."""
    deck, data = opened.deck, kind.write(opened)
    if not kind.is_deck:
        return Export(data, [])
    copy = Resolver(opened.catalog).resolve(DeckReader(opened.catalog).read(data))
    if lost := list(deck.copies() - copy.copies()):
        problem = Message("{file} cannot hold {cards}.", file=kind.label, cards=listed(map(quoted, lost)))
        raise InputError(problem, sentences(_fix(lost), Message("Nothing was written.")))
    notes = list(_moves(deck, copy, kind.label))
    if dropped := listed(_dropped(deck, copy)):
        notes.append(
            Message(
                "{file} does not keep the deck's {things}. A .json or .xlsx file does.",
                file=kind.label,
                things=dropped,
            )
        )
    return Export(data, notes)


def with_english_names(opened: OpenDeck) -> OpenDeck:
    deck = opened.deck
    for section in Section:
        entries = (each._replace(card=replace(each.card, local_name="")) for each in deck.entries(section))
        deck = deck.with_entries(section, entries)
    return replace(opened, deck=deck)


def convert_folder(
    workspace: Workspace, folder: Folder, out: Path, kind: OutputKind, *, force: bool
) -> Iterator[Converted | InputError]:
    """A file for each list, named for it. One failure stops no other, and no list is ever replaced."""
    found = ListFinder(workspace).find([folder])
    if out.resolve() != Path(folder.path).resolve():
        found = [each for each in found if out.resolve() not in Path(str(each.source)).resolve().parents]
    inputs = {Path(str(each.source)).resolve() for each in found}
    files.make_folder(out, Message("Choose another folder."))
    stems = files.distinct_stems(str(each.player or each.name) for each in found)
    for submission, stem in zip(found, stems, strict=True):
        path = out / f"{stem}.{kind.ending}"
        try:
            opened = whole(submission.open())
            if path.resolve() in inputs:
                raise InputError(
                    Message("{path} is one of the lists.", path=path), Message("Choose another folder.")
                )
            try:
                data, notes = export(opened, kind)
            except InputError as error:
                raise error.at(submission.source) from error
            files.write_file(path, data, force=force)
        except InputError as error:
            yield error
        else:
            yield Converted(
                path, [located(submission.source, note) for note in (*every_note(opened), *notes)]
            )


def _fix(lost: list[Card]) -> Message:
    if any(card.passcode is not None for card in lost):
        return Message("Convert to json.")
    if all(card.is_known for card in lost):
        return Message("It needs a passcode for each card: convert to txt, csv, json or xlsx.")
    return Advice(
        "needs-known-card",
        "It needs a known card or a passcode: correct the name, run `deckcheck update`, or convert to json.",
    )


def _moves(deck: Deck, copy: Deck, label: Message) -> Iterator[Message]:
    moved: Counter[Card] = Counter()
    for section in Section:
        moved += deck.copies(section) - copy.copies(section)
    if moved:
        yield Message(
            "{file} does not tell the Main Deck from the Extra Deck, so {cards} will go by type.",
            file=label,
            cards=listed(moved),
        )
    unplaced = sum(entry.copies for entry in deck.main if not entry.is_placed)
    if unplaced and all(entry.is_placed for entry in copy.main):
        problem = Plural(
            "{count} unknown card went in the Main Deck, and may belong in the Extra Deck.",
            "{count} unknown cards went in the Main Deck, and may belong in the Extra Deck.",
            unplaced,
        )
        yield sentences(
            problem, Advice("update-and-convert", "Run `deckcheck update` and convert again, or move them.")
        )


def _dropped(deck: Deck, copy: Deck) -> Iterator[Message]:
    def tags(each: Deck) -> set[tuple[Card, str]]:
        return {(card, tag) for card in each.copies() for tag in each.tags.get(card, ())}

    def columns(each: Deck) -> set[str]:
        return {key for entry in each.entries() for key in entry.card.columns}

    if tags(deck) - tags(copy):
        yield Message("tags")
    if deck.goals and not copy.goals:
        yield Message("goals")
    if deck.plans and not copy.plans:
        yield Message("side plans")
    if lost := sorted(columns(deck) - columns(copy)):
        yield Message("card details ({columns})", columns=Joined(", ", lost))
