"""An update cannot hurt: not when it fails, is killed, meets another, or finds its files damaged."""

import os
import sqlite3
import subprocess
import sys
from contextlib import closing
from pathlib import PurePosixPath, PureWindowsPath

import pytest
from filelock import FileLock

from deckcheck.catalog import download, open_catalog
from deckcheck.catalog.database import read_only_uri
from deckcheck.catalog.sources import CATALOGS
from deckcheck.catalog.writing import store
from tests.catalog.services import INVENTED, YAML_YUGI, cdb, prodeck, yaml_yugi
from tests.decks import checked, ydk


def spoil(home, statement):
    with closing(sqlite3.connect(home / "catalog.sqlite")) as database, database:
        database.execute(statement)


def test_a_first_update_that_fails_leaves_the_starter_index(run, update, services, home):
    services.files = {}
    update()
    assert not (home / "catalog.sqlite").exists()
    (home / "catalog.sqlite").touch()
    assert checked(run, ydk())["verdict"] == "legal"


@pytest.mark.parametrize("records", ["x'1f8b0800'", "NULL", "'text'"])
def test_a_damaged_source_is_named_as_lost(run, update, home, tmp_path, records):
    update()
    spoil(home, f"UPDATE snapshots SET records = {records} WHERE source = 'YAML Yugi'")
    (tmp_path / "cards.cdb").write_bytes(cdb())
    result = run("update", "--from", tmp_path / "cards.cdb")
    assert (result.exit_code, "what it held from YAML Yugi is lost" in result.stderr) == (2, True)
    assert set(store.load(home / "catalog.sqlite").snapshots) == {"EDOPro", "YGOPRODeck"}


def test_a_catalog_cut_short_is_not_shrunk_in_silence(run, update, home, tmp_path):
    update()
    os.truncate(home / "catalog.sqlite", 10_000)
    (tmp_path / "cards.cdb").write_bytes(cdb())
    result = run("update", "--from", tmp_path / "cards.cdb")
    assert (result.exit_code, "YAML Yugi and YGOPRODeck" in result.stderr) == (2, True)


@pytest.mark.parametrize(
    "damage", ["UPDATE cards SET kind = 'x'", "UPDATE snapshots SET taken = 'x' WHERE source = 'EDOPro'"]
)
def test_a_damaged_catalog_is_mended_though_no_source_has_changed(update, home, damage):
    update()
    spoil(home, damage)
    assert "made again" in update()["Warning: Damaged catalog"].message
    assert open_catalog(home).by_passcode(70000102).passcode == INVENTED[0]


def test_a_catalog_of_the_first_release_is_renewed(update, home):
    update()
    spoil(home, "DROP TABLE sets")
    spoil(home, "UPDATE snapshots SET version = '1.0, read by deckcheck 0.1.0'")
    outcomes = update()
    assert (outcomes["YAML Yugi"].message, "Warning: Damaged catalog" in outcomes) == (
        "3 records read",
        False,
    )


def test_two_updates_take_turns(home, tmp_path):
    home.mkdir()
    (tmp_path / "a").write_bytes(yaml_yugi())
    (tmp_path / "b").write_bytes(prodeck())
    with FileLock(home / "update.lock"):
        both = [
            subprocess.Popen([sys.executable, "-m", "deckcheck", "update", "--from", tmp_path / name])
            for name in "ab"
        ]
        with pytest.raises(subprocess.TimeoutExpired):
            both[0].wait(1.5)
        assert not (home / "catalog.sqlite").exists()
    assert [each.wait() for each in both] == [0, 0]
    assert set(store.load(home / "catalog.sqlite").snapshots) == {"YAML Yugi", "YGOPRODeck"}


def test_what_a_killed_update_left_is_cleared(update, home):
    (home / "updating").mkdir(parents=True)
    for name in (".catalog.sqlite.0a1b2c3d.part", ".tcg.lists.json.0a1b2c3d.part", "updating/unpacked"):
        (home / name).write_text("left")
    update()
    assert {path.name for path in home.iterdir()} - {"update.lock"} == {"catalog.sqlite", "downloads"}


@pytest.mark.parametrize("damage", [lambda data: b"rubbish" * 99, lambda data: data[: len(data) // 2]])
def test_a_damaged_download_cache_is_made_again(update, home, damage):
    update()
    for path in (home / "downloads").iterdir():
        path.write_bytes(damage(path.read_bytes()))
    outcomes = update()
    assert {outcomes[source].message for source in CATALOGS} == {"unchanged"}


def test_a_download_that_only_drips_is_given_up(update, services, monkeypatch):
    monkeypatch.setattr(download, "SLOWEST", (60_000, 2.0))
    services.faults[YAML_YUGI] = ["drip"]
    outcomes = update()
    assert "under 1 KB a second" in outcomes["YAML Yugi"].message
    assert [source for source in CATALOGS if outcomes[source].is_failure] == ["YAML Yugi"]


@pytest.mark.parametrize(
    ("path", "uri"),
    [
        (PureWindowsPath(r"\\club\decks\catalog.sqlite"), "file:////club/decks/catalog.sqlite"),
        (PureWindowsPath(r"C:\my decks\catalog.sqlite"), "file:///C:/my%20decks/catalog.sqlite"),
        (PurePosixPath("/what?#/catalog.sqlite"), "file:///what%3F%23/catalog.sqlite"),
    ],
)
def test_a_uri_never_has_a_host(path, uri):
    assert read_only_uri(path) == f"{uri}?mode=ro&immutable=1"
