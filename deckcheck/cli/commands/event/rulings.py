"""What the judge decides about a player."""

import click

from deckcheck.app.desk import rulings
from deckcheck.app.desk.desk import open_desk
from deckcheck.app.workspace import Workspace
from deckcheck.cli.commands.event.arguments import (
    address_option,
    archetype_option,
    id_option,
    list_argument,
    name_argument,
    player_argument,
    with_home,
)
from deckcheck.cli.help import command
from deckcheck.cli.output import say, show
from deckcheck.cli.views.desk.standing import seats_text
from deckcheck.core.message import Message
from deckcheck.library.events.records import Player


@command
@name_argument
@player_argument
@click.argument("written")
@click.argument("card", required=False)
@with_home
def correct(workspace: Workspace, name: str, player: str, written: str, card: str | None) -> None:
    """Read a name in a player's list as another card. With no CARD, take the correction back.

    \b
    deckcheck event correct Regional "Player 4" "Efect Veiler" "Effect Veiler"
    """
    if card is None:
        rulings.undo_correction(workspace, name, player, written)
    else:
        rulings.correct(workspace, name, player, written, card)
    _tell(workspace, name, player)


@command
@name_argument
@player_argument
@click.argument("codes", metavar="[CODE]...", nargs=-1)
@click.option("--undo", is_flag=True, help="Take back all that was accepted.")
@with_home
def accept(workspace: Workspace, name: str, player: str, codes: tuple[str, ...], undo: bool) -> None:
    """Accept a player's doubts and remarks, or those with these codes.

    They leave the queue. A list that could not be verified stays unverified.
    """
    if undo:
        rulings.reopen(workspace, name, player)
    else:
        rulings.accept(workspace, name, player, codes)
    _tell(workspace, name, player)


@command
@name_argument
@player_argument
@click.argument("text")
@with_home
def note(workspace: Workspace, name: str, player: str, text: str) -> None:
    """Leave a note on a player. They never see it."""
    say(Message("Noted for {player}.", player=rulings.leave_note(workspace, name, player, text).name))


@command
@name_argument
@player_argument
@list_argument
@with_home
def choose(workspace: Workspace, name: str, player: str, number: int) -> None:
    """Make an earlier list count, or one that waits. `deckcheck event show NAME PLAYER` numbers them."""
    _tell(workspace, name, rulings.choose(workspace, name, player, number))


@command
@name_argument
@player_argument
@click.argument("into")
@with_home
def merge(workspace: Workspace, name: str, player: str, into: str) -> None:
    """Give a player's lists to another player, or to a name on the roster.

    \b
    deckcheck event merge Regional "Player 1 v2" "Player 1"
    """
    _tell(workspace, name, rulings.merge(workspace, name, player, into))


@command
@name_argument
@player_argument
@list_argument
@click.option("--name", "new_name", default="", metavar="NAME", help="The player's new name.")
@with_home
def split(workspace: Workspace, name: str, player: str, number: int, new_name: str) -> None:
    """Give one of a player's lists to a new player."""
    _tell(workspace, name, rulings.split(workspace, name, player, number, new_name))


@command
@name_argument
@player_argument
@click.option("--name", "new_name", metavar="NAME", help="The player's new name.")
@id_option
@address_option
@archetype_option
@with_home
def edit(workspace: Workspace, name: str, player: str, **details: str | None) -> None:
    """Change a player's name, id, address or archetype."""
    _tell(workspace, name, rulings.edit(workspace, name, player, **details))


@command
@name_argument
@player_argument
@click.argument("number", metavar="[LIST]", type=click.IntRange(1, 10**9), required=False)
@with_home
def remove(workspace: Workspace, name: str, player: str, number: int | None) -> None:
    """Remove a player, or one of their lists."""
    removed = rulings.remove(workspace, name, player, number)
    if number is None:
        say(Message("Removed {player}.", player=removed.name))
    else:
        say(Message("Removed list {number}.", number=number))


def _tell(workspace: Workspace, name: str, player: Player | str) -> None:
    desk = open_desk(workspace, name)
    show(seats_text([desk.seat(player if isinstance(player, str) else player.reference)]))


COMMANDS = (correct, accept, note, choose, merge, split, edit, remove)
