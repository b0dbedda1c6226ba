"""Sentences for the terminal."""

import shutil
import sys
import textwrap

from deckcheck.core.text import printable

_NARROWEST = 40


def wrapped(text: object, indent: int = 0, hanging: int = 0) -> str:
    """Fitted to a terminal, with `hanging` more indent after the first line. In a pipe, one line for grep."""
    first, rest = " " * indent, " " * (indent + hanging)
    if not sys.stdout.isatty():
        return first + printable(text)
    width = max(shutil.get_terminal_size().columns, _NARROWEST)
    return textwrap.TextWrapper(width, first, rest, break_on_hyphens=False).fill(printable(text))
