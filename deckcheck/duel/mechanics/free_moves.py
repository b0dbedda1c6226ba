"""The moves with which a player carries out what no script does. The card's text is theirs to honour."""

from collections.abc import Iterator
from dataclasses import dataclass

from deckcheck.core.card import Card, Kind
from deckcheck.core.message import Message
from deckcheck.duel.mechanics import moves, summons
from deckcheck.duel.mechanics.endings import gain_life, inflict, lose_life
from deckcheck.duel.mechanics.limits import did, negate
from deckcheck.duel.mechanics.materials import room_refusal
from deckcheck.duel.state.actions import Action, FreeMove, Verb
from deckcheck.duel.state.board import Board, Link, Piece, Player
from deckcheck.duel.state.decisions import Decision, Flow
from deckcheck.duel.state.rules import Refusal, Rule
from deckcheck.duel.state.script import Script
from deckcheck.duel.state.zones import spell_zone
from deckcheck.duel.terms import Activity, Place, Timing

DESTINATIONS = {
    FreeMove.SEARCH: (Place.HAND,),
    FreeMove.SEND: (Place.GRAVEYARD,),
    FreeMove.DESTROY: (Place.GRAVEYARD, Place.BANISHED),
    FreeMove.BANISH: (Place.BANISHED,),
    FreeMove.RETURN: (Place.DECK,),
    FreeMove.SUMMON: (Place.MONSTER_ZONE,),
    FreeMove.PLACE: (Place.SPELL_ZONE, Place.FIELD_ZONE),
    FreeMove.ATTACH: (Place.MATERIALS,),
}
"""The moves that take a card, and the places from which they cannot take it."""
_TOKENS = (FreeMove.TOKEN, FreeMove.TUNER_TOKEN)


@dataclass
class ByHand(Decision):
    """An effect with no script is resolving: its player makes free moves, then passes."""

    def actions(self) -> Iterator[Action]:
        yield Action(Verb.PASS, self.player.number)

    def refusal(self, action: Action) -> Refusal | None:
        if action.verb is Verb.FREE_MOVE:
            return free_move_refusal(self.board, self.player, action)
        return None if action.verb is Verb.PASS else self.pending()


def resolve_by_hand(board: Board, link: Link) -> Flow[None]:
    board.tell(
        "by-hand",
        Message(
            "{card} has no script: {player} carries out its effect with free moves.",
            card=link.piece.name,
            player=link.player.name,
        ),
    )
    prompt = Message("carry out the effect of {card} with free moves", card=link.piece.name)
    while (action := (yield ByHand(board, link.player, prompt))).verb is Verb.FREE_MOVE:
        yield from make_free_move(board, link.player, action)


def free_move_refusal(board: Board, player: Player, action: Action) -> Refusal | None:
    if action.option not in tuple(FreeMove):
        return Refusal(
            Rule.INVALID_CHOICE, Message("There is no free move {move}.", move=repr(action.option))
        )
    move = FreeMove(action.option)
    if move in DESTINATIONS:
        if action.card is None:
            return Refusal(Rule.INVALID_CHOICE, Message("The free move `{move}` needs a card.", move=move))
        host = None if action.target is None else board.pieces[action.target]
        return _card_refusal(board, player, move, board.pieces[action.card], host)
    if move is not FreeMove.NEGATE and move is not FreeMove.LIFE and action.amount < 1:
        return Refusal(
            Rule.INVALID_CHOICE, Message("The free move `{move}` needs a number above 0.", move=move)
        )
    if move in _TOKENS:
        token = _token(board, player, move, action.amount)
        return summons.special_lock_refusal(board, player, token) or room_refusal(board, player, token)
    return summons.lock_refusal(board, player, Activity.DRAW) if move is FreeMove.DRAW else None


def _token(board: Board, player: Player, move: FreeMove, level: int) -> Piece:
    """It is not on the board yet."""
    is_tuner = move is FreeMove.TUNER_TOKEN
    types = frozenset({"normal", "tuner"} if is_tuner else {"normal"})
    name = (
        Message("Level {level} Tuner Token", level=level)
        if is_tuner
        else Message("Level {level} Token", level=level)
    )
    card = Card(str(name), None, Kind.TOKEN, types, level=level, atk=0, defense=0)
    token = Piece(len(board.pieces), card, Script(), player, Place.GONE)
    token.token_name = name
    return token


def _card_refusal(
    board: Board, player: Player, move: FreeMove, piece: Piece, host: Piece | None
) -> Refusal | None:
    if piece.place is Place.GONE or (
        piece.card.kind is Kind.TOKEN and move in (FreeMove.PLACE, FreeMove.ATTACH)
    ):
        return Refusal(Rule.WRONG_PLACE, Message("{card} only exists in a Monster Zone.", card=piece.name))
    if piece.place in DESTINATIONS[move]:
        return Refusal(
            Rule.WRONG_PLACE, Message("{card} is already in {place}.", card=piece.name, place=piece.place.the)
        )
    if move is FreeMove.SUMMON:
        if piece.card.kind is Kind.SPELL:
            return Refusal(Rule.WRONG_CARD_TYPE, Message("{card} is a Spell.", card=piece.name))
        return summons.special_lock_refusal(board, player, piece) or room_refusal(board, player, piece)
    if move is FreeMove.PLACE and spell_zone(board, player, piece.card) is None:
        return Refusal(Rule.NO_ZONE, Message("{player} has no free Spell & Trap Zone.", player=player.name))
    if move is FreeMove.ATTACH and (not host or host is piece or host.place is not Place.MONSTER_ZONE):
        return Refusal(
            Rule.WRONG_PLACE,
            Message("{card} can only go beneath another monster on the field.", card=piece.name),
        )
    return None


def make_free_move(board: Board, player: Player, action: Action) -> Flow[None]:
    moves.move_on(board)
    board.has_acted = True
    move = FreeMove(action.option)
    if move in _TOKENS:
        token = _token(board, player, move, action.amount)
        board.pieces.append(token)
        player.piles[Place.GONE].append(token)
        yield from summons.special_summon(board, player, token)
        summons.succeed(board, token)
        return
    if action.card is None or move not in DESTINATIONS:
        _move_no_card(board, player, move, action.amount)
        return
    piece = board.pieces[action.card]
    board.tell(
        "free-move",
        Message("Free move: {move} {card}, from {place}.", move=move, card=piece.name, place=piece.place.the),
    )
    was_in_deck = piece.place is Place.DECK
    if move is FreeMove.SUMMON:
        yield from summons.special_summon(board, player, piece)
        summons.succeed(board, piece)
    else:
        _move_card(board, player, move, piece, None if action.target is None else board.pieces[action.target])
    if was_in_deck:
        moves.shuffle(board, piece.owner)


def _move_no_card(board: Board, player: Player, move: FreeMove, amount: int) -> None:
    if move is FreeMove.DRAW:
        did(board, player, Activity.DRAW)
        moves.draw(board, player, amount, "effect")
    elif move is FreeMove.MILL:
        for piece in moves.top_of_deck(player, amount):
            moves.send(board, piece, "effect")
    elif move is FreeMove.DAMAGE:
        inflict(board, [player.opponent], amount)
    elif move is FreeMove.LIFE:
        (gain_life if amount > 0 else lose_life)(board, player, abs(amount))
    else:
        negate(board)


def _move_card(board: Board, player: Player, move: FreeMove, piece: Piece, host: Piece | None) -> None:
    if move is FreeMove.SEARCH:
        moves.add_to_hand(board, piece, "effect")
    elif move is FreeMove.SEND:
        moves.send(board, piece, "effect")
    elif move is FreeMove.DESTROY:
        moves.destroy(board, piece, "effect")
    elif move is FreeMove.BANISH:
        moves.banish(board, piece, "effect")
    elif move is FreeMove.RETURN:
        moves.return_to_deck(board, piece, "shuffle", "effect")
    elif move is FreeMove.PLACE:
        moves.put_spell(board, piece, player, Timing.PLACED, face_up=True)
        board.tell(
            "move", Message("{card} is placed face-up in {place}.", card=piece.name, place=piece.place.the)
        )
    elif host:
        moves.attach(board, piece, host, "effect")
        # Taking away the card that it was bound to destroys the monster.
        if host.place is not Place.MONSTER_ZONE:
            moves.send(board, piece, "rule")
