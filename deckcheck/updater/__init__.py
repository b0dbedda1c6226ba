"""Bringing the catalog and the lists up to date. One source failing never stops the others."""

import os
import shutil
from collections.abc import Collection, Iterable, Iterator
from contextlib import ExitStack, closing, contextmanager
from datetime import date
from pathlib import Path

from filelock import FileLock

from deckcheck.catalog.database import FILE_NAME
from deckcheck.catalog.download import Downloader
from deckcheck.core.card import Card
from deckcheck.core.errors import InputError
from deckcheck.core.files import is_file, reason_of, remove_drafts
from deckcheck.core.message import Message
from deckcheck.updater import lists, pictures
from deckcheck.updater.bulletin import Bulletin, attempt
from deckcheck.updater.cards import CatalogUpdate, ProgressBar
from deckcheck.updater.pictures import PictureUpdate

_IN_A_FOLDER = (
    *("*.cdb", "*.cdb.[gx]z", "mappings.json"),
    *("cards.json*", "cardinfo*.json*", "cardsets*.json*", "*.vector.json"),
)


class Updater:
    def __init__(self, home: Path, today: date, progress: ProgressBar) -> None:
        self._home = home
        self._today = today
        self._progress = progress

    def from_files(self, paths: Iterable[Path]) -> Iterator[Bulletin]:
        files, picture_files = [], []
        for path in paths:
            found = _files_in(path) if path.is_dir() else [path]
            pictured = pictures.files_in(path)
            if not (found or pictured):
                yield Bulletin(str(path), Message("it holds no card database or list."), is_failure=True)
            files += found
            picture_files += pictured
        list_files = list(filter(lists.is_list, files))
        with self._turn() as scratch:
            catalog = CatalogUpdate(self._home, scratch, self._today, self._progress)
            for file in files:
                if file not in list_files:
                    yield from attempt(str(file), catalog.read(file))
            yield from catalog.save()
            for file in list_files:
                yield from attempt(str(file), lists.read(file, self._home))
            if picture_files:
                yield from PictureUpdate(self._home, self._progress).read(picture_files)

    def pictures_from_files(self, cards: Collection[Card], paths: Iterable[Path]) -> Iterator[Bulletin]:
        files = []
        for path in paths:
            found = pictures.files_in(path)
            if not found:
                yield Bulletin(str(path), Message("it holds no `pics` folder with cards."), is_failure=True)
            files += found
        with self._turn():
            yield from PictureUpdate(self._home, self._progress).read(files, only=cards)

    def pictures_from_network(self, cards: Collection[Card], mirror: str | None) -> Iterator[Bulletin]:
        with self._turn(), closing(Downloader(self._home / "downloads", mirror)) as downloader:
            yield from PictureUpdate(self._home, self._progress).download(downloader, cards)

    def from_network(self, mirror: str | None) -> Iterator[Bulletin]:
        cache = self._home / "downloads"
        with self._turn() as scratch, closing(Downloader(cache, mirror)) as downloader:
            catalog = CatalogUpdate(self._home, scratch, self._today, self._progress)
            yield from catalog.download(downloader)
            yield from catalog.save()
            yield from lists.download(downloader, self._home, scratch, self._today)
            if downloader.has_cleared_cache:
                message = Message("the download cache was damaged, and was made again.")
                yield Bulletin(str(cache), message, is_warning=True)

    @contextmanager
    def _turn(self) -> Iterator[Path]:
        """Wait for any other update, and clear what a killed one left. Yield a folder for passing files."""
        lock, scratch = FileLock(self._home / "update.lock"), self._home / "updating"
        with ExitStack() as stack:
            try:
                self._home.mkdir(parents=True, exist_ok=True)
                with self._progress(Message("Waiting for any other update to end")):
                    stack.enter_context(lock)
                stack.callback(shutil.rmtree, scratch, ignore_errors=True)
                scratch.mkdir(exist_ok=True)
                for name in (FILE_NAME, "*.lists.json"):
                    remove_drafts(self._home, name)
            except OSError as error:
                problem = Message("cannot be written ({reason}).", reason=reason_of(error))
                raise InputError(problem, Message("Set DECKCHECK_HOME.")).at(self._home) from error
            yield scratch


def _files_in(folder: Path) -> list[Path]:
    """In the order of their paths, which puts EDOPro's deltas after its base, and the mappings last."""
    found = {file for pattern in _IN_A_FOLDER for file in folder.rglob(pattern) if is_file(file)}
    return sorted(found, key=lambda file: (file.name == "mappings.json", os.fspath(file)))
