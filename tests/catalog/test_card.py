import json

import pytest

from deckcheck.core.schema import validate
from deckcheck.core.text import fold


def found(run, *query):
    return validate(json.loads(run("card", *query, "--json", "--date", "2026-10-24").stdout), "card")["cards"]


@pytest.mark.parametrize(
    "query", ["14558127", "014558128", "12950", "ASH BLOSSOM & JOYOUS SPRING", "floraison de cendres"]
)
def test_a_card_is_found_by_passcode_konami_id_or_name(run, query):
    assert [card["passcode"] for card in found(run, query)] == [14558127]


def test_a_card_has_a_status_in_each_format(run):
    assert found(run, "pot", "de", "cupidite")[0]["status"] == {
        "hat": "Forbidden",
        "tengu": "Forbidden",
        "speed": "Not in the pool",
        "tcg": "Forbidden",
        "traditional": "Limited",
        "ocg": "Forbidden",
        "master-duel": "Forbidden",
        "genesys": "20 points",
        "goat": "Limited",
        "edison": "Forbidden",
    }


def test_the_terminal_shows_what_the_card_is(run):
    shown = run("card", "14558127", "--lang", "fr", "--date", "2026-10-24").stdout
    assert shown.startswith("Floraison de Cendres et Joyeux Printemps\n")
    assert "Tuner Effect Monster · FIRE Zombie · Level 3 · ATK 0 / DEF 1800" in run("card", "14558127").stdout


def test_a_former_name_is_found_and_said_to_be_one(run):
    result = run("card", "Crush Card", "--json")
    assert "former name" in result.stderr


def test_a_name_far_from_any_gets_suggestions_and_no_card(run):
    result = run("card", "Pot of Greedily")
    assert (result.exit_code, result.stdout) == (2, "")
    assert "Did you mean Pot of Greed" in result.stderr


@pytest.mark.parametrize(
    ("one", "other"),
    [
        ("Live☆Twin", "live twin"),
        ("Harpie’s", "HARPIE'S"),
        ("Cœur Étoilé", "coeur etoile"),
        ("ＨＥＲＯ", "hero"),
    ],
)
def test_names_fold_alike(one, other):
    assert fold(one) == fold(other)


def test_voiced_kana_stay_apart():
    assert fold("ガード") != fold("カード")
