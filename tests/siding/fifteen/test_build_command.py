import json

import pytest
from openpyxl import load_workbook

from deckcheck.core.deck import Section
from deckcheck.core.schema import validate
from tests.decks import UTOPIA
from tests.paths import SAMPLES

DAY = ("--date", "2026-10-24")
NIBIRU, CYCLONE = "Nibiru, the Primal Being", "Cosmic Cyclone"


@pytest.fixture
def build(run, saved):
    def build(path, *options):
        result = run("side", "build", saved, path, "--json", *DAY, *options)
        assert result.exit_code == 0, result.stderr
        return validate(json.loads(result.stdout), "side-build")

    return build


@pytest.mark.smoke
def test_the_score_is_the_mean_of_each_matchup_s_best_copies(build, wishes):
    found = build(wishes({NIBIRU: 8, CYCLONE: 1}, {CYCLONE: 5}, slots=2))
    assert (found["side"], found["score"], found["optimal"]) == ({NIBIRU: 2, CYCLONE: 2}, 13, True)
    assert found["adds"] == {NIBIRU: 7, CYCLONE: 5}


def test_a_card_with_no_room_is_named_with_the_reason(run, saved, wishes):
    printed = run(
        "side", "build", saved, wishes({"Pot of Greed": 9, "Effect Veiler": 9, NIBIRU: 1}), *DAY
    ).stdout
    assert "Pot of Greed is Forbidden." in printed
    assert "hold every allowed copy of Effect Veiler" in printed
    assert "12 places are free" in printed


def test_an_extra_deck_monster_takes_an_extra_slot_if_any_are_given(build, wishes):
    values = {str(UTOPIA): 3, NIBIRU: 2}
    scores = [
        build(wishes(values, slots=1, **extra))["score"]
        for extra in ({}, {"extra_slots": 0}, {"extra_slots": 1})
    ]
    assert scores == [3, 2, 5]


@pytest.mark.realdata
@pytest.mark.usefixtures("full_catalog")
def test_a_card_that_loses_its_partner_is_told(run, saved, wishes):
    path = wishes({"PSY-Framegear Gamma": 5, "PSY-Frame Driver": 0})
    assert "PSY-Frame Driver is left out" in run("side", "build", saved, path, *DAY).stderr
    assert "is left out" not in run("side", "build", saved, path, "--keep", "driver", *DAY).stderr


@pytest.mark.realdata
@pytest.mark.usefixtures("full_catalog")
def test_a_draft_keeps_the_extra_deck_s_own_archetype(build, saved, wishes, deck_of):
    build(wishes({str(UTOPIA): 3}, extra_slots=1), "--save")
    (plan,) = [plan for plan in deck_of(saved).plans if plan.matchup == "Deck 0"]
    assert [card.name for card in plan.cards_out] == ["Baxia, Brightness of the Yang Zing"]


def test_kept_cards_stay(build, wishes):
    assert build(wishes({NIBIRU: 8}), "--keep", "2 cosmic cyclone")["side"] == {NIBIRU: 3, CYCLONE: 2}


def test_only_owned_copies_are_used(run, build, saved, wishes):
    path = wishes({NIBIRU: 8, CYCLONE: 5})
    assert "no collection" in run("side", "build", saved, path, "--owned").stderr
    run("collection", "add", NIBIRU, "-n", 2)
    assert build(path, "--owned")["side"] == {NIBIRU: 2}


def test_saving_is_one_revision_with_a_legal_plan_for_each_matchup(run, build, saved, wishes, deck_of):
    before = deck_of(saved)
    build(wishes({NIBIRU: 8, CYCLONE: 2}, {CYCLONE: 5}, slots=4), "--save")
    after = deck_of(f"{saved}@2")
    assert (after.main, after.size(Section.SIDE)) == (before.main, 6)
    plans = {plan.matchup: {card.name: n for card, n in plan.cards_in.items()} for plan in after.plans}
    assert (plans["Deck 0"], plans["Deck 1"]) == ({NIBIRU: 3, CYCLONE: 1}, {CYCLONE: 3})
    assert run("side", "apply", saved, "Deck 0", "--going", "second", *DAY).exit_code == 0


def test_a_file_is_built_into_another(run, wishes, tmp_path):
    deck, path, out = SAMPLES / "swordsoul.json", wishes({NIBIRU: 8}), tmp_path / "new.json"
    assert "-o FILE" in run("side", "build", deck, path, "--save").stderr
    assert run("side", "build", deck, path, "-o", path, "--force").exit_code == 2
    assert run("side", "build", deck, path, "-o", out).exit_code == 0
    assert "IN   3 Nibiru" in run("side", "list", out, "Deck 0").stdout


@pytest.mark.parametrize(
    ("values", "settings", "options", "said"),
    [
        ({"Nibru": 1, "No Such Card": 1}, {}, (), 'No card matches "No Such Card"'),
        ({NIBIRU: "a lot"}, {}, (), "$.matchups[0].values"),
        ({NIBIRU: 1, "27204311": 2}, {}, (), "is named twice"),
        ({NIBIRU: 1}, {"share": 0}, (), "no matchup has a share"),
        ({NIBIRU: 1}, {"slots": -1}, (), "$.matchups[0].slots"),
        ({NIBIRU: 1}, {"matchup": "a\nb"}, (), "one line"),
        ({NIBIRU: 1}, {}, ("--keep", "4 nibiru"), "room for only 3 copies"),
        ({NIBIRU: 1}, {}, ("--keep", "Pot of Greed"), "cannot be kept"),
    ],
)
def test_bad_wishes_are_refused_with_their_place(run, saved, wishes, values, settings, options, said):
    result = run("side", "build", saved, wishes(values, **settings), *DAY, *options)
    assert (result.exit_code, said in result.stderr) == (2, True), result.stderr


def test_a_sheet_made_by_hand_is_read(run, build, saved, tmp_path):
    path = tmp_path / "wishes.csv"
    text = "Matchup;Yummy;Maliss\nGoing;second;first\nShare;30%;10%\nSlots;1;1\nCosmic Cyclone;7,5;{}\n"
    path.write_text(text.format(""))
    assert build(path)["score"] == pytest.approx(7.5 * 0.75)
    path.write_text(text.format("good"))
    assert 'C5: "good" was not understood' in run("side", "build", saved, path).stderr


def test_a_title_a_margin_a_merged_matchup_and_remarks_change_nothing(run, build, saved, tmp_path):
    path = tmp_path / "wishes.csv"
    text = "Dragons\n\n;Matchup;Yummy;;Remarks\n;Going;first;second\n;Share;3;1\n;Slots;1;1\n"
    text += ";Cosmic Cyclone;8;{};ok\n"
    path.write_text(text.format(4))
    assert (build(path)["side"], build(path)["score"]) == ({CYCLONE: 1}, 7)
    path.write_text(text.format("good"))
    assert 'D7: "good"' in run("side", "build", saved, path).stderr


def test_what_was_guessed_in_a_sheet_is_told(run, saved, tmp_path):
    (path := tmp_path / "wishes.csv").write_text(
        "Matchup,A,B\nGoing,1st,1st\nShare,0.3,10\nSlots,1,1\nnibiru,1,1"
    )
    told = run("side", "build", saved, path).stderr
    assert f'"nibiru" was taken for {NIBIRU}.' in told
    assert "The share of A is 0.3" in told


@pytest.mark.parametrize("language", ["en", "fr"])
def test_the_workbook_and_the_document_of_a_field_agree_and_can_be_edited(
    run, build, saved, tmp_path, language
):
    book, document = tmp_path / "wishes.xlsx", tmp_path / "wishes.json"
    for path in (book, document):
        result = run(
            "side", "wishes", saved, "--field", SAMPLES / "event.csv", "-o", path, "--lang", language, *DAY
        )
        assert result.exit_code == 0, result.stderr
    assert build(book)["score"] == pytest.approx(build(document)["score"])
    workbook = load_workbook(book)
    workbook.worksheets[0].append(["Monster Reborn", 100])
    workbook.save(book)
    assert build(book)["side"]["Monster Reborn"] == 1
