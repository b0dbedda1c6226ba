"""Judging a hand from a tally: one integer that keeps all that the goal needs to know of it.

Every condition comes down to meters of the form "at least n of these cards". A meter is a run of n bits
that fills from the bottom, one bit a card, and stays full. Hands with the same tally meet the goal or fail
it together whatever is drawn next, which is what lets the odds be counted without listing hands.
"""

from collections import Counter, defaultdict
from collections.abc import Callable, Iterable
from typing import NamedTuple

from deckcheck.core.card import Card
from deckcheck.core.limits import Limit
from deckcheck.core.message import Message
from deckcheck.odds.conditions import AllOf, AnyOf, AtLeast, Cards, Condition, InDeck, Not, Slots

_OVERLAPS = Limit(4_095, Message("12 overlapping kinds of slot joined by `+`"))

# Whether a condition holds for every tally from the first to the second.
_Test = Callable[[int, int], bool]


class Credit(NamedTuple):
    """The bits of the meters that a card feeds. The goal cannot tell apart cards of one credit."""

    first: int = 0
    """Fed by the first copy in the hand."""
    repeat: int = 0
    """Fed by each further copy: fewer, for a `once` card."""
    in_deck: int = 0
    """Set while a copy is in the Deck."""


NO_CREDIT = Credit()


class Gauge:
    """Judges hands of at most `most_cards` cards. The empty hand's tally is 0."""

    def __init__(self, condition: Condition, once: Cards, most_cards: int) -> None:
        self._once = once
        self._most_cards = most_cards
        self._credits: defaultdict[int | str, Credit] = defaultdict(Credit)
        self._meters: dict[tuple[Cards, int, Cards], int] = {}
        self._lowest_bits = 0
        self._width = 0
        self._tests = 0
        self._holds = self._compile(condition)
        self._full = (1 << self._width) - 1
        self._reads_deck = any(credit.in_deck for credit in self._credits.values())

    @property
    def effort(self) -> int:
        """What one verdict costs, roughly, in calls of `add`."""
        return 1 + self._tests // 3 + self._width // 200

    def credit(self, card: Card) -> Credit:
        return self._credits.get(card.key, NO_CREDIT)

    def add(self, tally: int, meters: int) -> int:
        """The tally after one more card, which feeds `meters`."""
        return tally | (tally << 1 | self._lowest_bits) & meters

    def tally(self, seen: Iterable[Card], left_in_deck: Iterable[Card] = ()) -> int:
        tally, held = 0, set()
        for card in seen:
            if credit := self._credits.get(card.key):
                tally = self.add(tally, credit.repeat if card.key in held else credit.first)
                held.add(card.key)
        if self._reads_deck:
            for card in left_in_deck:
                tally |= self._credits.get(card.key, NO_CREDIT).in_deck
        return tally

    def is_met(self, tally: int) -> bool:
        return self._holds(tally, tally)

    def is_won(self, tally: int) -> bool:
        """Whether the goal is met whatever else is drawn or left in the Deck."""
        return self._holds(tally, self._full)

    def settled(self, tally: int) -> int:
        """One tally for all the hands whose verdict no further card can change; any other is kept."""
        return self._full if self.is_won(tally) or not self._holds(self._full, tally) else tally

    def _compile(self, condition: Condition) -> _Test:
        self._tests += 1
        match condition:
            case Slots(wanted):
                return self._slots(wanted)
            case AtLeast(cards, copies):
                return _all_set(self._meter(cards, copies)) if copies <= self._most_cards else _never
            case InDeck(cards):
                bit = self._new_bits(1)
                for card in cards:
                    self._grant(card, Credit(in_deck=bit))
                return _all_set(bit)
            case Not(part):
                test = self._compile(part)
                return lambda least, most: not test(most, least)
            case AllOf(parts) | AnyOf(parts):
                tests = [self._compile(part) for part in parts]
                combine = all if isinstance(condition, AllOf) else any
                return lambda least, most: combine(test(least, most) for test in tests)

    def _slots(self, wanted: tuple[tuple[Cards, int], ...]) -> _Test:
        """Hall's theorem: slots can all be filled unless some of them, together, have too few cards."""
        if sum(slots for _, slots in wanted) > self._most_cards:
            return _never
        fits: Counter[Card] = Counter()
        for cards, slots in wanted:
            fits.update(dict.fromkeys(cards & self._once, slots))
        once = frozenset(card for card, slots in fits.items() if slots > 1)
        bits = 0
        for union in _overlapping_unions({cards for cards, _ in wanted}):
            needed = sum(slots for cards, slots in wanted if cards <= union)
            bits |= self._meter(union, needed, once & union)
        return _all_set(bits)

    def _meter(self, cards: Cards, needed: int, once: Cards = frozenset()) -> int:
        """The bits that are all set when a hand holds `needed` of the cards."""
        if (cards, needed, once) not in self._meters:
            bits = self._meters[cards, needed, once] = self._new_bits(needed)
            for card in cards:
                self._grant(card, Credit(bits, 0 if card in once and needed > 1 else bits))
        return self._meters[cards, needed, once]

    def _new_bits(self, count: int) -> int:
        lowest = 1 << self._width
        self._lowest_bits |= lowest
        self._width += count
        return (1 << self._width) - lowest

    def _grant(self, card: Card, more: Credit) -> None:
        first, repeat, in_deck = self._credits[card.key]
        self._credits[card.key] = Credit(first | more.first, repeat | more.repeat, in_deck | more.in_deck)


def _overlapping_unions(groups: set[Cards]) -> set[Cards]:
    """Every union of groups that hang together. Slots with no card in common never compete."""
    unions, latest = set(groups), groups
    while latest:
        latest = {union | group for union in latest for group in groups if union & group} - unions
        unions |= latest
        _OVERLAPS.enforce(len(unions))
    return unions


def _all_set(bits: int) -> _Test:
    return lambda least, most: least & bits == bits


def _never(least: int, most: int) -> bool:
    return False
