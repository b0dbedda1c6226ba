"""Steps that place counters and remove them."""

from collections.abc import Sequence

from deckcheck.core.message import Message, Word
from deckcheck.duel.state.board import Board, Link, Piece
from deckcheck.duel.state.decisions import CardChoice, Flow, Purpose
from deckcheck.duel.state.effects import ONE, THIS_CARD, Amount, EffectType, Selector, Step, value_of
from deckcheck.duel.state.selection import select


def _tell(board: Board, piece: Piece) -> None:
    board.tell("effect", Message("Counters on {card}: {count}.", card=piece.name, count=len(piece.counters)))


class PlaceCounters(Step):
    label = Word("to do", "place counters")

    name: str = ""
    count: Amount = 1
    most: int | None = None
    """How many a card can hold."""

    def can_act_on(self, board: Board, link: Link, piece: Piece) -> bool:
        is_being_activated = piece is link.piece and link.effect.type is EffectType.ACTIVATION
        return is_being_activated or (piece.is_on_field and piece.face_up)

    def apply_to(self, board: Board, link: Link, piece: Piece) -> bool:
        count = value_of(board, link, self.count)
        if self.most is not None:
            count = min(count, self.most - piece.counters.count(self.name))
        piece.counters += (self.name,) * count
        _tell(board, piece)
        return count > 0


class RemoveCounters(Step):
    label = Word("to do", "remove counters")

    name: str = ""
    count: int = 1
    holders: Selector = THIS_CARD

    def is_possible(self, board: Board, link: Link) -> bool:
        return sum(each.counters.count(self.name) for each in select(board, link, self.holders)) >= self.count

    def carry_out(self, board: Board, link: Link, pieces: Sequence[Piece]) -> Flow[bool]:
        if not self.is_possible(board, link):
            return False
        prompt = Message("choose a card to remove a counter from")
        taken: dict[Piece, None] = {}
        for _ in range(self.count):
            holders = [each for each in select(board, link, self.holders) if self.name in each.counters]
            if len(holders) > 1:
                holders = yield from CardChoice(board, link.player, prompt, Purpose.COST, holders, ONE).ask()
            holder, at = holders[0], holders[0].counters.index(self.name)
            holder.counters, taken[holder] = holder.counters[:at] + holder.counters[at + 1 :], None
        for holder in taken:
            _tell(board, holder)
        return True
