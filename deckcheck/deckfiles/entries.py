"""One typed entry: `3 Name`, `Name x3`, `- 2x Name [passcode] (a note)`."""

import re
from collections.abc import Iterator
from typing import NamedTuple

from deckcheck.catalog import Catalog
from deckcheck.deckfiles.decklist import Line
from deckcheck.deckfiles.headings import groups_in
from deckcheck.deckfiles.numbers import SET_CODE, count_in, passcode_in
from deckcheck.deckfiles.words import Group

LONGEST = 300
"""Longer text is never taken apart."""
FEW_COPIES = 4
"""A larger number is likelier to be a total, or to number a line."""

_BULLET = re.compile(r"(?:[-–—*+>] |[•·◦▪●‣]|\d{1,2}[.)] (?=x?\d+ ?x? ))\s*", re.IGNORECASE)
_SPACES = re.compile(r"\s{2,}")
_WRAPPED = re.compile(r'(\*\*|["`])(.+)\1')
_BARE_COUNT = re.compile(r"(?!\d{7,8}\s)(?P<count>\d+)\s+(?:[-–|] )?(?P<card>.+)", re.IGNORECASE)
# Names are compared without their symbols, so `Harpie Lady ×3` would match Harpie Lady 3.
_SYMBOL_COUNT = re.compile(
    r"(?P<card>.+?)(?:[×*\t|:;,] ?| [-–] | [(\[][x×]?)(?P<count>\d{1,3})[x×]?[)\]]?", re.IGNORECASE
)
_BARE_COUNT_LAST = re.compile(r"(?P<card>.+) (?P<count>[1-3])")
_COPIES = r"(?:cop(?:y|ies?|ias?)|cópias?|exemplaires?|kopien?|stück)"
_COUNTS = [
    re.compile(pattern, re.IGNORECASE)
    for pattern in (
        r"(?P<count>\d+) ?[x×*]\s+(?P<card>.+)",
        r"(?:[x×] ?|[(\[][x×]?)(?P<count>\d+)(?:[x×]?[)\]]\s*|\s+)(?P<card>.+)",
        rf"(?P<count>\d+) {_COPIES}(?: (?:of|de|von|di))? (?P<card>.+)",
        rf"(?P<card>.+?) [-(\[]? ?(?P<count>\d+) {_COPIES}[)\]]?",
        _BARE_COUNT.pattern,
        r"(?P<count>\d+)[x×*](?P<card>.+)",
        r"(?P<card>.+?)\s+[x×*] ?(?P<count>\d+)",
        r"(?P<card>.+?)\s+(?P<count>\d+)[x×]",
        _SYMBOL_COUNT.pattern,
        r"(?P<card>.+?)\s+[x×] ?(?P<count>\d+)(?P<note>\s+[-(\[/#].+)",
    )
]
_SAYS_COPIES = re.compile(rf"\d {_COPIES}", re.IGNORECASE)
_CODE = re.compile(
    rf"(?P<name>.+?)\s*(?:[(\[](?P<code>\d{{3,10}}|{SET_CODE.pattern})[)\]]"
    rf"|(?:\s[-–|]\s|\s)(?P<bare>{SET_CODE.pattern})(?!\S))(?P<note>.*)",
    re.IGNORECASE,
)
_CODE_FIRST = re.compile(
    rf"(?P<code>\d{{7,8}}|{SET_CODE.pattern})\s+(?:[-–|#]+\s+)?(?P<name>.+)", re.IGNORECASE
)
# A dash with a space on both sides starts no note: `Jinzo - Lord` is not Jinzo.
_NOTE = re.compile(r"\s+(?=[(\[]|-\S|--|//|# )")
_MOST_COPIES = 3
_SHORTEST_PASSCODE = 3


class Reading(NamedTuple):
    line: Line
    is_known: bool = False
    """Whether the catalog has a card, or several, that it could mean."""
    is_counted: bool = False
    """False where one copy is only implied."""
    note: str = ""
    """A remark after the card, which was left out."""


def read_entry(text: str, catalog: Catalog) -> Reading:
    """The first way to read it that names a card, or else the plainest."""
    text = _single_spaced(text)
    if len(text) > LONGEST:
        return Reading(Line(1, text))
    text = text[bullet.end() :] if (bullet := _BULLET.match(text)) else text
    text = wrapped[2] if (wrapped := _WRAPPED.fullmatch(text)) and not catalog.by_name(text).cards else text
    if not _SYMBOL_COUNT.fullmatch(text) and catalog.by_name(text).cards:
        return Reading(Line(1, text), is_known=True)
    counted = list(_counted(text, catalog))
    readings = [*counted, read_card(text, catalog)]
    return next((reading for reading in readings if reading.is_known), readings[0])


def read_card(text: str, catalog: Catalog) -> Reading:
    """One copy of a card that is written with no count."""
    text = _single_spaced(text)
    if len(text) > LONGEST or catalog.by_name(text).cards:
        return Reading(Line(1, text), is_known=len(text) <= LONGEST)
    if catalog.takes_any_name:
        return Reading(Line(1, text))
    if (passcode := passcode_in(text)) is not None and (len(text) >= _SHORTEST_PASSCODE or not passcode):
        return Reading(Line(1, passcode=passcode), catalog.by_passcode(passcode) is not None)
    if SET_CODE.fullmatch(text):
        return Reading(Line(1, set_code=text), bool(catalog.by_set_code(text)))
    if found := _CODE_FIRST.fullmatch(text):
        name, code = found["name"], found["code"]
        if catalog.by_name(name).cards or catalog.lookup(code):
            return Reading(_coded(name, code), is_known=True)
    if (found := _CODE.fullmatch(text)) and _is_remark(found["note"], catalog):
        name, code = found["name"], found["code"] or found["bare"]
        is_known = bool(catalog.by_name(name).cards or catalog.lookup(code))
        if is_known or found["code"]:
            return Reading(_coded(name, code), is_known, note=found["note"].strip(" .,;"))
    for gap in reversed(list(_NOTE.finditer(text))):
        name, note = text[: gap.start()], text[gap.end() :]
        if catalog.by_name(name).cards and _is_remark(note, catalog):
            return Reading(Line(1, name), is_known=True, note=note)
    return Reading(Line(1, text))


def _single_spaced(text: str) -> str:
    """A tab is kept: it may stand between a name and its count."""
    return _SPACES.sub(lambda run: "\t" if "\t" in run[0] else " ", text.strip())


def _coded(name: str, code: str) -> Line:
    passcode = passcode_in(code)
    return Line(1, name, passcode, set_code=code if passcode is None else "")


def _counted(text: str, catalog: Catalog) -> Iterator[Reading]:
    for pattern in _COUNTS:
        if (found := pattern.fullmatch(text)) and (copies := count_in(found["count"])) is not None:
            card = read_card(found["card"].strip(" \t|") + found.groupdict().get("note", ""), catalog)
            # The starter index cannot tell that `7 Colored Fish` is one card, and `2026 Regional` is none.
            most = _MOST_COPIES if catalog.is_starter else 99
            if card.is_known or copies <= most or pattern != _BARE_COUNT:
                yield card._replace(line=card.line._replace(copies=copies), is_counted=True)
    # Only the whole catalog can tell that `Jinzo 2` is no card of its own.
    found = None if catalog.is_starter else _BARE_COUNT_LAST.fullmatch(text)
    if found and catalog.by_name(found["card"]).cards:
        yield Reading(Line(int(found["count"]), found["card"]), is_known=True, is_counted=True)


def _is_remark(note: str, catalog: Catalog) -> bool:
    """Not if it could change the deck: a count, a move to the Side Deck, or another entry."""
    words = note.strip(" ()[]/#-.,;")
    if Group.SIDE in groups_in(words) or count_in(words) is not None or _SAYS_COPIES.search(words):
        return False
    entries = (pattern.fullmatch(words) for pattern in _COUNTS)
    return not any(found and catalog.by_name(found["card"]).cards for found in entries)
