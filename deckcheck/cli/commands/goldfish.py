"""`deckcheck goldfish`."""

from collections import Counter
from collections.abc import Iterator
from pathlib import Path
from random import Random

import click

from deckcheck.app.workspace import Workspace
from deckcheck.cli.games import Setup, Solo, matchup_option, seed_option, set_up
from deckcheck.cli.help import command
from deckcheck.cli.options import effects_option, going_option, json_option, with_workspace
from deckcheck.cli.output import Exit, note, progress, show, show_json
from deckcheck.cli.prose import wrapped
from deckcheck.cli.sitting import Sitting
from deckcheck.cli.views.hands import heading, trials_text
from deckcheck.core.deck import Going
from deckcheck.core.text import counted
from deckcheck.documents.chances import results_json
from deckcheck.odds.chance import Chance, GoalResult
from deckcheck.odds.counting import hand_size_of
from deckcheck.odds.goals import Goal, find_goal

_GAMES_A_TICK = 100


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
        raise click.UsageError("--goal is for trials. Add --trials N.")
    if chosen and trials:
        raise click.UsageError("Trials deal their own hands. Remove --hand or --trials.")
    setup = set_up(workspace, source, going, matchup, effect_files, turns)
    title = heading(setup.deck, going, matchup)
    if not trials:
        if not Sitting(setup, title, quiet=as_json).run(seed, chosen):
            raise click.exceptions.Exit(Exit.BAD_INPUT)
        return

    setup = setup._replace(turns=turns or setup.game.trial_turns)
    solo = setup.game.solo(setup)
    goals = [find_goal(setup.deck, text) for text in goal_texts or setup.deck.goals]
    figures = solo.figures(_seeds(seed, trials, "Playing"))
    if not goals and not figures:
        raise click.UsageError("Trials need a goal, and the deck has none saved. Add --goal.")
    results = [each for goal in goals for each in _trials(setup, solo, goal, trials, seed)]
    if as_json:
        extras = {"seed": seed, "matchup": matchup, "turns": figures and figures.turns}
        show_json(results_json(results) | {key: value for key, value in extras.items() if value is not None})
        note(solo.trial_note())
    else:
        tables = [figures.text if figures else "", trials_text(results) if results else ""]
        show(f"{title}: {counted(trials, 'game')} (seed {seed})")
        show("\n\n".join([*filter(None, tables), wrapped(solo.trial_note())]))


def _seeds(seed: int, trials: int, label: str) -> Iterator[int]:
    """One for each game. Taking them moves the progress bar."""
    seeds = Random(seed)
    with progress(label) as advance:
        for game in range(trials):
            yield seeds.getrandbits(63)
            if game % _GAMES_A_TICK == 0:
                advance(game, trials)


def _trials(setup: Setup, solo: Solo, goal: Goal, trials: int, seed: int) -> Iterator[GoalResult]:
    met_on = Counter(map(solo.trial(goal.is_met), _seeds(seed, trials, f"Playing for {goal.name}")))
    hand_size = hand_size_of(setup.deck, setup.format.play, setup.going)
    met = 0
    for turn in range(1, (setup.turns or 1) + 1):
        met += met_on[turn]
        yield GoalResult(goal.name, setup.going, hand_size, Chance.sampled(met, trials), turn)
