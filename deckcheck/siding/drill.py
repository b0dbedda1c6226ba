"""Learning plans by heart: which to ask next, and how an answer is marked."""

import json
from collections import Counter
from collections.abc import Mapping, Sequence
from itertools import takewhile
from typing import NamedTuple

from deckcheck.core.deck import Plan
from deckcheck.siding.plans import key_of, netted
from deckcheck.siding.swap import Swap

KNOWN_AFTER = 3
"""Right answers in a row."""
_MISSED = 6
"""How many times sooner than a new plan a missed one comes."""
_LEAST_SHARE = 0.25
"""Of an even share: a rare matchup still gets its turn."""


class DrillMark(NamedTuple):
    plan: str
    """As `fingerprint` gives it."""
    is_right: bool


class Progress(NamedTuple):
    plan: Plan
    asked: int
    streak: int
    """Right answers since the last wrong one."""
    rest: int
    """Questions since this one was asked."""

    @property
    def is_missed(self) -> bool:
        return bool(self.asked and not self.streak)

    @property
    def is_known(self) -> bool:
        return self.streak >= KNOWN_AFTER


class Marked(NamedTuple):
    plan: Plan
    forgotten: Swap
    mistaken: Swap
    """What the answer has, and the plan has not."""

    @property
    def is_right(self) -> bool:
        return not any((*self.forgotten, *self.mistaken))


def fingerprint(plan: Plan) -> str:
    """A plan whose cards change has to be learnt again."""
    ways = [sorted((str(card.key), copies) for card, copies in way.items()) for way in _swap(plan)]
    return json.dumps([*key_of(plan), *ways])


def mark(plan: Plan, answer: Swap) -> Marked:
    pairs = [(Counter(right), Counter(given)) for right, given in zip(_swap(plan), answer, strict=True)]
    return Marked(
        plan,
        Swap(*(right - given for right, given in pairs)),
        Swap(*(given - right for right, given in pairs)),
    )


def progress_of(plans: Sequence[Plan], marks: Sequence[DrillMark]) -> list[Progress]:
    """`marks` are the oldest first."""
    found = []
    for plan in plans:
        key = fingerprint(plan)
        own = [(rest, each.is_right) for rest, each in enumerate(reversed(marks)) if each.plan == key]
        streak = len(list(takewhile(lambda each: each[1], own)))
        found.append(Progress(plan, len(own), streak, own[0][0] if own else len(marks) + 1))
    return found


def next_plan(progress: Sequence[Progress], shares: Mapping[str, float]) -> Plan:
    """The one that has waited longest, for how well it is known and how often it will be met.

    `shares` are by matchup key.
    """
    total = sum(shares.values()) or 1

    def urgency(each: Progress) -> tuple[float, float]:
        share = shares.get(key_of(each.plan)[0], 0) / total + _LEAST_SHARE / len(shares or progress)
        need = _MISSED if each.is_missed else 0.5 ** min(each.streak, KNOWN_AFTER)
        return share * need * each.rest, share

    return max(progress, key=urgency).plan


def _swap(plan: Plan) -> Swap:
    net = netted(plan)
    return Swap(net.cards_out, net.cards_in)
