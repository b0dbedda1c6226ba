"""A revision's content: a deck document, and beside it what a later catalog may yet settle."""

import json
from dataclasses import replace
from itertools import zip_longest
from pathlib import Path
from typing import Any

from deckcheck.core.card import Card
from deckcheck.core.deck import Deck
from deckcheck.core.errors import InputError
from deckcheck.core.finding import Finding, Severity
from deckcheck.core.message import NOTHING, Message
from deckcheck.core.phrases import located
from deckcheck.deckfiles.codes.document import from_document, to_document
from deckcheck.deckfiles.decklist import Decklist, Line
from deckcheck.legality.formats import shipped_formats
from deckcheck.library.wording import revived, to_json


class DamagedRevisionError(InputError):
    def __init__(self, name: str) -> None:
        super().__init__(
            located(name, Message("this revision is damaged.")),
            Message("Restore an earlier one, or a backup."),
        )


def content_of(deck: Deck) -> str:
    """The same text for the same deck, whatever its name."""
    copies = deck.copies()
    # Saving a deck must not turn "unverified" into "legal".
    doubts = [
        note
        for note in deck.notes
        if note.severity is Severity.UNVERIFIED and any(card in copies for card in note.cards)
    ]
    content = {
        "document": to_document(replace(deck, name="", format=_from_any_folder(deck.format))),
        # Unknown cards from a list with no headings: their type will tell the Main Deck from the Extra Deck.
        "unplaced": [at for at, entry in enumerate(deck.entries()) if not entry.is_placed],
        "doubts": [
            [note.code, str(note.message), [[card.name, card.passcode] for card in note.cards]]
            for note in doubts
        ],
    }
    if doubts:
        content["wordings"] = [to_json(note.message) for note in doubts]
    return json.dumps(content)


def decklist_of(content: str, name: str) -> Decklist:
    try:
        stored = json.loads(content)
        decklist, unplaced = from_document(stored["document"]), set(stored["unplaced"])
        doubts = [
            Finding(code, revived(wording, english), NOTHING, tuple(Card(*card) for card in cards))
            for (code, english, cards), wording in zip_longest(stored["doubts"], stored.get("wordings", ()))
        ]
    except (InputError, ValueError, LookupError, TypeError, AttributeError, RecursionError) as error:
        raise DamagedRevisionError(name) from error
    if not all(map(_is_sound, decklist.lines)):
        raise DamagedRevisionError(name)
    lines = [
        line._replace(place="", section=None if at in unplaced else line.section)
        for at, line in enumerate(decklist.lines)
    ]
    return replace(decklist, lines=lines, name=name, notes=doubts, is_generated=True)


def document_of(content: str, name: str) -> dict[str, Any]:
    return {**json.loads(content)["document"], "name": name}


def _is_sound(line: Line) -> bool:
    texts = all(isinstance(text, str) for text in (line.name, *line.tags))
    return texts and isinstance(line.copies, int) and isinstance(line.passcode, int | None)


def _from_any_folder(deck_format: str | None) -> str | None:
    if deck_format is None or deck_format.lower() in shipped_formats():
        return deck_format
    return str(Path(deck_format).resolve())
