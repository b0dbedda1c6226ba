"""Writing workbooks and CSV files in which users' text stays text."""

import csv
import re
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, field, replace
from enum import StrEnum
from functools import lru_cache
from io import BytesIO, StringIO
from typing import TYPE_CHECKING, Any, NamedTuple, cast

from deckcheck.core.message import Message, Prose, worded
from deckcheck.deckfiles.ledger.pages import guarded
from deckcheck.deckfiles.ledger.places import column_letter

if TYPE_CHECKING:
    from openpyxl.cell import Cell
    from openpyxl.worksheet.worksheet import Worksheet

_NOT_IN_XML = re.compile("[\x00-\x08\x0b-\x1f\ud800-\udfff\ufffe\uffff]")
_NARROWEST, _WIDEST = 7, 70
_LINE_HEIGHT, _MOST_LINES = 15, 27
_HEADER_FILL = "1F3A5F"


class Colour(StrEnum):
    RED = "F8CBCB"
    YELLOW = "FFEDB3"
    GREEN = "D5EDD0"
    BLUE = "DCEAF7"
    GREY = "E7E7E7"


class Formula(NamedTuple):
    """The only value that a workbook computes."""

    text: str


Value = Prose | int | float | Formula | None
"""A workbook words a message for the reader, and a CSV file in English."""


@dataclass(frozen=True)
class SheetTable:
    """One sheet. Rows and columns are numbered from 0, and the header is no row."""

    title: Prose
    headers: Sequence[Value]
    rows: Sequence[Sequence[Value]]
    colours: Mapping[int, Colour] = field(default_factory=dict)
    """By row."""
    number_formats: Mapping[int, str] = field(default_factory=dict)
    """By column, as Excel writes them: `0%`, or `@` for text."""
    choices: Mapping[int, Sequence[Prose]] = field(default_factory=dict)
    """By column, what its drop-down list offers."""
    frozen: str = "A2"
    """The first cell that scrolls."""
    filtered: int = 0
    """How many columns, from the left, get a filter button."""
    widest: int = _WIDEST
    """Longer text wraps."""


def csv_bytes(headers: Sequence[Value], rows: Iterable[Sequence[Value]]) -> bytes:
    """Excel needs the byte-order mark to read accents."""
    text = StringIO()
    csv.writer(text).writerows(
        [guarded(str(value)) if isinstance(value, Prose) else value for value in row]
        for row in (headers, *rows)
    )
    return text.getvalue().encode("utf-8-sig", errors="replace")


def workbook_bytes(tables: Iterable[SheetTable]) -> bytes:
    from openpyxl import Workbook

    workbook = Workbook()
    workbook.remove(workbook.worksheets[0])
    workbook.properties.creator = "deckcheck"
    for table in map(_worded, tables):
        sheet = workbook.create_sheet(worded(table.title))
        _write_cells(sheet, table)
        _lay_out(sheet, table)
    output = BytesIO()
    workbook.save(output)
    return output.getvalue()


def _worded(table: SheetTable) -> SheetTable:
    headers, *rows = (
        [value.worded() if isinstance(value, Message) else value for value in row]
        for row in (table.headers, *table.rows)
    )
    return replace(table, headers=headers, rows=rows)


def _write_cells(sheet: "Worksheet", table: SheetTable) -> None:
    from openpyxl.cell import Cell
    from openpyxl.styles import Alignment, Font, PatternFill

    left, centred = (Alignment(each, "top", wrap_text=True) for each in ("left", "center"))
    # Set to the right, a number would run into the text beside it.
    numeric = {at for row in table.rows for at, value in enumerate(row) if isinstance(value, int | float)}
    for column, value in enumerate(table.headers):
        if value is not None:
            cell = _put(sheet, 1, column, value)
            cell.font = Font(name="Calibri", size=11, bold=True, color="FFFFFF")
            cell.fill = PatternFill("solid", fgColor=_HEADER_FILL)
            cell.alignment = centred if column in numeric else left
    styles: dict[tuple[int, Colour | None], Any] = {}
    for at, row in enumerate(table.rows):
        colour = table.colours.get(at)
        for column, value in enumerate(row):
            if (column, colour) not in styles:
                model = Cell(sheet, 1, 1)
                model.alignment = centred if column in numeric else left
                model.number_format = table.number_formats.get(column, "General")
                if colour:
                    model.fill = PatternFill("solid", fgColor=colour.value)
                styles[column, colour] = model._style  # type: ignore[attr-defined]
            # Giving each cell its style part by part takes four times as long as all the rest.
            _put(sheet, at + 2, column, value, styles[column, colour])


def _put(sheet: "Worksheet", row: int, column: int, value: Value, style: Any = None) -> "Cell":
    cell: Any = sheet.cell(row, column + 1)
    if style:
        cell._style = style.__copy__()
    if isinstance(value, Formula):
        cell.value = value.text
    elif not isinstance(value, str):
        cell.value = value
    elif value:
        cell.value = _NOT_IN_XML.sub("\ufffd", value)
        cell.data_type = "s"
        if guarded(value) != value:
            cell.quotePrefix = True  # It stays text when the player edits the cell.
    return cast("Cell", cell)


def _lay_out(sheet: "Worksheet", table: SheetTable) -> None:
    from openpyxl.worksheet.datavalidation import DataValidation
    from openpyxl.worksheet.properties import PageSetupProperties

    widths = {column: _width(header) + 2 for column, header in enumerate(table.headers)}
    for row in table.rows:
        for column, value in enumerate(row):
            widths[column] = max(widths.get(column, 0), _width(value))
    for column, width in widths.items():
        dimension = sheet.column_dimensions[column_letter(column)]
        dimension.width = max(_NARROWEST, min(width + 2, table.widest if column else _WIDEST))
        dimension.number_format = table.number_formats.get(column, "General")
    room = [sheet.column_dimensions[column_letter(column)].width for column in range(len(widths))]
    for number, row in enumerate((table.headers, *table.rows), start=1):
        if (lines := max(map(_lines, row, room), default=1)) > 1:
            sheet.row_dimensions[number].height = min(lines, _MOST_LINES) * _LINE_HEIGHT
    for column, choices in table.choices.items():
        letter = column_letter(column)
        cells = f"{letter}2:{letter}{len(table.rows) + 500}"
        sheet.add_data_validation(DataValidation("list", f'"{",".join(map(worded, choices))}"', sqref=cells))
    if table.filtered:
        sheet.auto_filter.ref = f"A1:{column_letter(table.filtered - 1)}{len(table.rows) + 1}"
    sheet.freeze_panes = table.frozen
    sheet.print_title_rows = "1:1"
    sheet.sheet_properties.pageSetUpPr = PageSetupProperties(fitToPage=True)
    sheet.page_setup.orientation, sheet.page_setup.fitToHeight = "landscape", 0


def _lines(value: Value, room: float) -> int:
    """Not every program makes a row grow to fit wrapped text."""
    parts = value.split("\n") if isinstance(value, str) else []
    return sum(1 + int(_width(part) // room) for part in parts)


@lru_cache(maxsize=65_536, typed=True)
def _width(value: Value) -> int:
    from rich.cells import cell_len

    if isinstance(value, str):
        return max(map(cell_len, value.split("\n")))
    return len(f"{value:.6g}") if isinstance(value, int | float) else 0
