"""Checking every list of an event. One that is unreadable never stops the rest."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from typing import NamedTuple

from deckcheck.app.events.files import ReportFile
from deckcheck.app.events.players import entered_twice
from deckcheck.app.events.submissions import ListFinder
from deckcheck.app.sources import Source
from deckcheck.app.workspace import OpenDeck, Result, Workspace
from deckcheck.core.deck import Deck
from deckcheck.core.errors import InputError
from deckcheck.core.finding import Finding, Verdict
from deckcheck.core.message import Prose
from deckcheck.deckfiles.decklist import Explained

OF_THE_EVENT = ("stale-banlist", "unowned-card")


class Checked(NamedTuple):
    result: Result
    player: Prose
    player_id: str
    deck: Deck | None
    """None if it is unreadable."""
    reading: Sequence[Explained] | None = None
    """Only where it was asked for."""
    is_in_queue: bool | None = None
    """In a kept event, where the judge may have accepted a doubt."""

    @property
    def needs_a_word(self) -> bool:
        """Whether the judge must talk to the player."""
        if self.is_in_queue is not None:
            return self.is_in_queue
        is_repeated = any(finding.code == "duplicate-player" for finding in self.result.findings)
        return is_repeated or self.result.verdict is not Verdict.LEGAL

    @property
    def needs_every_card(self) -> bool:
        """Whether an update may know a card that the starter catalog does not."""
        has_unknown = any(finding.code == "unknown-card" for finding in self.result.findings)
        return has_unknown and self.result.regulation.catalog.is_starter

    @property
    def own_findings(self) -> list[Finding]:
        return [finding for finding in self.result.findings if finding.code not in OF_THE_EVENT]

    @property
    def shared_findings(self) -> list[Finding]:
        """Those that concern the whole event, and are told once."""
        return [finding for finding in self.result.findings if finding.code in OF_THE_EVENT]


class Event:
    def __init__(
        self,
        workspace: Workspace,
        sources: Sequence[Source],
        *,
        explains: bool = False,
        report: ReportFile | None = None,
    ) -> None:
        self._workspace, self._sources, self._explains, self._report = workspace, sources, explains, report
        finder = ListFinder(workspace, report)
        self._submissions = finder.find(sources)
        self._repeated = entered_twice(self._submissions)
        self.is_collective = finder.found_event or len(self) > 1
        """False for one deck that was named by itself."""

    def in_language(self, language: str) -> "Event":
        """The same lists, with their cards named in another language."""
        return Event(replace(self._workspace, language=language), self._sources, report=self._report)

    def __len__(self) -> int:
        return len(self._submissions)

    def __iter__(self) -> Iterator[Checked]:
        return map(self.check, range(len(self)))

    def open(self, position: int) -> OpenDeck:
        return self._submissions[position].open()

    def check(self, position: int) -> Checked:
        """Lists may be checked in any order, and in any process."""
        source, name, open_deck, player, player_id = self._submissions[position]
        reading: Sequence[Explained] | None = () if self._explains else None
        try:
            opened = open_deck()
            deck, result = opened.deck, opened.result()
            reading = opened.reading() if self._explains else None
        except InputError as error:
            deck, result = None, self._workspace.unreadable(source, name, error)
        if warning := self._repeated.get(position):
            result = result._replace(findings=[*result.findings, warning])
        return Checked(result, player or result.name, player_id, deck, reading)
