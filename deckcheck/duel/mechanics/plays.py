"""When a player may summon, Set, change a position, enter the Battle Phase or attack."""

from collections.abc import Iterator

from deckcheck.core.card import Kind
from deckcheck.core.message import Message, Plural
from deckcheck.duel.mechanics.activation import use_refusal
from deckcheck.duel.mechanics.materials import (
    FROM_THE_FIELD,
    Making,
    Recipe,
    is_possible,
    room_refusal,
    tribute_choice,
    tributes_now,
)
from deckcheck.duel.mechanics.summons import (
    can_be_made,
    lock_refusal,
    needs_its_own_summon,
    special_lock_refusal,
)
from deckcheck.duel.state.board import Board, Link, Piece, Player
from deckcheck.duel.state.lasting import ExtraNormalSummon
from deckcheck.duel.state.rules import Refusal, Rule
from deckcheck.duel.state.selection import affecting
from deckcheck.duel.state.zones import spell_zone
from deckcheck.duel.terms import Activity, Place

_UNSEEN = (Place.HAND, Place.DECK, Place.EXTRA_DECK)


def _elsewhere(piece: Piece, place: Place) -> Refusal | None:
    if piece.place is place:
        return None
    return Refusal(
        Rule.WRONG_PLACE,
        Message(
            "{card} is in {place}, not in {needed}.", card=piece.name, place=piece.place.the, needed=place.the
        ),
    )


def has_extra_summon(board: Board, player: Player, piece: Piece) -> bool:
    grants = affecting(board, ExtraNormalSummon, piece)
    return not board.this_turn.has_summoned_again and any(link.player is player for link, _ in grants)


def normal_summon_refusal(
    board: Board,
    player: Player,
    piece: Piece,
    *,
    is_set: bool = False,
    is_free: bool = False,
    needed: int | None = None,
) -> Refusal | None:
    """One that an effect makes `is_free`, and is not the turn's."""
    is_barred = needs_its_own_summon(piece) or not piece.script.summoning.is_normal_summonable
    if piece.card.kind is not Kind.MONSTER or is_barred:
        return Refusal(
            Rule.WRONG_CARD_TYPE,
            Message("{card} cannot be Normal Summoned or Set as a monster.", card=piece.name),
        )
    if refusal := _elsewhere(piece, Place.HAND):
        return refusal
    if (
        board.this_turn.has_normal_summoned
        and not is_free
        and (is_set or not has_extra_summon(board, player, piece))
    ):
        return Refusal(
            Rule.ONE_NORMAL_SUMMON, Message("{player} has already used it this turn.", player=player.name)
        )
    if refusal := lock_refusal(
        board, player, Activity.SET if is_set else Activity.NORMAL_SUMMON, piece, "normal"
    ):
        return refusal
    needed = tributes_now(board, piece, is_set=is_set) if needed is None else needed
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
    choice = tribute_choice(board, player, piece, needed)
    if is_possible(choice) if needed else not room_refusal(board, player, piece):
        return None
    return room_refusal(board, player, piece) or choice.refusal(choice.choosing(choice.candidates))


def set_refusal(board: Board, player: Player, piece: Piece) -> Refusal | None:
    if piece.card.kind not in (Kind.SPELL, Kind.TRAP):
        return normal_summon_refusal(board, player, piece, is_set=True)
    if spell_zone(board, player, piece.card) is None:
        return Refusal(Rule.NO_ZONE, Message("{player} has no free Spell & Trap Zone.", player=player.name))
    return _elsewhere(piece, Place.HAND) or lock_refusal(board, player, Activity.SET, piece)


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
        return lock_refusal(board, piece.controller, Activity.CHANGE_POSITION, piece)
    return Refusal(Rule.POSITION_CHANGE, reason)


def own_procedures(board: Board, piece: Piece) -> Iterator[tuple[Link, Refusal | None]]:
    """The scripted ways in which the card summons with no Chain from where it is, and why each cannot now."""
    for effect in piece.script.procedures:
        if piece.place in effect.places and piece.face_up == (piece.place not in _UNSEEN):
            link = Link.of(piece, effect)
            yield link, use_refusal(board, link)


def method_of(piece: Piece) -> str | None:
    if piece.place is not Place.EXTRA_DECK or piece.face_up or not piece.script.summoning.has_method:
        return None
    return next((method for method in FROM_THE_FIELD if method in piece.card.types), None)


def special_summon_refusal(board: Board, player: Player, piece: Piece) -> Refusal | None:
    refusal = None
    for _, refusal in own_procedures(board, piece):
        if refusal is None:
            return None
    if method := method_of(piece):
        return method_refusal(board, player, piece, method)
    return refusal or Refusal(
        Rule.WRONG_CARD_TYPE, Message("{card} needs a Spell or an effect to summon it.", card=piece.name)
    )


def may_special_summon(board: Board, player: Player, piece: Piece) -> bool:
    """The same, with no reason to find."""
    if any(refusal is None for _, refusal in own_procedures(board, piece)):
        return True
    method = method_of(piece)
    return method is not None and can_be_made(board, player, piece, Recipe(method))


def method_refusal(board: Board, player: Player, piece: Piece, method: str) -> Refusal | None:
    if refusal := special_lock_refusal(board, player, piece, method):
        return refusal
    choice = Making(board, player, piece, Recipe(method)).choice()
    if is_possible(choice):
        return None
    # What is wrong with using every monster at hand is usually what is wrong with any of them.
    refusal = choice.refusal(choice.choosing(choice.candidates)) if choice.candidates else None
    return refusal or Refusal(
        Rule.MATERIALS,
        Message("{player} controls no face-up materials for {card}.", player=player.name, card=piece.name),
    )
