"""`deckcheck side`."""

import click

from deckcheck.cli.side_suggest import suggest


@click.group()
def side() -> None:
    """Plan what to side for each matchup."""


side.add_command(suggest)
