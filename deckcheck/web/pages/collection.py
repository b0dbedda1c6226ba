"""Collection: the cards that a player owns, and what each deck lacks."""

from dataclasses import replace

from flask import Blueprint, request, url_for
from werkzeug import Response

from deckcheck.app.library import collection
from deckcheck.app.library.decks import deck_names
from deckcheck.app.opening import open_whole
from deckcheck.app.sources import Saved
from deckcheck.app.workspace import Workspace
from deckcheck.captions import cards
from deckcheck.captions import collection as captions
from deckcheck.core.language import ENGLISH
from deckcheck.core.message import tr
from deckcheck.core.phrases import lines
from deckcheck.core.text import fold
from deckcheck.exports.collection import COLLECTION_FILES, MISSING_FILES
from deckcheck.web import asking
from deckcheck.web.answering import Notice, done, download, notes, page
from deckcheck.web.asking import workspace

pages = Blueprint("collection", __name__, url_prefix="/collection")

_MOST_SHOWN = 100


@pages.get("")
def show() -> Response:
    owned, words = collection.owned_cards(workspace()), list(map(fold, asking.text("q").split()))
    found = [card for card in owned if all(word in fold(f"{card} {card.name}") for word in words)]
    return page(
        "collection.html",
        owned=owned,
        found=found[:_MOST_SHOWN],
        hidden=len(found[_MOST_SHOWN:]),
        names=deck_names(workspace()),
        missing=_missing(workspace()) if "deck" in request.args else None,
        captions=captions,
        price_of=cards.price_in_a_list,
    )


@pages.post("/import")
def import_() -> Response:
    stocked = collection.import_collection(workspace(), asking.uploads(), adds=asking.is_on("adds"))
    notices = []
    for file, matches in stocked.files:
        notices.append(Notice(captions.imported_line(file, matches)))
        if matches.problems:
            notices.append(Notice(lines([captions.unmatched_heading(matches), *matches.problems]), "note"))
        notices += notes([lines(finding.message for finding in matches.notes)])
    return done(url_for(".show"), *notices, *notes(stocked.remarks))


@pages.post("/add")
def add() -> Response:
    return _changed(collection.add_owned(workspace(), [asking.text("card")]))


@pages.post("/remove")
def remove() -> Response:
    return _changed(collection.remove_owned(workspace(), [asking.text("card")]))


@pages.get("/export")
def export() -> Response:
    ending = asking.one_of(COLLECTION_FILES, asking.text("kind"))
    data = COLLECTION_FILES[ending](collection.owned_cards(_for(ending)))
    return download(data, tr("Collection"), "lflist.conf" if ending == ".conf" else ending.lstrip("."))


@pages.get("/missing")
def missing() -> Response:
    ending = asking.one_of(MISSING_FILES, asking.text("kind"))
    data = MISSING_FILES[ending](_missing(_for(ending)))
    if ending == ".txt" and "download" not in request.args:
        return page("copy.html", name=tr("Buy list"), text=data.decode())
    return download(data, tr("Missing"), ending.lstrip("."))


def _missing(asked: Workspace) -> collection.Missing:
    names = request.args.getlist("deck") or [request.args["deck"]]
    decks = [open_whole(asked, Saved(name)) for name in names]
    return collection.missing_cards(asked, decks, together=asking.is_on("together"))


def _for(ending: str) -> Workspace:
    """Shops and simulators read English names."""
    return workspace() if ending == ".xlsx" else replace(workspace(), language=ENGLISH)


def _changed(counted: list[collection.Counted]) -> Response:
    return done("", *map(captions.counted_line, counted))
