"""The names that some words may mean. A full-text index would find no part of a word, and no typo."""

import re
import unicodedata
from collections import Counter
from collections.abc import Iterable, Sequence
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
        self._well_known = self._all[: sum(row[3] in known for row in rows)]

    def holding(self, words: Sequence[str], but: Iterable[int] = ()) -> list[_Names]:
        """The cards that have every word within one name."""
        longest, *others = sorted(words, key=len, reverse=True)
        left_out = set(but)
        cards = [card for card in self._all if longest in card.folded and card.row not in left_out]
        for word in others:
            cards = [card for card in cards if word in card.folded]
        for word in words:
            cards = _with_word(cards, word)
        return [card for card in cards if _in_one_name(card.folded, words)] if others else cards

    def abbreviated(self, words: Sequence[str]) -> list[int]:
        """By their initials, as "mst" is. Only well-known cards go by them."""
        return self._by_initials.get(words[0], []) if len(words) == 1 and not _is_short(words[0]) else []

    def mistyped(self, words: Sequence[str]) -> list[list[int]]:
        """By how many typos they take, the fewest first."""
        near = {word: self._near(word) for word in sorted(words, key=len, reverse=True)}
        # Two words are not both typos for the same one: "Kuriboh Kuribah" is two cards.
        meant = [other for word in words for other in near[word]]
        if not meant or len(meant) > len(set(meant)):
            return []
        cards, typos = self._all, Counter[_Names]()
        for word, others in near.items():
            fewest = dict.fromkeys(_with_word([card for card in cards if word in card.folded], word), 0)
            for other, distance in others.items():
                fewest = dict.fromkeys(self._bearers[other], distance) | fewest
            cards = [card for card in cards if card in fewest]
            typos.update({card: fewest[card] for card in cards})
        counts = sorted({typos[card] for card in cards})
        return [[card.row for card in cards if typos[card] == count] for count in counts]

    def _near(self, word: str) -> dict[str, int]:
        """The words of names, the nearest first. Few typos change both ends of one."""
        from rapidfuzz import process
        from rapidfuzz.distance import OSA

        most = sum(len(word) >= letters for letters in _LETTERS_FOR_TYPOS) if word.isalpha() else 0
        lengths = range(len(word) - most, len(word) + most + 1) if most else ()
        alike = [*chain(*(self._by_end.get((end, length), ()) for end in _ends(word) for length in lengths))]
        near = process.extract(word, alike, scorer=OSA.distance, score_cutoff=most, limit=None)
        return {other: int(distance) for other, distance, _ in near}

    @cached_property
    def _by_initials(self) -> dict[str, list[int]]:
        by_initials: dict[str, list[int]] = {}
        for card in self._well_known:
            for initials in {"".join(word[0] for word in name.split()) for name in card.words.split("\n")}:
                by_initials.setdefault(initials, []).append(card.row)
        return by_initials

    @cached_property
    def _bearers(self) -> dict[str, list[_Names]]:
        bearers: dict[str, list[_Names]] = {}
        for card in self._all:
            for word in set(card.words.split()):
                bearers.setdefault(word, []).append(card)
        return bearers

    @cached_property
    def _by_end(self) -> dict[tuple[str, int], list[str]]:
        """And by length."""
        by_end: dict[tuple[str, int], list[str]] = {}
        for word in self._bearers:
            for end in _ends(word):
                by_end.setdefault((end, len(word)), []).append(word)
        return by_end


class NameIndex:
    """It loads the names when they are first needed."""

    def __init__(self, connection: Connection) -> None:
        self._connection = connection
        self._shelves: dict[tuple[str, ...], _Shelf] = {}

    def fit(self, text: str, language: str) -> Fit:
        """Words that begin the name's come before initials and parts of words, and these before typos."""
        words = _words_of(text[:_LONGEST])[:_MOST_WORDS]
        if not words:
            return Fit([], [])
        # "Ash Blossom and Joyous Spring" has a word too many.
        telling = [word for word in words if word not in _LINKING] or words
        grades, faint = self._spelt_right(words, language)
        if not any(grades) and telling != words:
            grades, faint = self._spelt_right(telling, language)
        if not any(grades):
            grades = self._own(language).mistyped(telling) or self._foreign(words).mistyped(telling)
        if not any(grades) and len(words) == 1:
            grades = [self._run_together(words[0])]
        return Fit(next(filter(None, grades), []), list(dict.fromkeys(chain(*grades, faint))))

    def _spelt_right(self, words: list[str], language: str) -> tuple[list[list[int]], list[int]]:
        """Apart, what is too faint to be taken for the card: some Latin letters within a foreign word."""
        own = self._own(language).holding(words)
        starts = _starting(own, words)
        is_only_begun = starts and all(map(_is_short, words))
        foreign = [] if is_only_begun else self._foreign(words).holding(words, but=starts)
        initials = self._own(language).abbreviated(words)
        grades = [starts, initials, _starting(foreign, words), [card.row for card in own]]
        within = [card.row for card in foreign]
        return (grades, within) if "".join(words).isascii() else ([*grades, within], [])

    def _run_together(self, word: str) -> list[int]:
        query = "SELECT card FROM names WHERE folded = ?"
        names = self._connection.spellings.very_near(word)
        return list(dict.fromkeys(row for name in names for (row,) in self._connection.names(query, name)))

    def _own(self, language: str) -> _Shelf:
        return self._shelf("language IN (?, ?)", ENGLISH, language)

    def _foreign(self, words: Sequence[str]) -> _Shelf:
        """Only the names that could hold these letters, which halves the work."""
        return self._shelf(
            f"(folded GLOB '*[^ -~]*') = {not ''.join(words).isascii()} AND language != ?", FORMER
        )

    def _shelf(self, *condition: str) -> _Shelf:
        if condition not in self._shelves:
            self._shelves[condition] = _Shelf(self._connection, *condition)
        return self._shelves[condition]


def _with_word(cards: list[_Names], word: str) -> list[_Names]:
    """It lies within one of the name's words, or runs on from the start of one, as "ashblossom" does."""
    if _is_short(word):
        return _having(cards, [f" {word}"])
    running_on = re.compile(" " * word.isascii() + " ?".join(word)).search
    return [card for card in cards if word in card.words or running_on(card.words)]


def _ends(word: str) -> tuple[str, str]:
    return f"{word[0]}-", f"-{word[-1]}"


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
