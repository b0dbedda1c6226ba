"""What a goal asks of a hand, once its tags and names have been turned into cards."""

from dataclasses import dataclass

from deckcheck.core.card import Card

Cards = frozenset[Card]


@dataclass(frozen=True)
class Slots:
    """`starter + 2 handtrap`: each slot needs a card of its own."""

    wanted: tuple[tuple[Cards, int], ...]
    """The cards that fit a slot, and how many such slots there are."""


@dataclass(frozen=True)
class AtLeast:
    """`handtrap >= 2`: a count over the whole hand. Every other comparison is written with this one."""

    cards: Cards
    copies: int


@dataclass(frozen=True)
class InDeck:
    cards: Cards


@dataclass(frozen=True)
class Not:
    part: "Condition"


@dataclass(frozen=True)
class AllOf:
    parts: tuple["Condition", ...]


@dataclass(frozen=True)
class AnyOf:
    parts: tuple["Condition", ...]


Condition = Slots | AtLeast | InDeck | Not | AllOf | AnyOf
