"""Searching for a good side plan when there are too many to score them all."""

from collections import Counter
from collections.abc import Iterator, Sequence
from functools import cache
from heapq import nsmallest
from math import comb
from random import Random
from typing import Protocol

import numpy as np
from numpy.typing import NDArray

from deckcheck.odds.gauge import Gauge
from deckcheck.odds.shapes import PileShare, Shapes
from deckcheck.siding.suggest.swaps import Scored, Shift, Swaps, swaps_in

_MOST_STEPS = 2_000_000_000
_MOST_PILE_SIZES = 5_000_000
_MOST_NEIGHBOURS = 1_000
_BEAM = 12
_RANDOM_STARTS = 200
_PLANS_AT_ONCE = 256
_SAMPLED_HANDS = 30_000


class Scorer(Protocol):
    @property
    def effort(self) -> int:
        """Arithmetic steps for each deck."""

    def probabilities(self, decks: NDArray[np.int64]) -> list[float]:
        """`decks` has a row of pile sizes for each deck."""


def good_plans(scorer: Scorer, swaps: Swaps) -> list[Scored]:
    """Every plan met while changing one card at a time in the best so far, until that finds no better."""
    most_plans = min(_MOST_PILE_SIZES // len(swaps.piles), _MOST_STEPS // scorer.effort)
    scored: dict[Shift, Scored] = {}

    def score(shifts: set[Shift]) -> list[Scored]:
        fresh = sorted(shift for shift in shifts if shift not in scored)
        for start in range(0, len(fresh), _PLANS_AT_ONCE):
            batch = fresh[start : start + _PLANS_AT_ONCE]
            probabilities = scorer.probabilities(np.array(batch) + swaps.sizes)
            scored.update(zip(batch, map(Scored, probabilities, batch), strict=True))
        return [scored[shift] for shift in fresh]

    # Random starts find the plans whose cards only help together, which no single swap leads to.
    random = Random(0)
    starts = {_random_plan(swaps, random) for _ in range(_RANDOM_STARTS)}
    beam = score({swaps.no_shift, *starts, *_neighbours(swaps.no_shift, swaps, random)})
    explored = {swaps.no_shift}
    while len(scored) < most_plans:
        beam = nsmallest(_BEAM, beam, key=lambda plan: plan.rank)
        shift = next((plan.shift for plan in beam if plan.shift not in explored), None)
        if shift is None:
            break
        explored.add(shift)
        beam += score(set(_neighbours(shift, swaps, random)))
    return list(scored.values())


def _neighbours(shift: Shift, swaps: Swaps, random: Random) -> Iterator[Shift]:
    """The plans with one swap more, fewer or different; only some, if the piles are very many."""
    shrinking, growing = (
        [pile for pile, gains in enumerate(swaps.gains) if shift[pile] + step in gains] for step in (-1, 1)
    )
    pairs = len(shrinking) * len(growing)
    for pair in random.sample(range(pairs), min(pairs, _MOST_NEIGHBOURS)):
        other = list(shift)
        other[shrinking[pair // len(growing)]] -= 1
        other[growing[pair % len(growing)]] += 1
        if swaps_in(tuple(other)) <= swaps.most:
            yield tuple(other)


def _random_plan(swaps: Swaps, random: Random) -> Shift:
    leaving = [pile for pile, gains in enumerate(swaps.gains) for _ in range(-gains[0])]
    entering = [pile for pile, gains in enumerate(swaps.gains) for _ in range(gains[-1])]
    shift = Counter(random.sample(entering, swaps.most))
    shift.subtract(random.sample(leaving, swaps.most))
    return tuple(shift[pile] for pile in range(len(swaps.piles)))


class ExactScorer:
    """`Shapes.probability` for many decks at once."""

    def __init__(self, shapes: Shapes) -> None:
        self._shapes = shapes
        self._layers = [{deal: np.array(nodes) for deal, nodes in layer.items()} for layer in shapes.layers]
        self.effort = shapes.edges

    def probabilities(self, decks: NDArray[np.int64]) -> list[float]:
        hands = np.outer([0.0, 1.0], np.ones(len(decks)))
        for pile, layer in reversed(list(enumerate(self._layers))):
            ways = self._ways(pile, decks[:, pile])
            hands = np.sum([hands[layer[deal]] * ways[deal] for deal in ways], axis=0)
        all_hands = comb(int(decks[0].sum()), self._shapes.hand_size)
        return [good / all_hands for good in hands[self._shapes.start].tolist()]

    def _ways(self, pile: int, sizes: NDArray[np.int64]) -> dict[PileShare, NDArray[np.float64]]:
        by_deal: dict[PileShare, NDArray[np.float64]] = {}
        for size in set(sizes.tolist()):
            for deal, ways in self._shapes.deals(pile, size):
                by_deal.setdefault(deal, np.zeros(len(sizes)))[sizes == size] = ways
        return by_deal


class SampledScorer:
    """For a goal too large to count: hands are dealt once from the Main and Side Decks together, and each
    deck weighs them by how likely it is to deal them."""

    def __init__(self, gauge: Gauge, swaps: Swaps, hand_size: int) -> None:
        self._gauge = gauge
        self._credits = [pile.credit for pile in swaps.piles]
        self._watched = [pile for pile, credit in enumerate(self._credits) if credit.in_deck]
        self._pool = np.array([sizes[-1] for sizes in swaps.size_ranges])
        cards = [pile for pile, size in enumerate(self._pool) for _ in range(size)]
        random = Random(0)
        self._hands = [random.sample(cards, hand_size) for _ in range(_SAMPLED_HANDS)]
        self._tallies = [self._tally(hand) for hand in self._hands]
        self._piles = np.array(self._hands).T
        self._earlier = np.array(
            [[hand[:i].count(pile) for i, pile in enumerate(hand)] for hand in self._hands]
        ).T
        self._is_met = cache(gauge.is_met)
        self._verdicts = cache(self._work_out_verdicts)
        self.effort = 2 * self._piles.size

    def probabilities(self, decks: NDArray[np.int64]) -> list[float]:
        earlier = np.arange(len(self._piles))
        cells = self._piles * len(earlier) + self._earlier
        probabilities = []
        for sizes in decks:
            odds = (sizes[:, None] - earlier).clip(min=0) / (self._pool[:, None] - earlier).clip(min=1)
            weights = odds.take(cells).prod(axis=0)
            good = weights[self._verdicts(tuple(sizes[self._watched].tolist()))].sum()
            probabilities.append(float(good and good / weights.sum()))
        return probabilities

    def _tally(self, hand: Sequence[int]) -> int:
        tally = 0
        for place, pile in enumerate(hand):
            credit = self._credits[pile]
            tally = self._gauge.add(tally, credit.repeat if pile in hand[:place] else credit.first)
        return tally

    def _work_out_verdicts(self, watched_sizes: tuple[int, ...]) -> NDArray[np.bool_]:
        tallies = self._tallies
        for pile, size in zip(self._watched, watched_sizes, strict=True):
            bits = self._credits[pile].in_deck
            pairs = zip(tallies, self._hands, strict=True)
            tallies = [tally | bits if hand.count(pile) < size else tally for tally, hand in pairs]
        return np.array([self._is_met(tally) for tally in tallies])
