"""Finding the swaps that give a goal its best chance, and saving one. Importing this loads numpy."""

from collections.abc import Sequence
from typing import NamedTuple

from deckcheck.app.naming import card_among
from deckcheck.app.siding.storing import store_plans
from deckcheck.app.workspace import OpenDeck, Workspace
from deckcheck.core.card import Card
from deckcheck.core.deck import Going, Plan
from deckcheck.core.errors import InputError
from deckcheck.core.message import Message, Plural
from deckcheck.core.phrases import did_you_mean, lines, listed, sentences
from deckcheck.odds.counting import hand_size_of
from deckcheck.odds.goals import Goal, Terms, find_goal
from deckcheck.siding.plans import new_matchup_notes, plans_for
from deckcheck.siding.suggest import Shortlist, suggest_plans


class NoSuchSuggestionError(InputError):
    """The fault lies with the number of the plan to save."""


class Suggested(NamedTuple):
    goal: Goal
    going: Going
    shortlist: Shortlist


class Picked(NamedTuple):
    number: int
    plan: Plan
    replaced: Sequence[Plan]
    notes: Sequence[Message]


def suggest(
    opened: OpenDeck, goal: str, going: Going, most_swaps: int, kept: frozenset[Card] = frozenset()
) -> Suggested:
    deck, found = opened.deck, find_goal(opened.deck, goal)
    hand_size = hand_size_of(deck, opened.format.play, going)
    return Suggested(found, going, suggest_plans(deck, found, hand_size, most_swaps, kept))


def cards_or_tags(opened: OpenDeck, texts: Sequence[str]) -> frozenset[Card]:
    return frozenset(card for text in texts for card in _meant(opened, text))


def save_suggestion(
    workspace: Workspace,
    opened: OpenDeck,
    suggested: Suggested,
    matchup: str,
    number: int = 1,
    based_on: int | None = None,
) -> Picked | None:
    """None if no plan helps."""
    plans = suggested.shortlist.suggestions
    if not plans:
        return None
    if number > len(plans):
        problem = Plural(
            "the search gives {count} plan. Nothing was saved.",
            "the search gives {count} plans. Nothing was saved.",
            len(plans),
        )
        raise NoSuchSuggestionError(problem)
    picked = plans[number - 1]
    (saved,) = store_plans(
        workspace,
        opened,
        [Plan(matchup, suggested.going, picked.cards_out, picked.cards_in)],
        based_on=based_on,
    )
    replaced = [old for old in plans_for(opened.deck, matchup, saved.going) if old != saved]
    return Picked(number, saved, replaced, new_matchup_notes(opened.deck, matchup))


def _meant(opened: OpenDeck, text: str) -> frozenset[Card]:
    terms = Terms(opened.deck)
    try:
        exact = terms.tagged(text) | terms.named(text)
        return exact or frozenset([card_among(opened.deck.copies(), text, opened.catalog)])
    except InputError as error:
        tags = Message("Its tags: {tags}.", tags=listed(terms.tags) or Message("none"))
        hint = sentences(Message("It has no such tag either."), did_you_mean(text, terms.tags) or tags)
        raise InputError(lines([error.message, hint])) from error
