"""A card's type as a deck list gives it, which is less than the card prints."""

from deckcheck.catalog.vocabulary import CARD_TYPES, KINDS, MONSTER_CARD_TYPES
from deckcheck.core.card import EXTRA_DECK_TYPES, Card, Kind
from deckcheck.core.message import NOTHING, Message, Word
from deckcheck.core.phrases import Joined

KIND_GROUPS = {
    Kind.MONSTER: Word("group of cards", "Monsters"),
    Kind.SPELL: Word("group of cards", "Spells"),
    Kind.TRAP: Word("group of cards", "Traps"),
    Kind.TOKEN: Word("group of cards", "Tokens"),
    Kind.SKILL: Word("group of cards", "Skills"),
    Kind.UNKNOWN: Word("group of cards", "Unknown cards"),
}
_FRAMES = ("ritual", *sorted(EXTRA_DECK_TYPES), "pendulum")


def type_of(card: Card) -> Message:
    """`Xyz Monster`, `Quick-Play Spell`. Empty for an unknown card."""
    if card.kind is Kind.MONSTER:
        names = [each for each in _FRAMES if each in card.types] or sorted(card.types & {"normal", "effect"})
    else:
        names = sorted(card.types - {card.kind})
    kind, words = KINDS.get(card.kind, NOTHING), CARD_TYPES.get(card.kind, MONSTER_CARD_TYPES)
    types = Joined(" ", [words.get(name, name.title()) for name in names])
    return Word("a card's types and kind", "{types} {kind}", types=types, kind=kind) if types else kind


def group_of(card: Card) -> Message:
    """The heading that it stands under."""
    frames = card.types & EXTRA_DECK_TYPES
    return MONSTER_CARD_TYPES[min(frames)] if frames else KIND_GROUPS[card.kind]
