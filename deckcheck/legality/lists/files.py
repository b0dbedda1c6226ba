"""Reading list files: the shipped histories and a club's own, in JSON or as EDOPro writes them."""

import json
import re
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import replace
from datetime import date
from pathlib import Path
from typing import Any, NamedTuple

from deckcheck.catalog import Catalog
from deckcheck.catalog.index import as_passcode
from deckcheck.core import limits
from deckcheck.core.card import Card
from deckcheck.core.errors import InputError
from deckcheck.core.files import decode, is_file, read_bytes, shipped
from deckcheck.core.message import Message
from deckcheck.core.phrases import quoted
from deckcheck.core.schema import parse_json, validate
from deckcheck.legality.formats import Format
from deckcheck.legality.lists import feed, fetched
from deckcheck.legality.lists.banlist import (
    GROUP_CODES,
    STATUS_CODES,
    Amendment,
    Days,
    Doubt,
    Habits,
    History,
    Key,
    Region,
    Unit,
)

Written = str | int
"""A card in a list: `55144522`, `"55144522 Pot of Greed"` or `"Pot of Greed"`."""

_NUMBERED = re.compile(r"(\d{8,10}) (.*)")
_OLD_TEXT = re.compile(r"\((Pre-Errata|GOAT)\)", re.IGNORECASE)
_UNIT_OF_KEY = {
    "points": Unit.POINTS,
    **dict.fromkeys(("limited", "semi-limited"), Unit.COPIES),
    **dict.fromkeys(("limited-1", "limited-2", "limited-3"), Unit.GROUPS),
}


class SentBanlist(NamedTuple):
    """A list file that came from a browser."""

    name: str
    data: bytes


def shipped_histories() -> list[str]:
    return sorted(path.stem for path in shipped("banlists").glob("*.json"))


def fed_histories() -> list[str]:
    """The shipped histories that the feed carries on."""
    return [name for name in shipped_histories() if "feed" in _shipped(name)]


def load_history(name: str, catalog: Catalog, home: Path) -> History:
    """A shipped history, with any later lists that `update` fetched."""
    return feed.extended(_from_document(_shipped(name), catalog), fetched.stored(home, name), catalog)


def load_lists(source: str | SentBanlist, rules: Format, catalog: Catalog, home: Path) -> list[History]:
    """A shipped history, or what a file holds for the format: limits, points or both."""
    if isinstance(source, SentBanlist):
        limits.RULES_FILE.enforce(len(source.data), source.name)
        return _from_file(source.name, source.data, rules, catalog, home)
    if source in shipped_histories():
        return [load_history(source, catalog, home)]
    if not is_file(source):
        fix = Message("Give a file, or one of {lists}.", lists=", ".join(shipped_histories()))
        raise InputError(Message("there is no such list."), fix).at(source)
    return _from_file(source, read_bytes(source, limits.RULES_FILE), rules, catalog, home)


def _from_file(name: str, data: bytes, rules: Format, catalog: Catalog, home: Path) -> list[History]:
    try:
        text = decode(data)
        if not text.lstrip().startswith("{") and not name.lower().endswith(".json"):
            return _from_lflist(text, Path(name).name, rules, catalog)
        document = validate(parse_json(text), "banlist")
        own = _from_document(document, catalog)
        if "extends" in document:
            return [_laid_over(own, load_history(document["extends"], catalog, home))]
        return [own]
    except InputError as error:
        raise error.at(name) from error


def cards_of(written: Iterable[Written], catalog: Catalog) -> dict[Written, tuple[Key, str]]:
    """Each card's key and written name. A passcode that the catalog lacks stays on the list as it is."""
    parts = {card: number_and_name(card) for card in written}
    main_passcodes = catalog.main_passcodes(passcode for passcode, _ in parts.values() if passcode)
    cards: dict[Written, tuple[Key, str]] = {}
    for card, (passcode, name) in parts.items():
        if not passcode:
            cards[card] = catalog.find_exactly(name).key, name
        elif passcode in main_passcodes:
            cards[card] = main_passcodes[passcode], name
        else:
            # Simulators give private numbers to their copies of a card with an older text.
            namesakes = catalog.by_name(_OLD_TEXT.sub("", name)).cards if name else ()
            cards[card] = namesakes[0].key if len(namesakes) == 1 else passcode, name
    return cards


def card_on(history: History, key: Key, catalog: Catalog) -> Card:
    """The card behind one of a list's keys, even if the catalog lacks it."""
    name = history.names.get(key, "")
    if isinstance(key, int):
        return catalog.by_passcode(key) or Card(name, key)
    return Card(name)


def number_and_name(card: Written) -> tuple[int | None, str]:
    if found := _NUMBERED.fullmatch(text := str(card)):
        return int(found[1]), found[2]
    return (passcode, "") if (passcode := as_passcode(text)) else (None, text)


def _shipped(name: str) -> Any:
    return json.loads((shipped("banlists") / f"{name}.json").read_bytes())


def _from_document(document: Mapping[str, Any], catalog: Catalog) -> History:
    unit = _unit_of(document["changes"])
    written = [(change, _values(change, unit)) for change in document["changes"]]
    uncertain = document.get("uncertain", ())
    every = [card for _, values in written for card, _ in values] + [
        card for each in uncertain for card in each["cards"]
    ]
    cards = cards_of(every, catalog)
    return History(
        name=document["name"],
        unit=unit,
        changes=sorted((_change(*each, cards) for each in written), key=lambda change: change.day),
        names=dict(cards.values()),
        confirmed=[Days(date.min, _day(document.get("confirmed_through"), date.max))],
        doubts=[
            Doubt(
                Days(date.fromisoformat(each["from"]), date.fromisoformat(each["through"])),
                frozenset(cards[card][0] for card in each["cards"]),
                Message(each["reason"]),
            )
            for each in uncertain
        ],
        sources=document.get("sources", ()),
        is_whitelist=document.get("whitelist", False),
        habits=Habits(**document.get("feed", {})),
    )


def _unit_of(changes: Sequence[Mapping[str, Any]]) -> Unit:
    units = {_UNIT_OF_KEY[key] for change in changes for key in change if key in _UNIT_OF_KEY}
    if len(units) > 1 or (Unit.POINTS in units and not all("points" in change for change in changes)):
        problem = Message("a list gives either points, limits or groups.")
        raise InputError(problem, Message("Put them in two files.")).at("$.changes")
    return units.pop() if units else Unit.COPIES


def _values(change: Mapping[str, Any], unit: Unit) -> list[tuple[Written, int]]:
    if unit is Unit.POINTS:
        return list(change["points"].items())
    keys = STATUS_CODES if unit is Unit.COPIES else GROUP_CODES
    return [(card, value) for value, key in enumerate(keys) for card in change.get(key, ())]


def _change(
    change: Mapping[str, Any], written: list[tuple[Written, int]], cards: Mapping[Written, tuple[Key, str]]
) -> Amendment:
    values: dict[Key, int] = {}
    for card, value in written:
        if values.setdefault(cards[card][0], value) != value:
            problem = Message("{card} has two statuses in one change.", card=quoted(card))
            raise InputError(problem, Message("Keep one.")).at("$.changes")
    regional_days = {
        Region(region): date.fromisoformat(day) for region, day in change.get("regions", {}).items()
    }
    return Amendment(_day(change.get("date"), date.min), values, regional_days)


def _laid_over(own: History, base: History) -> History:
    """A house list on top of an official one: from the day that the house rules on a card, that stands."""
    if own.unit is not base.unit:
        problem = Message(
            "the {name} list gives {theirs}, and this one {own}.",
            name=base.name,
            theirs=base.unit.label,
            own=own.unit.label,
        )
        raise InputError(problem).at("$.extends")
    ruled: dict[Key, date] = {}
    for change in reversed(own.changes):
        ruled |= dict.fromkeys(change.values, change.day)
    kept = [
        Amendment(
            day, {key: value for key, value in values.items() if day < ruled.get(key, date.max)}, regional
        )
        for day, values, regional in base.changes
    ]
    changes = sorted([*kept, *own.changes], key=lambda change: change.day)
    names, doubts = {**base.names, **own.names}, [*base.doubts, *own.doubts]
    return replace(own, changes=changes, names=names, confirmed=base.confirmed, doubts=doubts)


def _from_lflist(text: str, file_name: str, rules: Format, catalog: Catalog) -> list[History]:
    from deckcheck.legality.lists.lflist import read_lflist

    lflist = read_lflist(text, rules)
    cards = cards_of((card for card, _ in lflist.limits), catalog)
    # The strictest entry of a card wins. -1 shuts out just one of its numbers, so it counts last.
    loosest_first = sorted(lflist.limits, key=lambda entry: (entry[1] >= 0, -entry[1]))
    copies = {cards[card][0]: max(value, 0) for card, value in loosest_first}
    points = {cards[card][0]: value for card, value in sorted(lflist.points, key=lambda entry: entry[1])}
    of_limits = History(
        lflist.title or file_name,
        Unit.COPIES,
        [Amendment(date.min, copies)],
        dict(cards.values()),
        is_whitelist=lflist.is_whitelist,
        is_assumed=lflist.is_assumed,
    )
    if not points:
        return [of_limits]
    changes = [Amendment(date.min, points)]
    of_points = replace(of_limits, unit=Unit.POINTS, changes=changes, is_whitelist=False, cap=lflist.cap)
    limits_too = lflist.is_whitelist or min(copies.values()) < Unit.COPIES.off_the_list
    return [of_points, replace(of_limits, is_assumed=False)] if limits_too else [of_points]


def _day(text: str | None, default: date) -> date:
    return date.fromisoformat(text) if text else default
