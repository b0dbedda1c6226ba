"""Finding the tables of cards in a workbook, whatever its layout."""

from collections.abc import Sequence
from dataclasses import replace

from deckcheck.catalog import Catalog
from deckcheck.deckfiles.decklist import Decklist, ignored_text, unread_line
from deckcheck.deckfiles.entries import read_entry
from deckcheck.deckfiles.outline import OPENINGS, Outline
from deckcheck.deckfiles.sheets import about
from deckcheck.deckfiles.sheets.columns import Content, content_of, find_header, group_of
from deckcheck.deckfiles.sheets.grid import Row, Sheet
from deckcheck.deckfiles.sheets.plans import is_plans, read_plans
from deckcheck.deckfiles.sheets.rows import TableReader
from deckcheck.deckfiles.sheets.side_by_side import tables_of
from deckcheck.errors import InputError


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
    return is_plans(sheet) or about.is_about(sheet) or about.is_goals(sheet)


def _read(sheets: Sequence[Sheet], tables: Sequence[Sheet], outline: Outline) -> Decklist:
    for sheet in sheets:
        if any(sheet is each for each in tables):
            for table in tables_of(sheet, outline.catalog):
                TableReader(table, outline, group_of(sheet.name)).read()
        elif not is_ours(sheet):
            outline.notes.append(ignored_text(f"sheet {sheet.name}", sheet.rows[0].text, "a sheet of notes"))
    return outline.decklist()
