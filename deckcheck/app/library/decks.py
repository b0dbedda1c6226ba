"""Whole saved decks: listing, starting, copying, naming, deleting and going back."""

from collections.abc import Iterable
from typing import NamedTuple

from deckcheck.app.library.changes import Changed, Target, account_of, changing, editable, judged
from deckcheck.app.workspace import Result, Workspace
from deckcheck.core.card import Card
from deckcheck.core.deck import Deck, Section
from deckcheck.core.errors import InputError
from deckcheck.core.message import Message
from deckcheck.core.phrases import lines
from deckcheck.core.text import fold
from deckcheck.library.database import reading, writing
from deckcheck.library.decks import Library, Revision
from deckcheck.library.stored import DamagedRevisionError


class ListedDeck(NamedTuple):
    revision: Revision
    result: Result


class Logged(NamedTuple):
    revision: Revision
    summary: Message


class Renamed(NamedTuple):
    old_name: str
    revision: Revision
    moved: Revision | None
    """The deleted deck that had to give up the name."""


def list_decks(workspace: Workspace, *, deleted: bool = False) -> list[ListedDeck]:
    with reading(workspace.home.folder) as database:
        revisions = Library(database).decks(deleted=deleted)
    return [ListedDeck(each, judged(workspace, each)) for each in revisions]


def deck_names(workspace: Workspace) -> list[str]:
    with reading(workspace.home.folder) as database:
        return [each.name for each in Library(database).decks()]


def find_decks(workspace: Workspace, words: str, part: slice) -> tuple[list[ListedDeck], int]:
    """A part of the decks whose names have these words, the last changed first; and how many there are."""
    with reading(workspace.home.folder) as database:
        revisions = Library(database).decks()
    found = [each for each in revisions if all(fold(word) in fold(each.name) for word in words.split())]
    found.sort(key=lambda revision: str(revision.made), reverse=True)
    return [ListedDeck(each, judged(workspace, each)) for each in found[part]], len(found)


def covers(workspace: Workspace, revision: Revision) -> list[Card]:
    """Three cards to know a deck by: its first, one from the middle of its Main Deck, and its first Extra."""
    lines = [] if revision.is_damaged else revision.decklist.lines
    main, extra = ([line for line in lines if line.section is each] for each in (Section.MAIN, Section.EXTRA))
    chosen = [*main[len(main) // 2 :][:1], *extra[:1], *main[:1]]
    found = (workspace.catalog.by_passcode(line.passcode or 0) for line in chosen)
    return list(dict.fromkeys(filter(None, found)))


def history(workspace: Workspace, name: str) -> list[Logged]:
    """Newest first."""
    with reading(workspace.home.folder) as database:
        revisions = list(Library(database).log(name))
    return [Logged(each, each.summary(workspace.catalog)) for each in revisions]


def new_deck(workspace: Workspace, name: str) -> Changed:
    with changing(workspace) as library:
        before = library.find(name)
        library.refuse_taken(name)
        is_chosen = workspace.format_name or workspace.usual_format
        deck = Deck(format=workspace.regulation().format.id if is_chosen else None)
        library.save(name, deck, Message("Started an empty deck"))
        after = library.latest(name)
    return account_of(workspace, before, after)


def copy_deck(workspace: Workspace, original: str, name: str) -> Changed:
    """With its format, tags, goals and plans. `original` may name a revision."""
    with changing(workspace) as library:
        before = library.find(name)
        after = library.copy(library.named(original), name)
    return account_of(workspace, before, after)


def restore_deck(workspace: Workspace, target: Target, number: int | None = None) -> Changed:
    """With no revision here or in the name, undo the last change."""
    with changing(workspace) as library:
        name, number = library.split(target.name) if number is None else (target.name, number)
        before = library.latest(name, or_deleted=True, based_on=target.based_on)
        after = library.restore(name, number)
    return account_of(workspace, before, after or before)


def step_back(workspace: Workspace, target: Target, reached: int | None = None) -> tuple[Changed, int]:
    """Undo the change before the revision that earlier steps have `reached`. Return the one reached now."""
    with changing(workspace) as library:
        before = library.latest(target.name, based_on=target.based_on)
        number = library.earlier(before, reached or before.number)
        if number is None:
            raise InputError(Message("There is nothing more to undo."))
        after = library.restore(before.name, number)
    return account_of(workspace, before, after or before), number


def rename_deck(workspace: Workspace, target: Target, new_name: str) -> Renamed:
    with writing(workspace.home.folder) as database:
        library = Library(database)
        old_name = editable(workspace, library, target).name
        moved = library.rename(old_name, new_name)
        return Renamed(old_name, library.latest(new_name), moved)


def delete_deck(workspace: Workspace, target: Target) -> Revision:
    with writing(workspace.home.folder) as database:
        library = Library(database)
        return library.delete(editable(workspace, library, target).name)


def label_revision(workspace: Workspace, name: str, label: str | None) -> Revision:
    """Of the latest revision, unless `name` gives another. With no label, it loses the one that it has."""
    with writing(workspace.home.folder) as database:
        library = Library(database)
        return library.label(library.named(name), label)


def refuse_damaged(revisions: Iterable[Revision]) -> None:
    """For after all that could be done without them."""
    if damaged := [each for each in revisions if each.is_damaged]:
        raise InputError(lines(DamagedRevisionError(each.reference).message for each in damaged))
