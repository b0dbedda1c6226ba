"""The options that several commands share."""

from collections.abc import Callable
from datetime import date
from functools import wraps
from typing import Any

import click

from deckcheck.app.workspace import Workspace
from deckcheck.catalog import LANGUAGES
from deckcheck.core.deck import Going
from deckcheck.legality.banlist import Region

Command = Callable[..., Any]


def parse_day(text: str) -> date:
    """A click type."""
    try:
        return date.fromisoformat(text)
    except ValueError:
        raise click.BadParameter(
            f"{text!r} is not a day. Write it as year-month-day, such as 2026-10-24."
        ) from None


format_option = click.option(
    "-f",
    "--format",
    "format_name",
    metavar="FORMAT",
    help="A format (see `deckcheck formats`) or a format file.  [default: the deck's own, or tcg]",
)
date_option = click.option(
    "--date", "day", type=parse_day, metavar="DAY", help="The day of the event.  [default: today]"
)
region_option = click.option(
    "--region",
    type=click.Choice(Region, case_sensitive=False),
    help="Where the event is, for a day on which the regions' lists differ.",
)
lang_option = click.option(
    "--lang", type=click.Choice(LANGUAGES), default="en", help="The language of card names."
)
json_option = click.option("--json", "as_json", is_flag=True, help="Print one JSON document.")
force_option = click.option("--force", is_flag=True, help="Replace the file if it exists.")


def going_option(**settings: Any) -> Callable[[Command], Command]:
    """`--going first|second`, passed as a `Going`."""
    return click.option(
        "--going", type=click.Choice(Going, case_sensitive=False), help="Your turn order.", **settings
    )


def with_workspace(command: Command) -> Command:
    """Add `-f`, `--date`, `--region` and `--lang`, and pass their `Workspace` as the first argument."""

    @format_option
    @date_option
    @region_option
    @lang_option
    @wraps(command)
    def run(
        format_name: str | None, day: date | None, region: Region | None, lang: str, **arguments: Any
    ) -> Any:
        return command(Workspace(format_name, day, lang, region=region), **arguments)

    return run
