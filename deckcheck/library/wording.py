"""Messages as JSON, so that what was stored in one language can be read in another."""

from collections.abc import Callable
from typing import Any

from deckcheck.core.card import Card
from deckcheck.core.message import Advice, Message, Plural, Word
from deckcheck.core.phrases import Capitalized, Joined
from deckcheck.deckfiles.ledger.places import Place

_MAKERS: dict[str, Callable[..., Message]] = {
    kind.__name__: kind for kind in (Message, Plural, Word, Advice, Joined, Capitalized)
} | {Place.__name__: lambda template, **values: Place(**values)}


def to_json(value: object) -> Any:
    if isinstance(value, Message):
        values = {name: to_json(each) for name, each in value.values.items()}
        if type(value).__name__ not in _MAKERS:  # It only adds speed to its template and its values.
            return {"kind": Message.__name__, "texts": [value.template], "values": values}
        return {"kind": type(value).__name__, "texts": list(value.texts), "values": values}
    if isinstance(value, Card):
        return {"card": [value.name, value.passcode]}
    if isinstance(value, tuple):
        return list(map(to_json, value))
    return value if isinstance(value, int | float | None) else str(value)


def from_json(stored: Any, look_up: Callable[[Card], Card] = lambda card: card) -> Any:
    """`look_up` gives a stored card its name in the reader's language."""
    if isinstance(stored, list):
        return [from_json(each, look_up) for each in stored]
    if not isinstance(stored, dict):
        return stored
    if "card" in stored:
        return look_up(Card(*stored["card"]))
    values = {name: from_json(each, look_up) for name, each in stored["values"].items()}
    return _MAKERS[stored["kind"]](*stored["texts"], **values)


def revived(stored: Any, english: str, look_up: Callable[[Card], Card] = lambda card: card) -> Message:
    """The message, or else the English stored beside it, which is all that an older library has."""
    try:
        message = from_json(stored, look_up)
        if isinstance(message, Message) and message.worded():
            return message
    except (LookupError, TypeError, ValueError, AttributeError, RecursionError):
        pass
    return Joined("", [english])
