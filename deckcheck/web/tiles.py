"""What a card's tile shows."""

from collections.abc import Sequence
from typing import NamedTuple

from deckcheck.app.cards import Status, status_of
from deckcheck.captions.card_types import short_facts
from deckcheck.core.card import EXTRA_DECK_TYPES, Card, Kind
from deckcheck.core.message import Prose
from deckcheck.legality.regulation import Regulation

_FRAMES = (*sorted(EXTRA_DECK_TYPES), "ritual", "normal")


class Tile(NamedTuple):
    frame: str
    """A colour of `tiles.css`."""
    status: Status | None
    """None if nothing limits the card."""
    facts: Sequence[Prose]
    picture: str = ""


def tile_of(card: Card, regulation: Regulation | None = None) -> Tile:
    frame: str = card.kind.value
    if card.kind is Kind.MONSTER:
        frame = next((each for each in _FRAMES if each in card.types), "effect")
    status = status_of(card, regulation) if regulation and card.is_known else None
    return Tile(frame, None if status and status.is_free else status, short_facts(card))
