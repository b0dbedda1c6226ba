"""Saved decks and their revisions, in words."""

from collections import Counter
from collections.abc import Sequence
from datetime import datetime

from deckcheck.app.library.changes import Changed
from deckcheck.core.deck import Section
from deckcheck.core.message import Message, Prose, Word
from deckcheck.library.decks import Revision


def change_line(changed: Changed) -> Message:
    revision = changed.revision.reference
    if changed.summary:
        return Message("{change}. Saved as {revision}.", change=changed.summary, revision=revision)
    return Message("Nothing to change: {revision} is already so.", revision=revision)


def sizes_of(revision: Revision) -> Sequence[Prose | int]:
    """Of the Main, Extra and Side Decks."""
    if revision.is_damaged:
        return [Word("a revision", "damaged"), "", ""]
    sizes = Counter[Section]()
    for line in revision.decklist.lines:
        sizes[line.section or Section.MAIN] += line.copies
    return [sizes[section] for section in Section]


def local_time(revision: Revision) -> Prose:
    try:
        return f"{datetime.fromisoformat(revision.made).astimezone():%Y-%m-%d %H:%M}"
    except (ValueError, TypeError):
        return Word("a time", "unknown")
