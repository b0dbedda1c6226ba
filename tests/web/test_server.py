"""Who gets in, the routes for programs, and what bad input gets."""

import ast
import json
import subprocess
import sys
from io import BytesIO
from urllib.parse import urlsplit

import pytest
import requests
from pypdf import PdfReader

from deckcheck.web.advice import ADVICE
from tests.paths import ROOT, SAMPLES, SHARED

DECK = (SAMPLES / "before-the-october-list.ydk").read_bytes()
MARKUP = "<img src=x onerror=alert(1)>\"'&"
LIVE = {"X-Live": "1"}


def test_the_address_is_the_first_line_and_a_taken_port_is_told(run):
    command = [sys.executable, "-m", "deckcheck", "serve", "--port", "0", "--no-browser"]
    with subprocess.Popen(
        command, cwd=ROOT, stdout=subprocess.PIPE, stderr=subprocess.DEVNULL, text=True
    ) as server:
        try:
            link = server.stdout.readline().strip()
            assert link.startswith("http://127.0.0.1:")
            assert requests.get(link, timeout=60).status_code == 200
            refused = run("serve", "--port", urlsplit(link).port, "--no-browser")
            assert (refused.exit_code, "is taken" in refused.stderr) == (2, True)
        finally:
            server.kill()


@pytest.mark.smoke
def test_only_the_server_s_own_host_and_pages_are_let_in(serve):
    link = serve().links[0]

    def status(**headers):
        return requests.post(f"{link}api/v1/check", data=DECK, headers=headers, timeout=30).status_code

    assert status() == status(Origin=link.rstrip("/")) == 200
    assert status(Host="deck.example") == status(Origin="http://deck.example") == status(Origin="null") == 403
    assert status(**{"Sec-Fetch-Site": "cross-site"}) == 403


@pytest.mark.smoke
def test_a_shared_server_wants_its_key_for_everything(serve):
    link = serve(lan=True).links[0]
    base = link.partition("?")[0]
    paths = ["", "static/icon.svg", "api/v1/decks", "nowhere", "?key=wrong", "?key=é"]
    assert {requests.get(base + path, timeout=30).status_code for path in paths} == {403}
    with requests.Session() as phone:
        assert phone.get(link, timeout=30).url == base
        assert phone.get(f"{base}api/v1/decks", timeout=30).status_code == 200


def test_the_routes_give_the_documents_of_the_commands(client, run, swordsoul):
    def printed(*words):
        return json.loads(run(*words, "--json").stdout)

    french = {"Accept-Language": "fr"}
    checked = client.post("/api/v1/check?date=2026-10-24&format=tcg", data=DECK, headers=french).json[
        "decks"
    ][0]
    expected = printed("check", SAMPLES / "before-the-october-list.ydk", "--date", "2026-10-24")["decks"][0]
    assert (checked["verdict"], checked["findings"]) == ("illegal", expected["findings"])
    assert client.get("/api/v1/decks").json == printed("deck", "list")
    assert client.get("/api/v1/decks/swordsoul").json == printed("show", "swordsoul")
    found = client.get("/api/v1/search?q=dragon&type=synchro&level=8&limit=3").json
    assert found == printed("search", "dragon", "--type", "synchro", "--level", 8, "--limit", 3)
    assert client.post("/api/v1/check", data=b"\x00\x01").json["decks"][0]["verdict"] == "unreadable"


@pytest.mark.parametrize(
    ("method", "address", "status"),
    [
        ("post", "check?date=soon", 400),
        ("post", f"check?format={ROOT}/deckcheck/formats/goat.json", 400),
        ("get", "search?level=high", 400),
        ("get", "search?limit=-1", 400),
        ("get", "decks/nobody", 404),
        ("get", f"decks/x/../{SAMPLES}/swordsoul.ydk", 404),
        ("get", "check", 405),
        ("get", "nothing", 404),
    ],
)
def test_a_program_s_mistake_gets_an_error_in_json(client, method, address, status):
    answer = getattr(client, method)(f"/api/v1/{address}", data=DECK, follow_redirects=True)
    assert (answer.status_code, list(answer.json)) == (status, ["error"])


@pytest.mark.parametrize("name", [MARKUP, "a/b~s", "..", "50% #1?"])
def test_any_name_has_pages_and_stays_text(client, run, tmp_path, name):
    document = json.loads((SAMPLES / "swordsoul.json").read_bytes())
    document["main"].append({"name": MARKUP, "count": 1})
    document["goals"] = {MARKUP: "starter"}
    document["plans"][0] |= {"note": MARKUP, "matchup": MARKUP}
    (tmp_path / "deck.json").write_text(json.dumps(document))
    assert run("deck", "import", tmp_path / "deck.json", "--name", name).exit_code == 0
    address = client.application.url_map.bind("localhost").build("deck.show", {"name": name})
    places = ["", "/odds", "/odds/tags", "/history", "/files", "/formats"]
    for page in ["/", "/collection", *(address + place for place in places)]:
        answer = client.get(page)
        assert (page, answer.status_code, "<img src=x" in answer.text) == (page, 200, False)
        assert "default-src 'none'" in answer.headers["Content-Security-Policy"]


@pytest.mark.smoke
def test_an_upload_that_is_too_large_or_broken_is_told(client, swordsoul, run):
    def send(address, data):
        return client.post(address, data={"file": (BytesIO(data), "deck.xlsx")}, follow_redirects=True)

    large = send("/check", bytes(51_000_000))
    assert (large.status_code, "50 MB" in large.text) == (413, True)
    assert "Unreadable" in send("/check", b"PK\x03\x04broken").text
    assert send("/decks/Swordsoul/import", b"PK\x03\x04broken").status_code == 400
    assert run("show", "swordsoul@2").exit_code == 2


def test_every_kind_of_file_can_be_downloaded_and_imported_again(client, swordsoul):
    for kind in ("ydk", "xlsx", "json", "csv", "txt", "ydke", "omega", "pdf"):
        data = client.get(f"/decks/Swordsoul/export?kind={kind}&download").data
        client.post("/import", data={"file": (BytesIO(data), f"copy.{kind}")})
    decks = client.get("/api/v1/decks").json["decks"]
    assert [deck["counts"] for deck in decks] == [{"main": 40, "extra": 15, "side": 15}] * 9


def test_a_deleted_deck_comes_back(client, swordsoul):
    client.post("/decks/Swordsoul/delete")
    assert "Swordsoul" in client.get("/deleted").text
    assert "Mo Ye" in client.post("/decks/Swordsoul/history/restore", follow_redirects=True).text


def test_an_edit_that_is_behind_is_refused(client, swordsoul):
    def add():
        return client.post("/decks/Swordsoul/add", data={"card": "Raigeki", "based_on": 1}, headers=LIVE)

    assert [add().status_code, add().status_code] == [204, 409]


def test_an_empty_deck_and_the_other_game_have_their_pages(client, run):
    run("deck", "new", "empty")
    run("deck", "import", SAMPLES / "duels-de-sorciers.csv", "-f", "duels-de-sorciers", "--name", "other")
    places = ["", "/odds", "/odds/tags", "/history", "/files", "/formats", "/search?q=a"]
    pages = [f"/decks/{name}{place}" for name in ("empty", "other") for place in places]
    pages += [
        "/lists",
        "/lists?format=duels-de-sorciers",
        "/formats",
        "/cards?role=search",
        "/collection?deck=empty",
    ]
    assert [page for page in pages if client.get(page).status_code != 200] == []


def test_no_message_that_a_page_may_show_names_a_command():
    naming = set()
    for path in (ROOT / "deckcheck").rglob("*.py"):
        if not {"cli", "upkeep"} & set(path.relative_to(ROOT).parts):
            for call in ast.walk(ast.parse(path.read_bytes())):
                if isinstance(call, ast.Call) and getattr(call.func, "id", "") in (
                    "Message",
                    "Plural",
                    "Advice",
                ):
                    texts = [str(each.value) for each in call.args if isinstance(each, ast.Constant)]
                    naming.update(texts[:1] if "`deckcheck " in " ".join(texts) else ())
    assert naming - set(ADVICE) == set()


@pytest.mark.realdata
def test_konami_s_form_is_filled_in(client, swordsoul):
    with (SHARED / "data/forms/KDE_DeckList.pdf").open("rb") as blank:
        filled = client.post(
            "/decks/Swordsoul/export", data={"kind": "pdf", "player": "Player 1", "file": blank}
        )
    values = {field.value for field in PdfReader(BytesIO(filled.data)).get_fields().values() if field.value}
    assert "Effect Veiler" in values
