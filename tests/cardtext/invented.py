"""Invented cards, worded in the grammar of the real ones."""

from deckcheck.cardtext import Archetypes, Pool, read
from deckcheck.core.card import Card, Kind


def monster(
    name="Quill Scout", types="effect", level=4, monster_type="Wyrm", attribute="WIND", atk=1250, defense=0
):
    return Card(
        name, None, Kind.MONSTER, frozenset(types.split()), monster_type, attribute, level, atk, defense
    )


def spell(name="Quill Call", types="normal"):
    return Card(name, None, Kind.SPELL, frozenset({types}))


def trap(name="Quill Snare", types="normal"):
    return Card(name, None, Kind.TRAP, frozenset({types}))


MONSTER, SPELL, TRAP = monster(), spell(), trap()


def effects(text, card=MONSTER):
    """Of a text that must be wholly understood."""
    reading = read(card, text)
    assert [span.of(text) for span in reading.unread] == []
    return reading.effects


def effect(text, card=MONSTER):
    (only,) = effects(text, card)
    return only


def pool_of(texts):
    return Pool(texts, Archetypes(texts).of)
