"""A Yu-Gi-Oh! board, drawn for the goldfish."""

import shutil
from collections.abc import Iterator
from io import StringIO

from deckcheck.captions.boards.duel import PILES, SET, headline, labelled, life_of, state_of
from deckcheck.cli.prose import wrapped
from deckcheck.core.card import Kind
from deckcheck.core.message import Message, Word, tr, worded
from deckcheck.core.phrases import Joined, series
from deckcheck.core.text import printable
from deckcheck.duel.state.board import Board, Piece, Player
from deckcheck.duel.state.zones import EXTRA_MONSTER_ZONES, main_zones, zone_label
from deckcheck.duel.terms import Place
from deckcheck.duel.wording import marked, tallied

_WIDEST = 120
_COLOURS = {Kind.MONSTER: "yellow", Kind.SPELL: "green", Kind.TRAP: "magenta"}
_MOST_NAMED = 6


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
        return Text.assemble(name, f"\n{printable(state_of(board, piece))}".rstrip())

    player = board.players[0]
    grid = Table(box=box.SQUARE, show_header=False, show_lines=True, expand=True, padding=0)
    for _ in main_zones(board):
        grid.add_column(ratio=1, justify="center", overflow="fold")
    if any(piece.zone in EXTRA_MONSTER_ZONES for piece in player.monsters):
        left, right = (cell(player.monsters, zone, worded(zone_label(zone))) for zone in EXTRA_MONSTER_ZONES)
        grid.add_row("", left, "", right, "")
    grid.add_row(
        *(cell(player.monsters, zone, tr("Monster {zone}", zone=zone + 1)) for zone in main_zones(board))
    )
    grid.add_row(
        *(cell(player.spells, zone, tr("Spell/Trap {zone}", zone=zone + 1)) for zone in main_zones(board))
    )
    output = StringIO()
    width = min(shutil.get_terminal_size(fallback=(100, 24)).columns, _WIDEST)
    console = Console(file=output, width=max(width, 40), force_terminal=True, color_system="standard")
    lives = "   ".join(life_of(each).worded() for each in board.players)
    console.print(Text.assemble((headline(board).worded(), "bold"), f"   {lives}"), grid)
    return output.getvalue() + "\n".join(wrapped(pile, hanging=2) for pile in _piles(board, player))


def _piles(board: Board, player: Player) -> Iterator[Message]:
    for piece in player.field_spells:
        card = marked(piece) if piece.face_up else Joined("", [marked(piece), " (", SET, ")"])
        yield labelled(Place.FIELD_ZONE.label, card)
    yield Joined("   ", [Joined(" ", [label, len(player.piles[place])]) for place, label in PILES.items()])
    if graveyard := player.piles[Place.GRAVEYARD]:
        more = "…" if len(graveyard) > _MOST_NAMED else ""
        yield labelled(Place.GRAVEYARD.label, series([tallied(graveyard[::-1][:_MOST_NAMED]), more]))
    yield Message("Hand ({count}): {cards}", count=len(player.hand), cards=tallied(player.hand))
    if board.chain:
        links = (Joined(". ", [number, link.piece.name]) for number, link in enumerate(board.chain, start=1))
        yield labelled(Word("duel", "Chain"), series(links))
