"""`deckcheck deck add`, `remove`, `move` and `swap`."""

import click

from deckcheck.app.library import editing
from deckcheck.app.library.changes import Target
from deckcheck.app.workspace import Workspace
from deckcheck.cli.commands.deck.changes import tell, with_target
from deckcheck.cli.help import command
from deckcheck.cli.options import count_option, with_workspace
from deckcheck.core.deck import Section
from deckcheck.core.message import tr

_cards_argument = click.argument("cards", metavar="CARD...", nargs=-1, required=True)


@command
@with_target
@_cards_argument
@count_option
@click.option("--side", is_flag=True, help="To the Side Deck. Otherwise the card's type picks Main or Extra.")
@click.option("--unknown", is_flag=True, help="Add the name as written, though the catalog lacks it.")
@with_workspace
def add(
    workspace: Workspace, target: Target, cards: tuple[str, ...], count: int, side: bool, unknown: bool
) -> None:
    """Add cards, by name or passcode, as one revision.

    \b
    deckcheck deck add swordsoul "Effect Veiler" -n 2 --side
    deckcheck deck add swordsoul "2 Effect Veiler" "Called by the Grave"
    """
    tell(editing.add_cards(workspace, target, cards, count, to_side=side, even_unknown=unknown))


@command
@with_target
@_cards_argument
@count_option
@click.option("--side", is_flag=True, help="From the Side Deck.")
@with_workspace
def remove(workspace: Workspace, target: Target, cards: tuple[str, ...], count: int, side: bool) -> None:
    """Remove cards, as one revision. A part of a name is enough.

    \b
    deckcheck deck remove swordsoul veiler -n 2
    deckcheck deck remove swordsoul "2 ash, veiler"
    """
    tell(editing.remove_cards(workspace, target, cards, count, from_side=side))


@command
@with_target
@_cards_argument
@count_option
@click.option(
    "--to",
    "section",
    type=click.Choice(Section, case_sensitive=False),
    help="Where they go.  [default: into the Side Deck, or out of it]",
)
@with_workspace
def move(
    workspace: Workspace, target: Target, cards: tuple[str, ...], count: int, section: Section | None
) -> None:
    """Move cards from one section to another, as one revision.

    \b
    deckcheck deck move swordsoul "2 ash" veiler --to side
    """
    tell(editing.move_cards(workspace, target, cards, count, section))


@command
@with_target
@click.argument("cards", metavar="OLD NEW [OLD NEW]...", nargs=-1, required=True)
@count_option
@click.option("--side", is_flag=True, help="In the Side Deck.")
@with_workspace
def swap(workspace: Workspace, target: Target, cards: tuple[str, ...], count: int, side: bool) -> None:
    """Put new cards in the place of old ones, as one revision.

    \b
    deckcheck deck swap swordsoul "2 veiler" "Ghost Belle & Haunted Mansion"
    """
    if len(cards) % 2:
        raise click.UsageError(tr("Give the cards in pairs, old then new, with quotes around each name."))
    pairs = list(zip(cards[::2], cards[1::2], strict=True))
    tell(editing.swap_cards(workspace, target, pairs, count, in_side=side))
