"""Moving cards, and noting the triggers that this meets."""

from collections.abc import Iterable
from enum import Enum, auto

from deckcheck.core.card import Kind
from deckcheck.core.message import Message
from deckcheck.duel.mechanics.endings import end
from deckcheck.duel.state.board import Board, Link, Piece, Player, Tracked, Trigger, names_of
from deckcheck.duel.state.selection import is_awaited, is_muted
from deckcheck.duel.state.zones import place_of_spell, spell_zone
from deckcheck.duel.terms import FIELD, Name, Place, Position, Timing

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


_DESTROYED = (Sent.DESTROYED, Sent.DESTROYED_BY_BATTLE)


def happen(board: Board, trigger: Trigger) -> None:
    board.latest.append(trigger)
    for piece in board.watchers:
        for effect in piece.script.trigger_effects:
            if piece.place in effect.places and (piece.face_up or piece.place in _UNSEEN):
                link = Link.of(piece, effect, trigger)
                is_noted = any((met.source, met.effect) == (link.source, effect) for met in board.triggered)
                if not is_noted and any(is_awaited(board, link, when, trigger) for when in effect.when):
                    board.triggered.append(link)


def happen_to(board: Board, piece: Piece, timing: Timing, *how: str, origin: Place | None = None) -> None:
    happen(board, Trigger(timing, piece.controller, Tracked.of(piece), how, origin))


def move_on(board: Board) -> None:
    """Something new is about to happen, so what came before is no longer the last thing."""
    board.latest = []


def move(board: Board, piece: Piece, place: Place, controller: Player | None = None) -> None:
    """Put a card on top of a pile. It forgets all that applied to it where it was."""
    origin, old, new = piece.place, piece.controller, controller or piece.owner
    pile = old.piles[origin]
    if pile[-1] is piece:
        pile.pop()
    else:
        pile.remove(piece)
    new.piles[place].append(piece)
    piece.place, piece.controller, piece.host = place, new, None
    piece.moves += 1
    piece.face_up = place not in _UNSEEN
    if origin in FIELD:
        _leave_field(board, piece, old if origin is Place.MONSTER_ZONE else None)
    elif origin is Place.DECK and place is Place.HAND:
        new.seen[piece] = piece.card


def _leave_field(board: Board, piece: Piece, monster_of: Player | None) -> None:
    piece.defending = piece.is_pending = piece.is_marked = False
    piece.changed_on = piece.attacked_on = piece.negated_on = 0
    piece.boosts = ()
    if monster_of:
        monster_of.lineup_changes += 1
        _release(board, piece)
        for material in board.materials_of(piece):
            send(board, material, "rule")


def _release(board: Board, monster: Piece) -> None:
    """An Equip Spell is destroyed when its monster leaves the field or turns face-down."""
    for piece in [piece for piece in board.on_field() if piece.host is monster]:
        piece.host = None
        if "equip" in piece.card.types:
            destroy(board, piece, "rule")


def _bound_with(board: Board, piece: Piece, *, destroyed: bool) -> list[Piece]:
    """What is destroyed when this card leaves: the monster that it summoned, or the card that summoned it."""
    if not piece.is_on_field:
        return []
    if piece.host:
        return [] if "equip" in piece.card.types or is_muted(board, piece) else [piece.host]
    binders = [other for other in board.on_field() if other.host is piece and "equip" not in other.card.types]
    return [binder for binder in binders if destroyed and not is_muted(board, binder)]


def remove(board: Board, piece: Piece, place: Place, text: Message, *, destroyed: bool = False) -> None:
    """Take a card to a place off the field."""
    bound = _bound_with(board, piece, destroyed=destroyed)
    if piece.card.kind is Kind.TOKEN and piece.is_on_field:
        place = Place.GONE
        text = (
            Message("{card} is destroyed.", card=piece.name)
            if destroyed
            else Message("{card} leaves the field.", card=piece.name)
        )
    board.tell("destroy" if destroyed else "move", text, (piece,))
    if place in _UNSEEN:
        piece.was_summoned_properly = False
    move(board, piece, place)
    for other in bound:
        destroy(board, other, "effect")


def send(board: Board, piece: Piece, *how: str, way: Sent = Sent.PLAINLY) -> bool:
    origin = piece.place
    if origin is Place.GRAVEYARD:
        return False
    destroyed = way in _DESTROYED
    if origin in FIELD and "pendulum" in piece.card.types and not piece.is_pending:
        remove(board, piece, Place.EXTRA_DECK, _to_the_extra_deck(piece.name, way), destroyed=destroyed)
        piece.face_up = True
        return True
    # A card whose summon or activation is negated never was on the field.
    from_where = None if piece.is_pending else origin
    remove(board, piece, Place.GRAVEYARD, _to_the_graveyard(piece.name, way), destroyed=destroyed)
    if piece.place is Place.GRAVEYARD:
        happen_to(board, piece, Timing.SENT_TO_GRAVEYARD, *how, origin=from_where)
    return True


def _to_the_graveyard(card: Name, way: Sent) -> Message:
    match way:
        case Sent.PLAINLY:
            return Message("{card} is sent to the Graveyard.", card=card)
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
        case Sent.PLAINLY:
            return Message("{card} is sent, and goes face-up to the Extra Deck.", card=card)
        case Sent.DISCARDED | Sent.FOR_THE_HAND_LIMIT:
            return Message("{card} is discarded, and goes face-up to the Extra Deck.", card=card)
        case Sent.TRIBUTED:
            return Message("{card} is Tributed, and goes face-up to the Extra Deck.", card=card)
        case Sent.DESTROYED | Sent.DESTROYED_BY_BATTLE:
            return Message("{card} is destroyed, and goes face-up to the Extra Deck.", card=card)


def destroy(board: Board, piece: Piece, how: str) -> bool:
    origin = piece.place
    if origin in _OUT_OF_REACH:
        return False
    send(board, piece, how, way=Sent.DESTROYED_BY_BATTLE if how == "battle" else Sent.DESTROYED)
    happen_to(board, piece, Timing.DESTROYED, how, origin=origin)
    return True


def banish(board: Board, piece: Piece, *, face_down: bool = False) -> bool:
    if piece.place is Place.BANISHED:
        return False
    text = (
        Message("{card} is banished face-down.", card=piece.name)
        if face_down
        else Message("{card} is banished.", card=piece.name)
    )
    remove(board, piece, Place.BANISHED, text)
    piece.face_up = not face_down
    return True


def add_to_hand(board: Board, piece: Piece) -> bool:
    if piece.place is Place.HAND or piece.is_marked:
        return False
    if piece.card.is_extra_deck_monster:
        return return_to_deck(board, piece, "top")
    if piece.is_on_field:
        text = Message("{card} returns to {player}'s hand.", card=piece.name, player=piece.owner.name)
    else:
        text = Message("{card} is added to {player}'s hand.", card=piece.name, player=piece.owner.name)
    remove(board, piece, Place.HAND, text)
    return True


def return_to_deck(board: Board, piece: Piece, to: str) -> bool:
    if piece.is_marked:
        return False
    if piece.card.is_extra_deck_monster:
        remove(board, piece, Place.EXTRA_DECK, Message("{card} returns to the Extra Deck.", card=piece.name))
        return True
    if to == "shuffle":
        text = Message("{card} is shuffled into the Deck.", card=piece.name)
    elif to == "top":
        text = Message("{card} goes to the top of the Deck.", card=piece.name)
    else:
        text = Message("{card} goes to the bottom of the Deck.", card=piece.name)
    remove(board, piece, Place.DECK, text)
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


def draw(board: Board, player: Player, count: int) -> None:
    drawn = top_of_deck(player, count)
    for piece in drawn:
        move(board, piece, Place.HAND)
    if drawn:
        board.tell(
            "draw", Message("{player} draws {cards}.", player=player.name, cards=names_of(drawn)), drawn
        )
    if len(drawn) < count:
        end(player.opponent, "deck-out", Message("{player} must draw from an empty Deck", player=player.name))


def put_monster(board: Board, piece: Piece, player: Player, zone: int, position: Position) -> None:
    move(board, piece, Place.MONSTER_ZONE, player)
    piece.zone, piece.placed_on, piece.applies_since = zone, board.turn, len(board.log)
    piece.take_position(position)
    player.lineup_changes += 1


def put_spell(board: Board, piece: Piece, player: Player, *, face_up: bool) -> bool:
    """Put a card in a Spell & Trap Zone, or in the Field Zone in place of the player's old Field Spell."""
    zone, place = spell_zone(board, player, piece.card), place_of_spell(piece.card)
    if zone is None:
        return False
    if place is Place.FIELD_ZONE:
        clear_field_zone(board, [old for old in player.field_spells if old is not piece])
    move(board, piece, place, player)
    piece.zone, piece.placed_on, piece.face_up = zone, board.turn, face_up
    return True


def clear_field_zone(board: Board, old_spells: Iterable[Piece]) -> None:
    for old in old_spells:
        if board.play.one_field_spell:
            destroy(board, old, "rule")
        else:
            send(board, old, "rule")


def set_spell(board: Board, piece: Piece, player: Player) -> bool:
    is_set = piece.card.kind is not Kind.MONSTER and put_spell(board, piece, player, face_up=False)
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
        piece.boosts, piece.negated_on = (), 0
        _release(board, piece)
    elif was_face_down:
        piece.applies_since = len(board.log)
        if not quietly:
            happen_to(board, piece, Timing.FLIPPED)
    return True
