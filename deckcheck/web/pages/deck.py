"""Deck: building, with search beside the cards. Each edit is a revision."""

from flask import Blueprint, request, url_for
from werkzeug import Response

from deckcheck.app import glance, mending
from deckcheck.app.cards import profile_of
from deckcheck.app.library import decks, editing, transfer
from deckcheck.app.library.changes import Changed
from deckcheck.app.searchers import idle_searchers
from deckcheck.app.searching import CardQuery
from deckcheck.app.searching import search as search_cards
from deckcheck.app.sources import Saved
from deckcheck.captions.decklist import KIND_GROUPS, parts_of
from deckcheck.captions.prices import cost_lines
from deckcheck.catalog.roles import ROLES
from deckcheck.catalog.vocabulary import MONSTER_CARD_TYPES
from deckcheck.core.deck import Section
from deckcheck.core.message import Message
from deckcheck.web import asking, exporting
from deckcheck.web.answering import done, fragment, page, told
from deckcheck.web.asking import target, workspace

pages = Blueprint("deck", __name__, url_prefix="/decks/<name:name>")


@pages.get("")
def show(name: str) -> Response:
    opened = workspace().open(Saved(name))
    prices = glance.prices_of(opened)
    priced_on = opened.catalog.priced_on() if any(prices.values()) else None
    return page(
        "deck/build.html",
        opened=opened,
        result=opened.result(),
        parts={part.section: part for part in parts_of(opened)},
        remarks=idle_searchers(opened),
        figures=glance.key_odds(opened),
        costs=list(cost_lines(opened.deck.copies(), prices, priced_on)),
        suggestions=mending.suggestions(opened),
        kinds=KIND_GROUPS,
        frames=MONSTER_CARD_TYPES,
        role_labels=ROLES,
    )


@pages.get("/search")
def search(name: str) -> Response:
    opened = workspace().open(Saved(name))
    query = asking.query()
    is_asked = query != CardQuery() and not opened.catalog.takes_any_name
    found = search_cards(workspace(), query) if is_asked else None
    return fragment("deck/found.html", opened=opened, found=found)


@pages.get("/card")
def card(name: str) -> Response:
    opened, written = workspace().open(Saved(name)), request.args["card"]
    held = (each for each in opened.deck.copies() if asking.reference(each) == written)
    shown = next(held, None) or opened.catalog.find(written)
    return page(
        "deck/card.html",
        opened=opened,
        card=shown,
        role_labels=ROLES,
        profile=profile_of(shown, opened.catalog),
    )


@pages.post("/add")
def add(name: str) -> Response:
    to_side = asking.text("section") == Section.SIDE
    return _show(editing.add_cards(workspace(), target(name), [request.form["card"]], to_side=to_side))


@pages.post("/remove")
def remove(name: str) -> Response:
    from_side = asking.text("section") == Section.SIDE
    return _show(editing.remove_cards(workspace(), target(name), [request.form["card"]], from_side=from_side))


@pages.post("/move")
def move(name: str) -> Response:
    section = asking.one_of(Section, asking.text("section"))
    return _show(editing.move_cards(workspace(), target(name), [request.form["card"]], to=section))


@pages.post("/mend")
def mend(name: str) -> Response:
    return _show(editing.mend_card(workspace(), target(name), asking.text("written"), asking.text("meant")))


@pages.post("/undo")
def undo(name: str) -> Response:
    changed, reached = decks.step_back(workspace(), target(name), asking.number("reached"))
    return done(url_for(".show", name=name, reached=reached), *told(changed))


@pages.post("/format")
def set_format(name: str) -> Response:
    return _show(editing.set_format(workspace(), target(name), asking.text("format")))


@pages.get("/files")
def files(name: str) -> Response:
    return page("deck/files.html", opened=workspace().open(Saved(name)), kinds=exporting.CHOICES)


@pages.route("/export", methods=["GET", "POST"])
def export(name: str) -> Response:
    return exporting.deck_file(asking.saved_deck(name))


@pages.post("/import")
def import_(name: str) -> Response:
    return _show(transfer.import_over(workspace(), target(name), asking.uploads()[0]))


@pages.post("/rename")
def rename(name: str) -> Response:
    renamed = decks.rename_deck(workspace(), target(name), asking.text("name"))
    return done(url_for(".show", name=renamed.revision.name))


@pages.post("/copy")
def copy(name: str) -> Response:
    return _show(decks.copy_deck(workspace(), name, asking.text("name")))


@pages.post("/delete")
def delete(name: str) -> Response:
    deleted = decks.delete_deck(workspace(), target(name))
    told_of = Message("{name} is deleted. You can bring it back from the deleted decks.", name=deleted.name)
    return done(url_for("home.show"), told_of)


def _show(changed: Changed) -> Response:
    return done(url_for(".show", name=changed.revision.name), *told(changed))
