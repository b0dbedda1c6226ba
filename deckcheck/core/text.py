"""Comparing and showing the text that people type."""

import re
import unicodedata

from deckcheck.core.message import worded

_NOT_A_LETTER = re.compile(r"[\W_]+")
_SPELT_OUT = str.maketrans({"œ": "oe", "æ": "ae", "ø": "o"})
_LATIN_ACCENT = re.compile("[\u0300-\u036f]")
_CONTROL = re.compile("[\x00-\x1f\x7f-\x9f\u2028-\u202e\u2066-\u2069\ud800-\udfff]")


def fold(name: str) -> str:
    """The form in which names are compared: no case, accents, spaces, punctuation or symbols."""
    if not name.isascii():
        # Recomposing keeps the voicing marks of kana, which tell Japanese names apart.
        bare = _LATIN_ACCENT.sub("", unicodedata.normalize("NFKD", name))
        name = unicodedata.normalize("NFC", bare).casefold().translate(_SPELT_OUT)
    return _NOT_A_LETTER.sub("", name.lower())


def unaccented(name: str) -> str:
    """For sorting: Émile comes with the Es."""
    return _LATIN_ACCENT.sub("", unicodedata.normalize("NFKD", name))


def printable(prose: object) -> str:
    """One line that a terminal shows rather than obeys. A message is worded for the reader."""
    text = worded(prose)
    return text if text.isprintable() else _CONTROL.sub(lambda found: ascii(found[0])[1:-1], text)
