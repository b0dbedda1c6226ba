"""What an opening hand holds, whatever the goals."""

from math import comb
from typing import NamedTuple

from deckcheck.core.card import Card, Kind
from deckcheck.core.deck import Deck, Going
from deckcheck.core.text import fold
from deckcheck.legality.skills import dealt
from deckcheck.odds.goals import ONCE, Terms

_KINDS = (Kind.MONSTER.value, Kind.SPELL.value, Kind.TRAP.value)


class Spread(NamedTuple):
    """How many of some cards a hand holds."""

    copies: int
    """In the Main Deck."""
    exactly: tuple[float, ...]
    """The chance of holding none, one, two... up to a full hand."""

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

    def spread(copies: int) -> Spread:
        hands = (comb(copies, n) * comb(size - copies, hand_size - n) for n in range(hand_size + 1))
        return Spread(copies, tuple(count / comb(size, hand_size) for count in hands))

    tagged = dict.fromkeys(_KINDS, 0) if any(card.types for card in main) else {}
    for tag, cards in Terms(deck).tags.items():
        if fold(tag) != ONCE and (copies := sum(main[card] for card in cards)):
            tagged[fold(tag) if fold(tag) in _KINDS else tag] = copies
    return Opening(
        going,
        hand_size,
        {card: spread(copies) for card, copies in main.items()},
        {tag: spread(copies) for tag, copies in tagged.items()},
    )
