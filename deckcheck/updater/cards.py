"""Renewing the catalog's sources, from files or from the network, and merging them again."""

import hashlib
import json
import re
from collections.abc import Callable, Iterator
from contextlib import AbstractContextManager, suppress
from datetime import date, timedelta
from importlib.metadata import version
from pathlib import Path

from deckcheck.catalog import download
from deckcheck.catalog.database import FILE_NAME
from deckcheck.catalog.download import Downloader, NotFoundError, Progress
from deckcheck.catalog.record import Snapshot
from deckcheck.catalog.sources import CATALOGS, EDOPRO, SETS, YGOPRODECK
from deckcheck.catalog.sources.entries import WRONG_SHAPE
from deckcheck.catalog.writing import store
from deckcheck.catalog.writing.snapshots import laid_over, read_snapshot
from deckcheck.core.errors import InputError
from deckcheck.core.message import Advice, Message, Plural, Prose, Word
from deckcheck.core.phrases import card_count, either, listed, sentences
from deckcheck.updater.bulletin import Bulletin, attempt

ProgressBar = Callable[[Prose], AbstractContextManager[Progress]]

_PRERELEASE_FILE = re.compile(r"(pre)?release-(?!.*(rush|unofficial))[\w-]+\.cdb", re.IGNORECASE)
_CACHED_FOR = timedelta(days=2)
"""So long after YGOPRODeck announces a version, it may still serve the one before."""
_CATALOG, _DAMAGED = Message("Catalog"), Message("Damaged catalog")
_UNCHANGED = Word("download", "unchanged")
_SUBJECTS = {
    SETS: Message("YGOPRODeck sets"),
    download.SKILLS: Message("EDOPro Skills"),
    download.MAPPINGS: Message("EDOPro mappings"),
    download.PRERELEASES: Message("EDOPro pre-releases"),
}
"""By the name under which a download is stored. The others are called by that name."""


class CatalogUpdate:
    def __init__(self, home: Path, scratch: Path, today: date, progress: ProgressBar) -> None:
        self._path = home / FILE_NAME
        self._scratch = scratch
        self._today = today
        self._progress = progress
        with progress(Message("Reading the catalog")):
            self._snapshots, self._is_damaged, self._lost, self._is_changed = store.load(self._path)

    def read(self, path: Path) -> Iterator[Bulletin]:
        modified = self._today
        with suppress(OSError, ValueError):
            modified = date.fromtimestamp(path.stat().st_mtime)
        # Packing tools reset a file's time, and then it says nothing.
        taken = min(modified, self._today) if modified.year > 2015 else self._today
        with self._progress(Message("Reading {file}", file=path.name)):
            snapshot = read_snapshot(path, taken, self._scratch)
        yield from self._add(str(path), snapshot, is_whole=False)

    def download(self, downloader: Downloader) -> Iterator[Bulletin]:
        for source in CATALOGS:
            yield from attempt(source, self._download(downloader, source, source, downloader.url(source)))
        for name, source in ((SETS, SETS), (download.SKILLS, EDOPRO), (download.MAPPINGS, EDOPRO)):
            yield from _supplement(name, self._download(downloader, name, source, downloader.url(name)))
        yield from _supplement(download.PRERELEASES, self._download_prereleases(downloader))

    def save(self) -> Iterator[Bulletin]:
        """A damaged catalog is made again from whatever there is, unless that is nothing."""
        if not self._snapshots or not (self._is_changed or self._is_damaged):
            if self._is_damaged:
                message = Message("it is damaged, and there is no source to make it from.")
                yield Bulletin(_CATALOG, message, is_failure=True)
            return
        with self._progress(Message("Merging, and reading the text of the cards")):
            held = card_count(store.save(self._path, self._snapshots))
        if missing := [source for source in CATALOGS if source not in self._snapshots]:
            held = Message("{cards} (without {sources})", cards=held, sources=either(missing))
        yield Bulletin(_CATALOG, held)
        if lost := [_subject(source) for source in self._lost if source not in self._snapshots]:
            problem = Message("what it held from {sources} is lost.", sources=listed(lost))
            fix = Advice("other-sources", "Run `deckcheck update`.")
            yield Bulletin(_DAMAGED, sentences(problem, fix), is_failure=True)
        elif self._lost:
            message = Message(
                "it was made again. Of {sources}, it holds only what was read just now.",
                sources=listed(map(_subject, self._lost)),
            )
            yield Bulletin(_DAMAGED, message, is_warning=True)
        elif self._is_damaged:
            yield Bulletin(_DAMAGED, Message("it was made again, and nothing is lost."), is_warning=True)

    def _download_prereleases(self, downloader: Downloader) -> Iterator[Bulletin]:
        """They come and go with the sets, so only the repository's listing names them."""
        listing = downloader.save(downloader.url(download.PRERELEASES), self._scratch / "download")
        try:
            names = [entry["name"] for entry in json.loads(listing.read_bytes())]
            files = sorted(filter(_PRERELEASE_FILE.fullmatch, names))
        except (*WRONG_SHAPE, RecursionError) as error:
            raise InputError(Message("the answer is not a list of files."), download.TRY_LATER) from error
        for file in files:
            url = downloader.url(download.PRERELEASE, file=file)
            yield from _supplement(file, self._download(downloader, file, EDOPRO, url))

    def _download(self, downloader: Downloader, name: str, source: str, url: str) -> Iterator[Bulletin]:
        subject = _subject(name)
        stored = self._snapshots[source].versions.get(name) if source in self._snapshots else None
        announced = self._ygoprodeck_version(downloader) if name == YGOPRODECK else ""
        if announced and _stamp(announced) == stored:
            yield Bulletin(subject, _UNCHANGED)
            return
        with self._progress(subject) as progress:
            path = downloader.save(url, self._scratch / "download", progress)
            with path.open("rb") as file:
                stamp = _stamp(announced or hashlib.file_digest(file, "sha256").hexdigest())
            try:
                snapshot = None if stamp == stored else _read_as(source, path, self._today)
            except InputError:
                downloader.forget(url)
                raise
        if snapshot is None:
            yield Bulletin(subject, _UNCHANGED)
        else:
            yield from self._add(subject, snapshot._replace(versions={name: stamp}), is_whole=name == source)

    def _add(self, subject: Prose, new: Snapshot, *, is_whole: bool) -> Iterator[Bulletin]:
        self._snapshots[new.source] = laid_over(self._snapshots.get(new.source), new, is_whole=is_whole)
        self._is_changed = True
        yield Bulletin(subject, Plural("{count:,} record read", "{count:,} records read", new.size))
        if new.skipped:
            message = Plural(
                "{count:,} record could not be read. The first is number {first:,}. The rest is used.",
                "{count:,} records could not be read. The first is number {first:,}. The rest is used.",
                len(new.skipped),
                first=new.skipped[0],
            )
            yield Bulletin(subject, message, is_warning=True)

    def _ygoprodeck_version(self, downloader: Downloader) -> str:
        """Nothing, unless the download is sure to be of that version."""
        try:
            path = downloader.save(downloader.url(download.YGOPRODECK_VERSION), self._scratch / "download")
            latest = json.loads(path.read_bytes())[0]
            announced = date.fromisoformat(latest.get("last_update", str(date.min))[:10])
            return str(latest["database_version"]) if self._today - announced > _CACHED_FOR else ""
        except (InputError, *WRONG_SHAPE, RecursionError):
            return ""


def _subject(name: str) -> Prose:
    return _SUBJECTS.get(name, name)


def _supplement(name: str, step: Iterator[Bulletin]) -> Iterator[Bulletin]:
    """The catalog works without it, and a mirror need not serve it."""

    def optional() -> Iterator[Bulletin]:
        try:
            yield from step
        except NotFoundError:
            message = Message("it is not served there. The catalog works without it.")
            yield Bulletin(_subject(name), message, is_warning=True)

    return attempt(_subject(name), optional())


def _read_as(source: str, path: Path, today: date) -> Snapshot:
    snapshot = read_snapshot(path, today, path.parent)
    if snapshot.source != source:
        problem = Message("it is the file of {source} instead.", source=_subject(snapshot.source))
        raise InputError(problem, download.CHECK_THE_MIRROR)
    return snapshot


def _stamp(content: str) -> str:
    """A new deckcheck may read the same file better, and brings its own facts to merge."""
    return f"{content}, read by deckcheck {version('deckcheck')} with card text"
