"""What comes out of an event: replies, table checks, reports and the metagame."""

from pathlib import Path

import click

from deckcheck.app.desk.desk import open_desk
from deckcheck.app.desk.events import refuse_own_file
from deckcheck.app.workspace import Workspace
from deckcheck.cli.commands.event.arguments import name_argument, player_argument, with_home
from deckcheck.cli.help import command
from deckcheck.cli.loading import source_of
from deckcheck.cli.options import DECK, for_programs, force_option, json_option, with_workspace
from deckcheck.cli.output import Exit, notes, say, show, show_json
from deckcheck.cli.output_file import file_option, writer
from deckcheck.core.message import Message, tr


@command
@name_argument
@click.argument("players", metavar="[PLAYER]...", nargs=-1)
@click.option("--queue", "only_queue", is_flag=True, help="Only for the players to talk to, and the missing.")
@file_option("-o", "--out", endings=(".txt", ".csv", ".zip"))
@with_home
@force_option
@json_option
def replies(
    workspace: Workspace,
    name: str,
    players: tuple[str, ...],
    only_queue: bool,
    out: Path | None,
    force: bool,
    as_json: bool,
) -> None:
    """Write a reply to each player, in the language of --lang. Nothing is sent.

    A .csv file is for a mail merge, and a .zip holds a draft e-mail for each player.
    """
    from deckcheck.captions.desk.replies import replies as replies_to
    from deckcheck.documents.desk import replies_json
    from deckcheck.exports.desk.replies import REPLIES, replies_text

    write = writer(out, REPLIES, force=force)
    if out:
        refuse_own_file(workspace, name, out)
    desk = open_desk(workspace, name)
    written = replies_to(desk, list(map(desk.seat, players)), only_queue=only_queue)
    if as_json:
        show_json(replies_json(written))
    elif not out:
        show(replies_text(written) or tr("There is nobody to reply to."))
    write(written)


@command
@name_argument
@click.option(
    "-n", "--count", type=click.IntRange(min=1), default=1, metavar="COUNT", help="How many players."
)
@click.option("--seed", type=int, metavar="N", help="The same seed draws the same players.")
@with_home
def draw(workspace: Workspace, name: str, count: int, seed: int | None) -> None:
    """Draw players at random for a table check, among those who have had the fewest."""
    from deckcheck.app.desk import table

    for seat in table.draw(open_desk(workspace, name), count, seed):
        say(seat.player.name)


@command
@name_argument
@player_argument
@click.argument("presented", type=DECK)
@with_workspace
@json_option
def verify(workspace: Workspace, name: str, player: str, presented: str, as_json: bool) -> None:
    """Say whether the deck on the table is the player's list, legally sided. The check is logged.

    \b
    deckcheck event verify Regional "Player 1" table.ydk
    """
    from deckcheck.app.desk.table import check_presented
    from deckcheck.cli.views.side.plans import verification_text
    from deckcheck.documents.siding import verification_json

    verification, said = check_presented(workspace, name, player, source_of(presented))
    notes(said)
    if as_json:
        show_json(verification_json(verification))
    else:
        show(verification_text(verification))
    if not verification.passes:
        raise click.exceptions.Exit(Exit.RULE_BROKEN)


@command
@name_argument
@click.argument(
    "report",
    metavar="[FILE]",
    required=False,
    type=click.Path(dir_okay=False, readable=False, path_type=Path),
)
@file_option("-o", "--out", endings=(".xlsx", ".csv", ".html", ".pdf"))
@with_home
@force_option
def report(workspace: Workspace, name: str, report: Path | None, out: Path | None, force: bool) -> None:
    """Write the event as a workbook, a CSV file or a page; or every list, by name, in one PDF.

    \b
    deckcheck event report Regional regional.xlsx
    deckcheck event report Regional lists.pdf
    """
    from deckcheck.exports.desk.reports import REPORTS

    if (path := report or out) is None:
        raise click.UsageError(Message("Name the file to write.").worded())
    write = writer(path, REPORTS, force=force)
    refuse_own_file(workspace, name, path)
    write(open_desk(for_programs(workspace) if path.suffix.lower() == ".csv" else workspace, name))


@command
@name_argument
@click.argument("archetype", required=False)
@with_home
def metagame(workspace: Workspace, name: str, archetype: str | None) -> None:
    """Show the archetypes' shares and the most played cards, or one archetype's cards."""
    from deckcheck.cli.views.desk.metagame import shares_table, usage_tables

    desk = open_desk(workspace, name)
    field = desk.metagame
    notes(desk.regulation.catalog.text_notes())
    if archetype is None:
        show(shares_table(field) + "\n")
    show(usage_tables(field.whole if archetype is None else field.named(archetype)))


COMMANDS = (replies, draw, verify, report, metagame)
