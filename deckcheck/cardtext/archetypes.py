"""Which archetypes a card belongs to."""

import re
from bisect import bisect_right
from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator, Mapping
from itertools import accumulate
from typing import TypeVar

from deckcheck.card import Card
from deckcheck.cardtext.parsing.tokens import QUOTATION
from deckcheck.cardtext.pieces import Change, EffectKind, Has, Not, Stat, Trait
from deckcheck.cardtext.reading.reader import read

# A quotation names an archetype when a noun follows it, or follows the list that it is in.
_NOUN = re.compile(r'(?:,? (?:or |and |and/or )?"[^"]*")* (?:monster|card|non-|[A-Z]|in (?:its|their) )')


class Archetypes:
    """The archetypes that texts speak of, and their members.

    By the rules of the TCG, a card belongs if its name holds the archetype's, or if its text says so.
    EDOPro's `setcodes` put right what translation broke. `series` are the labels of other catalogs.
    """

    def __init__(
        self,
        texts: Mapping[Card, str],
        setcodes: Mapping[Card, int] | None = None,
        series: Mapping[Card, Iterable[str]] | None = None,
    ) -> None:
        self._cards = [*texts]
        self._names = "\n".join(card.name for card in self._cards)
        self._starts = [*accumulate((len(card.name) + 1 for card in self._cards), initial=0)]
        self._codes = {
            card: frozenset(_codes(packed)) for card, packed in (setcodes or {}).items() if card in texts
        }
        self._coded = _inverted(self._codes)
        self._labelled = _inverted(series or {})
        self._joined: defaultdict[str, set[Card]] = defaultdict(set)
        self._left: defaultdict[str, set[Card]] = defaultdict(set)
        self._aliases: dict[Card, str] = {}
        for card, text in texts.items():
            self._note_identity(card, text)
        spoken_of = {name for text in texts.values() for name in _spoken_of(text)} | set(self._joined)
        self._of = _inverted({name: self._members(name) for name in spoken_of})

    def of(self, card: Card) -> frozenset[str]:
        return frozenset(self._of.get(card, ()))

    def _note_identity(self, card: Card, text: str) -> None:
        for trait in identity(card, text):
            for has in trait.find(Has):
                if has.stat is Stat.ARCHETYPE:
                    (self._left if isinstance(trait, Not) else self._joined)[has.value].add(card)
                elif has.stat is Stat.NAME:
                    self._aliases[card] = has.value

    def _members(self, name: str) -> set[Card]:
        whole, partly = self._holding(name)
        said = {card for joined, cards in self._joined.items() if _holds(joined, name) for card in cards}
        said |= {card for card, alias in self._aliases.items() if _holds(alias, name)}
        labelled = self._labelled.get(name, set())
        members = (whole | partly | said) - self._left.get(name, set())
        if code := self._code(members):
            return self._coded[code] | {card for card in members if card not in self._codes}
        return members

    def _holding(self, name: str) -> tuple[set[Card], set[Card]]:
        """The cards that have it as whole words of their name, and those that have it within a word."""
        whole: set[Card] = set()
        partly: set[Card] = set()
        at = self._names.find(name)
        while at >= 0:
            card = self._cards[bisect_right(self._starts, at) - 1]
            (whole if _holds(card.name, name) else partly).add(card)
            at = self._names.find(name, at + 1)
        return whole, partly

    def _code(self, members: set[Card]) -> int | None:
        """The code whose cards are most nearly these."""
        coded = [self._codes[card] for card in members if card in self._codes]
        shared = Counter(code for codes in coded for code in codes)
        overlap = {code: n / (len(coded) + len(self._coded[code]) - n) for code, n in shared.items()}
        best = max(sorted(overlap), key=overlap.__getitem__, default=None)
        return best if best and overlap[best] >= 0.5 else None


def identity(card: Card, text: str) -> Iterator[Trait]:
    """What its text says that the card is always, or never, treated as."""
    if "always treated as" in text or "not treated as" in text:
        for effect in read(card, text).effects:
            for step in effect.steps if effect.kind is EffectKind.IDENTITY else ():
                yield from step.becoming if isinstance(step, Change) else ()


def _holds(name: str, archetype: str) -> bool:
    return archetype in name and bool(re.search(rf"(?<![^\W_]){re.escape(archetype)}(?![^\W_])", name))


def _spoken_of(text: str) -> Iterator[str]:
    for found in re.finditer(QUOTATION, text):
        if len(found[0]) > 2 and (
            _NOUN.match(text, found.end())
            or text.endswith(("monster ", "card ", "monsters ", "cards "), 0, found.start())
        ):
            yield found[0][1:-1]


def _codes(packed: int) -> Iterator[int]:
    """Up to four codes of 16 bits. The top 4 bits of one are flags for the branches of its archetype."""
    for shift in range(0, 64, 16):
        if code := packed >> shift & 0xFFFF:
            yield from (code & 0xFFF | flags << 12 for flags in range(16) if flags & code >> 12 == flags)


K = TypeVar("K")
V = TypeVar("V")


def _inverted(groups: Mapping[K, Iterable[V]]) -> dict[V, set[K]]:
    inverted: dict[V, set[K]] = {}
    for key, values in groups.items():
        for value in values:
            inverted.setdefault(value, set()).add(key)
    return inverted
