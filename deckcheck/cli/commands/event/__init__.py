"""`deckcheck event`: the event desk."""

import click

from deckcheck.cli.commands.event import keeping, lists, outputs, rulings
from deckcheck.cli.help import TranslatedGroup


@click.group(
    cls=TranslatedGroup, commands=[*keeping.COMMANDS, *lists.COMMANDS, *rulings.COMMANDS, *outputs.COMMANDS]
)
def event() -> None:
    """Run a tournament's desk: its lists, its roster, its replies and its table checks.

    A PLAYER is a name or an id. event:NAME/PLAYER works wherever a DECK does.

    \b
    deckcheck event new Regional --date 2026-10-24
    deckcheck event add Regional form.csv lists.zip
    deckcheck event show Regional
    """
