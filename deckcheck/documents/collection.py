"""The document of `collection-missing.schema.json`."""

from typing import Any

from deckcheck.app.library.collection import Missing

VERSION = 1


def missing_json(missing: Missing) -> dict[str, Any]:
    cards = [
        {
            "name": need.card.local_name or need.card.name or None,
            "passcode": need.card.passcode,
            "needed": need.needed,
            "owned": need.owned,
            "missing": need.missing,
            "prices": dict(need.prices),
            "decks": need.decks,
        }
        for need in missing.needs
    ]
    return {"version": VERSION, "cards": cards, "prices_date": missing.priced_on and str(missing.priced_on)}
