"""A card's whole text, read."""

from __future__ import annotations

from collections.abc import Iterator

from deckcheck.cardtext.pieces.clauses import Cards, Condition, Label
from deckcheck.cardtext.pieces.piece import Phrase, Piece, Span
from deckcheck.cardtext.pieces.steps import Action, Limit, Lock, Must, Only, Quickens, Step
from deckcheck.cardtext.pieces.terms import EffectKind, Verb, Zone
from deckcheck.core.card import Card, Kind


class Bullet(Phrase):
    effects: tuple[Effect, ...]
    label: Label | None = None


class Effect(Phrase):
    kind: EffectKind
    used_from: tuple[Zone, ...] = ()
    """Where the card must be: any of these."""
    speed: int | None = None
    """The Spell Speed, if it starts a Chain."""
    optional: bool = False
    conditions: tuple[Condition, ...] = ()
    """The trigger, the timing and whatever else must hold."""
    limits: tuple[Limit, ...] = ()
    """Its own "once per turn", and those of the card's limit sentences that bind it."""
    cost: tuple[Step, ...] = ()
    """All that is done on activation but targeting."""
    targets: tuple[Action, ...] = ()
    steps: tuple[Step, ...] = ()
    bullets: tuple[Bullet, ...] = ()
    is_pendulum: bool = False
    unread: tuple[Span, ...] = ()
    """What was not understood, in its bullets too. An effect with any must not be carried out."""

    @property
    def may_be_quick(self) -> bool:
        return self.kind is EffectKind.QUICK or any(isinstance(step, Quickens) for step in self.steps)

    def with_bullets(self) -> Iterator[Effect]:
        yield self
        for bullet in self.bullets:
            yield from bullet.effects


class Materials(Phrase):
    """The first line of a Fusion, Synchro, Xyz or Link Monster."""

    parts: tuple[Cards, ...] = ()
    """Each material fills one part. Empty if the line was not understood."""


class Reading(Piece):
    card: Card
    text: str
    materials: Materials | None = None
    effects: tuple[Effect, ...] = ()
    """In the order of the text, so Pendulum Effects come first."""
    sentences: tuple[Span, ...] = ()

    def sentence(self, span: Span) -> Span:
        """The one in which a piece begins."""
        return next((each for each in self.sentences if span.start < each.end), span)

    @property
    def can_be_normal_summoned(self) -> bool:
        """Whatever the state of the duel, but for the Tributes that its Level needs."""
        card = self.card
        if card.kind is not Kind.MONSTER or card.is_extra_deck_monster or "ritual" in card.types:
            return False
        rules = (EffectKind.SUMMONING_CONDITION, EffectKind.PROCEDURE)
        steps = [step for effect in self.effects if effect.kind in rules for step in effect.steps]
        return not any(map(_bars_normal_summon, steps))

    @property
    def unread(self) -> tuple[Span, ...]:
        line = (self.materials.span,) if self.materials and not self.materials.parts else ()
        return (*line, *(span for effect in self.effects for span in effect.unread))

    @property
    def spell_speed(self) -> int:
        """Of a Spell or Trap itself, or of a monster's fastest effect."""
        if self.card.kind is not Kind.MONSTER:
            return card_speed(self.card)
        return max((each.speed or 1 for effect in self.effects for each in effect.with_bullets()), default=1)


def _bars_normal_summon(step: Step) -> bool:
    if not isinstance(step, Lock | Must | Only) or step.period:
        return False
    return any(
        action.is_of_this
        and (action.may_be_normal_summon or (isinstance(step, Must) and action.verb is Verb.SUMMON))
        for action in step.actions
    )


def card_speed(card: Card) -> int:
    if "counter" in card.types:
        return 3
    return 2 if card.kind is Kind.TRAP or "quick-play" in card.types else 1
