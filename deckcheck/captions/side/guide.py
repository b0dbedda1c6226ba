"""The siding guide, a matrix of cards by matchups, worded for the reader."""

from collections.abc import Sequence
from itertools import groupby
from typing import NamedTuple

from deckcheck.captions.odds import ORDINALS
from deckcheck.core.message import NOTHING, Message, shown, tr
from deckcheck.core.phrases import sentences
from deckcheck.odds.chance import Chance
from deckcheck.odds.changes import GoalChange
from deckcheck.siding.guide import Guide, Review, gain_of
from deckcheck.siding.plans import title_of

POLICY = Message("For study between rounds: tournament policy forbids reading notes during a match.")
_LEGEND = Message("-2: side out two copies. +2: side in two. Odds are percentages, before and after siding.")


class PlanColumn(NamedTuple):
    matchup: str
    order: str
    """`1st`, or `2nd stale`."""


class CardRow(NamedTuple):
    label: str
    gains: list[int]


class GoalRow(NamedTuple):
    label: str
    odds: list[tuple[str, str] | None]
    """Before and after. None for a stale plan."""


class Matrix(NamedTuple):
    title: str
    columns: list[PlanColumn]
    cards: list[CardRow]
    goals: list[GoalRow]
    notes: list[tuple[str, str]]
    """A plan's title, and what there is to say of it."""
    legend: Message

    @property
    def matchups(self) -> list[tuple[str, list[int]]]:
        """Each with the numbers of its columns."""
        groups = groupby(range(len(self.columns)), lambda at: self.columns[at].matchup)
        return [(matchup, list(span)) for matchup, span in groups]


def matrix_of(guide: Guide) -> Matrix:
    reviews = guide.reviews
    columns = [PlanColumn(each.plan.matchup, _order(each)) for each in reviews]
    cards = [CardRow(str(card), [gain_of(each.plan, card) for each in reviews]) for card in guide.cards]
    names = dict.fromkeys(change.goal for each in reviews for change in each.changes)
    goals = [GoalRow(name, [_odds(name, each.changes) for each in reviews]) for name in names]
    legend = sentences(_LEGEND, *guide.unread.notes())
    return Matrix(guide_title(guide), columns, cards, goals, _notes(reviews), legend)


def _notes(reviews: Sequence[Review]) -> list[tuple[str, str]]:
    """What is said of every plan, as of drafts, is said once."""
    notes = [(title_of(each.plan).worded(), _remarks(each).worded()) for each in reviews]
    if len(notes) > 2 and len({text for _, text in notes}) == 1:
        notes = [(tr("Every plan"), notes[0][1])]
    return [(title, text) for title, text in notes if text]


def guide_title(guide: Guide) -> str:
    return tr("{deck}: siding guide", deck=guide.deck.name)


def _order(review: Review) -> str:
    ordinal = ORDINALS[review.plan.going]
    return tr("{going} stale", going=ordinal) if review.problems else ordinal.worded()


def _odds(goal: str, changes: Sequence[GoalChange]) -> tuple[str, str] | None:
    return next(((_figure(each.before), _figure(each.after)) for each in changes if each.goal == goal), None)


def _figure(chance: Chance) -> str:
    return ("~" if chance.trials else "") + shown(100 * chance.probability, ".1f")


def _remarks(review: Review) -> Message:
    plan, state = review.plan, NOTHING
    if review.problems:
        state = sentences(Message("Stale."), *review.problems)
    elif not (plan.cards_out or plan.cards_in):
        state = Message("No change.")
    return sentences(state, *plan.note.split())
