"""An opening hand, and the ways on from it."""

from flask import Blueprint, redirect
from werkzeug import Response

from deckcheck.app.playing.dealing import deal_hands, new_seed
from deckcheck.siding.plans import by_matchup
from deckcheck.web import asking
from deckcheck.web.answering import page
from deckcheck.web.pages.playing.deals import deal_of

pages = Blueprint("hand", __name__)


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
        next_seed=new_seed(),
    )
