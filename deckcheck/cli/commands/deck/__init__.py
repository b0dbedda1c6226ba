"""`deckcheck deck`: the library."""

import shlex

import click

from deckcheck.app.workspace import Workspace
from deckcheck.cli.commands.deck.changes import changing, editable, judged, name_argument, name_damaged, tell
from deckcheck.cli.commands.deck.edits import add, goal, remove, tag
from deckcheck.cli.commands.deck.transfer import export, import_
from deckcheck.cli.options import json_option, with_workspace
from deckcheck.cli.output import say, show, show_json
from deckcheck.cli.views.check import VERSION, deck_json
from deckcheck.cli.views.library import decks_text, deleted_text, log_text
from deckcheck.core import files
from deckcheck.core.deck import Deck
from deckcheck.core.errors import InputError
from deckcheck.core.text import quoted
from deckcheck.library.database import reading, writing
from deckcheck.library.decks import Library, split_revision


@click.group(commands=[import_, export, add, remove, tag, goal])
def deck() -> None:
    """Keep decks in a library, with every revision.

    A saved deck's NAME works wherever a DECK does, and so does a revision: NAME@3.
    """


@deck.command()
@name_argument
@with_workspace
def new(workspace: Workspace, name: str) -> None:
    """Start an empty deck.

    \b
    deckcheck deck new "Goat Control" -f goat
    """
    with changing(workspace) as library:
        before = library.find(name)
        if before and not before.is_deleted:
            raise InputError(f"There is already a deck named {quoted(before.name)}. Choose another name.")
        deck_format = workspace.regulation().format.id if workspace.format_name else None
        after = library.save(name, Deck(format=deck_format), "Started an empty deck")
    tell(workspace, before, after)


@deck.command("list")
@click.option("--deleted", is_flag=True, help="List the deleted decks instead.")
@json_option
@with_workspace
def list_(workspace: Workspace, deleted: bool, as_json: bool) -> None:
    """Show each saved deck's verdict on a day.

    \b
    deckcheck deck list --date 2026-10-24
    """
    with reading(workspace.home) as database:
        revisions = Library(database).decks(deleted=deleted)
    if as_json:
        show_json({"version": VERSION, "decks": [deck_json(judged(workspace, each)) for each in revisions]})
    elif not revisions:
        say("No deck is deleted." if deleted else "No deck is saved yet. Run `deckcheck deck import FILE`.")
    elif deleted:
        show(deleted_text(revisions))
    else:
        show(decks_text([(each, judged(workspace, each)) for each in revisions]))


@deck.command()
@name_argument
def log(name: str) -> None:
    """Show a deck's revisions, newest first.

    \b
    deckcheck deck log swordsoul
    deckcheck diff swordsoul@1 swordsoul
    """
    with reading(files.home()) as database:
        revisions = list(Library(database).log(name))
    show(log_text(revisions))
    name_damaged(revisions)


@deck.command()
@name_argument
@click.argument("revision", type=int, required=False)
@with_workspace
def restore(workspace: Workspace, name: str, revision: int | None) -> None:
    """Bring back a revision or a deleted deck. With no revision, undo the last change.

    \b
    deckcheck deck restore swordsoul 3
    """
    if revision is None:
        name, revision = split_revision(name)
    with changing(workspace) as library:
        before = library.latest(name, or_deleted=True)
        after = library.restore(name, revision)
    tell(workspace, before, after)


@deck.command()
@click.argument("name", metavar="OLD")
@click.argument("new_name", metavar="NEW")
def rename(name: str, new_name: str) -> None:
    """Give a deck another name. Its revisions follow it."""
    with writing(files.home()) as database:
        library = Library(database)
        old_name = editable(library, name).name
        moved = library.rename(name, new_name)
        renamed = library.latest(new_name)
    say(f"Renamed {old_name}. Saved as {renamed.name}@{renamed.number}.")
    if moved:
        say(f"The deleted deck that had this name is now {quoted(moved.name)}.")


@deck.command()
@name_argument
def delete(name: str) -> None:
    """Delete a deck. `deck restore` brings it back."""
    with writing(files.home()) as database:
        library = Library(database)
        deleted = library.delete(editable(library, name).name)
    say(f"Deleted {deleted.name}. Bring it back with `deckcheck deck restore {shlex.quote(deleted.name)}`.")
