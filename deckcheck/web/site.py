"""What the requests of one server share."""

import secrets
from collections.abc import Sequence
from dataclasses import dataclass, field
from threading import Lock
from typing import Generic, TypeVar

from flask import abort, current_app

from deckcheck.app.home import Home

Item = TypeVar("Item")


@dataclass(frozen=True)
class Site:
    home: Home
    hosts: Sequence[str]
    """Each name and port that is the server's own. The first is the one to give to a phone."""
    key: str = field(default="", repr=False)
    """What every request must carry. Empty if only this machine can connect."""
    language: str | None = None
    """In place of the browser's."""
    mirror: str | None = None

    def link(self, path: str = "/", *, with_key: bool = True) -> str:
        """A whole address, for another device."""
        key = f"{'&' if '?' in path else '?'}key={self.key}" if self.key and with_key else ""
        return f"http://{self.hosts[0]}{path}{key}"


def site() -> Site:
    found: Site = current_app.extensions["site"]
    return found


class Shelf(Generic[Item]):
    """Keeps the latest few things in memory, each under a token that cannot be guessed."""

    def __init__(self, room: int) -> None:
        self._room = room
        self._items: dict[str, Item] = {}
        self._lock = Lock()

    def put(self, item: Item) -> str:
        token = secrets.token_urlsafe(12)
        with self._lock:
            self._items[token] = item
            if len(self._items) > self._room:
                del self._items[next(iter(self._items))]
        return token

    def get(self, token: str) -> Item | None:
        return self._items.get(token)

    def take(self, token: str) -> Item | None:
        with self._lock:
            return self._items.pop(token, None)

    def __getitem__(self, token: str) -> Item:
        item = self._items.get(token)
        return abort(410) if item is None else item
