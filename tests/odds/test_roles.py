"""Roles and `reach`, with an invented catalog, against hands that are played out."""

from collections import Counter
from dataclasses import replace
from itertools import combinations
from random import Random

import pytest

from deckcheck.cardtext import Start
from deckcheck.catalog import Found
from deckcheck.core.card import Card
from deckcheck.core.deck import Entry, Going, Plan, Section
from deckcheck.core.errors import InputError
from deckcheck.odds.copies import copy_effects
from deckcheck.odds.counting import chance_of
from deckcheck.odds.goals import find_goal
from deckcheck.odds.overview import overview_of
from deckcheck.odds.unread import unread_among
from deckcheck.siding.audit import Audit
from deckcheck.siding.guide import Guide, Review
from deckcheck.siding.suggest import suggest_plans
from tests.odds.oracle import Rule, brute_force, deck_of

HAND = 3
SUMMON, SPELL = Start.NORMAL_SUMMON, Start.ACTIVATION


class Invented:
    has_texts = True

    def __init__(self, roles=None, searches=None):
        self._roles, self.searches = roles or {}, searches or {}

    def roles(self, card):
        return frozenset(self._roles.get(card.name, "").split())

    def finds(self, card, among):
        return [found for found in self.searches.get(card.name, ()) if found.target in among]

    def knows_text(self, card):
        return card.name != "Blank"

    def understands(self, card):
        return card.name not in ("Blank", "Veil")

    def cards_named(self, name):
        return ()

    def text_notes(self):
        return []


def finding(name, start=SPELL, chains=True, is_sure=True):
    return [Found(Card(name), start, chains, is_sure)]


def staples(*tags, **fields):
    """`tags` are those of Ash, Veil and Blank."""
    rows = zip(("Ash", "Veil", "Blank"), (3, 2, 5), (*tags, "", "", ""), strict=False)
    return deck_of(*rows, catalog=Invented({"Ash": "handtrap once", "Veil": "handtrap"}), **fields)


def meets(deck, goal, *names):
    return find_goal(deck, goal).is_met(map(Card, names), ())


def test_a_role_stands_for_the_cards_that_have_it():
    assert [meets(staples(), "hand-trap", name) for name in ("Ash", "Veil", "Blank")] == [True, True, False]


def test_a_decks_own_tag_replaces_the_role_and_the_librarys_tag():
    deck = staples("", "", "HandTrap", common_tags={Card("Veil"): frozenset({"handtrap"})})
    assert [meets(deck, "handtrap", name) for name in ("Ash", "Veil", "Blank")] == [False, False, True]


def test_the_librarys_tag_adds_to_the_role():
    deck = staples(common_tags={Card("Blank"): frozenset({"handtrap", "brick"})})
    assert meets(deck, "handtrap + brick", "Ash", "Blank")
    assert meets(deck, "2 handtrap", "Ash", "Blank")


def test_the_role_once_acts_only_beside_another_role():
    assert meets(staples("mine"), "2 mine", "Ash", "Ash")
    assert meets(staples("handtrap"), "2 handtrap", "Ash", "Ash")
    assert meets(staples(), "2 once", "Ash", "Ash")
    assert not meets(staples(), "2 handtrap", "Ash", "Ash")
    assert meets(staples("", "once"), "2 handtrap", "Ash", "Ash")


@pytest.mark.parametrize("goal", ["handtrap", 'reach("Ash")', "not negate"])
def test_with_no_text_a_role_is_an_error(goal):
    with pytest.raises(InputError, match=r"cards' text.*deckcheck update"):
        find_goal(replace(staples(), catalog=None), goal)


def test_a_role_that_no_card_has_is_an_error_only_by_itself():
    assert meets(staples(), '(breaker or handtrap) + "Blank" and negate == 0', "Ash", "Blank")
    assert not meets(staples(), "breaker + handtrap or 2 negate", "Ash", "Veil")
    assert find_goal(staples(), "breaker or handtrap").absent_roles == ("breaker",)
    with pytest.raises(InputError, match='has the role "breaker"'):
        find_goal(staples(), "breaker")


def test_a_tag_may_be_named_reach():
    assert meets(staples("reach"), "reach and (reach or handtrap)", "Ash")


def test_cards_that_were_not_read_are_named():
    unread = unread_among(staples().copies(), staples())
    assert (unread.missing, unread.unclear) == ([Card("Blank")], [Card("Veil")])


def test_a_chain_has_one_normal_summon():
    searches = {
        "Spell": finding("Scout"),
        "Scout": finding("Key", SUMMON),
        "Second": finding("Spell", SUMMON),
        "Late": finding("Key", None),
        "Doubtful": finding("Key", is_sure=False),
        "Locked": finding("Key", chains=False),
        "Before lock": finding("Locked"),
    }
    deck = deck_of(*((name, 1, "") for name in (*searches, "Key")), catalog=Invented(searches=searches))
    assert [name for name in searches if meets(deck, 'reach("Key")', name)] == ["Spell", "Scout", "Locked"]


def searching_deck(random):
    names = [f"C{number}" for number in range(8)]
    starts = [SPELL, SPELL, Start.HAND, SUMMON, SUMMON, None]
    searches = {
        name: [
            Found(Card(target), random.choice(starts), random.random() < 0.8, random.random() < 0.9)
            for target in random.sample(names, random.randint(0, 3))
        ]
        for name in names
    }
    rows = [(name, random.randint(1, 2), "") for name in names]
    return deck_of(*rows[:6], side=[*rows[6:], rows[1]], catalog=Invented(searches=searches))


def played_out(deck, wanted):
    """Tries every order of searches, each taking its card from what is left in the Deck."""

    def gets(card, left, summons, is_first):
        for target, start, chains, is_sure in deck.catalog.searches[card.name]:
            spent = summons + (start is SUMMON)
            if start and is_sure and target in left and spent < 2 and (chains or is_first):
                rest = left - Counter([target])
                if target == wanted or (chains and gets(target, rest, spent, False)):
                    return True
        return False

    def holds(hand, left):
        return wanted in hand or any(gets(card, Counter(left), 0, True) for card in hand)

    return Rule(f'reach("{wanted}")', holds)


@pytest.mark.parametrize("seed", range(40))
def test_reach_and_the_worth_of_a_copy_are_exact(seed):
    deck = searching_deck(Random(seed))
    rule, cards = played_out(deck, Card("C0")), deck.cards(Section.MAIN)
    goal = find_goal(deck, rule.text)
    assert chance_of(goal, deck, HAND) == (pytest.approx(brute_force(rule, cards, HAND)), None)
    for card, fewer, more in copy_effects(goal, deck, HAND).cards:
        without = list((Counter(cards) - Counter([card])).elements())
        assert fewer == pytest.approx(brute_force(rule, without, HAND))
        assert more == pytest.approx(brute_force(rule, [*cards, card], HAND))


@pytest.mark.parametrize("seed", range(30))
def test_suggestions_follow_the_targets_that_leave_and_enter(seed):
    random = Random(seed)
    deck = searching_deck(random)
    one, other = (played_out(deck, Card(name)) for name in random.sample(["C0", "C1", "C6"], 2))
    rule = random.choice(
        [
            one,
            Rule(f"{one.text} and not {other.text}", lambda *cards: one.holds(*cards) > other.holds(*cards)),
        ]
    )
    goal, main = find_goal(deck, rule.text), deck.copies(Section.MAIN)

    def odds(leaving, entering):
        cards = list((main - Counter(leaving) + Counter(entering)).elements())
        sided = deck.with_entries(Section.MAIN, (Entry(card, 1) for card in cards))
        exact = float(brute_force(rule, cards, HAND))
        assert chance_of(goal, sided, HAND).probability == pytest.approx(exact)
        return exact

    best = max(
        odds(leaving, entering)
        for count in range(3)
        for leaving in set(combinations(deck.cards(Section.MAIN), count))
        for entering in set(combinations(deck.cards(Section.SIDE), count))
    )
    shortlist = suggest_plans(deck, goal, HAND, 2)
    assert shortlist.is_exhaustive
    assert [*(each.chance for each in shortlist.suggestions), shortlist.before][0][0] == pytest.approx(best)
    for leaving, entering, chance in shortlist.suggestions:
        assert chance.probability == pytest.approx(odds(leaving, entering))


@pytest.mark.parametrize("seed", range(10))
def test_the_overview_is_exact(seed):
    deck = searching_deck(Random(seed))
    deck = replace(deck, catalog=Invented(dict.fromkeys(("C0", "C1", "C2"), "once"), deck.catalog.searches))
    overview, cards = overview_of(deck, Going.FIRST, HAND), deck.cards(Section.MAIN)
    repeats = Rule("", lambda hand, _: any(hand.count(Card(f"C{number}")) > 1 for number in range(3)))
    assert overview.repeat == pytest.approx(brute_force(repeats, cards, HAND))
    for card, key in overview.key_cards.items():
        assert key.reached.at_least(1) == pytest.approx(brute_force(played_out(deck, card), cards, HAND))


def test_the_audit_finds_a_searcher_with_no_target_and_answers_that_leave():
    catalog = Invented({"Ash": "handtrap", "Spell": "search"}, {"Spell": finding("Key")})
    plans = (
        Plan("Yummy", Going.FIRST, {Card("Key"): 1}, {Card("Blank"): 1}),
        Plan("Yummy", Going.SECOND, {Card("Ash"): 2}, {Card("Blank"): 2}),
    )
    main = ("Spell", 3, ""), ("Key", 1, ""), ("Ash", 3, "")
    deck = deck_of(*main, side=[("Blank", 2, "")], catalog=catalog, plans=plans)
    guide = Guide(deck, [Review(plan, [], []) for plan in plans], unread_among((), deck))
    assert [str(remark.message) for remark in Audit(guide, {}).remarks()] == [
        "Yummy, going first: Spell has nothing left to search for.",
        "Yummy, going second: hand traps and board breakers go from 3 to 1.",
    ]


def test_a_roles_label_is_answered_with_its_name():
    with pytest.raises(InputError, match='Did you mean "search"'):
        find_goal(staples(), "searcher")
