"""Lists from the public feed, which carry a shipped history on past its confirmed day."""

import json
from collections.abc import Mapping, Sequence
from dataclasses import replace
from datetime import date
from pathlib import Path
from typing import Any, NamedTuple

from deckcheck.catalog import Catalog
from deckcheck.errors import InputError
from deckcheck.files import write_file
from deckcheck.legality.banlist import Banlist, Change, History, Key, Span, Unit

VERSION = 1
_UNRESOLVED = "konami:"


class Fetched(NamedTuple):
    """A whole list as the feed gave it. It is stored by Konami id, so a card that arrives later finds it."""

    day: date
    seen: date
    """The last day on which the feed is known to have given it as the current list."""
    values: Mapping[str, int]


def stored(home: Path, name: str) -> list[Fetched]:
    path = _path(home, name)
    if not path.is_file():
        return []
    try:
        document = json.loads(path.read_bytes())
        if document["version"] > VERSION:
            raise InputError(f"{path}: these lists were stored by a newer deckcheck. Upgrade deckcheck.")
        return [
            Fetched(
                date.fromisoformat(each["date"]), date.fromisoformat(each["seen"]), dict(each["regulation"])
            )
            for each in document["lists"]
        ]
    except (OSError, ValueError, KeyError, TypeError) as error:
        raise InputError(
            f"{path}: the fetched lists are damaged. Delete the file and run `deckcheck update`."
        ) from error


def extended(history: History, lists: Sequence[Fetched], catalog: Catalog) -> History:
    """The shipped history wins up to its confirmed day. Days between it and a new list stay unconfirmed."""
    shipped_through = history.confirmed[0].last
    for fetched in lists:
        current = history.on(max(fetched.day, shipped_through))
        differences = _differences(current, fetched, catalog)
        if _is_same(current, differences, catalog):
            first = current.effective or fetched.day
            history = replace(history, confirmed=[*history.confirmed, Span(first, fetched.seen)])
        elif fetched.day > shipped_through:
            history = replace(
                history,
                changes=sorted(
                    [*history.changes, Change(fetched.day, differences)], key=lambda each: each.day
                ),
                confirmed=[*history.confirmed, Span(fetched.day, fetched.seen)],
                names={
                    **history.names,
                    **{key: f"Konami id {_id(key)}" for key in differences if is_unresolved(key)},
                },
            )
    return history


def accept(
    document: Any, seen: date | None, name: str, history: History, catalog: Catalog, home: Path
) -> str:
    """Store a list that the feed gave as current on `seen`, if known. Return what it changed."""
    fetched = _parse(document, history.unit, seen)
    current = history.on(fetched.day)
    if len(fetched.values) * 2 < len(current.values) or not fetched.values:
        raise InputError(
            f"its list of {fetched.day} has {len(fetched.values)} entries, "
            f"against {len(current.values)} before. It was refused, and the old list kept."
        )
    shipped_through = history.confirmed[0].last
    if fetched.seen <= shipped_through:
        return f"the list of {fetched.day} is not used: the shipped history stands through {shipped_through}"
    is_new = not _matches(history.on(max(fetched.day, shipped_through)), fetched, catalog)
    if is_new and (fetched.day <= shipped_through or _is_outdated(history, fetched, catalog)):
        return f"the feed is behind; the {history.on(fetched.seen).title} is kept"
    lists = {each.day: each for each in stored(home, name)}
    if (earlier := lists.get(fetched.day)) and earlier.values == fetched.values:
        fetched = fetched._replace(seen=max(earlier.seen, fetched.seen))
    _store(home, name, sorted((lists | {fetched.day: fetched}).values(), key=lambda each: each.day))
    return f"new list of {fetched.day}" if is_new else f"unchanged, and confirmed through {fetched.seen}"


def is_unresolved(key: Key) -> bool:
    """Whether the key stands for a Konami id that the catalog lacks."""
    return isinstance(key, str) and key.startswith(_UNRESOLVED)


def _id(key: Key) -> str:
    return str(key).removeprefix(_UNRESOLVED)


def _parse(document: Any, unit: Unit, seen: date | None) -> Fetched:
    most = 3 if unit is Unit.COPIES else 10_000
    try:
        day, values = date.fromisoformat(document["date"]), document["regulation"]
        if not all(
            int(key) > 0 and type(value) is int and 0 <= value <= most for key, value in values.items()
        ):
            raise ValueError
    except (ValueError, KeyError, TypeError, AttributeError) as error:
        raise InputError("it is not a list of Konami ids with a date. The old list was kept.") from error
    return Fetched(day, max(day, seen or day), values)


def _differences(current: Banlist, fetched: Fetched, catalog: Catalog) -> dict[Key, int]:
    values: dict[Key, int] = {}
    for konami_id, value in fetched.values.items():
        card = catalog.by_konami_id(int(konami_id))
        values[card.key if card else f"{_UNRESOLVED}{konami_id}"] = value
    # A card with no known Konami id cannot be seen to leave the list, so it stays.
    gone = {key: current.history.unit.off_the_list for key in current.values if _has_konami_id(key, catalog)}
    return {key: value for key, value in (gone | values).items() if value != current.value(key)}


def _has_konami_id(key: Key, catalog: Catalog) -> bool:
    card = catalog.by_passcode(key) if isinstance(key, int) else None
    return is_unresolved(key) or bool(card and card.konami_id)


def _is_same(current: Banlist, differences: Mapping[Key, int], catalog: Catalog) -> bool:
    """True too if the only news is unknown ids whose values are just those of the cards that have no id."""
    without_id = sorted(value for key, value in current.values.items() if not _has_konami_id(key, catalog))
    return not differences or (
        all(map(is_unresolved, differences)) and sorted(differences.values()) == without_id
    )


def _matches(current: Banlist, fetched: Fetched, catalog: Catalog) -> bool:
    return _is_same(current, _differences(current, fetched, catalog), catalog)


def _is_outdated(history: History, fetched: Fetched, catalog: Catalog) -> bool:
    """The points feed dates a list by the day that it was copied, even one that has been replaced."""
    earlier = (history.on(change.day) for change in history.changes if change.day < fetched.day)
    return history.unit is Unit.POINTS and any(_matches(each, fetched, catalog) for each in earlier)


def _store(home: Path, name: str, lists: Sequence[Fetched]) -> None:
    written = [{"date": str(day), "seen": str(seen), "regulation": values} for day, seen, values in lists]
    write_file(_path(home, name), json.dumps({"version": VERSION, "lists": written}).encode(), force=True)


def _path(home: Path, name: str) -> Path:
    return home / f"{name}.lists.json"
