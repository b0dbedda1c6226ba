"""Cards that are given again: in another language, as a second and third copy, or as a whole Side Deck."""

from collections.abc import Sequence
from itertools import groupby, pairwise

from deckcheck.core.deck import Section
from deckcheck.core.text import fold
from deckcheck.deckfiles.decklist import Use
from deckcheck.deckfiles.ledger.claims import MOST_COPIES, Ledger
from deckcheck.deckfiles.outline.division import MOST_IN_A_SIDE
from deckcheck.deckfiles.outline.items import Headed, Item, Listed
from deckcheck.deckfiles.outline.lists import cards_of, main_size
from deckcheck.deckfiles.wording.words import Group

_RUNS_OF_ANY_DECK = 200
_A_HABIT = 3
"""So many cards written alike are the way of the list, and no slip."""


def without_repeats(items: Sequence[Item], ledger: Ledger) -> list[Item]:
    runs = [list(run) for _, run in groupby(items, _card_of)]
    repeated = [cards for run in runs if len(cards := _cards(run)) > 1]
    pairs = list(filter(_is_a_pair, repeated))
    translated = sum(fold(first.line.name) != fold(second.line.name) for first, second in pairs)
    if translated >= max(_A_HABIT, len(repeated) / 2):
        for _, second in pairs:
            ledger.claim(second.cell, Use.DETAIL)
        return [item for run in runs for item in (run[:1] if _is_a_pair(_cards(run)) else run)]
    numbered = [run for run in repeated if all(card.line.copies <= len(run) for card in run)]
    too_many = sum(sum(card.line.copies for card in run) > max(MOST_COPIES, len(run)) for run in numbered)
    if too_many < _A_HABIT or len(numbered) < 0.9 * len(repeated) or len(runs) > _RUNS_OF_ANY_DECK:
        return list(items)
    cells = {card.cell for run in numbered for card in run}
    return [item.with_count(1) if isinstance(item, Listed) and item.cell in cells else item for item in items]


def without_repeated_block(items: list[Item], ledger: Ledger) -> list[Item]:
    """A mail may give its attachment's Side Deck again, and a chat may post it twice."""
    edges = [at for at, item in enumerate(items) if not isinstance(item, Listed)]
    blocks = [range(start + 1, end) for start, end in pairwise([-1, *edges, len(items)]) if end > start + 1]
    for block in (blocks[0], blocks[-1]) if len(blocks) > 2 else ():
        rest = [*items[: block.start], *items[block.stop :]]
        if _is_told_again(items, block, rest) and main_size(rest) >= ledger.least * 0.9:
            for item in items[block.start : block.stop]:
                if isinstance(item, Listed):
                    ledger.claim(item.cell, Use.REPEAT)
            return rest
    return items


def _is_told_again(items: Sequence[Item], block: range, rest: Sequence[Item]) -> bool:
    """Whether it is, card for card, what follows a Side heading elsewhere."""
    own = cards_of(items[block.start : block.stop])
    if len(own) < _A_HABIT or own.total() > MOST_IN_A_SIDE:
        return False
    is_side = False
    side: list[Item] = []
    for item in rest:
        if isinstance(item, Headed) and item.starts and item.starts.section:
            is_side = item.starts is Group.SIDE
        elif isinstance(item, Listed) and (is_side or item.line.section is Section.SIDE):
            side.append(item)
    return own == cards_of(side)


def _card_of(item: Item) -> object:
    if isinstance(item, Listed) and item.card and item.line.name and not item.is_stated:
        return item.card, item.line.section
    return None


def _cards(run: Sequence[Item]) -> list[Listed]:
    return [item for item in run if isinstance(item, Listed)] if _card_of(run[0]) else []


def _is_a_pair(run: Sequence[Listed]) -> bool:
    return len(run) == 2 and run[1].is_implied
