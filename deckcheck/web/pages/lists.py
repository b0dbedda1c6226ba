"""The lists and the formats of any day."""

from flask import Blueprint, request
from werkzeug import Response

from deckcheck.app import banlists
from deckcheck.app.sources import Saved
from deckcheck.captions import banlists as captions
from deckcheck.captions.formats import size_caption
from deckcheck.core.errors import InputError
from deckcheck.web import asking
from deckcheck.web.answering import page
from deckcheck.web.asking import workspace

pages = Blueprint("lists", __name__)


@pages.get("/lists")
def show() -> Response:
    asked, since = workspace(), asking.day_in(request.args.get("since"))
    listing = changes = problem = None
    try:
        listing = banlists.list_in_force(asked)
        changes = banlists.list_changes(asked, since) if since else None
    except InputError as error:
        problem = error.message
    return page("cards/list.html", listing=listing, changes=changes, problem=problem, captions=captions)


@pages.get("/formats")
def formats() -> Response:
    return page(
        "cards/formats.html", regulations=banlists.every_format(workspace()), size_caption=size_caption
    )


@pages.get("/decks/<name:name>/formats")
def verdicts(name: str) -> Response:
    opened = workspace().open(Saved(name))
    return page("deck/formats.html", opened=opened, results=banlists.in_every_format(workspace(), opened))
