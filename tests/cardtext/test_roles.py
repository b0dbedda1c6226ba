import pytest

from deckcheck.cardtext import read, roles
from tests.cardtext.invented import MONSTER, SPELL, TRAP, monster

FROM_HAND = "(Quick Effect): You can discard this card; "


@pytest.mark.parametrize(
    ("card", "text", "expected"),
    [
        (SPELL, 'Add 1 "Quill" card from your Deck to your hand.', "search"),
        (SPELL, 'Add 1 "Quill" card from your GY to your hand.', ""),
        (SPELL, 'Excavate the top 7 cards of your Deck, then add 1 excavated "Quill" card to your hand.', ""),
        (
            SPELL,
            'Take 1 "Ink" from your Deck, and either add it to your hand or Special Summon it.',
            "search summon-from-deck",
        ),
        (SPELL, 'Add 1 "Ink" from your Deck to your hand, then you can Special Summon it.', "search"),
        (SPELL, 'Add 1 "Quill" card that smells of ink from your Deck to your hand.', "search"),
        (SPELL, 'Send 1 "Ink" from your Deck to the GY; each player draws 7 cards.', "draw send-from-deck"),
        (SPELL, "Send the top 17 cards of your Deck to the GY, then your opponent draws 7 cards.", ""),
        (SPELL, 'You cannot draw 7 cards, or add "Ink" from your Deck to your hand.', ""),
        (SPELL, 'Target 1 "Ink" on the field; return it to the hand.', "removal"),
        (SPELL, 'Target 1 "Ink" you control; destroy it.', ""),
        (SPELL, 'Special Summon 1 "Ink" from either GY, but negate its effects.', ""),
        (SPELL, 'Gain 70 LP. You can only activate 1 "Quill Call" per turn.', "once"),
        (MONSTER, "Once per turn: You can gain 70 LP.", ""),
        (MONSTER, 'If you control "Ink", you can Special Summon this card (from your hand).', "self-summon"),
        (MONSTER, "If this card is discarded: Special Summon it, then gain 70 LP.", ""),
        (TRAP, 'When "Ink" is activated: Negate the activation.', "negate"),
        (TRAP, 'When "Ink" declares an attack: Negate the attack.', ""),
        (MONSTER, FROM_HAND + "gain 70 LP.", "quick-from-hand"),
        (MONSTER, FROM_HAND + "your opponent cannot Flip Summon this turn.", "quick-from-hand handtrap"),
        (MONSTER, FROM_HAND + "banish 7 cards from your opponent's GY.", "quick-from-hand handtrap"),
        (
            MONSTER,
            'If you control "Ink" ' + FROM_HAND + "destroy 7 cards on the field.",
            "quick-from-hand removal",
        ),
        (
            MONSTER,
            "During the Battle Step " + FROM_HAND + "destroy 7 cards on the field.",
            "quick-from-hand removal",
        ),
        (SPELL, "Pay 70 LP; banish all cards your opponent controls.", "removal breaker"),
        (SPELL, 'If you control "Ink": Banish all cards your opponent controls.', "removal"),
        (
            MONSTER,
            "You can Special Summon this card to your opponent's field, by Tributing 7 cards they control.",
            "breaker",
        ),
    ],
)
def test_a_role_is_what_the_card_can_do(card, text, expected):
    assert list(roles(read(card, text))) == expected.split()


def test_a_card_does_not_do_what_it_answers():
    text = (
        "When a Trap effect is activated that includes any of these effects "
        + FROM_HAND
        + "negate that effect.\n"
        '● Draw 7 cards.\n● Add "Ink" from the Deck to the hand.'
    )
    assert list(roles(read(MONSTER, text))) == ["negate", "quick-from-hand", "handtrap"]


def test_a_role_comes_with_its_sentence():
    text = 'Gains 70 DEF. If this card is banished: Draw 7 cards. You can only use 1 "Ink" effect per turn.'
    assert {role: span.of(text) for role, span in roles(read(MONSTER, text)).items()} == {
        "draw": "If this card is banished: Draw 7 cards.",
        "once": 'You can only use 1 "Ink" effect per turn.',
    }


def test_the_list_of_exceptions_gives_and_takes_the_players_words():
    assert "handtrap" in roles(read(monster("Gnomaterial"), "Gains 70 DEF."))
    assert "handtrap" not in roles(
        read(monster("Trias Hierarchia"), FROM_HAND + "destroy 7 cards on the field.")
    )
