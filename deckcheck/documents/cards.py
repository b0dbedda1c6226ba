"""The document of `card` and `search`."""

from typing import Any

from deckcheck.app.cards import Lookup
from deckcheck.core.card import Card


def cards_document(lookup: Lookup) -> dict[str, Any]:
    return {"version": 1, "cards": [_card(card, lookup) for card in lookup.cards]}


def _card(card: Card, lookup: Lookup) -> dict[str, Any]:
    return {
        "name": str(card),
        "passcode": card.passcode,
        "artworks": lookup.catalog.details(card).artworks,
        "konami_id": card.konami_id,
        "kind": card.kind.value,
        "types": sorted(card.types),
        "status": {status.format.id: str(status.label) for status in lookup.statuses(card)},
    }
