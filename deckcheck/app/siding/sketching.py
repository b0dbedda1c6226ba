"""A plan while it is being made, card by card. It is saved whenever it obeys the rules."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import replace
from typing import NamedTuple

from deckcheck.app.siding.storing import store_plans
from deckcheck.app.sources import Saved
from deckcheck.app.workspace import OpenDeck, Workspace
from deckcheck.catalog.roles import ROLES
from deckcheck.core.deck import Going, Plan, Section
from deckcheck.core.message import Message
from deckcheck.library.database import reading
from deckcheck.library.decks import Library
from deckcheck.odds.changes import GoalChange, broken_goals, unread_for_goals
from deckcheck.siding.guide import review
from deckcheck.siding.plans import plans_for
from deckcheck.siding.rules import in_play, problems_of

_USUAL_ROLES = ("handtrap", "breaker", "search")


class Sketch(NamedTuple):
    plan: Plan
    is_saved: bool
    problems: Sequence[Message]
    changes: Sequence[GoalChange]
    notes: Sequence[Message]


def with_some_goals(opened: OpenDeck) -> OpenDeck:
    """For its odds alone: a deck with no goal is asked how often it opens each main role."""
    if opened.deck.goals or not opened.catalog.has_texts:
        return opened
    return replace(
        opened, deck=replace(opened.deck, goals={ROLES[role].worded(): role for role in _USUAL_ROLES})
    )


def sketch_for(opened: OpenDeck, matchup: str, going: Going) -> Sketch:
    """The saved plan, or a blank one. A stale plan keeps the copies that the deck still has."""
    deck = opened.deck
    for plan in plans_for(deck, matchup, going):
        if not (problems := problems_of(deck, plan)):
            return sketch_of(opened, plan)
        held = Counter(plan.cards_out) & in_play(deck), Counter(plan.cards_in) & deck.copies(Section.SIDE)
        return Sketch(Plan(plan.matchup, going, *held, plan.note), False, problems, (), ())
    return sketch_of(opened, Plan(matchup, going, {}, {}))


def sketch_of(opened: OpenDeck, plan: Plan) -> Sketch:
    deck = with_some_goals(opened).deck
    _, problems, changes = review(deck, plan, opened.format.play)
    notes = [*broken_goals(deck), *unread_for_goals(deck).notes()] if not problems else []
    return Sketch(plan, plan in deck.plans, problems, changes, notes)


def save_sketch(workspace: Workspace, opened: OpenDeck, plan: Plan, based_on: int | None) -> Plan | None:
    """None while it breaks the rules."""
    if not problems_of(opened.deck, plan):
        return store_plans(workspace, opened, [plan], keep_note=False, based_on=based_on)[0]
    return None


def refuse_stale(workspace: Workspace, deck: Saved, based_on: int | None) -> None:
    """Before reading cards that were picked from a list that may since have changed."""
    with reading(workspace.home.folder) as database:
        Library(database).latest(deck.name, based_on=based_on)
