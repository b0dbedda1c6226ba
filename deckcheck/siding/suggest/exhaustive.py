"""Scoring every side plan at once.

The piles are cut into a head and a tail. For each way to change the head, a vector counts the partial hands
that reach each node at the cut; for each way to change the tail, a vector counts the ways to go on from each
node to a good hand. A plan's good hands are the dot product of the two, so all plans are a few matrix
products.
"""

from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from itertools import accumulate
from math import comb
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from deckcheck.odds.shapes import FAILED, MET, Shapes, TooLargeError
from deckcheck.siding.suggest.swaps import Scored, Swaps

MOST_PLANS = 2_000_000
_MOST_CELLS = 30_000_000
_KEPT_PER_PRODUCT = 200


class _Half(NamedTuple):
    """The ways to change some piles, one a column."""

    gains: NDArray[np.int8]
    """A row for each pile."""
    hands: NDArray[np.float64]
    """A row for each node."""

    @property
    def leaving(self) -> NDArray[np.int64]:
        return np.asarray(-self.gains.clip(max=0).sum(axis=0))

    @property
    def entering(self) -> NDArray[np.int64]:
        return np.asarray(self.gains.clip(min=0).sum(axis=0))

    def columns_by_moves(self) -> dict[tuple[int, int], list[int]]:
        columns = defaultdict(list)
        for column, moves in enumerate(zip(self.leaving.tolist(), self.entering.tolist(), strict=True)):
            columns[moves].append(column)
        return columns


def count_plans(swaps: Swaps) -> int:
    """The plans that the goal can tell apart."""
    moves = _moves_by_prefix(swaps.gains, swaps.most)[-1]
    return sum(moves[count, count] for count in range(1, swaps.most + 1))


def best_plans(shapes: Shapes, swaps: Swaps) -> list[Scored]:
    """The best plans of each size, out of all there are. Raises `TooLargeError`."""
    if count_plans(swaps) > MOST_PLANS:
        raise TooLargeError
    cut = _cheapest_cut(shapes, swaps)
    head = _seed(shapes.widths[0], shapes.start)
    for pile in range(cut):
        head = _extend(head, shapes, swaps, pile, is_head=True)
    tail = _seed(shapes.widths[-1], MET)
    for pile in reversed(range(cut, len(swaps.piles))):
        tail = _extend(tail, shapes, swaps, pile, is_head=False)
    all_hands = comb(sum(swaps.sizes), shapes.hand_size)
    return [
        Scored(good / all_hands, (*head.gains[:, one].tolist(), *tail.gains[::-1, other].tolist()))
        for good, one, other in _best_pairs(head, tail, swaps.most)
    ]


def _moves_by_prefix(gains: Sequence[range], most: int) -> list[Counter[tuple[int, int]]]:
    """For the first 0, 1, 2... piles, the number of ways to take so many cards out and bring so many in."""

    def extended(moves: Counter[tuple[int, int]], pile: range) -> Counter[tuple[int, int]]:
        longer: Counter[tuple[int, int]] = Counter()
        for (leaving, entering), ways in moves.items():
            for gain in pile:
                if max(after := (leaving - min(gain, 0), entering + max(gain, 0))) <= most:
                    longer[after] += ways
        return longer

    return list(accumulate(gains, extended, initial=Counter({(0, 0): 1})))


def _cheapest_cut(shapes: Shapes, swaps: Swaps) -> int:
    """The number of piles in the head that needs the least memory."""

    def peak_cells(gains: Sequence[range], widths: Sequence[int]) -> list[int]:
        prefixes = zip(_moves_by_prefix(gains, swaps.most), widths, strict=True)
        return list(accumulate((moves.total() * (width + len(gains)) for moves, width in prefixes), max))

    heads = peak_cells(swaps.gains, shapes.widths)
    tails = peak_cells(swaps.gains[::-1], shapes.widths[::-1])[::-1]
    cells, cut = min((head + tail, cut) for cut, (head, tail) in enumerate(zip(heads, tails, strict=True)))
    if cells > _MOST_CELLS:
        raise TooLargeError
    return cut


def _seed(width: int, node: int) -> _Half:
    hands = np.zeros((width, 1))
    hands[node] = 1
    return _Half(np.zeros((0, 1), np.int8), hands)


def _extend(half: _Half, shapes: Shapes, swaps: Swaps, pile: int, *, is_head: bool) -> _Half:
    """The half with one more pile: the head follows the graph's edges forwards, the tail backwards."""
    leaving, entering = half.leaving, half.entering
    parts = []
    for gain in swaps.gains[pile]:
        fits = (leaving - gain <= swaps.most) & (entering + gain <= swaps.most)
        known = half.hands.compress(fits, axis=1)
        hands = np.zeros((shapes.widths[pile + is_head], known.shape[1]))
        for deal, ways in shapes.deals(pile, swaps.sizes[pile] + gain):
            for before, after in enumerate(shapes.layers[pile][deal]):
                if after != FAILED:
                    source, target = (before, after) if is_head else (after, before)
                    hands[target] += float(ways) * known[source]
        gains = np.vstack([half.gains[:, fits], np.full(known.shape[1], gain, np.int8)])
        parts.append(_Half(gains, hands))
    return _Half(np.hstack([part.gains for part in parts]), np.hstack([part.hands for part in parts]))


def _best_pairs(head: _Half, tail: _Half, most: int) -> Iterator[tuple[float, int, int]]:
    """The good hands, the head's column and the tail's, of the best even swaps in each product."""
    tail_columns = tail.columns_by_moves()
    for (leaving, entering), ones in head.columns_by_moves().items():
        heads = head.hands[:, ones].T
        for count in range(max(leaving, entering, 1), most + 1):
            if others := tail_columns.get((count - leaving, count - entering)):
                good = (heads @ tail.hands[:, others]).ravel()
                kept = min(good.size, _KEPT_PER_PRODUCT)
                for cell in good.argpartition(-kept)[-kept:].tolist():
                    yield float(good[cell]), ones[cell // len(others)], others[cell % len(others)]
