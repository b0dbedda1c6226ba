"""The options that several commands share."""

from collections.abc import Callable
from dataclasses import replace
from datetime import date
from functools import wraps
from pathlib import Path
from typing import Any

import click

from deckcheck.app.preferences import load_preferences
from deckcheck.app.workspace import Workspace
from deckcheck.cli.language import asked_language
from deckcheck.core import files
from deckcheck.core.deck import Going
from deckcheck.core.language import ENGLISH, voice
from deckcheck.core.message import tr
from deckcheck.legality.lists.banlist import Region

Command = Callable[..., Any]
DECK = click.Path(readable=False, allow_dash=True)
"""The type of a DECK argument, which a shell completes as a file."""


def parse_day(text: str) -> date:
    """A click type."""
    try:
        return date.fromisoformat(text)
    except ValueError:
        problem = tr("{text} is not a day. Write it as year-month-day, such as 2026-10-24.", text=repr(text))
        raise click.BadParameter(problem) from None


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
json_option = click.option("--json", "as_json", is_flag=True, help="Print one JSON document.")
force_option = click.option("--force", is_flag=True, help="Replace the file if it exists.")
based_on_option = click.option(
    "--based-on",
    type=click.IntRange(min=1),
    metavar="REVISION",
    help="Refuse the change if the deck is no longer at this revision.",
)
count_option = click.option(
    "-n", "--count", type=click.IntRange(min=1), metavar="COUNT", default=1, help="The number of copies."
)
effects_option = click.option(
    "--effects",
    "effect_files",
    metavar="FILE",
    multiple=True,
    type=click.Path(path_type=Path),
    help="A file of your own card scripts. May be repeated.",
)


def going_option(**settings: Any) -> Callable[[Command], Command]:
    """`--going first|second`, passed as a `Going`."""
    return click.option(
        "--going", type=click.Choice(Going, case_sensitive=False), help="Your turn order.", **settings
    )


def with_workspace(command: Command) -> Command:
    """Add `-f`, `--date` and `--region`, and pass their `Workspace` as the first argument."""
    return workspace_from(format_option, date_option, region_option)(command)


def workspace_from(*options: Callable[[Command], Command]) -> Callable[[Command], Command]:
    """As `with_workspace`, for a command that takes only some of those options."""

    def decorate(command: Command) -> Command:
        @wraps(command)
        def run(
            format_name: str | None = None,
            day: date | None = None,
            region: Region | None = None,
            **others: Any,
        ) -> Any:
            saved = load_preferences(files.home())
            workspace = Workspace(
                format_name,
                day or date.today(),
                voice().language,
                region or saved.region,
                usual_format=saved.format,
                is_day_asked=day is not None,
            )
            return command(for_programs(workspace) if others.get("as_json") else workspace, **others)

        decorated: Command = run
        for option in reversed(options):
            decorated = option(decorated)
        return decorated

    return decorate


def for_programs(workspace: Workspace) -> Workspace:
    """In JSON and CSV, only `--lang` itself changes the card names."""
    return replace(workspace, language=asked_language() or ENGLISH)
