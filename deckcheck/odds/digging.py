"""The odds when a hand that fails may play one draw card.

The player knows the hand and the deck list, never the order of the Deck, and plays whichever draw card, in
whichever way, is likeliest to meet the goal. That choice depends on the whole hand, so the hands that fail
and hold a draw card are listed one shape at a time.
"""

from collections import Counter
from collections.abc import Iterator, Mapping, Sequence
from functools import cache
from math import comb, inf
from random import Random
from typing import NamedTuple

from deckcheck.core.card import Card
from deckcheck.duel.scripts.digging import Dig
from deckcheck.odds.chance import Chance
from deckcheck.odds.counting import TRIALS, exact_probability
from deckcheck.odds.goals import Goal
from deckcheck.odds.shapes import MOST_STEPS, Budget, Pile, TooLargeError, piles_of

_FEWEST_TRIALS = 2_000

Digs = Mapping[Card, Sequence[Dig]]
"""The ways to play each draw card: each either draws, or excavates and keeps one card."""


def chance_with_digs(goal: Goal, copies: Mapping[Card, int], hand_size: int, digs: Digs) -> Chance:
    try:
        outright = exact_probability(goal, copies, hand_size)
        rescued = _Digger(goal, copies, hand_size, digs, Budget(1.5 * MOST_STEPS)).rescued()
    except TooLargeError:
        return _Digger(goal, copies, hand_size, digs, Budget(inf)).sampled()
    return Chance(min(1.0, outright + rescued))


class _Hand(NamedTuple):
    piles: tuple[int, ...] = ()
    """The pile of each card, in order."""
    tally: int = 0
    """Without the `in_deck` bits, which are only known once the last card has left the Deck."""
    watched: tuple[int, ...] = ()
    """The piles of the cards that `in_deck` asks about, in order."""


class _Digger:
    """A deck and a goal, with what has been worked out so far."""

    def __init__(
        self, goal: Goal, copies: Mapping[Card, int], hand_size: int, digs: Digs, budget: Budget
    ) -> None:
        most_added = max((dig.draws or 1 for ways in digs.values() for dig in ways), default=0)
        self._gauge = gauge = goal.dealt_from(copies).gauge(hand_size + most_added)
        others = {card: count for card, count in copies.items() if card not in digs}
        piles = [*(Pile(gauge.credit(card), (card,)) for card in digs), *piles_of(gauge, others)]
        self._digs = list(digs.values())
        self._credits = [pile.credit for pile in piles]
        self._sizes = [pile.size(copies) for pile in piles]
        self._deck_size = sum(self._sizes)
        self._hand_size = hand_size
        self._budget = budget
        self._is_won = cache(self._ask_is_won)
        self._verdict = cache(self._work_out_verdict)
        self._after_drawing = cache(self._work_out_after_drawing)
        self._worths = cache(self._work_out_worths)
        self._survivors = cache(self._work_out_survivors)

    def rescued(self) -> float:
        """The chance that the opening hand fails and a draw card then meets the goal."""
        hands = self._hands_with_draw_card(_Hand(), 1)
        good = sum(ways * self._best_dig(hand) for hand, ways in hands if not self._is_met(hand))
        return good / comb(self._deck_size, self._hand_size)

    def sampled(self) -> Chance:
        deck = [pile for pile, size in enumerate(self._sizes) for _ in range(size)]
        random = Random(0)
        successes = trials = 0
        while trials < _FEWEST_TRIALS or (trials < TRIALS and self._budget.spent < MOST_STEPS / 2):
            hand = _Hand()
            for pile in random.sample(deck, self._hand_size):
                hand = self._with(hand, pile)
            successes += self._is_met(hand) or random.random() < self._best_dig(hand)
            trials += 1
        return Chance.sampled(successes, trials)

    def _hands_with_draw_card(self, hand: _Hand, ways: int) -> Iterator[tuple[_Hand, int]]:
        """Each shape once, with its number of hands. Sure winners are left out."""
        if len(hand.piles) == self._hand_size:
            yield hand, ways
            return
        # The draw cards are the first piles, so a hand that holds one starts with one.
        for pile in range(hand.piles[-1], len(self._sizes)) if hand.piles else range(len(self._digs)):
            if left := self._left(hand, pile):
                longer = self._with(hand, pile)
                if not self._is_won(longer.tally):
                    yield from self._hands_with_draw_card(longer, ways * left // longer.piles.count(pile))

    def _best_dig(self, hand: _Hand) -> float:
        in_deck = self._deck_size - len(hand.piles)
        digs = [dig for pile, ways in enumerate(self._digs) if pile in hand.piles for dig in ways]
        chances = [
            self._after_drawing(hand, dig.draws, dig.deck_cost)
            if dig.draws
            else self._after_excavating(hand, dig.excavates)
            for dig in digs
            if dig.deck_needed <= in_deck
        ]
        return max(chances, default=0.0)

    def _after_excavating(self, hand: _Hand, excavated: int) -> float:
        in_deck = self._deck_size - len(hand.piles)
        return 1 - comb(in_deck - round(self._outs(hand, 0)), excavated) / comb(in_deck, excavated)

    def _work_out_after_drawing(self, hand: _Hand, drawn: int, banished: int) -> float:
        if self._is_won(hand.tally):
            return 1.0
        # The Deck is shuffled, so banishing after the draw gives the same odds as banishing before it.
        if drawn == 1:
            good = self._outs(hand, banished)
        else:
            good = sum(
                left * self._after_drawing(self._with(hand, pile), drawn - 1, banished)
                for pile in range(len(self._sizes))
                if (left := self._left(hand, pile))
            )
        return good / (self._deck_size - len(hand.piles))

    def _outs(self, hand: _Hand, banished: int) -> float:
        """The cards in the Deck that would meet the goal, each counted by its chance of doing so."""
        self._budget.spend(len(hand.piles))
        outs, as_first, as_repeat = self._worths(hand.tally, hand.watched, len(hand.piles) + 1, banished)
        for pile in set(hand.piles):
            outs += self._left(hand, pile) * as_repeat[pile] - self._sizes[pile] * as_first[pile]
        return outs

    def _work_out_worths(
        self, tally: int, watched: tuple[int, ...], held: int, banished: int
    ) -> tuple[float, list[float], list[float]]:
        """What one more card of each pile is worth, as its first copy or as another; and the whole deck."""

        def worth(pile: int, meters: int) -> float:
            return self._verdict(
                self._gauge.add(tally, meters), self._watching(watched, pile), held, banished
            )

        self._budget.spend(3 * len(self._credits))
        as_first = [worth(pile, credit.first) for pile, credit in enumerate(self._credits)]
        as_repeat = [
            as_first[pile] if credit.repeat == credit.first else worth(pile, credit.repeat)
            for pile, credit in enumerate(self._credits)
        ]
        whole = sum(size * worth for size, worth in zip(self._sizes, as_first, strict=True))
        return whole, as_first, as_repeat

    def _is_met(self, hand: _Hand) -> bool:
        return bool(self._verdict(hand.tally, hand.watched, len(hand.piles), 0))

    def _work_out_verdict(self, tally: int, watched: tuple[int, ...], held: int, banished: int) -> float:
        """The chance that the goal is met once so many cards are banished from the Deck."""
        survivors = self._survivors(watched, self._deck_size - held, banished)
        self._budget.spend(len(survivors) * self._gauge.effort + 2)
        return sum(chance for bits, chance in survivors.items() if self._gauge.is_met(tally | bits))

    def _work_out_survivors(self, watched: tuple[int, ...], in_deck: int, banished: int) -> dict[int, float]:
        """The chance of each set of `in_deck` bits, once so many cards are banished from the Deck."""
        ways = Counter({(0, 0): 1})
        others = in_deck
        for pile, credit in enumerate(self._credits):
            left = self._sizes[pile] - watched.count(pile)
            if credit.in_deck and left > 0:
                self._budget.spend(len(ways) * left)
                others -= left
                earlier, ways = ways, Counter()
                for (bits, taken), count in earlier.items():
                    for more in range(min(left, banished - taken) + 1):
                        kept = credit.in_deck if more < left else 0
                        ways[bits | kept, taken + more] += count * comb(left, more)
        survivors: Counter[int] = Counter()
        for (bits, taken), count in ways.items():
            survivors[bits] += count * comb(max(others, 0), banished - taken)
        return {bits: count / survivors.total() for bits, count in survivors.items() if count}

    def _ask_is_won(self, tally: int) -> bool:
        self._budget.spend(self._gauge.effort)
        return self._gauge.is_won(tally)

    def _left(self, hand: _Hand, pile: int) -> int:
        return self._sizes[pile] - hand.piles.count(pile)

    def _with(self, hand: _Hand, pile: int) -> _Hand:
        self._budget.spend(6)
        credit = self._credits[pile]
        tally = self._gauge.add(hand.tally, credit.repeat if pile in hand.piles else credit.first)
        return _Hand(tuple(sorted((*hand.piles, pile))), tally, self._watching(hand.watched, pile))

    def _watching(self, watched: tuple[int, ...], pile: int) -> tuple[int, ...]:
        return tuple(sorted((*watched, pile))) if self._credits[pile].in_deck else watched
