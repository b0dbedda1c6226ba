import pytest
from hypothesis import given
from hypothesis import strategies as st

from deckcheck.core.card import Card
from deckcheck.core.errors import InputError
from deckcheck.core.language import translated_languages
from deckcheck.sorciers.spells import MODIFIERS, Does, SpellType
from deckcheck.sorciers.wording import spell_of


def spell(**columns):
    return spell_of(Card("Sort", columns={"cost": "1"} | columns))


@pytest.mark.parametrize(
    ("effects", "understood"),
    [
        ("damage 3", "damage 3"),
        ("3 degats", "damage 3"),
        ("Inflige 3 points de dégâts à l'adversaire.", "damage 3"),
        ("Détruit 2 points de vie ; piochez une carte", "destroy life 2, draw 1"),
        ("Deal 2 damage and heal 1", "damage 2, heal 1"),
        ("Contre un sort", "counter"),
        ("Actif (2 mana) : soigne 1\nPassif : bouclier 1", "active 2: heal 1; passive: shield 1"),
        ("Si 3 sorts : gagne 1 mana", "when 3 spells: gain mana 1"),
    ],
)
def test_effects_are_read_in_both_languages(effects, understood):
    read = spell(effects=effects, type="Relique")
    assert (str(read.summary), read.doubts) == (understood, ())


@pytest.mark.parametrize(
    "effects",
    [
        "L'adversaire pioche 2 cartes",
        "Inflige 2 dégâts par permanent",
        "damage 2 or 3",
        "damage 1.5",
        "damage -2",
        "passive: damage 1",
        "active 1: heal 1",
    ],
)
def test_what_is_not_understood_does_nothing_and_is_named(effects):
    read = spell(effects=effects)
    assert not read.summary
    assert effects in str(read.doubts[0])


@pytest.mark.parametrize(
    ("columns", "expected"),
    [
        ({"type": "Sort d'attaque"}, "attack"),
        ({"type": "OBJET MAUDIT"}, "cursed object"),
        ({"type": "Feu", "effects": "2 dégâts"}, "attack"),
        ({"effects": "soin 2"}, "support"),
    ],
)
def test_the_type_is_read_or_follows_from_the_effects(columns, expected):
    assert spell(**columns).type == expected


def test_a_cost_that_is_no_number_names_its_spell():
    with pytest.raises(InputError, match='Sort: its cost is "deux"'):
        spell(cost="deux")


@given(
    st.lists(
        st.sampled_from(["damage", "active", ":", ";", " et ", " ", "2", "passif"]) | st.text(max_size=3)
    ).map("".join)
)
def test_what_was_understood_reads_back_the_same(effects):
    summary = spell(effects=effects, type="relic").summary
    assert spell(effects=str(summary), type="relic").summary == summary


@pytest.mark.parametrize("language", translated_languages())
@pytest.mark.parametrize("spell_type", SpellType)
def test_a_translated_type_reads_back(language, spell_type):
    assert spell(type=spell_type.label.worded(language), effects="damage 1").type is spell_type


@pytest.mark.parametrize("language", translated_languages())
@pytest.mark.parametrize(
    "effects",
    [
        *(f"passive: {does} 2" if does in MODIFIERS else f"active 1: {does} 2" for does in Does),
        "each turn: heal 1; when 2 spells: draw 1, damage 2; when 3 mana: draw 1",
    ],
)
def test_translated_effects_read_back(language, effects):
    summary = spell(effects=effects, type="relic").summary
    assert summary
    assert spell(effects=summary.worded(language), type="relic").summary == summary
