"""The document of `check.schema.json`."""

from collections.abc import Iterable, Sequence
from typing import Any

from deckcheck.app.events.checking import Checked
from deckcheck.app.workspace import Result
from deckcheck.core.finding import Finding
from deckcheck.core.language import translated_languages
from deckcheck.deckfiles.decklist import Explained

VERSION = 1


def check_json(decks: Iterable[dict[str, Any]]) -> dict[str, Any]:
    return {"version": VERSION, "decks": list(decks)}


def checked_json(checked: Checked, language: str | None = None) -> dict[str, Any]:
    """One list of an event, with how it was read if that was asked for."""
    document = deck_json(checked.result, checked.player_id, language)
    if checked.reading is not None:
        document["reading"] = reading_json(checked.reading)
    return document


def deck_json(result: Result, player_id: str = "", language: str | None = None) -> dict[str, Any]:
    """One item of `decks`."""
    regulation = result.regulation
    document: dict[str, Any] = {
        "name": str(result.name),
        "source": str(result.source),
        "verdict": str(result.verdict),
        "format": regulation.format.id,
        "date": str(regulation.format.day),
        "banlist": regulation.banlist_day and str(regulation.banlist_day),
        "counts": {str(section): count for section, count in result.counts.items()},
        "findings": [finding_json(finding, language) for finding in result.findings],
    }
    if result.points is not None:
        document["points"] = result.points
    if player_id:
        document["player_id"] = player_id
    if result.error:
        document["error"] = str(result.error)
    return document


def finding_json(finding: Finding, language: str | None = None) -> dict[str, Any]:
    """It gains a `translation` if `language` has a catalog of messages."""
    message = finding.message
    document = {
        "code": finding.code,
        "severity": str(finding.severity),
        "limit": finding.limit,
        "found": finding.found,
        "cards": [
            {"passcode": card.passcode, "name": card.local_name or card.name or None}
            for card in finding.cards
        ],
        "message": str(message),
        "source": str(finding.source) or None,
    }
    if language and language in translated_languages():
        document["translation"] = message.worded(language)
    return document


def reading_json(reading: Sequence[Explained]) -> list[dict[str, Any]]:
    return [
        {
            "place": str(each.place),
            "text": each.text,
            "as": each.use.value,
            "cards": [
                {
                    "passcode": entry.card.passcode,
                    "name": entry.card.local_name or entry.card.name or None,
                    "count": entry.copies,
                    "section": section.value,
                    "known": entry.card.is_known,
                }
                for section, entry in each.cards
            ],
        }
        for each in reading
    ]
