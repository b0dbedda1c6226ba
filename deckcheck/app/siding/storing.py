"""Changing the plans of a saved deck or a deck document, while no other process can."""

import shlex
from collections.abc import Callable, Sequence
from dataclasses import replace
from pathlib import Path

from deckcheck.app.library.changes import Target, editable, open_to_edit
from deckcheck.app.sources import File, Saved
from deckcheck.app.workspace import OpenDeck, Workspace
from deckcheck.core import files, limits
from deckcheck.core.deck import Deck, Plan
from deckcheck.core.errors import InputError
from deckcheck.core.message import Advice, Message
from deckcheck.core.phrases import lines, listed, located, quoted
from deckcheck.core.text import printable
from deckcheck.library.database import document_lock, writing
from deckcheck.library.decks import Library
from deckcheck.siding.document import is_deck_document, with_plans_written
from deckcheck.siding.plans import netted, plans_for, with_plans
from deckcheck.siding.rules import enforce


def store_plans(
    workspace: Workspace,
    opened: OpenDeck,
    plans: Sequence[Plan],
    *,
    keep_note: bool = True,
    based_on: int | None = None,
) -> list[Plan]:
    """Check one matchup's plans and store them. With no note, each keeps that of the one that it replaces."""
    matchup = plans[0].matchup
    if not matchup.strip() or printable(matchup) != matchup:
        problem = Message("A matchup cannot be named {name}.", name=quoted(printable(matchup)))
        raise InputError(problem, Message("Use one line of text."))
    for plan in plans:
        enforce(opened.deck, plan)

    def as_stored(deck: Deck, plan: Plan) -> Plan:
        enforce(deck, plan)
        spelling = next((other.matchup for other in plans_for(deck, matchup)), matchup.strip())
        notes = [old.note for old in plans_for(deck, matchup, plan.going) if keep_note]
        note = plan.note.encode(errors="replace").decode() or "".join(notes[:1])
        return replace(netted(plan), matchup=spelling, note=note)

    def add(deck: Deck) -> Deck:
        return with_plans(deck, [as_stored(deck, plan) for plan in plans])

    orders = listed(plan.going.label for plan in plans)
    summary = Message("Planned for {matchup}, going {going}", matchup=matchup, going=orders)
    changed = change_plans(workspace, opened, add, summary, based_on)
    return [plans_for(changed, matchup, plan.going)[0] for plan in plans]


def change_plans(
    workspace: Workspace,
    opened: OpenDeck,
    change: Callable[[Deck], Deck],
    summary: Message,
    based_on: int | None = None,
) -> Deck:
    """Give the deck, as it is stored now, to `change`, and store the plans of the result."""
    if isinstance(opened.origin, File):
        if based_on is not None:
            problem = Message("a file has no revisions. Nothing was saved.")
            raise InputError(problem, Message("Name a saved deck, or no revision.")).at(opened.source)
        with document_lock(workspace.home.folder):
            return _change_document(workspace, opened.origin, change)
    if not isinstance(opened.origin, Saved):
        raise _cannot_hold_plans(opened.source, "DECK")
    with writing(workspace.home.folder) as database:
        library = Library(database)
        latest = editable(workspace, library, Target(opened.origin.name, based_on))
        changed = change(open_to_edit(workspace, latest).deck)
        library.save(latest.name, changed, summary)
    return changed


def _change_document(workspace: Workspace, file: File, change: Callable[[Deck], Deck]) -> Deck:
    data = file.read()
    deck = workspace.open_bytes(data, file.label, file.name).deck
    try:
        text = files.decode(data)
    except InputError:
        text = ""
    if not is_deck_document(text):
        raise _cannot_hold_plans(file.label, shlex.quote(file.path))
    changed = change(deck)
    if changed.plans != deck.plans:
        data = with_plans_written(text, deck, changed.plans).encode()
        limits.DECK_FILE.enforce(len(data), file.label)
        files.write_file(Path(file.path), data, force=True)
    return changed


def _cannot_hold_plans(source: object, argument: str) -> InputError:
    problem = Message("only a saved deck or a deck document can hold plans. Nothing was saved.")
    fix = Advice("save-to-plan", "Save the deck, and plan with that.", deck=argument)
    return InputError(lines([located(source, problem), fix]))
