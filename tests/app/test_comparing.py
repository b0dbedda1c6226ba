import json
from math import comb

import pytest

from deckcheck.core.schema import validate
from tests.decks import ASH, DARK_MAGICIAN, POT_OF_GREED, padded, ydk


def at_least_one(copies, hand):
    return 1 - comb(40 - copies, hand) / comb(40, hand)


@pytest.fixture
def saved(tmp_path):
    """Three copies of Ash, and a goal of drawing one."""
    main = [
        {"passcode": ASH, "count": 3, "tags": ["handtrap"]},
        *({"passcode": card} for card in padded(size=37)),
    ]
    path = tmp_path / "saved.json"
    path.write_text(json.dumps({"version": 1, "main": main, "goals": {"opens": "handtrap >= 1"}}))
    return path


@pytest.mark.parametrize("left", [0, 1])
def test_a_ydk_borrows_the_tags_and_goals_of_the_other_deck(run, saved, left):
    after = ydk(padded(DARK_MAGICIAN, *[ASH] * left))
    odds = validate(json.loads(run("diff", saved, "-", "--json", stdin=after).stdout), "diff")["odds"]
    assert [(each["goal"], each["going"]) for each in odds] == [("opens", "first"), ("opens", "second")]
    assert [each[side]["probability"] for each in odds for side in ("before", "after")] == pytest.approx(
        [at_least_one(copies, hand) for hand in (5, 6) for copies in (3, left)]
    )


def test_the_odds_follow_the_changes(run, saved):
    lines = run("diff", saved, "-", stdin=ydk(padded(ASH))).stdout.splitlines()
    assert lines[-2].split() == ["opens", "first", "33.76%", "12.50%", "-21.26"]


def test_equal_decks_show_no_odds(run, saved):
    assert run("diff", saved, saved).stdout.count("\n") == 1


def test_an_illegal_deck_gets_one_line_but_from_convert(run, saved):
    deck = ydk([POT_OF_GREED, *[ASH] * 4])
    commands = ("show", "-"), ("diff", saved, "-"), ("convert", "-", "-", "--to", "ydk")
    assert [run(*command, stdin=deck).stderr.count("Note:") for command in commands] == [1, 1, 3]
