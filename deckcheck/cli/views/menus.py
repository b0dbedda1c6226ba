"""A goldfish in play: what has just happened, the board, the numbered actions, and the help."""

import shutil
from collections.abc import Mapping, Sequence
from itertools import zip_longest

from deckcheck.app.playing.game import Question
from deckcheck.app.playing.sitting import Sitting
from deckcheck.cli.prose import wrapped
from deckcheck.cli.tables import table
from deckcheck.cli.views.board import drawn_board
from deckcheck.cli.views.sorciers import drawn_table
from deckcheck.core.message import Message, tr
from deckcheck.core.text import printable
from deckcheck.duel.flow.engine import Duel

_MOST_IN_ONE_COLUMN = 8


def sitting_text(sitting: Sitting, events: Sequence[Message] = ()) -> str:
    duel = sitting.table.duel
    told = [wrapped(f"- {event.worded()}", hanging=2) for event in events]
    board = drawn_board(duel.board) if isinstance(duel, Duel) else drawn_table(duel)
    return "\n".join([*told, "", board, "", _menu(sitting.question())])


def _menu(question: Question) -> str:
    from rich.cells import cell_len, set_cell_size

    lines = [f"{option.command:>3}. {printable(option.label)}" for option in question.options]
    half = (len(lines) + 1) // 2
    left, right = (max(map(cell_len, column), default=0) for column in (lines[:half], lines[half:]))
    if (
        len(lines) > _MOST_IN_ONE_COLUMN
        and left + right + 2 <= shutil.get_terminal_size(fallback=(0, 0)).columns
    ):
        pairs = zip_longest(lines[:half], lines[half:], fillvalue="")
        lines = [f"{set_cell_size(first, left)}  {second}".rstrip() for first, second in pairs]
    return "\n".join([wrapped(question.prompt), *lines])


def help_text(commands: Mapping[str, Message]) -> str:
    return table([tr("Command"), tr("What it does")], commands.items())
