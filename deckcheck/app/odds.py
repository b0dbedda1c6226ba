"""The odds of a deck's opening hands."""

from collections.abc import Mapping, Sequence
from pathlib import Path
from typing import NamedTuple

from deckcheck.app.workspace import OpenDeck
from deckcheck.catalog.roles import ROLES
from deckcheck.core.deck import Going
from deckcheck.core.message import Advice, Message
from deckcheck.core.phrases import sentences
from deckcheck.core.text import fold
from deckcheck.duel.scripts import load_scripts
from deckcheck.odds.chance import Chance
from deckcheck.odds.counting import chance_of, hand_size_of
from deckcheck.odds.goals import find_goal, hand_goals
from deckcheck.odds.survey import Survey, survey
from deckcheck.odds.syntax import words_of
from deckcheck.odds.terms import Terms
from deckcheck.siding import sided
from deckcheck.siding.plans import matchup_named, no_such_plan, plans_for


class Surveyed(NamedTuple):
    survey: Survey
    notes: Sequence[Message]


class Vocabulary(NamedTuple):
    """The words that a goal can use for one deck."""

    tags: Sequence[str]
    roles: Mapping[str, Message]


def chance(opened: OpenDeck, goal: str, going: Going) -> Chance:
    """Of a saved goal's name, or of a goal."""
    deck = opened.deck
    return chance_of(find_goal(deck, goal), deck, hand_size_of(deck, opened.format.play, going))


def needs_texts(opened: OpenDeck, goals: Sequence[str] = ()) -> bool:
    """Whether its odds will consult the cards' text, which may first have to be read."""
    deck, terms = opened.deck, Terms(opened.deck)
    words = [word for goal in goals or deck.goals for word in words_of(deck.goals.get(goal, goal))]
    return not (goals or hand_goals(deck)) or any(word == "reach" or terms.role_named(word) for word in words)


def survey_odds(
    opened: OpenDeck,
    goals: Sequence[str] = (),
    going: Going | None = None,
    matchup: str | None = None,
    *,
    draw_cards: bool = False,
    effect_files: Sequence[Path] = (),
    overview: bool = False,
) -> Surveyed:
    """With no goal, those that are saved, or else the overview; with no turn order, both."""
    deck, notes = opened.deck, []
    found = [find_goal(deck, text) for text in goals or hand_goals(deck)]
    if draw_cards and not found:
        notes.append(
            sentences(Message("draw cards are only played towards a goal."), Advice("add-goal", "Add one."))
        )
    scripts = load_scripts(effect_files, as_released=True) if draw_cards else None
    played = dict.fromkeys([going] if going else Going, deck)
    if matchup is not None:
        matchup = matchup_named(deck, matchup)
        unplanned = [each for each in played if not plans_for(deck, matchup, each)]
        if len(unplanned) == len(played):
            raise no_such_plan(deck, matchup, going)
        notes += [
            Message("there is no plan for {matchup} going {going}.", matchup=matchup, going=each.label)
            for each in unplanned
        ]
        played = {each: sided(deck, matchup, each) for each in played if each not in unplanned}
    play, overview = opened.format.play, overview or not found
    return Surveyed(
        survey(deck, found, play, played, matchup=matchup, scripts=scripts, has_overview=overview), notes
    )


def terms_for(opened: OpenDeck) -> Vocabulary:
    deck, terms = opened.deck, Terms(opened.deck)
    held = deck.copies()
    tags = {tag for each in (deck.tags, deck.common_tags) for card in held for tag in each.get(card, ())}
    roles = [role for role in ROLES if terms.has_texts and not terms.tagged(role) and terms.having(role)]
    return Vocabulary(sorted(tags, key=fold), {role: ROLES[role] for role in roles})
