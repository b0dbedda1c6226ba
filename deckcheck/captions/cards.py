"""A card in words."""

from deckcheck.catalog.vocabulary import ATTRIBUTES, CARD_TYPES, KINDS, MONSTER_CARD_TYPES, MONSTER_TYPES
from deckcheck.core.card import Card, Kind
from deckcheck.core.message import Message, Word
from deckcheck.core.phrases import Joined


def type_line(card: Card) -> Message:
    """`Tuner Effect Monster · FIRE Zombie · Level 3 · ATK 0 / DEF 1800`."""
    if not card.is_known:
        return Message("Type unknown")
    if card.kind is not Kind.MONSTER:
        return card_type(card)
    nature = Word(
        "a monster's Attribute and Type",
        "{attribute} {type}",
        attribute=ATTRIBUTES.get(card.attribute, card.attribute),
        type=MONSTER_TYPES.get(card.monster_type, card.monster_type),
    )
    return Joined(" · ", [card_type(card), nature, _grade(card), _strength(card)])


def card_type(card: Card) -> Message:
    """`Quick-Play Spell`."""
    words = CARD_TYPES.get(card.kind, MONSTER_CARD_TYPES)
    names = sorted(card.types, key=lambda name: (name in ("normal", "effect"), name))
    if not names:
        return KINDS[card.kind]
    types = Joined(" ", [words.get(name, name.title()) for name in names])
    return Word("a card's types and kind", "{types} {kind}", types=types, kind=KINDS[card.kind])


def numbers_line(card: Card) -> Message:
    passcode = Message("Passcode {passcode}", passcode=f"{card.passcode:08}") if card.passcode else ""
    konami_id = Message("Konami id {number}", number=card.konami_id) if card.konami_id else ""
    return Joined(" · ", [passcode, konami_id])


def _grade(card: Card) -> Message:
    level = card.level or 0
    if "link" in card.types:
        return Message("Link {rating}", rating=level)
    return (
        Message("Rank {rank}", rank=level) if "xyz" in card.types else Message("Level {level}", level=level)
    )


def _strength(card: Card) -> str:
    atk, defense = ("?" if value is None else value for value in (card.atk, card.defense))
    return f"ATK {atk}" if "link" in card.types else f"ATK {atk} / DEF {defense}"
