"""`side audit`."""

import json

import pytest

from deckcheck.core.schema import validate
from tests.library.saved import NIBIRU, SAMPLE, VEILER


@pytest.fixture
def audit(run):
    def audit(source, code, *shares):
        result = run("side", "audit", source, "--json", *(f"--share={share}" for share in shares))
        assert result.exit_code == 0
        remarks = validate(json.loads(result.stdout), "side-audit")["remarks"]
        return [remark for remark in remarks if remark["code"] == code]

    return audit


def test_an_edit_makes_plans_stale_and_goals_unreadable(run, audit):
    run("deck", "import", SAMPLE)
    run("deck", "goal", "swordsoul", "veil", f'"{VEILER}"')
    assert audit("swordsoul", "stale-plan") == audit("swordsoul", "broken-goal") == []
    run("deck", "remove", "swordsoul", "veiler", "-n", 3)
    assert [each["matchups"] for each in audit("swordsoul", "stale-plan")] == [["Labrynth"]] * 2
    assert len(audit("swordsoul", "broken-goal")) == 1
    assert "Stale plans" in run("side", "audit", "swordsoul").stdout
    assert "Stale:" in run("side", "list", "swordsoul").stdout


def test_a_missing_turn_order_and_the_side_cards_that_it_leaves_unused(run, audit, document):
    assert audit(document, "missing-plan") == audit(document, "unused-side-card") == []
    run("side", "remove", document, "Snake-Eye", "--going", "second")
    assert [each["message"] for each in audit(document, "missing-plan")] == [
        "Snake-Eye has no plan for going second."
    ]
    assert [each["message"] for each in audit(document, "unused-side-card")] == [
        f"1 of the 3 {NIBIRU}: no plan sides in more than 2.",
        "2 Dark Ruler No More: no plan sides it in.",
    ]


def test_shares_decide_which_cards_leave_most(audit):
    def leaving(*shares):
        return {each["card"]: each["share"] for each in audit(SAMPLE, "often-out", *shares)}

    assert set(leaving()) == {
        "Forbidden Droplet",
        "Swordsoul Blackout",
        "Swordsoul Sacred Summit",
        "Tenyi Spirit - Shthana",
    }
    weighed = {"Forbidden Droplet": 1, "Swordsoul Blackout": 1, VEILER: 0.6, "Infinite Impermanence": 0.6}
    for share in ("labrynth=60", "Labrynth = 60 %", "Labrynth=0,6"):
        assert leaving(share) == pytest.approx(weighed)


def test_shares_rank_missing_plans_and_weigh_side_cards(run, audit):
    shares = ("Yummy=10", "Maliss=30", "Labrynth=0", "Branded=20", "Snake-Eye=40")
    missing = [(each["matchups"], each["share"]) for each in audit(SAMPLE, "missing-plan", *shares)]
    assert missing == [(["Maliss"], 0.3), (["Yummy"], 0.1)]
    unused = {each["card"] for each in audit(SAMPLE, "unused-side-card", *shares)}
    assert unused == {"Harpie's Feather Duster", "Lightning Storm", "Cosmic Cyclone"}
    output = run("side", "audit", SAMPLE, *(f"--share={share}" for share in shares)).stdout
    assert f"3 {NIBIRU} 40% Snake-Eye" in " ".join(output.split())


@pytest.mark.parametrize("shares", [["Yummy"], ["Yummy=-3"], ["Yummy=nan"], ["A=60", "B=60"], ["A=1", "a=2"]])
def test_bad_shares_are_refused(run, shares):
    result = run("side", "audit", SAMPLE, *(f"--share={share}" for share in shares))
    assert (result.exit_code, "--share" in result.stderr) == (2, True)


def test_a_plan_that_costs_a_goal_over_five_points(run, audit, document):
    def costs(copies):
        run(
            "side",
            "plan",
            document,
            "Y",
            "--going",
            "second",
            "--out",
            f"{copies} mo ye",
            "--in",
            f"{copies} nib",
        )
        return [each["message"] for each in audit(document, "costly-plan") if '"opens"' in each["message"]]

    assert costs(1) == []
    assert costs(2) == ['Y, going second: "opens" loses 6.81 points, from 87.62% to 80.82%.']
