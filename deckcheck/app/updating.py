"""Bringing the cards and the lists up to date. This is the only use of the network."""

from collections.abc import Iterable, Iterator, Sequence
from datetime import date
from pathlib import Path
from shutil import copyfileobj
from tempfile import TemporaryDirectory
from typing import IO, NamedTuple

from deckcheck.app.home import Home
from deckcheck.app.workspace import Workspace
from deckcheck.catalog.sources import CATALOGS
from deckcheck.core import files
from deckcheck.core.deck import Deck
from deckcheck.core.message import Message, Prose
from deckcheck.legality.lists.files import fed_histories, load_history
from deckcheck.updater import Updater
from deckcheck.updater.bulletin import Bulletin
from deckcheck.updater.cards import ProgressBar


class KnownList(NamedTuple):
    id: str
    name: Prose
    latest: date | None
    confirmed: date


class Installed(NamedTuple):
    cards: int
    is_starter: bool
    sources: dict[str, date | None]
    """The day of each catalog, or None if it was never read."""
    pictures: int


def known_lists(workspace: Workspace) -> list[KnownList]:
    """Those that an update can renew."""
    found = []
    for name in fed_histories():
        history = load_history(name, workspace.catalog, workspace.home.folder)
        latest = history.on(workspace.day).effective
        found.append(KnownList(name, history.name, latest, history.confirmed_through(workspace.day)))
    return found


def installed(workspace: Workspace) -> Installed:
    catalog = workspace.catalog
    sources = {source: catalog.sources().get(source) for source in CATALOGS}
    return Installed(catalog.size(), catalog.is_starter, sources, len(workspace.home.pictures))


def update(
    home: Home, progress: ProgressBar, paths: Sequence[Path] = (), mirror: str | None = None
) -> Iterator[Bulletin]:
    """From these files and folders, or with none from the network. What fails keeps its old data."""
    updater = Updater(home.folder, date.today(), progress)
    return updater.from_files(paths) if paths else updater.from_network(mirror)


class Delivery:
    """Files that were uploaded for an update, kept until it has read them."""

    def __init__(self, sent: Iterable[tuple[str, IO[bytes]]], list_format: str = "") -> None:
        """`list_format` says what any list among them is for, which only a folder's name can."""
        self._folder = TemporaryDirectory(prefix="deckcheck-")
        self._paths: list[Path] = []
        for number, (name, content) in enumerate(sent):
            path = Path(
                self._folder.name,
                f"{number} {files.safe_stem(list_format)}_",
                files.safe_stem(name).lstrip(".") or "_",
            )
            files.make_folder(path.parent, Message("Check the free space."))
            with files.replacing(path) as draft, draft.open("wb") as file:
                copyfileobj(content, file)
            self._paths.append(path)

    def update(self, home: Home, progress: ProgressBar) -> Iterator[Bulletin]:
        names = {str(path): path.name for path in self._paths}
        in_order = sorted(self._paths, key=lambda path: path.name == "mappings.json")
        with self._folder:
            for bulletin in Updater(home.folder, date.today(), progress).from_files(in_order):
                yield bulletin._replace(subject=names.get(str(bulletin.subject), bulletin.subject))


def get_pictures(
    home: Home, deck: Deck, progress: ProgressBar, paths: Sequence[Path] = (), mirror: str | None = None
) -> Iterator[Bulletin]:
    """Those that the deck lacks: from these EDOPro folders, or with none from the network."""
    updater, cards = Updater(home.folder, date.today(), progress), list(deck.copies())
    return (
        updater.pictures_from_files(cards, paths) if paths else updater.pictures_from_network(cards, mirror)
    )
