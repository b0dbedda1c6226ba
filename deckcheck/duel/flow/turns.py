"""The phases of a turn."""

from typing import NoReturn

from deckcheck.core.message import Message
from deckcheck.core.phrases import card_count
from deckcheck.duel.flow.battle import attack, enter
from deckcheck.duel.flow.chains import RESPONDS, finish_chain, free_move, offer_priority, settle
from deckcheck.duel.flow.main_phase import PLAYS
from deckcheck.duel.flow.priority import Priority, card_of, link_of
from deckcheck.duel.mechanics import moves
from deckcheck.duel.mechanics.activation import activate, can_pay, pay_costs
from deckcheck.duel.mechanics.attacks import moving_on_refusal, skip_battle_phase
from deckcheck.duel.mechanics.endings import check_countdowns, check_turn_limit, check_win_conditions
from deckcheck.duel.mechanics.resolution import resolve_due
from deckcheck.duel.mechanics.upholding import uphold
from deckcheck.duel.state.actions import Action, Verb
from deckcheck.duel.state.board import Asked, Board, Link, ThisTurn, Window
from deckcheck.duel.state.decisions import CardChoice, Flow, OptionChoice, Purpose, decide
from deckcheck.duel.state.effects import EffectType, Range
from deckcheck.duel.state.lasting import SkipsPhase
from deckcheck.duel.state.rules import Refusal, Rule
from deckcheck.duel.state.selection import applying, is_muted
from deckcheck.duel.terms import MAIN_PHASES, Moment

HAND_LIMIT = 6

_PLAY_OR_MOVE_ON = Message("play or move on")
_NEXT_ON_A_PASS = {
    Moment.DRAW_PHASE: Moment.STANDBY_PHASE,
    Moment.STANDBY_PHASE: Moment.MAIN_PHASE_1,
    Moment.MAIN_PHASE_1: Moment.END_PHASE,
    Moment.START_STEP: Moment.BATTLE_STEP,
    Moment.BATTLE_STEP: Moment.END_STEP,
    Moment.END_STEP: Moment.MAIN_PHASE_2,
    Moment.MAIN_PHASE_2: Moment.END_PHASE,
    Moment.END_PHASE: Moment.DRAW_PHASE,
}
FREE_TO_ACT = (*MAIN_PHASES, Moment.BATTLE_STEP)


def play_duel(board: Board, *, is_resumed: bool = False) -> Flow[NoReturn]:
    """Play on from the start of the board's moment, or from a rest within it. Only `DuelEnded` stops it."""
    moment = board.moment
    if not is_resumed:
        board.tell("turn", Message("Turn {turn}: {player}.", turn=board.turn, player=board.turn_player.name))
        check_win_conditions(board)
    while True:
        if not is_resumed and SkipsPhase in board.in_force and _is_skipped(board, moment):
            moment = _after_a_pass(board, moment)
            continue
        if not is_resumed:
            enter(board, moment)
            if moment is Moment.DRAW_PHASE:
                yield from resolve_due(board)
                _normal_draw(board)
            elif moment is Moment.STANDBY_PHASE:
                yield from _pay_maintenance(board)
        is_resumed = False
        verb = yield from _open_play(board)
        if moment is Moment.END_PHASE:
            yield from _end_turn(board)
        if verb is Verb.BATTLE:
            moment = Moment.END_PHASE if skip_battle_phase(board) else Moment.START_STEP
        else:
            moment = _after_a_pass(board, moment)


def _is_skipped(board: Board, moment: Moment) -> bool:
    skips = [
        force
        for force, step in applying(board, SkipsPhase)
        if step.moment is moment and force.link.player is board.turn_player
    ]
    if skips:
        board.keep_in_force(lambda force: force not in skips)
        board.tell(
            "effect",
            Message("{player} skips the {moment}.", player=board.turn_player.name, moment=moment.label),
        )
    return bool(skips)


def _after_a_pass(board: Board, moment: Moment) -> Moment:
    following = _NEXT_ON_A_PASS[moment]
    return Moment.END_PHASE if following is Moment.MAIN_PHASE_2 and not board.play.main_phase_2 else following


def _normal_draw(board: Board) -> None:
    if board.turn > 1 or board.play.first_turn_draw:
        moves.draw(board, board.turn_player, 1, "normal")
        check_win_conditions(board)


def _pay_maintenance(board: Board) -> Flow[None]:
    player = board.turn_player
    for piece in player.field:
        for effect in piece.script.of_type(EffectType.MAINTENANCE):
            if not piece.is_on_field or not piece.face_up or is_muted(board, piece):
                continue
            link = Link.of(piece, effect)
            options = {
                "pay": Message("Pay for {card}", card=piece.name),
                "destroy": Message("Destroy {card}", card=piece.name),
            }
            if not can_pay(board, link):
                del options["pay"]
            unpaid = {
                "pay": Refusal(
                    Rule.COST, Message("{player} cannot pay for {card}.", player=player.name, card=piece.name)
                )
            }
            prompt = Message("pay the maintenance cost of {card}, or destroy it", card=piece.name)
            if (
                yield from OptionChoice(board, player, prompt, Purpose.EFFECT, options, unpaid).ask()
            ) == "pay":
                yield from pay_costs(board, link)
            else:
                moves.destroy(board, piece, "cost")


def _open_play(board: Board) -> Flow[Verb]:
    """Let the turn player act until they pass or call for battle, and the opponent agrees."""
    player = board.turn_player
    is_asked = player.asked in RESPONDS or (player.asked is not Asked.NEVER and board.moment in FREE_TO_ACT)
    while True:
        yield from uphold(board)
        if board.triggered or board.due:
            yield from settle(board)
        board.window, board.responding_to = Window.OPEN, ()
        verb = Verb.PASS
        if is_asked:
            decision = Priority(board, player, _PLAY_OR_MOVE_ON, is_rest=True)
            action = (yield decision) if board.moment in FREE_TO_ACT else (yield from decide(decision))
            verb = action.verb
            if verb is not Verb.PASS and verb is not Verb.BATTLE:
                yield from _perform(board, action)
                continue
        opponent = player.opponent
        if opponent.asked not in RESPONDS or not (yield from offer_priority(board, opponent, closes=True)):
            if is_asked and verb is Verb.PASS and moving_on_refusal(board):
                continue
            return verb
        yield from finish_chain(board)
        yield from settle(board)


def _perform(board: Board, action: Action) -> Flow[None]:
    player = board.turn_player
    board.lapsed.clear()
    moves.move_on(board)
    if action.verb is Verb.ACTIVATE:
        yield from activate(board, link_of(board, action))
        yield from finish_chain(board)
        yield from settle(board)
    elif action.verb is Verb.FREE_MOVE:
        yield from free_move(board, player, action)
        yield from settle(board)
    elif action.verb is Verb.ATTACK:
        yield from attack(board, action)
    else:
        board.has_acted = True
        yield from PLAYS[action.verb](board, player, card_of(board, action))


def _end_turn(board: Board) -> Flow[None]:
    player = board.turn_player
    check_countdowns(board)
    if (excess := len(player.hand) - HAND_LIMIT) > 0:
        prompt = Message("discard {cards}, down to {limit}", cards=card_count(excess), limit=HAND_LIMIT)
        choice = CardChoice(board, player, prompt, Purpose.HAND_LIMIT, player.hand, Range(excess, excess))
        for piece in (yield from choice.ask()):
            moves.send(board, piece, "rule", way=moves.Sent.FOR_THE_HAND_LIMIT)
    board.lapsed = {
        link.piece: Refusal(
            Rule.HAND_LIMIT, Message("{card} was discarded for the hand limit.", card=link.piece.name)
        )
        for link in board.triggered
    }
    board.triggered = []
    check_turn_limit(board)
    board.keep_in_force(lambda force: force.last_turn > board.turn)
    board.turn, board.turn_player, board.this_turn = board.turn + 1, player.opponent, ThisTurn()
    board.tell("turn", Message("Turn {turn}: {player}.", turn=board.turn, player=board.turn_player.name))
