"""`deckcheck side wishes`, `side build` and `side opponents`."""

from functools import partial
from pathlib import Path

import click

from deckcheck.app.siding.building import build_side, cards_to_keep, read_wishes, save_side
from deckcheck.app.siding.field import scout, wishes_from
from deckcheck.app.siding.matches import shares_met
from deckcheck.app.sources import File, standard_input
from deckcheck.app.workspace import Workspace
from deckcheck.captions.side.fifteen import ESTIMATES
from deckcheck.cli.commands.side.shares import field_option, met_option, open_field
from deckcheck.cli.help import command
from deckcheck.cli.loading import open_deck
from deckcheck.cli.options import DECK, based_on_option, force_option, json_option, with_workspace
from deckcheck.cli.output import note, notes, say, show, show_json
from deckcheck.cli.output_file import file_option, writer
from deckcheck.cli.prose import wrapped
from deckcheck.cli.saving import save_deck
from deckcheck.cli.views.side.fifteen import built_text, field_text, opponent_text
from deckcheck.core.errors import InputError
from deckcheck.core.message import Message, tr
from deckcheck.documents.fifteen import choice_json
from deckcheck.exports.side.opponents import opponents_page
from deckcheck.exports.side.wishes import WRITERS, WishList


@command
@click.argument("source", metavar="DECK", type=DECK)
@field_option(required=True)
@file_option("-o", "--output", "out", endings=WRITERS)
@met_option
@force_option
@with_workspace
def wishes(
    workspace: Workspace, source: str, fields: tuple[str, ...], out: Path | None, met: bool, force: bool
) -> None:
    """Estimate what each candidate is worth against a field, in a sheet for you to edit.

    \b
    deckcheck side wishes swordsoul --field regional/ -o wishes.xlsx
    """
    if out is None:
        raise click.UsageError(tr("Name the file to write: -o wishes.xlsx."))
    write = writer(out, WRITERS, force=force)
    opened = open_deck(workspace, source)
    shares = shares_met(workspace, opened) if met else None
    field = open_field(workspace, opened, fields)
    estimated = wishes_from(field, opened.catalog)
    write(WishList(estimated.with_shares(shares) if shares else estimated, opened.catalog, field.opponents))
    show(f"{field_text(field)}\n\n{wrapped(ESTIMATES)}")


@command
@click.argument("source", metavar="DECK", type=DECK)
@click.argument("wish_file", metavar="WISHES", type=DECK)
@click.option(
    "--keep", metavar='"2 NAME"', multiple=True, help="Keep this in the Side Deck. May be repeated."
)
@click.option("--owned", "only_owned", is_flag=True, help="Use only the copies in your collection.")
@click.option(
    "--save", "saves", is_flag=True, help="Save it in the deck, with a draft plan for each matchup."
)
@click.option("-o", "--output", "out", metavar="OUT", help="Write the deck, with those plans, to this file.")
@force_option
@based_on_option
@json_option
@with_workspace
def build(
    workspace: Workspace,
    source: str,
    wish_file: str,
    keep: tuple[str, ...],
    only_owned: bool,
    saves: bool,
    out: str | None,
    force: bool,
    based_on: int | None,
    as_json: bool,
) -> None:
    """Find the Side Deck with the best score for your wishes, and prove it.

    \b
    deckcheck side build swordsoul wishes.xlsx --keep "2 droll" --save
    """
    if out == "-" or source == wish_file == "-":
        raise click.UsageError(tr("Name a file in place of -."))
    opened = open_deck(workspace, source)
    wished = read_wishes(standard_input() if wish_file == "-" else File(wish_file), opened.catalog)
    try:
        kept = cards_to_keep(opened, wished, keep)
    except InputError as error:
        raise error.at("--keep") from error
    built = build_side(workspace, opened, wished, kept, only_owned=only_owned)
    if out is not None:
        save_deck(built.drafted(), out, force=force)
    changed = save_side(workspace, built, based_on) if saves else None
    if as_json:
        show_json(choice_json(built.choice))
    else:
        show(built_text(built))
    notes([*wished.doubts, *built.notes()])
    if changed:
        saved = Message(
            "Saved as {deck}. The plans are drafts: check what goes out.", deck=changed.revision.reference
        )
        (note if as_json else say)(saved)
        notes(changed.notes)


@command
@click.argument("source", metavar="DECK", type=DECK)
@click.argument("matchup", required=False)
@field_option(required=True)
@file_option("-o", "--output", "out", endings=[".html"])
@force_option
@with_workspace
def opponents(
    workspace: Workspace,
    source: str,
    matchup: str | None,
    fields: tuple[str, ...],
    out: Path | None,
    force: bool,
) -> None:
    """Show each opponent of a field: its usual cards, and what it is likely to side.

    \b
    deckcheck side opponents swordsoul --field event:regional -o opponents.html
    """
    opened = open_deck(workspace, source)
    write = writer(out, {".html": partial(opponents_page, opened.deck.name)}, force=force)
    scouted = scout(opened, open_field(workspace, opened, fields), matchup)
    if out:
        write(scouted)
    else:
        show("\n\n\n".join(map(opponent_text, scouted)))
