from dataclasses import replace

import pytest
from hypothesis import given
from hypothesis import strategies as st

from deckcheck.core.card import Card, Kind
from deckcheck.core.deck import Deck, Entry, Section
from deckcheck.core.errors import InputError
from deckcheck.odds.goals import find_goal, in_english, is_tag
from tests.odds.oracle import deck_of

DECK = deck_of(
    ("Both", 3, "starter extender"),
    ("Starter", 3, "starter"),
    ("Ash", 3, "handtrap once"),
    ("Imperm", 3, "handtrap"),
    ("Gem", 2, "brick"),
    ('Maxx "C"', 1, "piège-à-main 1-card"),
    ("Harpie's Feather Duster", 1, ""),
    ("Light and Darkness Dragon", 1, ""),
    side=[("Nibiru", 3, "breaker")],
    goals={"Plays through one": "starter + extender", "stale": '"Gone"'},
)


def meets(text, *names):
    hand = [Card(name) for name in names]
    left = DECK.cards(Section.MAIN)
    for card in hand:
        left.remove(card)
    return find_goal(DECK, text).is_met(hand, left)


@pytest.mark.parametrize(
    ("text", "hand", "expected"),
    [
        ("starter + extender", ["Both"], False),
        ("starter and extender", ["Both"], True),
        ("starter + extender", ["Both", "Starter"], True),
        ("starter + extender", ["Both", "Both"], True),
        ("2 handtrap", ["Ash", "Ash"], False),
        ("handtrap + handtrap", ["Ash", "Imperm"], True),
        ("2 handtrap", ["Imperm", "Imperm"], True),
        ("handtrap >= 2", ["Ash", "Ash"], True),
        ("brick == 0", [], True),
        ("brick=0", ["Gem"], False),
        ("brick ≤ 1", ["Gem", "Gem"], False),
        ('in_deck("Gem")', ["Gem"], True),
        ('in_deck("Gem")', ["Gem", "Gem"], False),
        ("not starter + extender", ["Both"], True),
        ("not not starter", ["Both"], True),
        ("brick or starter and handtrap", ["Gem"], True),
        ("(brick or starter) and handtrap", ["Gem"], False),
        ("not brick and starter", ["Ash"], False),
        ("(brick or extender) + starter", ["Both"], False),
        ("(brick or extender) + starter", ["Both", "Gem"], True),
        ("(starter or extender) >= 2", ["Both"], False),
        ("STARTER AND NOT Brick", ["Both"], True),
        ("breaker", ["Both"], False),
        ("999999999999 starter or brick >= 999999999999", ["Both"], False),
    ],
)
def test_meaning(text, hand, expected):
    assert meets(text, *hand) is expected


@pytest.mark.parametrize(
    "text",
    [
        '"Maxx "C""',
        r'"Maxx \"C\""',
        "'Maxx \"C\"'",
        '"maxx c"',
        "“Maxx C”",
        "« Maxx C »",
        "piège-à-main",
        "pie\u0300ge-a\u0300-main",
        "piege-a-main",
        "1-card",
        '"piège à main"',
    ],
)
def test_spellings(text):
    assert meets(f"{text} and not brick", 'Maxx "C"')
    assert not meets(text, "Ash")


def test_names_may_hold_apostrophes_and_keywords():
    names = ("Harpie's Feather Duster", "Light and Darkness Dragon")
    assert meets("'Harpie's Feather Duster' + \"Light and Darkness Dragon\"", *names)


def test_known_cards_answer_to_their_kind_their_passcode_and_the_name_shown():
    pot = Card("Pot of Greed", 55144522, Kind.SPELL, local_name="Pot de Cupidité")
    deck = Deck(main=(Entry(pot, 1),))
    for text in ("spell", '"55144522"', '"pot de cupidite"', '"Pot of Greed"'):
        assert find_goal(deck, text).is_met([pot], [])


def test_a_goal_to_save_names_its_cards_in_english():
    pot = Card("Pot of Greed", 55144522, Kind.SPELL, local_name="Pot de Cupidité")
    deck = Deck(main=(Entry(pot, 1),))
    assert in_english(deck, "« pot de cupidité » + spell") == '"Pot of Greed" + spell'
    assert in_english(deck, "'pot of greed'") == "'pot of greed'"


def test_a_tag_is_the_same_however_each_card_spells_it():
    deck = deck_of(("A", 1, "hand-trap"), ("B", 1, "Handtrap."), ("C", 2, "ｈａｎｄｔｒａｐ Once"))
    hand = deck.cards(Section.MAIN)
    assert find_goal(deck, "handtrap == 4 and 3 handtrap and not 4 handtrap").is_met(hand, [])


def test_a_saved_goal_is_found_by_name():
    goal = find_goal(DECK, "plays through one")
    assert (goal.name, goal.text) == ("Plays through one", "starter + extender")


def test_a_saved_goal_may_share_its_name_with_a_tag():
    deck = replace(DECK, goals={"starter": "starter and brick"})
    assert not find_goal(deck, "starter").is_met([Card("Both")], [])


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("startr + brick", 'column 1: no card in the deck is tagged "startr". Did you mean "starter"'),
        ('brick + "Imprem"', 'column 9: no card in the deck is named "Imprem". Did you mean "Imperm"'),
        ('"Duster"', "Harpie's Feather Duster"),
        ("zzz", "Its tags include"),
        ("plays thru one", 'Did you mean "Plays through one"'),
        ("stale", 'Goal "stale": column 1'),
        ("", "found the end"),
        ("starter +", "column 10: expected a tag"),
        ("(starter", "a closing bracket"),
        ("starter brick", "column 9"),
        ("starter && brick", "Write `and`"),
        ('"Gem', "Close the quote"),
        ("brick >= -1", "a whole number"),
        ("brick >= 1.5", "a whole number"),
        ("0 brick", "brick == 0"),
        ("starter + handtrap >= 2", "slots cannot be compared"),
        ("(starter and brick) + handtrap", "joined by `or`"),
        ("__import__('os')", "no card in the deck is tagged"),
        ("starter or " * 200 + "brick", "2,000 characters"),
        ("(" * 33 + "brick" + ")" * 33, "32 nested brackets"),
    ],
)
def test_errors_name_the_place_and_the_fix(text, message):
    with pytest.raises(InputError) as caught:
        find_goal(DECK, text)
    assert message in str(caught.value)


def test_goals_at_the_limits_are_read():
    assert meets("not (" * 32 + "brick" + ")" * 32, "Gem")
    assert meets("not " * 498 + "brick", "Gem")


WORDS = ["starter", "brick", '"Gem"', "and", "or", "not", "in_deck", "(", ")", "+", ">=", "2", '"', "²", "\0"]


@given(st.lists(st.sampled_from(WORDS), max_size=8).map(" ".join) | st.text(max_size=20))
def test_any_text_is_a_goal_or_a_clear_error(text):
    try:
        outcome = meets(text, "Gem")
    except InputError as error:
        outcome = str(error)
    assert outcome in (True, False) or outcome.startswith("Goal ")


def test_usable_tags():
    assert all(map(is_tag, ["starter", "démarreur", "going_2nd", "1-card", "d'ouverture", "手札誘発"]))
    assert not any(map(is_tag, ["", "hand trap", " a", "or", "NOT", "in_deck", "2", "a+b", '"a"', "-a"]))
