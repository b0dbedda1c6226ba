"""Reading the text of a goal.

any   = all {"or" all}
all   = check {"and" check}
check = {"not"} ("in_deck" group | group COMPARISON NUMBER | slot {"+" slot})
slot  = [NUMBER] group
group = TAG | NAME | ["reach" | "field" | "graveyard"] "(" any ")"
"""

import re
import unicodedata
from collections.abc import Callable, Iterator
from itertools import pairwise
from typing import NamedTuple

from deckcheck.core import limits
from deckcheck.core.errors import InputError
from deckcheck.core.message import Message, Word
from deckcheck.core.phrases import quoted
from deckcheck.odds.conditions import AllOf, AnyOf, AtLeast, Cards, Condition, InDeck, Not, Slots
from deckcheck.odds.spots import WRITTEN, GoalPlace

KEYWORDS = ("and", "or", "not", "in_deck")

_WORD = r"\w+(?:[-'’.]\w+)*"
# A name may hold quotes, as Maxx "C" does, so it ends at the first quote that the goal can go on from.
_AFTER_NAME = r"(?=\s*(?:$|[+)<>=!≤≥]|(?:and|or)\b))"
_NAME = "|".join(
    [rf"{start}.*?{end}{_AFTER_NAME}" for start, end in ('""', "''", "“”", "‘’", "«»")] + ['"[^"]*"']
)
_TOKEN = re.compile(
    rf"(?P<name>{_NAME})|(?P<tag>{_WORD})|(?P<comparison>[<>=!]=|[<>=≤≥])|\S", re.IGNORECASE | re.DOTALL
)
_SPELLINGS = {"=": "==", "≤": "<=", "≥": ">="}
_HINTS = {
    **dict.fromkeys("\"'“‘«", Message("Close the quote after the card's name.")),
    **dict.fromkeys(("&", ",", "et"), Message("Write `and`, or `+` if each needs its own card.")),
    **dict.fromkeys(("|", "/", "ou"), Message("Write `or`.")),
    "!": Message("Write `not`."),
}
_EXAMPLE = Message('A goal looks like: starter + 2 handtrap or "Card Name" and brick == 0')


class Token(NamedTuple):
    kind: str
    """`name`, `tag`, `number`, `comparison`, `end`, or else the keyword or the sign itself."""
    text: str
    column: int

    def error(self, problem: Message, fix: Message) -> InputError:
        return InputError(problem, fix).at(Message("column {column}", column=self.column))


CardsOf = Callable[[Token, GoalPlace | None], Cards]
"""Looks up a tag, a role or a name, with the spot in whose brackets it stands."""
Reach = Callable[[Cards, Token], Cards]
"""From the cards in its brackets, and the word itself, to those that `reach` stands for."""


def is_tag(text: str) -> bool:
    """Whether a goal would read the text as one tag."""
    word = unicodedata.normalize("NFC", text)
    return next(_tokens(word)) == Token("tag", word, 1)


def parse(text: str, cards_of: CardsOf, reach: Reach) -> Condition:
    """The condition that `text` states."""
    limits.GOAL_LENGTH.enforce(len(text))
    tokens = list(_tokens(unicodedata.normalize("NFC", text)))
    depth = 0
    for token in tokens:
        depth += (token.kind == "(") - (token.kind == ")")
        limits.GOAL_DEPTH.enforce(depth)
    return _Parser(tokens, cards_of, reach).goal()


def words_of(text: str) -> list[str]:
    """Those that are neither in quotes nor keywords."""
    return [token.text for token in _tokens(text) if token.kind == "tag"]


def needs_play(text: str) -> bool:
    """Whether it has `field(...)` or `graveyard(...)`, which no hand meets until it is played."""
    return any(
        word.kind == "tag" and word.text.lower() in WRITTEN and following.kind == "("
        for word, following in pairwise(_tokens(text))
    )


def renamed(text: str, new_name: Callable[[str], str | None]) -> str:
    """The text with each card name replaced, where `new_name` gives another."""

    def replacement(found: re.Match[str]) -> str:
        name = new_name(found[0][1:-1]) if found.lastgroup == "name" else None
        return found[0] if name is None else '"' + name.replace('"', "") + '"'

    return _TOKEN.sub(replacement, text)


def _tokens(text: str) -> Iterator[Token]:
    for found in _TOKEN.finditer(text):
        word, kind = found[0], found.lastgroup or found[0]
        if word.lower() in KEYWORDS:
            kind = word.lower()
        elif word.isdecimal():
            kind = "number"
        yield Token(kind, word[1:-1].strip() if kind == "name" else word, found.start() + 1)
    yield Token("end", "", len(text) + 1)


class _Parser:
    def __init__(self, tokens: list[Token], cards_of: CardsOf, reach: Reach) -> None:
        self._unread = tokens[::-1]
        self._cards_of = cards_of
        self._reach = reach
        self._within: list[str] = []

    def goal(self) -> Condition:
        condition = self._any()
        self._expect("end", Message("`+`, `and`, `or` or the end of the goal"))
        return condition

    def _any(self) -> Condition:
        parts = [self._all()]
        while self._take("or"):
            parts.append(self._all())
        # `starter or searcher` is one slot that either fits.
        if groups := [cards for cards in map(_one_slot, parts) if cards is not None]:
            others = [part for part in parts if _one_slot(part) is None]
            parts = [Slots(((frozenset().union(*groups), 1),)), *others]
        return AnyOf(tuple(parts)) if parts[1:] else parts[0]

    def _all(self) -> Condition:
        parts = [self._check()]
        while self._take("and"):
            parts.append(self._check())
        return AllOf(tuple(parts)) if parts[1:] else parts[0]

    def _check(self) -> Condition:
        is_negated = False
        while self._take("not"):
            is_negated = not is_negated
        condition = InDeck(self._cards()) if self._take("in_deck") else self._count_or_slots()
        return Not(condition) if is_negated else condition

    def _count_or_slots(self) -> Condition:
        start = self._next
        if start.kind == "number":
            return self._slots(self._slot())
        group = self._group()
        if sign := self._take("comparison"):
            number = int(self._expect("number", Message("a whole number")).text)
            return _comparison(_alternatives(group, start), _SPELLINGS.get(sign.text, sign.text), number)
        return self._slots((_alternatives(group, start), 1)) if self._next.kind == "+" else group

    def _slots(self, first: tuple[Cards, int]) -> Slots:
        wanted = [first]
        while self._take("+"):
            wanted.append(self._slot())
        if self._next.kind == "comparison":
            fix = Message(
                "Join a count with `and`, or count several tags together, as in (starter or extender) >= 2."
            )
            raise self._next.error(Message("slots cannot be compared."), fix)
        return Slots(tuple(wanted))

    def _slot(self) -> tuple[Cards, int]:
        number = self._take("number")
        if number and not int(number.text):
            raise number.error(Message("a slot needs a card."), Message("For none, write: brick == 0"))
        return self._cards(), int(number.text) if number else 1

    def _cards(self) -> Cards:
        start = self._next
        return _alternatives(self._group(), start)

    def _group(self) -> Condition:
        if self._take("("):
            condition = self._any()
            self._expect(")", Message("a closing bracket"))
            return condition
        term = self._take("name") or self._expect("tag", Message("a tag or a quoted card name"))
        # These are no keywords, so a tag may bear such a name.
        if term.kind == "tag" and term.text.lower() in ("reach", *WRITTEN) and self._next.kind == "(":
            return Slots(((self._applied(term), 1),))
        spot = next((GoalPlace(word) for word in self._within if word in WRITTEN), None)
        return Slots(((self._cards_of(term, spot), 1),))

    def _applied(self, term: Token) -> Cards:
        word = term.text.lower()
        if self._within and {word, *self._within} != {"reach"}:
            problem = Message("`{inner}` cannot be inside `{outer}`.", inner=word, outer=self._within[-1])
            raise term.error(problem, Message("Join whole conditions with `and`."))
        self._within.append(word)
        cards = self._cards()
        self._within.pop()
        return self._reach(cards, term) if word == "reach" else cards

    @property
    def _next(self) -> Token:
        return self._unread[-1]

    def _take(self, kind: str) -> Token | None:
        return self._unread.pop() if self._next.kind == kind else None

    def _expect(self, kind: str, wanted: Message) -> Token:
        if token := self._take(kind):
            return token
        token = self._next
        found = Word("of a goal", "the end") if token.kind == "end" else quoted(token.text)
        problem = Message("expected {wanted}, found {found}.", wanted=wanted, found=found)
        raise token.error(problem, _HINTS.get(token.text.lower(), _EXAMPLE))


def _one_slot(condition: Condition) -> Cards | None:
    match condition:
        case Slots(((cards, 1),)):
            return cards
    return None


def _alternatives(condition: Condition, start: Token) -> Cards:
    """The cards of `starter` or of `(starter or "Name")`, where a slot or a count needs them."""
    if (cards := _one_slot(condition)) is not None:
        return cards
    problem = Message("these brackets stand for cards, so they may only hold tags and names joined by `or`.")
    raise start.error(problem, Message("Join whole conditions with `and`."))


def _comparison(cards: Cards, sign: str, number: int) -> Condition:
    reached, passed = AtLeast(cards, number), AtLeast(cards, number + 1)
    equal = AllOf((reached, Not(passed)))
    meanings: dict[str, Condition] = {
        ">=": reached,
        ">": passed,
        "<": Not(reached),
        "<=": Not(passed),
        "==": equal,
        "!=": Not(equal),
    }
    return meanings[sign]
