"""Edits of several cards, copies, labels, and tags for every deck."""

import pytest

from deckcheck.core.deck import Section
from tests.library.saved import ASH, NIBIRU, VEILER, cards, opened, tags

pytestmark = pytest.mark.usefixtures("swordsoul")


def change(before, after):
    return {name: step for name in before | after if (step := after.get(name, 0) - before.get(name, 0))}


@pytest.mark.parametrize(
    ("words", "expected"),
    [
        (["add", "2 Raigeki", "Dark Hole"], {"Raigeki": 2, "Dark Hole": 1}),
        (["add", "Raigeki, Nibiru, the Primal Being", "-n", 2], {"Raigeki": 2, NIBIRU: 2}),
        (["add", "Dark", "Hole"], {"Dark Hole": 1}),
        (["add", "2", "Dark", "Hole"], {"Dark Hole": 2}),
        (["remove", "2 ash, veiler"], {ASH: -2, VEILER: -1}),
        (["remove", "ash", "veiler"], {ASH: -1, VEILER: -1}),
        (["remove", "ash", "blossom"], {ASH: -1}),
        (
            ["swap", "2 ash", "Raigeki", "veiler", "Dark Hole"],
            {ASH: -2, "Raigeki": 2, VEILER: -1, "Dark Hole": 1},
        ),
        (["move", "2 ash", "veiler"], {ASH: -2, VEILER: -1}),
        (["move", "nibiru", "--to", "main"], {NIBIRU: 1}),
    ],
)
def test_several_cards_make_one_revision(run, words, expected):
    result = run("deck", words[0], "swordsoul", *words[1:])
    assert "Saved as Swordsoul@2." in result.stdout
    assert change(cards("swordsoul@1"), cards("swordsoul")) == expected


def test_a_moved_card_arrives(run):
    run("deck", "move", "swordsoul", "2 ash")
    assert change(cards("swordsoul@1", Section.SIDE), cards("swordsoul", Section.SIDE)) == {ASH: 2}


def test_every_bad_card_is_named_and_nothing_is_saved(run):
    result = run("deck", "remove", "swordsoul", "ash", "9 veiler", "zzzz")
    assert (result.exit_code, "zzzz" in result.stderr, VEILER in result.stderr) == (2, True, True)
    assert cards("swordsoul") == cards("swordsoul@1")


def test_an_edit_based_on_an_old_revision_is_refused(run):
    assert run("deck", "remove", "swordsoul", "ash", "--based-on", 1).exit_code == 0
    result = run("deck", "remove", "swordsoul", "ash", "--based-on", 1)
    assert (result.exit_code, "is now at revision 2" in result.stderr) == (2, True)


def test_a_label_names_a_revision_and_a_copy_is_whole(run):
    run("deck", "label", "swordsoul", "Regional")
    run("deck", "remove", "swordsoul", "ash")
    assert "Regional" in run("deck", "log", "swordsoul").stdout
    assert run("deck", "copy", "swordsoul@regional", "again").exit_code == 0
    assert (cards("again"), tags("again")) == (cards("swordsoul@1"), tags("swordsoul@1"))
    assert run("deck", "copy", "again", "swordsoul").exit_code == 2
    run("deck", "label", "swordsoul@1", "--remove")
    assert run("show", "swordsoul@regional").exit_code == 2


def test_several_cards_are_tagged_at_once(run):
    run("deck", "tag", "swordsoul", "ash, veiler", "mine")
    assert {name for name, own in tags("swordsoul").items() if "mine" in own} == {ASH, VEILER}


def test_a_tag_that_names_another_card_is_queried(run):
    result = run("deck", "tag", "swordsoul", "ash", "veiler", "mine")
    assert (result.exit_code, VEILER in result.stderr) == (2, True)
    assert tags("swordsoul") == tags("swordsoul@1")
    run("deck", "tag", "swordsoul", "ash", "veiler", "mine", "--as-tag")
    assert {"veiler", "mine"} <= tags("swordsoul")[ASH]


def test_a_tag_can_be_kept_for_every_deck(run):
    run("deck", "tag", "swordsoul", "ash", "staple", "--all-decks")
    run("deck", "copy", "swordsoul", "later")
    assert [(card.name, own) for card, own in opened("later").common_tags.items()] == [(ASH, {"staple"})]
    assert "staple" not in tags("later")[ASH]
    assert run("odds", "later", "--goal", "staple", "--going", "first").stdout.count("33.76%") == 1
    run("deck", "tag", "later", "ash", "--remove", "--all-decks")
    assert opened("swordsoul").common_tags == {}


def test_cards_are_added_to_the_collection_and_removed(run):
    assert "You own 3." in run("collection", "add", "3 Effect Veiler", "Raigeki").stdout
    assert "You own 1." in run("collection", "remove", "2 veiler").stdout
    assert run("collection", "remove", "Raigeki", "2 veiler").exit_code == 2
    assert "2 copies of 2 cards." in run("collection", "list").stdout


@pytest.mark.parametrize("language", ["en", "fr"])
@pytest.mark.parametrize("name", ["owned.xlsx", "owned.csv"])
def test_an_exported_collection_imports_whole(run, tmp_path, name, language):
    run("collection", "add", "7 Effect Veiler", "Raigeki")
    before = run("collection", "list").stdout
    run("collection", "export", tmp_path / name, "--lang", language)
    assert run("collection", "import", tmp_path / name).exit_code == 0
    assert run("collection", "list").stdout == before


def test_the_collection_becomes_a_list_that_allows_only_what_is_owned(run, tmp_path):
    run("collection", "add", "7 Effect Veiler", "Raigeki")
    run("collection", "export", tmp_path / "owned.lflist.conf")
    lines = (tmp_path / "owned.lflist.conf").read_text().splitlines()
    assert lines[2:] == ["$whitelist", "97268402 3 --Effect Veiler", "12580477 1 --Raigeki"]


def test_missing_points_at_a_row_that_might_be_the_card(run, tmp_path):
    (tmp_path / "binder.csv").write_text("Name,Quantity\nRaigeki,1\nEffect Veil ultra,3\n")
    run("collection", "import", tmp_path / "binder.csv")
    assert f"might be {VEILER}" in run("collection", "missing", "swordsoul").stderr
