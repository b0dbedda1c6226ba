"""Reading the cards that were tapped out and in."""

from flask import abort, request

from deckcheck.app.siding.sketching import refuse_stale
from deckcheck.app.sources import Saved
from deckcheck.app.workspace import OpenDeck
from deckcheck.core.card import Card
from deckcheck.core.deck import Going
from deckcheck.siding.swap import Swap
from deckcheck.web import asking


def current_deck(name: str) -> OpenDeck:
    """It must be the revision that the page showed."""
    opened = asking.saved_deck(name)
    refuse_stale(asking.workspace(), Saved(name), asking.number("based_on"))
    return opened


def going() -> Going:
    return asking.one_of(Going, asking.text("going"))


def picked(opened: OpenDeck) -> Swap:
    """From fields named `out CARD` and `in CARD`."""
    cards = {asking.reference(card): card for card in opened.deck.copies()}
    ways: dict[str, dict[Card, int]] = {"out": {}, "in": {}}
    for field in request.form:
        way, _, key = field.partition(" ")
        if way in ways and (copies := asking.number(field)):
            ways[way][cards.get(key) or abort(400)] = copies
    return Swap(ways["out"], ways["in"])
