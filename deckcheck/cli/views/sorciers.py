"""A table of Duels de Sorciers, drawn for the goldfish."""

from click import style

from deckcheck.captions.boards.sorciers import (
    HAND_HEADERS,
    hand_rows,
    headline,
    open_cards,
    standing,
    waiting,
)
from deckcheck.cli.tables import table
from deckcheck.core.text import printable
from deckcheck.sorciers.engine import Duel


def drawn_table(duel: Duel) -> str:
    """From the seat of wizard 0, whose hand is spelt out."""
    player, opponent = duel.board.wizards
    lines = [
        style(printable(headline(duel)), bold=True),
        printable(standing(opponent)),
        printable(standing(player)),
        *(f"  {printable(line)}" for line in open_cards(player)),
        *map(printable, waiting(duel)),
    ]
    if player.hand:
        lines += ["", table(HAND_HEADERS, hand_rows(player), right=[1])]
    return "\n".join(lines)
