"""Steps that change Life Points, or end the duel."""

from collections.abc import Iterator, Sequence

from deckcheck.core.message import Message, Word
from deckcheck.duel.mechanics.endings import end, gain_life, inflict, lose_life, pay_life
from deckcheck.duel.state.board import Board, Countdown, Link, Piece
from deckcheck.duel.state.effects import Amount, Does, Step, Who, value_of


class PayLife(Step):
    label = Word("to do", "pay life")

    amount: Amount = 0

    def is_possible(self, board: Board, link: Link) -> bool:
        return link.player.life >= value_of(board, link, self.amount)

    def apply(self, board: Board, link: Link, pieces: Sequence[Piece]) -> bool:
        pay_life(board, link.player, value_of(board, link, self.amount))
        return True


class GainLife(Step):
    label = Word("to do", "gain life")

    amount: Amount = 0

    def apply(self, board: Board, link: Link, pieces: Sequence[Piece]) -> bool:
        amount = value_of(board, link, self.amount)
        for player in link.players(self.player):
            gain_life(board, player, amount)
        return amount > 0


class LoseLife(Step):
    label = Word("to do", "lose life")

    amount: Amount = 0

    def apply(self, board: Board, link: Link, pieces: Sequence[Piece]) -> bool:
        amount = value_of(board, link, self.amount)
        for player in link.players(self.player):
            lose_life(board, player, amount)
        return True


class Damage(Step):
    label = Word("to do", "damage")

    player: Who = Who.OPPONENT
    amount: Amount = 0

    def apply(self, board: Board, link: Link, pieces: Sequence[Piece]) -> bool:
        if (amount := value_of(board, link, self.amount)) > 0:
            inflict(board, link.players(self.player), amount, by=link.piece)
        return amount > 0


class PreventBattleDamage(Step):
    label = Word("to do", "prevent battle damage")

    def apply(self, board: Board, link: Link, pieces: Sequence[Piece]) -> bool:
        if board.battle:
            board.battle.spared += link.players(self.player)
        return board.battle is not None


class Win(Step):
    label = Word("to do", "win")

    turns: int = 0
    """Counting this one. With none, at once."""

    def includes(self, places: Sequence[object]) -> Iterator[Does]:
        yield Does.WIN

    def apply(self, board: Board, link: Link, pieces: Sequence[Piece]) -> bool:
        if not self.turns:
            end(link.player, "card-effect", Message("{card} has resolved", card=link.piece.name))
        last_turn = board.turn + self.turns - 1
        board.countdowns.append(Countdown(last_turn, link.player, link.piece))
        board.tell(
            "effect",
            Message("{player} will win at the end of turn {turn}.", player=link.player.name, turn=last_turn),
        )
        return True
