"""`.ydk`: one passcode a line and a copy, under `#main`, `#extra` and `!side`."""

import re
from collections import Counter
from collections.abc import Sequence
from functools import lru_cache
from itertools import repeat

from deckcheck.catalog import Catalog
from deckcheck.catalog.index import as_passcode
from deckcheck.core.deck import Deck, Section
from deckcheck.deckfiles.decklist import Line

SIGNATURES = ("#created by", "#create by", "#deck ", "#source", "#tags=")
"""How programs begin the comments that they put on top."""

_PROGRAMS = r"\.\.\.|player|deckcheck|ygomobile|mdpro3|ygopro2|wxapp_ygo|ygo omega"
_KNOWN_TOP = re.compile(rf"\s*(?:#created by (?:{_PROGRAMS})\s*)?", re.IGNORECASE)
_CARD = re.compile(r"\s*(\d+)\s*(?:(?:#|--|//).*)?")
# MDPro3 ends with `#<passcode>` lines, and ygopro2 with `$<passcode>$` lines. Neither is a card.
_TRAILER_START = r"#(?:pickup|case|protector|field|grave|stand|mate|spare|representative|#+\w*)|\$\d+\$"
_STARTS_TRAILER = re.compile(_TRAILER_START)
_TRAILER = re.compile(rf"(?:{_TRAILER_START})(?:\n+(?:{_TRAILER_START}|#\d+))*\s*")
_NUMBER = re.compile(r"\d{6,9}")
_LONGEST_LINE = 40


def is_ydk(lines: Sequence[str]) -> bool:
    """Whether most lines that could be cards are passcodes. Some lists of names borrow the markers."""
    candidates = [line for line in lines[:200] if line[:1] not in "#!$"]
    passcodes = [line for line in candidates if line[:1].isdecimal() and _CARD.fullmatch(line)]
    is_marked = any(line.lower() == "#main" for line in lines[:200])
    return sum(is_marked or len(line) > 4 for line in passcodes) * 2 > len(candidates)


def passcode_on(line: str) -> int | None:
    return as_passcode(found[1]) if (found := _CARD.fullmatch(line)) else None


def starts_trailer(line: str) -> bool:
    return (
        line[:1] in "#$"
        and _STARTS_TRAILER.fullmatch(line) is not None
        and (line[1] != "#" or not line[2:].isalpha())
    )


def read_plain(text: str, catalog: Catalog) -> tuple[list[Line], str] | None:
    """A file just as a simulator wrote it, quickly: its cards, and any comments on top that need vetting.

    Any other line, even in the trailer, makes it a list for the general reader.
    """
    top, main_marker, rest = text.partition("#main\n")
    main, extra_marker, rest = rest.partition("#extra\n")
    extra, side_marker, rest = rest.partition("!side")
    side, mark, trailer = rest.partition("#")
    if not (main_marker and extra_marker and side_marker) or top[-1:] not in "\n" or side[:1] not in "\n":
        return None
    lines: list[Line | None] = []
    for section, block in ((Section.MAIN, main), (Section.EXTRA, extra), (Section.SIDE, side)):
        copies = Counter(filter(None, block.split("\n")))
        if max(map(len, copies), default=0) > _LONGEST_LINE:
            return None
        lines += map(_line, copies, copies.values(), repeat(section))
    cards = list(filter(None, lines))
    if len(cards) < len(lines) or (mark and not _is_idle(mark + trailer, cards, catalog)):
        return None
    return cards, "" if _KNOWN_TOP.fullmatch(top) else top


def write(deck: Deck) -> str:
    lines = ["#created by deckcheck"]
    for marker, section in zip(("#main", "#extra", "!side"), Section, strict=True):
        lines += [marker, *map(str, passcodes_of(deck, section))]
    return "\n".join(lines) + "\n"


def passcodes_of(deck: Deck, section: Section) -> list[int]:
    """One a copy. A card that has none is left out: `export` refuses such a deck."""
    entries = deck.entries(section)
    return [entry.passcode for entry in entries if entry.passcode is not None for _ in range(entry.copies)]


def _is_idle(trailer: str, cards: Sequence[Line], catalog: Catalog) -> bool:
    """Whether it is a trailer that names no card beyond the deck's."""
    others = set(map(int, _NUMBER.findall(trailer))).difference([line.passcode for line in cards])
    return _TRAILER.fullmatch(trailer) is not None and not any(map(catalog.by_passcode, others))


@lru_cache(maxsize=65_536)
def _line(written: str, copies: int, section: Section) -> Line | None:
    passcode = as_passcode(written.strip())
    return None if passcode is None else Line(copies, passcode=passcode, section=section)
