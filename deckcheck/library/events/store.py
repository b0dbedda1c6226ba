"""Reading and changing an event, within one of the library's transactions."""

import shlex
import sqlite3
from collections.abc import Iterable
from functools import cached_property
from hashlib import sha256
from typing import NamedTuple, TypeVar

from deckcheck.core.errors import InputError
from deckcheck.core.message import Advice, Message
from deckcheck.core.phrases import did_you_mean, quoted
from deckcheck.core.text import printable
from deckcheck.library.events.records import (
    DeskAction,
    DeskEntry,
    KeptList,
    Player,
    RosterEntry,
    Settings,
    now,
)
from deckcheck.library.names import LONGEST_NAME, is_one_line, key_of

Record = TypeVar("Record", Player, KeptList, RosterEntry, DeskEntry)

_TABLES = {
    Player: "event_players",
    KeptList: "event_lists",
    RosterEntry: "event_roster",
    DeskEntry: "event_log",
}
_SETTINGS = ", ".join(Settings._fields)


class NoSuchEventError(InputError):
    pass


class Cached(NamedTuple):
    """A list's verdict. It holds only as long as `stamp` is that of all that it was made from."""

    list: int
    language: str
    """Empty if it is the same in all."""
    stamp: str
    content: str
    cards: str


class KeptEvent:
    def __init__(self, database: sqlite3.Connection, event_id: int, settings: Settings) -> None:
        self._database, self._id, self.settings = database, event_id, settings

    @cached_property
    def players(self) -> dict[int, Player]:
        return {player.number: player for player in self._all(Player)}

    @cached_property
    def lists(self) -> dict[int, KeptList]:
        return {each.number: each for each in self._all(KeptList)}

    def roster(self) -> list[RosterEntry]:
        return self._all(RosterEntry)

    def log(self) -> list[DeskEntry]:
        return self._all(DeskEntry)

    def file(self, digest: str) -> bytes:
        query = "SELECT data FROM event_files WHERE event = ? AND digest = ?"
        row = self._database.execute(query, (self._id, digest)).fetchone()
        return bytes(row[0]) if row else b""

    def size(self) -> int:
        """Of its files, in bytes."""
        query = "SELECT total(length(data)) FROM event_files WHERE event = ?"
        return int(self._database.execute(query, (self._id,)).fetchone()[0])

    def cached(self, language: str) -> list[Cached]:
        query = (
            f"SELECT {', '.join(Cached._fields)} FROM event_verdicts WHERE event = ? AND language IN ('', ?)"
        )
        return list(map(Cached._make, self._database.execute(query, (self._id, language))))

    def cache(self, verdicts: Iterable[Cached]) -> None:
        """But for those whose lists have been removed meanwhile."""
        statement = """INSERT OR REPLACE INTO event_verdicts
            SELECT event, number, ?3, ?4, ?5, ?6 FROM event_lists WHERE event = ?1 AND number = ?2"""
        self._database.executemany(statement, ((self._id, *each) for each in verdicts))

    def change(self, settings: Settings) -> None:
        if key_of(settings.name) != key_of(self.settings.name):
            _refuse_name(self._database, settings.name)
        statement = f"UPDATE events SET (key, {_SETTINGS}) = ({_marks(1 + len(settings))}) WHERE id = ?"
        self._database.execute(statement, (key_of(settings.name), *settings, self._id))
        self.settings = settings

    def add_player(self, player: Player) -> Player:
        """It gets its number."""
        self.settings = self.settings._replace(last_player=self.settings.last_player + 1)
        return self._numbered(player._replace(number=self.settings.last_player))

    def add_list(self, kept: KeptList) -> KeptList:
        """It gets its number."""
        self.settings = self.settings._replace(last_list=self.settings.last_list + 1)
        return self._numbered(kept._replace(number=self.settings.last_list))

    def add_file(self, data: bytes) -> None:
        statement = "INSERT OR IGNORE INTO event_files VALUES (?, ?, ?)"
        self._database.execute(statement, (self._id, digest_of(data), data))

    def put(self, record: Record) -> Record:
        """In place of any that has its number."""
        table, columns = _TABLES[type(record)], ", ".join(record._fields)
        statement = f"INSERT OR REPLACE INTO {table} (event, {columns}) VALUES ({_marks(1 + len(record))})"
        self._database.execute(statement, (self._id, *record))
        if isinstance(record, Player):
            self.players[record.number] = record
        elif isinstance(record, KeptList):
            self.lists[record.number] = record
        return record

    def record(
        self, action: DeskAction, player: int | None = None, detail: str = "", outcome: str = ""
    ) -> None:
        query = "SELECT coalesce(max(number), 0) + 1 FROM event_log WHERE event = ?"
        (number,) = self._database.execute(query, (self._id,)).fetchone()
        self.put(DeskEntry(number, now(), action, player, detail, outcome))

    def replace_roster(self, entries: Iterable[RosterEntry]) -> None:
        self._delete("event_roster")
        for entry in entries:
            self.put(entry)

    def remove_list(self, kept: KeptList) -> None:
        """With its file, unless that holds another list."""
        del self.lists[kept.number]
        self._delete("event_lists", number=kept.number)
        self._delete("event_verdicts", list=kept.number)
        if all(other.file != kept.file for other in self.lists.values()):
            self._delete("event_files", digest=kept.file)

    def remove_player(self, player: Player, *, heir: Player | None = None) -> None:
        """One who has no list left. What the log says of them goes to `heir`, or is deleted."""
        del self.players[player.number]
        self._delete("event_players", number=player.number)
        if heir:
            statement = "UPDATE event_log SET player = ? WHERE event = ? AND player = ?"
            self._database.execute(statement, (heir.number, self._id, player.number))
        self._delete("event_log", player=player.number)

    def delete(self) -> None:
        for table in (*_TABLES.values(), "event_files", "event_verdicts"):
            self._delete(table)
        self._database.execute("DELETE FROM events WHERE id = ?", (self._id,))

    def _numbered(self, record: Record) -> Record:
        statement = "UPDATE events SET last_player = ?, last_list = ? WHERE id = ?"
        self._database.execute(statement, (self.settings.last_player, self.settings.last_list, self._id))
        return self.put(record)

    def _all(self, kind: type[Record]) -> list[Record]:
        query = f"SELECT {', '.join(kind._fields)} FROM {_TABLES[kind]} WHERE event = ? ORDER BY number"
        return list(map(kind._make, self._database.execute(query, (self._id,))))

    def _delete(self, table: str, **equal: object) -> None:
        where = " AND ".join(f"{column} = ?" for column in ("event", *equal))
        self._database.execute(f"DELETE FROM {table} WHERE {where}", (self._id, *equal.values()))


def every_event(database: sqlite3.Connection) -> list[KeptEvent]:
    """The latest day first."""
    rows = database.execute(f"SELECT id, {_SETTINGS} FROM events ORDER BY day DESC, key")
    return [KeptEvent(database, event_id, Settings._make(row)) for event_id, *row in rows]


def event_named(database: sqlite3.Connection, name: str) -> KeptEvent:
    events = {key_of(event.settings.name): event for event in every_event(database)}
    if event := events.get(key_of(name)):
        return event
    fix = did_you_mean(name, (event.settings.name for event in events.values())) or Advice(
        "new-event", "Start it first.", name=shlex.quote(name)
    )
    raise NoSuchEventError(Message("There is no event {name}.", name=quoted(name)), fix)


def add_event(database: sqlite3.Connection, settings: Settings) -> KeptEvent:
    _refuse_name(database, settings.name)
    statement = f"INSERT INTO events (key, {_SETTINGS}) VALUES ({_marks(1 + len(settings))})"
    database.execute(statement, (key_of(settings.name), *settings))
    return event_named(database, settings.name)


def digest_of(data: bytes) -> str:
    return sha256(data).hexdigest()


def _refuse_name(database: sqlite3.Connection, name: str) -> None:
    # A slash parts it from the player in `event:NAME/PLAYER`, and dots alone are no address of a page.
    if not is_one_line(name) or "/" in name or not name.strip(". "):
        raise InputError(
            Message("An event cannot be named {name}.", name=quoted(printable(name))),
            Message("Use one line of up to {most} characters, with no slash.", most=LONGEST_NAME),
        )
    if database.execute("SELECT 1 FROM events WHERE key = ?", (key_of(name),)).fetchone():
        raise InputError(
            Message("There is already an event {name}.", name=quoted(name)),
            Message("Choose another name."),
        )


def _marks(count: int) -> str:
    return ", ".join("?" * count)
