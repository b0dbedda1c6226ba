"""Where players send their lists. An event's own key opens these pages, and no other."""

from contextlib import ExitStack
from typing import Any

from flask import Blueprint, abort, current_app, g, request, url_for
from werkzeug import Response

from deckcheck.app import mending
from deckcheck.app.desk import sending
from deckcheck.app.desk.arrivals import Sender
from deckcheck.app.desk.events import under
from deckcheck.app.desk.throttle import Throttle, TooOftenError
from deckcheck.app.sources import Upload
from deckcheck.captions.desk import replies, standing
from deckcheck.captions.tiles import tile_of
from deckcheck.core.errors import DeckcheckError
from deckcheck.core.language import speaking, voice
from deckcheck.core.message import Message
from deckcheck.library.events.store import NoSuchEventError
from deckcheck.web import asking
from deckcheck.web.answering import done, page
from deckcheck.web.asking import workspace
from deckcheck.web.guards import has_own_key

pages = Blueprint("sending", __name__, url_prefix="/send/<key>")

_RECEIPT_COOKIE = "receipt"
_A_MONTH = 30 * 24 * 3600
_AROUND_A_LIST = 50_000
_TOO_LARGE = Message("That is too large: the limit is {limit}.", limit=sending.LARGEST_LIST.wording)


@pages.before_request
def admit() -> None:
    try:
        g.settings = sending.event_of_link(workspace(), (request.view_args or {})["key"])
    except NoSuchEventError as error:
        abort(403, error.message)
    stack: ExitStack = g.voice
    stack.enter_context(speaking(voice()._replace(advice=replies.TO_A_PLAYER)))
    if request.method == "POST":
        current_app.extensions.setdefault("throttle", Throttle()).admit(request.remote_addr or "")
        request.max_content_length = sending.LARGEST_LIST.most + _AROUND_A_LIST


@pages.errorhandler(DeckcheckError)
def refuse(error: DeckcheckError) -> Response:
    return _page("send_failure", 429 if isinstance(error, TooOftenError) else 400, message=error.message)


@pages.errorhandler(413)
def refuse_size(error: Exception) -> Response:
    return _page("send_failure", 413, message=_TOO_LARGE)


@pages.get("/")
@has_own_key
def blank(key: str) -> Response:
    return _page("send", receipt=sending.new_receipt(), earlier=request.cookies.get(_RECEIPT_COOKIE))


@pages.post("/")
@has_own_key
def send(key: str) -> Response:
    receipt = asking.text("receipt") or sending.new_receipt()
    sender = Sender(*map(asking.text, ("name", "player_id", "address", "archetype")))
    sending.send_list(workspace(), key, receipt, sender, asking.uploads()[0])
    response = done(_address(".show", receipt=receipt), Message("Your list has been received."))
    response.set_cookie(_RECEIPT_COOKIE, receipt, _A_MONTH, path=_path(key), httponly=True, samesite="Lax")
    return response


@pages.post("/forget")
@has_own_key
def forget(key: str) -> Response:
    response = done(_address(".blank"))
    response.delete_cookie(_RECEIPT_COOKIE, path=_path(key))
    return response


@pages.get("/<receipt>")
@has_own_key
def show(key: str, receipt: str) -> Response:
    if (sent := sending.sent_with(workspace(), key, receipt)) is None:
        return _page("send_failure", 404, message=Message("No list is kept under this receipt."))
    return _page("sent", sent=sent, receipt=receipt, text=mending.as_text(Upload(sent.data, "")) or "")


@pages.post("/<receipt>")
@has_own_key
def mend(key: str, receipt: str) -> Response:
    sending.mend_list(workspace(), key, receipt, asking.text("written"), asking.text("meant"))
    return done(_address(".show", receipt=receipt), Message("Your list has been received."))


@pages.get("/static/<path:filename>")
@has_own_key
def static(key: str, filename: str) -> Response:
    return current_app.send_static_file(filename)


def _page(template: str, status: int = 200, **values: object) -> Response:
    key = g.settings.link_key
    return page(
        f"events/{template}.html",
        status,
        (),
        settings=g.settings,
        rules=under(g.settings, workspace()).regulation,
        address=_address,
        asset=lambda name: url_for(".static", key=key, filename=name),
        plain_tile=tile_of,
        standing=standing,
        replies=replies,
        **values,
    )


def _address(endpoint: str, **values: str) -> str:
    """A player's choice of language is in the address, since the switch of the other pages is not theirs."""
    asked: dict[str, Any] = {
        "key": g.settings.link_key,
        "lang": request.args.get("lang"),
        "date": None,
        **values,
    }
    return url_for(endpoint, **asked)


def _path(key: str) -> str:
    return url_for(".blank", key=key, date=None)
