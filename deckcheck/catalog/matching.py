"""Which of several similar names a player meant, and what they may have mistyped."""

import unicodedata
from collections.abc import Iterable, Sequence

from deckcheck.card import ARTWORK_RANGE
from deckcheck.catalog.database import FORMER
from deckcheck.text import fold

_STRAIGHTENED = str.maketrans("‘’“”–—−", "''\"\"---")
_NEAR_ENOUGH = 78
_AS_GOOD = 6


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


def near_names(name: str, folded_names: Sequence[str], cards: Sequence[int]) -> list[int]:
    """Up to three cards whose names are near, leaving out those far behind the best."""
    from rapidfuzz import fuzz, process

    near = process.extract(
        fold(name)[:200], folded_names, scorer=fuzz.ratio, limit=10, score_cutoff=_NEAR_ENOUGH
    )
    return list(dict.fromkeys(cards[at] for _, score, at in near if score >= near[0][1] - _AS_GOOD))[:3]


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
