"""When a card entered a pool, from sources that each know only a part of it."""

from collections import defaultdict
from collections.abc import Iterable, Sequence
from datetime import date, timedelta

from deckcheck.card import Release
from deckcheck.catalog.record import NEVER, Record

Claims = Sequence[tuple[Record, str, Release]]
"""What one source says: a merged card, a pool, and the card's release there."""

_PAPER = ("tcg", "ocg")
_SET_REGIONS = {"tcg": "-EN", "ocg": "-JP"}
_SMALLEST_BOOSTER = 30
_ANNOUNCED_AHEAD = timedelta(days=30)
_YEAR = timedelta(days=365)


def as_of(day: date, *, is_out: bool) -> Release:
    """With no date, a card is out by the day that the source was asked, or is not expected soon."""
    return Release(latest=day) if is_out else Release(earliest=day + _ANNOUNCED_AHEAD)


def newest_day(releases: Iterable[Release]) -> date | None:
    return max((release.latest for release in releases if _is_day(release)), default=None)


def settle(sources: Sequence[Claims], cards: Sequence[Record]) -> None:
    """Give each card the best of what the sources claim for it."""
    for claims in sources:
        for card, pool, release in claims:
            if _is_out(release):
                card.releases[pool] = _better(card.releases.get(pool, release), release)
    for claims in sources:
        # A copied file looks new however old it is. The newest release that it has seen tells its age.
        horizon = (
            newest_day(card.releases[pool] for card, pool, release in claims if _is_out(release)) or date.min
        )
        for card, pool, release in claims:
            if not _is_out(release):
                absence = release if release == NEVER else _absent(card, min(release.earliest, horizon))
                card.releases[pool] = _better(card.releases.get(pool, absence), absence)
    for pool, region in _SET_REGIONS.items():
        _date_by_set(cards, pool, region)

    for card in cards:
        # No source dates Master Duel's releases, which follow the printed ones by up to a year.
        if _is_out(release := card.releases.get("master-duel", NEVER)) and (printed := _first_print(card)):
            latest = min(release.latest, printed + _YEAR)
            card.releases["master-duel"] = Release(min(printed, latest - timedelta(days=1)), latest)


def _date_by_set(cards: Iterable[Record], pool: str, region: str) -> None:
    """A booster came out on the day on which most of its cards did, and its undated cards with it."""
    sets = defaultdict(list)
    for card in cards:
        if _is_out(card.releases.get(pool, NEVER)):
            for prefix in {code.rstrip("0123456789") for code in card.set_codes if region in code}:
                sets[prefix].append(card)
    for members in sets.values():
        releases = [card.releases[pool] for card in members]
        day = newest_day(releases)
        if day and len(members) >= _SMALLEST_BOOSTER and releases.count(Release(day, day)) * 2 > len(members):
            for card in members:
                card.releases[pool] = _better(card.releases[pool], Release(latest=day))


def _better(one: Release, other: Release) -> Release:
    """A day beats "out by then", which beats "not out yet"; among those, the tighter bound wins."""
    return min(
        one, other, key=lambda release: (not _is_day(release), release.latest, date.max - release.earliest)
    )


def _absent(card: Record, until: date) -> Release:
    """A new card soon crosses to the other pools. One that has stayed out for two years is unlikely to."""
    printed = _first_print(card)
    return Release(earliest=until + _YEAR if printed and printed + 2 * _YEAR < until else until)


def _first_print(card: Record) -> date | None:
    releases = (card.releases.get(pool, NEVER) for pool in _PAPER)
    return min((release.latest for release in releases if _is_day(release)), default=None)


def _is_out(release: Release) -> bool:
    return release.latest < date.max


def _is_day(release: Release) -> bool:
    return date.min < release.earliest == release.latest < date.max
