"""Reports whose kind is told by the file's ending."""

import os
import sys
from collections.abc import Callable, Collection, Mapping
from pathlib import Path
from typing import TypeVar

import click

from deckcheck.cli.options import Command
from deckcheck.cli.output import note
from deckcheck.core.errors import InputError
from deckcheck.core.files import refuse_overwrite, write_file
from deckcheck.core.message import Message
from deckcheck.core.phrases import either

Subject = TypeVar("Subject")

_OUTPUTS = ("out", "report")
"""What commands call the file that they write."""


def file_option(*names: str, endings: Collection[str]) -> Callable[[Command], Command]:
    path = click.Path(dir_okay=False, readable=False, path_type=Path)
    return click.option(*names, type=path, metavar="FILE", help=f"Write a {either(endings)} file.")


def writer(
    path: Path | None, views: Mapping[str, Callable[[Subject], bytes]], *, force: bool
) -> Callable[[Subject], None]:
    """What would stop the file is told now, before any work. With no path, nothing will be written."""
    if path is None:
        return lambda subject: None
    if (view := views.get(path.suffix.lower())) is None:
        raise InputError(Message("end the name with {endings}.", endings=either(views))).at(path)
    refuse_own_input(path)
    refuse_overwrite(path, force=force)

    def write(subject: Subject) -> None:
        write_file(path, view(subject), force=force)
        note(Message("Wrote {path}.", path=path))

    return write


def refuse_own_input(path: Path) -> None:
    """Not even --force replaces a file that the running command was given to read, under any of its names."""
    for name, value in click.get_current_context().params.items():
        given = value if isinstance(value, tuple) else (value,)
        if name not in _OUTPUTS and any(_is_same_file(path, each) for each in given):
            raise InputError(
                Message("{path} is read by this command, and cannot be its output too.", path=path),
                Message("Choose another file."),
            )


def _is_same_file(path: Path, argument: object) -> bool:
    if not isinstance(argument, str | Path):
        return False
    try:
        return os.path.samestat(
            path.stat(), os.fstat(sys.stdin.fileno()) if argument == "-" else Path(argument).stat()
        )
    except (OSError, ValueError):
        return False
