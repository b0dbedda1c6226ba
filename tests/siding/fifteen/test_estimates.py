"""Habits and answers, on texts written for these tests."""

import pytest

from deckcheck import cardtext
from deckcheck.core.card import Card, Kind
from deckcheck.core.deck import Deck, Entry, Going
from deckcheck.siding.field.answers import answer_of
from deckcheck.siding.field.estimates import estimate
from deckcheck.siding.field.habits import Habit, habits_of

QUICK = "(Quick Effect): You can discard this card; "


class Written:
    """A catalog in which each card's name is its text."""

    def text(self, card, language):
        return card.name

    def roles(self, card):
        return frozenset(cardtext.roles(cardtext.read(card, card.name)))


def card(kind, text):
    return Card(text, kind=kind, types=frozenset({"effect" if kind is Kind.MONSTER else "normal"}))


NO_SEARCH = card(Kind.MONSTER, f"{QUICK}this turn, neither player can add cards from the Deck to the hand.")
SWEEP = card(Kind.SPELL, "Destroy all Spells and Traps your opponent controls, then gain 100 LP.")


@pytest.mark.parametrize(
    ("written", "habit", "best"),
    [
        (NO_SEARCH, Habit.SEARCHES, Going.SECOND),
        (SWEEP, Habit.BACKROW, Going.SECOND),
        (
            card(Kind.MONSTER, f"{QUICK}banish 2 cards from your opponent's GY."),
            Habit.GRAVEYARD,
            Going.SECOND,
        ),
        (card(Kind.TRAP, "This turn, your opponent cannot banish cards."), Habit.BANISHES, Going.FIRST),
        (
            card(Kind.TRAP, "This turn, your opponent cannot Special Summon from the Extra Deck."),
            Habit.EXTRA_DECK,
            Going.FIRST,
        ),
    ],
)
def test_a_text_tells_what_a_card_hits_and_when(written, habit, best):
    answer = answer_of(written, Written())
    assert (answer.habits, max(Going, key=answer.fit)) == ({habit}, best)


def test_a_card_is_worth_most_against_the_deck_that_relies_on_what_it_hits():
    catalog = Written()
    searcher = card(Kind.SPELL, "Add 1 Level 2 Fish monster from your Deck to your hand.")
    trap = card(Kind.TRAP, "Gain 700 LP.")
    searching, setting = (habits_of([Deck(main=(Entry(each, 20),))], catalog) for each in (searcher, trap))
    values = [
        estimate(each, habits, Going.SECOND, catalog).value
        for each in (NO_SEARCH, SWEEP)
        for habits in (searching, setting)
    ]
    assert values == [10, 0, 0, 10]
    reason = estimate(NO_SEARCH, searching, Going.FIRST, catalog).reason
    assert str(reason) == "It hits cards that search (20 per list). It is better going second."
