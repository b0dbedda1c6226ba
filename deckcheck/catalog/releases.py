"""When a card entered a pool, from sources that each know only a part of it."""

from collections.abc import Iterable, Sequence
from datetime import date, timedelta

from deckcheck.catalog.record import NEVER, Record
from deckcheck.core.card import Release

Claims = Sequence[tuple[Record, str, Release]]
"""What one source says: a merged card, a pool, and the card's release there."""

PAPER = ("tcg", "ocg")
_ANNOUNCED_AHEAD = timedelta(days=30)
_YEAR = timedelta(days=365)


def as_of(day: date, *, is_out: bool) -> Release:
    """With no date, a card is out by the day that the source was asked, or is not expected soon."""
    return Release(latest=day) if is_out else Release(earliest=day + _ANNOUNCED_AHEAD)


def newest_day(releases: Iterable[Release]) -> date | None:
    return max((release.latest for release in releases if release.day), default=None)


def settle(sources: Sequence[Claims]) -> None:
    """Give each card the best of what the sources claim for it."""
    for claims in sources:
        for card, pool, release in claims:
            if release.is_out:
                card.releases[pool] = _better(card.releases.get(pool, release), release)
    for claims in sources:
        # A copied file looks new however old it is. The newest release that it has seen tells its age.
        horizon = (
            newest_day(card.releases[pool] for card, pool, release in claims if release.is_out) or date.min
        )
        for card, pool, release in claims:
            if not release.is_out:
                absence = release if release == NEVER else _absent(card, min(release.earliest, horizon))
                card.releases[pool] = _better(card.releases.get(pool, absence), absence)


def estimate_master_duel(cards: Iterable[Record]) -> None:
    """No source dates Master Duel's releases, which follow the printed ones by up to a year."""
    for card in cards:
        release = card.releases.get("master-duel", NEVER)
        if release.is_out and (printed := first_print(card)):
            latest = min(release.latest, printed + _YEAR)
            earliest = min(card.releases.get(pool, NEVER).earliest for pool in PAPER)
            card.releases["master-duel"] = Release(min(earliest, latest - timedelta(days=1)), latest)


def first_print(card: Record) -> date | None:
    return min(filter(None, map(card.day_in, PAPER)), default=None)


def _better(one: Release, other: Release) -> Release:
    """A day beats "out by then", which beats "not out yet"; among those, the tighter bound wins."""
    return min(one, other, key=lambda release: (not release.day, release.latest, date.max - release.earliest))


def _absent(card: Record, until: date) -> Release:
    """A new card soon crosses to the other pools. One that has stayed out for two years is unlikely to."""
    printed = first_print(card)
    return Release(earliest=until + _YEAR if printed and printed + 2 * _YEAR < until else until)
