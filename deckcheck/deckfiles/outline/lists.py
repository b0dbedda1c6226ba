"""Several whole lists, one after another or side by side."""

from collections import Counter
from collections.abc import Callable, Iterator, Sequence
from itertools import pairwise

from deckcheck.deckfiles.outline.items import Break, Headed, Item, Label, Listed
from deckcheck.deckfiles.wording.words import Group

_MOST_IN_A_DECK = 120


def whole_lists(items: Sequence[Item], least: int) -> list[list[Item]]:
    """Only the cards can part two lists: each must hold a Main Deck."""
    if main_size(items) < 2 * 0.9 * least and sum(_is_opening(item, Group.MAIN) for item in items) < 2:
        return [list(items)]
    for starts_a_list in _SIGNS:
        edges = [
            0,
            *(at for at, item in enumerate(items) if at and starts_a_list(items[at - 1], item)),
            len(items),
        ]
        wholes = [start for start, end in pairwise(edges) if _is_whole(items[start:end], least)]
        if len(wholes) > 1:
            starts = [0, *(_with_title(items, start) for start in wholes[1:]), len(items)]
            return [list(items[start:end]) for start, end in pairwise(starts)]
    return [list(items)]


def cards_of(items: Sequence[Item]) -> Counter[object]:
    cards: Counter[object] = Counter()
    for item in items:
        if isinstance(item, Listed):
            cards[item.card or item.line.passcode or item.line.name] += item.line.copies
    return cards


def repeats(items: Sequence[Item], first: Sequence[Item]) -> bool:
    """The same cards, or a tally of its Main Deck with no heading."""
    cards, all_cards = cards_of(items), cards_of(first)
    is_bare = not any(
        isinstance(item, Headed) or (isinstance(item, Listed) and item.is_extra) for item in items
    )
    has_extra = any(isinstance(item, Listed) and item.is_extra for item in first)
    return cards == all_cards or (is_bare and has_extra and Break.COLUMN in items and cards <= all_cards)


def are_versions(one: Sequence[Item], other: Sequence[Item]) -> bool:
    """Of one deck, by the cards that they share."""
    first, second = cards_of(one), cards_of(other)
    return (first & second).total() >= 0.7 * min(first.total(), second.total())


def _is_opening(item: Item, group: Group) -> bool:
    return (
        isinstance(item, Headed)
        and item.heading.group is group
        and not item.heading.is_total
        and not item.heading.is_loose
    )


def _is_code_edge(before: Item, item: Item) -> bool:
    is_after_code = isinstance(before, Listed) and before.is_stated
    return item is Break.CODE or (is_after_code and not (isinstance(item, Listed) and item.is_stated))


_SIGNS: Sequence[Callable[[Item, Item], bool]] = (
    _is_code_edge,
    lambda _, item: _is_opening(item, Group.MAIN),
    lambda _, item: _is_opening(item, Group.MONSTERS),
    lambda _, item: item is Break.SHEET,
    lambda _, item: item is Break.COLUMN,
    lambda _, item: (isinstance(item, Label) and bool(item.text)) or _is_opening(item, Group.DECK),
    lambda _, item: item is Break.GAP,
)


def _is_whole(items: Sequence[Item], least: int) -> bool:
    kinds = {item.card.kind for item in main_cards(items) if item.card}
    return 0.9 * least <= main_size(items) <= _MOST_IN_A_DECK and (
        len(kinds) != 1 or (len(items) > 1 and _is_headed(items))
    )


def _is_headed(items: Sequence[Item]) -> bool:
    return items[0] is Break.CODE or _is_opening(items[0], Group.MAIN)


def main_size(items: Sequence[Item]) -> int:
    return sum(item.line.copies for item in main_cards(items))


def main_cards(items: Sequence[Item]) -> Iterator[Listed]:
    is_aside = False
    for item in items:
        if isinstance(item, Headed) and item.heading.group and not item.heading.is_total:
            is_aside = item.heading.group in (Group.ASIDE, Group.PLAN)
        elif item is Break.SHEET or item is Break.COLUMN:
            is_aside = False
        elif isinstance(item, Listed) and item.is_sure and not (item.is_extra or is_aside):
            yield item


def _with_title(items: Sequence[Item], start: int) -> int:
    """The lines above a list, such as its player's name, go with it."""
    while start and (
        isinstance(items[start - 1], Label)
        or items[start - 1] in (Break.GAP, Break.TABLE, Break.COLUMN, Break.SHEET)
    ):
        start -= 1
    return start
