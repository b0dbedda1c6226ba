"""What can fetch or make what in one deck: a rough chart, in which nothing is ever used up.

A fact is about one card: it is in a place, it comes to one, or something happens to it. An ability needs
some facts and gives others. The chart only orders the search, so a mistake in it makes no line false.
"""

from collections.abc import Hashable, Iterable, Sequence
from dataclasses import dataclass, field
from enum import StrEnum

from deckcheck.duel.state.board import Link
from deckcheck.duel.terms import Place, Timing

Key = int | str


class Mark(StrEnum):
    """What a fact can say of a card, besides a `Place` or a `Timing`."""

    SET = "face-down"
    FRESH = "fresh"
    """On the field, with its own "once per turn" unused."""
    NORMAL = "normal"
    SPECIAL = "special"
    AGAIN = "again"
    """A second copy comes to the field."""


About = Place | Timing | Mark


@dataclass(slots=True, eq=False)
class Requirement:
    """So much weight, from any of some facts."""

    number: int
    amount: int
    spends: bool
    """The monsters among them leave the field."""
    users: list["Ability"] = field(default_factory=list)


@dataclass(slots=True, eq=False)
class Ability:
    number: int
    card: Key
    name: Hashable
    """An `Effect`, or the `Mark` of a summon by the rules."""
    needs: Sequence[Requirement]
    price: float
    gives: list[tuple[tuple[int, ...], tuple[int, ...]]] = field(default_factory=list)
    """If any of the first facts holds, or there are none, the second all follow."""
    link: Link | None = None
    """To ask whether its limits are spent."""


class Chart:
    def __init__(self) -> None:
        self.facts: list[tuple[Key, About, bool]] = []
        """A card, what is said of it, and whether it is so already."""
        self.feeds: list[list[tuple[Requirement, int]]] = []
        """By fact, with its weight."""
        self.abilities: list[Ability] = []
        self.needs: list[Requirement] = []
        self.present: dict[tuple[Key, About], int] = {}
        self.coming: dict[tuple[Key, About], int] = {}
        self._needs: dict[Hashable, Requirement] = {}

    def now(self, card: Key, about: About) -> int:
        return self._fact(self.present, card, about)

    def later(self, card: Key, about: About) -> int:
        return self._fact(self.coming, card, about)

    def ever(self, card: Key, places: Iterable[About]) -> tuple[int, ...]:
        spots = dict.fromkeys(map(spot_of, places))
        return tuple(fact for spot in spots for fact in (self.now(card, spot), self.later(card, spot)))

    def need(self, weights: dict[int, int], amount: int = 1, *, spends: bool = False) -> Requirement:
        key = frozenset(weights.items()), amount, spends
        if key not in self._needs:
            self._needs[key] = need = Requirement(len(self.needs), amount, spends)
            self.needs.append(need)
            for fact, weight in weights.items():
                self.feeds[fact].append((need, weight))
        return self._needs[key]

    def ability(self, card: Key, name: Hashable, needs: Iterable[Requirement], price: float = 1) -> Ability:
        ability = Ability(len(self.abilities), card, name, list(dict.fromkeys(needs)), price)
        self.abilities.append(ability)
        for need in ability.needs:
            need.users.append(ability)
        return ability

    def _fact(self, index: dict[tuple[Key, About], int], card: Key, about: About) -> int:
        if (card, about) not in index:
            index[card, about] = len(self.facts)
            self.facts.append((card, about, index is self.present))
            self.feeds.append([])
        return index[card, about]


def spot_of(about: About) -> About:
    """The chart has one place for all Spells and Traps."""
    return Place.SPELL_ZONE if about is Place.FIELD_ZONE else about
