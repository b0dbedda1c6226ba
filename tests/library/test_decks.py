"""Saving, naming, restoring and exporting decks."""

import json

import pytest

from deckcheck.core.deck import Section
from deckcheck.core.errors import InputError
from deckcheck.core.schema import validate
from deckcheck.library import saved_revision
from tests.library.saved import (
    DAY,
    SAMPLE,
    SAMPLE_YDK,
    VEILER,
    cards,
    opened,
    plans,
    sample_document,
    tags,
    write_json,
)
from tests.paths import SAMPLES

SPELLS = "Nom,Quantité,Coût\nÉtincelle,2,1\nGivre,2,3\n"


def test_the_sample_document_is_the_sample_deck_with_three_matchups(run):
    validate(sample_document(), "deck")
    assert all(cards(SAMPLE, section) == cards(SAMPLE_YDK, section) for section in Section)
    assert len({matchup for matchup, _ in plans(SAMPLE)}) == 3
    assert run("check", SAMPLE, *DAY).exit_code == 0


def test_a_saved_name_is_a_deck_in_any_case(run, swordsoul):
    (report,) = json.loads(run("check", "SWORDSOUL", "--json", *DAY).stdout)["decks"]
    assert (report["name"], report["verdict"]) == ("Swordsoul", "legal")
    assert (tags("swordsoul"), plans("swordsoul")) == (tags(SAMPLE), plans(SAMPLE))


@pytest.mark.parametrize(
    "name", ["x" * 100_000, "a\0b", "\udcff", "", "'; DROP TABLE decks; --", "x@" + "9" * 5000]
)
def test_any_text_that_names_nothing_gets_a_short_error(home, swordsoul, name):
    with pytest.raises(InputError, match="no such file or saved deck") as error:
        saved_revision(home, name, could_be_a_file=True)
    assert len(str(error.value)) < 300


def test_a_near_name_and_a_missing_revision_are_explained(home, swordsoul):
    with pytest.raises(InputError, match=r'^swordsol: .* Did you mean "Swordsoul"\?'):
        saved_revision(home, "swordsol", could_be_a_file=True)
    with pytest.raises(InputError, match=r"^swordsoul@2: .* the latest is 1"):
        saved_revision(home, "swordsoul@2")


@pytest.mark.parametrize("name", ["", " ", "-", "old@2", "two\nlines", "x" * 201, "ydke://!!!"])
def test_a_name_that_could_not_be_given_back_is_refused(run, name):
    result = run("deck", "import", SAMPLE, "--name", name)
    assert (result.exit_code, "cannot be named" in result.stderr) == (2, True)


def test_a_newer_ydk_keeps_tags_goals_plans_and_format(run, tmp_path):
    run("deck", "import", SAMPLE, "-f", "ocg")
    newer = tmp_path / "swordsoul.ydk"
    newer.write_text(SAMPLE_YDK.read_text().replace("97268402", "46986414", 1))
    result = run("deck", "import", newer, *DAY)
    assert cards("swordsoul")[VEILER] == 2
    assert (tags("swordsoul"), plans("swordsoul")) == (tags(SAMPLE), plans(SAMPLE))
    assert (opened("swordsoul").goals, opened("swordsoul").format) == (opened(SAMPLE).goals, "ocg")
    assert "3 goals and 6 plans" in result.stdout
    assert "the plan for Labrynth, going first, is stale" in result.stderr


def test_a_document_wins_where_it_speaks_and_replace_keeps_nothing(run, tmp_path, swordsoul):
    document = sample_document() | {"goals": {"OPENS": "extender"}}
    document["plans"] = [document["plans"][0] | {"note": "new"}]
    path = write_json(tmp_path / "other.json", document)
    run("deck", "import", path)
    assert opened("swordsoul").goals == {**opened(SAMPLE).goals, "opens": "extender"}
    assert (len(plans("swordsoul")), plans("swordsoul")["Branded", "first"][2]) == (6, "new")
    run("deck", "import", path, "--replace")
    assert (opened("swordsoul").goals, plans("swordsoul")) == ({"OPENS": "extender"}, plans(path))


def test_the_same_list_again_adds_no_revision(run, swordsoul):
    assert "Nothing to change: Swordsoul@1" in run("deck", "import", SAMPLE_YDK).stdout


def test_a_list_with_an_unread_line_is_not_saved(run):
    assert (
        run("deck", "import", "-", "--name", "x", stdin=SAMPLE_YDK.read_text() + "<<<<<<< HEAD\n").exit_code
        == 2
    )
    assert "No deck is saved" in run("deck", "list").stdout


def test_saving_does_not_settle_a_doubt(run, tmp_path):
    document = sample_document()
    document["main"][0]["name"] = "Dark Magician"
    run("deck", "import", write_json(tmp_path / "slip.json", document))
    run("deck", "tag", "swordsoul", "ash", "good")
    assert run("check", "swordsoul", *DAY).exit_code == 3
    run("deck", "remove", "swordsoul", "mo ye", "-n", 3)
    run("deck", "add", "swordsoul", "Swordsoul of Mo Ye", "-n", 3)
    assert run("check", "swordsoul", *DAY).exit_code == 0


def test_the_list_shows_what_a_new_list_broke(run, swordsoul):
    run("deck", "import", SAMPLES / "before-the-october-list.ydk", "--name", "Old")

    def verdicts(day):
        listing = validate(json.loads(run("deck", "list", "--json", "--date", day).stdout), "check")
        return {deck["name"]: deck["verdict"] for deck in listing["decks"]}

    assert verdicts("2026-10-18") == {"Old": "legal", "Swordsoul": "legal"}
    assert verdicts("2026-10-19") == {"Old": "illegal", "Swordsoul": "legal"}
    result = run("deck", "list", "--date", "2026-10-19")
    assert (result.exit_code, "since 2026-10-19" in result.stdout) == (0, True)


def test_any_revision_comes_back_and_restoring_is_a_revision(run, swordsoul):
    run("deck", "remove", "swordsoul", "veiler")
    run("deck", "remove", "swordsoul", "veiler")
    for arguments, veilers in [(["swordsoul"], 2), (["swordsoul", 1], 3), (["swordsoul@3"], 1)]:
        run("deck", "restore", *arguments)
        assert cards("swordsoul")[VEILER] == veilers
    log = run("deck", "log", "swordsoul").stdout.splitlines()[2:]
    assert [line.split()[0] for line in log] == list("654321")
    assert "Restored revision 3" in log[0]
    assert run("deck", "restore", "swordsoul", 7).exit_code == 2


def test_a_deleted_deck_comes_back_whole(run, swordsoul):
    saved = opened("swordsoul")
    run("deck", "delete", "swordsoul")
    assert "deck restore Swordsoul" in run("side", "list", "swordsoul").stderr
    assert "Swordsoul" not in run("deck", "list").stdout
    assert "Swordsoul" in run("deck", "list", "--deleted").stdout
    run("deck", "restore", "swordsoul")
    assert opened("swordsoul") == saved


def test_a_deleted_decks_name_can_be_used_again_and_nothing_is_lost(run, swordsoul):
    run("deck", "delete", "swordsoul")
    run("deck", "import", SAMPLE_YDK)
    assert (plans("swordsoul"), plans("swordsoul@1")) == ({}, plans(SAMPLE))
    run("deck", "delete", "swordsoul")
    run("deck", "new", "other")
    assert "Swordsoul (deleted)" in run("deck", "rename", "other", "Swordsoul").stdout
    assert (cards("swordsoul"), plans("swordsoul (deleted)@1")) == ({}, plans(SAMPLE))


def test_renaming_keeps_the_revisions_and_never_takes_a_name_in_use(run, swordsoul):
    run("deck", "new", "other")
    assert run("deck", "new", "OTHER").exit_code == run("deck", "rename", "swordsoul", "Other").exit_code == 2
    assert "Épée@2" in run("deck", "rename", "swordsoul", "Épée").stdout
    assert cards("épée@1") == cards(SAMPLE)
    assert run("check", "swordsoul").exit_code == 2


def test_the_library_moves_through_deck_documents(run, tmp_path, monkeypatch):
    names = ["../up", "a/b", "a_b", "CON", ".hidden", "闇" * 100]
    for name in names:
        run("deck", "import", SAMPLE, "--name", name, "-f", "ocg")
    decks, folder = [opened(name) for name in names], tmp_path / "backup"
    assert run("deck", "export", folder).exit_code == 0
    assert len([validate(json.loads(path.read_bytes()), "deck") for path in folder.iterdir()]) == len(names)
    assert "--force" in run("deck", "export", folder).stderr
    monkeypatch.setenv("DECKCHECK_HOME", str(tmp_path / "new home"))
    assert run("deck", "import", folder).exit_code == 0
    assert [opened(name) for name in names] == decks


def test_one_bad_file_or_repeated_name_does_not_stop_a_folder(run, tmp_path):
    folder = tmp_path / "decks"
    folder.mkdir()
    (folder / "a.json").write_text("{")
    write_json(folder / "b.json", sample_document())
    write_json(folder / "c.json", sample_document() | {"main": []})
    result = run("deck", "import", folder)
    assert (result.exit_code, "Imported 1 of 3" in result.stderr) == (2, True)
    assert cards("swordsoul") == cards(SAMPLE)


def test_a_format_file_is_found_from_another_folder_and_its_loss_harms_one_deck(run, tmp_path, monkeypatch):
    rules = write_json(tmp_path / "club.json", {"version": 1, "name": "Club", "extends": "tcg", "copies": 2})
    monkeypatch.chdir(tmp_path)
    run("deck", "import", SAMPLE, "-f", "club.json")
    monkeypatch.chdir(SAMPLES)
    assert "Club on" in run("check", "swordsoul", *DAY).stdout
    rules.unlink()
    listing = run("deck", "list")
    assert (listing.exit_code, "unreadable" in listing.stdout) == (0, True)
    assert run("deck", "export", tmp_path / "backup").exit_code == 0
    run("deck", "import", "swordsoul", "-f", "tcg")
    assert (opened("swordsoul").format, plans("swordsoul")) == ("tcg", plans(SAMPLE))


def test_a_game_with_no_catalog_keeps_its_format_and_columns(run, tmp_path):
    sheet = tmp_path / "sorts.csv"
    sheet.write_text(SPELLS, encoding="utf-8")
    run("deck", "import", sheet, "-f", "duels-de-sorciers")
    columns = {card.name: dict(card.columns) for card in opened("sorts").copies()}
    assert all(columns.values())
    run("deck", "remove", "sorts", "etincelle", "-n", 2, "-f", "tcg")
    run("deck", "add", "sorts", "etincelle")
    assert {card.name: card.columns for card in opened("sorts").copies()} == columns
    sheet.write_text(SPELLS + "Foudre,1,5\n", encoding="utf-8")
    run("deck", "import", sheet)
    assert (opened("sorts").format, cards("sorts")["Foudre"]) == ("duels-de-sorciers", 1)
    assert all(card.columns for card in opened("sorts").copies())


def test_a_card_unknown_when_saved_finds_its_name_and_section_later(run, install):
    run("deck", "new", "new")
    run("deck", "add", "new", 70000100)
    run("deck", "add", "new", "Late Dragon", "--unknown")
    run("deck", "add", "new", 70000300, "--side")
    run("deck", "tag", "new", 70000100, "boss")
    run("side", "plan", "new", "A", "--going", "first", "--out", "late", "--in", "70000300")
    install((70000100, "Late Fusion", True), (70000200, "Late Dragon", False), (70000300, "Late Wall", False))
    assert (cards("new"), cards("new", Section.EXTRA)) == ({"Late Dragon": 1}, {"Late Fusion": 1})
    assert tags("new") == {"Late Fusion": {"boss"}}
    assert plans("new") == {("A", "first"): ({"Late Dragon": 1}, {"Late Wall": 1}, "")}


def test_a_renamed_card_keeps_its_tags_plans_and_goals(run, install):
    install((70000100, "Old Name", False), (70000300, "Wall", False))
    run("deck", "new", "d")
    run("deck", "add", "d", "Old Name")
    run("deck", "add", "d", "Wall", "--side")
    run("deck", "tag", "d", "old", "boss")
    run("deck", "goal", "d", "opens", '"Old Name"')
    run("side", "plan", "d", "A", "--going", "first", "--out", "old", "--in", "wall")
    install((70000100, "Quite Different", False), (70000300, "Wall", False))
    assert (opened("d").notes, tags("d")) == ((), {"Quite Different": {"boss"}})
    assert plans("d") == {("A", "first"): ({"Quite Different": 1}, {"Wall": 1}, "")}
    assert opened("d").goals == {"opens": '"Quite Different"'}
    run("deck", "add", "d", "Wall")
    assert opened("d").goals == {"opens": '"Quite Different"'}
