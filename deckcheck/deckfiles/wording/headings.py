"""Headings and totals: `Side Deck:`, `[16] Monsters`, `**Pièges (12)**`, `Total: 42`."""

import re
from functools import lru_cache
from typing import NamedTuple

from deckcheck.core.deck import Section
from deckcheck.deckfiles.wording.words import (
    ASIDES,
    CATEGORIES,
    FILLERS,
    GROUPS,
    NOTHING,
    PLANS,
    SWAPS,
    TOTALS,
    Group,
    says,
    words_of,
)

KINDS = (Group.MONSTERS, Group.SPELLS, Group.TRAPS)
OPENINGS = (Group.MAIN, Group.DECK, Group.MONSTERS)
"""The headings with which a list begins."""

_NUMBER = re.compile(r"(?:\bx ?)?(\d+)(?:\.0\b|x\b)?", re.IGNORECASE)
# What a form allows is no total: `(max 15)`, `40-60`, and the 60 of `40/60`.
_ALLOWED = re.compile(
    r"(?:\b(?:max\w*|min\w*|up to|jusqu.à|bis(?: zu)?|hasta|fino a|até|of|sur|von)\b\.?:?|[/≤<]=?) ?\d+"
    r"|\([1-4]/[2-4]\)"  # One message of several.
    r"|^\W*(?:[1-5] ?[/-]|[a-f][.)]|[iv]{1,3}[.)]) (?=\D)"
    r"|\d+ ?(?:[-–]|to|à|a|bis|or|ou) ?\d+|\d+(?: \w+)? (?:max|min)\w*\b(?!\W*\d)|^\W*\d\d?[.)] (?=\D)"
    r"|^\W*(?:table(?:au)?|tabelle|tabla|part|partie|step|section|question|q) ?\d+",
    re.IGNORECASE,
)
_SPELLS_AND_TRAPS = re.compile(r"\b(?:S ?[/&+] ?Ts?|M ?[/&+] ?[PT]|Z ?[/&+] ?F)\b", re.IGNORECASE)
_BRACKETS = re.compile(r"[(\[][^)\]]*[)\]]?")
_CLAUSE = re.compile(r"[,;(\[]| [-–—] ")
_SENTENCE_END = re.compile(r"(?<=\w\w)[.!?] ")
LEGEND = re.compile(r"\(?[*†°+^]{1,2}\)? ?[=:] ?[^\W\d]")
"""`* = side`"""
_JOINED = re.compile(r"^deck|(?:deck|dek|deckcards|cards|karten|list)$")
_LONGEST, _LONGEST_QUESTION = 160, 2000
_MOST_OTHER_WORDS = 2
_LARGEST_TOTAL = 999


class Heading(NamedTuple):
    group: Group | None
    """None for a total that does not say of what."""
    size: int | None = None
    is_total: bool = False
    """A total starts no section."""
    is_loose: bool = False
    """It has other words too, as `Here is my side:`, so it may be a remark."""


def read_heading(text: str) -> Heading | None:
    """Try the text as a card first: a card's name may look like a heading."""
    return _read_heading(text) if len(text) <= _LONGEST else None


@lru_cache(maxsize=8192)
def _read_heading(text: str) -> Heading | None:
    bare = _ALLOWED.sub(" ", _SPELLS_AND_TRAPS.sub("spells", text))
    numbers = [int(number) for number in _NUMBER.findall(bare)]
    size = numbers[0] if len(numbers) == 1 and numbers[0] <= _LARGEST_TOTAL else None
    words = words_of(_NUMBER.sub(" ", bare))
    if not words or LEGEND.match(text):
        return None
    if says(text, PLANS) or (len(words) == 1 and words[0] in SWAPS and text.endswith(":")):
        return Heading(Group.PLAN)
    if len(numbers) < 2 and (heading := _plain(words, size)):
        return heading
    return _loose(text, words, size)


def heading_for(section: Section) -> str:
    """As it is written in a file, whatever the reader's language."""
    return f"{section.title()} Deck"


def heading_of_question(question: str) -> Heading | None:
    """A form's question may be long, and name other sections after its own. Its numbers are no totals."""
    return _heading_of_question(question[:_LONGEST_QUESTION])


@lru_cache(maxsize=1024)
def _heading_of_question(question: str) -> Heading | None:
    for part in (_CLAUSE.split(question)[0], _BRACKETS.sub(" ", question), question):
        if says(part, ASIDES | PLANS):
            return Heading(Group.PLAN if says(part, PLANS) else Group.ASIDE)
        groups = set(groups_in(part)) - {Group.DECK}
        sections = {group for group in groups if group.section}
        if len(sections) > 1 or (not sections and len(groups) > 1):
            return Heading(Group.DECK)
        if groups:
            return Heading((sections or groups).pop())
    return None


def group_of(text: str) -> Group | None:
    """The group that a heading plainly starts."""
    heading = read_heading(text)
    return heading.group if heading and not (heading.is_total or heading.is_loose) else None


def groups_in(text: str) -> list[Group]:
    """The groups that any of its words name."""
    return [group for word in words_of(text) if (group := _named(word))]


def headings_in(text: str) -> list[Heading]:
    return totals_in(text) or ([heading] if (heading := read_heading(text)) else [])


def totals_in(text: str) -> list[Heading]:
    """Several on one line: `Main 40 · Extra 15 · Side 15`, or `40/15/15`."""
    if bare := re.search(r"(?<![\d/])([3-6]\d) ?/ ?(1?\d) ?/ ?(1?\d)(?![\d/])", text):
        groups = (Group.MAIN, Group.EXTRA, Group.SIDE)
        return [Heading(group, int(size), True) for group, size in zip(groups, bare.groups(), strict=True)]
    part = r"\d+\D+" if re.match(r"\W*\d", text) else r"\D+\d+"
    found = [read_heading(each) for each in re.findall(part, text[:_LONGEST]) if each != text]
    totals = [each._replace(is_total=True) for each in found if each and each.group and each.size is not None]
    return totals if len(totals) > 1 else []


def _plain(words: tuple[str, ...], size: int | None) -> Heading | None:
    """Made of nothing but a heading's words."""
    kept = [word for word in words if word not in TOTALS]
    is_total = len(kept) < len(words)
    meant = [word for word in kept if word not in FILLERS]
    if len(meant) > 1 and meant[-1] in NOTHING:
        meant, size = meant[:-1], 0
    if group := GROUPS.get("".join(kept)) or _one_group(meant):
        # `Side Deck (15 total)` starts the Side Deck, and `Total Side Deck 15` ends it.
        return Heading(group, size, is_total and (words[0] in TOTALS or group is Group.DECK or size is None))
    if not meant and (is_total or (size is not None and says(" ".join(words), _CARDS))):
        return Heading(None, size, is_total=True)
    return None


_CARDS = frozenset({"deck", "cards", "cartes", "karten", "cartas", "carte"})


def _one_group(words: list[str]) -> Group | None:
    """`Extra Deck Monsters`, `Fusion/Synchro`, `Spells & Traps`, `Main + Extra`."""
    groups = [_named(word) for word in words]
    if not groups or None in groups:
        return _named("".join(words))
    sections = {group for group in groups if group and group.section}
    if len(sections) > 1:
        return Group.DECK if Group.SIDE not in sections else None
    return (
        sections.pop() if sections else Group.EXTRA_MONSTERS if Group.EXTRA_MONSTERS in groups else groups[0]
    )


def _loose(text: str, words: tuple[str, ...], size: int | None) -> Heading | None:
    if text.endswith(":") and (last := _SENTENCE_END.split(text)[-1]) != text:
        heading = read_heading(last)  # `Main and Extra attached. I forgot the side:`
        if heading and heading.group and heading.group.section and not heading.is_total:
            return heading._replace(is_loose=True)
    lead = _CLAUSE.split(text.lstrip("([ "))[0]
    if lead != text and len(words_of(lead)) < len(words) and (heading := read_heading(lead)):
        # `Side Deck (may hold Extra Deck monsters)`
        is_said_plainly = heading.group is not None and not heading.is_loose and not says(text, ASIDES)
        if is_said_plainly and heading.group is not Group.DECK and not totals_in(text):
            return heading._replace(size=size if heading.size is None else heading.size)
    others = [word for word in words if word not in FILLERS and not _named(word)]
    is_label = len(others) <= _MOST_OTHER_WORDS or text.rstrip("*_ ").endswith(":")
    if is_label and says(text, ASIDES):
        return Heading(
            Group.ASIDE, is_loose=len(others) > 1 and "".join(others) not in ASIDES and not text.endswith(":")
        )
    sections = {group for group in groups_in(text) if group.section}
    if is_label and len(sections) == 1 and not (says(text, CATEGORIES) and Group.SIDE not in sections):
        return Heading(sections.pop(), size if len(others) <= _MOST_OTHER_WORDS else None, is_loose=True)
    return None


def _named(word: str) -> Group | None:
    return GROUPS.get(word) or GROUPS.get(_JOINED.sub("", word))
