"""The user's folder, with what has been loaded from it. Any number of threads may share one."""

import os
from collections.abc import Callable
from contextlib import suppress
from datetime import date
from functools import cached_property
from pathlib import Path
from threading import RLock
from typing import NamedTuple

from deckcheck.catalog import Catalog, NoCatalog, open_catalog
from deckcheck.catalog.database import FILE_NAME
from deckcheck.catalog.pictures import Pictures
from deckcheck.core import files
from deckcheck.core.deck import Section
from deckcheck.deckfiles.reader import USUAL_MAIN, DeckReader
from deckcheck.deckfiles.resolve import Resolver
from deckcheck.legality.formats import load_format, shipped_formats
from deckcheck.legality.lists.banlist import Region
from deckcheck.legality.lists.files import SentBanlist
from deckcheck.legality.regulation import Regulation
from deckcheck.legality.rules.construction import Judge
from deckcheck.legality.sent_format import SentFormat

_MOST_BENCHES = 40
_UPDATED = (FILE_NAME, ".lists.json")


class Occasion(NamedTuple):
    """All that a verdict and its card names depend on, but for the deck and the downloaded data."""

    format_name: str
    day: date
    language: str
    region: Region | None
    banlist: str | SentBanlist | None
    points: int | None
    sent_format: SentFormat | None = None
    """In place of the named one."""


class Bench(NamedTuple):
    """What reads and judges decks for one occasion."""

    judge: Judge
    resolver: Resolver
    reader: DeckReader


class Edition:
    """The cards and the lists as one update left them."""

    def __init__(self, folder: Path, open_cards: Callable[[], Catalog], stamp: object = None) -> None:
        self.stamp = stamp
        """Of the files. No other edition has the same."""
        self._folder = folder
        self._open_cards = open_cards
        self._catalogs: dict[str, Catalog] = {}
        self._benches: dict[Occasion, Bench] = {}
        self._lock = RLock()

    def catalog(self, language: str) -> Catalog:
        with self._lock:
            if language not in self._catalogs:
                self._catalogs[language] = self._cards.in_language(language)
            return self._catalogs[language]

    def bench(self, occasion: Occasion) -> Bench:
        """A user's own format or list is read again each time, for they may have edited it."""
        if occasion.banlist or occasion.sent_format or occasion.format_name.lower() not in shipped_formats():
            return self._set_up(occasion)
        with self._lock:
            is_kept = occasion in self._benches
            self._benches[occasion] = self._benches.pop(occasion) if is_kept else self._set_up(occasion)
            if len(self._benches) > _MOST_BENCHES:
                del self._benches[next(iter(self._benches))]
            return self._benches[occasion]

    @cached_property
    def _cards(self) -> Catalog:
        return self._open_cards()

    def _set_up(self, occasion: Occasion) -> Bench:
        sent, day = occasion.sent_format, occasion.day
        rules, own_list = sent.load(day) if sent else (load_format(occasion.format_name, day), None)
        catalog = (
            self.catalog(occasion.language) if rules.cards == "catalog" else NoCatalog(occasion.language)
        )
        regulation = Regulation(
            rules,
            catalog,
            self._folder,
            banlist=occasion.banlist,
            points=occasion.points,
            region=occasion.region,
            own_list=own_list,
        )
        reader = DeckReader(catalog, rules.sizes[Section.MAIN].least or USUAL_MAIN)
        return Bench(Judge(regulation), Resolver(catalog), reader)


class Home:
    def __init__(self, folder: Path | None = None, *, in_memory: bool = False) -> None:
        """A server keeps the catalog `in_memory`, so that an update can replace its file on any system."""
        self.folder = folder or files.home()
        self.pictures = Pictures(self.folder)
        self._in_memory = in_memory
        self._latest: tuple[object, Edition] | None = None
        self._lock = RLock()

    def __reduce__(self) -> tuple[type["Home"], tuple[Path]]:
        """Another process loads what it needs for itself."""
        return Home, (self.folder,)

    def edition(self) -> Edition:
        """The same one, until an update changes the files."""
        with self._lock:
            stamp = self._stamp()
            if self._latest is None or self._latest[0] != stamp:
                self._latest = stamp, Edition(self.folder, self._open_cards, stamp)
            return self._latest[1]

    def _open_cards(self) -> Catalog:
        return open_catalog(self.folder, in_memory=self._in_memory)

    def _stamp(self) -> object:
        stamps = set()
        with suppress(OSError), os.scandir(self.folder) as items:
            for item in items:
                if item.name.endswith(_UPDATED):
                    stamps.add((item.name, item.inode(), item.stat().st_mtime_ns, item.stat().st_size))
        return sorted(stamps)
