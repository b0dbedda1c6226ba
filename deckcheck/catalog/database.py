"""The catalog's tables, on disk after an update, or in memory for the starter index."""

import sqlite3
from collections.abc import Iterable, Mapping
from pathlib import Path, PurePath

from deckcheck.catalog import facts
from deckcheck.catalog.record import COLUMNS
from deckcheck.core.errors import InputError
from deckcheck.core.files import is_file
from deckcheck.core.message import Advice, Message
from deckcheck.core.phrases import located
from deckcheck.core.text import fold

FILE_NAME = "catalog.sqlite"
VERSION = 1
FORMER = "former"
"""The `language` of a name that a card no longer has."""

CARD_COLUMNS = ", ".join(COLUMNS)
SCHEMA = f"""
    PRAGMA user_version = {VERSION};
    CREATE TABLE cards (id INTEGER PRIMARY KEY, {", ".join(map(" ".join, COLUMNS.items()))});
    CREATE INDEX cards_by_konami_id ON cards (konami_id);
    CREATE TABLE passcodes (passcode INTEGER PRIMARY KEY, card INTEGER);
    CREATE TABLE names (folded TEXT, card INTEGER, language TEXT, name TEXT);
    CREATE INDEX names_by_folded ON names (folded);
    CREATE INDEX names_by_card ON names (card);
    CREATE TABLE set_codes (code TEXT, card INTEGER, PRIMARY KEY (code, card)) WITHOUT ROWID;
    CREATE TABLE details (card INTEGER PRIMARY KEY, texts TEXT, prices TEXT);
    CREATE TABLE filings (card INTEGER PRIMARY KEY, series TEXT, archetype_codes INTEGER);
    CREATE TABLE scales (card INTEGER PRIMARY KEY, scale INTEGER);
    CREATE TABLE snapshots (source TEXT PRIMARY KEY, taken TEXT, version TEXT, records BLOB);
    CREATE TABLE sets (code TEXT, name TEXT, day TEXT);
"""


class DamagedCatalogError(InputError):
    def __init__(self, place: object) -> None:
        fix = Advice("remake-catalog", "Run `deckcheck update` to make it again.")
        super().__init__(located(place, Message("the card catalog is damaged.")), fix)


def is_stored(path: Path) -> bool:
    """An empty file counts as no catalog."""
    return is_file(path) and path.stat().st_size > 0


def read_only_uri(path: PurePath) -> str:
    """Of an absolute path. SQLite refuses a host, so that of a network share goes into the path."""
    uri = path.as_uri()
    if not uri.startswith("file:///"):
        uri = uri.replace("file://", "file:////", 1)
    return f"{uri}?mode=ro&immutable=1"


def connect(path: Path) -> sqlite3.Connection:
    """Open a stored catalog. Updates replace the file and never change it, so it needs no lock."""
    try:
        database = sqlite3.connect(read_only_uri(path.absolute()), uri=True, check_same_thread=False)
        (version,) = database.execute("PRAGMA user_version").fetchone()
    except (sqlite3.Error, UnicodeError) as error:
        raise DamagedCatalogError(path) from error
    if version > VERSION:
        problem = Message("this catalog was made by a newer deckcheck.")
        raise InputError(problem, Message("Upgrade deckcheck.")).at(path)
    if version < 1:
        raise DamagedCatalogError(path)
    return database


def blank() -> sqlite3.Connection:
    return sqlite3.connect(":memory:", check_same_thread=False)


def empty() -> sqlite3.Connection:
    database = blank()
    database.executescript(SCHEMA)
    return database


def starter() -> sqlite3.Connection:
    """The starter index, without its names: most checks need none. See `add_starter_names`."""
    database = empty()
    add_cards(database, facts.read_table("starter"))
    return database


def add_starter_names(database: sqlite3.Connection) -> None:
    former = facts.former_names()
    cards = database.execute("SELECT id, passcode, name, french FROM cards").fetchall()
    for card, passcode, english, french in cards:
        add_names(database, card, {"en": english, "fr": french}, former.get(passcode, ()))


def add_cards(database: sqlite3.Connection, rows: Iterable[Iterable[object]]) -> None:
    """Add rows of `COLUMNS`, whose ids then run from 1."""
    values = ", ".join("?" if kind == "TEXT" else "nullif(?, '')" for kind in COLUMNS.values())
    database.executemany(f"INSERT INTO cards ({CARD_COLUMNS}) VALUES ({values})", map(tuple, rows))
    database.execute("INSERT INTO passcodes SELECT passcode, id FROM cards WHERE passcode")
    others = database.execute("SELECT id, artworks FROM cards WHERE artworks != ''").fetchall()
    database.executemany(
        "INSERT INTO passcodes VALUES (?, ?)",
        [(int(passcode), card) for card, artworks in others for passcode in artworks.split()],
    )


def add_names(
    database: sqlite3.Connection, card: int, names: Mapping[str, str], former: Iterable[str]
) -> None:
    pairs = [*names.items(), *((FORMER, name) for name in former)]
    database.executemany(
        "INSERT INTO names VALUES (?, ?, ?, ?)",
        [(fold(name), card, language, name) for language, name in pairs if name],
    )
