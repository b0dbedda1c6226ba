"""Reading every text of a catalog into tables."""

import gc
import gzip
import json
import sqlite3
import zlib
from collections.abc import Iterable, Iterator, Mapping
from contextlib import contextmanager
from io import BytesIO
from typing import Any, NamedTuple

from deckcheck import cardtext
from deckcheck.catalog.connection import Connection
from deckcheck.catalog.database import CARD_COLUMNS, DamagedCatalogError
from deckcheck.catalog.digest.summaries import Summary, summarising
from deckcheck.catalog.record import card_from_row
from deckcheck.catalog.sources.entries import WRONG_SHAPE
from deckcheck.core.card import Card
from deckcheck.core.text import fold

_TABLES = """
    CREATE TABLE readings (card INTEGER PRIMARY KEY, is_whole, is_understood, pendulum_effect);
    CREATE TABLE roles (card INTEGER, role TEXT, start, stop, PRIMARY KEY (card, role)) WITHOUT ROWID;
    CREATE TABLE archetypes (card INTEGER, folded TEXT, name TEXT);
    CREATE INDEX archetypes_by_card ON archetypes (card);
    CREATE INDEX archetypes_by_folded ON archetypes (folded);
    CREATE TABLE searches (card INTEGER, start TEXT, chains, possible INTEGER, sure INTEGER);
    CREATE INDEX searches_by_card ON searches (card);
    -- Many searches share their targets, and some have thousands. Each list is one text: ` 12 345 `.
    CREATE TABLE targets (id INTEGER PRIMARY KEY, cards TEXT);
    CREATE VIRTUAL TABLE words
        USING fts5(text, content='', columnsize=0, tokenize='unicode61 remove_diacritics 2');
"""
_PENDULUM_BOX = "Pendulum Effect"
_UNREAD = Summary(is_understood=False, roles={}, searches=())
"""Of a Token or a Skill, which has no role in a deck."""


class _Entry(NamedTuple):
    row: int
    texts: Mapping[str, str]
    series: list[str]
    archetype_codes: int | None


@contextmanager
def _without_collector() -> Iterator[None]:
    """Reading makes millions of values and no cycle. Looking for cycles would add half to its time."""
    was_on = gc.isenabled()
    gc.disable()
    try:
        yield
    finally:
        if was_on:
            gc.enable()


@_without_collector()
def make(tables: sqlite3.Connection, catalog: Connection) -> None:
    tables.executescript(_TABLES)
    try:
        entries = dict(_entries(catalog))
        pendulum_effects = _pendulum_effects(catalog, entries)
    except (*WRONG_SHAPE, OSError, EOFError, zlib.error) as error:
        raise DamagedCatalogError(catalog.place) from error
    texts = {
        card: cardtext.with_pendulum_effect(entry.texts.get("en", ""), pendulum_effects.get(card, ""))
        for card, entry in entries.items()
    }
    playable = {card: text for card, text in texts.items() if card.playable}
    with summarising(playable) as summarised:
        archetypes = _archetypes(playable, entries)
        pool = cardtext.Pool(playable, archetypes.of)
        for card, entry in entries.items():
            _add_archetypes(tables, entry.row, [*sorted(archetypes.of(card)), *entry.series])
            words = "\n".join({**entry.texts, "en": texts[card]}.values())
            tables.execute("INSERT INTO words (rowid, text) VALUES (?, ?)", (entry.row, words))
        summaries = summarised()
    has_pendulum_effects = any(_has_both_boxes(card, text) for card, text in texts.items())
    searches: list[tuple[int, cardtext.Search]] = []
    for card in filter(texts.get, texts):
        row, summary = entries[card].row, summaries.get(card, _UNREAD)
        is_whole = has_pendulum_effects or "pendulum" not in card.types
        _add_reading(tables, row, summary, pendulum_effects.get(card, ""), is_whole=is_whole)
        searches += [(row, search) for search in summary.searches]
    _add_searches(tables, searches, pool, entries)


def _entries(catalog: Connection) -> Iterator[tuple[Card, _Entry]]:
    filed = catalog.rows("SELECT * FROM filings") if catalog.has_table("filings") else ()
    filings = {row: (json.loads(series), codes) for row, series, codes in filed}
    for row, texts, *columns in catalog.rows(
        f"SELECT id, texts, {CARD_COLUMNS} FROM cards LEFT JOIN details ON card = id"
    ):
        yield card_from_row(columns), _Entry(row, json.loads(texts or "{}"), *filings.get(row, ([], None)))


def _has_both_boxes(card: Card, text: str) -> bool:
    return "pendulum" in card.types and bool(cardtext.pendulum_effect(card, text))


def _pendulum_effects(catalog: Connection, entries: Mapping[Card, _Entry]) -> dict[Card, str]:
    """Those that the cards' texts lack. Older catalogs kept them only in the snapshots of some sources."""
    lacking = {
        card.name: card
        for card, entry in entries.items()
        if "pendulum" in card.types and not _has_both_boxes(card, entry.texts.get("en", ""))
    }
    found: dict[Card, str] = {}
    for (_, name, *_), rest in _records_with(_PENDULUM_BOX, catalog) if lacking else ():
        if (card := lacking.get(name)) and (
            effect := cardtext.pendulum_effect(card, rest["texts"].get("en", ""))
        ):
            found.setdefault(card, effect)
    return found


def _records_with(text: str, catalog: Connection) -> Iterator[Any]:
    wanted = text.encode()
    for (packed,) in catalog.rows("SELECT records FROM snapshots ORDER BY source"):
        with gzip.open(BytesIO(packed)) as lines:
            yield from (json.loads(line) for line in lines if wanted in line)


def _archetypes(texts: Mapping[Card, str], entries: Mapping[Card, _Entry]) -> cardtext.Archetypes:
    codes = {card: code for card in texts if (code := entries[card].archetype_codes) is not None}
    return cardtext.Archetypes(texts, codes, {card: entries[card].series for card in texts})


def _add_reading(
    tables: sqlite3.Connection, row: int, summary: Summary, pendulum_effect: str, *, is_whole: bool
) -> None:
    is_understood = is_whole and summary.is_understood
    tables.execute(
        "INSERT INTO readings VALUES (?, ?, ?, ?)", (row, is_whole, is_understood, pendulum_effect)
    )
    roles = [(row, role.value, *span) for role, span in summary.roles.items()]
    tables.executemany("INSERT INTO roles VALUES (?, ?, ?, ?)", roles)


def _add_archetypes(tables: sqlite3.Connection, row: int, names: Iterable[str]) -> None:
    distinct: dict[str, str] = {}
    for name in names:
        distinct.setdefault(fold(name), name)
    tables.executemany("INSERT INTO archetypes VALUES (?, ?, ?)", [(row, *pair) for pair in distinct.items()])


def _add_searches(
    tables: sqlite3.Connection,
    searches: Iterable[tuple[int, cardtext.Search]],
    pool: cardtext.Pool,
    entries: Mapping[Card, _Entry],
) -> None:
    numbers: dict[str, int] = {}
    written = {card.key: f" {entry.row}" for card, entry in entries.items()}

    def number_of(targets: Iterable[Card]) -> int:
        return numbers.setdefault("".join([written[card.key] for card in targets]) + " ", len(numbers))

    for row, search in searches:
        possible, sure = (number_of(pool.targets(search, surely=surely)) for surely in (False, True))
        values = (row, search.start and search.start.value, search.chains, possible, sure)
        tables.execute("INSERT INTO searches VALUES (?, ?, ?, ?, ?)", values)
    tables.executemany("INSERT INTO targets (cards, id) VALUES (?, ?)", numbers.items())
