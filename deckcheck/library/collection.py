"""The cards that a player owns, and those that their decks still need."""

import sqlite3
from collections import Counter
from collections.abc import Iterable, Mapping, Sequence
from typing import NamedTuple

from deckcheck.catalog import Catalog
from deckcheck.core.card import LARGEST_PASSCODE, Card
from deckcheck.core.deck import Deck
from deckcheck.core.text import printable
from deckcheck.deckfiles.decklist import Line
from deckcheck.deckfiles.resolve import Resolver

BY_HAND = ""
"""The file of the cards that were added one by one."""


class Need(NamedTuple):
    card: Card
    needed: int
    owned: int
    prices: Mapping[str, float]
    """Of one copy, by shop."""
    decks: list[str]

    @property
    def missing(self) -> int:
        return self.needed - self.owned


class Collection:
    """Rows are kept by the file that they came from, so that no file counts twice."""

    def __init__(self, database: sqlite3.Connection) -> None:
        self._database = database

    def files(self) -> dict[str, int]:
        """The copies that each gave."""
        return dict(self._database.execute("SELECT file, sum(copies) FROM collection GROUP BY file"))

    def clear(self) -> None:
        self._database.execute("DELETE FROM collection")

    def store(self, file: str, lines: Iterable[Line]) -> None:
        file = printable(file)
        self._database.execute("DELETE FROM collection WHERE file = ?", (file,))
        rows = ((file, line.name, _storable(line.passcode), line.set_code, line.copies) for line in lines)
        self._database.executemany("INSERT INTO collection VALUES (?, ?, ?, ?, ?)", rows)

    def add(self, card: Card, copies: int) -> None:
        row = BY_HAND, card.name, _storable(card.passcode), "", copies
        self._database.execute("INSERT INTO collection VALUES (?, ?, ?, ?, ?)", row)

    def remove(self, card: Card, copies: int, catalog: Catalog) -> None:
        """The newest rows go first."""
        query = "SELECT rowid, copies, name, passcode, set_code FROM collection ORDER BY rowid DESC"
        resolver = Resolver(catalog)
        for row, held, *written in self._database.execute(query).fetchall():
            if copies and _card_of(resolver, *written) == card:
                taken = min(copies, held)
                self._database.execute(
                    "UPDATE collection SET copies = ? WHERE rowid = ?", (held - taken, row)
                )
                copies -= taken
        self._database.execute("DELETE FROM collection WHERE copies = 0")

    def copies(self, catalog: Catalog) -> Counter[Card]:
        """Summed over files, printings, artworks and languages."""
        query = "SELECT sum(copies), name, passcode, set_code FROM collection GROUP BY 2, 3, 4"
        resolver, owned = Resolver(catalog), Counter[Card]()
        for copies, *written in self._database.execute(query):
            owned[_card_of(resolver, *written)] += copies
        return owned


def _card_of(resolver: Resolver, name: str, passcode: int | None, set_code: str) -> Card:
    return resolver.identify(Line(1, name, passcode, set_code=set_code), is_generated=True)[0]


def _storable(passcode: int | None) -> int | None:
    return passcode if passcode and passcode <= LARGEST_PASSCODE else None


def needs(decks: Sequence[tuple[Deck, Catalog]], collection: Collection, *, together: bool) -> list[Need]:
    """Decks built `together` each need their own copies. Otherwise cards move from one to the next."""
    owned = {catalog: collection.copies(catalog) for catalog in {catalog for _, catalog in decks}}
    found: dict[Card, Need] = {}
    for deck, catalog in decks:
        for card, copies in deck.copies().items():
            need = found.get(card) or Need(card, 0, owned[catalog][card], catalog.details(card).prices, [])
            needed = need.needed + copies if together else max(need.needed, copies)
            found[card] = need._replace(needed=needed, decks=[*need.decks, deck.name])
    return [need for need in found.values() if need.missing > 0]
