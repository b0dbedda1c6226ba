"""`deckcheck line`."""

from pathlib import Path

import click

from deckcheck.app.playing.dealing import set_up
from deckcheck.app.playing.lines import find_line
from deckcheck.app.workspace import Workspace
from deckcheck.cli.commands.hand import matchup_option, seed_option
from deckcheck.cli.help import command
from deckcheck.cli.loading import source_of
from deckcheck.cli.options import effects_option, going_option, json_option, with_workspace
from deckcheck.cli.output import notes, progress, show, show_json
from deckcheck.cli.views.hands import line_text
from deckcheck.core.deck import Going
from deckcheck.core.message import Message
from deckcheck.documents.playing import line_json

through_option = click.option(
    "--through", metavar="CARD", help="The opponent holds this hand trap, and uses it at the worst moment."
)
effort_option = click.option(
    "--effort", type=click.IntRange(1, 1000), default=1, metavar="N", help="Search N times as long."
)


@command
@click.argument("source", metavar="DECK")
@click.option("--goal", metavar="GOAL", required=True, help="A saved goal's name, or a goal.")
@click.option(
    "--hand",
    "chosen",
    metavar="CARD",
    multiple=True,
    help="Start with this card. May be repeated; the rest is blanks.  [default: the seed's hand]",
)
@seed_option
@going_option(default="first", show_default=True)
@matchup_option
@through_option
@effort_option
@effects_option
@json_option
@with_workspace
def line(
    workspace: Workspace,
    source: str,
    goal: str,
    chosen: tuple[str, ...],
    seed: int,
    going: Going,
    matchup: str | None,
    through: str | None,
    effort: int,
    effect_files: tuple[Path, ...],
    as_json: bool,
) -> None:
    """Search for a first turn that meets a goal.

    The search never knows the order of the Deck. In a goal, field(...) is face-up on your field, and
    graveyard(...) is in your Graveyard.

    \b
    deckcheck line mydeck --goal 'field("Baronne de Fleur")' --hand "Mo Ye" --hand Taia
    deckcheck line mydeck --goal 'field(negate) >= 2' --seed 7 --through "Ash Blossom"
    """
    setup = set_up(workspace, source_of(source), going, matchup, effect_files)
    notes(setup.notes)
    with progress(Message("Searching for a line")) as advance:
        searched = find_line(setup, goal, seed, chosen, through, effort, advance)
    if as_json:
        show_json(line_json(searched))
    else:
        show(line_text(searched))
