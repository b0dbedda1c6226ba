"""The document of `card` and `search`."""

from typing import Any

from deckcheck.app.cards import Lookup, Scripted, scripted
from deckcheck.catalog.roles import ROLES
from deckcheck.core.card import Card


def cards_document(lookup: Lookup) -> dict[str, Any]:
    scripts = scripted(lookup.workspace, lookup.cards)
    return {"version": 1, "cards": [_card(card, lookup, scripts[card]) for card in lookup.cards]}


def _card(card: Card, lookup: Lookup, script: Scripted) -> dict[str, Any]:
    catalog = lookup.workspace.catalog
    roles = catalog.roles(card)
    return {
        "name": str(card),
        "passcode": card.passcode,
        "artworks": catalog.details(card).artworks,
        "konami_id": card.konami_id,
        "kind": card.kind.value,
        "types": sorted(card.types),
        "status": {status.format.id: str(status.label) for status in lookup.statuses(card)},
        "text": catalog.text(card),
        "archetypes": catalog.archetypes(card),
        "roles": [role for role in ROLES if role in roles],
        "script": script.value,
        "prices": catalog.prices(card),
    }
