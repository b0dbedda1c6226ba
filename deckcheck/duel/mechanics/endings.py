"""Life Points, and every way in which a duel ends."""

from collections.abc import Iterable
from math import prod
from typing import NoReturn

from deckcheck.core.message import Message
from deckcheck.duel.mechanics.triggers import happen
from deckcheck.duel.state.board import Board, Ending, Piece, Player, Tracked, Trigger
from deckcheck.duel.state.lasting import ScaleDamage, WinsAtOnce
from deckcheck.duel.state.selection import applying, binds, in_force
from deckcheck.duel.terms import Timing


class DuelEnded(BaseException):
    """Unwinds whatever was being resolved: a duel ends at once, even within a chain."""

    def __init__(self, ending: Ending) -> None:
        self.ending = ending


def end(winner: Player | None, reason: str, cause: Message) -> NoReturn:
    if winner:
        raise DuelEnded(
            Ending(
                winner, reason, Message("{winner} wins the duel: {cause}.", winner=winner.name, cause=cause)
            )
        )
    raise DuelEnded(Ending(None, reason, Message("The duel is a draw: {cause}.", cause=cause)))


def gain_life(board: Board, player: Player, points: int) -> None:
    _change_life(
        board, player, points, Message("{player} gains {points} LP", player=player.name, points=points)
    )
    if points > 0:
        happen(board, Trigger((Timing.GAINED_LIFE,), player, amount=points))


def lose_life(board: Board, player: Player, points: int) -> None:
    _change_life(
        board, player, -points, Message("{player} loses {points} LP", player=player.name, points=points)
    )
    _check_life(board)


def pay_life(board: Board, player: Player, points: int) -> None:
    _change_life(
        board, player, -points, Message("{player} pays {points} LP", player=player.name, points=points)
    )
    _check_life(board)


def inflict(
    board: Board, players: Iterable[Player], damage: int, *, by_battle: bool = False, by: Piece | None = None
) -> None:
    """The players take it at the same time, so both can lose."""
    for player in players:
        if (
            not (points := _scaled(board, player, damage, "battle" if by_battle else "effect", by))
            and damage > 1
        ):
            continue
        text = (
            Message("{player} takes {points} battle damage", player=player.name, points=points)
            if by_battle
            else Message("{player} takes {points} damage", player=player.name, points=points)
        )
        _change_life(board, player, -points, text)
        if not by_battle:
            happen(
                board,
                Trigger((Timing.DAMAGE,), player, Tracked.of(by) if by else None, ("effect",), amount=points),
            )
    _check_life(board)


def _scaled(board: Board, player: Player, damage: int, how: str, by: Piece | None) -> int:
    """Damage is halved, or doubled, only once."""
    scaling = [
        (force, step)
        for force, step in applying(board, ScaleDamage)
        if player in force.link.players(step.player)
        and (not step.how or how in step.how)
        and (not (step.picks or step.describes) or (by and binds(board, force, by)))
    ]
    if spent := [force for force, step in scaling if step.once and damage]:
        board.keep_in_force(lambda force: force not in spent)
    return int(prod({step.times for _, step in scaling}) * damage)


def _change_life(board: Board, player: Player, points: int, change: Message) -> None:
    player.life = max(player.life + points, 0)
    board.tell("life", Message("{change} ({life} LP left).", change=change, life=player.life))


def _check_life(board: Board) -> None:
    alive = [player for player in board.players if player.life]
    if not alive:
        end(None, "life-points", Message("both players have 0 LP"))
    if len(alive) == 1:
        end(alive[0], "life-points", Message("{player} has 0 LP", player=alive[0].opponent.name))


def check_win_conditions(board: Board) -> None:
    """Called between effects, never in the middle of one."""
    if WinsAtOnce not in board.standing:
        return
    winners = {force.link.player: force.link.piece for force in in_force(board, WinsAtOnce)}
    if len(winners) > 1:
        end(None, "card-effect", Message("both players meet a card's win condition"))
    for player, piece in winners.items():
        end(player, "card-effect", Message("the condition of {card} is met", card=piece.name))


def check_countdowns(board: Board) -> None:
    for countdown in board.countdowns:
        if countdown.last_turn == board.turn:
            end(
                countdown.player,
                "card-effect",
                Message("the turns counted by {card} have passed", card=countdown.source.name),
            )


def check_turn_limit(board: Board) -> None:
    if board.turn == board.last_turn:
        raise DuelEnded(Ending(None, "turn-limit", Message("The last turn is over.")))
