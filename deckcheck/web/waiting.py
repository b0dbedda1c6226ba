"""A word in place of a blank page, while a new version reads the cards' texts."""

from flask import request
from werkzeug import Response

from deckcheck.app.warming import has_read_texts
from deckcheck.web.answering import fragment, is_live, page_language
from deckcheck.web.asking import workspace

PATIENCE = 3.0


def for_texts() -> Response | None:
    needs_them = request.method == "GET" and not is_live() and request.path.startswith(("/decks/", "/cards"))
    if not needs_them or has_read_texts(workspace(), PATIENCE):
        return None
    response = fragment("waiting.html", 202, notices=(), page_language=page_language())
    response.headers["Refresh"] = "1"
    return response
