"""Finding a card of the deck from what a player types."""

from collections.abc import Iterable

from deckcheck.card import Card
from deckcheck.catalog import Catalog
from deckcheck.errors import InputError
from deckcheck.text import did_you_mean, fold, listed, quoted


def card_among(cards: Iterable[Card], text: str, catalog: Catalog) -> Card:
    """By its name in any language, its passcode, or a part of its name that no other has."""
    distinct, typed = list(dict.fromkeys(cards)), fold(text)
    if not typed:
        raise InputError("Name a card.")
    spellings = {card: (fold(card.reference), fold(str(card))) for card in distinct}
    found = (
        [card for card in distinct if typed in spellings[card]]
        or [card for card in distinct if card in catalog.lookup(text.strip("\"' "))]
        or [card for card in distinct if any(typed in spelling for spelling in spellings[card])]
    )
    if len(found) > 1:
        raise InputError(f"{quoted(text)} could be {listed(found, 'or')}. Type more of the name.")
    if not found:
        raise InputError(f"The deck has no {quoted(text)}.{did_you_mean(text, map(str, distinct))}")
    return found[0]
