"""The sheets that a deck's own workbook has beside its cards."""

from dataclasses import replace

from deckcheck.core.deck import Section
from deckcheck.core.message import Message, Word
from deckcheck.deckfiles.decklist import Use
from deckcheck.deckfiles.ledger.pages import Document, Page, Shape
from deckcheck.deckfiles.sheets import about, plans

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
        plans=plans.read_plans(sheets) or (),
    )
    pages = [
        replace(page, shape=Shape.MARGIN, name="", use=use) if (use := _use_of(page)) else page
        for page in document.pages
    ]
    return document._replace(pages=pages, known=known)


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
