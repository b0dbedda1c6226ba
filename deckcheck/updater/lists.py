"""Taking later lists from the feed, or from its files."""

from collections.abc import Iterator
from contextlib import suppress
from datetime import date
from pathlib import Path

from deckcheck.catalog import open_catalog
from deckcheck.catalog.download import LISTS, Downloader, NotFoundError
from deckcheck.core import limits
from deckcheck.core.errors import InputError
from deckcheck.core.files import read_bytes
from deckcheck.core.message import Advice, Message, Prose
from deckcheck.core.phrases import listed, quoted
from deckcheck.legality.lists import feed, fetched
from deckcheck.legality.lists.files import fed_histories, load_history
from deckcheck.updater.bulletin import Bulletin, attempt


def is_list(path: Path) -> bool:
    with suppress(OSError), path.open("rb") as file:
        return b'"regulation"' in file.read(200)
    return False


def read(path: Path, home: Path) -> Iterator[Bulletin]:
    # Only the path says which format a list of the feed is for.
    words = f"{path.resolve().parent.name} {path.name}".lower()
    names = [name for name in fed_histories() if name in words]
    if len(names) != 1:
        formats = ", ".join(fed_histories())
        raise InputError(
            Advice("name-list", "put it in a folder named after its format: {formats}.", formats=formats)
        )
    yield from _accept(str(path), path, None, names[0], home)


def download(downloader: Downloader, home: Path, scratch: Path, today: date) -> Iterator[Bulletin]:
    def step(subject: Prose, name: str, which: str) -> Iterator[Bulletin]:
        try:
            path = downloader.save(downloader.url(LISTS, format=name, which=which), scratch / "download")
        except NotFoundError:
            if which == "upcoming":  # It exists only while a list is announced.
                return
            raise
        yield from _accept(subject, path, today if which == "current" else None, name, home)

    for name in fed_histories():
        for which, subject in (
            ("current", Message("current {format} list", format=name)),
            ("upcoming", Message("upcoming {format} list", format=name)),
        ):
            yield from attempt(subject, step(subject, name, which))


def _accept(subject: Prose, path: Path, seen: date | None, name: str, home: Path) -> Iterator[Bulletin]:
    catalog = open_catalog(home)
    history = load_history(name, catalog, home)
    new = fetched.parse(read_bytes(path, limits.RULES_FILE), history.unit, seen)
    yield Bulletin(subject, feed.accept(new, name, history, catalog, home))
    if odd := [quoted(key) for key in new.odd]:
        message = Message(
            "its entries are by Konami id and number, except {entries}. The rest is used.",
            entries=listed(odd),
        )
        yield Bulletin(subject, message, is_warning=True)
