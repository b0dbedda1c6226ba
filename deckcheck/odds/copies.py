"""What one copy more or fewer of each card would do to a goal."""

from collections import Counter
from functools import cache
from typing import NamedTuple

from deckcheck.core.card import Card
from deckcheck.core.deck import Deck
from deckcheck.legality.rules.skills import dealt
from deckcheck.odds.counting import exact_probability
from deckcheck.odds.goals import Goal
from deckcheck.odds.shapes import MOST_STEPS, Budget, Shapes, TooLargeError, piles_of


class CopyEffect(NamedTuple):
    """The goal's chance in a Main Deck that is one card smaller, and one card larger."""

    card: Card
    one_fewer: float
    one_more: float


class CopyEffects(NamedTuple):
    as_listed: float
    cards: tuple[CopyEffect, ...]


def copy_effects(goal: Goal, deck: Deck, hand_size: int) -> CopyEffects | None:
    """None if they are too large to count, or if the deck has no card to spare."""
    copies = dealt(deck)
    if copies.total() <= hand_size:
        return None
    gauge = goal.dealt_from(copies).gauge(hand_size)
    piles = piles_of(gauge, {card: count + 1 for card, count in copies.items()})
    sizes = [pile.size(copies) for pile in piles]
    try:
        shapes = Shapes(gauge, piles, [range(size - 1, size + 2) for size in sizes], hand_size)
        Budget(4 * MOST_STEPS).spend(2 * len(piles) * shapes.edges)
        # Without its last copy, a card can no longer be fetched.
        without = {
            card: exact_probability(goal, copies - Counter([card]), hand_size)
            for card in goal.links
            if copies[card] == 1
        }
    except TooLargeError:
        return None

    @cache
    def changed(pile: int, by: int) -> float:
        return shapes.probability([size + by * (index == pile) for index, size in enumerate(sizes)])

    pile_of = {card: index for index, pile in enumerate(piles) for card in pile.cards}
    effects = (
        CopyEffect(card, without.get(card, changed(pile_of[card], -1)), changed(pile_of[card], 1))
        for card in copies
    )
    return CopyEffects(shapes.probability(sizes), tuple(effects))
