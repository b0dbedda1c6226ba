"""The documents of a list, of the changes between two, and of one card's past."""

from datetime import date
from typing import Any

from deckcheck.app.banlists import ListChanges, Listing, Past
from deckcheck.core.card import Card
from deckcheck.legality.lists.banlist import Banlist

VERSION = 1


def list_json(listing: Listing) -> dict[str, Any]:
    banlist = listing.banlist
    return _list(banlist, [_card(card) | {"value": banlist.value(key)} for key, card in listing.cards])


def list_changes_json(changes: ListChanges) -> dict[str, Any]:
    before, after = changes.before, changes.after
    cards = [
        _card(card) | {"before": before.value(key), "value": after.value(key)} for key, card in changes.cards
    ]
    return _list(after, cards) | {"before": _day(before.effective)}


def past_json(past: Past) -> dict[str, Any]:
    changes = [
        {"list": history.name, "unit": history.unit.value, "date": _day(day), "value": value}
        for history, day, value in past.changes
    ]
    return {"version": VERSION, "card": _card(past.card), "changes": changes}


def _list(banlist: Banlist, cards: list[dict[str, Any]]) -> dict[str, Any]:
    unit = banlist.history.unit.value
    return {"version": VERSION, "unit": unit, "banlist": _day(banlist.effective), "cards": cards}


def _card(card: Card) -> dict[str, Any]:
    return {"passcode": card.passcode, "name": str(card)}


def _day(day: date | None) -> str | None:
    return None if day in (None, date.min) else str(day)
