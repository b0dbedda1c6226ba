"""The last handler: whatever goes wrong ends in a message, and never in a traceback."""

from flask import current_app, jsonify, request
from werkzeug import Response
from werkzeug.exceptions import HTTPException

from deckcheck.core import limits
from deckcheck.core.errors import DeckcheckError
from deckcheck.core.message import Message
from deckcheck.core.phrases import sentences
from deckcheck.library.decks import NoSuchDeckError, StaleRevisionError
from deckcheck.web.answering import Notice, done, is_live, page

_STATUSES: dict[type[DeckcheckError], int] = {NoSuchDeckError: 404, StaleRevisionError: 409}
_BY_STATUS = {
    404: Message("There is no such page. Check the address."),
    410: Message("This page was only kept for a while. Start again from the home page."),
    413: sentences(
        Message(
            "That is too large: the limits are {deck} and {sheet}.",
            deck=limits.DECK_FILE.wording,
            sheet=limits.SPREADSHEET.wording,
        ),
        Message("Nothing was changed."),
    ),
}
_NOT_UNDERSTOOD = Message("The request was not understood. Reload the page, and try again.")


def explain(error: Exception) -> Response:
    status, message = _meaning(error)
    if request.path.startswith("/api/"):
        response = jsonify(error=message.worded())
        response.status_code = status
        return response
    if isinstance(error, StaleRevisionError) and is_live():
        return done("", Notice(message, "error"), status=status)
    # Whoever was not let in cannot load the styles either.
    template = "refused.html" if status == 403 else "failure.html"
    return page(template, status, message=message)


def _meaning(error: Exception) -> tuple[int, Message]:
    if isinstance(error, DeckcheckError):
        return _STATUSES.get(type(error), 400), error.message
    if isinstance(error, HTTPException):
        status, own = error.code or 400, getattr(error, "description", None)
        return status, own if isinstance(own, Message) else _BY_STATUS.get(status, _NOT_UNDERSTOOD)
    current_app.logger.error("%s %s failed", request.method, request.endpoint, exc_info=error)
    return 500, Message("deckcheck failed unexpectedly. Please report it, with what its window has printed.")
