"""The notation in which the grammar is written, and the network of words that it becomes.

    word           that word, in any of its spellings        a (b|c)    either
    {rule}         what the rule reads, under its own name   [a|b]      either, or nothing
    {field:rule}   the same, as that field                   a*         any number of times
    {+field:rule}  one or more items of that tuple           {...rule}  the rule's fields, as one's own
    {_:rule}       what the rule reads is dropped
    a ! b c        at the very end: unless b or c follows    < >        the text's round brackets

A pattern's meaning is called with the fields, and may return None to refuse them. A meaning that cannot
be called is a constant, and `...` hands on the only field.
"""

import re
import sys
from collections.abc import Iterator, Mapping
from enum import Enum
from typing import NamedTuple

from deckcheck.cardtext.parsing.tokens import spelling

Patterns = Mapping[str, object]
Rules = Mapping[str, Patterns]

_SYMBOL = re.compile(r"\{[^}]*\}|[][()|*]|[^][(){|*\s]+")


class Keep(Enum):
    ONE = ""
    ITEMS = "+"
    FIELDS = "..."


class Slot(NamedTuple):
    rule: str
    field: str
    keep: Keep


class PatternEnd(NamedTuple):
    rank: int
    """Of two readings of the same length, the earlier pattern's wins."""
    meaning: object
    not_before: frozenset[str]


class Node:
    """A point in a pattern."""

    __slots__ = ("after", "ending", "reads", "skips")

    def __init__(
        self, reads: str | Slot | None = None, after: "Node | None" = None, ending: PatternEnd | None = None
    ) -> None:
        self.reads = reads
        self.after = after
        self.ending = ending
        self.skips: list[Node] = []


def _patterns(rules: Rules, rule: str) -> Iterator[tuple[str, object]]:
    """A pattern that only hands on another rule stands for that rule's own, which saves a call."""
    for pattern, meaning in rules[rule].items():
        if meaning is ... and pattern[1:-1] in rules:
            yield from _patterns(rules, pattern[1:-1])
        else:
            yield pattern, meaning


def network(rules: Rules, rule: str) -> list[Node]:
    """The first node of each of the rule's patterns."""
    firsts = []
    for rank, (pattern, meaning) in enumerate(_patterns(rules, rule)):
        body, _, not_before = pattern.partition(" ! ")
        last = Node(ending=PatternEnd(rank, meaning, frozenset(map(spelling, not_before.split()))))
        firsts.append(_choice(reversed(_SYMBOL.findall(body)), last))
    return firsts


def reachable(firsts: list[Node]) -> list[Node]:
    """These nodes, and those that they lead to with nothing read."""
    nodes, seen = [*firsts], set(firsts)
    for node in nodes:
        fresh = [skip for skip in dict.fromkeys(node.skips) if skip not in seen]
        seen.update(fresh)
        nodes += fresh
    return nodes


def _choice(symbols: Iterator[str], last: Node) -> Node:
    """Read backwards, up to the bracket that opens these alternatives."""
    fork, first = Node(), last
    for symbol in symbols:
        if symbol in "([":
            break
        if symbol == "|":
            fork.skips.append(first)
            first = last
        else:
            first = _element(symbol, symbols, first)
    fork.skips.append(first)
    return fork


def _element(symbol: str, symbols: Iterator[str], after: Node) -> Node:
    if symbol == "*":
        loop = Node()
        loop.skips += [_element(next(symbols), symbols, loop), after]
        return loop
    if symbol in ")]":
        fork = _choice(symbols, after)
        fork.skips += [after] * (symbol == "]")
        return fork
    return Node(_slot(symbol[1:-1]) if symbol[0] == "{" else spelling(symbol), after)


def _slot(written: str) -> Slot:
    bare = written.lstrip("+.")
    field, _, rule = bare.rpartition(":")
    return Slot(sys.intern(rule), sys.intern(field or rule), Keep(written.removesuffix(bare)))
