"""Other programs' JSON: under `main`, `extra` and `side`, a passcode or a DuelingBook card for each copy."""

from collections import Counter
from typing import Any

from deckcheck.catalog.index import as_passcode
from deckcheck.deck import Section
from deckcheck.deckfiles.decklist import Decklist, Line
from deckcheck.errors import InputError


def is_foreign(document: Any) -> bool:
    main = document.get("main") if isinstance(document, dict) and "version" not in document else None
    first = main[0] if isinstance(main, list) and main else None
    return isinstance(first, int) or (isinstance(first, dict) and "serial_number" in first)


def read(document: dict[str, Any]) -> Decklist:
    copies: Counter[Line] = Counter()
    for section in Section:
        cards = document.get(section, [])
        if not isinstance(cards, list):
            raise InputError(f"$.{section}: not a list of cards. Export the deck again.")
        copies.update(_line(card, section, at) for at, card in enumerate(cards))
    lines = [line._replace(copies=count) for line, count in copies.items()]
    return Decklist(lines, str(document.get("name") or ""), is_generated=True)


def _line(card: Any, section: Section, at: int) -> Line:
    name, number = (card.get("name"), card.get("serial_number")) if isinstance(card, dict) else ("", card)
    passcode = as_passcode(str(number))
    if not isinstance(name, str) or (passcode is None and not name.strip()):
        raise InputError(f"$.{section}[{at}]: neither a passcode nor a card. Export the deck again.")
    return Line(1, name.strip(), passcode, section)
