"""`deck add`, `remove`, `tag` and `goal`."""

import pytest

from deckcheck.core.deck import Section
from tests.decks import ASH_OTHER_ART
from tests.library.saved import ASH, DAY, NIBIRU, SAMPLE, VEILER, cards, opened, tags

pytestmark = pytest.mark.usefixtures("swordsoul")


def test_an_illegal_edit_is_saved_and_says_what_it_did(run):
    added = run("deck", "add", "swordsoul", "Pot of Greed", *DAY)
    assert (added.exit_code, cards("swordsoul")["Pot of Greed"]) == (0, 1)
    assert "Now ILLEGAL (was legal)" in added.stdout
    assert "Pot of Greed is Forbidden" in added.stdout
    removed = run("deck", "remove", "swordsoul", "greed", *DAY)
    assert "Now LEGAL (was illegal)" in removed.stdout
    assert "Fixed: Pot of Greed is Forbidden" in removed.stdout


def test_a_cards_type_picks_its_section(run):
    run("deck", "add", "swordsoul", "Link Spider", "-n", 2)
    run("deck", "add", "swordsoul", "Link Spider", "--side")
    run("deck", "remove", "swordsoul", "Link Spider")
    assert [cards("swordsoul", section).get("Link Spider") for section in Section] == [None, 1, 1]


def test_an_artwork_is_kept_and_counts_as_its_card(run):
    assert "limit is 3" in run("deck", "add", "swordsoul", ASH_OTHER_ART, *DAY).stdout
    ashes = [(entry.passcode, entry.copies) for entry in opened("swordsoul").main if entry.card.name == ASH]
    assert ashes == [(14558127, 3), (ASH_OTHER_ART, 1)]


def test_a_card_that_moves_to_the_side_keeps_its_tags(run):
    run("deck", "remove", "swordsoul", VEILER, "-n", 3)
    run("deck", "add", "swordsoul", VEILER, "--side")
    assert tags("swordsoul")[VEILER] == {"handtrap"}


def test_another_format_judges_an_edit_and_is_not_saved(run):
    assert "Goat" in run("deck", "remove", "swordsoul", "veiler", "-f", "goat", *DAY).stdout
    assert opened("swordsoul").format == "tcg"


@pytest.mark.parametrize(
    ("command", "advice"),
    [
        (["add", "swordsoul", "Effect Veilerette"], "Did you mean Effect Veiler"),
        (["add", "swordsoul", " "], "Give a name"),
        (["add", "swordsoul", VEILER, "-n", 999_999_999], "10,000 cards"),
        (["add", "swordsoul", VEILER, "-n", 0], "x>=1"),
        (["add", "swordsoul", VEILER, "-f", "nonsense"], "no format"),
        (["add", "swordsoul@1", VEILER], "Leave out @1"),
        (["add", SAMPLE, VEILER], "deck import"),
        (["remove", "swordsoul", VEILER, "-n", 4], "only 3 copies"),
        (["remove", "swordsoul", NIBIRU], "Add --side"),
        (["remove", "swordsoul", VEILER, "--side"], "Leave out --side"),
        (["remove", "swordsoul", "tenyi"], "Type more"),
        (["remove", "swordsoul", "Pot of Greed"], "has no"),
        (["tag", "swordsoul", "ash", "hand trap"], "cannot be a tag"),
        (["tag", "swordsoul", "ash", "brick", "--remove"], "Its tags: handtrap and once"),
        (["goal", "swordsoul", "g", "startr"], 'Did you mean "starter"'),
        (["goal", "swordsoul", "g", "--remove"], 'Its goals: "opens"'),
    ],
)
def test_a_bad_edit_says_what_to_do_and_saves_nothing(run, command, advice):
    result = run("deck", *command)
    assert result.exit_code == 2
    assert advice in result.stderr
    assert "no such revision" in run("side", "list", "swordsoul@2").stderr


def test_tags_are_added_shown_and_removed(run):
    run("deck", "tag", "swordsoul", "veiler", "HANDTRAP", "lumière,tuner")
    assert tags("swordsoul")[VEILER] == {"handtrap", "lumière", "tuner"}
    assert "handtrap, lumière, tuner" in run("deck", "tag", "swordsoul").stdout
    run("deck", "tag", "swordsoul", "veiler", "Tuner", "--remove")
    assert tags("swordsoul")[VEILER] == {"handtrap", "lumière"}
    run("deck", "tag", "swordsoul", "veiler", "--remove")
    assert VEILER not in tags("swordsoul")


def test_goals_are_saved_in_english_shown_and_removed(run):
    french = str(next(card for card in opened("swordsoul", "fr").copies() if card.name == VEILER))
    assert french != VEILER
    run("deck", "goal", "swordsoul", "voile", f'"{french}"', "--lang", "fr")
    assert opened("swordsoul").goals["voile"] == f'"{VEILER}"'
    assert "starter + extender" in run("deck", "goal", "swordsoul").stdout
    assert 'Goal "voile"' in run("deck", "remove", "swordsoul", "veiler", "-n", 3).stderr
    run("deck", "goal", "swordsoul", "Voile", "--remove")
    assert opened("swordsoul").goals == opened(SAMPLE).goals


@pytest.mark.parametrize("name", ["Time Wizard", "Red-Eyes Black Dragon", "Dark Magician Girl"])
def test_a_card_that_the_starter_lacks_is_not_taken_for_one_with_a_longer_name(run, name):
    for refused in (run("deck", "add", "swordsoul", name), run("collection", "add", name)):
        assert (refused.exit_code, "deckcheck update" in refused.stderr) == (2, True)
    assert "Only the starter index" in run("card", name).stderr


def test_a_card_of_the_deck_is_removed_by_the_words_that_add_it(run):
    run("deck", "add", "swordsoul", "ryzeal ice")
    assert "Removed 1 Ice Ryzeal" in run("deck", "remove", "swordsoul", "ryzeal ice").stdout


def test_a_card_named_twice_is_not_moved_there_and_back(run):
    assert run("deck", "move", "swordsoul", "nibiru", "nibiru").exit_code == 0
    assert (cards("swordsoul")[NIBIRU], cards("swordsoul", Section.SIDE)[NIBIRU]) == (2, 1)


def test_a_swap_says_when_the_new_card_goes_elsewhere(run):
    swapped = run("deck", "swap", "swordsoul", "veiler", "Link Spider")
    assert "in the Main Deck for 1 Link Spider in the Extra Deck" in swapped.stdout
