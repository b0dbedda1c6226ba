"""The options that say how much of the field each matchup is."""

from collections.abc import Callable, Sequence
from typing import Any

import click

from deckcheck.app.siding.field import Scouting, read_field
from deckcheck.app.siding.matches import shares_met
from deckcheck.app.sources import event_named
from deckcheck.app.workspace import OpenDeck, Workspace
from deckcheck.cli.loading import source_of
from deckcheck.cli.options import Command
from deckcheck.cli.output import notes
from deckcheck.cli.waiting import wait_for_texts
from deckcheck.core.message import tr
from deckcheck.siding.shares import read_shares

share_option = click.option(
    "--share",
    "shares",
    metavar="MATCHUP=PERCENT",
    multiple=True,
    help="Its share of the field. May be repeated.",
)
met_option = click.option("--met", is_flag=True, help="Take the shares from the match log.")


def field_option(**settings: Any) -> Callable[[Command], Command]:
    return click.option(
        "--field",
        "fields",
        metavar="SOURCE",
        multiple=True,
        type=click.Path(readable=False),
        help="The decks that you expect: event:NAME, a folder, a zip or a sheet. May be repeated.",
        **settings,
    )


def open_field(workspace: Workspace, opened: OpenDeck, arguments: Sequence[str]) -> Scouting:
    wait_for_texts(opened.catalog)
    sources = [source_of(each) for each in arguments if not event_named(each)]
    field = read_field(workspace, opened, sources, list(filter(None, map(event_named, arguments))))
    notes(field.notes)
    return field


def shares_from(
    workspace: Workspace, opened: OpenDeck, shares: Sequence[str], fields: Sequence[str], *, met: bool = False
) -> dict[str, float]:
    if sum(map(bool, (shares, fields, met))) > 1:
        raise click.UsageError(
            tr("The shares come from one place. Give only one of --share, --field and --met.")
        )
    if fields:
        return open_field(workspace, opened, fields).shares
    return shares_met(workspace, opened) if met else read_shares(shares, "--share")
