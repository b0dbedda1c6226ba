"""Writing the catalog. It keeps each source's snapshot, so that one can be renewed without the others."""

import gzip
import json
import re
import sqlite3
import zlib
from collections.abc import Mapping
from contextlib import closing
from datetime import date
from io import BytesIO
from pathlib import Path

from deckcheck.catalog import database
from deckcheck.catalog.merge import merge
from deckcheck.catalog.record import Record, Snapshot
from deckcheck.errors import InputError
from deckcheck.files import replacing

SOURCES = YAML_YUGI, EDOPRO, YGOPRODECK = "YAML Yugi", "EDOPro", "YGOPRODeck"
"""The most trusted first."""

# Sources write `MAMS-EN???`, or nothing, for a number that is not known yet.
_SET_CODE = re.compile(r"\w+-\w+")
_BESIDE_THE_ROW = ("names", "set_codes", "prices", "texts", "artwork_of", "treated_as")


def load_snapshots(path: Path) -> dict[str, Snapshot]:
    """What the catalog at `path` was made from; nothing, if it is absent or damaged."""
    if not path.is_file():
        return {}
    try:
        with closing(database.connect(path)) as stored:
            rows = stored.execute("SELECT source, taken, records, version FROM snapshots")
            return {
                source: Snapshot(source, date.fromisoformat(taken), _unpack(records), version)
                for source, taken, records, version in rows
            }
    except (database.DamagedCatalogError, sqlite3.DatabaseError, zlib.error, gzip.BadGzipFile, EOFError):
        return {}


def stored_version(path: Path, source: str) -> str | None:
    """Which download the catalog holds of a source."""
    try:
        with closing(database.connect(path)) as stored:
            is_sound = stored.execute("PRAGMA quick_check").fetchone() == ("ok",)
            row = stored.execute("SELECT version FROM snapshots WHERE source = ?", (source,)).fetchone()
    except (database.DamagedCatalogError, sqlite3.DatabaseError):
        return None
    return str(row[0]) if row and is_sound else None


def starter_records() -> list[Record]:
    with closing(database.starter()) as starter:
        return [Record.from_row(row) for row in starter.execute(f"SELECT {database.CARD_COLUMNS} FROM cards")]


def merged(snapshots: Mapping[str, Snapshot], *last: list[Record]) -> list[Record]:
    return merge([*(snapshots[source].records for source in SOURCES if source in snapshots), *last])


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
                    (each.source, each.taken.isoformat(), each.version, _pack(each.records))
                    for each in snapshots.values()
                ],
            )
            stored.commit()
    except (sqlite3.Error, OverflowError) as error:
        raise InputError(f"{path}: cannot be written ({error}). The old catalog is unchanged.") from error
    return len(cards)


def _add_cards(stored: sqlite3.Connection, cards: list[Record]) -> None:
    database.add_cards(stored, (card.row() for card in cards))
    for row_id, card in enumerate(cards, start=1):
        database.add_names(stored, row_id, card.names, dict.fromkeys(card.former_names))
        details = (json.dumps(part, ensure_ascii=False) for part in (card.texts, card.prices))
        stored.execute("INSERT INTO details VALUES (?, ?, ?)", (row_id, *details))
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
