"""A sheet as cells of text, whatever file it came from."""

import re
from collections.abc import Iterable, Mapping, Sequence
from typing import NamedTuple

UNSAVED_FORMULA = "=?"
"""The text of a formula whose value the file does not hold."""

_LIKE_A_FORMULA = re.compile(r"'*[=+\-@\t\r]")
_QUOTED_FORMULA = re.compile(r'="([^"]*)"')
_INVISIBLE = "".join(filter(str.isspace, map(chr, range(0x3001)))) + "\u200b\ufeff"


class Row(NamedTuple):
    number: int
    """From 1, as the user sees it."""
    cells: Mapping[int, str]
    """By column, from 0. No cell is blank."""

    @classmethod
    def of(cls, number: int, cells: Iterable[tuple[int, str]]) -> "Row":
        return cls(number, {column: text for column, cell in cells if (text := cell.strip(_INVISIBLE))})

    @property
    def text(self) -> str:
        return " | ".join(self.cells.values())


class Sheet(NamedTuple):
    name: str
    """Empty for a CSV file."""
    rows: Sequence[Row]
    """No row is blank."""

    def place(self, row: Row, column: int | None = None) -> str:
        """`sheet Main, cell B7`. With no column, the row's first cell."""
        cell = f"cell {column_letter(min(row.cells) if column is None else column)}{row.number}"
        return f"sheet {self.name}, {cell}" if self.name else cell

    def between(self, start: int, end: int) -> "Sheet":
        """Only the columns from `start` to just before `end`."""
        rows = (
            Row(row.number, {column: text for column, text in row.cells.items() if start <= column < end})
            for row in self.rows
        )
        return Sheet(self.name, [row for row in rows if row.cells])


def column_letter(column: int) -> str:
    ahead, letter = divmod(column, 26)
    return (column_letter(ahead - 1) if ahead else "") + chr(ord("A") + letter)


def guarded(text: str) -> str:
    """Text that a spreadsheet will not run as a formula."""
    return f"'{text}" if _LIKE_A_FORMULA.match(text) else text


def unguarded(text: str) -> str:
    """Other programs keep a passcode's zeros by writing `="05318639"`."""
    if found := _QUOTED_FORMULA.fullmatch(text):
        return found[1]
    return text[1:] if text.startswith("'") and _LIKE_A_FORMULA.match(text) else text
