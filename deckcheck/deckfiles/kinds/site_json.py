"""JSON: our own deck document, or any site's, whose keys name the sections."""

import json
from collections import Counter
from collections.abc import Iterator
from contextlib import suppress
from dataclasses import replace
from typing import Any

from deckcheck import limits
from deckcheck.catalog.index import as_passcode
from deckcheck.deck import Section
from deckcheck.deckfiles.codes import document as own
from deckcheck.deckfiles.codes import ydke
from deckcheck.deckfiles.decklist import Decklist, Line, Use
from deckcheck.deckfiles.kinds.source import Source
from deckcheck.deckfiles.ledger.pages import Document, Page, Shape, margin, stated_page
from deckcheck.deckfiles.wording.headers import header_of, is_label
from deckcheck.deckfiles.wording.headings import heading_of_question
from deckcheck.deckfiles.wording.numbers import count_in
from deckcheck.deckfiles.wording.words import TITLES, TOTALS, Group, Header, says
from deckcheck.errors import InputError
from deckcheck.schema import parse_json, validate
from deckcheck.text import fold

# DuelingBook's `id` is its own number, so it comes last.
_PASSCODES = ("passcode", "password", "serialnumber", "code", "cardid", "ydkid", "id")
_NAMES = ("name", "cardname", "card", "nom", "title")
_COUNTS = ("count", "amount", "quantity", "qty", "copies", "n", "num", "q")
_LISTS = ("cards", "list", "decklist", "deck", "cardlist")
_YGOMASTER = {"m": Section.MAIN, "e": Section.EXTRA, "s": Section.SIDE}
_UNKNOWN = "it is JSON, but no deck that deckcheck knows: export the deck as a .ydk or a ydke:// link."


def load(source: Source) -> Document:
    limits.DECK_FILE.enforce(len(source.data))
    value = parse_json(source.unfenced)
    if _is_ours(value):
        return _own_document(own.from_document(validate(value, "deck")))
    items = _decks_in(value)
    decks = [_Deck(item, path) for path, item in items]
    if not any(deck.has_cards for deck in decks):
        raise InputError(_UNKNOWN)
    if len(decks) == 1:
        return Document(decks[0].pages(), Decklist((), decks[0].name, is_generated=True))
    parts = [
        (deck.name, path, deck.pages())
        for (path, _), deck in zip(items, decks, strict=True)
        if deck.has_cards
    ]
    return Document([], Decklist((), is_generated=True), parts=parts)


def _is_ours(value: Any) -> bool:
    """Other programs have a `version` too, but not with a `main` of our entries."""
    if not isinstance(value, dict) or "version" not in value:
        return False
    main = value.get("main")
    if main is None:
        return not any(_section_of(key) or fold(key) in _LISTS for key in value.keys() - {"extra", "side"})
    first = main[0] if isinstance(main, list) and main else {}
    is_entry = isinstance(first, dict) and not first.keys() & {"id", "amount", "card", "quantity", "qty"}
    return isinstance(value["version"], int | float) and is_entry


def _own_document(decklist: Decklist) -> Document:
    details = [(f"{line.place}.tags", tag) for line in decklist.lines for tag in line.tags]
    details += [(f"$.goals.{name}", text) for name, text in decklist.goals.items()]
    plans = [
        (f"$.plans[{at}]", "\n".join([plan.matchup, plan.note, *plan.cards_out, *plan.cards_in]))
        for at, plan in enumerate(decklist.plans)
    ]
    cards = stated_page((line.name or str(line.passcode), line) for line in decklist.lines)
    pages = [margin([("$.name", decklist.name), *details], Use.DETAIL), cards, margin(plans, Use.PLAN)]
    return Document(pages, decklist, is_exact=True)


def _decks_in(value: Any, path: str = "$") -> list[tuple[str, Any]]:
    """The items of an array of decks, at the top or under one key; or else the whole."""
    if isinstance(value, list) and len(value) > 1 and all(map(_is_a_deck, value)):
        return [(f"{path}[{at}]", item) for at, item in enumerate(value)]
    if isinstance(value, dict) and path == "$" and not _is_a_deck(value):
        for key, member in value.items():
            if len(decks := _decks_in(member, f"$.{key}")) > 1:
                return decks
    return [(path, value)]


def _is_a_deck(value: Any) -> bool:
    return isinstance(value, dict) and any(
        (_section_of(key) is Section.MAIN and not isinstance(member, int))
        or (key == "deck" and _is_a_deck(member))
        for key, member in value.items()
    )


def _section_of(key: str) -> Section | None:
    heading = heading_of_question(key.replace("_", " "))
    return _YGOMASTER.get(key) or (heading.group.section if heading and heading.group else None)


class _Deck:
    """Every value is a card, a typed list, or text for the sweep."""

    def __init__(self, value: Any, path: str) -> None:
        self.name = ""
        self._cards: Counter[Line] = Counter()
        self._places: dict[Line, str] = {}
        self._typed: dict[Section | None, list[tuple[str, str]]] = {}
        self._others: dict[Use, list[tuple[str, str]]] = {
            use: [] for use in (Use.NOTE, Use.DETAIL, Use.TITLE, Use.ASIDE, Use.UNREAD)
        }
        self._visit(value, path, "", None, is_list=isinstance(value, list))

    @property
    def has_cards(self) -> bool:
        return (
            any(line.section or line.passcode or line.copies > 1 for line in self._cards)
            or len(self._cards) > 9
            or bool(self._typed)
        )

    def pages(self) -> list[Page]:
        has_extra = any(line.section is Section.EXTRA for line in self._cards) or Section.EXTRA in self._typed
        cards = [
            line._replace(
                copies=line.copies * times,
                place=self._places[line],
                section=None if line.section is Section.MAIN and not has_extra else line.section,
            )
            for line, times in self._cards.items()
        ]
        typed = [
            replace(margin(texts), shape=Shape.TEXT, name=section.label if section else "", label=texts[0][0])
            for section, texts in self._typed.items()
        ]
        stated = stated_page((line.name or str(line.passcode or line.konami_id), line) for line in cards)
        return [stated, *typed, *(margin(texts, use) for use, texts in self._others.items())]

    def _visit(self, value: Any, path: str, key: str, section: Section | None, *, is_list: bool) -> None:
        """`is_list` where the value is expected to be cards."""
        if isinstance(value, str) and value.startswith("[") and is_list:
            with suppress(InputError):
                value = parse_json(value.replace("'", '"') if '"' not in value else value)
        if isinstance(value, list):
            for at, item in enumerate(value):
                if is_list and not isinstance(item, list) and self._add(item, f"{path}[{at}]", section):
                    continue
                if (
                    is_list
                    and isinstance(item, list)
                    and len(item) == 2
                    and self._add_pair(item, f"{path}[{at}]", section)
                ):
                    continue
                self._visit(item, f"{path}[{at}]", key, section, is_list=is_list)
        elif isinstance(value, dict):
            self._visit_members(value, path, section, is_list=is_list)
        elif isinstance(value, str) and (ydke.find(value) or (is_list and value.strip()) or "#main" in value):
            self._typed.setdefault(section, []).append((path, value))
        elif value is not None and not isinstance(value, bool):
            is_title = says(key.replace("_", " "), TITLES) or fold(key) == "name"
            if is_title and fold(key) in ("name", "deckname", "title"):
                self.name = self.name or str(value)
            self._others[Use.TITLE if is_title else Use.NOTE].append((path, str(value)))

    def _visit_members(
        self, members: dict[str, Any], path: str, section: Section | None, *, is_list: bool
    ) -> None:
        for key, value in members.items():
            here, heading = f"{path}.{key}", heading_of_question(key.replace("_", " "))
            copies = (
                next((value[each] for each in _COUNTS if each in value), None)
                if isinstance(value, dict)
                else value
            )
            if (
                is_list
                and not is_label(key)
                and count_in(str(copies)) is not None
                and fold(key) not in TOTALS
            ):
                self._add({"card": key, "count": copies}, here, section)
            elif key == "ids" and section and isinstance(value, list) and path[-2:] in (".m", ".e", ".s"):
                for at, number in enumerate(value):
                    self._count(
                        Line(1, section=section, konami_id=number if isinstance(number, int) else 0),
                        f"{here}[{at}]",
                    )
            elif heading and heading.group in (Group.ASIDE, Group.PLAN):
                self._others[Use.ASIDE] += _leaves(value, here)
            else:
                self._others[Use.NOTE] += [] if key.isidentifier() else [(path, key)]
                own_section = _section_of(key) if section is not Section.SIDE else section
                is_cards = bool(own_section or heading or fold(key) in (*_LISTS, "ids")) and not (
                    key in _YGOMASTER and not isinstance(value, dict)
                )
                is_cards = is_cards and (
                    isinstance(value, list | dict)
                    or (isinstance(value, str) and (bool(own_section) or "\n" in value))
                )
                self._visit(
                    value,
                    here,
                    key,
                    own_section or section,
                    is_list=is_cards and (key != "deck" or not isinstance(value, dict)),
                )

    def _add_pair(self, pair: list[Any], path: str, section: Section | None) -> bool:
        copies, card = sorted(pair, key=lambda each: not (isinstance(each, int) and each < 100))
        return (
            isinstance(copies, int)
            and copies < 100
            and self._add({"card": card, "count": copies}, path, section)
        )

    def _add(self, item: Any, path: str, section: Section | None) -> bool:
        if isinstance(item, bool) or item is None:
            return False
        if not isinstance(item, dict):
            if (passcode := as_passcode(str(item).strip())) is not None:
                self._count(Line(1, passcode=passcode, section=section), path)
            elif not isinstance(item, str):
                self._others[Use.UNREAD].append((path, json.dumps(item)))
            return passcode is not None or not isinstance(item, str)
        inner = next(
            (member for key, member in item.items() if fold(key) == "card" and isinstance(member, dict)), {}
        )
        members = {
            fold(key): member
            for key, member in (*item.items(), *inner.items())
            if not isinstance(member, dict | list)
        }
        name = next((str(members[key]).strip() for key in _NAMES if members.get(key)), "")
        numbers = [members[key] for key in _PASSCODES if key in members][:1]
        passcode = as_passcode(str(numbers[0])) if numbers else None
        if name.isdecimal() and len(name) > 3:
            name, passcode = "", as_passcode(name)
        if (not name and passcode is None) or any(
            _section_of(key) or fold(key) in _LISTS
            for key, member in item.items()
            if isinstance(member, list)
        ):
            return False
        copies = next((count_in(str(members[key])) for key in _COUNTS if key in members), 1)
        marks = [
            _section_of(member)
            for key, member in members.items()
            if isinstance(member, str)
            and (header_of(key) is Header.SECTION or key in ("deck", "decktype", "type"))
            and len(member) < 12
        ]
        if copies is None:
            self._others[Use.UNREAD].append((path, json.dumps(item, ensure_ascii=False)))
        elif copies:
            is_own_number = bool(name) and (passcode or 0) < 100_000 and "id" in members and len(numbers) == 1
            self._count(
                Line(
                    copies,
                    name,
                    None if is_own_number else passcode,
                    section or next(filter(None, marks), None),
                ),
                path,
            )
        notes = [
            (place, text) for place, text in _leaves(item, path) if text != name and not text.isdecimal()
        ]
        self._others[Use.DETAIL if copies else Use.ASIDE] += (
            notes if copies else [(path, name or str(passcode))]
        )
        return True

    def _count(self, line: Line, path: str) -> None:
        self._cards[line] += 1
        self._places.setdefault(line, path)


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
