"""Making plans by tapping cards, with suggestions; their audit; and the table check."""

from typing import Any

from flask import Blueprint, request, url_for
from werkzeug import Response

from deckcheck.app.siding import sketching
from deckcheck.app.siding.guide import audit_plans
from deckcheck.app.siding.matches import known_matchups, match_log
from deckcheck.app.siding.plans import remove_plans
from deckcheck.app.siding.preparing import kept_field
from deckcheck.app.siding.sketching import Sketch
from deckcheck.app.siding.storing import store_plans
from deckcheck.app.siding.verifying import verify_deck
from deckcheck.app.workspace import OpenDeck
from deckcheck.captions import chances
from deckcheck.captions.side import plans as words
from deckcheck.core.deck import Going, Plan
from deckcheck.core.message import Message
from deckcheck.siding.plans import by_matchup, plans_for, title_of
from deckcheck.siding.rules import problems_of
from deckcheck.siding.shares import read_shares
from deckcheck.web import asking
from deckcheck.web.answering import done, fragment, page
from deckcheck.web.asking import workspace
from deckcheck.web.pages.side.picking import current_deck, going, picked

pages = Blueprint("plans", __name__)

_MOST_SWAPS = 6


@pages.get("")
def show(name: str) -> Response:
    opened = asking.saved_deck(name)
    first = next(iter(opened.deck.plans), None)
    matchup = asking.text("matchup") or (first.matchup if first else "")
    order = going() if asking.text("going") else first.going if first else Going.SECOND
    field = kept_field(workspace(), opened)
    known = known_matchups(opened, match_log(workspace(), opened), list(field.shares) if field else ())
    sketch = sketching.sketch_for(opened, matchup, order) if matchup else None
    unplanned = [each for each in known if not plans_for(opened.deck, each)]
    return page(
        "side/plans.html", **_editor(opened, sketch), unplanned=unplanned, swaps=range(1, _MOST_SWAPS + 1)
    )


@pages.post("/plan")
def edit(name: str) -> Response:
    opened = current_deck(name)
    plan = _plan(opened, going())
    if saved := sketching.save_sketch(workspace(), opened, plan, opened.revision):
        opened = asking.saved_deck(name)
    return fragment("side/edited.html", **_editor(opened, sketching.sketch_of(opened, saved or plan)))


@pages.post("/take")
def take(name: str) -> Response:
    """A suggestion, or the plan of the other turn order."""
    opened = current_deck(name)
    (plan,) = store_plans(workspace(), opened, [_plan(opened, going())], based_on=opened.revision)
    address = url_for(".show", name=name, matchup=plan.matchup, going=plan.going)
    return done(address, Message("Saved the plan for {plan}.", plan=title_of(plan)))


@pages.post("/remove")
def remove(name: str) -> Response:
    opened = current_deck(name)
    summary = remove_plans(workspace(), opened, asking.text("matchup"), going(), opened.revision)
    return done(url_for(".show", name=name), summary)


@pages.post("/suggest")
def suggest(name: str) -> Response:
    # These load numpy.
    from deckcheck.app.siding import suggesting
    from deckcheck.captions.side import suggestions

    opened = current_deck(name)
    suggested = suggesting.suggest(
        opened,
        asking.text("goal"),
        going(),
        min(asking.number("swaps") or 1, _MOST_SWAPS),
        suggesting.cards_or_tags(opened, list(filter(None, map(str.strip, asking.text("keep").split(";"))))),
        keeps_engine="keeps_engine" in request.form,
    )
    return fragment(
        "side/suggestions.html",
        suggested=suggested,
        name=name,
        matchup=asking.text("matchup"),
        words=suggestions,
        chances=chances,
    )


@pages.get("/audit")
def audit(name: str) -> Response:
    opened = asking.saved_deck(name)
    field = kept_field(workspace(), opened)
    offered = {"field": field.shares if field else {}, "met": match_log(workspace(), opened).shares}
    typed = zip(request.args.getlist("matchup"), request.args.getlist("share"), strict=False)
    texts = [f"{matchup}={share.strip().removesuffix('%')}%" for matchup, share in typed if share.strip()]
    chosen = asking.text("shares") or ("" if "share" in request.args else "field")
    shares = offered.get(chosen) or read_shares(texts, Message("The shares"))
    return page(
        "side/audit.html",
        opened=opened,
        audit=audit_plans(opened, shares),
        offered=offered,
        chosen=chosen,
        words=words,
    )


@pages.post("/verify")
def verify(name: str) -> Response:
    verified = verify_deck(workspace(), asking.saved_deck(name), asking.uploads()[0])
    return fragment("side/verified.html", verified=verified, words=words)


def _plan(opened: OpenDeck, order: Going) -> Plan:
    return Plan(asking.text("matchup"), order, *picked(opened), "\n".join(asking.text("note").splitlines()))


def _editor(opened: OpenDeck, sketch: Sketch | None) -> dict[str, Any]:
    deck = opened.deck
    matchups = by_matchup(deck.plans)
    if sketch and not plans_for(deck, sketch.plan.matchup):
        matchups[sketch.plan.matchup] = []
    return {
        "opened": opened,
        "name": deck.name,
        "sketch": sketch,
        "matchups": matchups,
        "plans": {plan.going: plan for plan in plans_for(deck, sketch.plan.matchup)} if sketch else {},
        "stale": [plan for plan in deck.plans if problems_of(deck, plan)],
        "chances": chances,
    }
