import json
import subprocess
import sys

import pytest

from deckcheck.core.schema import validate
from deckcheck.siding.suggest import exhaustive

GOAL = ("--goal", "starter and not dead and (handtrap or breaker)", "--going", "second")


@pytest.fixture
def deck(write_deck):
    return write_deck(
        ("Test Ace", 9, "starter"),
        ("Test Trap", 2, "dead"),
        ("Test Ash", 3, "handtrap"),
        ("Test Engine", 26, "engine"),
        side=[("Raigeki", 2, "breaker"), ("Test Nibiru", 1, "handtrap"), ("Test Blank", 3, "")],
    )


@pytest.fixture
def suggest(run):
    def suggest(*arguments):
        result = run("side", "suggest", *arguments, "--json")
        assert result.exit_code == 0, result.stderr
        return validate(json.loads(result.stdout), "suggest")

    return suggest


def test_a_saved_suggestion_has_the_odds_that_it_promised(suggest, odds, deck):
    advice = suggest(deck, *GOAL, "--save", "Yummy")
    best = advice["suggestions"][0]
    assert advice["exhaustive"]
    assert (best["out"], best["in"]) == ({"Test Trap": 2, "Test Engine": 1}, {"Raigeki": 2, "Test Nibiru": 1})
    (result,) = odds(deck, *GOAL, "--vs", "Yummy")["results"]
    assert (result["before"]["probability"], result["probability"]) == (advice["before"], best["probability"])


def test_another_plan_can_be_picked_and_says_what_it_replaces(run, suggest, deck):
    second = suggest(deck, *GOAL, "--save", "Yummy")["suggestions"][1]
    result = run("side", "suggest", deck, *GOAL, "--save", "Yummy", "--pick", 2)
    assert "Saved plan 2 for Yummy, going second. It replaces 2 Test Trap; 1 Test Engine out" in result.stdout
    (plan,) = json.loads(deck.read_text())["plans"]
    assert (plan["out"], plan["in"]) == (second["out"], second["in"])


@pytest.mark.parametrize("kept", ["engine", "test engine", "st engi"])
def test_kept_cards_stay(suggest, deck, kept):
    suggestions = suggest(deck, *GOAL, "--keep", kept, "--keep", "starter")["suggestions"]
    assert suggestions[0]["out"] == {"Test Trap": 2}
    assert not any("Test Engine" in each["out"] for each in suggestions)


def test_it_says_when_no_swap_helps_and_saves_nothing(run, suggest, deck):
    written = deck.read_bytes()
    arguments = (deck, "--goal", "starter", "--going", "first", "--save", "Yummy")
    assert suggest(*arguments)["suggestions"] == []
    assert "No swap helps" in run("side", "suggest", *arguments).stdout
    assert suggest(deck, *GOAL, "--max-swaps", 0)["suggestions"] == []
    assert deck.read_bytes() == written


def test_a_local_search_says_so(run, suggest, deck, monkeypatch):
    monkeypatch.setattr(exhaustive, "MOST_PLANS", 1)
    assert not suggest(deck, *GOAL, "--max-swaps", 1_000)["exhaustive"]
    assert "Local search, not exhaustive" in run("side", "suggest", deck, *GOAL).stdout


@pytest.mark.parametrize(
    ("flags", "message"),
    [
        (["--keep", "enigne"], 'Did you mean "engine"'),
        (["--pick", 2], "Add --save"),
        (["--save", "Yummy", "--pick", 9], "Nothing was saved"),
        (["--max-swaps", -1], "--max-swaps"),
    ],
)
def test_wrong_usage(run, deck, flags, message):
    result = run("side", "suggest", deck, *GOAL, *flags)
    assert (result.exit_code, result.stdout) == (2, "")
    assert message in result.stderr


def test_only_the_search_loads_numpy():
    code = (
        "import sys, deckcheck.cli.commands.side, deckcheck.cli.commands.odds; print('numpy' in sys.modules)"
    )
    assert subprocess.check_output([sys.executable, "-c", code], text=True).strip() == "False"


def test_a_plan_can_be_saved_in_the_library(run, suggest, odds, deck):
    assert run("deck", "import", deck, "--name", "mine").exit_code == 0
    best = suggest("mine", *GOAL, "--save", "Yummy")["suggestions"][0]
    assert odds("mine", *GOAL, "--vs", "Yummy")["results"][0]["probability"] == best["probability"]


def test_with_no_text_there_is_no_archetype_to_keep(run, write_deck):
    deck = write_deck(("Test Starter", 40, "starter"))
    result = run("side", "suggest", deck, "--goal", "starter", "--going", "first", "--keep-archetype")
    assert result.exit_code == 2
    assert "deckcheck update" in result.stderr
