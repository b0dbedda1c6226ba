"""Life Points, and every way in which a duel ends."""

from collections.abc import Iterable
from typing import NoReturn

from deckcheck.duel.state.board import Board, Ending, Link, Player
from deckcheck.duel.state.selection import condition_holds


class DuelEnded(BaseException):
    """Unwinds whatever was being resolved: a duel ends at once, even within a chain."""

    def __init__(self, ending: Ending) -> None:
        self.ending = ending


def end(winner: Player | None, reason: str, cause: str) -> NoReturn:
    verdict = f"{winner} wins the duel" if winner else "The duel is a draw"
    raise DuelEnded(Ending(winner, reason, f"{verdict}: {cause}."))


def change_life(board: Board, player: Player, change: int, wording: str) -> None:
    """Call `check_life` after it, once all that happens at the same time has happened."""
    player.life = max(player.life + change, 0)
    board.tell("life", f"{player} {wording} ({player.life} LP left).")


def inflict(board: Board, players: Iterable[Player], damage: int, kind: str = "damage") -> None:
    for player in players:
        taken = damage // 2 if player in board.this_turn.halved else damage
        change_life(board, player, -taken, f"takes {taken} {kind}")
    check_life(board)


def check_life(board: Board) -> None:
    alive = [player for player in board.players if player.life]
    if not alive:
        end(None, "life-points", "both players have 0 LP")
    if len(alive) == 1:
        end(alive[0], "life-points", f"{alive[0].opponent} has 0 LP")


def check_win_conditions(board: Board) -> None:
    """Called between effects, never in the middle of one."""
    winners = {
        piece.controller: piece
        for piece in board.watchers
        for effect in piece.script.wins
        if piece.place in effect.places
        and (piece.face_up or not piece.is_on_field)
        and condition_holds(board, Link.of(piece, effect))
    }
    if len(winners) > 1:
        end(None, "card-effect", "both players meet a card's win condition")
    for player, piece in winners.items():
        end(player, "card-effect", f"the condition of {piece} is met")


def check_countdowns(board: Board) -> None:
    for countdown in board.countdowns:
        if countdown.last_turn == board.turn:
            end(countdown.player, "card-effect", f"the turns counted by {countdown.source} have passed")


def check_turn_limit(board: Board) -> None:
    if board.turn == board.last_turn:
        raise DuelEnded(Ending(None, "turn-limit", "The last turn is over."))
