"""The JSON deck document: the one kind that holds everything, tags, goals and plans included."""

from typing import Any

from deckcheck.core.card import Card
from deckcheck.core.deck import Deck, Entry, Going, Plan, Section
from deckcheck.deckfiles.decklist import Decklist, Line, WrittenPlan, namesakes

VERSION = 1


def is_json(text: str) -> bool:
    return text.lstrip().startswith("{")


def from_document(document: dict[str, Any]) -> Decklist:
    """`document` is valid under `deck.schema.json`."""
    lines = [
        Line(
            copies=entry.get("count", 1),
            name=entry.get("name", ""),
            passcode=entry.get("passcode"),
            section=section,
            place=f"$.{section}[{at}]",
            tags=tuple(entry.get("tags", ())),
            columns=tuple(entry.get("columns", {}).items()),
        )
        for section in Section
        for at, entry in enumerate(document.get(section, ()))
    ]
    plans = [
        WrittenPlan(plan["matchup"], Going(plan["going"]), plan["out"], plan["in"], plan.get("note", ""))
        for plan in document.get("plans", ())
    ]
    return Decklist(lines, document.get("name", ""), document.get("format"), document.get("goals", {}), plans)


def to_document(deck: Deck) -> dict[str, Any]:
    return {
        "version": VERSION,
        "name": deck.name,
        **({"format": deck.format} if deck.format else {}),
        **{section.value: [_entry(deck, entry) for entry in deck.entries(section)] for section in Section},
        "goals": dict(deck.goals),
        "plans": [_plan(deck, plan) for plan in deck.plans],
    }


def _entry(deck: Deck, entry: Entry) -> dict[str, Any]:
    card = entry.card
    members = {
        "name": card.name or None,
        "passcode": entry.passcode,
        "count": entry.copies,
        "tags": sorted(deck.tags.get(card, ())) or None,
        "columns": dict(card.columns) or None,
    }
    return {key: value for key, value in members.items() if value is not None}


def _plan(deck: Deck, plan: Plan) -> dict[str, Any]:
    shared = namesakes([*deck.copies(), *plan.cards_out, *plan.cards_in])

    def key(card: Card) -> str:
        return str(card.passcode) if card in shared else card.reference

    return {
        "matchup": plan.matchup,
        "going": plan.going.value,
        "out": {key(card): copies for card, copies in plan.cards_out.items()},
        "in": {key(card): copies for card, copies in plan.cards_in.items()},
        "note": plan.note,
    }
