"""Finding a line for one deck and one goal, from any position."""

from collections.abc import Iterator, Sequence
from itertools import chain
from typing import NamedTuple

from deckcheck.core.card import Card
from deckcheck.duel.flow.engine import Duel
from deckcheck.duel.goldfish import Goldfish
from deckcheck.duel.lines.aim import Aim
from deckcheck.duel.lines.answers import Line, following, plays_of
from deckcheck.duel.lines.outlook import Lookout
from deckcheck.duel.lines.search import Budget, Found, Search, tried
from deckcheck.duel.lines.through import Recovery, Stop, Through
from deckcheck.duel.lines.veil import Veiled, veiled
from deckcheck.duel.state.board import Asked


class Finding(NamedTuple):
    found: Found | None
    is_complete: bool = False
    """Nothing was found, and nothing was left untried."""
    recoveries: Sequence[Recovery] = ()
    stop: Stop | None = None
    gamble: Line = ()
    """With nothing found, the line that draws the most."""


class Finder:
    def __init__(self, goldfish: Goldfish, aim: Aim) -> None:
        self.goldfish = goldfish
        self.aim = aim
        self._lookout = Lookout(goldfish, aim.ways)

    def start(self, seed: int, hand: Sequence[Card] = ()) -> Duel:
        """At the first play of the first turn. `hand` is filled with blanks, unless it is empty."""
        duel = self.goldfish.start(seed, 1, hand, Asked.NOT_TO_RESPOND, with_blanks=bool(hand))
        for action in following(duel, ()):
            duel.play(action)
        return duel

    def find(self, duel: Duel, budget: Budget, known: Sequence[Line] = (), *, hasty: bool = False) -> Finding:
        """`known` lines are tried first. The duel is left as it was."""
        with veiled(duel) as game:
            search = Search(game, self.aim, self._lookout, budget, is_hasty=hasty)
            if self.goldfish.threat:
                return self._through(search, known)
            if found := tried(game, self.aim, known):
                return Finding(found)
            if found := search.run():
                return Finding(self._tidied(game, found))
            return Finding(None, not budget.is_cut, gamble=search.gamble[1])

    def plays(self, duel: Duel, line: Line) -> bool:
        """Whether the line meets the goal from here, with no luck and no interruption."""
        with veiled(duel) as game:
            return tried(game, self.aim, [line]) is not None

    def _through(self, search: Search, known: Sequence[Line]) -> Finding:
        through, game = Through(search), search.game
        fitting = (found for line in known if (found := tried(game, self.aim, [line])))
        for found in chain(fitting, self._tidy_first(game, through.candidates())):
            if (recoveries := through.recoveries(found)) is not None:
                return Finding(found, recoveries=recoveries)
        return Finding(None, not search.budget.is_cut, stop=through.stop)

    def _tidy_first(self, game: Veiled, lines: Iterator[Found]) -> Iterator[Found]:
        """A play that seems needless may be the bait that a line needs."""
        for found in lines:
            if (tidy := self._tidied(game, found)).line != found.line:
                yield tidy
            yield found

    def _tidied(self, game: Veiled, found: Found) -> Found:
        """Without the plays that it can do without."""
        plays = plays_of(found.line)
        for index in reversed(range(len(plays) - 1)):
            fewer = plays[:index] + plays[index + 1 :]
            if shorter := tried(game, self.aim, [sum(fewer, ())]):
                found, plays = shorter, fewer
        return found
