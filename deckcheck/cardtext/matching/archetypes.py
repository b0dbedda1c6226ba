"""Which archetypes a card belongs to."""

from bisect import bisect_right
from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator, Mapping
from itertools import accumulate
from typing import TypeVar

from deckcheck.cardtext.matching.names import identity, quoted
from deckcheck.cardtext.pieces import Stat
from deckcheck.core.card import Card

_K = TypeVar("_K")
_V = TypeVar("_V")

_SHORTEST_STEM = 5
"""A name this long is no accident inside a longer word, as "Gishki" in "Evigishki"."""


class Archetypes:
    """The archetypes that the texts speak of, and their members.

    A card belongs if its English name holds the archetype's, or if its text says so. Translation broke
    that rule here and there. EDOPro's `setcodes` put it right, and the `series` of other catalogs in part.
    """

    def __init__(
        self,
        texts: Mapping[Card, str],
        setcodes: Mapping[Card, int] | None = None,
        series: Mapping[Card, Iterable[str]] | None = None,
    ) -> None:
        self._codes = {card: {*_codes(packed)} for card, packed in (setcodes or {}).items()}
        self._coded = _inverted(self._codes)
        self._labelled = _inverted(series or {})
        self._left: defaultdict[str, set[Card]] = defaultdict(set)
        self._titles = [(card.name, card) for card in texts]
        spoken_of = {name for text in texts.values() for name, stat in quoted(text) if stat is Stat.ARCHETYPE}
        for card, text in texts.items():
            for has, is_so in identity(card, text):
                if is_so:
                    self._titles.append((has.value, card))
                else:
                    self._left[has.value].add(card)
        lowered = [title.lower() for title, _ in self._titles]
        self._lines = "\n".join(lowered)
        self._starts = [*accumulate((len(title) + 1 for title in lowered), initial=0)]
        self._of = _inverted({name: self._members(name) for name in spoken_of})

    def of(self, card: Card) -> frozenset[str]:
        return frozenset(self._of.get(card, ()))

    def _members(self, name: str) -> set[Card]:
        labelled = self._labelled.get(name, set())
        members = {
            card for title, card in self._holding(name) if card in labelled or _is_evident(name, title)
        }
        members -= self._left[name]
        if code := self._code(members):
            return self._coded[code] | {card for card in members if card not in self._codes}
        return members

    def _holding(self, name: str) -> Iterator[tuple[str, Card]]:
        """The names that hold this one anywhere, in any case."""
        at = self._lines.find(name := name.lower())
        while at >= 0:
            yield self._titles[bisect_right(self._starts, at) - 1]
            at = self._lines.find(name, at + 1)

    def _code(self, members: set[Card]) -> int | None:
        """The code whose cards are most nearly these, if it has at least half of them in common."""
        coded = [self._codes[card] for card in members if card in self._codes]
        shared = Counter(code for codes in coded for code in codes)
        overlap = {code: n / (len(coded) + len(self._coded[code]) - n) for code, n in shared.items()}
        best = max(sorted(overlap), key=overlap.__getitem__, default=None)
        return best if best and overlap[best] >= 1 / 2 else None


def _is_evident(archetype: str, title: str) -> bool:
    if len(archetype) == 1:  # As in Maxx "C".
        return f'"{archetype}"' in title
    if archetype in title:
        return True
    return len(archetype) >= _SHORTEST_STEM and not archetype.isupper()


def _codes(packed: int) -> Iterator[int]:
    """Up to four codes of 16 bits. The top 4 bits of one are flags for the branches of its archetype."""
    for shift in range(0, 64, 16):
        if code := packed >> shift & 0xFFFF:
            yield from (code & 0xFFF | flags << 12 for flags in range(16) if flags & code >> 12 == flags)


def _inverted(groups: Mapping[_K, Iterable[_V]]) -> dict[_V, set[_K]]:
    inverted: dict[_V, set[_K]] = {}
    for key, values in groups.items():
        for value in values:
            inverted.setdefault(value, set()).add(key)
    return inverted
