"""`deckcheck deck`: the library."""

import click

from deckcheck.app.library import decks
from deckcheck.app.library.changes import Target
from deckcheck.app.workspace import Workspace
from deckcheck.cli.commands.deck.changes import name_argument, tell, with_target
from deckcheck.cli.commands.deck.edits import add, move, remove, swap
from deckcheck.cli.commands.deck.tagging import goal, tag
from deckcheck.cli.commands.deck.transfer import export, import_
from deckcheck.cli.help import TranslatedGroup
from deckcheck.cli.language import asked_language
from deckcheck.cli.options import json_option, with_workspace, workspace_from
from deckcheck.cli.output import say, show, show_json
from deckcheck.cli.views.library import decks_text, deleted_text, log_text
from deckcheck.core.message import Message, tr
from deckcheck.core.phrases import quoted, sentences
from deckcheck.documents.check import VERSION, deck_json
from deckcheck.library.decks import bring_back


@click.group(cls=TranslatedGroup, commands=[import_, export, add, remove, move, swap, tag, goal])
def deck() -> None:
    """Keep decks in a library, with every revision.

    A saved deck's NAME works wherever a DECK does, and so does a revision: NAME@3, or NAME@label.
    """


@deck.command()
@name_argument
@with_workspace
def new(workspace: Workspace, name: str) -> None:
    """Start an empty deck.

    \b
    deckcheck deck new "Goat Control" -f goat
    """
    tell(decks.new_deck(workspace, name))


@deck.command()
@name_argument
@click.argument("new_name", metavar="NEW")
@with_workspace
def copy(workspace: Workspace, name: str, new_name: str) -> None:
    """Copy a deck or one of its revisions, with its tags, goals and plans.

    \b
    deckcheck deck copy swordsoul "swordsoul test"
    """
    tell(decks.copy_deck(workspace, name, new_name))


@deck.command("list")
@click.option("--deleted", is_flag=True, help="List the deleted decks instead.")
@json_option
@with_workspace
def list_(workspace: Workspace, deleted: bool, as_json: bool) -> None:
    """Show each saved deck's verdict on a day.

    \b
    deckcheck deck list --date 2026-10-24
    """
    listed = decks.list_decks(workspace, deleted=deleted)
    if as_json:
        documents = [deck_json(each.result, language=asked_language()) for each in listed]
        show_json({"version": VERSION, "decks": documents})
    elif listed:
        show(deleted_text(listed) if deleted else decks_text(listed))
    elif deleted:
        say(Message("No deck is deleted."))
    else:
        say(Message("No deck is saved yet. Run `deckcheck deck import FILE`."))


@deck.command()
@name_argument
@workspace_from()
def log(workspace: Workspace, name: str) -> None:
    """Show a deck's revisions, newest first.

    \b
    deckcheck deck log swordsoul
    deckcheck diff swordsoul@1 swordsoul
    """
    logged = decks.history(workspace, name)
    show(log_text(logged))
    decks.refuse_damaged(each.revision for each in logged)


@deck.command()
@name_argument
@click.argument("text", metavar="[LABEL]", required=False)
@click.option("--remove", "removes", is_flag=True, help="Take the label off.")
@workspace_from()
def label(workspace: Workspace, name: str, text: str | None, removes: bool) -> None:
    """Label the latest revision, or the one named. NAME@LABEL then means it.

    \b
    deckcheck deck label swordsoul regional
    deckcheck deck label swordsoul@3 "before the list"
    deckcheck diff swordsoul@regional swordsoul
    """
    if removes == (text is not None):
        raise click.UsageError(tr("Give a LABEL, or --remove."))
    revision = decks.label_revision(workspace, name, text)
    if revision.label:
        say(
            Message(
                "Labelled {revision} as {label}.", revision=revision.reference, label=quoted(revision.label)
            )
        )
    else:
        say(Message("{revision} has no label now.", revision=revision.reference))


@deck.command()
@with_target
@click.argument("revision", type=int, required=False)
@with_workspace
def restore(workspace: Workspace, target: Target, revision: int | None) -> None:
    """Bring back a revision or a deleted deck. With no revision, undo the last change.

    \b
    deckcheck deck restore swordsoul 3
    """
    tell(decks.restore_deck(workspace, target, revision))


@deck.command()
@with_target
@click.argument("new_name", metavar="NEW")
@workspace_from()
def rename(workspace: Workspace, target: Target, new_name: str) -> None:
    """Give a deck another name. Its revisions follow it."""
    old_name, revision, moved = decks.rename_deck(workspace, target, new_name)
    say(Message("Renamed {name}. Saved as {revision}.", name=old_name, revision=revision.reference))
    if moved:
        say(Message("The deleted deck that had this name is now {name}.", name=quoted(moved.name)))


@deck.command()
@with_target
@workspace_from()
def delete(workspace: Workspace, target: Target) -> None:
    """Delete a deck. `deck restore` brings it back."""
    deleted = decks.delete_deck(workspace, target)
    say(sentences(Message("Deleted {name}.", name=deleted.name), bring_back(deleted)))
