import json
import lzma
import sqlite3
from contextlib import closing, nullcontext
from datetime import date
from threading import Thread

import pytest

from deckcheck.catalog import download, open_catalog, store
from deckcheck.updater import Updater
from deckcheck.workspace import Workspace
from tests.catalog.services import (
    EDOPRO,
    INVENTED,
    LIST,
    PRODECK,
    PRODECK_VERSION,
    YAML_YUGI,
    Services,
    cdb,
    prodeck,
    yaml_yugi,
)
from tests.decks import DARK_MAGICIAN, POT_OF_GREED, checked, codes, padded, ydk
from tests.paths import FULL_CATALOGS, SHARED

TODAY = date(2027, 1, 20)
SALT, SALT_KONAMI_ID = INVENTED[0], INVENTED[0] // 100
DARK_MAGICIAN_KONAMI_ID, POT_OF_GREED_KONAMI_ID = 4041, 4844


@pytest.fixture
def services(monkeypatch):
    monkeypatch.setenv("NO_PROXY", "127.0.0.1")
    monkeypatch.setattr(download, "RETRY", download.RETRY.new(backoff_factor=0))
    with Services() as server:
        server.files = {PRODECK: prodeck(), YAML_YUGI: yaml_yugi(), EDOPRO: cdb()}
        Thread(target=server.serve_forever, kwargs={"poll_interval": 0.01}).start()
        yield server
        server.shutdown()


@pytest.fixture
def update(services, home):
    """Update from the loopback server. Return the outcomes by subject."""

    def update():
        updater = Updater(home, TODAY, lambda label: nullcontext(lambda done, total: None))
        return {outcome.subject: outcome for outcome in updater.from_network(services.url)}

    return update


def serve_list(services, day, changes=None, name="tcg", which="current", like=date(2026, 11, 28)):
    """Serve the shipped list of a day, with changes by Konami id."""
    regulation = Workspace(name, like).regulation()
    cards = {
        regulation.catalog.by_passcode(key).konami_id: value
        for key, value in regulation.lists[0].values.items()
    }
    values = {key: value for key, value in (cards | (changes or {})).items() if key and value is not None}
    services.files[LIST.format(name, which)] = json.dumps({"date": day, "regulation": values}).encode()


def test_a_new_championship_prize_is_told_by_its_text(update, services, home):
    document = json.loads(prodeck([80000100, 80000200]))
    for card, extra in zip(document["data"], [{}, {"banlist_info": {"ban_tcg": "Forbidden"}}], strict=True):
        card |= {"desc": "You win the Match.", **extra}
    services.files[PRODECK] = json.dumps(document).encode()
    update()
    assert [open_catalog(home).by_passcode(each).playable for each in (80000100, 80000200)] == [False, True]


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


def test_the_command_uses_the_mirror_and_exits_2_if_a_source_fails(run, services):
    del services.files[EDOPRO]
    result = run("update", "--mirror", services.url)
    assert result.exit_code == 2
    assert "EDOPro: 127.0.0.1" in result.stderr
    assert "(without EDOPro)" in result.stdout


def test_what_has_not_changed_is_not_sent_again(update, services):
    services.files[PRODECK_VERSION] = b'[{"database_version": "1.0"}]'
    update()
    services.answers.clear()
    outcomes = update()
    assert {outcomes[source].message for source in store.SOURCES} == {"unchanged"}
    assert [answer for answer in services.answers if answer[0] in (PRODECK, YAML_YUGI, EDOPRO)] == [
        (YAML_YUGI, 304),
        (EDOPRO, 304),
    ]


@pytest.mark.parametrize("faults", [[503, 500], ["stall"]])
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
    before = store.load_snapshots(home / "catalog.sqlite")
    services.files[path], services.faults[path] = body, faults
    outcomes = update()
    assert [source for source in store.SOURCES if outcomes[source].is_failure] == [subject]
    assert store.load_snapshots(home / "catalog.sqlite") == before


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


def test_an_unchanged_list_is_confirmed_through_today(run, update, services):
    serve_list(services, "2026-10-19")
    assert update()["current tcg list"].message == "unchanged, and confirmed through 2027-01-20"
    assert [codes(checked(run, ydk(), day=day)) for day in ("2026-12-15", "2027-01-20", "2027-01-21")] == [
        [],
        [],
        ["stale-banlist"],
    ]


def test_a_new_list_applies_and_the_gap_before_it_stays_stale(run, update, services):
    serve_list(services, "2027-01-10", {DARK_MAGICIAN_KONAMI_ID: 0, POT_OF_GREED_KONAMI_ID: None})
    assert update()["current tcg list"].message == "new list of 2027-01-10"
    assert codes(checked(run, ydk(), day="2027-01-09")) == ["upcoming-banlist", "stale-banlist"]
    assert codes(checked(run, ydk(), day="2027-01-15")) == ["forbidden"]
    assert codes(checked(run, ydk(padded(POT_OF_GREED)), day="2027-01-15")) == []


def test_the_shipped_history_wins_up_to_its_confirmed_day(run, update, services):
    serve_list(services, "2026-10-19", {DARK_MAGICIAN_KONAMI_ID: 0})
    assert "the feed is behind" in update()["current tcg list"].message
    assert codes(checked(run, ydk(), day="2026-12-15")) == ["stale-banlist"]


def test_an_entry_waits_for_its_card(run, update, services):
    services.files = {EDOPRO: cdb()}
    serve_list(services, "2027-02-01", {SALT_KONAMI_ID: 0}, which="upcoming")
    update()
    assert codes(checked(run, ydk(padded(SALT)), day="2027-02-01")) == ["uncertain-banlist"]
    services.files = {PRODECK: prodeck()}
    update()
    assert codes(checked(run, ydk(padded(SALT)), day="2027-02-01")) == ["forbidden"]


@pytest.mark.parametrize("entries", [{}, {"4844": 1}, {"4844": "one"}, []])
def test_an_emptied_or_malformed_list_is_refused(update, services, home, entries):
    services.files[LIST.format("genesys", "current")] = json.dumps(
        {"date": "2027-01-20", "regulation": entries}
    ).encode()
    assert update()["current genesys list"].is_failure
    assert not list(home.glob("*.lists.json"))


@pytest.mark.parametrize(
    ("like", "message"), [(date(2026, 11, 22), "unchanged"), (date(2026, 10, 5), "the feed is behind")]
)
def test_a_genesys_list_is_not_new_for_having_a_new_date(run, update, services, like, message):
    serve_list(services, "2027-01-20", name="genesys", like=like)
    assert update()["current genesys list"].message.startswith(message)
    assert checked(run, ydk(), "-f", "genesys", day="2027-01-20")["banlist"] == "2026-11-22"


@pytest.mark.realdata
def test_the_real_snapshots_download(run, update, services, real_folder):
    for path, packed in zip((PRODECK, YAML_YUGI, EDOPRO), FULL_CATALOGS, strict=True):
        services.files[path] = (real_folder / packed.stem).read_bytes()
    for name in ("tcg", "ocg", "master-duel", "genesys"):
        services.files[LIST.format(name, "current")] = max(
            (SHARED / "data/feed" / name).iterdir()
        ).read_bytes()
    outcomes = update()
    assert [subject for subject, outcome in outcomes.items() if outcome.is_failure] == [
        "current genesys list"
    ]
    assert "Red-Eyes Black Dragon" in run("card", "Red-Eyes B. Dragon").stdout
    assert checked(run, ydk(), day="2026-12-01")["banlist"] == "2026-11-11"
