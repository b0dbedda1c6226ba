import json
import os
from datetime import date
from threading import Thread

import pytest
from click.testing import CliRunner

import deckcheck
from deckcheck.cli.main import deckcheck as command
from tests.decks import padded, ydk
from tests.paths import SAMPLES

LEGAL, ILLEGAL = SAMPLES / "blue-eyes.ydk", SAMPLES / "before-the-october-list.ydk"


def test_the_report_gives_the_verdict_the_rules_the_counts_and_each_fix(run):
    assert run("check", ILLEGAL, "--date", "2026-10-24").stdout.splitlines() == [
        "ILLEGAL  before-the-october-list",
        "TCG on 2026-10-24 · TCG list of 2026-10-19",
        "Main 40 · Extra 15 · Side 15",
        "",
        "2 problems to fix",
        "  ✗ Droll & Lock Bird is Limited since 2026-10-19: 2 copies (2 Main). Remove 1.",
        "  ✗ Called by the Grave is Forbidden since 2026-10-19: 1 copy (1 Main). Remove it.",
    ]


def test_card_names_follow_the_language(run):
    assert "Pot de Cupidité est Interdite" in run("check", SAMPLES / "broken.ydk", "--lang", "fr").stdout


@pytest.mark.parametrize(("no_color", "is_coloured"), [(None, True), ("1", False)])
def test_no_color_is_respected(no_color, is_coloured):
    result = CliRunner().invoke(command, ["check", str(LEGAL)], color=True, env={"NO_COLOR": no_color})
    assert ("\x1b[" in result.stdout) is is_coloured


def test_users_text_cannot_steer_the_terminal():
    deck = json.dumps({"version": 1, "name": "\x1b]0;x\x07\nLEGAL", "main": [{"name": "Pot of Gred\x1b[2J"}]})
    result = CliRunner().invoke(command, ["check", "-"], input=deck, color=True)
    assert r"\x1b]0;x\x07\nLEGAL" in result.stdout
    assert "\x1b[2J" not in result.stdout


@pytest.mark.parametrize(
    ("decks", "code"),
    [([LEGAL], 0), ([LEGAL, "-"], 3), (["-", ILLEGAL], 1), (["missing.ydk", ILLEGAL, "-"], 2)],
)
def test_the_worst_deck_decides_the_exit_code_and_all_are_reported(run, decks, code):
    result = run("check", *decks, "--json", "--date", "2026-10-24", stdin=ydk(padded(999)))
    assert (result.exit_code, len(json.loads(result.stdout)["decks"])) == (code, len(decks))


def test_a_check_stores_nothing(run, home):
    run("check", LEGAL)
    assert not home.exists()


def test_the_python_api_gives_what_the_json_does(run):
    (printed,) = json.loads(run("check", ILLEGAL, "--json", "--date", "2026-10-24").stdout)["decks"]
    assert deckcheck.check(ILLEGAL, date=date(2026, 10, 24)) == printed
    with pytest.raises(deckcheck.DeckcheckError, match="no format"):
        deckcheck.check(LEGAL, format="rush")


@pytest.mark.skipif(not hasattr(os, "mkfifo"), reason="this system has no named pipes")
def test_a_deck_may_come_from_a_named_pipe(run, tmp_path):
    os.mkfifo(pipe := tmp_path / "pipe")
    Thread(target=pipe.write_text, args=[ydk()], daemon=True).start()
    assert run("check", pipe, "--date", "2026-10-24").stdout.startswith("LEGAL")


def test_slips_of_usage_say_what_to_type(run, tmp_path):
    assert 'Did you mean "check"?' in run("chek").stderr
    assert "deckcheck check DECK" in run("my.ydk").stderr
    assert "it is a folder" in run("show", tmp_path).stderr
