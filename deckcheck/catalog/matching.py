"""Which of several similar names a player meant, and what they may have mistyped."""

import re
import unicodedata
from bisect import bisect_left
from collections import defaultdict
from collections.abc import Iterable, Sequence

from deckcheck.catalog.database import FORMER
from deckcheck.core.card import ARTWORK_RANGE
from deckcheck.core.text import fold

ANDS = ("and", "et", "und", "y", "e")
ARTICLES = ("the", "a", "an", "le", "la", "les", "l", "der", "die", "das", "el", "los", "il", "lo", "o")

_AND = re.compile(rf"\s(?:{'|'.join(ANDS)}|n|&amp;)\s", re.IGNORECASE)
_AMPERSAND = re.compile(r"&amp;|[&+]")
_ARTICLE = re.compile(rf"^(?:{'|'.join(ARTICLES)})[\s'’]+", re.IGNORECASE)
_STRAIGHTENED = str.maketrans("‘’“”–—−", "''\"\"---")
_NEAR_ENOUGH = 78
_VERY_NEAR = 87
_AS_GOOD = 6
_END = 3
_LONGEST = 200


def closest(name: str, candidates: Iterable[tuple[int, str, str]]) -> tuple[list[int], bool]:
    """Among the (card, language, name) that fold alike, the best cards, and whether by a former name.

    A current name beats a former one, then the exact spelling wins, then English.
    """
    typed = _spelling(name)
    tiers: dict[tuple[bool, bool, bool], dict[int, None]] = {}
    for card, language, candidate in candidates:
        tiers.setdefault((language == FORMER, _spelling(candidate) != typed, language != "en"), {})[card] = (
            None
        )
    if not tiers or not fold(name):
        return [], False
    best = min(tiers)
    return list(tiers[best]), best[0]


def rewordings(name: str) -> list[str]:
    """Folded: the name with "and" for "&" or the reverse, and with or without a leading article."""
    if len(name) > _LONGEST:
        return []
    forms = {name, _AND.sub(" ", name), *(_AMPERSAND.sub(f" {word} ", name) for word in ANDS)}
    bare = {fold(_ARTICLE.sub("", form)) for form in forms} - {""}
    return sorted(article + form for form in bare for article in ("", *ARTICLES))


class Spellings:
    """Every folded name, for finding those near to a mistyped one."""

    def __init__(self, names: Iterable[str]) -> None:
        self.names = sorted(names)
        self._by_end: dict[str, list[str]] | None = None

    def near(self, name: str) -> list[str]:
        """The best first, leaving out those far behind it."""
        return self.very_near(name) or _best(fold(name)[:_LONGEST], self.names, _NEAR_ENOUGH)

    def very_near(self, name: str) -> list[str]:
        """A slip or two leave the start or the end of a name whole, so few names need comparing."""
        typed = fold(name)[:_LONGEST]
        start, end = (bisect_left(self.names, typed[:_END] + more) for more in ("", "\U0010ffff"))
        return _best(typed, self.names[start:end], _VERY_NEAR) or _best(
            typed, self._ending_in(typed[-_END:]), _VERY_NEAR
        )

    def _ending_in(self, end: str) -> Sequence[str]:
        if self._by_end is None:
            by_end = defaultdict(list)
            for name in self.names:
                by_end[name[-_END:]].append(name)
            self._by_end = by_end
        return self._by_end.get(end, ())


def _best(typed: str, names: Sequence[str], least: int) -> list[str]:
    from rapidfuzz import fuzz, process

    near = process.extract(typed, names, scorer=fuzz.ratio, limit=10, score_cutoff=least)
    return [name for name, score, _ in near if score >= near[0][1] - _AS_GOOD]


def is_slip_for(name: str, real_names: Iterable[str]) -> bool:
    from rapidfuzz import fuzz

    return any(fuzz.ratio(fold(name), fold(real)) >= _NEAR_ENOUGH for real in real_names)


def slips(passcode: int) -> list[int]:
    """The passcodes one wrong or two swapped digits away, and those of which it could be a new artwork."""
    if not passcode:
        return []
    digits = f"{passcode:08}"
    wrong = (digits[:at] + digit + digits[at + 1 :] for at in range(len(digits)) for digit in "0123456789")
    swapped = (digits[:at] + digits[at + 1] + digits[at] + digits[at + 2 :] for at in range(len(digits) - 1))
    return [*map(int, wrong), *map(int, swapped), *range(passcode - ARTWORK_RANGE, passcode)]


def _spelling(name: str) -> str:
    return " ".join(unicodedata.normalize("NFKC", name).translate(_STRAIGHTENED).casefold().split())
