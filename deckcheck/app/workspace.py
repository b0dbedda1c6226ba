"""Opening a deck, and checking it. Every other use case starts here."""

from collections.abc import Callable, Mapping, Sequence
from contextlib import suppress
from dataclasses import dataclass, field, replace
from datetime import date
from functools import cached_property, partial
from typing import NamedTuple

from deckcheck.app.home import Bench, Edition, Home, Occasion
from deckcheck.app.sources import Entered, Folder, OneOfMany, Saved, Source, stem
from deckcheck.catalog import Catalog
from deckcheck.catalog.pictures import Pictures
from deckcheck.core.card import Card
from deckcheck.core.deck import Deck, Section
from deckcheck.core.errors import InputError
from deckcheck.core.finding import Finding, Verdict, verdict_of
from deckcheck.core.language import ENGLISH
from deckcheck.core.message import NOTHING, Message, Prose
from deckcheck.core.phrases import either, quoted
from deckcheck.deckfiles.decklist import Decklist, Explained
from deckcheck.deckfiles.reader import DeckReader
from deckcheck.legality.formats import DEFAULT_FORMAT, Format, shipped_formats
from deckcheck.legality.lists.banlist import Region
from deckcheck.legality.lists.files import SentBanlist
from deckcheck.legality.regulation import Regulation
from deckcheck.legality.rules.construction import Judge, points_of
from deckcheck.legality.rules.skills import size_in
from deckcheck.legality.sent_format import SentFormat

_SECTIONS = tuple(Section)


class Result(NamedTuple):
    """One deck's check. It does not hold the deck, so that a whole event stays small."""

    name: Prose
    source: Prose
    regulation: Regulation
    verdict: Verdict
    counts: Mapping[Section, int]
    findings: Sequence[Finding] = ()
    points: int | None = None
    error: Message = NOTHING
    """Why the deck is unreadable."""

    @property
    def problems(self) -> list[Finding]:
        """The findings that keep it from being legal."""
        return [finding for finding in self.findings if finding.is_problem]


@dataclass(frozen=True)
class OpenDeck:
    deck: Deck
    source: Prose
    """Where it came from, in words."""
    judge: Judge
    reading: Callable[[], Sequence[Explained]] = tuple
    """Each line or cell of its file, with what it was taken for."""
    origin: Source | None = None
    revision: int | None = None
    """Of a saved deck."""
    pictures: Pictures | None = None

    @property
    def format(self) -> Format:
        return self.judge.regulation.format

    @property
    def catalog(self) -> Catalog:
        return self.judge.regulation.catalog

    def unpictured(self) -> list[Card]:
        """Its cards that could have a picture, and have none yet."""
        known = (card for card in self.deck.copies() if card.is_known and card.passcode)
        return [card for card in known if self.pictures is None or card not in self.pictures]

    def findings(self) -> list[Finding]:
        return self.judge.findings(self.deck)

    def result(self) -> Result:
        deck, regulation, findings = self.deck, self.judge.regulation, self.findings()
        counts = {section: size_in(regulation.format, deck, section) for section in _SECTIONS}
        points = points_of(deck, regulation.points) if regulation.points else None
        return Result(deck.name, self.source, regulation, verdict_of(findings), counts, findings, points)


@dataclass(frozen=True, eq=False)
class Workspace:
    """What one command or request asks for. It is cheap to make, and sees one edition of the data."""

    format_name: str | None = None
    """Asked for, in place of each deck's own."""
    day: date = field(default_factory=date.today)
    language: str = ENGLISH
    """Of card names."""
    region: Region | None = None
    banlist: str | None = None
    points: int | None = None
    usual_format: str | None = None
    """The user's saved choice, for a deck that has no format."""
    reads_files: bool = True
    """False if only a saved deck may name a format file."""
    home: Home = field(default_factory=Home)
    is_day_asked: bool = False
    """If not, a list of a kept event is judged on the event's day."""
    sent_list: SentBanlist | None = None
    """In place of `banlist`."""
    sent_format: SentFormat | None = None
    """It judges every deck, and becomes the format of none."""

    @property
    def catalog(self) -> Catalog:
        """The Yu-Gi-Oh! cards. A format's own catalog is `regulation().catalog`."""
        return self.edition.catalog(self.language)

    @property
    def reader(self) -> DeckReader:
        return self._bench(None).reader

    def in_format(self, format_name: str | None) -> "Workspace":
        return replace(self, format_name=format_name)

    def regulation(self, deck_format: str | None = None) -> Regulation:
        """The rules of the format asked for, or else of the deck's own, or else of the usual one."""
        return self._bench(deck_format).judge.regulation

    def open(self, source: Source) -> OpenDeck:
        if isinstance(source, Saved):
            return self._open_saved(source)
        if isinstance(source, Folder):
            return self._open_namesake(source)
        if isinstance(source, Entered | OneOfMany):
            return self._open_players(source)
        return self.open_bytes(source.read(), source.label, source.name, source)

    def open_bytes(self, data: bytes, source: Prose, name: str, origin: Source | None = None) -> OpenDeck:
        """`name` serves if the deck has none of its own."""
        try:
            decklist = self.reader.read(data)
        except InputError as error:
            raise error.at(source) from error
        return self.open_decklist(decklist, source, name, origin)

    def open_decklist(
        self, decklist: Decklist, source: Prose, name: str, origin: Source | None = None
    ) -> OpenDeck:
        try:
            if not isinstance(origin, Saved):
                self.vet(self.format_name or decklist.format)
            judge, resolver, _ = self._bench(decklist.format)
            is_asked = self.format_name and not self.sent_format
            own_format = judge.regulation.format.id if is_asked else decklist.format
            deck = resolver.resolve(decklist, decklist.name or name or "deck", own_format)
        except InputError as error:
            raise error.at(source) from error
        return OpenDeck(
            deck, source, judge, partial(resolver.explain, decklist), origin, pictures=self.home.pictures
        )

    def check(self, source: Source) -> Result:
        try:
            return self.open(source).result()
        except InputError as error:
            return self.unreadable(source.label, stem(str(source.label)), error)

    def unreadable(self, source: Prose, name: Prose, error: InputError) -> Result:
        counts = dict.fromkeys(Section, 0)
        return Result(name, source, self.regulation(), Verdict.UNREADABLE, counts, error=error.message)

    def _open_saved(self, source: Saved) -> OpenDeck:
        from deckcheck.library import common_tags, saved_revision
        from deckcheck.library.renames import with_current_names

        revision = saved_revision(self.home.folder, source.name, could_be_a_file=source.could_be_a_file)
        decklist = revision.decklist
        opened = self.open_decklist(decklist, source.name, source.name, source)
        deck = replace(with_current_names(opened.deck, decklist), common_tags=common_tags(self.home.folder))
        return replace(opened, deck=deck, revision=revision.number)

    def _open_players(self, source: Entered | OneOfMany) -> OpenDeck:
        from deckcheck.app.desk.opening import open_entered
        from deckcheck.app.events.submissions import open_one_of_many

        try:
            return (
                open_entered(self, source) if isinstance(source, Entered) else open_one_of_many(self, source)
            )
        except InputError:
            with suppress(InputError):  # A saved deck may bear such a name.
                return self._open_saved(Saved(source.label))
            raise

    def _open_namesake(self, folder: Folder) -> OpenDeck:
        """A saved deck may bear the name of a folder."""
        try:
            return self._open_saved(Saved(folder.path))
        except InputError as error:
            problem = InputError(Message("it is a folder."), Message("Name one deck in it."))
            raise problem.at(folder.path) from error

    def vet(self, format_name: str | None) -> None:
        """Refuse a format file, if this workspace may read none."""
        if not self.reads_files and format_name and format_name.lower() not in shipped_formats():
            raise InputError(
                Message("There is no format {name}.", name=quoted(format_name)),
                Message("Use {choices}.", choices=either(shipped_formats())),
            )

    @cached_property
    def edition(self) -> Edition:
        return self.home.edition()

    @cached_property
    def _benches(self) -> dict[str, Bench]:
        return {}

    def _bench(self, deck_format: str | None) -> Bench:
        name = self.format_name or deck_format or self.usual_format or DEFAULT_FORMAT
        if name not in self._benches:
            self.vet(self.format_name)
            banlist = self.sent_list or self.banlist
            occasion = Occasion(
                name, self.day, self.language, self.region, banlist, self.points, self.sent_format
            )
            self._benches[name] = self.edition.bench(occasion)
        return self._benches[name]
