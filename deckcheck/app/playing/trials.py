"""Many games, played with no player, to measure goals."""

from collections import Counter
from collections.abc import Callable, Iterator, Sequence
from contextlib import AbstractContextManager, nullcontext
from functools import partial
from itertools import islice
from random import Random
from typing import NamedTuple

from deckcheck.app.playing.aiming import threat_named
from deckcheck.app.playing.game import Setup
from deckcheck.app.playing.line_trials import LineTrials, try_lines
from deckcheck.core.card import Card
from deckcheck.core.errors import InputError
from deckcheck.core.message import NOTHING, Advice, Message
from deckcheck.core.phrases import sentences
from deckcheck.core.workers import EVERY_CORE, in_order
from deckcheck.legality.rules.skills import dealt
from deckcheck.odds.chance import Chance, GoalResult
from deckcheck.odds.counting import hand_size_of
from deckcheck.odds.goals import Goal, find_goal
from deckcheck.odds.syntax import needs_play
from deckcheck.odds.unread import UnreadCards, unread_among
from deckcheck.sorciers.trials import TurnFigures

Progress = Callable[[Message], AbstractContextManager[Callable[[int, int], None]]]
"""Opens a task of that name, and yields what to call with the games played and their total."""

_GAMES_A_TICK, _GAMES_A_ROUND = 100, 100_000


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
    lines: Sequence[LineTrials] = ()
    """For each goal that was searched for."""
    threat: Card | None = None
    logs: Sequence[tuple[str, Sequence[Message]]] = ()
    """Of the game that was asked for, after the name of each goal."""

    @property
    def starters(self) -> list[Card]:
        return list(dict.fromkeys(card for each in self.lines for card in each.starters))


class NoGoalError(InputError):
    """The trials would measure nothing."""


def _unwatched(task: Message) -> AbstractContextManager[Callable[[int, int], None]]:
    return nullcontext(lambda done, total: None)


def run_trials(
    setup: Setup,
    games: int,
    seed: int,
    goal_texts: Sequence[str] = (),
    progress: Progress = _unwatched,
    *,
    through: str | None = None,
    effort: int = 1,
    shown_game: int | None = None,
) -> Trials:
    """A goal is a saved one's name, or is written out. With none, trials aim at those saved.

    A goal with `field` or `graveyard`, and any that is played `through` a card, is searched for.
    """
    turns = setup.turns or setup.game.trial_turns
    setup = setup._replace(turns=turns)
    solo, threat = setup.game.solo(setup), threat_named(setup, through)
    goals = [find_goal(setup.deck, text, played=True) for text in goal_texts or setup.deck.goals]
    if shown_game and shown_game > games:
        raise InputError(
            Message("There is no game {game:,}.", game=shown_game),
            Message("Choose one from 1 to {last:,}.", last=games),
        )
    figures = solo.figures(_watched(seed, games, progress, Message("Playing")))
    if not goals and figures is None:
        raise NoGoalError(
            Message("Trials need a goal, and the deck has none saved."), Advice("trial-goal", "Give one.")
        )
    hand_size = hand_size_of(setup.deck, setup.ground.format.play, setup.going)
    results, lines, dug_for = [], [], []
    logs: list[tuple[str, Sequence[Message]]] = []
    for goal in goals:
        result = partial(GoalResult, goal.name, setup.going, hand_size)
        if threat or needs_play(goal.text):
            search = partial(_searched, list(_seeds(seed, games)), progress, threat, effort, shown_game)
            before = search(setup._replace(deck=setup.unsided), goal) if setup.unsided else None
            lines.append(after := search(setup, goal))
            results.append(result(after.chance, 1, before.chance if before else None, after.is_lower_bound))
            logs += [(goal.name, after.log)] if shown_game else []
            continue
        dug_for.append(goal)
        with progress(Message("Playing for {goal}", goal=goal.name)) as advance:
            met_on, met = turns_met(solo.trial(goal.is_met), seed, games, advance), 0
        for turn in range(1, turns + 1):
            met += met_on[turn]
            results.append(result(Chance.sampled(met, games), turn))
        logs += [(goal.name, solo.trial_log(goal.is_met, each)) for each in _seed_of(seed, shown_game)]
    if not goals:
        logs = [("", solo.trial_log(lambda seen, left: False, each)) for each in _seed_of(seed, shown_game)]
    reads_text = any(goal.reads_text for goal in dug_for)
    unread = unread_among(dealt(setup.deck), setup.deck) if reads_text else UnreadCards()
    note = sentences(solo.trial_note(), *unread.notes()) if dug_for or not lines else NOTHING
    return Trials(setup, games, seed, results, figures, note, lines, threat, logs)


def turns_met(
    play: Callable[[int], int | None], seed: int, games: int, advance: Callable[[int, int], None]
) -> Counter[int | None]:
    """How many games met the goal on each turn. They are shared among the cores."""
    met_on, seeds = Counter[int | None](), _seeds(seed, games)
    while some := list(islice(seeds, _GAMES_A_ROUND)):
        with in_order(lambda at: play(some[at]), len(some), most_processes=EVERY_CORE) as turns:
            while tick := list(islice(turns, _GAMES_A_TICK)):
                met_on.update(tick)
                advance(met_on.total(), games)
    return met_on


def _searched(
    seeds: Sequence[int],
    progress: Progress,
    threat: Card | None,
    effort: int,
    shown_game: int | None,
    setup: Setup,
    goal: Goal,
) -> LineTrials:
    with progress(Message("Playing for {goal}", goal=goal.name)) as advance:
        return try_lines(
            setup, goal.dealt_from(dealt(setup.deck)), seeds, advance, threat, effort, shown_game
        )


def _seeds(seed: int, games: int) -> Iterator[int]:
    seeds = Random(seed)
    return (seeds.getrandbits(63) for _ in range(games))


def _seed_of(seed: int, game: int | None) -> Iterator[int]:
    """That game's, if there is one."""
    return islice(_seeds(seed, game or 0), (game or 1) - 1, None)


def _watched(seed: int, games: int, progress: Progress, task: Message) -> Iterator[int]:
    """Taking the seeds reports the progress."""
    with progress(task) as advance:
        for game, each in enumerate(_seeds(seed, games)):
            yield each
            if game % _GAMES_A_TICK == 0:
                advance(game, games)
