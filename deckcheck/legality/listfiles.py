"""Reading list files: the shipped histories and a club's own, in JSON or as EDOPro writes them."""

import json
import re
from collections.abc import Iterable, Mapping
from dataclasses import replace
from datetime import date
from pathlib import Path
from typing import Any

from deckcheck import limits
from deckcheck.card import Card
from deckcheck.catalog import Catalog
from deckcheck.catalog.index import as_passcode
from deckcheck.errors import InputError
from deckcheck.files import decode, is_file, read_bytes, shipped
from deckcheck.legality import feed
from deckcheck.legality.banlist import STATUSES, Change, Doubt, History, Key, Span, Unit
from deckcheck.schema import parse_json, validate
from deckcheck.text import quoted

Written = str | int
"""A card in a list: `55144522`, `"55144522 Pot of Greed"` or `"Pot of Greed"`."""

_NUMBERED = re.compile(r"(\d{8,10}) (.*)")
_LFLIST_ENTRY = re.compile(r"(\d{1,10})\s+(-1|[0-3])\s*(?:(?:--|#)\s*([^\t]*).*)?")


def shipped_histories() -> list[str]:
    return sorted(path.stem for path in shipped("banlists").glob("*.json"))


def load_history(name: str, catalog: Catalog, home: Path) -> History:
    """A shipped history, with any later lists that `update` fetched; or the list file at that path."""
    if name in shipped_histories():
        document = json.loads((shipped("banlists") / f"{name}.json").read_bytes())
        return feed.extended(_from_document(document, catalog), feed.stored(home, name), catalog)
    if not is_file(name):
        raise InputError(
            f"{name}: there is no such list. Give a file, or one of {', '.join(shipped_histories())}."
        )
    data = read_bytes(name, limits.RULES_FILE)
    try:
        text = decode(data)
        if not text.lstrip().startswith("{") and not name.lower().endswith(".json"):
            return _from_lflist(text, Path(name).name, catalog)
        document = validate(parse_json(text), "banlist")
        own = _from_document(document, catalog)
        return (
            _laid_over(own, load_history(document["extends"], catalog, home))
            if "extends" in document
            else own
        )
    except InputError as error:
        raise InputError(f"{name}: {error}") from error


def cards_of(written: Iterable[Written], catalog: Catalog) -> dict[Written, tuple[Key, str]]:
    """Each card's key and written name. A passcode that the catalog lacks stays on the list as it is."""
    parts = {card: number_and_name(card) for card in written}
    main_passcodes = catalog.main_passcodes(passcode for passcode, _ in parts.values() if passcode)
    cards: dict[Written, tuple[Key, str]] = {}
    for card, (passcode, name) in parts.items():
        if not passcode:
            cards[card] = catalog.find(name).key, name
        elif passcode in main_passcodes:
            cards[card] = main_passcodes[passcode], name
        else:
            # Simulators give private numbers to their copies of a card with an older text.
            namesakes = catalog.by_name(name).cards if name else ()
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


def _from_document(document: Mapping[str, Any], catalog: Catalog) -> History:
    written = [(_day(change.get("date"), date.min), _values(change)) for change in document["changes"]]
    uncertain = document.get("uncertain", ())
    every = [card for _, values in written for card, _ in values] + [
        card for each in uncertain for card in each["cards"]
    ]
    cards = cards_of(every, catalog)
    units = {Unit.POINTS if "points" in change else Unit.COPIES for change in document["changes"]}
    if len(units) > 1:
        raise InputError("$.changes: a list gives either points or limits. Put them in two files.")
    return History(
        name=document["name"],
        unit=units.pop(),
        changes=[
            _change(day, values, cards) for day, values in sorted(written, key=lambda change: change[0])
        ],
        names=dict(cards.values()),
        confirmed=[Span(date.min, _day(document.get("confirmed_through"), date.max))],
        doubts=[
            Doubt(
                Span(date.fromisoformat(each["from"]), date.fromisoformat(each["through"])),
                frozenset(cards[card][0] for card in each["cards"]),
                each["reason"],
            )
            for each in uncertain
        ],
        sources=document.get("sources", ()),
        is_whitelist=document.get("whitelist", False),
    )


def _values(change: Mapping[str, Any]) -> list[tuple[Written, int]]:
    by_status = [
        (card, copies) for copies, status in enumerate(STATUSES) for card in change.get(status.lower(), ())
    ]
    return [*by_status, *change.get("points", {}).items()]


def _change(
    day: date, written: list[tuple[Written, int]], cards: Mapping[Written, tuple[Key, str]]
) -> Change:
    values: dict[Key, int] = {}
    for card, value in written:
        if values.setdefault(cards[card][0], value) != value:
            raise InputError(f"$.changes: {quoted(str(card))} has two statuses in one change. Keep one.")
    return Change(day, values)


def _laid_over(own: History, base: History) -> History:
    """A house list on top of an official one: from the day that the house rules on a card, that stands."""
    if own.unit is not base.unit:
        raise InputError(f"$.extends: the {base.name} list gives {base.unit}, and this one {own.unit}.")
    ruled: dict[Key, date] = {}
    for change in reversed(own.changes):
        ruled |= dict.fromkeys(change.values, change.day)
    kept = [
        Change(day, {key: value for key, value in values.items() if day < ruled.get(key, date.max)})
        for day, values in base.changes
    ]
    changes = sorted([*kept, *own.changes], key=lambda change: change.day)
    names, doubts = {**base.names, **own.names}, [*base.doubts, *own.doubts]
    return replace(own, changes=changes, names=names, confirmed=base.confirmed, doubts=doubts)


def _from_lflist(text: str, file_name: str, catalog: Catalog) -> History:
    """The first list in the file, which by custom is the newest."""
    title, is_whitelist = "", False
    written: list[tuple[Written, int]] = []
    for number, line in enumerate(map(str.strip, text.splitlines()), start=1):
        if line.startswith("!"):
            if title:
                break
            title = line[1:].strip() or file_name
        elif line.lower() == "$whitelist":
            is_whitelist = True
        elif entry := _LFLIST_ENTRY.fullmatch(line):
            written.append((f"{int(entry[1]):08} {entry[3] or ''}", int(entry[2])))
        elif line and not line.startswith(("#", "--")):
            raise InputError(
                f"line {number}: {quoted(line)} is not `passcode copies --name`, with 0 to 3 copies."
            )
    if not written:
        raise InputError("it lists no card. Give a list in JSON, or an EDOPro .lflist.conf.")
    cards = cards_of((card for card, _ in written), catalog)
    # The strictest entry of a card wins. -1 shuts out just one of its numbers, so it counts last.
    loosest_first = sorted(written, key=lambda entry: (entry[1] >= 0, -entry[1]))
    values = {cards[card][0]: max(copies, 0) for card, copies in loosest_first}
    changes = [Change(date.min, values)]
    return History(title or file_name, Unit.COPIES, changes, dict(cards.values()), is_whitelist=is_whitelist)


def _day(text: str | None, default: date) -> date:
    return date.fromisoformat(text) if text else default
