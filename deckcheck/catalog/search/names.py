"""The names that some words may mean. A full-text index would find no part of a word, and no typo."""

import re
import unicodedata
from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from functools import cached_property
from itertools import chain
from typing import NamedTuple

from deckcheck.catalog import facts, matching
from deckcheck.catalog.connection import Connection
from deckcheck.catalog.database import FORMER
from deckcheck.core.language import ENGLISH
from deckcheck.core.text import fold

_MOST_WORDS = 20
_LONGEST = 200
_SHORTEST_PART = 3
"""A shorter word in Latin letters must begin one of the name's."""
_LETTERS_FOR_TYPOS = (4, 8)
"""From which a word may have one, and two."""
_WORD = re.compile(r"[^\W_]+")
_JOINT = re.compile(r"(?<=\w)[^\w\s]+(?=\w)")
_LINKING = frozenset({*matching.ANDS, *matching.ARTICLES, "of", "de", "du", "des"})


class Fit(NamedTuple):
    """Rows of the catalog, the best first."""

    best: list[int]
    """Those that fit in the closest way that any does. If there is only one, it is the card meant."""
    every: list[int]


class _Names:
    """Of one card, a line for each."""

    __slots__ = ("_words", "_written", "folded", "row")

    def __init__(self, row: int, folded: str, written: str) -> None:
        self.row, self.folded, self._written = row, folded, written
        self._words = ""

    @property
    def longest(self) -> int:
        return max(map(len, self.folded.split("\n")))

    @property
    def words(self) -> str:
        """Each between spaces. "S:P" is two words, and on a line of its own also one."""
        if not self._words:
            forms = dict.fromkeys(f"{self._written}\n{_JOINT.sub('', self._written)}".split("\n"))
            self._words = "".join([f"\n {' '.join(_words_of(form))} " for form in forms])
        return self._words


class _Shelf:
    """The names in some languages. Of two that fit alike, one on a list is first, or else the shorter."""

    def __init__(self, connection: Connection, condition: str, *values: str) -> None:
        rows = connection.names(
            f"""SELECT card, group_concat(folded, char(10)), group_concat(names.name, char(10)),
                passcode, length(cards.name)
            FROM names JOIN cards ON id = card WHERE {condition} GROUP BY card""",
            *values,
        )
        known = facts.starter_passcodes()
        rows.sort(key=lambda row: (row[3] not in known, row[4]))
        self._all = [_Names(*row[:3]) for row in rows]

    def holding(self, words: Sequence[str], but: Iterable[int] = ()) -> list[_Names]:
        """The cards that have every word within one name."""
        longest, *others = sorted(words, key=len, reverse=True)
        left_out = set(but)
        cards = [card for card in self._all if longest in card.folded and card.row not in left_out]
        for word, times in Counter(words).items():
            cards = [card for card in cards if card.folded.count(word) >= times] if others else cards
            if _is_short(word):
                cards = _having(cards, [f" {word}"])
        return [card for card in cards if _in_one_name(card.folded, words)] if others else cards

    def mistyped(self, words: Sequence[str]) -> list[list[int]]:
        """By how many typos they take, the fewest first."""
        typos = dict.fromkeys(self._all, 0)
        for word in sorted(words, key=len, reverse=True):
            as_typed = f" {word}" if _is_short(word) else word
            fewest = {card: 0 for card in typos if word in card.folded and as_typed in card.words}
            for other, distance in self._near(word):
                fewest = dict.fromkeys(self._bearers[other], distance) | fewest
            typos = {card: so_far + fewest[card] for card, so_far in typos.items() if card in fewest}
        # Two words are not both typos for the same one: "Kuriboh Kuribah" is two cards.
        letters = sum(map(len, words))
        typos = {card: count for card, count in typos.items() if card.longest + count >= letters}
        return [[card.row for card in typos if typos[card] == count] for count in sorted({*typos.values()})]

    def _near(self, word: str) -> list[tuple[str, int]]:
        """The nearest first."""
        from rapidfuzz import process
        from rapidfuzz.distance import OSA

        most = sum(len(word) >= letters for letters in _LETTERS_FOR_TYPOS) if word.isalpha() else 0
        if not most:
            return []
        near = process.extract(word, self._vocabulary, scorer=OSA.distance, score_cutoff=most, limit=None)
        return [(other, int(distance)) for other, distance, _ in near]

    @cached_property
    def _bearers(self) -> dict[str, list[_Names]]:
        bearers: dict[str, list[_Names]] = {}
        for card in self._all:
            for word in set(card.words.split()):
                bearers.setdefault(word, []).append(card)
        return bearers

    @cached_property
    def _vocabulary(self) -> list[str]:
        return list(self._bearers)


class NameIndex:
    """It loads the names when they are first needed."""

    def __init__(self, connection: Connection) -> None:
        self._connection = connection
        self._shelves: dict[str, _Shelf] = {}

    def fit(self, text: str, language: str) -> Fit:
        """Words that begin the name's come before parts of words, and these before typos."""
        words = _words_of(text[:_LONGEST])[:_MOST_WORDS]
        if not words:
            return Fit([], [])
        for grades in self._attempts(words, language):
            if found := list(filter(None, grades)):
                return Fit(found[0], list(dict.fromkeys(chain.from_iterable(found))))
        return Fit([], [])

    def _attempts(self, words: list[str], language: str) -> Iterator[list[list[int]]]:
        own = self._shelf(language)
        yield self._spelt_right(words, own)
        # "Ash Blossom and Joyous Spring" has a word too many.
        if (telling := [word for word in words if word not in _LINKING] or words) != words:
            yield self._spelt_right(telling, own)
        yield own.mistyped(telling)
        yield self._every_language.mistyped(telling)
        if len(telling) == 1:
            yield [self._run_together(telling[0])]

    def _spelt_right(self, words: list[str], own: _Shelf) -> list[list[int]]:
        near = own.holding(words)
        starts = _starting(near, words)
        is_begun = starts and all(map(_is_short, words))
        far = [] if is_begun else self._every_language.holding(words, but=starts)
        return [starts, _starting(far, words), [card.row for card in near], [card.row for card in far]]

    def _run_together(self, word: str) -> list[int]:
        query = "SELECT card FROM names WHERE folded = ?"
        names = self._connection.spellings.very_near(word)
        return list(dict.fromkeys(row for name in names for (row,) in self._connection.names(query, name)))

    def _shelf(self, language: str) -> _Shelf:
        if language not in self._shelves:
            self._shelves[language] = _Shelf(self._connection, "language IN (?, ?)", ENGLISH, language)
        return self._shelves[language]

    @cached_property
    def _every_language(self) -> _Shelf:
        return _Shelf(self._connection, "language != ?", FORMER)


def _words_of(text: str) -> list[str]:
    return list(filter(None, map(fold, _WORD.findall(unicodedata.normalize("NFC", text)))))


def _starting(cards: list[_Names], words: Sequence[str]) -> list[int]:
    """Those of whose words each of these begins one. Whole words are better, and so is the name's start."""
    starts = _having(cards, [f" {word}" for word in words])
    whole = _having(starts, [f" {word} " for word in words])
    opening = f"\n {' '.join(words)}"
    tiers = (_having(whole, [f"{opening} "]), whole, _having(starts, [opening]), starts)
    return list(dict.fromkeys([card.row for tier in tiers for card in tier]))


def _having(cards: list[_Names], pieces: Iterable[str]) -> list[_Names]:
    for piece in pieces:
        cards = [card for card in cards if piece in card.words]
    return cards


def _in_one_name(folded: str, words: Sequence[str]) -> bool:
    return any(all(name.count(word) >= words.count(word) for word in words) for name in folded.split("\n"))


def _is_short(word: str) -> bool:
    return len(word) < _SHORTEST_PART and word.isascii()
