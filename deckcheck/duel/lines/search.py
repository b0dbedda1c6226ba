"""A best-first search over plays.

A position is kept only where the player is at rest. What waits on the frontier is a position and the first
answers of a play from it; taking one plays it out with the likeliest answers, and leaves the others waiting.
"""

from collections.abc import Callable, Hashable, Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from typing import NamedTuple

from deckcheck.duel.flow.engine import Checkpoint, Duel
from deckcheck.duel.flow.priority import Priority
from deckcheck.duel.lines.aim import Aim
from deckcheck.duel.lines.answers import Answer, AstrayError, Line, following, is_at_rest
from deckcheck.duel.lines.frontier import Frontier
from deckcheck.duel.lines.options import Options
from deckcheck.duel.lines.outlook import Lookout, Outlook
from deckcheck.duel.lines.veil import Veiled, ask
from deckcheck.duel.state.actions import Action, Verb
from deckcheck.duel.state.board import Asked, LogEntry
from deckcheck.duel.state.snapshots import key_of
from deckcheck.duel.terms import FIELD, Place

Bans = Mapping[Hashable, set[Line]]
"""By position, the beginnings of plays that must not be made."""

_PLAYS_A_TICK = 50
_IN_PLAY = (Place.HAND, *FIELD, Place.GRAVEYARD)


@dataclass
class Budget:
    """Counted in plays tried, and not in time, so that a search gives the same answer on any machine."""

    plays: int
    progress: Callable[[int, int], None] | None = None
    spent: int = 0
    is_cut: bool = False
    """Something was left untried."""

    def spend(self) -> bool:
        if self.spent >= self.plays:
            self.is_cut = True
            return False
        self.spent += 1
        if self.progress and self.spent % _PLAYS_A_TICK == 0:
            self.progress(self.spent, self.plays)
        return True


class FoundLine(NamedTuple):
    line: Line
    log: Sequence[LogEntry]


@dataclass(slots=True, eq=False)
class _Position:
    saved: Checkpoint
    key: Hashable
    line: Line
    depth: int
    asked: tuple[Asked, Asked]
    outlook: Outlook
    is_new: bool
    """It has a card in a place where no position that looked as near had it."""


class _Attempt(NamedTuple):
    position: _Position
    actions: tuple[Action, ...]
    doubt: float
    """How unlikely these answers are to help."""


def follow(duel: Duel, line: Line, play: Callable[[Action], None]) -> None:
    responds = any(answer.question[:1] == (Priority.__name__,) for answer in line)
    ask(duel, Asked.WHEN_ABLE if responds else Asked.NOT_TO_RESPOND)
    for action in following(duel, line):
        play(action)


def tried(game: Veiled, aim: Aim, lines: Iterable[Line]) -> FoundLine | None:
    """The first of the lines that meets the aim from here. The game is left as it was."""
    saved = game.duel.snapshot()
    for line in lines:
        try:
            follow(game.duel, line, game.play)
            if aim.is_met(game.board):
                return FoundLine(line, tuple(game.board.log))
        except AstrayError:
            continue
        finally:
            game.duel.restore(saved)
    return None


@dataclass
class LineSearch:
    game: Veiled
    aim: Aim
    lookout: Lookout
    budget: Budget
    bans: Bans = field(default_factory=dict)
    hints: Sequence[Line] = ()
    """Lines to try after the first play."""
    is_hasty: bool = False
    """It gives up on positions that look hopeless, and so is never complete."""

    def __post_init__(self) -> None:
        self._options = Options(self.game.board, self.lookout)
        self._frontier: Frontier[_Attempt] = Frontier()
        self._visited: set[Hashable] = set()
        self._met: dict[int, set[Hashable]] = {}

    def run(self, begun: Sequence[Action] = ()) -> FoundLine | None:
        """From the game's position, in which it is left. `begun` is a play that the opponent answered."""
        saved = self.game.duel.snapshot()
        try:
            return self._run(begun)
        finally:
            self.budget.is_cut |= self._options.is_cut
            self.game.duel.restore(saved)

    def _run(self, begun: Sequence[Action]) -> FoundLine | None:
        if begun:
            start = self._position(None, (), 0)
            start.asked = (Asked.WHEN_ABLE, Asked.WHEN_ABLE)
            self._wait(_Attempt(start, tuple(begun), 0))
        elif found := self._arrive((), 0):
            return found
        while self._frontier and self.budget.spend():
            attempt = self._frontier.pop()
            try:
                line = attempt.position.line + self._play_out(attempt)
            except AstrayError:
                continue
            if found := self._arrive(line, attempt.position.depth + 1):
                return found
        return None

    def _play_out(self, attempt: _Attempt) -> Line:
        game, position = self.game, attempt.position
        game.duel.restore(position.saved)
        ask(game.duel, *position.asked)
        actions, banned = list(attempt.actions), self.bans.get(position.key, ())
        answers: Line = ()
        taken = 0
        while (decision := game.duel.decision) and not (taken and is_at_rest(decision)):
            if taken == len(actions):
                (least, best), *others = self._options.ranked(decision, position.outlook)
                for doubt, other in others:
                    self._wait(_Attempt(position, (*actions, other), attempt.doubt + doubt - least))
                actions.append(best)
            action = actions[taken]
            if not (taken and action.verb is Verb.PASS and isinstance(decision, Priority)):
                answers += (Answer.of(decision, action),)
            if answers in banned:
                raise AstrayError
            game.play(action)
            taken += 1
        return answers

    def _arrive(self, line: Line, depth: int) -> FoundLine | None:
        game = self.game
        if self.aim.is_met(game.board):
            return FoundLine(line, tuple(game.board.log))
        decision = game.duel.decision
        if decision is None or (key := key_of(game.board)) in self._visited:
            return None
        self._visited.add(key)
        position = self._position(key, line, depth)
        if self.is_hasty and position.outlook.is_hopeless:
            self.budget.is_cut = True
            return None
        for doubt, action in self._options.plays(decision, position.outlook):
            self._wait(_Attempt(position, (action,), doubt))
        if depth == 1 and self.hints and (found := tried(game, self.aim, self.hints)):
            return FoundLine(line + found.line, found.log)
        return None

    def _position(self, key: Hashable, line: Line, depth: int) -> _Position:
        asked = Asked.WHEN_ABLE if self._options.may_respond() else Asked.NOT_TO_RESPOND
        outlook = self.lookout.outlook(self.game.board)
        piles, met = self.game.player.piles, self._met.setdefault(round(outlook.distance), set())
        cards = {(piece.card.key, place) for place in _IN_PLAY for piece in piles[place]}
        is_new = not cards <= met
        met |= cards
        return _Position(self.game.duel.snapshot(), key, line, depth, (asked, Asked.NEVER), outlook, is_new)

    def _wait(self, attempt: _Attempt) -> None:
        position = attempt.position
        self._frontier.push(attempt, position.outlook, position.depth, attempt.doubt, is_new=position.is_new)
