"""Goals with roles in every command, on the real cards."""

import json

import openpyxl
import pytest

from deckcheck.core.schema import validate
from tests.library.saved import ASH, SAMPLE_YDK

pytestmark = [pytest.mark.realdata, pytest.mark.usefixtures("full_catalog")]

GOAL = 'reach("Swordsoul of Mo Ye") + handtrap'
TO_LOSE_THE_TARGET = ("Yummy", "--going", "second", "--out", "3 mo ye", "--in", "3 nibiru")


def test_an_untagged_deck_opens_with_roles_and_key_cards(run, odds, tmp_path):
    first = odds(SAMPLE_YDK)["overviews"][0]
    assert (first["roles"][0]["name"], first["roles"][0]["count"]) == ("handtrap", 9)
    assert ASH in first["roles"][0]["cards"]
    key = first["key_cards"][0]
    assert (key["name"], key["searchers"]) == ("Swordsoul of Mo Ye", ["Swordsoul Emergence"])
    # 1 - C(34, 5) / C(40, 5)
    assert key["with_searchers"] == pytest.approx(0.577124, abs=1e-6)
    assert "handtrap" not in [tag["name"] for tag in odds(SAMPLE_YDK)["openings"][0]["tags"]]
    assert "57.71%" in run("odds", SAMPLE_YDK, "--report", tmp_path / "odds.html").stdout
    assert "Key cards" in (tmp_path / "odds.html").read_text()
    run("odds", SAMPLE_YDK, "--report", tmp_path / "odds.xlsx")
    assert openpyxl.load_workbook(tmp_path / "odds.xlsx").sheetnames[:3] == ["Roles", "Key cards", "Repeats"]


def test_a_saved_goal_with_roles_serves_every_command(run, odds):
    run("deck", "import", SAMPLE_YDK)
    assert run("deck", "goal", "swordsoul", "opens", GOAL).exit_code == 0
    before = odds("swordsoul", "--going", "second")["results"][0]["probability"]
    assert f"opens {before:.2%} 0.00%" in " ".join(
        run("side", "plan", "swordsoul", *TO_LOSE_THE_TARGET).stdout.split()
    )
    assert f"{100 * before:.1f}→0.0" in run("side", "guide", "swordsoul").stdout
    audit = validate(json.loads(run("side", "audit", "swordsoul", "--json").stdout), "side-audit")
    assert "costly-plan" in [remark["code"] for remark in audit["remarks"]]
    run("deck", "remove", "swordsoul", "ash")
    assert f"{before:.2%}" in run("diff", "swordsoul@2", "swordsoul").stdout
    trials = run("goldfish", "swordsoul@2", "--trials", 300, "--going", "second", "--seed", 1, "--json")
    assert json.loads(trials.stdout)["results"][0]["interval"][1] > before


def test_suggest_hints_at_keeping_the_engine_and_can_keep_it(run):
    asked = (
        "side",
        "suggest",
        SAMPLE_YDK,
        "--goal",
        "handtrap + breaker",
        "--going",
        "second",
        "--max-swaps",
        6,
    )
    assert "Add --keep-archetype" in run(*asked).stdout
    kept = validate(json.loads(run(*asked, "--keep-archetype", "--json").stdout), "suggest")
    assert {"Swordsoul Blackout", "Tenyi Spirit - Ashuna"} <= set(kept["engine"])
    assert kept["suggestions"]
    assert not any(set(plan["out"]) & set(kept["engine"]) for plan in kept["suggestions"])


def test_a_goal_names_a_card_in_any_language_with_no_flag(odds):
    english, french = (
        odds(SAMPLE_YDK, "--goal", f'"{name}"') for name in ("Effect Veiler", "Illusionniste d'Effet")
    )
    assert english["results"][0]["probability"] == french["results"][0]["probability"]
