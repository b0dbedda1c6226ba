"""Saved decks in the terminal: the list, a deck's log, and what an edit did."""

from collections import defaultdict
from collections.abc import Iterable, Mapping, Sequence
from datetime import datetime

from click import style

from deckcheck.app.workspace import Result
from deckcheck.cli.prose import wrapped
from deckcheck.cli.tables import Styled, table
from deckcheck.cli.views.check import VERDICT_COLOURS, counts_line, finding_lines, rules_line
from deckcheck.core.card import Card
from deckcheck.core.deck import Deck, Section
from deckcheck.core.finding import Finding, Severity, Verdict
from deckcheck.core.text import printable
from deckcheck.library.decks import Revision


def legality_change(before: Result | None, after: Result, *, in_full: bool = True) -> str:
    """The verdict, and what it was; then the problems that are gone, and those that there are."""
    verdict = style(after.verdict.upper(), fg=VERDICT_COLOURS[after.verdict], bold=True)
    if before:
        verdict = (
            f"Still {verdict}" if before.verdict is after.verdict else f"Now {verdict} (was {before.verdict})"
        )
    if after.error:
        return f"{verdict} · {printable(after.error)}"
    lines = [f"{verdict} · {counts_line(after)} · {rules_line(after.regulation)}"]
    if in_full:
        former = before.findings if before else ()
        remaining = set(map(_subject, after.findings))
        fixed = [each for each in former if _subject(each) not in remaining and _is_problem(each)]
        lines += [
            f"  {style('✓', fg='green', bold=True)} Fixed: {printable(_problem(each))}" for each in fixed
        ]
        lines += finding_lines([each for each in after.findings if _is_problem(each) or each not in former])
    return "\n".join(lines)


def decks_text(decks: Sequence[tuple[Revision, Result]]) -> str:
    """The verdicts, and below them what is wrong with each deck."""
    rows = [
        (
            result.name,
            "" if result.error else result.regulation.format.name,
            *result.counts.values(),
            revision.number,
            Styled(result.verdict, VERDICT_COLOURS[result.verdict]),
        )
        for revision, result in decks
    ]
    day = decks[0][1].regulation.format.day
    lines = [
        table(("Deck", "Format", "Main", "Extra", "Side", "Revision", f"On {day}"), rows, right=(2, 3, 4, 5))
    ]
    for _, result in decks:
        told = [each for each in result.findings if _is_problem(each) or each.code == "upcoming-banlist"]
        if told or result.verdict is Verdict.UNREADABLE:
            lines.append(f"\n{style(printable(result.name), bold=True)}")
            lines += [wrapped(text, 2, 2) for text in [str(each.message) for each in told] or [result.error]]
    stale = {
        each.message: None for _, result in decks for each in result.findings if each.code == "stale-banlist"
    }
    return "\n".join([*lines, *(f"\n{wrapped(message)}" for message in stale)])


def deleted_text(decks: Iterable[Revision]) -> str:
    return table(("Deleted deck", "Last changed"), [(deck.name, _local_time(deck)) for deck in decks])


def log_text(revisions: Iterable[Revision]) -> str:
    rows = [(each.number, _local_time(each), *_sizes(each), each.summary) for each in revisions]
    return table(("Revision", "When", "Main", "Extra", "Side", "Change"), rows, right=(0, 2, 3, 4))


def tags_text(deck: Deck, cards: Iterable[Card]) -> str:
    copies = deck.copies()
    rows = [(copies[card], card, ", ".join(sorted(deck.tags.get(card, ())))) for card in cards]
    return table(("Copies", "Card", "Tags"), rows, right=(0,))


def goals_text(goals: Mapping[str, str]) -> str:
    return table(("Goal", "A hand with"), goals.items())


def _is_problem(finding: Finding) -> bool:
    return finding.severity is not Severity.WARNING


def _subject(finding: Finding) -> object:
    """Findings about the deck as a whole stay the same problem while their figures change."""
    return finding.code, () if finding.code in ("points", "pool-unknown") else finding.cards[:1]


def _problem(finding: Finding) -> str:
    """The message without its last sentence, which is the fix."""
    return str(finding.message).rpartition(". ")[0] or str(finding.message)


def _sizes(revision: Revision) -> Sequence[object]:
    if revision.is_damaged:
        return ["damaged", "", ""]
    sizes: dict[Section, int] = defaultdict(int)
    for line in revision.decklist.lines:
        sizes[line.section or Section.MAIN] += line.copies
    return [sizes[section] for section in Section]


def _local_time(revision: Revision) -> str:
    try:
        return f"{datetime.fromisoformat(revision.made).astimezone():%Y-%m-%d %H:%M}"
    except (ValueError, TypeError):
        return "unknown"
