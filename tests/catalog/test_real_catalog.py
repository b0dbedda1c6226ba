"""The merged catalog and the shipped lists, against the answer keys."""

import csv
from collections import Counter
from datetime import date

import pytest

from deckcheck.app.workspace import Workspace
from deckcheck.catalog import facts, open_catalog
from deckcheck.legality.regulation import Standing
from deckcheck.upkeep.corrections import tables
from deckcheck.upkeep.starter import starter_table
from tests.paths import SHARED, TOPS

pytestmark = [pytest.mark.realdata, pytest.mark.usefixtures("full_catalog")]


def key(name):
    with (SHARED / "facts" / name).open(encoding="utf-8") as file:
        return list(csv.DictReader(file, delimiter="\t", quoting=csv.QUOTE_NONE))


@pytest.fixture
def catalog(home):
    return open_catalog(home)


def test_every_artwork_leads_to_its_card(catalog):
    pairs = {int(row["alt_passcode"]): int(row["main_passcode"]) for row in key("cards/alt_art.tsv")}
    assert catalog.main_passcodes(pairs) == pairs


def test_only_a_name_that_always_holds_is_shared(catalog):
    members = {
        int(row["member_passcode"]): row["group_name"]
        for row in key("cards/treated_as.tsv")
        if row["group_passcode"]
    }
    assert {passcode: catalog.by_passcode(passcode).shared_name for passcode in members} == members
    others = [
        catalog.by_passcode(int(row["passcode"]))
        for row in key("cards/not_treated_as.tsv")
        if row["passcode"]
    ]
    assert [
        card.name
        for card in others
        if card.shared_name not in ("", card.name) and card.passcode not in members
    ] == []


def test_no_token_skill_or_prize_is_playable(catalog):
    rows = [row for row in key("cards/never_in_deck.tsv") if row["id"]]
    assert [
        row["name"] for row in rows if (card := catalog.by_passcode(int(row["id"]))) and card.playable
    ] == []


@pytest.mark.parametrize("name", ["goat", "edison"])
def test_frozen_pools(name):
    regulation = Workspace(name, date(2026, 10, 24)).regulation()
    cards = [card for letter in "aeiou7" for card in regulation.catalog.containing(letter)]
    expected = set(map(int, (SHARED / f"facts/cards/{name}-pool.txt").read_text().split()))
    assert {card.passcode for card in cards if regulation.standing(card) is Standing.IN} == expected


@pytest.mark.parametrize("name", ["tcg", "ocg", "master-duel"])
def test_replaying_a_history_gives_every_published_count(name):
    history = Workspace(name, date(2026, 10, 24)).regulation().limits.history
    for row in key("banlists/lists.tsv"):
        if row["format"] == name:
            counts = Counter(history.on(date.fromisoformat(row["effective"])).values.values())
            assert [counts[0], counts[1], counts[2]] == [
                int(row[each]) for each in ("forbidden", "limited", "semi_limited")
            ]


@pytest.mark.parametrize(
    ("name", "passcodes"),
    [
        ("Tornado", [61068510]),
        ("Doppelganger", [66395299]),
        ("Division!", [30548775]),
        ("Rai-Mei", [63223467]),
        ("rai mei", [56260110, 63223467]),
        ("Magische Hand", [22530212, 62793020]),
        ("灰流うらら", [14558127]),
        ("ASCHENBLUTE & FREUDIGER FRUHLING", [14558127]),
        ("live twin ki-sikil", [36326160]),
        ("Maliss <P> Dormouse", [32061192]),
        ("The Fallen & The Virtuous", [30271097]),
        ("RA01-FR008", [14558127]),
        ("", []),
        ("83764719", [83764718]),
    ],
)
def test_lookup(catalog, name, passcodes):
    assert sorted(card.passcode for card in catalog.lookup(name)) == passcodes


@pytest.mark.parametrize(("name", "file"), [("hat", "HAT"), ("tengu", "Tengu.Plant")])
def test_time_wizard_pools_and_lists_are_those_of_their_whitelists(name, file):
    day = date(2026, 10, 24)
    ours = Workspace(name, day).regulation()
    theirs = Workspace(name, day, banlist=str(SHARED / f"data/time-wizard/{file}.lflist.conf")).regulation()
    cards = {card for letter in "aeiouxy7" for card in ours.catalog.containing(letter) if card.playable}
    pool = {card.key for card in cards if ours.standing(card) is Standing.IN}
    assert pool == set(theirs.limits.values)
    assert {key for key in pool if ours.limits.value(key) != theirs.limits.value(key)} == set()


def test_the_corrections_are_current(home):
    evidence = (
        SHARED / f"facts/cards/{name}.tsv.xz" for name in ("master_duel_first_seen", "prerelease_ids")
    )
    for name, table in tables(home, TOPS, *evidence).items():
        assert table == (facts.DATA / f"{name}.tsv").read_text(encoding="utf-8")


def test_the_starter_index_is_current(home):
    assert starter_table(home / "catalog.sqlite") == (facts.DATA / "starter.tsv").read_text(encoding="utf-8")
