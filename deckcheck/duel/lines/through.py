"""Playing through one card of the opponent's: a line must still meet the goal wherever they use it."""

from collections import defaultdict
from collections.abc import Hashable, Iterator, Sequence
from dataclasses import replace
from typing import NamedTuple

from deckcheck.duel.flow.engine import Checkpoint
from deckcheck.duel.flow.priority import Priority
from deckcheck.duel.lines.answers import Answer, AstrayError, Line, following, is_at_rest, plays_of
from deckcheck.duel.lines.search import Budget, FoundLine, LineSearch, follow
from deckcheck.duel.lines.veil import Veiled, ask
from deckcheck.duel.state.actions import Action, Verb
from deckcheck.duel.state.board import Asked
from deckcheck.duel.state.decisions import CardChoice
from deckcheck.duel.state.effects import Does, Early, EffectType
from deckcheck.duel.state.script import Script
from deckcheck.duel.state.snapshots import key_of
from deckcheck.duel.terms import Place

_SHARE_OF_A_RECOVERY = 8
_HINTS = 4
_FAST = (EffectType.QUICK, EffectType.TRIGGER)


class Recovery(NamedTuple):
    play: int
    """The index of the play that the opponent answers."""
    found: FoundLine
    """From the start of that play."""


class Stop(NamedTuple):
    """A line, and the play at which the opponent's card stops it."""

    found: FoundLine
    play: int


class _Interruption(NamedTuple):
    actions: tuple[Action, ...]
    """From the start of the play to the last choice of the opponent's."""
    exposed_by: Line
    """The player's answers that led to it."""


def can_interrupt(script: Script) -> bool:
    """Whether it has an effect to use from the hand in the other player's turn, and the engine plays it."""
    return any(
        not effect.does(Does.BY_HAND)
        and (effect.early is Early.FROM_HAND or (Place.HAND in effect.places and effect.type in _FAST))
        for effect in script.activated
    )


class Through:
    def __init__(self, search: LineSearch) -> None:
        self._search = search
        self._bans: defaultdict[Hashable, set[Line]] = defaultdict(set)
        self.stop: Stop | None = None
        """The first line that was stopped."""

    def candidates(self) -> Iterator[FoundLine]:
        """Lines, each without the plays at which `recoveries` saw those before it fail."""
        while found := replace(self._search, bans=self._bans).run():
            yield found

    def recoveries(self, found: FoundLine) -> list[Recovery] | None:
        """None if the opponent can stop the line."""
        game, plays = self._search.game, plays_of(found.line)
        start, rests, recoveries = game.duel.snapshot(), [], []
        try:
            for play in plays:
                rests.append(game.duel.snapshot())
                follow(game.duel, play, game.play)
            for index, (play, rest) in enumerate(zip(plays, rests, strict=True)):
                hints = [sum(plays[index + 1 :], ())]
                for interruption in list(_interruptions(game, rest, play)):
                    game.duel.restore(rest)
                    if not (recovered := self._recover(interruption, hints)):
                        self._bans[key_of(game.board)].add(interruption.exposed_by)
                        self.stop = self.stop or Stop(found, index)
                        return None
                    recoveries.append(Recovery(index, recovered))
                    hints = list(dict.fromkeys([*hints, sum(plays_of(recovered.line)[1:], ())]))[:_HINTS]
            return recoveries
        except AstrayError:
            self._search.budget.spent = self._search.budget.plays
            return None
        finally:
            game.duel.restore(start)

    def _recover(self, interruption: _Interruption, hints: Sequence[Line]) -> FoundLine | None:
        whole = self._search.budget
        share = Budget(min(whole.plays // _SHARE_OF_A_RECOVERY, whole.plays - whole.spent))
        found = replace(self._search, budget=share, hints=hints).run(interruption.actions)
        whole.spent += share.spent
        whole.is_cut |= share.is_cut and not found
        return found


def _interruptions(game: Veiled, rest: Checkpoint, play: Line) -> Iterator[_Interruption]:
    """Every moment of the play at which the opponent can use their card, with every target."""
    duel = game.duel
    duel.restore(rest)
    ask(duel, Asked.WHEN_ABLE, Asked.WHEN_ABLE)
    actions: tuple[Action, ...] = ()
    answers: Line = ()
    openings: list[_Interruption] = []
    for action in following(duel, play):
        decision = duel.decision
        assert decision
        if decision.player is game.opponent:
            uses = (each for each in decision.actions() if each.verb is Verb.ACTIVATE)
            openings += [_Interruption((*actions, use), answers) for use in uses]
        elif Answer.of(decision, action) in play and (
            is_at_rest(decision) or action.verb is not Verb.PASS or not isinstance(decision, Priority)
        ):
            answers += (Answer.of(decision, action),)
        actions += (action,)
        game.play(action)
    for opening in openings:
        duel.restore(rest)
        for action in opening.actions:
            duel.play(action)
        if isinstance(choice := duel.decision, CardChoice) and choice.player is game.opponent:
            openings += [opening._replace(actions=(*opening.actions, each)) for each in choice.actions()]
        else:
            yield opening
