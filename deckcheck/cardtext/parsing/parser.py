"""Reading words by the grammar's rules. Each rule takes the longest reading that it has."""

from collections import defaultdict
from functools import cache
from typing import Any

from deckcheck.cardtext.parsing.notation import Keep, Node, PatternEnd, Rules, Slot, network, reachable
from deckcheck.cardtext.parsing.tokens import COUNTER, END, NAME, NEW_LINE, Tokens
from deckcheck.cardtext.pieces import Unread

_Result = tuple[Any, int, int]
"""What was read, how many words it took, and how far ahead the last word that was looked at lies."""
_Phrases = dict[str, "_Phrases | _Result"]
Fields = dict[str, Any]
_Captures = tuple["_Captures", Slot, Any] | None

_NAMED = frozenset({NAME, COUNTER})
_LONGEST_PHRASE = 4
_MOST_PATHS = 200
"""No card comes near it. It keeps an ambiguous text from taking exponential time."""

GAP_OPENERS = frozenset({"that", "whose", "with", "which", "<", "of", "listed", "mentioned", "equal"})
_GAP_CLOSERS = frozenset({"from", ",", ";", ":", ".", NEW_LINE, END})
_TERMINALS = {
    "number": str.isdecimal,
    "name": NAME.__eq__,
    "counter": COUNTER.__eq__,
    "gap": GAP_OPENERS.__contains__,
}


_Moves = tuple[tuple[PatternEnd, ...], "_State | None", tuple[tuple[Slot, "_State"], ...]]
"""Before some word: the patterns that may end, the state after that word, and the rules that may start."""


class _State(dict[str, _Moves]):
    """All the points of a rule's patterns that the same words lead to. It learns its moves as it is used."""

    def __init__(self, grammar: "Grammar", firsts: list[Node]) -> None:
        self._grammar = grammar
        self._endings: list[PatternEnd] = []
        self._words: dict[str, list[Node]] = {}
        self._slots: dict[Slot, list[Node]] = {}
        self._alike: dict[object, _Moves] = {}
        for node in reachable(firsts):
            if node.ending:
                self._endings.append(node.ending)
            elif isinstance(node.reads, str) and node.after:
                self._words.setdefault(node.reads, []).append(node.after)
            elif isinstance(node.reads, Slot) and node.after:
                self._slots.setdefault(node.reads, []).append(node.after)

    def __missing__(self, word: str) -> _Moves:
        grammar = self._grammar
        endings = tuple([ending for ending in self._endings if word not in ending.not_before])
        slots = tuple([slot for slot in self._slots if grammar.may_start(slot[0], word)])
        kind = (word in self._words and word, slots, *map(id, endings))
        if kind not in self._alike:
            following = grammar.state(self._words[word]) if word in self._words else None
            steps = tuple([(slot, grammar.state(self._slots[slot])) for slot in slots])
            self._alike[kind] = endings, following, steps
        self[word] = self._alike[kind]
        return self._alike[kind]


class Grammar(dict[str, _State]):
    """The first state of each rule, made when the rule is first needed. No rule may begin with itself.

    Cards repeat one another, so it remembers what rules made of short `phrases`, in a tree of their words,
    and of whole `clauses`. What holds a name is not remembered: all names are the same word.
    """

    def __init__(self, *parts: Rules) -> None:
        self.rules = {name: patterns for part in parts for name, patterns in part.items()}
        self.phrases: tuple[defaultdict[str, _Phrases], ...] = (defaultdict(dict), defaultdict(dict))
        self.may_start = cache(self._may_start)
        self.clauses: dict[tuple[object, ...], _Result] = {}
        self._states: dict[frozenset[Node], _State] = {}

    def __missing__(self, rule: str) -> _State:
        self[rule] = first = self.state(network(self.rules, rule))
        return first

    def state(self, nodes: list[Node]) -> _State:
        key = frozenset(nodes)
        if key not in self._states:
            self._states[key] = _State(self, nodes)
        return self._states[key]

    def _may_start(self, rule: str, word: str) -> bool:
        if rule in _TERMINALS:
            return _TERMINALS[rule](word)
        _, following, slots = self[rule][word]
        return following is not None or bool(slots)


class Parser:
    """The parser of one text.

    A `lenient` one passes over a relative clause that it cannot read, which becomes an `Unread` trait.
    """

    def __init__(self, grammar: Grammar, tokens: Tokens, *, lenient: bool = False) -> None:
        self._grammar = grammar
        self._tokens = tokens
        self._lenient = lenient
        self._phrases = grammar.phrases[lenient]
        self._known: dict[tuple[str, int], _Result] = {}

    def match(self, rule: str, start: int, stop: int) -> tuple[Any, int]:
        """What the rule reads from `start` on, and the word after it. None if that would pass `stop`."""
        clause = (rule, self._lenient, *self._tokens.words[start : stop + 1])
        if not (result := self._grammar.clauses.get(clause)):
            try:
                result = self._recall(rule, start)
            except RecursionError:
                return None, start
            if start + result[2] <= stop and _NAMED.isdisjoint(clause[2 : 2 + result[1]]):
                self._grammar.clauses[clause] = result
        return (result[0], start + result[1]) if start + result[1] <= stop else (None, start)

    def _recall(self, rule: str, start: int) -> _Result:
        words, at = self._tokens.words, start
        known = self._phrases[rule].get(words[at])
        while type(known) is dict:
            at += 1
            known = known.get(words[at])
        if result := known or self._known.get((rule, start)):
            return result  # type: ignore[return-value]
        result = self._terminal(rule, start) if rule in _TERMINALS else self._read(rule, start)
        _, length, looked = result
        if looked > _LONGEST_PHRASE or not _NAMED.isdisjoint(words[start : start + length]):
            self._known[rule, start] = result
            return result
        phrases = self._phrases[rule]
        for word in words[start : start + looked]:
            phrases = phrases.setdefault(word, {})  # type: ignore[assignment]
        phrases[words[start + looked]] = result
        return result

    def _read(self, rule: str, start: int) -> _Result:
        words, seen = self._tokens.words, start
        readings: list[tuple[int, int, int, Any, _Captures]] = []
        paths: list[tuple[_State, int, _Captures]] = [(self._grammar[rule], start, None)]
        for state, at, captures in paths:
            while True:
                endings, following, slots = state[words[at]]
                for rank, meaning, _ in endings:
                    readings.append((-at, rank, len(readings), meaning, captures))
                for slot, after in slots:
                    value, length, looked = self._recall(slot[0], at)
                    if at + looked > seen:
                        seen = at + looked
                    if length and len(paths) < _MOST_PATHS:
                        paths.append((after, at + length, (captures, slot, value)))
                if following is None:
                    break
                state = following
                at += 1
            if at > seen:
                seen = at
        readings.sort()
        for back, _, _, meaning, captures in readings:
            if (value := _meant(meaning, captures)) is not None:
                return value, -back - start, seen - start
        return None, 0, seen - start

    def _terminal(self, rule: str, start: int) -> _Result:
        words, end = self._tokens.words, start + 1
        if rule != "gap":
            return int(words[start]) if rule == "number" else self._tokens.name(start), 1, 0
        if not self._lenient:
            return None, 0, 0
        while words[end] not in _GAP_CLOSERS and not (words[end] == "to" and words[end - 1] != "equal"):
            end += 1
        return Unread(), end - start, end - start


def _meant(meaning: Any, captures: _Captures) -> object:
    if meaning is ... and captures:
        return captures[2]
    if not callable(meaning):
        return meaning
    fields = _fields(captures)
    return None if fields is None else meaning(**fields)


def _fields(captures: _Captures) -> Fields | None:
    """None if a field would have two values: nothing that was read is ever dropped."""
    fields: Fields = {}
    while captures:
        captures, (_, field, keep), value = captures
        if field == "_":
            continue
        if keep is Keep.ITEMS:
            fields[field] = (value if type(value) is tuple else (value,)) + fields.get(field, ())
        elif keep is Keep.ONE and field not in fields:
            fields[field] = value
        elif not merge(fields, {field: value} if keep is Keep.ONE else value):
            return None
    return fields


def merge(fields: Fields, earlier: Fields) -> bool:
    """Add fields that were read before these. Tuples join; any other clash fails."""
    for name, value in earlier.items():
        if name not in fields:
            fields[name] = value
        elif type(value) is tuple:
            fields[name] = value + fields[name]
        elif value != fields[name]:
            return False
    return True
