"""Sentences gathered into effects."""

from collections.abc import Iterable
from dataclasses import dataclass, field
from itertools import groupby

from deckcheck.card import Card, Kind
from deckcheck.cardtext.pieces import (
    Action,
    Aspect,
    Bullet,
    Condition,
    Effect,
    EffectKind,
    Happens,
    Joiner,
    Label,
    Limit,
    Manner,
    Often,
    Only,
    Quickens,
    Reminder,
    Requires,
    Span,
    Step,
    Verb,
    Which,
    Zone,
    card_speed,
)
from deckcheck.cardtext.reading import kinds
from deckcheck.cardtext.reading.pronouns import Antecedents
from deckcheck.cardtext.reading.sentences import Sentence

_REFERS_BACK = (
    *("this effect", "this way", "that monster", "that card", "that target", "those", "such a"),
    *("rest of this turn", "after this card resolve", "phase of this turn", "this end phase", "as material"),
)[:-1]
_PUBLIC = frozenset({Zone.GRAVEYARD, Zone.BANISHMENT})


@dataclass(slots=True)
class Passage:
    """The sentences of one effect, and those of each of its bullets."""

    sentences: list[Sentence]
    standing: EffectKind | None
    bullets: list[list[Sentence]] = field(default_factory=list)


@dataclass(frozen=True, slots=True)
class EffectReader:
    card: Card
    is_pendulum: bool
    is_modern: bool
    """The text has colons or semicolons, so a sentence with neither starts no Chain."""

    def effects(self, sentences: Iterable[Sentence]) -> list[Effect]:
        passages: list[Passage] = []
        for bullet, group in groupby(sentences, lambda sentence: sentence.line.bullet):
            lead = next((each for each in passages[::-1] if _announces_bullets(each)), None)
            if bullet is not None and lead:
                lead.bullets.append([*group])
            else:
                self._gather(group, passages)
        effects: list[Effect] = []
        for passage in passages:
            is_first = not any(effect.kind.is_activated for effect in effects)
            effects.append(self._effect(passage, None, is_first=is_first))
        return effects

    def _gather(self, sentences: Iterable[Sentence], passages: list[Passage]) -> list[Passage]:
        for sentence in sentences:
            standing = kinds.standing_kind(sentence)
            last = next((each for each in passages[::-1] if each.standing is not EffectKind.LIMIT), None)
            if last and self._continues(last, sentence, standing):
                last.sentences.append(sentence)
            else:
                passages.append(Passage([sentence], standing))
        return passages

    def _continues(self, last: Passage, sentence: Sentence, standing: EffectKind | None) -> bool:
        first = sentence.steps[0] if sentence.steps else None
        if standing:
            return standing is EffectKind.RESTRICTION and sentence.says("this effect")
        if all(_only_prepares(each) for each in last.sentences):
            return sentence.line.colon is None and (kinds.is_one_shot(self.card) or _acts(sentence))
        if sentence.is_punctuated or first is None or last.standing is EffectKind.IDENTITY:
            return False
        if first.joiner or sentence.line.is_aside or isinstance(first, Quickens | Reminder | Requires):
            return True
        if any(isinstance(each, Happens) and each.would for each in sentence.conditions):
            return sentence.says("this turn")
        if kinds.is_one_shot(self.card):
            return not last.standing and not (
                sentence.conditions
                and sentence.says("this card", "your gy")
                and sentence.says("this card")
                and not sentence.says("activated this card")
            )
        if not self.is_modern and _acts(sentence) and not sentence.conditions and not first.optional:
            return not last.standing
        if sentence.words[0] in ("it", "its", "they", "their", "that", "those") or (
            first.period and first.period.until
        ):
            return True
        return sentence.says(*_REFERS_BACK) and not sentence.says("this card battle", "by battle")

    def _effect(self, passage: Passage, outer: Antecedents | None, *, is_first: bool) -> Effect:
        opening = passage.sentences[0]
        conditions, cost, steps = _parts(passage.sentences)
        named = Antecedents(conditions, outer)
        paid = named.resolved(cost)
        effect = Effect(
            kind=EffectKind.CONTINUOUS,
            span=Span(
                opening.span.start, max(each[-1].span.end for each in (passage.sentences, *passage.bullets))
            ),
            optional=opening.optional or any(step.optional for step in (cost or steps)[:1]),
            conditions=tuple([each for each in conditions if not isinstance(each, Often)]),
            limits=tuple(
                [Limit(often=each, span=each.span) for each in conditions if isinstance(each, Often)]
            ),
            cost=tuple([step for step in paid if not _is(step, Verb.TARGET) and not _activates_this(step)]),
            targets=tuple([step.cards for step in paid if _is(step, Verb.TARGET) and step.cards]),
            steps=named.resolved(steps),
            is_pendulum=self.is_pendulum,
        )
        bullets = tuple([self._bullet(sentences, named) for sentences in passage.bullets])
        unread = [
            span
            for each in (passage.sentences, *passage.bullets)
            for sentence in each
            for span in sentence.unread
        ]
        effect = effect.but(
            used_from=kinds.used_from(effect, self._home(passage)), bullets=bullets, unread=tuple(unread)
        )
        kind = passage.standing or self._kind(passage, effect, is_first=is_first)
        return effect.but(kind=kind, speed=self._speed(kind))

    def _home(self, passage: Passage) -> Zone:
        """Where the card is, unless the effect says otherwise."""
        if self.is_pendulum:
            return Zone.PENDULUM_ZONE
        if passage.standing is EffectKind.PROCEDURE and self.card.kind is Kind.MONSTER:
            return Zone.EXTRA_DECK if self.card.is_extra_deck_monster else Zone.HAND
        return Zone.FIELD

    def _kind(self, passage: Passage, effect: Effect, *, is_first: bool) -> EffectKind:
        opening = passage.sentences[0]
        if _only_prepares(opening) or (opening.cost and _activates_this(opening.cost[0], Aspect.CARD)):
            if self.card.kind is not Kind.MONSTER:
                return EffectKind.ACTIVATION
        elif not opening.is_punctuated and not self._is_activated(passage, effect):
            return EffectKind.CONTINUOUS
        return kinds.activated_kind(self.card, effect, opening.words[0], is_first=is_first)

    def _is_activated(self, passage: Passage, effect: Effect) -> bool:
        """Of a sentence with neither colon nor semicolon."""
        if any(step.instead for step in effect.steps[:1]):
            return False
        if kinds.is_one_shot(self.card):
            return True
        has_start = effect.optional or effect.conditions or effect.limits or effect.cost or effect.targets
        return (
            not self.is_modern
            and bool(has_start)
            and (bool(effect.cost or effect.targets) or _acts(passage.sentences[0]))
        )

    def _speed(self, kind: EffectKind) -> int | None:
        if not kind.is_activated:
            return None
        if kind is EffectKind.ACTIVATION or self.card.kind is Kind.TRAP:
            return card_speed(self.card) if kind is EffectKind.ACTIVATION else 2
        return 2 if kind is EffectKind.QUICK else 1

    def _bullet(self, sentences: list[Sentence], named: Antecedents) -> Bullet:
        first = sentences[0]
        label = tuple([each for each in first.conditions if isinstance(each, Label)])
        first.conditions = first.conditions[len(label) :]
        effects = [self._effect(passage, named, is_first=False) for passage in self._gather(sentences, [])]
        span = Span(first.span.start, sentences[-1].span.end)
        return Bullet(span=span, label=label[0] if label else None, effects=tuple(effects))


def _announces_bullets(passage: Passage) -> bool:
    return passage.standing is not EffectKind.LIMIT and any(
        sentence.says("these", "following", "this effect", "appropriate") for sentence in passage.sentences
    )


def _is(step: Step, verb: Verb) -> bool:
    return isinstance(step, Action) and step.verb is verb


def _activates_this(step: Step, aspect: Aspect | None = None) -> bool:
    action = step.actions[0] if isinstance(step, Only) else step
    cards = action.cards
    return (
        _is(action, Verb.ACTIVATE)
        and cards is not None
        and cards.which is Which.THIS
        and aspect in (None, cards.aspect)
    )


def _pays_for_this(step: Step) -> bool:
    return isinstance(step, Action) and Manner.AS_COST in step.manners and kinds.is_this(step.by)


def _only_prepares(sentence: Sentence) -> bool:
    """ "Activate only when…" and "Activate this card by paying…" leave the effect to the next sentence."""
    if sentence.is_punctuated or not sentence.steps or kinds.standing_kind(sentence):
        return False
    return (
        _activates_this(sentence.steps[0])
        or _pays_for_this(sentence.steps[-1])
        or sentence.words[:2] == ["activate", "only"]
    )


def _acts(sentence: Sentence) -> bool:
    """It does something once, rather than for as long as the card is there."""
    return any(
        (
            isinstance(step, Action)
            and Manner.PIERCING not in step.manners
            and Manner.ADDITIONAL not in step.manners
            and not step.instead
        )
        for step in sentence.steps
    )


def _parts(sentences: list[Sentence]) -> tuple[list[Condition], list[Step], list[Step]]:
    """The conditions, what is done on activation, and what is done on resolution."""
    conditions: list[Condition] = []
    cost: list[Step] = []
    steps: list[Step] = []
    for sentence in sentences:
        cost += sentence.cost
        if _only_prepares(sentence) and not steps:
            conditions += sentence.conditions
            cost += sentence.steps
        elif steps and sentence.steps:
            first, *rest = sentence.steps
            joiner = first.joiner or (Joiner.THEN if isinstance(first, Action) else Joiner.ALSO)
            steps += [first.but(joiner=joiner, when=sentence.conditions + first.when), *rest]
        else:
            conditions += sentence.conditions
            steps += sentence.steps
    paid = next((at for at, step in enumerate(steps) if step.joiner is Joiner.TO), 0)
    while paid < len(steps) and _is_old_target(steps[paid]):
        paid += 1
    if paid:
        cost, steps = (
            cost + steps[:paid],
            [step.but(joiner=None) for step in steps[paid : paid + 1]] + steps[paid + 1 :],
        )
    for step in [step for step in cost if _activates_this(step)]:
        conditions += step.when
        at = cost.index(step) + 1
        cost[at:at] = (
            (step.actions[0] if isinstance(step, Only) else step).paying
            if isinstance(step, Only | Action)
            else ()
        )
    return conditions, cost, steps


def _is_old_target(step: Step) -> bool:
    """Before 2011, "select" was to target, unless the card was hidden."""
    return (
        _is(step, Verb.TARGET)
        and step.cards is not None
        and all(
            place.zone.is_on_field or place.zone in _PUBLIC
            for group in step.cards.groups
            for place in group.places
        )
    )
