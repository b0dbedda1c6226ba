"""`deckcheck goldfish`."""

from pathlib import Path

import click

from deckcheck.app.playing.dealing import set_up
from deckcheck.app.playing.game import Setup
from deckcheck.app.playing.sitting import Sitting
from deckcheck.app.playing.trials import NoGoalError, run_trials
from deckcheck.app.workspace import Workspace
from deckcheck.cli.commands.goldfish.console import Console
from deckcheck.cli.commands.hand import matchup_option, seed_option
from deckcheck.cli.help import command
from deckcheck.cli.loading import source_of
from deckcheck.cli.options import effects_option, going_option, json_option, with_workspace
from deckcheck.cli.output import Exit, note, notes, progress, show, show_json
from deckcheck.cli.views.hands import trials_text
from deckcheck.core.deck import Going
from deckcheck.core.message import tr
from deckcheck.documents.playing import sitting_json, trials_json


@command
@click.argument("source", metavar="DECK")
@going_option(default="first", show_default=True)
@matchup_option
@click.option(
    "--turns",
    type=click.IntRange(1, 100),
    metavar="N",
    help="Stop after this many of your own turns.  [default in trials: 2, or 10 in Duels de Sorciers]",
)
@seed_option
@click.option(
    "--hand", "chosen", metavar="CARD", multiple=True, help="Start with this card. May be repeated."
)
@click.option("--trials", type=click.IntRange(1, 10**8), metavar="N", help="Play this many games by itself.")
@click.option(
    "--goal",
    "goal_texts",
    metavar="GOAL",
    multiple=True,
    help="What trials aim at: a saved goal's name, or a goal.  [default: the deck's saved goals]",
)
@effects_option
@json_option
@with_workspace
def goldfish(
    workspace: Workspace,
    source: str,
    going: Going,
    matchup: str | None,
    turns: int | None,
    seed: int,
    chosen: tuple[str, ...],
    trials: int | None,
    goal_texts: tuple[str, ...],
    effect_files: tuple[Path, ...],
    as_json: bool,
) -> None:
    """Play a deck against an opponent who does nothing.

    Type the number of an action, or `help`. Commands can also come from a pipe. With --trials, deckcheck
    plays the deck's draw and search cards itself, and reports how often the goal is met by each turn.

    \b
    deckcheck goldfish mydeck --going second
    deckcheck goldfish mydeck --hand Sangan --hand "Pot of Greed"
    deckcheck goldfish mydeck --trials 10000 --goal 'starter + extender' --turns 3
    """
    if goal_texts and not trials:
        raise click.UsageError(tr("--goal is for trials. Add --trials N."))
    if chosen and trials:
        raise click.UsageError(tr("Trials deal their own hands. Remove --hand or --trials."))
    setup = set_up(workspace, source_of(source), going, matchup, effect_files, turns)
    notes(setup.notes)
    if trials:
        _try(setup, trials, seed, goal_texts, as_json=as_json)
    else:
        _sit(Sitting(setup, seed, hand=chosen), as_json=as_json)


def _sit(sitting: Sitting, *, as_json: bool) -> None:
    is_read = Console(sitting, quiet=as_json).run()
    if as_json:
        show_json(sitting_json(sitting))
    if not is_read:
        raise click.exceptions.Exit(Exit.BAD_INPUT)


def _try(setup: Setup, games: int, seed: int, goal_texts: tuple[str, ...], *, as_json: bool) -> None:
    try:
        trials = run_trials(setup, games, seed, goal_texts, progress)
    except NoGoalError as error:
        raise click.UsageError(error.message.worded()) from error
    if as_json:
        show_json(trials_json(trials))
        note(trials.note)
    else:
        show(trials_text(trials))
