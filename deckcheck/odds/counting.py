"""The chance that an opening hand meets a goal: counted where that is quick, sampled where it is not."""

from collections import Counter
from collections.abc import Mapping
from random import Random

from deckcheck.core.card import Card
from deckcheck.core.deck import Deck, Going
from deckcheck.legality.formats import Play
from deckcheck.legality.rules.skills import dealt
from deckcheck.odds.chance import Chance
from deckcheck.odds.goals import Goal
from deckcheck.odds.shapes import Shapes, TooLargeError, piles_of

TRIALS = 100_000


def hand_size_of(deck: Deck, play: Play, going: Going) -> int:
    """A Main Deck that is smaller than a hand is drawn whole."""
    return min(play.opening_hand(going), dealt(deck).total())


def chance_of(goal: Goal, deck: Deck, hand_size: int) -> Chance:
    copies = dealt(deck)
    try:
        return Chance(exact_probability(goal, copies, hand_size))
    except TooLargeError:
        return sampled_chance(goal, copies, hand_size)


def exact_probability(goal: Goal, copies: Mapping[Card, int], hand_size: int) -> float:
    """Raises `TooLargeError`."""
    gauge = goal.dealt_from(copies).gauge(hand_size)
    piles = piles_of(gauge, copies)
    sizes = [pile.size(copies) for pile in piles]
    return Shapes(gauge, piles, [range(size, size + 1) for size in sizes], hand_size).probability(sizes)


def sampled_chance(goal: Goal, copies: Mapping[Card, int], hand_size: int) -> Chance:
    cards = list(Counter(copies).elements())
    goal = goal.dealt_from(copies)
    gauge = goal.gauge(hand_size)
    watched = [place for place, card in enumerate(cards) if gauge.credit(card).in_deck]
    random = Random(0)
    successes = 0
    for _ in range(TRIALS):
        hand = random.sample(range(len(cards)), hand_size)
        left = (cards[place] for place in watched if place not in hand)
        successes += goal.is_met([cards[place] for place in hand], left)
    return Chance.sampled(successes, TRIALS)
