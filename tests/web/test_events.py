"""The event desk's routes, and what the players' key does not open."""

import re
from io import BytesIO

import pytest

from deckcheck.app.desk import throttle
from deckcheck.app.desk.events import settings_of
from deckcheck.app.home import Home
from deckcheck.app.workspace import Workspace
from deckcheck.web.factory import make_app
from deckcheck.web.pages.events import desk
from deckcheck.web.site import Site
from tests.app.desk.lists import ILLEGAL, LEGAL, typed
from tests.decks import ASH
from tests.web.following import finished, text_of


@pytest.fixture
def link(client):
    client.post("/events", data={"name": "Cup", "day": "2026-10-24"})
    return f"/send/{settings_of(Workspace(), 'Cup').link_key}/"


@pytest.fixture
def phone(home):
    """On a server that is shared, without its key."""
    return make_app(Site(Home(home), ["localhost"], "judges")).test_client()


def add(client, player, deck=LEGAL, **others):
    return client.post("/events/Cup/lists", data={"text": deck, "player": player, **others})


def test_the_players_key_opens_nothing_else(client, link, phone):
    add(client, "Bob Secret")
    page = text_of(phone.get(phone.post(link, data={"name": "Ann", "text": LEGAL}).location))
    assert "Your list is legal" in page
    for address in set(re.findall(r'(?:href|src)="(/[^"]*)', page + text_of(phone.get(link)))):
        assert (address.startswith(link), phone.get(address).status_code) == (True, 200)
    key = link.split("/")[2]
    closed = [
        "/",
        "/events",
        "/events/Cup",
        "/events/Cup/export",
        "/api/v1/decks",
        "/static/icon.svg",
        "/send/x/",
    ]
    assert {phone.get(each, query_string={"key": key}).status_code for each in closed} == {403}
    assert (
        phone.get(f"{link}static/../factory.py").status_code
        == phone.get(f"{link}Bob Secret").status_code
        == 404
    )


def test_a_namesake_sees_only_what_they_sent(client, link, phone):
    add(client, "Ann", ILLEGAL, player_id="0777")
    page = text_of(phone.get(phone.post(link, data={"name": "ann", "text": LEGAL}).location))
    assert ("does not count yet" in page, "Pot of Greed" in page, "0777" in page) == (True, False, False)
    assert "without the receipt" in text_of(client.get("/events/Cup"))
    client.post("/events/Cup/players/1/lists/2/choose")
    assert "No player to talk to." in text_of(client.get("/events/Cup"))


def test_the_size_the_rate_and_the_lock(client, link, phone):
    def status(**data):
        return phone.post(link, data={"name": "Ann", **data}).status_code

    phone.application.extensions["throttle"] = throttle.Throttle(burst=3, seconds_each=1_000)
    assert status(file=(BytesIO(b"x" * 1_100_000), "a.txt")) == 413
    assert status(text=LEGAL) == 303
    client.post("/events/Cup/lock", data={"now": "1"})
    assert [status(text=ILLEGAL), status(text=ILLEGAL)] == [400, 429]
    assert [add(client, "Cy").status_code, add(client, "Cy", late="on").status_code] == [400, 303]


@pytest.mark.usefixtures("link")
def test_a_player_is_merged_split_edited_and_removed(client):
    add(client, "<b>Ann</b>", ILLEGAL), add(client, "<b>Ann</b> v2")
    page = client.get("/events/Cup").get_data(as_text=True)
    assert ("<b>Ann" in page, 'value="#1"' in page) == (False, True)
    assert client.post("/events/Cup/players/2/merge", data={"into": "#1"}).location.endswith("/players/1")
    assert "-1 Pot of Greed" in text_of(client.get("/events/Cup/players/1"))
    assert "merged or removed" in text_of(client.post("/events/Cup/players/2/note", data={"note": "Stale"}))
    assert client.get("/events/Cup/players/1/lists/1").data == ILLEGAL.encode()
    client.post("/events/Cup/players/1/lists/2/split")
    client.post("/events/Cup/players/3/edit", data={"new_name": "Zoe"})
    client.post("/events/Cup/players/1/remove")
    client.post("/events/Cup/roster", data={"text": "Zoe\nYann"})
    page = text_of(client.get("/events/Cup/players"))
    assert ("1 deck: 1 legal" in page, "with no list (1)" in page) == (True, True)
    assert "Bonjour Yann" in text_of(client.get("/events/Cup/replies?in=fr"))
    assert client.post("/events/Cup/players/3/paper").data.startswith(b"%PDF")
    assert client.post("/events/Cup/table", data={"count": 5}).location.endswith("drawn=3")


@pytest.mark.usefixtures("link")
def test_many_lists_are_checked_as_a_job(client, monkeypatch):
    monkeypatch.setattr(desk, "BATCH", 0)
    assert "Added 1 list." in text_of(finished(client, add(client, "Ann")))


@pytest.mark.usefixtures("link")
def test_an_event_is_exported_and_imported_and_names_no_file(client):
    add(client, "Ann")
    data = client.get("/events/Cup/export").data
    client.post("/events/~import", data={"file": (BytesIO(data), "cup.json"), "name": "Copy"})
    assert "Ann" in text_of(client.get("/events/Copy/players"))
    named = data.replace(b'"tcg"', b'"deckcheck/formats/goat.json"')
    refused = [
        client.post("/events/~import", data={"file": (BytesIO(named), "cup.json"), "name": "Own"}),
        client.post("/events", data={"name": "Own", "format": "deckcheck/formats/goat.json"}),
        client.post("/events/Cup/rules", data={"name": "Cup", "format": "deckcheck/formats/goat.json"}),
    ]
    assert [each.status_code for each in refused] == [400] * 3


def test_a_club_s_list_stays_with_the_event_and_its_export(client):
    club = (BytesIO(f"!Club\n{ASH} 0\n".encode()), "club.conf")
    client.post("/events", data={"name": "Cup", "day": "2026-10-24", "file": club})
    add(client, "Ann")
    export = (BytesIO(client.get("/events/Cup/export").data), "cup.json")
    client.post("/events/~import", data={"file": export, "name": "Copy"})
    client.post("/events/Cup/rules", data={"name": "Cup", "official": "on"})
    assert "1 deck: 1 illegal" in text_of(client.get("/events/Copy/players"))
    assert "1 deck: 1 legal" in text_of(client.get("/events/Cup/players"))


@pytest.mark.usefixtures("link")
def test_a_name_like_no_card_s_is_corrected_from_the_queue(client):
    add(client, "Ann", typed("1 Handtrap"))
    assert 'name="other"' in client.get("/events/Cup").get_data(as_text=True)
    client.post("/events/Cup/players/1/correct", data={"written": "Handtrap", "other": "veiler"})
    assert "No player to talk to." in text_of(client.get("/events/Cup"))
