"""Looking cards up."""

import json
import re
import sqlite3
from bisect import bisect_left
from collections.abc import Iterable, Mapping
from functools import cached_property
from pathlib import Path
from typing import Any, NamedTuple

from deckcheck.catalog import database, matching, prerelease
from deckcheck.catalog.corrections import corrected
from deckcheck.catalog.database import CARD_COLUMNS, FILE_NAME, FORMER
from deckcheck.catalog.record import FIRST_UNPRINTED_PASSCODE, card_from_row
from deckcheck.core.card import LARGEST_PASSCODE, PRERELEASE_PASSCODES, Card, Kind
from deckcheck.core.errors import InputError
from deckcheck.core.text import fold, listed, quoted

_WORTH_LOADING = 3_000
"""After so many beginnings of names were looked up, loading all of them is quicker."""
_REGION_OF_SET_CODE = re.compile(r"-(FR|DE|IT|SP|PT)")


class Match(NamedTuple):
    """The cards that a name means: none, one, or several if it is ambiguous."""

    cards: tuple[Card, ...] = ()
    is_former: bool = False


class Details(NamedTuple):
    """What the rules do not need."""

    text: str
    prices: Mapping[str, float]
    """By shop: `cardmarket` in euros, `tcgplayer` in dollars."""
    artworks: tuple[int, ...]


class Catalog:
    takes_any_name = False

    def __init__(self, path: Path | None = None, language: str = "en") -> None:
        """The catalog stored at `path`, or the starter index."""
        self.is_starter = path is None
        self._path = path
        self._language = language
        self._lacks_names = self.is_starter
        self._lookups = 0
        self._cards: dict[int, Card] = {}
        self._ids: dict[int | str, int] = {}
        self._by_passcode: dict[int, Card | None] = {}
        self._by_name: dict[str, Match] = {}
        self._suggestions: dict[int | str, tuple[Card, ...]] = {}

    def by_passcode(self, passcode: int) -> Card | None:
        """The card with this passcode, in any artwork, or from before its release."""
        if passcode not in self._by_passcode:
            where = "WHERE id = (SELECT card FROM passcodes WHERE passcode = ?)"
            found = self._select(where, passcode) if 0 < passcode <= LARGEST_PASSCODE else ()
            self._by_passcode[passcode] = found[0] if found else self._printed(passcode)
        return self._by_passcode[passcode]

    def by_konami_id(self, konami_id: int) -> Card | None:
        return next(iter(self._select("WHERE konami_id = ?", min(konami_id, LARGEST_PASSCODE))), None)

    def by_set_code(self, code: str) -> tuple[Card, ...]:
        """The cards printed under a code such as `RA01-FR008`. A few codes were used twice."""
        where = "WHERE id IN (SELECT card FROM set_codes WHERE code = ?)"
        code = code.strip().upper().encode(errors="replace").decode()
        return self._select(where, code) or self._select(where, _REGION_OF_SET_CODE.sub("-EN", code))

    def by_name(self, name: str) -> Match:
        """The closest tier of cards with this name, in any language, or else with a rewording of it."""
        if name not in self._by_name:
            query = "SELECT card, language, name FROM names WHERE folded"
            rows = self._names(f"{query} = ?", fold(name)) or self._names(
                f"{query} IN (SELECT value FROM json_each(?))", json.dumps(matching.rewordings(name))
            )
            ids, is_former = matching.closest(name, rows)
            cards = tuple(dict.fromkeys(map(self._card, ids)))
            # A Skill or an anime card may borrow a real card's name.
            self._by_name[name] = Match(tuple(card for card in cards if card.playable) or cards, is_former)
        return self._by_name[name]

    def name_from(self, folded: str) -> str:
        """The first folded name that begins with `folded`, which is itself if it is one; or nothing."""
        self._lookups += 1
        if self._lookups > _WORTH_LOADING:
            at = bisect_left(self._spellings.names, folded)
            names = self._spellings.names[at : at + 1]
        else:
            query = "SELECT folded FROM names WHERE folded >= ? ORDER BY folded LIMIT 1"
            names = [name for (name,) in self._names(query, folded)]
        return names[0] if names and names[0].startswith(folded) else ""

    def mistyped(self, name: str) -> tuple[Card, ...]:
        """The cards whose names are a slip or two from this one. Quick enough to ask of any text."""
        return self._bearing(self._spellings.very_near(name))

    def lookup(self, text: str) -> tuple[Card, ...]:
        """The cards meant by a name, a passcode or a set code."""
        text = text.strip()
        if cards := self.by_name(text).cards:
            return cards
        if passcode := as_passcode(text):
            return (card,) if (card := self.by_passcode(passcode)) else ()
        return self.by_set_code(text)

    def find(self, text: str) -> Card:
        """The one card meant by a name, a passcode or a set code. Anything else is an error with advice."""
        cards = self.lookup(text)
        if len(cards) == 1:
            return cards[0]
        if cards:
            raise InputError(f"{quoted(text)} could be {numbered(cards)}. Give the passcode.")
        passcode = as_passcode(text.strip())
        if (passcode or 0) in PRERELEASE_PASSCODES:
            raise InputError(
                f"{passcode} is a pre-release passcode whose card the catalog does not know. "
                "Give the card's name or its printed passcode, or run `deckcheck update`."
            )
        near = self.suggest(Card(passcode=passcode) if passcode else Card(text))
        advice = f" Did you mean {numbered(near)}?" if near else ""
        if self.is_starter:
            advice += " Only the starter index is installed: run `deckcheck update` to get every card."
        raise InputError(f"No card matches {quoted(text)}.{advice or ' Check the spelling.'}")

    def suggest(self, unknown: Card) -> tuple[Card, ...]:
        """The cards for which an unknown name or passcode may be a slip, likeliest first."""
        if not unknown.name and (unknown.passcode or 0) >= FIRST_UNPRINTED_PASSCODE:
            return ()  # Its neighbours are only the other cards of its set.
        if unknown.key not in self._suggestions:
            if unknown.name:
                self._suggestions[unknown.key] = self._bearing(self._spellings.near(unknown.name))
            else:
                where = "WHERE id IN (SELECT card FROM json_each(?) JOIN passcodes ON passcode = value)"
                slips = json.dumps(matching.slips(unknown.passcode or 0))
                self._suggestions[unknown.key] = self._select(where, slips)[:3]
        return self._suggestions[unknown.key]

    def containing(self, text: str) -> tuple[Card, ...]:
        """The cards that have `text` within one of their names."""
        query = "SELECT DISTINCT card FROM names WHERE instr(folded, ?) AND language != ?"
        rows = self._names(query, fold(text) or " ", FORMER)
        return tuple(dict.fromkeys(self._card(card) for (card,) in rows))

    def names_of(self, card: Card) -> dict[str, str]:
        """By language."""
        query = "SELECT language, name FROM names WHERE card = ? AND language != ?"
        return dict(self._names(query, self._ids.get(card.key), FORMER))

    def details(self, card: Card) -> Details:
        query = "SELECT texts, prices, artworks FROM cards LEFT JOIN details ON card = id WHERE id = ?"
        (row,) = self._query(query, self._ids.get(card.key)) or [(None, None, "")]
        texts, prices = (json.loads(column or "{}") for column in row[:2])
        return Details(texts.get(self._language) or texts.get("en", ""), prices, (*map(int, row[2].split()),))

    def main_passcodes(self, passcodes: Iterable[int]) -> dict[int, int]:
        """The main passcode for each known one: far quicker, for a whole list, than making each card."""
        query = """SELECT passcodes.passcode, cards.passcode FROM json_each(?)
            JOIN passcodes ON passcodes.passcode = value JOIN cards ON cards.id = card"""
        asked = list(passcodes)
        cards = {each: self.by_passcode(each) for each in filter(PRERELEASE_PASSCODES.__contains__, asked)}
        printed = {each: card.passcode for each, card in cards.items() if card and card.passcode}
        return dict(self._query(query, json.dumps(asked))) | printed

    def stand_in(self, name: str, passcode: int | None, columns: Mapping[str, str]) -> Card:
        """The card for a line that matched nothing."""
        return Card(name, passcode)

    @cached_property
    def _database(self) -> sqlite3.Connection:
        return database.connect(self._path) if self._path else database.starter()

    @cached_property
    def _spellings(self) -> matching.Spellings:
        # One long text comes several times quicker than a row a name.
        ((lines,),) = self._names(
            "SELECT group_concat(folded, char(10)) FROM (SELECT DISTINCT folded FROM names)"
        )
        return matching.Spellings(lines.split("\n") if lines else ())

    def _bearing(self, folded_names: Iterable[str]) -> tuple[Card, ...]:
        """The first three cards."""
        rows = (
            row
            for name in folded_names
            for row in self._names("SELECT card FROM names WHERE folded = ?", name)
        )
        return tuple(dict.fromkeys(self._card(card) for (card,) in rows))[:3]

    def _query(self, query: str, *values: object) -> list[Any]:
        try:
            return self._database.execute(query, values).fetchall()
        except (sqlite3.DatabaseError, UnicodeError) as error:
            raise database.DamagedCatalogError(self._path or "starter index") from error

    def _names(self, query: str, *values: object) -> list[Any]:
        if self._lacks_names:
            database.add_starter_names(self._database)
            self._lacks_names = False
        return self._query(query, *values)

    def _card(self, row_id: int) -> Card:
        return self._cards.get(row_id) or self._select("WHERE id = ?", row_id)[0]

    def _select(self, where: str, *values: object) -> tuple[Card, ...]:
        rows = self._query(f"SELECT id, {CARD_COLUMNS} FROM cards {where}", *values)
        for row_id, *row in rows:
            if row_id not in self._cards:
                card = self._cards[row_id] = self._from_row(row_id, row)
                self._ids[card.key] = row_id
                # A source may keep a card under its pre-release passcode and name, beside the real one.
                if card.is_prerelease and (printed := self._printed(row[0])) and printed.kind is card.kind:
                    self._cards[row_id] = printed
        return tuple([self._cards[row[0]] for row in rows])

    def _from_row(self, row_id: int, row: list[Any]) -> Card:
        try:
            return corrected(card_from_row(row, self._local_name(row_id)))
        except (ValueError, TypeError, AttributeError) as error:
            raise database.DamagedCatalogError(self._path or "starter index") from error

    def _printed(self, passcode: int) -> Card | None:
        """The card that a pre-release passcode stood for."""
        if passcode not in PRERELEASE_PASSCODES:
            return None
        for printed in prerelease.printed_as(passcode):
            if isinstance(printed, int):
                return self.by_passcode(printed)
            if len(cards := self.by_set_code(printed)) == 1:
                return cards[0]
        return None

    def _local_name(self, row_id: int) -> str:
        if self._language == "en":
            return ""
        rows = self._names("SELECT name FROM names WHERE card = ? AND language = ?", row_id, self._language)
        return str(rows[0][0]) if rows else ""


class NoCatalog(Catalog):
    """For a game with no card database: nothing is looked up, and each line of a deck describes its card."""

    takes_any_name = True

    def __init__(self) -> None:
        super().__init__()
        self.is_starter = self._lacks_names = False

    @cached_property
    def _database(self) -> sqlite3.Connection:
        empty = sqlite3.connect(":memory:")
        empty.executescript(database.SCHEMA)
        return empty

    def find(self, text: str) -> Card:
        return self.stand_in(text.strip(), None, {})

    def stand_in(self, name: str, passcode: int | None, columns: Mapping[str, str]) -> Card:
        return Card(name, kind=Kind.SPELL, columns=columns) if name else Card(passcode=passcode)


def open_catalog(home: Path, language: str = "en") -> Catalog:
    """The downloaded catalog, or else the starter index."""
    path = home / FILE_NAME
    return Catalog(path if database.is_stored(path) else None, language)


def as_passcode(text: str) -> int | None:
    """The number, if `text` is one that a passcode could be."""
    if text.isdecimal() and len(text) <= 20 and int(text) <= LARGEST_PASSCODE:
        return int(text)
    return None


def numbered(cards: Iterable[Card]) -> str:
    """`Raimei (56260110) or Rai-Mei (63223467)`."""
    return listed((f"{card} ({card.passcode})" if card.passcode else card for card in cards), "or")
