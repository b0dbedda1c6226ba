"""What a cell holds, and so what a column does. The catalog is the evidence."""

from collections import Counter
from collections.abc import Iterator, Sequence
from enum import Enum, auto
from functools import cached_property

from deckcheck.core.card import Card
from deckcheck.deckfiles.codes import omega, ydke
from deckcheck.deckfiles.ledger.pages import Row
from deckcheck.deckfiles.wording.entries import Typed, read_name
from deckcheck.deckfiles.wording.headers import is_label
from deckcheck.deckfiles.wording.headings import read_heading
from deckcheck.deckfiles.wording.names import Names, remembered
from deckcheck.deckfiles.wording.numbers import SET_CODE, copies_in, count_in, passcode_in, tally_in
from deckcheck.deckfiles.wording.pieces import pieces_of

_LARGEST_COUNT = 999
_SMALLEST_USUAL_PASSCODE = 100_000
_EMPTY_SLOTS = frozenset(["-", "--", "---", "–", "—", "/", "?", "...", "…", "n/a", "N/A", "#N/A"])
"""What a template holds where no card was written."""
_LINES_LOOKED_AT = 12


class Content(Enum):
    COUNT = auto()
    CODE = auto()
    """A passcode or a set code that the catalog knows."""
    NUMBER = auto()
    """One that it does not, or any other large number."""
    CARD = auto()
    """A name, an entry, or a whole list."""
    HEADING = auto()
    LABEL = auto()
    TEXT = auto()


@remembered
def content_of(names: Names, text: str) -> Content:
    if (count := count_in(text)) is not None and count <= _LARGEST_COUNT and not text.startswith("000"):
        return Content.COUNT
    if (passcode := passcode_in(text)) is not None or SET_CODE.fullmatch(text):
        is_known = (
            names.catalog.by_passcode(passcode) if passcode is not None else names.catalog.by_set_code(text)
        )
        return Content.CODE if is_known else Content.NUMBER
    if count is not None:
        return Content.NUMBER
    if is_label(text) and not read_heading(text):
        return Content.LABEL
    if is_code(text) or any(
        entry.card and (names.mentions(line) or line.endswith("!"))
        for line, entry in each_entry_in(names, text)
    ):
        return Content.CARD
    return Content.HEADING if read_heading(text) and not read_heading(text).is_loose else Content.TEXT  # type: ignore[union-attr]


@remembered
def _spelt(names: Names, text: str) -> int | None:
    return copies_in(text) if content_of(names, text) in (Content.TEXT, Content.LABEL) else None


def is_code(text: str) -> bool:
    """A form's question may mention `ydke://`, and a short word may pass for base64."""
    link = ydke.find(text)
    return len(link[0]) > 10 if link else len(text) > 40 and omega.is_omega(text)


def entries_in(names: Names, text: str, lines: int = _LINES_LOOKED_AT) -> list[tuple[str, Typed]]:
    """Those of a cell's first lines, each with its line."""
    return list(each_entry_in(names, text, lines))


def each_entry_in(names: Names, text: str, lines: int = _LINES_LOOKED_AT) -> Iterator[tuple[str, Typed]]:
    """A line is read only when it is reached."""
    for line in map(str.strip, text.split("\n", lines)[:lines]):
        yield from ((line, piece) for piece in pieces_of(names, line) if isinstance(piece, Typed))


def has_card(row: Row, names: Names) -> bool:
    return any(content_of(names, text) in (Content.CARD, Content.CODE) for text in row.cells.values())


class Column:
    """One column of the rows that hold cards."""

    def __init__(self, number: int, title: str, rows: Sequence[Row], names: Names) -> None:
        self.number, self.title, self._names = number, title, names
        self.texts = {row.number: row.cells[number] for row in rows if number in row.cells}
        self.contents = Counter(
            content_of(names, text) for text in self.texts.values() if text not in _EMPTY_SLOTS
        )

    @property
    def filled(self) -> int:
        """Headings and totals are strewn over any column, and do not count."""
        return self.contents.total() - self.contents[Content.HEADING] - self.contents[Content.LABEL]

    @cached_property
    def rows(self) -> set[int]:
        """Those in which it has anything but a heading."""
        return {
            row for row, text in self.texts.items() if content_of(self._names, text) is not Content.HEADING
        }

    @cached_property
    def cards(self) -> dict[int, Card]:
        """By row."""
        known = (Content.CARD, Content.CODE)
        read = {
            row: read_name(self._names, text).card
            for row, text in self.texts.items()
            if content_of(self._names, text) in known
        }
        return {row: card for row, card in read.items() if card}

    @cached_property
    def counts(self) -> dict[int, int]:
        """By row."""
        tallies = {row: count for row, text in self.texts.items() if (count := tally_in(text))}
        counts = tallies if max(tallies.values(), default=0) > 1 else {}
        for row, text in self.texts.items():
            content = content_of(self._names, text)
            count = count_in(text) if content is Content.COUNT else _spelt(self._names, text)
            if count is not None:
                counts[row] = count
        return dict(sorted(counts.items()))

    @property
    def is_numeric(self) -> bool:
        written = [text for text in self.texts.values() if any(map(str.isalnum, text))]
        return len(self.counts) * 2 > len(written) - self.contents[Content.HEADING] - self.contents[
            Content.LABEL
        ] and bool(self.counts)

    @property
    def has_own_counts(self) -> bool:
        """Whether its cells are entries such as `3 Name`, or lists."""
        entries = [entries_in(self._names, text) for text in self.texts.values()]
        return (
            sum(len(each) > 1 or any(entry.is_counted for _, entry in each) for each in entries) * 2
            > self.filled
        )

    @property
    def has_codes(self) -> bool:
        """Set codes, or numbers too large to be a shop's or a program's own."""
        return any(
            SET_CODE.fullmatch(text) or (passcode_in(text) or 0) >= _SMALLEST_USUAL_PASSCODE
            for text in self.texts.values()
        )

    def share(self, *contents: Content) -> float:
        return sum(self.contents[content] for content in contents) / max(self.filled, 1)
