"""OpenDocument spreadsheets.

One element may stand for a million repeated rows, and the libraries expand those before any limit can apply.
"""

from collections.abc import Iterator
from xml.etree.ElementTree import Element
from zipfile import ZipFile

from defusedxml.ElementTree import iterparse

from deckcheck import limits
from deckcheck.deckfiles.sheets.grid import UNSAVED_FORMULA, Row, Sheet

MEMBER = "content.xml"

_TABLE, _OFFICE, _TEXT = (
    f"{{urn:oasis:names:tc:opendocument:xmlns:{name}:1.0}}" for name in ("table", "office", "text")
)
_SPACING = {f"{_TEXT}s": " ", f"{_TEXT}tab": "\t", f"{_TEXT}line-break": "\n"}


def read(archive: ZipFile) -> list[Sheet]:
    sheets: list[Sheet] = []
    rows: list[Row] = []
    number = filled = unpacked = 0
    with archive.open(MEMBER) as content:
        for _, element in iterparse(content, forbid_dtd=True):
            if element.tag == f"{_TABLE}table-row":
                repeats = _repeats(element, "rows")
                if cells := Row.of(number, _cells(element)).cells:
                    filled += repeats
                    unpacked += repeats * sum(len(text) + 50 for text in cells.values())
                    limits.ROWS.enforce(max(filled, number + repeats))
                    limits.UNPACKED.enforce(unpacked)
                    rows += [Row(number + at, cells) for at in range(1, repeats + 1)]
                number += repeats
                element.clear()
            elif element.tag == f"{_TABLE}table":
                sheets.append(Sheet(element.get(f"{_TABLE}name", ""), rows))
                rows, number = [], 0
    return sheets


def _cells(row: Element) -> Iterator[tuple[int, str]]:
    column = 0
    for cell in row:
        repeats = _repeats(cell, "columns")
        if text := _value(cell):
            limits.COLUMNS.enforce(column + repeats)
            yield from ((column + at, text) for at in range(repeats))
        column += repeats


def _repeats(element: Element, what: str) -> int:
    return max(1, int(element.get(f"{_TABLE}number-{what}-repeated", "1")))


def _value(cell: Element) -> str:
    if number := cell.get(f"{_OFFICE}value"):
        return number.removesuffix(".0")
    paragraphs = cell.findall(f"{_TEXT}p")
    if not paragraphs and cell.get(f"{_TABLE}formula") and not cell.get(f"{_OFFICE}value-type"):
        return UNSAVED_FORMULA
    return "\n".join(map(_text, paragraphs)) or cell.get(f"{_OFFICE}string-value", "")


def _text(element: Element) -> str:
    inner = "".join(_text(child) + (child.tail or "") for child in element)
    return _SPACING.get(element.tag, "") + (element.text or "") + inner
