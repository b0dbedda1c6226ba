"""The Side place's requests, with no browser."""

from io import BytesIO

import pytest

from deckcheck.app.home import Home
from deckcheck.web.factory import make_app
from deckcheck.web.site import Site
from tests.paths import SAMPLES

pytestmark = pytest.mark.usefixtures("swordsoul")

SIDE = "/decks/Swordsoul/side"
PARTS = ["", "/audit", "/field", "/fifteen", "/guide", "/drill", "/log"]
VEILER, NIBIRU = "97268402", "27204311"
MARKUP = "<i>x</i>"


def plan(client, out, into, **more):
    form = {"matchup": MARKUP, "going": "first", f"out {VEILER}": out, f"in {NIBIRU}": into, **more}
    return client.post(f"{SIDE}/plan", data=form)


def test_a_plan_is_saved_only_when_it_balances(client, run):
    assert "2 out but 1 in" in plan(client, 2, 1).text
    assert MARKUP not in run("side", "list", "Swordsoul").stdout
    assert 'data-revision="2"' in plan(client, 2, 2, based_on=1).text
    assert plan(client, 1, 0, based_on=1).status_code == 409
    assert "IN   2 Nibiru" in run("side", "list", "Swordsoul", MARKUP).stdout


def test_names_and_notes_stay_text(client):
    plan(client, 1, 1, note=MARKUP)
    client.post(f"{SIDE}/log", data={"other": MARKUP, "going": "first", "result": "win"})
    client.post(f"{SIDE}/wishes/met")
    for part in [*PARTS, f"?matchup={MARKUP}&going=first", "/pocket"]:
        response = client.get(f"{SIDE}{part}")
        assert (response.status_code, MARKUP in response.text) == (200, False), part


def test_every_part_opens_for_an_empty_deck(client, run):
    run("deck", "new", "Empty")
    client.post("/decks/Empty/side/wishes/start", data={"from": "plans"})
    assert {client.get(f"/decks/Empty/side{part}").status_code for part in [*PARTS, "?matchup=A"]} == {200}
    assert client.get("/decks/Empty/side/pocket").status_code == 400


@pytest.mark.parametrize(
    ("name", "start"),
    [
        ("guide.xlsx", b"PK"),
        ("guide.pdf", b"%PDF"),
        ("guide.html", b"<!doctype"),
        ("pocket.html", b"<!doctype"),
        ("pocket.pdf", b"%PDF"),
        ("pocket.png?matchup=Labrynth", b"\x89PNG"),
    ],
)
def test_the_guide_comes_in_every_kind(client, name, start):
    assert client.get(f"{SIDE}/{name}").data.startswith(start)


def test_the_guide_s_workbook_brings_its_plans_back(client, run):
    workbook, before = (
        client.get(f"{SIDE}/guide.xlsx").data,
        run("side", "list", "Swordsoul", "Labrynth").stdout,
    )
    client.post(f"{SIDE}/remove", data={"matchup": "Labrynth", "going": "second"})
    assert run("side", "list", "Swordsoul", "Labrynth").stdout != before
    client.post(f"{SIDE}/import", data={"file": (BytesIO(workbook), "plans.xlsx")})
    assert sorted(run("side", "list", "Swordsoul", "Labrynth").stdout.split()) == sorted(before.split())


def test_the_qr_code_is_shown_only_when_a_phone_could_follow_it(client, home):
    assert "qr-code" not in client.get(f"{SIDE}/guide").text
    shared = make_app(Site(Home(home), ["localhost"], key="secret")).test_client()
    assert "qr-code" in shared.get(f"{SIDE}/guide?key=secret", follow_redirects=True).text


def test_a_presented_deck_is_verified(client):
    text = (SAMPLES / "swordsoul.json").read_text()
    assert "IDENTICAL" in client.post(f"{SIDE}/verify", data={"text": text}).text
    assert "NOT THE REGISTERED" in client.post(f"{SIDE}/verify", data={"text": "3 Pot of Greed"}).text


def test_edited_wishes_are_kept_and_built_and_saved(client, run):
    client.post(f"{SIDE}/wishes/start", data={"from": "plans"})
    client.post(f"{SIDE}/wishes/matchups", data={"new": "Yummy"})
    client.post(f"{SIDE}/wishes/candidates", data={"card": "Monster Reborn"})
    values = {"matchup": "Yummy", "card": "Monster Reborn", "first": "99,5"}
    assert "1 Monster Reborn" in client.post(f"{SIDE}/wishes/values", data=values).text
    assert client.post(f"{SIDE}/wishes/values", data={**values, "first": "nan"}).status_code == 400
    column = {"matchup": "Yummy", "going": "first", "share": "40", "slots": "1"}
    assert client.post(f"{SIDE}/wishes/matchup", data=column).status_code == 200
    workbook = client.get(f"{SIDE}/wishes.xlsx").data
    client.post(f"{SIDE}/wishes/remove", data={"matchup": "Yummy"})
    assert "Yummy" not in client.get(f"{SIDE}/wishes.json").text
    client.post(f"{SIDE}/wishes/import", data={"file": (BytesIO(workbook), "wishes.xlsx")})
    assert "cannot be kept" in client.get(f"{SIDE}/fifteen?keep=Pot+of+Greed").text
    client.post(f"{SIDE}/fifteen")
    assert "IN   1 Monster Reborn" in run("side", "list", "Swordsoul", "Yummy").stdout


def test_the_drill_marks_the_cards_that_were_tapped(client):
    plan(client, 2, 2)
    answer = {"matchup": MARKUP, "going": "first", f"out {VEILER}": 2, f"in {NIBIRU}": 2}
    assert "Right." in client.post(f"{SIDE}/drill", data=answer).text
    assert "You forgot to side in 1" in client.post(f"{SIDE}/drill", data={**answer, f"in {NIBIRU}": 1}).text
