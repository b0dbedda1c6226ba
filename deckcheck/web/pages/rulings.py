"""Rulings: a written position, played step by step."""

import json

from flask import Blueprint, url_for
from werkzeug import Response

from deckcheck.app.playing.rulings import Scenario, Shipped, open_scenario, rule_on, shipped_scenarios
from deckcheck.captions import playing
from deckcheck.core import limits
from deckcheck.web import asking
from deckcheck.web.answering import done, page
from deckcheck.web.asking import workspace
from deckcheck.web.site import Shelf

pages = Blueprint("rulings", __name__, url_prefix="/rulings")

_sent = Shelf[Scenario](room=20)


@pages.get("")
def show() -> Response:
    return page("playing/rulings.html", scenarios=shipped_scenarios())


@pages.get("/<label>")
def shipped(label: str) -> Response:
    return _ruling(open_scenario(Shipped(label)))


@pages.post("")
def send() -> Response:
    upload = asking.uploads()[0]
    limits.RULES_FILE.enforce(len(upload.data), upload.label)
    scenario = open_scenario(upload)
    rule_on(workspace(), scenario)  # A fault is told while the form still holds the text.
    return done(url_for(".own", token=_sent.put(scenario)))


@pages.get("/own/<token>")
def own(token: str) -> Response:
    return _ruling(_sent[token])


def _ruling(scenario: Scenario) -> Response:
    ruling, written = (
        rule_on(workspace(), scenario),
        json.dumps(scenario.document, indent=2, ensure_ascii=False),
    )
    return page("playing/ruling.html", ruling=ruling, written=written, captions=playing)
