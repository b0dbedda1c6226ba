"""`releases.tsv`: where the sources' own release days are wrong or missing, and what shows it."""

from collections import defaultdict
from collections.abc import Iterable, Iterator, Mapping, Sequence
from datetime import date, timedelta
from typing import NamedTuple

from deckcheck.catalog.record import Record, Snapshot, write_release
from deckcheck.catalog.releases import PAPER, first_print, newest_day
from deckcheck.catalog.writing import store
from deckcheck.catalog.writing.sets import WEEK, Sets
from deckcheck.core.card import Release

_GAME = "master-duel"
_ENOUGH_FOR_A_SET = 10
"""So many of a set's new cards, played early, show that the whole set was out."""
_UNNOTICED = timedelta(days=90)
"""How long a card may have been out before it first topped."""


class EventDay(NamedTuple):
    day: date
    name: str


class Top(NamedTuple):
    """A deck that placed at a real event."""

    event: EventDay
    pool: str
    passcodes: frozenset[int]


class Debut(NamedTuple):
    """A version of Master Duel that lacked a card, if any did, and the first that had it."""

    absent: date | None
    present: date


class Correction(NamedTuple):
    pool: str
    release: Release
    evidence: str


Corrections = Iterator[tuple[Record, Correction]]


def release_rows(
    snapshots: Mapping[str, Snapshot], tops: Sequence[Top], arrivals: Mapping[int, Debut]
) -> list[tuple[str, ...]]:
    # An older catalog holds the days unweighed, so what weighing repairs is listed too.
    plain = {card.passcode: card for card in store.merged(snapshots, weighed=False)}
    cards = [card for card in store.merged(snapshots) if card.passcode and card.playable]
    found = [
        *_repaired(cards, plain),
        *(each for pool in PAPER for each in _played(cards, pool, tops)),
        *_arrived(cards, plain, arrivals),
    ]
    last_word = {(card.passcode or 0, correction.pool): correction for card, correction in found}
    groups = defaultdict(list)
    for (passcode, _), correction in sorted(last_word.items()):
        groups[correction].append(str(passcode))
    rows = [
        (write_release(pool, release), evidence, " ".join(passcodes))
        for (pool, release, evidence), passcodes in sorted(groups.items())
    ]
    return [("release", "evidence", "passcodes"), *rows]


def _repaired(cards: Iterable[Record], plain: Mapping[int | None, Record]) -> Corrections:
    for card in cards:
        for pool in PAPER:
            given, weighed = plain[card.passcode].release_in(pool), card.release_in(pool)
            if given.day and weighed.day and given != weighed:
                yield card, Correction(pool, weighed, "swapped with the other region's day")
            elif weighed.latest < given.latest:
                yield card, Correction(pool, weighed, "the day of its set")


def _played(cards: Sequence[Record], pool: str, tops: Iterable[Top]) -> Corrections:
    """The cards that topped before they are known to be out, and the sets that many of them share."""
    by_passcode = {card.passcode or 0: card for card in cards}
    early: dict[int, set[EventDay]] = defaultdict(set)
    for top in tops:
        for passcode in top.passcodes if top.pool == pool else ():
            if passcode in by_passcode and top.event.day < by_passcode[passcode].release_in(pool).latest:
                early[passcode].add(top.event)
    for passcode, events in early.items():
        if release := _by_play([by_passcode[passcode].release_in(pool)], events):
            yield by_passcode[passcode], Correction(pool, release, "real events")
    sets = Sets(pool, cards)
    for name, members in sorted(sets.members.items()):
        # A card with another printing may owe its early release to that one.
        played = [card for card in members if card.passcode in early and len(sets.of(card)) == 1]
        if len(played) >= _ENOUGH_FOR_A_SET:
            events = {event for card in played for event in early[card.passcode or 0]}
            late = [card for card in members if max(events).day < card.release_in(pool).latest]
            if release := _by_play([card.release_in(pool) for card in late], events):
                yield from (
                    (card, Correction(pool, release, f"real events, for all of {name}")) for card in late
                )


def _by_play(given: Sequence[Release], events: Iterable[EventDay]) -> Release | None:
    """An event may be misdated, so it proves a day only with a second event, or with a source that agrees."""
    first, *later = sorted(event.day for event in events)
    earliest, latest = min(each.earliest for each in given), max(each.latest for each in given)
    if first < earliest:
        is_credible = later or earliest - first <= _UNNOTICED
        return Release(first - _UNNOTICED, min([*later, latest])) if is_credible else None
    if first - earliest <= WEEK:
        return Release(earliest, first)
    return Release(earliest, later[0]) if later else None


def _arrived(
    cards: Sequence[Record], plain: Mapping[int | None, Record], arrivals: Mapping[int, Debut]
) -> Corrections:
    """The cards that our estimate puts in Master Duel before they came, or keeps out of it after."""
    last_version = max(arrival.present for arrival in arrivals.values())
    since_then = Release(
        last_version - WEEK, newest_day(card.release_in("tcg") for card in cards) or date.max
    )
    for card in cards:
        unweighed = plain[card.passcode]
        estimates = [each.release_in(_GAME) for each in (card, unweighed)]
        surely_in = min(each.latest for each in estimates)
        surely_out = max(first_print(unweighed) or date.min, *(each.earliest for each in estimates))
        if card.passcode not in arrivals:
            if surely_in < last_version:
                yield card, Correction(_GAME, since_then, "not yet in the game's data")
            continue
        absent, present = arrivals[card.passcode or 0]
        if (absent and surely_in <= present) or present < surely_out:
            span = Release(absent - WEEK if absent else date.min, present + WEEK)
            yield card, Correction(_GAME, span, "first in the game's data")
