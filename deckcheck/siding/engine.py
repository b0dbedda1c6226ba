"""The cards that a deck is built around, which no goal needs to name for them to matter."""

from collections import defaultdict

from deckcheck.core.card import Card
from deckcheck.core.deck import Deck, Section
from deckcheck.legality.skills import dealt
from deckcheck.odds.reach import Searches

_STAPLE_ROLES = frozenset({"handtrap", "breaker"})
_FEWEST_NAMES = 2


def engine_of(deck: Deck) -> list[Card]:
    """The Main Deck's members of the deck's archetypes, and the cards that fetch one from the opening hand.

    An archetype is the deck's if it gives two different cards that are more than hand traps and breakers.
    """
    if not (catalog := deck.catalog) or not catalog.has_texts:
        return []
    main, members = dealt(deck), defaultdict(set)
    for card in main + deck.copies(Section.EXTRA):
        for archetype in catalog.archetypes(card):
            members[archetype].add(card)
    staples = {card for card in main if catalog.roles(card) & _STAPLE_ROLES}
    core = frozenset(
        card for cards in members.values() if len(cards - staples) >= _FEWEST_NAMES for card in cards
    )
    engine = Searches(deck).reaching(core, main)
    return [card for card in main if card in engine]
