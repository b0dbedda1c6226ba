"""Clauses are read into the pieces that they mean."""

import pytest

from deckcheck.cardtext.pieces import (
    Action,
    AnyOf,
    At,
    Cards,
    Compare,
    Compares,
    Count,
    Cue,
    During,
    Edge,
    Exists,
    Figure,
    Fits,
    Formula,
    Happened,
    Happens,
    Has,
    Life,
    Lock,
    Measures,
    Method,
    Not,
    Number,
    Period,
    Permit,
    Phase,
    Place,
    Player,
    Related,
    Relation,
    Shares,
    Stat,
    Unless,
    Verb,
    Which,
    Zone,
)
from tests.cardtext.invented import SPELL, effect

ONE = Count(least=1, most=1)
THIS = Cards(which=Which.THIS)
A_MONSTER = Has(stat=Stat.KIND, value="monster")
QUILL = Has(stat=Stat.ARCHETYPE, value="Quill")
WIND = Has(stat=Stat.ATTRIBUTE, value="WIND")
WYRM = Has(stat=Stat.MONSTER_TYPE, value="Wyrm")
THIS_TURN = Period(until=During(phases=(Phase.TURN,), edge=Edge.END, nth=0))


def yours(*zones):
    return tuple(Place(zone=zone, whose=Player.YOU) for zone in zones)


def either(*traits):
    return AnyOf(options=tuple((trait,) for trait in traits))


def named(name):
    return Has(stat=Stat.NAME, value=name)


def steps(text):
    return effect(text, SPELL).steps


def step(text):
    (only,) = steps(text)
    return only


def conditions(text):
    return effect(f"{text}: You can draw 7 cards.").conditions


def test_an_action_has_its_verb_its_cards_and_where_they_go():
    assert step(
        'Add up to 2 WIND "Quill" monsters from your Deck or GY to your hand, except "Ink".'
    ) == Action(
        verb=Verb.ADD,
        to=yours(Zone.HAND),
        cards=Cards(
            count=Count(most=2),
            traits=(WIND, QUILL, A_MONSTER, Not(traits=(named("Ink"),))),
            places=yours(Zone.DECK, Zone.GRAVEYARD),
        ),
    )


@pytest.mark.parametrize(
    ("words", "traits"),
    [
        ('"Quill"', (named("Quill"),)),
        ('"Quill" card', (QUILL,)),
        ('monster "Quill"', (A_MONSTER, QUILL)),
        ('card with "Quill" in its name', (QUILL,)),
        ('card that mentions "Ink"', (Has(stat=Stat.MENTION, value="Ink"),)),
        ("non-WIND Wyrm-Type monster", (Not(traits=(WIND,)), WYRM, A_MONSTER)),
        ("Rank 9 or higher card", (Measures(stat=Stat.RANK, compare=Compare.AT_LEAST, amount=9),)),
        ("card with 50 ATK/DEF", (Measures(stat=Stat.ATK, amount=50), Measures(stat=Stat.DEF, amount=50))),
        (
            "card with 50 ATK or DEF",
            (either(Measures(stat=Stat.ATK, amount=50), Measures(stat=Stat.DEF, amount=50)),),
        ),
        ('WIND Wyrm or "Quill" monster', (AnyOf(options=((WIND, WYRM), (QUILL,))), A_MONSTER)),
        ("card with a different Level than this card", (Shares(stat=Stat.LEVEL, same=False, other=THIS),)),
        ("card this card points to", (Related(relation=Relation.POINTED_TO_BY, other=THIS),)),
        ("card that was originally WIND", (WIND.but(original=True),)),
    ],
)
def test_descriptions(words, traits):
    assert step(f"Banish 1 {words}.").cards == Cards(count=ONE, traits=traits)


def test_the_items_of_a_list_share_what_follows_it():
    ink, other = step('Banish 1 "Ink" or 1 card that mentions it from your Deck, except "Nib".').cards.one_of
    assert ink.places == other.places == yours(Zone.DECK)
    assert other.traits == (Has(stat=Stat.MENTION, value="Ink"), Not(traits=(named("Nib"),)))


def test_the_last_noun_of_a_list_serves_all_of_it():
    parts = step("Banish 1 WIND and 1 Wyrm monster from your GY.").cards.all_of
    assert [(part.traits, part.places) for part in parts] == [
        ((trait, A_MONSTER), yours(Zone.GRAVEYARD)) for trait in (WIND, WYRM)
    ]


@pytest.mark.parametrize(
    ("where", "zone"),
    [("on the bottom of the Deck", Zone.DECK), ("in your Pendulum Zone", Zone.PENDULUM_ZONE)],
)
def test_where_a_card_is_placed_is_not_where_it_comes_from(where, zone):
    placing = step(f'Place 1 "Quill" card from your hand {where}.')
    assert (placing.cards.places, [place.zone for place in placing.to]) == (yours(Zone.HAND), [zone])


def test_joiners_and_optional_steps():
    read = steps(
        "Draw 7 cards, and if you do, gain 70 LP, then you can discard 6 cards, also, after that, "
        "take 60 damage, or pay 50 LP, also lose 40 LP."
    )
    assert [each.joiner for each in read] == [None, "if_you_do", "then", "after_that", "or", "also"]
    assert [each.verb for each in read if each.optional] == [Verb.DISCARD]


def test_a_lock_keeps_its_exception_and_its_period():
    assert step(
        'You cannot Link Summon from the Extra Deck for the rest of this turn, except "Quill" cards.'
    ) == Lock(
        period=THIS_TURN,
        actions=(
            Action(
                verb=Verb.SUMMON,
                methods=(Method.LINK,),
                player=Player.YOU,
                cards=Cards(traits=(Not(traits=(QUILL,)),), places=(Place(zone=Zone.EXTRA_DECK),)),
            ),
        ),
    )


def test_an_exception_after_the_period_is_still_the_lock_s():
    lock = step('You cannot Flip Summon the turn you activate this card, except "Quill" cards.')
    assert lock.actions[0].cards.traits == (Not(traits=(QUILL,)),)
    assert lock.period.turn_of.actions[0].cards == THIS


def test_a_period_that_leads_lasts_for_all_that_goes_with_it():
    read = steps("Until the end of this turn, all Wyrm monsters lose 70 DEF, also their effects are negated.")
    assert [each.period for each in read] == [THIS_TURN] * 2


def test_a_delayed_step_says_what_it_waits_for():
    summon, banish = steps(
        'Special Summon 1 "Ink" from your GY, but banish it during the next Standby Phase.'
    )
    assert not summon.is_delayed
    assert banish.is_delayed
    assert banish.when == (During(phases=(Phase.STANDBY,), nth=1),)


def test_amounts_can_depend_on_cards():
    quills = Cards(traits=(QUILL,), places=yours(Zone.FIELD))
    assert step('Gain 70 LP for each "Quill" card you control.').amount == Formula(
        of=Number(cards=quills), times=70
    )
    assert step("Gain LP equal to half this card's original DEF.").amount == Formula(
        of=Figure(cards=THIS, stats=(Stat.DEF,), original=True), over=2
    )


def test_a_token_has_its_values():
    summon = step('Special Summon 2 "Ink Tokens" (Wyrm/WIND/Level 7/ATK 70/DEF ?).')
    assert summon.cards.traits == (named("Ink Token"),)
    assert summon.becoming[:3] == (WYRM, WIND, Measures(stat=Stat.LEVEL, amount=7))


def test_a_summon_has_its_materials():
    summon = step(
        'Fusion Summon 1 "Quill" monster from your Extra Deck, by banishing its materials from your GY.'
    )
    (payment,) = summon.paying
    assert (summon.methods, payment.verb, payment.cards.places) == (
        ("fusion",),
        "banish",
        yours(Zone.GRAVEYARD),
    )


def test_a_second_verb_keeps_its_subject_only_if_its_ending_says_so():
    assert steps("Your opponent discards 6 cards, then draws 7 cards.")[1].player is Player.OPPONENT
    assert steps("Your opponent discards 6 cards, then draw 7 cards.")[1].player is None


@pytest.mark.parametrize(
    ("words", "condition"),
    [
        ("If this card is banished", Happens(actions=(Action(verb=Verb.BANISH, cards=THIS),))),
        (
            "While this card is banished",
            Fits(cards=THIS, traits=(At(places=(Place(zone=Zone.BANISHMENT),)),)),
        ),
        (
            "When this card is Flip or Link Summoned",
            Happens(cue=Cue.WHEN, actions=(Action(verb=Verb.SUMMON, methods=("flip", "link"), cards=THIS),)),
        ),
        (
            "If this card was discarded this turn",
            Happened(actions=(Action(verb=Verb.DISCARD, cards=THIS, period=THIS_TURN),)),
        ),
        (
            'If you control no "Quill" cards',
            Exists(cards=Cards(count=Count(least=0, most=0), traits=(QUILL,), places=yours(Zone.FIELD))),
        ),
        (
            "If your LP are 70 or less",
            Compares(amount=Life(player=Player.YOU), compare=Compare.AT_MOST, other=70),
        ),
    ],
)
def test_conditions(words, condition):
    assert conditions(words) == (condition,)


def test_what_ends_the_last_alternative_is_said_of_all():
    triggers, unless = conditions(
        "If this card is discarded, or if you gain LP (except during the Battle Step)"
    )
    assert [option[0].actions[0].verb for option in triggers.options] == [Verb.DISCARD, Verb.GAIN_LIFE]
    assert unless == Unless(conditions=(During(phases=(Phase.BATTLE_STEP,)),))


def test_pieces_are_frozen_values():
    assert {THIS, THIS.but(whose=None), Cards(which=Which.THIS)} == {THIS}
    assert Lock(actions=()) != Permit(actions=())
    with pytest.raises(AttributeError):
        THIS.which = None
