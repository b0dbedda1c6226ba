"""`deckcheck deck import` and `export`."""

import json
import re
from collections.abc import Iterator, Sequence
from dataclasses import replace
from itertools import count
from pathlib import Path
from typing import Any

import click

from deckcheck.app.workspace import OpenDeck, Workspace
from deckcheck.cli.commands.deck.changes import changing, name_damaged, tell
from deckcheck.cli.editing import open_to_edit
from deckcheck.cli.loading import open_deck
from deckcheck.cli.options import force_option, with_workspace
from deckcheck.cli.output import Exit, note, say
from deckcheck.cli.views.difference import difference_line
from deckcheck.core import files
from deckcheck.core.deck import Deck
from deckcheck.core.difference import difference
from deckcheck.core.errors import InputError
from deckcheck.core.finding import Severity
from deckcheck.core.text import counted, listed
from deckcheck.deckfiles.codes.document import to_document
from deckcheck.library.database import reading
from deckcheck.library.decks import Library, Revision
from deckcheck.library.edits import updated
from deckcheck.library.stored import document_of

_MOST_LISTED = 12
_NOT_IN_A_FILE_NAME = re.compile(r'[<>:"/\\|?*]|^\.|^(?=(con|prn|aux|nul|com\d|lpt\d)(\.|$))', re.IGNORECASE)


@click.command("import")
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
    found = list(_decks_in(sources))
    if name is not None and len(found) > 1:
        raise click.UsageError(
            f"--name names one deck, and there are {len(found)}. Import them one at a time."
        )
    taken: dict[int, str] = {}
    for at, source in enumerate(found):
        if at:
            say("")
        try:
            taken[_import(workspace, source, name, taken, replaces=replaces)] = source
        except InputError as error:
            if len(found) == 1:
                raise
            for line in f"Error: {error}".split("\n"):
                note(line)
    if len(taken) < len(found):
        note(f"Imported {len(taken)} of {len(found)} decks.")
        raise click.exceptions.Exit(Exit.BAD_INPUT)


def _decks_in(sources: Sequence[str]) -> Iterator[str]:
    for source in sources:
        try:
            paths = sorted(Path(source).iterdir()) if source else None
        except (OSError, ValueError):
            paths = None
        if paths is None:
            yield source
        elif inside := [str(path) for path in paths if path.is_file() and not path.name.startswith(".")]:
            yield from inside
        else:
            raise InputError(f"{source}: the folder holds no file. Check the path.")


def _import(
    workspace: Workspace, source: str, name: str | None, taken: dict[int, str], *, replaces: bool
) -> int:
    """Return the deck's id. `taken` has the source of each deck that this command has saved so far."""
    opened = open_deck(workspace, source, quiet=True)
    name = opened.deck.name if name is None else name
    deck = newer = opened.deck
    summary = f"Imported {Path(source).name if files.is_file(source) else opened.source}"
    with changing(workspace) as library:
        before = library.find(name)
        if before and before.deck_id in taken:
            other = taken[before.deck_id]
            raise InputError(f"{source}: {other} is named {name} too. Import it alone, with --name.")
        if before and not (before.is_deleted or before.is_damaged or replaces):
            saved = open_to_edit(
                workspace if workspace.format_name else workspace.in_format(deck.format), before.decklist
            )
            newer = deck if deck.format else _in_format_of(saved, opened, workspace, source)
            deck = updated(saved.deck, newer)
            if changes := difference(saved.deck, deck):
                summary += (
                    f" ({difference_line(changes) if len(changes) <= _MOST_LISTED else 'many changes'})"
                )
        after = library.save(name, deck, summary)
        deck_id = library.latest(name).deck_id
    tell(workspace, before, after)
    if after and (kept := _kept(deck, newer)):
        say(f"Kept from the saved deck: {kept}.")
    for finding in newer.notes:
        if finding.severity is Severity.WARNING:
            note(f"Note: {finding.message}")
    return deck_id


def _in_format_of(saved: OpenDeck, newer: OpenDeck, workspace: Workspace, source: str) -> Deck:
    """The newer list, read again if it was taken for another game's."""
    if saved.format.cards == newer.format.cards:
        return replace(newer.deck, format=saved.deck.format)
    if source == "-":
        raise InputError(f"{saved.deck.name} is a {saved.format.name} deck. Add -f {saved.format.id}.")
    return open_deck(workspace.in_format(saved.deck.format), source, quiet=True).deck


def _kept(deck: Deck, newer: Deck) -> str:
    counts = {
        "tagged card": sum(1 for card in deck.copies() if deck.tags.get(card) and card not in newer.tags),
        "goal": len(deck.goals) - len(newer.goals),
        "plan": len(deck.plans) - len(newer.plans),
    }
    return listed(counted(number, noun) for noun, number in counts.items() if number > 0)


@click.command()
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
    with reading(workspace.home) as database:
        library = Library(database)
        revisions = dict.fromkeys(map(library.latest, names)) or library.decks()
        healthy = [each for each in revisions if not each.is_damaged]
        documents = {path: _document(workspace, each) for path, each in _paths(folder, healthy)}
    for path in documents:
        files.refuse_overwrite(path, force=force)
    try:
        folder.mkdir(parents=True, exist_ok=True)
    except OSError as error:
        raise InputError(f"{folder}: cannot be made ({error.strerror}). Choose another folder.") from error
    for path, document in documents.items():
        files.write_file(
            path,
            f"{json.dumps(document, indent=2, ensure_ascii=False)}\n".encode(errors="replace"),
            force=force,
        )
    say(f"Wrote {counted(len(documents), 'deck document')} to {folder}.")
    name_damaged(revisions)


def _document(workspace: Workspace, revision: Revision) -> dict[str, Any]:
    """With what the catalog knows today; but a deck whose format file is gone is still exported."""
    decklist = revision.decklist
    try:
        return to_document(open_to_edit(workspace, decklist).deck)
    except InputError:
        return document_of(revision.content, revision.name)


def _paths(folder: Path, revisions: Sequence[Revision]) -> Iterator[tuple[Path, Revision]]:
    """File names that suit any system, and differ. The document itself holds the deck's real name."""
    used = set()
    for revision in revisions:
        stem = _NOT_IN_A_FILE_NAME.sub("_", revision.name).encode()[:150].decode(errors="ignore")
        stems = (f"{stem} ({number})" if number > 1 else stem for number in count(1))
        free = next(each for each in stems if each.casefold() not in used)
        used.add(free.casefold())
        yield folder / f"{free}.json", revision
