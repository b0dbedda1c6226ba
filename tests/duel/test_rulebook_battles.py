"""The cards with which the rulebooks explain the Battle Phase."""

import pytest

from tests.duel.words import (
    CELTIC,
    DRAGON,
    ELF,
    GEMINI,
    OJAMA,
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

START, BEFORE = advance("damage-step-start"), advance("before-damage-calculation")
AFTER, END = advance("after-damage-calculation"), advance("damage-step-end")
SHURA, KALUT = "Blackwing - Shura the Blue Flame", "Blackwing - Kalut the Moon Shadow"
IROU, ZANJI = "The Six Samurai - Irou", "The Six Samurai - Zanji"
NISAMU, LANCE = 'Karakuri Soldier mdl 236 "Nisamu"', "Forbidden Lance"
TOPAZ, GOBLINS, KNIGHT = "Crystal Beast Topaz Tiger", "Goblin Attack Force", "Armageddon Knight"


def face_down(name):
    return card(name, position="set")


def defending(name):
    return card(name, position="defense")


def name_of(entry):
    return entry["card"] if isinstance(entry, dict) else entry


@pytest.fixture
def fight(rule):
    """A's first monster attacks B's first, or directly."""

    def fight(own, theirs, *actions, a=None, b=None, **settings):
        first = attack(name_of(own[0]), name_of(theirs[0]) if theirs else None)
        a, b = {"monster_zone": own, **(a or {})}, {"monster_zone": theirs, **(b or {})}
        return rule(first, *actions, a=a, b=b, phase="battle-step", **settings)

    return fight


@pytest.mark.parametrize(
    ("own", "theirs", "own_left", "theirs_left", "lost"),
    [
        (["Jain, Lightsworn Paladin"], [GEMINI], 1, 0, (0, 200)),
        (["Jain, Lightsworn Paladin"], [], 1, 0, (0, 1800)),
        ([TOPAZ], [GEMINI], 1, 0, (0, 100)),
        (["Steamroid"], [GEMINI], 1, 0, (0, 400)),
        ([CELTIC], ["Steamroid"], 1, 0, (0, 100)),
        (["Mystic Swordsman LV2"], [face_down("Man-Eater Bug")], 1, 0, (0, 0)),
        ([IROU, ZANJI], [face_down(ELF)], 2, 0, (0, 0)),
        ([IROU], [face_down(ELF)], 1, 1, (300, 0)),
        ([ZANJI, IROU], [defending(ELF)], 2, 0, (200, 0)),
        ([SKULL], ["Ally of Justice Catastor"], 1, 0, (0, 300)),
        ([DRAGON], ["Ally of Justice Catastor"], 0, 1, (0, 0)),
        (["Drillroid"], [face_down(ELF)], 1, 0, (0, 0)),
        (["Ehren, Lightsworn Monk"], [face_down("Man-Eater Bug")], 1, 0, (0, 0)),
        ([SKULL], ["Yubel"], 1, 1, (2500, 0)),
        ([CELTIC], ["Reflect Bounder"], 0, 0, (1700, 0)),
        (["Red Dragon Archfiend"], [defending(OX), face_down(ELF), GEMINI], 1, 1, (0, 0)),
        ([SKULL], ["D.D. Warrior"], 0, 0, (0, 1300)),
        ([SKULL], ["D.D. Assailant"], 0, 0, (0, 800)),
        ([CELTIC], [defending("D.D. Assailant")], 1, 1, (200, 0)),
        ([SKULL], [face_down("Wall of Illusion")], 0, 0, (0, 0)),
        ([CELTIC], ["Wall of Illusion"], 0, 0, (0, 400)),
        (["Ryu Kokki"], [defending("Command Knight")], 1, 0, (0, 0)),
        ([SKULL], [face_down("Snowman Eater")], 0, 0, (0, 0)),
        ([CELTIC], [face_down("Giant Kozaky")], 1, 0, (1000, 2500)),
        ([OJAMA], [face_down("Zombie Mammoth")], 1, 0, (0, 1900)),
        ([GEMINI], [NISAMU], 1, 0, (0, 0)),
        ([ELF, OX], ["Ally Salvo"], 0, 0, (0, 400)),
    ],
)
def test_what_a_battle_leaves(fight, own, theirs, own_left, theirs_left, lost):
    ruling = fight(own, theirs)
    assert (ruling.refused, len(ruling.a.monsters), len(ruling.b.monsters)) == ({}, own_left, theirs_left)
    assert (8000 - ruling.a.life, 8000 - ruling.b.life) == lost


def test_sakuretsu_needs_an_attack(rule, fight):
    b = {"spell_zone": ["Sakuretsu Armor"]}
    assert rule(activate("Sakuretsu Armor", "B"), a={"monster_zone": [OX]}, b=b).refused == {
        1: "not-triggered"
    }
    assert fight([OX], [], activate("Sakuretsu Armor", "B"), b=b).a.graveyard == [OX]


def test_lance_works_in_the_damage_step_until_calculation(fight):
    lance, a = activate(LANCE, targets=[GEMINI]), {"hand": [LANCE] * 2}
    ruling = fight([OX], [GEMINI], BEFORE, lance, advance("damage-calculation"), lance, a=a)
    assert (ruling.refused, ruling.b.life) == ({5: "atk-def-too-late"}, 8000 - 600)


@pytest.mark.parametrize("trap", ["Mirror Force", "Magic Cylinder"])
def test_lance_shields_from_traps_and_takes_away_an_equip_s_boost(fight, trap):
    a = {"hand": [LANCE], "spell_zone": [card("Black Pendant", attached_to=GEMINI)]}
    ruling = fight([GEMINI], [], activate(trap, "B"), activate(LANCE), a=a, b={"spell_zone": [trap]})
    assert (ruling.a.monsters, ruling.a.life, ruling.b.life) == ([GEMINI], 8000, 8000 - 1100)


def test_honest_and_kalut_are_for_the_damage_step(fight):
    honest = fight([ELF], [SKULL], activate("Honest"), BEFORE, activate("Honest"), a={"hand": ["Honest"]})
    assert (list(honest.refused), honest.b.life) == ([2], 8000 - 800)
    kalut = fight([SKULL], [SHURA], START, activate(KALUT, "B"), b={"hand": [KALUT]})
    assert (kalut.refused, kalut.a.life) == ({}, 8000 - 700)


def test_limiter_removal_doubles_and_then_destroys(fight):
    a = {"hand": ["Limiter Removal"]}
    ruling = fight(["Drillroid", OX], [], BEFORE, activate("Limiter Removal"), advance("end-phase"), a=a)
    assert (ruling.refused, ruling.b.life, ruling.a.monsters) == ({}, 8000 - 3200, [OX])


def test_skyscraper_applies_in_the_middle_of_the_chain(shipped):
    ruling = shipped("19")
    assert (ruling.refused, ruling.a.graveyard, ruling.a.life) == (
        {},
        ["Injection Fairy Lily"],
        8000 - 2000 - 200,
    )


def test_skyscraper_counts_other_continuous_boosts(fight):
    a = {
        "field_zone": [card("Skyscraper", face_up=True)],
        "banished": [card("Elemental HERO The Shining", count=2)],
    }
    assert fight(["Elemental HERO The Shining"], [DRAGON], a=a).b.life == 8000 - 200


def test_gozen_match_waits_for_the_end_of_calculation(shipped):
    ruling = shipped("20")
    assert (ruling.a.life, ruling.b.monsters, ruling.b.graveyard) == (8000 - 100, [OX], [ELF])


def test_a_karakuri_forces_the_battle_phase_and_its_attack(shipped, rule):
    ruling = shipped("21")
    assert (ruling.refused, ruling.b.life) == ({1: "must-attack", 3: "must-attack"}, 8000 - 1400)
    a, b = {"monster_zone": [NISAMU]}, {"spell_zone": ["Threatening Roar"]}
    assert rule(activate("Threatening Roar", "B"), advance("end-phase"), a=a, b=b).refused == {}


def test_a_skipped_battle_phase_waits_for_one_to_be_called(shipped):
    ruling = shipped("22")
    assert (list(ruling.refused), ruling.b.life) == ([4], 8000 - 1900)


def test_tyranno_attacks_each_monster_once_before_the_others(fight):
    tyranno = "Ultimate Tyranno"
    attacks = [attack(OX, CELTIC), attack(tyranno, CELTIC), RESOLVE, attack(tyranno), attack(OX)]
    ruling = fight([tyranno, OX], [ELF, CELTIC], RESOLVE, *attacks)
    assert (ruling.refused, ruling.b.monsters) == ({3: "forbidden-by-effect", 6: "one-attack"}, [])


def test_a_shield_from_attacks_needs_its_monster_face_up(fight):
    assert fight([SKULL], ["Command Knight", ELF]).refused == {1: "forbidden-by-effect"}
    assert fight([SKULL], [face_down("Command Knight"), ELF]).b.monsters == [ELF]
    assert fight([SKULL], [CELTIC, "Marauding Captain"]).refused == {1: "forbidden-by-effect"}


def test_blast_sphere_ends_the_battle_but_the_goblins_have_attacked(fight):
    ruling = fight([GOBLINS], [face_down("Blast Sphere")], advance("main-phase-2"))
    assert (ruling.a.zones[0]["position"], ruling.b.spells) == ("defense", ["Blast Sphere"])
    later = fight([GOBLINS], [face_down("Blast Sphere")], advance("main-phase-1", turn=5))
    assert (later.a.monsters, later.a.life, later.b.spells) == ([], 8000 - 2300, [])


def test_the_goblins_stay_in_defense_through_their_next_turn(fight):
    turn = [advance("main-phase-1", turn=5), do("change-position", GOBLINS)]
    ruling = fight([GOBLINS], [], *turn, advance("main-phase-1", turn=7), turn[1])
    assert ruling.refused == {3: "forbidden-by-effect"}


def test_a_gladiator_beast_tags_out_only_after_damage_calculation(shipped, fight):
    bestiari = "Gladiator Beast Bestiari"
    assert shipped("23").refused == {5: "condition"}
    ruling = fight(
        [bestiari], [ELF], advance("end-step"), activate(bestiari), a={"deck": ["Gladiator Beast Laquari"]}
    )
    assert (ruling.refused, ruling.a.monsters) == ({}, ["Gladiator Beast Laquari"])


def test_the_lamp_turns_the_attack_on_the_attacker_s_side(fight):
    ruling = fight([SKULL, CELTIC], [face_down("Ancient Lamp")], BEFORE, activate("Ancient Lamp", "B"))
    assert (ruling.a.monsters, ruling.a.life, ruling.b.monsters) == ([SKULL], 8000 - 1100, ["Ancient Lamp"])


def test_kycoo_cannot_banish_the_monster_that_it_has_just_beaten(fight):
    kycoo = "Kycoo the Ghost Destroyer"
    tries = [activate(kycoo, targets=[each]) for each in (CELTIC, OX)]
    ruling = fight([kycoo], [CELTIC], AFTER, *tries, b={"graveyard": [OX, ELF]})
    assert (list(ruling.refused), ruling.b.banished) == ([3], [OX])


@pytest.mark.parametrize(
    ("name", "b", "monsters", "life"),
    [
        ("Tragoedia", {"hand": ["Tragoedia"]}, ["Tragoedia"], 8000),
        ("Damage Condenser", {"hand": [OX], "deck": [SKULL, ELF]}, [ELF], 8000),
        ("Attack and Receive", {"graveyard": ["Attack and Receive"]}, [], 7000),
    ],
)
def test_what_answers_damage_comes_at_timing_4(fight, name, b, monsters, life):
    b = b if name in b.get("hand", ()) else b | {"spell_zone": [name]}
    ruling = fight([OX], [], activate(name, "B"), AFTER, activate(name, "B"), b=b)
    assert (list(ruling.refused), ruling.b.monsters, ruling.a.life) == ([2], monsters, life)


def test_damage_reptile_and_madolche_waltz(fight):
    b = {"spell_zone": [card("Damage = Reptile", face_up=True)], "deck": ["Worm King", "Worm Falco"]}
    ruling = fight([SKULL], ["Worm Gulse"], AFTER, activate("Damage = Reptile", "B"), b=b)
    assert ruling.b.monsters == ["Worm Falco"]
    waltz = {"spell_zone": [card("Madolche Waltz", face_up=True)]}
    sweet = {"name": "Madolche Test", "printed": {"kind": "monster", "level": 3, "atk": 500}}
    assert fight([sweet["name"]], [], a=waltz, scripts=[sweet]).b.life == 8000 - 500 - 300


@pytest.mark.parametrize(
    ("winner", "friend"),
    [(SHURA, KALUT), ("Flamvell Firedog", "Flamvell Archer"), ("Jurrac Guaiba", "Jurrac Guaiba")],
)
def test_a_winner_summons_at_timing_5(fight, winner, friend):
    assert fight([winner], [CELTIC], END, activate(winner), a={"deck": [friend]}).a.monsters == [
        winner,
        friend,
    ]


@pytest.mark.parametrize(
    ("winner", "friend", "left"), [(SHURA, KALUT, 0), ("Jurrac Guaiba", "Jurrac Guaiba", 1)]
)
def test_only_a_witness_must_still_be_on_the_field(fight, winner, friend, left):
    actions = (END, activate(winner), activate("Michizure", "B"))
    ruling = fight([winner], [CELTIC], *actions, a={"deck": [friend]}, b={"spell_zone": ["Michizure"]})
    assert (ruling.refused, len(ruling.a.monsters)) == ({}, left)


def test_fulhelmknight_negates_one_attack_and_revives_after_beating_a_defender(fight):
    knight, blade = "XX-Saber Fulhelmknight", "XX-Saber Emmersblade"
    attacks = (activate(knight, "B"), RESOLVE, attack(OX, knight), activate(knight, "B"))
    assert list(fight([SKULL, OX], [knight], *attacks).refused) == [5]
    assert fight([knight], [defending(OX)], END, activate(knight), a={"graveyard": [blade]}).a.monsters == [
        knight,
        blade,
    ]


@pytest.mark.parametrize("name", ["Masked Dragon", "XX-Saber Emmersblade", "Apprentice Magician", NISAMU])
def test_a_loser_calls_another(fight, name):
    assert fight([SKULL], [name], END, activate(name, "B"), b={"deck": [name]}).b.monsters == [name]


def test_masked_dragon_s_successor_attacks_in_the_same_turn(fight):
    dragon = "Masked Dragon"
    ruling = fight([dragon], [KNIGHT], END, activate(dragon), RESOLVE, attack(dragon), a={"deck": [dragon]})
    assert (ruling.refused, ruling.b.life) == ({}, 8000 - 1400)


def test_a_monster_that_is_revived_in_the_battle_step_attacks_again(fight):
    actions = (activate("Mirror Force", "B"), RESOLVE, activate("Call of the Haunted"), RESOLVE, attack(OX))
    ruling = fight(
        [OX], [], *actions, a={"spell_zone": ["Call of the Haunted"]}, b={"spell_zone": ["Mirror Force"]}
    )
    assert (ruling.refused, ruling.b.life) == ({}, 8000 - 1700)


def test_a_flipped_twin_of_a_unique_monster_leaves_after_calculation(fight):
    printed = {"kind": "monster", "level": 4, "atk": 0, "def": 2000}
    lone = {"name": "Lone Wall", "printed": printed, "summoning": {"unique": True}}
    ruling = fight([OX], [face_down("Lone Wall"), "Lone Wall"], scripts=[lone])
    assert (ruling.a.life, ruling.b.monsters) == (8000 - 300, ["Lone Wall"])


def test_triggers_follow_a_summon_in_the_damage_step_but_evil_blast_does_not(fight):
    tomato, a = "Mystic Tomato", {"spell_zone": ["Evil Blast"]}
    actions = (
        END,
        activate(tomato, "B"),
        choose(KNIGHT, player="B"),
        activate(KNIGHT, "B"),
        activate("Evil Blast"),
    )
    ruling = fight(["King Tiger Wanghu"], [tomato], *actions, a=a, b={"deck": [KNIGHT, "Sangan"]})
    assert (ruling.refused, ruling.b.graveyard) == ({6: "damage-step"}, [tomato, "Sangan", KNIGHT])


def test_goblin_zombie_searches_and_chthonian_blast_answers_at_timing_5(fight):
    b = {"spell_zone": ["Chthonian Blast"], "deck": ["Zombie Mammoth"]}
    ruling = fight([SKULL, OX], ["Goblin Zombie"], END, activate("Chthonian Blast", "B"), b=b)
    assert (ruling.a.monsters, ruling.a.life, ruling.b.hand) == ([SKULL], 8000 - 850, ["Zombie Mammoth"])


def test_tualatin_comes_once_every_monster_is_lost(fight):
    call = (END, activate("Tualatin", "B"))
    actions = (*call, RESOLVE, attack(GEMINI, CELTIC), *call, choose(player="B", option="EARTH"))
    ruling = fight([SKULL, GEMINI], [OX, CELTIC], *actions, b={"hand": ["Tualatin"]})
    assert (list(ruling.refused), ruling.a.monsters, ruling.b.monsters) == ([3], [SKULL], ["Tualatin"])


@pytest.mark.parametrize("name", ["Number 25: Force Focus", "Lord of the Red"])
def test_a_quick_effect_that_negates_no_activation_stays_out(fight, name):
    theirs = [ELF, card(name, materials=[SKULL])]
    actions = (START, activate("Limiter Removal"), activate(name, "B"))
    assert fight(["Jinzo"], theirs, *actions, a={"hand": ["Limiter Removal"]}).refused == {4: "damage-step"}


def test_horus_and_stardust_negate_in_the_damage_step(fight):
    horus, stardust = "Horus the Black Flame Dragon LV8", "Stardust Dragon"
    ruling = fight(
        [DRAGON], [horus], START, activate(LANCE, targets=[horus]), activate(horus, "B"), a={"hand": [LANCE]}
    )
    assert (ruling.refused, ruling.a.monsters, ruling.b.monsters) == ({}, [], [])
    ruling = fight(["Drillroid"], [defending(ELF), stardust], BEFORE, activate(stardust, "B"))
    assert (ruling.refused, ruling.a.monsters, ruling.b.monsters) == ({}, [], [ELF])


def test_a_beaten_doomcaliber_knight_still_pays_for_its_mandatory_effect(fight):
    ruling = fight(["Red Dragon Archfiend"], [defending("Doomcaliber Knight"), defending(ELF)])
    assert (ruling.a.monsters, ruling.b.monsters) == ([], [ELF])


def test_a_destruction_is_replaced_only_if_its_player_says_so(fight):
    yes = choose(player="B", option="yes")
    assert fight([SKULL], [IROU, ZANJI], yes).b.monsters == [IROU]
    assert fight([SKULL], [IROU, ZANJI]).b.monsters == [ZANJI]
    assert fight([SKULL], [TOPAZ], yes).b.spells == [TOPAZ]


def test_last_minute_cancel_returns_a_beaten_monster_to_the_hand(fight):
    hippo, b = "Performapal Skullcrobat Joker", {"spell_zone": ["Last Minute Cancel"]}
    ruling = fight([SKULL], [hippo], activate("Last Minute Cancel", "B"), b=b)
    assert (ruling.b.hand, ruling.b.life) == ([hippo], 8000)


def test_fairy_box_stops_about_half_of_the_attacks(fight):
    b = {"spell_zone": [card("Fairy Box", face_up=True)]}
    rulings = [fight([OX], [], advance("main-phase-2"), b=b, seed=seed) for seed in (0, 1)]
    assert {(each.b.life, each.a.zones[0]["atk"]) for each in rulings} == {(8000, 1700), (6300, 1700)}


def test_construct_destroys_only_a_special_summoned_monster(fight):
    construct, b = "El Shaddoll Construct", {"spell_zone": ["Call of the Haunted"], "graveyard": [DRAGON]}
    revival = (activate("Call of the Haunted", "B"), attack(construct, DRAGON))
    assert (
        fight([construct], [], revival[0], {"do": "pass"}, {"do": "pass"}, revival[1], b=b).b.monsters == []
    )
    assert fight([construct], [DRAGON]).a.monsters == []


def test_shaddoll_beast_flips_at_timing_4(fight):
    beast = "Shaddoll Beast"
    actions = (BEFORE, activate(beast, "B"), AFTER, activate(beast, "B"))
    ruling = fight([SKULL], [face_down(beast)], *actions, b={"deck": [OX, OX]})
    assert (ruling.refused, ruling.b.hand) == ({3: "flip-effect-waits"}, [OX])


@pytest.mark.realdata
def test_the_mechanisms_serve_cards_that_nobody_scripted(full_catalog, rule, fight):
    ninja = 'Karakuri Ninja mdl 339 "Sazank"'
    assert rule(advance("end-phase"), a={"monster_zone": [ninja]}).refused == {1: "must-attack"}
    assert fight([SKULL], [ninja]).b.life == 8000
    stolen = rule(
        activate("Brain Control"),
        advance("draw-phase"),
        a={"hand": ["Brain Control"]},
        b={"monster_zone": [OX]},
    )
    assert (stolen.a.life, stolen.b.monsters) == (7200, [OX])


@pytest.mark.realdata
@pytest.mark.parametrize(("first", "refused"), [("Elemental HERO Avian", {}), (OX, {1: "materials"})])
def test_a_fusion_needs_its_written_materials(full_catalog, rule, first, refused):
    a = {
        "hand": ["Polymerization", first, "Elemental HERO Burstinatrix"],
        "extra_deck": ["Elemental HERO Flame Wingman"],
    }
    assert rule(activate("Polymerization"), a=a).refused == refused
