from dataclasses import replace

import click

from deckcheck.app.workspace import Workspace
from deckcheck.cli.options import json_option, with_workspace
from deckcheck.cli.output import show, show_json
from deckcheck.cli.views.check import VERSION, deck_json
from deckcheck.cli.views.formats import rules_table, verdicts_table
from deckcheck.legality.formats import formats_on
from deckcheck.legality.rules import Judge


@click.command()
@click.argument("deck", type=click.Path(readable=False, allow_dash=True), required=False)
@with_workspace
@json_option
def formats(workspace: Workspace, deck: str | None, as_json: bool) -> None:
    """List the formats, with their rules on a day; or with a DECK, its verdict in each.

    \b
    deckcheck formats --date 2010-03-01
    deckcheck formats my.ydk
    """
    shipped = workspace.in_format(None)
    regulations = {rules.id: shipped.regulation(rules.id) for rules in formats_on(workspace.day)}
    if deck is None:
        if as_json:
            raise click.UsageError("--json gives a deck's verdicts. Name a DECK.")
        show(rules_table(regulations.values()))
        return
    opened = workspace.open(deck)
    regulations[opened.format.id] = opened.judge.regulation
    # The cards of one game mean nothing in another.
    same_game = [each for each in regulations.values() if each.format.cards == opened.format.cards]
    results = [replace(opened, judge=Judge(each)).result() for each in same_game]
    if as_json:
        show_json({"version": VERSION, "decks": [deck_json(each) for each in results]})
    else:
        show(verdicts_table(results))
