"""Finding a card of the deck from what a player types."""

from collections.abc import Iterable

from deckcheck.catalog import Catalog
from deckcheck.core.card import Card
from deckcheck.core.deck import Deck, Entry
from deckcheck.core.errors import InputError
from deckcheck.core.text import did_you_mean, quoted
from deckcheck.siding.naming import DeckNames


def card_among(cards: Iterable[Card], text: str, catalog: Catalog) -> Card:
    """By its name in any language, its passcode, or a part of its name that no other has."""
    distinct = dict.fromkeys(cards)
    if not text.strip():
        raise InputError("Name a card.")
    card = DeckNames(Deck(main=tuple(Entry(card, 1) for card in distinct)), catalog).find(text)
    if card is None:
        raise InputError(f"The deck has no {quoted(text)}.{did_you_mean(text, map(str, distinct))}")
    return card
