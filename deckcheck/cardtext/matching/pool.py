"""Matching descriptions against cards as they are printed."""

import operator
import re
from collections import defaultdict
from collections.abc import Callable, Iterable, Iterator, Mapping
from functools import cached_property, reduce
from itertools import chain
from typing import Any

from deckcheck.cardtext.matching.names import identity, quoted
from deckcheck.cardtext.pieces import (
    AnyOf,
    Cards,
    Compare,
    Has,
    Is,
    Measures,
    Not,
    Related,
    Relation,
    Shares,
    Stat,
    State,
    Trait,
)
from deckcheck.cardtext.reading.layout import is_flavour
from deckcheck.cardtext.reading.reader import read
from deckcheck.cardtext.uses.searches import Search
from deckcheck.core.card import Card, Kind
from deckcheck.core.text import fold

_Bits = int
"""Some of a pool's cards, a bit for each. As sets, the answers for a whole catalog take 300 MB."""

_COMPARISONS: dict[Compare, Callable[[Any, int], bool]] = {
    Compare.EQUAL: operator.eq,
    Compare.DIFFERENT: operator.ne,
    Compare.AT_MOST: operator.le,
    Compare.AT_LEAST: operator.ge,
    Compare.LESS: operator.lt,
    Compare.MORE: operator.gt,
}
_FIELDS = {
    Stat.NAME: "name",
    Stat.KIND: "kind",
    Stat.MONSTER_TYPE: "monster_type",
    Stat.ATTRIBUTE: "attribute",
    Stat.ATK: "atk",
    Stat.DEF: "defense",
}
_PRINTED = (*_FIELDS, Stat.LEVEL, Stat.RANK, Stat.LINK)
_IN_DECKS = (Kind.MONSTER, Kind.SPELL, Kind.TRAP)
_MAY_FORBID = re.compile("annot be Normal Summoned|^Must ", re.MULTILINE)
_NAMES = (Stat.NAME, Stat.MENTION)


def printed(card: Card, stat: Stat) -> str | int | None:
    """None if the card has no such value, as an Xyz Monster has no Level."""
    if stat in (Stat.LEVEL, Stat.RANK, Stat.LINK):
        grade = Stat.RANK if "xyz" in card.types else Stat.LINK if "link" in card.types else Stat.LEVEL
        return card.level if stat is grade else None
    field = _FIELDS.get(stat)
    value: str | int | None = field and getattr(card, field)
    return None if value == "" else value


class Pool:
    """Any number of cards, indexed by what a description can ask for: the whole catalog, or one deck."""

    def __init__(self, texts: Mapping[Card, str], archetypes: Callable[[Card], Iterable[str]]) -> None:
        self._texts = texts
        self._cards = [*texts]
        self._rows_of = {card: row for row, card in enumerate(texts)}
        self._all = (1 << len(texts)) - 1
        self._main_deck = _bits(
            row for row, card in enumerate(texts) if card.kind in _IN_DECKS and not card.is_extra_deck_monster
        )
        self._index: defaultdict[Stat | State, dict[object, list[int]]] = defaultdict(dict)
        self._answers: dict[tuple[Trait, bool], _Bits] = {}
        self._targets: dict[_Bits, list[Card]] = {}
        for row, (card, text) in enumerate(texts.items()):
            for stat, value in (*_facts(card, text), *((Stat.ARCHETYPE, name) for name in archetypes(card))):
                self._index[stat].setdefault(value, []).append(row)

    def targets(self, search: Search, *, surely: bool = False) -> list[Card]:
        """The cards that it may add in some duel or, `surely`, whatever else is in play."""
        fitting = self._fitting(search.traits, surely) & self._main_deck
        if fitting not in self._targets:
            self._targets[fitting] = [self._cards[row] for row in _rows(fitting)]
        return self._targets[fitting].copy()

    def fits(self, card: Card, traits: Iterable[Trait], *, surely: bool = False) -> bool:
        return bool(self._fitting(traits, surely) >> self._rows_of[card] & 1)

    def _fitting(self, traits: Iterable[Trait], surely: bool) -> _Bits:
        return reduce(operator.and_, (self._answer(trait, surely) for trait in traits), self._all)

    def _answer(self, trait: Trait, surely: bool) -> _Bits:
        if (answer := self._answers.get((trait, surely))) is None:
            answer = self._answers[trait, surely] = self._test(trait, surely)
        return answer

    def _test(self, trait: Trait, surely: bool) -> _Bits:
        match trait:
            case Has(stat=stat, value=value):
                return _bits(self._index[stat].get(fold(value) if stat in _NAMES else value, ()))
            case Measures(stat=stat, compare=compare, amount=int(amount), total=False) if stat in _PRINTED:
                holds = _COMPARISONS[compare]
                return _union(rows for value, rows in self._index[stat].items() if holds(value, amount))
            case Is(state=State.UNKNOWN_ATK as state):
                return _union(self._index[state].values())
            case Is(state=State.SUMMONABLE):
                return self._summonable
            case Related(relation=Relation.MENTIONS, other=Cards(which=None, traits=(_, *_) as traits)):
                names = [fold(self._cards[row].name) for row in _rows(self._fitting(traits, surely))]
                return _union(self._index[Stat.MENTION].get(name, ()) for name in names)
            case Related(relation=Relation.MENTIONED_ON, other=other) if not surely:
                others = set(_rows(self._fitting(other.traits, surely)))
                quoted_names = [
                    name for name, rows in self._index[Stat.MENTION].items() if not others.isdisjoint(rows)
                ]
                return _union(self._index[Stat.NAME].get(name, ()) for name in quoted_names)
            case AnyOf(options=options):
                return reduce(operator.or_, (self._fitting(option, surely) for option in options), 0)
            case Not(traits=traits):
                return self._all & ~self._fitting(traits, not surely)
            case Measures(stat=stat) | Shares(stat=stat, same=True) if stat in _PRINTED and not surely:
                return _union(self._index[stat].values())
        return 0 if surely else self._all

    @cached_property
    def _summonable(self) -> _Bits:
        """Reading a text is slow, and only a summoning condition can forbid it."""
        return _bits(
            row
            for row, (card, text) in enumerate(self._texts.items())
            if card.kind is Kind.MONSTER
            and not card.is_extra_deck_monster
            and read(card, text if _MAY_FORBID.search(text) else "").can_be_normal_summoned
        )


def _bits(rows: Iterable[int]) -> _Bits:
    rows = [*rows]
    packed = bytearray(max(rows, default=0) // 8 + 1)
    for row in rows:
        packed[row >> 3] |= 1 << (row & 7)
    return int.from_bytes(packed, "little")


def _union(groups: Iterable[Iterable[int]]) -> _Bits:
    return _bits(chain.from_iterable(groups))


def _rows(bits: _Bits) -> list[int]:
    return [found.start() for found in re.finditer("1", f"{bits:b}"[::-1])]


def _facts(card: Card, text: str) -> Iterator[tuple[Stat | State, object]]:
    for stat in _PRINTED:
        if (value := printed(card, stat)) is not None:
            yield stat, fold(card.name) if stat is Stat.NAME else value
    yield from ((Stat.TYPE, each) for each in _types(card, text))
    yield from ((Stat.MENTION, fold(name)) for name, stat in quoted(text) if stat is Stat.MENTION)
    yield from (
        (Stat.NAME, fold(has.value)) for has, is_so in identity(card, text) if is_so and has.stat is Stat.NAME
    )
    if card.kind is Kind.TOKEN:
        yield Stat.KIND, Kind.MONSTER
    if card.kind is Kind.MONSTER and card.atk is None:
        yield State.UNKNOWN_ATK, True


def _types(card: Card, text: str) -> frozenset[str]:
    """Old type lines leave out Normal, Effect or Flip, which the text makes plain."""
    if card.kind not in (Kind.MONSTER, Kind.TOKEN) or card.is_extra_deck_monster or "ritual" in card.types:
        return card.types
    if is_flavour(card, text.rpartition("]")[2]):
        return card.types | {"normal"}
    return card.types | ({"effect", "flip"} if "FLIP:" in text else {"effect"})
