"""Text whose columns are lined up with spaces, or on a printed page."""

import re
from collections.abc import Mapping, Sequence
from typing import NamedTuple

from deckcheck.deckfiles.ledger.pages import Page, Row

_PHRASE = re.compile(r"\S+(?: {1,2}\S+)*")
_WIDE_GAP = re.compile(r"\S {3,}\S")
_MOST_COLUMNS = 40


class TextRun(NamedTuple):
    left: float
    right: float
    text: str


def read(text: str) -> Page | None:
    if "   " not in text:
        return None
    lines = text.split("\n")
    if sum(_WIDE_GAP.search(line) is not None for line in lines) < 3:
        return None
    phrases = {
        number: [TextRun(*found.span(), found[0]) for found in _PHRASE.finditer(line)]
        for number, line in enumerate(lines, start=1)
    }
    rows = in_columns(phrases)
    return Page(rows, has_lines=True) if rows else None


def in_columns(lines: Mapping[int, Sequence[TextRun]]) -> list[Row] | None:
    """By line number. Nothing, unless several lines have words in two columns that do not overlap."""
    wordy = [
        line
        for line in lines.values()
        if sum(bool(re.search(r"[^\W\d]{3}|\d{5}", each.text)) for each in line) > 1
    ]
    if len(wordy) < 3 and not any(len(line) > 2 for line in lines.values()):
        return None
    columns: list[tuple[float, float]] = []
    for line in sorted(lines.values(), key=len, reverse=True):
        for left, right, _ in line if len(line) > 1 else ():
            over = [at for at, column in enumerate(columns) if left < column[1] and column[0] < right]
            if len(over) == 1:
                columns[over[0]] = min(left, columns[over[0]][0]), max(right, columns[over[0]][1])
            elif not over:
                columns.append((left, right))
        if len(columns) > _MOST_COLUMNS:
            return None
    columns.sort()
    rows = [_row(number, line, columns) for number, line in lines.items() if line]
    return rows if sum(len(row.cells) > 1 for row in rows) > 2 else None


def _row(number: int, line: Sequence[TextRun], columns: Sequence[tuple[float, float]]) -> Row:
    cells: dict[int, str] = {}
    for left, _right, text in line:
        at = next((at for at, column in enumerate(columns) if left < column[1]), len(columns) - 1)
        cells[at] = f"{cells[at]}\t{text}" if at in cells else text
    return Row.of(number, cells.items())
