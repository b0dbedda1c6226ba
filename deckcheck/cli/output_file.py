"""`-o FILE`, for a report whose kind is told by the file's ending."""

from collections.abc import Callable, Collection
from pathlib import Path

import click

from deckcheck.cli.options import Command
from deckcheck.text import listed


def output_option(endings: Collection[str]) -> Callable[[Command], Command]:
    """Passed as `out`: a `Path` with one of these endings, or None."""
    kinds = listed(endings, "or")

    def checked(_: click.Context, __: click.Parameter, out: Path | None) -> Path | None:
        if out and out.suffix.lower() not in endings:
            raise click.BadParameter(f"end the file's name in {kinds}.")
        return out

    path = click.Path(path_type=Path, readable=False)
    return click.option(
        "-o", "--output", "out", type=path, metavar="FILE", callback=checked, help=f"Write a {kinds} file."
    )
