"""Looking cards up."""

import json
import re
from bisect import bisect_left
from collections.abc import Iterable, Mapping, Sequence
from datetime import date
from pathlib import Path
from typing import TYPE_CHECKING, Any, NamedTuple

from deckcheck.catalog import database, facts, matching, prerelease
from deckcheck.catalog.connection import Connection
from deckcheck.catalog.corrections import corrected
from deckcheck.catalog.database import CARD_COLUMNS, FILE_NAME, FORMER
from deckcheck.catalog.record import FIRST_UNPRINTED_PASSCODE, card_from_row
from deckcheck.catalog.sources import YGOPRODECK
from deckcheck.catalog.texts import Texts
from deckcheck.core.card import LARGEST_PASSCODE, PRERELEASE_PASSCODES, Card, Kind
from deckcheck.core.errors import InputError
from deckcheck.core.language import ENGLISH
from deckcheck.core.memo import Memo
from deckcheck.core.message import Advice, Message
from deckcheck.core.phrases import card_count, either, listed, offer, quoted, sentences
from deckcheck.core.text import fold

if TYPE_CHECKING:
    from deckcheck.catalog.search.filters import Frames
    from deckcheck.catalog.search.names import Fit

_MOST_OFFERED = 6
_LONGEST_NUMBER_IN_A_NAME = 4
_WORTH_LOADING = 3_000
"""After so many beginnings of names were looked up, loading all of them is quicker."""
_REGION_OF_SET_CODE = re.compile(r"-(FR|DE|IT|SP|PT)")
ONLY_THE_STARTER = Advice(
    "only-the-starter", "Only the starter index is installed: run `deckcheck update` to get every card."
)

_Row = tuple[Any, ...]
"""A card's id, then its `CARD_COLUMNS`."""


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


class Catalog(Texts):
    """Threads may share one: whatever it remembers is whole before another can see it."""

    takes_any_name = False

    def __init__(self, connection: Connection | None = None, language: str = ENGLISH) -> None:
        """With no connection, the starter index."""
        self.language = language
        """Of its cards' local names. A card that has no name in it shows its English one."""
        self._connection = connection or Connection.to_starter()
        self._rows, self._names = self._connection.rows, self._connection.names
        self.is_starter = self._connection.is_starter
        self._lookups = 0
        self._cards: dict[int, Card] = {}
        self._ids = self._connection.ids
        self._by_passcode: Memo[int, tuple[Card, ...]] = Memo()
        self._by_name: Memo[str, Match] = Memo()
        self._suggestions: Memo[int | str, tuple[Card, ...]] = Memo()

    def in_language(self, language: str) -> "Catalog":
        """The same cards under other local names, from the same connection."""
        return self if language == self.language else Catalog(self._connection, language)

    def by_passcode(self, passcode: int) -> Card | None:
        """The card with this passcode, in any artwork, or from before its release."""
        if (cards := self._by_passcode.get(passcode)) is None:
            rows = self._with_passcode(passcode) or self._printed(passcode)
            cards = self._by_passcode.keep(passcode, self._cards_of(rows))
        return cards[0] if cards else None

    def by_konami_id(self, konami_id: int) -> Card | None:
        rows = self._select("WHERE konami_id = ?", min(konami_id, LARGEST_PASSCODE))
        return next(iter(self._cards_of(rows)), None)

    def by_set_code(self, code: str) -> tuple[Card, ...]:
        """The cards printed under a code such as `RA01-FR008`. A few codes were used twice."""
        return self._cards_of(self._with_set_code(code))

    def by_name(self, name: str) -> Match:
        """The closest tier of cards with this name, in any language, or else with a rewording of it."""
        if (match := self._by_name.get(name)) is None:
            query = "SELECT card, language, name FROM names WHERE folded"
            rows = self._names(f"{query} = ?", fold(name)) or self._names(
                f"{query} IN (SELECT value FROM json_each(?))", json.dumps(matching.rewordings(name))
            )
            ids, is_former = matching.closest(name, rows)
            cards = tuple(dict.fromkeys(map(self.card_at, ids)))
            # A Skill or an anime card may borrow a real card's name.
            playable = tuple(card for card in cards if card.playable)
            match = self._by_name.keep(name, Match(playable or cards, is_former))
        return match

    def cards_named(self, name: str) -> tuple[Card, ...]:
        """Every card that has this name today, in any language."""
        query = "SELECT card FROM names WHERE folded = ? AND language != ?"
        rows = self._names(query, fold(name) or " ", FORMER)
        return tuple(dict.fromkeys(self.card_at(card) for (card,) in rows))

    def name_from(self, folded: str) -> str:
        """The first folded name that begins with `folded`, which is itself if it is one; or nothing."""
        self._lookups += 1
        if self._lookups > _WORTH_LOADING:
            every = self._connection.spellings.names
            at = bisect_left(every, folded)
            names = every[at : at + 1]
        else:
            query = "SELECT folded FROM names WHERE folded >= ? ORDER BY folded LIMIT 1"
            names = [name for (name,) in self._names(query, folded)]
        return names[0] if names and names[0].startswith(folded) else ""

    def mistyped(self, name: str) -> tuple[Card, ...]:
        """The cards whose names are a slip or two from this one. Quick enough to ask of any text."""
        return self._bearing(self._connection.spellings.very_near(name))

    def lookup(self, text: str) -> tuple[Card, ...]:
        """The cards meant by a name, a passcode or a set code."""
        text = text.strip()
        if cards := self.by_name(text).cards:
            return cards
        if passcode := as_passcode(text):
            return (card,) if (card := self.by_passcode(passcode)) else ()
        return self.by_set_code(text)

    def find(self, text: str) -> Card:
        """For what a player types. Some words of a name will do, even mistyped, if they fit one card."""
        cards = () if self.is_whole_name(text) else self.meant_by(text)
        if len(cards) > 1:
            raise InputError(_ambiguous(text, cards), Message("Give more of its name, or its passcode."))
        return cards[0] if cards else self.find_exactly(text)

    def is_whole_name(self, text: str) -> bool:
        """Even of a card that is not installed: "Time Wizard" is no part of Dark Time Wizard."""
        return bool(self.lookup(text)) or fold(text) in facts.lookalikes()

    def meant_by(self, words: str) -> tuple[Card, ...]:
        """The cards whose names fit the words best. A real card hides the Tokens named after it."""
        rows = self.fit(words).best
        playable = [row for row in rows if row not in self.frames.unplayable]
        return tuple(dict.fromkeys(map(self.card_at, playable or rows)))

    def fit(self, words: str) -> "Fit":
        from deckcheck.catalog.search.names import Fit, NameIndex

        if len(words.strip()) > _LONGEST_NUMBER_IN_A_NAME and words.strip().isdecimal():
            return Fit([], [])
        return self._connection.shared(NameIndex).fit(words, self.language)

    @property
    def frames(self) -> "Frames":
        from deckcheck.catalog.search.filters import Frames

        return self._connection.shared(Frames)

    def find_exactly(self, text: str) -> Card:
        """The one card meant by a name, a passcode or a set code. Anything else is an error with advice."""
        cards = self.lookup(text)
        if len(cards) == 1:
            return cards[0]
        if cards:
            raise InputError(_ambiguous(text, cards), Message("Give the passcode."))
        passcode = as_passcode(text.strip())
        if (passcode or 0) in PRERELEASE_PASSCODES:
            fix = Advice(
                "give-printed-passcode",
                "Give the card's name or its printed passcode, or run `deckcheck update`.",
            )
            raise InputError(unknown_prerelease(passcode), fix)
        near = self.suggest(Card(passcode=passcode) if passcode else Card(text))
        hints = sentences(offer(map(with_passcode, near)), ONLY_THE_STARTER if self.is_starter else None)
        problem = Message("No card matches {text}.", text=quoted(text))
        raise InputError(problem, hints or Message("Check the spelling."))

    def suggest(self, unknown: Card) -> tuple[Card, ...]:
        """The cards for which an unknown name or passcode may be a slip, likeliest first."""
        if not unknown.name and (unknown.passcode or 0) >= FIRST_UNPRINTED_PASSCODE:
            return ()  # Its neighbours are only the other cards of its set.
        if (near := self._suggestions.get(unknown.key)) is not None:
            return near
        if unknown.name:
            near = self._bearing(self._connection.spellings.near(unknown.name))
        else:
            where = "WHERE id IN (SELECT card FROM json_each(?) JOIN passcodes ON passcode = value)"
            near = self._cards_of(self._select(where, json.dumps(matching.slips(unknown.passcode or 0)))[:3])
        return self._suggestions.keep(unknown.key, near)

    def containing(self, text: str) -> tuple[Card, ...]:
        """The cards that have `text` within one of their names."""
        query = "SELECT DISTINCT card FROM names WHERE instr(folded, ?) AND language != ?"
        rows = self._names(query, fold(text) or " ", FORMER)
        return tuple(dict.fromkeys(self.card_at(card) for (card,) in rows))

    def names_of(self, card: Card) -> dict[str, str]:
        """By language."""
        query = "SELECT language, name FROM names WHERE card = ? AND language != ?"
        return dict(self._names(query, self.row_of(card), FORMER))

    def details(self, card: Card) -> Details:
        query = "SELECT texts, prices, artworks FROM cards LEFT JOIN details ON card = id WHERE id = ?"
        (row,) = self._rows(query, self.row_of(card)) or [(None, None, "")]
        texts, prices = (json.loads(column or "{}") for column in row[:2])
        return Details(texts.get(self.language) or texts.get("en", ""), prices, (*map(int, row[2].split()),))

    def prices(self, card: Card) -> dict[str, float]:
        """As in `Details`."""
        rows = self._rows("SELECT prices FROM details WHERE card = ?", self.row_of(card))
        return dict(json.loads(rows[0][0])) if rows else {}

    def size(self) -> int:
        return int(self._rows("SELECT count(*) FROM cards")[0][0])

    def priced_on(self) -> date | None:
        """The day on which the prices were taken, if there are any."""
        return self.sources().get(YGOPRODECK)

    def sources(self) -> dict[str, date]:
        """What it was made from, and the day of each."""
        rows = self._rows("SELECT source, taken FROM snapshots")
        try:
            return {source: date.fromisoformat(taken) for source, taken in rows}
        except (ValueError, TypeError) as error:
            raise database.DamagedCatalogError(self._connection.place) from error

    def set_codes(self, card: Card) -> list[str]:
        """Of its printings, in every language."""
        rows = self._rows("SELECT code FROM set_codes WHERE card = ? ORDER BY code", self.row_of(card))
        return [code for (code,) in rows]

    def main_passcodes(self, passcodes: Iterable[int]) -> dict[int, int]:
        """The main passcode for each known one: far quicker, for a whole list, than making each card."""
        query = """SELECT passcodes.passcode, cards.passcode FROM json_each(?)
            JOIN passcodes ON passcodes.passcode = value JOIN cards ON cards.id = card"""
        asked = list(passcodes)
        cards = {each: self.by_passcode(each) for each in filter(PRERELEASE_PASSCODES.__contains__, asked)}
        printed = {each: card.passcode for each, card in cards.items() if card and card.passcode}
        return dict(self._rows(query, json.dumps(asked))) | printed

    def stand_in(self, name: str, passcode: int | None, columns: Mapping[str, str]) -> Card:
        """The card for a line that matched nothing."""
        return Card(name, passcode)

    def row_of(self, card: Card) -> int | None:
        """What the catalog's own tables call a card, which may have come from another catalog."""
        if card.key not in self._ids and card.is_known:
            self.lookup(str(card.passcode or card.name))
        return self._ids.get(card.key)

    def card_at(self, row: int) -> Card:
        return self._cards.get(row) or self._made(self._select("WHERE id = ?", row)[0])

    def _bearing(self, folded_names: Iterable[str]) -> tuple[Card, ...]:
        """The first three cards."""
        rows = (
            row
            for name in folded_names
            for row in self._names("SELECT card FROM names WHERE folded = ?", name)
        )
        return tuple(dict.fromkeys(self.card_at(card) for (card,) in rows))[:3]

    def _select(self, where: str, *values: object) -> list[_Row]:
        return self._rows(f"SELECT id, {CARD_COLUMNS} FROM cards {where}", *values)

    def _with_passcode(self, passcode: int) -> list[_Row]:
        where = "WHERE id = (SELECT card FROM passcodes WHERE passcode = ?)"
        return self._select(where, passcode) if 0 < passcode <= LARGEST_PASSCODE else []

    def _with_set_code(self, code: str) -> list[_Row]:
        where = "WHERE id IN (SELECT card FROM set_codes WHERE code = ?)"
        code = code.strip().upper().encode(errors="replace").decode()
        return self._select(where, code) or self._select(where, _REGION_OF_SET_CODE.sub("-EN", code))

    def _printed(self, passcode: int) -> list[_Row]:
        """The one card that a pre-release passcode stood for, or none."""
        for printed in prerelease.printed_as(passcode) if passcode in PRERELEASE_PASSCODES else ():
            if isinstance(printed, int):
                return self._with_passcode(printed)
            if len(rows := self._with_set_code(printed)) == 1:
                return rows
        return []

    def _cards_of(self, rows: Iterable[_Row]) -> tuple[Card, ...]:
        return tuple([self._cards.get(row[0]) or self._made(row) for row in rows])

    def _made(self, row: _Row, waiting: tuple[int, ...] = ()) -> Card:
        """`waiting` has the pre-release rows that led to this one."""
        row_id, *columns = row
        try:
            card = corrected(card_from_row(columns, self._local_name(row_id)))
        except (ValueError, TypeError, AttributeError) as error:
            raise database.DamagedCatalogError(self._connection.place) from error
        self._ids[card.key] = row_id
        # A source may keep a card under its pre-release passcode and name, beside the real one.
        for other in self._printed(card.passcode or 0) if row_id not in waiting else ():
            if (printed := self._made(other, (*waiting, row_id))).kind is card.kind:
                card = printed
        return self._cards.setdefault(row_id, card)

    def _local_name(self, row_id: int) -> str:
        if self.language in (ENGLISH, FORMER):
            return ""
        rows = self._names("SELECT name FROM names WHERE card = ? AND language = ?", row_id, self.language)
        return str(rows[0][0]) if rows else ""


class NoCatalog(Catalog):
    """For a game with no card database: nothing is looked up, and each line of a deck describes its card."""

    takes_any_name = True

    def __init__(self, language: str = ENGLISH) -> None:
        super().__init__(Connection(database.empty(), ""), language)

    def in_language(self, language: str) -> "NoCatalog":
        return self if language == self.language else NoCatalog(language)

    def find_exactly(self, text: str) -> Card:
        return self.stand_in(text.strip(), None, {})

    def stand_in(self, name: str, passcode: int | None, columns: Mapping[str, str]) -> Card:
        return Card(name, kind=Kind.SPELL, columns=columns) if name else Card(passcode=passcode)


def open_catalog(home: Path, language: str = ENGLISH, *, in_memory: bool = False) -> Catalog:
    """The downloaded catalog, or else the starter index.

    `in_memory` copies the file and closes it, since on Windows an update cannot replace an open file.
    """
    path = home / FILE_NAME
    return Catalog(
        Connection.to_file(path, in_memory=in_memory) if database.is_stored(path) else None, language
    )


def as_passcode(text: str) -> int | None:
    """The number, if `text` is one that a passcode could be."""
    if text.isdecimal() and len(text) <= 20 and int(text) <= LARGEST_PASSCODE:
        return int(text)
    return None


def with_passcode(card: Card) -> str:
    return f"{card} ({card.passcode})" if card.passcode else str(card)


def numbered(cards: Iterable[Card]) -> Message:
    """`Raimei (56260110) or Rai-Mei (63223467)`."""
    return either(map(with_passcode, cards))


def _ambiguous(text: str, cards: Sequence[Card]) -> Message:
    if len(cards) <= _MOST_OFFERED:
        return Message("{text} could be {cards}.", text=quoted(text), cards=numbered(cards))
    first = listed(map(with_passcode, cards[:_MOST_OFFERED]))
    return Message(
        "{text} fits {cards}, such as {first}.", text=quoted(text), cards=card_count(len(cards)), first=first
    )


def unknown_prerelease(written: object) -> Message:
    return Message(
        "{written} is a pre-release passcode whose card the catalog does not know.", written=written
    )
