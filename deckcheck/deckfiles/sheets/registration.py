"""Workbooks of many decks: a row a player, a row a card with a column of players, or a sheet a player."""

import re
from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import replace
from itertools import groupby
from typing import NamedTuple

from deckcheck.catalog import Catalog
from deckcheck.deck import Section
from deckcheck.deckfiles import omega, ydke
from deckcheck.deckfiles.decklist import Decklist
from deckcheck.deckfiles.entries import read_entry
from deckcheck.deckfiles.headings import groups_in
from deckcheck.deckfiles.outline import SECTIONS
from deckcheck.deckfiles.sheets.cards import holds_cards, is_ours
from deckcheck.deckfiles.sheets.columns import Content, Profile, find_header, group_of, header_word
from deckcheck.deckfiles.sheets.grid import Row, Sheet
from deckcheck.deckfiles.words import (
    DECKS,
    EMAILS,
    HEADERS,
    IDS,
    NAMES,
    NOTHING,
    PLAYERS,
    SHEETS_OF_NOTES,
    Role,
    words_of,
)
from deckcheck.errors import InputError
from deckcheck.text import fold

_COUNTED_LINE = re.compile(r"^\W{0,3}x?\d|\d\W{0,2}$", re.MULTILINE)
_URL = re.compile(r"ydke://[A-Za-z0-9+/%!]{3}", re.IGNORECASE)
_ROWS_OF_A_DECK = 14
"""The fewest rows that can hold 40 cards."""


class Pasted(NamedTuple):
    place: str
    section: Section | None
    """Where a form asks for each section apart."""
    text: str


class Registration(NamedTuple):
    """One deck: either some sheets, or the cells in which it was pasted."""

    player: str
    player_id: str
    place: str
    sheets: Sequence[Sheet] = ()
    cells: Sequence[Pasted] = ()


def is_pasted_list(text: str) -> bool:
    return text.count("\n") >= 9 or len(_COUNTED_LINE.findall(text[:2000])) >= 3 or _is_code(text)


def split(sheets: Sequence[Sheet], catalog: Catalog) -> list[Registration]:
    """At least one. An ordinary workbook gives one, with no player."""
    forms: list[Registration] = []
    filled, tables = [sheet for sheet in sheets if sheet.rows], []
    for sheet in filled:
        if found := list(_row_a_player(sheet)) or _row_a_card(sheet, catalog):
            forms += found
        elif holds_cards(sheet, catalog):
            tables.append(sheet)
    if not forms and sum(not group_of(sheet.name) for sheet in tables) < 2:
        return [Registration("", "", "", filled)]
    decks = [sheet for sheet in tables if _names_a_card(sheet, catalog)]
    if forms:
        # The catalog may know none of a deck's cards, so only a roster or a sheet of notes is passed over.
        decks = [
            sheet
            for sheet in tables
            if sheet in decks or (_could_be_a_player(sheet) and not _is_roster(sheet, forms))
        ]
    else:
        # A sheet with no cards yet is still a player to talk to.
        decks = [sheet for sheet in sheets if sheet in (decks or tables) or _could_be_a_player(sheet)]
    return forms + [
        Registration(sheet.name, "", f"sheet {sheet.name}", [sheet] if sheet.rows else []) for sheet in decks
    ]


def joined(registration: Registration, read: Callable[[str], Decklist]) -> Decklist:
    """The deck in a row's cells."""
    cells = registration.cells
    if not cells:
        raise InputError("no list was given. Ask the player for it.")
    if len(cells) > 1 and not all(cell.section for cell in cells):
        raise InputError(f"{cells[0].place} and {cells[1].place} both hold a list. Keep one.")
    parts = [read(cell.text) for cell in cells]
    # With no question for the Extra Deck, its cards are in with the Main Deck's, and their type decides.
    apart = {Section.SIDE, *(Section if Section.EXTRA in (cell.section for cell in cells) else ())}
    lines = [
        line._replace(
            section=cell.section if cell.section in apart and not line.section else line.section,
            place=f"{cell.place}, {line.place}" if line.place and len(cells) > 1 else line.place,
        )
        for cell, part in zip(cells, parts, strict=True)
        for line in part.lines
    ]
    return replace(parts[0], lines=lines, notes=[note for part in parts for note in part.notes])


def _is_code(text: str) -> bool:
    """A form's question may mention `ydke://`, and a short word may pass for base64."""
    if "ydke://" in text.lower():
        return _URL.search(text) is not None
    return len(text) > 40 and (ydke.is_ydke(text) or omega.is_omega(text))


def _names_a_card(sheet: Sheet, catalog: Catalog) -> bool:
    return any(read_entry(text, catalog).is_known for row in sheet.rows[:100] for text in row.cells.values())


def _is_roster(sheet: Sheet, registrations: Sequence[Registration]) -> bool:
    """Whether it names players other than the one whose sheet it would be."""
    others = {fold(each.player) for each in registrations} - {fold(sheet.name), ""}
    return any(fold(text) in others for row in sheet.rows for text in row.cells.values())


def _could_be_a_player(sheet: Sheet) -> bool:
    return not is_ours(sheet) and not any(word in SHEETS_OF_NOTES for word in words_of(sheet.name))


def _row_a_player(sheet: Sheet) -> Iterator[Registration]:
    with_list = next((row for row in sheet.rows[:300] if any(map(is_pasted_list, row.cells.values()))), None)
    table = find_header(sheet.rows)
    if not with_list or (
        table and any(header_word(text) in HEADERS[Role.QUANTITY] for text in table.cells.values())
    ):
        return
    above = [row for row in sheet.rows[:300] if row.number < with_list.number]
    header = max(
        above, key=lambda row: len(_asking(row.cells, (*DECKS, *PLAYERS, *NAMES))), default=Row(0, {})
    )
    body = [row for row in sheet.rows if row.number > header.number]
    lists = _list_columns(header.cells, body)
    others = {column: text for column, text in header.cells.items() if column not in lists}
    names, ids = _player_columns(others, (*PLAYERS, *NAMES))
    names = (
        names
        or _asking(others, EMAILS)[:1]
        or [column for column in with_list.cells if column not in lists][:1]
    )
    for row in body:
        cells = [
            Pasted(sheet.place(row, column), section, row.cells[column])
            for column, section in lists.items()
            if fold(row.cells.get(column, "")) not in NOTHING
        ]
        place = cells[0].place if cells else sheet.place(row, min(lists))
        unnamed = f"row {row.number}" if len(body) > 1 else sheet.name if _could_be_a_player(sheet) else ""
        yield Registration(_said(row, names) or unnamed, _said(row, ids), place, cells=cells)


def _list_columns(titles: Mapping[int, str], body: Sequence[Row]) -> dict[int, Section | None]:
    """A column of remarks may hold a long one, so a column that asks for the deck comes first."""
    pasted = {column for row in body for column, text in row.cells.items() if is_pasted_list(text)}
    named = {
        column: {SECTIONS[group] for group in groups_in(text) if group in SECTIONS}
        for column, text in titles.items()
    }
    sections = {column: found.pop() for column, found in named.items() if len(found) == 1}
    asked = pasted & {*_asking(titles, DECKS), *sections} or pasted
    if any(sections.get(column) for column in asked) or Section.SIDE in sections.values():
        return {column: sections.get(column, Section.MAIN) for column in sorted({*asked, *sections})}
    return dict.fromkeys(sorted(asked))


def _row_a_card(sheet: Sheet, catalog: Catalog) -> list[Registration]:
    if not (header := find_header(sheet.rows)):
        return []
    body = [row for row in sheet.rows if row.number > header.number and row.cells != header.cells]
    names, ids = _player_columns(header.cells, PLAYERS)
    profile = Profile(body)
    names = (
        [column for column in names if column in profile.texts]
        or _deck_columns(header, profile, catalog)
        # `Konami ID` may also number the cards.
        or [column for column in ids if profile.repeats(column)]
    )
    # On a form, `Player 1` may stand above a column of cards.
    if not names or profile.holds_cards(names[0], catalog):
        return []
    runs = [(player, list(rows)) for player, rows in _runs(body, names, ids)]
    is_in_order = len(runs) <= 1.5 * len({_key(player) for player, _ in runs})
    decks: list[tuple[tuple[str, str], list[Row]]] = []
    latest: dict[tuple[str, str], list[Row]] = {}
    for player, rows in runs:
        earlier = latest.get(_key(player))
        if earlier is None or (is_in_order and min(len(earlier), len(rows)) >= _ROWS_OF_A_DECK):
            latest[_key(player)] = rows
            decks.append((player, rows))
        else:
            earlier += rows
    return [
        Registration(
            name or f"row {rows[0].number}",
            number,
            sheet.place(rows[0], names[0]),
            [
                Sheet(
                    sheet.name,
                    [each for row in (header, *rows) if (each := _without(row, {*names, *ids})).cells],
                )
            ],
        )
        for (name, number), rows in decks
    ]


def _runs(
    body: Sequence[Row], names: Sequence[int], ids: Sequence[int]
) -> Iterator[tuple[tuple[str, str], Iterator[Row]]]:
    """A name may be written once, above its cards or in a merged cell."""
    player = ("", "")

    def player_of(row: Row) -> tuple[str, str]:
        nonlocal player
        name, number = _said(row, names), _said(row, ids)
        if name and (name != player[0] or number):
            player = name, number
        return player

    return groupby(body, player_of)


def _deck_columns(header: Row, profile: Profile, catalog: Catalog) -> list[int]:
    """With no column of players, one of deck names or numbers, or `Name` beside `Card`."""
    words = {column: header_word(text) for column, text in header.cells.items()}
    has_cards_elsewhere = sum(word in HEADERS[Role.NAME] for word in set(words.values())) > 1
    for column, word in words.items():
        is_owner = word in ("deck", "deckid", "deckname", "nomdudeck") or (
            word in NAMES and has_cards_elsewhere
        )
        if (
            is_owner
            and profile.repeats(column)
            and profile.contents[column] is not Content.HEADING
            and (
                word not in NAMES
                or (profile.contents[column] is Content.TEXT and not profile.cards_in(column, catalog))
            )
        ):
            return [column]
    return []


def _player_columns(titles: Mapping[int, str], words: Sequence[str]) -> tuple[list[int], list[int]]:
    """The columns of the player's name, which may be in two parts, and of their id."""
    about_decks = _asking(titles, (*DECKS, "card", "carte", "event", "tournament", "team"))
    ids = [
        column
        for column in _asking(titles, IDS)
        if column in _asking(titles, (*words, *IDS[1:5]))
        or (NAMES[0] in words and fold(titles[column]) == "id")
    ]
    names = [
        column
        for column in _asking(titles, words)
        if column not in (*ids, *about_decks, *_asking(titles, EMAILS))
    ]
    return names[:2], ids[:1]


def _asking(titles: Mapping[int, str], words: Sequence[str]) -> list[int]:
    return [column for column, text in titles.items() if any(word in words for word in words_of(text[:200]))]


def _said(row: Row, columns: Sequence[int]) -> str:
    return " ".join(" ".join(row.cells[column].split()) for column in columns if column in row.cells)


def _key(player: tuple[str, str]) -> tuple[str, str]:
    return fold(player[0]) or player[0], player[1]


def _without(row: Row, columns: set[int]) -> Row:
    return Row(row.number, {column: text for column, text in row.cells.items() if column not in columns})
