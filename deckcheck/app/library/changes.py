"""What every change of a saved deck shares: one transaction, and an account of what it did."""

import shlex
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from dataclasses import replace
from typing import NamedTuple

from deckcheck.app.sources import Saved
from deckcheck.app.workspace import OpenDeck, Result, Workspace
from deckcheck.core import files
from deckcheck.core.deck import Deck
from deckcheck.core.errors import InputError
from deckcheck.core.finding import Finding
from deckcheck.core.message import NOTHING, Advice, Message
from deckcheck.core.phrases import sentences
from deckcheck.library import common_tags
from deckcheck.library.database import writing
from deckcheck.library.decks import Library, Revision
from deckcheck.library.renames import with_current_names
from deckcheck.odds.changes import broken_goals
from deckcheck.siding.plans import title_of
from deckcheck.siding.rules import problems_of


class Target(NamedTuple):
    """The saved deck to change."""

    name: str
    based_on: int | None = None
    """The revision that the user was looking at. If it is no longer the latest, the change is refused."""


class Edit(NamedTuple):
    deck: Deck
    summary: Message
    notes: Sequence[Message] = ()


class Changed(NamedTuple):
    revision: Revision
    """The latest."""
    summary: Message
    """Empty if the deck was already so."""
    former: Result | None
    """None for a deck that is new, or was deleted."""
    result: Result
    changes_cards: bool = True
    notes: Sequence[Message] = ()

    @property
    def fixed(self) -> list[Finding]:
        """The problems that are gone."""
        remaining = set(map(_subject, self.result.findings))
        return [
            each for each in (self.former.problems if self.former else ()) if _subject(each) not in remaining
        ]


@contextmanager
def changing(workspace: Workspace) -> Iterator[Library]:
    # A format or a day that cannot be used stops the change before it saves anything.
    workspace.regulation()
    with writing(workspace.home.folder) as database:
        yield Library(database)


def edit(workspace: Workspace, target: Target, change: Callable[[OpenDeck, Library], Edit]) -> Changed:
    with changing(workspace) as library:
        before = editable(workspace, library, target)
        opened = open_to_edit(workspace, before)
        deck, summary, notes = change(opened, library)
        after = library.save(target.name, deck, summary)
    changed = account_of(workspace, before, after or before)
    return changed._replace(
        changes_cards=deck.entries() != opened.deck.entries(), notes=[*changed.notes, *notes]
    )


def editable(workspace: Workspace, library: Library, target: Target) -> Revision:
    name = target.name
    if not library.find(name):
        if workspace.reads_files and files.is_file(name):
            raise InputError(
                Message("{name} is a file, not a saved deck.", name=name),
                Advice(
                    "import-first",
                    "Save it first with `deckcheck deck import {name}`.",
                    name=shlex.quote(name),
                ),
            )
        deck_name, number = library.split(name)
        if number is not None and library.find(deck_name):
            suffix = name.removeprefix(deck_name)
            problem = Message("a revision cannot be changed.")
            raise InputError(problem, Message("Leave out {suffix}.", suffix=suffix)).at(name)
    return library.latest(name, based_on=target.based_on)


def open_to_edit(workspace: Workspace, revision: Revision) -> OpenDeck:
    """A saved deck in its own format: another changes how an edit is judged, and never what is saved."""
    decklist, name = revision.decklist, revision.name
    own = workspace.in_format(None) if workspace.format_name else workspace
    try:
        opened = own.open_decklist(decklist, name, name, Saved(name))
    except InputError:
        # Its format file is gone, or the format did not exist on the day. Another may have been asked for.
        opened = workspace.open_decklist(decklist, name, name, Saved(name))
    deck = replace(
        with_current_names(opened.deck, decklist),
        format=decklist.format,
        common_tags=common_tags(workspace.home.folder),
    )
    return replace(opened, deck=deck, revision=revision.number)


def account_of(workspace: Workspace, before: Revision | None, after: Revision) -> Changed:
    former = judged(workspace, before) if before and not before.is_deleted else None
    result = judged(workspace, after)
    notes = [] if result.error else list(_left_stale(open_to_edit(workspace, after).deck))
    if before is None and workspace.reads_files and files.is_file(after.name):
        notes.append(
            Message(
                "in this folder, {name} means the file. Use {name}@1, or rename the deck.", name=after.name
            )
        )
    summary = NOTHING if after == before else after.summary(result.regulation.catalog)
    return Changed(after, summary, former, result, notes=notes)


def judged(workspace: Workspace, revision: Revision) -> Result:
    name = revision.name
    try:
        return workspace.open_decklist(revision.decklist, name, name, Saved(name)).result()
    except InputError as error:
        return workspace.unreadable(name, name, error)


def _subject(finding: Finding) -> object:
    """Findings about the deck as a whole stay the same problem while their figures change."""
    return finding.code, () if finding.code in ("points", "pool-unknown") else finding.cards[:1]


def _left_stale(deck: Deck) -> Iterator[Message]:
    for plan in deck.plans:
        if problems := problems_of(deck, plan):
            yield sentences(Message("the plan for {plan}, is stale.", plan=title_of(plan)), *problems)
    yield from broken_goals(deck)
