"""A Forbidden & Limited list or a points list, on one day and through time."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field, replace
from datetime import date, timedelta
from enum import StrEnum
from functools import cached_property
from typing import NamedTuple

from deckcheck.core.card import Card
from deckcheck.core.message import Message, Plural, Word
from deckcheck.legality.remembered import Remembered

Key = int | str
"""A `Card.key`."""

_FORBIDDEN, _UNLIMITED = Word("status", "Forbidden"), Word("status", "Unlimited")
STATUSES = (_FORBIDDEN, Word("status", "Limited"), Word("status", "Semi-Limited"), _UNLIMITED)
"""By the copies that they allow."""
STATUS_CODES = ("forbidden", "limited", "semi-limited", "unlimited")
"""The same, as the keys of a list's file and the codes of findings."""
GROUP_STATUSES = (_FORBIDDEN, *(Word("status", "Limited {limit}", limit=n) for n in (1, 2, 3)), _UNLIMITED)
GROUP_CODES = ("forbidden", "limited-1", "limited-2", "limited-3", "unlimited")


class Region(StrEnum):
    AMERICAS = "americas"
    EUROPE = "europe"


class Unit(StrEnum):
    COPIES = "copies"
    POINTS = "points"
    GROUPS = "groups"
    """As in Speed Duel: a deck may hold N cards in all of those that are Limited N."""

    @property
    def off_the_list(self) -> int:
        return _OFF_THE_LIST[self]

    @property
    def label(self) -> Message:
        return _UNITS[self]

    def status(self, value: int) -> Message:
        if self is Unit.POINTS:
            return Plural("{count} point", "{count} points", value)
        return STATUSES[value] if self is Unit.COPIES else GROUP_STATUSES[value]


_OFF_THE_LIST = {Unit.COPIES: 3, Unit.POINTS: 0, Unit.GROUPS: 4}
_UNITS = {
    Unit.COPIES: Word("what a list gives", "copies"),
    Unit.POINTS: Word("what a list gives", "points"),
    Unit.GROUPS: Word("what a list gives", "groups"),
}


class Amendment(NamedTuple):
    day: date
    """`date.min` for a list with no date."""
    values: Mapping[Key, int]
    regional_days: Mapping[Region, date] = {}
    """Where it began on another day."""


class Days(NamedTuple):
    first: date
    last: date

    def holds(self, day: date) -> bool:
        return self.first <= day <= self.last


class Doubt(NamedTuple):
    """Cards whose status is not known for some days."""

    period: Days
    cards: frozenset[Key]
    reason: Message


class Habits(NamedTuple):
    """How late the feed can be with a new list, and when new lists usually begin."""

    lag: int = 0
    quiet: int = 0
    """The days after a list in which no other is expected."""
    weekdays: Sequence[int] = ()
    """Monday is 1. With none, any."""
    dates: Sequence[str] = ()
    """As `04-01`. With none, any."""

    def confirms(self, start: date, seen: date) -> date:
        """The last day that is sure to be under the list of `start`, which the feed still gave on `seen`."""
        for ago in reversed(range(min(self.lag, (seen - start).days - self.quiet))):
            if self._is_usual(day := seen - timedelta(ago)):
                return day - timedelta(1)
        return seen

    def _is_usual(self, day: date) -> bool:
        is_the_weekday = not self.weekdays or day.isoweekday() in self.weekdays
        return is_the_weekday and (not self.dates or f"{day:%m-%d}" in self.dates)


@dataclass(frozen=True)
class History:
    name: str
    unit: Unit
    changes: Sequence[Amendment]
    """Oldest first."""
    names: Mapping[Key, str] = field(default_factory=dict)
    """As the list writes them, for the cards that the catalog lacks."""
    confirmed: Sequence[Days] = (Days(date.min, date.max),)
    doubts: Sequence[Doubt] = ()
    sources: Sequence[str] = ()
    is_whitelist: bool = False
    """Whether a card must be on it to be played at all."""
    habits: Habits = field(default_factory=Habits)
    cap: int | None = None
    """On points, if the list's file sets one."""
    is_assumed: bool = False
    """Whether its file holds several lists, and none for the format."""

    def in_region(self, region: Region | None) -> "History":
        if region is None:
            return self
        moved = (change._replace(day=change.regional_days.get(region, change.day)) for change in self.changes)
        return replace(self, changes=sorted(moved, key=lambda change: change.day))

    def differs_by_region(self, day: date) -> bool:
        """Whether a change has begun in one region and not yet in another."""
        return any(
            (change.day <= day) != (other <= day)
            for change in self.changes
            for other in change.regional_days.values()
        )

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
        return max(min(period.last, day) for period in self.confirmed if period.first <= day)


@dataclass(frozen=True)
class Banlist:
    history: History
    day: date
    effective: date | None
    """The day of its last change."""
    values: Mapping[Key, int]
    since: Mapping[Key, date]

    @cached_property
    def title(self) -> Message:
        """`TCG list of 2026-10-19`, with no article."""
        if self.effective is None:
            return Remembered(Message("{name} list", name=self.history.name))
        return Remembered(Message("{name} list of {day}", name=self.history.name, day=self.effective))

    def value(self, key: Key) -> int:
        return self.values.get(key, self.history.unit.off_the_list)

    def status(self, key: Key) -> Message:
        return self.history.unit.status(self.value(key))

    def changes_from(self, earlier: "Banlist") -> list[Key]:
        return [key for key in {**earlier.values, **self.values} if earlier.value(key) != self.value(key)]
