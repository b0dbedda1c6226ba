"""The check's results, for the terminal and as JSON."""

from collections.abc import Iterator, Sequence
from typing import Any

from click import style

from deckcheck.app.workspace import Result
from deckcheck.cli.prose import wrapped
from deckcheck.core.finding import Finding, Severity, Verdict
from deckcheck.core.text import counted, printable
from deckcheck.legality.regulation import Regulation

VERSION = 1
VERDICT_COLOURS = {
    Verdict.LEGAL: "green",
    Verdict.ILLEGAL: "red",
    Verdict.UNVERIFIED: "yellow",
    Verdict.UNREADABLE: "magenta",
}
_SEVERITIES = {
    Severity.ERROR: ("✗", "red", "{} to fix", "problem"),
    Severity.UNVERIFIED: ("?", "yellow", "{} that could not be verified", "point"),
    Severity.WARNING: ("!", "cyan", "{}", "warning"),
}


def deck_report(result: Result) -> str:
    """The verdict, what it was judged by, the counts, and then every finding."""
    title = f"{verdict_text(result.verdict)}  {style(printable(result.name), bold=True)}"
    if result.verdict is Verdict.UNREADABLE:
        return "\n".join([title, wrapped(result.error, 2)])
    return "\n".join(
        [title, rules_line(result.regulation), counts_line(result), *finding_lines(result.findings)]
    )


def counts_line(result: Result) -> str:
    """`Main 40 · Extra 15 · Side 15`, without the sections that the game lacks."""
    rules = result.regulation.format
    counts = [
        f"{section.capitalize()} {count}"
        for section, count in result.counts.items()
        if count or rules.sizes[section].most != 0
    ]
    if result.points is not None:
        counts.append(f"{result.points} of {rules.points} points")
    return " · ".join(counts)


def verdict_text(verdict: Verdict) -> str:
    return style(verdict.upper(), fg=VERDICT_COLOURS[verdict], bold=True)


def rules_line(regulation: Regulation) -> str:
    """`TCG on 2026-10-24 · TCG list of 2026-10-19`."""
    rules = regulation.format
    return printable(
        " · ".join([f"{rules.name} on {rules.day}", *(str(each.title) for each in regulation.lists)])
    )


def finding_lines(findings: Sequence[Finding]) -> Iterator[str]:
    for severity, (_, _, heading, noun) in _SEVERITIES.items():
        if group := [finding for finding in findings if finding.severity is severity]:
            yield f"\n{style(heading.format(counted(len(group), noun)), bold=True)}"
            yield from map(finding_line, group)


def finding_line(finding: Finding) -> str:
    mark, colour, _, _ = _SEVERITIES[finding.severity]
    return f"  {style(mark, fg=colour, bold=True)} {wrapped(finding.message, 4).lstrip()}"


def deck_json(result: Result, player_id: str = "") -> dict[str, Any]:
    """One item of `decks` in `check.schema.json`."""
    regulation = result.regulation
    document: dict[str, Any] = {
        "name": result.name,
        "source": result.source,
        "verdict": str(result.verdict),
        "format": regulation.format.id,
        "date": str(regulation.format.day),
        "banlist": regulation.banlist_day and str(regulation.banlist_day),
        "counts": {str(section): count for section, count in result.counts.items()},
        "findings": [finding_json(finding) for finding in result.findings],
    }
    if result.points is not None:
        document["points"] = result.points
    if player_id:
        document["player_id"] = player_id
    if result.error:
        document["error"] = result.error
    return document


def finding_json(finding: Finding) -> dict[str, Any]:
    return {
        "code": finding.code,
        "severity": str(finding.severity),
        "limit": finding.limit,
        "found": finding.found,
        "cards": [
            {"passcode": card.passcode, "name": card.local_name or card.name or None}
            for card in finding.cards
        ],
        "message": str(finding.message),
        "source": str(finding.source) or None,
    }
