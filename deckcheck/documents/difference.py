"""The document of `diff.schema.json`."""

from collections.abc import Sequence
from typing import Any

from deckcheck.app.comparing import Comparison
from deckcheck.core.difference import Change, Revised
from deckcheck.documents.chances import chance_json

VERSION = 1


def comparison_json(comparison: Comparison) -> dict[str, Any]:
    return {
        "version": VERSION,
        "before": comparison.before.name,
        "after": comparison.after.name,
        "changes": changes_json(comparison.changes),
        "details": details_json(comparison.details),
        "odds": [
            {"goal": goal, "going": going.value, "before": chance_json(before), "after": chance_json(after)}
            for going, (goal, before, after) in comparison.odds
        ],
    }


def changes_json(changes: Sequence[Change]) -> list[dict[str, Any]]:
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
    return [
        {"name": card.reference, "column": column, "before": before, "after": after}
        for card, column, before, after in details
    ]
