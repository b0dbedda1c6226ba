"""Odds: figures before any typing, then tags and goals."""

from flask import Blueprint, request, url_for
from werkzeug import Response

from deckcheck.app.library import tagging
from deckcheck.app.odds import Surveyed, survey_odds, terms_for
from deckcheck.app.workspace import OpenDeck
from deckcheck.captions import chances, odds, overview
from deckcheck.core.errors import InputError
from deckcheck.exports.odds import REPORTS
from deckcheck.web import asking
from deckcheck.web.answering import Notice, done, download, page, told
from deckcheck.web.asking import saved_deck, target, workspace

pages = Blueprint("odds", __name__, url_prefix="/decks/<name:name>/odds")


@pages.get("")
def show(name: str) -> Response:
    opened, problem, surveyed = saved_deck(name), None, None
    trying, saved = asking.text("goal"), list(opened.deck.goals)
    # A goal that is half typed, or that no longer fits the deck, leaves the other figures standing.
    for goals in dict.fromkeys([(*filter(None, [trying]), *saved), tuple(saved), ("monster",)]):
        try:
            surveyed = _survey(opened, goals)
            break
        except InputError as error:
            problem = problem or error.message
    return page(
        "deck/odds.html",
        opened=opened,
        surveyed=surveyed,
        problem=problem,
        terms=terms_for(opened),
        panels=overview.panels(surveyed.survey.overviews) if surveyed else [],
        words=odds,
        chances=chances,
        reports=REPORTS,
    )


@pages.get("/report")
def report(name: str) -> Response:
    ending, opened = asking.one_of(REPORTS, asking.text("kind")), saved_deck(name)
    return download(REPORTS[ending](_survey(opened, ()).survey), opened.deck.name, ending.lstrip("."))


@pages.post("/goal")
def save_goal(name: str) -> Response:
    text = asking.text("goal")
    changed = tagging.set_goal(workspace(), target(name), asking.text("title") or text, text)
    return done(url_for(".show", name=name), *told(changed))


@pages.post("/goal/remove")
def remove_goal(name: str) -> Response:
    changed = tagging.remove_goal(workspace(), target(name), request.form["title"])
    return done(url_for(".show", name=name), *told(changed))


@pages.get("/tags")
def tags(name: str) -> Response:
    opened = saved_deck(name)
    return page("deck/tags.html", opened=opened, tag=asking.text("tag") or "starter", terms=terms_for(opened))


@pages.post("/tags")
def set_tag(name: str) -> Response:
    tag, removes, is_common = asking.text("tag"), "untag" in request.form, asking.is_on("everywhere")
    cards = [request.form["untag" if removes else "card"]]
    if is_common:
        notices = [
            Notice(tagging.tag_everywhere(workspace(), saved_deck(name), cards, [tag], removes=removes))
        ]
    elif removes:
        notices = told(tagging.untag_cards(workspace(), target(name), cards, [tag]))
    else:
        notices = told(tagging.tag_cards(workspace(), target(name), cards, [tag], is_sure=True))
    return done(url_for(".tags", name=name, tag=tag, everywhere=is_common or None), *notices)


def _survey(opened: OpenDeck, goals: tuple[str, ...]) -> Surveyed:
    matchup = asking.text("vs") or None
    return survey_odds(opened, goals, None, matchup, draw_cards=asking.is_on("draw"), overview=True)
