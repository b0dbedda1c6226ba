import click

from deckcheck.app.cards import look_up, profile_of
from deckcheck.app.workspace import Workspace
from deckcheck.cli.help import command
from deckcheck.cli.options import date_option, json_option, region_option, workspace_from
from deckcheck.cli.output import note, notes, show, show_json
from deckcheck.cli.views.cards import candidates_table, card_report
from deckcheck.cli.waiting import wait_for_texts
from deckcheck.core.message import Plural
from deckcheck.core.phrases import quoted
from deckcheck.documents.cards import cards_document


@command
@click.argument("words", metavar="QUERY", nargs=-1, required=True)
@workspace_from(date_option, region_option)
@json_option
def card(workspace: Workspace, words: tuple[str, ...], as_json: bool) -> None:
    """Show a card, what it does, and its status in each format.

    QUERY is a name in any language or some words of one, a passcode, a set code or a Konami id.

    \b
    deckcheck card pot de cupidite
    deckcheck card 14558127 --lang fr
    """
    query = " ".join(words)
    wait_for_texts(workspace.catalog)
    lookup = look_up(workspace, query)
    notes(lookup.notes)
    if as_json:
        show_json(cards_document(lookup))
    elif len(lookup.cards) == 1:
        show(card_report(profile_of(lookup.cards[0], workspace.catalog), lookup))
    else:
        show(candidates_table(lookup.cards))
        note(
            Plural(
                "{count:,} card matches {query}. Give a passcode to see one.",
                "{count:,} cards match {query}. Give a passcode to see one.",
                len(lookup.cards),
                query=quoted(query),
            )
        )
