"""What the `deck` commands share: opening the library to change it, and telling what the change did."""

import shlex
from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager
from typing import NamedTuple

import click

from deckcheck.app.workspace import OpenDeck, Result, Workspace
from deckcheck.cli.editing import open_to_edit
from deckcheck.cli.output import note, say, show
from deckcheck.cli.views.library import legality_change
from deckcheck.core import files
from deckcheck.core.deck import Deck
from deckcheck.core.errors import InputError
from deckcheck.library.database import writing
from deckcheck.library.decks import Library, Revision, split_revision
from deckcheck.library.stored import DamagedRevisionError
from deckcheck.odds.changes import broken_goals
from deckcheck.siding.plans import title_of
from deckcheck.siding.rules import problems_of

name_argument = click.argument("name", metavar="NAME")


class Edit(NamedTuple):
    deck: Deck
    summary: str


@contextmanager
def changing(workspace: Workspace) -> Iterator[Library]:
    # A format or a day that cannot be used stops the command before it saves anything.
    workspace.regulation()
    with writing(workspace.home) as database:
        yield Library(database)


def edit(workspace: Workspace, name: str, change: Callable[[OpenDeck, Library], Edit]) -> None:
    with changing(workspace) as library:
        before = editable(library, name)
        opened = open_to_edit(workspace, before.decklist)
        deck, summary = change(opened, library)
        after = library.save(name, deck, summary)
    tell(workspace, before, after, in_full=deck.entries() != opened.deck.entries())


def editable(library: Library, name: str) -> Revision:
    if not library.find(name):
        if files.is_file(name):
            importing = f"deckcheck deck import {shlex.quote(name)}"
            raise InputError(f"{name} is a file, not a saved deck. Save it first with `{importing}`.")
        deck_name, number = split_revision(name)
        if number is not None and library.find(deck_name):
            raise InputError(f"{name}: a revision cannot be changed. Leave out @{number}.")
    return library.latest(name)


def tell(
    workspace: Workspace, before: Revision | None, after: Revision | None, *, in_full: bool = True
) -> None:
    """`after` is None if there was nothing to change."""
    current = after or before
    if current is None:
        return
    if after:
        say(f"{after.summary}. Saved as {after.name}@{after.number}.")
    else:
        say(f"Nothing to change: {current.name}@{current.number} is already so.")
    former = judged(workspace, before) if before and not before.is_deleted else None
    result = judged(workspace, current)
    show(legality_change(former, result, in_full=in_full))
    if not result.error:
        _note_stale(open_to_edit(workspace, current.decklist).deck)
    if before is None and files.is_file(current.name):
        note(
            f"Note: in this folder, {current.name} means the file. Use {current.name}@1, or rename the deck."
        )


def name_damaged(revisions: Iterable[Revision]) -> None:
    """End a command that has done all that it could without them."""
    if damaged := [each for each in revisions if each.is_damaged]:
        raise InputError(
            "\n".join(str(DamagedRevisionError(f"{each.name}@{each.number}")) for each in damaged)
        )


def judged(workspace: Workspace, revision: Revision) -> Result:
    name = revision.name
    try:
        return workspace.open_decklist(revision.decklist, name, name).result()
    except InputError as error:
        return workspace.unreadable(name, name, error)


def _note_stale(deck: Deck) -> None:
    for plan in deck.plans:
        if problems := problems_of(deck, plan):
            note(f"Note: the plan for {title_of(plan)}, is stale. {' '.join(map(str, problems))}")
    for problem in broken_goals(deck):
        note(f"Note: {problem}")
