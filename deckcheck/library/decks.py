"""Saved decks. Every change adds a revision, and none is ever changed or removed."""

import re
import shlex
import sqlite3
import unicodedata
from collections.abc import Iterator
from datetime import UTC, datetime
from itertools import count, takewhile
from typing import NamedTuple

from deckcheck.core.deck import Deck
from deckcheck.core.errors import InputError
from deckcheck.core.text import did_you_mean, printable, quoted
from deckcheck.deckfiles.decklist import Decklist
from deckcheck.deckfiles.reader import is_code
from deckcheck.library.stored import DamagedRevisionError, content_of, decklist_of

_LONGEST_NAME = 200
_WITH_REVISION = re.compile(r"(.+)@([0-9]{1,18})", re.DOTALL)
_REVISIONS = """SELECT id, name, number, made, summary, is_deleted, content
    FROM decks JOIN revisions ON deck = id"""
_IS_LATEST = "number = (SELECT max(number) FROM revisions WHERE deck = id)"


class Revision(NamedTuple):
    deck_id: int
    name: str
    """The deck's name today."""
    number: int
    made: str
    """In ISO 8601, UTC."""
    summary: str
    is_deleted: bool
    content: str

    @property
    def decklist(self) -> Decklist:
        return decklist_of(self.content, self.name)

    @property
    def is_damaged(self) -> bool:
        try:
            decklist_of(self.content, self.name)
        except DamagedRevisionError:
            return True
        return False


class Library:
    def __init__(self, database: sqlite3.Connection, sought: str = "saved deck") -> None:
        """`sought` words the error for a name that is not there."""
        self._database = database
        self._sought = sought

    def decks(self, *, deleted: bool = False) -> list[Revision]:
        """The latest revision of each deck, by name."""
        return list(self._select(f"{_IS_LATEST} AND is_deleted = ? ORDER BY key", deleted))

    def find(self, name: str) -> Revision | None:
        """The latest revision, even of a deleted deck."""
        return next(self._select("key = ? ORDER BY number DESC LIMIT 1", _key(name)), None)

    def latest(self, name: str, *, or_deleted: bool = False) -> Revision:
        latest = self.find(name)
        if latest is None:
            raise self._missing(name)
        if latest.is_deleted and not or_deleted:
            raise InputError(
                f"{name}: there is no such {self._sought}: it was deleted. "
                f"Bring it back with `deckcheck deck restore {shlex.quote(latest.name)}`."
            )
        return latest

    def revision(self, name: str, number: int) -> Revision:
        latest = self.latest(name, or_deleted=True)
        if not 1 <= number <= latest.number:
            raise InputError(
                f"{name}@{number}: there is no such revision; the latest is {latest.number}. "
                f"See `deckcheck deck log {shlex.quote(latest.name)}`."
            )
        return next(self._select("id = ? AND number = ?", latest.deck_id, number))

    def decklist(self, name: str, number: int | None = None) -> Decklist:
        return (self.latest(name) if number is None else self.revision(name, number)).decklist

    def log(self, name: str) -> Iterator[Revision]:
        """Newest first."""
        return self._select("id = ? ORDER BY number DESC", self.latest(name, or_deleted=True).deck_id)

    def past(self, name: str) -> Iterator[Decklist]:
        """The deck as it has been, newest first, back to when it was last deleted."""
        kept = takewhile(lambda each: not each.is_deleted, self.log(name))
        return (each.decklist for each in kept if not each.is_damaged)

    def save(self, name: str, deck: Deck, summary: str) -> Revision | None:
        """The new revision, or None if the deck is already saved just so."""
        latest, content = self.find(name), content_of(deck)
        if latest is None:
            name = _usable(name)
            added = self._database.execute("INSERT INTO decks (name, key) VALUES (?, ?)", (name, _key(name)))
            latest = Revision(added.lastrowid or 0, name, 0, "", "", True, "")
        return self._revise(latest, content, summary)

    def restore(self, name: str, number: int | None) -> Revision | None:
        """With no number, undo the last change, which may be the deck's deletion."""
        latest = self.latest(name, or_deleted=True)
        if number is None:
            changed = (each for each in self.log(name) if latest.is_deleted or each.content != latest.content)
            usable = (each for each in changed if not (each.is_deleted or each.is_damaged))
            number = next((each.number for each in usable), latest.number)
        if (restored := self.revision(name, number)).is_damaged:
            raise DamagedRevisionError(f"{restored.name}@{number}")
        return self._revise(latest, restored.content, f"Restored revision {number}")

    def delete(self, name: str) -> Revision:
        return self._add(self.latest(name)._replace(is_deleted=True), "Deleted")

    def rename(self, name: str, new_name: str) -> Revision | None:
        """Return the deleted deck that had to give up the new name, if one did."""
        latest, holder = self.latest(name), self.find(_usable(new_name))
        moved = None
        if holder and holder.deck_id != latest.deck_id:
            if not holder.is_deleted:
                raise InputError(f"There is already a deck named {quoted(holder.name)}. Choose another name.")
            aside = (f"{holder.name} (deleted{f' {at}' if at > 1 else ''})" for at in count(1))
            moved = self._name(holder, next(free for free in aside if not self.find(free)))
        self._name(latest, _usable(new_name))
        return moved

    def _name(self, latest: Revision, name: str) -> Revision:
        update = "UPDATE decks SET name = ?, key = ? WHERE id = ?"
        self._database.execute(update, (name, _key(name), latest.deck_id))
        return self._add(latest._replace(name=name), f"Renamed from {latest.name}")

    def _revise(self, latest: Revision, content: str, summary: str) -> Revision | None:
        if content == latest.content and not latest.is_deleted:
            return None
        return self._add(latest._replace(content=content, is_deleted=False), summary)

    def _add(self, changed: Revision, summary: str) -> Revision:
        made = datetime.now(UTC).isoformat(timespec="seconds")
        added = changed._replace(number=changed.number + 1, made=made, summary=printable(summary))
        self._database.execute(
            "INSERT INTO revisions VALUES (?, ?, ?, ?, ?, ?)",
            (added.deck_id, added.number, made, added.summary, added.is_deleted, added.content),
        )
        return added

    def _select(self, where: str, *values: object) -> Iterator[Revision]:
        return map(Revision._make, self._database.execute(f"{_REVISIONS} WHERE {where}", values).fetchall())

    def _missing(self, name: str) -> InputError:
        shown = name if len(name) <= 2 * _LONGEST_NAME else f"{name[:80]}…"
        names = [deck.name for deck in self.decks()]
        advice = did_you_mean(printable(shown), names) if names else ""
        advice = advice or " Check the name; `deckcheck deck list` shows the saved decks."
        return InputError(f"{printable(shown)}: there is no such {self._sought}.{advice}")


def split_revision(text: str) -> tuple[str, int | None]:
    """`Branded@3` is revision 3 of Branded."""
    found = _WITH_REVISION.fullmatch(text)
    return (found[1], int(found[2])) if found else (text, None)


def _key(name: str) -> str:
    """Names differ by more than case and spacing."""
    return " ".join(unicodedata.normalize("NFC", printable(name)).casefold().split())


def _usable(name: str) -> str:
    """The name, if it can be given back as a DECK."""
    name = name.strip()
    if not name or printable(name) != name or len(name) > _LONGEST_NAME:
        problem = f"a name is one line of 1 to {_LONGEST_NAME} characters"
    elif split_revision(name)[1] is not None:
        problem = "@ and a number name a revision"
    elif name == "-" or is_code(name):
        problem = "it would be read as standard input or as a deck code"
    else:
        return name
    raise InputError(f"A deck cannot be named {quoted(printable(name))}: {problem}. Choose another name.")
