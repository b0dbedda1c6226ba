from datetime import date
from pathlib import Path

import click

from deckcheck.cli.output import Exit, note, progress, say
from deckcheck.core import files


@click.command()
@click.option(
    "--from",
    "paths",
    multiple=True,
    type=click.Path(path_type=Path),
    help="Read a downloaded file or an EDOPro folder, with no network. May be repeated.",
)
@click.option(
    "--mirror", metavar="URL", envvar="DECKCHECK_MIRROR", show_envvar=True, help="Download from this mirror."
)
def update(paths: tuple[Path, ...], mirror: str | None) -> None:
    """Download every card, and any newer lists.

    No other command uses the network. What fails keeps its old data, and the exit code is then 2.
    """
    if not run_update(paths, mirror):
        raise click.exceptions.Exit(Exit.BAD_INPUT)


def run_update(paths: tuple[Path, ...], mirror: str | None) -> bool:
    """Whether every source was read."""
    from deckcheck.updater import Updater

    updater = Updater(files.home(), date.today(), progress)
    is_whole = True
    for outcome in updater.from_files(paths) if paths else updater.from_network(mirror):
        if outcome.is_failure:
            note(f"Error: {outcome.subject}: {outcome.message}")
            is_whole = False
        elif outcome.is_warning:
            note(f"Warning: {outcome.subject}: {outcome.message}")
        else:
            say(f"{outcome.subject}: {outcome.message}")
    if not is_whole:
        note("What could not be read has replaced nothing.")
    return is_whole
