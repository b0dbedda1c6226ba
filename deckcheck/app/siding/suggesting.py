"""Finding the swaps that give a goal its best chance, and saving one. Importing this loads numpy."""

from collections.abc import Sequence
from typing import NamedTuple

from deckcheck.app.naming import card_among
from deckcheck.app.siding.storing import store_plans
from deckcheck.app.workspace import OpenDeck, Workspace
from deckcheck.catalog.texts import GET_TEXTS
from deckcheck.core.card import Card
from deckcheck.core.deck import Going, Plan
from deckcheck.core.errors import InputError
from deckcheck.core.message import Message, Plural
from deckcheck.core.phrases import did_you_mean, lines, listed, sentences
from deckcheck.legality.rules.skills import dealt
from deckcheck.metagame import archetypes_of
from deckcheck.odds.counting import hand_size_of
from deckcheck.odds.goals import Goal, find_goal
from deckcheck.odds.reach import Searches, main_and_side
from deckcheck.odds.terms import Terms
from deckcheck.odds.unread import UnreadCards, unread_among
from deckcheck.siding.plans import new_matchup_notes, plans_for
from deckcheck.siding.suggest import Shortlist, suggest_plans


class NoSuchSuggestionError(InputError):
    """The fault lies with the number of the plan to save."""


class Suggested(NamedTuple):
    goal: Goal
    going: Going
    shortlist: Shortlist
    engine: Sequence[Card]
    keeps_engine: bool
    unread: UnreadCards

    @property
    def engine_out(self) -> list[Card]:
        """The cards of the engine that a suggestion sides out."""
        plans = self.shortlist.suggestions
        return [card for card in self.engine if any(card in plan.cards_out for plan in plans)]


class Picked(NamedTuple):
    number: int
    plan: Plan
    replaced: Sequence[Plan]
    notes: Sequence[Message]


def suggest(
    opened: OpenDeck,
    goal: str,
    going: Going,
    most_swaps: int,
    kept: frozenset[Card] = frozenset(),
    *,
    keeps_engine: bool = False,
) -> Suggested:
    deck, found = opened.deck, find_goal(opened.deck, goal)
    if keeps_engine and not opened.catalog.has_texts:
        raise InputError(
            Message("The deck's archetypes come with the cards' text, which is not installed."), GET_TEXTS
        )
    hand_size, engine = hand_size_of(deck, opened.format.play, going), engine_of(opened)
    # A goal of tags and names alone gets the same plans whatever the catalog knows.
    spared = engine if found.reads_text else ()
    shortlist = suggest_plans(
        deck, found, hand_size, most_swaps, kept.union(engine if keeps_engine else ()), spared
    )
    unread = unread_among(main_and_side(deck), deck) if found.reads_text or keeps_engine else UnreadCards()
    return Suggested(found, going, shortlist, engine, keeps_engine, unread)


def engine_of(opened: OpenDeck) -> list[Card]:
    """The Main Deck's members of the deck's archetypes, and the cards that reach one."""
    main, names = dealt(opened.deck), set(archetypes_of(opened.deck, opened.catalog))
    members = frozenset(card for card in main if names.intersection(opened.catalog.archetypes(card)))
    engine = Searches(opened.deck).reaching(members, main) if members else members
    return [card for card in main if card in engine]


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
        exact = terms.having(text) | terms.named(text)
        return exact or frozenset([card_among(opened.deck.copies(), text, opened.catalog)])
    except InputError as error:
        tags = Message("Its tags: {tags}.", tags=listed(terms.tags) or Message("none"))
        hint = sentences(Message("It has no such tag either."), did_you_mean(text, terms.tags) or tags)
        raise InputError(lines([error.message, hint])) from error
