"""The headers of a table's columns."""

import re
from collections.abc import Collection
from functools import lru_cache

from deckcheck.core.text import fold
from deckcheck.deckfiles.wording.headings import group_of
from deckcheck.deckfiles.wording.numbers import count_in, passcode_in
from deckcheck.deckfiles.wording.words import HEADERS, VAGUE_QUANTITIES, Header, words_of

_MEANINGS = {word: header for header, words in reversed(HEADERS.items()) for word in words}
_TELLING = (Header.NAME, Header.QUANTITY, Header.OWNED, Header.PASSCODE)
_TELLING_CODES = {"id", "ids", "cardid", "code", "setcode", "cardnumber", "cardcode"}
# In a phrase, such as `Qty owned` or `Card price`, the earliest of these wins.
_IN_PHRASES = (Header.OWNED, Header.DETAIL, Header.NOTES, Header.QUANTITY, Header.PASSCODE, Header.TYPE)
_LONGEST = 80


def header_word(text: str) -> str:
    """`Card name (EN)` is `cardname`."""
    return _folded(text[:_LONGEST]) or text


@lru_cache(maxsize=4096)
def _folded(text: str) -> str:
    return fold(text.partition("(")[0])


def header_of(text: str) -> Header | None:
    return _header_of(text[:_LONGEST])


@lru_cache(maxsize=4096)
def _header_of(text: str) -> Header | None:
    if exact := plain_header_of(text):
        return exact
    found = {_MEANINGS.get(word) for word in words_of(text.partition("(")[0])}
    return next((header for header in _IN_PHRASES if header in found), None)


def plain_header_of(text: str) -> Header | None:
    """Not from one word of a phrase, which is too little to overrule what a column holds."""
    return _MEANINGS.get(header_word(text))


def is_label(text: str) -> bool:
    word = header_word(text)
    return word in _MEANINGS or word in VAGUE_QUANTITIES or group_of(text) is not None


def is_header_row(texts: Collection[str]) -> bool:
    """A form's `Name: | Player 1` is none."""
    words = [header_word(text) for text in texts]
    if not any(_MEANINGS.get(word) in _TELLING or word in _TELLING_CODES for word in words):
        return False
    labels = sum(map(is_label, texts))
    numbers = sum(count_in(text) is not None or passcode_in(text) is not None for text in texts)
    is_form = any(text.endswith(":") for text in texts) and labels < len(texts)
    return not is_form and (not numbers or labels > numbers + 1)


def is_header_line(text: str) -> bool:
    """`Qty Card name`, above a typed list."""
    words = re.findall(r"[^\W\d]+", text[:_LONGEST])
    return bool(words) and (is_header_row([text]) or (all(map(is_label, words)) and is_header_row(words)))
