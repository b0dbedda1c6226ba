"""The guide in every kind, its workbook read back, and the pocket guide for a phone."""

from flask import Blueprint, abort, request, url_for
from werkzeug import Response

from deckcheck.app.siding.guide import import_plans, siding_guide
from deckcheck.app.siding.sketching import with_some_goals
from deckcheck.captions.side import guide as words
from deckcheck.captions.side.plans import import_report
from deckcheck.core.errors import InputError
from deckcheck.core.message import Advice, Message
from deckcheck.exports.side import guide as side_guide
from deckcheck.exports.side import pocket as pocket_guide
from deckcheck.siding.guide import Guide
from deckcheck.siding.plans import by_matchup
from deckcheck.web import asking
from deckcheck.web.answering import done, download, notes, page
from deckcheck.web.asking import workspace
from deckcheck.web.site import site

pages = Blueprint("guide", __name__)

_OWN_STYLES = "default-src 'none'; style-src 'unsafe-inline'; base-uri 'none'; frame-ancestors 'none'"
"""The pocket guide is one file, and so holds its styles."""


@pages.get("/guide")
def show(name: str) -> Response:
    opened = asking.saved_deck(name)
    guide, said = siding_guide(opened)
    return page(
        "side/guide.html",
        notices=notes(said),
        opened=opened,
        matrix=words.matrix_of(guide),
        matchups=by_matchup(opened.deck.plans),
        link=site().link(url_for(".pocket", name=name)) if site().key else None,
        words=words,
    )


@pages.get("/guide.<kind>")
def export(name: str, kind: str) -> Response:
    write = side_guide.WRITERS.get(f".{kind}") or abort(404)
    guide = siding_guide(asking.saved_deck(name)).guide
    return download(write(guide if kind == "xlsx" else _with_plans(guide)), f"{name}-guide", kind)


@pages.post("/import")
def import_(name: str) -> Response:
    workbook, replaces = asking.uploads()[0], "replaces" in request.form
    imported = import_plans(
        workspace(), asking.saved_deck(name), workbook, replaces=replaces, based_on=asking.number("based_on")
    )
    return done(url_for(".show", name=name), *import_report(imported, workbook.label, replaces=replaces))


@pages.get("/pocket")
def pocket(name: str) -> Response:
    links = [
        (Message("Save for offline"), url_for(".pocket_file", name=name, kind="html")),
        (Message("Pictures"), url_for(".show", name=name, _anchor="pictures")),
    ]
    html = pocket_guide.pocket_page(_pocket(name), links)
    return Response(html, mimetype="text/html", headers={"Content-Security-Policy": _OWN_STYLES})


@pages.get("/pocket.<kind>")
def pocket_file(name: str, kind: str) -> Response:
    guide, matchup = _pocket(name), request.args.get("matchup", "")
    if kind == "png" and matchup in by_matchup(guide.deck.plans):
        return download(pocket_guide.pocket_picture(guide, matchup), f"{name}-{matchup}", kind)
    write = pocket_guide.WRITERS.get(f".{kind}") or abort(404)
    return download(write(guide), f"{name}-pocket", kind)


def _pocket(name: str) -> Guide:
    return _with_plans(siding_guide(with_some_goals(asking.saved_deck(name))).guide)


def _with_plans(guide: Guide) -> Guide:
    if not guide.reviews:
        problem = Message("{deck} has no plans yet.", deck=guide.deck.name)
        raise InputError(problem, Advice("make-plan", "`deckcheck side plan` makes one."))
    return guide
