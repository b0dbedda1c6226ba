"""`deckcheck goldfish`."""

from pathlib import Path

import click

from deckcheck.app.library.changes import Target
from deckcheck.app.playing import line_trials
from deckcheck.app.playing.dealing import set_up
from deckcheck.app.playing.sitting import Sitting
from deckcheck.app.playing.trials import NoGoalError, Trials, run_trials
from deckcheck.app.workspace import Workspace
from deckcheck.cli.commands.goldfish.console import Console
from deckcheck.cli.commands.hand import matchup_option, seed_option
from deckcheck.cli.commands.line import effort_option, through_option
from deckcheck.cli.help import command
from deckcheck.cli.loading import source_of
from deckcheck.cli.options import effects_option, going_option, json_option, with_workspace
from deckcheck.cli.output import Exit, note, notes, progress, say, show, show_json
from deckcheck.cli.views.hands import trials_text
from deckcheck.core.deck import Going
from deckcheck.core.message import Message, tr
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
@through_option
@effort_option
@click.option(
    "--game", type=click.IntRange(min=1), metavar="N", help="Show the log of this game of the trials."
)
@click.option("--save-starters", is_flag=True, help="Tag as starter the cards that get there alone.")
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
    through: str | None,
    effort: int,
    game: int | None,
    save_starters: bool,
    effect_files: tuple[Path, ...],
    as_json: bool,
) -> None:
    """Play a deck against an opponent who does nothing.

    Type the number of an action, or `help`. Commands can also come from a pipe. With --trials, deckcheck
    plays the deck's draw and search cards itself, and reports how often the goal is met by each turn.
    For a goal with field(...) or graveyard(...), it searches each hand for a line.

    \b
    deckcheck goldfish mydeck --going second
    deckcheck goldfish mydeck --hand Sangan --hand "Pot of Greed"
    deckcheck goldfish mydeck --trials 10000 --goal 'starter + extender' --turns 3
    deckcheck goldfish mydeck --trials 1000 --goal 'field("Baronne de Fleur")'
    """
    given = {
        "--goal": goal_texts,
        "--through": through,
        "--effort": effort > 1,
        "--game": game,
        "--save-starters": save_starters,
    }
    if not trials and (flag := next((flag for flag, value in given.items() if value), None)):
        raise click.UsageError(tr("{flag} is for trials. Add --trials N.", flag=flag))
    if chosen and trials:
        raise click.UsageError(tr("Trials deal their own hands. Remove --hand or --trials."))
    setup = set_up(workspace, source_of(source), going, matchup, effect_files, turns)
    notes(setup.notes)
    if not trials:
        _sit(Sitting(setup, seed, hand=chosen), as_json=as_json)
        return
    if save_starters:
        line_trials.require_saved(workspace, Target(source))
    try:
        tried = run_trials(
            setup, trials, seed, goal_texts, progress, through=through, effort=effort, shown_game=game
        )
    except NoGoalError as error:
        raise click.UsageError(error.message.worded()) from error
    _report(tried, as_json=as_json)
    if save_starters and tried.starters:
        changed = line_trials.save_starters(workspace, Target(source), tried.starters)
        (note if as_json else say)(changed.summary or Message("The starters were already tagged."))
    elif save_starters:
        note(Message("No starter was found, so no card was tagged."))


def _sit(sitting: Sitting, *, as_json: bool) -> None:
    is_read = Console(sitting, quiet=as_json).run()
    if as_json:
        show_json(sitting_json(sitting))
    if not is_read:
        raise click.exceptions.Exit(Exit.BAD_INPUT)


def _report(trials: Trials, *, as_json: bool) -> None:
    if not as_json:
        show(trials_text(trials))
        return
    show_json(trials_json(trials))
    if trials.note:
        note(trials.note)
