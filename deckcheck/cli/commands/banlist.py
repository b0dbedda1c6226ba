from dataclasses import replace
from datetime import date

import click

from deckcheck.app.banlists import list_changes, list_in_force, past_of
from deckcheck.app.workspace import Workspace
from deckcheck.cli import output
from deckcheck.cli.help import group
from deckcheck.cli.options import (
    format_option,
    json_option,
    parse_day,
    region_option,
    with_workspace,
    workspace_from,
)
from deckcheck.cli.views.banlists import changes_report, list_report, past_report
from deckcheck.documents.banlists import list_changes_json, list_json, past_json


@group
def banlist() -> None:
    """Read the Forbidden & Limited lists of any day."""


@banlist.command()
@click.argument("on", metavar="[DAY]", type=parse_day, required=False)
@with_workspace
@json_option
def show(workspace: Workspace, on: date | None, as_json: bool) -> None:
    """Show the list in force on a day.

    \b
    deckcheck banlist show 2010-03-01
    deckcheck banlist show -f genesys
    """
    listing = list_in_force(replace(workspace, day=on or workspace.day))
    output.notes(listing.notes)
    if as_json:
        output.show_json(list_json(listing))
    else:
        output.show(list_report(listing))


@banlist.command()
@click.argument("first", metavar="DAY", type=parse_day)
@click.argument("second", metavar="[DAY]", type=parse_day, required=False)
@workspace_from(format_option, region_option)
@json_option
def diff(workspace: Workspace, first: date, second: date | None, as_json: bool) -> None:
    """Show what changed between two days. The second is today unless given.

    \b
    deckcheck banlist diff 2026-10-18 2026-10-19
    """
    changes = list_changes(replace(workspace, day=second or workspace.day), first)
    output.notes(changes.notes)
    if as_json:
        output.show_json(list_changes_json(changes))
    else:
        output.show(changes_report(changes))


@banlist.command()
@click.argument("words", metavar="CARD", nargs=-1, required=True)
@workspace_from(
    click.option("-f", "--format", "format_name", metavar="FORMAT", help="Only this format's list.")
)
@json_option
def history(workspace: Workspace, words: tuple[str, ...], as_json: bool) -> None:
    """Show every change of a card's status.

    \b
    deckcheck banlist history "Change of Heart"
    """
    past = past_of(workspace, " ".join(words))
    if as_json:
        output.show_json(past_json(past))
    else:
        output.show(past_report(past))
