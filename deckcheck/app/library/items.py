"""The cards that a player names for one edit: `2 ash, belle`, `"Effect Veiler" nibiru`."""

from collections.abc import Sequence
from contextlib import suppress
from typing import NamedTuple

from deckcheck.catalog import Catalog
from deckcheck.core.deck import Deck
from deckcheck.core.errors import InputError
from deckcheck.core.text import fold
from deckcheck.siding.items import count_and_name, split_items
from deckcheck.siding.naming import DeckNames


class Item(NamedTuple):
    text: str
    copies: int


def items_in(texts: Sequence[str], deck: Deck, catalog: Catalog, copies: int = 1) -> list[Item]:
    """`copies` is for each card that has no count of its own."""
    names = DeckNames(deck, catalog)

    def is_name(text: str) -> bool:
        if names.exactly(text) or catalog.lookup(text):
            return True
        begun = (fold(name) for card in deck.copies() for name in (card.name, card.local_name))
        if "," in text:
            return len(catalog.containing(text)) == 1
        return not text.isdecimal() and any(name.startswith(fold(text) or text) for name in begun)

    def fits_one(text: str) -> bool:
        with suppress(InputError):
            return bool(names.find(text) or catalog.find(text))
        return False

    # A name typed with no quotes comes as several words.
    joined = " ".join(texts)
    if len(texts) > 1 and joined.split() == list(texts):
        is_counted = texts[0].rstrip("x").isdecimal() and len(texts[0]) < 4
        if "," in joined or fits_one(" ".join(texts[1:]) if is_counted else joined) or is_name(joined):
            texts = [joined]
    items = []
    for text in texts:
        for item in split_items(text, is_name) if text.strip() and text.isprintable() else [None]:
            count, name = count_and_name(item, is_name) if item else (1, text)
            items.append(Item(name, count if item and name != item else copies))
    return items
