"""Telling a deck's kind from its content. Each kind's reader is imported only when it is needed."""

import re
from dataclasses import replace
from typing import TYPE_CHECKING

from deckcheck import limits
from deckcheck.catalog import Catalog
from deckcheck.deckfiles import ydk, ydke
from deckcheck.deckfiles.decklist import Decklist
from deckcheck.errors import InputError
from deckcheck.files import decode

if TYPE_CHECKING:
    from deckcheck.deckfiles.sheets.registration import Registration

LARGEST_FILE = limits.Limit(
    limits.SPREADSHEET.most, "50 MB for a spreadsheet or zip, or 1 MB for a deck file"
)
ZIP = (b"PK\x03\x04", b"PK\x05\x06")

_NOT_READ = {
    b"\xd0\xcf\x11\xe0": "an old .xls or a locked workbook. Save it as .xlsx, with no password.",
    b"%PDF-": "a PDF, which cannot be read. Use the .ydk, the ydke:// URL or a typed list.",
    b"\x89PNG": "a picture, not text. Type the list.",
    b"\xff\xd8\xff": "a picture, not text. Type the list.",
}
_BINARY = (*ZIP, *_NOT_READ)
_FENCED = re.compile(r"```\w*(\n[^`]*)```\s*")
"""As pasted from a chat. The first line break stays, so that lines keep their numbers."""
_JSON_ARRAY = re.compile(r"\s*\[\s*(?:\{|\[\s*[\[{])")
"""Not `[Main Deck]` or `[3] Name`."""
_COMMENTED_JSON = re.compile(r"(?:(?://|#|/\*).*\n){1,20}\s*\{\s*\"")


class ManyDecksError(InputError):
    """The file is a registration sheet, which only a check of an event can use."""

    def __init__(self, registrations: "list[Registration]") -> None:
        places = "; ".join(registration.place for registration in registrations[:3])
        super().__init__(
            f"it holds {len(registrations)} decks ({places}{'; …' if len(registrations) > 3 else ''}). "
            "`deckcheck check` reads them all; for other commands, keep one deck in a file."
        )
        self.registrations = registrations


def is_code(text: str) -> bool:
    """Whether a command-line argument is itself a deck."""
    from deckcheck.deckfiles import omega

    return ydke.is_ydke(text) or omega.is_omega(text)


def read_decklist(data: bytes, catalog: Catalog) -> Decklist:
    """An error says what is wrong; the caller adds where the data came from."""
    if not data.startswith(_BINARY):
        return read_text(decode(data), catalog, len(data))
    for start, what in _NOT_READ.items():
        if data.startswith(start):
            raise InputError(f"it is {what}")
    from deckcheck.deckfiles.sheets import load, registration

    return _only_deck(registration.split(load.read_sheets(data), catalog), catalog)


def read_text(text: str, catalog: Catalog, size: int = 0) -> Decklist:
    """`size` is that of its file, in bytes."""
    text = text.replace("\r\n", "\n").replace("\r", "\n")
    if text.startswith("```") and (fenced := _FENCED.fullmatch(text)):
        text = fenced[1]
    start = text.lstrip()[:1]
    if not start:
        raise InputError("it is empty. Save the deck again.")
    could_be_ydk = size <= limits.DECK_FILE.most and (start in "#!" or start.isdecimal())
    passcodes = ydk.read(text) if could_be_ydk else None
    if passcodes and passcodes.lines and not passcodes.notes:
        return passcodes
    if passcodes and start in "#!" and ydk.is_ydk(text):
        return passcodes
    if _COMMENTED_JSON.match(text):
        raise InputError("line 1: JSON cannot hold a comment. Remove it.")
    if start == "[" and _JSON_ARRAY.match(text):
        start = "{"
    if start not in "{<" and not (ydke.is_ydke(text) and "\n" not in text.strip()):
        from deckcheck.deckfiles.sheets import delimited, registration

        if delimited.is_table(text):
            return _only_deck(registration.split([delimited.read(text)], catalog), catalog)
    limits.DECK_FILE.enforce(size)
    return _read_other(text, start, catalog)


def read_registration(registration: "Registration", catalog: Catalog) -> Decklist:
    from deckcheck.deckfiles.sheets.cards import read_deck
    from deckcheck.deckfiles.sheets.registration import joined

    if registration.sheets:
        return read_deck(registration.sheets, catalog)
    return joined(registration, lambda text: read_text(text, catalog, len(text)))


def _only_deck(registrations: "list[Registration]", catalog: Catalog) -> Decklist:
    if len(registrations) > 1:
        raise ManyDecksError(registrations)
    decklist = read_registration(registrations[0], catalog)
    return replace(decklist, name=registrations[0].player or decklist.name)


def _read_other(text: str, start: str, catalog: Catalog) -> Decklist:
    if start == "{":
        from deckcheck.deckfiles import document

        return document.read(text)
    if start == "<":
        from deckcheck.deckfiles import duelingbook

        return duelingbook.read(text)
    if ydke.is_ydke(text):
        return ydke.read(text)
    from deckcheck.deckfiles import omega, typed

    return omega.read(text) if omega.is_omega(text) else typed.read(text, catalog)
