import csv
import json
import lzma

import pytest

from deckcheck.core.deck import Going
from deckcheck.siding.fifteen.wishes import Wish, Wishes, paired
from tests.paths import SAMPLES, SHARED


def test_a_short_name_goes_with_the_only_matchup_that_it_fits():
    theirs = ["Tenpai Dragon", "Snake-Eye", "Snake-Eye Fire King", "Fire King"]
    assert paired(["tenpai", "snake eye", "Fire", "Yummy"], theirs) == {
        "tenpai": "Tenpai Dragon",
        "snake eye": "Snake-Eye",
    }


def test_the_matchups_met_become_the_shares():
    wishes = Wishes([Wish(name, going, 25, 6, {}) for name in ("Yummy", "Maliss") for going in Going])
    assert wishes.with_shares({"yummy": 0.75, "Ryzeal": 0.25}).shares() == {
        "Yummy": 0.75,
        "Ryzeal": 0.25,
        "Maliss": 0,
    }


def test_an_unreadable_list_is_told_and_stops_nothing(run, saved, tmp_path):
    (field := tmp_path / "field").mkdir()
    (field / "a.ydk").write_bytes(b"\x89PNG\r\n\x1a\n")
    assert run("side", "opponents", saved, "--field", field).exit_code == 2
    (field / "b.json").write_bytes((SAMPLES / "swordsoul.json").read_bytes())
    result = run("side", "opponents", saved, "--field", field)
    assert "1 list of the field could not be read" in result.stderr
    assert "100% of the field, 1 list" in result.stdout


def test_a_kept_event_is_a_field(run, saved):
    run("event", "new", "Regional", "--date", "2026-10-24")
    assert "no list" in run("side", "opponents", saved, "--field", "event:Regional").stderr
    run("event", "add", "Regional", SAMPLES / "swordsoul.json", SAMPLES / "before-the-october-list.ydk")
    assert "2 lists" in run("side", "opponents", saved, "--field", "event:Regional").stdout
    assert run("side", "opponents", saved, "--field", "event:Other").exit_code == 2


def test_the_other_decks_keep_their_plans_in_another_language(run, saved):
    run("side", "plan", saved, "Other decks", "--going", "first")
    printed = run("side", "opponents", saved, "--field", SAMPLES / "event.csv", "--lang", "fr").stdout
    assert ("Other decks" in printed, "Autres decks" in printed) == (True, False)


def test_shares_come_from_one_place(run, saved):
    result = run("side", "audit", saved, "--met", "--share", "Yummy=3")
    assert (result.exit_code, "only one of" in result.stderr) == (2, True)


@pytest.mark.realdata
@pytest.mark.usefixtures("full_catalog")
def test_first_values_make_sense_to_a_player(run, tmp_path):
    (field := tmp_path / "field").mkdir()
    with lzma.open(SHARED / "data/tops/tops.tsv.xz", "rt", encoding="utf-8") as file:
        rows = [row for row in csv.DictReader(file, delimiter="\t") if row["format"] == "tcg"]
    for archetype, count in {"Labrynth": 6, "Maliss": 8, "Tenpai Dragon": 6}.items():
        for at, row in enumerate([row for row in rows if row["archetype"] == archetype][:count]):
            (field / f"{archetype}-{at}.txt").write_text(row["ydke"])
    deck, out, options = (
        field / "Maliss-0.txt",
        tmp_path / "wishes.json",
        ("--field", field, "--date", "2025-02-01"),
    )
    run("deck", "import", SAMPLES / "swordsoul.json")
    run("deck", "add", "Swordsoul", "Droll & Lock Bird", "Artifact Lancea", "Cosmic Cyclone", "--side")
    assert run("side", "wishes", "Swordsoul", "-o", out, *options).exit_code == 0
    columns = [each for each in json.loads(out.read_text())["matchups"] if each["going"] == "second"]

    def best_against(card):
        best = max(columns, key=lambda each: each["values"][card])
        return best["matchup"].split()[0], best["reasons"][card].split(" (")[0]

    assert best_against("Droll & Lock Bird") == ("Tenpai", "It hits cards that search")
    assert best_against("Artifact Lancea") == ("Maliss", "It hits cards that need to banish")
    assert best_against("Cosmic Cyclone") == ("Labrynth", "It hits Traps and Spells that stay on the field")
    remarks = json.loads(run("side", "audit", deck, "--json", *options).stdout)["remarks"]
    assert (remarks[0]["matchups"], remarks[0]["share"]) == (["Maliss"], 0.4)
    assert "Likely to come in against you" in run("side", "opponents", deck, "lab", *options).stdout
