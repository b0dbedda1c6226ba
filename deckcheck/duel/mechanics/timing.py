"""Whether this is a moment at which an effect may be activated."""

from enum import Enum

from deckcheck.core.card import Kind
from deckcheck.core.message import Message, Word
from deckcheck.core.phrases import Joined
from deckcheck.duel.mechanics.limits import is_spent
from deckcheck.duel.mechanics.triggers import start_of
from deckcheck.duel.state.board import Board, Link, Piece, Player, Trigger, Window
from deckcheck.duel.state.effects import Does, Early, Effect, EffectType, When
from deckcheck.duel.state.lasting import MayActivate
from deckcheck.duel.state.rules import Refusal, Rule
from deckcheck.duel.state.selection import affecting, is_awaited
from deckcheck.duel.terms import DAMAGE_STEP, MAIN_PHASES, Moment, Place, Timing

_BEFORE_CALCULATION = (Moment.DAMAGE_STEP_START, Moment.BEFORE_CALCULATION)
_STILL_OPEN = {
    Window.SUMMONING: Message("Both players must pass first: the summon can still be negated."),
    Window.SUMMONED: Message("Both players must pass first: the players may respond to the summon."),
    Window.ATTACK: Message("Both players must pass first: the players may respond to the attack."),
    Window.RESPONSE: Message("Both players must pass first: the players may still use fast effects."),
}


class DamageStepGround(Enum):
    """What lets an effect into the Damage Step."""

    TRIGGERED = Message("The Damage Step allows it because it is a Trigger or Flip effect.")
    COUNTER_TRAP = Message("The Damage Step allows it because it is a Counter Trap.")
    NEGATES = Message("The Damage Step allows it because it negates an activation.")
    SAYS_SO = Message("The Damage Step allows it because its text says so.")
    CHANGES_ATK_OR_DEF = Message(
        "The Damage Step allows it because it directly changes ATK or DEF, before damage calculation."
    )


def spell_speed(piece: Piece, effect: Effect) -> int:
    if effect.type is not EffectType.ACTIVATION:
        return 2 if effect.type is EffectType.QUICK else 1
    if piece.card.kind is Kind.TRAP:
        return 3 if "counter" in piece.card.types else 2
    return 2 if "quick-play" in piece.card.types else 1


def main_phase_refusal(board: Board, player: Player) -> Refusal | None:
    if player is not board.turn_player:
        return Refusal(Rule.MAIN_PHASE_ONLY, Message("It is {player}'s turn.", player=board.turn_player.name))
    if board.moment not in MAIN_PHASES:
        return Refusal(Rule.MAIN_PHASE_ONLY, Message("This is the {moment}.", moment=board.moment.label))
    return window_refusal(board)


def window_refusal(board: Board) -> Refusal | None:
    if board.chain:
        return Refusal(Rule.RESPONSE_WINDOW, Message("The chain has not resolved yet."))
    if board.window is not Window.OPEN:
        return Refusal(Rule.RESPONSE_WINDOW, _STILL_OPEN[board.window])
    return None


def timing_refusal(board: Board, link: Link) -> Refusal | None:
    """For an effect that a player activates when they have priority. Notes what it responds to."""
    piece, effect = link.piece, link.effect
    if effect.is_triggered:
        return untriggered(board, piece, effect)
    speed = spell_speed(piece, effect)
    if board.chain:
        last = board.chain[-1]
        needed = max(spell_speed(last.piece, last.effect), 2)
        if speed < needed:
            reason = Message(
                "{card} has Spell Speed {speed}, and a response to {other} needs {needed}.",
                card=piece.name,
                speed=speed,
                other=last.piece.name,
                needed=needed,
            )
            return Refusal(Rule.SPELL_SPEED, reason)
    if speed == 1 and not _has_ignition_priority(board, link):
        if refusal := main_phase_refusal(board, link.player):
            return refusal
    elif board.moment in DAMAGE_STEP and (refusal := _damage_step_refusal(board, link)):
        return refusal
    if board.window is Window.SUMMONING and not board.chain and not can_negate_summon(piece, effect):
        return Refusal(Rule.SUMMON_WINDOW, Message("{card} does not negate a summon.", card=piece.name))
    return _event_refusal(board, link) if effect.when else None


def can_negate_summon(piece: Piece, effect: Effect) -> bool:
    return effect.waits_for(Timing.SUMMONING) or (
        effect.does(Does.BY_HAND) and spell_speed(piece, effect) == 3
    )


def untriggered(board: Board, piece: Piece, effect: Effect) -> Refusal:
    is_attacked = board.battle is not None and piece in board.battle.monsters
    is_early = board.moment in (*_BEFORE_CALCULATION, Moment.CALCULATION)
    if effect.type is EffectType.FLIP and is_attacked and is_early:
        return Refusal(
            Rule.FLIP_EFFECT_WAITS,
            Message(
                "This is the {moment}; {card} waits for timing 4.", moment=board.moment.label, card=piece.name
            ),
        )
    return board.lapsed.get(piece) or _not_now(piece, effect)


def _not_now(piece: Piece, effect: Effect) -> Refusal:
    timings = dict.fromkeys(when.timing for when in effect.when)
    events = Joined(
        Word("between alternatives", " or "),
        [
            Word("quotation", '"{text}"', text=each.label if isinstance(each, Timing) else each)
            for each in timings
        ],
    )
    return Refusal(
        Rule.NOT_TRIGGERED,
        Message(
            "{card} waits for an event ({events}), and none that fits has just happened.",
            card=piece.name,
            events=events,
        ),
    )


def _has_ignition_priority(board: Board, link: Link) -> bool:
    return (
        board.play.ignition_priority
        and board.moment in MAIN_PHASES
        and any(Timing.SUMMONED in event.timings for event in board.responding_to)
        and link.effect.type is EffectType.IGNITION
        and link.player is board.turn_player
    )


def damage_step_ground(link: Link) -> DamageStepGround | None:
    effect = link.effect
    if effect.is_triggered:
        return DamageStepGround.TRIGGERED
    if spell_speed(link.piece, effect) == 3:
        return DamageStepGround.COUNTER_TRAP
    if effect.does(Does.NEGATE):
        return DamageStepGround.NEGATES
    if effect.in_damage_step or any(map(_is_about_battle, effect.when)):
        return DamageStepGround.SAYS_SO
    return DamageStepGround.CHANGES_ATK_OR_DEF if _changes_atk_or_def(link) else None


def _damage_step_refusal(board: Board, link: Link) -> Refusal | None:
    ground = damage_step_ground(link)
    if not ground:
        return Refusal(
            Rule.DAMAGE_STEP,
            Message("{card} is none of the cards that the Damage Step allows.", card=link.piece.name),
        )
    if ground is DamageStepGround.CHANGES_ATK_OR_DEF and board.moment not in _BEFORE_CALCULATION:
        return Refusal(
            Rule.ATK_DEF_TOO_LATE,
            Message(
                "{card} comes too late: this is the {moment}.",
                card=link.piece.name,
                moment=board.moment.label,
            ),
        )
    return None


def _is_about_battle(when: When) -> bool:
    return when.timing in DAMAGE_STEP or when.timing is Timing.BATTLE_DAMAGE or "battle" in when.how


def _changes_atk_or_def(link: Link) -> bool:
    if link.effect.waits_for(Timing.SUMMONED):
        return False
    # Activating a Continuous Trap starts its continuous effects.
    lasting = link.piece.script.continuous if link.effect.type is EffectType.ACTIVATION else ()
    return any(effect.does(Does.CHANGE_ATK_OR_DEF) for effect in (link.effect, *lasting))


def _event_refusal(board: Board, link: Link) -> Refusal | None:
    for trigger in _open_to_response(board):
        if any(is_awaited(board, link, when, trigger) for when in link.effect.when):
            link.trigger = trigger
            return None
    if board.battle and board.window is not Window.ATTACK and link.effect.waits_for(Timing.ATTACK):
        return Refusal(
            Rule.ATTACK_RESPONSE_OVER,
            Message("The chance to answer this attack with {card} is over.", card=link.piece.name),
        )
    return _not_now(link.piece, link.effect)


def _open_to_response(board: Board) -> list[Trigger]:
    """An event stays open through its whole chain, but a summon or an activation is only negated directly."""
    now = start_of(board, board.moment)
    if not board.chain:
        return [*board.responding_to, now]
    earlier = [
        each for each in board.responding_to if each.timings[0] not in (Timing.SUMMONING, Timing.ACTIVATED)
    ]
    return [activation_of(board.chain[-1]), *earlier, now]


def activation_of(link: Link) -> Trigger:
    how = "card" if link.effect.type is EffectType.ACTIVATION else "effect"
    return Trigger((Timing.ACTIVATED,), link.player, link.source, (how,), link.origin, link.player, by=link)


def leave_to_activate(board: Board, piece: Piece) -> tuple[Link, MayActivate] | None:
    """What lets a card be activated on the turn it was Set. One with no limit is used first."""
    grants = [
        (link, step)
        for link, step in affecting(board, MayActivate, piece)
        if link.player is piece.controller and not (step.limit and is_spent(board, link, step.limit))
    ]
    return min(grants, key=lambda grant: grant[1].limit is not None, default=None)


def set_card_refusal(board: Board, link: Link) -> Refusal | None:
    """The delays that apply to the activation of a Spell or Trap itself."""
    piece = link.piece
    is_fast = spell_speed(piece, link.effect) > 1
    early = link.effect.early
    if early and (piece.place is Place.HAND) != (early is Early.FROM_HAND):
        reason = Message(
            "{card} cannot use this effect from {place}.", card=piece.name, place=piece.place.the
        )
        return Refusal(Rule.WRONG_PLACE, reason)
    if early:
        return None
    if piece.place is Place.HAND:
        if piece.card.kind is Kind.TRAP:
            return Refusal(Rule.TRAP_NOT_SET, Message("{card} is in the hand.", card=piece.name))
        if is_fast and link.player is not board.turn_player:
            return Refusal(
                Rule.QUICK_PLAY_FROM_HAND,
                Message(
                    "{card} is in the hand on {player}'s turn.",
                    card=piece.name,
                    player=board.turn_player.name,
                ),
            )
    elif is_fast and piece.placed_on == board.turn and not leave_to_activate(board, piece):
        return Refusal(Rule.SET_THIS_TURN, Message("{card} was Set this turn.", card=piece.name))
    return None
