"""The Test place: hands, the board, trials and rulings."""

import json
import re
from io import BytesIO

import pytest
from playwright.sync_api import expect

from tests.paths import SAMPLES
from tests.web.following import finished, text_of

GOAT, SPELLS = "/decks/Goat/test", "/decks/Spells/test"
SANGAN = 'field("Sangan")'
CHOSEN = "seed=1&moves=hand Pot of Greed; Sangan"


@pytest.fixture
def goat(run):
    assert run("deck", "import", SAMPLES / "goat-control.ydk", "--name", "Goat", "-f", "goat").exit_code == 0


@pytest.fixture
def spells(run):
    source = SAMPLES / "duels-de-sorciers.csv"
    assert run("deck", "import", source, "--name", "Spells", "-f", "duels-de-sorciers").exit_code == 0


def names_on(response):
    return re.findall(r'class="tile-name[^>]*>([^<]*)', text_of(response))


@pytest.mark.browser
def test_a_hand_a_line_then_a_summon_and_back(walker, goat):
    page = walker.open(GOAT)
    first = page.url
    page.click("#deal")
    expect(page).not_to_have_url(first)
    walker.look("test-hand")

    page.fill("#goal", SANGAN)
    page.select_option("[name=hand]", "Sangan")
    page.click("#find-line")
    page.click("#next-step")
    expect(page.locator(".mat .piece", has_text="Sangan")).to_be_visible()
    walker.look("test-line")

    walker.open(f"{GOAT}/board?{CHOSEN}")
    page.locator(".held a", has_text="Sangan").click()
    expect(page.locator("#sheet h2")).to_have_text("Sangan")
    page.locator("#sheet .primary").first.click()
    summoned = page.locator(".mat .piece", has_text="Sangan")
    expect(summoned).to_be_visible()
    walker.look("test-board")
    page.reload()
    expect(summoned).to_be_visible()
    page.go_back()
    expect(summoned).to_have_count(0)


@pytest.mark.browser
def test_free_moves_piles_and_undo_on_a_phone(visit, goat):
    visitor = visit(size="narrow", audits=True)
    page = visitor.open(f"{GOAT}/board?{CHOSEN}")
    page.click(".at-deck")
    page.locator("#sheet .piece", has_text="Scapegoat").click()
    page.get_by_role("button", name="Send to the Graveyard").wait_for()
    visitor.look("test-card")
    page.get_by_role("button", name="Send to the Graveyard").click()
    expect(page.locator(".at-graveyard")).to_contain_text("Scapegoat")
    page.click("#undo")
    expect(page.locator(".at-graveyard strong")).to_have_text("0")


@pytest.mark.browser
def test_several_cards_are_picked_in_the_list_or_on_the_board(visit, goat):
    page = visit(size="narrow").open(
        f"{GOAT}/board?seed=1&moves=hand Graceful Charity; Sangan; Scapegoat%0Aactivate charity%0Apass"
    )
    page.locator(".answers label", has_text="Scapegoat").first.click()
    page.locator(".held a", has_text="Sangan").dispatch_event("click")
    page.click("[data-ticks]")
    expect(page.locator(".answers :checked")).to_have_count(2)
    page.click(".answers .primary")
    expect(page.locator(".game-log")).to_contain_text("Sangan is discarded")
    page.go_back()
    expect(page.locator(".answers [type=checkbox]").first).to_be_visible()


@pytest.mark.browser
def test_the_other_game_and_a_ruling_on_a_phone(visit, spells):
    visitor = visit(size="narrow", language="fr", is_dark=True, audits=True)
    page = visitor.open(f"{SPELLS}/board?seed=1")
    page.locator(".options button").first.click()
    expect(page.locator(".game-log .fresh").first).to_be_visible()
    visitor.look("test-sorciers")
    visitor.open(f"{SPELLS}?seed=1")
    page.fill("#trials [name=games]", "20")
    page.click("#run-trials")
    expect(page.locator(".figures")).to_be_visible()
    visitor.look("test-figures")
    visitor.open("/rulings")
    page.locator(".rows a").nth(3).click()
    expect(page.locator(".position")).to_have_count(2)
    visitor.look("ruling")


def test_a_seed_deals_the_hand_of_the_command_line(client, run, swordsoul):
    matchup = json.loads((SAMPLES / "swordsoul.json").read_bytes())["plans"][0]
    options = "--seed", 7, "--going", matchup["going"], "--vs", matchup["matchup"]
    printed = run("hand", "Swordsoul", *options).stdout
    query = {"seed": 7, "going": matchup["going"], "vs": matchup["matchup"]}
    shown = names_on(client.get("/decks/Swordsoul/test", query_string=query))
    assert [line.split("  ")[0] for line in printed.splitlines()[3:]] == shown


def test_no_page_tells_the_order_of_the_deck(client, goat):
    def deck_page(seed):
        hand = "hand Pot of Greed; Sangan; Graceful Charity; Heavy Storm; Mirror Force; Snatch Steal"
        page = client.get(f"{GOAT}/board/piles/deck", query_string={"seed": seed, "moves": hand})
        assert "Scapegoat" in names_on(page)
        return text_of(page).replace(str(seed), "")

    assert deck_page(111111) == deck_page(222222)


def test_a_saved_game_replays_even_after_the_deck_is_edited(client, run, goat):
    query = {"seed": 5, "revision": 1, "moves": "hand Sangan\nnormal Sangan\ndraw 2"}
    played = names_on(client.get(f"{GOAT}/board", query_string=query))
    log = client.get(f"{GOAT}/board/log", query_string=query).data
    replayed = client.post(
        f"{GOAT}/board/log", data={"file": (BytesIO(log), "log.txt")}, follow_redirects=True
    )
    assert run("deck", "remove", "Goat", "Sangan").exit_code == 0
    assert names_on(replayed) == played == names_on(client.get(f"{GOAT}/board", query_string=query))


def test_a_log_of_version_1_goes_on_with_the_scripts_of_its_day(client, goat):
    old = b"# deckcheck goldfish log, version 1: Goat\nnew 5\ndraw"
    replayed = client.post(f"{GOAT}/board/log", data={"file": (BytesIO(old), "log.txt")})
    assert b"version 1" in client.get(replayed.location.replace("/board?", "/board/log?")).data


@pytest.mark.parametrize(
    ("path", "status", "told"),
    [
        ("/board?seed=1&moves=draw%0A<b>", 400, "Line 2: There is no command"),
        ("/board?seed=1&say=99", 400, "from 1 to"),
        ("/board?seed=x", 400, "not a whole number"),
        ("/board?seed=1&revision=9", 400, "9"),
        ("/board/cards/9999?seed=1", 404, "no such page"),
        ("/board/piles/sky?seed=1", 404, "no such page"),
        ("?vs=Nobody", 400, "Nobody"),
    ],
)
def test_a_bad_address_is_explained(client, goat, path, status, told):
    response = client.get(GOAT + path)
    assert response.status_code == status
    assert told in text_of(response)
    assert b"<b>" not in response.data


def test_trials_give_each_turns_rate(client, goat):
    form = {"goal": '"Sangan"', "games": 50, "turns": 3}
    assert text_of(finished(client, client.post(f"{GOAT}/trials", data=form))).count("<progress") == 3
    assert "Trials need a goal" in text_of(finished(client, client.post(f"{GOAT}/trials")))


def test_trials_in_their_own_process_give_the_figure_of_the_command_line(client, run, goat):
    options = "--trials", 400, "--seed", 3, "--turns", 1, "--goal", '"Sangan"'
    rate = re.search(r"\d+\.\d\d%", run("goldfish", "Goat", *options).stdout)[0]
    form = {"goal": '"Sangan"', "games": 400, "seed": 3, "turns": 1}
    assert rate in text_of(finished(client, client.post(f"{GOAT}/trials", data=form)))


def test_a_line_that_is_not_there_and_a_goal_that_is_not_one(client, goat):
    form = {"goal": SANGAN, "hand": "Mirror Force"}
    assert "No line found" in text_of(finished(client, client.post(f"{GOAT}/line", data=form)))
    assert client.post(f"{GOAT}/line", data={"goal": "field("}).status_code == 400
    assert "needs a goal" in text_of(client.post(f"{GOAT}/line"))


def test_searched_trials_give_starters_failed_hands_and_any_log(client, run, tmp_path):
    (tmp_path / "Few.txt").write_text("3 Sangan\n37 Blue-Eyes White Dragon")
    run("deck", "import", tmp_path / "Few.txt")
    form = {"goal": SANGAN, "games": 10, "seed": 1}
    results = finished(client, client.post("/decks/Few/test/trials", data=form))
    assert "One-card starters: Sangan." in text_of(results)
    assert 'class="failed"' in text_of(results)
    logged = finished(client, client.post(f"{results.request.path}/game", data={"game": 4}))
    assert "The game, played for" in text_of(logged)
    client.post(f"{results.request.path}/starters")
    assert "starter" in run("show", "Few").stdout


def test_trials_can_be_stopped(client, goat):
    started = client.post(f"{GOAT}/trials", data={"goal": '"Sangan"', "games": 10**6})
    client.post(f"{started.location}/stop")
    assert "Stopped." in text_of(finished(client, started))


def test_a_ruling_of_ones_own_names_no_file(client, run):
    scenario = json.loads(run("ruling", "16", "--show").stdout) | {"title": "<i>Mine</i>"}
    ruled = client.post("/rulings", data={"text": json.dumps(scenario)}, follow_redirects=True)
    assert b"<h1>&lt;i&gt;Mine" in ruled.data
    refused = client.post("/rulings", data={"text": json.dumps(scenario | {"format": "mine.json"})})
    assert "There is no format" in text_of(refused)
    assert client.post("/rulings", data={"text": "{"}).status_code == 400
