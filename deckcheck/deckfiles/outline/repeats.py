"""Lines that give the card above them again: in another language, or as its second and third copy."""

from collections.abc import Sequence
from itertools import groupby

from deckcheck.core.text import fold
from deckcheck.deckfiles.decklist import Use
from deckcheck.deckfiles.ledger.claims import MOST_COPIES, Ledger
from deckcheck.deckfiles.outline.items import Item, Listed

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


def _card_of(item: Item) -> object:
    if isinstance(item, Listed) and item.card and item.line.name and not item.is_stated:
        return item.card, item.line.section
    return None


def _cards(run: Sequence[Item]) -> list[Listed]:
    return [item for item in run if isinstance(item, Listed)] if _card_of(run[0]) else []


def _is_a_pair(run: Sequence[Listed]) -> bool:
    return len(run) == 2 and run[1].is_implied
