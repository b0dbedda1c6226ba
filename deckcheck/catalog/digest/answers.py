"""Asking a digest. Cards are the ids of their rows in the catalog."""

import re
from threading import Lock
from typing import Any, NamedTuple

from deckcheck.catalog.connection import Connection
from deckcheck.catalog.digest import keeping
from deckcheck.core.memo import Memo
from deckcheck.core.message import Advice, Message
from deckcheck.core.phrases import sentences
from deckcheck.core.text import fold

_PHRASE_OR_WORD = re.compile(r'["«“]([^"»”]*)["»”]|([^\W_]+)')
_WORD = re.compile(r"[^\W_]+")
_SHORTEST_BEGINNING = 3
_MOST_WORDS = 50
_GRAVEYARD = ("gy", "graveyard")
_UPDATE = Advice("update-texts", "Run `deckcheck update`.")


class StoredReading(NamedTuple):
    is_whole: bool = False
    """The catalog has all of the card's text."""
    is_understood: bool = False
    pendulum_effect: str = ""
    """If the catalog's own text lacks it."""


class StoredSearch(NamedTuple):
    start: str | None
    chains: bool
    possible: frozenset[int]
    sure: frozenset[int]


class Digest:
    """It is opened, or made, at the first question."""

    def __init__(self, catalog: Connection) -> None:
        self._catalog = catalog
        self._tables: Connection | None = None
        self._opening = Lock()
        self._searches: Memo[int | None, list[StoredSearch]] = Memo()

    def is_ready(self) -> bool:
        """False if the first question will have to wait while every text is read."""
        self._tables = self._tables or keeping.stored(self._catalog)
        return self._tables is not None

    def open(self) -> Connection:
        with self._opening:
            self._tables = self._tables or keeping.stored(self._catalog) or keeping.made(self._catalog)
            return self._tables

    def gaps(self) -> list[Message]:
        """What an older catalog did not keep."""
        gaps = []
        if not self._catalog.has_table("filings"):
            gaps.append(Message("This catalog knows archetypes only by the cards' names and texts."))
        if self._rows("SELECT 1 FROM readings WHERE NOT is_whole LIMIT 1"):
            gaps.append(Message("This catalog lacks the Pendulum Effects."))
        return [sentences(*gaps, _UPDATE)] if gaps else []

    def reading(self, card: int | None) -> StoredReading:
        rows = self._rows(
            "SELECT is_whole, is_understood, pendulum_effect FROM readings WHERE card = ?", card
        )
        return next(
            (StoredReading(bool(whole), bool(understood), box) for whole, understood, box in rows),
            StoredReading(),
        )

    def roles(self, card: int | None) -> dict[str, slice]:
        """With the place of each one's sentence in the English text."""
        rows = self._rows("SELECT role, start, stop FROM roles WHERE card = ?", card)
        return {role: slice(start, stop) for role, start, stop in rows}

    def archetypes(self, card: int | None) -> tuple[str, ...]:
        rows = self._rows("SELECT name FROM archetypes WHERE card = ? ORDER BY rowid", card)
        return tuple(name for (name,) in rows)

    def every_archetype(self) -> list[str]:
        return [name for (name,) in self._rows("SELECT min(name) FROM archetypes GROUP BY folded")]

    def searches(self, card: int | None) -> list[StoredSearch]:
        if (searches := self._searches.get(card)) is None:
            query = """SELECT start, chains, may.cards, must.cards FROM searches
                JOIN targets may ON may.id = possible JOIN targets must ON must.id = sure WHERE card = ?"""
            searches = [
                StoredSearch(start, bool(chains), _numbers(possible), _numbers(sure))
                for start, chains, possible, sure in self._rows(query, card)
            ]
        return self._searches.keep(card, searches)

    def found_by(self, card: int | None) -> frozenset[int]:
        return frozenset().union(*(search.possible for search in self.searches(card)))

    def finding(self, card: int | None) -> list[int]:
        """The searchers of a card: first those sure to find it, and those that have the fewest targets."""
        query = """WITH fitting AS MATERIALIZED
                (SELECT id, length(cards) AS breadth FROM targets WHERE instr(cards, ?))
            SELECT card FROM searches JOIN fitting ON id = possible
            ORDER BY sure NOT IN (SELECT id FROM fitting), breadth, card"""
        return list(dict.fromkeys(searcher for (searcher,) in self._rows(query, f" {card} ")))

    def with_role(self, role: str) -> frozenset[int]:
        return self._cards("card", "roles WHERE role = ?", role)

    def of_archetype(self, name: str) -> frozenset[int]:
        return self._cards("card", "archetypes WHERE folded = ?", fold(name))

    def saying(self, text: str) -> frozenset[int]:
        """The cards whose texts have every word, or a word that it begins, and every quoted phrase."""
        terms = [_word(word) if word else _phrase(phrase) for phrase, word in _PHRASE_OR_WORD.findall(text)]
        return self._matching(" AND ".join(filter(None, terms[:_MOST_WORDS])))

    def saying_exactly(self, text: str) -> frozenset[int]:
        return self._matching(_phrase(text))

    def _matching(self, expression: str) -> frozenset[int]:
        return self._cards("rowid", "words WHERE words MATCH ?", expression) if expression else frozenset()

    def _cards(self, column: str, source: str, value: str) -> frozenset[int]:
        # One long text comes several times quicker than a row a card.
        ((cards,),) = self._rows(f"SELECT group_concat({column}, ' ') FROM {source}", value)
        return _numbers(cards or "")

    def _rows(self, query: str, *values: object) -> list[Any]:
        return (self._tables or self.open()).rows(query, *values)


def _numbers(text: str) -> frozenset[int]:
    return frozenset(map(int, text.split()))


def _phrase(text: str) -> str:
    words = _WORD.findall(text)[:_MOST_WORDS]
    return f'"{" ".join(words)}"' if words else ""


def _word(word: str) -> str:
    if word.lower() in _GRAVEYARD:
        return f"({' OR '.join(_GRAVEYARD)})"
    return f'"{word}"*' if len(word) >= _SHORTEST_BEGINNING and not word.isdecimal() else f'"{word}"'
