"""Continuous effects that act with no Chain, as soon as the field is not as they require."""

from deckcheck.core.message import Message
from deckcheck.duel.mechanics import moves
from deckcheck.duel.mechanics.resolution import resolve_steps
from deckcheck.duel.state.board import Board, Link, Piece, Player
from deckcheck.duel.state.decisions import CardChoice, Flow, Purpose
from deckcheck.duel.state.effects import ONE, Step
from deckcheck.duel.state.faces import Stat
from deckcheck.duel.state.lasting import Lasting
from deckcheck.duel.state.selection import applying
from deckcheck.duel.state.traits import stat_of
from deckcheck.duel.terms import Moment

_UNTIL_AFTER_CALCULATION = (Moment.DAMAGE_STEP_START, Moment.BEFORE_CALCULATION, Moment.CALCULATION)
_MOST_IN_A_ROW = 30


class Upheld(Lasting):
    def uphold(self, board: Board, link: Link) -> Flow[bool]:
        """Whether it had anything to do."""
        raise NotImplementedError


class AtOnce(Upheld):
    """Its steps are taken whenever its effect's condition holds."""

    steps: tuple[Step, ...] = ()

    def uphold(self, board: Board, link: Link) -> Flow[bool]:
        return (yield from resolve_steps(board, link, self.steps))


class OnlyOne(Upheld):
    """Each player keeps the face-up monsters of one Attribute, or Type. The others go to the Graveyard."""

    stat: Stat = Stat.ATTRIBUTE

    def uphold(self, board: Board, link: Link) -> Flow[bool]:
        others: list[Piece] = []
        for player in (board.turn_player, board.turn_player.opponent):
            others += yield from self._others(board, link, player)
        for monster in others:
            text = Message(
                "{card} breaks the limit set by {source}.", card=monster.name, source=link.piece.name
            )
            board.tell("effect", text)
            moves.send(board, monster, "rule")
        return bool(others)

    def _others(self, board: Board, link: Link, player: Player) -> Flow[list[Piece]]:
        """The monsters that were there first stay. If those differ, their player chooses."""
        monsters = [each for each in player.monsters if each.face_up and not each.is_pending]
        values = {each: stat_of(board, each, self.stat) for each in monsters}
        if len(set(values.values())) < 2:
            return []
        first = max(min(each.applies_since for each in monsters), link.piece.applies_since)
        kept = list({values[each]: each for each in monsters if each.applies_since <= first}.values())
        if len(kept) > 1:
            prompt = Message("choose a monster of the sort to keep under {card}", card=link.piece.name)
            older = [each for each in monsters if each.applies_since <= first]
            kept = yield from CardChoice(board, player, prompt, Purpose.EFFECT, older, ONE).ask()
        return [each for each in monsters if values[each] != values[kept[0]]]


def uphold(board: Board) -> Flow[None]:
    """In the Damage Step, they wait until after damage calculation."""
    if Upheld not in board.standing or board.moment in _UNTIL_AFTER_CALCULATION:
        return
    for _ in range(_MOST_IN_A_ROW):
        for force, step in applying(board, Upheld):
            if (yield from step.uphold(board, force.link)):
                break
        else:
            return
