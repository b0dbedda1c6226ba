"""Saved decks, their revisions, the collection and events, in one SQLite file."""

from pathlib import Path

from deckcheck.library.database import reading
from deckcheck.library.decks import Library, Revision
from deckcheck.library.tags import Tags, load_tags

__all__ = ["common_tags", "saved_revision"]


def saved_revision(home: Path, name: str, *, could_be_a_file: bool = False) -> Revision:
    """The deck saved as `NAME`, or its revision `NAME@3` or `NAME@label`."""
    with reading(home) as database:
        return Library(database, could_be_a_file=could_be_a_file).named(name)


def common_tags(home: Path) -> Tags:
    with reading(home) as database:
        return load_tags(database)
