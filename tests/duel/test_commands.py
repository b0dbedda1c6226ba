"""`hand`, `goldfish` by hand, and the edges of `ruling`."""

import json

import pytest

from deckcheck.core.schema import validate
from tests.duel.words import CELTIC, ELF, GEMINI, OX, SKULL, activate, do

MAIN = [ELF, OX, GEMINI, CELTIC, SKULL, "Sangan", "Pot of Greed", "Pot of Prosperity", "Book of Moon", "Yami"]
EXTRA = ["Gem-Knight Pearl", "Link Spider", "Scrap Archfiend", "Decode Talker", "LANphorhynchus"]


@pytest.fixture
def deck(write):
    return write(
        "deck.json",
        main=[{"name": name, "count": 3, "tags": ["beater"] if name == OX else []} for name in MAIN],
        extra=[{"name": name, "count": 2} for name in EXTRA],
        side=[{"name": "Raigeki", "count": 3}],
        plans=[{"matchup": "Goats", "going": "second", "out": {ELF: 3}, "in": {"Raigeki": 3}}],
    )


@pytest.fixture
def deal(run, deck):
    def deal(*flags):
        return validate(
            json.loads(run("hand", deck, "--json", "--date", "2026-10-24", *flags).stdout), "hand"
        )

    return deal


@pytest.fixture
def play(run, deck):
    def play(*lines, flags=()):
        result = run(
            "goldfish", deck, "--seed", 1, "--json", "--date", "2026-10-24", *flags, stdin="\n".join(lines)
        )
        game = validate(json.loads(result.stdout), "goldfish")
        return (
            game | game["position"]["players"]["Player"] | {"stderr": result.stderr, "code": result.exit_code}
        )

    return play


def names(cards):
    return [card["name"] for card in cards]


@pytest.mark.parametrize(
    ("flags", "size"),
    [
        ((), 5),
        (("--going", "second"), 6),
        (("-f", "goat"), 6),
        (("--date", "2014-07-13"), 6),
        (("-f", "ocg", "--date", "2014-03-21"), 5),
    ],
)
def test_hand_and_goldfish_deal_the_same_hand_from_a_seed(deal, play, flags, size):
    hand = names(deal("--seed", 1, *flags)["hand"])
    assert len(hand) == size
    assert play(flags=flags)["hand"] == hand


def test_a_hand_says_its_seed_and_seeds_differ(deal):
    dealt = deal("-n", 5)
    assert deal("--seed", dealt["seed"])["hand"] == dealt["hand"]
    assert len({tuple(names(each["hand"])) for each in dealt["more"]}) > 1


def test_hands_after_a_side_plan(run, deck, deal):
    dealt = deal("--going", "second", "--vs", "Goats", "--seed", 0, "-n", 30)
    seen = {name for each in dealt["more"] for name in names(each["hand"])}
    assert seen == {*MAIN, "Raigeki"} - {ELF}
    assert run("hand", deck, "--vs", "Nobody").exit_code == 2


def test_a_hand_shows_tags(run, deck):
    lines = run("hand", deck, "--seed", 0, "-n", 10).stdout.splitlines()
    assert {"beater" in line for line in lines if OX in line} == {True}


@pytest.mark.parametrize("size", [0, 3])
def test_a_deck_too_small_for_a_hand_is_dealt_whole(run, write, size):
    deck = write("tiny.json", main=[{"name": ELF}] * size, side=[{"name": OX}])
    assert len(json.loads(run("hand", deck, "--json").stdout)["hand"]) == size
    assert "empty Deck" in run("goldfish", deck, stdin="end\n").stdout


def test_the_board_and_its_numbered_actions(run, deck):
    result = run(
        "goldfish", deck, "--hand", "ox", "--hand", "Yami", "--seed", 1, stdin=f"normal {OX}\nquit\nend\n"
    )
    assert f"Normal Summon {OX}" in result.stdout
    assert "ATK 1700" in result.stdout
    assert "Activate Yami*" in result.stdout
    assert "Turn 2" not in result.stdout
    assert "no script" in result.stderr


def test_a_number_takes_its_action_and_undo_takes_it_back(play):
    start = play(f"hand {OX}")
    number = str(start["actions"].index(f"Normal Summon {OX}") + 1)
    assert play(f"hand {OX}", number)["monster-zone"][0]["card"] == OX
    assert play(f"hand {OX}", number, "draw 2", "search Yami", "undo", "undo", "undo") == start


def test_a_refusal_names_its_rule_and_changes_nothing(play):
    before, after = play(f"hand {SKULL}"), play(f"hand {SKULL}", f"normal {SKULL}", "battle", "99")
    assert "Line 2: Refused" in after["stderr"]
    assert "(tributes)" in after["stderr"]
    assert "(first-turn-battle)" in after["stderr"]
    assert (after["code"], after["position"]) == (0, before["position"])


@pytest.mark.parametrize(
    "line", ["dance", "draw many", "hand Nobody", "hand elf", "new -1", "1x", "save", "look"]
)
def test_a_line_that_cannot_be_read_is_reported_and_the_rest_is_played(play, line):
    game = play(line, "draw")
    assert (game["code"], len(game["hand"])) == (2, 6)
    assert "Line 1: " in game["stderr"]


def test_free_moves(play):
    game = play(
        f"hand {ELF}; {OX}; {GEMINI}; {CELTIC}; {SKULL}",
        "search Sangan",
        f"send {ELF}",
        f"banish {OX} from deck",
        f"summon {SKULL}",
        "1",
        f"attach {GEMINI}; {SKULL}",
        f"return {CELTIC}",
        "life -500",
    )
    assert (game["hand"], game["graveyard"], game["banished"]) == ([OX, "Sangan"], [ELF], [OX])
    assert (game["monster-zone"][0]["materials"], game["life"], game["deck"]) == ([GEMINI], 7500, 24)


def test_an_unscripted_card_is_resolved_by_hand(play):
    game = play(f"hand Yami; {ELF}; {ELF}; {OX}; {OX}", "activate Yami")
    assert game["actions"] == ["Done"]
    game = play(f"hand Yami; {ELF}; {ELF}; {OX}; {OX}", "activate Yami", "draw", "done")
    assert (game["field-zone"][0]["card"], game["deck"]) == ("Yami", 24)


def test_a_long_choice_takes_several_numbers_and_free_moves_obey_restrictions(play):
    game = play(
        f"hand prosperity; {ELF}; {ELF}; {OX}; {OX}", "activate prosperity", "1 2 3, 4 5 6", "1", "draw"
    )
    assert (len(game["banished"]), len(game["hand"])) == (6, 5)
    assert "forbidden-by-effect" in game["stderr"]


def test_a_whole_duel_is_won_by_attacks(play):
    turn = ["battle", "attack Gemini", "end", "send Gemini", "summon Gemini", "1"]
    game = play(f"hand {GEMINI}; {ELF}; {ELF}; {OX}; {OX}", "normal Gemini", "damage 7000", "end", *turn)
    assert game["position"]["outcome"] == {"winner": "Player", "reason": "life-points"}


def test_turns_counts_the_players_own(play):
    game = play("end", "end", "end", flags=("--turns", 2))
    assert (game["position"]["turn"], game["position"]["outcome"]["reason"], game["actions"]) == (
        3,
        "turn-limit",
        [],
    )


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16"])
def test_a_saved_log_replays_the_game(run, deck, play, tmp_path, encoding):
    log = tmp_path / "game one.txt"
    game = play("new 7", "hand Pot of Greed", "1", "search Sangan", "end", f"save {log}")
    piped = log.read_text(encoding="utf-8").replace("\n", "\r\n").encode(encoding)
    again = json.loads(run("goldfish", deck, "--json", "--date", "2026-10-24", stdin=piped).stdout)
    assert (again["log"], again["position"]) == (game["log"], game["position"])
    assert "already exists" in play(f"save {log}")["stderr"]
    assert play(f"save {log} --force")["code"] == 0


def test_ruling_lists_and_explains_its_scenarios(run):
    listing = validate(json.loads(run("ruling", "--list", "--json").stdout), "ruling")
    assert {each["name"][:2] for each in listing["scenarios"]} >= {f"{number:02}" for number in range(1, 19)}
    for each in listing["scenarios"]:
        result = run("ruling", each["name"], "--json")
        assert result.exit_code == (0 if validate(json.loads(result.stdout), "ruling")["allowed"] else 1)
    assert "REFUSED (damage-step). Mystical Space Typhoon" in run("ruling", "16").stdout


def test_a_shown_scenario_can_be_played_as_a_file(run, tmp_path):
    (tmp_path / "mine.json").write_text(run("ruling", "6", "--show").stdout)
    assert run("ruling", tmp_path / "mine.json").stdout == run("ruling", "06-deck-out").stdout


@pytest.mark.parametrize(
    ("players", "actions", "message"),
    [
        ({"A": {"hand": ["Raigeky"]}}, [], '$.players.A.hand[0]: No card matches "Raigeky". Did you mean'),
        ({"A": {"monster-zone": [ELF] * 6}}, [], "$.players.A.monster-zone[5]: no Monster Zone is free"),
        ({"A": {"monster-zone": ["Raigeki"]}}, [], "cannot be in the Monster Zone"),
        ({}, [activate("Raigeki")], '$.actions[0]: there is no such "Raigeki"'),
        ({}, [do("dance")], "$.actions[0].do"),
        (
            {"A": {"hand": ["Book of Moon"], "monster-zone": [ELF, OX]}},
            [activate("Book of Moon")],
            "Add `targets`",
        ),
        ({"A": {"hand": ["Pot of Greed", OX]}}, [activate("Pot of Greed", cost=[OX])], "asks for no `cost`"),
        (
            {"A": {"hand": ["Book of Moon"], "monster-zone": [OX]}, "B": {"monster-zone": [OX]}},
            [activate("Book of Moon", targets=[OX])],
            "Say whose",
        ),
    ],
)
def test_a_faulty_scenario_is_refused_with_its_place(run, write, players, actions, message):
    result = run("ruling", write("faulty.json", players=players, actions=actions))
    assert (result.exit_code, result.stdout) == (2, "")
    assert message in result.stderr
