"""Typed lists: a card a line, under any headings or none."""

import re
from collections.abc import Iterator
from dataclasses import replace
from itertools import pairwise
from typing import NamedTuple
from urllib.parse import parse_qs

from deckcheck.catalog import Catalog
from deckcheck.deck import Deck, Entry, Section
from deckcheck.deckfiles.decklist import Decklist, ignored_text, unread_line
from deckcheck.deckfiles.entries import FEW_COPIES, LONGEST, Reading, read_entry
from deckcheck.deckfiles.headings import Heading, groups_in, read_heading
from deckcheck.deckfiles.outline import OPENINGS, Outline
from deckcheck.deckfiles.resolve import Resolver
from deckcheck.deckfiles.words import FILLERS, Group, words_of
from deckcheck.errors import InputError
from deckcheck.text import printable

_DECORATION = re.compile(r"```\w*|[\s\-–—=_*~#|:;,.+`\"]+")
_COMMENT = re.compile(r"#(?!\d+ \D)|//")
_DOT = re.compile(r"(?:^| )[·•](?: |$)")
_DOT_BETWEEN = re.compile(r"\S [·•] \d")
_LEFT_OPEN = re.compile(r"[·•](?: \d+x?)?$")
_COMMA = re.compile(r"[,;] (?=\d ?x? )")
_HEADING_FIRST = re.compile(r"([^:]{3,40}:[*_]*)\s*(\d+x? .{3,})")
_ORDINAL = re.compile(r"^ {0,8}(\d{1,4})[.)] ", re.MULTILINE)
_MASS_ENTRY = re.compile(r"https?://\S*massentry\S*?\?(.*)", re.IGNORECASE)


class _Item(NamedTuple):
    number: int
    text: str
    heading: Heading | None = None
    reading: Reading | None = None
    """With no heading either, the item is a comment."""

    @property
    def place(self) -> str:
        return f"line {self.number}"


def read(text: str, catalog: Catalog) -> Decklist:
    items = [_item(number, piece, catalog) for number, piece in _pieces(text, catalog)]
    if not any(
        item.heading or _is_sure(item.reading) or (item.reading and catalog.takes_any_name) for item in items
    ):
        advice = "run `deckcheck update` to get every card" if catalog.is_starter else "check the spelling"
        raise InputError(f"no card was found in it. If it is a list of names, {advice}.")
    outline = Outline(catalog)
    title = _title_length(items)
    gaps, side_heading = _gaps(items), None
    for at, item in enumerate(items):
        if item.number in gaps:
            outline.gap()
        if item.heading:
            outline.heading(item.heading, item.place)
        elif _is_row_of_headings(item):
            if Group.SIDE in groups_in(item.text):
                gaps, side_heading = {each.number for each in items}, item
            outline.notes.append(ignored_text(item.place, item.text, "the headings of a table"))
        elif not item.reading:
            _comment(item, outline, is_title=at == 0 or at < title)
        elif at < title:
            outline.notes.append(ignored_text(item.place, item.text, "a title"))
        elif len(item.text) > LONGEST or not any(map(str.isalnum, item.text)):
            outline.notes.append(unread_line(item.place, item.text, "Write one card a line."))
        else:
            outline.card(item.reading, item.place)
    decklist = outline.decklist()
    if side_heading and not any(line.section is Section.SIDE for line in decklist.lines):
        advice = "Put each heading above its own cards."
        return replace(
            decklist, notes=[unread_line(side_heading.place, side_heading.text, advice), *decklist.notes]
        )
    return decklist


def write(deck: Deck, catalog: Catalog) -> str:
    """As EDOPro writes it, with a passcode wherever a name would not lead back to the same card."""
    blocks = [
        "\n".join([f"{section.label}:", *(_written(entry, catalog) for entry in deck.entries(section))])
        for section in Section
        if deck.entries(section) or section is Section.MAIN
    ]
    return "\n\n".join(blocks) + "\n"


def _written(entry: Entry, catalog: Catalog) -> str:
    name, passcode = printable(entry.card.local_name or entry.card.name), entry.passcode
    forms = [name] if name and not entry.artwork else []
    if passcode is not None:
        forms.append(f"{name} [{passcode:08}]" if name else f"{passcode:08}")
    lines = [f"{entry.copies}{times} {form}" for form in forms for times in ("", "x")]
    resolver = Resolver(catalog)
    for text in lines:
        reading = _item(0, text, catalog).reading
        if reading and (reading.line.copies, resolver.identify(reading.line)[0]) == (
            entry.copies,
            entry.card,
        ):
            return text
    return lines[-1]


def _pieces(text: str, catalog: Catalog) -> Iterator[tuple[int, str]]:
    """Each entry, heading or comment, with the number of its line."""
    for number, line in _unwrapped(_unnumbered(text)):
        if address := _MASS_ENTRY.fullmatch(line):
            line = "||".join(parse_qs(address[1]).get("c", [line]))
        if (first := _HEADING_FIRST.fullmatch(line)) and read_heading(first[1]) and not read_heading(line):
            yield number, first[1]
            line = first[2]
        parts = _COMMA.split(line)
        if len(parts) == 1 or not any(read_entry(part, catalog).is_known for part in parts[1:]):
            parts = [part for piece in line.split("||") for part in _DOT.split(piece)]
        yield from ((number, part.strip()) for part in parts if part.strip())


def _unnumbered(text: str) -> str:
    """`3. Name` may be three copies, unless the numbers run on: 1, 2, 3, 4, 5."""
    numbers = [int(number) for number in _ORDINAL.findall(text)]
    runs_on = all(after in (1, before + 1) for before, after in pairwise([0, *numbers]))
    return _ORDINAL.sub("", text) if runs_on and max(numbers, default=0) > FEW_COPIES else text


def _unwrapped(text: str) -> Iterator[tuple[int, str]]:
    """The lines that say something. A paragraph of entries between dots may break anywhere, so it is one."""
    paragraph: list[str] = []
    start = 0
    for number, raw in enumerate([*text.split("\n"), ""], start=1):
        line = raw.strip(" \t\xa0\u3000\u200b\ufeff")
        is_blank = not line or _DECORATION.fullmatch(line)
        if paragraph and (is_blank or _starts_anew(line, paragraph[-1])):
            yield start, " ".join(paragraph)
            paragraph = []
        if paragraph or _DOT_BETWEEN.search(line):
            start = start if paragraph else number
            paragraph.append(line)
        elif not is_blank:
            yield number, line


def _starts_anew(line: str, previous: str) -> bool:
    is_entry = line[0].isdecimal() and not _LEFT_OPEN.search(previous)
    return is_entry or read_heading(line.partition(":")[0]) is not None


def _item(number: int, text: str, catalog: Catalog) -> _Item:
    reading = None if _COMMENT.match(text) else read_entry(text, catalog)
    # Where any name is a card, `2 Trap` is one.
    is_named = catalog.takes_any_name and reading and reading.is_counted and reading.line.copies <= FEW_COPIES
    heading = None if is_named or (reading and reading.is_known) else read_heading(text)
    return _Item(number, text, heading, None if heading else reading)


def _is_sure(reading: Reading | None) -> bool:
    return reading is not None and (reading.is_known or reading.is_counted)


def _is_row_of_headings(item: _Item) -> bool:
    """A table that was copied as text has all its headings on one line."""
    if item.reading is None or item.reading.is_known:
        return False
    words = [word for word in words_of(item.text) if word not in FILLERS]
    return len(words) > 2 and len(groups_in(" ".join(words))) == len(words)


def _title_length(items: list[_Item]) -> int:
    """How many items come before the list itself."""
    opening = next((at for at, item in enumerate(items) if item.heading and not item.heading.is_total), 0)
    above = [item.reading for item in items[:opening] if item.reading]
    if (heading := items[opening].heading) and heading.group in OPENINGS:
        # A deck may be named after a card.
        is_title = not any(reading.is_counted for reading in above) and not any(map(_is_sure, above[1:]))
        return opening if is_title else 0
    first = next((at for at, item in enumerate(items) if _is_sure(item.reading)), 0)
    is_set_apart = first > 0 and items[first].number > items[first - 1].number + 1
    all_counted = all(item.reading.is_counted for item in items[first:] if item.reading)
    return first if is_set_apart and all_counted and first <= 5 else 0


def _gaps(items: list[_Item]) -> set[int]:
    """The lines that follow a blank one, or two in a list that is double-spaced."""
    steps = {after.number: after.number - before.number for before, after in pairwise(items)}
    usual = sorted(steps.values())[len(steps) // 2] if steps else 1
    return {number for number, step in steps.items() if step > max(usual, 1)}


def _comment(item: _Item, outline: Outline, *, is_title: bool) -> None:
    if is_title:
        return
    if Group.SIDE in groups_in(item.text):
        advice = 'If the Side Deck starts here, write only "Side Deck"; if not, remove the line.'
        outline.notes.append(unread_line(item.place, item.text, advice))
    else:
        outline.notes.append(ignored_text(item.place, item.text, "a comment"))
