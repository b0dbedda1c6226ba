"""All of a deck's plans at once: who leaves, who enters, and what each plan does to the goals."""

from typing import NamedTuple

from deckcheck.core.card import Card
from deckcheck.core.deck import Deck, Plan
from deckcheck.core.errors import InputError
from deckcheck.core.message import Message
from deckcheck.legality.formats import Play
from deckcheck.odds.changes import GoalChange, goal_changes, unread_for_goals
from deckcheck.odds.unread import UnreadCards
from deckcheck.siding.plans import by_matchup
from deckcheck.siding.rules import apply_plan, problems_of


class Review(NamedTuple):
    plan: Plan
    problems: list[Message]
    """Why the plan is stale. Such a plan has no odds."""
    changes: list[GoalChange]


class Guide(NamedTuple):
    deck: Deck
    reviews: list[Review]
    """By matchup, going first and then second."""
    unread: UnreadCards
    """What the odds may leave out."""

    @property
    def cards(self) -> list[Card]:
        """Those that a plan moves, in the deck's order, so the Side Deck's come after the others."""
        plans = [review.plan for review in self.reviews]
        moved = dict.fromkeys(card for plan in plans for card in (*plan.cards_out, *plan.cards_in))
        return [card for card in dict.fromkeys([*self.deck.copies(), *moved]) if card in moved]


def review(deck: Deck, plan: Plan, play: Play) -> Review:
    if problems := problems_of(deck, plan):
        return Review(plan, problems, [])
    return Review(plan, [], odds_of(deck, apply_plan(deck, plan), plan, play))


def odds_of(before: Deck, after: Deck, plan: Plan, play: Play) -> list[GoalChange]:
    """A deck too small to deal a hand from has plans, but no odds."""
    try:
        return goal_changes(before, after, play, plan.going)
    except InputError:
        return []


def guide_of(deck: Deck, play: Play) -> Guide:
    plans = [plan for group in by_matchup(deck.plans).values() for plan in group]
    return Guide(deck, [review(deck, plan, play) for plan in plans], unread_for_goals(deck))


def gain_of(plan: Plan, card: Card) -> int:
    """Copies sided in; negative if they are sided out."""
    return plan.cards_in.get(card, 0) - plan.cards_out.get(card, 0)
