from datetime import date

import click

from deckcheck.app.workspace import Workspace
from deckcheck.cli import output
from deckcheck.cli.options import (
    date_option,
    format_option,
    json_option,
    lang_option,
    parse_day,
    region_option,
)
from deckcheck.cli.views import banlists
from deckcheck.core.errors import InputError
from deckcheck.legality.banlist import Banlist, Region
from deckcheck.legality.listfiles import load_history, shipped_histories
from deckcheck.legality.rules import stale_lists


@click.group()
def banlist() -> None:
    """Read the Forbidden & Limited lists of any day."""


@banlist.command()
@click.argument("day_argument", metavar="[DAY]", type=parse_day, required=False)
@format_option
@date_option
@region_option
@lang_option
@json_option
def show(
    day_argument: date | None,
    format_name: str | None,
    day: date | None,
    region: Region | None,
    lang: str,
    as_json: bool,
) -> None:
    """Show the list in force on a day.

    \b
    deckcheck banlist show 2010-03-01
    deckcheck banlist show -f genesys
    """
    workspace = Workspace(format_name, day_argument or day, lang, region=region)
    shown = _list_of(workspace)
    if as_json:
        output.show_json(banlists.list_json(shown, workspace.catalog))
    else:
        output.show(banlists.list_report(shown, workspace.catalog))


@banlist.command()
@click.argument("first", metavar="DAY", type=parse_day)
@click.argument("second", metavar="[DAY]", type=parse_day, required=False)
@format_option
@region_option
@lang_option
@json_option
def diff(
    first: date, second: date | None, format_name: str | None, region: Region | None, lang: str, as_json: bool
) -> None:
    """Show what changed between two days. The second is today unless given.

    \b
    deckcheck banlist diff 2026-10-18 2026-10-19
    """
    workspace = Workspace(format_name, second, lang, region=region)
    before, after = _list_of(Workspace(format_name, first, lang, region=region)), _list_of(workspace)
    if as_json:
        output.show_json(banlists.diff_json(before, after, workspace.catalog))
    else:
        output.show(banlists.diff_report(before, after, workspace.catalog))


@banlist.command()
@click.argument("words", metavar="CARD", nargs=-1, required=True)
@click.option("-f", "--format", "format_name", metavar="FORMAT", help="Only this format's list.")
@lang_option
@json_option
def history(words: tuple[str, ...], format_name: str | None, lang: str, as_json: bool) -> None:
    """Show every change of a card's status.

    \b
    deckcheck banlist history "Change of Heart"
    """
    workspace = Workspace(format_name, None, lang)
    card = workspace.catalog.find(" ".join(words))
    if format_name:
        histories = [each.history for each in workspace.regulation().lists]
    else:
        histories = [
            load_history(name, workspace.catalog, workspace.home) for name in reversed(shipped_histories())
        ]
    if as_json:
        output.show_json(banlists.history_json(card, histories))
    else:
        output.show(banlists.history_report(card, histories))


def _list_of(workspace: Workspace) -> Banlist:
    """The format's list. What makes it less than certain goes to standard error."""
    regulation = workspace.regulation()
    if not regulation.lists:
        raise InputError(f"{regulation.format.name} has no list.")
    shown = regulation.lists[0]
    remarks = [str(finding.message) for finding in stale_lists(regulation)]
    remarks += [str(doubt.reason) for doubt in shown.history.doubts if doubt.period.holds(shown.day)]
    if regulation.by_region:
        remarks.append(
            f"The regions' lists differ on {shown.day}, and this is the one of the Americas. "
            "Add --region europe for Europe's."
        )
    if copies := regulation.format.forbidden_copies:
        remarks.append(f"{regulation.format.name} allows {copies} of each Forbidden card.")
    for remark in remarks:
        output.note(f"Note: {remark}")
    return shown
