"""The grammar of scripts: what an effect is made of, and the base of each kind of word.

Traits, conditions, figures and steps are open families: one class a word, which knows what it means.
"""

from __future__ import annotations

import sys
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from enum import IntEnum, StrEnum
from functools import cached_property
from typing import TYPE_CHECKING, Any, ClassVar, NamedTuple, TypeVar, dataclass_transform

from deckcheck.core.message import Message
from deckcheck.duel.state.faces import Face
from deckcheck.duel.state.limits import Limit
from deckcheck.duel.terms import FIELD, Moment, Place, Timing

if TYPE_CHECKING:
    from deckcheck.duel.state.board import Board, Link, Piece
    from deckcheck.duel.state.decisions import Flow
    from deckcheck.duel.state.lasting import Forbid
    from deckcheck.duel.state.rules import Refusal

_T = TypeVar("_T", bound="Term")


@dataclass_transform(frozen_default=True, eq_default=False, field_specifiers=(field,))
class Term:
    """Each subclass is a frozen dataclass that is equal only to itself."""

    def __init_subclass__(cls) -> None:
        dataclass(frozen=True, eq=False, repr=False)(cls)

    def given(self) -> dict[str, Any]:
        """The fields that differ from their defaults."""
        values = {name: getattr(self, name) for name in getattr(self, "__match_args__", ())}
        return {name: value for name, value in values.items() if value != getattr(type(self), name, ...)}

    def find(self, kind: type[_T]) -> Iterator[_T]:
        """Every term of this kind within it, at any depth."""
        within: list[object] = [self]
        for each in within:
            if isinstance(each, kind):
                yield each
            if isinstance(each, Term):
                within += each.given().values()
            elif type(each) is tuple:
                within += each

    def __repr__(self) -> str:
        return f"{type(self).__name__}({', '.join(f'{key}={each!r}' for key, each in self.given().items())})"


class Range(NamedTuple):
    least: int = 0
    most: int = sys.maxsize

    def holds(self, number: int | None) -> bool:
        return number is not None and self.least <= number <= self.most


ONE, SOME = Range(1, 1), Range(1)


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
    MATERIALS = "own-materials"
    """Those with which this card was summoned."""
    MADE = "made"
    """The monster for which the card of the event was a material."""


_KNOWN_AHEAD = {"", *Referent} - {Referent.TARGETS, Referent.PREVIOUS}


class Pick(StrEnum):
    CHOICE = "choice"
    TOP = "top"
    RANDOM = "random"
    ALL = "all"


class Sight(IntEnum):
    """How much of a card must be seen to judge a trait."""

    BACK = 0
    KIND = 1
    """A Set card shows this much, and one that is banished face-down does not."""
    FACE = 2


class Trait(Term):
    """Something that must be true of a card."""

    @property
    def sight(self) -> Sight:
        return Sight.FACE

    @property
    def is_of_face(self) -> bool:
        """The face alone decides it, so the answer is kept."""
        return False

    @property
    def is_face_up(self) -> bool:
        return False

    def holds(self, board: Board, link: Link, piece: Piece, face: Face) -> bool:
        raise NotImplementedError


class GroupTrait(Term):
    """Something that must be true of the chosen cards together."""

    def holds(self, board: Board, link: Link, pieces: Sequence[Piece], faces: Sequence[Face]) -> bool:
        raise NotImplementedError


class Condition(Term):
    is_about_time: ClassVar[bool] = False

    def holds(self, board: Board, link: Link) -> bool:
        raise NotImplementedError

    def failure(self, link: Link) -> Message:
        return Message("{card} has a condition that is not met.", card=link.piece.name)


class Figure(Term):
    """A number that is read off the board."""

    def value(self, board: Board, link: Link) -> int:
        raise NotImplementedError


Amount = int | Figure


def value_of(board: Board, link: Link, amount: Amount) -> int:
    return amount if isinstance(amount, int) else amount.value(board, link)


class Selector(Term):
    """Which cards: those that the effect refers back to, or those in some places; and that fit its traits."""

    referent: str = ""
    """A `Referent`, or the name under which earlier cards were kept."""
    places: tuple[Place, ...] = ()
    whose: Who = Who.BOTH
    traits: tuple[Trait, ...] = ()
    together: tuple[GroupTrait, ...] = ()
    count: Range = ONE
    at_least: Figure | None = None
    at_most: Figure | None = None
    pick: Pick = Pick.CHOICE
    is_part: bool = False
    """Only `count` of the cards referred to are meant: "1 of them"."""
    fills: bool = False
    """As many as possible must be picked."""
    parts: tuple[Selector, ...] = ()
    """Several picks that one step acts on, each of other cards."""
    named: str = ""
    """What later steps call these cards."""

    @cached_property
    def sight(self) -> Sight:
        return max((trait.sight for trait in self.traits), default=Sight.BACK)

    @cached_property
    def sorted_traits(self) -> tuple[tuple[Trait, ...], tuple[Trait, ...], dict[Face, bool]]:
        """Those of the face, the others, and the answers so far to the first."""
        of_face = tuple(trait for trait in self.traits if trait.is_of_face)
        return of_face, tuple(trait for trait in self.traits if trait not in of_face), {}

    @cached_property
    def needs_face_up(self) -> bool:
        is_said = any(trait.is_face_up for trait in self.traits)
        return is_said or self.sight is Sight.FACE or self.referent == Referent.TRIGGER

    @property
    def is_settled(self) -> bool:
        """There is nothing to pick."""
        return (bool(self.referent) and not self.is_part) or self.pick is Pick.ALL

    def count_now(self, board: Board, link: Link) -> Range:
        if self.at_least is None and self.at_most is None:
            return self.count
        least, most = self.at_least or self.count.least, self.at_most or self.count.most
        return Range(value_of(board, link, least), value_of(board, link, most))


NO_CARDS = Selector()
THIS_CARD = Selector(Referent.SELF)


class Joint(StrEnum):
    """How a step follows the one before."""

    THEN = "then"
    """Later, and only if that one happened."""
    IF_YOU_DO = "if-you-do"
    ALSO = "also"
    """At the same time, either way."""
    AFTER_THAT = "after-that"
    """Later, either way."""
    OTHERWISE = "otherwise"


class Does(StrEnum):
    """What other cards, and the rules, ask of an effect: whether it includes this."""

    BY_HAND = "by-hand"
    WIN = "win"
    NEGATE = "negate"
    """An activation or a summon."""
    NEGATE_EFFECT = "negate-effect"
    CHANGE_ATK_OR_DEF = "change-atk-or-def"
    DRAW = "draw"
    ADD_FROM_DECK = "add-from-deck"
    SEND_FROM_DECK = "send-from-deck"
    SUMMON_FROM_DECK = "summon-from-deck"
    SPECIAL_SUMMON = "special-summon"
    RETURN_FROM_GRAVEYARD = "return-from-graveyard"
    SUMMON_FROM_GRAVEYARD = "summon-from-graveyard"
    BANISH_FROM_GRAVEYARD = "banish-from-graveyard"
    BANISH = "banish"
    DESTROY = "destroy"


class Step(Term):
    """One thing that a cost or an effect does. The engine picks its `cards`, then has it carried out."""

    label: ClassVar[Message]
    """As it follows "to"."""
    moves_cards: ClassVar[bool] = False
    """If so, its `player` is the one who picks them."""
    takes_all_or_none: ClassVar[bool] = False

    cards: Selector = NO_CARDS
    player: Who = Who.YOU
    joined: Joint = Joint.THEN
    optional: bool = False
    only_if: tuple[Condition, ...] = ()
    needed: bool = False
    """It is done in full or not at all, and the effect cannot be activated unless it could be done."""

    leads_to: Step | None = None
    """A later step, which the cards picked for this one must leave possible."""

    @property
    def picks(self) -> bool:
        return self.cards is not NO_CARDS

    @property
    def shuffles(self) -> bool:
        """A Deck from which it picks is shuffled afterwards."""
        return True

    @cached_property
    def refers_ahead(self) -> bool:
        """What it needs is not known until the effect is activated, or resolves."""
        return not self.referents <= _KNOWN_AHEAD

    @cached_property
    def referents(self) -> frozenset[str]:
        others = (getattr(self, name, None) for name in ("using", "holder"))
        terms = [self.cards, *self.only_if, *filter(None, others)]
        return frozenset(cards.referent for term in terms for cards in term.find(Selector))

    def may_leave_field(self, effect: Effect) -> bool:
        """Whether it may take one of its player's monsters off the field."""
        return Place.MONSTER_ZONE in effect.places_of(self.cards) and self.cards.whose is not Who.OPPONENT

    def includes(self, places: Sequence[Place]) -> Iterator[Does]:
        """`places` are those that its cards may come from."""
        return iter(())

    def can_act_on(self, board: Board, link: Link, piece: Piece) -> bool:
        return True

    def can_take(self, board: Board, link: Link, pieces: Sequence[Piece]) -> bool:
        """Whether it can act on all these cards at once."""
        return True

    def is_possible(self, board: Board, link: Link) -> bool:
        """Its cards aside."""
        return True

    def refusal(self, board: Board, link: Link) -> Refusal | None:
        """What stops an effect from being activated if it must take this step at any point."""
        return None

    def shortfall(self, board: Board, link: Link) -> Refusal | None:
        """Why it cannot be done, if there is more to say than that it lacks cards."""
        return None

    def carry_out(self, board: Board, link: Link, pieces: Sequence[Piece]) -> Flow[bool]:
        """Whether it did anything. A step that asks no question needs only `apply`, or `apply_to`."""
        yield from ()
        return self.apply(board, link, pieces)

    def apply(self, board: Board, link: Link, pieces: Sequence[Piece]) -> bool:
        return link.acted_on([piece for piece in pieces if self.apply_to(board, link, piece)])

    def apply_to(self, board: Board, link: Link, piece: Piece) -> bool:
        raise NotImplementedError


class When(Term):
    """An event that an effect waits for."""

    timing: Timing | Moment
    card: Selector | None = None
    player: Who = Who.BOTH
    """Who did it, or whose card it is."""
    how: frozenset[str] = frozenset()
    origins: tuple[Place, ...] = ()
    not_how: frozenset[str] = frozenset()
    origin_of: Who = Who.BOTH
    destinations: tuple[Place, ...] = ()
    by: Selector | None = None
    """The card whose effect, or cost, did it."""
    using: Selector | None = None
    """One of the materials of a summon."""
    holder: Selector | None = None
    """The monster for which a material was used."""
    includes: frozenset[Does] = frozenset()
    """The activated effect does one of these."""
    targeting: Selector | None = None
    was_face_up: bool = False
    was_set: bool = False
    only_if: tuple[Condition, ...] = ()


class EffectType(StrEnum):
    ACTIVATION = "activation"
    IGNITION = "ignition"
    QUICK = "quick"
    TRIGGER = "trigger"
    FLIP = "flip"
    CONTINUOUS = "continuous"
    MAINTENANCE = "maintenance"
    SUMMON = "summon"
    """Its first step summons with no Chain."""
    RULE = "rule"
    """It is continuous wherever the card is, and cannot be negated."""


class Early(StrEnum):
    """How a Spell or Trap is activated sooner than the rules allow."""

    FROM_HAND = "from-hand"
    ONCE_SET = "once-set"


class Effect(Term):
    type: EffectType
    label: str = ""
    places: tuple[Place, ...] = FIELD
    when: tuple[When, ...] = ()
    optional: str = ""
    """A trigger's first word, `when` or `if`; empty if it is mandatory."""
    conditions: tuple[Condition, ...] = ()
    limits: tuple[Limit, ...] = ()
    forgo: tuple[Forbid, ...] = ()
    """What its player cannot do in the whole turn, before it or after it."""
    in_damage_step: bool = False
    cost: tuple[Step, ...] = ()
    targets: tuple[Selector, ...] = ()
    steps: tuple[Step, ...] = ()
    is_forced: bool = False
    """A Quick Effect that goes on the Chain whenever it can."""
    early: Early | None = None
    choice: str = ""
    """Triggers of a card that have the same one are alternatives."""
    text: str = ""
    """The English from which it was compiled."""

    def does(self, what: Does) -> bool:
        return what in self.included

    @cached_property
    def included(self) -> frozenset[Does]:
        steps = (step for first in self.steps for step in first.find(Step))
        return frozenset(does for step in steps for does in step.includes(self.places_of(step.cards)))

    def places_of(self, cards: Selector) -> list[Place]:
        """Where cards that one of its steps means may be."""
        meant = self.targets if cards.referent == Referent.TARGETS else cards.parts
        if cards.referent in self._kept:
            meant = (self._kept[cards.referent],)
        own = self.places if cards.referent == Referent.SELF else ()
        return [*(cards.places or own), *(place for each in meant for place in self.places_of(each))]

    @cached_property
    def _kept(self) -> dict[str, Selector]:
        return {cards.named: cards for cards in self.find(Selector) if cards.named}

    def waits_for(self, timing: Timing | Moment) -> bool:
        return any(when.timing is timing for when in self.when)

    @cached_property
    def is_triggered(self) -> bool:
        return self.type in (EffectType.TRIGGER, EffectType.FLIP)

    @cached_property
    def moves_itself(self) -> bool:
        """It begins by taking its card to the field."""
        return Place.MONSTER_ZONE not in self.places and any(
            step.cards.referent == Referent.SELF and step.moves_cards for step in self.steps[:1]
        )

    @cached_property
    def referents(self) -> frozenset[str]:
        return frozenset(cards.referent for cards in self.find(Selector))

    @cached_property
    def reads_atk(self) -> bool:
        return any(self.find(Figure))

    @cached_property
    def is_mandatory(self) -> bool:
        return self.is_forced or (self.is_triggered and not self.optional)

    @cached_property
    def is_timed(self) -> bool:
        """It waits for an event, or names the moments at which it can be used."""
        return bool(self.when) or any(condition.is_about_time for condition in self.conditions)
