"""An event's lists and its roster: adding them, and seeing how they stand."""

import json

import click

from deckcheck.app.desk.adding import add_lists
from deckcheck.app.desk.arrivals import Sender
from deckcheck.app.desk.desk import open_desk
from deckcheck.app.desk.history import history_of
from deckcheck.app.desk.roster import set_roster
from deckcheck.app.sources import File, standard_input
from deckcheck.app.workspace import Workspace
from deckcheck.captions.desk import standing
from deckcheck.cli import output
from deckcheck.cli.commands.event.arguments import (
    address_option,
    archetype_option,
    id_option,
    name_argument,
    with_home,
)
from deckcheck.cli.help import command
from deckcheck.cli.language import asked_language
from deckcheck.cli.loading import source_of
from deckcheck.cli.options import DECK, json_option
from deckcheck.cli.output import Exit, exit_for, note_error, notes, say
from deckcheck.cli.views.desk import standing as views
from deckcheck.core.message import Plural
from deckcheck.documents.desk import desk_json

_MOST_TOLD = 10


@command
@name_argument
@click.argument("sources", metavar="SOURCE...", nargs=-1, required=True, type=DECK)
@click.option("--player", metavar="NAME", help="Whose list it is, whatever its file is called.")
@id_option
@address_option
@archetype_option
@click.option("--late", "is_late", is_flag=True, help="Add it though the lists are locked, and log that.")
@with_home
def add(
    workspace: Workspace, name: str, sources: tuple[str, ...], is_late: bool, **sender: str | None
) -> None:
    """Add lists: files, folders, zips, forms, codes, or - for pasted text.

    Adding the same thing twice changes nothing. A player's latest list counts, and the others are kept.

    \b
    deckcheck event add Regional form.csv lists.zip
    deckcheck event add Regional - --player "Alex Martin"
    """
    who = Sender(*(sender[key] or "" for key in ("player", "player_id", "address", "archetype")))
    added = add_lists(workspace, name, map(source_of, sources), who, is_late=is_late)
    desk = open_desk(workspace, name, output.progress)
    changed = {kept.player for kept in added.new}
    seats = [seat for seat in desk.seats if seat.player.number in changed]
    if len(seats) > _MOST_TOLD:
        seats = [seat for seat in desk.queue if seat.player.number in changed]
    if seats:
        output.show(views.seats_text(seats) + "\n")
    say(standing.added_caption(added))
    say(standing.desk_summary(desk))
    notes(standing.superseded(desk, added)[:_MOST_TOLD])
    for failure in added.failures:
        note_error(failure.message)
    if added.failures:
        raise click.exceptions.Exit(Exit.BAD_INPUT)


@command
@name_argument
@click.argument("path", metavar="FILE", type=DECK)
@with_home
def roster(workspace: Workspace, name: str, path: str) -> None:
    """Say who is registered, and see who is missing.

    FILE has a name a line, or is a sheet with names, and perhaps ids and addresses.
    It replaces any earlier roster.
    """
    entries = set_roster(workspace, name, standard_input() if path == "-" else File(path))
    say(Plural("The roster has {count:,} player.", "The roster has {count:,} players.", len(entries)))
    output.show("\n" + views.roster_report(open_desk(workspace, name)))


@command
@name_argument
@click.argument("player", required=False)
@with_home
@json_option
def show(workspace: Workspace, name: str, player: str | None, as_json: bool) -> None:
    """Show who to talk to, worst first; or one player's lists, and how they were read.

    The exit code is that of `deckcheck check`.
    """
    desk = open_desk(workspace, name, output.progress)
    seats = desk.seats if player is None else [desk.seat(player)]
    if as_json:
        click.echo(_a_line_a_deck(desk_json(desk, seats, asked_language())))
    elif player is None:
        output.show(views.desk_report(desk))
    else:
        output.show(views.player_report(desk, history_of(desk, seats[0])))
    raise click.exceptions.Exit(exit_for({seat.result.verdict for seat in seats}))


@command
@name_argument
@with_home
def log(workspace: Workspace, name: str) -> None:
    """Show the judge's notes, corrections and table checks."""
    output.show(views.log_table(open_desk(workspace, name)))


def _a_line_a_deck(document: dict[str, list[object]]) -> str:
    """As `check` prints an event, which is also far quicker than indenting it."""
    decks = ",\n".join(map(json.dumps, document.pop("decks")))
    return f'{json.dumps(document)[:-1]}, "decks": [\n{decks}\n]}}'


COMMANDS = (add, roster, show, log)
