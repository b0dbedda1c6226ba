"""Playing one hand after another towards a goal, with the lines found so far."""

from collections import Counter
from collections.abc import Iterable, Sequence
from contextlib import suppress
from typing import NamedTuple

from deckcheck.core.card import Card
from deckcheck.duel.flow.engine import Duel
from deckcheck.duel.lines.answers import AstrayError, Line
from deckcheck.duel.lines.finder import Finder
from deckcheck.duel.lines.search import Budget, follow
from deckcheck.duel.state.board import Board
from deckcheck.duel.terms import BLANK

Opener = tuple[int | str, ...]
"""The keys of the cards that a line needs in the opening hand."""

_PLAYS_FOR_A_HAND, _PLAYS_FOR_A_CARD = 120, 500
_MORE_THROUGH_A_CARD = 4
_MOST_SEARCHES = 8
_LINES_AN_OPENER = 4
_MOST_LINES_TRIED = 8


class HandResult(NamedTuple):
    is_met: bool
    is_cut: bool = False
    line: Line = ()
    """All that was played."""
    opener: Opener = ()
    """Empty if the line came after a draw."""


class Hands:
    def __init__(self, finder: Finder, effort: int = 1) -> None:
        self.finder = finder
        self._effort = effort * (_MORE_THROUGH_A_CARD if finder.goldfish.threat else 1)
        self._known: dict[Opener, list[Line]] = {}

    def alone(self, card: Card) -> HandResult:
        """In a hand of blanks."""
        budget = Budget(_PLAYS_FOR_A_CARD * self._effort)
        found = self.finder.find(self.finder.start(0, [card]), budget, hasty=True).found
        return (
            HandResult(True, line=found.line, opener=(card.key,))
            if found and found.line
            else HandResult(False)
        )

    def learn(self, outcomes: Iterable[HandResult]) -> None:
        for outcome in outcomes:
            lines = self._known.setdefault(outcome.opener, [])
            if outcome.opener and outcome.line not in lines and len(lines) < _LINES_AN_OPENER:
                lines.append(outcome.line)

    def play(self, seed: int) -> HandResult:
        """With no sure line, it plays what draws the most, looks at the cards, and searches again."""
        duel, played = self.finder.start(seed), Line()
        hand = _hand_of(duel)
        for _ in range(_MOST_SEARCHES):
            known = self._fitting(_hand_of(duel))
            finding = self.finder.find(
                duel, Budget(_PLAYS_FOR_A_HAND * self._effort), list(known), hasty=True
            )
            if found := finding.found:
                opener = () if played else known.get(found.line) or self._opener(hand, found.line)
                return HandResult(True, line=played + found.line, opener=opener)
            try:
                played += (dug := self.finder.dig(duel))
            except AstrayError:
                break
            if not dug or duel.decision is None:
                break
        return HandResult(False, bool(played) or not finding.is_complete, played)

    def replayed(self, seed: int, outcome: HandResult) -> Board:
        duel = self.finder.start(seed)
        with suppress(AstrayError):
            follow(duel, outcome.line, duel.play)
        return duel.board

    def _fitting(self, hand: Sequence[Card]) -> dict[Line, Opener]:
        held = Counter(card.key for card in hand)
        openers = [opener for opener in self._known if all(opener.count(key) <= held[key] for key in opener)]
        lines = [(line, opener) for opener in sorted(openers, key=len) for line in self._known[opener]]
        return dict(lines[:_MOST_LINES_TRIED])

    def _opener(self, hand: Sequence[Card], line: Line) -> Opener:
        needed = list(hand)
        for card in hand:
            fewer = needed.copy()
            fewer.remove(card)
            if fewer and self.finder.plays(self.finder.start(0, fewer), line):
                needed = fewer
        return tuple(sorted((card.key for card in needed), key=str)) if line else ()


def _hand_of(duel: Duel) -> list[Card]:
    return [piece.card for piece in duel.board.players[0].hand if piece.card is not BLANK]
