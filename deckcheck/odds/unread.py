"""What a figure that rests on the cards' text may have left out."""

from collections.abc import Iterable, Sequence
from typing import NamedTuple

from deckcheck.core.card import Card
from deckcheck.core.deck import Deck
from deckcheck.core.message import Message, Plural
from deckcheck.core.phrases import series


class UnreadCards(NamedTuple):
    missing: Sequence[Card] = ()
    unclear: Sequence[Card] = ()
    """Some of their text was not understood."""
    gaps: Sequence[Message] = ()
    """What only an update can add."""

    @property
    def cards(self) -> list[Card]:
        return [*self.missing, *self.unclear]

    def notes(self) -> list[Message]:
        missing = Plural(
            "The text of this card is missing, so its roles and searches are not counted: {cards}.",
            "The text of these cards is missing, so their roles and searches are not counted: {cards}.",
            len(self.missing),
            cards=series(self.missing),
        )
        unclear = Plural(
            "A part of this card's text was not understood, so it may do more than is counted: {cards}.",
            "A part of these cards' text was not understood, so they may do more than is counted: {cards}.",
            len(self.unclear),
            cards=series(self.unclear),
        )
        return [*([missing] if self.missing else []), *([unclear] if self.unclear else []), *self.gaps]


def unread_among(cards: Iterable[Card], deck: Deck) -> UnreadCards:
    """With no text at all, that is said once, and no card is named."""
    if not (catalog := deck.catalog):
        return UnreadCards()
    cards = list(dict.fromkeys(cards)) if catalog.has_texts else []
    missing = [card for card in cards if not catalog.knows_text(card)]
    unclear = [card for card in cards if card not in missing and not catalog.understands(card)]
    return UnreadCards(missing, unclear, catalog.text_notes())
