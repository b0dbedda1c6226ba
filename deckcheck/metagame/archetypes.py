"""Naming a deck from its cards, as players do: by the engines that it holds, the largest first."""

from collections import Counter, defaultdict
from collections.abc import Mapping
from functools import lru_cache
from typing import NamedTuple

from deckcheck.catalog import Catalog
from deckcheck.core.card import EXTRA_DECK_TYPES, Card, Kind
from deckcheck.core.deck import Deck, Section
from deckcheck.core.text import fold

MOST_ARCHETYPES = 4
_STAPLE_ROLES = frozenset({"handtrap", "breaker"})
_STAPLE = 0.6
"""What a copy of a hand trap or a board breaker weighs: any deck may play it."""
_EXTRA = 0.5
"""What an Extra Deck monster weighs, in however many copies."""
_UNNAMED = 0.5
"""What a card weighs for an archetype that is not in its name."""
_SMALLEST_ENGINE = 4
_FEWEST_CARDS = 2


class _Member(NamedTuple):
    archetypes: Mapping[str, float]
    """With how fully it belongs to each."""
    weight: float
    is_monster: bool
    is_main: bool = True


def archetypes_of(deck: Deck, catalog: Catalog) -> tuple[str, ...]:
    """Four at most, the chief one first. None for a pile of staples, or without the cards' texts."""
    left = [
        known._replace(weight=known.weight * copies if is_main else _EXTRA, is_main=is_main)
        for section, is_main in ((Section.MAIN, True), (Section.EXTRA, False))
        for card, copies in deck.copies(section).items()
        if (known := _member(card, catalog)).archetypes
    ]
    names: list[str] = []
    while len(names) < MOST_ARCHETYPES and (name := _largest_engine(left)):
        names.append(name)
        # A card speaks for one engine, or "Sky Striker Ace" would follow "Sky Striker".
        left = [member for member in left if name not in member.archetypes]
    if not names and (name := _largest_engine(left, fewest_cards=1, smallest=_SMALLEST_ENGINE - 1)):
        return (name,)
    return tuple(names)


@lru_cache(maxsize=20_000)
def _member(card: Card, catalog: Catalog) -> _Member:
    is_staple = not _STAPLE_ROLES.isdisjoint(catalog.roles(card))
    # Texts speak of "Fusion" Spells and of "C" monsters, but no deck is called so.
    names = {
        name: 1 if fold(name) in fold(card.name) else _UNNAMED
        for name in catalog.archetypes(card)
        if len(name) > 1 and name.lower() not in EXTRA_DECK_TYPES
    }
    return _Member(names, _STAPLE if is_staple else 1, card.kind is Kind.MONSTER)


def _largest_engine(
    members: list[_Member], *, fewest_cards: int = _FEWEST_CARDS, smallest: float = _SMALLEST_ENGINE
) -> str | None:
    weights: defaultdict[str, float] = defaultdict(float)
    in_main: Counter[str] = Counter()
    for member in members:
        for name, share in member.archetypes.items():
            weights[name] += member.weight * share
            in_main[name] += member.is_main
    # With no monster it is support, such as the "Trap Hole"s.
    with_monsters = {name for member in members if member.is_monster for name in member.archetypes}
    engines = [name for name in with_monsters if weights[name] >= smallest and in_main[name] >= fewest_cards]
    # Of two names for the same cards, the longer says more.
    return max(engines, key=lambda name: (round(weights[name], 2), len(name), name), default=None)
