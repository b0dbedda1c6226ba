"""Steps that negate what their effect responded to."""

from collections.abc import Iterator, Sequence

from deckcheck.core.message import Message, Word
from deckcheck.duel.mechanics.limits import negate
from deckcheck.duel.state.board import Board, Link, Piece
from deckcheck.duel.state.effects import Condition, Does, Step
from deckcheck.duel.state.selection import is_unaffected, select
from deckcheck.duel.steps.moving import Destroy
from deckcheck.duel.terms import Place


class Negate(Step):
    """The activation, or the summon."""

    label = Word("to do", "negate")

    def includes(self, places: Sequence[Place]) -> Iterator[Does]:
        yield Does.NEGATE

    def apply(self, board: Board, link: Link, pieces: Sequence[Piece]) -> bool:
        return negate(board)


class NegateEffect(Step):
    """The activation stands, and so do its limit and what it forgoes."""

    label = Word("to do", "negate the effect")

    def includes(self, places: Sequence[Place]) -> Iterator[Does]:
        yield Does.NEGATE_EFFECT

    def apply(self, board: Board, link: Link, pieces: Sequence[Piece]) -> bool:
        answered = link.trigger.by if link.trigger else None
        if answered is None or answered not in board.chain or answered.is_negated or answered.was_muted:
            return False
        answered.was_muted = True
        board.tell("negate", Message("The effect of {card} is negated.", card=answered.piece.name))
        return True


class NegateAttack(Step):
    label = Word("to do", "negate attack")

    @property
    def picks(self) -> bool:
        return False

    def apply(self, board: Board, link: Link, pieces: Sequence[Piece]) -> bool:
        battle = board.battle
        if not battle or not battle.goes_on or is_unaffected(board, link, battle.attacker.piece):
            return False
        battle.is_negated = True
        attacker = battle.attacker.piece.name
        board.tell("negate", Message("The attack of {attacker} is negated.", attacker=attacker))
        return True


class WouldDestroy(Condition):
    """The effect to which it responds is bound to destroy a card on the field as it resolves."""

    def holds(self, board: Board, link: Link) -> bool:
        answered = link.trigger.by if link.trigger else None
        return answered is not None and any(
            piece.is_on_field
            for step in answered.effect.steps
            if isinstance(step, Destroy) and not step.optional
            for piece in select(board, answered, step.cards)
        )
