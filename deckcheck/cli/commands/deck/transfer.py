"""`deckcheck deck import` and `export`."""

from pathlib import Path

import click

from deckcheck.app.library import transfer
from deckcheck.app.library.decks import refuse_damaged
from deckcheck.app.workspace import Workspace
from deckcheck.cli.commands.deck.changes import tell
from deckcheck.cli.help import Translated, command
from deckcheck.cli.loading import source_of
from deckcheck.cli.options import for_programs, force_option, with_workspace
from deckcheck.cli.output import Exit, note, note_error, say
from deckcheck.core.errors import InputError
from deckcheck.core.message import Message, Plural, tr


@click.command("import", cls=Translated)
@click.argument("sources", metavar="DECK...", nargs=-1, required=True, type=click.Path(readable=False))
@click.option("--name", metavar="NAME", help="The name to save it under.  [default: its own, or the file's]")
@click.option(
    "--replace",
    "replaces",
    is_flag=True,
    help="Keep nothing of the saved deck: no format, tags, goals or plans.",
)
@with_workspace
def import_(workspace: Workspace, sources: tuple[str, ...], name: str | None, replaces: bool) -> None:
    """Save a deck, or every deck in a folder.

    A deck that is already saved gets the new list, and keeps its format, tags, goals and plans.

    \b
    deckcheck deck import swordsoul.ydk
    deckcheck deck import old.ydk --name "Goat Control" -f goat
    """
    found = transfer.decks_in(map(source_of, sources))
    if name is not None and len(found) > 1:
        problem = tr(
            "--name names one deck, and there are {count}. Import them one at a time.", count=len(found)
        )
        raise click.UsageError(problem)
    saved = 0
    for at, outcome in enumerate(transfer.import_decks(workspace, found, name, replaces=replaces)):
        if at:
            say("")
        if isinstance(outcome, InputError):
            note_error(outcome.message)
            continue
        saved += 1
        tell(outcome.changed)
        if outcome.kept:
            say(Message("Kept from the saved deck: {things}.", things=outcome.kept))
    if saved < len(found):
        if len(found) > 1:
            note(Message("Imported {saved} of {count} decks.", saved=saved, count=len(found)))
        raise click.exceptions.Exit(Exit.BAD_INPUT)


@command
@click.argument("folder", type=click.Path(file_okay=False, path_type=Path))
@click.argument("names", metavar="[NAME]...", nargs=-1)
@force_option
@with_workspace
def export(workspace: Workspace, folder: Path, names: tuple[str, ...], force: bool) -> None:
    """Write every saved deck, or those named, to a folder of deck documents.

    \b
    deckcheck deck export backup
    deckcheck deck import backup
    """
    paths, revisions = transfer.export_decks(for_programs(workspace), folder, names, force=force)
    written = Plural(
        "Wrote {count:,} deck document to {folder}.",
        "Wrote {count:,} deck documents to {folder}.",
        len(paths),
        folder=folder,
    )
    say(written)
    refuse_damaged(revisions)
