"""Many games, played with no player, to measure goals."""

from collections import Counter
from collections.abc import Callable, Iterator, Sequence
from contextlib import AbstractContextManager, nullcontext
from random import Random
from typing import NamedTuple

from deckcheck.app.playing.game import Setup
from deckcheck.core.errors import InputError
from deckcheck.core.message import Advice, Message
from deckcheck.core.phrases import sentences
from deckcheck.legality.skills import dealt
from deckcheck.odds.chance import Chance, GoalResult
from deckcheck.odds.counting import hand_size_of
from deckcheck.odds.goals import find_goal
from deckcheck.odds.unread import Unread, unread_among
from deckcheck.sorciers.trials import TurnFigures

Progress = Callable[[Message], AbstractContextManager[Callable[[int, int], None]]]
"""Opens a task of that name, and yields what to call with the games played and their total."""

_GAMES_A_TICK = 100


class Trials(NamedTuple):
    setup: Setup
    games: int
    seed: int
    results: Sequence[GoalResult]
    """For each goal, by each turn."""
    figures: Sequence[TurnFigures] | None
    """What the game measures whatever the goal."""
    note: Message
    """Which cards were played."""


class NoGoalError(InputError):
    """The trials would measure nothing."""


def _unwatched(task: Message) -> AbstractContextManager[Callable[[int, int], None]]:
    return nullcontext(lambda done, total: None)


def run_trials(
    setup: Setup, games: int, seed: int, goal_texts: Sequence[str] = (), progress: Progress = _unwatched
) -> Trials:
    """A goal is a saved one's name, or is written out. With none, trials aim at those saved."""
    turns = setup.turns or setup.game.trial_turns
    setup = setup._replace(turns=turns)
    solo = setup.game.solo(setup)
    goals = [find_goal(setup.deck, text) for text in goal_texts or setup.deck.goals]
    figures = solo.figures(_seeds(seed, games, progress, Message("Playing")))
    if not goals and figures is None:
        raise NoGoalError(
            Message("Trials need a goal, and the deck has none saved."), Advice("trial-goal", "Give one.")
        )
    hand_size = hand_size_of(setup.deck, setup.ground.format.play, setup.going)
    results = []
    for goal in goals:
        seeds = _seeds(seed, games, progress, Message("Playing for {goal}", goal=goal.name))
        met_on, met = Counter(map(solo.trial(goal.is_met), seeds)), 0
        for turn in range(1, turns + 1):
            met += met_on[turn]
            results.append(GoalResult(goal.name, setup.going, hand_size, Chance.sampled(met, games), turn))
    unread = (
        unread_among(dealt(setup.deck), setup.deck) if any(goal.reads_text for goal in goals) else Unread()
    )
    return Trials(setup, games, seed, results, figures, sentences(solo.trial_note(), *unread.notes()))


def _seeds(seed: int, games: int, progress: Progress, task: Message) -> Iterator[int]:
    """One for each game. Taking them reports the progress."""
    seeds = Random(seed)
    with progress(task) as advance:
        for game in range(games):
            yield seeds.getrandbits(63)
            if game % _GAMES_A_TICK == 0:
                advance(game, games)
