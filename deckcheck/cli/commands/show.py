import click

from deckcheck.app.workspace import Workspace
from deckcheck.cli import output
from deckcheck.cli.help import command
from deckcheck.cli.loading import open_deck
from deckcheck.cli.options import DECK, json_option, with_workspace
from deckcheck.cli.views.decklist import decklist_report
from deckcheck.deckfiles.codes.document import to_document


@command
@click.argument("deck", type=DECK)
@with_workspace
@json_option
def show(workspace: Workspace, deck: str, as_json: bool) -> None:
    """Print a deck, grouped by type.

    \b
    deckcheck show my.ydk --lang fr
    """
    opened = open_deck(workspace, deck)
    if as_json:
        output.show_json(to_document(opened.deck))
    else:
        output.show(decklist_report(opened))
