"""The difference between two decks, for the terminal."""

from collections.abc import Sequence

from click import style

from deckcheck.app.comparing import Comparison
from deckcheck.captions.chances import chance_text
from deckcheck.captions.difference import (
    NO_DIFFERENCE,
    balance_caption,
    by_section,
    change_caption,
    detail_caption,
)
from deckcheck.cli.tables import coloured_points, table
from deckcheck.core.difference import Change, Revised
from deckcheck.core.message import Word, tr
from deckcheck.core.text import printable


def comparison_report(comparison: Comparison) -> str:
    """Equal decks have equal odds, which are then left out."""
    report = difference_report(comparison.changes, comparison.details)
    if not any(change.before != change.after or comparison.changes for _, change in comparison.odds):
        return report
    headers = [tr("Goal"), tr("Going"), tr("Before"), tr("After"), Word("in percentage points", "Change")]
    rows = [
        (
            each.goal,
            going.label,
            chance_text(each.before),
            chance_text(each.after),
            coloured_points(each.points),
        )
        for going, each in comparison.odds
    ]
    return f"{report}\n\n{table(headers, rows, right=(2, 3, 4))}"


def difference_report(changes: Sequence[Change], details: Sequence[Revised]) -> str:
    blocks = [
        [
            f"{style(section.label.worded(), bold=True)}  {balance_caption(here).worded()}",
            *map(_change_line, here),
        ]
        for section, here in by_section(changes)
    ]
    if details:
        blocks.append(
            [style(tr("Card details"), bold=True), *(printable(detail_caption(each)) for each in details)]
        )
    return "\n\n".join(map("\n  ".join, blocks)) or NO_DIFFERENCE.worded()


def _change_line(change: Change) -> str:
    text = style(printable(change_caption(change)), "red" if change.copies < 0 else "green")
    return f"{text} ({change.before} → {change.after})" if change.before and change.after else text
