"""Workbooks of Excel 97 to 2003."""

from collections.abc import Iterator
from io import StringIO
from typing import Any

import xlrd
from xlrd.compdoc import CompDocError

from deckcheck.core import limits
from deckcheck.core.errors import InputError
from deckcheck.core.message import Message
from deckcheck.deckfiles.kinds.source import Source
from deckcheck.deckfiles.ledger.pages import Document, Row, hidden, margin, sheet_page
from deckcheck.deckfiles.ledger.places import cell_name, comment_on


def load(source: Source) -> Document:
    try:
        book = xlrd.open_workbook(
            file_contents=source.data, formatting_info=True, ragged_rows=True, logfile=StringIO()
        )
    except (xlrd.XLRDError, CompDocError) as error:
        raise InputError(
            Message("it is a damaged or locked .xls."), Message("Save it as .xlsx, with no password.")
        ) from error
    sheets = [sheet_page(sheet.name, list(_rows(book, sheet))) for sheet in book.sheets()]
    limits.CELLS.enforce(sum(len(row.cells) for sheet in sheets for row in sheet.rows))
    comments = [
        (comment_on(cell_name(row + 1, column)), note.text)
        for sheet in book.sheets()
        for (row, column), note in sheet.cell_note_map.items()
    ]
    return Document([*sheets, margin(comments)])


def _rows(book: Any, sheet: Any) -> Iterator[Row]:
    columns = {column for column, info in sheet.colinfo_map.items() if info.hidden}
    for number in range(sheet.nrows):
        is_hidden = sheet.visibility or getattr(sheet.rowinfo_map.get(number), "hidden", False)
        texts = []
        for column, value in enumerate(sheet.row_values(number)):
            if value != "":
                text = _text(book, value, sheet.cell_type(number, column))
                font = book.font_list[book.xf_list[sheet.cell_xf_index(number, column)].font_index]
                texts.append(
                    (column, hidden(text) if is_hidden or column in columns or font.struck_out else text)
                )
        if (row := Row.of(number + 1, texts)).cells:
            yield row


def _text(book: Any, value: Any, kind: int) -> str:
    if kind == xlrd.XL_CELL_DATE:
        return str(xlrd.xldate_as_datetime(value, book.datemode))
    if kind == xlrd.XL_CELL_BOOLEAN:
        return str(bool(value))
    if kind == xlrd.XL_CELL_ERROR:
        return str(xlrd.error_text_from_code.get(value, "#N/A"))
    return str(int(value) if isinstance(value, float) and value.is_integer() else value)
