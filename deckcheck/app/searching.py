"""Searching the cards. It is quick enough for every keystroke, and any number of threads may do it."""

from collections.abc import Collection, Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from datetime import date
from itertools import islice
from typing import NamedTuple

from deckcheck.app.cards import Lookup, Status, is_excluded, regulations_of, status_of
from deckcheck.app.workspace import Workspace
from deckcheck.catalog import Catalog
from deckcheck.catalog.index import ONLY_THE_STARTER
from deckcheck.catalog.roles import role_named
from deckcheck.catalog.search import filters
from deckcheck.catalog.search.filters import Range
from deckcheck.catalog.texts import GET_TEXTS, NO_TEXTS
from deckcheck.core.card import Card
from deckcheck.core.errors import InputError
from deckcheck.core.message import Message
from deckcheck.core.phrases import did_you_mean, offer, quoted
from deckcheck.core.text import fold
from deckcheck.legality.formats import DEFAULT_FORMAT
from deckcheck.legality.regulation import Regulation, Standing

__all__ = ["USUAL_LIMIT", "CardQuery", "Hit", "Range", "Results", "search"]

USUAL_LIMIT = 25


@dataclass(frozen=True)
class CardQuery:
    """A card must meet all of it. The workspace's format, if it asks for one, adds its pool."""

    words: str = ""
    """Of a name; or a passcode, or a set code."""
    text: str = ""
    archetype: str = ""
    types: Sequence[str] = ()
    attribute: str = ""
    level: Range | None = None
    """Or Rank, or Link rating."""
    atk: Range | None = None
    defense: Range | None = None
    roles: Sequence[str] = ()
    searched_by: str = ""
    searches: str = ""
    owned: bool = False
    limit: int = USUAL_LIMIT
    """0 for every match."""
    offset: int = 0

    @property
    def needs_texts(self) -> bool:
        return any((self.text, self.archetype, self.roles, self.searched_by, self.searches))


class Hit(NamedTuple):
    card: Card
    status: Status
    prices: Mapping[str, float]
    owned: int | None = None
    """Copies, if the query asked."""


class Results(NamedTuple):
    hits: Sequence[Hit]
    """The best first."""
    has_more: bool
    total: int | None
    """None if there are more, and only judging each of them by the pool would tell how many."""
    regulation: Regulation
    """That of the statuses."""
    priced_on: date | None
    notes: Sequence[Message]


def search(workspace: Workspace, query: CardQuery) -> Results:
    catalog, regulation = workspace.catalog, _regulation(workspace)
    if query.needs_texts and not catalog.has_texts:
        raise InputError(NO_TEXTS, GET_TEXTS)
    notes = catalog.text_notes() if query.needs_texts else []
    notes += [ONLY_THE_STARTER] if catalog.is_starter else []
    owned = _owned(workspace) if query.owned else None
    rows = _matches(catalog, query, owned, notes)
    cards = _cards_at(rows, catalog)
    if workspace.format_name:
        cards = _of_the_pool(cards, regulation, notes)
    end = query.offset + query.limit if query.limit else None
    found = list(islice(cards, end and min(end, len(rows)) + 1))
    has_more = end is not None and len(found) > end
    total = len(found) if not has_more else None if workspace.format_name else len(rows)
    hits = [
        Hit(card, status_of(card, regulation), catalog.prices(card), owned[card] if owned else None)
        for card in found[query.offset : end]
    ]
    return Results(hits, has_more, total, regulation, catalog.priced_on(), notes)


def in_every_format(workspace: Workspace, results: Results) -> Lookup:
    """The cards found, as looking them up would give them."""
    regulations = {each.format.id: each for each in [*regulations_of(workspace), results.regulation]}
    return Lookup([hit.card for hit in results.hits], workspace, list(regulations.values()), results.notes)


def _regulation(workspace: Workspace) -> Regulation:
    regulation = workspace.regulation()
    if regulation.format.cards == "catalog":
        return regulation
    if workspace.format_name:
        problem = Message("{format} has no list of cards to search.", format=regulation.format.name)
        raise InputError(problem, Message("Choose another format."))
    return workspace.in_format(DEFAULT_FORMAT).regulation()


def _owned(workspace: Workspace) -> Mapping[Card, int]:
    from deckcheck.app.library.collection import NO_COLLECTION
    from deckcheck.library.collection import Collection as Cards
    from deckcheck.library.database import reading

    with reading(workspace.home.folder) as database:
        if owned := Cards(database).copies(workspace.catalog):
            return owned
    raise InputError(NO_COLLECTION)


def _matches(
    catalog: Catalog, query: CardQuery, owned: Iterable[Card] | None, notes: list[Message]
) -> list[int]:
    """Rows of the catalog, the best first."""
    allowed = list(_allowed(catalog, query, notes))
    if owned is not None:
        allowed.append({row for card in owned if (row := catalog.row_of(card))})
    finders = catalog.digest.finding(catalog.row_of(catalog.find(query.searches))) if query.searches else None
    if finders is not None:
        allowed.append(set(finders))
    is_by_name = bool(query.words.strip())
    rows = (
        _named(catalog, query.words) if is_by_name else finders or catalog.frames.in_order(catalog.language)
    )
    for each in sorted(allowed, key=len):
        rows = list(filter(each.__contains__, rows))
    if not is_by_name and len(query.text.split()) > 1:
        rows = _first(catalog.digest.saying_exactly(query.text), rows)
    # Tokens and Skills come last, and only for those who ask for them.
    unplayable = catalog.frames.unplayable
    playable = [row for row in rows if row not in unplayable]
    if is_by_name or owned is not None or not playable:
        return playable + list(filter(unplayable.__contains__, rows))
    return playable


def _allowed(catalog: Catalog, query: CardQuery, notes: list[Message]) -> Iterator[Collection[int]]:
    conditions = filters.within(level=query.level, atk=query.atk, defense=query.defense)
    conditions += [condition for name in query.types for condition in filters.of_type(name)]
    conditions += [filters.of_attribute(query.attribute)] if query.attribute else []
    if conditions:
        yield catalog.frames.fitting(conditions)
    for name in query.roles:
        yield catalog.digest.with_role(role_named(name))
    if query.text:
        yield catalog.digest.saying(query.text)
    if query.archetype:
        yield _of_archetype(catalog, query.archetype)
    if query.searched_by:
        searcher = catalog.find(query.searched_by)
        if "search" not in catalog.roles(searcher):
            notes.append(Message("No search of the Deck was found in the text of {card}.", card=searcher))
        yield catalog.digest.found_by(catalog.row_of(searcher))


def _named(catalog: Catalog, words: str) -> list[int]:
    exact = [row for card in catalog.lookup(words) if (row := catalog.row_of(card))]
    return list(dict.fromkeys([*exact, *(() if catalog.by_set_code(words) else catalog.fit(words).every)]))


def _of_archetype(catalog: Catalog, name: str) -> Collection[int]:
    if members := catalog.digest.of_archetype(name):
        return members
    every = catalog.digest.every_archetype()
    holding = sorted((each for each in every if fold(name) in fold(each)), key=len)[:3] if fold(name) else []
    fix = offer(map(quoted, holding)) or did_you_mean(name, every) or Message("Give its English name.")
    raise InputError(Message("There is no archetype {name}.", name=quoted(name)), fix)


def _first(preferred: Collection[int], rows: Sequence[int]) -> list[int]:
    return sorted(rows, key=preferred.__contains__, reverse=True)


def _of_the_pool(cards: Iterable[Card], regulation: Regulation, notes: list[Message]) -> Iterator[Card]:
    """The Forbidden cards are of it. The first card of which that is unknown adds a note."""
    is_noted = False
    for card in cards:
        standing = regulation.standing(card)
        if standing is Standing.OUT or is_excluded(card, regulation):
            continue
        if standing is not Standing.UNKNOWN:
            yield card
        elif not is_noted:
            is_noted = True
            notes.append(
                Message(
                    "The cards that may or may not be in the pool are left out, such as {card}.", card=card
                )
            )


def _cards_at(rows: Iterable[int], catalog: Catalog) -> Iterator[Card]:
    """A source may keep a card twice, under its pre-release passcode too."""
    seen = set()
    for card in map(catalog.card_at, rows):
        if card not in seen:
            seen.add(card)
            yield card
