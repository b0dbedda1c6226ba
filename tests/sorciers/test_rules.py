import json

import pytest

from deckcheck.core.schema import validate

SPELLS = [
    {"name": "Spark", "cost": 1, "effects": "damage 1"},
    {"name": "Bolt", "cost": 2, "effects": "damage 3"},
    {"name": "Dew", "cost": 1, "effects": "heal 4"},
    {"name": "Bloom", "cost": 1, "effects": "gain life 3"},
    {"name": "Wall", "cost": 1, "effects": "shield 2"},
    {"name": "Pact", "cost": 0, "effects": "damage 10, suffer 10"},
    {"name": "Drought", "cost": 1, "effects": "destroy mana 2"},
    {"name": "Study", "cost": 0, "effects": "draw 2"},
    {"name": "Veto", "cost": 1, "effects": "counter"},
    {"name": "Shatter", "cost": 1, "effects": "destroy permanent"},
    {"name": "Dispel", "cost": 1, "effects": "destroy enchantment"},
    {
        "name": "Lantern",
        "cost": 9,
        "type": "artefact",
        "effects": "active 2: damage 1; passive: shield 1",
        "life": 2,
    },
    {
        "name": "Prism",
        "cost": 3,
        "type": "catalyst",
        "effects": "passive: power 1; passive: discount 1",
        "upkeep": 2,
    },
    {"name": "Glass", "cost": 1, "type": "relic", "effects": "when 2 spells: gain life 1"},
    {
        "name": "Mask",
        "cost": 1,
        "type": "cursed object",
        "effects": "active: damage 2; each turn: sacrifice life 1",
    },
    {"name": "Rune", "cost": 1, "type": "enchantment", "effects": "gain life 2; passive: power 1"},
]


def ruled(run, scenario, *options):
    result = run("ruling", scenario, "--json", *options)
    ruling = validate(json.loads(result.stdout), "ruling")
    refusals = [step["refusal"]["code"] for step in ruling["steps"] if step["refusal"]]
    assert result.exit_code == bool(refusals)
    return {**ruling["position"]["players"], "outcome": ruling["position"]["outcome"], "refusals": refusals}


@pytest.fixture
def play(run, tmp_path):
    """Rule on actions such as `A cast Bolt Lantern`. A hand that is not given holds what its wizard casts."""

    def play(*lines, a=None, b=None, **variant):
        actions = [
            dict(zip(("player", "do", "card", "target"), line.split(), strict=False)) for line in lines
        ]
        players = {
            name: {
                "hand": [each["card"] for each in actions if (each["player"], each["do"]) == (name, "cast")]
            }
            | (given or {})
            for name, given in (("A", a), ("B", b))
        }
        scenario = {"version": 1, "format": "duels-de-sorciers", "variant": variant, "spells": SPELLS}
        (tmp_path / "case.json").write_text(json.dumps(scenario | {"players": players, "actions": actions}))
        return ruled(run, tmp_path / "case.json")

    return play


def test_summed_4_life_6_damage_and_4_healing_leave_2(run):
    end = ruled(run, "sorciers-summed")
    assert (end["B"]["life"], end["outcome"]) == (2, None)


def test_in_casting_order_they_lose_the_duel(run):
    assert ruled(run, "sorciers-sequential")["outcome"] == {"winner": "A", "reason": "life-points"}


def test_the_defender_counters_but_does_not_attack(run):
    end = ruled(run, "sorciers-counter")
    assert (end["B"]["life"], end["A"]["graveyard"], end["refusals"]) == (
        10,
        ["Comets"],
        ["attack-in-defence"],
    )


def test_destroyed_life_is_not_healed(run):
    assert ruled(run, "sorciers-destroyed-life")["B"]["life"] == 8


def test_an_unpaid_permanent_goes_with_its_enchantment(run):
    end = ruled(run, "sorciers-upkeep")
    assert (end["A"]["graveyard"], end["refusals"]) == (["Prism", "Rune", "Spark"], ["not-enough-mana"])


@pytest.mark.parametrize(("max_life", "life"), [(None, 13), (11, 11)])
def test_life_is_gained_up_to_any_cap(play, max_life, life):
    assert play("A cast Bloom", max_life=max_life)["A"]["life"] == life


@pytest.mark.parametrize("resolution", ["summed", "sequential"])
def test_a_shield_stands_before_the_damage(play, resolution):
    assert play("A cast Bolt", "B cast Wall", resolution=resolution)["B"]["life"] == 9


@pytest.mark.parametrize(("resolution", "winner"), [("summed", None), ("sequential", "A")])
def test_both_wizards_fall_together_only_when_summed(play, resolution, winner):
    assert play("A cast Pact", resolution=resolution)["outcome"]["winner"] == winner


def test_mana_spent_in_attack_is_missing_in_defence_then_refreshes_and_grows(play):
    turn = ["A cast Bolt", "A cast Spark", "B pass", "B pass", "A cast Dew"]
    assert play(*turn)["refusals"] == ["not-enough-mana"]
    end = play(*turn, "A pass")
    assert (end["A"]["ready"], end["A"]["mana"], end["B"]["mana"]) == (4, 4, 4)


def test_mana_stops_at_the_stock_and_destroyed_mana_does_not_refresh(play):
    assert play("B pass", b={"mana": 10})["B"]["mana"] == 10
    assert play("A cast Drought", "B pass", b={"mana": 5})["B"]["ready"] == 4


def test_a_hand_over_six_is_discarded_at_once(play):
    hand = {"hand": ["Study", *["Dew"] * 5]}
    end = play("A cast Study", "B pass", "B pass", "A discard Dew", a=hand)
    assert (end["refusals"], len(end["A"]["hand"])) == (["choice-pending"], 6)


def test_an_empty_deck_forces_one_recall(play):
    empty = {"deck": [], "graveyard": ["Dew", "Spark"], "mana": 7}
    end = play("B pass", b=empty)["B"]
    assert (end["life"], end["wounds"], end["mana"], end["deck"], end["graveyard"]) == (5, 0, 3, 1, [])
    assert play("B pass", b=empty | {"has-recalled": True})["outcome"] == {
        "winner": "A",
        "reason": "deck-out",
    }
    assert play("B pass", b=empty | {"life": 5})["outcome"] == {"winner": "A", "reason": "life-points"}


def test_an_artefact_is_free_and_arrives_on_resolution(play):
    end = play("A cast Lantern", "A use Lantern")
    assert (end["A"]["ready"], end["A"]["in-play"]) == (3, [{"card": "Lantern", "life": 2}])
    assert end["refusals"] == ["wrong-place"]


def test_a_countered_permanent_never_arrives(play):
    assert play("A cast Lantern", "B cast Veto Lantern")["A"]["graveyard"] == ["Lantern"]


def test_an_active_ability_is_paid_for_once_a_turn(play):
    end = play("A use Lantern", "A use Lantern", a={"in-play": ["Lantern"], "mana": 5})
    assert (end["B"]["life"], end["A"]["ready"], end["refusals"]) == (9, 3, ["once-per-turn"])


def test_a_catalyst_works_while_its_upkeep_is_paid(play):
    end = play("A cast Bolt", "A pay Prism", a={"in-play": ["Prism"]}, b={"in-play": ["Lantern"]})
    assert (end["A"]["ready"], end["B"]["life"]) == (0, 10 - (3 + 1 - 1))


@pytest.mark.parametrize(("casts", "life"), [(1, 10), (2, 11)])
def test_a_relic_triggers_on_its_condition(play, casts, life):
    assert play(*["A cast Spark"] * casts, a={"in-play": ["Glass"]})["A"]["life"] == life


def test_a_cursed_object_has_its_drawback_and_its_enchantment_powers_it(play):
    end = play("A use Mask", "A cast Spark", a={"in-play": ["Mask", "Rune"]})
    assert (end["A"]["life"], end["B"]["life"]) == (9, 10 - 3 - 1)


def test_a_permanent_has_its_own_life(play):
    lantern = {"in-play": ["Lantern"]}
    assert play("A cast Bolt Lantern", b=lantern)["B"]["graveyard"] == ["Lantern"]
    assert play("A cast Bolt Lantern", "B cast Dew Lantern", b=lantern)["B"]["in-play"] == [
        {"card": "Lantern", "life": 2}
    ]


def test_an_enchantment_needs_a_permanent(play):
    assert play("A cast Rune")["refusals"] == ["target"]
    assert play("A cast Rune Lantern", a={"in-play": ["Lantern"]})["A"]["in-play"] == [
        {"card": "Lantern", "life": 4},
        {"card": "Rune", "on": "Lantern"},
    ]


@pytest.mark.parametrize(
    ("line", "destroyed"), [("Shatter Lantern", ["Lantern", "Rune"]), ("Dispel Rune", ["Rune"])]
)
def test_a_spell_destroys_a_permanent_or_an_enchantment(play, line, destroyed):
    assert play(f"A cast {line}", b={"in-play": ["Lantern", "Rune"]})["B"]["graveyard"] == destroyed


def test_the_attacker_cannot_answer_the_defence(play):
    assert play("A cast Spark", "B cast Dew", "A cast Veto Dew")["refusals"] == ["priority"]
