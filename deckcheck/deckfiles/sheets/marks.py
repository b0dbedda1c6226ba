"""Columns that give each card its section: words, letters or ticks."""

import re
from collections import Counter
from collections.abc import Mapping
from typing import NamedTuple

from deckcheck.core.card import Card, Kind
from deckcheck.core.deck import Section
from deckcheck.core.text import fold
from deckcheck.deckfiles.sheets.contents import Column
from deckcheck.deckfiles.sheets.lanes import Lane
from deckcheck.deckfiles.sheets.quantities import section_named
from deckcheck.deckfiles.wording.headers import header_of
from deckcheck.deckfiles.wording.headings import OPENINGS, group_of
from deckcheck.deckfiles.wording.numbers import copies_in
from deckcheck.deckfiles.wording.words import NOTHING, TICKS, Group, Header, words_of

_LETTERS = {
    **dict.fromkeys("mhpd", Group.MAIN),
    **dict.fromkeys("exf", Group.EXTRA),
    **dict.fromkeys("sr", Group.SIDE),
    "t": Group.TRAPS,
}


class Marks(NamedTuple):
    column: int
    groups: Mapping[str, Group | None]
    """By the text of a mark."""
    are_headings: bool
    """Whether each is written once, beside the first of its cards or in a merged cell."""
    is_strict: bool
    """Whether every card should have one."""

    def group(self, text: str) -> Group | None:
        return self.groups.get(text) or group_of(text)


def marks_of(lane: Lane, *, has_side_heading: bool) -> Marks | None:
    found = [(column, groups) for column in lane.others if (groups := _groups(column, lane))]
    if not found:
        return None
    column, groups = max(
        found, key=lambda each: sum(_is_section(each[1].get(text)) for text in each[0].texts.values())
    )
    header, rows = header_of(column.title), lane.rows
    if header in (Header.NOTES, Header.TAGS) and has_side_heading:
        return None
    marks = Counter(text for row, text in column.texts.items() if row in rows)
    has_main = any(group in OPENINGS for group in groups.values())
    is_sparse = marks.total() * 2 < len(rows) or (set(marks.values()) == {1} and len(marks) < len(rows))
    are_headings = (
        is_sparse and set(marks.values()) <= {1, 2} and (has_main or column.number < lane.cards.number)
    )
    is_strict = Group.MAIN in groups.values() or (header is Header.SECTION and not any(groups.values()))
    return Marks(
        column.number,
        groups,
        are_headings and header is not Header.NOTES,
        is_strict and header not in (Header.NOTES, Header.TAGS),
    )


def ticks_of(lane: Lane) -> dict[int, Section]:
    """Columns such as `Side?`."""
    return {
        column.number: section
        for column in lane.others
        if (section := section_named(column.title))
        and not column.is_numeric
        and any(map(is_ticked, column.texts.values()))
    }


def tallies_of(lane: Lane) -> dict[int, int]:
    """Columns such as `Copy 1`, `Copy 2` and `Copy 3`, with the copies that a tick in each stands for."""
    columns = [column for column in lane.others if column.texts and _is_a_tally(column)]
    numbers = [re.sub(r"\D", "", column.title) for column in columns]
    ticks = Counter(row for column in columns for row in column.texts)
    if len(columns) < 2:
        return {}
    is_a_choice = all(numbers) and max(ticks.values()) == 1
    return {
        column.number: int(number) if is_a_choice else 1
        for column, number in zip(columns, numbers, strict=True)
    }


def _is_a_tally(column: Column) -> bool:
    """Under `Copy 2`, anything is a tick: a rarity, a sleeve."""
    if not re.fullmatch(r"(?:\D*\d\D*)?", column.title):
        return False
    is_of_a_copy = bool(words_of(column.title)) and copies_in(column.title) is not None
    return all(is_ticked(text) or (is_of_a_copy and not is_unticked(text)) for text in column.texts.values())


def is_ticked(text: str) -> bool:
    return (fold(text) or text.rstrip("\ufe0f")) in TICKS


def is_unticked(text: str) -> bool:
    return fold(text) in (*NOTHING, "n") and not is_ticked(text)


def _is_section(group: Group | None) -> bool:
    return group is not None and (group.section is not None or group is Group.ASIDE)


def _groups(column: Column, lane: Lane) -> dict[str, Group | None]:
    texts = {row: text for row, text in column.texts.items() if row in lane.rows}
    if (
        not texts
        or (section_named(column.title) and not group_of(next(iter(texts.values()))))
        or _is_a_summary(column, lane)
        or _is_a_legend(texts, lane)
    ):
        return {}
    groups = {text: group_of(text) for text in set(texts.values())}
    if any(group and group.section for group in groups.values()):
        return groups
    letters = {text: _LETTERS.get(text.lower()) for text in groups}
    if sum(letters[text] is not None for text in texts.values()) > 0.8 * len(texts) and not all(
        map(is_ticked, groups)
    ):
        return _lettered(letters, texts, lane) if header_of(column.title) is not Header.RARITY else {}
    if header_of(column.title) is Header.SECTION and not any(groups.values()) and len(groups) > 1:
        return _told_by_cards(texts, lane) or groups
    return {}


def _told_by_cards(texts: Mapping[int, str], lane: Lane) -> dict[str, Group | None]:
    """Three marks that we do not know: one has the Extra Deck's monsters, and one most of the rows."""
    cards: dict[str, list[Card]] = {}
    for row, card in lane.cards.cards.items():
        cards.setdefault(texts.get(row, ""), []).append(card)
    extra = [mark for mark, own in cards.items() if all(card.is_extra_deck_monster for card in own)]
    others = sorted(cards.keys() - extra, key=lambda mark: len(cards[mark]))
    if len(extra) != 1 or len(others) != 2 or "" in cards:
        return {}
    side, main = others
    is_plain = len(cards[main]) > 1.5 * len(cards[side]) and not any(
        card.is_extra_deck_monster for card in cards[main]
    )
    return {main: Group.MAIN, extra[0]: Group.EXTRA, side: Group.SIDE} if is_plain else {}


def _lettered(
    letters: dict[str, Group | None], texts: Mapping[int, str], lane: Lane
) -> dict[str, Group | None]:
    """`M` and `S` may also be Monster and Spell, which the cards tell."""
    kinds = {
        letter: {card.kind for row, card in lane.cards.cards.items() if texts.get(row, "").lower() == letter}
        for letter in "ms"
    }
    is_by_kind = Group.TRAPS in letters.values() or (
        kinds["m"] == {Kind.MONSTER} and kinds["s"] <= {Kind.SPELL}
    )
    has_side = Group.SIDE in letters.values() or Group.EXTRA in letters.values()
    return letters if has_side and not is_by_kind else {}


def _is_a_legend(texts: Mapping[int, str], lane: Lane) -> bool:
    """Each section once, on rows that touch: the key to a table's colours."""
    rows = [row for row, text in texts.items() if group_of(text)]
    is_only_of_the_side = [group_of(text) for text in texts.values()] == [Group.SIDE] and rows[0] == min(
        lane.rows
    )
    is_each_once = len({group_of(texts[row]) for row in rows}) == len(rows) > 1 or is_only_of_the_side
    return is_each_once and max(rows) - min(rows) < 2 * len(rows) - 1 and len(lane.rows) > 3 * len(rows)


def _is_a_summary(column: Column, lane: Lane) -> bool:
    """`Main | 40`, beside the table."""
    rows = column.texts.keys()
    return len(rows) < 9 and any(
        other.number == column.number + 1
        and other.counts
        and other.texts.keys() <= rows | {min(rows) - 1}
        and len(other.texts) < len(lane.rows)
        and column.number > lane.cards.number
        for other in lane.others
    )
