"""Finding a card of the deck from what a player types."""

from collections.abc import Iterable

from deckcheck.card import Card
from deckcheck.catalog import Catalog
from deckcheck.deck import Deck, Entry
from deckcheck.errors import InputError
from deckcheck.siding.naming import DeckNames
from deckcheck.text import did_you_mean, quoted


def card_among(cards: Iterable[Card], text: str, catalog: Catalog) -> Card:
    """By its name in any language, its passcode, or a part of its name that no other has."""
    distinct = dict.fromkeys(cards)
    if not text.strip():
        raise InputError("Name a card.")
    card = DeckNames(Deck(main=tuple(Entry(card, 1) for card in distinct)), catalog).find(text)
    if card is None:
        raise InputError(f"The deck has no {quoted(text)}.{did_you_mean(text, map(str, distinct))}")
    return card
