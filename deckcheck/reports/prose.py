"""Sentences for the terminal."""

import shutil
import textwrap

from deckcheck.text import printable

_NARROWEST = 40


def wrapped(text: str, indent: int = 0, hanging: int = 2) -> list[str]:
    """Lines that fit the terminal. In a pipe, one line."""
    first, rest = " " * indent, " " * (indent + hanging)
    if not (width := shutil.get_terminal_size(fallback=(0, 0)).columns):
        return [first + printable(text)]
    wrapper = textwrap.TextWrapper(max(width, _NARROWEST), first, rest, break_on_hyphens=False)
    return wrapper.wrap(printable(text))
