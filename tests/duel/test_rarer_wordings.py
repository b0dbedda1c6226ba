"""Invented cards with the rarer wordings: of materials, Levels, limits and what pronouns stand for."""

from dataclasses import replace

from deckcheck.duel.state.selection import face_of, stats
from tests.cardtext.invented import monster, spell, trap
from tests.duel.compiled import Turn, script
from tests.duel.test_compiler import CALL, FOUR, FUSED, LINK, NONSENSE, PAGE, PIPER, SCOUT, SEARCH, SIX, STRAY

FUSE = "Fusion Summon 1 Fusion Monster from your Extra Deck, using monsters you control as material."


def test_a_summon_may_take_more_materials_on_a_condition():
    text = (
        f'{FUSE} If you control "Quill Page", you can also banish monsters from your GY as Fusion Material.'
    )
    cards = {"hand": [(CALL, text)], "graveyard": [STRAY], "extra_deck": [FUSED]}
    assert not Turn(monster_zone=[SCOUT], **cards).offers("activate", "Quill Call")
    turn = Turn(monster_zone=[SCOUT, PAGE], **cards).play("activate", "Quill Call")
    assert (turn.names("banished"), turn.names("monster-zone")) == (
        ["Stray Hound"],
        ["Quill Chimera", "Quill Page"],
    )


def test_a_ritual_summon_may_count_atk():
    text = (
        "Ritual Summon 1 Ritual Monster from your hand, by Tributing monsters from your field "
        "whose total ATK equal or exceed the ATK of the Ritual Monster."
    )
    hand = [(spell("Quill Rite", "ritual"), text), monster("Quill Idol", "ritual effect", 1, atk=2000)]
    assert not Turn(hand=hand, monster_zone=[SCOUT]).offers("activate", "Quill Rite")
    turn = Turn(hand=hand, monster_zone=[SCOUT, PAGE]).play("activate", "Quill Rite")
    assert turn.names("monster-zone") == ["Quill Idol"]


def test_a_trap_that_becomes_a_monster_is_a_material():
    text = (
        "Special Summon this card as a Normal Monster (Wyrm/WIND/Level 4/ATK 100/DEF 100). "
        "(This card is NOT treated as a Trap.)"
    )
    turn = Turn(spell_zone=[(trap(), text)], monster_zone=[SCOUT], extra_deck=[FOUR])
    turn.player.piles["spell-zone"][0].placed_on = 0
    assert turn.play("activate", "Quill Snare").offers("special-summon", "Stray Tower")


def test_an_xyz_monster_gains_the_effect_of_its_material():
    text = (
        "An Xyz Monster that has this card as material gains this effect.\n● You can pay 1 LP; draw 1 card."
    )
    turn = Turn(monster_zone=[(SCOUT, text), STRAY], extra_deck=[FOUR], deck=[PAGE])
    assert not turn.offers("activate", "Quill Scout")
    turn.play("special-summon", "Stray Tower").play("activate", "Quill Scout")
    assert turn.names("hand") == ["Quill Page"]


def test_a_level_is_declared_within_its_bounds():
    text = "You can declare a Level from 3 to 5; this card's Level becomes the declared Level."
    turn = Turn(monster_zone=[(PAGE, text)]).play("activate", "Quill Page")
    assert face_of(turn.board, turn.player.monsters[0]).level == 3


def test_a_rank_is_counted_from_another():
    text = (
        "Target 1 Xyz Monster you control; Special Summon from your Extra Deck, 1 monster that is 1 Rank "
        "higher than that monster, by using it as material. (This is treated as an Xyz Summon.)"
    )
    higher = [(replace(FOUR[0], name=f"Stray {rank}", level=rank), FOUR[1]) for rank in (4, 6, 5)]
    turn = Turn(hand=[(CALL, text)], monster_zone=[FOUR], extra_deck=higher).play("activate", "Quill Call")
    assert turn.names("monster-zone") == ["Stray 5"]


def test_an_effect_borrows_what_a_spell_does_but_not_its_cost():
    text = (
        "You can send 1 Normal Spell from your Deck to the GY; "
        "this effect becomes that Spell's effect when that card is activated."
    )
    lent = (CALL, "Discard 2 cards; add 1 Beast monster from your Deck to your hand.")
    turn = Turn(monster_zone=[(SCOUT, text)], deck=[lent, STRAY]).play("activate", "Quill Scout")
    assert turn.names("hand") == ["Stray Hound"]


def test_a_union_monster_goes_only_to_what_its_text_allows():
    union = (
        monster("Quill Saddle", "union effect"),
        "Once per turn, you can either: Target 1 Beast monster you control; equip this card to that "
        "target, OR: Unequip this card and Special Summon it.",
    )
    text = "Target 1 monster you control; equip 1 Union monster from your Deck to it."
    turn = Turn(hand=[(CALL, text)], monster_zone=[STRAY], deck=[union]).play("activate", "Quill Call")
    assert turn.play("activate", "Quill Saddle").names("monster-zone") == ["Quill Saddle", "Stray Hound"]
    turn = Turn(hand=[(CALL, text)], monster_zone=[SCOUT], deck=[union])
    assert not turn.offers("activate", "Quill Call")


def test_the_opponent_picks_among_the_revealed_cards():
    text = (
        'Reveal 3 "Quill" monsters from your Deck, your opponent randomly picks 1 for you to add to your '
        "hand, also shuffle the rest into your Deck."
    )
    turn = Turn(hand=[(CALL, text)], deck=[PAGE] * 3).play("activate", "Quill Call")
    assert turn.names("hand") == ["Quill Page"]


def test_only_the_first_destruction_of_a_turn_is_spared():
    text = "The first time this card would be destroyed by card effect each turn, it is not destroyed."
    turn = Turn(hand=[(CALL, "Destroy 1 monster you control.")] * 2, monster_zone=[(SCOUT, text)])
    assert turn.play("activate", "Quill Call").names("monster-zone") == ["Quill Scout"]
    assert turn.play("activate", "Quill Call").names("monster-zone") == []


def test_gaining_life_points_is_an_event():
    turn = Turn(
        hand=[(CALL, "Gain 100 LP.")], monster_zone=[(SCOUT, "If you gain LP: Draw 1 card.")], deck=[PAGE]
    )
    assert turn.play("activate", "Quill Call").names("hand") == ["Quill Page"]


def test_a_material_from_the_hand_needs_only_one_of_the_cards_that_allow_it():
    text = (
        "If this card would be used as Synchro Material, "
        "1 Wyrm monster in your hand can be used as 1 of the other materials."
    )
    turn = Turn(
        monster_zone=[(monster("Quill Elder", level=7), text), (SCOUT, text)], hand=[PIPER], extra_deck=[SIX]
    )
    assert turn.play("special-summon", "Quill Regent").names("monster-zone") == [
        "Quill Elder",
        "Quill Regent",
    ]


def test_a_monster_is_changed_by_the_material_that_it_used():
    text = "A monster that used this card as material is treated as a Tuner while face-up on the field."
    turn = Turn(monster_zone=[(SCOUT, text), PIPER], extra_deck=[SIX]).play("special-summon", "Quill Regent")
    assert "tuner" in face_of(turn.board, turn.player.monsters[0]).types


def test_a_material_speaks_of_the_monster_that_it_made():
    text = "If this card is sent to the GY as Link Material: That Link Monster gains 5 ATK."
    turn = Turn(monster_zone=[(SCOUT, text)], extra_deck=[LINK]).play("special-summon", "Stray Gate")
    assert stats(turn.board, turn.player.monsters[0])[0] == 1255


def test_an_xyz_summon_sets_off_what_a_material_gives():
    text = (
        "An Xyz Monster that was Summoned using this card on the field as material gains this effect.\n"
        "● If it is Xyz Summoned: Draw 1 card."
    )
    turn = Turn(monster_zone=[(SCOUT, text), STRAY], extra_deck=[FOUR], deck=[PAGE, PAGE])
    assert turn.play("special-summon", "Stray Tower").names("hand") == ["Quill Page"]


def test_a_limit_on_link_summons_leaves_a_revival():
    gate = (LINK[0], f'{LINK[1]}\nYou can only Link Summon "Stray Gate" once per turn.')
    revive = "Tribute 1 monster; Special Summon 1 Link Monster from your GY."
    hand = [(CALL, "Destroy 1 Link Monster you control."), (spell("Quill Dawn"), revive)]
    turn = Turn(monster_zone=[SCOUT, PAGE], extra_deck=[gate, gate], hand=hand)
    turn.play("special-summon", "Stray Gate").play("activate", "Quill Call")
    assert not turn.offers("special-summon", "Stray Gate")
    assert turn.play("activate", "Quill Dawn").names("monster-zone") == ["Stray Gate"]


def test_a_token_takes_the_level_that_was_declared():
    text = 'Declare Level 3 or 7; Special Summon 1 "Quill Token" (Wyrm/WIND) with the declared Level.'
    turn = Turn(hand=[(CALL, text)]).play("activate", "Quill Call", "7")
    assert face_of(turn.board, turn.player.monsters[0]).level == 7


def test_a_level_counted_from_other_monsters_comes_to_an_end():
    text = 'This card\'s Level is increased by the total Levels of all "Stray" monsters you control.'
    turn = Turn(monster_zone=[(PAGE, text), STRAY])
    assert face_of(turn.board, turn.player.monsters[0]).level == 6


def test_a_limit_passes_over_a_sentence_that_only_describes():
    text = (
        "You can pay 1 LP; equip 1 monster from your Deck to this card. The equipped monster gains 5 ATK. "
        'You can only use this effect of "Quill Scout" once per turn.'
    )
    turn = Turn(monster_zone=[(SCOUT, text)], deck=[PAGE, PAGE]).play("activate", "Quill Scout")
    assert (turn.names("spell-zone"), turn.offers("activate", "Quill Scout")) == (["Quill Page"], [])


def test_a_search_is_no_normal_draw():
    text = "If this card is added to your hand, except by drawing it for your normal draw: Gain 5 LP."
    turn = Turn(hand=[(CALL, SEARCH)], deck=[(SCOUT, text)]).play("activate", "Quill Call")
    assert turn.player.life == 8005


def test_a_line_plays_what_is_unread_only_about_battles_or_the_opponent():
    for text in (f"Your opponent must {NONSENSE}.", f"This card can attack while you {NONSENSE}."):
        assert (script(SCOUT, text).is_playable, script(SCOUT, text).is_last) == (True, False)
    assert not script(SCOUT, "Requires 3 Tributes to Normal Summon.").is_playable
    either = f"{FUSED[1]}\nMust be either Fusion Summoned, or Special Summoned as you {NONSENSE}."
    assert script(FUSED[0], either).is_playable


def test_one_and_or_one_takes_at_most_one_of_each():
    text = 'Add 1 "Quill" monster and/or 1 "Stray" monster from your Deck to your hand.'
    turn = Turn(hand=[(CALL, text)], deck=[PAGE, SCOUT, STRAY])
    turn.duel.play(turn.offers("activate", "Quill Call")[0])
    picks = [
        sorted(turn.board.pieces[each].card.name for each in one.chosen) for one in turn.duel.legal_actions()
    ]
    assert sorted(pick for pick in picks if len(pick) > 1) == [
        ["Quill Page", "Stray Hound"],
        ["Quill Scout", "Stray Hound"],
    ]


def test_a_monster_that_minds_the_center_zone_can_be_put_there():
    text = "If this card is Normal Summoned to the center Main Monster Zone: Gain 5 LP."
    lives = [Turn(hand=[(SCOUT, text)]).play("summon", "Quill Scout", zone).player.life for zone in "13"]
    assert lives == [8000, 8005]


def test_a_monster_with_an_equip_card_uses_its_effect_as_a_monster():
    text = (
        "You can pay 1 LP; equip 1 monster from your Deck to this card. "
        'If this card becomes equipped with a "Quill" Monster Card: Gain 10 LP. '
        "While this card is equipped with an Equip Card: You can gain LP equal to the total ATK "
        "of Wyrm monsters equipped to this card."
    )
    turn = Turn(monster_zone=[(SCOUT, text)], deck=[PAGE]).play("activate", "Quill Scout")
    assert turn.play("activate", "Quill Scout").player.life == 8009 + PAGE.atk


def test_effects_may_be_gained_with_no_subject():
    text = 'Gains the following effects while you control "Quill Page".\n● Gains 5 ATK.'
    turns = [Turn(monster_zone=[(SCOUT, text), other]) for other in (PAGE, STRAY)]
    assert [stats(turn.board, turn.player.monsters[0])[0] - SCOUT.atk for turn in turns] == [5, 0]


def test_a_fusion_summon_may_take_one_named_material():
    text = (
        "Target 1 monster in your GY; Fusion Summon 1 Fusion Monster from your Extra Deck "
        "that mentions that monster as material, by shuffling it into the Deck."
    )
    cards = {"hand": [(CALL, text)], "extra_deck": [(FUSED[0], '"Quill Scout" + 1 monster')]}
    assert Turn(graveyard=[PAGE], **cards).offers("activate", "Quill Call") == []
    turn = Turn(graveyard=[SCOUT], **cards).play("activate", "Quill Call")
    assert (turn.names("deck"), turn.names("monster-zone")) == (["Quill Scout"], ["Quill Chimera"])


def test_a_material_may_ask_something_of_the_others():
    for text in (
        "If this card is used as Synchro Material, all other Synchro Materials must be EARTH.",
        'Cannot be used as material for a Synchro Summon, unless all other materials are "Stray" monsters.',
    ):
        turns = [Turn(monster_zone=[(PIPER, text), other], extra_deck=[SIX]) for other in (STRAY, SCOUT)]
        assert [bool(turn.offers("special-summon", "Quill Regent")) for turn in turns] == [True, False]
    assert script(PIPER, f"If this card is used as Synchro Material, you must {NONSENSE}.").is_last


def test_a_level_may_change_by_a_chosen_amount():
    for amounts in ("1 or 2", "up to 2"):
        turn = Turn(monster_zone=[(SCOUT, f"You can pay 1 LP; reduce this card's Level by {amounts}.")])
        turn.duel.play(turn.offers("activate", "Quill Scout")[0])
        _, second = turn.duel.legal_actions()
        turn.duel.play(second)
        assert face_of(turn.board, turn.player.monsters[0]).level == 2


def test_a_monster_sees_its_equip_card_go():
    holder = (
        "You can pay 1 LP; equip 1 monster from your hand to this card. "
        "If an Equip Card is sent to your GY while equipped to this card: Gain 10 LP."
    )
    equip = (
        "While this card is equipped to a monster, that monster's Level is increased by 3. "
        "While this card is equipped to a monster: You can send this card to the GY; gain 100 LP."
    )
    turn = Turn(monster_zone=[(SCOUT, holder)], hand=[(PAGE, equip)]).play("activate", "Quill Scout")
    assert face_of(turn.board, turn.player.monsters[0]).level == 7
    assert turn.play("activate", "Quill Page").player.life == 8109


def test_older_wordings_of_a_procedure():
    for text in (
        'Must be Special Summoned (from your hand) by controlling 1 or more "Stray" monsters.',
        "If this is the only card in your hand, you can Special Summon it (from your hand).",
        "You can Tribute 1 Beast monster, then Special Summon this card (from your hand).",
    ):
        turn = Turn(hand=[(SCOUT, text)], monster_zone=[STRAY]).play("special-summon", "Quill Scout")
        assert "Quill Scout" in turn.names("monster-zone")
        assert Turn(hand=[(SCOUT, text), PAGE]).offers("special-summon", "Quill Scout") == []


def test_a_colon_after_a_cost_is_a_semicolon():
    turn = Turn(monster_zone=[(SCOUT, "You can discard 1 card: Gain 5 LP.")], hand=[PAGE])
    assert (turn.play("activate", "Quill Scout").player.life, turn.names("graveyard")) == (
        8005,
        ["Quill Page"],
    )


def test_a_trigger_may_ask_what_was_tributed():
    text = 'If this card is Tribute Summoned by Tributing a "Stray" monster: Gain 5 LP.'
    giant = (monster("Quill Giant", level=5), text)
    turns = [Turn(hand=[giant], monster_zone=[each]).play("summon", "Quill Giant") for each in (STRAY, PAGE)]
    assert [turn.player.life for turn in turns] == [8005, 8000]


def test_bullets_may_list_the_cards_to_take():
    text = (
        'Add up to 2 of these monsters from your Deck to your hand.\n● 1 "Quill" monster\n● 1 "Stray" monster'
    )
    turn = Turn(hand=[(CALL, text)], deck=[PAGE, STRAY, monster("Odd Owl")])
    assert turn.play("activate", "Quill Call", "Quill Page + Stray Hound").names("deck") == ["Odd Owl"]


def test_one_each_from_several_places_keeps_what_is_asked_of_them_all():
    text = "Special Summon up to 1 monster each from your hand and GY, with different names."
    turn = Turn(hand=[(CALL, text), PAGE, SCOUT], graveyard=[PAGE])
    turn.duel.play(turn.offers("activate", "Quill Call")[0])
    (pair,) = [each.chosen for each in turn.duel.legal_actions() if len(each.chosen) > 1]
    assert sorted((turn.board.pieces[each].card.name, turn.board.pieces[each].place) for each in pair) == [
        ("Quill Page", "graveyard"),
        ("Quill Scout", "hand"),
    ]


def test_two_monsters_may_pool_their_levels():
    text = (
        "You can target 1 other monster you control; "
        "the Levels of that monster and this card become their combined current Levels."
    )
    turn = Turn(monster_zone=[(SCOUT, text), PAGE]).play("activate", "Quill Scout")
    assert [face_of(turn.board, each).level for each in turn.player.monsters] == [6, 6]


def test_a_trigger_may_spare_its_own_effect_and_speak_of_its_owner():
    text = (
        "You can pay 1 LP; destroy this card. If this card is destroyed, except by its own effect: "
        'Its owner can Special Summon 1 "Quill Page" from their Deck.'
    )
    cards = {
        "monster_zone": [(SCOUT, text)],
        "deck": [PAGE],
        "hand": [(CALL, "Destroy 1 monster you control.")],
    }
    assert Turn(**cards).play("activate", "Quill Scout").names("monster-zone") == []
    assert Turn(**cards).play("activate", "Quill Call").names("monster-zone") == ["Quill Page"]


def test_a_trigger_may_ask_that_its_monster_had_material():
    tower = (FOUR[0], f"{FOUR[1]}\nIf this card with material is sent to the GY: Gain 5 LP.")
    hand = [(CALL, "Destroy 1 monster you control.")]
    made = Turn(monster_zone=[SCOUT, STRAY], extra_deck=[tower], hand=hand).play(
        "special-summon", "Stray Tower"
    )
    turns = (made, Turn(monster_zone=[tower], hand=hand))
    assert [turn.play("activate", "Quill Call").player.life for turn in turns] == [8005, 8000]


def test_a_bullet_for_other_cards_is_not_applied_with_the_first():
    text = (
        "Reveal 1 monster in your hand; apply this effect based on its Attribute.\n"
        "● EARTH: Add 1 monster from your Deck to your hand.\n● Other: Gain 5 LP."
    )
    turns = [
        Turn(hand=[(CALL, text), each], deck=[PAGE]).play("activate", "Quill Call") for each in (STRAY, SCOUT)
    ]
    assert [(turn.names("deck"), turn.player.life) for turn in turns] == [([], 8000), (["Quill Page"], 8005)]


def test_a_procedure_may_have_two_prices():
    text = (
        "You can Special Summon this card (from your hand) "
        "by banishing 2 Wyrm monsters or 1 Beast monster from your GY."
    )
    graveyards = ([PAGE], [PAGE, PAGE], [STRAY])
    offers = [
        Turn(hand=[(SCOUT, text)], graveyard=each).offers("special-summon", "Quill Scout")
        for each in graveyards
    ]
    assert list(map(bool, offers)) == [False, True, True]


def test_an_unread_trigger_of_the_end_phase_leaves_its_card_playable():
    text = f"During the End Phase, if you {NONSENSE}: Destroy this card."
    assert script(SCOUT, text).is_playable
    assert not script(SCOUT, text.replace(", if", ", or if")).is_playable
