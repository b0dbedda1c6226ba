"""Bringing the cards and the lists up to date. This is the only use of the network."""

from collections.abc import Iterator, Sequence
from datetime import date
from pathlib import Path

from deckcheck.app.home import Home
from deckcheck.core.deck import Deck
from deckcheck.updater import Updater
from deckcheck.updater.bulletin import Bulletin
from deckcheck.updater.cards import ProgressBar


def update(
    home: Home, progress: ProgressBar, paths: Sequence[Path] = (), mirror: str | None = None
) -> Iterator[Bulletin]:
    """From these files and folders, or with none from the network. What fails keeps its old data."""
    updater = Updater(home.folder, date.today(), progress)
    return updater.from_files(paths) if paths else updater.from_network(mirror)


def get_pictures(
    home: Home, deck: Deck, progress: ProgressBar, paths: Sequence[Path] = (), mirror: str | None = None
) -> Iterator[Bulletin]:
    """Those that the deck lacks: from these EDOPro folders, or with none from the network."""
    updater, cards = Updater(home.folder, date.today(), progress), list(deck.copies())
    return (
        updater.pictures_from_files(cards, paths) if paths else updater.pictures_from_network(cards, mirror)
    )
