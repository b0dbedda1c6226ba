"""What an opening hand holds, whatever the goals."""

from math import comb
from typing import NamedTuple, Self

from deckcheck.core.card import Card, Kind
from deckcheck.core.deck import Deck, Going
from deckcheck.core.text import fold
from deckcheck.legality.rules.skills import dealt
from deckcheck.odds.terms import ONCE, Terms

_KINDS = (Kind.MONSTER.value, Kind.SPELL.value, Kind.TRAP.value)


class Spread(NamedTuple):
    """How many of some cards a hand holds."""

    copies: int
    """In the Main Deck."""
    exactly: tuple[float, ...]
    """The chance of holding none, one, two... up to a full hand."""

    @classmethod
    def of(cls, copies: int, deck_size: int, hand_size: int) -> Self:
        hands = (comb(copies, n) * comb(deck_size - copies, hand_size - n) for n in range(hand_size + 1))
        return cls(copies, tuple(count / comb(deck_size, hand_size) for count in hands))

    def at_least(self, count: int) -> float:
        return min(1.0, sum(self.exactly[count:], 0.0))

    @property
    def average(self) -> float:
        return sum(count * chance for count, chance in enumerate(self.exactly))


class Opening(NamedTuple):
    going: Going
    hand_size: int
    cards: dict[Card, Spread]
    tags: dict[str, Spread]
    """Monsters, Spells and Traps first, if the cards are in the catalog."""


def opening_of(deck: Deck, going: Going, hand_size: int) -> Opening:
    main = dealt(deck)
    size = main.total()
    tagged = dict.fromkeys(_KINDS, 0) if any(card.types for card in main) else {}
    for tag, cards in Terms(deck).tags.items():
        if fold(tag) != ONCE and (copies := sum(main[card] for card in cards)):
            tagged[fold(tag) if fold(tag) in _KINDS else tag] = copies
    return Opening(
        going,
        hand_size,
        {card: Spread.of(copies, size, hand_size) for card, copies in main.items()},
        {tag: Spread.of(copies, size, hand_size) for tag, copies in tagged.items()},
    )
