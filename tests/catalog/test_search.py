import json
from concurrent.futures import ThreadPoolExecutor
from datetime import date

import pytest

from deckcheck.app.home import Home
from deckcheck.app.searching import CardQuery, search
from deckcheck.app.workspace import Workspace
from deckcheck.catalog import Catalog
from deckcheck.core.errors import InputError
from deckcheck.core.schema import validate
from tests.catalog.quills import CALL, ELDER, INKWELL, LURE, ROCK, SCOUT, SIGIL, SWING, WARD

pytestmark = pytest.mark.usefixtures("with_quills")
DAY = ("--date", "2026-10-24")


def cards(run, *arguments, command="search"):
    result = run(command, *DAY, *arguments, "--json")
    assert result.exit_code == 0, result.output
    return validate(json.loads(result.stdout), "card")["cards"]


def invented(run, *arguments):
    return [
        card["passcode"]
        for card in cards(run, "--limit=0", *arguments)
        if SCOUT <= card["passcode"] <= INKWELL
    ]


@pytest.mark.parametrize(
    ("words", "passcode"),
    [
        ("scout quill", SCOUT),
        ("quil sco", SCOUT),
        ("quillscout", SCOUT),
        ("qiull scot", SCOUT),
        ("plume eclaireur", SCOUT),
        ("eclairuer", SCOUT),
        ("斥候", SCOUT),
        ("qp paper", WARD),
        ("perward", WARD),
        ("the grand elder of quill", ELDER),
        ("QUIL-FR011", SCOUT),
        (str(CALL), CALL),
    ],
)
def test_some_words_of_a_name_find_the_card(run, words, passcode):
    assert cards(run, words)[0]["passcode"] == passcode
    assert [card["passcode"] for card in cards(run, words, command="card")] == [passcode]


def test_the_closest_name_is_first(run):
    assert invented(run, "quill") == [CALL, SCOUT, SWING, ELDER]
    assert cards(run, "raigeki")[0]["name"] == "Raigeki"


@pytest.mark.parametrize(
    ("options", "expected"),
    [
        (["--type", "wyrm", "--type", "tuner"], {WARD}),
        (["--type", "Winged Beast"], {ELDER}),
        (["--type", "normal monster"], {ELDER, ROCK}),
        (["--attribute", "wind", "--level", "4"], {SCOUT}),
        (["--level", "2-3"], {WARD, SWING}),
        (["--atk", "1250-"], {SCOUT, ELDER}),
        (["--atk", "0"], {WARD}),
        (["--def", "-200"], {WARD, ROCK}),
        (["--role", "handtrap"], {WARD}),
        (["--role", "search", "--type", "monster"], {SCOUT, SWING}),
        (["--archetype", "quill"], {SCOUT, ELDER, CALL, SWING, INKWELL}),
        (["--text", "negat discard"], {WARD}),
        (["--text", "graveyard"], {INKWELL}),
        (["--text", "francais sifflet"], {LURE}),
        (["--text", '"special summon"'], {INKWELL}),
        (["--text", 'NEAR( * "'], set()),
        (["--searched-by", "quill call"], {SCOUT, WARD, SWING}),
        (["--searches", "quill scout"], {CALL, SWING}),
        (["quill", "--type", "spell"], {CALL}),
        (["--type", "spell", "-f", "tcg", "--date", "2020-01-01"], {CALL}),
    ],
)
def test_each_option_narrows_the_cards(run, options, expected):
    assert set(invented(run, *options)) == expected


def test_a_text_that_has_the_words_together_is_first(run):
    assert invented(run, "--text", "special summon") == [INKWELL, ROCK]


@pytest.mark.parametrize(
    ("options", "said"),
    [
        (["--role", "handtarp"], 'Did you mean "handtrap"'),
        (["--type", "dargon"], 'Did you mean "Dragon"'),
        (["--attribute", "ice"], "Use DARK"),
        (["--archetype", "station"], 'Did you mean "Stationery"'),
        (["--level", "four"], "Write it as 4"),
        (["--atk", "9-1"], "lower number first"),
        (["--searches", "quill"], "could be Quill Call"),
        (["--owned"], "no collection"),
        (["-f", "duels-de-sorciers"], "no list of cards"),
    ],
)
def test_a_wrong_option_gets_its_fix(run, options, said):
    result = run("search", *options)
    assert (result.exit_code, said in result.stderr) == (2, True)


def test_results_show_the_limit_and_the_price(run):
    assert "Forbidden" in run("search", "pot", "greed", "-f", "tcg", *DAY).stdout
    assert "20 points" in run("search", "pot", "greed", "-f", "genesys", *DAY).stdout
    assert "€1.50" in run("search", "quill", "call").stdout


def test_what_is_left_out_is_said(run):
    assert "4 cards match. --limit 0" in run("search", "quill", "--archetype=quill", "--limit=2").stderr
    assert "may or may not be in the pool" in run("search", "quill", "-f", "tcg", "--date=2020-01-01").stderr


def test_owned_cards(run):
    run("collection", "add", "2 Quill Call")
    assert invented(run, "--owned") == [CALL]


def test_pages_follow_one_another_in_any_thread(home):
    shared = Home(home, in_memory=True)

    def page(offset):
        results = search(
            Workspace(day=date(2026, 10, 24), home=shared),
            CardQuery(archetype="Quill", limit=2, offset=offset),
        )
        return [hit.card.passcode for hit in results.hits], results.has_more, results.total

    with ThreadPoolExecutor(3) as threads:
        pages = list(threads.map(page, (0, 2, 4)))
    assert pages == [([INKWELL, ELDER], True, 5), ([CALL, SCOUT], True, 5), ([SWING], False, 5)]


def test_the_starter_index_is_searched_by_name_and_says_what_it_lacks(run, home):
    (home / "catalog.sqlite").unlink()
    assert cards(run, "ash", "blosom")[0]["name"] == "Ash Blossom & Joyous Spring"
    result = run("search", "--role", "handtrap")
    assert (result.exit_code, "deckcheck update" in result.stderr) == (2, True)


def test_a_card_s_document_has_what_it_does(run):
    (card,) = cards(run, CALL, command="card")
    assert (card["archetypes"], card["roles"], card["text"][:5]) == (["Quill"], ["search"], "Add 1")
    scripts = [cards(run, name, command="card")[0]["script"] for name in (CALL, ROCK, "Pot of Greed")]
    assert scripts == ["full", "full", "full"]


def test_a_card_shows_its_roles_searches_printings_and_prices(run):
    shown = run("card", "quill call", *DAY).stdout
    for piece in (
        "Searcher (search)\n  Add 1 Level 4",
        "Q.P. Paperwarden; Quill Scout; Quill Swinger",
        "Found by: Quill Scout\n",
        "Printings: QUIL-EN013\n",
        "€1.50 at Cardmarket and $2.25 at TCGplayer",
        "today's text",
    ):
        assert piece in shown
    assert "today's text" not in run("card", "quill call").stdout
    assert "not understood" in run("card", SIGIL).stdout


def test_an_edit_takes_words_that_fit_one_card_and_offers_the_others(run):
    run("deck", "new", "d")
    assert "Quill Scout" in run("deck", "add", "d", "scout quil").output
    result = run("deck", "add", "d", "plume")
    assert (result.exit_code, f"Quill Call ({CALL})" in result.stderr) == (2, True)


@pytest.mark.parametrize("words", ["sangan sangan", "sangan sangun", "1455812", "zzz", "?!"])
def test_words_that_fit_no_one_card_take_none(words):
    with pytest.raises(InputError):
        Catalog().find(words)


def test_a_deck_file_and_a_list_take_whole_names_only(run, tmp_path):
    deck, house = tmp_path / "deck.txt", tmp_path / "house.json"
    deck.write_text("Main Deck\n3 Scout Quill\n3 Plain Pebble\n")
    assert "Quill Scout" not in run("show", deck).stdout
    house.write_text(json.dumps({"version": 1, "name": "House", "changes": [{"forbidden": ["Scout Quill"]}]}))
    assert "No card matches" in run("check", deck, "--banlist", house).stderr


def test_a_french_player_searches_in_french(run):
    options = ("--type", "syntoniseur", "--attribute", "ténèbres", "--role", "annule")
    shown = run("search", *options, "--lang", "fr").stdout
    assert "Garde-Papier" in shown
    assert "Monstre Syntoniseur à Effet · Wyrm TÉNÈBRES · Niveau 2" in shown
