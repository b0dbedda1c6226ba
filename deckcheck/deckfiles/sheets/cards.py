"""Finding the tables of cards in a workbook, whatever its layout."""

from collections.abc import Sequence
from dataclasses import replace
from itertools import pairwise

from deckcheck.catalog import Catalog
from deckcheck.deckfiles.decklist import Decklist, ignored_text, unread_line
from deckcheck.deckfiles.entries import read_entry
from deckcheck.deckfiles.outline import OPENINGS, Outline
from deckcheck.deckfiles.sheets import about
from deckcheck.deckfiles.sheets.columns import (
    Content,
    Profile,
    content_of,
    find_header,
    group_of,
    header_word,
    labels_in,
)
from deckcheck.deckfiles.sheets.grid import Row, Sheet
from deckcheck.deckfiles.sheets.plans import is_plans, read_plans
from deckcheck.deckfiles.sheets.rows import TableReader
from deckcheck.deckfiles.words import HEADERS, Role
from deckcheck.errors import InputError

_PAST_THE_LAST_COLUMN = 2**31
_IDENTIFYING = (*HEADERS[Role.NAME], *HEADERS[Role.PASSCODE], "id")


def read_cards(sheets: Sequence[Sheet], catalog: Catalog) -> Decklist:
    """Every card of every sheet, however many: an inventory."""
    sheets = [sheet for sheet in sheets if sheet.rows]
    tables = [sheet for sheet in sheets if holds_cards(sheet, catalog)]
    return _read(sheets, tables or sheets, Outline(catalog))


def read_deck(sheets: Sequence[Sheet], catalog: Catalog) -> Decklist:
    """One deck, on one sheet or on a sheet a section."""
    outline = Outline(catalog, is_deck=True)
    tables = [sheet for sheet in sheets if holds_cards(sheet, catalog)]
    if not tables:
        first = sheets[0]
        raise InputError(
            f"{first.place(first.rows[0])}: no table of cards was found. "
            "Put headers, such as Quantity and Card name, above the columns."
        )
    if any(group_of(sheet.name) in OPENINGS for sheet in tables):
        for sheet in [sheet for sheet in tables if not group_of(sheet.name)]:
            advice = "Its sheet holds cards but names no section: call it Main, Extra or Side, or remove it."
            outline.notes.append(unread_line(sheet.place(sheet.rows[0]), sheet.name, advice))
            sheets = [other for other in sheets if other is not sheet]
        tables = [sheet for sheet in tables if group_of(sheet.name)]
    decklist = _read(sheets, tables, outline)
    name, own_format = about.read_about(sheets)
    return replace(
        decklist, name=name, format=own_format, goals=about.read_goals(sheets), plans=read_plans(sheets) or ()
    )


def holds_cards(sheet: Sheet, catalog: Catalog) -> bool:
    if is_ours(sheet):
        return False
    if group_of(sheet.name) or find_header(sheet.rows):
        return True
    rows = sheet.rows[:100]
    return sum(_could_be_card(row, catalog) for row in rows) * 3 > len(rows)


def _could_be_card(row: Row, catalog: Catalog) -> bool:
    contents = set(map(content_of, row.cells.values()))
    if {Content.COUNT, Content.TEXT} <= contents or not contents.isdisjoint(
        {Content.NUMBER, Content.SET_CODE}
    ):
        return True
    readings = (read_entry(text, catalog) for text in row.cells.values() if content_of(text) is Content.TEXT)
    return any(reading.is_known or reading.is_counted for reading in readings)


def is_ours(sheet: Sheet) -> bool:
    """One of the sheets that a deck's own workbook has beside its cards."""
    return is_plans(sheet) or bool(sheet.rows and (about.is_about(sheet) or about.is_goals(sheet)))


def _read(sheets: Sequence[Sheet], tables: Sequence[Sheet], outline: Outline) -> Decklist:
    for sheet in sheets:
        if any(sheet is table for table in tables):
            edges = [0, *_block_starts(sheet)[1:], _PAST_THE_LAST_COLUMN]
            blocks = [sheet.between(*edge) for edge in pairwise(edges)] if len(edges) > 2 else [sheet]
            for block in blocks:
                TableReader(block, outline, group_of(sheet.name)).read()
        elif not is_ours(sheet):
            outline.notes.append(ignored_text(f"sheet {sheet.name}", sheet.rows[0].text, "a sheet of notes"))
    return outline.decklist()


def _block_starts(sheet: Sheet) -> list[int]:
    """The first column of each table, where several stand side by side."""
    header = find_header(sheet.rows)
    words = {column: header_word(text) for column, text in header.cells.items()} if header else {}
    names = [word for word in words.values() if word in _IDENTIFYING]
    if len(names) > len(set(names)):
        return _where_headers_repeat(words)
    if header and names and labels_in(header) > 1:
        return []
    for at, row in enumerate(sheet.rows[:50]):
        headings = [column for column, text in row.cells.items() if group_of(text)]
        if len(headings) > 1 and (
            starts := _under_headings(row, headings, Profile(sheet.rows[at + 1 : at + 16]))
        ):
            return starts
    return []


def _where_headers_repeat(words: dict[int, str]) -> list[int]:
    starts: list[int] = []
    seen: set[str] = set()
    for column, word in words.items():
        if word in seen or not starts:
            starts.append(column)
            seen.clear()
        seen.add(word)
    return starts[:50]


def _under_headings(row: Row, headings: Sequence[int], below: Profile) -> list[int]:
    """A heading stands over its block's names, or over its counts."""
    usual, contents = below.contents.get, set(map(content_of, row.cells.values()))
    # `3 | Kuriboh | Monster | Main` is a card, and `Main | 40 | Side | 15` may be the totals of one table.
    is_card = {Content.COUNT, Content.TEXT} <= contents or any(
        usual(column) is Content.HEADING and len(below.texts[column]) > 2 for column in headings
    )
    if is_card or (Content.COUNT in contents and len(below.holding(Content.TEXT)) < 2):
        return []
    first = headings[0]
    counts_come_first = usual(first) is not Content.COUNT and usual(first - 1) is Content.COUNT
    return [column - counts_come_first for column in headings[:50]]
