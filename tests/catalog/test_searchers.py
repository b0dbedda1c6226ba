import pytest

from tests.catalog.quills import CALL, ELDER, LURE, SCOUT, SIGIL, SWING

pytestmark = pytest.mark.usefixtures("with_quills")


@pytest.fixture
def show(run, tmp_path):
    def show(main, *options, side=()):
        path = tmp_path / "deck.ydk"
        path.write_text("\n".join(map(str, ["#main", *main, "#extra", "!side", *side])))
        return run("show", path, "--date", "2026-10-24", *options)

    return show


def finds(result):
    rows = result.stdout.partition("Finds in the Main Deck")[2].splitlines()[2:]
    return {searcher: targets.strip() for searcher, _, targets in (row.partition("  ") for row in rows)}


def test_each_searcher_is_listed_with_what_it_finds(show):
    assert finds(show([SCOUT, CALL, ELDER, SWING, LURE, SIGIL], "--searches")) == {
        "Quill Scout": "Quill Call",
        "Quill Call": "Quill Scout; Quill Swinger",
        "Quill Swinger": "Quill Scout; Grand Quill Elder",
        "Fish Whistle": "Nothing",
        "Odd Sigil": "Nothing known",
    }


@pytest.mark.parametrize(
    ("main", "side", "is_warned"),
    [
        ([CALL, ELDER], [], True),
        ([SWING], [], True),
        ([SWING, SWING], [], False),
        ([CALL, SCOUT], [], False),
        ([CALL, ELDER], [SCOUT], False),
        ([CALL, ELDER, 12345678], [], False),
        ([SIGIL, ELDER], [], False),
    ],
)
def test_a_searcher_is_warned_of_only_if_it_surely_finds_nothing(show, main, side, is_warned):
    assert ("nothing for it to find" in show(main, side=side).stderr) is is_warned


def test_a_card_with_no_text_is_said_to_be_left_out(show):
    assert "for want of their text: 12345678" in show([CALL, 12345678], "--searches").stderr


def test_with_no_text_at_all_the_list_is_an_error(show, home):
    (home / "catalog.sqlite").unlink()
    assert show([14558127]).exit_code == 0
    result = show([14558127], "--searches")
    assert (result.exit_code, "deckcheck update" in result.stderr) == (2, True)
