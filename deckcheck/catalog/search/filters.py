"""Choosing cards by what is printed on their frames."""

import re
from collections.abc import Iterable, Mapping
from functools import cached_property
from typing import NamedTuple, Self

from deckcheck.catalog import facts, vocabulary
from deckcheck.catalog.connection import Connection
from deckcheck.core.errors import InputError
from deckcheck.core.language import ENGLISH
from deckcheck.core.message import Message, Word
from deckcheck.core.phrases import did_you_mean, either, quoted
from deckcheck.core.text import fold

_RANGE = re.compile(r"(\d{1,6})?(\s*[-–]\s*(\d{1,6})?)?")
_PARTICLE = re.compile(r"^\w{1,2}[ ']")
_HIGHEST = 999_999
_HAS_TYPE = "instr(' ' || types || ' ', ' ' || ? || ' ')"
_TYPES: tuple[tuple[str, Mapping[str, Word]], ...] = (
    ("kind = ?", {kind.value: word for kind, word in vocabulary.KINDS.items()}),
    (_HAS_TYPE, vocabulary.MONSTER_CARD_TYPES),
    (_HAS_TYPE, vocabulary.SPELL_TYPES),
    (_HAS_TYPE, vocabulary.TRAP_TYPES),
    ("monster_type = ?", vocabulary.MONSTER_TYPES),
)


class Range(NamedTuple):
    least: int = 0
    most: int = _HIGHEST

    @classmethod
    def parse(cls, text: str) -> Self:
        """`4`, `1-4`, or with one end open, `2500-`."""
        found = _RANGE.fullmatch(text.strip())
        if not found or not (found[1] or found[3]):
            problem = Message("{text} is not a number or a range.", text=quoted(text))
            raise InputError(problem, Message("Write it as 4, or as 1-4."))
        span = cls(int(found[1] or 0), int(found[3] or _HIGHEST) if found[2] else int(found[1]))
        if span.least > span.most:
            problem = Message("{text} runs backwards.", text=quoted(text))
            raise InputError(problem, Message("Write the lower number first."))
        return span


class Filter(NamedTuple):
    sql: str
    values: tuple[object, ...]


def of_type(text: str) -> list[Filter]:
    """A kind, a card type or a monster's Type, or several: `tuner`, `Winged Beast`, `field spell`."""
    for parts in ([text], text.split()):
        if parts and all(conditions := [_of_type(part) for part in parts]):
            return list(filter(None, conditions))
    names = {word.worded() for _, words in _TYPES for word in words.values()}
    fix = did_you_mean(text, sorted(names)) or Message("Give a type such as spell, tuner or dragon.")
    raise InputError(Message("There is no type {name}.", name=quoted(text)), fix)


def of_attribute(text: str) -> Filter:
    if (attribute := _meant(text, vocabulary.ATTRIBUTES)) is None:
        fix = Message("Use {choices}.", choices=either(vocabulary.ATTRIBUTES.values()))
        raise InputError(Message("There is no Attribute {name}.", name=quoted(text)), fix)
    return Filter("attribute = ?", (attribute,))


def within(*, level: Range | None, atk: Range | None, defense: Range | None) -> list[Filter]:
    ranges = {"level": level, "atk": atk, "defense": defense}
    return [Filter(f"{column} BETWEEN ? AND ?", span) for column, span in ranges.items() if span]


def _of_type(text: str) -> Filter | None:
    return next((Filter(sql, (key,)) for sql, words in _TYPES if (key := _meant(text, words))), None)


def _meant(text: str, words: Mapping[str, Word]) -> str | None:
    """In English or in the reader's language, where "terrain" will do for "de Terrain"."""
    for key, word in words.items():
        if fold(text) in map(fold, (key, word.worded(), _PARTICLE.sub("", word.worded()))):
            return key
    return None


class Frames:
    def __init__(self, connection: Connection) -> None:
        self._connection = connection
        self._orders: dict[str, list[int]] = {}

    def fitting(self, conditions: Iterable[Filter]) -> frozenset[int]:
        """The rows that meet them all."""
        tests, values = zip(*conditions, strict=True)
        query = f"SELECT group_concat(id, ' ') FROM cards WHERE {' AND '.join(tests)}"
        ((rows,),) = self._connection.rows(query, *(value for each in values for value in each))
        return frozenset(map(int, (rows or "").split()))

    @cached_property
    def unplayable(self) -> frozenset[int]:
        """Tokens, Skills, prizes and the cards of other games."""
        return self.fitting([Filter("NOT playable", ())])

    def in_order(self, language: str) -> list[int]:
        """Every row: the cards that lists name, which are those most played, and then the rest, by name."""
        if language not in self._orders:
            name = "(SELECT folded FROM names WHERE card = id AND language = ?)"
            query = f"SELECT id, passcode FROM cards ORDER BY coalesce({name}, {name})"
            rows, known = self._connection.names(query, language, ENGLISH), facts.starter_passcodes()
            self._orders[language] = [row for row, _ in sorted(rows, key=lambda row: row[1] not in known)]
        return self._orders[language]
