"""Saved decks, their revisions and the collection, in one SQLite file."""

from pathlib import Path

from deckcheck.deckfiles.decklist import Decklist
from deckcheck.library.database import reading
from deckcheck.library.decks import Library, split_revision

__all__ = ["saved_decklist"]


def saved_decklist(home: Path, name: str) -> Decklist:
    """The deck saved as `NAME`, or its revision `NAME@3`, for a DECK that is no file."""
    with reading(home) as database:
        return Library(database, sought="file or saved deck").decklist(*split_revision(name))
