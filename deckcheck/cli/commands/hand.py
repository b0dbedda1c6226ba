"""`deckcheck hand`."""

import click

from deckcheck.app.playing.dealing import deal_hands, new_seed, set_up
from deckcheck.app.workspace import Workspace
from deckcheck.cli.help import command
from deckcheck.cli.loading import source_of
from deckcheck.cli.options import going_option, json_option, with_workspace
from deckcheck.cli.output import notes, show, show_json
from deckcheck.cli.views.hands import hands_text
from deckcheck.core.deck import Going
from deckcheck.documents.playing import hands_json

seed_option = click.option(
    "--seed",
    type=click.IntRange(min=0),
    default=new_seed,
    metavar="N",
    help="The same seed deals the same cards.  [default: a new one]",
)
matchup_option = click.option("--vs", "matchup", metavar="MATCHUP", help="Apply this side plan first.")


@command
@click.argument("source", metavar="DECK")
@going_option(default="first", show_default=True)
@matchup_option
@seed_option
@click.option("-n", "--count", type=click.IntRange(1, 1000), default=1, help="How many hands to deal.")
@json_option
@with_workspace
def hand(
    workspace: Workspace, source: str, going: Going, matchup: str | None, seed: int, count: int, as_json: bool
) -> None:
    """Deal an opening hand, with each card's tags.

    It is the hand on your first turn, after any draw. `goldfish` deals the same hand from the same seed.

    \b
    deckcheck hand mydeck -n 5
    deckcheck hand mydeck --going second --vs Yummy --seed 7
    """
    setup = set_up(workspace, source_of(source), going, matchup)
    notes(setup.notes)
    hands = deal_hands(setup, seed, count)
    if as_json:
        show_json(hands_json(setup, hands))
    else:
        show(hands_text(setup, hands))
