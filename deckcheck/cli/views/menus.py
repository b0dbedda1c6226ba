"""The numbered actions of a goldfish, and its help."""

import shutil
from collections.abc import Mapping, Sequence
from itertools import zip_longest

from deckcheck.cli.prose import wrapped
from deckcheck.cli.tables import table
from deckcheck.core.text import printable

_MOST_IN_ONE_COLUMN = 8


def menu_text(prompt: str, options: Sequence[str]) -> str:
    from rich.cells import cell_len, set_cell_size

    lines = [printable(f"{number:>3}. {option}") for number, option in enumerate(options, start=1)]
    half = (len(lines) + 1) // 2
    left, right = (max(map(cell_len, column), default=0) for column in (lines[:half], lines[half:]))
    if (
        len(lines) > _MOST_IN_ONE_COLUMN
        and left + right + 2 <= shutil.get_terminal_size(fallback=(0, 0)).columns
    ):
        pairs = zip_longest(lines[:half], lines[half:], fillvalue="")
        lines = [f"{set_cell_size(first, left)}  {second}".rstrip() for first, second in pairs]
    return "\n".join([wrapped(prompt), *lines])


def help_text(commands: Mapping[str, str]) -> str:
    return table(["Command", "What it does"], commands.items())
