import json
from datetime import date
from math import comb
from random import Random

import pytest

from deckcheck.app.sources import File
from deckcheck.app.workspace import Workspace
from deckcheck.core.deck import Going
from deckcheck.core.schema import validate
from deckcheck.duel.goldfish import Goldfish
from deckcheck.duel.policy import Policy
from deckcheck.duel.scripts import load_scripts
from deckcheck.duel.state.board import Asked
from deckcheck.odds.goals import find_goal
from tests.duel.words import CELTIC
from tests.paths import CASES

ODDS = CASES / "odds"


@pytest.fixture
def trials(run):
    def trials(deck, *flags, count=2000):
        result = run(
            "goldfish", deck, "--trials", count, "--seed", 2, "--date", "2026-10-24", "--json", *flags
        )
        return validate(json.loads(result.stdout), "odds")["results"]

    return trials


@pytest.fixture
def deck_with(write):
    def deck_with(**copies):
        main = [{"name": name, "count": count} for name, count in copies.items()]
        return write("deck.json", main=[*main, {"name": "Test Filler", "count": 40 - sum(copies.values())}])

    return deck_with


def covers(result, exact):
    """One 95% interval in twenty misses, and there are more than twenty here: allow a little more."""
    low, high = result["interval"]
    return low - (high - low) / 4 <= exact <= high + (high - low) / 4


def any_of(copies, seen):
    return 1 - comb(40 - copies, seen) / comb(40, seen)


@pytest.mark.parametrize(("going", "hand"), [("first", 5), ("second", 6)])
def test_with_nothing_to_play_each_turn_sees_one_more_card(trials, deck_with, going, hand):
    results = trials(deck_with(Ace=3), "--goal", '"Ace"', "--going", going, "--turns", 4)
    assert [(each["turn"], each["hand_size"], each["method"]) for each in results] == [
        (turn, hand, "simulated") for turn in (1, 2, 3, 4)
    ]
    assert all(covers(each, any_of(3, hand + turn)) for turn, each in enumerate(results))


@pytest.mark.parametrize(
    ("deck", "going", "exact"),
    [
        ("reference.json", "first", 0.815441),
        ("reference.json", "second", 0.906276),
        ("desires.json", "first", 0.776804),
        ("desires.json", "second", 0.877997),
    ],
)
def test_the_first_turn_agrees_with_the_exact_odds_of_draw_cards(trials, deck, going, exact):
    [result] = trials(ODDS / deck, "--going", going, "--turns", 1, count=4000)
    assert covers(result, exact)


def test_a_search_card_counts_as_the_card_that_it_finds(trials, deck_with):
    deck = deck_with(**{CELTIC: 1, "Exiled Force": 3, "Reinforcement of the Army": 3})
    assert covers(trials(deck, "--goal", f'"{CELTIC}"', "--turns", 1)[0], any_of(4, 5))


def test_a_users_monster_is_summoned_for_its_search(trials, deck_with, write):
    search = {"do": "add-to-hand", "cards": {"in": "deck", "name": "Ace"}}
    effect = {
        "type": "trigger",
        "when": {"event": "summoned", "card": "self"},
        "optional": "if",
        "steps": [search],
    }
    scout = {"name": "Scout", "printed": {"kind": "monster", "level": 4}, "effects": [effect]}
    flags = "--goal", '"Ace"', "--turns", 1, "--effects", write("mine.json", cards=[scout])
    assert covers(trials(deck_with(Ace=1, Scout=3), *flags)[0], any_of(4, 5))


def test_a_trap_digs_a_turn_later(trials, deck_with):
    first, second = trials(deck_with(**{"Ace": 3, "Jar of Greed": 20}), "--goal", '"Ace"')
    assert covers(first, any_of(3, 5))
    assert second["interval"][0] > any_of(3, 7)


def test_a_seed_repeats_the_trials(trials):
    assert trials(ODDS / "reference.json", count=100) == trials(ODDS / "reference.json", count=100)


def test_the_figures_are_the_same_on_any_number_of_cores(trials, monkeypatch):
    shared = trials(ODDS / "reference.json")
    monkeypatch.setattr("deckcheck.app.playing.trials.EVERY_CORE", 1)
    assert trials(ODDS / "reference.json") == shared


def test_the_policy_does_not_see_the_order_of_the_deck(deck_with):
    copies = {
        CELTIC: 2,
        "Exiled Force": 2,
        "Reinforcement of the Army": 5,
        "Pot of Duality": 5,
        "Pot of Greed": 5,
    }
    opened = Workspace("tcg", date(2026, 10, 24)).open(File(str(deck_with(**copies, Ace=1))))
    goldfish = Goldfish(opened.deck, opened.format.play, Going.FIRST, load_scripts())
    policy = Policy(goldfish, find_goal(opened.deck, f'"Ace" + "{CELTIC}"').is_met)
    for seed in range(30):
        duel = goldfish.start(seed, 2, asked=Asked.NOT_TO_RESPOND)
        while duel.decision:
            action = policy.decide(duel.decision)
            Random(seed).shuffle(duel.board.players[0].deck)
            assert policy.decide(duel.decision) == action
            duel.play(action)


@pytest.mark.parametrize(
    ("flags", "message"),
    [
        (("--trials", 10), "Add --goal"),
        (("--goal", "spell"), "Add --trials"),
        (("--trials", 5, "--goal", "x"), '"x"'),
    ],
)
def test_trials_and_goals_go_together(run, deck_with, flags, message):
    result = run("goldfish", deck_with(Ace=3), *flags)
    assert result.exit_code == 2
    assert message in result.stderr


@pytest.mark.parametrize("going", Going)
def test_a_game_with_nothing_to_play_ends_as_the_engine_would_end_it(going):
    opened = Workspace("tcg", date(2026, 10, 24)).open(File(str(ODDS / "reference.json")))
    goldfish = Goldfish(opened.deck, opened.format.play, going, load_scripts())
    policy = Policy(goldfish, find_goal(opened.deck, "starter >= 2").is_met)
    duels = (goldfish.start(seed, 3, asked=Asked.NOT_TO_RESPOND) for seed in range(100))
    assert [policy.play(seed, 3) for seed in range(100)] == [policy.play_out(duel, 3) for duel in duels]
