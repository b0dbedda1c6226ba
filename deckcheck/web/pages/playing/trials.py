"""Trials, as a job, and their results."""

from collections.abc import Callable, Iterator
from functools import partial
from typing import Any, NamedTuple

from flask import Blueprint, url_for
from werkzeug import Response

from deckcheck.app.playing.apart import apart
from deckcheck.app.playing.game import Setup
from deckcheck.app.playing.line_trials import save_starters
from deckcheck.app.playing.trials import Progress, Trials, run_trials
from deckcheck.app.sources import Saved
from deckcheck.captions import lines, playing
from deckcheck.core.message import Message
from deckcheck.odds.goals import find_goal
from deckcheck.web import asking, jobs
from deckcheck.web.answering import Notice, done, page, told
from deckcheck.web.asking import workspace
from deckcheck.web.pages.playing.deals import Deal, deal_of, effort
from deckcheck.web.site import Shelf

pages = Blueprint("trials", __name__, url_prefix="/trials")

_USUAL_GAMES, _MOST_GAMES, _MOST_TURNS = 200, 1_000_000, 100
_WORTH_A_PROCESS = 100


class _Tried(NamedTuple):
    deal: Deal
    trials: Trials
    again: Callable[..., Trials]
    """`run_trials`, with the same seed and goals."""
    shown_game: int | None = None


_tried = Shelf[_Tried](room=40)


@pages.post("")
def run(name: str) -> Response:
    deal = deal_of(name, turns=min(asking.number("turns") or 0, _MOST_TURNS) or None)
    games, goal = min(asking.number("games") or _USUAL_GAMES, _MOST_GAMES), asking.text("goal")
    if goal:
        find_goal(deal.setup.deck, goal, played=True)  # A fault is told while the form still holds the text.
    through, goals = asking.text("through") or None, [goal] if goal else []
    play = partial(run_trials, seed=deal.seed, goal_texts=goals, through=through, effort=effort())
    back = deal.address("hand.show", revision=None, goal=goal or None)
    return _start(name, back, lambda job: _Tried(deal, _played(deal, play, games, job.progress), play))


def _played(deal: Deal, play: Callable[..., Trials], games: int, progress: Progress) -> Trials:
    if games < _WORTH_A_PROCESS:
        return play(deal.setup, games, progress=progress)
    found = apart(partial(_without_setup, deal.set_up_again, play, games), progress)
    setup = deal.setup._replace(turns=deal.setup.turns or deal.setup.game.trial_turns)
    return Trials(setup, *found)


def _without_setup(
    set_up: Callable[[], Setup], play: Callable[..., Trials], games: int, progress: Progress
) -> tuple[Any, ...]:
    return play(set_up(), games, progress=progress)[1:]


@pages.get("/<token>")
def show(name: str, token: str) -> Response:
    deal, trials, _, shown_game = _tried[token]
    return page(
        "playing/trials.html",
        opened=workspace().open(Saved(name)),
        deal=deal,
        trials=trials,
        token=token,
        shown_game=shown_game,
        captions=playing,
        line_captions=lines,
    )


@pages.post("/<token>/game")
def game(name: str, token: str) -> Response:
    tried = _tried[token]
    number = min(asking.number("game") or 1, tried.trials.games)

    def with_log(job: jobs.Job) -> _Tried:
        # No game depends on a later one, or on the deck before siding.
        setup = tried.deal.setup._replace(unsided=None)
        logs = tried.again(setup, number, progress=job.progress, shown_game=number).logs
        return tried._replace(trials=tried.trials._replace(logs=logs), shown_game=number)

    return _start(name, url_for(".show", name=name, token=token), with_log)


@pages.post("/<token>/starters")
def tag_starters(name: str, token: str) -> Response:
    changed = save_starters(workspace(), asking.target(name), _tried[token].trials.starters)
    return done(url_for(".show", name=name, token=token), *told(changed))


def _start(name: str, back: str, play: Callable[[jobs.Job], _Tried]) -> Response:
    def work(job: jobs.Job) -> Iterator[Notice]:
        job.back = url_for(".show", name=name, token=_tried.put(play(job)))
        yield from ()

    return jobs.start(Message("Playing the trials"), back, work)
