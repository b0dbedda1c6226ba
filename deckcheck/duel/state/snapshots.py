"""Keeping a board to come back to, and telling whether two boards offer the same play."""

from collections.abc import Hashable
from copy import copy
from typing import Any, NamedTuple

from deckcheck.duel.state.board import Board, InForce, Link, Piece
from deckcheck.duel.state.selection import forbids
from deckcheck.duel.terms import Place


class SavedBoard(NamedTuple):
    """A board between Chains. It is put back into the same objects, so whatever points at them stays true."""

    board: dict[str, Any]
    pieces: list[dict[str, Any]]
    piles: list[list[list[Piece]]]
    players: list[tuple[int, int, dict[Any, Any]]]
    chance: tuple[Any, ...]


def save(board: Board) -> SavedBoard:
    return SavedBoard(
        _copied(vars(board)),
        [vars(piece).copy() for piece in board.pieces],
        [[pile.copy() for pile in player.piles.values()] for player in board.players],
        [(player.life, player.lineup_changes, player.seen.copy()) for player in board.players],
        board.random.getstate(),
    )


def put_back(board: Board, saved: SavedBoard) -> None:
    board.__dict__ = _copied(saved.board)
    for piece, state in zip(board.pieces, saved.pieces, strict=True):
        if piece.__dict__ != state:
            piece.__dict__ = state.copy()
    for player, piles, own in zip(board.players, saved.piles, saved.players, strict=True):
        for pile, pieces in zip(player.piles.values(), piles, strict=True):
            pile[:] = pieces
        player.life, player.lineup_changes, player.seen = own[0], own[1], own[2].copy()
    board.random.setstate(saved.chance)


def _copied(fields: dict[str, Any]) -> dict[str, Any]:
    """Lists and the turn's record change in place. Any other field of a board is replaced when it changes."""
    lists = {name: value.copy() for name, value in fields.items() if type(value) is list}
    return fields | lists | {"this_turn": copy(fields["this_turn"]), "lapsed": {}, "reading": set()}


def key_of(board: Board) -> Hashable:
    """Equal for boards between Chains that differ only in which copy is where, or in the Deck's order.

    It leaves out the turn's past events, which few cards ask about, but not the promises that they broke.
    """
    turn = board.this_turn
    cards: dict[Hashable, int] = {}
    for player in board.players:
        for place, pile in player.piles.items():
            if place is not Place.DECK and place is not Place.GONE:
                for piece in pile:
                    key = _piece_key(piece)
                    cards[key] = cards.get(key, 0) + 1
    forces = [_force_key(force) for family in board.in_force.values() for force in family]
    return (
        frozenset(cards.items()),
        (board.turn, board.moment, board.has_acted, turn.has_normal_summoned, turn.has_summoned_again),
        (board.players[0].life, board.players[1].life),
        frozenset((use, turn.uses.count(use)) for use in turn.uses),
        frozenset(board.uses),
        frozenset((force, forces.count(force)) for force in forces if force),
        _broken_promises(board),
    )


def _piece_key(piece: Piece) -> Hashable:
    key = (piece.card.key, piece.place, piece.controller.number, piece.face_up, piece.was_summoned_properly)
    if not (piece.is_on_field or piece.host or piece.uses):
        return key
    host = (piece.host.controller.number, piece.host.zone) if piece.host else None
    how = piece.summon.how if piece.summon else None
    zone = piece.zone if piece.place is Place.MONSTER_ZONE or piece.role else None
    return (
        key,
        zone,
        piece.defending,
        piece.placed_on,
        piece.uses,
        piece.counters,
        host,
        how,
        piece.role and piece.role.types,
    )


def _force_key(force: InForce) -> Hashable:
    """None for one whose cards have all moved."""
    step = force.step
    by_name = getattr(step, "by_name", False)
    cards = [_piece_key(seen.piece) for seen in force.cards or () if by_name or seen.is_current]
    if force.cards is not None and not cards:
        return None
    numbers = tuple(value for value in vars(step).values() if type(value) is int)
    return force.link.effect, type(step).__name__, step.cards, numbers, frozenset(cards), force.last_turn


def _broken_promises(board: Board) -> Hashable:
    """The effects that can no longer be used, as their players have done what they forgo."""
    return frozenset(
        effect
        for effect, piece in board.promises.items()
        for lock in effect.forgo
        for done in board.this_turn.done
        if done.activity is lock.what
        and forbids(
            board,
            InForce(Link.of(piece, effect), lock),
            done.player,
            done.piece,
            done.how,
            origin=done.origin,
        )
    )
