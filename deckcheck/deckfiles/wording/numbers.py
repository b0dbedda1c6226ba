"""Counts, passcodes and set codes, as people type them and as spreadsheets change them."""

import re
from collections.abc import Container
from functools import lru_cache
from unicodedata import normalize

from deckcheck.catalog.index import as_passcode
from deckcheck.deckfiles.wording.words import COUNTING, FILLERS, GROUPS, NUMBERS, words_of

SET_CODE = re.compile(r"[A-Z0-9]{2,5}-[A-Z]{0,4}\d{1,3}", re.IGNORECASE)

# `1.000` and `1,000` are one copy in some countries and a thousand in others, so they are not counts.
_COUNT = re.compile(r"[x×*]? ?(\d{1,30})(?:[.,]00?|(?:[.,]0+)?E\+?0+)? ?[x×*]?", re.IGNORECASE)
_PLAIN = re.compile(r"'?(\d+)(?:[.,]00?)?")
_GROUPED = re.compile(r"(\d{1,3}([ ,.'’])\d{3}(?:\2\d{3})*)(?:[.,]00?)?")
_SCIENTIFIC = re.compile(r"(\d)[.,](\d+)E\+?0?(\d)", re.IGNORECASE)
_TALLY = re.compile(r"([xXI|/✓✔●•■☑☒⚫⬛])(?: ?\1){0,3}")
_EMPTY_SLOTS = "○◯□☐⚪⬜ "
_PHRASE = re.compile(r"(?:[^\W\d]|[\s@×*.,:'’()\[\]=–—-])*")
_DIGIT = re.compile(r"(?<!\d)(?<!^-)([0-4])(?:/3)?(?!\d|st)")
_NUMBERED = re.compile(r"(?:\w+ )?(?!at |en |in )\w{2,} #?\d", re.IGNORECASE)
_LONGEST_PHRASE = 80
_IN_TITLES = (
    FILLERS | GROUPS.keys() | {"you", "that", "which", "que", "vous", "jouez", "these", "following", "ces"}
)
_OF_EACH = (COUNTING - FILLERS - NUMBERS.keys()) | {"of", "playsets", "pairs", "singles"}


def count_in(text: str) -> int | None:
    """`3`, `3.0`, `x3`."""
    return int(found[1]) if (found := _COUNT.fullmatch(normalize("NFKC", text))) else None


def copies_in(text: str, also: Container[str] = ()) -> int | None:
    """A count in any wording: `3`, `3-of`, `en 3 exemplaires`, `a pair of`. `also` may be in it."""
    if len(text) > _LONGEST_PHRASE or not _PHRASE.fullmatch(_DIGIT.sub(" ", text, 1)):
        return None
    words, digit = words_of(text), _DIGIT.search(text)
    others = [word for word in words if word not in COUNTING and word not in also]
    if digit:
        return None if others else int(digit[1])
    spelt = [NUMBERS[word] for word in words if word in NUMBERS]
    is_one_number = bool(spelt) and sum(number > 1 for number in spelt) < 2
    return max(spelt) if is_one_number and all(word in NUMBERS for word in others) else None


def copies_of_each(title: str) -> int | None:
    """What a question or a header gives to all its cards: `x3`, `Cards at 2 copies`. Not `Copy 2`."""
    return _copies_of_each(title) if len(title) <= _LONGEST_PHRASE else None


@lru_cache(maxsize=1024)
def _copies_of_each(title: str) -> int | None:
    if title.isdecimal() or _NUMBERED.fullmatch(title) or not (copies := copies_in(title, _IN_TITLES)):
        return None
    words = set(words_of(title))
    is_of_copies = bool(words & _OF_EACH) or not (words - NUMBERS.keys() or any(map(str.isdecimal, title)))
    return copies if is_of_copies or "×" in title else None


def tally_in(text: str) -> int | None:
    """`III`, `●●○`, `✓`."""
    text = text.rstrip(_EMPTY_SLOTS)
    return len(text.replace(" ", "")) if _TALLY.fullmatch(text) else None


def passcode_in(text: str) -> int | None:
    """`05318639`, `5318639.0`, `5,318,639`. Not `5.32E+06`, whose last digits are lost."""
    text = normalize("NFKC", text)
    if found := _PLAIN.fullmatch(text) or _GROUPED.fullmatch(text):
        return as_passcode("".join(filter(str.isdecimal, found[1])))
    if (found := _SCIENTIFIC.fullmatch(text)) and len(found[2]) == int(found[3]):
        return as_passcode(found[1] + found[2])
    return None
