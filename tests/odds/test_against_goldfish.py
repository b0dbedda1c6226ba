"""The duel engine plays the games that the exact odds count, so the two must agree.

Trials play every draw card that they can and the exact odds only one, so no deck here can play two a turn.
"""

import json

import pytest

from deckcheck.core.schema import validate
from tests.paths import CASES

TRIALS = 3_000


@pytest.fixture
def trials(run):
    def trials(*arguments):
        result = run("goldfish", *arguments, "--trials", TRIALS, "--turns", 1, "--seed", 1, "--json")
        assert result.exit_code == 0, result.stderr
        (only,) = validate(json.loads(result.stdout), "odds")["results"]
        return only

    return trials


def agree(played, counted):
    """A 95% interval misses one time in twenty, so it is stretched to 99.9%."""
    low, high = played["interval"]
    return abs(played["probability"] - counted["probability"]) <= 1.68 * (high - low) / 2


@pytest.mark.parametrize("going", ["first", "second"])
@pytest.mark.parametrize("name", ["reference", "once-per-turn"])
def test_opening_hands(odds, trials, tmp_path, name, going):
    deck = tmp_path / "deck.json"
    deck.write_text((CASES / "odds" / f"{name}.json").read_text().replace("Pot of Prosperity", "Test Blank"))
    arguments = (deck, "--goal", "opens", "--going", going)
    assert agree(trials(*arguments), odds(*arguments)["results"][0])


@pytest.mark.parametrize(
    ("pot", "copies", "blanks"),
    [
        ("Pot of Prosperity", 3, 16),
        ("Pot of Duality", 3, 16),
        ("Pot of Desires", 6, 14),
        ("Pot of Extravagance", 3, 16),
        ("Pot of Greed", 1, 5),
        ("Upstart Goblin", 1, 3),
    ],
)
def test_draw_cards(odds, trials, write_deck, pot, copies, blanks):
    deck = write_deck(
        ("Test Ace", min(copies, 2), "starter"),
        ("Test Gem", 3, "garnet"),
        (pot, copies, ""),
        ("Test Blank", blanks, ""),
        extra=[{"name": "Test Extra", "count": 6}],
    )
    arguments = (deck, "--goal", "starter and in_deck(garnet)", "--going", "first")
    played = trials(*arguments)
    assert agree(played, odds(*arguments, "--draw-cards")["results"][0])
    assert not agree(played, odds(*arguments)["results"][0])
