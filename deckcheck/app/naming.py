"""Finding a card of the deck from what a player types."""

from collections.abc import Iterable

from deckcheck.catalog import Catalog
from deckcheck.core.card import Card
from deckcheck.core.deck import Deck, Entry
from deckcheck.core.errors import InputError
from deckcheck.core.message import Message
from deckcheck.core.phrases import did_you_mean, quoted
from deckcheck.siding.naming import DeckNames


def card_among(cards: Iterable[Card], text: str, catalog: Catalog) -> Card:
    """By its name in any language, its passcode, or a part of its name that no other has."""
    distinct = dict.fromkeys(cards)
    if not text.strip():
        raise InputError(Message("Name a card."))
    card = DeckNames(Deck(main=tuple(Entry(card, 1) for card in distinct)), catalog).find(text)
    if card is None:
        raise InputError(
            Message("The deck has no {card}.", card=quoted(text)), did_you_mean(text, map(str, distinct))
        )
    return card
