"""The swaps that a suggestion may make, counted in piles of cards that the goal cannot tell apart."""

from collections import Counter
from collections.abc import Collection, Iterable, Iterator
from typing import NamedTuple

from deckcheck.core.card import Card
from deckcheck.core.deck import Deck, Section
from deckcheck.core.errors import InputError
from deckcheck.core.limits import Limit
from deckcheck.core.message import Message
from deckcheck.legality.rules.skills import dealt
from deckcheck.odds.gauge import Gauge
from deckcheck.odds.shapes import Pile, piles_of
from deckcheck.siding.rules import section_of

_SWAPS = Limit(100, Message("100 swaps in one search"))

Shift = tuple[int, ...]
"""A plan: the cards that each pile gains, or loses if negative."""


class TooManySwapsError(InputError):
    """The fault lies with the number of swaps asked for, and not with the goal or the deck."""


class Scored(NamedTuple):
    probability: float
    shift: Shift

    @property
    def rank(self) -> tuple[float, int, Shift]:
        """Best first, then fewest swaps. Rounding keeps the last bits of a float from breaking a tie."""
        return -round(self.probability, 12), swaps_in(self.shift), self.shift


def swaps_in(shift: Shift) -> int:
    return sum(gain for gain in shift if gain > 0)


class Bounds(NamedTuple):
    most: int
    keep: Collection[Card] = ()
    """They may not leave the Main Deck."""
    spared: Collection[Card] = ()
    """They leave last, among cards that are alike."""
    links: frozenset[Card] = frozenset()
    """The goal's."""


def link_changes(deck: Deck, bounds: Bounds) -> Iterator[tuple[Card, ...]]:
    """Each set of links that one plan could take out altogether or bring in, the smallest first."""
    main = dealt(deck)
    links = [
        card for card in deck.copies() if card in bounds.links and not (card in main and card in bounds.keep)
    ]
    level: list[tuple[Card, ...]] = [()]
    while level:
        shorter, level = level, []
        for cards in shorter:
            for card in links[links.index(cards[-1]) + 1 if cards else 0 :]:
                copies = [main[each] for each in (*cards, card)]
                if max(sum(copies), copies.count(0)) <= bounds.most:
                    level.append((*cards, card))
                    yield level[-1]


class Swaps:
    """Only the Main Deck is dealt from, so Extra Deck monsters never move."""

    def __init__(self, deck: Deck, gauge: Gauge, bounds: Bounds, changing: Collection[Card] = ()) -> None:
        """Of the links, only those that are `changing` leave the Main Deck altogether, or enter it."""
        main, side = dealt(deck), deck.copies(Section.SIDE)
        # Of cards that are alike, the least tagged leave first: other goals are least likely to need them.
        leaving = sorted(main, key=lambda card: (-len(deck.tags.get(card, ())), card not in bounds.spared))[
            ::-1
        ]
        steady = bounds.links.difference(changing)
        self.may_leave = _main_deck_cards(deck, (card for card in leaving if card not in bounds.keep), main)
        self.may_leave -= Counter(steady)
        entering = (card for card in side if card in main or card not in steady)
        self.may_enter = _main_deck_cards(deck, sorted(entering, key=lambda card: not card.is_known), side)
        self._forced = {
            card: range(-main[card], 1 - main[card]) if card in main else range(1, side[card] + 1)
            for card in changing
        }
        self.most = min(bounds.most, self.may_leave.total(), self.may_enter.total())
        try:
            _SWAPS.enforce(self.most)
        except InputError as error:
            raise TooManySwapsError(error.problem) from error
        free = {card: copies for card, copies in (main + self.may_enter).items() if card not in changing}
        piles = [*piles_of(gauge, free), *(Pile(gauge.credit(card), (card,)) for card in changing)]
        self.piles = sorted(piles, key=self._order)
        self.sizes = [pile.size(main) for pile in self.piles]
        self.gains = [self._gains(pile) for pile in self.piles]

    @property
    def size_ranges(self) -> list[range]:
        pairs = zip(self.sizes, self.gains, strict=True)
        return [range(size + gains.start, size + gains.stop) for size, gains in pairs]

    @property
    def no_shift(self) -> Shift:
        return (0,) * len(self.piles)

    def cards_out(self, shift: Shift) -> dict[Card, int]:
        return self._pick(self.may_leave, (-gain for gain in shift))

    def cards_in(self, shift: Shift) -> dict[Card, int]:
        return self._pick(self.may_enter, shift)

    def _pick(self, available: Counter[Card], counts: Iterable[int]) -> dict[Card, int]:
        picked: Counter[Card] = Counter()
        for pile, count in zip(self.piles, counts, strict=True):
            if count > 0:
                alike = set(pile.cards)
                picked.update([card for card in available.elements() if card in alike][:count])
        return dict(picked)

    def _gains(self, pile: Pile) -> range:
        if pile.cards[0] in self._forced:
            return self._forced[pile.cards[0]]
        leaving, entering = (min(pile.size(cards), self.most) for cards in (self.may_leave, self.may_enter))
        return range(-leaving, entering + 1)

    def _order(self, pile: Pile) -> tuple[bool, bool, bool]:
        """Piles that only shrink, then those that only grow: each half of the search then has few plans."""
        gains = self._gains(pile)
        return not pile.credit.in_deck, gains[-1] > 0, gains[0] == 0


def _main_deck_cards(deck: Deck, cards: Iterable[Card], copies: Counter[Card]) -> Counter[Card]:
    # An unknown card that nothing places is taken for a Main Deck card.
    return Counter({card: copies[card] for card in cards if section_of(deck, card) is not Section.EXTRA})
