from pathlib import Path

import click

from deckcheck.app.home import Home
from deckcheck.app.workspace import Workspace
from deckcheck.cli.help import command
from deckcheck.cli.loading import open_deck
from deckcheck.cli.options import DECK, workspace_from
from deckcheck.cli.output import Exit, note, note_error, progress, say
from deckcheck.core.deck import Deck
from deckcheck.core.message import Message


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
@click.option(
    "--pictures", "deck", type=DECK, metavar="DECK", help="Get the pictures of this deck's cards instead."
)
@workspace_from()
def update(workspace: Workspace, paths: tuple[Path, ...], mirror: str | None, deck: str | None) -> None:
    """Download every card, and any newer lists.

    No other command uses the network. What fails keeps its old data, and the exit code is then 2.
    """
    pictured = None if deck is None else open_deck(workspace, deck, quiet=True).deck
    if not run_update(paths, mirror, pictured):
        raise click.exceptions.Exit(Exit.BAD_INPUT)


def run_update(paths: tuple[Path, ...], mirror: str | None, pictured: Deck | None = None) -> bool:
    """Whether every source was read."""
    from deckcheck.app import updating

    is_whole = True
    if pictured is None:
        bulletins = updating.update(Home(), progress, paths, mirror)
    else:
        bulletins = updating.get_pictures(Home(), pictured, progress, paths, mirror)
    for bulletin in bulletins:
        line = bulletin.line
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
