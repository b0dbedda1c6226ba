"""A deck as it was written, before any card is looked up."""

from collections import Counter
from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from enum import StrEnum
from typing import NamedTuple

from deckcheck.core.card import Card
from deckcheck.core.deck import Entry, Going, Section
from deckcheck.core.finding import Finding
from deckcheck.core.message import Prose
from deckcheck.core.text import fold


class Line(NamedTuple):
    """Some copies of a card, given by any of its name, passcode, set code and Konami id."""

    copies: int
    name: str = ""
    passcode: int | None = None
    section: Section | None = None
    """None where the file does not tell the Main Deck from the Extra Deck: the card's type decides."""
    place: Prose = ""
    """`line 4`, `sheet Main, cell B7`. Empty in files of bare passcodes, where the number finds the card."""
    set_code: str = ""
    tags: tuple[str, ...] = ()
    columns: tuple[tuple[str, str], ...] = ()
    """What the file says of the card itself (cost, type and so on), for a game with no card database."""
    konami_id: int | None = None


class WrittenPlan(NamedTuple):
    matchup: str
    going: Going
    cards_out: Mapping[str, int]
    cards_in: Mapping[str, int]
    note: str = ""


class Use(StrEnum):
    """What a line or a cell was taken for."""

    CARD = "card"
    COUNT = "count"
    HEADING = "heading"
    TOTAL = "total"
    TITLE = "title"
    PLAYER = "player"
    DETAIL = "detail"
    """Of the card beside it: its passcode, its text, its name in another language."""
    NOTE = "note"
    ASIDE = "aside"
    """A card that the list says is not played."""
    PLAN = "plan"
    TRAILER = "trailer"
    """What a program adds to a list."""
    REPEAT = "repeat"
    """The same list again."""
    QUOTED = "quoted"
    """From an earlier message."""
    HIDDEN = "hidden"
    UNREAD = "unread"


class Taken(NamedTuple):
    """One line or cell, and what it was taken for."""

    place: Prose
    text: str
    use: Use
    lines: Sequence[Line] = ()
    """The cards counted from it."""


class Explained(NamedTuple):
    """A `Taken`, with its cards looked up."""

    place: Prose
    text: str
    use: Use
    cards: Sequence[tuple[Section, Entry]]


class OtherReading(NamedTuple):
    """Another way in which the file may have been meant."""

    lines: Sequence[Line]
    finding: Finding | None
    """What to say if it gives another verdict. With none, it can only clear the deck of an error."""
    room: int = 0


@dataclass(frozen=True)
class Decklist:
    lines: Sequence[Line]
    name: str = ""
    format: str | None = None
    goals: Mapping[str, str] = field(default_factory=dict)
    plans: Sequence[WrittenPlan] = ()
    notes: Sequence[Finding] = ()
    is_generated: bool = False
    """A program paired its names with its passcodes, so a name that the catalog lacks is no mistake."""
    room: int = 0
    """The most cards that what was not read could add."""
    others: Sequence[OtherReading] = ()
    totals: Sequence[tuple[Section, int, Prose]] = ()
    """The totals that the cards do not add up to, with their places."""
    bystanders: Sequence[Finding] = ()
    """Cards named for a known reason, which are only worth a warning if they could not be played."""
    reading: Callable[[], Sequence[Taken]] = tuple


def namesakes(cards: Iterable[Card]) -> set[Card]:
    """The cards that only their passcode tells from another of these."""
    named = {card: fold(card.name) for card in cards if card.name}
    bearers = Counter(named.values())
    return {card for card, name in named.items() if bearers[name] > 1 and card.passcode}
