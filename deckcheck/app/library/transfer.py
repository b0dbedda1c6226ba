"""Importing decks into the library, and exporting all of it."""

import json
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import replace
from itertools import count, groupby
from pathlib import Path
from typing import Any, NamedTuple

from deckcheck.app.library.changes import Changed, Target, account_of, changing, open_to_edit
from deckcheck.app.opening import open_whole
from deckcheck.app.sources import File, Folder, Source, files_in
from deckcheck.app.workspace import OpenDeck, Workspace
from deckcheck.core import files
from deckcheck.core.deck import Deck
from deckcheck.core.difference import difference
from deckcheck.core.errors import InputError
from deckcheck.core.message import NOTHING, Advice, Message, Plural, Prose
from deckcheck.core.phrases import Joined, listed, located, series
from deckcheck.deckfiles.codes.document import to_document
from deckcheck.library import saved_revision
from deckcheck.library.database import reading
from deckcheck.library.decks import Library, Revision
from deckcheck.library.edits import updated
from deckcheck.library.stored import document_of

_MOST_LISTED = 12
_SAMPLES = (
    ("swordsoul.json", "Swordsoul", None),
    ("blue-eyes.ydk", "Blue-Eyes", None),
    ("goat-control.ydk", "Goat Control", "goat"),
    ("edison-blackwings.ydk", "Blackwings", "edison"),
)


class Imported(NamedTuple):
    changed: Changed
    kept: Message
    """What only the saved deck had."""


class Exported(NamedTuple):
    paths: Sequence[Path]
    revisions: Sequence[Revision]
    """Those that are damaged were not written."""


def decks_in(sources: Iterable[Source]) -> list[Source]:
    return [
        each for source in sources for each in (files_in(source) if isinstance(source, Folder) else [source])
    ]


def import_decks(
    workspace: Workspace, sources: Iterable[Source], name: str | None = None, *, replaces: bool = False
) -> Iterator[Imported | InputError]:
    """A saved deck gets the new list, and keeps the rest unless `replaces`. One failure stops no other."""
    taken: dict[int, Prose] = {}
    for source in sources:
        try:
            imported = _import(workspace, open_whole(workspace, source), name, taken, replaces=replaces)
        except InputError as error:
            yield error
        else:
            taken[imported.changed.revision.deck_id] = source.label
            yield imported


def import_new(workspace: Workspace, opened: OpenDeck, name: str = "") -> Changed:
    """Under a name that is free, so that no saved deck changes."""
    name = name or opened.deck.name
    with reading(workspace.home.folder) as database:
        library = Library(database)
        names = (f"{name} ({number})" if number > 1 else name for number in count(1))
        free = next(each for each in names if not library.find(each))
    return _import(workspace, opened, free, {}, replaces=True).changed


def import_over(workspace: Workspace, target: Target, source: Source) -> Changed:
    """The saved deck gets the new list, and keeps the rest."""
    return _import(
        workspace, open_whole(workspace, source), target.name, {}, based_on=target.based_on
    ).changed


def import_samples(workspace: Workspace) -> list[Changed]:
    folder = files.shipped("sample_decks")
    return [
        import_new(workspace, open_whole(workspace.in_format(format_name), File(str(folder / file))), name)
        for file, name, format_name in _SAMPLES
    ]


def export_decks(workspace: Workspace, folder: Path, names: Sequence[str], *, force: bool) -> Exported:
    by_name, revisions = deck_files(workspace, names)
    documents = {folder / name: data for name, data in by_name.items()}
    for path in documents:
        files.refuse_overwrite(path, force=force)
    files.make_folder(folder, Message("Choose another folder."))
    for path, data in documents.items():
        files.write_file(path, data, force=force)
    return Exported(list(documents), revisions)


def deck_files(workspace: Workspace, names: Sequence[str] = ()) -> tuple[dict[str, bytes], list[Revision]]:
    """Every deck, or those named, as deck documents by file name. A damaged revision has none."""
    with reading(workspace.home.folder) as database:
        library = Library(database)
        revisions = list(dict.fromkeys(map(library.latest, names))) or library.decks()
    healthy = [each for each in revisions if not each.is_damaged]
    by_name = {}
    for stem, each in zip(files.distinct_stems(each.name for each in healthy), healthy, strict=True):
        text = json.dumps(document_for(workspace, each), indent=2, ensure_ascii=False)
        by_name[f"{stem}.json"] = f"{text}\n".encode(errors="replace")
    return by_name, revisions


def saved_document(workspace: Workspace, name: str) -> dict[str, Any]:
    return document_for(workspace, saved_revision(workspace.home.folder, name))


def document_for(workspace: Workspace, revision: Revision) -> dict[str, Any]:
    """With what the catalog knows today; but a deck whose format file is gone still has its document."""
    try:
        return to_document(open_to_edit(workspace, revision).deck)
    except InputError:
        return document_of(revision.content, revision.name)


def _import(
    workspace: Workspace,
    opened: OpenDeck,
    name: str | None,
    taken: dict[int, Prose],
    *,
    replaces: bool = False,
    based_on: int | None = None,
) -> Imported:
    """`taken` has the source of each deck that has been saved so far."""
    source = opened.origin
    name = opened.deck.name if name is None else name
    deck = newer = opened.deck
    summary = Message(
        "Imported {source}", source=Path(source.path).name if isinstance(source, File) else opened.source
    )
    with changing(workspace) as library:
        before = library.latest(name, based_on=based_on) if based_on else library.find(name)
        if before and before.deck_id in taken:
            problem = Message("{other} is named {name} too.", other=taken[before.deck_id], name=name)
            raise InputError(problem, Advice("import-alone", "Import it alone, under another name.")).at(
                opened.source
            )
        if before and not (before.is_deleted or before.is_damaged or replaces):
            saved = open_to_edit(
                workspace if workspace.format_name else workspace.in_format(deck.format), before
            )
            newer = deck if deck.format else _in_format_of(saved, opened, workspace)
            deck = updated(saved.deck, newer)
            if changes := _changes(saved.deck, deck):
                summary = Joined("", [summary, " (", changes, ")"])
        elif workspace.usual_format and not deck.format:
            deck = replace(deck, format=opened.format.id)
        after = library.save(name, deck, summary) or library.latest(name)
    changed = account_of(workspace, before, after)
    warnings = [finding.message for finding in newer.notes if not finding.is_problem]
    kept = _kept(deck, newer) if changed.summary else NOTHING
    return Imported(changed._replace(notes=[*changed.notes, *warnings]), kept)


def _in_format_of(saved: OpenDeck, newer: OpenDeck, workspace: Workspace) -> Deck:
    """The newer list, read again if it was taken for another game's."""
    if saved.format.cards == newer.format.cards or newer.origin is None:
        return replace(newer.deck, format=saved.deck.format)
    return open_whole(workspace.in_format(saved.deck.format), newer.origin).deck


def _changes(before: Deck, after: Deck) -> Message:
    """`Main: -1 Raigeki, +1 Dark Hole; Side: +2 Kuriboh`."""
    changes = difference(before, after)
    if len(changes) > _MOST_LISTED:
        return Message("many changes")
    return series(
        located(section.short, Joined(", ", [Joined(" ", [f"{each.copies:+}", each.card]) for each in group]))
        for section, group in groupby(changes, lambda change: change.section)
    )


def _kept(deck: Deck, newer: Deck) -> Message:
    tagged = sum(1 for card in deck.copies() if deck.tags.get(card) and card not in newer.tags)
    counts = [
        Plural("{count} tagged card", "{count} tagged cards", tagged),
        Plural("{count} goal", "{count} goals", len(deck.goals) - len(newer.goals)),
        Plural("{count} plan", "{count} plans", len(deck.plans) - len(newer.plans)),
    ]
    return listed(each for each in counts if each.values["count"] > 0)
