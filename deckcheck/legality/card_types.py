"""The words for the types of card that a format may ban."""

from collections.abc import Iterable

from deckcheck.catalog.vocabulary import CARD_TYPES, MONSTER_CARD_TYPES
from deckcheck.core.card import Kind
from deckcheck.core.message import Message
from deckcheck.core.phrases import listed


def sort_of(kind: Kind, types: Iterable[str]) -> Message:
    """`Link monster`, `Field spell`."""
    words = CARD_TYPES.get(kind, MONSTER_CARD_TYPES)
    named = listed(words.get(each, each.title()) for each in types)
    return {
        Kind.SPELL: Message("{types} spell", types=named),
        Kind.TRAP: Message("{types} trap", types=named),
        Kind.TOKEN: Message("{types} token", types=named),
        Kind.SKILL: Message("{types} skill", types=named),
    }.get(kind, Message("{types} monster", types=named))
