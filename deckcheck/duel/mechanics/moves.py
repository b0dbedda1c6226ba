"""Moving cards, and noting the triggers that this meets."""

from collections.abc import Iterable
from enum import Enum, auto

from deckcheck.core.card import Kind
from deckcheck.core.message import Message
from deckcheck.duel.mechanics.endings import end
from deckcheck.duel.mechanics.triggers import happen, happen_to
from deckcheck.duel.state.board import Board, Piece, Player, Tracked, Trigger, names_of
from deckcheck.duel.state.faces import Face
from deckcheck.duel.state.lasting import Redirect
from deckcheck.duel.state.selection import affecting, is_muted
from deckcheck.duel.state.zones import place_of_spell, spell_zone
from deckcheck.duel.terms import FIELD, Name, Place, Position, Timing

WITH_ITS_MONSTER = "with-its-monster"
"""Why an equip goes to the Graveyard when its monster does."""
WHILE_EQUIPPED, WITH_MATERIAL = "while-equipped", "with-material"

_OUT_OF_REACH = (Place.GRAVEYARD, Place.BANISHED)
_UNSEEN = (Place.DECK, Place.HAND, Place.EXTRA_DECK)


class Sent(Enum):
    """The ways to the Graveyard."""

    PLAINLY = auto()
    DISCARDED = auto()
    FOR_THE_HAND_LIMIT = auto()
    TRIBUTED = auto()
    DESTROYED = auto()
    DESTROYED_BY_BATTLE = auto()
    DETACHED = auto()


_TIMINGS = {
    Sent.PLAINLY: (),
    Sent.DISCARDED: (Timing.DISCARDED,),
    Sent.FOR_THE_HAND_LIMIT: (Timing.DISCARDED,),
    Sent.TRIBUTED: (Timing.TRIBUTED,),
    Sent.DESTROYED: (Timing.DESTROYED,),
    Sent.DESTROYED_BY_BATTLE: (Timing.DESTROYED,),
    Sent.DETACHED: (Timing.DETACHED,),
}
_DRAWN = (Timing.MOVED, Timing.ADDED_TO_HAND, Timing.DRAWN)
_ON_ARRIVAL = {
    Place.GRAVEYARD: (Timing.SENT_TO_GRAVEYARD,),
    Place.BANISHED: (Timing.BANISHED,),
    Place.HAND: (Timing.ADDED_TO_HAND,),
    Place.DECK: (Timing.RETURNED_TO_DECK,),
    Place.EXTRA_DECK: (Timing.RETURNED_TO_DECK,),
}


def move_on(board: Board) -> None:
    """Something new is about to happen, so what came before is no longer the last thing."""
    board.latest = []


def _has_arrived(board: Board, piece: Piece) -> bool:
    """A card whose summon or activation is negated never was on the field. One that is only removed was."""
    return not piece.is_pending or any(link.piece is piece and not link.is_negated for link in board.chain)


def _move(board: Board, piece: Piece, place: Place, controller: Player | None = None) -> Trigger:
    """Put a card on top of a pile. It forgets all that applied to it where it was.

    The caller lets the event happen, once the card is as it will stay.
    """
    origin, old, new = piece.place, piece.controller, controller or piece.owner
    came_from, was_face_up = origin if _has_arrived(board, piece) else None, piece.face_up
    pile = old.piles[origin]
    if pile[-1] is piece:
        pile.pop()
    else:
        pile.remove(piece)
    new.piles[place].append(piece)
    piece.place, piece.controller = place, new
    piece.moves += 1
    piece.face_up = place not in _UNSEEN
    timings: tuple[Timing, ...] = (Timing.MOVED, *_ON_ARRIVAL.get(place, ()))
    if origin is Place.DECK:
        if place is Place.HAND:
            new.seen[piece] = piece.card
    else:
        piece.host, piece.role, piece.uses = None, None, ()
        if origin is not Place.MONSTER_ZONE:
            piece.summon = None
    if origin in FIELD:
        _leave_field(board, piece, old if origin is Place.MONSTER_ZONE else None)
        if came_from and place not in (*FIELD, Place.MATERIALS):
            timings += (Timing.LEFT_FIELD,)
    subject = Tracked(piece, piece.moves)
    return Trigger(timings, new, subject, (), came_from, old, place, was_face_up, board.acting)


def _moved(
    board: Board, move: Trigger, *timings: Timing, how: tuple[str, ...] = (), others: tuple[Piece, ...] = ()
) -> None:
    by = move.by if "rule" not in how else None
    happen(board, Trigger(move.timings + timings, move.player, move.subject, how, *move[4:8], by, others))


def _leave_field(board: Board, piece: Piece, monster_of: Player | None) -> None:
    piece.defending = piece.is_pending = piece.is_marked = False
    piece.changed_on = piece.attacked_on = 0
    piece.counters = ()
    if monster_of:
        monster_of.lineup_changes += 1
        _release(board, piece)
        for material in board.materials_of(piece):
            send(board, material, "rule")


def is_equip(piece: Piece) -> bool:
    return "equip" in (piece.role or piece.card).types


def _release(board: Board, monster: Piece) -> None:
    """An Equip Spell is destroyed when its monster leaves the field or turns face-down."""
    for piece in [piece for piece in board.on_field() if piece.host is monster]:
        piece.host = None
        if is_equip(piece):
            destroy(board, piece, "rule", *[WITH_ITS_MONSTER] * (monster.place is Place.GRAVEYARD))


def _bound_with(board: Board, piece: Piece, *, destroyed: bool) -> list[Piece]:
    """What is destroyed when this card leaves: the monster that it summoned, or the card that summoned it."""
    if not piece.is_on_field:
        return []
    if piece.host:
        return [] if is_equip(piece) or is_muted(board, piece) else [piece.host]
    binders = [other for other in board.on_field() if other.host is piece and not is_equip(other)]
    return [binder for binder in binders if destroyed and not is_muted(board, binder)]


def destination(board: Board, piece: Piece, place: Place) -> Place:
    """Where a card ends up that would go to this place off the field."""
    if piece.is_on_field and piece.card.kind is Kind.TOKEN:
        return Place.GONE
    is_watched = Redirect in board.in_force or Redirect in board.standing
    for _, redirect in affecting(board, Redirect, piece) if is_watched else ():
        if (
            (piece.is_on_field and place is not Place.MATERIALS)
            if redirect.on_leaving
            else place is Place.GRAVEYARD
        ):
            is_extra = redirect.to is Place.DECK and piece.card.is_extra_deck_monster
            return Place.EXTRA_DECK if is_extra else redirect.to
    is_pendulum = piece.is_on_field and "pendulum" in piece.card.types and _has_arrived(board, piece)
    return Place.EXTRA_DECK if is_pendulum and place is Place.GRAVEYARD else place


def remove(
    board: Board,
    piece: Piece,
    place: Place,
    text: Message,
    *how: str,
    way: Sent = Sent.PLAINLY,
    face_up: bool | None = None,
    holder: Piece | None = None,
) -> None:
    """Take a card to a place off the field. `holder` is the monster that it is a material for."""
    destroyed = Timing.DESTROYED in _TIMINGS[way]
    bound, goes_to = _bound_with(board, piece, destroyed=destroyed), destination(board, piece, place)
    if goes_to is Place.GONE:
        text = (
            Message("{card} is destroyed.", card=piece.name)
            if destroyed
            else Message("{card} leaves the field.", card=piece.name)
        )
    elif goes_to is Place.EXTRA_DECK and place is Place.GRAVEYARD and "pendulum" in piece.card.types:
        text, face_up = _to_the_extra_deck(piece.name, way), True
    elif goes_to is not place:
        text = Message("{card} goes to {place} instead.", card=piece.name, place=goes_to.the)
    board.tell("destroy" if destroyed else "move", text, (piece,))
    if goes_to in _UNSEEN and not face_up:
        piece.was_summoned_properly = False
    if piece.host and not holder and is_equip(piece) and piece.is_on_field:
        how, holder = (*how, WHILE_EQUIPPED), piece.host
    elif "xyz" in piece.card.types and board.materials_of(piece):
        how = (*how, WITH_MATERIAL)
    move = _move(board, piece, goes_to)
    if goes_to is Place.DECK and place is not Place.DECK:
        put_at_bottom(piece.owner, [piece])
    elif face_up is not None:
        piece.face_up = face_up and (goes_to not in _UNSEEN or "pendulum" in piece.card.types)
    if goes_to is Place.MATERIALS:
        piece.host = holder
    for other in bound:
        destroy(board, other, "effect")
    used = (Timing.USED_AS_MATERIAL,) if "material" in how else ()
    _moved(board, move, *_TIMINGS[way], *used, how=how, others=(holder,) if holder else ())


def send(
    board: Board, piece: Piece, *how: str, way: Sent = Sent.PLAINLY, holder: Piece | None = None
) -> bool:
    if piece.place is Place.GRAVEYARD:
        return False
    remove(board, piece, Place.GRAVEYARD, _to_the_graveyard(piece.name, way), *how, way=way, holder=holder)
    return True


def attach(board: Board, piece: Piece, host: Piece, *how: str, with_materials: bool = False) -> None:
    for material in board.materials_of(piece) if with_materials else ():
        material.host = host
    text = Message("{card} goes beneath {host}.", card=piece.name, host=host.name)
    remove(board, piece, Place.MATERIALS, text, *how, holder=host)


def _to_the_graveyard(card: Name, way: Sent) -> Message:
    match way:
        case Sent.PLAINLY:
            return Message("{card} is sent to the Graveyard.", card=card)
        case Sent.DETACHED:
            return Message("{card} is detached.", card=card)
        case Sent.FOR_THE_HAND_LIMIT:
            return Message("{card} is discarded for the hand limit.", card=card)
        case Sent.DISCARDED:
            return Message("{card} is discarded.", card=card)
        case Sent.TRIBUTED:
            return Message("{card} is Tributed.", card=card)
        case Sent.DESTROYED:
            return Message("{card} is destroyed.", card=card)
        case Sent.DESTROYED_BY_BATTLE:
            return Message("{card} is destroyed by battle.", card=card)


def _to_the_extra_deck(card: Name, way: Sent) -> Message:
    match way:
        case Sent.PLAINLY | Sent.DETACHED:
            return Message("{card} is sent, and goes face-up to the Extra Deck.", card=card)
        case Sent.DISCARDED | Sent.FOR_THE_HAND_LIMIT:
            return Message("{card} is discarded, and goes face-up to the Extra Deck.", card=card)
        case Sent.TRIBUTED:
            return Message("{card} is Tributed, and goes face-up to the Extra Deck.", card=card)
        case Sent.DESTROYED | Sent.DESTROYED_BY_BATTLE:
            return Message("{card} is destroyed, and goes face-up to the Extra Deck.", card=card)


def destroy(board: Board, piece: Piece, *how: str, holder: Piece | None = None) -> bool:
    way = Sent.DESTROYED_BY_BATTLE if "battle" in how else Sent.DESTROYED
    return piece.place not in _OUT_OF_REACH and send(board, piece, *how, way=way, holder=holder)


def banish(
    board: Board, piece: Piece, *how: str, face_down: bool = False, holder: Piece | None = None
) -> bool:
    if piece.place is Place.BANISHED:
        return False
    text = (
        Message("{card} is banished face-down.", card=piece.name)
        if face_down
        else Message("{card} is banished.", card=piece.name)
    )
    remove(board, piece, Place.BANISHED, text, *how, face_up=not face_down, holder=holder)
    return True


def add_to_hand(board: Board, piece: Piece, *how: str) -> bool:
    if piece.place is Place.HAND or piece.is_marked:
        return False
    if piece.card.is_extra_deck_monster:
        return return_to_deck(board, piece, "top", *how)
    if piece.is_on_field:
        text = Message("{card} returns to {player}'s hand.", card=piece.name, player=piece.owner.name)
    else:
        text = Message("{card} is added to {player}'s hand.", card=piece.name, player=piece.owner.name)
    remove(board, piece, Place.HAND, text, *how)
    return True


def return_to_deck(board: Board, piece: Piece, to: str, *how: str, holder: Piece | None = None) -> bool:
    """`to` is `top`, `bottom`, `shuffle` or, for a Pendulum Monster, `extra-deck`."""
    if piece.is_marked:
        return False
    if piece.card.is_extra_deck_monster or to == "extra-deck":
        text = Message("{card} returns to the Extra Deck.", card=piece.name)
        remove(board, piece, Place.EXTRA_DECK, text, *how, face_up=to == "extra-deck", holder=holder)
        return True
    if to == "shuffle":
        text = Message("{card} is shuffled into the Deck.", card=piece.name)
    elif to == "top":
        text = Message("{card} goes to the top of the Deck.", card=piece.name)
    else:
        text = Message("{card} goes to the bottom of the Deck.", card=piece.name)
    remove(board, piece, Place.DECK, text, *how, holder=holder)
    if to == "shuffle":
        shuffle(board, piece.owner)
    elif to == "bottom" and piece.place is Place.DECK:
        put_at_bottom(piece.owner, [piece])
    return True


def put_at_bottom(player: Player, pieces: list[Piece]) -> None:
    player.deck[:] = pieces + [piece for piece in player.deck if piece not in pieces]


def shuffle(board: Board, player: Player) -> None:
    board.random.shuffle(player.deck)


def top_of_deck(player: Player, count: int) -> list[Piece]:
    return player.deck[: -count - 1 : -1]


def draw(board: Board, player: Player, count: int, how: str = "") -> list[Piece]:
    """`how` is `normal` or `effect`. The opening hand has none, and meets no trigger."""
    drawn = top_of_deck(player, count)
    # Trials draw by the million, and a card from the Deck has nothing to forget.
    del player.deck[len(player.deck) - len(drawn) :]
    player.hand += drawn
    for piece in drawn:
        piece.place, piece.moves, player.seen[piece] = Place.HAND, piece.moves + 1, piece.card
    for piece in drawn if how else ():
        subject, ways = Tracked(piece, piece.moves), (how, "draw")
        happen(
            board, Trigger(_DRAWN, player, subject, ways, Place.DECK, player, Place.HAND, False, board.acting)
        )
    if drawn:
        board.tell(
            "draw", Message("{player} draws {cards}.", player=player.name, cards=names_of(drawn)), drawn
        )
    if len(drawn) < count:
        end(player.opponent, "deck-out", Message("{player} must draw from an empty Deck", player=player.name))
    return drawn


def put_monster(board: Board, piece: Piece, player: Player, zone: int, position: Position) -> Trigger:
    move = _move(board, piece, Place.MONSTER_ZONE, player)
    piece.zone, piece.placed_on, piece.applies_since = zone, board.turn, len(board.log)
    piece.take_position(position)
    player.lineup_changes += 1
    _moved(board, move)
    return move


def put_spell(
    board: Board,
    piece: Piece,
    player: Player,
    *timings: Timing,
    face_up: bool,
    role: Face | None = None,
    host: Piece | None = None,
) -> bool:
    """Put a card in a Spell & Trap Zone, or in the Field Zone in place of the player's old Field Spell."""
    as_scale = role is not None and "pendulum" in role.types
    zone, place = spell_zone(board, player, piece.card, as_scale=as_scale), place_of_spell(piece.card)
    if zone is None:
        return False
    if place is Place.FIELD_ZONE:
        clear_field_zone(board, [old for old in player.field_spells if old is not piece])
    move = _move(board, piece, place, player)
    piece.zone, piece.placed_on, piece.face_up = zone, board.turn, face_up
    if role or host:
        piece.role, piece.host, piece.applies_since = role, host, len(board.log)
    _moved(board, move, *timings, others=(host,) if host else ())
    return True


def note_equipping(board: Board, piece: Piece) -> None:
    """Of a card that was already in its zone."""
    if piece.host:
        happen(board, Trigger((Timing.EQUIPPED,), piece.controller, Tracked.of(piece), others=(piece.host,)))


def clear_field_zone(board: Board, old_spells: Iterable[Piece]) -> None:
    for old in old_spells:
        if board.play.one_field_spell:
            destroy(board, old, "rule")
        else:
            send(board, old, "rule")


def set_spell(board: Board, piece: Piece, player: Player) -> bool:
    is_set = piece.card.kind is not Kind.MONSTER and put_spell(
        board, piece, player, Timing.SET, face_up=False
    )
    if is_set:
        board.tell("set", Message("{player} Sets {card}.", player=player.name, card=piece.name), (piece,))
    return is_set


def change_position(board: Board, piece: Piece, position: Position, *, quietly: bool = False) -> bool:
    """With `quietly`, turning face-up meets no trigger."""
    if piece.place is not Place.MONSTER_ZONE or piece.position is position or "link" in piece.card.types:
        return False
    if position is Position.SET and piece.card.kind is Kind.TOKEN:
        return False
    was_face_down = not piece.face_up
    piece.take_position(position)
    board.tell("position", Message("{card} changes to {position}.", card=piece.name, position=position.label))
    if position is Position.SET:
        _forget(board, piece)
        _release(board, piece)
    elif was_face_down:
        piece.applies_since = len(board.log)
        if not quietly:
            happen_to(board, piece, Timing.FLIPPED)
    return True


def _forget(board: Board, piece: Piece) -> None:
    """What effects did to a monster ends when it turns face-down."""
    piece.counters = ()
    board.in_force = {
        family: tuple(
            force._replace(cards=tuple(seen for seen in force.cards if seen != Tracked.of(piece)))
            if force.cards
            else force
            for force in forces
        )
        for family, forces in board.in_force.items()
    }
