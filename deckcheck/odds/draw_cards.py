"""Which of a deck's cards dig for a goal on the first turn, according to their effect scripts."""

from typing import NamedTuple

from deckcheck.core.card import Card, Kind
from deckcheck.core.deck import Deck, Section
from deckcheck.core.message import NOTHING, Advice, Message, Plural
from deckcheck.duel.scripts import Scripts
from deckcheck.duel.scripts.digging import Dig, digs_of
from deckcheck.legality.rules.skills import dealt
from deckcheck.odds.digging import Digs

_MOST_DRAWS = 3


class DrawCards(NamedTuple):
    played: Digs
    left_out: dict[Card, Message]
    """The cards whose scripts dig but that are never played, with the reason."""


def draw_cards_of(deck: Deck, scripts: Scripts) -> DrawCards:
    played, left_out = {}, {}
    for card in dealt(deck):
        script = scripts.find(card)
        digs = digs_of(script) if script else []
        obstacles = [_obstacle(dig, scripts.completed(card), deck) for dig in digs]
        if usable := [dig for dig, obstacle in zip(digs, obstacles, strict=True) if not obstacle]:
            played[card] = usable
        elif digs:
            left_out[card] = obstacles[-1]
    return DrawCards(played, left_out)


def _obstacle(dig: Dig, card: Card, deck: Deck) -> Message:
    if card.kind is Kind.TRAP:
        return Message("a Trap must wait a turn")
    if dig.searches:
        return Advice("searches-in-trials", "searches are only played in goldfish games")
    if not dig.is_plain or dig.draws > _MOST_DRAWS or (dig.excavates and (dig.draws or dig.deck_cost)):
        return Advice("effect-in-trials", "its effect is only played in goldfish games")
    if dig.extra_cost > deck.size(Section.EXTRA):
        return Plural("it needs {count} Extra Deck card", "it needs {count} Extra Deck cards", dig.extra_cost)
    return NOTHING
