"""What a deck relies on, counted from the texts of its cards."""

from collections import Counter
from collections.abc import Iterator, Mapping, Sequence
from enum import StrEnum, auto
from functools import lru_cache

from deckcheck import cardtext
from deckcheck.cardtext.pieces import Action, Player, Reading, Verb, Zone
from deckcheck.cardtext.uses.doings import doings
from deckcheck.catalog import Catalog
from deckcheck.core.card import Card, Kind
from deckcheck.core.deck import Deck
from deckcheck.core.language import ENGLISH
from deckcheck.siding.rules import in_play


class Habit(StrEnum):
    SEARCHES = auto()
    GRAVEYARD = auto()
    LIGHT_AND_DARK = auto()
    """In the Graveyard."""
    BANISHES = auto()
    BACKROW = auto()
    SPELLS = auto()
    MONSTER_EFFECTS = auto()
    HAND_TRAPS = auto()
    SUMMONS = auto()
    SUMMONS_FROM_HAND = auto()
    SUMMONS_FROM_GRAVEYARD = auto()
    EXTRA_DECK = auto()
    ONE_KIND = auto()
    """Of Fusion, Synchro, Xyz, Ritual or Pendulum Monsters."""
    LINKS = auto()


Habits = Mapping[Habit, float]
"""How many cards of a list show each."""

_SCALES = {
    Habit.SEARCHES: (2, 16),
    Habit.GRAVEYARD: (4, 30),
    Habit.LIGHT_AND_DARK: (0, 18),
    Habit.BANISHES: (2, 20),
    Habit.BACKROW: (0, 13),
    Habit.SPELLS: (4, 22),
    Habit.MONSTER_EFFECTS: (5, 36),
    Habit.HAND_TRAPS: (0, 18),
    Habit.SUMMONS: (6, 34),
    Habit.SUMMONS_FROM_HAND: (0, 13),
    Habit.SUMMONS_FROM_GRAVEYARD: (2, 12),
    Habit.EXTRA_DECK: (0, 15),
    Habit.ONE_KIND: (2, 12),
    Habit.LINKS: (2, 12),
}
"""The count that any deck reaches, and that of a deck which is built on it."""
COMMON = frozenset({Habit.MONSTER_EFFECTS, Habit.SUMMONS, Habit.EXTRA_DECK})
"""Nearly every deck has these, so a card that hits no other is good anywhere, and decisive nowhere."""
KINDS = frozenset({"fusion", "synchro", "xyz", "ritual", "pendulum"})
_STAYING = frozenset({"continuous", "field", "pendulum"})
_BY_ORIGIN = {Zone.HAND: Habit.SUMMONS_FROM_HAND, Zone.GRAVEYARD: Habit.SUMMONS_FROM_GRAVEYARD}


def reliance(habit: Habit, habits: Habits) -> float:
    """From 0 to 1."""
    low, high = _SCALES[habit]
    share = min(max((habits.get(habit, 0) - low) / (high - low), 0), 1)
    # Every list fills its Extra Deck, but only one that Summons freely gets to use it.
    return share * reliance(Habit.SUMMONS, habits) if habit is Habit.EXTRA_DECK else share


def habits_of(decks: Sequence[Deck], catalog: Catalog) -> dict[Habit, float]:
    """Of their mean list."""
    counts = Counter[Habit]()
    for deck in decks:
        kinds = Counter[str]()
        for card, copies in in_play(deck).items():
            counts.update(dict.fromkeys(_shown_by(card, catalog), copies))
            kinds.update(dict.fromkeys(card.types & KINDS if card.kind is Kind.MONSTER else (), copies))
        counts[Habit.ONE_KIND] += max(kinds.values(), default=0)
    return {habit: counts[habit] / len(decks) for habit in Habit}


def reading_of(card: Card, catalog: Catalog) -> Reading:
    return cardtext.read(card, catalog.text(card, ENGLISH))


@lru_cache(maxsize=4096)
def _shown_by(card: Card, catalog: Catalog) -> frozenset[Habit]:
    roles = catalog.roles(card)
    if "handtrap" in roles:  # It is played against you, and is no part of the deck's own turn.
        return frozenset({Habit.HAND_TRAPS})
    is_monster = card.kind is Kind.MONSTER
    habits = set(_in_text(reading_of(card, catalog)))
    printed = {
        Habit.SEARCHES: "search" in roles,
        Habit.BACKROW: card.kind is Kind.TRAP
        or bool(card.types & _STAYING and not card.is_extra_deck_monster),
        Habit.SPELLS: card.kind is Kind.SPELL or "pendulum" in card.types,
        Habit.MONSTER_EFFECTS: is_monster and "effect" in card.types,
        Habit.EXTRA_DECK: card.is_extra_deck_monster,
        Habit.LINKS: "link" in card.types,
        Habit.LIGHT_AND_DARK: card.attribute in ("LIGHT", "DARK") and Habit.GRAVEYARD in habits,
    }
    return frozenset(habits.union(habit for habit, holds in printed.items() if holds))


def _in_text(reading: Reading) -> Iterator[Habit]:
    for effect in reading.effects:
        if Zone.GRAVEYARD in effect.used_from:
            yield Habit.GRAVEYARD
        if Zone.BANISHMENT in effect.used_from:
            yield Habit.BANISHES
    for doing in doings(reading):
        places = [place for cards in doing.objects for place in cards.places]
        origins = {place.zone for place in places if place.whose is not Player.OPPONENT}
        if doing.is_yours and not doing.on_opponents_field():
            yield from _of_action(doing.action, origins)


def _of_action(action: Action, origins: set[Zone]) -> Iterator[Habit]:
    if Zone.GRAVEYARD in origins:
        yield Habit.GRAVEYARD
    if Zone.BANISHMENT in origins or (action.verb is Verb.BANISH and origins):
        yield Habit.BANISHES
    if action.verb is Verb.SUMMON:
        yield Habit.SUMMONS
        yield from (habit for zone, habit in _BY_ORIGIN.items() if zone in origins)
