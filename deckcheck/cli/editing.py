"""Changing a saved deck or a deck document: read, change and write while no other process can."""

import shlex
from collections.abc import Callable
from dataclasses import replace
from pathlib import Path

from deckcheck.app.workspace import OpenDeck, Workspace
from deckcheck.core import files, limits
from deckcheck.core.deck import Deck, Plan
from deckcheck.core.errors import InputError
from deckcheck.core.text import printable, quoted
from deckcheck.deckfiles.decklist import Decklist
from deckcheck.library.database import document_lock, writing
from deckcheck.library.decks import Library, split_revision
from deckcheck.library.renames import with_current_names
from deckcheck.siding.document import is_deck_document, with_plans_written
from deckcheck.siding.plans import netted, plans_for, title_of, with_plans
from deckcheck.siding.rules import enforce


def open_to_edit(workspace: Workspace, decklist: Decklist) -> OpenDeck:
    """A saved deck in its own format: `-f` changes how an edit is judged, and never what is saved."""
    name = decklist.name
    own = workspace.in_format(None) if workspace.format_name else workspace
    try:
        opened = own.open_decklist(decklist, name, name)
    except InputError:
        # Its format file is gone, or the format did not exist on the day. Another may have been asked for.
        opened = workspace.open_decklist(decklist, name, name)
    return replace(opened, deck=replace(with_current_names(opened.deck, decklist), format=decklist.format))


def store_plan(workspace: Workspace, opened: OpenDeck, plan: Plan, *, keep_note: bool = True) -> Plan:
    """Check the plan and store it. With no note, it keeps that of the plan that it replaces."""
    if not plan.matchup.strip() or printable(plan.matchup) != plan.matchup:
        raise InputError(
            f"A matchup cannot be named {quoted(printable(plan.matchup))}. Use one line of text."
        )
    enforce(opened.deck, plan)

    def add(deck: Deck) -> Deck:
        enforce(deck, plan)
        spelling = next((other.matchup for other in plans_for(deck, plan.matchup)), plan.matchup.strip())
        notes = [old.note for old in plans_for(deck, plan.matchup, plan.going) if keep_note]
        note = plan.note.encode(errors="replace").decode() or "".join(notes[:1])
        return with_plans(deck, [replace(netted(plan), matchup=spelling, note=note)])

    changed = change_plans(workspace, opened, add, f"Planned for {title_of(plan)}")
    return plans_for(changed, plan.matchup, plan.going)[0]


def change_plans(
    workspace: Workspace, opened: OpenDeck, change: Callable[[Deck], Deck], summary: str
) -> Deck:
    """Give the deck, as it is stored now, to `change`, and store the plans of the result."""
    if not opened.is_saved:
        with document_lock(workspace.home):
            return _change_document(workspace, opened, change)
    name, revision = split_revision(opened.source)
    if revision is not None:
        raise InputError(f"{opened.source}: a revision cannot be changed. Leave out @{revision}.")
    with writing(workspace.home) as database:
        library = Library(database)
        changed = change(open_to_edit(workspace, library.decklist(name)).deck)
        library.save(name, changed, summary)
    return changed


def _change_document(workspace: Workspace, opened: OpenDeck, change: Callable[[Deck], Deck]) -> Deck:
    source = opened.source
    if not files.is_file(source):
        raise _cannot_hold_plans(source, "DECK")
    data = files.read_bytes(source, limits.SPREADSHEET)
    deck = workspace.open_bytes(data, source, opened.deck.name).deck
    try:
        text = files.decode(data)
    except InputError:
        text = ""
    if not is_deck_document(text):
        raise _cannot_hold_plans(source, shlex.quote(source))
    changed = change(deck)
    if changed.plans != deck.plans:
        data = with_plans_written(text, deck, changed.plans).encode()
        limits.DECK_FILE.enforce(len(data), source)
        files.write_file(Path(source), data, force=True)
    return changed


def _cannot_hold_plans(source: str, argument: str) -> InputError:
    return InputError(
        f"{source}: only a saved deck or a deck document can hold plans. Nothing was saved.\n"
        f"Run `deckcheck deck import {argument} --name NAME` or `deckcheck convert {argument} NAME.json`, "
        "and plan with that."
    )
