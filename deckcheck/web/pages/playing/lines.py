"""The search for a line, as a job, and its steps on the board."""

from collections.abc import Iterator
from typing import NamedTuple

from flask import Blueprint, request, url_for
from werkzeug import Response

from deckcheck.app.playing.lines import Searched, find_line
from deckcheck.app.playing.sitting import hand_command
from deckcheck.captions import lines
from deckcheck.core.errors import InputError
from deckcheck.core.message import Message
from deckcheck.odds.goals import find_goal
from deckcheck.web import asking, jobs
from deckcheck.web.answering import Notice
from deckcheck.web.pages.playing.board import game_page, replayed
from deckcheck.web.pages.playing.deals import Deal, deal_of, effort
from deckcheck.web.site import Shelf

pages = Blueprint("lines", __name__, url_prefix="/line")


class _Found(NamedTuple):
    deal: Deal
    searched: Searched
    asked_for: dict[str, str | int]
    """The fields of a longer search."""
    hand: list[str]
    """The cards that were chosen, if any were."""


_found = Shelf[_Found](room=40)


@pages.post("")
def search(name: str) -> Response:
    deal, goal, through, how_hard = deal_of(name), asking.text("goal"), asking.text("through"), effort()
    if not goal:
        raise InputError(Message("A line needs a goal."), Message("Tap what you want to end on, or type it."))
    find_goal(deal.setup.deck, goal, played=True)  # A fault is told while the form still holds the text.
    hand = list(filter(None, request.form.getlist("hand")))

    def work(job: jobs.Job) -> Iterator[Notice]:
        with job.progress(goal) as advance:
            searched = find_line(deal.setup, goal, deal.seed, hand, through or None, how_hard, advance)
        token = _found.put(
            _Found(deal, searched, {"goal": goal, "through": through, "effort": 10 * how_hard}, hand)
        )
        job.back = url_for(".show", name=name, token=token)
        yield from ()

    return jobs.start(
        Message("Searching for a line"), deal.address("hand.show", revision=None, goal=goal), work
    )


@pages.get("/<token>")
def show(name: str, token: str) -> Response:
    deal, searched, asked_for, hand = _found[token]
    last = len(searched.steps) if searched.found else 0
    step = min(asking.number("step") or 0, last)
    commands = [hand_command(searched.hand)] if hand else []
    commands += [command for each in searched.steps[:step] for command in each.commands]
    return game_page(
        "playing/line.html",
        deal,
        replayed(deal, commands),
        searched=searched,
        asked_for=asked_for,
        hand=hand,
        step=step,
        last=last,
        token=token,
        captions=lines,
    )
