import pytest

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


@pytest.fixture
def battle(rule):
    return lambda *actions, **settings: rule(*actions, phase="battle-step", **settings)


@pytest.mark.parametrize(
    ("attacker", "target", "position", "lives", "destroyed"),
    [
        (GEMINI, OX, "attack", (8000, 7800), "B"),
        (OX, OX, "attack", (8000, 8000), "AB"),
        (OJAMA, OJAMA, "attack", (8000, 8000), ""),
        (OX, GEMINI, "attack", (7800, 8000), "A"),
        (OX, GEMINI, "defense", (8000, 8000), "B"),
        ("Curse of Dragon", ELF, "defense", (8000, 8000), ""),
        (OX, ELF, "set", (7700, 8000), ""),
    ],
)
def test_the_battle_table(battle, attacker, target, position, lives, destroyed):
    sides = {"a": {"monster_zone": [attacker]}, "b": {"monster_zone": [card(target, position=position)]}}
    ruling = battle(attack(attacker, target), **sides)
    assert (ruling.a.life, ruling.b.life) == lives
    assert "A" * len(ruling.a.graveyard) + "B" * len(ruling.b.graveyard) == destroyed


def test_who_can_attack_what(battle):
    side = {"monster_zone": [card(ELF, position="defense"), GEMINI]}
    ruling = battle(attack(ELF, OX), attack(GEMINI), attack(GEMINI, ELF), a=side, b={"monster_zone": [OX]})
    assert ruling.refused == {1: "attack-position", 2: "attack-target", 3: "attack-target"}


def test_the_battle_phase_comes_once_and_not_on_turn_1(rule):
    side = {"monster_zone": [OX]}
    assert rule(do("battle"), a=side, turn=1).refused == {1: "first-turn-battle"}
    assert rule(do("battle"), a=side, phase="main-phase-2").refused == {1: "one-battle-phase"}
    assert rule(attack(OX), a=side).refused == {1: "battle-step-only"}


def test_main_phase_2_exists_only_after_a_battle_phase(rule):
    assert rule(PASS).events == ["End Phase."]
    assert rule(do("battle"), advance("end-phase")).events[-3:] == [
        "End Step.",
        "Main Phase 2.",
        "End Phase.",
    ]


def test_a_new_monster_causes_a_replay_which_is_not_a_new_declaration(battle):
    theirs = {"spell_zone": ["Call of the Haunted", "Mirror Force"], "graveyard": [CELTIC]}
    actions = attack(GEMINI), activate("Call of the Haunted", "B"), PASS, PASS, attack(GEMINI, CELTIC)
    ruling = battle(*actions, activate("Mirror Force", "B"), a={"monster_zone": [GEMINI]}, b=theirs)
    assert (ruling.refused, ruling.b.life) == ({6: "attack-response-over"}, 7500)


def test_stopping_at_a_replay_spends_the_attack(battle):
    theirs = {"spell_zone": ["Call of the Haunted"], "graveyard": [SKULL]}
    actions = attack(OX), activate("Call of the Haunted", "B"), RESOLVE, attack(OX, SKULL)
    assert battle(*actions, a={"monster_zone": [OX]}, b=theirs).refused == {4: "one-attack"}


def test_two_cards_can_answer_an_attack_in_its_first_chain(battle):
    actions = attack(OX), activate("Mirror Force", "B"), activate("Dimensional Prison", "B")
    ruling = battle(
        *actions, a={"monster_zone": [OX, ELF]}, b={"spell_zone": ["Mirror Force", "Dimensional Prison"]}
    )
    assert (ruling.refused, ruling.a.banished, ruling.a.graveyard) == ({}, [OX], [ELF])


def test_a_negated_attack_does_no_damage(battle):
    ruling = battle(
        attack(OX),
        activate("Magic Cylinder", "B"),
        a={"monster_zone": [OX]},
        b={"spell_zone": ["Magic Cylinder"]},
    )
    assert (ruling.a.life, ruling.b.life) == (6300, 8000)


def test_damage_calculation_has_one_chain_and_its_boost_ends_with_it(battle):
    lily = "Injection Fairy Lily"
    actions = (
        attack(lily),
        advance("damage-calculation"),
        activate(lily),
        activate(lily),
        PASS,
        activate(lily),
    )
    ruling = battle(*actions, a={"monster_zone": [lily]})
    assert (ruling.refused, ruling.moment_of(6)) == (
        {4: "once-per-turn", 6: "not-triggered"},
        "after-damage-calculation",
    )
    assert (ruling.b.life, ruling.a.zones[0]["atk"]) == (8000 - 3400, 400)


def test_a_card_that_names_damage_calculation_is_allowed_there(battle):
    actions = attack(OX), advance("damage-calculation"), activate("Kuriboh", "B")
    ruling = battle(*actions, a={"monster_zone": [OX]}, b={"hand": ["Kuriboh"]})
    assert (ruling.refused, ruling.b.life) == ({}, 8000)


def test_a_pendulum_monster_goes_to_the_extra_deck(battle):
    ruling = battle(
        attack(SKULL, "Flash Knight"), a={"monster_zone": [SKULL]}, b={"monster_zone": ["Flash Knight"]}
    )
    assert (ruling.b.graveyard, ruling.b.extra) == ([], 1)


def test_messenger_of_peace_reads_the_current_atk(battle):
    side = {"monster_zone": [CELTIC, "Sangan"], "field_zone": [card("Sogen", face_up=True)]}
    ruling = battle(
        attack(CELTIC), attack("Sangan"), a=side, b={"spell_zone": [card("Messenger of Peace", face_up=True)]}
    )
    assert (ruling.refused, ruling.b.life) == ({1: "forbidden-by-effect"}, 7000)


def test_a_boost_ends_with_the_turn(rule):
    side = {"monster_zone": [OX], "spell_zone": ["Reinforcements"]}
    assert rule(activate("Reinforcements"), advance("draw-phase"), a=side).a.zones[0]["atk"] == 1700


@pytest.mark.parametrize("trap", ["Magic Cylinder", "Dimensional Prison"])
def test_an_attacker_that_turns_face_down_escapes_a_trap(battle, trap):
    a, b = {"monster_zone": [GEMINI], "spell_zone": ["Book of Moon"]}, {"spell_zone": [trap]}
    ruling = battle(attack(GEMINI), activate(trap, "B"), activate("Book of Moon"), a=a, b=b)
    assert (ruling.refused, ruling.a.monsters, ruling.a.life, ruling.b.life) == ({}, [GEMINI], 8000, 8000)


def test_a_destroyed_monster_s_atk_is_that_which_it_had_on_the_field(rule):
    a = {"monster_zone": [GEMINI], "spell_zone": ["Forbidden Chalice", "Ring of Destruction"]}
    ruling = rule(activate("Forbidden Chalice"), RESOLVE, activate("Ring of Destruction"), a=a, format="goat")
    assert (ruling.a.life, ruling.b.life) == (8000 - 2300, 8000 - 2300)


def test_the_other_player_s_only_choice_is_made_before_a_written_one(battle):
    tomato = "Mystic Tomato"
    ruling = battle(
        attack(tomato, card(tomato, player="B")),
        advance("damage-step-end"),
        activate(tomato),
        activate(tomato, "B"),
        do("choose", cards=["Kuriboh"]),
        a={"monster_zone": [tomato], "deck": ["Sangan", "Kuriboh"]},
        b={"monster_zone": [tomato], "deck": ["Sangan"]},
    )
    assert (ruling.refused, ruling.a.monsters, ruling.b.monsters) == ({}, ["Kuriboh"], ["Sangan"])
