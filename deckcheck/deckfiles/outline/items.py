"""What the readers of lines and of tables give: a list, in the order in which it is read."""

from enum import Enum, auto
from typing import NamedTuple

from deckcheck.core.card import Card
from deckcheck.deckfiles.decklist import Line
from deckcheck.deckfiles.ledger.pages import Cell
from deckcheck.deckfiles.wording.headings import Heading
from deckcheck.deckfiles.wording.words import Group


class Listed(NamedTuple):
    """Some copies of a card. Its line has a section only if it is itself marked with one."""

    line: Line
    cell: Cell
    card: Card | None = None
    is_counted: bool = False
    is_sure: bool = True
    """False for unknown text that may be no card at all."""
    is_stated: bool = False
    """Whether a program wrote it, with its section."""
    is_row: bool = False
    """Whether it counts for one copy only because it has a row of a table."""

    def with_count(self, copies: int) -> "Listed":
        return self._replace(line=self.line._replace(copies=copies), is_counted=True, is_row=False)

    @property
    def is_implied(self) -> bool:
        """Whether no count was found for it."""
        return self.is_row or not self.is_counted

    @property
    def is_extra(self) -> bool:
        return self.card is not None and self.card.is_extra_deck_monster


class Headed(NamedTuple):
    heading: Heading
    cell: Cell

    @property
    def starts(self) -> Group | None:
        """A total starts nothing."""
        return None if self.heading.is_total else self.heading.group


class Label(NamedTuple):
    """Text that is neither a card nor a known heading. It may still part one block from another."""

    cell: Cell
    text: str


class Break(Enum):
    GAP = auto()
    """A blank line or row."""
    TABLE = auto()
    COLUMN = auto()
    """Another column of the table, under the headings that were in force where the table began."""
    SHEET = auto()
    CODE = auto()
    """A link or a code, which is a whole list."""


Item = Listed | Headed | Label | Break
