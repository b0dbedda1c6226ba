"""What an effect does, forbids or allows."""

from __future__ import annotations

from deckcheck.cardtext.pieces.clauses import (
    Amount,
    Cards,
    Condition,
    During,
    Happens,
    Often,
    Period,
    Place,
    Trait,
)
from deckcheck.cardtext.pieces.piece import Phrase
from deckcheck.cardtext.pieces.terms import (
    Joiner,
    Manner,
    Method,
    Player,
    Scope,
    Shift,
    Stat,
    Verb,
    Zone,
)


class Step(Phrase):
    joiner: Joiner | None = None
    optional: bool = False
    when: tuple[Condition, ...] = ()
    period: Period | None = None
    instead: bool = False
    """Of the step before, or of what would happen."""
    cards: Cards | None = None
    """What it is done to."""

    @property
    def is_delayed(self) -> bool:
        """It waits for a later phase or event, and so do the steps that depend on it."""
        return any(isinstance(condition, During | Happens) for condition in self.when)


class Action(Step):
    """Something done: as a step, or as what a trigger waits for or a lock forbids."""

    verb: Verb
    methods: tuple[Method, ...] = ()
    """The kinds of Summon that it is, or that it is for: any of these."""
    player: Player | None = None
    """Who does it. In a step, None is you; in a trigger or a lock, anyone."""
    by: Cards | None = None
    """The card, effect or battle that does it."""
    to: tuple[Place, ...] = ()
    holder: Cards | None = None
    """The card that takes or gives up the material, the equip or the counter; or that is Summoned with it."""
    recipient: Player | None = None
    amount: Amount | None = None
    """Life Points, or how many times."""
    becoming: tuple[Trait, ...] = ()
    """What the card then is: face-down, a Continuous Spell, a Level 1 Token."""
    using: Cards | None = None
    paying: tuple[Action, ...] = ()
    manners: tuple[Manner, ...] = ()
    stats: tuple[Stat, ...] = ()
    """What is declared."""
    based_on: Amount | None = None
    """What the labels of the bullets are compared with."""
    phase: During | None = None
    """What is skipped, ended or conducted; for other verbs, when it is done."""
    answering: Cards | None = None
    """In response to this activation."""
    unless: Action | None = None
    """In a lock, the Summon that is still allowed."""
    until: Cards | None = None
    """The card at which excavating stops."""
    then: Action | None = None
    """The second half of "destroyed and sent to the GY"."""
    bonus: Change | None = None
    """What an equipped card gives."""

    @property
    def is_of_this(self) -> bool:
        return self.cards is not None and self.cards.is_this

    @property
    def may_be_normal_summon(self) -> bool:
        return self.verb is Verb.SUMMON and (not self.methods or Method.NORMAL in self.methods)

    @property
    def destination(self) -> tuple[Place, ...]:
        """Where its cards end up, if they move: where it says, or else where the rules send them."""
        zone = _DESTINATIONS.get(self.verb)
        return self.to or ((Place(zone=zone, whose=self.player),) if zone else ())


_DESTINATIONS = {
    Verb.BANISH: Zone.BANISHMENT,
    Verb.DRAW: Zone.HAND,
    Verb.SUMMON: Zone.FIELD,
    **dict.fromkeys((Verb.DESTROY, Verb.DETACH, Verb.DISCARD, Verb.LEAVE, Verb.TRIBUTE), Zone.GRAVEYARD),
}


class Change(Step):
    """Of cards' values, or of what they are treated as."""

    shift: Shift
    stats: tuple[Stat, ...] = ()
    original: bool = False
    amount: Amount | None = None
    or_amounts: tuple[int, ...] = ()
    """Others that its player may choose."""
    becoming: tuple[Trait, ...] = ()
    always: bool = False
    methods: tuple[Method, ...] = ()
    """Only as material for these Summons."""
    holder: Cards | None = None
    """Only for the Summon of this monster."""


class DamageChange(Step):
    damage: Action
    shift: Shift
    amount: Amount | None = None
    once: bool = False
    """Only the next time."""


class Unaffected(Step):
    by: Cards


class Modal(Step):
    """What may or may not be done."""

    actions: tuple[Action, ...]


class Lock(Modal):
    """None of the actions can be done. An exception is a `Not` among the traits of their cards."""


class Permit(Modal):
    """They can be done, though the rules would not allow it."""


class Only(Modal):
    """They can be done only as described."""


class Must(Modal):
    """They have to be done. A monster that must be Summoned so can be Summoned in no other way."""


class Limit(Step):
    often: Often
    scope: Scope = Scope.THIS_EFFECT
    name: str = ""
    """All cards of this name share it. Empty if each copy has its own."""
    method: Method | None = None
    """Of the Summons that it counts."""
    activations: bool = False
    """It says "activate": a negated activation is not counted."""


class Quickens(Step):
    """The effect is a Quick Effect, `when` its conditions hold."""


class Requires(Step):
    """Its `when` must hold both to activate the effect and to resolve it."""


class Reminder(Step):
    """It repeats a rule of the game."""


class Unread(Step, Condition, Trait):
    """Words that were not understood."""
