"""Trials, as a job, and their results."""

from collections.abc import Iterator

from flask import Blueprint, request, url_for
from werkzeug import Response

from deckcheck.app.playing.trials import Trials, run_trials
from deckcheck.captions import playing
from deckcheck.core.message import Message
from deckcheck.web import asking, jobs
from deckcheck.web.answering import Notice, page
from deckcheck.web.pages.playing.deals import Deal, deal_of
from deckcheck.web.site import Shelf

pages = Blueprint("trials", __name__, url_prefix="/trials")

_USUAL_GAMES, _MOST_TURNS = 1000, 100
_results = Shelf[tuple[Deal, Trials]](room=20)


@pages.post("")
def run(name: str) -> Response:
    deal = deal_of(name, turns=min(asking.number("turns") or 0, _MOST_TURNS) or None)
    games = asking.number("games") or _USUAL_GAMES
    goals = [text for text in request.form.getlist("goal") if text.strip()]

    def work(job: jobs.Job) -> Iterator[Notice]:
        trials = run_trials(deal.setup, games, deal.seed, goals, job.progress)
        job.back = url_for(".show", name=name, token=_results.put((deal, trials)))
        yield from ()

    return jobs.start(Message("Playing the trials"), deal.address("hand.show", revision=None), work)


@pages.get("/<token>")
def show(name: str, token: str) -> Response:
    deal, trials = _results[token]
    return page("playing/trials.html", opened=deal.opened, deal=deal, trials=trials, captions=playing)
