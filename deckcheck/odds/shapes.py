"""Every shape of hand, judged once, so that any number of deck lists can then be weighed against them.

A hand is read pile by pile: how many of its cards come from the first pile, from the second, and so on.
Partial hands that the goal will treat alike from there on are one node. The result is a layered graph,
a decision diagram, whose size follows the goal rather than the number of hands.
"""

from collections import defaultdict
from collections.abc import Iterator, Mapping, Sequence
from functools import cache
from math import comb
from typing import NamedTuple

from deckcheck.core.card import Card
from deckcheck.odds.gauge import Credit, Gauge

# The first two nodes of every layer: hands that have failed, and full hands that meet the goal.
FAILED, MET = 0, 1
MOST_STEPS = 6_000_000


class TooLargeError(Exception):
    """Counting would take more than a few seconds. Callers sample instead."""


class Budget:
    """Work is counted in steps, not seconds, so that the same question always gets the same answer."""

    def __init__(self, most: float) -> None:
        self._most = most
        self.spent = 0

    def spend(self, steps: int) -> None:
        self.spent += steps
        if self.spent > self._most:
            raise TooLargeError


class Pile(NamedTuple):
    """Cards that the goal cannot tell apart."""

    credit: Credit
    cards: tuple[Card, ...]

    def size(self, copies: Mapping[Card, int]) -> int:
        return sum(copies.get(card, 0) for card in self.cards)


class PileShare(NamedTuple):
    """What one pile gives to a hand."""

    drawn: int
    stays: bool
    """Whether the pile keeps a card in the Deck, where the goal asks."""


def piles_of(gauge: Gauge, most_copies: Mapping[Card, int]) -> list[Pile]:
    """The piles of decks that hold up to so many copies. Those that `in_deck` asks about come first."""
    groups: defaultdict[tuple[Credit, Card | None], list[Card]] = defaultdict(list)
    for card, copies in most_copies.items():
        credit = gauge.credit(card)
        if copies == 1:
            credit = credit._replace(repeat=credit.first)
        # Two copies of a `once` card are worth less than two different cards, so it is a pile of its own.
        groups[credit, None if credit.first == credit.repeat else card].append(card)
    piles = [Pile(credit, tuple(cards)) for (credit, _), cards in groups.items()]
    return sorted(piles, key=lambda pile: not pile.credit.in_deck)


class Shapes:
    """The judged hands of every deck in which each pile's size is within its range."""

    def __init__(self, gauge: Gauge, piles: Sequence[Pile], sizes: Sequence[range], hand_size: int) -> None:
        """Raises `TooLargeError`."""
        self.piles = piles
        self.hand_size = hand_size
        deals = [
            {deal for size in each for deal, _ in self.deals(index, size)} for index, each in enumerate(sizes)
        ]
        self.layers, self.start = _merge(*_grow(gauge, piles, deals, hand_size))
        """For each pile and each deal from it, the next layer's node for each node of this one."""

    @property
    def edges(self) -> int:
        return sum(len(targets) for layer in self.layers for targets in layer.values())

    @property
    def widths(self) -> list[int]:
        """The number of nodes before each pile, and after the last."""
        return [*(len(next(iter(layer.values()))) for layer in self.layers), 2]

    def deals(self, index: int, size: int) -> Iterator[tuple[PileShare, int]]:
        """What the pile can give when it holds `size` cards, and in how many ways."""
        is_watched = bool(self.piles[index].credit.in_deck)
        for drawn in range(min(size, self.hand_size) + 1):
            yield PileShare(drawn, is_watched and drawn < size), comb(size, drawn)

    def good_hands(self, sizes: Sequence[int]) -> int:
        """How many hands meet the goal, in the deck whose piles have these sizes."""
        hands = [0, 1]
        for index, layer in reversed(list(enumerate(self.layers))):
            by_deal = [
                [ways * hands[node] for node in layer[deal]] for deal, ways in self.deals(index, sizes[index])
            ]
            hands = list(map(sum, zip(*by_deal, strict=True)))
        return hands[self.start]

    def probability(self, sizes: Sequence[int]) -> float:
        return self.good_hands(sizes) / comb(sum(sizes), self.hand_size)


Layer = dict[PileShare, list[int]]


def _grow(
    gauge: Gauge, piles: Sequence[Pile], deals: Sequence[set[PileShare]], hand_size: int
) -> tuple[list[Layer], list[int]]:
    """The layers, with a node for each tally and room left in the hand; and how the last nodes end."""
    budget = Budget(MOST_STEPS)

    @cache
    def is_met(tally: int) -> bool:
        budget.spend(gauge.effort)
        return gauge.is_met(tally)

    @cache
    def settled(tally: int) -> int:
        budget.spend(2 * gauge.effort)
        return gauge.settled(tally)

    last_watched = max((index for index, pile in enumerate(piles) if pile.credit.in_deck), default=0)
    hands = [(0, hand_size)]
    layers = []
    for index, pile in enumerate(piles):
        budget.spend(2 * len(hands) * len(deals[index]))
        nodes: dict[tuple[int, int], int] = {}
        layer = {}
        for deal in sorted(deals[index]):
            targets = layer[deal] = [FAILED, FAILED if deal.drawn else MET]
            feeds = [pile.credit.first, *[pile.credit.repeat] * deal.drawn][: deal.drawn]
            for tally, room in hands:
                if deal.drawn > room:
                    targets.append(FAILED)
                    continue
                for meters in feeds:
                    tally = gauge.add(tally, meters)
                if deal.stays:
                    tally |= pile.credit.in_deck
                if deal.drawn == room and index >= last_watched:
                    targets.append(MET if is_met(tally) else FAILED)
                else:
                    targets.append(nodes.setdefault((settled(tally), room - deal.drawn), len(nodes) + 2))
        layers.append(layer)
        hands = list(nodes)
    return layers, [FAILED, MET, *(MET if not room and is_met(tally) else FAILED for tally, room in hands)]


def _merge(layers: Sequence[Layer], ends: list[int]) -> tuple[list[Layer], int]:
    """The same graph, where nodes that lead to the same nodes are one; and the node of the empty hand."""
    merged: list[Layer] = []
    renumbered = ends
    for layer in reversed(layers):
        rows = list(zip(*([renumbered[node] for node in targets] for targets in layer.values()), strict=True))
        distinct = [*rows[:2], *(row for row in dict.fromkeys(rows) if row not in rows[:2])]
        number_of = {row: number for number, row in reversed(list(enumerate(distinct)))}
        renumbered = [FAILED, MET, *(number_of[row] for row in rows[2:])]
        merged.append(dict(zip(layer, map(list, zip(*distinct, strict=True)), strict=True)))
    return merged[::-1], renumbered[2]
