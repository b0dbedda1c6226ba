"""The vocabulary of card effects. `schemas/effects.schema.json` is its written form."""

import sys
from collections.abc import Mapping
from dataclasses import dataclass, field
from enum import StrEnum
from functools import cached_property
from typing import Any, NamedTuple

from deckcheck.core.message import Message, Word
from deckcheck.duel.terms import FIELD, Activity, Moment, Place, Position, Timing


class Range(NamedTuple):
    least: int = 0
    most: int = sys.maxsize

    def holds(self, number: int | None) -> bool:
        return number is not None and self.least <= number <= self.most


class Who(StrEnum):
    """A player, seen from the one who uses the effect."""

    YOU = "you"
    OPPONENT = "opponent"
    BOTH = "both"


class Referent(StrEnum):
    """Cards that an effect refers back to: "this card", "that target", "it"."""

    SELF = "self"
    TARGETS = "targets"
    TRIGGER = "event"
    EQUIPPED = "equipped"
    BATTLING = "battling"
    PREVIOUS = "previous"


class Pick(StrEnum):
    CHOICE = "choice"
    TOP = "top"
    RANDOM = "random"
    ALL = "all"


@dataclass(frozen=True)
class Selector:
    """Which cards: those that the effect refers back to, or those in some places that fit a description."""

    referent: Referent | None = None
    places: tuple[Place, ...] = ()
    whose: Who = Who.BOTH
    count: Range = field(default=Range(1, 1))
    pick: Pick = Pick.CHOICE
    kinds: frozenset[str] = frozenset()
    types: frozenset[str] = frozenset()
    not_types: frozenset[str] = frozenset()
    monster_types: frozenset[str] = frozenset()
    attributes: frozenset[str] = frozenset()
    names: frozenset[str] = frozenset()
    name_part: str = ""
    level: Range | None = None
    atk: Range | None = None
    defense: Range | None = None
    face_up: bool | None = None
    positions: frozenset[str] = frozenset()
    other: bool = False
    any_of: tuple["Selector", ...] = ()

    @cached_property
    def reads_the_face(self) -> bool:
        """Whether it asks for something that a face-down monster does not have."""
        words = (self.types, self.not_types, self.monster_types, self.attributes, self.names, self.name_part)
        return any((*words, self.level, self.atk, self.defense))

    @cached_property
    def is_described(self) -> bool:
        """False if any card in its places will do."""
        marks = (self.reads_the_face, self.kinds, self.positions, self.other, self.any_of)
        return any(marks) or self.face_up is not None


class Amount(NamedTuple):
    """Life Points: so many, so many for each of some cards, some monsters' ATK, or half of one's own."""

    points: int = 0
    per: Selector | None = None
    atk_of: Selector | None = None
    half: bool = False


class Do(StrEnum):
    DRAW = "draw"
    EXCAVATE = "excavate"
    ADD_TO_HAND = "add-to-hand"
    RETURN_TO_DECK = "return-to-deck"
    DISCARD = "discard"
    TRIBUTE = "tribute"
    SEND_TO_GRAVEYARD = "send-to-graveyard"
    DESTROY = "destroy"
    BANISH = "banish"
    SET = "set"
    CHANGE_POSITION = "change-position"
    SPECIAL_SUMMON = "special-summon"
    FUSION_SUMMON = "fusion-summon"
    RITUAL_SUMMON = "ritual-summon"
    PAY_LIFE = "pay-life"
    GAIN_LIFE = "gain-life"
    DAMAGE = "damage"
    HALVE_DAMAGE = "halve-damage"
    PREVENT_BATTLE_DAMAGE = "prevent-battle-damage"
    BOOST = "boost"
    NEGATE = "negate"
    NEGATE_EFFECTS = "negate-effects"
    NEGATE_ATTACK = "negate-attack"
    FORBID = "forbid"
    WIN = "win"
    BY_HAND = "by-hand"

    @property
    def label(self) -> Message:
        """As it follows "to"."""
        return _DO_LABELS[self]


_DO_LABELS = {
    Do.DRAW: Word("to do", "draw"),
    Do.EXCAVATE: Word("to do", "excavate"),
    Do.ADD_TO_HAND: Word("to do", "add to hand"),
    Do.RETURN_TO_DECK: Word("to do", "return to deck"),
    Do.DISCARD: Word("to do", "discard"),
    Do.TRIBUTE: Word("to do", "tribute"),
    Do.SEND_TO_GRAVEYARD: Word("to do", "send to graveyard"),
    Do.DESTROY: Word("to do", "destroy"),
    Do.BANISH: Word("to do", "banish"),
    Do.SET: Word("to do", "set"),
    Do.CHANGE_POSITION: Word("to do", "change position"),
    Do.SPECIAL_SUMMON: Word("to do", "special summon"),
    Do.FUSION_SUMMON: Word("to do", "fusion summon"),
    Do.RITUAL_SUMMON: Word("to do", "ritual summon"),
    Do.PAY_LIFE: Word("to do", "pay life"),
    Do.GAIN_LIFE: Word("to do", "gain life"),
    Do.DAMAGE: Word("to do", "damage"),
    Do.HALVE_DAMAGE: Word("to do", "halve damage"),
    Do.PREVENT_BATTLE_DAMAGE: Word("to do", "prevent battle damage"),
    Do.BOOST: Word("to do", "boost"),
    Do.NEGATE: Word("to do", "negate"),
    Do.NEGATE_EFFECTS: Word("to do", "negate effects"),
    Do.NEGATE_ATTACK: Word("to do", "negate attack"),
    Do.FORBID: Word("to do", "forbid"),
    Do.WIN: Word("to do", "win"),
    Do.BY_HAND: Word("to do", "by hand"),
}


class Joint(StrEnum):
    """How a step follows the one before."""

    THEN = "then"
    IF_YOU_DO = "if-you-do"
    ALSO = "also"


@dataclass(frozen=True)
class Step:
    do: Do
    cards: Selector | None = None
    player: Who = Who.YOU
    count: int = 1
    amount: Amount = field(default=Amount())
    joined: Joint = Joint.THEN
    optional: bool = False
    position: Position | None = None
    face_down: bool = False
    to: str = "shuffle"
    """Where cards go back into the Deck: `top`, `bottom` or `shuffle`."""
    bound: bool = False
    """The summoned monster and this card are destroyed together."""
    quietly: bool = False
    """Flip effects are not activated."""
    atk: int = 0
    defense: int = 0
    until: str = "end-of-turn"
    what: Activity | None = None
    turns: int = 0


class When(NamedTuple):
    timing: Timing | Moment
    card: Selector | None = None
    player: Who = Who.BOTH
    how: frozenset[str] = frozenset()
    origins: tuple[Place, ...] = ()


class Condition(NamedTuple):
    turn: Who = Who.BOTH
    moments: frozenset[str] = frozenset()
    first_action: bool = False
    battling: bool = False
    cards: tuple[Selector, ...] = ()


class EffectType(StrEnum):
    ACTIVATION = "activation"
    IGNITION = "ignition"
    QUICK = "quick"
    TRIGGER = "trigger"
    FLIP = "flip"
    CONTINUOUS = "continuous"
    MAINTENANCE = "maintenance"
    SUMMON = "summon"


class Once(StrEnum):
    PER_TURN = "per-turn"
    PER_COPY = "per-copy"
    PER_CHAIN = "per-chain"

    @property
    def label(self) -> Message:
        return _ONCE_LABELS[self]


_ONCE_LABELS = {
    Once.PER_TURN: Word("once", "per turn"),
    Once.PER_COPY: Word("once", "per copy"),
    Once.PER_CHAIN: Word("once", "per chain"),
}


@dataclass(frozen=True, eq=False)
class Effect:
    type: EffectType
    label: str = ""
    places: tuple[Place, ...] = FIELD
    when: tuple[When, ...] = ()
    optional: str = ""
    """A trigger's first word, `when` or `if`; empty if it is mandatory."""
    condition: Condition = field(default=Condition())
    once: Once | None = None
    forgo: tuple[Activity, ...] = ()
    """What its player cannot do in the whole turn, before it or after it."""
    in_damage_step: bool = False
    cost: tuple[Step, ...] = ()
    target: Selector | None = None
    steps: tuple[Step, ...] = ()

    def does(self, do: Do) -> bool:
        return any(step.do is do for step in self.steps)

    def waits_for(self, timing: Timing | Moment) -> bool:
        return any(when.timing is timing for when in self.when)

    @cached_property
    def is_triggered(self) -> bool:
        return self.type in (EffectType.TRIGGER, EffectType.FLIP)


@dataclass(frozen=True, eq=False)
class Script:
    """All that the engine knows of what one card does."""

    effects: tuple[Effect, ...] = ()
    materials: tuple[Selector, ...] = ()
    printed: Mapping[str, Any] = field(default_factory=dict)
    """The card's type and figures, for when the catalog does not know it."""

    def of_type(self, *types: EffectType) -> tuple[Effect, ...]:
        return tuple(effect for effect in self.effects if effect.type in types)

    @cached_property
    def is_by_hand(self) -> bool:
        return any(effect.does(Do.BY_HAND) for effect in self.effects)

    @cached_property
    def trigger_effects(self) -> tuple[Effect, ...]:
        return self.of_type(EffectType.TRIGGER, EffectType.FLIP)

    @cached_property
    def continuous(self) -> tuple[Effect, ...]:
        return self.of_type(EffectType.CONTINUOUS)

    @cached_property
    def activated(self) -> tuple[Effect, ...]:
        """The effects that start a chain link."""
        unchained = (EffectType.CONTINUOUS, EffectType.MAINTENANCE, EffectType.SUMMON)
        return tuple(effect for effect in self.effects if effect.type not in unchained)

    @cached_property
    def is_watching(self) -> bool:
        """Whether it can act from any place, without its player's say."""
        return bool(self.trigger_effects or self.wins)

    @cached_property
    def wins(self) -> tuple[Effect, ...]:
        return tuple(effect for effect in self.continuous if effect.does(Do.WIN))
