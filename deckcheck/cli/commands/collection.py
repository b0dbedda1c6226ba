"""`deckcheck collection`: the cards that a player owns."""

from pathlib import Path

import click

from deckcheck.app.library import collection as binder
from deckcheck.app.sources import File, standard_input
from deckcheck.app.workspace import Workspace
from deckcheck.captions.collection import buy_list, counted_line, imported_line, unmatched_heading
from deckcheck.cli.help import group
from deckcheck.cli.loading import open_deck
from deckcheck.cli.options import count_option, for_programs, force_option, json_option, with_workspace
from deckcheck.cli.output import Exit, notes, say, show, show_json
from deckcheck.cli.output_file import file_option, writer
from deckcheck.cli.views.collection import collection_text, missing_text
from deckcheck.core.errors import InputError
from deckcheck.core.message import Message, tr
from deckcheck.core.phrases import listed
from deckcheck.documents.collection import missing_json
from deckcheck.exports.collection import COLLECTION_FILES, MISSING_FILES

_cards_argument = click.argument("cards", metavar="CARD...", nargs=-1, required=True)


@group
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
    sources = [standard_input() if path == "-" else File(path) for path in paths]
    stocked = binder.import_collection(workspace, sources, adds=adds)
    for file, matches in stocked.files:
        say(imported_line(file, matches))
        notes(finding.message for finding in matches.notes)
        if matches.problems:
            say(unmatched_heading(matches))
        for problem in matches.problems:
            say(f"  {problem.worded()}")
    for remark in stocked.remarks:
        say(remark)
    if not stocked.is_whole:
        raise click.exceptions.Exit(Exit.BAD_INPUT)


@collection.command()
@_cards_argument
@count_option
@with_workspace
def add(workspace: Workspace, cards: tuple[str, ...], count: int) -> None:
    """Add cards that you now own.

    \b
    deckcheck collection add "3 Effect Veiler" Raigeki
    """
    for counted in binder.add_owned(workspace, cards, count):
        say(counted_line(counted))


@collection.command()
@_cards_argument
@count_option
@with_workspace
def remove(workspace: Workspace, cards: tuple[str, ...], count: int) -> None:
    """Remove cards that you no longer own."""
    for counted in binder.remove_owned(workspace, cards, count):
        say(counted_line(counted))


@collection.command("list")
@with_workspace
def list_(workspace: Workspace) -> None:
    """Show the cards that you own."""
    owned = binder.owned_cards(workspace)
    show(collection_text(owned) if owned else binder.NO_COLLECTION.worded())


@collection.command()
@click.argument("out", metavar="FILE", type=click.Path(dir_okay=False, readable=False, path_type=Path))
@force_option
@with_workspace
def export(workspace: Workspace, out: Path, force: bool) -> None:
    """Write the collection as a sheet, or as an EDOPro list that allows only what you own.

    \b
    deckcheck collection export binder.xlsx
    deckcheck collection export owned.lflist.conf
    """
    write = writer(out, COLLECTION_FILES, force=force)
    owned = binder.owned_cards(workspace if out.suffix.lower() == ".xlsx" else for_programs(workspace))
    if not owned:
        raise InputError(binder.NO_COLLECTION)
    write(owned)
    if out.suffix.lower() == ".conf" and (left_out := [card for card in owned if not card.passcode]):
        notes(
            [
                Message(
                    "the list leaves out {cards}: it needs a passcode for each card.", cards=listed(left_out)
                )
            ]
        )


@collection.command()
@click.argument("sources", metavar="DECK...", nargs=-1, required=True, type=click.Path(readable=False))
@click.option("--together", is_flag=True, help="Build the decks all at once: each needs its own copies.")
@click.option("--buy-list", "as_list", is_flag=True, help="Print lines to paste into a shop's mass entry.")
@file_option("-o", "--output", "out", endings=MISSING_FILES)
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
        raise click.UsageError(tr("Choose --buy-list or --json, not both."))
    write, ending = writer(out, MISSING_FILES, force=force), out.suffix.lower() if out else ""
    if as_list or ending in (".csv", ".txt"):
        workspace = for_programs(workspace)
    found = binder.missing_cards(
        workspace, [open_deck(workspace, each) for each in sources], together=together
    )
    write(found)
    if as_json:
        show_json(missing_json(found))
    elif as_list:
        click.echo(buy_list(found), nl=False)
    elif not out:
        show(missing_text(found, names_decks=len(sources) > 1))
    if (as_list or ending == ".txt") and (
        nameless := [need.card for need in found.needs if not need.card.name]
    ):
        notes(
            [
                Message(
                    "the buy list leaves out {cards}: the catalog has no name for them.",
                    cards=listed(nameless),
                )
            ]
        )
    notes(found.notes)
