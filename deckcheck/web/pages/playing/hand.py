"""An opening hand, and the ways on from it."""

from flask import Blueprint, redirect
from werkzeug import Response

from deckcheck.app.playing.dealing import deal_hands, new_seed
from deckcheck.app.playing.duel_game import DUEL
from deckcheck.siding.plans import by_matchup
from deckcheck.web import asking
from deckcheck.web.answering import page
from deckcheck.web.pages.playing.deals import deal_of

pages = Blueprint("hand", __name__)

_HAND_TRAPS = (14558127, 97268402, 10045474, 94145021, 27204311)
"""Ash Blossom, Effect Veiler, Infinite Impermanence, Droll & Lock Bird and Nibiru."""


@pages.get("")
def show(name: str) -> Response:
    deal = deal_of(name)
    if not asking.text("seed"):
        return redirect(deal.address("hand.show", revision=None))
    return page(
        "playing/hand.html",
        opened=deal.opened,
        deal=deal,
        hand=deal_hands(deal.setup, deal.seed)[deal.seed],
        matchups=list(by_matchup(deal.opened.deck.plans)),
        threats=list(filter(None, map(deal.opened.catalog.by_passcode, _HAND_TRAPS))),
        has_lines=deal.setup.game is DUEL,
        next_seed=new_seed(),
    )
