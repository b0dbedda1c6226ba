"""Which language is spoken, and what programs read whatever it is."""

import json

import pytest

from deckcheck.cli import language
from tests.paths import SAMPLES

CHECK = ("check", SAMPLES / "before-the-october-list.ydk", "--date", "2026-10-24")


def first_word(result):
    return result.stdout.split()[0]


def test_the_flag_beats_the_environment_which_beats_the_saved_choice(run, monkeypatch):
    assert first_word(run(*CHECK)) == "ILLEGAL"
    run("config", "lang", "fr")
    assert first_word(run(*CHECK)) == "ILLÉGAL"
    monkeypatch.setenv("DECKCHECK_LANG", "en")
    assert first_word(run(*CHECK)) == "ILLEGAL"
    assert first_word(run(*CHECK, "--lang=fr")) == first_word(run("--lang", "fr", *CHECK)) == "ILLÉGAL"


@pytest.mark.parametrize(("is_terminal", "expected"), [(True, "fr"), (False, "en")])
def test_the_system_s_language_counts_on_a_terminal_only(monkeypatch, is_terminal, expected):
    monkeypatch.setenv("LANGUAGE", "fr_CA:en")
    monkeypatch.setattr("sys.platform", "linux")
    monkeypatch.setattr("sys.stdout.isatty", lambda: is_terminal)
    assert language.reader_language([]) == expected


def test_json_changes_only_for_the_flag_itself(run):
    english = run(*CHECK, "--json").stdout
    run("config", "lang", "fr")
    assert run(*CHECK, "--json").stdout == english
    finding = json.loads(run(*CHECK, "--json", "--lang", "fr").stdout)["decks"][0]["findings"][0]
    assert "is Limited" in finding["message"]
    assert "Limitée" in finding["translation"]


def test_a_language_with_no_messages_gets_english_prose(run):
    result = run(*CHECK, "--lang", "de")
    assert first_word(result) == "ILLEGAL"
    assert "is Limited since" in result.stdout


def test_help_and_usage_errors_are_translated(run):
    assert "Utilisation" in run("deck", "add", "--help", "--lang", "fr").stdout
    refusal = run("deck", "add", "--lang", "fr")
    assert (refusal.exit_code, "Argument manquant" in refusal.stderr) == (2, True)


def test_a_revision_is_told_in_the_language_of_whoever_reads_it(run):
    run("deck", "new", "d", "--lang", "fr")
    run("deck", "add", "d", "Pot de Cupidité", "--lang", "fr")
    assert "Added 1 Pot of Greed to the Main Deck" in run("deck", "log", "d").stdout
    assert "1 Pot de Cupidité" in run("deck", "log", "d", "--lang", "fr").stdout


def test_the_saved_format_is_for_decks_that_have_none(run):
    goats = SAMPLES / "goat-control.ydk"
    assert run("config", "format", "goat").stdout == "format = goat\n"
    assert run("config", "format").stdout == "goat\n"
    assert (run("check", goats).exit_code, run("check", goats, "-f", "tcg").exit_code) == (0, 1)
    run("config", "format", "--unset")
    assert run("check", goats).exit_code == 1


@pytest.mark.parametrize(
    "choice", [("lang", "xx"), ("region", "mars"), ("format", "nope"), ("colour", "red")]
)
def test_a_choice_that_cannot_be_used_is_not_saved(run, choice):
    assert run("config", *choice).exit_code == 2
    assert run("config").stdout.count("(not set)") == 3


def test_damaged_preferences_are_named(run, home):
    home.mkdir()
    (home / "preferences.json").write_text("[")
    result = run(*CHECK)
    assert (result.exit_code, "preferences.json" in result.stderr) == (2, True)
