"""The drill and the match log."""

import json
from collections import Counter

import pytest

from deckcheck.core.card import Card
from deckcheck.core.deck import Going, Plan
from deckcheck.core.schema import validate
from deckcheck.siding.drill import DrillMark, fingerprint, next_plan, progress_of
from tests.paths import SAMPLES

PLANS = [Plan(name, Going.FIRST, {Card("Out"): 1}, {Card("In"): 1}) for name in "abcdef"]


def asked(shares, missed="", questions=60):
    marks, names = [], []
    for _ in range(questions):
        plan = next_plan(progress_of(PLANS, marks), shares)
        marks.append(DrillMark(fingerprint(plan), plan.matchup not in missed))
        names.append(plan.matchup)
    return "".join(names)


def test_a_missed_plan_comes_back_sooner_but_never_at_once():
    names = asked({}, missed="c")
    assert set(names[:10]) == set("abcdef")
    assert Counter(names)["c"] > 3 * Counter(names)["d"]
    assert "cc" not in names


def test_the_matchup_met_most_is_asked_first_and_most_and_none_is_forgotten():
    names = asked({"e": 0.7, "a": 0.3})
    assert (names[0], Counter(names).most_common(1)[0][0], set(names)) == ("e", "e", set("abcdef"))


def test_a_changed_plan_is_learnt_again():
    marks = [DrillMark(fingerprint(PLANS[0]), True)] * 3
    changed = Plan("A", Going.FIRST, {Card("Other"): 1}, {Card("In"): 1})
    assert [each.is_known for each in progress_of([PLANS[0], changed], marks)] == [True, False]


def test_the_drill_marks_answers_and_remembers_them(run, saved):
    run("side", "plan", saved, "Yummy", "--going", "first", "--out", "2 veiler", "--in", "2 nibiru")
    wrong = run("side", "drill", saved, "yummy", stdin="1 veiler\n2 nibiru, duster\nquit\n").stdout
    assert "You forgot to side out 1 Effect Veiler." in wrong
    assert "Do not side in 1 Harpie's Feather Duster." in wrong
    assert "Right answers: 0 of 1." in wrong
    right = "2 veiler\nnibiru x2\n"
    assert "You know 0 of 1" in run("side", "drill", saved, "yummy", stdin=right * 2).stdout
    run("deck", "rename", saved, "Other")
    assert "You know 1 of 1" in run("side", "drill", "Other", "yummy", "-n", 1, stdin=right * 2).stdout


def test_a_name_that_fits_no_card_or_several_is_asked_again(run):
    result = run("side", "drill", SAMPLES / "swordsoul.json", stdin="swordsoul\n\nveilr\n\n")
    assert (result.exit_code, result.stderr.count("Error:"), "0 of 0" in result.stdout) == (0, 2, True)


def test_a_deck_with_no_plan_has_no_drill(run):
    result = run("side", "drill", SAMPLES / "before-the-october-list.ydk")
    assert (result.exit_code, "no plan to learn" in result.stderr) == (2, True)


def test_the_log_gives_a_record_with_its_interval_and_shares(run, saved):
    assert "no round" in run("side", "audit", saved, "--met").stderr
    for matchup, result in [
        ("labrynth", "win"),
        ("Yummy", "loss"),
        ("LABRYNTH", "win"),
        ("Labrynth", "draw"),
    ] * 2:
        assert run("side", "log", saved, matchup, "--going", "second", "--result", result).exit_code == 0
    log = validate(json.loads(run("side", "log", saved, "--json").stdout), "side-log")
    first = log["matchups"][0]
    assert (first["matchup"], first["share"], first["wins"], first["draws"]) == ("Labrynth", 0.75, 4, 2)
    assert first["interval"] == pytest.approx([0.300, 0.903], abs=1e-3)
    assert "[25% of the field] Yummy has no plan" in run("side", "audit", saved, "--met").stdout
    undone = run("side", "log", saved, "--undo").stdout
    assert "Removed: Draw against Labrynth, going second." in undone
    assert "7 rounds: 4-2-1" in undone


def test_half_a_round_is_not_recorded(run, saved):
    assert run("side", "log", saved, "Yummy", "--result", "win").exit_code == 2
    assert "no round yet" in run("side", "log", saved).stdout
