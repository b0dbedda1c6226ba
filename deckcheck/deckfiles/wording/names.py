"""Finding cards in any text. `Names.mentions` is the one test of whether text names a card."""

import re
from collections.abc import Callable, Iterator, Sequence
from functools import wraps
from threading import Lock
from typing import Any, NamedTuple, TypeVar, cast

from deckcheck.catalog import Catalog
from deckcheck.catalog.matching import ANDS, ARTICLES
from deckcheck.core.card import Card
from deckcheck.core.text import fold
from deckcheck.deckfiles.wording.headers import is_label
from deckcheck.deckfiles.wording.numbers import SET_CODE, passcode_in
from deckcheck.deckfiles.wording.words import CATEGORIES, CHAT, EVERYDAY, says

Answer = TypeVar("Answer")

LONGEST = 300
"""No name, with all that is written around it, is longer."""

_WORD = re.compile(r"(?:(?<=\d)|^)[xX](?=[A-Z])|\d+(?=[xX][^\W\d])|(?:[^\W_]|[\u0300-\u036f])+")
_CODE = re.compile(rf"(?<![\w.,/-])(?:\d{{6,9}}(?:\.0)?|{SET_CODE.pattern})(?![\w/-])", re.IGNORECASE)
_COUNT_BEFORE = re.compile(r"(?<![\w.,:/])[x×]?([1-4])\s?[x×]?[\s\-.)\]:]*$", re.IGNORECASE)
_COUNT_AFTER = re.compile(r"\s*(?:[(\[]?[x×*]\s?([1-4])\b|[(\[]([1-4])[)\]]|([1-4])[x×]\b)", re.IGNORECASE)
_COUNTED_WORDS = re.compile(
    r"\W*(?:[x×]([1-3])|([1-3]) ?[x×])\s+[^\W\d].*|[^\W\d].* [x×] ?([1-3])", re.IGNORECASE
)
_NUMBER_APART = re.compile(r"(?:[×*\t|:;,(\[=]|[-–—] | [xX] ) ?\d+$")
_CLOSING = "\"'”’»!?.>☆★"
_SHORTEST_SLIP = 6
_MOST_REMEMBERED = 12_000_000
"""In characters. An answer is reckoned at its question's length, and `_OVERHEAD` more."""
_OVERHEAD = 100


class Mention(NamedTuple):
    start: int
    end: int
    cards: tuple[Card, ...]
    """Several if the name is ambiguous. None for what is written as a card, and is not in the catalog."""
    copies: int | None = None


def remembered(work: Callable[["Names", str], Answer]) -> Callable[["Names", str], Answer]:
    """The lists of one event repeat the same few thousand lines."""

    @wraps(work)
    def recall(names: "Names", text: str, /) -> Answer:
        key = work, text
        if (known := names.memory.get(key)) is None:
            known = (work(names, text),)
            names.remember(key, known, len(text) + _OVERHEAD)
        return cast("Answer", known[0])

    return recall


class Names:
    """A catalog's names, as they turn up in text. Threads may share it."""

    def __init__(self, catalog: Catalog) -> None:
        self.catalog = catalog
        self.is_partial = catalog.is_starter or catalog.takes_any_name
        """Whether many real cards are unknown, so that an unknown name proves nothing."""
        self.memory: dict[object, tuple[Any]] = {}
        self._remembered = 0
        self._lock = Lock()

    def remember(self, key: object, answer: tuple[Any], size: int) -> None:
        """When the memory is full, it starts again."""
        if size <= _MOST_REMEMBERED:
            with self._lock:
                if self._remembered + size > _MOST_REMEMBERED:
                    self.memory, self._remembered = {}, 0
                self.memory[key] = answer
                self._remembered += size

    @remembered
    def mentions(self, text: str) -> Sequence[Mention]:
        """By name in any language, passcode or set code, anywhere in it; or as a whole, despite a slip."""
        found = self.exact_mentions(text)
        if not found and (cards := self.mistyped(text)):
            found = [Mention(0, len(text), cards)]
        if not found and len(text) < LONGEST and (counted := _COUNTED_WORDS.fullmatch(text)):
            return [Mention(0, len(text), (), int(counted[counted.lastindex or 0]))]
        return [each._replace(copies=_copies_beside(text, each)) for each in found]

    def exact_mentions(self, text: str) -> list[Mention]:
        return [*(each for each in self.spans(text) if not self._is_everyday(text, each)), *self._coded(text)]

    @remembered
    def spans(self, text: str) -> Sequence[Mention]:
        """Every name in it, taking the longest at each place."""
        words, found, at = list(_WORD.finditer(text)), list[Mention](), 0
        while at < len(words):
            if longest := next(iter(self._starting(text, words, at)), None):
                found.append(longest)
                while at < len(words) and words[at].start() < longest.end:
                    at += 1
            else:
                at += 1
        return found

    def at_start(self, text: str) -> list[Mention]:
        """The names that it may start with, the longest first."""
        words = list(_WORD.finditer(text[:LONGEST]))
        return self._starting(text, words, 0) if words else []

    @remembered
    def mistyped(self, text: str) -> tuple[Card, ...]:
        """The cards of which all of it may be the name, with a slip or two."""
        name = text.strip("0123456789xX×*-•#/ \t") if " " in text else text
        if not _SHORTEST_SLIP <= len(name) < LONGEST / 3 or "//" in name or not any(map(str.isalpha, name)):
            return ()
        if is_label(name):
            return ()
        cards = self.catalog.mistyped(name)
        if " " not in name:  # Many an ordinary word is one letter from some card's name in some language.
            is_plain = says(name, CHAT | CATEGORIES)
            cards = tuple(card for card in cards if not is_plain and fold(card.name)[:3] == fold(name)[:3])
        return tuple(card for card in cards if fold(card.name) not in EVERYDAY)

    def may_be_a_card(self, text: str) -> bool:
        """Of a name that the catalog lacks."""
        return self.is_partial or bool(self.mistyped(text))

    def _starting(self, text: str, words: Sequence[re.Match[str]], first: int) -> list[Mention]:
        found: list[Mention] = []
        starts = self._openings(fold(words[first][0]))
        for at in range(first, len(words)):
            if at > first:
                word, gap = fold(words[at][0]), text[words[at - 1].end() : words[at].start()]
                joints = ("", *ANDS) if "&" in gap or "+" in gap else ("",)
                longer = [start + joint + word for start in starts for joint in joints]
                starts = (*filter(self._name_from, longer), *(starts if word in (*ANDS, "n", "amp") else ()))
            if not starts:
                break
            if any(start and self._name_from(start) == start for start in starts):
                start, end = words[first].start(), words[at].end()
                # Names are compared without their symbols, so `Harpie Lady ×3` would be Harpie Lady 3.
                if not (found and _NUMBER_APART.search(text, found[-1].end, end)):
                    found.append(self._span(text, start, end))
        return [each for each in reversed(found) if each.cards]

    def _span(self, text: str, start: int, end: int) -> Mention:
        while end < len(text) and (
            text[end] in _CLOSING
            or (text[end] == ")" and text.count("(", start, end) > text.count(")", start, end))
        ):
            end += 1
        return Mention(start, end, self.catalog.by_name(text[start:end]).cards)

    @remembered
    def _openings(self, word: str) -> tuple[str, ...]:
        """How a name may begin, if this is the first word written of it."""
        articles = ("",) if word.isdecimal() else ("", *ARTICLES)
        starts = filter(self.catalog.name_from, (article + word for article in articles))
        return (*starts, *([""] if word in ARTICLES else []))

    @remembered
    def _name_from(self, folded: str) -> str:
        return self.catalog.name_from(folded)

    def _coded(self, text: str) -> Iterator[Mention]:
        for code in _CODE.finditer(text):
            if cards := self.catalog.lookup(str(passcode_in(code[0]) or code[0])):
                yield Mention(*code.span(), cards)

    def _is_everyday(self, text: str, mention: Mention) -> bool:
        written = text[mention.start : mention.end]
        if fold(written).isdecimal() or (is_label(written) and fold(written) == written.lower()):
            return True
        if _copies_beside(text, mention):
            return False
        words = [word for word in map(fold, _WORD.findall(written)) if word not in ARTICLES]
        name = "".join(words)
        if name in EVERYDAY or len(name) < 3:
            return True
        # Of one word, a name in another language or without its article is too often an ordinary word.
        is_exact = any(fold(card.name) == name for card in mention.cards)
        is_alone = fold(text) == fold(written) and self._name_from(name) == name
        return len(words) == 1 and name.isascii() and not (is_exact or is_alone or len(name) > 9)


def _copies_beside(text: str, mention: Mention) -> int | None:
    if mention.copies:
        return mention.copies
    before = _COUNT_BEFORE.search(text, max(0, mention.start - 8), mention.start)
    found = before or _COUNT_AFTER.match(text, mention.end)
    return int(found[found.lastindex or 0]) if found else None
