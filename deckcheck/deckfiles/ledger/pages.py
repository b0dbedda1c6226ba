"""A file as pages of cells of text, whatever its kind."""

import re
from collections.abc import Callable, Collection, Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field, replace
from enum import Enum, auto
from itertools import accumulate, islice, takewhile
from typing import NamedTuple

from deckcheck.core.errors import InputError
from deckcheck.core.message import Prose, Word
from deckcheck.deckfiles.decklist import Decklist, Line, Use
from deckcheck.deckfiles.ledger.places import Place, within

UNSAVED_FORMULA = "=?"
"""The text of a formula whose value the file does not hold."""
PICTURE = "[picture]"

_MOST_CELLS, _WIDEST = 60_000, 500
_HIDE, _SHOW = "\ufdd0", "\ufdd1"
_HIDDEN = re.compile(f"{_HIDE}([^{_HIDE}{_SHOW}]*){_SHOW}")
_LIKE_A_FORMULA = re.compile(r"'*[=+\-@\t\r]")
_QUOTED_FORMULA = re.compile(r'=(?:HYPERLINK\("[^"]*"[,;] ?)?"((?:[^"]|"")*)"\)?')
_INVISIBLE = "".join(filter(str.isspace, map(chr, range(0x3001)))) + "\u200b\u200e\u200f\ufeff"
_TRAILING_BYTE = f"[{bytes(range(0x80, 0xC0)).decode('cp1252', 'ignore')}]"
_GARBLED = re.compile(f"(?:[ÂÃÅ]|â€){_TRAILING_BYTE}")


def _tidied(text: str) -> str:
    """Excel opens a CSV in UTF-8 as Windows-1252, and saves `é` as `Ã©`."""
    if not text.isascii():
        text = _GARBLED.sub(lambda found: found[0].encode("cp1252").decode(), text)
    return text.strip(_INVISIBLE)


class Shape(Enum):
    TEXT = auto()
    TABLE = auto()
    MARGIN = auto()
    """No list is read from it: comments, footers, a form's other answers. It is only swept."""


class Row(NamedTuple):
    number: int
    """From 1, as the user sees it."""
    cells: Mapping[int, str]
    """By column, from 0. No cell is blank."""

    @classmethod
    def of(cls, number: int, cells: Iterable[tuple[int, str]]) -> "Row":
        return cls(number, {column: text for column, cell in cells if (text := _tidied(cell))})

    @property
    def text(self) -> str:
        return " | ".join(self.cells.values())


@dataclass(frozen=True, eq=False)
class Page:
    """A sheet, a table or a run of text."""

    rows: Sequence[Row]
    """No row is blank."""
    shape: Shape = Shape.TABLE
    name: str = ""
    """A sheet's name, or the question that the page answers. It may say what section the cards are."""
    label: Prose = ""
    """How a place on it begins: `sheet Main`, `table 2`."""
    is_sheet: bool = False
    """Whether it starts afresh, or goes on under the headings of the page before."""
    has_lines: bool = False
    """Whether the user sees a table's rows as lines, and not as cells."""
    places: Mapping[tuple[int, int], Prose] = field(default_factory=dict)
    """By row and column, where they have names of their own, such as `$.main[3]`."""
    stated: Mapping[int, Line] = field(default_factory=dict)
    """By row, the cards of a kind that leaves nothing to interpret."""
    header: Row | None = None
    """What its columns hold, where the file says so in some other way than by a row."""
    hiding_rows: Collection[int] = ()
    """The rows from which hidden text was taken out."""
    use: Use = Use.NOTE
    """What a margin is."""
    attachment: str = ""
    """The name, without its ending, of the attached file that it comes from."""

    def place(self, row: int, column: int = 0) -> Prose:
        """`line 4`, `sheet Main, cell B7`."""
        if (row, column) in self.places:
            return self.places[row, column]
        if not row:
            return self.label
        is_cell = self.shape is not Shape.TEXT and not self.has_lines
        return Place(self.label, row, column if is_cell else None)

    def lines_of(self, row: Row, column: int) -> "list[Cell]":
        text = row.cells.get(column, "")
        if "\n" not in text:
            return [Cell(self, row.number, column, 0, text)] if text else []
        lines = enumerate((line.strip(_INVISIBLE) for line in text.split("\n")), start=1)
        return [Cell(self, row.number, column, number, line) for number, line in lines if line]

    def cells(self, rows: Iterable[Row] | None = None) -> "Iterator[Cell]":
        chosen = self.rows if rows is None else rows
        return (cell for row in chosen for column in row.cells for cell in self.lines_of(row, column))

    @property
    def name_cell(self) -> "Cell":
        return Cell(self, 0, 0, 0, self.name)

    @property
    def is_one_column(self) -> bool:
        first = self.rows[0].cells.keys()
        return (
            len(first) == 1 and len(self.rows) < 1000 and all(row.cells.keys() == first for row in self.rows)
        )

    def inside(self, place: Prose) -> "Page":
        """As a part of an attachment, or of a form's answer."""
        places = {at: within(place, own) for at, own in self.places.items()}
        return replace(self, label=within(place, self.label) if self.label else place, places=places)

    def cut(self) -> "Page":
        """Itself, unless it is far too large for one deck: then as much of it as is worth reading."""
        sizes = accumulate(len(row.cells) for row in self.rows)
        fitting = sum(1 for _ in takewhile(_MOST_CELLS.__ge__, sizes))
        rows = self.rows[: max(fitting, 1)]
        if len(rows) == len(self.rows) and all(len(row.cells) <= _WIDEST for row in rows):
            return self
        return self.having(Row(row.number, dict(islice(row.cells.items(), _WIDEST))) for row in rows)

    def having(self, rows: Iterable[Row]) -> "Page":
        return replace(self, rows=[row for row in rows if row.cells])

    @property
    def hides_text(self) -> bool:
        return any(_HIDE in text for row in self.rows for text in row.cells.values())

    def shown(self, *, with_hidden: bool = False) -> "Page":
        if with_hidden:
            return self._rewritten(revealed)
        hiding = {row.number for row in self.rows if any(_HIDE in text for text in row.cells.values())}
        return replace(self._rewritten(lambda text: _HIDDEN.sub("", text)), hiding_rows=hiding)

    def only_hidden(self) -> "Page":
        """As a margin."""
        part = self._rewritten(
            lambda text: "\n".join(" ".join(_HIDDEN.findall(line)) for line in text.split("\n"))
        )
        has_lines = self.has_lines or self.shape is Shape.TEXT
        return replace(part, shape=Shape.MARGIN, name="", has_lines=has_lines, use=Use.HIDDEN)

    def _rewritten(self, change: Callable[[str], str]) -> "Page":
        rows = (
            Row.of(row.number, zip(row.cells, map(change, row.cells.values()), strict=True))
            for row in self.rows
        )
        return self.having(rows)


class Cell(NamedTuple):
    """A line of text, a cell, or one line of a cell that has several."""

    page: Page
    row: int
    column: int
    line: int
    """From 1, or 0 in a cell of one line."""
    text: str

    @property
    def place(self) -> Prose:
        place = self.page.place(self.row, self.column)
        return Place(place, self.line) if self.line else place


class Document(NamedTuple):
    """A loaded file."""

    pages: Sequence[Page]
    known: Decklist = Decklist(())
    """What the kind itself says of the deck, but for its cards: its name, format, goals and plans."""
    is_one_players: bool = False
    """Whether lists that are much alike are versions of one deck, as in an e-mail."""
    is_final: bool = False
    """Whether it is one player's part of a file, and is split no further."""
    is_exact: bool = False
    """Whether it is surely a deck, even with no card."""
    if_no_card: InputError | None = None
    """What to say if it holds none, where the kind knows better than the readers."""
    parts: Sequence[tuple[str, str, Sequence[Page]]] = ()
    """In place of pages, where the kind itself parts several decks: the name, place and pages of each."""


def sheet_page(name: str, rows: Sequence[Row]) -> Page:
    return Page(rows, name=name, label=Word("place", "sheet {name}", name=name), is_sheet=True)


def text_page(text: str, label: Prose = "") -> Page:
    rows = (Row.of(number, [(0, line)]) for number, line in enumerate(text.split("\n"), start=1) if line)
    return Page([row for row in rows if row.cells], Shape.TEXT, label=label)


def margin(texts: Iterable[tuple[Prose, str]], use: Use = Use.NOTE) -> Page:
    """From places and their texts."""
    rows = [(place, Row.of(number, [(0, text)])) for number, (place, text) in enumerate(texts, start=1)]
    places = {(row.number, 0): place for place, row in rows}
    return Page([row for _, row in rows if row.cells], Shape.MARGIN, places=places, use=use)


def stated_page(cards: Iterable[tuple[str, Line]]) -> Page:
    """From texts and the lines, with their places, that they stand for."""
    numbered = list(enumerate(cards, start=1))
    return Page(
        [Row(number, {0: " ".join(text.split()) or "?"}) for number, (text, _) in numbered],
        Shape.TEXT,
        places={(number, 0): line.place for number, (_, line) in numbered},
        stated={number: line for number, (_, line) in numbered},
    )


def hidden(text: str) -> str:
    """Text that is hidden, deleted or struck through, marked so within a cell."""
    lines = revealed(text).split("\n")
    return "\n".join(f"{_HIDE}{line}{_SHOW}" if line else "" for line in lines)


def revealed(text: str) -> str:
    return text.replace(_HIDE, "").replace(_SHOW, "")


def guarded(text: str) -> str:
    """Text that a spreadsheet will not run as a formula."""
    return f"'{text}" if _LIKE_A_FORMULA.match(text) else text


def unguarded(text: str) -> str:
    """Other programs keep a passcode's zeros by writing `="05318639"`."""
    if not text.startswith(("=", "'")):
        return text
    if found := _QUOTED_FORMULA.fullmatch(text):
        return found[1].replace('""', '"')
    return text[1:] if text.startswith("'") and _LIKE_A_FORMULA.match(text) else text
