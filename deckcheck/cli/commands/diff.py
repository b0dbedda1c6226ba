import click

from deckcheck.app.comparing import compare
from deckcheck.app.workspace import Workspace
from deckcheck.cli.help import command
from deckcheck.cli.loading import open_deck
from deckcheck.cli.options import DECK, json_option, with_workspace
from deckcheck.cli.output import notes, show, show_json
from deckcheck.cli.views.difference import comparison_report
from deckcheck.documents.difference import comparison_json


@command
@click.argument("before", metavar="DECK", type=DECK)
@click.argument("after", metavar="DECK", type=DECK)
@with_workspace
@json_option
def diff(workspace: Workspace, before: str, after: str, as_json: bool) -> None:
    """Show what changes from the first deck to the second. They may be of any kinds.

    If either has saved goals, their odds are compared too.

    \b
    deckcheck diff old.ydk new.xlsx
    """
    comparison = compare(open_deck(workspace, before), open_deck(workspace, after))
    notes(comparison.notes)
    if as_json:
        show_json(comparison_json(comparison))
    else:
        show(comparison_report(comparison))
