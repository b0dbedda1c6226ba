"""The shipped draw and search cards, and scripts of the user's own."""

import json
from pathlib import Path

import pytest

from deckcheck import duel
from deckcheck.catalog import open_catalog
from deckcheck.core.files import shipped
from deckcheck.core.schema import read_json
from deckcheck.duel.scripts import SHIPPED_SCRIPTS
from deckcheck.duel.scripts.parsing import STEPS
from deckcheck.duel.state.rules import Rule
from tests.duel.words import (
    CELTIC,
    ELF,
    GEMINI,
    OX,
    RESOLVE,
    SKULL,
    activate,
    advance,
    attack,
    card,
    choose,
    do,
)
from tests.paths import ROOT

GREED, DESIRES, DUALITY = "Pot of Greed", "Pot of Desires", "Pot of Duality"
EXTRAVAGANCE, PROSPERITY = "Pot of Extravagance", "Pot of Prosperity"
PEARL = "Gem-Knight Pearl"
EXTRA = [card(PEARL, count=7)]
SHIPPED = [each for path in SHIPPED_SCRIPTS.glob("*.json") for each in json.loads(path.read_bytes())["cards"]]
DOCS = ROOT / "docs"


def test_shipped_files_follow_their_schemas():
    for folder, schema in ((SHIPPED_SCRIPTS, "effects"), (duel.SHIPPED_SCENARIOS, "scenario")):
        assert all(read_json(path, schema) for path in folder.glob("*.json"))


def test_the_starter_index_has_every_scripted_card(home):
    catalog = open_catalog(home)
    assert [each["name"] for each in SHIPPED if not catalog.by_name(each["name"]).cards] == []


def test_the_engine_names_no_card():
    code = "".join(path.read_text(encoding="utf-8") for path in Path(duel.__file__).parent.rglob("*.py"))
    assert [each["name"] for each in SHIPPED if each["name"] in code] == []


def test_the_schema_and_the_docs_keep_up():
    schema = json.loads((shipped("schemas") / "effects.schema.json").read_bytes())
    assert set(schema["$defs"]["step"]["properties"]["do"]["enum"]) == set(STEPS)
    effects, rulings = ((DOCS / name).read_text(encoding="utf-8") for name in ("effects.md", "rulings.md"))
    assert [step for step in STEPS if f"`{step}`" not in effects] == []
    assert [each["name"] for each in SHIPPED if each["name"] not in " ".join(effects.split())] == []
    assert [rule.code for rule in Rule if f"`{rule.code}`" not in rulings] == []


def test_desires_banishes_ten_once_a_turn(rule):
    side = {"hand": [DESIRES] * 2, "deck": [card(ELF, count=10), OX, GEMINI, card(ELF, count=20)]}
    ruling = rule(activate(DESIRES), RESOLVE, activate(DESIRES), a=side)
    assert (ruling.refused, ruling.a.banished, ruling.a.hand) == (
        {3: "once-per-turn"},
        [ELF] * 10,
        [DESIRES, OX, GEMINI],
    )
    assert rule(activate(DESIRES), a=side | {"deck": [card(ELF, count=11)]}).refused == {1: "condition"}


def test_duality_keeps_one_of_three_and_forgoes_special_summons(rule):
    side = {
        "hand": [DUALITY],
        "deck": [ELF, OX, GEMINI, SKULL],
        "monster_zone": [CELTIC] * 2,
        "extra_deck": [PEARL],
    }
    summon = do("special-summon", PEARL)
    ruling = rule(activate(DUALITY), choose(SKULL), choose(OX), RESOLVE, summon, a=side)
    assert (ruling.refused, ruling.a.hand) == ({2: "invalid-choice", 5: "forbidden-by-effect"}, [OX])
    assert rule(summon, RESOLVE, activate(DUALITY), a=side).refused == {3: "forbidden-by-effect"}
    assert rule(activate(DUALITY), a=side | {"deck": [ELF, OX]}).refused == {1: "no-effect"}


def test_a_negated_activation_gives_back_its_once_a_turn_and_its_oath(rule):
    ruling = rule(
        activate(DUALITY),
        activate("Solemn Judgment", "B"),
        RESOLVE,
        activate(DUALITY),
        activate("Solemn Judgment", "B"),
        RESOLVE,
        do("special-summon", PEARL),
        a={"hand": [DUALITY] * 2, "monster_zone": [CELTIC] * 2, "extra_deck": [PEARL]},
        b={"spell_zone": ["Solemn Judgment"] * 2},
    )
    assert (ruling.refused, ruling.a.monsters) == ({}, [PEARL])


@pytest.mark.parametrize(("effect", "banished"), [(1, 6), (2, 3)])
def test_extravagance_comes_first_and_ends_drawing(rule, effect, banished):
    side = {"hand": [EXTRAVAGANCE, GREED], "extra_deck": EXTRA}
    ruling = rule(activate(EXTRAVAGANCE, effect=effect), RESOLVE, activate(GREED), a=side)
    assert (ruling.refused, len(ruling.a.banished), ruling.a.deck) == (
        {3: "forbidden-by-effect"},
        banished,
        30 - banished // 3,
    )
    assert rule(activate(GREED), RESOLVE, activate(EXTRAVAGANCE), a=side).refused == {3: "condition"}


def test_prosperity_buries_the_rest_halves_damage_and_forgoes_draws(rule):
    deck = [card(ELF, count=5), OX, GEMINI]
    side = {"hand": [PROSPERITY, GREED], "extra_deck": EXTRA, "deck": deck, "monster_zone": [SKULL]}
    dig = activate(PROSPERITY), choose(OX), RESOLVE
    ruling = rule(*dig, activate(GREED), do("battle"), attack(SKULL), advance("draw-phase", turn=5), a=side)
    assert (ruling.refused, ruling.b.life, ruling.a.extra) == ({4: "forbidden-by-effect"}, 8000 - 1250, 1)
    assert ruling.a.hand == [GREED, OX, GEMINI]
    assert rule(activate(GREED), RESOLVE, activate(PROSPERITY), a=side).refused == {3: "forbidden-by-effect"}
    assert rule(activate(PROSPERITY), a=side | {"extra_deck": [PEARL] * 2}).refused == {1: "cost"}


def test_upstart_goblin(rule):
    ruling = rule(activate("Upstart Goblin"), a={"hand": ["Upstart Goblin"], "deck": [OX]})
    assert (ruling.a.hand, ruling.b.life) == ([OX], 9000)


@pytest.mark.parametrize(
    ("spell", "found"), [("Reinforcement of the Army", CELTIC), ("Terraforming", "Sogen")]
)
def test_searches(rule, spell, found):
    others = [ELF, "Gaia The Fierce Knight", GREED]
    assert rule(activate(spell), a={"hand": [spell], "deck": [*others, found]}).a.hand == [found]
    assert rule(activate(spell), a={"hand": [spell], "deck": others}).refused == {1: "no-effect"}


SCOUT = {
    "name": "Test Scout",
    "printed": {"kind": "monster", "types": ["effect"], "level": 4, "atk": 1000, "def": 1000},
    "effects": [
        {
            "type": "trigger",
            "when": {"event": "summoned", "card": "self", "how": "normal"},
            "optional": "if",
            "steps": [{"do": "add-to-hand", "cards": {"in": "deck", "name_contains": "ox"}}],
        }
    ],
}


def test_a_user_can_invent_a_card(rule):
    side = {"hand": ["Test Scout"], "deck": [ELF, OX]}
    assert rule(do("summon", "Test Scout"), activate("Test Scout"), a=side, scripts=[SCOUT]).a.hand == [OX]


def test_mandatory_triggers_that_never_stop_end_the_duel(rule):
    echo = {"type": "trigger", "when": {"event": "activated"}, "steps": [{"do": "gain-life", "amount": 1}]}
    side = {"hand": [GREED], "monster_zone": [OX]}
    ruling = rule(activate(GREED), a=side, scripts=[{"name": OX, "effects": [echo]}])
    assert ruling.outcome == (None, "endless-loop")


def test_scripts_in_the_home_folder_replace_shipped_ones(rule, home):
    (home / "effects").mkdir(parents=True)
    script = {
        "name": "pot of greed",
        "effects": [{"type": "activation", "steps": [{"do": "draw", "count": 3}]}],
    }
    (home / "effects" / "mine.json").write_text(json.dumps({"version": 1, "cards": [script]}))
    assert rule(activate(GREED), a={"hand": [GREED]}).a.deck == 27


@pytest.mark.parametrize(
    ("effect", "message"),
    [
        ({"type": "activation", "steps": [{"do": "explode"}]}, "$.cards[0].effects[0].steps[0].do"),
        ({"type": "activation", "steps": [{"do": "destroy"}]}, "'cards' is a required property"),
        ({"type": "activation", "steps": [{"do": "draw", "amount": 2}]}, "'amount' is not one of"),
        ({"type": "trigger", "steps": []}, "'when' is a required property"),
        (
            {"type": "ignition", "steps": [], "target": {"in": "hand", "count": {"min": 2, "max": 1}}},
            "min is above max",
        ),
    ],
)
def test_a_faulty_script_is_refused_with_its_place(run, write, effect, message):
    result = run("ruling", "1", "--effects", write("mine.json", cards=[{"name": "X", "effects": [effect]}]))
    assert result.exit_code == 2
    assert message in result.stderr


def test_a_written_script_spends_counters_on_tokens_and_attaches(rule):
    token = {"name": "Chick Token", "level": 1, "types": ["tuner"]}
    laying = [{"do": "place-counters", "cards": "self", "name": "Egg"}]
    cost = [{"do": "remove-counters", "name": "Egg"}, {"do": "reveal", "cards": {"in": "hand"}}]
    steps = [
        {"do": "summon-tokens", "token": token, "count": 2, "position": "defense"},
        {"do": "attach", "cards": {"in": "hand"}, "holder": {"in": "monster-zone", "type": "xyz"}},
    ]
    effects = [{"type": "activation", "steps": laying}, {"type": "ignition", "cost": cost, "steps": steps}]
    nest = {"name": "Nest", "printed": {"kind": "spell", "types": ["continuous"]}, "effects": effects}
    side, hatch = {"hand": ["Nest", ELF], "monster_zone": [PEARL]}, [activate("Nest"), RESOLVE]
    ruling = rule(*hatch, *hatch, activate("Nest"), a=side, scripts=[nest])
    assert (list(ruling.refused), ruling.a.hand, len(ruling.a.monsters)) == ([5], [], 3)
