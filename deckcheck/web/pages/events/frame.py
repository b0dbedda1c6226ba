"""What the pages of an event share."""

from collections.abc import Sequence
from typing import Generic, NamedTuple, TypeVar

from flask import Blueprint
from werkzeug import Response

from deckcheck.app.desk.desk import Desk, open_desk
from deckcheck.captions import event
from deckcheck.captions.desk import log, standing
from deckcheck.library.events.records import local_time
from deckcheck.web import asking
from deckcheck.web.answering import page

Item = TypeVar("Item")

pages = Blueprint("events", __name__, url_prefix="/events")

EVENT = "/<name:name>"
PLAYER = f"{EVENT}/players/<int(max=1000000000):number>"


class DeskPart(NamedTuple, Generic[Item]):
    """One page of a long list."""

    items: Sequence[Item]
    number: int
    pages: int


def desk_named(name: str) -> Desk:
    return open_desk(asking.workspace(), name)


def desk_page(template: str, desk: Desk, **values: object) -> Response:
    words = {"standing": standing, "log": log, "id_caption": event.id_caption, "local_time": local_time}
    return page(f"events/{template}.html", 200, (), desk=desk, name=desk.settings.name, **words, **values)


def part_of(items: Sequence[Item], size: int) -> DeskPart[Item]:
    """By the address's `page`."""
    last = max(1, -(-len(items) // size))
    number = min(max(asking.number("page") or 1, 1), last)
    return DeskPart(items[(number - 1) * size : number * size], number, last)
