"""Changing the plans of a deck document, and not a character of the rest."""

import json
from collections.abc import Sequence
from dataclasses import replace

from deckcheck.core.deck import Deck, Plan
from deckcheck.deckfiles.codes.document import is_json, to_document


def is_deck_document(text: str) -> bool:
    """Other programs' decks are JSON too, but have no version."""
    return is_json(text) and "version" in json.loads(text)


def with_plans_written(text: str, deck: Deck, plans: Sequence[Plan]) -> str:
    """`deck` is what `text` holds. A plan that it already has stays as its author wrote it."""
    as_written = json.loads(text).get("plans", [])
    fresh = to_document(replace(deck, plans=tuple(plans)))["plans"]
    items = [
        as_written[deck.plans.index(plan)] if plan in deck.plans else item
        for plan, item in zip(plans, fresh, strict=True)
    ]
    members = _members(text)
    key_start, start, end = members.get("plans") or list(members.values())[-1]
    indent = text[text.rfind("\n", 0, key_start) + 1 : key_start]
    indent = indent if indent.isspace() else "  "
    newline = "\r\n" if "\r\n" in text else "\n"
    array = json.dumps(items, indent=indent, ensure_ascii=False).replace("\n", newline + indent)
    if "plans" in members:
        return text[:start] + array + text[end:]
    return f'{text[:end]},{newline}{indent}"plans": {array}{text[end:]}'


def _members(text: str) -> dict[str, tuple[int, int, int]]:
    """For each key of the outer object: where it starts, and where its value starts and ends."""
    decoder, members = json.JSONDecoder(), {}
    key_start = _after_gap(text, 0)
    while text[key_start] != "}":
        key, key_end = decoder.raw_decode(text, key_start)
        start = len(text) - len(text[key_end:].lstrip(" \t\r\n:"))
        _, end = decoder.raw_decode(text, start)
        members[key] = key_start, start, end
        key_start = _after_gap(text, end)
    return members


def _after_gap(text: str, at: int) -> int:
    return len(text) - len(text[at:].lstrip(" \t\r\n,{"))
