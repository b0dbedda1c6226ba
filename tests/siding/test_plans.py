"""`side plan`, `list` and `remove`."""

import json

import pytest

from deckcheck.core.deck import Going
from deckcheck.core.errors import InputError
from deckcheck.siding import sided
from tests.library.saved import (
    ASH,
    NIBIRU,
    SAMPLE,
    SAMPLE_YDK,
    VEILER,
    opened,
    plans,
    sample_document,
    write_json,
)

YUMMY = ("Yummy", "--going", "second")
ASH_FOR_NIBIRU = ("--out", "2 ash", "--in", "2 nib")


def test_a_plan_is_saved_with_its_note_and_shows_the_odds(run, holder):
    result = run("side", "plan", holder, *YUMMY, "--out", "3 mo ye", "--in", "3 nib", "--note", "Compte !")
    assert plans(holder) == plans(SAMPLE) | {
        ("Yummy", "second"): ({"Swordsoul of Mo Ye": 3}, {NIBIRU: 3}, "Compte !")
    }
    # 1 - C(29, 6) / C(40, 6) with eleven starters, and 1 - C(32, 6) / C(40, 6) with eight.
    assert "opens 87.62% 76.39% -11.23" in " ".join(result.stdout.split())
    assert "Compte !" in run("side", "list", holder, "yummy").stdout


def test_swaps_and_note_are_changed_apart(run, holder):
    run("side", "plan", holder, *YUMMY, "--note", "a")
    run("side", "plan", holder, "YUMMY", "--going", "second", *ASH_FOR_NIBIRU)
    assert plans(holder)["Yummy", "second"] == ({ASH: 2}, {NIBIRU: 2}, "a")
    run("side", "plan", holder, *YUMMY, "--note", "")
    assert plans(holder)["Yummy", "second"] == ({ASH: 2}, {NIBIRU: 2}, "")


def test_plans_are_removed_by_turn_order_or_by_matchup(run, holder):
    run("side", "remove", holder, "snake eye")
    run("side", "remove", holder, "Labrynth", "--going", "first")
    assert list(plans(holder)) == [("Branded", "first"), ("Branded", "second"), ("Labrynth", "second")]
    assert run("side", "remove", holder, "Labrynth", "--going", "first").exit_code == 2


@pytest.mark.parametrize(
    ("items", "expected"),
    [
        (["2x ASH"], {ASH: 2}),
        (["ash x2"], {ASH: 2}),
        (["ash", "1 14558128"], {ASH: 2}),
        ([f"2 {ASH}"], {ASH: 2}),
        (["2 ashu"], {"Tenyi Spirit - Ashuna": 2}),
        (["2 floraison"], {ASH: 2}),
        (["2 inf imperm"], {"Infinite Impermanence": 2}),
        (["1 ash, 1 veiler"], {ASH: 1, VEILER: 1}),
    ],
)
def test_cards_as_players_type_them(run, document, items, expected):
    run("side", "plan", document, *YUMMY, *(f"--out={item}" for item in items), "--in", "2 nibiru")
    assert plans(document)["Yummy", "second"][0] == expected


@pytest.mark.parametrize(
    ("text", "copies"), [("7 Colored Fish", 1), ("7 colored", 1), ("2 7 colored fish", 2)]
)
def test_a_name_may_start_with_a_number(run, tmp_path, text, copies):
    deck = {
        "version": 1,
        "main": [{"name": "7 Colored Fish", "count": 3}],
        "side": [{"name": "Net", "count": 3}],
    }
    path = write_json(tmp_path / "fish.json", deck)
    run("side", "plan", path, *YUMMY, "--out", text, "--in", f"{copies} net")
    assert plans(path)["Yummy", "second"][0] == {"7 Colored Fish": copies}


def test_another_cards_whole_name_is_no_part_of_a_name(run, tmp_path):
    deck = {"version": 1, "main": [{"name": "Dark Magician Girl"}], "side": [{"name": NIBIRU}]}
    result = run(
        "side", "plan", write_json(tmp_path / "d.json", deck), *YUMMY, "--out", "Dark Magician", "--in", "nib"
    )
    assert (result.exit_code, 'Did you mean "Dark Magician Girl"' in result.stderr) == (1, True)


@pytest.mark.parametrize(
    ("leaving", "entering", "code", "advice"),
    [
        ("2 ash", "3 nibiru", 1, "Side out 1 more Main Deck card, or side in 1 fewer"),
        ("1 monk", "1 nibiru", 1, "never trades with an Extra Deck monster"),
        ("2 blackout", "2 nibiru", 1, "the Main Deck has only 1. Side out 1 at most"),
        ("2 ash", "2 duster", 1, "the Side Deck has only 1"),
        ("1 nibiru", "1 ash", 1, "can only be sided in"),
        ("1 ash", "1 Raigeki", 1, "the deck has none"),
        ("1 ash", "1 evenli matchd", 1, 'Did you mean "Evenly Matched"'),
        ("999999999x ash", "1 nibiru", 1, "has only 3"),
        ("1 swordsoul", "1 nibiru", 2, "Type more of the name"),
        ("0 ash", "0 nibiru", 2, "Write it like"),
        ("-1 ash", "1 nibiru", 2, "Write it like"),
        ("2", "", 2, "Write it like"),
    ],
)
def test_a_refused_plan_says_how_to_fix_it_and_saves_nothing(run, document, leaving, entering, code, advice):
    result = run("side", "plan", document, *YUMMY, f"--out={leaving}", f"--in={entering}")
    assert result.exit_code == code
    assert advice in result.stderr
    assert document.read_bytes() == SAMPLE.read_bytes()


def test_extra_deck_monsters_trade_with_each_other(run, tmp_path):
    deck = sample_document()
    deck["side"].append({"name": "Link Spider"})
    path = write_json(tmp_path / "d.json", deck)
    assert (
        run("side", "plan", path, *YUMMY, *ASH_FOR_NIBIRU, "--out", "monk", "--in", "spider").exit_code == 0
    )
    extra = sided(opened(path), "yummy", Going.SECOND).extra
    assert [(str(entry.card), entry.copies) for entry in extra[-3::2]] == [
        ("Monk of the Tenyi", 2),
        ("Link Spider", 1),
    ]


@pytest.mark.parametrize("source", [SAMPLE_YDK, "-"])
def test_a_deck_that_cannot_hold_plans_says_what_to_do(run, source):
    result = run("side", "plan", source, *YUMMY, *ASH_FOR_NIBIRU, stdin=SAMPLE.read_bytes())
    assert (result.exit_code, "deckcheck deck import" in result.stderr) == (2, True)


@pytest.mark.parametrize("newline", ["\n", "\r\n"])
def test_a_document_keeps_all_that_its_author_wrote(run, tmp_path, newline):
    start = (
        '{ "$schema": "x", "version": 1,\n\t"main": [ {"passcode": 14558128}, {"name": "effect  veiler"} ],\n'
        '\t"side": [{"name": "Nibiru, the Primal Being", "tags": ["z", "a"]}], "goals": {"plans": "a"}'
    ).replace("\n", newline)
    path = tmp_path / "d.json"
    path.write_bytes(f"{start} }}".encode())
    run("side", "plan", path, *YUMMY, "--out", "ash", "--in", "nib", "-f", "ocg")
    written = path.read_bytes().decode()
    assert written.startswith(start)
    path.write_bytes(written.replace(ASH, "14558128").encode())
    run("side", "plan", path, "Maliss", "--going", "first", "--note", "é")
    assert path.read_bytes().decode().startswith(start)
    assert [plan["out"] for plan in json.loads(path.read_bytes())["plans"]] == [{"14558128": 1}, {}]


def test_a_missing_plan_lists_those_that_there_are():
    with pytest.raises(InputError, match=r'Did you mean "Labrynth"\?.* Snake-Eye \(going first and second\)'):
        sided(opened(SAMPLE), "Labyrinth", Going.FIRST)


def test_commas_part_the_cards(run, document):
    run("side", "plan", document, *YUMMY, "--out", "ash, veiler", "--in", "2 nibiru, the")
    assert plans(document)["Yummy", "second"] == ({ASH: 1, VEILER: 1}, {NIBIRU: 2}, "")


def test_both_turn_orders_are_one_revision(run, document):
    run("deck", "import", document)
    assert run("side", "plan", "swordsoul", "Yummy", "--going", "both", *ASH_FOR_NIBIRU).exit_code == 0
    assert [plans("swordsoul@2")["Yummy", going] for going in Going] == [({ASH: 2}, {NIBIRU: 2}, "")] * 2
    assert run("side", "list", "swordsoul@3").exit_code == 2


def test_a_matchup_is_named_by_a_part_that_fits_only_it(run, document):
    assert "Labrynth, going first" in run("side", "apply", document, "lab", "--going", "first").stdout
    assert "sided against Snake-Eye" in run("odds", document, "--vs", "snake").stdout
    assert 'could be "' in run("side", "remove", document, "br").stderr
    run("side", "plan", document, "lab", "--going", "first", "--note", "Keep Ash")
    assert plans(document)["Labrynth", "first"] == (*plans(SAMPLE)["Labrynth", "first"][:2], "Keep Ash")


@pytest.mark.parametrize("cards", [ASH_FOR_NIBIRU, ()])
def test_a_new_matchup_may_be_a_part_of_another(run, document, cards):
    result = run("side", "plan", document, "Snake", "--going", "second", *cards)
    assert '"Snake" is a new matchup. To change the plan for "Snake-Eye"' in result.stderr
    saved = plans(document)
    assert saved.pop(("Snake", "second"))
    assert saved == plans(SAMPLE)


@pytest.mark.parametrize(
    "arguments",
    [
        ("plan", "swordsoul", *YUMMY, *ASH_FOR_NIBIRU),
        ("remove", "swordsoul", "Labrynth"),
        ("suggest", "swordsoul", "--goal", f'"{NIBIRU}"', "--going", "second", "--save", "Yummy"),
        ("import", "swordsoul", "plans.xlsx"),
    ],
)
def test_a_change_based_on_a_former_revision_is_refused(run, document, monkeypatch, arguments):
    monkeypatch.chdir(document.parent)
    run("deck", "import", document)
    run("side", "guide", "swordsoul", "-o", "plans.xlsx")
    run("side", "remove", "swordsoul", "Branded")
    before = plans("swordsoul")
    assert run("side", *arguments, "--based-on", 1).exit_code == 2
    assert plans("swordsoul") == before
    assert run("side", *arguments, "--based-on", 2).exit_code == 0
    assert plans("swordsoul") != before


def test_a_document_has_no_revision_to_be_based_on(run, document):
    assert "has no revisions" in run("side", "remove", document, "Branded", "--based-on", 1).stderr
    assert plans(document) == plans(SAMPLE)
