import pytest

from tests.duel.words import (
    CELTIC,
    DRAGON,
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
    choose,
    do,
)

TUNER = "Tune Warrior"  # Level 3
SYNCHRO_7 = "Scrap Archfiend"
XYZ_4 = "Gem-Knight Pearl"
LINK_1, LINK_2, LINK_3 = "Link Spider", "LANphorhynchus", "Gaia Saber, the Lightning Shadow"


def test_one_normal_summon_or_set_a_turn(rule):
    ruling = rule(do("set", ELF), RESOLVE, do("summon", OX), a={"hand": [ELF, OX]})
    assert (ruling.refused, ruling.a.zones[0]["position"]) == ({3: "one-normal-summon"}, "set")


@pytest.mark.parametrize(
    ("monster", "tributes", "refused"),
    [
        (CELTIC, [ELF], {1: "tributes"}),
        (SKULL, [], {1: "tributes"}),
        (SKULL, [ELF], {}),
        (SKULL, [ELF, OX], {1: "tributes"}),
        (DRAGON, [ELF], {1: "tributes"}),
        (DRAGON, [ELF, OX], {}),
    ],
)
def test_tributes_follow_the_level(rule, monster, tributes, refused):
    side = {"hand": [monster], "monster_zone": [card(ELF, this_turn=True), OX]}
    ruling = rule(do("summon", monster, materials=tributes), a=side)
    assert ruling.refused == refused
    assert ruling.a.graveyard == ([] if refused else tributes)


def test_five_monsters_leave_room_only_for_a_tribute_summon(rule):
    side = {"hand": [OX, SKULL], "monster_zone": [card(ELF, count=5)]}
    ruling = rule(do("summon", OX), do("summon", SKULL, materials=[ELF]), a=side)
    assert (ruling.refused, ruling.a.monsters[-1]) == ({1: "no-zone"}, SKULL)


def test_summons_are_for_an_open_main_phase_of_your_own(rule):
    sides = {"a": {"hand": [OX, "Pot of Greed"]}, "b": {"hand": [ELF]}}
    assert rule(do("summon", ELF, "B"), **sides).refused == {1: "main-phase-only"}
    assert rule(do("summon", OX), phase="battle-step", **sides).refused == {1: "main-phase-only"}
    assert rule(activate("Pot of Greed"), do("summon", OX), **sides).refused == {2: "response-window"}


def test_position_changes(rule):
    monsters = [card(ELF, position="set", this_turn=True), card(OX, position="set"), GEMINI]
    ruling = rule(
        do("flip-summon", ELF),
        do("flip-summon", OX),
        RESOLVE,
        do("change-position", OX),
        do("change-position", GEMINI),
        RESOLVE,
        do("change-position", GEMINI),
        a={"monster_zone": monsters},
    )
    assert ruling.refused == dict.fromkeys((1, 4, 7), "position-change")
    assert [monster["position"] for monster in ruling.a.zones] == ["set", "attack", "defense"]


def test_a_monster_that_attacked_keeps_its_position(rule):
    actions = attack(OX), advance("main-phase-2"), do("change-position", OX)
    assert rule(*actions, a={"monster_zone": [OX]}, phase="battle-step").refused == {3: "position-change"}


def test_a_flip_summon_starts_the_flip_effect(rule):
    side = {"monster_zone": [card("Man-Eater Bug", position="set")]}
    ruling = rule(do("flip-summon", "Man-Eater Bug"), choose(OX), a=side, b={"monster_zone": [OX]})
    assert ruling.b.graveyard == [OX]


def test_fusion_uses_its_spell_and_its_named_materials(rule):
    fusion, knight, dragon = "Gaia the Dragon Champion", "Gaia The Fierce Knight", "Curse of Dragon"
    side = {
        "hand": ["Polymerization", knight, ELF],
        "monster_zone": [card(dragon, position="set")],
        "extra_deck": [fusion],
    }
    ruling = rule(
        do("special-summon", fusion),
        activate("Polymerization"),
        choose(fusion, materials=[knight, ELF]),
        choose(fusion, materials=[knight, dragon], position="defense"),
        a=side,
    )
    assert ruling.refused == {1: "wrong-card-type", 3: "materials"}
    assert (ruling.a.monsters, ruling.a.zones[0]["position"], ruling.a.hand) == ([fusion], "defense", [ELF])
    assert rule(activate("Polymerization"), a=side | {"monster_zone": []}).refused == {1: "materials"}


@pytest.mark.parametrize(
    ("tributes", "is_right"),
    [([ELF, OX], True), ([SKULL, ELF], True), ([SKULL], False), ([ELF, OX, SKULL], False)],
)
def test_ritual_tributes_reach_the_level_with_none_to_spare(rule, tributes, is_right):
    spell, monster = "Black Luster Ritual", "Black Luster Soldier"
    side = {"hand": [spell, 5405694, ELF, SKULL], "monster_zone": [OX]}
    ruling = rule(do("summon", monster), activate(spell), choose(monster, materials=tributes), a=side)
    assert ruling.refused == {1: "wrong-card-type"} | ({} if is_right else {3: "materials"})
    assert (monster in ruling.a.monsters) is is_right


@pytest.mark.parametrize(
    ("monster", "materials", "is_right"),
    [
        (SYNCHRO_7, [TUNER, ELF], True),
        (SYNCHRO_7, [TUNER, OJAMA], False),
        (SYNCHRO_7, [TUNER, "Flamvell Guard", "Sangan"], False),
        (SYNCHRO_7, ["Sangan", ELF], False),
        (SYNCHRO_7, [TUNER, XYZ_4], False),
        (SYNCHRO_7, [TUNER, card(ELF, position="set")], False),
        (XYZ_4, [ELF, OX], True),
        (XYZ_4, [ELF, TUNER], False),
        (XYZ_4, [ELF, "Number 39: Utopia"], False),
        (LINK_2, [ELF, OJAMA], True),
        (LINK_2, [ELF], False),
        (LINK_3, [LINK_2, ELF], True),
        (LINK_3, [LINK_2, ELF, OX], True),
        (LINK_3, [LINK_1, ELF], False),
    ],
)
def test_summons_from_materials_on_the_field(rule, monster, materials, is_right):
    names = [each if isinstance(each, str) else each["card"] for each in materials]
    side = {"monster_zone": materials, "extra_deck": [monster]}
    ruling = rule(do("special-summon", monster, materials=names), a=side)
    assert ruling.refused == ({} if is_right else {1: "materials"})
    assert (ruling.a.monsters == [monster]) is is_right


def test_xyz_materials_stay_beneath_until_the_monster_leaves(rule):
    side = {"monster_zone": [ELF, OX], "extra_deck": [XYZ_4]}
    made = rule(do("special-summon", XYZ_4), a=side)
    assert (made.a.zones[0]["materials"], made.a.graveyard) == ([ELF, OX], [])
    bounce = "Compulsory Evacuation Device"
    returned = rule(do("special-summon", XYZ_4), activate(bounce, "B"), a=side, b={"spell_zone": [bounce]})
    assert (returned.a.graveyard, returned.a.hand, returned.a.extra) == ([ELF, OX], [], 1)


@pytest.mark.parametrize(
    ("zone", "refused"), [(1, {}), (3, {}), (2, {1: "link-zone"}), ("extra-right", {1: "link-zone"})]
)
def test_a_second_link_monster_needs_an_arrow(rule, zone, refused):
    side = {"monster_zone": [card(LINK_2, zone="extra-left"), card(ELF, zone=5)], "extra_deck": [LINK_1]}
    assert rule(do("special-summon", LINK_1, materials=[ELF], zone=zone), a=side).refused == refused


@pytest.mark.parametrize(
    ("zone", "refused"),
    [(4, {}), (2, {1: "link-zone"}), ("extra-left", {}), ("extra-right", {1: "link-zone"})],
)
def test_the_extra_monster_zones_and_arrows_are_shared(rule, zone, refused):
    theirs = {"monster_zone": [card("Decode Talker", zone="extra-left")]}
    side = {"monster_zone": [ELF], "extra_deck": [LINK_1]}
    assert rule(do("special-summon", LINK_1, zone=zone), a=side, b=theirs).refused == refused


def test_there_is_no_link_summon_before_the_extra_monster_zones(rule):
    side = {"monster_zone": [ELF], "extra_deck": [LINK_1]}
    assert rule(do("special-summon", LINK_1), a=side, date="2016-01-01").refused == {1: "link-zone"}


def test_a_monster_summons_itself_when_its_script_says_so(rule):
    action, side = do("special-summon", "Cyber Dragon"), {"hand": ["Cyber Dragon"]}
    assert rule(action, a=side).refused == {1: "condition"}
    assert rule(action, a=side, b={"monster_zone": [OX]}).a.monsters == ["Cyber Dragon"]


def test_a_summon_has_two_windows(rule):
    sides = {"a": {"hand": [OX]}, "b": {"spell_zone": ["Solemn Judgment", "Torrential Tribute"]}}
    ruling = rule(
        do("summon", OX), PASS, activate("Solemn Judgment", "B"), activate("Torrential Tribute", "B"), **sides
    )
    assert (ruling.refused, ruling.a.graveyard) == ({3: "not-triggered"}, [OX])
    negated = rule(
        do("summon", OX), activate("Solemn Judgment", "B"), PASS, activate("Torrential Tribute", "B"), **sides
    )
    assert negated.refused == {4: "not-triggered"}


def test_a_monster_whose_summon_is_negated_was_never_on_the_field(rule):
    side = {"hand": ["Sangan"], "deck": [ELF]}
    ruling = rule(
        do("summon", "Sangan"),
        activate("Solemn Judgment", "B"),
        a=side,
        b={"spell_zone": ["Solemn Judgment"]},
    )
    assert (ruling.a.graveyard, ruling.a.hand) == (["Sangan"], [])


def test_a_summon_within_a_chain_cannot_be_negated(rule):
    side = {"hand": ["Monster Reborn"]}
    theirs = {"graveyard": [SKULL], "spell_zone": ["Solemn Judgment"]}
    ruling = rule(activate("Monster Reborn"), PASS, activate("Solemn Judgment", "B"), a=side, b=theirs)
    assert (ruling.refused, ruling.a.monsters) == ({3: "not-triggered"}, [SKULL])


@pytest.mark.parametrize(
    ("format_name", "refused"), [("goat", {}), ("edison", {}), ("tcg", {2: "response-window"})]
)
def test_ignition_priority_depends_on_the_format(rule, format_name, refused):
    actions = do("summon", "Exiled Force"), activate("Exiled Force")
    ruling = rule(*actions, a={"hand": ["Exiled Force"]}, b={"monster_zone": [OX]}, format=format_name)
    assert ruling.refused == refused


def test_tokens_are_materials_and_vanish(rule):
    tokens = do("free-move", move="tuner-token", amount=3), do("free-move", move="token", amount=4)
    ruling = rule(*tokens, RESOLVE, do("special-summon", SYNCHRO_7), a={"extra_deck": [SYNCHRO_7]})
    assert (ruling.refused, ruling.a.monsters, ruling.a.graveyard) == ({}, [SYNCHRO_7], [])
