"""Updating from the browser, the user's choices, and the pictures."""

import json
import time
from io import BytesIO

import pytest
from playwright.sync_api import expect

from deckcheck.app.home import Home
from deckcheck.app.preferences import load_preferences
from deckcheck.core.files import shipped
from deckcheck.updater import lists, pictures
from deckcheck.web.factory import make_app
from deckcheck.web.site import Site
from tests.catalog.services import EDOPRO, INVENTED, PICTURE, PRODECK, cdb, picture
from tests.paths import SAMPLES
from tests.web.following import finished, text_of

ASH = 14558127


@pytest.fixture
def client(home, services):
    return make_app(Site(Home(home, in_memory=True), ["localhost"], mirror=services.url)).test_client()


@pytest.fixture
def no_lists(monkeypatch):
    """The mirror serves none."""
    monkeypatch.setattr(lists, "fed_histories", list)


@pytest.mark.browser
def test_settings(walker, home):
    page = walker.open("/settings")
    page.select_option("[name=region]", "europe")
    expect(page.locator(".notice")).to_be_visible()
    walker.look("settings")
    assert load_preferences(home).region == "europe"


@pytest.mark.browser
def test_the_first_download_while_another_page_is_open(serve, visit, services, swordsoul, no_lists):
    server = serve(mirror=services.url)
    building, page = visit(server).open("/decks/Swordsoul"), visit(server).open("/")
    page.click("#first-run button")
    expect(page.locator(".notice")).to_have_text("The update is done.")
    expect(page.locator(".hero")).to_be_visible()
    expect(page.locator("#first-run")).to_have_count(0)
    building.fill("#search", "salt pepper")
    expect(building.locator("#found li")).to_have_count(len(INVENTED))


def test_a_field_that_was_read_before_the_download_says_so(client, swordsoul, no_lists):
    side = "/decks/Swordsoul/side"
    finished(client, client.post(f"{side}/field", data={"text": (SAMPLES / "swordsoul.ydk").read_text()}))
    assert "is not installed" in text_of(client.get(f"{side}/fifteen"))
    finished(client, client.post("/settings/update"))
    assert "Send its lists again" in text_of(client.get(f"{side}/fifteen"))


def test_a_failed_source_is_named_and_the_others_are_kept(client, services, no_lists):
    del services.files[EDOPRO]
    text = text_of(finished(client, client.post("/settings/update?from=home")))
    assert "The update is not whole" in text
    assert "EDOPro: 127.0.0.1" in text
    assert text.count("Not installed") == 1


def test_a_stopped_update_changes_nothing_and_can_be_started_again(client, services, home, no_lists):
    services.faults[PRODECK] = ["drip"]
    started = client.post("/settings/update")
    while services.faults[PRODECK]:
        time.sleep(0.01)
    client.post(f"{started.location}/stop")
    assert "Stopped." in text_of(finished(client, started))
    assert not (home / "catalog.sqlite").exists()
    assert "The update is done" in text_of(finished(client, client.post("/settings/update")))


def test_uploaded_files_are_told_of_by_their_own_names(client, tmp_path):
    listed = json.dumps({"date": "2027-01-10", "regulation": {"4007": 1}}).encode()
    sent = {"../cards.cdb": cdb(), "..": b"<b>", "current.vector.json": listed}
    files = [(BytesIO(data), name) for name, data in sent.items()]
    text = text_of(finished(client, client.post("/settings/upload", data={"file": files})))
    assert "cards.cdb: 4 records read" in text
    assert "it is not YGOPRODeck's" in text
    assert "choose the format that this list is for" in text
    assert "deckcheck-" not in text
    assert client.post("/settings/upload").status_code == 400


def test_a_damaged_catalog_can_be_mended_here(client, home):
    home.mkdir()
    (home / "catalog.sqlite").write_bytes(b"not a database" * 100)
    text = text_of(client.get("/settings"))
    assert "catalog is damaged" in text
    assert "Update now" in text


def test_the_usual_format_is_never_a_file(client, home):
    own = next(shipped("formats").glob("goat.*"))
    assert client.post("/settings/preferences?choice=format", data={"format": str(own)}).status_code == 400
    client.post("/settings/preferences?choice=format", data={"format": "goat"})
    assert load_preferences(home).format == "goat"


def test_a_shared_server_shows_its_code(home):
    client = make_app(Site(Home(home), ["192.0.2.1:8642", "localhost"], key="secret")).test_client()
    text = text_of(client.get("/settings?key=secret", follow_redirects=True))
    assert 'value="http://192.0.2.1:8642/?key=secret"' in text
    assert "qr-code" in text


def test_a_decks_pictures_are_downloaded_then_served_from_here(client, services, swordsoul, monkeypatch):
    monkeypatch.setattr(pictures, "PAUSE", 0)
    services.files[PICTURE.format(ASH)] = picture()
    assert "Download the pictures" in text_of(client.get("/decks/Swordsoul/files"))
    assert f'src="/pictures/{ASH}.jpg"' in text_of(finished(client, client.post("/decks/Swordsoul/pictures")))
    with client.get(f"/pictures/{ASH}.jpg") as served:
        assert (served.mimetype, served.cache_control.immutable) == ("image/jpeg", True)
    assert client.get("/pictures/1.jpg").status_code == 404
    assert client.get("/decks/Swordsoul/export?kind=png").mimetype == "image/png"
