"""The drill and the match log."""

from flask import Blueprint, abort, url_for
from werkzeug import Response

from deckcheck.app.siding import drilling, matches
from deckcheck.app.siding.preparing import kept_field
from deckcheck.app.workspace import OpenDeck
from deckcheck.captions.side import practice as words
from deckcheck.captions.side.pocket import GOING
from deckcheck.core.errors import InputError
from deckcheck.core.message import Message
from deckcheck.siding.plans import find_plan
from deckcheck.siding.record import Score
from deckcheck.web import asking
from deckcheck.web.answering import done, fragment, page
from deckcheck.web.asking import workspace
from deckcheck.web.pages.side.picking import current_deck, going, picked

pages = Blueprint("practice", __name__)


@pages.get("/drill")
def drill(name: str) -> Response:
    opened = asking.saved_deck(name)
    try:
        state = _drill(opened)
    except InputError as error:
        return page("side/drill.html", opened=opened, drill=None, problem=error.message)
    return page("side/drill.html", opened=opened, drill=state, words=words, orders=GOING)


@pages.post("/drill")
def answer(name: str) -> Response:
    opened = current_deck(name)
    plan = find_plan(opened.deck, asking.text("matchup"), going())
    marked = drilling.answer(workspace(), opened, plan, picked(opened))
    return fragment(
        "side/marked.html", name=name, marked=marked, drill=_drill(opened), words=words, orders=GOING
    )


@pages.get("/log")
def log(name: str) -> Response:
    opened = asking.saved_deck(name)
    found, field = matches.match_log(workspace(), opened), kept_field(workspace(), opened)
    known = matches.known_matchups(opened, found, list(field.shares) if field else ())
    return page(
        "side/log.html", opened=opened, log=found, known=known, words=words, orders=GOING, Score=Score
    )


@pages.post("/log")
def record(name: str) -> Response:
    if not (matchup := asking.text("other") or asking.text("matchup")):
        raise InputError(Message("Choose a matchup, or name one."))
    result = asking.one_of(Score, asking.text("result"))
    played = matches.log_round(workspace(), asking.saved_deck(name), matchup, going(), result)
    return done(url_for(".log", name=name), Message("Recorded: {round}.", round=words.round_text(played)))


@pages.post("/log/remove")
def forget(name: str) -> Response:
    played = matches.forget_round(workspace(), asking.saved_deck(name), asking.number("round") or abort(400))
    return done(url_for(".log", name=name), Message("Removed: {round}.", round=words.round_text(played)))


def _drill(opened: OpenDeck) -> drilling.Drill:
    field = kept_field(workspace(), opened)
    return drilling.drill(
        workspace(), opened, asking.text("only") or None, shares=field.shares if field else None
    )
