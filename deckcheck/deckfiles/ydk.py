"""`.ydk`: one passcode a line and a copy, under `#main`, `#extra` and `!side`."""

import re
from collections import Counter
from functools import lru_cache
from itertools import filterfalse, repeat

from deckcheck.catalog.index import as_passcode
from deckcheck.deck import Deck, Section
from deckcheck.deckfiles.decklist import Decklist, Line, unread_line
from deckcheck.finding import Finding

_SECTIONS = {section[0]: section for section in Section}
_MARKER = re.compile(
    r"\n(?!\d)[^\S\n]*(?:[#!][^\S\n]*(main|extra|side)(?: ?deck)?[^\S\n]*(?=\n)|![^\n]*)", re.IGNORECASE
)
_CARD = re.compile(r"\s*(\d+)\s*(?:(?:#|--|//).*)?")
# MDPro3 ends with `#<passcode>` lines, and ygopro2 with `$<passcode>$` lines. Neither is a card.
_NO_CARD = re.compile(r"\s*+(?:#.*|\$\d+\$\s*)?")
_PASSCODE_LINE = re.compile(r"^[^\S\n]*\d+[^\S\n]*(?:$|#|--|//)", re.MULTILINE)
_OTHER_LINE = re.compile(r"^[^\S\n]*[^#!$\s]", re.MULTILINE)


def is_ydk(text: str) -> bool:
    """Whether most lines that could be cards are passcodes. Some lists of names borrow the markers."""
    start = text[:2000]
    passcodes, candidates = len(_PASSCODE_LINE.findall(start)), len(_OTHER_LINE.findall(start))
    return passcodes * 2 > candidates if candidates else bool(_MARKER.search(f"\n{text}\n"))


def read(text: str) -> Decklist:
    first, *rest = _MARKER.split(f"\n{text}\n")
    # The simulators start the Side Deck at any line that begins with `!`.
    markers = [Section.MAIN, *(_SECTIONS[(marker or "side").casefold()[0]] for marker in rest[0::2])]
    has_extra = Section.EXTRA in markers
    lines: list[Line] = []
    unread: set[str] = set()
    for marker, block in zip(markers, [first, *rest[1::2]], strict=True):
        section = marker if has_extra or marker is Section.SIDE else None
        copies = Counter(filter(None, block.split("\n")))
        cards = list(map(_line, copies, copies.values(), repeat(section)))
        lines += filter(None, cards)
        if not all(cards):
            others = [written for written, card in zip(copies, cards, strict=True) if not card]
            unread.update(filterfalse(_NO_CARD.fullmatch, others))
    return Decklist(lines, notes=_unread_lines(text, unread) if unread else ())


def _unread_lines(text: str, unread: set[str]) -> list[Finding]:
    advice = "A .ydk holds one passcode a line: correct it or remove it."
    return [
        unread_line(f"line {number}", written.strip(), advice)
        for number, written in enumerate(text.split("\n"), start=1)
        if written in unread
    ]


def write(deck: Deck) -> str:
    lines = ["#created by deckcheck"]
    for marker, section in zip(("#main", "#extra", "!side"), Section, strict=True):
        lines += [marker, *map(str, passcodes_of(deck, section))]
    return "\n".join(lines) + "\n"


def passcodes_of(deck: Deck, section: Section) -> list[int]:
    """One a copy. A card that has none is left out: `writer` refuses such a deck."""
    entries = deck.entries(section)
    return [entry.passcode for entry in entries if entry.passcode is not None for _ in range(entry.copies)]


@lru_cache(maxsize=65_536)
def _line(written: str, copies: int, section: Section | None) -> Line | None:
    passcode = as_passcode(found[1]) if (found := _CARD.fullmatch(written)) else None
    return None if passcode is None else Line(copies, passcode=passcode, section=section)
