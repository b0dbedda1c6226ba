"""Carrying out the summons, Sets and position changes that a player makes outside a chain."""

from collections.abc import Callable

from deckcheck.core.card import Kind
from deckcheck.core.message import Message
from deckcheck.duel.flow.chains import one_chain, settle
from deckcheck.duel.mechanics import moves, plays, summons
from deckcheck.duel.mechanics.activation import spend
from deckcheck.duel.mechanics.materials import room_refusal, tribute_choice
from deckcheck.duel.mechanics.steps import pay_costs
from deckcheck.duel.state.actions import Verb
from deckcheck.duel.state.board import Board, Piece, Player, Tracked, Window
from deckcheck.duel.state.decisions import Flow
from deckcheck.duel.terms import Position, Timing


def _normal_summon(board: Board, player: Player, monster: Piece) -> Flow[None]:
    tributes = yield from _bring_from_hand(board, player, monster, Position.ATTACK)
    yield from _complete(board, monster, "normal", *(["tribute"] if tributes else []))


def _set(board: Board, player: Player, piece: Piece) -> Flow[None]:
    if piece.card.kind is Kind.MONSTER:
        yield from _bring_from_hand(board, player, piece, Position.SET)
    else:
        moves.set_spell(board, piece, player)
    yield from settle(board)


def _bring_from_hand(board: Board, player: Player, monster: Piece, position: Position) -> Flow[list[Piece]]:
    tributes = yield from tribute_choice(board, player, monster).ask()
    zone = yield from summons.choose_zone(board, player, monster, tributes)
    for tribute in tributes:
        moves.send(board, tribute, "tribute", way=moves.Sent.TRIBUTED)
    moves.move_on(board)
    moves.put_monster(board, monster, player, zone, position)
    board.this_turn.has_normal_summoned = True
    if position is Position.SET:
        board.tell("set", Message("{player} Sets {card}.", player=player.name, card=monster.name))
    elif tributes:
        board.tell(
            "summon", Message("{player} Tribute Summons {monster}.", player=player.name, monster=monster.name)
        )
    else:
        board.tell(
            "summon", Message("{player} Normal Summons {monster}.", player=player.name, monster=monster.name)
        )
    return tributes


def _flip_summon(board: Board, player: Player, monster: Piece) -> Flow[None]:
    board.tell(
        "summon", Message("{player} Flip Summons {monster}.", player=player.name, monster=monster.name)
    )
    monster.take_position(Position.ATTACK)
    monster.changed_on, monster.applies_since = board.turn, len(board.log)
    yield from _complete(board, monster, "flip")


def _special_summon(board: Board, player: Player, monster: Piece) -> Flow[None]:
    link, _ = plays.own_procedure(board, monster)
    if link:
        spend(board, link)
        yield from pay_costs(board, link)
        if not room_refusal(board, player, monster):
            moves.move_on(board)
            yield from summons.special_summon(board, player, monster)
            yield from _complete(board, monster, "special")
    elif method := plays.method_of(monster):
        yield from summons.make(board, player, monster, method)
        yield from _complete(board, monster, "special", method)


def _change_position(board: Board, player: Player, monster: Piece) -> Flow[None]:
    monster.changed_on = board.turn
    moves.change_position(board, monster, Position.ATTACK if monster.defending else Position.DEFENSE)
    yield from settle(board)


def _complete(board: Board, monster: Piece, *how: str) -> Flow[None]:
    """A summon outside a chain has two windows: to negate it, then to respond to its success."""
    summoned = Tracked.of(monster)
    monster.is_pending, board.is_summon_negated = True, False
    moves.happen_to(board, monster, Timing.SUMMONING, *how)
    yield from one_chain(board, Window.SUMMONING)
    if summoned.is_current and board.is_summon_negated:
        moves.send(board, monster, "rule")
    if not summoned.is_current:
        yield from settle(board)
        return
    moves.move_on(board)
    board.tell("window", Message("The summon of {monster} succeeds.", monster=monster.name))
    summons.succeed(board, monster, *how)
    if "flip" in how:
        moves.happen_to(board, monster, Timing.FLIPPED)
    yield from settle(board, Window.SUMMONED)


PLAYS: dict[Verb, Callable[[Board, Player, Piece], Flow[None]]] = {
    Verb.SUMMON: _normal_summon,
    Verb.SET: _set,
    Verb.FLIP_SUMMON: _flip_summon,
    Verb.SPECIAL_SUMMON: _special_summon,
    Verb.CHANGE_POSITION: _change_position,
}
