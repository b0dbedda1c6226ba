"""A deck's check, for the terminal."""

from collections.abc import Iterator, Sequence

from click import style

from deckcheck.app.workspace import Result
from deckcheck.captions.check import by_severity, counts_caption, rules_caption
from deckcheck.cli.prose import wrapped
from deckcheck.core.finding import Finding, Severity, Verdict
from deckcheck.core.text import printable
from deckcheck.legality.regulation import Regulation

VERDICT_COLOURS = {
    Verdict.LEGAL: "green",
    Verdict.ILLEGAL: "red",
    Verdict.UNVERIFIED: "yellow",
    Verdict.UNREADABLE: "magenta",
}
_MARKS = {Severity.ERROR: ("✗", "red"), Severity.UNVERIFIED: ("?", "yellow"), Severity.WARNING: ("!", "cyan")}


def deck_report(result: Result) -> str:
    """The verdict, what it was judged by, the counts, and then every finding."""
    title = f"{verdict_text(result.verdict)}  {style(printable(result.name), bold=True)}"
    if result.verdict is Verdict.UNREADABLE:
        return "\n".join([title, wrapped(result.error, 2)])
    return "\n".join(
        [title, rules_line(result.regulation), counts_line(result), *finding_lines(result.findings)]
    )


def verdict_text(verdict: Verdict) -> str:
    return style(verdict.label.worded().upper(), fg=VERDICT_COLOURS[verdict], bold=True)


def rules_line(regulation: Regulation) -> str:
    return printable(rules_caption(regulation))


def counts_line(result: Result) -> str:
    return printable(counts_caption(result))


def finding_lines(findings: Sequence[Finding]) -> Iterator[str]:
    for heading, group in by_severity(findings):
        yield f"\n{style(heading.worded(), bold=True)}"
        yield from map(finding_line, group)


def finding_line(finding: Finding) -> str:
    mark, colour = _MARKS[finding.severity]
    return f"  {style(mark, fg=colour, bold=True)} {wrapped(finding.message, 4).lstrip()}"
