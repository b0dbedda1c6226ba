"""Where in a file something is written."""

from deckcheck.core.message import Message, Prose, Word
from deckcheck.core.phrases import Joined

IN_THE_WORKBOOK = Word("place", "in the workbook")
A_COMMENT = Word("place", "a comment")
A_FOOTNOTE = Word("place", "a footnote")
A_HEADER_OR_FOOTER = Word("place", "a header or footer")
A_TEXT_BOX = Word("place", "a text box")


class Place(Message):
    """`line 4`, `sheet Main, cell B7`. Every entry has one, so it is compared without being worded."""

    __slots__ = ()

    def __init__(self, page: Prose, row: int, column: int | None = None) -> None:
        """With no column, the row is a line."""
        self.template, self.values = "{page}", {"page": page, "row": row, "column": column}

    def worded(self, language: str | None = None) -> str:
        page, row, column = self.values.values()
        if column is None:
            return within(page, Word("place", "line {row}", row=row)).worded(language)
        return within(page, Word("place", "cell {cell}", cell=cell_name(row, column))).worded(language)

    def __eq__(self, other: object) -> bool:
        return isinstance(other, Place) and self.values == other.values

    def __hash__(self) -> int:
        return hash((self.values["row"], self.values["column"]))


def within(outer: Prose, inner: Prose) -> Message:
    """Either may be empty."""
    return Joined(", ", (outer, inner))


def comment_on(cell: str) -> Message:
    return Word("place", "the comment on cell {cell}", cell=cell)


def table_number(number: int) -> Message:
    return Word("place", "table {number}", number=number)


def cell_name(row: int, column: int) -> str:
    return f"{column_letter(column)}{row}"


def column_letter(column: int) -> str:
    ahead, letter = divmod(column, 26)
    return (column_letter(ahead - 1) if ahead else "") + chr(ord("A") + letter)
