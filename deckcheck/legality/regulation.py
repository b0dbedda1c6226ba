"""Everything that binds a deck on one day: a format, its lists and its pool."""

from dataclasses import replace
from datetime import date, timedelta
from enum import Enum, auto
from pathlib import Path

from deckcheck.catalog import Catalog
from deckcheck.core.card import Card, Release
from deckcheck.core.errors import InputError
from deckcheck.core.message import Advice, Message
from deckcheck.legality.formats import LATER_DAY, Format
from deckcheck.legality.lists.banlist import Banlist, History, Key, Region, Unit
from deckcheck.legality.lists.files import SentBanlist, cards_of, load_lists

_NOTICE = timedelta(days=30)


class Standing(Enum):
    """Where a card stands with a pool."""

    IN = auto()
    OUT = auto()
    UNKNOWN = auto()
    DISPUTED = auto()


class Regulation:
    """It never changes once it is made, so threads may share one."""

    def __init__(
        self,
        rules: Format,
        catalog: Catalog,
        home: Path,
        *,
        banlist: str | SentBanlist | None = None,
        points: int | None = None,
        region: Region | None = None,
        own_list: SentBanlist | None = None,
    ) -> None:
        """`banlist` replaces the format's list of the same unit, and `points` its cap.

        `own_list` is the file that a sent format names.
        """
        self.catalog = catalog
        lists: dict[Unit, Banlist] = {}
        for name, day in ((own_list or rules.banlist, rules.banlist_day or rules.day), (banlist, rules.day)):
            for history in load_lists(name, rules, catalog, home) if name else ():
                lists[history.unit] = _in_force(history.in_region(region), day)
        self.lists = list(lists.values())
        self.limits = lists.get(Unit.COPIES)
        self.groups = lists.get(Unit.GROUPS)
        self.points = lists.get(Unit.POINTS)
        self.by_region: dict[Region, Banlist] = {}
        """Each region's limits, if they differ and none was chosen. `limits` then has only what both bind."""
        if self.limits and not region and self.limits.history.differs_by_region(self.limits.day):
            self.by_region = {
                each: self.limits.history.in_region(each).on(self.limits.day) for each in Region
            }
            self.limits = _loosest(*self.by_region.values())
        caps = (points, self.points.history.cap if self.points else None, rules.points)
        self.format = replace(rules, points=next((cap for cap in caps if cap is not None), None))
        if self.points and self.format.points is None:
            problem = Message(
                "The {list} gives points, and {format} sets no cap.",
                list=self.points.title,
                format=rules.name,
            )
            raise InputError(problem, Advice("set-cap", "Set a cap on points."))
        if not self.points and self.format.points is not None:
            problem = Message(
                "{format} has no points list, so it can have no cap on points.", format=rules.name
            )
            raise InputError(problem, Advice("use-genesys", "Choose the Genesys format."))
        self.banlist_day = max((each.effective for each in self.lists if each.effective), default=None)
        """The day of the newest list in force."""
        self._exceptions = self._pool_exceptions()

    def allowed(self, banlist: Banlist, key: Key) -> int | None:
        """The copies that a list allows, if that is fewer than the format does."""
        copies = banlist.value(key) or self.format.forbidden_copies
        return (
            copies
            if key in banlist.values and copies < min(self.format.copies, Unit.COPIES.off_the_list)
            else None
        )

    def upcoming(self) -> list[Banlist]:
        """The lists already known to start soon after the day."""
        return [
            current.history.on(change.day)
            for current in self.lists
            if current.day != self.format.banlist_day
            for change in current.history.changes
            if timedelta(0) < change.day - current.day <= _NOTICE
        ]

    def standing(self, card: Card) -> Standing:
        pool = self.format.pool
        if pool is None:
            return Standing.IN
        if card.key in self._exceptions:
            return self._exceptions[card.key]
        release, day = card.releases.get(pool.name, Release()), pool.day or self.format.day
        if release.latest <= day:
            return Standing.IN
        # A list entry puts no card in the pool, but it may know of a release that the catalog has missed.
        is_news = release.earliest < release.latest and any(card.key in each.values for each in self.lists)
        return Standing.OUT if day < release.earliest and not is_news else Standing.UNKNOWN

    def _pool_exceptions(self) -> dict[Key, Standing]:
        if (pool := self.format.pool) is None:
            return {}
        groups = ((pool.add, Standing.IN), (pool.remove, Standing.OUT), (pool.disputed, Standing.DISPUTED))
        return {
            key: standing for cards, standing in groups for key, _ in cards_of(cards, self.catalog).values()
        }


def _loosest(one: Banlist, other: Banlist) -> Banlist:
    shared = {
        key: max(one, other, key=lambda each: each.value(key)) for key in one.values if key in other.values
    }
    values = {key: banlist.values[key] for key, banlist in shared.items()}
    return replace(one, values=values, since={key: banlist.since[key] for key, banlist in shared.items()})


def _in_force(history: History, day: date) -> Banlist:
    if day < (first := history.changes[0].day):
        problem = Message(
            "The {name} list begins on {first}, after {day}.", name=history.name, first=first, day=day
        )
        raise InputError(problem, LATER_DAY)
    return history.on(day)
