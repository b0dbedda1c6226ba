"""Carrying out the summons, Sets and position changes that a player makes outside a chain."""

from collections.abc import Callable

from deckcheck.core.card import Kind
from deckcheck.core.message import Message
from deckcheck.duel.flow.chains import one_chain, settle
from deckcheck.duel.mechanics import moves, plays, summons
from deckcheck.duel.mechanics.activation import pay_costs
from deckcheck.duel.mechanics.limits import did, spend
from deckcheck.duel.mechanics.materials import Recipe
from deckcheck.duel.mechanics.resolution import resolve_steps
from deckcheck.duel.mechanics.triggers import happen_to
from deckcheck.duel.state.actions import Verb
from deckcheck.duel.state.board import Board, Link, Piece, Player, Tracked, Trigger, Window
from deckcheck.duel.state.decisions import Flow, OptionChoice, Purpose
from deckcheck.duel.terms import Activity, Position, Timing


def _normal_summon(board: Board, player: Player, monster: Piece) -> Flow[None]:
    # The extra one is for fewer monsters, so it is spent first.
    if plays.has_extra_summon(board, player, monster):
        board.this_turn.has_summoned_again = True
    else:
        board.this_turn.has_normal_summoned = True
    yield from summons.bring_from_hand(board, player, monster, Position.ATTACK)
    yield from _complete(board, [monster])


def _set(board: Board, player: Player, piece: Piece) -> Flow[None]:
    if piece.card.kind is Kind.MONSTER:
        board.this_turn.has_normal_summoned = True
        yield from summons.bring_from_hand(board, player, piece, Position.SET)
    else:
        did(board, player, Activity.SET, piece)
        moves.set_spell(board, piece, player)
    yield from settle(board)


def _flip_summon(board: Board, player: Player, monster: Piece) -> Flow[None]:
    board.tell(
        "summon", Message("{player} Flip Summons {monster}.", player=player.name, monster=monster.name)
    )
    monster.take_position(Position.ATTACK)
    monster.changed_on, monster.applies_since = board.turn, len(board.log)
    monster.summon = Trigger((Timing.SUMMONED,), player, Tracked.of(monster), ("flip",))
    yield from _complete(board, [monster])


def _special_summon(board: Board, player: Player, monster: Piece) -> Flow[None]:
    link = yield from _choose_way(board, player, monster)
    if link is None:
        yield from summons.make(board, player, monster, Recipe(plays.method_of(monster) or ""))
        yield from _complete(board, [monster])
        return
    spend(board, link)
    yield from pay_costs(board, link)
    moves.move_on(board)
    yield from resolve_steps(board, link, link.effect.steps)
    yield from _complete(board, [each for each in board.on_field() if each.is_pending])


def _choose_way(board: Board, player: Player, monster: Piece) -> Flow[Link | None]:
    """One of its own procedures, or None for the method of its type."""
    links = [link for link, refusal in plays.own_procedures(board, monster) if not refusal]
    method = plays.method_of(monster)
    ways: dict[str, Link | None] = {str(number): link for number, link in enumerate(links, start=1)}
    options = {name: Message("Its own procedure {number}", number=name) for name in ways}
    if method and (not links or not plays.method_refusal(board, player, monster, method)):
        ways[method] = None
        options[method] = Message(
            "{method} Summon {card}", method=summons.METHOD_LABELS[method], card=monster.name
        )
    if len(ways) == 1:
        return next(iter(ways.values()))
    prompt = Message("choose how to summon {monster}", monster=monster.name)
    return ways[(yield from OptionChoice(board, player, prompt, Purpose.EFFECT, options).ask())]


def _change_position(board: Board, player: Player, monster: Piece) -> Flow[None]:
    monster.changed_on = board.turn
    moves.change_position(board, monster, Position.ATTACK if monster.defending else Position.DEFENSE)
    yield from settle(board)


def _complete(board: Board, monsters: list[Piece]) -> Flow[None]:
    """A summon outside a chain has two windows: to negate it, then to respond to its success."""
    summoned = [(Tracked.of(monster), monster.summon.how) for monster in monsters if monster.summon]
    board.is_summon_negated = False
    for seen, how in summoned:
        seen.piece.is_pending = True
        happen_to(board, seen.piece, Timing.SUMMONING, *how)
    yield from one_chain(board, Window.SUMMONING)
    for seen, _ in summoned:
        if seen.is_current and board.is_summon_negated:
            moves.send(board, seen.piece, "rule")
    summoned = [(seen, how) for seen, how in summoned if seen.is_current]
    if summoned:
        moves.move_on(board)
    for (monster, _), how in summoned:
        board.tell("window", Message("The summon of {monster} succeeds.", monster=monster.name))
        summons.succeed(board, monster, is_proper="pendulum" not in how)
        if "flip" in how:
            happen_to(board, monster, Timing.FLIPPED)
    yield from settle(board, Window.SUMMONED if summoned else Window.RESPONSE)


PLAYS: dict[Verb, Callable[[Board, Player, Piece], Flow[None]]] = {
    Verb.SUMMON: _normal_summon,
    Verb.SET: _set,
    Verb.FLIP_SUMMON: _flip_summon,
    Verb.SPECIAL_SUMMON: _special_summon,
    Verb.CHANGE_POSITION: _change_position,
}
