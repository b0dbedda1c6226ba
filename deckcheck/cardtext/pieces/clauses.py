"""What steps are made of: cards, amounts and conditions, each of which may hold the others."""

from __future__ import annotations

from collections.abc import Iterable, Iterator, Sequence
from typing import TYPE_CHECKING

from deckcheck.cardtext.pieces.piece import Phrase, Piece
from deckcheck.cardtext.pieces.terms import (
    Aspect,
    Compare,
    Cue,
    Edge,
    Phase,
    Player,
    Relation,
    Spot,
    Stat,
    State,
    Verb,
    Which,
    Zone,
)

if TYPE_CHECKING:
    from deckcheck.cardtext.pieces.steps import Action


class Place(Piece):
    zone: Zone
    whose: Player | None = None
    spot: Spot | None = None
    traits: tuple[Trait, ...] = ()
    """Of the zone, or of a card in it: pointed to, face-up."""


class Count(Piece):
    least: Amount = 1
    most: Amount | None = None
    only_ends: bool = False
    """3 or 6, and nothing between."""
    every: bool = False
    """All of them; with `least` at 1, as many as possible."""


class Cards(Piece):
    """Cards as the text names them, or their effects, attacks or counters."""

    which: Which | None = None
    count: Count | None = None
    """None for a bare plural, which means any that fit."""
    traits: tuple[Trait, ...] = ()
    places: tuple[Place, ...] = ()
    """Any of these. For a card that moves, where it comes from. Empty where the rules imply it."""
    whose: Player | None = None
    aspect: Aspect = Aspect.CARD
    all_of: tuple[Cards, ...] = ()
    one_of: tuple[Cards, ...] = ()
    antecedent: Cards | None = None
    """What a pronoun stands for, where it is a step's subject or object."""

    @property
    def parts(self) -> tuple[Cards, ...]:
        return self.all_of or self.one_of

    def with_parts(self, parts: Sequence[Cards | None]) -> Cards | None:
        """The same list of other items; None if one is missing."""
        return self.but(**{"all_of" if self.all_of else "one_of": tuple(parts)}) if all(parts) else None

    @property
    def zones(self) -> set[Zone]:
        return {place.zone for place in self.places}

    @property
    def is_this(self) -> bool:
        """It is, or includes, the card whose text this is. So is a left-out subject, until resolved."""
        if self.antecedent or self.parts:
            return any(group.is_this for group in self.groups)
        return self.which in (Which.THIS, Which.IMPLIED) and self.aspect is Aspect.CARD

    @property
    def is_part(self) -> bool:
        """It is only some of its antecedent: "1 of them"."""
        return self.antecedent is not None and self.count is not None and not self.count.every

    @property
    def groups(self) -> tuple[Cards, ...]:
        """Each plain description that this may stand for."""
        if self.antecedent:
            groups = self.antecedent.groups
            return tuple(each.but(places=self.places) for each in groups) if self.places else groups
        return tuple(group for part in self.parts for group in part.groups) or (self,)


# Amounts


class Number(Piece):
    """The number of cards, or of different values among them."""

    cards: Cards
    different: Stat | None = None


class Figure(Piece):
    """A value that cards have. For several cards, their total."""

    stats: tuple[Stat, ...]
    """Empty for the one that it is compared with or given to."""
    cards: Cards | None = None
    original: bool = False
    whichever: Compare | None = None
    """Of the stats: the highest, or the lowest."""


class Life(Piece):
    player: Player


class Outcome(Piece):
    """How much an earlier action came to: the last one, or the last with this verb."""

    verb: Verb | None = None


class Formula(Piece):
    """`of` × `times` ÷ `over` + `plus`."""

    of: Amount
    times: Amount = 1
    over: int = 1
    plus: int = 0


class Difference(Piece):
    between: tuple[Amount, ...] = ()
    """Empty for the two that were just compared."""


Amount = int | Number | Figure | Life | Outcome | Formula | Difference


# Traits


class Trait(Piece):
    """One thing that must be true of a card, or of the chosen cards together."""


class Has(Trait):
    stat: Stat
    value: str
    """As `Card` spells it."""
    original: bool = False


class Measures(Trait):
    stat: Stat
    compare: Compare = Compare.EQUAL
    amount: Amount | None = None
    original: bool = False
    total: bool = False
    """Of the chosen cards together."""


class Shares(Trait):
    """The same value as other cards have, or a different one."""

    stat: Stat
    same: bool = True
    other: Cards | None = None
    """None for one another or, where only one card is chosen, for the card named before."""
    original: bool = False


class Is(Trait):
    state: State


class Related(Trait):
    relation: Relation
    other: Cards


class TreatedAs(Trait):
    """For now, in place of what is printed."""

    traits: tuple[Trait, ...]


class Owned(Trait):
    player: Player


class At(Trait):
    places: tuple[Place, ...]


class Underwent(Trait):
    actions: tuple[Action, ...]
    """Any of these."""


class Does(Trait):
    """An effect that includes one of these actions, or a card that did one. Empty for the bullets."""

    actions: tuple[Action, ...] = ()


class Declared(Trait):
    """It has the name, Type or Attribute that a player declared."""


class Including(Trait):
    cards: Cards


class AnyOf(Trait):
    options: tuple[tuple[Trait, ...], ...]


class Not(Trait):
    traits: tuple[Trait, ...]


def is_collective(trait: Trait) -> bool:
    """It is said of several cards together: "with different names", "including a Tuner"."""
    if isinstance(trait, AnyOf):
        return all(is_collective(each) for option in trait.options for each in option)
    return isinstance(trait, Including) or (isinstance(trait, Shares) and trait.other is None)


# Conditions


class Condition(Phrase):
    """Something that must be so, or must happen, first."""


class During(Condition):
    phases: tuple[Phase, ...]
    whose: Player | None = None
    edge: Edge | None = None
    nth: int | None = None
    """0 for this turn's, 1 for the next, and so on."""
    since: Condition | None = None
    """What `nth` counts from; with no `nth`, what must have happened in that phase or turn."""


class Happens(Condition):
    """A trigger."""

    actions: tuple[Action, ...]
    """Any of these."""
    cue: Cue = Cue.IF
    would: bool = False


class Happened(Condition):
    actions: tuple[Action, ...]


class Exists(Condition):
    cards: Cards
    only: bool = False
    """And there are no others in those places."""


class Fits(Condition):
    cards: Cards
    traits: tuple[Trait, ...]


class Compares(Condition):
    amount: Amount
    compare: Compare
    other: Amount


class Able(Condition):
    actions: tuple[Action, ...]


class Either(Condition):
    options: tuple[tuple[Condition, ...], ...]


def flattened(conditions: Iterable[Condition]) -> Iterator[Condition]:
    """The conditions, with those of each alternative."""
    for condition in conditions:
        if isinstance(condition, Either):
            for option in condition.options:
                yield from flattened(option)
        else:
            yield condition


class Unless(Condition):
    conditions: tuple[Condition, ...]


class Often(Condition):
    times: int = 1
    per: Phase | None = None
    """None for as long as the card stays where it is."""
    whose: Player | None = None


class QuickEffect(Condition):
    """The mark "(Quick Effect)"."""


class InDamageStep(Condition):
    """The mark "even during the Damage Step"."""


class EvenIf(Condition):
    """What does not stand in the way. It always holds."""

    conditions: tuple[Condition, ...]


class Label(Condition):
    """What heads a bullet: a number of cards, cards of a kind, or a place."""

    cards: Cards


class Period(Piece):
    """How long something lasts. In what has happened, how far back to look."""

    until: Condition | None = None
    turn_of: Condition | None = None
    """The whole turn in which this happens, before it as well as after."""
