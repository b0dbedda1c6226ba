"""When a player may summon, Set, change a position, enter the Battle Phase or attack."""

from deckcheck.core.card import Kind
from deckcheck.core.text import counted
from deckcheck.duel.mechanics.activation import use_refusal
from deckcheck.duel.mechanics.materials import (
    FROM_THE_FIELD,
    is_possible,
    material_choice,
    room_refusal,
    tribute_choice,
    tributes_needed,
)
from deckcheck.duel.mechanics.summons import lock_refusal, needs_its_own_summon
from deckcheck.duel.mechanics.timing import window_refusal
from deckcheck.duel.scripts.effects import EffectType
from deckcheck.duel.state.board import Board, Link, Piece, Player
from deckcheck.duel.state.rules import Refusal, Rule
from deckcheck.duel.state.zones import spell_zone
from deckcheck.duel.terms import Activity, Moment, Place, Position


def _elsewhere(piece: Piece, place: Place) -> Refusal | None:
    if piece.place is place:
        return None
    return Refusal(Rule.WRONG_PLACE, f"{piece} is in the {piece.place.label}, not in the {place.label}.")


def normal_summon_refusal(board: Board, player: Player, piece: Piece) -> Refusal | None:
    if piece.card.kind is not Kind.MONSTER or needs_its_own_summon(piece):
        return Refusal(Rule.WRONG_CARD_TYPE, f"{piece} cannot be Normal Summoned or Set as a monster.")
    if refusal := _elsewhere(piece, Place.HAND):
        return refusal
    if board.this_turn.has_normal_summoned:
        return Refusal(Rule.ONE_NORMAL_SUMMON, f"{player} has already used it this turn.")
    needed = tributes_needed(piece)
    if len(player.monsters) < needed:
        reason = f"{piece} needs {counted(needed, 'Tribute')}, and {player} controls {len(player.monsters)}."
        return Refusal(Rule.TRIBUTES, reason)
    return None if is_possible(tribute_choice(board, player, piece)) else room_refusal(board, player, piece)


def set_refusal(board: Board, player: Player, piece: Piece) -> Refusal | None:
    if piece.card.kind not in (Kind.SPELL, Kind.TRAP):
        return normal_summon_refusal(board, player, piece)
    if spell_zone(board, player, piece.card) is None:
        return Refusal(Rule.NO_ZONE, f"{player} has no free Spell & Trap Zone.")
    return _elsewhere(piece, Place.HAND)


def flip_summon_refusal(board: Board, player: Player, piece: Piece) -> Refusal | None:
    if piece.place is Place.MONSTER_ZONE and piece.face_up:
        return Refusal(Rule.POSITION_CHANGE, f"{piece} is already face-up.")
    return _turning_refusal(board, piece)


def position_refusal(board: Board, player: Player, piece: Piece) -> Refusal | None:
    if piece.place is Place.MONSTER_ZONE and not piece.face_up:
        return Refusal(Rule.POSITION_CHANGE, f"{piece} is face-down: Flip Summon it.")
    return _turning_refusal(board, piece)


def _turning_refusal(board: Board, piece: Piece) -> Refusal | None:
    faults = {
        "is a Link Monster": "link" in piece.card.types,
        "arrived or was Set this turn": piece.placed_on == board.turn,
        "attacked this turn": piece.attacked_on == board.turn,
        "already changed position this turn": piece.changed_on == board.turn,
    }
    refusals = (
        Refusal(Rule.POSITION_CHANGE, f"{piece} {fault}.") for fault, holds in faults.items() if holds
    )
    return _elsewhere(piece, Place.MONSTER_ZONE) or next(refusals, None)


def own_procedure(board: Board, piece: Piece) -> tuple[Link | None, Refusal | None]:
    """The scripted way in which the monster can summon itself now, or else why the last one fails."""
    refusal = None
    for effect in piece.script.of_type(EffectType.SUMMON):
        if piece.place in effect.places and not piece.is_on_field:
            link = Link.of(piece, effect)
            if not (refusal := use_refusal(board, link) or room_refusal(board, link.player, piece)):
                return link, None
    return None, refusal


def method_of(piece: Piece) -> str | None:
    is_waiting = piece.place is Place.EXTRA_DECK and not piece.face_up
    return next((method for method in FROM_THE_FIELD if is_waiting and method in piece.card.types), None)


def special_summon_refusal(board: Board, player: Player, piece: Piece) -> Refusal | None:
    if refusal := lock_refusal(board, player, Activity.SPECIAL_SUMMON, piece):
        return refusal
    link, refusal = own_procedure(board, piece)
    if link:
        return None
    method = method_of(piece)
    if method is None:
        return refusal or Refusal(Rule.WRONG_CARD_TYPE, f"{piece} needs a Spell or an effect to summon it.")
    choice = material_choice(board, player, piece, method)
    if is_possible(choice):
        return None
    # What is wrong with using every monster at hand is usually what is wrong with any of them.
    refusal = choice.refusal(choice.choosing(choice.candidates)) if choice.candidates else None
    return refusal or Refusal(Rule.MATERIALS, f"{player} controls no face-up materials for {piece}.")


def battle_phase_refusal(board: Board, player: Player) -> Refusal | None:
    if player is not board.turn_player or board.moment is not Moment.MAIN_PHASE_1:
        return Refusal(Rule.ONE_BATTLE_PHASE, f"This is {board.turn_player}'s {board.moment.label}.")
    if board.turn == 1:
        return Refusal(Rule.FIRST_TURN_BATTLE, "This is turn 1.")
    return window_refusal(board)


def attack_refusal(board: Board, player: Player, attacker: Piece, target: Piece | None) -> Refusal | None:
    if board.turn == 1:
        return Refusal(Rule.FIRST_TURN_BATTLE, "This is turn 1.")
    if player is not board.turn_player or board.moment is not Moment.BATTLE_STEP:
        return Refusal(Rule.BATTLE_STEP_ONLY, f"This is {board.turn_player}'s {board.moment.label}.")
    if refusal := window_refusal(board) or _elsewhere(attacker, Place.MONSTER_ZONE):
        return refusal
    if attacker.position is not Position.ATTACK:
        return Refusal(Rule.ATTACK_POSITION, f"{attacker} is in {attacker.position.label}.")
    if attacker.attacked_on == board.turn:
        return Refusal(Rule.ONE_ATTACK, f"{attacker} has already attacked.")
    return lock_refusal(board, player, Activity.ATTACK, attacker) or attack_target_refusal(player, target)


def attack_targets(player: Player) -> list[Piece | None]:
    return [*player.opponent.monsters] or [None]


def attack_target_refusal(player: Player, target: Piece | None) -> Refusal | None:
    if target in attack_targets(player):
        return None
    if target is None:
        return Refusal(Rule.ATTACK_TARGET, f"{player.opponent} controls a monster.")
    return Refusal(Rule.ATTACK_TARGET, f"{target} is not a monster that {player.opponent} controls.")
