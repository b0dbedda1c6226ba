"""The words for the types of card that a format may ban."""

from collections.abc import Iterable

from deckcheck.core.card import Kind
from deckcheck.core.message import Message, Word
from deckcheck.core.phrases import listed

_OF_MONSTERS = {
    "normal": Word("after Monster", "Normal"),
    "effect": Word("after Monster", "Effect"),
    "ritual": Word("after Monster", "Ritual"),
    "fusion": Word("after Monster", "Fusion"),
    "synchro": Word("after Monster", "Synchro"),
    "xyz": Word("after Monster", "Xyz"),
    "link": Word("after Monster", "Link"),
    "pendulum": Word("after Monster", "Pendulum"),
    "tuner": Word("after Monster", "Tuner"),
    "flip": Word("after Monster", "Flip"),
    "spirit": Word("after Monster", "Spirit"),
    "union": Word("after Monster", "Union"),
    "gemini": Word("after Monster", "Gemini"),
    "toon": Word("after Monster", "Toon"),
}
_OF_SPELLS_AND_TRAPS = {
    "normal": Word("after Spell or Trap Card", "Normal"),
    "ritual": Word("after Spell or Trap Card", "Ritual"),
    "continuous": Word("after Spell or Trap Card", "Continuous"),
    "field": Word("after Spell or Trap Card", "Field"),
    "equip": Word("after Spell or Trap Card", "Equip"),
    "quick-play": Word("after Spell or Trap Card", "Quick-Play"),
    "counter": Word("after Spell or Trap Card", "Counter"),
}


def sort_of(kind: Kind, types: Iterable[str]) -> Message:
    """`Link monster`, `Field spell`."""
    words = _OF_SPELLS_AND_TRAPS if kind in (Kind.SPELL, Kind.TRAP) else _OF_MONSTERS
    named = listed(words.get(each, each.title()) for each in types)
    return {
        Kind.SPELL: Message("{types} spell", types=named),
        Kind.TRAP: Message("{types} trap", types=named),
        Kind.TOKEN: Message("{types} token", types=named),
        Kind.SKILL: Message("{types} skill", types=named),
    }.get(kind, Message("{types} monster", types=named))
