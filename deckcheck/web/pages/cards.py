"""Cards: searching, and all that is known of one."""

from dataclasses import replace

from flask import Blueprint
from werkzeug import Response

from deckcheck.app.banlists import past_of
from deckcheck.app.cards import look_up, profile_of
from deckcheck.app.searching import search
from deckcheck.captions import banlists, cards
from deckcheck.catalog import vocabulary
from deckcheck.catalog.roles import ROLES
from deckcheck.core.errors import InputError
from deckcheck.web import asking
from deckcheck.web.answering import page
from deckcheck.web.asking import workspace

pages = Blueprint("cards", __name__, url_prefix="/cards")

_A_PAGE = 60


@pages.get("")
def show() -> Response:
    number, asked = max(asking.number("page") or 1, 1), workspace()
    try:
        found, problem = (
            search(asked, replace(asking.query(), limit=_A_PAGE, offset=(number - 1) * _A_PAGE)),
            None,
        )
    except InputError as error:  # A filter that is only half typed is no failure of the page.
        found, problem = None, error.message
    return page(
        "cards/search.html",
        found=found,
        problem=problem,
        number=number,
        vocabulary=vocabulary,
        role_labels=ROLES,
        captions=cards,
    )


@pages.get("/<int:passcode>")
def card(passcode: int) -> Response:
    lookup = look_up(workspace(), f"{passcode:08}")
    shown = lookup.cards[0]
    return page(
        "cards/card.html",
        card=shown,
        lookup=lookup,
        profile=profile_of(shown, workspace().catalog),
        past=past_of(workspace().in_format(None), asking.reference(shown)),
        role_labels=ROLES,
        captions=cards,
        lists=banlists,
    )
