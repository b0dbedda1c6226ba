"""A list as the public feed gives it, and the file in which such lists are kept."""

import json
from collections.abc import Mapping, Sequence
from datetime import date
from pathlib import Path
from typing import NamedTuple

from deckcheck.catalog.index import as_passcode
from deckcheck.core.errors import InputError
from deckcheck.core.files import decode, write_file
from deckcheck.core.message import Advice, Message
from deckcheck.legality.lists.banlist import Unit

VERSION = 1
_MOST_POINTS = 10_000


class Fetched(NamedTuple):
    """A whole list. It is stored by Konami id, so that a card that arrives later finds its entry."""

    day: date
    seen: date
    """The last day on which the feed is known to have given it as the current list."""
    values: Mapping[str, int]
    odd: Mapping[str, int | None]
    """The entries with another key than an id (a card's name, or `undefined`), or with no usable value."""


def parse(data: bytes, unit: Unit, seen: date | None) -> Fetched:
    most = _MOST_POINTS if unit is Unit.POINTS else unit.off_the_list
    try:
        document = json.loads(decode(data))
        day = date.fromisoformat(document["date"])
        entries = {
            key: value if type(value) is int and 0 <= value <= most else None
            for key, value in document["regulation"].items()
        }
    except (ValueError, KeyError, TypeError, AttributeError, RecursionError) as error:
        problem = Message("it is not a list of Konami ids with a date. The old list was kept.")
        raise InputError(problem) from error
    values = {key: value for key, value in entries.items() if as_passcode(key) and value is not None}
    odd = {key: value for key, value in entries.items() if key not in values}
    return Fetched(day, max(day, seen or day), values, odd)


def stored(home: Path, name: str) -> list[Fetched]:
    path = _path(home, name)
    if not path.is_file():
        return []
    try:
        document = json.loads(path.read_bytes())
        if document["version"] > VERSION:
            problem = Message("these lists were stored by a newer deckcheck.")
            raise InputError(problem, Message("Upgrade deckcheck.")).at(path)
        return [
            Fetched(
                date.fromisoformat(each["date"]),
                date.fromisoformat(each["seen"]),
                dict(each["regulation"]),
                dict(each.get("odd", ())),
            )
            for each in document["lists"]
        ]
    except (OSError, ValueError, KeyError, TypeError) as error:
        fix = Advice("fetch-lists-again", "Delete the file and run `deckcheck update`.")
        raise InputError(Message("the fetched lists are damaged."), fix).at(path) from error


def store(home: Path, name: str, lists: Sequence[Fetched]) -> None:
    written = [
        {"date": str(day), "seen": str(seen), "regulation": values, "odd": odd}
        for day, seen, values, odd in lists
    ]
    write_file(_path(home, name), json.dumps({"version": VERSION, "lists": written}).encode(), force=True)


def _path(home: Path, name: str) -> Path:
    return home / f"{name}.lists.json"
