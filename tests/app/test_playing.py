"""Playing through `app.playing`, as a web page does: each request rebuilds its sitting."""

import json
from datetime import date
from random import Random

import pytest

from deckcheck.app.home import Home
from deckcheck.app.playing.dealing import deal_hands, set_up
from deckcheck.app.playing.rulings import Shipped, open_scenario, rule_on, shipped_scenarios
from deckcheck.app.playing.sitting import Seen, Sitting
from deckcheck.app.playing.trials import NoGoalError, run_trials
from deckcheck.app.playing.typed import commands_in
from deckcheck.app.sources import File, Upload
from deckcheck.app.workspace import Workspace
from deckcheck.core.deck import Going
from deckcheck.core.errors import DeckcheckError, InputError
from deckcheck.core.language import Voice, speaking
from deckcheck.documents.playing import sitting_json
from deckcheck.duel.terms import Place
from tests.duel.words import CELTIC, ELF, OX, SKULL
from tests.paths import SAMPLES

DAY = date(2026, 10, 24)
MAIN = [
    ELF,
    OX,
    CELTIC,
    SKULL,
    "Sangan",
    "Pot of Greed",
    "Book of Moon",
    "Yami",
    "Ghost Sister & Spooky Dogwood",
]
DECK = {
    "version": 1,
    "main": [{"name": name, "count": 3} for name in MAIN],
    "side": [{"name": "Raigeki", "count": 3}],
    "plans": [{"matchup": "Goat Control", "going": "second", "out": {ELF: 3}, "in": {"Raigeki": 3}}],
}


def upload(document):
    return Upload(json.dumps(document).encode(), "mine.json")


def duel(language="en", **settings):
    return set_up(Workspace("goat", DAY, language), upload(DECK), **settings)


def sorciers():
    return set_up(Workspace("duels-de-sorciers", DAY), File(str(SAMPLES / "duels-de-sorciers.csv")))


def copies(sitting, name, place=Place.HAND):
    return [piece.number for piece in sitting.table.pile(place) if piece.card.name == name]


def by_label(options):
    return {str(option.label): option for option in options}


def state(sitting):
    return sitting_json(sitting)["position"]


@pytest.mark.parametrize("game", [duel, sorciers])
@pytest.mark.parametrize("seed", range(3))
def test_every_offered_play_is_taken_and_a_rebuilt_sitting_is_the_same(game, seed):
    setup, random = game(), Random(seed)
    sitting = Sitting(setup, seed)
    for _ in range(25):
        table, question = sitting.table, sitting.question()
        if question.takes_several or not question.options:
            break
        card = random.choice(table.duel.board.pieces).number
        sitting.choose(random.choice([*question.options, *table.plays_of(card), *table.free_moves_of(card)]))
    assert sitting.can_undo
    assert sitting_json(Sitting(setup, sitting.seed, sitting.commands)) == sitting_json(sitting)


@pytest.mark.parametrize("game", [duel, sorciers])
def test_a_sitting_starts_with_the_dealt_hand(game):
    held = state(Sitting(game(), 5))["players"]["Player"]["hand"]
    assert sorted(held) == sorted(card.reference for card in deal_hands(game(), 5)[5])


def test_only_the_commands_that_count_are_kept():
    sitting = Sitting(duel(), 1, ["draw", "new 7", "hand ox", "normal ox", "draw", "undo"])
    assert isinstance(sitting.obey("look deck"), Seen)
    for line in ("", "dance", "99", "normal ox", "send @9999"):
        with pytest.raises(DeckcheckError):
            sitting.obey(line)
    assert (sitting.seed, sitting.commands) == (7, [f"hand {OX}", "normal ox"])


def test_each_copy_in_hand_has_the_cards_plays():
    sitting = Sitting(duel(), 1, hand=[OX, OX, SKULL])
    for number in copies(sitting, OX):
        assert list(by_label(sitting.table.plays_of(number))) == [f"Normal Summon {OX}", f"Set {OX}"]
    assert sitting.table.plays_of(copies(sitting, SKULL)[0]) == []
    assert sitting.table.plays_of(9999) == []


def test_a_card_offers_the_effect_that_the_menu_leaves_out():
    sitting = Sitting(duel(), 1, hand=["dogwood"])
    label = "Activate the effect of Ghost Sister & Spooky Dogwood*"
    assert label not in by_label(sitting.question().options)
    reply = sitting.choose(by_label(sitting.table.plays_of(copies(sitting, MAIN[-1])[0]))[label])
    assert "activates" in str(reply.events[0])


def test_a_free_move_takes_the_very_copy():
    sitting = Sitting(duel(), 1, ["summon ox", "choose attack"] * 2, hand=[OX, OX])
    first, second = copies(sitting, OX, Place.MONSTER_ZONE)
    moves = by_label(sitting.table.free_moves_of(second))
    assert "Special Summon" not in moves
    sitting.choose(moves["Banish"])
    assert (copies(sitting, OX, Place.MONSTER_ZONE), copies(sitting, OX, Place.BANISHED)) == (
        [first],
        [second],
    )


def test_a_pile_does_not_show_the_order_of_the_deck():
    names = [piece.card.name for piece in Sitting(duel(), 1).table.pile(Place.DECK)]
    assert names == sorted(names)


def test_a_finished_game_has_no_option_and_can_be_taken_back():
    sitting = Sitting(duel(), 1, ["surrender"])
    assert (str(sitting.question().prompt), sitting.question().options) == ("The game is over.", ())
    sitting.undo()
    assert sitting.question().options
    assert not sitting.can_undo


@pytest.mark.parametrize(("saved_in", "replayed_in"), [("fr", "en"), ("en", "fr")])
def test_a_saved_log_replays_in_another_language(saved_in, replayed_in):
    lines = ["hand boeuf; pot de cupidité", "normal combat", "activate greed", "search gardien", "end", "1"]
    with speaking(Voice(saved_in)):
        sitting = Sitting(duel(saved_in), 3, lines)
        log = sitting.saved_log()
    assert log.startswith("# deckcheck goldfish log, version 2: ")
    with speaking(Voice(replayed_in)):
        again = Sitting(duel(replayed_in), 0, (line for _, line in commands_in(log.splitlines())))
    assert state(again) == state(sitting)


@pytest.mark.parametrize("language", ["en", "fr"])
def test_a_part_of_a_name_is_one_card_in_every_language(language):
    """In French, `c` also starts a word of Pot de Cupidité and of Crâne Invoqué."""
    deck = upload({"version": 1, "main": [{"name": name} for name in (CELTIC, SKULL, "Pot of Greed")]})
    setup = set_up(Workspace("goat", DAY, language), deck)
    assert Sitting(setup, 1, hand=["c"]).commands == [f"hand {CELTIC}"]


def test_a_token_answers_to_its_french_name():
    sitting = Sitting(duel(), 1, ["token 4", "choose attack", "send jeton"])
    assert sitting.table.pile(Place.MONSTER_ZONE) == []


def test_one_log_is_worded_in_either_language():
    event = Sitting(duel(), 1, hand=["Sangan"]).obey("normal sangan").events[0]
    assert (str(event), event.worded("fr")) == (
        "Player Normal Summons Sangan.",
        "Joueur Invoque Normalement Sangan.",
    )


def test_a_part_names_the_matchup():
    setup = duel(going=Going.SECOND, matchup="control")
    assert str(setup.title) == "deck, going second, sided against Goat Control"
    assert ELF not in {card.name for hand in deal_hands(setup, 0, 20).values() for card in hand}


def test_scripts_come_from_the_workspaces_home(tmp_path):
    (tmp_path / "effects").mkdir()
    scripts = {"version": 1, "cards": [{"name": "Yami", "effects": []}]}
    (tmp_path / "effects" / "mine.json").write_text(json.dumps(scripts), encoding="utf-8")
    setup = set_up(Workspace("goat", DAY, home=Home(tmp_path)), upload(DECK))
    assert ["Yami" in str(Sitting(each, 1).notes()) for each in (duel(), setup)] == [True, False]


def test_trials_measure_goals_by_turn():
    first, second = run_trials(duel(), 200, 1, ['"Sangan"']).results
    assert 0 < first.chance.probability < second.chance.probability < 1
    with pytest.raises(NoGoalError):
        run_trials(duel(), 10, 1)
    assert run_trials(sorciers(), 10, 1).figures[0].duels == 10


@pytest.mark.parametrize("name", shipped_scenarios())
def test_a_ruling_keeps_its_start_apart_from_its_end(name):
    played = rule_on(Workspace(day=DAY), open_scenario(Shipped(name))).played
    assert len(played.start.board.log) < len(played.end.board.log)


def test_an_uploaded_scenario_cannot_name_a_format_file(tmp_path):
    rules = tmp_path / "house.json"
    rules.write_text(json.dumps({"version": 1, "name": "House", "extends": "tcg"}), encoding="utf-8")
    scenario = open_scenario(upload(open_scenario(Shipped("6")).document | {"format": str(rules)}))
    assert rule_on(Workspace(day=DAY), scenario).format.name == "House"
    with pytest.raises(InputError, match="There is no format"):
        rule_on(Workspace(day=DAY, reads_files=False), scenario)


@pytest.mark.realdata
@pytest.mark.usefixtures("full_catalog")
def test_a_hand_trap_goes_by_its_short_name(run):
    result = run("line", SAMPLES / "swordsoul.ydk", "--goal", "monster", "--hand", "Taia", "--through", "ash")
    assert "never gets to use Ash Blossom & Joyous Spring" in result.stdout
