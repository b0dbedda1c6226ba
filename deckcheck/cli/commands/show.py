import click

from deckcheck.app.searchers import idle_searchers, searchers_in
from deckcheck.app.workspace import Workspace
from deckcheck.cli import output
from deckcheck.cli.help import command
from deckcheck.cli.loading import open_deck
from deckcheck.cli.options import DECK, json_option, with_workspace
from deckcheck.cli.views.cards import searchers_table
from deckcheck.cli.views.decklist import decklist_report
from deckcheck.cli.waiting import wait_for_texts
from deckcheck.core.errors import InputError
from deckcheck.core.message import Message
from deckcheck.deckfiles.codes.document import to_document


@command
@click.argument("deck", type=DECK)
@with_workspace
@click.option("--searches", is_flag=True, help="Also list what each searcher finds in this deck.")
@json_option
def show(workspace: Workspace, deck: str, searches: bool, as_json: bool) -> None:
    """Print a deck, grouped by type.

    \b
    deckcheck show my.ydk --lang fr
    """
    if searches and as_json:
        raise InputError(
            Message("--searches has no JSON form."),
            Message("Use `deckcheck search --searched-by CARD --json`."),
        )
    opened = open_deck(workspace, deck)
    if as_json:
        output.show_json(to_document(opened.deck))
        return
    wait_for_texts(opened.catalog)
    searchers = searchers_in(opened) if searches else None
    output.show(decklist_report(opened))
    if searchers:
        output.show(f"\n{searchers_table(searchers.every)}")
        output.notes(searchers.notes)
    for warning in idle_searchers(opened):
        output.note(Message("Warning: {message}", message=warning))
