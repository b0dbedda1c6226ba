"""Writing the catalog. It keeps each source's snapshot, so that one can be renewed without the others."""

import gzip
import json
import re
import sqlite3
import zlib
from collections.abc import Mapping, Sequence
from contextlib import closing
from datetime import date
from io import BytesIO
from pathlib import Path
from typing import NamedTuple

from deckcheck.catalog import database
from deckcheck.catalog.connection import Connection
from deckcheck.catalog.digest import keeping
from deckcheck.catalog.record import CardSet, Record, Snapshot, card_from_row
from deckcheck.catalog.sources import CATALOGS, SETS
from deckcheck.catalog.sources.entries import WRONG_SHAPE
from deckcheck.catalog.writing.merge import merge
from deckcheck.core.errors import InputError
from deckcheck.core.files import replacing
from deckcheck.core.message import Message

# Sources write `MAMS-EN???`, or nothing, for a number that is not known yet.
_SET_CODE = re.compile(r"\w+-\w+")
_DAMAGE = (sqlite3.Error, zlib.error, gzip.BadGzipFile, EOFError, MemoryError, *WRONG_SHAPE)
_BESIDE_THE_ROW = (
    *("names", "set_codes", "prices", "texts", "artwork_of", "treated_as"),
    *("series", "archetype_codes", "scale"),
)


class Stored(NamedTuple):
    """What a catalog was made from, as far as it can still be read."""

    snapshots: dict[str, Snapshot]
    is_damaged: bool = False
    lost: tuple[str, ...] = ()
    is_outdated: bool = False
    """Another deckcheck read its texts, or none did."""


def load(path: Path) -> Stored:
    if not database.is_stored(path):
        return Stored({})
    try:
        stored = database.connect(path)
    except database.DamagedCatalogError:
        return Stored({}, is_damaged=True, lost=CATALOGS)
    snapshots, lost = {}, []
    with closing(stored):
        for source in (*CATALOGS, SETS):
            try:
                if snapshot := _snapshot(stored, source):
                    snapshots[source] = snapshot
            except _DAMAGE:
                lost.append(source)
        is_damaged = bool(lost) or not _is_sound(stored)
        is_outdated = not keeping.is_current(Connection(stored, path))
    return Stored(snapshots, is_damaged, tuple(lost), is_outdated)


def records_of(path: Path, source: str) -> list[Record]:
    """As that one source gave them. None, if it never did."""
    if not database.is_stored(path):
        return []
    with closing(database.connect(path)) as stored:
        try:
            snapshot = _snapshot(stored, source)
        except _DAMAGE as error:
            raise database.DamagedCatalogError(path) from error
    return snapshot.records if snapshot else []


def _snapshot(stored: sqlite3.Connection, source: str) -> Snapshot | None:
    row = stored.execute(
        "SELECT taken, version, records FROM snapshots WHERE source = ?", (source,)
    ).fetchone()
    if row is None:
        return None
    taken, version, records = row
    rows = stored.execute("SELECT code, name, day FROM sets") if source == SETS else ()
    sets = [CardSet(code, name, date.fromisoformat(day)) for code, name, day in rows]
    # The first release had one download a source, and wrote its version as plain text.
    versions = json.loads(version) if version.startswith("{") else {}
    snapshot = Snapshot(source, date.fromisoformat(taken), _unpack(records), sets=sets, versions=versions)
    if not snapshot.size:
        raise ValueError("no source is stored empty")
    return snapshot


def _is_sound(stored: sqlite3.Connection) -> bool:
    try:
        for row in stored.execute(f"SELECT {database.CARD_COLUMNS} FROM cards"):
            card_from_row(row)
        return bool(stored.execute("PRAGMA integrity_check").fetchone() == ("ok",))
    except _DAMAGE:
        return False


def starter_records() -> list[Record]:
    with closing(database.starter()) as starter:
        return [Record.from_row(row) for row in starter.execute(f"SELECT {database.CARD_COLUMNS} FROM cards")]


def merged(snapshots: Mapping[str, Snapshot], *last: list[Record], weighed: bool = True) -> list[Record]:
    sources = [*(snapshots[source].records for source in CATALOGS if source in snapshots), *last]
    return merge(sources, listed_sets(snapshots) if weighed else None)


def listed_sets(snapshots: Mapping[str, Snapshot]) -> Sequence[CardSet]:
    return snapshots[SETS].sets if SETS in snapshots else ()


def save(path: Path, snapshots: Mapping[str, Snapshot]) -> int:
    """Replace the catalog at `path`, whole or not at all. Return how many cards it holds."""
    cards = merged(snapshots, starter_records())
    try:
        with replacing(path) as draft, closing(sqlite3.connect(draft)) as stored:
            stored.executescript(f"PRAGMA journal_mode = OFF; PRAGMA synchronous = OFF; {database.SCHEMA}")
            _add_cards(stored, cards)
            stored.executemany(
                "INSERT INTO snapshots VALUES (?, ?, ?, ?)",
                [
                    (each.source, each.taken.isoformat(), json.dumps(each.versions), _pack(each.records))
                    for each in snapshots.values()
                ],
            )
            stored.executemany(
                "INSERT INTO sets VALUES (?, ?, ?)",
                [(code, name, day.isoformat()) for code, name, day in listed_sets(snapshots)],
            )
            keeping.add_to(stored, Connection(stored, path))
            stored.commit()
    except (sqlite3.Error, OverflowError) as error:
        problem = Message("cannot be written ({reason}). The old catalog is unchanged.", reason=str(error))
        raise InputError(problem).at(path) from error
    keeping.remove_spare(path)
    return len(cards)


def _add_cards(stored: sqlite3.Connection, cards: list[Record]) -> None:
    database.add_cards(stored, (card.row() for card in cards))
    for row_id, card in enumerate(cards, start=1):
        database.add_names(stored, row_id, card.names, dict.fromkeys(card.former_names))
        details = (json.dumps(part, ensure_ascii=False) for part in (card.texts, card.prices))
        stored.execute("INSERT INTO details VALUES (?, ?, ?)", (row_id, *details))
        filing = (row_id, json.dumps(card.series), card.archetype_codes)
        stored.execute("INSERT INTO filings VALUES (?, ?, ?)", filing)
        if card.scale is not None:
            stored.execute("INSERT INTO scales VALUES (?, ?)", (row_id, card.scale))
    printings = {
        (code.upper(), row_id)
        for row_id, card in enumerate(cards, start=1)
        for code in card.set_codes
        if _SET_CODE.fullmatch(code)
    }
    stored.executemany("INSERT INTO set_codes VALUES (?, ?)", sorted(printings))


def _pack(records: list[Record]) -> bytes:
    """A line of JSON for each record, so that neither way needs the whole text in memory."""
    packed = BytesIO()
    with gzip.open(packed, "wt", compresslevel=1) as lines:
        for record in records:
            lines.write(
                json.dumps([record.row(), {name: getattr(record, name) for name in _BESIDE_THE_ROW}]) + "\n"
            )
    return packed.getvalue()


def _unpack(packed: bytes) -> list[Record]:
    with gzip.open(BytesIO(packed)) as lines:
        return [Record.from_row(row, **rest) for row, rest in map(json.loads, lines)]
