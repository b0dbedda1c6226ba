"""Rulings that were once wrong, and the rules and wordings that depend on the day."""

import json
from pathlib import Path

import pytest

from tests.duel.conftest import Verdicts
from tests.duel.words import (
    CELTIC,
    ELF,
    GEMINI,
    OJAMA,
    OX,
    PASS,
    RESOLVE,
    SKULL,
    activate,
    advance,
    attack,
    card,
    do,
)

CASES = Path(__file__).with_name("cases")
EXPECTED = json.loads((CASES / "expected.json").read_bytes())
RING, BRIONAC = "Ring of Destruction", "Brionac, Dragon of the Ice Barrier"
ASH, ENVOY = "Ash Blossom & Joyous Spring", "Black Luster Soldier - Envoy of the Beginning"


@pytest.mark.parametrize("name", EXPECTED)
def test_a_case_has_its_answer(run, name):
    ruling = Verdicts(json.loads(run("ruling", CASES / f"{name}.json", "--json").stdout))
    expected = EXPECTED[name]
    assert ([number - 1 for number in ruling.refused], ruling.outcome) == (
        expected["refused"],
        expected["winner"],
    )
    for player, side in (("A", ruling.a), ("B", ruling.b)):
        found = {"life": side.life, "monster-zone": side.monsters}
        assert {key: found[key] for key in expected[player]} == expected[player]


def test_ash_negates_the_search_but_not_in_answer_to_anything_else(rule):
    a = {"hand": ["Reinforcement of the Army", "Dian Keto the Cure Master"], "deck": [CELTIC]}
    keto, search = activate(a["hand"][1]), activate(a["hand"][0])
    ruling = rule(keto, activate(ASH, "B"), RESOLVE, search, activate(ASH, "B"), a=a, b={"hand": [ASH]})
    assert (ruling.refused, ruling.a.hand) == ({2: "not-triggered"}, [])


def test_a_pendant_whose_activation_is_negated_never_was_on_the_field(rule):
    a, b = (
        {"hand": ["Black Pendant"], "monster_zone": [GEMINI]},
        {"hand": [ELF], "spell_zone": ["Magic Jammer"]},
    )
    ruling = rule(activate("Black Pendant"), activate("Magic Jammer", "B"), a=a, b=b)
    assert (ruling.refused, ruling.b.life) == ({}, 8000)


@pytest.mark.parametrize(
    ("day", "refused"), [("2017-07-19", {}), ("2020-03-31", {1: "link-zone"}), ("2020-04-01", {})]
)
def test_an_xyz_needed_a_linked_zone_for_three_years(rule, day, refused):
    a = {"monster_zone": [GEMINI, OX], "extra_deck": ["Gem-Knight Pearl"]}
    assert rule(do("special-summon", "Gem-Knight Pearl", zone=3), a=a, date=day).refused == refused


@pytest.mark.parametrize(("format_", "left"), [("goat", []), ("tcg", [OJAMA])])
def test_two_monsters_with_no_atk(run, format_, left):
    assert Verdicts(json.loads(run("ruling", "28", "-f", format_, "--json").stdout)).b.monsters == left


@pytest.mark.parametrize(
    ("settings", "refused"),
    [
        ({"format": "edison"}, {}),
        ({"format": "tcg"}, {3: "response-window"}),
        ({"format": "goat", "phase": "standby-phase"}, {3: "main-phase-only"}),
    ],
)
def test_ignition_priority_after_a_chain(rule, settings, refused):
    a = {"spell_zone": ["Call of the Haunted"], "graveyard": ["Exiled Force"]}
    actions = (activate("Call of the Haunted"), PASS, activate("Exiled Force"))
    assert rule(*actions, a=a, b={"monster_zone": [SKULL]}, **settings).refused == refused


def test_today_s_ring_hurts_its_player_first_and_cannot_exceed_the_opponent_s_life(rule):
    def ring(life):
        a, b = {"life": life, "monster_zone": [SKULL]}, {"life": 2500, "spell_zone": [RING]}
        return rule(activate(RING, "B"), a=a, b=b)

    assert ring(2500).outcome == ("A", "life-points")
    assert ring(2400).refused == {1: "target"}


def test_brionac_could_return_its_player_s_cards_again_and_again(rule):
    a = {"hand": [ELF, OX], "monster_zone": [BRIONAC, GEMINI]}
    own = activate(BRIONAC, cost=[ELF], targets=[GEMINI])
    twice = [
        activate(BRIONAC, cost=[paid], targets=[target]) for paid, target in ((OX, SKULL), (ELF, CELTIC))
    ]
    b = {"monster_zone": [SKULL, CELTIC]}
    assert rule(own, RESOLVE, twice[0], a=a, b=b, format="edison").refused == {}
    assert rule(own, twice[0], RESOLVE, twice[1], a=a, b=b).refused == {1: "target", 4: "once-per-turn"}


@pytest.mark.parametrize(("format_", "refused"), [("edison", {}), ("tcg", {3: "atk-def-too-late"})])
def test_honest_was_once_used_during_damage_calculation(rule, format_, refused):
    a, b = {"hand": ["Honest"], "monster_zone": [ELF]}, {"monster_zone": [SKULL]}
    actions = (attack(ELF, SKULL), advance("damage-calculation"), activate("Honest"))
    assert rule(*actions, a=a, b=b, phase="battle-step", format=format_).refused == refused


@pytest.mark.parametrize(("day", "life"), [("2011-12-31", 8001), ("2012-01-01", 8002)])
def test_a_user_s_script_can_depend_on_the_day(rule, day, life):
    def wording(amount, **days):
        steps = [{"do": "gain-life", "amount": amount}]
        return {"name": "Raigeki", **days, "effects": [{"type": "activation", "steps": steps}]}

    scripts = [wording(1, before="2012-01-01"), wording(2, since="2012-01-01")]
    assert rule(activate("Raigeki"), a={"hand": ["Raigeki"]}, scripts=scripts, date=day).a.life == life


def test_the_envoy_comes_by_its_own_way_and_attacks_twice_in_a_row(rule):
    a, b = {"hand": [ENVOY], "graveyard": [ELF, SKULL]}, {"monster_zone": [card(OX, position="defense")]}
    summon = (do("special-summon", ENVOY), RESOLVE, do("battle"))
    attacks = (
        attack(ENVOY, OX),
        advance("damage-step-end"),
        activate(ENVOY),
        RESOLVE,
        attack(ENVOY),
        RESOLVE,
    )
    ruling = rule(*summon, *attacks, attack(ENVOY), a=a, b=b)
    assert (ruling.refused, ruling.b.life, ruling.a.banished) == ({10: "one-attack"}, 5000, [ELF, SKULL])
