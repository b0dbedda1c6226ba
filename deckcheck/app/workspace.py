"""Where the layers meet: from what a user names to a deck, its rules and its findings."""

import os
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, replace
from datetime import date
from functools import cached_property, partial
from typing import NamedTuple

from deckcheck.catalog import Catalog, NoCatalog, open_catalog
from deckcheck.core import files
from deckcheck.core.deck import Deck, Section
from deckcheck.core.errors import InputError
from deckcheck.core.finding import Finding, Verdict, verdict_of
from deckcheck.deckfiles.decklist import Decklist, Explained
from deckcheck.deckfiles.reader import LARGEST_FILE, USUAL_MAIN, DeckReader, is_code
from deckcheck.deckfiles.resolve import Resolver
from deckcheck.legality.banlist import Region
from deckcheck.legality.formats import DEFAULT_FORMAT, Format, load_format
from deckcheck.legality.regulation import Regulation
from deckcheck.legality.rules import Judge, points_of
from deckcheck.legality.skills import size_in

_SECTIONS = tuple(Section)


class Result(NamedTuple):
    """One deck's check. It does not hold the deck, so that a whole event stays small."""

    name: str
    source: str
    regulation: Regulation
    verdict: Verdict
    counts: Mapping[Section, int]
    findings: Sequence[Finding] = ()
    points: int | None = None
    error: str = ""
    """Why the deck is unreadable."""


@dataclass(frozen=True)
class OpenDeck:
    deck: Deck
    source: str
    judge: Judge
    is_saved: bool = False
    """Whether it came from the library."""
    reading: Callable[[], Sequence[Explained]] = tuple
    """Each line or cell of its file, with what it was taken for."""

    @property
    def format(self) -> Format:
        return self.judge.regulation.format

    @property
    def catalog(self) -> Catalog:
        return self.judge.regulation.catalog

    def findings(self, deck: Deck | None = None) -> list[Finding]:
        """Of this deck, or of another under the same rules."""
        return self.judge.findings(deck or self.deck)

    def result(self) -> Result:
        deck, regulation, findings = self.deck, self.judge.regulation, self.findings()
        counts = {section: size_in(regulation.format, deck, section) for section in _SECTIONS}
        points = points_of(deck, regulation.points) if regulation.points else None
        return Result(deck.name, self.source, regulation, verdict_of(findings), counts, findings, points)


class Workspace:
    """The user's catalog and library, with the format, day (or else today) and language asked for."""

    def __init__(
        self,
        format_name: str | None,
        day: date | None,
        language: str = "en",
        *,
        banlist: str | None = None,
        points: int | None = None,
        region: Region | None = None,
    ) -> None:
        self.format_name = format_name
        self.day = day or date.today()
        self.language = language
        self.region = region
        self.home = files.home()
        self._banlist = banlist
        self._points = points
        self._tables: dict[str, tuple[Judge, Resolver]] = {}

    @cached_property
    def catalog(self) -> Catalog:
        """The Yu-Gi-Oh! cards. A format's own catalog is `regulation().catalog`."""
        return open_catalog(self.home, self.language)

    @cached_property
    def reader(self) -> DeckReader:
        regulation = self.regulation()
        return DeckReader(regulation.catalog, regulation.format.sizes[Section.MAIN].least or USUAL_MAIN)

    def in_format(self, format_name: str | None) -> "Workspace":
        return Workspace(format_name, self.day, self.language, region=self.region)

    def regulation(self, deck_format: str | None = None) -> Regulation:
        """The rules of the format asked for, or else of the deck's own, or else of the default one."""
        return self._table(deck_format)[0].regulation

    def open(self, source: str) -> OpenDeck:
        """A DECK: a file, a code, `-`, or a saved deck's name, in that order."""
        if source == "-":
            return self.open_bytes(files.read_standard_input(LARGEST_FILE), "standard input", "deck")
        if files.is_file(source):
            return self.open_bytes(files.read_bytes(source, LARGEST_FILE), source, stem(source))
        if is_code(source):
            return self.open_bytes(os.fsencode(source), shortened(source), "deck")
        from deckcheck.library import saved_decklist
        from deckcheck.library.renames import with_current_names

        try:
            decklist = saved_decklist(self.home, source)
        except InputError as error:
            if os.path.isdir(source):  # noqa: PTH112 (a code is too long for a Path)
                raise InputError(f"{source}: it is a folder. Name one deck in it.") from error
            raise
        opened = self.open_decklist(decklist, source, source)
        return replace(opened, deck=with_current_names(opened.deck, decklist), is_saved=True)

    def open_bytes(self, data: bytes, source: str, name: str) -> OpenDeck:
        """`name` serves if the deck has none of its own."""
        try:
            decklist = self.reader.read(data)
        except InputError as error:
            raise InputError(f"{source}: {error}") from error
        return self.open_decklist(decklist, source, name)

    def open_decklist(self, decklist: Decklist, source: str, name: str) -> OpenDeck:
        try:
            judge, resolver = self._table(decklist.format)
            own_format = judge.regulation.format.id if self.format_name else decklist.format
            deck = resolver.resolve(decklist, decklist.name or name, own_format)
        except InputError as error:
            raise InputError(f"{source}: {error}") from error
        return OpenDeck(deck, source, judge, reading=partial(resolver.explain, decklist))

    def check(self, source: str) -> Result:
        try:
            return self.open(source).result()
        except InputError as error:
            return self.unreadable(shortened(source), stem(shortened(source)), error)

    def unreadable(self, source: str, name: str, error: InputError) -> Result:
        counts = dict.fromkeys(Section, 0)
        return Result(name, source, self.regulation(), Verdict.UNREADABLE, counts, error=str(error))

    def _table(self, deck_format: str | None) -> tuple[Judge, Resolver]:
        name = self.format_name or deck_format or DEFAULT_FORMAT
        if name not in self._tables:
            rules = load_format(name, self.day)
            catalog = self.catalog if rules.cards == "catalog" else NoCatalog()
            regulation = Regulation(
                rules, catalog, self.home, banlist=self._banlist, points=self._points, region=self.region
            )
            self._tables[name] = Judge(regulation), Resolver(catalog)
        return self._tables[name]


def stem(path: str) -> str:
    """As `Path.stem`, which costs as much as reading a deck."""
    name = path.replace(os.sep, "/").rstrip("/").rpartition("/")[2]
    return name.rpartition(".")[0] or name


def shortened(source: str) -> str:
    return f"{source[:40]}…" if len(source) > 500 or is_code(source) else source
