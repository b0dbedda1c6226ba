import click

from deckcheck.app.banlists import every_format, in_every_format
from deckcheck.app.workspace import Workspace
from deckcheck.cli.help import command
from deckcheck.cli.language import asked_language
from deckcheck.cli.loading import source_of
from deckcheck.cli.options import DECK, json_option, with_workspace
from deckcheck.cli.output import show, show_json
from deckcheck.cli.views.formats import rules_table, verdicts_table
from deckcheck.core.message import tr
from deckcheck.documents.check import check_json, deck_json


@command
@click.argument("deck", type=DECK, required=False)
@with_workspace
@json_option
def formats(workspace: Workspace, deck: str | None, as_json: bool) -> None:
    """List the formats, with their rules on a day; or with a DECK, its verdict in each.

    \b
    deckcheck formats --date 2010-03-01
    deckcheck formats my.ydk
    """
    if deck is None:
        if as_json:
            raise click.UsageError(tr("--json gives a deck's verdicts. Name a DECK."))
        show(rules_table(every_format(workspace)))
        return
    results = in_every_format(workspace, workspace.open(source_of(deck)))
    if as_json:
        show_json(check_json(deck_json(each, language=asked_language()) for each in results))
    else:
        show(verdicts_table(results))
