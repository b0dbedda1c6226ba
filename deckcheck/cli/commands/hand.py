"""`deckcheck hand`."""

import click

from deckcheck.app.workspace import Workspace
from deckcheck.cli.games import matchup_option, seed_option, set_up
from deckcheck.cli.help import command
from deckcheck.cli.options import going_option, json_option, with_workspace
from deckcheck.cli.output import show, show_json
from deckcheck.cli.views.hands import hands_json, hands_text
from deckcheck.core.deck import Going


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
    setup = set_up(workspace, source, going, matchup)
    solo = setup.game.solo(setup)
    hands = {each: solo.opening_hand(each) for each in range(seed, seed + count)}
    if as_json:
        show_json(hands_json(setup.deck, going, matchup, hands))
    else:
        show(hands_text(setup.deck, going, matchup, hands))
