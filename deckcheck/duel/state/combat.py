"""The words with which scripts speak of attacks and battles."""

from collections.abc import Sequence
from enum import StrEnum

from deckcheck.core.message import Message
from deckcheck.duel.state.board import Board, Link, Piece
from deckcheck.duel.state.effects import Condition, Figure, Sight, Trait
from deckcheck.duel.state.faces import Face
from deckcheck.duel.state.lasting import Boost, ChangesStats, Lasting, Until
from deckcheck.duel.state.selection import stats
from deckcheck.duel.terms import Moment, Place, Timing


class Part(StrEnum):
    """A monster's part in the battle under way."""

    EITHER = "either"
    ATTACKER = "attacker"
    TARGET = "target"
    LOSER = "loser"


class InBattle(Trait):
    part: Part

    @property
    def sight(self) -> Sight:
        return Sight.BACK

    def holds(self, board: Board, link: Link, piece: Piece, face: Face) -> bool:
        if board.battle is None or piece not in board.battle.monsters:
            return False
        attacks = piece is board.battle.attacker.piece
        plays = {Part.ATTACKER: attacks, Part.TARGET: not attacks, Part.LOSER: piece.is_marked}
        return plays.get(self.part, True)


class WipedOut(Condition):
    """The monsters with which its player began this Battle Phase were all lost in battle."""

    least: int

    def holds(self, board: Board, link: Link) -> bool:
        events = board.this_turn.events
        start = max((at for at, each in enumerate(events) if Moment.START_STEP in each.timings), default=0)
        newcomers, losses = set(), []
        for event in events[start:]:
            if not event.subject or Timing.MOVED not in event.timings:
                continue
            if event.destination is Place.MONSTER_ZONE:
                newcomers.add(event.subject.piece)
            elif event.origin is Place.MONSTER_ZONE and event.came_from is link.player:
                is_lost = "battle" in event.how and event.destination is Place.GRAVEYARD
                losses += [] if event.subject.piece in newcomers else [is_lost]
        return len(losses) >= self.least and all(losses) and newcomers.issuperset(link.player.monsters)


class DamageTaken(Figure):
    """In the event to which the effect responds."""

    def value(self, board: Board, link: Link) -> int:
        return link.trigger.amount if link.trigger else 0


class MustAttack(Lasting):
    """Their player cannot move on while one of these monsters can attack."""


class AttacksFirst(Lasting):
    """No other monster attacks while one of these can."""


class AttacksAll(Lasting):
    """These monsters can attack each of the opponent's once."""


class AttacksAgain(Lasting):
    in_a_row: bool = False


class SkipsBattle(Lasting):
    """It waits until its player calls for a Battle Phase, in whichever turn."""

    until: Until = Until.LEAVES_FIELD

    def announce(self, board: Board, link: Link, pieces: Sequence[Piece]) -> None:
        for player in link.players(self.player):
            board.tell("effect", Message("{player} will skip their next Battle Phase.", player=player.name))


class BoostIfWeaker(Boost):
    """For an attacker with less ATK than its target, once every other change to both is counted."""

    def changed(self, board: Board, link: Link, atk: int, defense: int) -> tuple[int, int]:
        battle, reading = board.battle, board.reading
        if BoostIfWeaker in reading or not battle or len(battle.monsters) < 2:
            return atk, defense
        board.reading = reading - {ChangesStats} | {BoostIfWeaker}
        own, other = (stats(board, monster)[0] for monster in battle.monsters)
        board.reading = reading
        return super().changed(board, link, atk, defense) if own < other else (atk, defense)
