"""Invented cards whose texts change what can be a material, or what a summon needs."""

from dataclasses import replace

from deckcheck.duel.state.selection import face_of
from tests.cardtext.invented import monster, spell, trap
from tests.duel.compiled import Turn
from tests.duel.test_compiler import CALL, FOUR, FUSED, PAGE, SCOUT, STRAY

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
