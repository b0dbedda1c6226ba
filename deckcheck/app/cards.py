"""Looking a card up, with its status in each format."""

from collections.abc import Mapping, Sequence
from datetime import date
from enum import StrEnum
from typing import NamedTuple

from deckcheck.app.workspace import Workspace
from deckcheck.catalog import Catalog
from deckcheck.catalog.index import ONLY_THE_STARTER, as_passcode
from deckcheck.catalog.roles import ROLES
from deckcheck.core.card import Card
from deckcheck.core.errors import InputError
from deckcheck.core.finding import Severity
from deckcheck.core.message import Advice, Message, Word
from deckcheck.core.phrases import quoted
from deckcheck.legality.formats import Format, formats_on
from deckcheck.legality.lists.banlist import Banlist, Region, Unit
from deckcheck.legality.regulation import Regulation, Standing
from deckcheck.legality.rules.cards import CARD_RULES

_MOST_NAMED = 8
_REGIONS = {"es": "SP", "ja": "JP"}
"""In set codes, where it is not the language itself."""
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
    is_only_doubted: bool = False
    """Whether it would be free, if it were known to be in the pool."""


class Scripted(StrEnum):
    """How much of a card's effect the goldfish plays by itself."""

    FULL = "full"
    PARTIAL = "partial"
    NONE = "none"


class Several(NamedTuple):
    first: Sequence[Card]
    total: int


class Profile(NamedTuple):
    """All that is known of a card, but for its status."""

    card: Card
    text: str
    artworks: Sequence[int]
    archetypes: Sequence[str]
    roles: Mapping[str, str]
    """With the English sentence that gives each."""
    is_understood: bool
    printings: Sequence[str]
    """Set codes, of the reader's language if it has any."""
    prices: Mapping[str, float]
    priced_on: date | None
    finds: Several
    found_by: Several
    """Those sure to find it, and that find few others, come first."""


class Lookup(NamedTuple):
    cards: Sequence[Card]
    """The best first."""
    workspace: Workspace
    regulations: Sequence[Regulation]
    """Of the formats that exist on the day."""
    notes: Sequence[Message] = ()

    def statuses(self, card: Card) -> list[Status]:
        return [status_of(card, each) for each in self.regulations]

    @property
    def is_of_the_past(self) -> bool:
        """A card may have had another text then."""
        return self.workspace.day < date.today()


def look_up(workspace: Workspace, query: str) -> Lookup:
    """By a name in any language or some words of one, a passcode, a set code or a Konami id."""
    catalog, number = workspace.catalog, as_passcode(query)
    by_konami_id = catalog.by_konami_id(number) if number else None
    cards = tuple(dict.fromkeys([*catalog.lookup(query), *([by_konami_id] if by_konami_id else [])]))
    if not cards and len(cards := catalog.meant_by(query)) > 1:
        cards = tuple(dict.fromkeys(map(catalog.card_at, catalog.fit(query).every)))
    cards = cards or (catalog.find_exactly(query),)
    notes = catalog.text_notes() if catalog.has_texts else []
    if catalog.is_starter and not catalog.lookup(query) and not by_konami_id:
        notes.append(ONLY_THE_STARTER)
    if catalog.by_name(query).is_former:
        notes.insert(0, Message("{name} is a former name.", name=quoted(query)))
    return Lookup(cards, workspace, regulations_of(workspace), notes)


def profile_of(card: Card, catalog: Catalog) -> Profile:
    row, sentences = catalog.row_of(card), catalog.role_sentences(card)
    targets = catalog.digest.found_by(row) if catalog.has_texts else frozenset()
    finds = [each for each in catalog.frames.in_order(catalog.language) if each in targets] if targets else []
    return Profile(
        card,
        catalog.text(card),
        catalog.details(card).artworks,
        catalog.archetypes(card),
        {role: sentences[role] for role in ROLES if role in sentences},
        catalog.understands(card),
        _printings(catalog.set_codes(card), catalog.language),
        catalog.prices(card),
        catalog.priced_on(),
        _several(finds, catalog),
        _several(catalog.digest.finding(row) if catalog.has_texts else [], catalog),
    )


def scripted(workspace: Workspace, cards: Sequence[Card]) -> dict[Card, Scripted]:
    from deckcheck.duel.scripts import load_scripts

    scripts = load_scripts(folder=workspace.home.folder, catalog=workspace.catalog)
    return {card: Scripted(scripts.coverage(card)) for card in cards}


def _several(rows: Sequence[int], catalog: Catalog) -> Several:
    return Several([catalog.card_at(row) for row in rows[:_MOST_NAMED]], len(rows))


def _printings(codes: Sequence[str], language: str) -> Sequence[str]:
    for region in (_REGIONS.get(language, language.upper()), "EN"):
        if own := [code for code in codes if _region_of(code) == region]:
            return own
    return codes


def _region_of(code: str) -> str:
    """The first sets had none in their English codes."""
    number = code.partition("-")[2]
    return "EN" if number.isdecimal() else number[:2]


def regulations_of(workspace: Workspace) -> list[Regulation]:
    names = [rules.id for rules in formats_on(workspace.day) if rules.cards == "catalog"]
    if not names:
        problem = Message("No format existed on {day}.", day=workspace.day)
        raise InputError(problem, Advice("later-day", "Give a later day."))
    return [workspace.in_format(name).regulation() for name in names]


def is_excluded(card: Card, regulation: Regulation) -> bool:
    """By the format itself, whatever its lists say."""
    findings = (finding for rule in CARD_RULES for finding in rule(card, regulation))
    return any(finding.severity is Severity.ERROR for finding in findings)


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
        label = Message("{status}, pool unknown", status=status.label)
        return Status(regulation.format, label, since=since, is_only_doubted=status.is_free)
    return status


def _copies(card: Card, banlist: Banlist | None, regulation: Regulation) -> int:
    allowed = regulation.allowed(banlist, card.key) if banlist else None
    return Unit.COPIES.off_the_list if allowed is None else allowed
