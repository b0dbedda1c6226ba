import click

from deckcheck.app.workspace import Workspace
from deckcheck.cli.loading import open_deck
from deckcheck.cli.options import json_option, with_workspace
from deckcheck.cli.output import show, show_json
from deckcheck.cli.views.difference import VERSION, changes_json, details_json, difference_report
from deckcheck.core.difference import difference, revised_details


@click.command()
@click.argument("before", metavar="DECK", type=click.Path(readable=False, allow_dash=True))
@click.argument("after", metavar="DECK", type=click.Path(readable=False, allow_dash=True))
@with_workspace
@json_option
def diff(workspace: Workspace, before: str, after: str, as_json: bool) -> None:
    """Show what changes from the first deck to the second. They may be of any kinds.

    \b
    deckcheck diff old.ydk new.xlsx
    """
    old, new = open_deck(workspace, before).deck, open_deck(workspace, after).deck
    changes, details = difference(old, new), revised_details(old, new)
    if as_json:
        names = {"version": VERSION, "before": old.name, "after": new.name}
        show_json(names | {"changes": changes_json(changes), "details": details_json(details)})
    else:
        show(difference_report(changes, details))
