"""What each searcher of a deck finds in it."""

from collections import Counter
from collections.abc import Iterable, Sequence
from typing import NamedTuple

from deckcheck.app.workspace import OpenDeck
from deckcheck.catalog import Catalog
from deckcheck.catalog.texts import GET_TEXTS, NO_TEXTS
from deckcheck.core.card import Card
from deckcheck.core.deck import Entry
from deckcheck.core.errors import InputError
from deckcheck.core.message import Message, Plural
from deckcheck.core.phrases import series


class Searcher(NamedTuple):
    card: Card
    surely: Sequence[Card]
    perhaps: Sequence[Card]
    """These fit or not by what else is in play."""
    is_certain: bool
    """All of its text was understood, and every card of the Main Deck has its own."""


class Searchers(NamedTuple):
    every: Sequence[Searcher]
    notes: Sequence[Message]
    """What was left out."""


def searchers_in(opened: OpenDeck) -> Searchers:
    catalog = opened.catalog
    if catalog.takes_any_name:
        raise InputError(Message("{format} has no list of cards to search.", format=opened.format.name))
    if not catalog.has_texts:
        raise InputError(NO_TEXTS, GET_TEXTS)
    notes = catalog.text_notes()
    if unread := [card for card in opened.deck.copies() if not catalog.knows_text(card)]:
        notes.append(Message("Left out, for want of their text: {cards}.", cards=series(unread)))
    return Searchers(_searchers(opened.deck.copies(), _copies(opened.deck.main), catalog), notes)


def idle_searchers(opened: OpenDeck) -> list[Message]:
    """A warning of those that surely find nothing, even after siding; or none.

    Extra Deck monsters are left out: half of all tournament decks play one for its other effects.
    """
    deck = opened.deck
    in_play, within_reach = _copies(deck.main), _copies([*deck.main, *deck.side])
    searchers = _searchers(in_play, within_reach, opened.catalog) if deck.main else []
    idle = [each.card for each in searchers if each.is_certain and not each.surely and not each.perhaps]
    if not idle:
        return []
    return [
        Plural(
            "{cards} searches the Deck, and this one has nothing for it to find.",
            "These search the Deck, and this one has nothing for them to find: {cards}.",
            len(idle),
            cards=series(idle),
        )
    ]


def _searchers(cards: Iterable[Card], targets: Counter[Card], catalog: Catalog) -> list[Searcher]:
    searching = [card for card in cards if "search" in catalog.roles(card)]
    is_all_known = all(map(catalog.knows_text, targets))
    searchers = []
    for card in searching:
        found = catalog.finds(card, targets - Counter([card]))
        surely = dict.fromkeys(each.target for each in found if each.is_sure)
        perhaps = dict.fromkeys(each.target for each in found if each.target not in surely)
        searchers.append(Searcher(card, [*surely], [*perhaps], is_all_known and catalog.understands(card)))
    return searchers


def _copies(entries: Iterable[Entry]) -> Counter[Card]:
    copies = Counter[Card]()
    for entry in entries:
        copies[entry.card] += entry.copies
    return copies
