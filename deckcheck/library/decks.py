"""Saved decks. Every change adds a revision, and none is ever changed or removed."""

import json
import shlex
import sqlite3
from collections.abc import Iterator
from contextlib import suppress
from datetime import UTC, datetime
from itertools import count, takewhile
from typing import NamedTuple

from deckcheck.catalog import Catalog
from deckcheck.core.deck import Deck
from deckcheck.core.errors import InputError
from deckcheck.core.message import Advice, Message
from deckcheck.core.phrases import did_you_mean, located, quoted
from deckcheck.core.text import printable
from deckcheck.deckfiles.decklist import Decklist
from deckcheck.library.names import LONGEST_NAME, key_of, split_revision, usable_label, usable_name
from deckcheck.library.stored import DamagedRevisionError, content_of, decklist_of
from deckcheck.library.wording import revived, to_json

_REVISIONS = """SELECT id, name, number, made, summary, is_deleted, content, wording, coalesce(label, '')
    FROM decks JOIN revisions ON revisions.deck = id LEFT JOIN labels USING (deck, number)"""
_IS_LATEST = "number = (SELECT max(number) FROM revisions WHERE deck = id)"


class Revision(NamedTuple):
    deck_id: int
    name: str
    """The deck's name today."""
    number: int
    made: str
    """In ISO 8601, UTC."""
    english: str
    """What changed."""
    is_deleted: bool
    content: str
    wording: str = ""
    """What changed, as a message in JSON."""
    label: str = ""

    @property
    def reference(self) -> str:
        return f"{self.name}@{self.number}"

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

    def summary(self, catalog: Catalog) -> Message:
        stored = None
        with suppress(ValueError, TypeError, RecursionError):
            stored = json.loads(self.wording)
        return revived(stored, self.english, lambda card: catalog.by_passcode(card.passcode or 0) or card)


class NoSuchDeckError(InputError):
    pass


class StaleRevisionError(InputError):
    """Somebody else has changed the deck since it was looked at."""

    def __init__(self, latest: Revision, based_on: int) -> None:
        super().__init__(
            Message(
                "{deck} is now at revision {latest}, and this change is based on revision {based_on}. "
                "Nothing was changed.",
                deck=latest.name,
                latest=latest.number,
                based_on=based_on,
            ),
            Message("Look at the deck as it is now, and make the change again."),
        )


class Library:
    def __init__(self, database: sqlite3.Connection, *, could_be_a_file: bool = False) -> None:
        """`could_be_a_file` words the error for a name that is not there."""
        self._database = database
        self._could_be_a_file = could_be_a_file

    def decks(self, *, deleted: bool = False) -> list[Revision]:
        """The latest revision of each deck, by name."""
        return list(self._select(f"{_IS_LATEST} AND is_deleted = ? ORDER BY key", deleted))

    def find(self, name: str) -> Revision | None:
        """The latest revision, even of a deleted deck."""
        return next(self._select("key = ? ORDER BY number DESC LIMIT 1", key_of(name)), None)

    def latest(self, name: str, *, or_deleted: bool = False, based_on: int | None = None) -> Revision:
        """`based_on` is the revision that the caller takes to be the latest."""
        latest = self.find(name)
        if latest is None:
            raise self._missing(name)
        if latest.is_deleted and not or_deleted:
            raise InputError(
                Message("there is no such file or saved deck: it was deleted.")
                if self._could_be_a_file
                else Message("there is no such saved deck: it was deleted."),
                bring_back(latest),
            ).at(name)
        if based_on not in (None, latest.number):
            raise StaleRevisionError(latest, based_on or 0)
        return latest

    def split(self, text: str) -> tuple[str, int | None]:
        """The deck and the revision of `NAME`, `NAME@3` or `NAME@label`."""
        name, number = split_revision(text)
        deck, _, label = text.rpartition("@")
        if number is not None or self.find(text) or not self.find(deck):
            return name, number
        for revision in self.log(deck):
            if revision.label and key_of(revision.label) == key_of(label):
                return deck, revision.number
        raise InputError(Message("no revision has that label."), _see_log(deck)).at(text)

    def named(self, text: str) -> Revision:
        name, number = self.split(text)
        return self.latest(name) if number is None else self.revision(name, number)

    def revision(self, name: str, number: int) -> Revision:
        latest = self.latest(name, or_deleted=True)
        if not 1 <= number <= latest.number:
            problem = Message("there is no such revision; the latest is {latest}.", latest=latest.number)
            raise InputError(problem, _see_log(latest.name)).at(f"{name}@{number}")
        return next(self._select("id = ? AND number = ?", latest.deck_id, number))

    def log(self, name: str) -> Iterator[Revision]:
        """Newest first."""
        return self._select("id = ? ORDER BY number DESC", self.latest(name, or_deleted=True).deck_id)

    def past(self, name: str) -> Iterator[Decklist]:
        """The deck as it has been, newest first, back to when it was last deleted."""
        kept = takewhile(lambda each: not each.is_deleted, self.log(name))
        return (each.decklist for each in kept if not each.is_damaged)

    def save(self, name: str, deck: Deck, summary: Message) -> Revision | None:
        """The new revision, or None if the deck is already saved just so."""
        return self._revise(self.find(name) or self._created(name), content_of(deck), summary)

    def copy(self, original: Revision, name: str) -> Revision:
        self.refuse_taken(name)
        if original.is_damaged:
            raise DamagedRevisionError(original.reference)
        blank = self.find(name) or self._created(name)
        summary = Message("Copied from {deck}", deck=original.reference)
        return self._add(blank._replace(content=original.content, is_deleted=False), summary)

    def restore(self, name: str, number: int | None) -> Revision | None:
        """With no number, undo the last change, which may be the deck's deletion."""
        latest = self.latest(name, or_deleted=True)
        if number is None:
            number = self.earlier(latest, latest.number) or latest.number
        if (restored := self.revision(name, number)).is_damaged:
            raise DamagedRevisionError(restored.reference)
        return self._revise(latest, restored.content, Message("Restored revision {number}", number=number))

    def earlier(self, latest: Revision, before: int) -> int | None:
        """The last revision before that one which differs from the latest, and can be restored."""
        changed = (
            each for each in self.log(latest.name) if latest.is_deleted or each.content != latest.content
        )
        usable = (
            each for each in changed if each.number < before and not (each.is_deleted or each.is_damaged)
        )
        return next((each.number for each in usable), None)

    def delete(self, name: str) -> Revision:
        return self._add(self.latest(name)._replace(is_deleted=True), Message("Deleted"))

    def rename(self, name: str, new_name: str) -> Revision | None:
        """Return the deleted deck that had to give up the new name, if one did."""
        latest, holder = self.latest(name), self.find(usable_name(new_name))
        moved = None
        if holder and holder.deck_id != latest.deck_id:
            self.refuse_taken(new_name)
            aside = (f"{holder.name} (deleted{f' {at}' if at > 1 else ''})" for at in count(1))
            moved = self._name(holder, next(free for free in aside if not self.find(free)))
        self._name(latest, usable_name(new_name))
        return moved

    def label(self, revision: Revision, label: str | None) -> Revision:
        """A label names one revision of a deck, so it leaves any other that has it."""
        label = "" if label is None else usable_label(label)
        for each in self.log(revision.name):
            if each.number == revision.number or (each.label and key_of(each.label) == key_of(label)):
                self._database.execute(
                    "DELETE FROM labels WHERE deck = ? AND number = ?", (each.deck_id, each.number)
                )
        if label:
            row = revision.deck_id, revision.number, label
            self._database.execute("INSERT INTO labels VALUES (?, ?, ?)", row)
        return revision._replace(label=label)

    def refuse_taken(self, name: str) -> None:
        if (holder := self.find(name)) and not holder.is_deleted:
            raise InputError(
                Message("There is already a deck named {name}.", name=quoted(holder.name)),
                Message("Choose another name."),
            )

    def _created(self, name: str) -> Revision:
        name = usable_name(name)
        added = self._database.execute("INSERT INTO decks (name, key) VALUES (?, ?)", (name, key_of(name)))
        return Revision(added.lastrowid or 0, name, 0, "", "", True, "")

    def _name(self, latest: Revision, name: str) -> Revision:
        update = "UPDATE decks SET name = ?, key = ? WHERE id = ?"
        self._database.execute(update, (name, key_of(name), latest.deck_id))
        return self._add(latest._replace(name=name), Message("Renamed from {name}", name=latest.name))

    def _revise(self, latest: Revision, content: str, summary: Message) -> Revision | None:
        if content == latest.content and not latest.is_deleted:
            return None
        return self._add(latest._replace(content=content, is_deleted=False), summary)

    def _add(self, changed: Revision, summary: Message) -> Revision:
        added = changed._replace(
            number=changed.number + 1,
            made=datetime.now(UTC).isoformat(timespec="seconds"),
            english=printable(str(summary)),
            wording=json.dumps(to_json(summary)),
            label="",
        )
        self._database.execute(
            "INSERT INTO revisions VALUES (?, ?, ?, ?, ?, ?, ?)", (added.deck_id, *added[2:8])
        )
        return added

    def _select(self, where: str, *values: object) -> Iterator[Revision]:
        return map(Revision._make, self._database.execute(f"{_REVISIONS} WHERE {where}", values).fetchall())

    def _missing(self, name: str) -> InputError:
        shown = printable(name if len(name) <= 2 * LONGEST_NAME else f"{name[:80]}…")
        names = [deck.name for deck in self.decks()]
        problem = (
            Message("there is no such file or saved deck.")
            if self._could_be_a_file
            else Message("there is no such saved deck.")
        )
        fix = Advice("see-decks", "Check the name; `deckcheck deck list` shows the saved decks.")
        return NoSuchDeckError(located(shown, problem), (names and did_you_mean(shown, names)) or fix)


def bring_back(deleted: Revision) -> Message:
    name = shlex.quote(deleted.name)
    return Advice("restore-deck", "Bring it back with `deckcheck deck restore {name}`.", name=name)


def _see_log(name: str) -> Message:
    return Advice("see-log", "See `deckcheck deck log {name}`.", name=shlex.quote(name))
