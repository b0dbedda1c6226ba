"""When a player may summon, Set, change a position, enter the Battle Phase or attack."""

from deckcheck.core.card import Kind
from deckcheck.core.message import Message, Plural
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
    return Refusal(
        Rule.WRONG_PLACE,
        Message(
            "{card} is in {place}, not in {needed}.", card=piece.name, place=piece.place.the, needed=place.the
        ),
    )


def normal_summon_refusal(board: Board, player: Player, piece: Piece) -> Refusal | None:
    if piece.card.kind is not Kind.MONSTER or needs_its_own_summon(piece):
        return Refusal(
            Rule.WRONG_CARD_TYPE,
            Message("{card} cannot be Normal Summoned or Set as a monster.", card=piece.name),
        )
    if refusal := _elsewhere(piece, Place.HAND):
        return refusal
    if board.this_turn.has_normal_summoned:
        return Refusal(
            Rule.ONE_NORMAL_SUMMON, Message("{player} has already used it this turn.", player=player.name)
        )
    needed = tributes_needed(piece)
    if len(player.monsters) < needed:
        reason = Plural(
            "{card} needs {count} Tribute, and {player} controls {monsters}.",
            "{card} needs {count} Tributes, and {player} controls {monsters}.",
            needed,
            card=piece.name,
            player=player.name,
            monsters=len(player.monsters),
        )
        return Refusal(Rule.TRIBUTES, reason)
    return None if is_possible(tribute_choice(board, player, piece)) else room_refusal(board, player, piece)


def set_refusal(board: Board, player: Player, piece: Piece) -> Refusal | None:
    if piece.card.kind not in (Kind.SPELL, Kind.TRAP):
        return normal_summon_refusal(board, player, piece)
    if spell_zone(board, player, piece.card) is None:
        return Refusal(Rule.NO_ZONE, Message("{player} has no free Spell & Trap Zone.", player=player.name))
    return _elsewhere(piece, Place.HAND)


def flip_summon_refusal(board: Board, player: Player, piece: Piece) -> Refusal | None:
    if piece.place is Place.MONSTER_ZONE and piece.face_up:
        return Refusal(Rule.POSITION_CHANGE, Message("{card} is already face-up.", card=piece.name))
    return _turning_refusal(board, piece)


def position_refusal(board: Board, player: Player, piece: Piece) -> Refusal | None:
    if piece.place is Place.MONSTER_ZONE and not piece.face_up:
        return Refusal(Rule.POSITION_CHANGE, Message("{card} is face-down: Flip Summon it.", card=piece.name))
    return _turning_refusal(board, piece)


def _turning_refusal(board: Board, piece: Piece) -> Refusal | None:
    if refusal := _elsewhere(piece, Place.MONSTER_ZONE):
        return refusal
    if "link" in piece.card.types:
        reason = Message("{card} is a Link Monster.", card=piece.name)
    elif piece.placed_on == board.turn:
        reason = Message("{card} arrived or was Set this turn.", card=piece.name)
    elif piece.attacked_on == board.turn:
        reason = Message("{card} attacked this turn.", card=piece.name)
    elif piece.changed_on == board.turn:
        reason = Message("{card} already changed position this turn.", card=piece.name)
    else:
        return None
    return Refusal(Rule.POSITION_CHANGE, reason)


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
        return refusal or Refusal(
            Rule.WRONG_CARD_TYPE, Message("{card} needs a Spell or an effect to summon it.", card=piece.name)
        )
    choice = material_choice(board, player, piece, method)
    if is_possible(choice):
        return None
    # What is wrong with using every monster at hand is usually what is wrong with any of them.
    refusal = choice.refusal(choice.choosing(choice.candidates)) if choice.candidates else None
    return refusal or Refusal(
        Rule.MATERIALS,
        Message("{player} controls no face-up materials for {card}.", player=player.name, card=piece.name),
    )


def battle_phase_refusal(board: Board, player: Player) -> Refusal | None:
    if player is not board.turn_player or board.moment is not Moment.MAIN_PHASE_1:
        return Refusal(
            Rule.ONE_BATTLE_PHASE,
            Message("This is {player}'s {moment}.", player=board.turn_player.name, moment=board.moment.label),
        )
    if board.turn == 1:
        return Refusal(Rule.FIRST_TURN_BATTLE, Message("This is turn 1."))
    return window_refusal(board)


def attack_refusal(board: Board, player: Player, attacker: Piece, target: Piece | None) -> Refusal | None:
    if board.turn == 1:
        return Refusal(Rule.FIRST_TURN_BATTLE, Message("This is turn 1."))
    if player is not board.turn_player or board.moment is not Moment.BATTLE_STEP:
        return Refusal(
            Rule.BATTLE_STEP_ONLY,
            Message("This is {player}'s {moment}.", player=board.turn_player.name, moment=board.moment.label),
        )
    if refusal := window_refusal(board) or _elsewhere(attacker, Place.MONSTER_ZONE):
        return refusal
    if attacker.position is not Position.ATTACK:
        return Refusal(
            Rule.ATTACK_POSITION,
            Message("{attacker} is in {position}.", attacker=attacker.name, position=attacker.position.label),
        )
    if attacker.attacked_on == board.turn:
        return Refusal(Rule.ONE_ATTACK, Message("{attacker} has already attacked.", attacker=attacker.name))
    return lock_refusal(board, player, Activity.ATTACK, attacker) or attack_target_refusal(player, target)


def attack_targets(player: Player) -> list[Piece | None]:
    return [*player.opponent.monsters] or [None]


def attack_target_refusal(player: Player, target: Piece | None) -> Refusal | None:
    if target in attack_targets(player):
        return None
    if target is None:
        return Refusal(
            Rule.ATTACK_TARGET, Message("{opponent} controls a monster.", opponent=player.opponent.name)
        )
    return Refusal(
        Rule.ATTACK_TARGET,
        Message(
            "{target} is not a monster that {opponent} controls.",
            target=target.name,
            opponent=player.opponent.name,
        ),
    )
