"""Counts, passcodes and set codes, as people type them and as spreadsheets change them."""

import re
from unicodedata import normalize

from deckcheck.catalog.index import as_passcode

SET_CODE = re.compile(r"[A-Z0-9]{2,5}-[A-Z]{0,4}\d{1,3}", re.IGNORECASE)

# `1.000` and `1,000` are one copy in some countries and a thousand in others, so they are not counts.
_COUNT = re.compile(r"[x×*]? ?(\d{1,30})(?:[.,]00?|(?:[.,]0+)?E\+?0+)? ?[x×*]?", re.IGNORECASE)
_PLAIN = re.compile(r"'?(\d+)(?:[.,]00?)?")
_GROUPED = re.compile(r"(\d{1,3}([ ,.'’])\d{3}(?:\2\d{3})*)(?:[.,]00?)?")
_SCIENTIFIC = re.compile(r"(\d)[.,](\d+)E\+?0?(\d)", re.IGNORECASE)


def count_in(text: str) -> int | None:
    """`3`, `3.0`, `x3`."""
    return int(found[1]) if (found := _COUNT.fullmatch(normalize("NFKC", text))) else None


def passcode_in(text: str) -> int | None:
    """`05318639`, `5318639.0`, `5,318,639`. Not `5.32E+06`, whose last digits are lost."""
    text = normalize("NFKC", text)
    if found := _PLAIN.fullmatch(text) or _GROUPED.fullmatch(text):
        return as_passcode("".join(filter(str.isdecimal, found[1])))
    if (found := _SCIENTIFIC.fullmatch(text)) and len(found[2]) == int(found[3]):
        return as_passcode(found[1] + found[2])
    return None
