"""A deck's check in words."""

from collections.abc import Iterator, Sequence

from deckcheck.app.workspace import Result
from deckcheck.core.card import Card
from deckcheck.core.finding import Finding, Severity
from deckcheck.core.message import Message, Plural, Word
from deckcheck.core.phrases import Joined
from deckcheck.legality.regulation import Regulation

FINDING_LABELS = {
    "main-size": Word("finding", "Main size"),
    "extra-size": Word("finding", "Extra size"),
    "side-size": Word("finding", "Side size"),
    "too-many-copies": Word("finding", "Too many copies"),
    "forbidden": Word("finding", "Forbidden"),
    "limited": Word("finding", "Limited"),
    "semi-limited": Word("finding", "Semi limited"),
    "wrong-section": Word("finding", "Wrong section"),
    "not-playable": Word("finding", "Not playable"),
    "not-in-pool": Word("finding", "Not in pool"),
    "card-type": Word("finding", "Card type"),
    "points": Word("finding", "Points"),
    "unknown-card": Word("finding", "Unknown card"),
    "ambiguous-card": Word("finding", "Ambiguous card"),
    "unread-line": Word("finding", "Unread line"),
    "pool-unknown": Word("finding", "Pool unknown"),
    "uncertain-banlist": Word("finding", "Uncertain banlist"),
    "stale-banlist": Word("finding", "Stale banlist"),
    "upcoming-banlist": Word("finding", "Upcoming banlist"),
    "total-mismatch": Word("finding", "Total mismatch"),
    "renamed-card": Word("finding", "Renamed card"),
    "unusual-size": Word("finding", "Unusual size"),
    "misspelt-name": Word("finding", "Misspelt name"),
    "duplicate-player": Word("finding", "Duplicate player"),
    "ignored-text": Word("finding", "Ignored text"),
    "assumed-side": Word("finding", "Assumed side"),
    "unowned-card": Word("finding", "Unowned card"),
    "assumed-list": Word("finding", "Assumed list"),
}
"""By code."""


def rules_caption(regulation: Regulation) -> Message:
    """`TCG on 2026-10-24 · TCG list of 2026-10-19`."""
    rules = Message("{format} on {day}", format=regulation.format.name, day=regulation.format.day)
    return Joined(" · ", [rules, *(each.title for each in regulation.lists)])


def counts_caption(result: Result) -> Message:
    """`Main 40 · Extra 15 · Side 15`, without the sections that the game lacks."""
    rules = result.regulation.format
    counts: list[Message] = [
        Joined(" ", [section.short, count])
        for section, count in result.counts.items()
        if count or rules.sizes[section].most != 0
    ]
    if result.points is not None:
        counts.append(points_caption(result.points, rules.points))
    return Joined(" · ", counts)


def points_caption(points: int, cap: int | None) -> Message:
    return Message("{points} of {cap} points", points=points, cap=cap)


def by_severity(findings: Sequence[Finding]) -> Iterator[tuple[Message, list[Finding]]]:
    """The gravest first, each group with its heading."""
    for severity in Severity:
        if group := [finding for finding in findings if finding.severity is severity]:
            yield _heading(severity, len(group)), group


def card_status(card: Card, findings: Sequence[Finding]) -> Message:
    """A few words to put beside a card, from the findings that name it."""
    if not findings:
        return Word("card status", "OK") if card.is_known else FINDING_LABELS["ambiguous-card"]
    return Joined(", ", [_status(card, finding) for finding in findings])


def _status(card: Card, finding: Finding) -> Message:
    label = FINDING_LABELS[finding.code]
    if finding.severity is Severity.ERROR and finding.limit and finding.cards == (card,):
        return Message(
            "{problem}: {found} of {limit} allowed", problem=label, found=finding.found, limit=finding.limit
        )
    return label


def _heading(severity: Severity, count: int) -> Message:
    if severity is Severity.ERROR:
        return Plural("{count:,} problem to fix", "{count:,} problems to fix", count)
    if severity is Severity.UNVERIFIED:
        return Plural(
            "{count:,} point that could not be verified", "{count:,} points that could not be verified", count
        )
    return Plural("{count:,} warning", "{count:,} warnings", count)
