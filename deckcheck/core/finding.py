"""What a check has to say about a deck."""

from collections.abc import Iterable
from enum import StrEnum
from typing import NamedTuple

from deckcheck.core.card import Card
from deckcheck.core.message import NOTHING, Message, Prose, Word
from deckcheck.core.phrases import sentences


class Severity(StrEnum):
    ERROR = "error"
    UNVERIFIED = "unverified"
    WARNING = "warning"

    @property
    def label(self) -> Message:
        return _SEVERITIES[self]


class Verdict(StrEnum):
    LEGAL = "legal"
    ILLEGAL = "illegal"
    UNVERIFIED = "unverified"
    UNREADABLE = "unreadable"

    @property
    def label(self) -> Message:
        """Said of a deck."""
        return _VERDICTS[self]


_SEVERITIES = {
    Severity.ERROR: Word("severity", "error"),
    Severity.UNVERIFIED: Word("severity", "unverified"),
    Severity.WARNING: Word("severity", "warning"),
}
_VERDICTS = {
    Verdict.LEGAL: Word("verdict", "legal"),
    Verdict.ILLEGAL: Word("verdict", "illegal"),
    Verdict.UNVERIFIED: Word("verdict", "unverified"),
    Verdict.UNREADABLE: Word("verdict", "unreadable"),
}

_CODES = {
    Severity.ERROR: (
        "main-size extra-size side-size too-many-copies forbidden limited semi-limited "
        "wrong-section not-playable not-in-pool card-type points"
    ),
    Severity.UNVERIFIED: "unknown-card ambiguous-card unread-line pool-unknown uncertain-banlist",
    Severity.WARNING: (
        "stale-banlist upcoming-banlist total-mismatch renamed-card unusual-size misspelt-name "
        "duplicate-player ignored-text assumed-side unowned-card assumed-list"
    ),
}
SEVERITY_OF = {code: severity for severity, codes in _CODES.items() for code in codes.split()}


class Finding(NamedTuple):
    code: str
    """A key of `SEVERITY_OF`."""
    problem: Message
    fix: Message = NOTHING
    cards: tuple[Card, ...] = ()
    limit: int | None = None
    found: int | None = None
    source: Prose = ""
    """The format or list that the rule comes from."""
    is_all_read: bool = False
    """For a doubt about a list whose every line was read: it bears on the verdict alone."""

    @property
    def message(self) -> Message:
        return sentences(self.problem, self.fix)

    @property
    def severity(self) -> Severity:
        return SEVERITY_OF[self.code]

    @property
    def is_problem(self) -> bool:
        """Whether it keeps a deck from being legal."""
        return SEVERITY_OF[self.code] is not Severity.WARNING


def verdict_of(findings: Iterable[Finding]) -> Verdict:
    severities = {SEVERITY_OF[finding.code] for finding in findings}
    if Severity.ERROR in severities:
        return Verdict.ILLEGAL
    return Verdict.UNVERIFIED if Severity.UNVERIFIED in severities else Verdict.LEGAL
