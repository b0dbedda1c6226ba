"""Looking a card up, with its status in each format."""

from collections.abc import Sequence
from datetime import date
from typing import NamedTuple

from deckcheck.app.workspace import Workspace
from deckcheck.catalog import Catalog
from deckcheck.catalog.index import as_passcode
from deckcheck.core.card import Card
from deckcheck.core.errors import InputError
from deckcheck.core.finding import Severity
from deckcheck.core.message import Advice, Message, Word
from deckcheck.core.phrases import quoted
from deckcheck.legality.banlist import Banlist, Region, Unit
from deckcheck.legality.card_rules import CARD_RULES
from deckcheck.legality.formats import Format, formats_on
from deckcheck.legality.regulation import Regulation, Standing

_BY_FINDING = {
    "not-playable": Word("a card's status", "Not playable"),
    "card-type": Word("a card's status", "Type not allowed"),
    "not-in-pool": Word("a card's status", "Not in the pool"),
    "pool-unknown": Word("a card's status", "Pool disputed"),
    "uncertain-banlist": Word("a card's status", "Uncertain"),
}


class Status(NamedTuple):
    """Of a card in a format, on a day."""

    format: Format
    label: Message
    is_barred: bool = False
    is_free: bool = False
    """Whether no list, price in points or doubt bears on it."""
    since: date | None = None


class Lookup(NamedTuple):
    cards: Sequence[Card]
    catalog: Catalog
    regulations: Sequence[Regulation]
    """Of the formats that exist on the day."""
    notes: Sequence[Message] = ()

    def statuses(self, card: Card) -> list[Status]:
        return [status_of(card, each) for each in self.regulations]


def look_up(workspace: Workspace, query: str) -> Lookup:
    """By a name in any language or a part of one, a passcode, a set code or a Konami id."""
    catalog, number = workspace.catalog, as_passcode(query)
    by_konami_id = catalog.by_konami_id(number) if number else None
    exact = dict.fromkeys([*catalog.lookup(query), *([by_konami_id] if by_konami_id else [])])
    cards = tuple(exact) or catalog.containing(query) or (catalog.find(query),)
    notes = (
        [Message("{name} is a former name.", name=quoted(query))] if catalog.by_name(query).is_former else []
    )
    return Lookup(cards, catalog, regulations_of(workspace), notes)


def regulations_of(workspace: Workspace) -> list[Regulation]:
    names = [rules.id for rules in formats_on(workspace.day) if rules.cards == "catalog"]
    if not names:
        problem = Message("No format existed on {day}.", day=workspace.day)
        raise InputError(problem, Advice("later-day", "Give a later day."))
    return [workspace.in_format(name).regulation() for name in names]


def status_of(card: Card, regulation: Regulation) -> Status:
    since = next((each.since[card.key] for each in regulation.lists if card.key in each.values), None)
    for rule in CARD_RULES:
        for finding in rule(card, regulation):
            is_barred = finding.severity is Severity.ERROR
            return Status(regulation.format, _BY_FINDING[finding.code], is_barred, since=since)
    regional = {region: _copies(card, each, regulation) for region, each in regulation.by_region.items()}
    if len(set(regional.values())) > 1:
        americas, europe = (Unit.COPIES.status(regional[each]) for each in (Region.AMERICAS, Region.EUROPE))
        label = Message("{americas} in the Americas, {europe} in Europe", americas=americas, europe=europe)
        status = Status(regulation.format, label, since=since)
    else:
        banlist = regulation.points or regulation.groups
        unit = banlist.history.unit if banlist else Unit.COPIES
        value = banlist.value(card.key) if banlist else _copies(card, regulation.limits, regulation)
        is_barred = not value and unit is not Unit.POINTS
        status = Status(regulation.format, unit.status(value), is_barred, value == unit.off_the_list, since)
    if regulation.standing(card) is Standing.UNKNOWN:
        return Status(regulation.format, Message("{status}, pool unknown", status=status.label), since=since)
    return status


def _copies(card: Card, banlist: Banlist | None, regulation: Regulation) -> int:
    allowed = regulation.allowed(banlist, card.key) if banlist else None
    return Unit.COPIES.off_the_list if allowed is None else allowed
