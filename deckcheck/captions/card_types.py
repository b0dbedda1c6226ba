"""What kind of card it is, in words."""

from deckcheck.core.card import EXTRA_DECK_TYPES, Card, Kind
from deckcheck.core.message import NOTHING, Message, Word
from deckcheck.core.phrases import Joined

FRAMES = {
    "ritual": Word("kind of monster", "Ritual"),
    "fusion": Word("kind of monster", "Fusion"),
    "link": Word("kind of monster", "Link"),
    "synchro": Word("kind of monster", "Synchro"),
    "xyz": Word("kind of monster", "Xyz"),
    "pendulum": Word("kind of monster", "Pendulum"),
}
KIND_GROUPS = {
    Kind.MONSTER: Word("group of cards", "Monsters"),
    Kind.SPELL: Word("group of cards", "Spells"),
    Kind.TRAP: Word("group of cards", "Traps"),
    Kind.TOKEN: Word("group of cards", "Tokens"),
    Kind.SKILL: Word("group of cards", "Skills"),
    Kind.UNKNOWN: Word("group of cards", "Unknown cards"),
}
_PLAIN_FRAMES = {"effect": Word("kind of monster", "Effect"), "normal": Word("kind of monster", "Normal")}
_KINDS = {
    Kind.MONSTER: Word("card type", "Monster"),
    Kind.SPELL: Word("card type", "Spell"),
    Kind.TRAP: Word("card type", "Trap"),
    Kind.TOKEN: Word("card type", "Token"),
    Kind.SKILL: Word("card type", "Skill"),
    Kind.UNKNOWN: NOTHING,
}
_SPELLS_AND_TRAPS = {
    (Kind.SPELL, "normal"): Word("card type", "Normal Spell"),
    (Kind.SPELL, "continuous"): Word("card type", "Continuous Spell"),
    (Kind.SPELL, "equip"): Word("card type", "Equip Spell"),
    (Kind.SPELL, "field"): Word("card type", "Field Spell"),
    (Kind.SPELL, "quick-play"): Word("card type", "Quick-Play Spell"),
    (Kind.SPELL, "ritual"): Word("card type", "Ritual Spell"),
    (Kind.TRAP, "normal"): Word("card type", "Normal Trap"),
    (Kind.TRAP, "continuous"): Word("card type", "Continuous Trap"),
    (Kind.TRAP, "counter"): Word("card type", "Counter Trap"),
}


def type_of(card: Card) -> Message:
    """`Xyz Monster`, `Quick-Play Spell`. Empty for an unknown card."""
    if card.kind is Kind.MONSTER:
        for labels in (FRAMES, _PLAIN_FRAMES):
            if frames := [label for frame, label in labels.items() if frame in card.types]:
                return Word("card type", "{frames} Monster", frames=Joined(" ", frames))
    precise = (
        label for (kind, each), label in _SPELLS_AND_TRAPS.items() if kind is card.kind and each in card.types
    )
    return next(precise, _KINDS[card.kind])


def group_of(card: Card) -> Message:
    """The heading that it stands under in a deck."""
    frames = card.types & EXTRA_DECK_TYPES
    return FRAMES[min(frames)] if frames else KIND_GROUPS[card.kind]
