"""Invented cards, compiled from their texts and played."""

from dataclasses import replace

import pytest

from deckcheck.duel.mechanics.timing import spell_speed
from deckcheck.duel.state.selection import face_of, is_muted, stats
from tests.cardtext.invented import monster, spell, trap
from tests.duel.compiled import Turn, script

SCOUT, PAGE, CALL = monster("Quill Scout"), monster("Quill Page", level=2), spell("Quill Call")
STRAY = monster("Stray Hound", "normal", monster_type="Beast", attribute="EARTH")
PIPER = monster("Quill Piper", "effect tuner", level=2)
SIX = (monster("Quill Regent", "synchro effect", 6), "1 Tuner + 1+ non-Tuner monsters")
FOUR = (monster("Stray Tower", "xyz effect", 4), "2 Level 4 monsters")
LINK = (replace(monster("Stray Gate", "link effect", 1), arrows=frozenset({"bottom"})), "1 Wyrm monster")
FUSED = (monster("Quill Chimera", "fusion effect", 8), '"Quill Scout" + 1 Beast monster')
SEARCH = 'Add 1 "Quill" monster from your Deck to your hand.'
ONCE = ' You can only activate 1 "Quill Call" per turn.'
NONSENSE = "whistle a merry tune"


def test_a_limit_by_name_binds_every_copy():
    turn = Turn(hand=[(CALL, SEARCH + ONCE)] * 2, deck=[SCOUT, PAGE, STRAY]).play("activate", "Quill Call")
    assert turn.names("hand") == ["Quill Call", "Quill Scout"]
    assert not turn.offers("activate", "Quill Call")


def test_effects_that_share_a_limit_exclude_each_other():
    text = (
        "If this card is Normal Summoned: You can draw 1 card. You can Tribute this card; gain 100 LP. "
        'You can only use 1 "Quill Scout" effect per turn, and only once that turn.'
    )
    turn = Turn(hand=[(SCOUT, text)], deck=[STRAY]).play("summon", "Quill Scout")
    assert turn.names("hand") == ["Stray Hound"]
    assert not turn.offers("activate", "Quill Scout")


def test_a_lock_has_its_exception_and_a_promise_looks_back():
    oath = (
        " You cannot Special Summon from the Extra Deck the turn you activate this card, except Xyz Monsters."
    )
    cards = {
        "hand": [(CALL, "Gain 100 LP." + oath)],
        "monster_zone": [SCOUT, STRAY],
        "extra_deck": [FOUR, LINK],
    }
    after = Turn(**cards).play("activate", "Quill Call")
    assert after.offers("special-summon", "Stray Tower")
    assert not after.offers("special-summon", "Stray Gate")
    assert not Turn(**cards).play("special-summon", "Stray Gate").offers("activate", "Quill Call")
    assert Turn(**cards).play("special-summon", "Stray Tower").offers("activate", "Quill Call")


def test_a_token_locks_its_player_only_while_it_is_there():
    text = (
        'Special Summon 1 "Quill Token" (Wyrm/Tuner/WIND/Level 2/ATK 0/DEF 0). While that Token is in'
        " the Monster "
        "Zone, the player who Summoned it cannot Special Summon from the Extra Deck, except Synchro Monsters."
    )
    turn = Turn(hand=[(CALL, text)], monster_zone=[SCOUT], extra_deck=[SIX, LINK]).play(
        "activate", "Quill Call"
    )
    assert not turn.offers("special-summon", "Stray Gate")
    assert turn.play("special-summon", "Quill Regent").offers("special-summon", "Stray Gate")


def test_a_cost_cannot_take_the_card_that_the_effect_needs():
    text = 'Discard 1 card; Special Summon 1 "Quill" monster from your hand.'
    assert not Turn(hand=[(CALL, text), SCOUT]).offers("activate", "Quill Call")
    turn = Turn(hand=[(CALL, text), SCOUT, STRAY]).play("activate", "Quill Call")
    assert turn.names("monster-zone") == ["Quill Scout"]


def test_a_cost_frees_the_zone_that_the_effect_needs():
    text = 'You can Tribute this card; Special Summon 1 "Quill" monster from your Deck.'
    turn = Turn(monster_zone=[(SCOUT, text), *[STRAY] * 4], deck=[PAGE]).play("activate", "Quill Scout")
    assert "Quill Page" in turn.names("monster-zone")


def test_a_different_value_is_measured_against_the_card_named_before():
    text = "Target 1 monster you control; Special Summon 1 monster with a different Attribute from your Deck."
    assert not Turn(hand=[(CALL, text)], monster_zone=[SCOUT], deck=[PAGE]).offers("activate", "Quill Call")
    turn = Turn(hand=[(CALL, text)], monster_zone=[SCOUT], deck=[PAGE, STRAY]).play("activate", "Quill Call")
    assert turn.names("deck") == ["Quill Page"]


def test_a_first_pick_must_leave_the_second_possible():
    text = (
        "Reveal 1 monster in your hand, and if you do, add 1 monster with the same Type from your "
        "Deck to your hand."
    )
    assert not Turn(hand=[(CALL, text), STRAY], deck=[PAGE]).offers("activate", "Quill Call")
    assert (
        Turn(hand=[(CALL, text), STRAY, SCOUT], deck=[PAGE]).play("activate", "Quill Call").names("deck")
        == []
    )


def test_a_changed_level_counts_for_a_summon():
    text = "You can target 1 monster you control; its Level becomes 4 until the end of this turn."
    turn = Turn(monster_zone=[(SCOUT, text), PAGE], extra_deck=[FOUR])
    assert not turn.offers("special-summon", "Stray Tower")
    assert turn.play("activate", "Quill Scout", "Quill Page").offers("special-summon", "Stray Tower")


def test_a_changed_name_counts_as_a_material():
    text = 'This card\'s name becomes "Quill Scout" while on the field.'
    fuse = (
        CALL,
        "Fusion Summon 1 Fusion Monster from your Extra Deck, using monsters from your hand or field.",
    )
    assert not Turn(hand=[fuse, (PAGE, text), STRAY], extra_deck=[FUSED]).offers("activate", "Quill Call")
    assert Turn(hand=[fuse, STRAY], monster_zone=[(PAGE, text)], extra_deck=[FUSED]).offers(
        "activate", "Quill Call"
    )


def test_materials_can_be_banished_from_the_graveyard():
    text = "Fusion Summon 1 Fusion Monster from your Extra Deck, by banishing its materials from your GY."
    turn = Turn(hand=[(CALL, text)], graveyard=[SCOUT, STRAY], extra_deck=[FUSED]).play(
        "activate", "Quill Call"
    )
    assert (turn.names("monster-zone"), turn.names("banished")) == (
        ["Quill Chimera"],
        ["Quill Scout", "Stray Hound"],
    )


def test_a_material_can_come_from_the_hand():
    text = (
        "If this card on the field would be used as Synchro Material, 1 Tuner in your hand can be "
        "used as 1 of the other materials."
    )
    assert not Turn(hand=[PIPER], monster_zone=[SCOUT], extra_deck=[SIX]).offers(
        "special-summon", "Quill Regent"
    )
    turn = Turn(hand=[PIPER], monster_zone=[(SCOUT, text)], extra_deck=[SIX]).play(
        "special-summon", "Quill Regent"
    )
    assert turn.names("hand") == []


def test_a_second_procedure_takes_over_the_materials():
    text = (
        '2 Level 5 monsters\nYou can also Xyz Summon this card by using 1 "Stray" Xyz Monster you '
        "control as material "
        "(transfer its materials to this card)."
    )
    five = (monster("Quill Spire", "xyz effect", 5), text)
    turn = Turn(monster_zone=[SCOUT, STRAY], extra_deck=[FOUR, five]).play("special-summon", "Stray Tower")
    assert len(turn.play("special-summon", "Quill Spire").names("materials")) == 3


def test_a_monster_that_must_be_summoned_its_own_way_is_not_fetched():
    rule = (
        "Cannot be Normal Summoned/Set. Must first be Special Summoned (from your hand) by Tributing "
        "1 monster."
    )
    fetch = (CALL, 'Special Summon 1 "Quill" monster from your hand.')
    turn = Turn(hand=[fetch, (SCOUT, rule)], monster_zone=[STRAY])
    assert not turn.offers("activate", "Quill Call") + turn.offers("summon", "Quill Scout")
    assert turn.play("special-summon", "Quill Scout").names("graveyard") == ["Stray Hound"]


def test_an_effect_for_one_way_of_summoning_waits_for_it():
    text = (
        "You can discard 1 other card; Special Summon this card from your hand. When Summoned this "
        "way: You can draw 1 card."
    )
    cards = {"hand": [(SCOUT, text), STRAY], "deck": [PAGE]}
    assert Turn(**cards).play("activate", "Quill Scout").names("hand") == ["Quill Page"]
    turn = Turn(**cards).play("summon", "Quill Scout")
    assert (turn.names("deck"), turn.offers("activate", "Quill Scout")) == (["Quill Page"], [])


def test_an_extra_normal_summon_is_for_the_monsters_that_it_names():
    text = (
        'During your Main Phase, you can Normal Summon 1 "Quill" monster in addition to your Normal '
        "Summon/Set."
    )
    turn = Turn(hand=[(SCOUT, text), PAGE, PIPER, STRAY]).play("summon", "Quill Scout")
    assert not turn.offers("summon", "Stray Hound")
    assert not turn.play("summon", "Quill Page").offers("summon", "Quill Piper")


def test_a_summoned_monster_is_negated_and_banished_as_it_leaves():
    text = (
        "Special Summon 1 monster from your GY, but negate its effects, also banish it when it leaves"
        " the field."
    )
    turn = Turn(hand=[(CALL, text)], graveyard=[SCOUT], extra_deck=[LINK]).play("activate", "Quill Call")
    assert is_muted(turn.board, turn.player.monsters[0])
    assert turn.play("special-summon", "Stray Gate").names("banished") == ["Quill Scout"]


def test_a_negated_name_and_a_changed_face_do_not_wait_on_each_other():
    lifts = "The Levels of all monsters you control are increased by 1."
    text = (
        "Banish 1 monster from your Deck, and if you do, negate its effects, as well as the activated "
        "effects and effects on the field of monsters with the same original name, until the end of "
        "this turn."
    )
    turn = Turn(hand=[(CALL, text)], monster_zone=[(SCOUT, lifts), STRAY], deck=[SCOUT])
    assert face_of(turn.board, turn.player.monsters[1]).level == 5
    turn.play("activate", "Quill Call")
    assert face_of(turn.board, turn.player.monsters[1]).level == 4


def test_a_delayed_effect_waits_for_the_end_phase():
    text = "Special Summon 1 monster from your Deck, but destroy it during the End Phase."
    turn = Turn(hand=[(CALL, text)], deck=[SCOUT]).play("activate", "Quill Call")
    assert turn.names("monster-zone") == ["Quill Scout"]
    assert turn.end().names("monster-zone") == []


def test_a_placed_monster_is_a_trap_and_no_material():
    text = (
        "Once per turn: You can place this card you control in your Spell & Trap Zone as a face-up "
        "Continuous Trap. "
        "If this card is a Continuous Trap: You can Special Summon this card."
    )
    turn = Turn(monster_zone=[(SCOUT, text)], extra_deck=[LINK]).play("activate", "Quill Scout")
    assert face_of(turn.board, turn.player.spells[0]).kind == "trap"
    assert not turn.offers("special-summon", "Stray Gate")
    assert turn.play("activate", "Quill Scout").offers("special-summon", "Stray Gate")


def test_an_equipped_monster_gives_its_bonus_and_goes_with_its_holder():
    text = (
        "You can target 1 monster you control; equip this card from your hand to that target. It "
        "gains 600 ATK."
    )
    turn = Turn(hand=[(PAGE, text)], monster_zone=[SCOUT], extra_deck=[LINK]).play("activate", "Quill Page")
    assert stats(turn.board, turn.player.monsters[0])[0] == 1850
    assert turn.play("special-summon", "Stray Gate").names("graveyard") == ["Quill Page", "Quill Scout"]


@pytest.mark.parametrize(
    ("move", "event"),
    [
        ("Banish 1 monster from your hand.", "is banished"),
        ("Discard 1 monster.", "is discarded"),
        ("Tribute 1 monster from your hand.", "is Tributed"),
        ("Destroy 1 monster in your hand.", "is destroyed by card effect"),
        ("Send 1 monster from your hand to the GY.", "is sent to the GY"),
    ],
)
def test_each_move_is_an_event(move, event):
    text = f"If this card {event}: You can gain 500 LP."
    assert Turn(hand=[(CALL, move), (SCOUT, text)]).play("activate", "Quill Call").player.life == 8500


def test_scales_allow_one_pendulum_summon_between_them():
    low, high = (monster(f"Quill {name}", "normal pendulum") for name in ("Low", "High"))
    turn = Turn(hand=[(low, "", 3), (high, "", 5), SCOUT, STRAY, PAGE])
    turn.play("activate", "Quill Low").play("activate", "Quill High")
    turn.play("special-summon", "Quill Low", "Quill Scout + Stray Hound")
    assert turn.names("hand") == ["Quill Page"]
    assert not turn.offers("special-summon", "Quill Low")


def test_a_trap_that_says_so_is_activated_from_the_hand():
    text = "Gain 100 LP. If you control no cards, you can activate this card from your hand."
    assert Turn(hand=[(trap(), text)]).play("activate", "Quill Snare").player.life == 8100
    assert not Turn(hand=[(trap(), text)], monster_zone=[SCOUT]).offers("activate", "Quill Snare")


@pytest.mark.parametrize(
    "text",
    [
        f"You can {NONSENSE}; draw 1 card.",
        f"If you {NONSENSE}: You can draw 1 card.",
        f"Once per turn: You can draw 1 card, also you cannot {NONSENSE} for the rest of this turn.",
        f"Once per turn: You can draw 1 card. You can only use this effect if you {NONSENSE}.",
    ],
)
def test_an_effect_with_an_unread_cost_condition_lock_or_limit_is_left_to_the_player(text):
    compiled = script(SCOUT, text)
    assert compiled.coverage == "none"
    assert NONSENSE in compiled.unread[0]
    assert all(effect.does("by-hand") for effect in compiled.activated)


def test_an_unread_card_keeps_its_speed_limit_materials_and_summoning_condition():
    text = (
        f"2 Beast monsters\nMust be Fusion Summoned. (Quick Effect): You can {NONSENSE}. "
        'You can only use this effect of "Quill Chimera" once per turn.'
    )
    compiled = script(FUSED[0], text)
    (effect,) = compiled.activated
    assert (compiled.coverage, compiled.summoning.revival) == ("partial", "never")
    assert (spell_speed(None, effect), effect.limits[0].once) == (2, "per-turn")
    assert compiled.materials[0].count == (2, 2)


def test_only_an_unread_rule_makes_a_card_unplayable():
    assert script(SCOUT, f"Once per turn: You can {NONSENSE}.").is_playable
    assert not script(spell("Quill Law", "continuous"), f"You cannot {NONSENSE}.").is_playable
    assert script(SCOUT, f"You cannot {NONSENSE}.").is_last
    assert not script(SCOUT, f"If this card attacks, {NONSENSE} for damage calculation.").is_last


def test_what_only_an_opponent_could_set_off_leaves_a_card_full():
    compiled = script(SCOUT, f"If your opponent Special Summons a monster: You can {NONSENSE}.")
    assert (compiled.coverage, len(compiled.left_out)) == ("full", 1)


def test_a_snapshot_comes_back_and_equal_positions_have_one_key():
    turn = Turn(hand=[(CALL, SEARCH + ONCE), STRAY], deck=[SCOUT, SCOUT, PAGE])
    duel, start, before = turn.duel, turn.duel.snapshot(), turn.duel.key()
    duel.play(turn.offers("activate", "Quill Call")[0])
    choosing, choices = duel.snapshot(), duel.legal_actions()
    duel.restore(start)
    assert duel.key() == before
    one_way = turn.play("summon", "Stray Hound").play("activate", "Quill Call", "Quill Scout").duel.key()
    duel.restore(choosing)
    assert duel.legal_actions() == choices
    duel.play(choices[0])
    assert turn.play("summon", "Stray Hound").duel.key() == one_way != before
