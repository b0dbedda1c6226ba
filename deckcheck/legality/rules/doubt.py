"""Doubt is not guilt, nor innocence: a verdict stands only if it holds however the file was meant."""

from collections.abc import Callable, Iterator, Sequence

from deckcheck.core.deck import ANY_SIZE, Deck, Doubts, Entry
from deckcheck.core.finding import Finding, Severity, Verdict, verdict_of
from deckcheck.core.message import Message, Plural
from deckcheck.legality.regulation import Regulation

Rules = Callable[[Deck], list[Finding]]


def weighed(deck: Deck, doubts: Doubts, rules: Rules, regulation: Regulation) -> list[Finding]:
    """The findings of a deck, without the errors that another reading would clear it of."""
    findings = _standing(rules(deck), doubts.room)
    verdict, errors = verdict_of(findings), _errors(findings)
    open_points: list[Finding] = []
    for other, finding, room in doubts.others:
        theirs = _standing(rules(other), doubts.room + room)
        if errors and not _errors(theirs):
            findings = [each for each in findings if each.severity is not Severity.ERROR]
        elif errors & _errors(theirs):
            errors &= _errors(theirs)
        if (
            finding
            and finding not in open_points
            and verdict_of(theirs) is not verdict
            and not (verdict is Verdict.UNVERIFIED and not _errors(theirs))
        ):
            open_points.append(finding)
    findings = [
        each for each in findings if each.severity is not Severity.ERROR or subject_of(each) in errors
    ]
    if verdict is not Verdict.ILLEGAL:
        open_points += _illegal_totals(doubts, regulation)
    told = {finding.message for finding in open_points}
    notes = [note for note in deck.notes if note.message not in told]
    return [*findings, *open_points, *notes, *_barred(doubts.bystanders, rules)]


def _standing(findings: Sequence[Finding], room: int) -> list[Finding]:
    """A section is too small only if all that was not read could not fill it."""
    return [
        finding
        for finding in findings
        if not finding.code.endswith("-size")
        or not (room >= ANY_SIZE or 0 < (finding.limit or 0) - (finding.found or 0) <= room)
    ]


def _errors(findings: Sequence[Finding]) -> set[object]:
    return {subject_of(finding) for finding in findings if finding.severity is Severity.ERROR}


def subject_of(finding: Finding) -> object:
    """What makes two findings the same problem."""
    return finding.code, () if finding.code == "points" else finding.cards


def _illegal_totals(doubts: Doubts, regulation: Regulation) -> Iterator[Finding]:
    for section, size, place in doubts.totals:
        least, most, _, _ = regulation.format.sizes[section]
        if size < least or (most is not None and size > most):
            problem = Plural(
                "By the total written ({place}), {section} has {count} card, which is not allowed.",
                "By the total written ({place}), {section} has {count} cards, which is not allowed.",
                size,
                place=place,
                section=section.the,
            )
            yield Finding("unread-line", problem, Message("Correct the total, or the list."))


def _barred(bystanders: Sequence[Finding], rules: Rules) -> Iterator[Finding]:
    for finding in bystanders:
        alone = Deck(side=tuple(Entry(card, 1) for card in finding.cards))
        if any(each.severity is Severity.ERROR and each.cards for each in rules(alone)):
            yield finding
