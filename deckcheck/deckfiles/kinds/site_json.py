"""The deck in any site's JSON, whose keys name the sections. All other values are kept for the sweep."""

import json
from collections import Counter, defaultdict
from collections.abc import Iterator
from contextlib import suppress
from dataclasses import replace
from typing import Any

from deckcheck.catalog.index import as_passcode
from deckcheck.core.deck import Section
from deckcheck.core.errors import InputError
from deckcheck.core.schema import parse_json
from deckcheck.core.text import fold
from deckcheck.deckfiles.codes import ydke
from deckcheck.deckfiles.decklist import Line, Use
from deckcheck.deckfiles.ledger.pages import Page, Shape, margin, stated_page
from deckcheck.deckfiles.wording.headers import header_of, is_label
from deckcheck.deckfiles.wording.headings import group_of, heading_for, heading_of_question
from deckcheck.deckfiles.wording.numbers import count_in
from deckcheck.deckfiles.wording.words import PLAYERS, TITLES, TOTALS, Group, Header, says

LISTS = ("cards", "list", "decklist", "deck", "cardlist", "ids")
"""Keys of cards that name no section."""

# DuelingBook's `id` is its own number, so it comes last.
_PASSCODES = ("passcode", "password", "serialnumber", "code", "cardid", "ydkid", "id")
_KONAMI_IDS = ("konamiid", "carddatabaseid", "cid")
_NAMES = ("name", "cardname", "card", "nom", "title")
_COUNTS = ("count", "amount", "quantity", "qty", "copies", "n", "num", "q")
_YGOMASTER = {"m": Group.MAIN, "e": Group.EXTRA, "s": Group.SIDE}
_SMALLEST_USUAL_PASSCODE = 100_000
_MOST_COPIES = 99


def group_of_key(key: str) -> Group | None:
    heading = heading_of_question(key.replace("_", " "))
    return _YGOMASTER.get(key) or (heading.group if heading else None)


class SiteDeck:
    def __init__(self, value: Any, path: str) -> None:
        self.name = ""
        self._cards: Counter[Line] = Counter()
        self._places: dict[Line, str] = {}
        self._typed: dict[Section | None, list[tuple[str, str]]] = defaultdict(list)
        self._others: dict[Use, list[tuple[str, str]]] = defaultdict(list)
        if isinstance(value, list):
            self._read_cards(value, path, None)
        else:
            self._read(value, path, "", None)

    @property
    def has_cards(self) -> bool:
        """More than an array of things that have names."""
        is_telling = any(line.section or line.passcode or line.copies > 1 for line in self._cards)
        return is_telling or len(self._cards) > 9 or bool(self._typed)

    def pages(self) -> list[Page]:
        has_extra = Section.EXTRA in {*(line.section for line in self._cards), *self._typed}
        cards = [
            line._replace(
                copies=line.copies * times,
                place=self._places[line],
                section=None if line.section is Section.MAIN and not has_extra else line.section,
            )
            for line, times in self._cards.items()
        ]
        stated = stated_page((line.name or str(line.passcode or line.konami_id), line) for line in cards)
        typed = [
            replace(
                margin(texts),
                shape=Shape.TEXT,
                name=heading_for(section) if section else "",
                label=texts[0][0],
                is_sheet=True,
            )
            for section, texts in self._typed.items()
        ]
        return [stated, *typed, *(margin(texts, use) for use, texts in self._others.items())]

    def _read(self, value: Any, path: str, key: str, section: Section | None) -> None:
        """A value that is not expected to be cards, though it may hold some."""
        if isinstance(value, dict):
            for inner, member in value.items():
                self._read_member(inner, member, f"{path}.{inner}", section)
        elif isinstance(value, list):
            for at, item in enumerate(value):
                self._read(item, f"{path}[{at}]", key, section)
        elif isinstance(value, str) and (ydke.find(value) or "#main" in value):
            self._typed[section].append((path, value))
        elif value is not None:
            is_name = fold(key) in ("name", "deckname", "title") or fold(key) in PLAYERS
            self.name = self.name or (str(value) if is_name else "")
            is_title = is_name or says(key.replace("_", " "), TITLES)
            self._others[Use.TITLE if is_title else Use.NOTE].append((path, str(value)))

    def _read_member(self, key: str, value: Any, path: str, section: Section | None) -> None:
        group = group_of_key(key)
        if not key.isidentifier():
            self._others[Use.NOTE].append((path, key))
        if group and section is not Section.SIDE:
            section = group.section or section
        is_list = isinstance(value, str) and (bool(group and group.section) or "\n" in value)
        if group in (Group.ASIDE, Group.PLAN):
            self._others[Use.ASIDE] += _leaves(value, path)
        elif key in _YGOMASTER and isinstance(value, dict) and isinstance(value.get("ids"), list):
            self._read_cards([{"cid": number} for number in value["ids"]], f"{path}.ids", section)
        elif (group or fold(key) in LISTS) and (is_list or isinstance(value, list | dict)):
            self._read_cards(value, path, section)
        else:
            self._read(value, path, key, section)

    def _read_cards(self, value: Any, path: str, section: Section | None) -> None:
        if isinstance(value, str) and value.startswith("["):
            with suppress(InputError):
                value = parse_json(value if '"' in value else value.replace("'", '"'))
        if isinstance(value, list):
            for at, item in enumerate(value):
                self._read_item(item, f"{path}[{at}]", section)
        elif isinstance(value, dict):
            for key, member in value.items():
                copies = _first(member, _COUNTS) if isinstance(member, dict) else member
                if isinstance(member, dict) and _is_count(copies) and isinstance(member.get("card"), dict):
                    self._read_entry(member, f"{path}.{key}", section)  # The key is the site's own.
                elif _is_count(copies) and not is_label(key) and fold(key) not in TOTALS:
                    self._read_entry({"card": key, "count": copies}, f"{path}.{key}", section)
                else:
                    self._read_member(key, member, f"{path}.{key}", section)
        elif value.strip():
            self._typed[section].append((path, value))

    def _read_item(self, item: Any, path: str, section: Section | None) -> None:
        if isinstance(item, dict):
            self._read_entry(item, path, section)
        elif isinstance(item, list) and len(item) == 2 and sum(map(_is_count, item)) == 1:
            card, copies = sorted(item, key=_is_count)
            self._read_entry({"card": card, "count": copies}, path, section)
        elif (passcode := as_passcode(str(item).strip())) is not None:
            self._count(Line(1, passcode=passcode, section=section), path)
        elif isinstance(item, str) or (isinstance(item, list) and section):
            self._read_cards(item, path, section)
        else:  # Arrays with no names may be the sections, in any order.
            self._others[Use.UNREAD].append((path, json.dumps(item)))

    def _read_entry(self, item: dict[str, Any], path: str, section: Section | None) -> None:
        """An object that may be one card, with its count and perhaps its section."""
        inner = item["card"] if isinstance(item.get("card"), dict) else {}
        members = {
            key: member
            for key, member in (*item.items(), *inner.items())
            if not isinstance(member, dict | list)
        }
        line = _card_in(members)
        holds_lists = any(
            group_of_key(key) or fold(key) in LISTS for key in item.keys() - members.keys() - {"card"}
        )
        if line is None or holds_lists:
            self._read(item, path, "", section)
            return
        counts = _counts_in(members, section)
        if counts is None:
            self._others[Use.UNREAD].append((path, json.dumps(item, ensure_ascii=False)))
            return
        for own, copies in counts.items():
            self._count(line._replace(copies=copies, section=own), path)
        leaves = [
            each
            for each in _leaves(item, path)
            if not counts or (each[1] != line.name and not each[1].isdecimal())
        ]
        self._others[Use.DETAIL if counts else Use.ASIDE] += leaves

    def _count(self, line: Line, path: str) -> None:
        self._cards[line] += 1
        self._places.setdefault(line, path)


def _card_in(members: dict[str, Any]) -> Line | None:
    name, number = str(_first(members, _NAMES) or "").strip(), str(_first(members, _PASSCODES))
    if name.isdecimal() and len(name) > 3:
        name, number = "", name
    passcode = as_passcode(number)
    if name and (passcode or 0) < _SMALLEST_USUAL_PASSCODE and number == str(members.get("id")):
        passcode = None  # The site's own number.
    if name or passcode is not None:
        return Line(1, name, passcode)
    konami_id = as_passcode(str(_first(members, _KONAMI_IDS)))
    return None if konami_id is None else Line(1, konami_id=konami_id)


def _counts_in(members: dict[str, Any], section: Section | None) -> dict[Section | None, int] | None:
    """The copies in each section: by `"section": "side"`, `"isSideboard": true` or `"sideCount": 2`."""
    written = _first(members, _COUNTS)
    copies = 1 if written is None else count_in(str(written))
    by_section: dict[Section | None, int] = {}
    for key, member in members.items():
        named = group_of_key(key) if len(key) > 1 else None
        is_mark = header_of(key) is Header.SECTION or fold(key) in ("deck", "decktype", "type", "category")
        if named and named.section and member is True:
            section = named.section
        elif named and named.section and _is_count(member):
            by_section[named.section] = int(member)
        elif is_mark and (marked := group_of(str(member))):
            section = section or marked.section
        elif header_of(key) is Header.SECTION and section is None and _is_count(member):
            return None  # Each site numbers the sections in its own way.
    if copies is None or (by_section and written is not None and sum(by_section.values()) != copies):
        return None
    return {own: count for own, count in (by_section or {section: copies}).items() if count}


def _first(members: dict[str, Any], keys: tuple[str, ...]) -> Any:
    folded = {fold(key): member for key, member in members.items()}
    return next((folded[key] for key in keys if folded.get(key) is not None), None)


def _is_count(value: Any) -> bool:
    return str(value).isdecimal() and len(str(value)) < 3 and int(value) <= _MOST_COPIES


def _leaves(value: Any, path: str) -> Iterator[tuple[str, str]]:
    if isinstance(value, dict):
        for key, member in value.items():
            yield from [] if key.isidentifier() else [(path, key)]
            yield from _leaves(member, f"{path}.{key}")
    elif isinstance(value, list):
        for at, item in enumerate(value):
            yield from _leaves(item, f"{path}[{at}]")
    elif value is not None:
        yield path, str(value)
