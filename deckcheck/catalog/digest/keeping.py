"""Where a digest is kept.

An update writes it into the catalog. A stored catalog never changes, so if it has none, or that of another
parser, a spare one is made when it is first needed, and saved beside it.
"""

import hashlib
import sqlite3
from contextlib import closing, suppress
from functools import cache
from pathlib import Path

from deckcheck.catalog import database
from deckcheck.catalog.connection import Connection
from deckcheck.core.errors import InputError
from deckcheck.core.files import remove_drafts, replacing

SPARE = "card-text.sqlite"

_PACKAGE = Path(__file__).parents[2]
_MAKERS = ("cardtext/**/*.py", "cardtext/**/*.tsv", "catalog/digest/making.py", "catalog/digest/summaries.py")


def is_current(digest: Connection, of_catalog: str = "") -> bool:
    try:
        return digest.rows("SELECT parser, catalog FROM digested") == [(parser_version(), of_catalog)]
    except InputError:
        return False


def add_to(tables: sqlite3.Connection, catalog: Connection, of_catalog: str = "") -> None:
    from deckcheck.catalog.digest.making import make

    make(tables, catalog)
    tables.execute("CREATE TABLE digested (parser TEXT, catalog TEXT)")
    tables.execute("INSERT INTO digested VALUES (?, ?)", (parser_version(), of_catalog))


def stored(catalog: Connection) -> Connection | None:
    if is_current(catalog):
        return catalog
    if isinstance(catalog.place, Path):
        with suppress(InputError):
            spare = Connection.to_file(catalog.place.with_name(SPARE), in_memory=True)
            if is_current(spare, _fingerprint(catalog)) and spare.rows("PRAGMA quick_check") == [("ok",)]:
                return spare
    return None


def made(catalog: Connection) -> Connection:
    """Two processes may both make it, and then save the same. In a read-only home it lasts as the process."""
    tables = database.blank()
    tables.execute(f"PRAGMA user_version = {database.VERSION}")
    add_to(tables, catalog, _fingerprint(catalog))
    tables.commit()
    if isinstance(catalog.place, Path):
        with (
            suppress(InputError, sqlite3.Error),
            replacing(catalog.place.with_name(SPARE)) as draft,
            closing(sqlite3.connect(draft)) as spare,
        ):
            spare.execute("PRAGMA journal_mode = OFF")
            tables.backup(spare)
    return Connection(tables, catalog.place)


def remove_spare(catalog: Path) -> None:
    remove_drafts(catalog.parent, SPARE)
    with suppress(OSError):
        catalog.with_name(SPARE).unlink()


@cache
def parser_version() -> str:
    """Of the code itself, so that no change to it can be forgotten."""
    files = sorted(file for pattern in _MAKERS for file in _PACKAGE.glob(pattern))
    return hashlib.sha256(b"".join(file.read_bytes() for file in files)).hexdigest()


def _fingerprint(catalog: Connection) -> str:
    """Of its content, so that a home can be copied. A packed snapshot ends with its checksum."""
    snapshots = catalog.rows("SELECT source, hex(substr(records, -8)) FROM snapshots ORDER BY source")
    return repr([*snapshots, *catalog.rows("SELECT count(*), total(id * passcode) FROM cards")])
