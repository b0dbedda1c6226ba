"""The line search, on made-up cards."""

import json
from concurrent.futures import ThreadPoolExecutor
from math import comb

import pytest

from deckcheck.app.playing.dealing import set_up
from deckcheck.app.playing.line_trials import try_lines
from deckcheck.app.playing.lines import find_line
from deckcheck.app.sources import File
from deckcheck.app.workspace import Workspace
from deckcheck.core.schema import validate
from deckcheck.odds.goals import find_goal
from tests.paths import SAMPLES

BOSS = 'field("Test Boss")'
VEILER = "Effect Veiler"


def monster(name, *effects, level=4, types=("effect",), **more):
    printed = {"kind": "monster", "types": types, "level": level, "atk": 0, "def": 0}
    return {"name": f"Test {name}", "printed": printed, "effects": effects, **more}


def spell(name, *steps, **more):
    effect = {"type": "activation", "steps": steps, **more}
    return {"name": f"Test {name}", "printed": {"kind": "spell", "types": ["normal"]}, "effects": [effect]}


def fetch(name, do="add-to-hand"):
    return {"do": do, "cards": {"in": "deck", "name": f"Test {name}"}}


def when_summoned(*steps):
    when = {"event": "summoned", "card": "self"}
    return {"type": "trigger", "when": when, "optional": "if", "once": "per-turn", "steps": steps}


BESIDE_A_MONSTER = {"cards": [{"in": "monster-zone", "whose": "you"}]}
SCRIPTS = [
    monster("Scout", when_summoned(fetch("Friend"))),
    monster("Friend", {"type": "summon", "once": "per-turn", "condition": BESIDE_A_MONSTER}),
    monster("Boss", types=["xyz", "effect"], materials=[{"level": 4, "count": 2}]),
    monster("Giant", level=8, types=["normal"]),
    monster("Riddle", {"type": "ignition", "steps": [{"do": "by-hand"}]}),
    monster(
        "Twofold",
        {"type": "ignition", "once": "per-turn", "steps": [fetch("Giant", "send-to-graveyard")]},
        {"type": "ignition", "once": "per-turn", "steps": [fetch("Friend")]},
    ),
    spell("Call", fetch("Scout")),
    spell("Toll", fetch("Scout"), cost=[{"do": "discard", "cards": {"in": "hand"}}]),
    spell("Luck", {"do": "draw"}),
    spell("Detour", {"do": "draw"}, fetch("Scout")),
    spell("Gamble", fetch("Scout"), cost=[{"do": "discard", "cards": {"in": "hand", "pick": "random"}}]),
    spell("Vow", fetch("Scout"), forgo=["special-summon"]),
]


@pytest.fixture
def deck(write, home):
    def deck(side=(), plans=(), **copies):
        (home / "effects").mkdir(parents=True, exist_ok=True)
        write("home/effects/test.json", cards=SCRIPTS)
        copies["Giant"] = copies.get("Giant") or 40 - sum(copies.values())
        main = [{"name": f"Test {name}", "count": count} for name, count in copies.items()]
        return write(
            "deck.json", main=main, extra=[{"name": "Test Boss", "count": 2}], side=side, plans=plans
        )

    return deck


def holding(names):
    return [f"--hand=Test {name}" for name in names]


@pytest.fixture
def line(run):
    """Whatever it finds is replayed."""

    def line(deck, *hand, goal=BOSS, seed=1, flags=()):
        options = [deck, *holding(hand), "--seed", seed, "--json"]
        result = run("line", *options, "--goal", goal, *flags)
        assert result.exit_code == 0, result.stderr
        document = validate(json.loads(result.stdout), "line")
        if document["found"]:
            turn_order = [flag for flag in flags if flag.startswith("--going")]
            replay = run("goldfish", *options, *turn_order, stdin="\n".join(document["commands"]))
            assert (replay.exit_code, "Refused" in replay.stderr) == (0, False)
            side = json.loads(replay.stdout)["position"]["players"]["Player"]
            assert goal != BOSS or "Test Boss" in [each["card"] for each in side["monster-zone"]]
        return document

    return line


@pytest.fixture
def trials(run):
    def trials(deck, *flags, count=60, goal=BOSS):
        result = run("goldfish", deck, "--trials", count, "--seed", 2, "--goal", goal, "--json", *flags)
        assert result.exit_code == 0, result.stderr
        return validate(json.loads(result.stdout), "odds")

    return trials


def test_a_line_is_written_in_commands_that_name_the_cards(deck, line):
    assert line(deck(Call=1, Scout=3, Friend=3), "Call")["commands"] == [
        "activate Test Call",
        "normal Test Scout",
        "activate Test Scout",
        "special Test Friend",
        "choose attack",
        "special Test Boss",
        "choose attack",
    ]


def test_a_line_is_printed_play_by_play(deck, run):
    printed = run("line", deck(Scout=1, Friend=3), "--goal", BOSS, *holding(["Scout"])).stdout
    assert "Hand: Test Scout; 4 blanks" in printed
    assert "in 3 plays:\n  1. Normal Summon Test Scout\n" in printed
    assert "  3. Xyz Summon Test Boss\n" in printed


@pytest.mark.parametrize("going", ["first", "second"])
@pytest.mark.parametrize("seed", range(4))
def test_a_line_replays_though_the_seed_deals_what_it_needs_from_the_deck(deck, line, seed, going):
    small = deck(Toll=1, Scout=1, Friend=1, Giant=7)
    assert line(small, "Toll", seed=seed, flags=[f"--going={going}"])["found"]


def test_a_command_can_name_one_effect(deck, line):
    assert "activate Test Twofold; 2" in line(deck(Twofold=1, Friend=3), "Twofold")["commands"]


@pytest.mark.parametrize(
    ("hand", "goal", "found"),
    [
        (["Scout"], f"2 {BOSS}", False),
        (["Vow"], BOSS, False),
        (["Vow"], 'field("Test Scout") and "Test Friend"', True),
        (["Friend", "Friend", "Friend"], 'field("Test Friend") >= 2', True),
        (["Friend", "Friend", "Friend"], 'field("Test Friend") >= 3', False),
        (["Twofold"], 'graveyard("Test Giant") and field("Test Twofold")', True),
        (["Twofold"], f'field("Test Giant") or {BOSS} and not graveyard("Test Giant")', True),
        (["Giant"], 'field("Test Giant")', False),
    ],
)
def test_limits_and_locks_hold_and_a_small_search_is_complete(deck, line, hand, goal, found):
    document = line(deck(Scout=3, Friend=3, Vow=1, Twofold=1), *hand, goal=goal)
    assert (document["found"], document["exhaustive"]) == (found, not found)


@pytest.mark.parametrize("seed", range(3))
def test_a_draw_is_never_counted_on(deck, line, seed):
    nearly_all_scouts = deck(Luck=1, Scout=30, Friend=3, Giant=4)
    assert not line(nearly_all_scouts, "Luck", *["Giant"] * 4, seed=seed)["found"]


@pytest.mark.parametrize(("copies", "found"), [(1, False), (2, True)])
def test_a_card_that_may_have_been_drawn_cannot_be_searched(deck, line, copies, found):
    assert line(deck(Detour=1, Scout=copies, Friend=2), "Detour")["found"] is found


def test_nothing_is_discarded_at_random(deck, line):
    assert not line(deck(Gamble=1, Scout=1, Friend=1), "Gamble", "Friend")["found"]


def test_an_unread_card_is_named_and_its_effect_left_alone(deck, line):
    document = line(deck(Riddle=1, Friend=1), "Riddle")
    assert (document["found"], document["unread"]) == (False, ["Test Riddle"])


def test_with_no_text_a_card_s_materials_are_not_guessed(run):
    hand = ["--hand", "Ojama Yellow"]
    result = run("line", SAMPLES / "practice.json", "--goal", 'field("Link Spider")', *hand)
    assert "No line found" in result.stdout
    assert "deckcheck update" in result.stdout


def test_a_search_that_is_cut_says_so(deck, run, monkeypatch):
    monkeypatch.setattr("deckcheck.app.playing.lines.PLAYS_TRIED", 1)
    arguments = ["line", deck(Scout=1, Friend=1), "--goal", BOSS, *holding(["Scout"])]
    assert "The search was not complete." in run(*arguments).stdout
    assert "in 3 plays" in run(*arguments, "--effort", 50).stdout


def test_a_hand_trap_stops_a_line_at_its_worst_moment(deck, line):
    document = line(deck(Scout=1, Friend=3), "Scout", flags=["--through", VEILER])
    assert (document["found"], document["exhaustive"], document["commands"]) == (False, True, [])
    assert document["stopped"]["step"] == 1


def test_an_extender_plays_through_it(deck, line):
    document = line(deck(Scout=1, Friend=3), "Scout", "Friend", flags=["--through", VEILER])
    assert document["found"]
    assert any(VEILER in event for event in document["interruptions"][0]["steps"][0]["events"])


def test_a_card_that_is_no_hand_trap_is_refused(deck, run):
    result = run("line", deck(Scout=1), "--goal", BOSS, "--through", "Raigeki")
    assert (result.exit_code, "from the opponent's hand" in result.stderr) == (2, True)


@pytest.mark.parametrize(
    ("arguments", "said"),
    [
        (["odds", "--goal", BOSS], "deckcheck line"),
        (["line", "--goal", 'field(graveyard("Test Boss"))'], "cannot be inside"),
        (["line", "--goal", BOSS, "--hand", "Test Boss"], "has no"),
        (["goldfish", "--game", 1], "--game is for trials"),
        (["goldfish", "--goal", BOSS, "--trials", 2, "--game", 3], "no game 3"),
        (["goldfish", "--goal", BOSS, "--trials", 2, "--save-starters"], "not a saved deck"),
    ],
)
def test_what_cannot_be_done_is_said(deck, run, arguments, said):
    result = run(arguments[0], deck(Scout=1), *arguments[1:])
    assert (result.exit_code, said in result.stderr) == (2, True), result.stderr


def test_trials_agree_with_the_exact_odds_and_name_what_starts(deck, trials):
    path = deck(Call=3, Scout=6, Friend=6)
    document = trials(path, "--game", 1, count=200)
    [result], [searched] = document["results"], document["lines"]
    no_starter = comb(25, 5) + 6 * comb(25, 4)
    assert result["interval"][0] < 1 - no_starter / comb(40, 5) < result["interval"][1]
    assert searched["starters"] == ["Test Call", "Test Scout"]
    assert searched["pairs"] == [["Test Friend", "Test Friend"]]
    assert all({"Test Call", "Test Scout"}.isdisjoint(each["hand"]) for each in searched["failed"])
    assert "draws" in document["logs"][0]["log"][0]


def test_a_failed_hand_is_the_one_that_its_seed_deals(deck, trials, line):
    path = deck(Scout=3, Friend=3)
    failed = trials(path, count=10)["lines"][0]["failed"][0]
    document = line(path, seed=failed["seed"])
    assert (document["found"], document["hand"]) == (False, failed["hand"])


def test_trials_draw_and_then_look(deck, trials):
    plain, drawing = (trials(deck(Scout=4, Friend=3, **more))["results"][0] for more in ({}, {"Luck": 25}))
    assert plain["interval"][1] < drawing["interval"][0]


def test_a_rate_with_unread_cards_is_a_lower_bound(deck, trials, run):
    path = deck(Scout=3, Friend=3, Riddle=1)
    assert trials(path, count=10)["results"][0]["lower_bound"]
    assert "at least" in run("goldfish", path, "--trials", 10, "--seed", 2, "--goal", BOSS).stdout


def test_trials_compare_a_side_plan_and_play_through_a_card(deck, trials):
    plan = {"matchup": "Mirror", "going": "first", "out": {"Test Scout": 9}, "in": {"Test Giant": 9}}
    path = deck(Scout=9, Friend=3, side=[{"name": "Test Giant", "count": 9}], plans=[plan])
    [sided] = trials(path, "--vs", "Mirror", count=30)["results"]
    [through] = trials(path, "--through", VEILER, count=30)["results"]
    assert sided["probability"] < through["probability"] < sided["before"]["probability"]


def test_starters_are_saved_as_tags_and_odds_pass_over_a_field_goal(deck, run):
    run("deck", "import", deck(Scout=3, Friend=3), "--name", "mine")
    assert run("deck", "goal", "mine", "boss", BOSS).exit_code == 0
    assert (
        "Tagged the starters: Test Scout" in run("goldfish", "mine", "--trials", 5, "--save-starters").stdout
    )
    assert run("odds", "mine").exit_code == 0
    [first, _] = json.loads(run("odds", "mine", "--goal", "starter", "--json").stdout)["results"]
    assert first["probability"] == pytest.approx(1 - comb(37, 5) / comb(40, 5))


def test_a_thread_gets_the_same_figures_with_progress(deck):
    setup = set_up(Workspace("tcg"), File(str(deck(Scout=3, Friend=3, Toll=3))))
    goal, ticks = find_goal(setup.deck, BOSS, played=True), []
    with ThreadPoolExecutor() as pool:
        threaded = pool.submit(try_lines, setup, goal, range(50), lambda *tick: ticks.append(tick))
        searched = pool.submit(find_line, setup, BOSS, 1, ["Test Toll"])
    assert threaded.result() == try_lines(setup, goal, range(50))
    assert ticks[-1] == (54, 54)
    assert searched.result().found


def test_a_game_of_draw_cards_can_be_shown(run):
    arguments = ["--trials", 5, "--seed", 1, "--goal", '"Sangan"', "--game", 5, "-f", "goat"]
    assert "- Player draws" in run("goldfish", SAMPLES / "goat-control.ydk", *arguments).stdout


@pytest.mark.realdata
@pytest.mark.usefixtures("full_catalog")
def test_a_goldfish_shows_a_card_s_text(run):
    printed = run("goldfish", SAMPLES / "swordsoul.ydk", stdin="card mo ye").stdout
    assert "> card mo ye\nSwordsoul of Mo Ye\nIf this card" in printed
