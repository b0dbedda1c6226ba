"""Sentences become effects."""

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from deckcheck.cardtext import read, roles, searches, with_pendulum_effect
from deckcheck.cardtext.pieces import Action, Method, Phrase, Unread, Verb, Which
from tests.cardtext.invented import MONSTER, SPELL, TRAP, effect, effects, monster, spell, trap

FIELD_SPELL = spell(types="field")
BULLETS = "\n● Gain 70 LP.\n● Draw 7 cards."
KINDS = [
    (MONSTER, "You can pay 70 LP; draw 7 cards.", "ignition", "field", 1),
    (MONSTER, "You can discard this card; gain 70 LP.", "ignition", "hand", 1),
    (MONSTER, "You can banish this card from your GY; gain 70 LP.", "ignition", "graveyard", 1),
    (MONSTER, "(Quick Effect): You can reveal this card; gain 70 LP.", "quick", "hand", 2),
    (MONSTER, "During either player's turn: You can gain 70 LP.", "quick", "field", 2),
    (MONSTER, "If this card is Tributed: Gain 70 LP.", "trigger", "graveyard", 1),
    (MONSTER, "During your Draw Phase: Gain 70 LP.", "trigger", "field", 1),
    (MONSTER, "FLIP: Gain 70 LP.", "trigger", "field", 1),
    (MONSTER, '"Quill" monsters you control gain 70 DEF.', "continuous", "field", None),
    (
        MONSTER,
        'If you control "Ink", you can Special Summon this card (from your GY).',
        "procedure",
        "graveyard",
        None,
    ),
    (MONSTER, 'Must be Special Summoned by Tributing 1 "Ink".', "procedure", "hand", None),
    (MONSTER, "Cannot be Flip Summoned.", "summoning_condition", "field", None),
    (MONSTER, 'You can only control 1 "Quill Scout".', "restriction", "field", None),
    (MONSTER, '(This card is always treated as an "Ink" card.)', "identity", "field", None),
    (SPELL, "Gain 70 LP.", "activation", "field", 1),
    (SPELL, "If this card is banished: You can gain 70 LP.", "trigger", "banishment", 1),
    (spell(types="quick-play"), "Pay 70 LP; draw 7 cards.", "activation", "field", 2),
    (FIELD_SPELL, "When this card is activated: You can gain 70 LP.", "activation", "field", 1),
    (FIELD_SPELL, "Once per turn: You can gain 70 LP.", "ignition", "field", 1),
    (trap(types="continuous"), "Once per turn: You can gain 70 LP.", "quick", "field", 2),
    (trap(types="counter"), "When you gain LP: Draw 7 cards.", "activation", "field", 3),
    (TRAP, 'If you control "Ink", you can activate this card from your hand.', "procedure", "hand", None),
    (MONSTER, "When this card is sent to the Graveyard, gain 70 Life Points.", "trigger", "graveyard", 1),
    (MONSTER, "Once per turn, you can pay 70 Life Points to draw 7 cards.", "ignition", "field", 1),
]


@pytest.mark.parametrize(("card", "text", "kind", "zone", "speed"), KINDS)
def test_an_effect_has_a_kind_a_place_and_a_speed(card, text, kind, zone, speed):
    read = effect(text, card)
    assert (read.kind, read.used_from, read.speed) == (kind, (zone,), speed)


def test_each_part_of_an_effect_keeps_its_span():
    text = (
        'If you control "Ink": You can pay 70 LP, then target 1 "Quill" card; banish it, also draw 7 cards.'
    )
    read = effect(text)
    parts = (*read.conditions, *read.cost, *read.targets, *read.steps)
    assert [part.span.of(text) for part in parts] == [
        'If you control "Ink"',
        "You can pay 70 LP",
        'then target 1 "Quill" card',
        "banish it",
        "also draw 7 cards",
    ]
    assert read.span.of(text) == text
    assert read.optional
    assert not any(step.optional for step in read.cost + read.steps)


def test_old_wording_has_conditions_costs_and_targets_too():
    read = effect(
        'Activate only when you gain Life Points. Tribute 1 "Ink" to select 1 Wyrm-Type card on the field. '
        "Remove that Wyrm-Type card from play.",
        TRAP,
    )
    assert read.conditions[0].actions[0].verb is Verb.GAIN_LIFE
    assert [step.verb for step in (*read.cost, *read.targets, *read.steps)] == ["tribute", "target", "banish"]


def test_a_ritual_spell_s_two_sentences_are_one_summon():
    text = 'This card is used to Ritual Summon "Ink". You must also Tribute 7 "Quill" monsters.'
    (summon,) = effect(text, spell(types="ritual")).steps
    assert (summon.methods, summon.paying[0].verb) == ((Method.RITUAL,), Verb.TRIBUTE)


@pytest.mark.parametrize(
    ("text", "value"),
    [
        ('Discard 1 "Nib", then target 1 "Ink"; draw 7 cards, then destroy that card.', "Ink"),
        ('Take 1 "Ink" from your Deck, and either banish it or Set it.', "Ink"),
        ('Reveal 1 "Ink"; Tribute 1 "Nib", then discard the revealed card.', "Ink"),
        ('Target 1 "Nib" and 1 "Ink"; destroy the second target.', "Ink"),
        (
            'When your opponent activates "Ink": Discard 1 "Nib"; negate the activation, then banish it.',
            "Ink",
        ),
    ],
)
def test_a_pronoun_stands_for_the_right_cards(text, value):
    (cards,) = effect(text, SPELL).steps[-1].cards.groups
    assert [trait.value for trait in cards.traits] == [value]


def test_bullets_that_are_a_choice_are_parts_of_their_effect():
    text = f"(Quick Effect): You can reveal this card, then activate 1 of these effects;{BULLETS}"
    read = effect(text)
    assert (read.cost[-1].cards.which, read.cost[-1].cards.count.most) == (Which.LISTED, 1)
    options = [each for bullet in read.bullets for each in bullet.effects]
    assert [(each.steps[0].verb, each.kind, each.used_from) for each in options] == [
        (verb, "quick", ("hand",)) for verb in (Verb.GAIN_LIFE, Verb.DRAW)
    ]


def test_bullets_that_are_gained_are_effects_of_their_own():
    text = "This card gains these effects.\n● WIND: Gains 70 DEF.\n● 2+: Once per turn: You can gain 70 LP."
    wind, _ = read(MONSTER, text).effects[0].bullets
    assert (wind.label.cards.traits[0].value, wind.effects[0].kind) == ("WIND", "continuous")


FIRST, SECOND = "You can pay 70 LP; draw 7 cards.", "If this card is banished: Gain 70 LP."
PROCEDURE = "You can Special Summon this card (from your hand) by paying 70 LP."


@pytest.mark.parametrize(
    ("sentences", "limited"),
    [
        ((FIRST, SECOND, 'You can only use this effect of "Ink" once per turn.'), [1]),
        ((PROCEDURE, FIRST, SECOND, 'You can only use each effect of "Ink" once per turn.'), [1, 2]),
        ((FIRST, 'You can only use each of the following effects of "Ink" twice per Duel.', SECOND), [2]),
        ((FIRST, SECOND, 'You can only use 1 "Ink" effect per turn, and only once that turn.'), [0, 1]),
        ((PROCEDURE, FIRST, 'You can only Special Summon "Ink" once per turn this way.'), [0]),
        (
            (
                FIRST,
                'You can only use 1 of the following effects of "Ink" per turn.',
                f"\n● {FIRST}",
                f"\n● {SECOND}",
            ),
            [2, 3],
        ),
    ],
)
def test_a_limit_binds_the_effects_that_it_names(sentences, limited):
    assert [at for at, each in enumerate(effects(" ".join(sentences))) if each.limits] == limited


def test_a_limit_inside_a_choice_binds_each_bullet():
    text = f'Activate 1 of these effects (but you can only use each effect of "Ink" once per turn);{BULLETS}'
    read = effect(text, SPELL)
    assert [[limit.name for limit in each.limits] for each in read.with_bullets()] == [[], ["Ink"], ["Ink"]]


def test_pendulum_effects_are_apart_and_flavour_is_not_read():
    text = with_pendulum_effect("A wyrm that would draw 7 cards.", FIRST)
    only = effect(text, monster(types="normal pendulum"))
    assert (only.is_pendulum, only.used_from, only.span.of(text)) == (True, ("pendulum_zone",), FIRST)


def test_what_is_not_understood_is_marked_and_the_rest_is_read():
    text = "When the moon is blue (Quick Effect): You can gain 70 LP, then juggle 3 eggs, also draw 7 cards."
    reading = read(MONSTER, text)
    assert [span.of(text) for span in reading.unread] == [
        "When the moon is blue (Quick Effect)",
        ", then juggle 3 eggs",
    ]
    assert [type(step) for step in reading.effects[0].steps] == [Action, Unread, Action]
    assert reading.spell_speed == 2


@pytest.mark.parametrize(
    ("text", "kind"),
    [
        ("Must be Special Summoned by moonlight.", "summoning_condition"),
        ("You can only use eggs.", "restriction"),
    ],
)
def test_a_rule_that_is_not_understood_is_still_known_for_one(text, kind):
    (only,) = read(MONSTER, text).effects
    assert (only.kind, bool(only.unread)) == (kind, True)


@pytest.mark.parametrize("at", range(1, 17))
def test_one_strange_word_anywhere_leaves_the_effect_unread(at):
    text = 'If you control "Ink": You can pay 70 LP; add 1 Wyrm monster to your hand, then draw 7 cards.'
    words = text.split()
    assert read(MONSTER, " ".join([*words[:at], "blithely", *words[at:]])).unread


WORDS = sorted(
    {word for _, text, *_ in KINDS for word in text.split()} | {"●", "\n", '"', "(", ")", "it", "or"}
)


@settings(max_examples=400)
@given(
    st.sampled_from([MONSTER, SPELL, FIELD_SPELL, TRAP, monster(types="link effect")]),
    st.text() | st.lists(st.sampled_from(WORDS), max_size=30).map(" ".join),
)
def test_any_text_is_read_with_its_spans_inside_it(card, text):
    reading = read(card, text)
    spans = [*reading.unread, *roles(reading).values(), *(search.span for search in searches(reading))]
    spans += [phrase.span for phrase in reading.find(Phrase)]
    assert all(0 <= span.start <= span.end <= len(text) for span in spans)


def test_a_text_nested_without_end_is_only_unread():
    assert read(SPELL, "Banish " + "a card that points to " * 300).unread
