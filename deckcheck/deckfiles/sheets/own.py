"""A deck's own workbook, in whatever language it was written."""

from collections.abc import Sequence
from dataclasses import replace

from deckcheck.core.deck import Section
from deckcheck.core.message import Message, Word
from deckcheck.core.wordings import is_wording_of
from deckcheck.deckfiles.decklist import Use
from deckcheck.deckfiles.ledger.pages import Document, Page, Row, Shape
from deckcheck.deckfiles.sheets import about, plans
from deckcheck.deckfiles.sheets.grid import plans_in
from deckcheck.deckfiles.wording.headers import plain_header_of

DECK = Word("sheet", "Deck")
STATUS = Word("deck column", "Status")
HEADERS = {
    "section": Word("deck column", "Section"),
    "quantity": Word("deck column", "Quantity"),
    "name": Word("deck column", "Card name"),
    "passcode": Word("deck column", "Passcode"),
    "tags": Word("deck column", "Tags"),
    "cost": Word("deck column", "Cost"),
    "type": Word("deck column", "Type"),
    "rarity": Word("deck column", "Rarity"),
    "effects": Word("deck column", "Effects"),
    "upkeep": Word("deck column", "Upkeep"),
    "life": Word("deck column", "Life"),
}


def total_header(section: Section) -> Message:
    return Word("deck column", "Total {section}", section=section.short)


def with_own_sheets(document: Document) -> Document:
    """Its name, format, goals and plans are taken from them, and they are then only swept."""
    sheets = [page.shown(with_hidden=True) for page in document.pages if _use_of(page)]
    if not sheets:
        return document
    name, own_format = about.read_about(sheets)
    known = replace(
        document.known,
        name=name,
        format=own_format,
        goals=about.read_goals(sheets),
        plans=plans_in(sheets) or (),
    )
    pages = [
        replace(page, shape=Shape.MARGIN, name="", use=use) if (use := _use_of(page)) else _in_english(page)
        for page in document.pages
    ]
    return document._replace(pages=pages, known=known)


def _in_english(page: Page) -> Page:
    """The sheet of cards is read as any player's would be, so it needs labels that the reader knows."""
    if not (page.rows and is_wording_of(DECK, page.name)):
        return page
    top, *rows = page.rows
    headers = [*HEADERS.values(), STATUS, *map(total_header, Section)]
    sections = [section.short for section in Section]
    english = [
        Row(top.number, {column: _known(text, headers) for column, text in top.cells.items()}),
        *(
            Row(row.number, {**row.cells, 0: _known(row.cells[0], sections)}) if 0 in row.cells else row
            for row in rows
        ),
    ]
    return replace(page, name=str(DECK), rows=english)


def _known(text: str, labels: Sequence[Message]) -> str:
    """A header that is understood as it stands is left as the player sees it."""
    english = next((str(label) for label in labels if is_wording_of(label, text)), text)
    meaning = plain_header_of(text)
    return text if meaning and meaning is plain_header_of(english) else english


def _use_of(page: Page) -> Use | None:
    if page.shape is not Shape.TABLE:
        return None
    return (
        Use.PLAN
        if plans.is_plans(page)
        else Use.TRAILER
        if about.is_about(page) or about.is_goals(page)
        else None
    )
