"""An open catalog, which any number of threads and languages share."""

import os
import sqlite3
from collections.abc import Callable
from contextlib import closing
from pathlib import Path
from threading import Lock
from typing import Any, TypeVar, cast

from deckcheck.catalog import database
from deckcheck.catalog.matching import Spellings
from deckcheck.core.message import Message

Helper = TypeVar("Helper")

_ONE_AT_A_TIME = Lock()
if hasattr(os, "register_at_fork"):
    # A worker forked during another thread's query would wait for ever for that query to end.
    os.register_at_fork(
        before=_ONE_AT_A_TIME.acquire,
        after_in_parent=_ONE_AT_A_TIME.release,
        after_in_child=_ONE_AT_A_TIME.release,
    )


class Connection:
    def __init__(self, tables: sqlite3.Connection, place: object, *, is_starter: bool = False) -> None:
        self.place = place
        """What to call it if it proves damaged."""
        self.is_starter = is_starter
        self.ids: dict[int | str, int] = {}
        """The row of each card that was made, in any language, by the card's key."""
        self._tables = tables
        self._lacks_names = is_starter
        self._spellings: Spellings | None = None
        self._helpers: dict[object, object] = {}

    @classmethod
    def to_starter(cls) -> "Connection":
        return cls(database.starter(), Message("starter index"), is_starter=True)

    @classmethod
    def to_file(cls, path: Path, *, in_memory: bool) -> "Connection":
        """The file is opened at once, so an update that replaces it changes no answer."""
        stored = database.connect(path)
        if not in_memory:
            return cls(stored, path)
        with closing(stored):
            try:
                stored.backup(copy := database.blank())
            except sqlite3.Error as error:
                raise database.DamagedCatalogError(path) from error
        return cls(copy, path)

    def rows(self, query: str, *values: object) -> list[Any]:
        try:
            with _ONE_AT_A_TIME:
                return self._tables.execute(query, values).fetchall()
        except (sqlite3.DatabaseError, UnicodeError) as error:
            raise database.DamagedCatalogError(self.place) from error

    def has_table(self, name: str) -> bool:
        return bool(self.rows("SELECT 1 FROM sqlite_master WHERE name = ?", name))

    def shared(self, kind: Callable[["Connection"], Helper]) -> Helper:
        """The one of this kind that every language and thread uses. It must be cheap to make."""
        return cast(Helper, self._helpers.get(kind) or self._helpers.setdefault(kind, kind(self)))

    def names(self, query: str, *values: object) -> list[Any]:
        """For a query of the names, which the starter index gets only when they are first needed."""
        if self._lacks_names:
            with _ONE_AT_A_TIME:
                if self._lacks_names:
                    database.add_starter_names(self._tables)
                    self._lacks_names = False
        return self.rows(query, *values)

    @property
    def spellings(self) -> Spellings:
        if self._spellings is None:
            # One long text comes several times quicker than a row a name.
            query = "SELECT group_concat(folded, char(10)) FROM (SELECT DISTINCT folded FROM names)"
            ((text,),) = self.names(query)
            self._spellings = Spellings(text.split("\n") if text else ())
        return self._spellings
