import pytest

from tests.duel.words import (
    CELTIC,
    ELF,
    GEMINI,
    OX,
    PASS,
    RESOLVE,
    SKULL,
    activate,
    advance,
    card,
    choose,
    do,
)

BOOK, TYPHOON, JAR, CALL = "Book of Moon", "Mystical Space Typhoon", "Jar of Greed", "Call of the Haunted"
PETEN = "Peten the Dark Clown"


def test_traps_and_quick_plays_wait_a_turn_once_set_and_other_spells_do_not(rule):
    names = [JAR, BOOK, "Pot of Greed"]
    sets = [step for name in names for step in (do("set", name), RESOLVE)]
    ruling = rule(activate(JAR), *sets, *map(activate, names), a={"hand": names, "monster_zone": [OX]})
    assert ruling.refused == {1: "trap-not-set", 8: "set-this-turn", 9: "set-this-turn"}


def test_a_quick_play_leaves_the_hand_only_on_your_own_turn(rule):
    sides = {"a": {"monster_zone": [OX]}, "b": {"hand": [BOOK]}}
    assert rule(activate(BOOK, "B"), **sides).refused == {1: "quick-play-from-hand"}
    assert rule(activate(BOOK, "B"), turn_player="B", phase="end-phase", **sides).refused == {}


def test_a_spell_needs_a_zone(rule):
    side = {"hand": ["Pot of Greed", "Sogen"], "spell_zone": [card(JAR, count=5)]}
    assert rule(activate("Pot of Greed"), activate("Sogen"), a=side).refused == {1: "no-zone"}


def test_a_response_is_at_least_as_fast(rule):
    ruling = rule(
        activate("Pot of Greed"),
        activate("Upstart Goblin"),
        activate("Magic Jammer", "B"),
        activate(JAR),
        a={"hand": ["Pot of Greed", "Upstart Goblin"], "spell_zone": [JAR]},
        b={"hand": [ELF], "spell_zone": ["Magic Jammer"]},
    )
    assert (ruling.refused, ruling.a.hand) == ({2: "spell-speed", 4: "spell-speed"}, ["Upstart Goblin"])


def test_a_cost_that_cannot_be_paid_refuses_the_activation(rule):
    actions = activate("Pot of Greed"), activate("Magic Jammer", "B")
    assert rule(*actions, a={"hand": ["Pot of Greed"]}, b={"spell_zone": ["Magic Jammer"]}).refused == {
        2: "cost"
    }


def test_a_pass_gives_up_priority(rule):
    assert rule(do("pass"), activate(JAR), a={"spell_zone": [JAR]}).refused == {2: "priority"}


def test_a_phase_goes_on_after_a_chain(rule):
    actions = do("pass"), activate(JAR, "B"), RESOLVE, do("summon", OX)
    ruling = rule(*actions, a={"hand": [OX]}, b={"spell_zone": [JAR]})
    assert (ruling.refused, ruling.moment_of(4)) == ({}, "main-phase-1")


def test_a_refused_target_leaves_the_card_and_its_cost_alone(rule):
    side = {"monster_zone": ["Exiled Force"], "hand": [ELF]}
    ruling = rule(activate("Exiled Force", targets=[ELF]), a=side, b={"monster_zone": [OX]})
    assert (ruling.refused, ruling.a.monsters, ruling.events) == ({1: "target"}, ["Exiled Force"], [])


@pytest.mark.parametrize("trap", ["Royal Decree", "Jinzo"])
def test_a_continuous_effect_stops_traps(rule, trap):
    theirs = {"monster_zone": [trap]} if trap == "Jinzo" else {"spell_zone": [card(trap, face_up=True)]}
    ruling = rule(activate(JAR), a={"spell_zone": [JAR]}, b=theirs)
    assert ruling.a.hand == []
    assert ruling.refused == ({1: "forbidden-by-effect"} if trap == "Jinzo" else {})


def test_a_negated_jinzo_lets_traps_through(rule):
    actions = activate("Forbidden Chalice"), RESOLVE, activate(JAR)
    ruling = rule(
        *actions, a={"hand": ["Forbidden Chalice"], "spell_zone": [JAR]}, b={"monster_zone": ["Jinzo"]}
    )
    assert (ruling.refused, len(ruling.a.hand), ruling.b.zones[0]["atk"]) == ({}, 1, 2800)


def test_an_equip_spell_goes_when_its_monster_turns_face_down(rule):
    side = {"hand": ["Black Pendant", BOOK], "monster_zone": [OX]}
    assert rule(activate("Black Pendant"), a=side).a.zones[0]["atk"] == 2200
    ruling = rule(activate("Black Pendant"), RESOLVE, activate(BOOK), a=side)
    assert (ruling.a.spells, ruling.b.life) == ([], 7500)


def test_call_of_the_haunted_and_its_monster_go_together(rule):
    side = {
        "hand": [TYPHOON, "Dark Hole"],
        "monster_zone": [SKULL],
        "spell_zone": [card(CALL, attached_to=SKULL)],
    }
    for spell in (TYPHOON, "Dark Hole"):
        assert sorted(rule(activate(spell), a=side).a.graveyard) == sorted([CALL, SKULL, spell])


@pytest.mark.parametrize(
    ("settings", "theirs"),
    [
        ({"date": "2014-07-13"}, []),
        ({"date": "2014-07-14"}, ["Yami"]),
        ({"format": "ocg", "date": "2014-03-21"}, ["Yami"]),
        ({"format": "edison"}, []),
    ],
)
def test_the_field_spell_rule_is_dated(rule, settings, theirs):
    old = {"field_zone": [card("Yami", face_up=True)]}
    ruling = rule(
        activate("Sogen"), a={"hand": ["Sogen"], "monster_zone": [CELTIC], **old}, b=old, **settings
    )
    assert (ruling.a.field, ruling.a.graveyard, ruling.b.field) == (["Sogen"], ["Yami"], theirs)
    assert ruling.a.zones[0]["atk"] == 1600


def test_simultaneous_triggers_chain_mandatory_first_and_turn_player_first(rule):
    side = {"monster_zone": [PETEN, "Sangan"], "deck": [PETEN] * 2}
    actions = activate("Dark Hole"), PASS, activate(PETEN), activate(PETEN, "B")
    ruling = rule(*actions, a={"hand": ["Dark Hole"], **side}, b=side)
    assert [event for event in ruling.events if "the effect of" in event] == [
        "Chain Link 1: A activates the effect of Sangan.",
        "Chain Link 2: B activates the effect of Sangan.",
        f"Chain Link 3: A activates the effect of {PETEN}.",
        f"Chain Link 4: B activates the effect of {PETEN}.",
    ]


def test_an_optional_when_trigger_misses_its_timing_and_a_mandatory_one_does_not(rule):
    dragon = "Blue-Eyes White Dragon"
    side = {"hand": [dragon], "monster_zone": [PETEN, "Sangan"], "deck": [PETEN]}
    ruling = rule(do("summon", dragon), activate(PETEN), a=side)
    assert (ruling.refused, ruling.a.hand) == ({2: "missed-timing"}, [PETEN])


def test_a_trigger_met_by_chain_link_2_misses_its_timing(rule):
    ruling = rule(
        activate("Pot of Greed"),
        activate("Ring of Destruction", "B"),
        PASS,
        activate(PETEN),
        a={"hand": ["Pot of Greed"], "monster_zone": [PETEN], "deck": [ELF, OX, PETEN]},
        b={"spell_zone": ["Ring of Destruction"]},
    )
    assert ruling.refused == {4: "missed-timing"}


def test_a_quick_effect_from_the_hand(rule):
    ruling = rule(
        activate("Effect Veiler", "B"),
        RESOLVE,
        activate("Exiled Force"),
        a={"monster_zone": ["Exiled Force"]},
        b={"hand": ["Effect Veiler"], "monster_zone": [GEMINI]},
    )
    assert (ruling.refused, ruling.b.monsters) == ({}, [GEMINI])


def test_an_unscripted_card_follows_the_general_rules_and_says_so(rule):
    side = {"hand": ["Legendary Sword", "Flash Knight"], "monster_zone": [CELTIC], "deck": [ELF, OX]}
    ruling = rule(activate("Legendary Sword"), do("free-move", OX, move="search"), a=side)
    assert (ruling.a.spells, ruling.a.hand) == (["Legendary Sword"], ["Flash Knight", OX])
    assert ruling.document["unscripted"] == ["Legendary Sword", "Flash Knight"]
    refused = rule(activate("Legendary Sword"), a=side, phase="battle-step").document["steps"][0]["refusal"]
    assert "has no script" in refused["reason"]


@pytest.mark.parametrize(("turn", "outcome"), [(22, None), (23, ("A", "card-effect"))])
def test_final_countdown_wins_after_twenty_turns(rule, turn, outcome):
    ruling = rule(
        activate("Final Countdown"), advance("draw-phase", turn=turn), a={"hand": ["Final Countdown"]}
    )
    assert (ruling.a.life, ruling.outcome) == (6000, outcome)


def test_both_players_at_zero_is_a_draw(rule):
    side = {"life": 1000, "spell_zone": ["Ring of Destruction"]}
    ruling = rule(
        activate("Ring of Destruction"), a=side, b={"life": 1700, "monster_zone": [OX]}, format="goat"
    )
    assert ruling.outcome == (None, "life-points")


def test_surrender_at_any_time_and_nothing_after(rule):
    ruling = rule(activate(JAR), do("surrender"), PASS, a={"spell_zone": [JAR]})
    assert (ruling.outcome, ruling.refused) == (("B", "surrender"), {3: "duel-over"})


def test_an_empty_deck_loses_before_anything_can_be_activated(rule):
    ruling = rule(activate(JAR), a={"deck": [], "spell_zone": [JAR]}, phase="draw-phase")
    assert (ruling.outcome, ruling.refused) == (("B", "deck-out"), {1: "duel-over"})


def test_an_optional_step_asks(rule):
    side = {"hand": [JAR], "spell_zone": ["Dust Tornado"]}
    ruling = rule(activate("Dust Tornado"), choose(option="yes"), a=side, b={"spell_zone": [CALL]})
    assert (ruling.a.spells, ruling.b.graveyard) == ([JAR], [CALL])
