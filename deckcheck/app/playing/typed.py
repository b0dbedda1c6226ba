"""Reading a goldfish's commands. A line means the same in every language, so that any saved log replays."""

from collections.abc import Callable, Iterable, Iterator
from dataclasses import replace

from deckcheck.app.naming import card_among
from deckcheck.catalog import Catalog
from deckcheck.core.card import Card
from deckcheck.core.errors import InputError
from deckcheck.core.message import Message
from deckcheck.core.phrases import quoted

_SHORT = {
    "u": "undo",
    "n": "new",
    "b": "board",
    "h": "help",
    "?": "help",
    "q": "quit",
    "exit": "quit",
    "text": "card",
    "read": "card",
}
_LONGEST_NUMBER = 100


def commands_in(
    lines: Iterable[str], heed: Callable[[str], None] = lambda comment: None
) -> Iterator[tuple[int, str]]:
    """Those of a saved log, each after the number of its line."""
    for number, line in enumerate(lines, start=1):
        if line.lstrip().startswith("#"):
            heed(line.strip())
        elif line.strip():
            yield number, line.strip()


def split_command(line: str) -> tuple[str, str]:
    """Its first word, in full, and the rest."""
    word, *rest = line.strip().split(maxsplit=1) or [""]
    return _SHORT.get(word.lower(), word.lower()), "".join(rest)


def whole_number(text: str) -> int:
    if not text.isdecimal() or len(text) > _LONGEST_NUMBER:
        raise InputError(Message("{text} is not a whole number.", text=quoted(text)))
    return int(text)


def card_typed(cards: Iterable[Card], text: str, catalog: Catalog) -> Card:
    """As `card_among`, but the English names always come first, whichever the player sees."""
    shown = {replace(card, local_name=""): card for card in dict.fromkeys(cards)}
    try:
        return shown[card_among(shown, text, catalog)]
    except InputError:
        card_among(shown.values(), text, catalog)  # Its error has the names that the player sees.
        raise
