"""Reading `2 ash, belle` as copies of names, whatever the names are then looked up in."""

import re
from collections.abc import Callable

from deckcheck.core.errors import InputError
from deckcheck.core.message import Message
from deckcheck.core.phrases import quoted

IsName = Callable[[str], bool]
"""Whether a text, as it stands, names one card."""

_COUNT_FIRST = re.compile(r"(\d{1,18})(?:\s*[x×]\s+|[x×]|\s+)(\S.*)", re.IGNORECASE)
_COUNT_LAST = re.compile(r"(.*\S)\s(?:[x×]\s*)(\d{1,18})", re.IGNORECASE)
_PIECE = re.compile(r"[^,;\s][^,;]*")
_MOST_PIECES = 6
"""In one name."""


def split_items(text: str, is_name: IsName) -> list[str]:
    """Cut at each comma and semicolon that is not inside a name. The longest name wins."""
    text = " ".join(text.split())
    pieces, items = list(_PIECE.finditer(text)), []
    at = 0
    while at < len(pieces):
        for length in range(min(_MOST_PIECES, len(pieces) - at), 0, -1):
            item = text[pieces[at].start() : pieces[at + length - 1].end()].rstrip()
            if length == 1 or is_name(item) or is_name(_apart(item)[1]):
                items.append(item)
                at += length
                break
    return items or [text]


def count_and_name(item: str, is_name: IsName) -> tuple[int, str]:
    """Read `2 ash`, `2x ash`, `ash x2` and `ash`. `7 Colored Fish` is one card, not seven."""
    count, name = (1, item) if is_name(item) else _apart(item)
    is_bare_count = name.isdecimal() and len(name) < 3 and not is_name(name)
    if not name or not count or is_bare_count or re.match(r"[-+−]\d", name):
        problem = Message("{text} is not a number of copies and a card.", text=quoted(item))
        raise InputError(problem, Message('Write it like "2 Ash Blossom".'))
    return count, name


def _apart(item: str) -> tuple[int, str]:
    if first := _COUNT_FIRST.fullmatch(item):
        return int(first[1]), first[2]
    if last := _COUNT_LAST.fullmatch(item):
        return int(last[2]), last[1]
    return 1, item
