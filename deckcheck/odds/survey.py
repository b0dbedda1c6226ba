"""All that `deckcheck odds` has to say about a deck."""

from collections.abc import Mapping, Sequence
from typing import NamedTuple

from deckcheck.core.deck import Deck, Going, Section
from deckcheck.duel.scripts import Scripts
from deckcheck.legality.formats import Play
from deckcheck.legality.rules.skills import dealt
from deckcheck.odds.chance import Chance, GoalResult
from deckcheck.odds.copies import CopyEffects, copy_effects
from deckcheck.odds.counting import chance_of, hand_size_of
from deckcheck.odds.digging import chance_with_digs
from deckcheck.odds.draw_cards import DrawCards, draw_cards_of
from deckcheck.odds.goals import Goal
from deckcheck.odds.openings import Opening, opening_of
from deckcheck.odds.overview import Overview, overview_of
from deckcheck.odds.unread import UnreadCards, unread_among


class GoalOdds(NamedTuple):
    """One goal, for each turn order."""

    goal: Goal
    results: dict[Going, GoalResult]
    copies: dict[Going, CopyEffects]
    """A turn order is missing where they are too large to count."""


class Survey(NamedTuple):
    deck: Deck
    """As registered."""
    matchup: str | None
    goals: list[GoalOdds]
    openings: list[Opening]
    draw_cards: DrawCards | None
    """None unless they were asked for."""
    overviews: list[Overview]
    """Empty unless they were asked for, and the cards' text is there."""
    unread: UnreadCards | None
    """None if no figure rests on the cards' text."""

    @property
    def results(self) -> list[GoalResult]:
        return [result for odds in self.goals for result in odds.results.values()]


def survey(
    deck: Deck,
    goals: Sequence[Goal],
    play: Play,
    played: Mapping[Going, Deck],
    *,
    matchup: str | None = None,
    scripts: Scripts | None = None,
    has_overview: bool = False,
) -> Survey:
    """`played` has the deck of each turn order to look at: `deck`, or `deck` as sided for `matchup`.

    Draw cards are played if `scripts` says what they do.
    """
    hands = {going: hand_size_of(deck, play, going) for going in played}

    def odds_of(goal: Goal) -> GoalOdds:
        odds = GoalOdds(goal, {}, {})
        for going, sided in played.items():
            chance = _chance(goal, sided, hands[going], scripts)
            before = None if matchup is None else _chance(goal, deck, hands[going], scripts)
            odds.results[going] = GoalResult(goal.name, going, hands[going], chance, before=before)
            if chance.trials is None and (effects := copy_effects(goal, sided, hands[going])):
                odds.copies[going] = effects
        return odds

    openings = [opening_of(sided, going, hands[going]) for going, sided in played.items()]
    every_card = deck.with_entries(Section.MAIN, (e for each in (deck, *played.values()) for e in each.main))
    draw_cards = draw_cards_of(every_card, scripts) if scripts else None
    has_overview &= any(card.is_known for card in dealt(deck))
    overviews = [
        overview_of(sided, going, hands[going])
        for going, sided in played.items()
        if has_overview and deck.catalog and deck.catalog.has_texts
    ]
    reads_text = has_overview or any(goal.reads_text for goal in goals)
    unread = unread_among(dealt(every_card), deck) if reads_text else None
    return Survey(deck, matchup, [odds_of(goal) for goal in goals], openings, draw_cards, overviews, unread)


def _chance(goal: Goal, deck: Deck, hand_size: int, scripts: Scripts | None) -> Chance:
    if scripts and (digs := draw_cards_of(deck, scripts).played):
        return chance_with_digs(goal, dealt(deck), hand_size, digs)
    return chance_of(goal, deck, hand_size)
