from collections import Counter
from dataclasses import replace
from math import comb
from random import Random

import pytest

from deckcheck.core.card import Card
from deckcheck.core.deck import Going, Section
from deckcheck.legality.formats import Play
from deckcheck.odds import shapes
from deckcheck.odds.chance import Chance
from deckcheck.odds.changes import broken_goals, goal_changes
from deckcheck.odds.copies import copy_effects
from deckcheck.odds.counting import chance_of
from deckcheck.odds.goals import find_goal
from tests.odds.oracle import brute_force, deals, deck_of, named_pairs, random_deck, random_rule


def probability(deck, text, hand_size=4):
    chance = chance_of(find_goal(deck, text), deck, hand_size)
    assert chance.method == "exact"
    return chance.probability


@pytest.mark.parametrize("seed", range(150))
def test_agrees_with_brute_force(seed):
    random = Random(seed)
    deck, hand_size = random_deck(random), random.randint(0, 5)
    rule, cards = random_rule(random, deck), deck.cards(Section.MAIN)
    assert probability(deck, rule.text, hand_size) == float(brute_force(rule, cards, hand_size))
    goal = find_goal(deck, rule.text)
    assert all(goal.is_met(hand, left) == rule.holds(hand, left) for _, hand, left in deals(cards, hand_size))


@pytest.mark.parametrize("seed", range(20))
def test_the_order_of_slots_does_not_matter(seed):
    random = Random(seed)
    deck = random_deck(random, names=12)
    slots = random.choices(sorted({tag for tags in deck.tags.values() for tag in tags}), k=4)
    answers = {probability(deck, " + ".join(random.sample(slots, 4)), 6) for _ in range(6)}
    assert len(answers) == 1


@pytest.mark.parametrize("seed", range(20))
def test_listing_a_goal_twice_does_not_raise_it(seed):
    random = Random(seed)
    deck = random_deck(random, names=12)
    text = random_rule(random, deck).text
    assert probability(deck, f"({text}) or ({text})") == probability(deck, text)


@pytest.mark.parametrize("seed", range(20))
def test_a_count_sees_a_card_that_also_fills_a_slot(seed):
    random = Random(seed)
    garnets, starters = random.randint(1, 3), random.randint(1, 9)
    blanks = 40 - garnets - starters
    deck = deck_of(("Gem", garnets, "garnet starter"), ("Ace", starters, "starter"), ("Blank", blanks, ""))
    good = comb(40 - garnets, 5) - comb(blanks, 5)
    assert probability(deck, "starter and garnet == 0", 5) == good / comb(40, 5)


def test_a_deck_of_ten_thousand_cards_is_counted():
    deck = deck_of(*((f"Card {number}", 2, "a once" if number % 2 else "") for number in range(5_000)))
    assert probability(deck, "a", 5) == pytest.approx(1 - comb(5_000, 5) / comb(10_000, 5))
    assert probability(deck, "2 a", 5) == pytest.approx(26 / 32, abs=1e-3)


def test_a_problem_too_large_is_sampled(monkeypatch):
    cards, text = named_pairs(5)
    deck, text = deck_of(*cards), f'({text}) and in_deck("C0")'
    exact = probability(deck, text, 3)
    monkeypatch.setattr(shapes, "MOST_STEPS", 100)
    chance = chance_of(find_goal(deck, text), deck, 3)
    low, high = chance.interval
    assert chance.method == "simulated"
    assert low < exact < high < low + 0.01
    assert copy_effects(find_goal(deck, text), deck, 3) is None


def test_wilson_intervals():
    assert Chance.sampled(50, 100).interval == pytest.approx((0.40383, 0.59617), abs=1e-5)
    assert Chance.sampled(0, 100).interval == pytest.approx((0, 0.03699), abs=1e-5)
    assert Chance.sampled(100, 100).interval[1] == 1


@pytest.mark.parametrize("seed", range(15))
def test_one_copy_more_or_fewer(seed):
    random = Random(seed)
    deck = random_deck(random, names=5)
    rule, main = random_rule(random, deck), deck.copies(Section.MAIN)
    effects = copy_effects(find_goal(deck, rule.text), deck, 3)
    assert [effect.card for effect in effects.cards] == list(main)
    for card, one_fewer, one_more in effects.cards:
        assert one_fewer == float(brute_force(rule, list((main - Counter([card])).elements()), 3))
        assert one_more == float(brute_force(rule, [*main.elements(), card], 3))


def test_goal_changes_leave_out_the_broken_goals():
    goals = {"breaks": "breaker", "stale": '"Gone"'}
    deck = deck_of(("Blank", 39, ""), ("Dead", 1, ""), side=[("Nibiru", 1, "breaker")], goals=goals)
    sided = replace(deck, main=(deck.main[0], *deck.side), side=deck.main[1:])
    (change,) = goal_changes(deck, sided, Play(first_turn_draw=True), Going.FIRST)
    assert (change.goal, change.before, change.after) == ("breaks", Chance(0), Chance(6 / 40))
    assert change.points == pytest.approx(15)
    (problem,) = map(str, broken_goals(deck))
    assert str(Card("Gone")) in problem
