"""The option that loads a user's own card scripts."""

from pathlib import Path

import click

effects_option = click.option(
    "--effects",
    "effect_files",
    metavar="FILE",
    multiple=True,
    type=click.Path(path_type=Path),
    help="A file of your own card scripts. May be repeated.",
)
