"""`deckcheck collection`: the cards that a player owns."""

from pathlib import Path

import click

from deckcheck.app.workspace import Workspace
from deckcheck.catalog import Catalog
from deckcheck.cli.loading import open_deck
from deckcheck.cli.options import force_option, json_option, with_workspace
from deckcheck.cli.output import Exit, note, say, show, show_json
from deckcheck.cli.output_file import file_option, writer
from deckcheck.cli.views.collection import WRITERS, buy_list, collection_text, missing_json, missing_text
from deckcheck.core import files, limits
from deckcheck.core.errors import InputError
from deckcheck.core.text import counted, listed
from deckcheck.library.collection import Collection, Need, needs
from deckcheck.library.database import reading, writing
from deckcheck.library.inventory import Matches, read_collection

_NO_COLLECTION = "There is no collection yet. Run `deckcheck collection import FILE`."


@click.group()
def collection() -> None:
    """Keep the cards that you own, and list those still missing."""


@collection.command("import")
@click.argument("paths", metavar="FILE...", nargs=-1, required=True, type=click.Path(readable=False))
@click.option("--add", "adds", is_flag=True, help="Keep the cards of the other files imported before.")
@with_workspace
def import_(workspace: Workspace, paths: tuple[str, ...], adds: bool) -> None:
    """Make these files the collection: exports of Dragon Shield, YGOPRODeck or TCGplayer, or your own sheets.

    \b
    deckcheck collection import all-folders.csv
    deckcheck collection import binder.xlsx --add
    """
    catalog = workspace.regulation().catalog
    found = {path: _matches_in(path, catalog) for path in paths}
    filled = {path: lines for path, each in found.items() if (lines := each.matched + each.unmatched)}
    with writing(workspace.home) as database:
        owned = Collection(database)
        before = owned.files()
        if before and not adds and not any(each.matched for each in found.values()):
            filled.clear()  # The wrong file must not cost the player their collection.
        if filled and not adds:
            owned.clear()
        for path, lines in filled.items():
            owned.store(str(Path(path).resolve()) if path != "-" else "standard input", lines)
        after = owned.files()
    for path, matches in found.items():
        _tell(path, matches)
    if filled and catalog.is_starter and any(each.unmatched for each in found.values()):
        say("Only the starter index is installed. Run `deckcheck update`: unknown cards will then count.")
    if gone := [Path(file).name for file in before if file not in after]:
        say(f"This replaces the cards of {listed(gone)}. To keep several files, import with --add.")
    if not filled:
        say("No card was matched, so the collection is unchanged.")
    elif len(after) > 1:
        say(f"The collection is now {listed(Path(file).name for file in after)}.")
    if not all(each.is_whole for each in found.values()):
        raise click.exceptions.Exit(Exit.BAD_INPUT)


def _matches_in(path: str, catalog: Catalog) -> Matches:
    limit = limits.SPREADSHEET
    data = files.read_standard_input(limit) if path == "-" else files.read_bytes(path, limit)
    try:
        return read_collection(data, catalog)
    except InputError as error:
        raise InputError(f"{path}: {error}") from error


def _tell(path: str, matches: Matches) -> None:
    copies = counted(sum(line.copies for line in matches.matched), "copy", "copies")
    cards = counted(len({(line.name, line.passcode) for line in matches.matched}), "card")
    say(f"{path}: imported {copies} of {cards}.")
    for finding in matches.notes:
        note(f"Note: {finding.message}")
    if matches.problems:
        say(f"{counted(len(matches.problems), 'row')} could not be matched:")
    for problem in matches.problems:
        say(f"  {problem}")


@collection.command("list")
@with_workspace
def list_(workspace: Workspace) -> None:
    """Show the cards that you own."""
    with reading(workspace.home) as database:
        owned = Collection(database).copies(workspace.regulation().catalog)
    show(collection_text(owned) if owned else _NO_COLLECTION)


@collection.command()
@click.argument("sources", metavar="DECK...", nargs=-1, required=True, type=click.Path(readable=False))
@click.option("--together", is_flag=True, help="Build the decks all at once: each needs its own copies.")
@click.option("--buy-list", "as_list", is_flag=True, help="Print lines to paste into a shop's mass entry.")
@file_option("-o", "--output", "out", endings=WRITERS)
@force_option
@json_option
@with_workspace
def missing(
    workspace: Workspace,
    sources: tuple[str, ...],
    together: bool,
    as_list: bool,
    out: Path | None,
    force: bool,
    as_json: bool,
) -> None:
    """List the cards that decks still need, with their prices.

    \b
    deckcheck collection missing swordsoul --buy-list
    deckcheck collection missing swordsoul blue-eyes --together -o missing.xlsx
    """
    if as_list and as_json:
        raise click.UsageError("Choose --buy-list or --json, not both.")
    write = writer(out, WRITERS, force=force)
    decks = [(opened.deck, opened.catalog) for opened in (open_deck(workspace, each) for each in sources)]
    with reading(workspace.home) as database:
        owned = Collection(database)
        found = needs(decks, owned, together=together)
        if not owned.files():
            note(f"Note: {_NO_COLLECTION}")
    write(found)
    if as_json:
        show_json(missing_json(found))
    elif as_list:
        for line in buy_list(found).splitlines():
            say(line)
    elif not out:
        show(missing_text(found, names_decks=len(decks) > 1) if found else "You own every card.")
    _note_limits(
        found,
        is_list=as_list or bool(out and out.suffix.lower() == ".txt"),
        shares=len(decks) > 1 and not together,
    )


def _note_limits(found: list[Need], *, is_list: bool, shares: bool) -> None:
    if is_list and (nameless := [need.card for need in found if not need.card.name]):
        note(f"Note: the buy list leaves out {listed(nameless)}: the catalog has no name for them.")
    if shares:
        note("Note: cards are taken to move from deck to deck. To build all at once, add --together.")
