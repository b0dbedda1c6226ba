"""Headings and totals: `Side Deck:`, `[16] Monsters`, `**Pièges (12)**`, `Total: 42`."""

import re
from functools import lru_cache
from typing import NamedTuple

from deckcheck.deckfiles.words import FILLERS, GROUPS, TOTALS, Group, words_of

_NUMBER = re.compile(r"(?:\bx ?)?(\d+)(?:\.0\b)?", re.IGNORECASE)
_JOINED = re.compile(r"^deck|(?:deck|cards)$")
_LONGEST = 60
_BY_RANK = (
    Group.SIDE,
    Group.EXTRA,
    Group.EXTRA_MONSTERS,
    Group.MONSTERS,
    Group.SPELLS,
    Group.TRAPS,
    Group.MAIN,
)


class Heading(NamedTuple):
    group: Group | None
    """None for a total that does not say of what."""
    size: int | None = None
    is_total: bool = False
    """A total starts no section."""


@lru_cache(maxsize=4096)
def read_heading(text: str) -> Heading | None:
    """Try the text as a card first: a card's name may look like a heading."""
    if len(text) > _LONGEST or len(numbers := _NUMBER.findall(text)) > 1:
        return None
    count = int(numbers[0]) if numbers else None
    written = words_of(_NUMBER.sub(" ", text))
    words = [word for word in written if word not in TOTALS]
    is_total = words != written
    if group := _group(words):
        return Heading(group, count, is_total)
    if all(word in FILLERS for word in words) and (is_total or (words and numbers)):
        return Heading(None, count, is_total=True)
    return None


def groups_in(text: str) -> list[Group]:
    """The groups that any of its words name."""
    return [group for word in words_of(text) if (group := _named(word))]


def _group(words: list[str]) -> Group | None:
    meant = [word for word in words if word not in FILLERS]
    if group := GROUPS.get("".join(words)) or _named("".join(meant)):
        return group
    # `Extra Deck Monsters`, `Fusion/Synchro`
    groups = set(map(_named, meant))
    if groups == {Group.EXTRA_MONSTERS} or (
        len(meant) == 2 and groups & {Group.MAIN, Group.EXTRA, Group.SIDE}
    ):
        is_one_section = len(groups & {Group.MAIN, Group.EXTRA, Group.SIDE}) <= 1 and None not in groups
        return next((group for group in _BY_RANK if group in groups and is_one_section), None)
    return None


def _named(word: str) -> Group | None:
    return GROUPS.get(word) or GROUPS.get(_JOINED.sub("", word))
