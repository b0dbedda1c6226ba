"""What a spell is, and what it does."""

from dataclasses import dataclass
from enum import StrEnum
from typing import NamedTuple

from deckcheck.core.card import Card
from deckcheck.core.message import Message, Word
from deckcheck.core.phrases import Joined, series


class SpellType(StrEnum):
    ATTACK = "attack"
    SUPPORT = "support"
    ARTEFACT = "artefact"
    CATALYST = "catalyst"
    RELIC = "relic"
    CURSED_OBJECT = "cursed object"
    ENCHANTMENT = "enchantment"

    @property
    def label(self) -> Message:
        return _TYPE_LABELS[self]


class Does(StrEnum):
    """In the order in which a summed resolution adds them up, so that healing sees the turn's damage."""

    COUNTER = "counter"
    SHIELD = "shield"
    DAMAGE = "damage"
    SUFFER = "suffer"
    DESTROY_LIFE = "destroy life"
    SACRIFICE_LIFE = "sacrifice life"
    HEAL = "heal"
    GAIN_LIFE = "gain life"
    DESTROY_MANA = "destroy mana"
    SACRIFICE_MANA = "sacrifice mana"
    GAIN_MANA = "gain mana"
    DRAW = "draw"
    DISCARD = "discard"
    DESTROY_ENCHANTMENT = "destroy enchantment"
    DESTROY_PERMANENT = "destroy permanent"
    POWER = "power"
    DISCOUNT = "discount"

    @property
    def label(self) -> Message:
        """A phrase of `vocabulary.json` in every language, so that it can be typed back into a sheet."""
        return _EFFECT_LABELS[self]


class Timing(StrEnum):
    CAST = "cast"
    ACTIVE = "active"
    PASSIVE = "passive"
    EACH_TURN = "each turn"
    WHEN_SPELLS = "when spells"
    WHEN_MANA = "when mana"


_TYPE_LABELS = {
    SpellType.ATTACK: Word("type of spell", "attack"),
    SpellType.SUPPORT: Word("type of spell", "support"),
    SpellType.ARTEFACT: Word("type of spell", "artefact"),
    SpellType.CATALYST: Word("type of spell", "catalyst"),
    SpellType.RELIC: Word("type of spell", "relic"),
    SpellType.CURSED_OBJECT: Word("type of spell", "cursed object"),
    SpellType.ENCHANTMENT: Word("type of spell", "enchantment"),
}
_EFFECT_LABELS = {
    Does.COUNTER: Word("effect of a spell", "counter"),
    Does.SHIELD: Word("effect of a spell", "shield"),
    Does.DAMAGE: Word("effect of a spell", "damage"),
    Does.SUFFER: Word("effect of a spell", "suffer"),
    Does.DESTROY_LIFE: Word("effect of a spell", "destroy life"),
    Does.SACRIFICE_LIFE: Word("effect of a spell", "sacrifice life"),
    Does.HEAL: Word("effect of a spell", "heal"),
    Does.GAIN_LIFE: Word("effect of a spell", "gain life"),
    Does.DESTROY_MANA: Word("effect of a spell", "destroy mana"),
    Does.SACRIFICE_MANA: Word("effect of a spell", "sacrifice mana"),
    Does.GAIN_MANA: Word("effect of a spell", "gain mana"),
    Does.DRAW: Word("effect of a spell", "draw"),
    Does.DISCARD: Word("effect of a spell", "discard"),
    Does.DESTROY_ENCHANTMENT: Word("effect of a spell", "destroy enchantment"),
    Does.DESTROY_PERMANENT: Word("effect of a spell", "destroy permanent"),
    Does.POWER: Word("effect of a spell", "power"),
    Does.DISCOUNT: Word("effect of a spell", "discount"),
}
PERMANENTS = (SpellType.ARTEFACT, SpellType.CATALYST, SpellType.RELIC, SpellType.CURSED_OBJECT)
HOSTILE = frozenset(
    {
        Does.DAMAGE,
        Does.DESTROY_LIFE,
        Does.DESTROY_MANA,
        Does.DISCARD,
        Does.DESTROY_PERMANENT,
        Does.DESTROY_ENCHANTMENT,
    }
)
AIMED = frozenset({Does.COUNTER, Does.DESTROY_PERMANENT, Does.DESTROY_ENCHANTMENT})
MODIFIERS = frozenset({Does.POWER, Does.DISCOUNT})


class Effect(NamedTuple):
    does: Does
    amount: int = 1

    @property
    def text(self) -> Message:
        return self.does.label if self.does in AIMED else Joined(" ", [self.does.label, self.amount])


class Ability(NamedTuple):
    timing: Timing
    effects: tuple[Effect, ...]
    number: int = 0
    """The mana that an active ability costs, or the count that a condition waits for."""

    @property
    def text(self) -> Message:
        effects, number = Joined(", ", [effect.text for effect in self.effects]), self.number
        match self.timing:
            case Timing.CAST:
                return effects
            case Timing.ACTIVE:
                return Message("active {number}: {effects}", number=number, effects=effects)
            case Timing.PASSIVE:
                return Message("passive: {effects}", effects=effects)
            case Timing.EACH_TURN:
                return Message("each turn: {effects}", effects=effects)
            case Timing.WHEN_SPELLS:
                return Message("when {number} spells: {effects}", number=number, effects=effects)
            case Timing.WHEN_MANA:
                return Message("when {number} mana: {effects}", number=number, effects=effects)

    @property
    def is_hostile(self) -> bool:
        return any(effect.does in HOSTILE for effect in self.effects)

    def total(self, *kinds: Does) -> int:
        return sum(effect.amount for effect in self.effects if effect.does in kinds)


@dataclass(frozen=True)
class Spell:
    card: Card
    type: SpellType
    cost: int
    when_cast: Ability
    abilities: tuple[Ability, ...] = ()
    """Those that it has while it stays in play."""
    upkeep: int = 0
    life: int = 1
    doubts: tuple[Message, ...] = ()
    """What its row leaves out, or says in words that the engine does not know."""

    @property
    def name(self) -> Card | Message:
        return _FILLER_NAME if self is FILLER else self.card

    @property
    def is_permanent(self) -> bool:
        return self.type in PERMANENTS

    @property
    def summary(self) -> Message:
        """What the engine has understood."""
        return series(each.text for each in (self.when_cast, *self.abilities) if each.effects)


_FILLER_NAME = Message("a spell")
FILLER = Spell(Card(str(_FILLER_NAME)), SpellType.SUPPORT, 0, Ability(Timing.CAST, ()))
"""What fills a deck that does not matter."""
