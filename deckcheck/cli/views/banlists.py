"""A list, the changes between two, and one card's past, for the terminal and as JSON."""

from collections.abc import Iterable, Sequence
from datetime import date
from itertools import groupby
from typing import Any

from click import style

from deckcheck.catalog import Catalog
from deckcheck.cli.tables import table
from deckcheck.core.card import Card
from deckcheck.core.text import counted, fold, printable
from deckcheck.legality.banlist import Banlist, History, Key, Unit
from deckcheck.legality.listfiles import card_on


def list_report(banlist: Banlist, catalog: Catalog) -> str:
    lines = [style(printable(banlist.title), bold=True)]
    for status, group in groupby(
        _strictest_first(banlist, banlist.values, catalog), lambda pair: banlist.status(pair[0])
    ):
        cards = [card for _, card in group]
        lines.append(style(f"\n{status} ({len(cards)})", bold=True))
        lines += [printable(f"  {_number(card)}  {card}") for card in cards]
    return "\n".join(lines)


def list_json(banlist: Banlist, catalog: Catalog) -> dict[str, Any]:
    cards = [
        _card(card) | {"value": banlist.value(key)}
        for key, card in _strictest_first(banlist, banlist.values, catalog)
    ]
    return {
        "version": 1,
        "unit": banlist.history.unit.value,
        "banlist": _day(banlist.effective),
        "cards": cards,
    }


def diff_report(before: Banlist, after: Banlist, catalog: Catalog) -> str:
    changed = _strictest_first(after, after.changes_from(before), catalog)
    title = style(printable(f"{before.title} → {after.title}: {counted(len(changed), 'change')}"), bold=True)
    rows = [(card, before.status(key), after.status(key)) for key, card in changed]
    return f"{title}\n\n{table(['Card', 'Before', 'After'], rows)}" if rows else title


def diff_json(before: Banlist, after: Banlist, catalog: Catalog) -> dict[str, Any]:
    changed = _strictest_first(after, after.changes_from(before), catalog)
    cards = [_card(card) | {"before": before.value(key), "value": after.value(key)} for key, card in changed]
    return list_json(after, catalog) | {"before": _day(before.effective), "cards": cards}


def history_report(card: Card, histories: Sequence[History]) -> str:
    rows = [
        (each.name, _day(day) or "", each.unit.status(value))
        for each in histories
        for day, value in each.of(card)
    ]
    never = [each.name for each in histories if not each.of(card)]
    parts = [
        style(printable(str(card)), bold=True),
        table(["List", "From", "Status"], rows) if rows else "",
        printable(f"Never listed in: {', '.join(never)}.") if never else "",
    ]
    return "\n\n".join(filter(None, parts))


def history_json(card: Card, histories: Sequence[History]) -> dict[str, Any]:
    changes = [
        {"list": each.name, "unit": each.unit.value, "date": _day(day), "value": value}
        for each in histories
        for day, value in each.of(card)
    ]
    return {"version": 1, "card": _card(card), "changes": changes}


def _strictest_first(banlist: Banlist, keys: Iterable[Key], catalog: Catalog) -> list[tuple[Key, Card]]:
    sign = -1 if banlist.history.unit is Unit.POINTS else 1
    cards = [(key, card_on(banlist.history, key, catalog)) for key in keys]
    return sorted(cards, key=lambda pair: (sign * banlist.value(pair[0]), fold(str(pair[1]))))


def _number(card: Card) -> str:
    return f"{card.passcode:08}" if card.passcode else " " * 8


def _card(card: Card) -> dict[str, Any]:
    return {"passcode": card.passcode, "name": str(card)}


def _day(day: date | None) -> str | None:
    return None if day in (None, date.min) else str(day)
