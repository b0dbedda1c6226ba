"""The library's file. Every use of it is one transaction, which ends whole or leaves no trace."""

import sqlite3
from collections.abc import Iterator
from contextlib import ExitStack, closing, contextmanager, suppress
from pathlib import Path

from deckcheck.core.errors import InputError
from deckcheck.core.files import CHECK_HOME, is_file, make_folder
from deckcheck.core.message import Message

FILE_NAME = "library.sqlite"
_PATIENCE = 60
"""Seconds to wait for another process to finish writing."""

# Step n takes a library from version n - 1 to version n. A released step never changes.
_STEPS = (
    (
        "CREATE TABLE decks (id INTEGER PRIMARY KEY, name TEXT NOT NULL, key TEXT NOT NULL UNIQUE)",
        """CREATE TABLE revisions (
            deck INTEGER NOT NULL REFERENCES decks, number INTEGER NOT NULL, made TEXT NOT NULL,
            summary TEXT NOT NULL, is_deleted INTEGER NOT NULL, content TEXT NOT NULL,
            PRIMARY KEY (deck, number))""",
        """CREATE TABLE collection (
            file TEXT NOT NULL, name TEXT NOT NULL, passcode INTEGER, set_code TEXT NOT NULL,
            copies INTEGER NOT NULL)""",
    ),
    (
        "ALTER TABLE revisions ADD COLUMN wording TEXT NOT NULL DEFAULT ''",
        """CREATE TABLE labels (
            deck INTEGER NOT NULL REFERENCES decks, number INTEGER NOT NULL, label TEXT NOT NULL,
            PRIMARY KEY (deck, number))""",
        "CREATE TABLE common_tags (name TEXT NOT NULL, passcode INTEGER, tag TEXT NOT NULL)",
        """CREATE TABLE rounds (
            id INTEGER PRIMARY KEY AUTOINCREMENT, deck TEXT NOT NULL, day TEXT NOT NULL,
            matchup TEXT NOT NULL, going TEXT NOT NULL, result TEXT NOT NULL)""",
        "CREATE TABLE marks (deck TEXT NOT NULL, plan TEXT NOT NULL, is_right INTEGER NOT NULL)",
        """CREATE TABLE papers (
            deck TEXT NOT NULL, kind TEXT NOT NULL, content TEXT NOT NULL, PRIMARY KEY (deck, kind))""",
        """CREATE TABLE events (
            id INTEGER PRIMARY KEY AUTOINCREMENT, key TEXT NOT NULL UNIQUE, name TEXT NOT NULL,
            format TEXT NOT NULL, day TEXT NOT NULL, region TEXT, banlist TEXT, points INTEGER,
            link_key TEXT NOT NULL, deadline TEXT NOT NULL, last_player INTEGER NOT NULL,
            last_list INTEGER NOT NULL)""",
        """CREATE TABLE event_players (
            event INTEGER NOT NULL REFERENCES events, number INTEGER NOT NULL, name TEXT NOT NULL,
            player_id TEXT NOT NULL, address TEXT NOT NULL, is_anonymous INTEGER NOT NULL,
            accepted TEXT NOT NULL, PRIMARY KEY (event, number))""",
        """CREATE TABLE event_files (
            event INTEGER NOT NULL REFERENCES events, digest TEXT NOT NULL, data BLOB NOT NULL,
            PRIMARY KEY (event, digest))""",
        """CREATE TABLE event_lists (
            event INTEGER NOT NULL REFERENCES events, number INTEGER NOT NULL, player INTEGER NOT NULL,
            fingerprint TEXT NOT NULL, file TEXT NOT NULL, label TEXT NOT NULL, place TEXT NOT NULL,
            name TEXT NOT NULL, player_id TEXT NOT NULL, address TEXT NOT NULL, archetype TEXT NOT NULL,
            sent TEXT NOT NULL, received TEXT NOT NULL, moment TEXT NOT NULL, receipt TEXT NOT NULL,
            is_waiting INTEGER NOT NULL, is_chosen INTEGER NOT NULL, corrections TEXT NOT NULL,
            PRIMARY KEY (event, number))""",
        """CREATE TABLE event_roster (
            event INTEGER NOT NULL REFERENCES events, number INTEGER NOT NULL, name TEXT NOT NULL,
            player_id TEXT NOT NULL, address TEXT NOT NULL, PRIMARY KEY (event, number))""",
        """CREATE TABLE event_log (
            event INTEGER NOT NULL REFERENCES events, number INTEGER NOT NULL, made TEXT NOT NULL,
            action TEXT NOT NULL, player INTEGER, detail TEXT NOT NULL, outcome TEXT NOT NULL,
            PRIMARY KEY (event, number))""",
        """CREATE TABLE event_verdicts (
            event INTEGER NOT NULL REFERENCES events, list INTEGER NOT NULL, language TEXT NOT NULL,
            stamp TEXT NOT NULL, content TEXT NOT NULL, cards TEXT NOT NULL,
            PRIMARY KEY (event, list, language))""",
    ),
)
VERSION = len(_STEPS)


@contextmanager
def reading(home: Path) -> Iterator[sqlite3.Connection]:
    """The library as it stands at one moment. Where there is none, an empty one that is never stored."""
    path = home / FILE_NAME
    with _explained(path), ExitStack() as stack:
        if is_file(path):
            database = stack.enter_context(closing(_connect(path)))
            database.execute("BEGIN")
            if _version(database, path) == VERSION:
                yield database
                return
        copy = stack.enter_context(closing(sqlite3.connect(":memory:")))
        if is_file(path):
            database.backup(copy)
        _upgrade(copy, path)
        yield copy


@contextmanager
def writing(home: Path) -> Iterator[sqlite3.Connection]:
    """The library, which no other process can change until the block ends."""
    path = home / FILE_NAME
    make_folder(home, CHECK_HOME)
    with _explained(path), closing(_connect(path)) as database:
        database.execute("PRAGMA secure_delete = ON")  # An event holds people's names.
        database.execute("BEGIN IMMEDIATE")
        _upgrade(database, path)
        yield database
        database.execute("COMMIT")


def compact(home: Path) -> None:
    """Write the file again, with no trace of what was deleted from it."""
    path = home / FILE_NAME
    with _explained(path), closing(_connect(path)) as database:
        database.execute("VACUUM")


@contextmanager
def document_lock(home: Path) -> Iterator[None]:
    """Make edits of deck documents take turns. With no home to write in, they go ahead unlocked."""
    with ExitStack() as stack:
        with suppress(OSError, sqlite3.Error):
            home.mkdir(parents=True, exist_ok=True)
            stack.enter_context(closing(_connect(home / "documents.lock"))).execute("BEGIN EXCLUSIVE")
        yield


def _connect(path: Path) -> sqlite3.Connection:
    database = sqlite3.connect(path, timeout=_PATIENCE, isolation_level=None)
    # One row of broken text must not fail the query for all the others.
    database.text_factory = lambda text: text.decode(errors="replace")
    return database


def _version(database: sqlite3.Connection, path: Path) -> int:
    version: int = database.execute("PRAGMA user_version").fetchone()[0]
    if version > VERSION:
        problem = Message(
            "this library was made by a newer deckcheck (version {version}; this one reads {known}), "
            "and was left untouched.",
            version=version,
            known=VERSION,
        )
        raise InputError(problem, Message("Upgrade deckcheck.")).at(path)
    if version < 1 and database.execute("SELECT 1 FROM sqlite_master").fetchone():
        raise sqlite3.DatabaseError("it is another program's database")
    return version


def _upgrade(database: sqlite3.Connection, path: Path) -> None:
    version = max(_version(database, path), 0)
    for number, statements in enumerate(_STEPS[version:], start=version + 1):
        for statement in statements:
            database.execute(statement)
        database.execute(f"PRAGMA user_version = {number}")


@contextmanager
def _explained(path: Path) -> Iterator[None]:
    try:
        yield
    except sqlite3.Error as error:
        if not isinstance(error, sqlite3.OperationalError):
            fix = Message("Put a backup in its place, or move it away to start a new library.")
        elif getattr(error, "sqlite_errorcode", 0) in (sqlite3.SQLITE_BUSY, sqlite3.SQLITE_LOCKED):
            fix = Message("Close the other program that has it open, and try again.")
        else:
            fix = Message("Check the file, its permissions and the free space.")
        problem = Message("the library cannot be used ({reason}). Nothing was changed.", reason=str(error))
        raise InputError(problem, fix).at(path) from error
