"""Reports whose kind is told by the file's ending."""

from collections.abc import Callable, Collection, Mapping
from pathlib import Path
from typing import TypeVar

import click

from deckcheck.cli.options import Command
from deckcheck.cli.output import note
from deckcheck.errors import InputError
from deckcheck.files import refuse_overwrite, write_file
from deckcheck.text import listed

Subject = TypeVar("Subject")


def file_option(*names: str, endings: Collection[str]) -> Callable[[Command], Command]:
    path = click.Path(dir_okay=False, readable=False, path_type=Path)
    return click.option(*names, type=path, metavar="FILE", help=f"Write a {listed(endings, 'or')} file.")


def writer(
    path: Path | None, views: Mapping[str, Callable[[Subject], bytes]], *, force: bool
) -> Callable[[Subject], None]:
    """What would stop the file is told now, before any work. With no path, nothing will be written."""
    if path is None:
        return lambda subject: None
    if (view := views.get(path.suffix.lower())) is None:
        raise InputError(f"{path}: end the name with {listed(views, 'or')}.")
    refuse_overwrite(path, force=force)

    def write(subject: Subject) -> None:
        write_file(path, view(subject), force=force)
        note(f"Wrote {path}.")

    return write
