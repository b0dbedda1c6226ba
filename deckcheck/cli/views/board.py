"""A Yu-Gi-Oh! board: drawn for the goldfish, listed for a ruling, and as JSON."""

import shutil
from collections import Counter
from collections.abc import Iterable, Iterator
from io import StringIO

from deckcheck.cli.prose import wrapped
from deckcheck.core.card import Kind
from deckcheck.core.text import counted, printable
from deckcheck.duel.flow.engine import Duel
from deckcheck.duel.state.board import Board, Piece, Player
from deckcheck.duel.state.selection import stats
from deckcheck.duel.state.zones import EXTRA_MONSTER_ZONES, ZONE_NAMES, main_zones
from deckcheck.duel.terms import FIELD, Place, Position

_WIDEST = 120
_COLOURS = {Kind.MONSTER: "yellow", Kind.SPELL: "green", Kind.TRAP: "magenta"}
_COUNTED_ONLY = (Place.DECK, Place.EXTRA_DECK)
_MOST_NAMED = 6


def marked(piece: Piece) -> str:
    """The name, with a star if the effect is left to the player."""
    return f"{piece}*" if piece.is_by_hand else str(piece)


def names(pieces: Iterable[Piece]) -> str:
    copies = Counter(map(marked, pieces))
    return "; ".join(name if count == 1 else f"{count} {name}" for name, count in copies.items())


def _state(board: Board, piece: Piece) -> str:
    """How a card lies on the field."""
    if piece.place is not Place.MONSTER_ZONE:
        return "Set" if not piece.face_up else f"on {piece.host}" if piece.host else ""
    atk, defense = stats(board, piece)
    figures = {
        Position.ATTACK: f"ATK {atk}",
        Position.DEFENSE: f"DEF {defense}",
        Position.SET: f"Set, DEF {defense}",
    }
    materials = board.materials_of(piece)
    return figures[piece.position] + (f", {counted(len(materials), 'material')}" if materials else "")


def _headline(board: Board) -> str:
    return f"{board.turn_player}'s turn (turn {board.turn}), {board.moment.label}"


def drawn_board(board: Board) -> str:
    """Player 0's side. A goldfish's opponent never has a card on the field."""
    from rich import box
    from rich.console import Console
    from rich.table import Table
    from rich.text import Text

    def cell(pieces: list[Piece], zone: int, empty: str) -> Text:
        piece = next((piece for piece in pieces if piece.zone == zone), None)
        if piece is None:
            return Text(empty, "dim")
        name = (printable(marked(piece)), _COLOURS.get(piece.card.kind, ""))
        return Text.assemble(name, f"\n{printable(_state(board, piece))}".rstrip())

    player = board.players[0]
    grid = Table(box=box.SQUARE, show_header=False, show_lines=True, expand=True, padding=0)
    for _ in main_zones(board):
        grid.add_column(ratio=1, justify="center", overflow="fold")
    if any(piece.zone in EXTRA_MONSTER_ZONES for piece in player.monsters):
        left, right = (cell(player.monsters, zone, ZONE_NAMES[zone]) for zone in EXTRA_MONSTER_ZONES)
        grid.add_row("", left, "", right, "")
    grid.add_row(*(cell(player.monsters, zone, f"Monster {zone + 1}") for zone in main_zones(board)))
    grid.add_row(*(cell(player.spells, zone, f"Spell/Trap {zone + 1}") for zone in main_zones(board)))
    output = StringIO()
    width = min(shutil.get_terminal_size(fallback=(100, 24)).columns, _WIDEST)
    console = Console(file=output, width=max(width, 40), force_terminal=True, color_system="standard")
    lives = "   ".join(f"{each} {each.life} LP" for each in board.players)
    console.print(Text.assemble((_headline(board), "bold"), f"   {lives}"), grid)
    return output.getvalue() + "\n".join(wrapped(pile, hanging=2) for pile in _piles(board, player))


def _piles(board: Board, player: Player) -> Iterator[str]:
    for piece in player.field_spells:
        yield f"Field Zone: {marked(piece)}{'' if piece.face_up else ' (Set)'}"
    off_field = (Place.DECK, Place.EXTRA_DECK, Place.GRAVEYARD, Place.BANISHED)
    yield "   ".join(f"{place.replace('-', ' ').title()} {len(player.piles[place])}" for place in off_field)
    if graveyard := player.piles[Place.GRAVEYARD]:
        more = "; …" if len(graveyard) > _MOST_NAMED else ""
        yield f"Graveyard: {names(graveyard[::-1][:_MOST_NAMED])}{more}"
    yield f"Hand ({len(player.hand)}): {names(player.hand)}"
    if board.chain:
        yield "Chain: " + "; ".join(
            f"{number}. {link.piece}" for number, link in enumerate(board.chain, start=1)
        )


def listed_board(duel: Duel) -> list[str]:
    """Both sides, with nothing hidden."""
    board = duel.board
    lines = [duel.ending.text if duel.ending else f"{_headline(board)}."]
    for player in board.players:
        lines.append(f"{player}: {player.life} LP, {counted(len(player.deck), 'card')} in the Deck")
        for place, pieces in player.piles.items():
            if pieces and place not in (Place.DECK, Place.GONE):
                on_field = (f"{marked(each)} ({_state(board, each) or 'face-up'})" for each in pieces)
                cards = "; ".join(on_field) if place in FIELD else names(pieces)
                lines.append(f"  {place.label[0].upper()}{place.label[1:]}: {cards}")
    return lines


def board_json(duel: Duel) -> dict[str, object]:
    board, ending = duel.board, duel.ending
    outcome = ending and {"winner": ending.winner and ending.winner.name, "reason": ending.reason}
    return {
        "turn": board.turn,
        "turn_player": board.turn_player.name,
        "moment": board.moment.value,
        "outcome": outcome,
        "players": {player.name: _player_json(board, player) for player in board.players},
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
