"""The `position` of a goldfish or of a ruling."""

from collections.abc import Iterable

from deckcheck.app.playing.game import AnyDuel
from deckcheck.duel.flow.engine import Duel
from deckcheck.duel.state.board import Board, Piece, Player
from deckcheck.duel.state.selection import stats
from deckcheck.duel.state.zones import ZONE_NAMES
from deckcheck.duel.terms import FIELD, Place
from deckcheck.sorciers.board import Piece as SorciersPiece
from deckcheck.sorciers.board import Wizard
from deckcheck.sorciers.engine import Duel as SorciersDuel

_COUNTED_ONLY = (Place.DECK, Place.EXTRA_DECK)


def position_json(duel: AnyDuel) -> dict[str, object]:
    return _duel_json(duel) if isinstance(duel, Duel) else _sorciers_json(duel)


def _duel_json(duel: Duel) -> dict[str, object]:
    board, ending = duel.board, duel.ending
    outcome = ending and {"winner": ending.winner and str(ending.winner.name), "reason": ending.reason}
    return {
        "turn": board.turn,
        "turn_player": str(board.turn_player.name),
        "moment": board.moment.value,
        "outcome": outcome,
        "players": {str(player.name): _player_json(board, player) for player in board.players},
    }


def _player_json(board: Board, player: Player) -> dict[str, object]:
    view: dict[str, object] = {"life": player.life}
    for place, pieces in player.piles.items():
        if place in FIELD:
            view[place] = [_piece_json(board, piece) for piece in pieces]
        elif place not in (Place.MATERIALS, Place.GONE):
            view[place] = (
                len(pieces) if place in _COUNTED_ONLY else [piece.card.reference for piece in pieces]
            )
    return view


def _piece_json(board: Board, piece: Piece) -> dict[str, object]:
    view: dict[str, object] = {
        "card": piece.card.reference,
        "zone": ZONE_NAMES[piece.zone],
        "face_up": piece.face_up,
    }
    if piece.place is Place.MONSTER_ZONE:
        atk, defense = stats(board, piece)
        materials = [material.card.reference for material in board.materials_of(piece)]
        view |= {"position": piece.position.value, "atk": atk, "def": defense, "materials": materials}
    return view


def _sorciers_json(duel: SorciersDuel) -> dict[str, object]:
    board, ending = duel.board, duel.ending
    winner = None if ending is None or ending.winner is None else str(board.wizards[ending.winner].name)
    return {
        "turn": board.turn,
        "turn_player": str(board.attacker.name),
        "moment": board.phase.value,
        "outcome": ending and {"winner": winner, "reason": ending.reason},
        "players": {str(wizard.name): _wizard_json(wizard) for wizard in board.wizards},
    }


def _wizard_json(wizard: Wizard) -> dict[str, object]:
    return {
        "life": max(wizard.life, 0),
        "wounds": wizard.wounds,
        "mana": wizard.mana,
        "ready": wizard.ready,
        "deck": len(wizard.deck),
        "hand": _names(wizard.hand),
        "in-play": [
            {
                "card": str(piece.name),
                **({"on": str(piece.host.name)} if piece.host else {"life": piece.life}),
            }
            for piece in wizard.in_play
        ],
        "graveyard": _names(wizard.graveyard),
    }


def _names(pieces: Iterable[SorciersPiece]) -> list[str]:
    return [str(piece.name) for piece in pieces]
