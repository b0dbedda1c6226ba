"""The shipped corrections to release days. They apply as a card is read, and so to any stored catalog."""

from collections import defaultdict
from dataclasses import replace
from datetime import date
from functools import cache

from deckcheck.catalog import facts
from deckcheck.catalog.record import read_release
from deckcheck.core.card import Card, Release


def corrected(card: Card) -> Card:
    for pool, correction in map(read_release, _table().get(str(card.passcode), ())):
        if not _is_settled(card.releases.get(pool, Release()).day, correction):
            card = replace(card, releases={**card.releases, pool: correction})
    return card


def _is_settled(day: date | None, correction: Release) -> bool:
    """A later catalog may know the very day. But a correction that doubts a day runs up to that day."""
    if day is None or not correction.earliest <= day <= correction.latest:
        return False
    return day < correction.latest or correction.earliest == date.min


@cache
def _table() -> dict[str, list[str]]:
    """Every check reads it, so it stays text until a card needs it."""
    table = defaultdict(list)
    for release, _, passcodes in facts.read_table("releases"):
        for passcode in passcodes.split():
            table[passcode].append(release)
    return table
