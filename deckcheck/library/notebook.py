"""What a player keeps beside a deck for its events: rounds played, drill marks, wishes and the field."""

import json
import sqlite3
from datetime import date
from typing import Any

from deckcheck.core.deck import Going
from deckcheck.core.text import fold
from deckcheck.library.decks import Library
from deckcheck.siding.drill import DrillMark
from deckcheck.siding.record import Round, Score

_MOST_MARKS = 2000


class Notebook:
    """A saved deck's follows it through renames. A deck in a file has one under the deck's name."""

    def __init__(self, database: sqlite3.Connection, name: str, *, is_saved: bool) -> None:
        self._database = database
        self._deck = f"saved {Library(database).named(name).deck_id}" if is_saved else f"file {fold(name)}"

    def rounds(self) -> list[Round]:
        """The oldest first."""
        query = "SELECT id, day, matchup, going, result FROM rounds WHERE deck = ? ORDER BY id"
        return [
            Round(number, date.fromisoformat(day), matchup, Going(going), Score(result))
            for number, day, matchup, going, result in self._database.execute(query, (self._deck,))
        ]

    def add_round(self, day: date, matchup: str, going: Going, result: Score) -> Round:
        added = self._database.execute(
            "INSERT INTO rounds (deck, day, matchup, going, result) VALUES (?, ?, ?, ?, ?)",
            (self._deck, day.isoformat(), matchup, going.value, result.value),
        )
        return Round(added.lastrowid or 0, day, matchup, going, result)

    def remove_round(self, number: int) -> None:
        self._database.execute("DELETE FROM rounds WHERE deck = ? AND id = ?", (self._deck, number))

    def marks(self) -> list[DrillMark]:
        """The latest ones, the oldest first."""
        query = "SELECT plan, is_right FROM marks WHERE deck = ? ORDER BY rowid DESC LIMIT ?"
        rows = self._database.execute(query, (self._deck, _MOST_MARKS)).fetchall()
        return [DrillMark(plan, bool(is_right)) for plan, is_right in reversed(rows)]

    def add_mark(self, mark: DrillMark) -> None:
        self._database.execute("INSERT INTO marks VALUES (?, ?, ?)", (self._deck, *mark))

    def paper(self, kind: str) -> Any:
        """A JSON value, or None."""
        query = "SELECT content FROM papers WHERE deck = ? AND kind = ?"
        row = self._database.execute(query, (self._deck, kind)).fetchone()
        return json.loads(row[0]) if row else None

    def keep_paper(self, kind: str, content: object) -> None:
        row = self._deck, kind, json.dumps(content)
        self._database.execute("INSERT OR REPLACE INTO papers VALUES (?, ?, ?)", row)
