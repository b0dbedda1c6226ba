"""The rulebooks' worked examples, as shipped."""

from tests.duel.words import CELTIC, ELF, GEMINI, OX, SKULL


def test_1_a_negated_jammer_keeps_its_cost_and_raigeki_resolves(shipped):
    ruling = shipped("1")
    assert ruling.refused == {}
    assert ruling.b.graveyard == [ELF, "Magic Jammer", GEMINI]
    assert ruling.a.life == 4000


def test_2_a_destroyed_decree_negates_nothing(shipped):
    ruling = shipped("2")
    assert (ruling.refused, ruling.a.monsters, ruling.a.spells) == ({}, [SKULL], ["Call of the Haunted"])


def test_3_zero_life_loses_before_the_chain_ends(shipped):
    ruling = shipped("3")
    assert (ruling.outcome, ruling.a.life) == (("B", "life-points"), 0)


def test_4_exodia_wins_only_if_it_survives_the_discards(shipped):
    assert shipped("4a").outcome == ("A", "card-effect")
    assert shipped("4b").outcome is None


def test_5_exodia_wins_before_the_ring_resolves(shipped):
    ruling = shipped("5")
    assert (ruling.outcome, ruling.a.life, ruling.b.monsters) == (("B", "card-effect"), 500, ["Sangan"])


def test_6_drawing_two_from_one_loses(shipped):
    assert shipped("6").outcome == ("B", "deck-out")


def test_7_jinzo_never_applies_if_its_summon_is_negated(shipped):
    ruling = shipped("7")
    assert (ruling.refused, ruling.a.graveyard) == ({}, [ELF, "Jinzo"])


def test_8_another_attacker_spends_the_replayed_attack(shipped):
    ruling = shipped("8")
    assert any(event.startswith("Replay") for event in ruling.events)
    assert (ruling.refused, ruling.b.life) == ({7: "one-attack"}, 8000 - 1700)


def test_9_an_empty_chain_closes_the_attack_window(shipped):
    ruling = shipped("9")
    assert (ruling.refused, ruling.b.graveyard) == ({4: "attack-response-over"}, [SKULL])


def test_10_a_second_chain_does_not_answer_the_attack(shipped):
    ruling = shipped("10")
    assert ruling.refused == {5: "attack-response-over"}
    assert (ruling.a.zones[0]["position"], ruling.b.life) == ("set", 8000)


def test_11_threatening_roar_stops_only_attacks_not_yet_declared(shipped):
    early, late = shipped("11a"), shipped("11b")
    assert (early.moment_of(2), early.refused, early.b.life) == (
        "start-step",
        {4: "forbidden-by-effect"},
        8000,
    )
    assert (late.refused, late.b.life) == ({4: "forbidden-by-effect"}, 8000 - 1900)


def test_12_grand_mole_returns_ryko_unflipped(shipped):
    ruling = shipped("12")
    assert ruling.refused == {5: "not-triggered"}
    assert (ruling.a.hand, ruling.b.hand) == (["Neo-Spacian Grand Mole"], ["Ryko, Lightsworn Hunter"])
    assert ruling.b.deck == 30


def test_13_a_negated_lily_keeps_her_cost_and_there_is_no_damage(shipped):
    ruling = shipped("13")
    assert (ruling.refused, ruling.a.graveyard) == ({}, ["Injection Fairy Lily"])
    assert (ruling.a.life, ruling.b.life, ruling.b.monsters) == (6000, 8000, [SKULL])


def test_14_penguin_soldier_acts_at_timing_4_and_not_on_itself(shipped):
    ruling = shipped("14")
    assert ruling.refused == {3: "flip-effect-waits", 5: "marked-destroyed"}
    assert ruling.moment_of(6) == "after-damage-calculation"
    assert (ruling.a.hand, ruling.b.graveyard) == ([GEMINI], ["Penguin Soldier"])


def test_15_tomato_summons_at_timing_5_and_the_monster_attacks(shipped):
    ruling = shipped("15")
    assert (ruling.moment_of(3), ruling.refused) == ("damage-step-end", {5: "damage-step"})
    assert (ruling.a.monsters, ruling.b.life) == (["Feral Imp"], 8000 - 1300)


def test_16_chalice_at_timings_1_and_2_and_typhoon_never(shipped):
    ruling = shipped("16")
    assert ruling.refused == {3: "damage-step", 6: "damage-step", 9: "atk-def-too-late", 10: "damage-step"}
    assert (ruling.a.monsters, ruling.b.life) == ([CELTIC], 8000 - (1400 + 800 - 1900))


def test_17_a_set_jinzo_stops_traps_from_timing_2_until_it_is_marked(shipped):
    ruling = shipped("17")
    assert (ruling.refused, ruling.moment_of(5)) == ({5: "forbidden-by-effect"}, "before-damage-calculation")
    assert ruling.moment_of(8) == "after-damage-calculation"
    assert (ruling.a.graveyard[-1], ruling.b.graveyard[-1]) == ("D.D. Warrior Lady", "Jinzo")


def test_18_maintenance_then_a_discard_that_nothing_follows(shipped):
    paid, unpaid = shipped("18a"), shipped("18b")
    assert (paid.a.life, paid.a.spells) == (7900, ["Messenger of Peace"])
    assert (paid.a.hand, paid.refused) == ([ELF] * 3 + [OX] * 3, {4: "hand-limit", 6: "hand-limit"})
    assert (unpaid.a.life, unpaid.a.graveyard) == (8000, ["Messenger of Peace"])
