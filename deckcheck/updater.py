"""Bringing the catalog and the lists up to date. One source failing never stops the others."""

import hashlib
import os
import shutil
from collections.abc import Callable, Iterable, Iterator
from contextlib import AbstractContextManager, closing, suppress
from datetime import date
from functools import partial
from importlib.metadata import version
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import NamedTuple

from deckcheck import limits
from deckcheck.catalog import open_catalog, store
from deckcheck.catalog.database import FILE_NAME
from deckcheck.catalog.download import LISTS, YGOPRODECK_VERSION, Downloader, NotFoundError, Progress
from deckcheck.catalog.record import Snapshot
from deckcheck.catalog.snapshots import laid_over, read_snapshot
from deckcheck.errors import InputError
from deckcheck.files import decode, read_bytes
from deckcheck.legality import feed
from deckcheck.legality.listfiles import load_history, shipped_histories
from deckcheck.schema import parse_json
from deckcheck.text import counted

_IN_A_FOLDER = ("*.cdb", "*.cdb.[gx]z", "cards.json*", "cardinfo*.json*", "*.vector.json", "mappings.json")


class Outcome(NamedTuple):
    subject: str
    message: str
    is_failure: bool = False


class Updater:
    def __init__(
        self, home: Path, today: date, progress: Callable[[str], AbstractContextManager[Progress]]
    ) -> None:
        try:
            home.mkdir(parents=True, exist_ok=True)
        except OSError as error:
            raise InputError(f"{home}: cannot be made ({error.strerror}). Set DECKCHECK_HOME.") from error
        self._home = home
        self._today = today
        self._progress = progress
        self._renewed: list[tuple[str, Snapshot, bool]] = []

    def from_files(self, paths: Iterable[Path]) -> Iterator[Outcome]:
        lists = []
        for path in paths:
            found = _files_in(path) if path.is_dir() else [path]
            if not found:
                yield Outcome(str(path), "it holds no card database or list.", is_failure=True)
            for file in found:
                if _is_list(file):
                    lists.append(file)
                else:
                    yield from _attempt(str(file), partial(self._read_file, file))
        yield from self._save()
        for file in lists:
            yield from _attempt(str(file), partial(self._read_list, file))

    def from_network(self, mirror: str | None) -> Iterator[Outcome]:
        with closing(Downloader(self._home / "downloads", mirror)) as downloader:
            for source in store.SOURCES:
                yield from _attempt(source, partial(self._download, downloader, source))
            yield from self._save()
            for name in shipped_histories():
                for which in ("current", "upcoming"):
                    yield from _attempt(
                        f"{which} {name} list", partial(self._download_list, downloader, name, which)
                    )

    def _read_file(self, path: Path) -> None:
        modified = self._today
        with suppress(OSError, ValueError):
            modified = date.fromtimestamp(path.stat().st_mtime)
        with self._progress(f"Reading {path.name}"):
            # Packing tools reset a file's time, and then it says nothing.
            snapshot = read_snapshot(
                path, min(modified, self._today) if modified.year > 2015 else self._today
            )
        self._renewed.append((str(path), snapshot, False))

    def _download(self, downloader: Downloader, source: str) -> str | None:
        stored = store.stored_version(self._home / FILE_NAME, source)
        announced = _ygoprodeck_version(downloader) if source == store.YGOPRODECK else ""
        if announced and _stamp(announced) == stored:
            return "unchanged"
        url = downloader.url(source)
        with TemporaryDirectory() as folder, self._progress(source) as progress:
            path = Path(folder, "download")
            with path.open("w+b") as file:
                shutil.copyfileobj(downloader.get(url, progress), file)
                file.seek(0)
                stamp = _stamp(announced or hashlib.file_digest(file, "sha256").hexdigest())
            if stamp == stored:
                return "unchanged"
            try:
                self._renewed.append((source, read_snapshot(path, self._today)._replace(version=stamp), True))
            except InputError:
                downloader.forget(url)
                raise
        return None

    def _save(self) -> Iterator[Outcome]:
        path = self._home / FILE_NAME
        snapshots = store.load_snapshots(path) if self._renewed else {}

        def lay_over(new: Snapshot, is_whole: bool) -> str:
            snapshots[new.source] = laid_over(snapshots.get(new.source), new, is_whole=is_whole)
            return f"{counted(len(new.records), 'record')} read"

        outcomes = [
            each
            for subject, new, is_whole in self._renewed
            for each in _attempt(subject, partial(lay_over, new, is_whole))
        ]
        yield from outcomes
        if not all(outcome.is_failure for outcome in outcomes):
            with self._progress("Merging"):
                cards = store.save(path, snapshots)
            missing = [source for source in store.SOURCES if source not in snapshots]
            lack = f" (without {' or '.join(missing)})" if missing else ""
            yield Outcome("Catalog", f"{counted(cards, 'card')}{lack}")

    def _read_list(self, path: Path) -> str:
        # Only the path says which format a list of the feed is for.
        words = f"{path.resolve().parent.name} {path.name}".lower()
        names = [name for name in shipped_histories() if name in words]
        if len(names) != 1:
            raise InputError(f"put it in a folder named after its format: {', '.join(shipped_histories())}.")
        return self._accept(read_bytes(path, limits.RULES_FILE), None, names[0])

    def _download_list(self, downloader: Downloader, name: str, which: str) -> str | None:
        try:
            data = downloader.get(downloader.url(LISTS, format=name, which=which)).read()
        except NotFoundError:
            if which == "upcoming":  # It exists only while a list is announced.
                return None
            raise
        return self._accept(data, self._today if which == "current" else None, name)

    def _accept(self, data: bytes, seen: date | None, name: str) -> str:
        catalog = open_catalog(self._home)
        history = load_history(name, catalog, self._home)
        return feed.accept(parse_json(decode(data)), seen, name, history, catalog, self._home)


def _attempt(subject: str, step: Callable[[], str | None]) -> Iterator[Outcome]:
    try:
        if message := step():
            yield Outcome(subject, message)
    except InputError as error:
        yield Outcome(subject, str(error), is_failure=True)


def _stamp(content: str) -> str:
    """A new deckcheck may read the same file better, and brings its own facts to merge."""
    return f"{content}, read by deckcheck {version('deckcheck')}"


def _ygoprodeck_version(downloader: Downloader) -> str:
    try:
        return str(
            parse_json(decode(downloader.get(downloader.url(YGOPRODECK_VERSION)).read()))[0][
                "database_version"
            ]
        )
    except (InputError, LookupError, TypeError):
        return ""


def _files_in(folder: Path) -> list[Path]:
    """In the order of their paths, which puts EDOPro's deltas after its base, and the mappings last."""
    found = {file for pattern in _IN_A_FOLDER for file in folder.rglob(pattern) if file.is_file()}
    return sorted(found, key=lambda file: (file.name == "mappings.json", os.fspath(file)))


def _is_list(path: Path) -> bool:
    with suppress(OSError), path.open("rb") as file:
        return b'"regulation"' in file.read(200)
    return False
