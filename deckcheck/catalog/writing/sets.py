"""The day on which each set came out, by the list of sets and by the cards that it brought."""

import re
from collections import Counter, defaultdict
from collections.abc import Iterable, Mapping, Sequence
from datetime import date, timedelta

from deckcheck.catalog.record import CardSet, Record
from deckcheck.core.card import Release

WEEK = timedelta(days=7)
"""Regions, and so sources, put one release up to this far apart."""

# The oldest sets name no region, and so may be of either.
_PRINTINGS = {
    pool: re.compile(rf"(\w+-(?:{region}[A-Z]*|E?))[\d?]+") for pool, region in (("tcg", "EN"), ("ocg", "JP"))
}
_SMALLEST_BOOSTER = 30
_FEWEST_TO_AGREE = 3
_DAYS_OF_A_SERIES = 3
_LONGEST_RUN = timedelta(days=365)


class Sets:
    """The sets of one region. Each is named by what its cards' codes begin with: `ROTA-EN`."""

    def __init__(self, pool: str, cards: Iterable[Record], listed: Iterable[CardSet] = ()) -> None:
        self.pool = pool
        self.members: dict[str, list[Record]] = defaultdict(list)
        self._of_card: dict[int, set[str]] = {}
        for card in cards:
            codes = filter(None, map(_PRINTINGS[pool].fullmatch, card.set_codes))
            self._of_card[id(card)] = {code[1] for code in codes}
            for name in self.of(card):
                self.members[name].append(card)
        spans = listed_spans(listed)
        self.days = {name: span for name in self.members if (span := self._span(name, spans))}

    def of(self, card: Record) -> set[str]:
        return self._of_card[id(card)]

    def days_of(self, card: Record) -> list[Release]:
        """Of those of its sets that can be dated."""
        return [self.days[name] for name in self.of(card) if name in self.days]

    def _span(self, name: str, spans: Mapping[str, Release]) -> Release | None:
        listed = spans.get(name.partition("-")[0]) if "-EN" in name else None
        days = [day for card in self.members[name] if (day := card.day_in(self.pool))]
        if agreed := self._agreed_day(name):
            if listed is None or is_near(agreed, listed):
                return Release(agreed, agreed)
            return Release(min(agreed, listed.earliest), max(agreed, listed.latest))
        return None if listed is None or _is_series(listed, days) else listed

    def _agreed_day(self, name: str) -> date | None:
        """The day given to most of the cards that are printed in this booster alone."""
        members = self.members[name]
        days = Counter(day for card in members if len(self.of(card)) == 1 and (day := card.day_in(self.pool)))
        if days and len(members) >= _SMALLEST_BOOSTER:
            ((day, votes),) = days.most_common(1)
            if votes >= _FEWEST_TO_AGREE and votes * 3 >= days.total() * 2:
                return day
        return None


def listed_spans(listed: Iterable[CardSet]) -> dict[str, Release]:
    """By code. One code may stand for a preview, the set itself and a special edition."""
    days = defaultdict(list)
    for card_set in listed:
        days[card_set.code].append(card_set.day)
    return {code: Release(min(each), max(each)) for code, each in days.items()}


def is_near(day: date, span: Release) -> bool:
    return span.earliest - day <= WEEK and day - span.latest <= WEEK


def _is_series(listed: Release, days: Sequence[date]) -> bool:
    """Magazine and prize cards come out one by one, for years, under the code and the day of the first."""
    later = {day for day in days if day - listed.latest > WEEK}
    return len(later) >= _DAYS_OF_A_SERIES or listed.latest - listed.earliest > _LONGEST_RUN
