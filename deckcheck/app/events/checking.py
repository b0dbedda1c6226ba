"""Checking every list of an event. One that is unreadable never stops the rest."""

from collections.abc import Sequence
from typing import NamedTuple

from deckcheck.app.events.players import entered_twice
from deckcheck.app.events.submissions import Submission
from deckcheck.app.workspace import Result, Workspace
from deckcheck.core.deck import Deck
from deckcheck.core.errors import InputError
from deckcheck.core.finding import Verdict
from deckcheck.core.message import Prose
from deckcheck.deckfiles.decklist import Explained


class Checked(NamedTuple):
    result: Result
    player: Prose
    player_id: str
    deck: Deck | None
    """None if it is unreadable."""
    reading: Sequence[Explained] | None = None
    """Only where it was asked for."""

    @property
    def needs_a_word(self) -> bool:
        """Whether the judge must talk to the player."""
        is_repeated = any(finding.code == "duplicate-player" for finding in self.result.findings)
        return is_repeated or self.result.verdict is not Verdict.LEGAL


class Event:
    def __init__(
        self, workspace: Workspace, submissions: Sequence[Submission], *, explains: bool = False
    ) -> None:
        self._explains = explains
        self._workspace = workspace
        self._submissions = submissions
        self._repeated = entered_twice(submissions)

    def __len__(self) -> int:
        return len(self._submissions)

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
