from pathlib import Path

import click

from deckcheck.app.home import Home
from deckcheck.cli.help import command
from deckcheck.cli.output import Exit, note, note_error, progress, say
from deckcheck.core.message import Message
from deckcheck.core.phrases import located


@command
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
    from deckcheck.app import updating

    is_whole = True
    for bulletin in updating.update(Home(), progress, paths, mirror):
        line = located(bulletin.subject, bulletin.message)
        if bulletin.is_failure:
            note_error(line)
            is_whole = False
        elif bulletin.is_warning:
            note(Message("Warning: {message}", message=line))
        else:
            say(line)
    if not is_whole:
        note(Message("What could not be read has replaced nothing."))
    return is_whole
