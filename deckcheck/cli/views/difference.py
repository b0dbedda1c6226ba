"""The difference between two decks, for the terminal and as JSON."""

from collections.abc import Sequence
from itertools import groupby
from typing import Any

from click import style

from deckcheck.core.difference import Change, Revised
from deckcheck.core.text import printable

VERSION = 1


def difference_report(changes: Sequence[Change], details: Sequence[Revised]) -> str:
    blocks = []
    for section, group in groupby(changes, lambda change: change.section):
        here = list(group)
        out = -sum(change.copies for change in here if change.copies < 0)
        into = sum(change.copies for change in here if change.copies > 0)
        heading = f"{style(section.label, bold=True)}  {out} out, {into} in"
        blocks.append("\n".join([heading, *map(_change_line, here)]))
    if details:
        lines = (
            f"  {card}, {column}: {old or 'none'} → {new or 'none'}" for card, column, old, new in details
        )
        blocks.append("\n".join([style("Card details", bold=True), *map(printable, lines)]))
    return "\n\n".join(blocks) or "No difference: both hold the same cards in the same sections."


def difference_line(changes: Sequence[Change]) -> str:
    """`Main: -1 Raigeki, +1 Dark Hole; Side: +2 Kuriboh`."""
    return "; ".join(
        f"{section.capitalize()}: {', '.join(f'{change.copies:+} {change.card}' for change in group)}"
        for section, group in groupby(changes, lambda change: change.section)
    )


def changes_json(changes: Sequence[Change]) -> list[dict[str, Any]]:
    """`changes` in `diff.schema.json`."""
    return [
        {
            "section": section.value,
            "name": card.local_name or card.name or None,
            "passcode": card.passcode,
            "before": before,
            "after": after,
        }
        for section, card, before, after in changes
    ]


def details_json(details: Sequence[Revised]) -> list[dict[str, str]]:
    """`details` in `diff.schema.json`."""
    return [
        {"name": card.reference, "column": column, "before": before, "after": after}
        for card, column, before, after in details
    ]


def _change_line(change: Change) -> str:
    text = style(f"{change.copies:+} {printable(str(change.card))}", "red" if change.copies < 0 else "green")
    return f"  {text} ({change.before} → {change.after})" if change.before and change.after else f"  {text}"
