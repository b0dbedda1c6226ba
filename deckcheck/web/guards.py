"""Who gets in, and what a page may load."""

import secrets
from collections.abc import Callable
from typing import Any, TypeVar
from urllib.parse import urlencode

from flask import abort, current_app, redirect, request
from werkzeug import Response

from deckcheck.core.message import Message
from deckcheck.web.site import site

View = TypeVar("View", bound=Callable[..., Any])

_HEADERS = {
    "Content-Security-Policy": (
        "default-src 'none'; script-src 'self'; style-src 'self'; img-src 'self'; connect-src 'self'; "
        "form-action 'self'; base-uri 'none'; frame-ancestors 'none'"
    ),
    "Cross-Origin-Resource-Policy": "same-origin",
    "Referrer-Policy": "same-origin",
    "X-Content-Type-Options": "nosniff",
    "Cache-Control": "no-store",
}
_WITH_OWN_KEY: set[Callable[..., Any]] = set()


def has_own_key(view: View) -> View:
    """For a page that players may open. It must check a key of its own, and show nothing else."""
    _WITH_OWN_KEY.add(view)
    return view


def admit() -> Response | None:
    host = request.headers.get("Host", "").lower()
    if host not in site().hosts:
        abort(403, Message("This address is not the server's own. Use the one that deckcheck printed."))
    if request.method not in ("GET", "HEAD") and _is_from_elsewhere(host):
        abort(403, Message("Another site tried to make a change. Nothing was changed."))
    if not site().key or current_app.view_functions.get(request.endpoint or "") in _WITH_OWN_KEY:
        return None
    if not any(map(_is_the_key, (request.args.get("key", ""), request.cookies.get(_key_cookie(), "")))):
        abort(403, Message("This page needs its key. Scan the QR code again, or use the whole address."))
    if "key" in request.args and request.method == "GET" and request.blueprint != "api":
        # The key is now a cookie, and need not stay in the address bar.
        query = urlencode([pair for pair in request.args.items(multi=True) if pair[0] != "key"])
        return redirect(f"{request.base_url}?{query}".removesuffix("?"))
    return None


def protect(response: Response) -> Response:
    for name, value in _HEADERS.items():
        response.headers.setdefault(name, value)
    if site().key and _is_the_key(request.args.get("key", "")):
        response.set_cookie(_key_cookie(), site().key, httponly=True, samesite="Lax")
    return response


def _is_from_elsewhere(host: str) -> bool:
    """A program that is no browser sends neither header."""
    origin = request.headers.get("Origin", f"http://{host}").lower()
    return origin != f"http://{host}" or request.headers.get("Sec-Fetch-Site") in ("cross-site", "same-site")


def _is_the_key(text: str) -> bool:
    return secrets.compare_digest(text.encode(errors="replace"), site().key.encode())


def _key_cookie() -> str:
    """Servers on one machine share their cookies."""
    return f"key-{site().hosts[0].rpartition(':')[2]}"
