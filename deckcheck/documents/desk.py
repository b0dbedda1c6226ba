"""The documents of `event.schema.json`, `event-list.schema.json` and `event-replies.schema.json`."""

from collections.abc import Iterable, Sequence
from typing import Any

from deckcheck.app.desk.desk import Desk, Seat
from deckcheck.app.desk.events import ListedEvent
from deckcheck.app.desk.opening import corrections_of
from deckcheck.captions.desk.replies import Reply
from deckcheck.core.language import translated_languages
from deckcheck.documents.check import check_json, deck_json, finding_json
from deckcheck.library.events.records import Settings

VERSION = 1


def desk_json(desk: Desk, seats: Iterable[Seat], language: str | None = None) -> dict[str, Any]:
    # Most findings are shared by the whole event, and wording one is slow.
    findings: dict[int, dict[str, Any]] = {}
    return check_json(_seat_json(seat, language, findings) for seat in seats) | {
        "event": _settings_json(desk.settings),
        "missing": [entry.name for entry in desk.missing],
        "unlisted": [seat.player.name for seat in desk.unlisted],
        "queue": [seat.player.name for seat in desk.queue],
    }


def events_json(events: Sequence[ListedEvent]) -> dict[str, Any]:
    return {
        "version": VERSION,
        "events": [_settings_json(each) | {"players": count} for each, count in events],
    }


def replies_json(replies: Sequence[Reply]) -> dict[str, Any]:
    items = [
        {
            "player": each.player,
            "address": each.address or None,
            "verdict": each.seat and str(each.seat.result.verdict),
            "subject": each.subject,
            "body": each.body,
        }
        for each in replies
    ]
    return {"version": VERSION, "replies": items}


def _settings_json(settings: Settings) -> dict[str, Any]:
    return {
        "name": settings.name,
        "format": settings.format,
        "date": settings.day,
        "deadline": settings.deadline or None,
        "locked": settings.is_locked,
    }


def _seat_json(seat: Seat, language: str | None, findings: dict[int, dict[str, Any]]) -> dict[str, Any]:
    document = deck_json(seat.result._replace(findings=()), seat.player_id)
    for finding in seat.result.findings:
        if id(finding) not in findings:
            findings[id(finding)] = finding_json(finding, language)
        document["findings"].append(
            findings[id(finding)] | ({"accepted": True} if seat.is_accepted(finding) else {})
        )
    is_translated = language in translated_languages()
    return document | {
        "submissions": seat.submissions,
        "archetype": list(seat.archetypes),
        "address": seat.address or None,
        "remarks": [
            {"code": each.code, "message": str(each.message), "accepted": seat.is_accepted(each)}
            | ({"translation": each.message.worded(language)} if is_translated else {})
            for each in seat.remarks
        ],
        "corrections": {
            text: name or str(passcode) for text, (name, passcode) in corrections_of(seat.kept).items()
        },
    }
