"""Matching descriptions against cards as they are printed."""

import operator
import re
from collections import defaultdict
from collections.abc import Callable, Iterable, Iterator, Mapping

from deckcheck.card import Card, Kind
from deckcheck.cardtext.archetypes import identity
from deckcheck.cardtext.parsing.tokens import QUOTATION
from deckcheck.cardtext.pieces import AnyOf, Compare, Has, Is, Measures, Not, Shares, Stat, State, Trait
from deckcheck.text import fold

_COMPARISONS = {
    Compare.EQUAL: operator.eq,
    Compare.DIFFERENT: operator.ne,
    Compare.AT_MOST: operator.le,
    Compare.AT_LEAST: operator.ge,
    Compare.LESS: operator.lt,
    Compare.MORE: operator.gt,
}
_NAMES = (Stat.NAME, Stat.MENTION)
_NOT_NORMAL_SUMMONED = re.compile(r"cannot be Normal Summoned(?:/| or )Set", re.IGNORECASE)


def printed(card: Card, stat: Stat) -> str | int | None:
    """None if the card has no such value, as an Xyz Monster has no Level."""
    if stat in (Stat.LEVEL, Stat.RANK, Stat.LINK):
        grade = Stat.RANK if "xyz" in card.types else Stat.LINK if "link" in card.types else Stat.LEVEL
        return card.level if stat is grade else None
    field = _FIELDS.get(stat)
    value: str | int | None = field and getattr(card, field)
    return None if value == "" else value


_FIELDS = {
    Stat.NAME: "name",
    Stat.KIND: "kind",
    Stat.MONSTER_TYPE: "monster_type",
    Stat.ATTRIBUTE: "attribute",
    Stat.ATK: "atk",
    Stat.DEF: "defense",
}
_PRINTED = (*_FIELDS, Stat.LEVEL, Stat.RANK, Stat.LINK)


class Pool:
    """Any number of cards, indexed by what a description can ask for: the whole catalog, or one deck."""

    def __init__(self, texts: Mapping[Card, str], archetypes: Callable[[Card], Iterable[str]]) -> None:
        self.cards = [*texts]
        self._all = frozenset(range(len(self.cards)))
        self._index: defaultdict[Stat | State, dict[object, set[int]]] = defaultdict(dict)
        self._answers: dict[tuple[Trait, bool], frozenset[int]] = {}
        for row, (card, text) in enumerate(texts.items()):
            for stat, value in (*_facts(card, text), *((Stat.ARCHETYPE, name) for name in archetypes(card))):
                self._index[stat].setdefault(value, set()).add(row)
        self.main_deck = frozenset(
            row for row, card in enumerate(self.cards) if not card.is_extra_deck_monster
        )

    def matching(self, traits: Iterable[Trait], *, surely: bool = False) -> list[Card]:
        """The cards that may fit in some duel or, `surely`, whatever the duel."""
        return [self.cards[row] for row in sorted(self._rows(traits, surely))]

    def _rows(self, traits: Iterable[Trait], surely: bool) -> frozenset[int]:
        smallest, *others = sorted((self._answer(trait, surely) for trait in traits), key=len) or [self._all]
        return smallest.intersection(*others)

    def _answer(self, trait: Trait, surely: bool) -> frozenset[int]:
        if (trait, surely) not in self._answers:
            self._answers[trait, surely] = self._test(trait, surely)
        return self._answers[trait, surely]

    def _test(self, trait: Trait, surely: bool) -> frozenset[int]:
        match trait:
            case Has(stat=stat, value=value):
                return frozenset(self._index[stat].get(fold(value) if stat in _NAMES else value, ()))
            case Measures(stat=stat, compare=compare, amount=int(amount), total=False) if stat in _PRINTED:
                holds = _COMPARISONS[compare]
                return _union(rows for value, rows in self._index[stat].items() if holds(value, amount))
            case Is(state=State.SUMMONABLE | State.UNKNOWN_ATK as state):
                return _union(self._index[state].values())
            case AnyOf(options=options):
                return _union(self._rows(option, surely) for option in options)
            case Not(traits=traits):
                return self._all - self._rows(traits, not surely)
            case Measures(stat=stat) | Shares(stat=stat, same=True) if stat in _PRINTED and not surely:
                return _union(self._index[stat].values())
        return frozenset() if surely else self._all


def _union(sets: Iterable[Iterable[int]]) -> frozenset[int]:
    return frozenset().union(*sets)


def _facts(card: Card, text: str) -> Iterator[tuple[Stat | State, object]]:
    for stat in _PRINTED:
        if (value := printed(card, stat)) is not None:
            yield stat, fold(card.name) if stat is Stat.NAME else value
    yield from ((Stat.TYPE, each) for each in card.types)
    yield from ((Stat.MENTION, fold(name)) for name in set(re.findall(QUOTATION, text)))
    for trait in identity(card, text):
        if isinstance(trait, Has) and trait.stat is Stat.NAME:
            yield Stat.NAME, fold(trait.value)
    if card.kind is Kind.MONSTER:
        if card.types.isdisjoint({"effect", "ritual"}) and not card.is_extra_deck_monster:
            yield Stat.TYPE, "normal"
        if card.atk is None:
            yield State.UNKNOWN_ATK, True
        if not (card.is_extra_deck_monster or "ritual" in card.types or _NOT_NORMAL_SUMMONED.search(text)):
            yield State.SUMMONABLE, True
