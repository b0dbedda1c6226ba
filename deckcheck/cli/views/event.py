"""A whole event, for the terminal."""

from collections import Counter
from collections.abc import Iterator, Sequence

from click import style

from deckcheck.app.events.checking import Checked
from deckcheck.cli.prose import wrapped
from deckcheck.cli.views.check import finding_line, rules_line, verdict_text
from deckcheck.core.finding import Finding, Verdict
from deckcheck.core.text import counted, printable


def event_report(event: Sequence[Checked]) -> str:
    """The decks that are fine come first, so that the others are what stays on the screen."""
    fine = [each for each in event if not each.needs_a_word]
    others = to_talk_to(event)
    blocks = [
        "\n".join(line for each in fine for line in _deck_lines(each, with_source=False)),
        "\n".join([style(summary(event), bold=True), *map(wrapped, event_notes(event))]),
        style(f"Players to talk to ({len(others)})" if others else "No player to talk to.", bold=True),
        *("\n".join(_deck_lines(each, with_source=True)) for each in others),
    ]
    return "\n\n".join(filter(None, blocks))


def summary(event: Sequence[Checked]) -> str:
    """`12 decks: 9 legal, 3 illegal`."""
    verdicts = Counter(each.result.verdict for each in event)
    parts = (f"{verdicts[verdict]:,} {verdict}" for verdict in Verdict if verdicts[verdict])
    return f"{counted(len(event), 'deck')}: {', '.join(parts)}"


def event_notes(event: Sequence[Checked]) -> list[str]:
    """What the decks were judged by, and what holds for them all."""
    read = [each for each in event if each.result.verdict is not Verdict.UNREADABLE] or event
    regulations = Counter(each.result.regulation for each in read)
    notes = [rules_line(regulation) for regulation in regulations]
    if len(regulations) > 1:
        notes = [
            f"{line}: {counted(decks, 'deck')}"
            for line, decks in zip(notes, regulations.values(), strict=True)
        ]
        notes.append("Some files name their own format. Add -f to judge every deck by the event's.")
    shared = (
        str(finding.message) for each in event for finding in each.result.findings if _is_shared(finding)
    )
    return notes + list(dict.fromkeys(shared))


def to_talk_to(event: Sequence[Checked]) -> list[Checked]:
    return [each for each in event if each.needs_a_word]


def own_findings(checked: Checked) -> list[Finding]:
    return [finding for finding in checked.result.findings if not _is_shared(finding)]


def _is_shared(finding: Finding) -> bool:
    return finding.code in ("stale-banlist", "unowned-card")


def _deck_lines(checked: Checked, *, with_source: bool) -> Iterator[str]:
    result = checked.result
    details = [f"id {checked.player_id}"] if checked.player_id else []
    if not result.error:
        details.append("/".join(map(str, result.counts.values())))
        details += [f"{result.points} points"] if result.points is not None else []
        details += [result.source] if with_source else []
    name = style(printable(checked.player), bold=True)
    yield f"{verdict_text(result.verdict)}  {name}  {style(printable(' · '.join(details)), dim=True)}"
    if result.error:
        yield wrapped(result.error, 2)
    yield from map(finding_line, own_findings(checked))
