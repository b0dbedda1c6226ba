"""A registration sheet, as a PDF: one page, and more only if a column needs them."""

from collections.abc import Mapping, Sequence
from typing import NamedTuple

from reportlab.lib.pagesizes import A4
from reportlab.platypus import Flowable, PageBreak, Spacer, Table

from deckcheck.app.exporting import Registrant
from deckcheck.captions.decklist import KIND_GROUPS
from deckcheck.catalog.vocabulary import KINDS
from deckcheck.core.card import Card, Kind
from deckcheck.core.deck import Deck, Section
from deckcheck.core.errors import InputError
from deckcheck.core.message import Message, Prose, tr, worded
from deckcheck.core.phrases import quoted
from deckcheck.exports.pdf import GRID, MARGIN, SHADE, paragraph, pdf_bytes
from deckcheck.legality.rules.skills import dealt

_WIDTH = A4[0] - 2 * MARGIN - 12
_COUNT_WIDTH = 24
_ROW_HEIGHT = 17
_LONGEST_TEXT = 300
_COLUMN_KINDS = (Kind.MONSTER, Kind.SPELL, Kind.TRAP)
_MAIN_ROWS, _OTHER_ROWS = 18, 15


class _Column(NamedTuple):
    title: Message
    cards: Sequence[tuple[Card, int]]
    rows: int

    @property
    def pages(self) -> int:
        return -(-len(self.cards) // self.rows)


def registration_pdf(deck: Deck, format_name: str, entrant: Registrant) -> bytes:
    return pdf_bytes(
        registration_pages(deck, format_name, entrant), tr("{deck}: deck registration", deck=deck.name)
    )


def registration_pages(deck: Deck, format_name: str, entrant: Registrant) -> list[Flowable]:
    for text in (*entrant, *map(str, deck.copies())):
        if len(text) > _LONGEST_TEXT:
            raise InputError(
                Message("{text} is too long for a registration sheet.", text=quoted(text)),
                Message("Shorten it."),
            )
    main = dealt(deck)
    top = [
        _Column(KIND_GROUPS[kind], [item for item in main.items() if item[0].kind is kind], _MAIN_ROWS)
        for kind in _COLUMN_KINDS
    ]
    bottom = [
        _Column(section.label, list(dealt(deck, section).items()), _OTHER_ROWS)
        for section in (Section.SIDE, Section.EXTRA)
    ]
    # An unknown card is put in no type's column: that would be a guess.
    if skills := [item for item in deck.copies().items() if item[0].kind is Kind.SKILL]:
        bottom.append(_Column(KINDS[Kind.SKILL], skills, _OTHER_ROWS))
    if others := [item for item in main.items() if item[0].kind not in _COLUMN_KINDS]:
        bottom.append(_Column(Message("Main Deck, other cards"), others, _OTHER_ROWS))
    pages = max(1, *(column.pages for column in top + bottom))
    story: list[Flowable] = []
    for page in range(pages):
        title = (
            tr("Deck registration, page {page} of {pages}", page=page + 1, pages=pages)
            if pages > 1
            else tr("Deck registration")
        )
        story += [paragraph(title, 14, bold=True), Spacer(0, 5), _head(deck, format_name, entrant)]
        story += [Spacer(0, 7), _columns(top, page), Spacer(0, 7), _columns(bottom, page), PageBreak()]
    return story[:-1]


def _head(deck: Deck, format_name: str, entrant: Registrant) -> Table:
    sizes = " · ".join(f"{section.label.worded()} {dealt(deck, section).total()}" for section in Section)
    rows: list[Mapping[str, str]] = [
        {tr("Player"): entrant.player, tr("Player ID"): entrant.player_id},
        {tr("Event"): entrant.event, tr("Date"): entrant.day},
        {tr("Totals"): sizes, tr("Format"): format_name[:_LONGEST_TEXT]},
    ]
    cells = [
        [cell for label, text in row.items() for cell in (paragraph(label, bold=True), paragraph(text, 10))]
        for row in rows
    ]
    shading = [("BACKGROUND", (column, 0), (column, -1), SHADE) for column in (0, 2)]
    widths = [50, _WIDTH - 275, 75, 150]
    return Table(cells, widths, style=[*GRID, *shading], minRowHeights=[_ROW_HEIGHT + 2] * len(rows))


def _columns(columns: Sequence[_Column], page: int) -> Table:
    """Side by side. A long name wraps, and is never cut."""
    rows = [
        [cell for part in row for cell in part]
        for row in zip(*(_cells(each, page) for each in columns), strict=True)
    ]
    widths = [_COUNT_WIDTH, _WIDTH / len(columns) - _COUNT_WIDTH] * len(columns)
    shading = [("BACKGROUND", (0, row), (-1, row), SHADE) for row in (0, -1)]
    tight = [(side, (0, 0), (-1, -1), 0) for side in ("TOPPADDING", "BOTTOMPADDING")]
    return Table(rows, widths, style=[*GRID, *shading, *tight], minRowHeights=[_ROW_HEIGHT] * len(rows))


def _cells(column: _Column, page: int) -> list[tuple[Flowable, Flowable]]:
    def row(count: object, text: Prose, *, bold: bool = False) -> tuple[Flowable, Flowable]:
        return paragraph(str(count), 8, bold=bold, centred=True), paragraph(worded(text), 7.3, bold=bold)

    here = column.cards[page * column.rows : (page + 1) * column.rows]
    title = column.title
    if page and column.cards:
        title = (
            Message("{column}, continued", column=title)
            if here
            else Message("{column}: see the earlier pages", column=title)
        )
    total = Message("Total {column}", column=column.title)
    if page + 1 < column.pages:
        total = Message("Total {column} (continued on page {page})", column=column.title, page=page + 2)
    return [
        row(tr("Qty"), title, bold=True),
        *(row(copies, str(card)) for card, copies in here),
        *(row("", "") for _ in range(column.rows - len(here))),
        row(sum(copies for _, copies in column.cards), total, bold=True),
    ]
