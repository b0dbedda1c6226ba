"""A text document as it is built up: lines and tables in their order, and what stands in its margins."""

from dataclasses import replace

from deckcheck.core import limits
from deckcheck.core.message import Prose, Word
from deckcheck.deckfiles.kinds.plain import page_of
from deckcheck.deckfiles.ledger.pages import PICTURE, Document, Page, Row, hidden, margin
from deckcheck.deckfiles.ledger.places import table_number

_WIDEST_SPAN = 100


class Flow:
    def __init__(self) -> None:
        self._pages: list[Page] = []
        self._margins: list[tuple[Prose, str]] = []
        self._text: list[str] = []
        self._line = self._tables = self._cells = 0
        self._rows: list[dict[int, list[str]]] | None = None
        """Of the table that is open. One that holds another only lays the page out, and is none."""
        self._column = self._next_column = 0
        self._taken: dict[int, int] = {}
        """By column, the last row that a merged cell from above covers."""

    def write(self, text: str, *, is_hidden: bool = False) -> None:
        if self._rows:
            self._rows[-1].setdefault(self._column, []).append(hidden(text) if is_hidden else text)
        else:
            self._text.append(hidden(text) if is_hidden else text)

    def end_line(self, *, if_begun: bool = False) -> None:
        written = self._rows[-1].get(self._column, []) if self._rows else self._text
        last = next((text for text in reversed(written) if text.strip(" ")), "\n")
        if not (if_begun and last.endswith("\n")):
            self.write("\n")

    def aside(self, place: Prose, text: str) -> None:
        self._margins.append((place, text))

    def picture(self) -> None:
        if not any(text == PICTURE for _, text in self._margins[-50:]):
            self.aside(Word("place", "in the document"), PICTURE)

    def start_table(self) -> None:
        self.end_table()
        self._rows = []

    def start_row(self) -> None:
        if self._rows is None:
            return self.end_line(if_begun=True)
        self._rows.append({})
        self._column = self._next_column = 0
        return limits.ROWS.enforce(len(self._rows))

    def start_cell(self) -> None:
        if not self._rows:
            return self.end_line(if_begun=True)
        while self._taken.get(self._next_column, -1) >= len(self._rows):
            self._next_column += 1
        self._column, self._next_column = self._next_column, self._next_column + 1
        self._cells += 1
        return limits.CELLS.enforce(self._cells)

    def span(self, columns: int = 1, rows: int = 1) -> None:
        """Of the cell just started, where the cells that it covers are left out of the file."""
        self._next_column = self._column + max(1, min(columns, _WIDEST_SPAN))
        if rows > 1 and self._rows:
            self._taken |= dict.fromkeys(range(self._column, self._next_column), len(self._rows) + rows - 1)

    def end_table(self) -> None:
        self._end_text()
        rows = [
            Row.of(number, ((at, "".join(parts)) for at, parts in cells.items()))
            for number, cells in enumerate(self._rows or (), start=1)
        ]
        if any(row.cells for row in rows):
            self._tables += 1
            self._pages.append(Page((), label=table_number(self._tables)).having(rows))
        self._rows, self._taken = None, {}

    def document(self) -> Document:
        self.end_table()
        return Document([*self._pages, margin(self._margins)])

    def _end_text(self) -> None:
        text, self._text = "".join(self._text), []
        if text.strip():
            page = page_of(text)
            self._pages.append(
                replace(page, rows=[Row(row.number + self._line, row.cells) for row in page.rows])
            )
        self._line += text.count("\n")
