"""A Forbidden & Limited list or a points list, on one day and through time."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from datetime import date
from enum import StrEnum
from typing import NamedTuple

from deckcheck.card import Card

Key = int | str
"""A `Card.key`."""

STATUSES = ("Forbidden", "Limited", "Semi-Limited", "Unlimited")
"""By the copies that they allow."""


class Unit(StrEnum):
    COPIES = "copies"
    POINTS = "points"

    @property
    def off_the_list(self) -> int:
        return 3 if self is Unit.COPIES else 0

    def status(self, value: int) -> str:
        return STATUSES[value] if self is Unit.COPIES else f"{value} point{'s' * (value != 1)}"


class Change(NamedTuple):
    day: date
    """`date.min` for a list with no date."""
    values: Mapping[Key, int]


class Span(NamedTuple):
    first: date
    last: date

    def holds(self, day: date) -> bool:
        return self.first <= day <= self.last


class Doubt(NamedTuple):
    """Cards whose status is not known for some days."""

    span: Span
    cards: frozenset[Key]
    reason: str


@dataclass(frozen=True)
class History:
    name: str
    unit: Unit
    changes: Sequence[Change]
    """Oldest first."""
    names: Mapping[Key, str] = field(default_factory=dict)
    """As the list writes them, for the cards that the catalog lacks."""
    confirmed: Sequence[Span] = (Span(date.min, date.max),)
    doubts: Sequence[Doubt] = ()
    sources: Sequence[str] = ()
    is_whitelist: bool = False
    """Whether a card must be on it to be played at all."""

    def on(self, day: date) -> "Banlist":
        values: dict[Key, int] = {}
        since: dict[Key, date] = {}
        effective = date.min
        for change in self.changes:
            if change.day <= day:
                effective = change.day
                since |= {key: effective for key, value in change.values.items() if values.get(key) != value}
                values |= change.values
        if not self.is_whitelist:
            off_the_list = self.unit.off_the_list
            values = {key: value for key, value in values.items() if value != off_the_list}
        return Banlist(self, day, None if effective == date.min else effective, values, since)

    def of(self, card: Card) -> list[tuple[date, int]]:
        """Each day on which the card's status changed, with its new value."""
        return [(change.day, change.values[card.key]) for change in self.changes if card.key in change.values]

    def confirmed_through(self, day: date) -> date:
        """`day` if its list is confirmed; otherwise the last day before it that is."""
        return max(min(span.last, day) for span in self.confirmed if span.first <= day)


@dataclass(frozen=True)
class Banlist:
    history: History
    day: date
    effective: date | None
    """The day of its last change."""
    values: Mapping[Key, int]
    since: Mapping[Key, date]

    @property
    def title(self) -> str:
        return f"{self.history.name} list{f' of {self.effective}' if self.effective else ''}"

    def value(self, key: Key) -> int:
        return self.values.get(key, self.history.unit.off_the_list)

    def status(self, key: Key) -> str:
        return self.history.unit.status(self.value(key))

    def changes_from(self, earlier: "Banlist") -> list[Key]:
        return [key for key in {**earlier.values, **self.values} if earlier.value(key) != self.value(key)]
