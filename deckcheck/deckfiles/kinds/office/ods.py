"""OpenDocument spreadsheets.

One element may stand for a million repeated rows, and the libraries expand those before any limit can apply.
"""

from collections.abc import Mapping
from typing import NamedTuple

from deckcheck.core import limits
from deckcheck.deckfiles.kinds.office.opendocument import OpenDocumentWalker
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
from deckcheck.deckfiles.ledger.places import A_TEXT_BOX, IN_THE_WORKBOOK

_CELLS = ("table-cell", "covered-table-cell")


class _Run(NamedTuple):
    """Columns that are alike."""

    start: int
    repeats: int
    text: str


def load(source: Source) -> Document:
    (book := _Book()).walk_all(source)
    sheets = [
        sheet_page(name, [row for number, repeats, runs in rows for row in _expanded(number, repeats, runs)])
        for name, rows in book.sheets
    ]
    return Document([*sheets, margin((place, "".join(parts)) for place, parts in book.margins)])


def _expanded(number: int, repeats: int, runs: list[_Run]) -> list[Row]:
    cells = Row.of(number, ((run.start + at, run.text) for run in runs for at in range(run.repeats))).cells
    return [Row(number + at, cells) for at in range(repeats)]


def _repeats(attributes: Mapping[str, str], what: str) -> int:
    return max(1, int(attributes.get(f"number-{what}-repeated", "1")))


class _Book(OpenDocumentWalker):
    def __init__(self) -> None:
        super().__init__()
        self.sheets: list[tuple[str, list[tuple[int, int, list[_Run]]]]] = []
        self._rows = self._cells = self._unpacked = self._number = self._column = 0
        self._hidden_columns: list[range] = []
        self._is_sheet_hidden = False
        self._row: Mapping[str, str] = {}
        self._cell: Mapping[str, str] = {}
        self._runs: list[_Run] = []
        self._parts: list[str] = []

    def write(self, text: str) -> None:
        if any(name in self.open for name in ("frame", "custom-shape")):
            self.margins.append((A_TEXT_BOX, [text]))
        else:
            self._parts.append(text)

    def start_body(self, name: str, attributes: Mapping[str, str]) -> None:
        if name in _CELLS:
            self._cell, self._parts = attributes, []
        elif name == "table-row":
            self._row, self._runs, self._column = attributes, [], 0
        elif name == "table-column":
            start, self._column = self._column, self._column + _repeats(attributes, "columns")
            if "visibility" in attributes or attributes.get("default-cell-style-name") in self.hiding_styles:
                self._hidden_columns.append(
                    range(start, self._column) if attributes.get("visibility") != "visible" else range(0)
                )
        elif name == "table":
            self.sheets.append((attributes.get("name", ""), []))
            self._number, self._column, self._hidden_columns = 1, 0, []
            self._is_sheet_hidden = attributes.get("style-name") in self.hiding_styles
        elif name == "image":
            self.margins.append((IN_THE_WORKBOOK, [PICTURE]))

    def end_body(self, name: str) -> None:
        if name == "p":
            self._parts.append("\n")
        elif name in _CELLS:
            repeats = _repeats(self._cell, "columns")
            if (text := self._value()).strip():
                self._runs.append(_Run(self._column, repeats, text))
            self._column += repeats
        elif name == "table-row":
            repeats = _repeats(self._row, "rows")
            if self._runs:
                self._count(repeats)
                self.sheets[-1][1].append((self._number, repeats, self._runs))
            self._number += repeats

    def _count(self, repeats: int) -> None:
        self._rows += repeats
        self._cells += repeats * sum(run.repeats for run in self._runs)
        self._unpacked += repeats * sum(run.repeats * len(run.text) for run in self._runs)
        limits.ROWS.enforce(self._rows)
        limits.CELLS.enforce(self._cells)
        limits.UNPACKED.enforce(self._unpacked)
        limits.COLUMNS.enforce(self._runs[-1].start + self._runs[-1].repeats)

    def _value(self) -> str:
        cell, text = self._cell, "".join(self._parts).rstrip("\n")
        if not text and cell.get("formula") and not cell.get("value-type"):
            return UNSAVED_FORMULA
        value = (
            cell.get("value", "").removesuffix(".0")
            or cell.get("boolean-value")
            or text
            or cell.get("string-value", "")
        )
        is_hidden = (
            self._is_sheet_hidden
            or self._row.get("visibility", "visible") != "visible"
            or cell.get("style-name") in self.hiding_styles
            or any(self._column in columns for columns in self._hidden_columns[:100])
        )
        return hidden(value) if is_hidden else value
