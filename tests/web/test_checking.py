"""Checking by an event's own rules, mending a saved deck, and taking every deck away."""

import json
import re
from io import BytesIO
from threading import Event

import pytest

from deckcheck.app import warming
from deckcheck.catalog import Catalog
from deckcheck.web import waiting
from tests.web.following import text_of

pytestmark = pytest.mark.usefixtures("swordsoul")

_CLUB = b"!Club\n97268402 0 --Effect Veiler\n"


def _with_list(client, address, data, name="club.conf"):
    action = re.search(r'id="own-list".*?action="(.*?)"', text_of(client.get(address)))[1]
    return client.post(action, data={"file": (BytesIO(data), name)}).location


def test_a_clubs_list_follows_to_the_report(client):
    official = client.post("/check/saved/Swordsoul?date=2026-10-24").location
    assert "Effect Veiler is Forbidden" not in text_of(client.get(official))
    own = _with_list(client, official, _CLUB)
    assert "Effect Veiler is Forbidden" in text_of(client.get(own))
    report = own.replace("?", "/report?kind=.csv&")
    assert "Effect Veiler is Forbidden" in text_of(client.get(report))


def test_a_broken_list_is_named(client):
    own = _with_list(client, client.post("/check/saved/Swordsoul").location, b"{", "club.json")
    refused = client.get(own)
    assert refused.status_code == 400
    assert "club.json" in text_of(refused).lower()


def test_an_address_names_no_list_of_the_server(client, tmp_path):
    (path := tmp_path / "club.conf").write_bytes(_CLUB)
    address = client.post("/check/saved/Swordsoul").location
    assert client.get(f"{address}&banlist={path}").status_code == 410


def _with_format(client, **files):
    address = client.post("/check/saved/Swordsoul?date=2026-10-24").location
    action = re.search(r'id="own-format".*?action="(.*?)"', text_of(client.get(address)))[1]
    sent = [(BytesIO(data), name.replace("_", ".")) for name, data in files.items()]
    return client.post(action, data={"file": sent}).location


def _format(**rules):
    return json.dumps({"version": 1, "name": "Club", "extends": "tcg"} | rules).encode()


def test_a_clubs_format_comes_with_the_files_that_it_names(client):
    address = _with_format(
        client,
        club_conf=_CLUB,
        base_json=_format(banlist="lists/club.conf"),
        club_json=_format(extends="base.json", side={"max": 3}),
    )
    shown = text_of(client.get(address))
    assert "Effect Veiler is Forbidden" in shown
    assert "Remove 12" in shown
    client.post(address.replace("?", "/save?"), data={"name": "Kept"})
    assert client.get("/api/v1/decks/Kept").json.get("format", "tcg") == "tcg"


@pytest.mark.parametrize("key", ["extends", "banlist"])
def test_a_sent_format_names_no_file_of_the_server(client, tmp_path, key):
    (path := tmp_path / "mine").write_bytes(_format() if key == "extends" else _CLUB)
    refused = client.get(_with_format(client, club_json=_format(**{key: str(path)})))
    assert (refused.status_code, 'needs the file "mine"' in text_of(refused)) == (400, True)


def test_a_program_sets_the_cap_on_points(client):
    address = "/api/v1/check?format=genesys&date=2026-10-24&points="
    assert "the cap is 7." in text_of(client.post(f"{address}7", data="1 Pot of Greed"))
    assert client.post(f"{address}many", data="1 Pot of Greed").status_code == 400


def test_a_missing_deck_is_not_found(client):
    for place in ("", "/side", "/test", "/history", "/odds"):
        assert client.get(f"/decks/Nothing{place}").status_code == 404


def test_a_cap_on_points_outlasts_a_change_of_the_list(client):
    data = {"text": "1 Pot of Greed", "format": "genesys", "date": "2026-10-24"}
    shown = text_of(client.get(client.post("/check", data=data).location + "&points=7"))
    assert "the cap is 7." in shown
    again = client.post(re.search(r'action="(/check\?.*?)"', shown)[1], data={"text": "2 Pot of Greed"})
    assert "the cap is 7." in text_of(client.get(again.location))


def test_a_card_at_fault_is_marked_and_can_be_removed(client, run):
    run("deck", "add", "Swordsoul", "Pot of Greed", "--side")
    shown = text_of(client.get("/decks/Swordsoul"))
    assert re.search(r'class="at-fault">\s*<a href="[^"]*55144522', shown)
    assert 'aria-label="−1 Side (Pot of Greed)"' in shown


def test_another_day_is_told_on_each_of_a_decks_pages(client):
    assert "Back to today" in text_of(client.get("/decks/Swordsoul/history?date=2024-10-15"))
    assert "Back to today" not in text_of(client.get("/decks/Swordsoul/history"))


def test_a_deck_says_why_it_waits_while_the_texts_are_read(client, monkeypatch):
    read = Event()
    monkeypatch.setattr(Catalog, "must_read_texts", True)
    monkeypatch.setattr(warming, "warm_up", lambda _: read.wait(30))
    monkeypatch.setattr(waiting, "PATIENCE", 0.01)
    shown = client.get("/decks/Swordsoul")
    assert "Reading the text of every card" in text_of(shown)
    assert shown.headers["Refresh"]
    assert client.get("/").status_code == 200

    read.set()
    monkeypatch.setattr(waiting, "PATIENCE", 30)
    assert "Main 40" in text_of(client.get("/decks/Swordsoul"))


def test_every_deck_comes_back_from_its_zip(client, run):
    run("deck", "copy", "Swordsoul", "Other")
    before = client.get("/api/v1/decks/Other").json
    archive = client.get("/export").data
    client.post("/import", data={"file": (BytesIO(archive), "my decks.zip")})
    assert len(json.loads(run("deck", "list", "--json").stdout)["decks"]) == 4
    assert client.get("/api/v1/decks/Other (2)").json == before | {"name": "Other (2)"}
