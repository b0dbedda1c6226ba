"""Verdicts of kept lists. Each is cached under a stamp of all that it was made from."""

import json
from collections.abc import Iterable, Sequence
from functools import cache
from hashlib import sha256
from pathlib import Path
from typing import NamedTuple

from deckcheck.app.desk.events import own_files
from deckcheck.app.desk.languages import languages_of
from deckcheck.app.desk.opening import Opener, corrected, corrections_of
from deckcheck.app.workspace import Result, Workspace
from deckcheck.core.card import Card
from deckcheck.core.deck import Deck, Entry, Section
from deckcheck.core.errors import InputError
from deckcheck.core.files import shipped
from deckcheck.core.finding import Finding, Verdict
from deckcheck.library.events.records import KeptList, Settings
from deckcheck.library.events.store import Cached
from deckcheck.library.wording import from_json, to_json
from deckcheck.metagame import archetypes_of

_PACKAGE = Path(__file__).parents[2]
_MAKERS = (
    "app/desk",
    "cardtext",
    "catalog",
    "core",
    "deckfiles",
    "formats",
    "legality",
    "library",
    "metagame",
)
_IN_ANY_LANGUAGE = frozenset({"stale-banlist"})
_SECTIONS = tuple(Section)


class Judgement(NamedTuple):
    result: Result
    archetypes: Sequence[str]
    """By its cards."""
    languages: Sequence[str]
    """Of its names, if no one language has them all."""
    cards: str
    """For `Verdicts.deck`."""


class Verdicts:
    """Writes judgements for the cache, and reads them back. A fresh one goes the same way as an old one."""

    def __init__(self, workspace: Workspace, settings: Settings) -> None:
        self._workspace, self._regulation = workspace, workspace.regulation()
        self.are_kept = not own_files(settings)
        """The user may edit a format or a list of their own, or a file that it names."""
        rules = (settings.format, settings.day, settings.region, settings.banlist, settings.points)
        self._stamp = sha256(ascii((_code_version(), workspace.edition.stamp, rules)).encode()).hexdigest()[
            :24
        ]
        self._findings: dict[str, Finding] = {}
        self._entries: dict[tuple[str, int | None, int], Entry] = {}

    def holds(self, cached: Cached, kept: KeptList) -> bool:
        return cached.stamp == self._stamp_of(kept, cached.content, cached.cards)

    def judge(self, opener: Opener, kept: KeptList) -> Cached:
        catalog, deck = self._regulation.catalog, None
        languages: Sequence[str] = ()
        try:
            decklist = corrected(opener.as_written(kept), corrections_of(kept))
            opened = self._workspace.open_decklist(decklist, opener.source_of(kept), "")
            deck, result, languages = opened.deck, opened.result(), languages_of(decklist, catalog)
        except InputError as error:
            result = self._workspace.unreadable(opener.source_of(kept), "", error)
        content = [
            *(to_json(result.source), result.verdict, [result.counts[section] for section in _SECTIONS]),
            *(
                list(map(_stored, result.findings)),
                result.points,
                (result.error and to_json(result.error)) or None,
            ),
            *(archetypes_of(deck, catalog) if deck else (), languages),
        ]
        cards = [
            [(card.name, card.passcode, copies) for card, copies in deck.copies(section).items()]
            for section in (_SECTIONS if deck else ())
            if deck
        ]
        # A message may hold a card's local name as plain text.
        is_local = result.error or any(each.code not in _IN_ANY_LANGUAGE for each in result.findings)
        language = self._workspace.language if is_local else ""
        texts = json.dumps(content), json.dumps(cards)
        return Cached(kept.number, language, self._stamp_of(kept, *texts), *texts)

    def read(self, cached: Cached, name: str) -> Judgement:
        source, verdict, counts, findings, points, error, archetypes, languages = json.loads(cached.content)
        result = Result(
            *(name, from_json(source), self._regulation, Verdict(verdict)),
            *(dict(zip(_SECTIONS, counts, strict=True)), list(map(self._finding, findings)), points),
        )
        if error:
            result = result._replace(error=from_json(error, self.card))
        return Judgement(result, archetypes, languages, cached.cards)

    def deck(self, judgement: Judgement) -> Deck | None:
        """Only its cards. None if it is unreadable."""
        sections = [tuple(map(self._entry, map(tuple, cards))) for cards in json.loads(judgement.cards)]
        return Deck(str(judgement.result.name), sections[0], sections[1], sections[2]) if sections else None

    def _stamp_of(self, kept: KeptList, content: str, cards: str) -> str:
        """It covers the verdict too, so a damaged one is only made again."""
        parts = self._stamp, kept.file, kept.place, kept.corrections, content, cards
        return sha256(" ".join(parts).encode()).hexdigest()

    def _entry(self, stored: tuple[str, int | None, int]) -> Entry:
        if stored not in self._entries:
            self._entries[stored] = Entry(self.card(Card(stored[0], stored[1])), stored[2])
        return self._entries[stored]

    def _finding(self, stored: str) -> Finding:
        if stored not in self._findings:
            code, problem, fix, cards, *others = from_json(json.loads(stored), self.card)
            self._findings[stored] = Finding(code, problem, fix, tuple(cards), *others)
        return self._findings[stored]

    def card(self, stored: Card) -> Card:
        catalog = self._regulation.catalog
        found: Iterable[Card | None] = (
            [catalog.by_passcode(stored.passcode)] if stored.passcode else catalog.by_name(stored.name).cards
        )
        return next((card for card in found if card and card == stored), stored)


def _stored(finding: Finding) -> str:
    return json.dumps(to_json(finding))


@cache
def _code_version() -> str:
    """Of the code and the shipped data themselves, so that no change to them can be forgotten."""
    folders = [*(_PACKAGE / name for name in _MAKERS), shipped("banlists")]
    found = sorted(path for folder in folders for path in folder.rglob("*.*") if path.suffix != ".pyc")
    files = [_PACKAGE / "app" / "workspace.py", _PACKAGE / "app" / "home.py", *filter(Path.is_file, found)]
    return sha256(b"".join(map(Path.read_bytes, files))).hexdigest()
