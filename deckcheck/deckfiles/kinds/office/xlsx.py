"""Excel workbooks.

openpyxl's own rows are padded to their last cell, and say nothing of what is hidden, so its parser is used.
"""

import re
import warnings
from collections.abc import Iterator
from io import BytesIO
from typing import IO, Any

from openpyxl.cell.rich_text import CellRichText
from openpyxl.reader.excel import ExcelReader
from openpyxl.styles.stylesheet import apply_stylesheet
from openpyxl.worksheet._reader import FORMULA_TAG, WorkSheetParser

from deckcheck.core import limits
from deckcheck.core.message import Prose
from deckcheck.deckfiles.kinds.office.markup import Paragraphs
from deckcheck.deckfiles.kinds.source import Source
from deckcheck.deckfiles.ledger.pages import (
    PICTURE,
    UNSAVED_FORMULA,
    Document,
    Row,
    hidden,
    margin,
    sheet_page,
)
from deckcheck.deckfiles.ledger.places import A_HEADER_OR_FOOTER, A_TEXT_BOX, IN_THE_WORKBOOK, comment_on

_EMPTY_CELL = re.compile(rb'<(?:\w+:)?c r="[^<>]*(?:/>|></(?:\w+:)?c>)')
_EMPTY_ROW = re.compile(rb'<(?:\w+:)?row r="[^<>]*(?:/>|>\s*</(?:\w+:)?row>)')
_MARGINS = re.compile(r"xl/(?:(comments|threadedComments)[\w/]*|drawings/drawing\d*)\.xml")
_YES = ("1", "true")


def load(source: Source) -> Document:
    # openpyxl warns of every style and extension that it skips. `catch_warnings` is unsafe among threads.
    warnings.filterwarnings("ignore", module="openpyxl")
    reader: Any = ExcelReader(
        BytesIO(source.data), read_only=True, data_only=True, keep_links=False, rich_text=True
    )
    reader.read_manifest()
    reader.read_workbook()
    found = [(sheet, link.target) for sheet, link in reader.parser.find_sheets() if source.has(link.target)]
    contents = _filled_parts(source, [target for _, target in found])
    reader.read_strings()
    apply_stylesheet(reader.archive, reader.wb)
    margins = list(_margins(source))
    sheets = []
    for (sheet, _), content in zip(found, contents, strict=True):
        parser = _Parser(content, reader)
        sheets.append(
            sheet_page(sheet.name, list(parser.rows(is_hidden=sheet.state not in (None, "visible"))))
        )
        margins += [(A_HEADER_OR_FOOTER, text) for text in parser.headers_and_footers()]
    return Document([*sheets, margin(margins)])


def _filled_parts(source: Source, members: list[str]) -> list[IO[bytes]]:
    """Each sheet without its empty cells and rows, which cost nothing. The rest are counted first."""
    rows = cells = 0
    contents: list[IO[bytes]] = []
    for name in members:
        content, rest = BytesIO(), b""
        with source.archive.open(name) as member:
            while chunk := member.read(limits.MB):
                whole, end, rest = (rest + chunk).rpartition(b"/>" if b"row>" not in chunk else b"row>")
                filled = _EMPTY_ROW.sub(b"", _EMPTY_CELL.sub(b"", whole + end))
                rows += filled.count(b"</row>") + filled.count(b":row>")
                cells += filled.count(b"</c>") + filled.count(b":c>")
                limits.ROWS.enforce(rows)
                limits.CELLS.enforce(cells)
                content.write(filled)
        content.write(rest)
        content.seek(0)
        contents.append(content)
    return contents


def _margins(source: Source) -> Iterator[tuple[Prose, str]]:
    members = source.archive.namelist()
    if any(name.startswith("xl/media/") for name in members):
        yield IN_THE_WORKBOOK, PICTURE
    for found in filter(None, map(_MARGINS.fullmatch, members)):
        with source.archive.open(found[0]) as member:
            (paragraphs := Paragraphs()).walk(member)
        for cell, parts in paragraphs.texts:
            yield comment_on(cell) if found[1] else A_TEXT_BOX, "".join(parts)


class _Parser(WorkSheetParser):
    def __init__(self, content: IO[bytes], reader: Any) -> None:
        book = reader.wb
        super().__init__(content, reader.shared_strings, True, book.epoch, book._date_formats, rich_text=True)
        self._struck = {at for at, style in enumerate(book._cell_styles) if book._fonts[style.fontId].strike}

    def parse_cell(self, element: Any) -> Any:
        cell: Any = super().parse_cell(element)
        # A formula that gave empty text was saved with the type of text.
        if cell["value"] is None and cell["data_type"] == "n" and element.find(FORMULA_TAG) is not None:
            cell["value"] = UNSAVED_FORMULA
        return cell

    def rows(self, *, is_hidden: bool) -> Iterator[Row]:
        columns: set[int] | None = None
        for number, cells in self.parse():
            if columns is None:
                spans = [each for each in self.column_dimensions.values() if each.get("hidden") in _YES]
                columns = {
                    at
                    for each in spans[:100]
                    for at in range(int(each["min"]), min(int(each["max"]), limits.COLUMNS.most) + 1)
                }
            is_row_hidden = is_hidden or self.row_dimensions.pop(str(number), {}).get("hidden") in _YES
            texts = (
                (
                    cell["column"] - 1,
                    _text(
                        cell["value"],
                        is_row_hidden or cell["column"] in columns,
                        cell["style_id"] in self._struck,
                    ),
                )
                for cell in cells
                if cell["value"] is not None
            )
            if (row := Row.of(number, sorted(texts))).cells:
                yield row

    def headers_and_footers(self) -> list[str]:
        both = getattr(self, "HeaderFooter", None)
        items = [
            getattr(both, name, None) for name in ("oddHeader", "oddFooter", "firstHeader", "firstFooter")
        ]
        return [
            part.text for item in items if item for part in (item.left, item.center, item.right) if part.text
        ]


def _text(value: object, is_hidden: bool, is_struck: bool) -> str:
    if isinstance(value, CellRichText):
        parts = [
            (part, is_struck) if isinstance(part, str) else (part.text, bool(part.font.strike))
            for part in value
        ]
        return "".join(_text(text, is_hidden, is_part_struck) for text, is_part_struck in parts)
    text = str(int(value) if isinstance(value, float) and value.is_integer() else value).replace(
        "_x000D_", ""
    )
    return hidden(text) if (is_hidden or is_struck) and text.strip() else text
