from collections import Counter
from dataclasses import replace
from itertools import combinations
from math import comb
from random import Random

import numpy as np
import pytest

from deckcheck.core.card import Card, Kind
from deckcheck.core.deck import Entry, Section
from deckcheck.odds import counting, shapes
from deckcheck.odds.counting import exact_probability
from deckcheck.odds.goals import find_goal
from deckcheck.siding.suggest import exhaustive, suggest_plans
from deckcheck.siding.suggest.local import SampledScorer
from deckcheck.siding.suggest.swaps import Bounds, Swaps
from tests.odds.oracle import brute_force, deck_of, random_deck, random_rule

DECK = deck_of(
    ("Ace", 9, "starter"),
    ("Droll", 3, "dead handtrap"),
    ("Engine", 25, "engine"),
    ("Tech", 3, ""),
    side=[("Nibiru", 2, "breaker"), ("Raigeki", 1, "breaker"), ("Left", 1, ""), ("Right", 1, "")],
)


def advise(text, max_swaps=3, deck=DECK, hand_size=6, keep=()):
    return suggest_plans(deck, find_goal(deck, text), hand_size, max_swaps, keep)


def sided(deck, cards_out, cards_in):
    return deck.copies(Section.MAIN) - Counter(cards_out) + Counter(cards_in)


def names(cards):
    return {card.name: copies for card, copies in cards.items()}


@pytest.mark.parametrize("seed", range(60))
def test_agrees_with_brute_force(seed):
    random = Random(seed)
    deck = random_deck(random, names=4, side_names=2)
    rule, most = random_rule(random, deck), random.randint(1, 3)
    keep = random.sample(list(deck.copies(Section.MAIN)), random.randint(0, 1))
    may_leave = [card for card in deck.cards(Section.MAIN) if card not in keep]
    chances = {}
    for count in range(most + 1):
        for cards_out in set(combinations(may_leave, count)):
            for cards_in in set(combinations(deck.cards(Section.SIDE), count)):
                cards = tuple(sorted(sided(deck, cards_out, cards_in).elements(), key=str))
                if cards not in chances:
                    chances[cards] = brute_force(rule, cards, 3), -count
    best, fewest_swaps = max(chances.values())

    advice = advise(rule.text, most, deck, 3, keep)

    assert advice.is_exhaustive
    assert advice.before.probability == float(brute_force(rule, deck.cards(Section.MAIN), 3))
    assert bool(advice.suggestions) == bool(fewest_swaps)
    found = []
    for cards_out, cards_in, chance in advice.suggestions:
        assert Counter(cards_out) <= Counter(may_leave)
        assert Counter(cards_in) <= deck.copies(Section.SIDE)
        found.append(chances[tuple(sorted(sided(deck, cards_out, cards_in).elements(), key=str))])
        assert found[-1][1] == -sum(cards_out.values()) == -sum(cards_in.values())
        assert chance.probability == float(found[-1][0]) > advice.before.probability
    assert found == sorted(found, reverse=True)
    assert not found or found[0] == (best, fewest_swaps)


def test_no_suggestion_is_a_better_one_with_a_useless_swap_added():
    advice = advise('"Raigeki" and not dead', max_swaps=5, keep=[Card("Droll")])
    assert [(names(each.cards_out), names(each.cards_in)) for each in advice.suggestions] == [
        ({"Tech": 1}, {"Raigeki": 1})
    ]
    assert [sorted(map(str, cards)) for cards in advice.alike_out] == [["Ace", "Engine", "Tech"]]


def test_extra_deck_monsters_stay_out_of_the_main_deck():
    zeus = Card("Zeus", 1, Kind.MONSTER, frozenset({"xyz"}))
    deck = replace(
        DECK,
        extra=(Entry(Card("Invented"), 1),),
        side=(Entry(zeus, 1), Entry(Card("Invented"), 1)),
        tags={zeus: frozenset({"breaker"}), Card("Invented"): frozenset({"breaker"})},
    )
    advice = advise("breaker", deck=deck)
    assert (advice.suggestions, advice.is_exhaustive, advice.plans) == ((), True, 0)


@pytest.mark.parametrize("seed", range(15))
def test_local_search_finds_the_best_plan_of_a_small_deck(seed, monkeypatch):
    random = Random(seed)
    deck = random_deck(random, names=12, side_names=5)
    text = random_rule(random, deck, depth=3).text
    best = advise(text, 4, deck)
    monkeypatch.setattr(exhaustive, "MOST_PLANS", -1)
    local = advise(text, 4, deck)
    assert not local.is_exhaustive
    assert [each.chance for each in local.suggestions[:1]] == [each.chance for each in best.suggestions[:1]]


def test_local_search_finds_cards_that_only_help_together(monkeypatch):
    monkeypatch.setattr(exhaustive, "MOST_PLANS", -1)
    best = advise('"Left" + "Right" + "Raigeki"').suggestions[0]
    assert names(best.cards_in) == {"Left": 1, "Right": 1, "Raigeki": 1}
    assert best.chance.probability == comb(37, 3) / comb(40, 6)


def test_a_goal_too_large_to_count_is_searched_on_a_sample(monkeypatch):
    text = "starter and not dead and breaker"
    exact = advise(text).suggestions[0]
    monkeypatch.setattr(shapes, "MOST_STEPS", 10)
    monkeypatch.setattr(counting, "TRIALS", 5_000)
    advice = advise(text)
    best = advice.suggestions[0]
    assert (advice.is_exhaustive, best.chance.method) == (False, "simulated")
    assert (best.cards_out, best.cards_in) == (exact.cards_out, exact.cards_in)
    assert best.chance.probability == pytest.approx(exact.chance.probability, abs=0.02)


def test_reweighted_samples_estimate_each_sided_deck():
    goal = find_goal(DECK, 'starter + breaker and in_deck("Nibiru")')
    swaps = Swaps(DECK, goal.gauge(6), Bounds(3))
    cards_out = {Card("Tech"): 2}
    decks = [
        sided(DECK, cards_out, cards) for cards in ([Card("Nibiru")] * 2, [Card("Nibiru"), Card("Raigeki")])
    ]
    sizes = np.array([[pile.size(deck) for pile in swaps.piles] for deck in decks])
    expected = [exact_probability(goal, deck, 6) for deck in decks]
    assert SampledScorer(goal.gauge(6), swaps, 6).probabilities(sizes) == pytest.approx(expected, abs=0.01)
