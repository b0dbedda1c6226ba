"""The cards with which the rulebooks explain the other phases, summons and chains."""

import pytest

from tests.duel.words import (
    CELTIC,
    DRAGON,
    ELF,
    GEMINI,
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

GOLEM, STARDUST, MAXX = "Number 30: Acid Golem of Destruction", "Stardust Dragon", 'Maxx "C"'
MESSAGES = [f'Spirit Message "{letter}"' for letter in "INAL"]
MAIN = advance("main-phase-1")


def face_up(name):
    return card(name, face_up=True)


def test_hino_s_victim_discards_before_drawing(rule):
    a, b = {"monster_zone": ["Hino-Kagu-Tsuchi"]}, {"hand": [ELF, OX], "deck": [SKULL]}
    ruling = rule(attack("Hino-Kagu-Tsuchi"), advance("main-phase-1", turn=4), a=a, b=b, phase="battle-step")
    assert (ruling.b.hand, ruling.b.graveyard) == ([SKULL], [ELF, OX])


@pytest.mark.parametrize(("phase", "life"), [("draw-phase", 8000), ("standby-phase", 6000)])
def test_book_of_moon_stops_the_golem_only_before_the_standby_phase(rule, phase, life):
    a = {"monster_zone": [GOLEM], "spell_zone": ["Book of Moon"]}
    ruling = rule(activate("Book of Moon"), MAIN, a=a, phase=phase)
    assert (ruling.refused, ruling.a.life) == ({}, life)


@pytest.mark.parametrize(("spells", "monsters"), [([], ["Treeborn Frog"]), (["Mirror Force"], [])])
def test_treeborn_frog_returns_to_a_field_with_no_spell_or_trap(rule, spells, monsters):
    a = {"graveyard": ["Treeborn Frog"], "spell_zone": spells}
    assert rule(activate("Treeborn Frog"), a=a, phase="standby-phase").a.monsters == monsters


@pytest.mark.parametrize(("name", "hands"), [(MAXX, ([OX], [ELF])), (SKULL, ([MAXX, MAXX, OX], []))])
def test_mind_crush_takes_every_copy_or_costs_a_card(rule, name, hands):
    a, b = {"hand": [MAXX, MAXX, OX]}, {"hand": [ELF], "spell_zone": ["Mind Crush"]}
    ruling = rule(activate("Mind Crush", "B"), choose(player="B", option=name), a=a, b=b)
    assert (ruling.a.hand, ruling.b.hand) == hands


def test_maxx_c_draws_for_each_special_summon(rule):
    a, b = {"hand": ["Monster Reborn"], "graveyard": [OX]}, {"hand": [MAXX], "deck": [ELF, SKULL]}
    assert rule(activate("Monster Reborn"), activate(MAXX, "B"), a=a, b=b).b.hand == [ELF]


def test_light_and_darkness_dragon_negates_once_in_a_chain(shipped):
    ruling = shipped("24")
    assert (ruling.refused, ruling.a.monsters, ruling.b.life) == ({}, [], 8000)
    assert sum("the effect of Light and Darkness Dragon" in event for event in ruling.events) == 1


def test_stardust_negates_only_destruction_and_returns_in_the_end_phase(shipped):
    ruling = shipped("25")
    assert (ruling.refused, ruling.b.monsters) == ({2: "condition"}, [OX, STARDUST])


def test_a_negated_stardust_does_not_return(rule):
    a, b = {"hand": ["Raigeki", ELF], "spell_zone": ["Divine Wrath"]}, {"monster_zone": [STARDUST]}
    chain = (activate("Raigeki"), activate(STARDUST, "B"), activate("Divine Wrath"))
    assert list(rule(*chain, advance("end-phase"), activate(STARDUST, "B"), a=a, b=b).refused) == [5]


def test_control_returns_in_the_end_phase(shipped, rule):
    ruling = shipped("26")
    assert (ruling.refused, ruling.b.life, ruling.b.monsters) == ({}, 8000 - 2500, [SKULL])
    a, b = {"hand": ["Mind Control", "Jinzo"]}, {"monster_zone": [OX]}
    uses = (do("summon", "Jinzo"), do("battle"), attack(OX), advance("end-phase"))
    ruling = rule(activate("Mind Control"), RESOLVE, *uses, a=a, b=b)
    assert (list(ruling.refused), ruling.b.monsters) == ([3, 5], [OX])


def test_super_rejuvenation_draws_before_the_hand_limit(rule):
    a = {"hand": ["Super Rejuvenation", "Jinzo"], "monster_zone": [DRAGON], "deck": [OX, ELF]}
    actions = (activate("Super Rejuvenation"), RESOLVE, do("summon", "Jinzo"))
    assert rule(*actions, advance("end-phase"), a=a).a.hand == [OX]
    assert rule(actions[2], advance("end-phase"), actions[0], a=a).a.hand == [OX]


def test_destiny_board_wins_with_its_fourth_message(shipped):
    assert shipped("27").outcome == ("A", "card-effect")


@pytest.mark.parametrize("target", ["Destiny Board", MESSAGES[0]])
def test_destiny_board_and_its_messages_leave_together(rule, target):
    a = {"spell_zone": [face_up(name) for name in ("Destiny Board", *MESSAGES[:2])]}
    typhoon = "Mystical Space Typhoon"
    assert rule(activate(typhoon, "B", targets=[target]), a=a, b={"spell_zone": [typhoon]}).a.spells == []


def test_swords_flip_and_last_three_of_the_opponent_s_turns(rule):
    swords = "Swords of Revealing Light"
    a, b = {"hand": [swords]}, {"monster_zone": [OX, card(ELF, position="set")]}
    tries = [step for turn in (8, 10) for step in (advance("battle-step", turn=turn), do("attack", OX, "B"))]
    ruling = rule(activate(swords), *tries, a=a, b=b)
    assert (ruling.refused, ruling.a.life) == ({3: "forbidden-by-effect"}, 8000 - 1700)
    assert ruling.b.zones[1]["position"] == "defense"


def test_monster_gate_digs_to_a_monster_that_can_be_normal_summoned(rule):
    deck = ["Raigeki", "Lord of the Red", SKULL, ELF]
    ruling = rule(activate("Monster Gate"), a={"hand": ["Monster Gate"], "monster_zone": [OX], "deck": deck})
    assert (ruling.a.monsters, ruling.a.graveyard) == ([SKULL], [OX, *deck[:2], "Monster Gate"])


def test_marauding_captain_brings_another(rule):
    captain = "Marauding Captain"
    assert rule(do("summon", captain), activate(captain), a={"hand": [captain, OX]}).a.monsters == [
        captain,
        OX,
    ]


def test_caius_burns_for_a_dark_monster(rule):
    caius = "Caius the Shadow Monarch"
    a, b = {"hand": [caius], "monster_zone": [OX]}, {"monster_zone": [SKULL]}
    ruling = rule(do("summon", caius), activate(caius, targets=[SKULL]), a=a, b=b)
    assert (ruling.b.banished, ruling.b.life) == ([SKULL], 7000)


def test_muko_discards_what_was_drawn(rule):
    a = {"hand": ["Pot of Greed", CELTIC], "deck": [OX, ELF]}
    assert rule(activate("Pot of Greed"), activate("Muko", "B"), a=a, b={"spell_zone": ["Muko"]}).a.hand == [
        CELTIC
    ]


def test_evil_blast_equips_and_burns(rule):
    a, b = {"hand": ["Monster Reborn"], "graveyard": [OX]}, {"spell_zone": ["Evil Blast"]}
    ruling = rule(
        activate("Monster Reborn"),
        PASS,
        activate("Evil Blast", "B"),
        advance("main-phase-1", turn=5),
        a=a,
        b=b,
    )
    assert (ruling.a.zones[0]["atk"], ruling.a.life) == (2200, 7500)


def test_spell_canceller_forbids_spells(rule):
    ruling = rule(activate("Raigeki"), a={"hand": ["Raigeki"]}, b={"monster_zone": ["Spell Canceller"]})
    assert ruling.refused == {1: "forbidden-by-effect"}


def test_gozen_match_has_each_player_keep_one_attribute_and_summon_no_other(rule):
    a = {"monster_zone": [OX, ELF, GEMINI], "hand": ["Sangan", CELTIC]}
    actions = (
        activate("Gozen Match", "B"),
        choose(OX),
        RESOLVE,
        do("summon", "Sangan"),
        do("summon", CELTIC),
    )
    ruling = rule(*actions, a=a, b={"spell_zone": ["Gozen Match"]})
    assert (ruling.refused, ruling.a.monsters) == ({4: "forbidden-by-effect"}, [OX, GEMINI, CELTIC])


def test_tragoedia_takes_a_monster_of_the_level_that_it_sent(rule):
    a, b = {"monster_zone": ["Tragoedia"], "hand": [ELF, DRAGON]}, {"monster_zone": [OX, SKULL]}
    ruling = rule(activate("Tragoedia"), advance("draw-phase"), a=a, b=b)
    assert (ruling.a.monsters, ruling.a.zones[0]["atk"]) == (["Tragoedia", OX], 600)
