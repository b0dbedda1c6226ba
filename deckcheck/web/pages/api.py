"""The routes for programs. Unlike the pages', they are fixed once released."""

from dataclasses import replace
from typing import Any

from flask import Blueprint, abort, request

from deckcheck.app import searching
from deckcheck.app.events.checking import Event
from deckcheck.app.library.decks import list_decks
from deckcheck.app.library.transfer import saved_document
from deckcheck.app.sources import Upload
from deckcheck.core.errors import InputError
from deckcheck.core.message import Message
from deckcheck.documents.cards import cards_document
from deckcheck.documents.check import check_json, checked_json, deck_json
from deckcheck.web.asking import number, query, workspace

pages = Blueprint("api", __name__, url_prefix="/api/v1")


@pages.post("/check")
def check() -> dict[str, Any]:
    upload = Upload(request.get_data(), Message("the request's body"))
    asked = replace(workspace(), points=number("points"))
    if asked.format_name or asked.points is None:  # A cap may be meant for the deck's own format.
        asked.regulation()  # Wrong rules are no deck's fault.
    checked = Event(asked, [upload], explains="explain" in request.args)
    return check_json(checked_json(each, request.args.get("lang")) for each in checked)


@pages.get("/search")
def search() -> dict[str, Any]:
    return cards_document(searching.in_every_format(workspace(), searching.search(workspace(), query())))


@pages.get("/decks")
def decks() -> dict[str, Any]:
    language = request.args.get("lang")
    return check_json(deck_json(each.result, language=language) for each in list_decks(workspace()))


@pages.get("/decks/<path:name>")
def deck(name: str) -> dict[str, Any]:
    asked = workspace()
    try:
        return saved_document(asked, name)
    except InputError as error:
        abort(404, error.message)
