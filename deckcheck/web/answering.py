"""The kinds of answer: a page, a file, or word that a change is done."""

from collections.abc import Iterable
from io import BytesIO
from typing import Literal, NamedTuple

from flask import current_app, redirect, request, send_file
from werkzeug import Response

from deckcheck.app.library.changes import Changed
from deckcheck.captions.library import change_line
from deckcheck.core import files
from deckcheck.core.language import ENGLISH, translated_languages, voice
from deckcheck.core.message import Message
from deckcheck.web.site import Shelf

_NOTICES_COOKIE = "notices"


class Notice(NamedTuple):
    message: Message
    kind: Literal["done", "note", "error"] = "done"


_notices = Shelf[list[Notice]](room=200)


def page(template: str, status: int = 200, notices: Iterable[Notice] = (), **values: object) -> Response:
    """With the notices that the last change left."""
    left = _notices.take(request.cookies.get(_NOTICES_COOKIE, "")) or []
    return fragment(template, status, notices=[*left, *notices], page_language=page_language(), **values)


def page_language() -> str:
    return voice().language if voice().language in translated_languages() else ENGLISH


def fragment(template: str, status: int = 200, **values: object) -> Response:
    html = current_app.extensions["templates"].get_template(template).render(**values)
    return Response(html.encode(errors="replace"), status, mimetype="text/html")


def done(address: str, *notices: Notice | Message, status: int = 204) -> Response:
    """The end of every change: go to `address`, or with none stay, and tell there what was done."""
    if is_live():
        response = Response(status=status, headers={"Location": address})
    else:
        response = redirect(address or came_from(), 303)
    every = (each if isinstance(each, Notice) else Notice(each) for each in notices)
    if told := [each for each in every if each.message]:
        response.set_cookie(_NOTICES_COOKIE, _notices.put(told), httponly=True, samesite="Strict")
    return response


def notes(messages: Iterable[Message]) -> list[Notice]:
    return [Notice(message, "note") for message in messages]


def told(changed: Changed) -> list[Notice]:
    return [Notice(changed.summary or change_line(changed)), *notes(changed.notes)]


def download(data: bytes, name: str, ending: str) -> Response:
    filename = f"{files.safe_stem(name)}.{ending}"
    return send_file(BytesIO(data), as_attachment=True, download_name=filename)


def came_from() -> str:
    back = request.referrer or ""
    return back if back.startswith(request.host_url) else "/"


def is_live() -> bool:
    """Whether `live.js` sent the request, and will update the page in place."""
    return "X-Live" in request.headers
