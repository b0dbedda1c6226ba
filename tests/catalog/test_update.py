import json
import lzma
import sqlite3
from contextlib import closing
from datetime import date

import pytest

from deckcheck.catalog import download, open_catalog
from deckcheck.catalog.sources import CATALOGS
from deckcheck.catalog.writing import store
from tests.catalog.services import (
    BABEL,
    EDOPRO,
    INVENTED,
    LIST,
    LISTING,
    MAPPINGS,
    PRODECK,
    PRODECK_VERSION,
    SETS,
    YAML_YUGI,
    cdb,
    prodeck,
    yaml_yugi,
)
from tests.decks import DARK_MAGICIAN, POT_OF_GREED, checked, codes, padded, ydk
from tests.paths import CARD_SETS, FULL_CATALOGS, SHARED

SALT = INVENTED[0]


def test_a_new_championship_prize_is_told_by_its_text(update, services, home):
    document = json.loads(prodeck([80000100, 80000200]))
    for card, extra in zip(document["data"], [{}, {"banlist_info": {"ban_tcg": "Forbidden"}}], strict=True):
        card |= {"desc": "You win the Match.", **extra}
    services.files[PRODECK] = json.dumps(document).encode()
    update()
    assert [open_catalog(home).by_passcode(each).playable for each in (80000100, 80000200)] == [False, True]


@pytest.mark.smoke
def test_the_three_catalogs_merge(update, home):
    update()
    catalog = open_catalog(home, "fr")
    names = ["70000101", "70000102", "塩70000100", "test-fr000", "salt & pepper 70000100"]
    (card,) = {catalog.find(name) for name in names}
    assert (card.passcode, str(card), card.releases["tcg"].latest) == (
        SALT,
        "Sel et Poivre 70000100",
        date(2020, 1, 1),
    )
    assert catalog.by_passcode(POT_OF_GREED).name == "Pot of Greed"


@pytest.mark.smoke
def test_the_command_uses_the_mirror_and_exits_2_if_a_source_fails(run, services):
    del services.files[EDOPRO]
    result = run("update", "--mirror", services.url)
    assert result.exit_code == 2
    assert "EDOPro: 127.0.0.1" in result.stderr
    assert "(without EDOPro)" in result.stdout


@pytest.mark.smoke
def test_what_has_not_changed_is_not_sent_again(update, services):
    services.files[PRODECK_VERSION] = b'[{"database_version": "1.0"}]'
    update()
    services.answers.clear()
    outcomes = update()
    assert {outcomes[source].message for source in CATALOGS} == {"unchanged"}
    assert [answer for answer in services.answers if answer[0] in (PRODECK, YAML_YUGI, EDOPRO)] == [
        (YAML_YUGI, 304),
        (EDOPRO, 304),
    ]


@pytest.mark.parametrize("faults", [[503, 500], ["stall"]])
@pytest.mark.smoke
def test_a_passing_fault_is_tried_again(update, services, monkeypatch, faults):
    monkeypatch.setattr(download, "TIMEOUTS", (5, 0.4))
    services.faults[YAML_YUGI] = faults
    assert update()["YAML Yugi"].message == "3 records read"


@pytest.mark.parametrize(
    ("path", "subject", "body", "faults"),
    [
        (PRODECK, "YGOPRODeck", prodeck([*INVENTED, 70000400]), ["cut"]),
        (PRODECK, "YGOPRODeck", prodeck()[:-40], []),
        (PRODECK, "YGOPRODeck", prodeck(INVENTED[1:2]), []),
        (PRODECK, "YGOPRODeck", b'{"data": []}', []),
        (PRODECK, "YGOPRODeck", b'{"data": [{"id": "x"}]}', []),
        (PRODECK, "YGOPRODeck", b'{"error": "No card"}', [400]),
        (YAML_YUGI, "YAML Yugi", b"", []),
        (YAML_YUGI, "YAML Yugi", b"[1, 2]", []),
        (YAML_YUGI, "YAML Yugi", b"<html>Log in to the network</html>", []),
        (YAML_YUGI, "YAML Yugi", b"[]", [500, 500, 500]),
        (EDOPRO, "EDOPro", cdb()[:5000], []),
    ],
    ids=lambda value: "",
)
def test_a_bad_download_leaves_the_old_data_whole(update, services, home, path, subject, body, faults):
    update()
    before = store.load(home / "catalog.sqlite")
    services.files[path], services.faults[path] = body, faults
    outcomes = update()
    assert [source for source in CATALOGS if outcomes[source].is_failure] == [subject]
    assert store.load(home / "catalog.sqlite") == before


@pytest.mark.smoke
def test_an_interrupted_update_leaves_the_old_catalog_and_no_draft(update, services, home, monkeypatch):
    update()
    services.files[PRODECK] = prodeck([*INVENTED, 70000400])
    before = (home / "catalog.sqlite").read_bytes()

    def interrupt(records):
        raise KeyboardInterrupt

    monkeypatch.setattr(store, "_pack", interrupt)
    with pytest.raises(KeyboardInterrupt):
        update()
    assert (home / "catalog.sqlite").read_bytes() == before
    assert not list(home.glob(".*"))


def test_a_damaged_catalog_is_reported_and_made_again(run, update, home):
    home.mkdir()
    (home / "catalog.sqlite").write_bytes(b"not a database" * 100)
    assert "Run `deckcheck update`" in run("card", "1").stderr
    update()
    assert run("card", SALT).exit_code == 0


def test_a_newer_catalog_is_refused_untouched(run, update, home, tmp_path):
    update()
    with closing(sqlite3.connect(home / "catalog.sqlite")) as database:
        database.execute("PRAGMA user_version = 99")
    before = (home / "catalog.sqlite").read_bytes()
    (tmp_path / "cards.cdb").write_bytes(cdb())
    assert "newer deckcheck" in run("update", "--from", tmp_path / "cards.cdb").stderr
    assert (home / "catalog.sqlite").read_bytes() == before


def test_an_edopro_folder_is_read_whole(run, home, tmp_path):
    files = {
        "expansions/cards.cdb": cdb(),
        "expansions/cards-rush.cdb": cdb((160000001, "Dark Magician", 0, 0x200)),
        "expansions/goat.cdb": cdb((504700001, "Salt (GOAT)", SALT, 8)),
        "repositories/delta/cards.delta.cdb": cdb((SALT, "Just Salt", 0, 2), (70000900, "Sea Salt", SALT, 2)),
        "repositories/delta/mappings.json": json.dumps({"mappings": [[101000001, SALT]]}).encode(),
    }
    for name, content in files.items():
        (tmp_path / "edopro" / name).parent.mkdir(parents=True, exist_ok=True)
        (tmp_path / "edopro" / name).write_bytes(content)
    assert run("update", "--from", tmp_path / "edopro").exit_code == 0
    catalog = open_catalog(home)
    assert {catalog.by_passcode(passcode).name for passcode in (101000001, 504700001, 70000102)} == {
        "Just Salt"
    }
    assert catalog.by_passcode(70000900).shared_name == "Just Salt"
    assert (catalog.by_passcode(160000001).playable, catalog.find("Dark Magician").passcode) == (
        False,
        DARK_MAGICIAN,
    )


def test_a_catalog_without_dates_cannot_vouch_for_the_past(run, tmp_path):
    (tmp_path / "cards.json.xz").write_bytes(lzma.compress(yaml_yugi()))
    (tmp_path / "cardinfo.json").write_bytes(prodeck())
    run("update", "--from", tmp_path / "cards.json.xz")
    assert codes(checked(run, ydk(padded(SALT)), day="2021-01-01")) == ["pool-unknown"]
    result = run("update", "--from", tmp_path / "missing", "--from", tmp_path / "cardinfo.json")
    assert (result.exit_code, codes(checked(run, ydk(padded(SALT)), day="2021-01-01"))) == (2, [])


def test_pre_release_cards_and_mappings_are_downloaded(update, services, home):
    names = [
        "cards.cdb",
        "prerelease-test.cdb",
        "prerelease-cards-rush.cdb",
        "prerelease-test-unofficial.cdb",
    ]
    services.files |= {
        LISTING: json.dumps([{"name": name} for name in names]).encode(),
        BABEL.format(names[1]): cdb((109000001, "Fan's Salt", 0, 0x101), (109000002, "Sugar", 0, 0x101)),
        MAPPINGS: json.dumps({"mappings": [[109000001, SALT]]}).encode(),
    }
    update()
    catalog = open_catalog(home)
    assert [catalog.by_passcode(each).passcode for each in (109000001, 109000002)] == [SALT, 109000002]
    assert not [path for path, _ in services.answers if "rush" in path or "unofficial" in path]
    again = update()
    assert (again[names[1]].message, again["EDOPro mappings"].message, "Catalog" in again) == (
        "unchanged",
        "unchanged",
        False,
    )


def test_a_version_just_announced_does_not_vouch_for_the_download(update, services):
    services.files[PRODECK_VERSION] = b'[{"database_version": "2.0", "last_update": "2027-01-19 10:00:00"}]'
    update()
    services.files[PRODECK] = prodeck([*INVENTED, 70000400])
    assert update()["YGOPRODeck"].message == "4 records read"


@pytest.mark.parametrize(
    "odd", [{"id": "x"}, {"name": 5}, {"id": 10**30}, {"card_sets": [{"set_code": None}]}]
)
@pytest.mark.smoke
def test_an_odd_record_costs_only_itself(update, services, odd):
    document = json.loads(prodeck())
    document["data"][1] |= odd
    document["data"][2]["misc_info"][0]["ocg_date"] = "0000-00-00"
    services.files[PRODECK] = json.dumps(document).encode()
    outcomes = update()
    assert outcomes["YGOPRODeck"].message == "2 records read"
    assert "number 2" in outcomes["Warning: YGOPRODeck"].message


@pytest.mark.realdata
def test_the_real_snapshots_download(run, home, update, services, real_folder, monkeypatch):
    # Their texts are read for `real_folder`, which takes half a minute.
    monkeypatch.setattr(store.keeping, "add_to", lambda stored, connection: None)
    for path, packed in zip((PRODECK, YAML_YUGI, EDOPRO), FULL_CATALOGS, strict=True):
        services.files[path] = (real_folder / packed.stem).read_bytes()
    services.files[SETS] = CARD_SETS.read_bytes()
    days = {"tcg": "2026-05-18", "ocg": "2026-07-01", "master-duel": "2026-08-05", "genesys": "2026-11-28"}
    for name, day in days.items():
        services.files[LIST.format(name, "current")] = (
            SHARED / f"data/feed/{name}/{day}.vector.json"
        ).read_bytes()
    services.files[LIST.format("genesys", "upcoming")] = (
        SHARED / "data/feed/genesys/2026-08-22.vector.json"
    ).read_bytes()
    outcomes = update()
    assert [subject for subject, each in outcomes.items() if each.is_failure] == ["upcoming genesys list"]
    assert {outcomes[f"current {name} list"].message.partition(";")[0] for name in days} == {
        "the feed is behind"
    }
    assert open_catalog(home).find("Red-Eyes B. Dragon").name == "Red-Eyes Black Dragon"
    assert checked(run, ydk(), day="2026-12-01")["banlist"] == "2026-11-11"
