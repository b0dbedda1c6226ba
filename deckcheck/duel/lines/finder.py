"""Finding a line for one deck and one goal, from any position."""

from collections.abc import Iterator, Sequence
from itertools import chain
from typing import NamedTuple

from deckcheck.core.card import Card
from deckcheck.duel.flow.engine import Duel
from deckcheck.duel.goldfish import Goldfish
from deckcheck.duel.lines.aim import Aim
from deckcheck.duel.lines.answers import Answer, Line, following, is_at_rest, plays_of
from deckcheck.duel.lines.options import Options
from deckcheck.duel.lines.outlook import Lookout
from deckcheck.duel.lines.search import Budget, FoundLine, LineSearch, tried
from deckcheck.duel.lines.through import Recovery, Stop, Through
from deckcheck.duel.lines.veil import Veiled, veiled
from deckcheck.duel.mechanics.free_moves import ByHand
from deckcheck.duel.state.actions import Action, Verb
from deckcheck.duel.state.board import Asked, Board
from deckcheck.duel.steps.moving import Draw, Excavate


class SearchResult(NamedTuple):
    found: FoundLine | None
    is_complete: bool = False
    """Nothing was found, and nothing was left untried."""
    recoveries: Sequence[Recovery] = ()
    stop: Stop | None = None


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

    def find(
        self, duel: Duel, budget: Budget, known: Sequence[Line] = (), *, hasty: bool = False
    ) -> SearchResult:
        """`known` lines are tried first. The duel is left as it was."""
        with veiled(duel) as game:
            search = LineSearch(game, self.aim, self._lookout, budget, is_hasty=hasty)
            if self.goldfish.threat:
                return self._through(search, known)
            if found := tried(game, self.aim, known):
                return SearchResult(found)
            if found := search.run():
                return SearchResult(self._tidied(game, found))
            return SearchResult(None, not budget.is_cut)

    def dig(self, duel: Duel) -> Line:
        """Use, for good, the card that draws or excavates the most. Empty if there is none."""
        options, outlook = Options(duel.board, self._lookout), self._lookout.outlook(duel.board)
        plays = [action for _, action in options.plays(duel.decision, outlook)] if duel.decision else []
        action = max(plays, key=lambda action: _depth(duel.board, action), default=None)
        line: Line = ()
        while action and duel.decision and (line or _depth(duel.board, action)):
            line += (Answer.of(duel.decision, action),)
            duel.play(action)
            if duel.decision is None or is_at_rest(duel.decision):
                break
            is_by_hand = isinstance(duel.decision, ByHand)
            action = duel.legal_actions()[0] if is_by_hand else options.ranked(duel.decision, outlook)[0][1]
        return line

    def plays(self, duel: Duel, line: Line) -> bool:
        """Whether the line meets the goal from here, with no luck and no interruption."""
        with veiled(duel) as game:
            return tried(game, self.aim, [line]) is not None

    def _through(self, search: LineSearch, known: Sequence[Line]) -> SearchResult:
        through, game = Through(search), search.game
        fitting = (found for line in known if (found := tried(game, self.aim, [line])))
        for found in chain(fitting, self._tidy_first(game, through.candidates())):
            if (recoveries := through.recoveries(found)) is not None:
                return SearchResult(found, recoveries=recoveries)
        return SearchResult(None, not search.budget.is_cut, stop=through.stop)

    def _tidy_first(self, game: Veiled, lines: Iterator[FoundLine]) -> Iterator[FoundLine]:
        """A play that seems needless may be the bait that a line needs."""
        for found in lines:
            if (tidy := self._tidied(game, found)).line != found.line:
                yield tidy
            yield found

    def _tidied(self, game: Veiled, found: FoundLine) -> FoundLine:
        """Without the plays that it can do without."""
        plays = plays_of(found.line)
        for index in reversed(range(len(plays) - 1)):
            fewer = plays[:index] + plays[index + 1 :]
            if shorter := tried(game, self.aim, [sum(fewer, ())]):
                found, plays = shorter, fewer
        return found


def _depth(board: Board, action: Action) -> int:
    if action.verb is not Verb.ACTIVATE or action.card is None:
        return 0
    effect = board.pieces[action.card].script.activated[action.effect]
    counts = [step.count for step in effect.find(Draw)] + [step.count for step in effect.find(Excavate)]
    return sum(count if isinstance(count, int) else 1 for count in counts)
