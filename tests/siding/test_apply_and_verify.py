"""`side apply`, and the judge's `side verify`."""

import json

import pytest

from deckcheck.core.deck import Section
from deckcheck.core.schema import validate
from tests import decks
from tests.library.saved import DAY, NIBIRU, SAMPLE, SAMPLE_YDK, VEILER, cards, sample_document, write_json
from tests.paths import SAMPLES

SNAKE_EYE = ("Snake-Eye", "--going", "first", *DAY)
ASH, MAGICIAN, UTOPIA, SPIDER, REBORN = (
    decks.ASH,
    decks.DARK_MAGICIAN,
    decks.UTOPIA,
    decks.LINK_SPIDER,
    decks.MONSTER_REBORN,
)


def swap_lines(block):
    return [" ".join(line.split()) for line in block.splitlines() if line.startswith(("  OUT", "  IN"))]


def test_apply_shows_the_swap_the_odds_the_way_back_and_the_verdict(run):
    output = run("side", "apply", SAMPLE, *SNAKE_EYE).stdout
    there, back = output.split("back to the registered list")
    assert swap_lines(there) == ["OUT 2 Forbidden Droplet", f"IN 2 {NIBIRU}"]
    assert swap_lines(back) == [f"OUT 2 {NIBIRU}", "IN 2 Forbidden Droplet"]
    assert "plays through one" in there
    assert "Sided deck: LEGAL" in back


def test_apply_goes_from_one_plan_straight_to_another(run):
    output = run("side", "apply", SAMPLE, *SNAKE_EYE, "--from-matchup", "branded").stdout
    assert swap_lines(output)[:2] == ["OUT 2 Ghost Belle & Haunted Mansion", f"IN 2 {NIBIRU}"]
    output = run("side", "apply", SAMPLE, "Labrynth", "--going", "second", "--from", "first").stdout
    assert swap_lines(output.split("back to")[0]) == [
        "OUT 1 Swordsoul Blackout",
        "OUT 2 Infinite Impermanence",
        "OUT 2 Cosmic Cyclone",
        "IN 2 Lightning Storm",
        "IN 3 Evenly Matched",
    ]


def test_json_is_the_sided_deck_alone_even_if_it_is_illegal(run, tmp_path):
    result = run("side", "apply", SAMPLE, *SNAKE_EYE, "--json", "-f", "goat")
    path = write_json(tmp_path / "sided.json", validate(json.loads(result.stdout), "deck"))
    assert (result.exit_code, "Note:" in result.stderr) == (0, True)
    assert (cards(path)[NIBIRU], cards(path, Section.SIDE)[NIBIRU]) == (2, 1)


@pytest.mark.parametrize("name", ["duel2.ydk", "duel2.txt", "duel2.xlsx", "duel2.json"])
def test_the_sided_deck_is_written_in_any_kind_and_passes_the_judge(run, tmp_path, name):
    out = tmp_path / name
    assert run("side", "apply", SAMPLE, *SNAKE_EYE, "-o", out).exit_code == 0
    assert run("side", "verify", SAMPLE_YDK, out).stdout.startswith("LEGALLY SIDED")
    assert "--force" in run("side", "apply", SAMPLE, *SNAKE_EYE, "-o", out).stderr


def test_the_sided_deck_alone_goes_to_standard_output(run):
    output = run("side", "apply", SAMPLE, *SNAKE_EYE, "-o", "-", "--to", "ydke").stdout
    assert (output.startswith("ydke://"), output.count("\n")) == (True, 1)


def test_a_stale_plan_breaks_a_rule_only_for_the_planner(run, tmp_path):
    document = sample_document()
    document["main"] = [entry for entry in document["main"] if entry["name"] != VEILER]
    path = write_json(tmp_path / "d.json", document)
    result = run("side", "apply", path, "Labrynth", "--going", "first")
    assert (result.exit_code, f"3 {VEILER} out: the deck has none" in result.stderr) == (1, True)
    assert run("odds", path, "--vs", "Labrynth", "--going", "first").exit_code == 2
    assert run("side", "apply", path, "Yummy", "--going", "first").exit_code == 2


@pytest.mark.parametrize(
    ("presented", "outcome", "code", "shown"),
    [
        (([MAGICIAN, decks.ASH_OTHER_ART], [UTOPIA], [SPIDER, REBORN]), "identical", 0, "IDENTICAL"),
        (([ASH, REBORN], [SPIDER], [MAGICIAN, UTOPIA]), "legally-sided", 0, "IN   1 Monster Reborn"),
        (([ASH, MAGICIAN, REBORN], [UTOPIA], [SPIDER]), "illegally-sided", 1, "was registered with 2"),
        (([ASH], [UTOPIA, SPIDER], [MAGICIAN, REBORN]), "illegally-sided", 1, "Extra Deck has 2"),
        (([ASH, SPIDER], [UTOPIA], [MAGICIAN, REBORN]), "illegally-sided", 1, "cannot be sided into"),
        (([ASH, ASH], [UTOPIA], [SPIDER, REBORN]), "not-registered", 1, "Missing         1 Dark Magician"),
        (([ASH, MAGICIAN], [UTOPIA], [SPIDER, 70000100]), "not-registered", 1, "Not registered  1 70000100"),
    ],
)
def test_the_judges_check(run, tmp_path, presented, outcome, code, shown):
    registered = tmp_path / "registered.ydk"
    registered.write_text(decks.ydk([ASH, MAGICIAN], [UTOPIA], [REBORN, SPIDER]))
    result = run("side", "verify", registered, "-", stdin=decks.ydk(*presented))
    assert (result.exit_code, shown in result.stdout) == (code, True)
    result = run("side", "verify", registered, "-", "--json", stdin=decks.ydk(*presented))
    assert (result.exit_code, validate(json.loads(result.stdout), "side-verify")["outcome"]) == (
        code,
        outcome,
    )


def test_an_unknown_card_in_a_list_with_no_extra_heading_is_not_held_against_the_player(run, tmp_path):
    registered = tmp_path / "registered.ydk"
    registered.write_text(decks.ydk([ASH], [70000100], [REBORN]))
    result = run("side", "verify", registered, "-", stdin=f"#main\n{ASH}\n70000100\n!side\n{REBORN}\n")
    assert result.stdout.startswith("IDENTICAL")


def test_the_sided_deck_never_replaces_its_own_document(run, tmp_path):
    (path := tmp_path / "own.json").write_bytes(before := (SAMPLES / "swordsoul.json").read_bytes())
    result = run("side", "apply", path, "Branded", "--going", "first", "-o", path, "--force")
    assert (result.exit_code, path.read_bytes()) == (2, before)
