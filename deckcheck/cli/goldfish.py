"""`deckcheck goldfish`."""

from collections import Counter
from collections.abc import Iterator
from itertools import accumulate
from pathlib import Path
from random import Random

import click

from deckcheck.cli.effects import effects_option
from deckcheck.cli.games import Setup, Solo, matchup_option, seed_option, set_up
from deckcheck.cli.options import going_option, json_option, with_workspace
from deckcheck.cli.output import Exit, progress, show, show_json
from deckcheck.cli.sitting import Sitting
from deckcheck.deck import Going, Section
from deckcheck.odds.chance import Chance, GoalResult
from deckcheck.odds.goals import Goal, find_goal
from deckcheck.reports.chances import results_json
from deckcheck.reports.hands import heading, trials_text
from deckcheck.reports.prose import wrapped
from deckcheck.workspace import Workspace

_USUAL_TURNS = 2
_GAMES_A_TICK = 100


@click.command()
@click.argument("source", metavar="DECK")
@going_option(default="first", show_default=True)
@matchup_option
@click.option(
    "--turns",
    type=click.IntRange(1, 100),
    metavar="N",
    help=f"Stop after this many of your own turns.  [default: {_USUAL_TURNS} in trials]",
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
    turns = turns or (_USUAL_TURNS if trials else None)
    setup, solo = set_up(workspace, source, going, matchup, effect_files, turns)
    title = heading(setup.deck, going, matchup)
    if not trials:
        if not Sitting(setup, solo, title, quiet=as_json).run(seed, chosen):
            raise click.exceptions.Exit(Exit.BAD_INPUT)
        return
    goals = [find_goal(setup.deck, text) for text in goal_texts or setup.deck.goals]
    if not goals:
        raise click.UsageError("Trials need a goal, and the deck has none saved. Add --goal.")
    results = [each for goal in goals for each in _trials(setup, solo, goal, trials, seed)]
    if as_json:
        show_json(results_json(results) | {"seed": seed} | ({"matchup": matchup} if matchup else {}))
    else:
        show(trials_text(title, seed, results))
        show("\n".join(wrapped(solo.trial_note())))


def _trials(setup: Setup, solo: Solo, goal: Goal, trials: int, seed: int) -> Iterator[GoalResult]:
    play, seeds = solo.trial(goal.is_met), Random(seed)
    met_on: Counter[int | None] = Counter()
    with progress(f"Playing for {goal.name}") as advance:
        for game in range(trials):
            met_on[play(seeds.getrandbits(63))] += 1
            if game % _GAMES_A_TICK == 0:
                advance(game, trials)
    hand_size = min(setup.format.play.opening_hand(setup.going), setup.deck.size(Section.MAIN))
    for turn, met in enumerate(
        accumulate(met_on[turn] for turn in range(1, (setup.turns or 1) + 1)), start=1
    ):
        yield GoalResult(goal.name, setup.going, hand_size, Chance.sampled(met, trials), turn)
