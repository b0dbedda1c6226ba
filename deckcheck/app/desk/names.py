"""When two names or two ids are one player's, and when they only look it."""

import re
from collections.abc import Iterator, Mapping, Sequence
from functools import lru_cache
from typing import TypeVar

from deckcheck.app.events.files import NAMELESS, natural_order
from deckcheck.core.text import fold, printable, unaccented
from deckcheck.library.names import LONGEST_NAME

Who = TypeVar("Who")

_VERSION = re.compile(r"(?:\b(?:v|ver|version|rev)\.? ?|\((?=\d{1,2}\)))(\d{1,2})\b", re.IGNORECASE)
_WORD = re.compile(r"[^\W\d_]+|\d+")
_LATER = frozenset(
    [
        "final",
        "finale",
        "definitif",
        "definitive",
        "def",
        "new",
        "nouveau",
        "nouvelle",
        "updated",
        "update",
        "maj",
        "fixed",
        "fix",
        "corrected",
        "correction",
        "corrige",
        "corrigee",
        "revised",
        "bis",
        "copy",
        "copie",
        "kopie",
        "copia",
    ]
)
_OF_ANY_FILE = NAMELESS | {"old", "mail", "email", "message", "untitled"}
_MINE = frozenset(["my", "ma", "mon", "mein", "meine", "mi", "mio", "meu"])
_STRUCK = str.maketrans("ŁłĐđØøı", "LlDdOoi")
"""To Unicode, these are no accents."""
_LAST_VERSION = 100
_SHORTEST_WITH_A_SLIP = 8
_remembered = lru_cache(maxsize=20_000)
"""Each opening of an event asks again of every name."""


def tidy(text: object) -> str:
    """One short line, for a name, an id or an address."""
    return printable(" ".join(str(text).split()))[:LONGEST_NAME]


@_remembered
def name_key(name: str) -> str:
    return fold(name.translate(_STRUCK)) or name


def alphabetical(name: str) -> str:
    return natural_order(unaccented(name.translate(_STRUCK)))


def word_set(name: str) -> str:
    """The same for `Jean Dupont`, `DUPONT, Jean` and `decklist_jean_dupont`."""
    words = sorted(map(name_key, _WORD.findall(name)))
    own = [word for word in words if word not in NAMELESS]
    return " ".join(own if len(own) > 1 else words) or name


def is_of_a_file(name: str) -> bool:
    return not NAMELESS.isdisjoint(map(name_key, _WORD.findall(name)))


def is_anonymous(name: str) -> bool:
    """`decklist (2)`, `Ma liste` or `row 7`: anybody's."""
    words = [word for word in words_of(name) if not word.isdecimal()]
    if len(words) == 1 and words[0] in _MINE:  # `Ma` alone is a surname.
        return len(_WORD.findall(name)) > len(words_of(name))
    return not name or words == ["row"] or (not words and any(map(str.isalpha, name)))


@_remembered
def words_of(name: str) -> tuple[str, ...]:
    """Folded, without what files add to a name: `Player_3_FINAL v2` has `player` and `3`."""
    words = map(fold, _WORD.findall(_VERSION.sub(" ", name.replace("_", " "))))
    return tuple(
        word.lstrip("0") or word for word in words if word not in _LATER and word not in _OF_ANY_FILE
    )


@_remembered
def version_of(name: str) -> int:
    """Of two files that came together, `Player 1 v2` is after `Player 1`, and before `Player 1 FINAL`."""
    name = name.replace("_", " ")
    is_later = not _LATER.isdisjoint(map(fold, _WORD.findall(name)))
    return _LAST_VERSION * is_later + sum(map(int, _VERSION.findall(name)))


def look_alikes(names: Mapping[Who, str]) -> Iterator[tuple[Who, Who]]:
    """Pairs that may be one player. The second of a pair has the plainer name, or else comes first."""
    words = {who: words_of(name) for who, name in names.items()}
    first: dict[str, Who] = {}
    for who in sorted(names, key=lambda who: (len(words[who]), version_of(names[who]))):
        if not (own := words[who]):
            continue
        keys = [" ".join(sorted(own)), *_with_a_slip(own)]
        # `Player 1 Yummy` is `Player 1`, but `Team A 1` is not `Team A`.
        beginnings = [" ".join(sorted(own[:at])) for at in range(2, len(own)) if not own[at].isdecimal()]
        if (key := next(filter(first.__contains__, keys + beginnings), None)) is not None:
            yield who, first[key]
        else:
            first.update(dict.fromkeys(keys, who))


def _with_a_slip(words: Sequence[str]) -> list[str]:
    """Two names a letter apart share one of these. A number or an initial that differs is no slip."""
    letters = "".join(word for word in words if len(word) > 1 and not word.isdecimal())
    exact = " ".join(word for word in words if len(word) == 1 or word.isdecimal())
    shorter = range(len(letters) if len(letters) >= _SHORTEST_WITH_A_SLIP else 0)
    return [f"{letters}|{exact}", *(f"{letters[:at]}{letters[at + 1 :]}|{exact}" for at in shorter)]
