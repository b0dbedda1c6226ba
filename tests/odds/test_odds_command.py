from math import comb
from random import Random

import pytest
from openpyxl import load_workbook

from deckcheck.odds import counting, shapes
from deckcheck.odds.counting import chance_of
from deckcheck.odds.goals import find_goal
from tests.odds.oracle import random_deck, random_rule
from tests.paths import CASES

pytestmark = pytest.mark.smoke
REFERENCE = CASES / "odds" / "reference.json"
PLAIN = (("Test Ace", 3, "starter"), ("Test Blank", 37, ""))


def at_least_one(copies, hand_size, size=40):
    return pytest.approx(1 - comb(size - copies, hand_size) / comb(size, hand_size))


@pytest.mark.parametrize(
    ("name", "first", "second"), [("reference", 450_291, 3_099_456), ("once-per-turn", 434_053, 3_012_669)]
)
def test_reference_counts(odds, name, first, second):
    results = odds(CASES / "odds" / f"{name}.json")["results"]
    keys = ("goal", "going", "hand_size", "probability", "method")
    assert [tuple(map(result.get, keys)) for result in results] == [
        ("opens", "first", 5, first / 658_008, "exact"),
        ("opens", "second", 6, second / 3_838_380, "exact"),
    ]


@pytest.mark.parametrize(
    ("name", "expected"), [("reference", [0.815441, 0.906276]), ("desires", [0.776804, 0.877997])]
)
def test_reference_odds_with_draw_cards(odds, name, expected):
    results = odds(CASES / "odds" / f"{name}.json", "--draw-cards")["results"]
    assert [round(result["probability"], 6) for result in results] == expected
    assert {result["method"] for result in results} == {"exact"}


@pytest.mark.parametrize("seed", range(8))
def test_the_command_line_and_the_library_agree(odds, write_deck, seed):
    random = Random(seed)
    deck = random_deck(random, names=15)
    text = random_rule(random, deck).text
    path = write_deck(*((card.name, n, " ".join(deck.tags[card])) for card, n in deck.copies().items()))
    (result,) = odds(path, "--goal", text, "--going", "second")["results"]
    assert (result["goal"], result["probability"]) == (
        text,
        chance_of(find_goal(deck, text), deck, 6).probability,
    )


@pytest.mark.parametrize(
    ("flags", "sizes"),
    [(["--date", "2026-10-24"], [5, 6]), (["-f", "goat"], [6, 6]), (["--date", "2012-01-01"], [6, 6])],
)
def test_the_hand_follows_the_format_and_the_date(odds, write_deck, flags, sizes):
    results = odds(write_deck(*PLAIN), "--goal", "starter", *flags)["results"]
    assert [(each["hand_size"], each["probability"]) for each in results] == [
        (size, at_least_one(3, size)) for size in sizes
    ]


@pytest.mark.parametrize("copies", [1, 5])
def test_a_deck_smaller_than_a_hand_is_drawn_whole(odds, write_deck, copies):
    results = odds(write_deck(("Pot of Greed", copies, "")), "--goal", "spell", "--draw-cards")["results"]
    assert [(each["hand_size"], each["probability"]) for each in results] == [(copies, 1), (copies, 1)]


def test_with_no_goal_it_shows_cards_and_kinds(run, odds, write_deck):
    path = write_deck(("Sangan", 2, ""), ("Raigeki", 3, ""), ("Test Blank", 35, ""))
    (opening,) = odds(path, "--going", "first")["openings"]
    assert {each["name"]: each["probability"] for each in opening["cards"]}["Raigeki"] == at_least_one(3, 5)
    assert [(each["name"], each["count"]) for each in opening["tags"]] == [
        ("monster", 2),
        ("spell", 3),
        ("trap", 0),
    ]
    assert opening["tags"][0]["exactly"][2] == comb(38, 3) / comb(40, 5)
    lines = [line.split() for line in run("odds", path).stdout.splitlines()]
    assert ["Raigeki", "3", "33.76%", "39.43%"] in lines
    assert ["monster", "2", "0.25", "23.72%", "76.28%", "22.44%", "1.28%"] in lines


def test_the_report_gives_the_rule_and_the_worth_of_a_copy(run, odds, write_deck):
    path = write_deck(*PLAIN, goals={"opens": "starter"})
    ace, _ = odds(path)["results"][0]["copies"]
    assert ace == {
        "name": "Test Ace",
        "one_fewer": at_least_one(2, 5, 39),
        "one_more": at_least_one(4, 5, 41),
    }
    text = run("odds", path, "--going", "first").stdout
    assert "each slot needs its own card; no card is tagged once" in text
    assert ["-9.46", "+8.08", "Test", "Ace"] in [line.split() for line in text.splitlines()]
    assert "fills one slot at most" in run("odds", CASES / "odds" / "once-per-turn.json").stdout


def test_a_sampled_chance_says_so(run, odds, monkeypatch):
    monkeypatch.setattr(shapes, "MOST_STEPS", 10)
    monkeypatch.setattr(counting, "TRIALS", 2_000)
    (result,) = odds(REFERENCE, "--going", "first")["results"]
    assert (result["method"], result["trials"]) == ("simulated", 2_000)
    assert result["interval"][0] < 450_291 / 658_008 < result["interval"][1]
    assert "simulated from at least 2,000 hands" in run("odds", REFERENCE).stdout


def test_a_bad_goal_is_wrong_usage(run):
    result = run("odds", REFERENCE, "--goal", "stater", "--json")
    assert (result.exit_code, result.stdout) == (2, "")
    assert 'Did you mean "starter"' in result.stderr


def test_names_cannot_drive_the_terminal(run, write_deck):
    path = write_deck(("\x1b[2J[red]", 40, "a"), name="\x1b]0;x\x07", goals={"\x1b[1A": "a"})
    text = run("odds", path).stdout
    assert "\\x1b[2J[red]" in text
    assert "\x1b" not in text


@pytest.fixture
def planned(write_deck):
    plan = {"matchup": "Yummy", "going": "second", "out": {"Test Blank": 2}, "in": {"Test Sider": 2}}
    return write_deck(
        ("=1+1", 3, "starter <i>"),
        ("Test Blank", 37, ""),
        side=[("Test Sider", 2, "starter")],
        name="<script>",
        goals={"@opens<b>": "starter"},
        plans=[plan],
    )


def test_before_and_after_a_side_plan(run, odds, planned):
    (result,) = odds(planned, "--vs", "yummy")["results"]
    assert result["going"] == "second"
    assert (result["before"]["probability"], result["probability"]) == (
        at_least_one(3, 6),
        at_least_one(5, 6),
    )
    shown = run("odds", planned, "--vs", "yummy")
    assert "39.43%  57.71%  +18.28" in shown.stdout
    assert "no plan for Yummy going first" in shown.stderr
    assert run("odds", planned, "--vs", "yummy", "--going", "first").exit_code == 2


def test_the_page_has_charts_and_loads_nothing(run, planned, tmp_path):
    path = tmp_path / "odds.html"
    assert run("odds", planned, "--vs", "Yummy", "--report", path).exit_code == 0
    page = path.read_text(encoding="utf-8")
    assert all(part in page for part in ("<svg", "39.43%", "57.71%", "&lt;script&gt;", "@opens&lt;b&gt;"))
    assert not any(part in page for part in ("<script", "<i>", "src=", "href=", "url("))


def test_the_workbook_holds_numbers_and_no_formula(run, planned, tmp_path):
    path = tmp_path / "odds.xlsx"
    assert run("odds", planned, "--vs", "Yummy", "--report", path).exit_code == 0
    workbook = load_workbook(path)
    assert list(workbook["Goals"].values)[1][:5] == (
        "@opens<b>",
        "second",
        6,
        at_least_one(3, 6),
        at_least_one(5, 6),
    )
    assert list(workbook["Cards"].values)[1][:4] == ("=1+1", "second", 3, at_least_one(3, 6))
    assert not [cell for sheet in workbook for row in sheet for cell in row if cell.data_type == "f"]


@pytest.mark.parametrize("name", ["odds.html", "odds.XLSX"])
@pytest.mark.parametrize("flags", [[], ["--goal", "starter >= 0"], ["--goal", '"Test Ace" >= 9']])
def test_a_report_is_only_replaced_with_force(run, write_deck, tmp_path, name, flags):
    path = tmp_path / name
    path.write_text("mine")
    command = ("odds", write_deck(*PLAIN), *flags, "--report", path)
    assert (run(*command).exit_code, path.read_text()) == (2, "mine")
    assert run(*command, "--force").exit_code == 0
    assert path.read_bytes().startswith((b"<!doctype", b"PK"))


def test_a_report_needs_a_known_suffix(run, tmp_path):
    result = run("odds", REFERENCE, "--report", tmp_path / "odds.pdf")
    assert result.exit_code == 2
    assert ".html or .xlsx" in result.stderr
