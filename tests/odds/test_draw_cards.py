import json
from dataclasses import replace
from math import comb
from random import Random

import pytest

from deckcheck.core.card import Card, Kind
from deckcheck.core.deck import Entry, Section
from deckcheck.duel.scripts import load_scripts
from deckcheck.odds import digging
from deckcheck.odds.digging import chance_with_digs
from deckcheck.odds.draw_cards import draw_cards_of
from deckcheck.odds.goals import find_goal
from tests.odds.oracle import deals, deck_of, random_deck, random_rule

# Pots small enough for brute force. Each way to play one is (banished, drawn, excavated).
POTS = {
    "Small Desires": [(3, 2, 0)],
    "Small Prosperity": [(0, 0, 3), (0, 0, 2)],
    "Small Extravagance": [(0, 2, 0), (0, 1, 0)],
    "Small Charity": [(0, 3, 0)],
    "Small Upstart": [(0, 1, 0)],
}


@pytest.fixture(scope="module")
def small_scripts(tmp_path_factory):
    def effect(banished, drawn, excavated):
        top = {"do": "banish", "cards": {"in": "deck", "count": banished, "pick": "top"}}
        step = {"do": "draw", "count": drawn} if drawn else {"do": "excavate", "count": excavated}
        return {"type": "activation", "steps": [step]} | ({"cost": [top]} if banished else {})

    cards = [{"name": name, "effects": [effect(*way) for way in ways]} for name, ways in POTS.items()]
    path = tmp_path_factory.mktemp("effects") / "pots.json"
    path.write_text(json.dumps({"version": 1, "cards": cards}))
    return load_scripts([path])


def chance(deck, text, hand_size, scripts=None):
    digs = draw_cards_of(deck, scripts or load_scripts()).played
    return chance_with_digs(find_goal(deck, text), deck.copies(Section.MAIN), hand_size, digs)


def after_playing(rule, hand, deck, banished, drawn, excavated):
    def keeps(card):
        left = list(deck)
        left.remove(card)
        return rule.holds([*hand, card], left)

    if excavated:
        return sum(odds * any(map(keeps, shown)) for odds, shown, _ in deals(deck, excavated))
    return sum(
        odds * more_odds * rule.holds(hand + cards, left)
        for odds, _, rest in deals(deck, banished)
        for more_odds, cards, left in deals(rest, drawn)
    )


def with_best_play(rule, hand, deck):
    ways = {way for card in hand for way in POTS.get(card.name, ()) if sum(way) <= len(deck)}
    return rule.holds(hand, deck) or max((after_playing(rule, hand, deck, *way) for way in ways), default=0)


@pytest.mark.parametrize("seed", range(80))
def test_agrees_with_brute_force(seed, small_scripts):
    random = Random(seed)
    deck = random_deck(random, names=4)
    pots = [Card(name) for name in random.sample(sorted(POTS), 2)]
    deck = replace(
        deck,
        main=deck.main + tuple(Entry(pot, random.randint(1, 2)) for pot in pots),
        tags=deck.tags | {pot: frozenset(random.sample(["a", "b", "once"], 2)) for pot in pots},
    )
    rule = random_rule(random, deck)
    hands = deals(deck.cards(Section.MAIN), 3)
    expected = sum(odds * with_best_play(rule, hand, left) for odds, hand, left in hands)
    assert chance(deck, rule.text, 3, small_scripts) == (pytest.approx(float(expected), abs=1e-12), None)


@pytest.mark.parametrize(
    ("pot", "extra", "depth"),
    [
        ("Pot of Prosperity", 6, 6),
        ("Pot of Prosperity", 5, 3),
        ("Pot of Prosperity", 2, 0),
        ("Pot of Extravagance", 6, 2),
        ("Pot of Extravagance", 3, 1),
        ("Pot of Extravagance", 0, 0),
        ("Pot of Duality", 0, 3),
        ("Pot of Desires", 0, 2),
        ("Pot of Greed", 0, 2),
        ("Upstart Goblin", 0, 1),
        ("Terraforming", 0, 0),
    ],
)
def test_how_deep_each_shipped_card_digs(pot, extra, depth):
    deck = deck_of(("Ace", 1, "ace"), (pot, 1, ""), ("Blank", 38, ""), extra=[("Extra", extra, "")])
    pot_without_ace = comb(38, 4) / comb(40, 5)
    assert chance(deck, "ace", 5).probability == pytest.approx(5 / 40 + pot_without_ace * depth / 35)


@pytest.mark.parametrize(("blanks", "expected"), [(14, 5 / 16), (15, 5 / 17 + 5 / 17 * 12 / 16 * 2 / 12)])
def test_desires_needs_twelve_cards_in_the_deck(blanks, expected):
    deck = deck_of(("Ace", 1, "ace"), ("Pot of Desires", 1, ""), ("Blank", blanks, ""))
    assert chance(deck, "ace", 5).probability == pytest.approx(expected)


def test_cards_that_are_not_played_say_why():
    jar = Card("Jar of Greed", kind=Kind.TRAP)
    deck = deck_of(("Pot of Prosperity", 1, ""), ("Terraforming", 1, ""))
    found = draw_cards_of(replace(deck, main=(*deck.main, Entry(jar, 1))), load_scripts())
    assert not found.played
    assert str(found.left_out[Card("Pot of Prosperity")]) == "it needs 3 Extra Deck cards"
    assert "searches" in str(found.left_out[Card("Terraforming")])
    assert "Trap" in str(found.left_out[jar])


def test_a_problem_too_large_is_sampled(monkeypatch):
    deck = deck_of(("Ace", 5, "ace"), ("Gem", 1, ""), ("Pot of Desires", 9, ""), ("Blank", 25, ""))
    text = 'ace and in_deck("Gem")'
    exact = chance(deck, text, 5)
    monkeypatch.setattr(digging, "MOST_STEPS", 10)
    sampled = chance(deck, text, 5)
    low, high = sampled.interval
    assert (exact.method, sampled.method) == ("exact", "simulated")
    assert low < exact.probability < high
