"""The best fifteen, which follows the wishes as they are edited."""

from dataclasses import replace
from functools import partial
from typing import Any

from flask import Blueprint, abort, request, url_for
from werkzeug import Response

from deckcheck.app.desk.events import list_events
from deckcheck.app.siding import building, preparing
from deckcheck.app.siding.building import Built
from deckcheck.app.siding.matches import match_log, shares_met
from deckcheck.app.workspace import OpenDeck
from deckcheck.captions.side import fifteen as words
from deckcheck.core.card import Card
from deckcheck.core.deck import Going
from deckcheck.core.errors import InputError
from deckcheck.core.message import Message
from deckcheck.exports.side.wishes import WRITERS, WishList
from deckcheck.siding.fifteen.document import number_in, share_in, slots_in
from deckcheck.siding.fifteen.wishes import Wish, Wishes
from deckcheck.web import asking
from deckcheck.web.answering import Notice, done, download, fragment, notes, page, told
from deckcheck.web.asking import workspace
from deckcheck.web.pages.side.picking import current_deck

pages = Blueprint("fifteen", __name__)


@pages.get("/fifteen")
def show(name: str) -> Response:
    opened = asking.saved_deck(name)
    kept = preparing.preparation(workspace(), opened)
    if (wishes := kept.wishes) is None:
        return page("side/no-wishes.html", opened=opened, events=list_events(workspace()))
    columns = wishes.of(asking.text("matchup")) or wishes.of(wishes.columns[0].matchup)

    def rank(card: Card) -> tuple[bool, float]:
        """One that was just added comes first."""
        return asking.reference(card) != asking.text("card"), -max(
            wish.values.get(card, 0) for wish in columns
        )

    return page(
        "side/fifteen.html",
        **_result(opened, wishes),
        kept=kept,
        columns=columns,
        cards=sorted(wishes.candidates, key=rank),
        has_played=bool(match_log(workspace(), opened).rounds),
    )


@pages.post("/fifteen")
def save(name: str) -> Response:
    opened = current_deck(name)
    changed = building.save_side(workspace(), _built(opened, _wishes(opened)), opened.revision)
    return done(url_for("side.plans.show", name=name), *told(changed))


@pages.post("/wishes/values")
def set_values(name: str) -> Response:
    opened = asking.saved_deck(name)
    card, values = (
        opened.catalog.find(asking.text("card")),
        {each: number_in(asking.text(each)) for each in Going},
    )
    change = partial(preparing.with_values, matchup=asking.text("matchup"), card=card, values=values)
    preparing.edit_wishes(workspace(), opened, change)
    return fragment("side/built.html", **_result(opened, _wishes(opened)))


@pages.post("/wishes/matchup")
def set_matchup(name: str) -> Response:
    opened, going, extra = (
        asking.saved_deck(name),
        asking.one_of(Going, asking.text("going")),
        asking.text("extra"),
    )
    share, slots = share_in(asking.text("share")), slots_in(asking.text("slots"))

    def change(wish: Wish) -> Wish:
        if wish.going is not going:
            return wish
        return replace(wish, share=share, slots=slots, extra_slots=slots_in(extra) if extra else None)

    preparing.edit_wishes(
        workspace(), opened, partial(preparing.with_columns, matchup=asking.text("matchup"), change=change)
    )
    return fragment("side/built.html", **_result(opened, _wishes(opened)))


@pages.post("/wishes/candidates")
def add_candidate(name: str) -> Response:
    opened = asking.saved_deck(name)
    card = opened.catalog.find(asking.text("card"))
    preparing.edit_wishes(workspace(), opened, partial(preparing.with_candidate, card=card))
    return _show(
        name, Message("{card} is a candidate: give it its values.", card=card), card=asking.reference(card)
    )


@pages.post("/wishes/matchups")
def add_matchup(name: str) -> Response:
    matchup = asking.text("new")
    preparing.edit_wishes(
        workspace(), asking.saved_deck(name), partial(preparing.with_matchup, matchup=matchup)
    )
    return _show(name, Message("It starts from the mean of the others."), matchup=matchup)


@pages.post("/wishes/remove")
def remove_matchup(name: str) -> Response:
    change = partial(preparing.without_matchup, matchup=asking.text("matchup"))
    preparing.edit_wishes(workspace(), asking.saved_deck(name), change)
    return _show(name, matchup=None)


@pages.post("/wishes/met")
def take_shares(name: str) -> Response:
    opened = asking.saved_deck(name)
    shares = shares_met(workspace(), opened)
    preparing.edit_wishes(workspace(), opened, lambda wishes: wishes.with_shares(shares))
    return _show(name, Message("The shares are now those of the match log."))


@pages.post("/wishes/start")
def start(name: str) -> Response:
    """From the deck's plans, or else again from the field."""
    opened = asking.saved_deck(name)
    wishes = preparing.wishes_from_plans(opened) if asking.text("from") == "plans" else None
    preparing.keep_wishes(workspace(), opened, wishes)
    return _show(name)


@pages.post("/wishes/import")
def import_(name: str) -> Response:
    opened = asking.saved_deck(name)
    wishes = building.read_wishes(asking.uploads()[0], opened.catalog)
    preparing.keep_wishes(workspace(), opened, wishes)
    return _show(name, Message("The wishes are imported."), *notes(wishes.doubts))


@pages.get("/wishes.<kind>")
def export(name: str, kind: str) -> Response:
    opened, write = asking.saved_deck(name), WRITERS.get(f".{kind}") or abort(404)
    kept = preparing.preparation(workspace(), opened)
    wish_list = WishList(
        kept.wishes or abort(404), opened.catalog, kept.field.opponents if kept.field else ()
    )
    return download(write(wish_list), f"{name}-wishes", kind)


def _wishes(opened: OpenDeck) -> Wishes:
    return preparing.preparation(workspace(), opened).wishes or abort(404)


def _built(opened: OpenDeck, wishes: Wishes) -> Built:
    kept = building.cards_to_keep(opened, wishes, list(filter(str.strip, request.args.getlist("keep"))))
    return building.build_side(workspace(), opened, wishes, kept, only_owned="owned" in request.args)


def _result(opened: OpenDeck, wishes: Wishes) -> dict[str, Any]:
    values = {"opened": opened, "name": opened.deck.name, "wishes": wishes, "view": _view(), "words": words}
    try:
        return {**values, "built": _built(opened, wishes)}
    except InputError as error:  # The page must stay, to let its choices be changed.
        return {**values, "built": None, "problem": error.message}


def _view() -> dict[str, Any]:
    """What the address says of the page, which each of its links and forms passes on."""
    return {key: request.args.getlist(key) for key in ("matchup", "keep", "owned")}


def _show(name: str, *notices: Notice | Message, **changes: Any) -> Response:
    return done(url_for(".show", name=name, **_view() | changes), *notices)
