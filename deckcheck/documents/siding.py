"""The judge's check of a sided deck, the audit of its plans, and suggested plans."""

from collections.abc import Mapping
from typing import TYPE_CHECKING, Any

from deckcheck.core.card import Card
from deckcheck.documents.chances import chance_json
from deckcheck.siding.audit import ROLE_CODES, Audit
from deckcheck.siding.swap import Verification

if TYPE_CHECKING:  # It loads numpy.
    from deckcheck.app.siding.suggesting import Suggested

VERSION = 1


def verification_json(verification: Verification) -> dict[str, Any]:
    """The document of `side-verify.schema.json`."""
    outcome, swap, missing, unregistered, problems = verification
    counts = {"out": swap.cards_out, "in": swap.cards_in, "missing": missing, "unregistered": unregistered}
    named = {key: _by_name(copies) for key, copies in counts.items()}
    return {"version": VERSION, "outcome": outcome.value, **named, "problems": [*map(str, problems)]}


def audit_json(audit: Audit) -> dict[str, Any]:
    """The document of `side-audit.schema.json`."""
    remarks = [
        {
            "code": remark.code,
            "message": str(remark.message),
            "matchups": list(remark.matchups),
            "card": remark.card and remark.card.reference,
            "share": remark.share,
        }
        for remark in audit.remarks()
    ]
    return {
        "version": VERSION,
        "name": audit.guide.deck.name,
        "remarks": [each for each in remarks if each["code"] not in ROLE_CODES],
        "role_remarks": [each for each in remarks if each["code"] in ROLE_CODES],
        "unread": [card.reference for card in audit.unread().cards],
    }


def suggestions_json(suggested: "Suggested") -> dict[str, Any]:
    """The document of `suggest.schema.json`."""
    shortlist = suggested.shortlist
    return {
        "version": VERSION,
        "before": shortlist.before.probability,
        "suggestions": [
            {"out": _by_name(cards_out), "in": _by_name(cards_in), **chance_json(chance)}
            for cards_out, cards_in, chance in shortlist.suggestions
        ],
        "exhaustive": shortlist.is_exhaustive,
        "method": shortlist.before.method,
        "engine": [card.reference for card in suggested.engine],
        "unread": [card.reference for card in suggested.unread.cards],
    }


def _by_name(copies: Mapping[Card, int]) -> dict[str, int]:
    return {card.reference: count for card, count in copies.items()}
