"""Excel workbooks."""

import warnings
from collections.abc import Iterator
from contextlib import closing
from functools import partial
from io import BytesIO
from itertools import repeat
from typing import Any
from zipfile import ZipFile

from deckcheck import limits
from deckcheck.deckfiles.sheets.grid import UNSAVED_FORMULA, Row, Sheet

MEMBER = "xl/workbook.xml"


def read(data: bytes, archive: ZipFile) -> list[Sheet]:
    from openpyxl import load_workbook

    limits.ROWS.enforce(_occurrences(archive, b"</row>"))
    has_formulas = _occurrences(archive, b"f>") + _occurrences(archive, b"<f ") > 0
    load = partial(load_workbook, read_only=True, keep_links=False)
    with warnings.catch_warnings():
        warnings.simplefilter("ignore")  # openpyxl warns of every style and extension that it skips.
        with closing(load(BytesIO(data), data_only=True)) as values, closing(load(BytesIO(data))) as formulas:
            return [
                Sheet(saved.title, list(_rows(saved, written if has_formulas else None)))
                for saved, written in zip(values.worksheets, formulas.worksheets, strict=True)
            ]


def _occurrences(archive: ZipFile, tag: bytes) -> int:
    """Far quicker than parsing, so that a workbook over the limit is refused at once."""
    found = 0
    for name in archive.namelist():
        if name.startswith("xl/worksheets/"):
            with archive.open(name) as member:
                tail = b""
                while chunk := member.read(limits.MB):
                    found += (tail + chunk).count(tag)
                    tail = chunk[1 - len(tag) :]
    return found


def _rows(saved: Any, written: Any) -> Iterator[Row]:
    """`saved` is a sheet with its formulas' values, and `written` the same with any formulas."""
    for sheet in filter(None, (saved, written)):
        sheet.reset_dimensions()  # A file may misstate its size.
    pairs = zip(saved.iter_rows(), written.iter_rows() if written else repeat(()), strict=False)
    for number, (cells, sources) in enumerate(pairs, start=1):
        texts = {column: _text(cell.value) for column, cell in enumerate(cells) if cell.value is not None}
        for column, source in enumerate(sources):
            # A formula that gave empty text was saved with the type of text.
            if source.data_type == "f" and column not in texts and cells[column].data_type == "n":
                texts[column] = UNSAVED_FORMULA
        row = Row.of(number, sorted(texts.items()))
        if row.cells or number > 2 * limits.ROWS.most:
            limits.ROWS.enforce(number)
            yield row


def _text(value: object) -> str:
    if isinstance(value, float) and value.is_integer():
        return str(int(value))
    return str(value).replace("_x000D_", "")
