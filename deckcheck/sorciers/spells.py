"""What a spell is, and what it does."""

from dataclasses import dataclass
from enum import StrEnum
from typing import NamedTuple

from deckcheck.core.card import Card


class SpellType(StrEnum):
    ATTACK = "attack"
    SUPPORT = "support"
    ARTEFACT = "artefact"
    CATALYST = "catalyst"
    RELIC = "relic"
    CURSED_OBJECT = "cursed object"
    ENCHANTMENT = "enchantment"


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


class Timing(StrEnum):
    CAST = "cast"
    ACTIVE = "active"
    PASSIVE = "passive"
    EACH_TURN = "each turn"
    WHEN_SPELLS = "when spells"
    WHEN_MANA = "when mana"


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

    def __str__(self) -> str:
        return self.does.value if self.does in AIMED else f"{self.does} {self.amount}"


class Ability(NamedTuple):
    timing: Timing
    effects: tuple[Effect, ...]
    number: int = 0
    """The mana that an active ability costs, or the count that a condition waits for."""

    def __str__(self) -> str:
        heading = {
            Timing.CAST: "",
            Timing.ACTIVE: f"active {self.number}: ",
            Timing.WHEN_SPELLS: f"when {self.number} spells: ",
            Timing.WHEN_MANA: f"when {self.number} mana: ",
        }.get(self.timing, f"{self.timing}: ")
        return heading + ", ".join(map(str, self.effects))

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
    doubts: tuple[str, ...] = ()
    """What its row leaves out, or says in words that the engine does not know."""

    def __str__(self) -> str:
        return str(self.card)

    @property
    def is_permanent(self) -> bool:
        return self.type in PERMANENTS

    @property
    def summary(self) -> str:
        """What the engine has understood."""
        return "; ".join(str(each) for each in (self.when_cast, *self.abilities) if each.effects)
