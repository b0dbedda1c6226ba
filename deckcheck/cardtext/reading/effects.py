"""Effects, made from their passages."""

from collections.abc import Sequence
from dataclasses import replace

from deckcheck.cardtext.grammar.building import ONE
from deckcheck.cardtext.pieces import (
    Action,
    Aspect,
    Bullet,
    Cards,
    Effect,
    EffectKind,
    Label,
    Limit,
    Often,
    Quickens,
    Span,
    Step,
    Unread,
    Verb,
    Which,
    Zone,
    card_speed,
    flattened,
)
from deckcheck.cardtext.reading import kinds
from deckcheck.cardtext.reading.passages import Gatherer, Passage, acts, is_doing
from deckcheck.cardtext.reading.pronouns import Antecedents
from deckcheck.cardtext.reading.sentences import Sentence
from deckcheck.cardtext.reading.whereabouts import arrival, whereabouts
from deckcheck.core.card import Card, Kind

_STAYS_ON_FIELD = frozenset({"continuous", "field", "equip"})


class EffectReader:
    """Of one text box."""

    def __init__(
        self, card: Card, sentences: Sequence[Sentence], *, is_pendulum: bool, is_modern: bool
    ) -> None:
        self._card = card
        self._sentences = sentences
        self._is_pendulum = is_pendulum
        self._is_monster = card.kind is Kind.MONSTER
        self._gatherer = Gatherer(
            is_one_shot=not self._is_monster and card.types.isdisjoint(_STAYS_ON_FIELD),
            is_modern=is_modern,
        )
        self._has_activated = False

    def effects(self) -> list[Effect]:
        return [self._effect(passage) for passage in self._gatherer.passages(self._sentences)]

    def _effect(self, passage: Passage, outer: Antecedents | None = None) -> Effect:
        effect = Effect(
            kind=passage.standing or EffectKind.CONTINUOUS,
            span=Span(passage.opening.span.start, passage.end),
            is_pendulum=self._is_pendulum,
            unread=tuple(passage.unread),
        )
        if passage.standing is EffectKind.LIMIT:
            return effect.but(steps=tuple(passage.steps))
        _take_in_list(passage)
        conditions = tuple([each for each in passage.conditions if not isinstance(each, Often)])
        named = Antecedents(conditions, outer)
        paid, steps = named.resolved(passage.cost, are_costs=True), named.resolved(passage.steps)
        used_from = self._used_from(passage, whereabouts(conditions, paid + steps))
        kind = passage.standing or self._kind(passage, used_from)
        self._has_activated |= kind.is_activated
        # The first "you can" is said of using the effect. Once that is chosen, what follows must be done.
        if paid and not passage.opening.says("you can also"):
            paid = _required(paid)
        elif not paid and kind is not EffectKind.ACTIVATION and not passage.opening.cost:
            steps = _required(steps)
        effect = effect.but(
            kind=kind,
            used_from=used_from,
            speed=self._speed(kind),
            optional=passage.is_optional,
            conditions=conditions,
            limits=tuple([Limit(often=often, span=often.span) for often in passage.how_often]),
            cost=tuple([step for step in paid if not is_doing(step, Verb.TARGET)]),
            targets=tuple([step for step in paid if is_doing(step, Verb.TARGET)]),
            steps=steps,
        )
        if not passage.bullets:
            return effect
        return effect.but(bullets=tuple(self._bullet(each, effect, named) for each in passage.bullets))

    def _used_from(self, passage: Passage, zones: list[Zone]) -> tuple[Zone, ...]:
        field = Zone.PENDULUM_ZONE if self._is_pendulum else Zone.FIELD
        if zones:
            return tuple(dict.fromkeys(field if zone.is_on_field else zone for zone in zones))
        if passage.standing is EffectKind.PROCEDURE and self._is_monster and not self._is_pendulum:
            return (Zone.EXTRA_DECK if self._card.is_extra_deck_monster else Zone.HAND,)
        return (field,)

    def _kind(self, passage: Passage, used_from: tuple[Zone, ...]) -> EffectKind:
        if not self._starts_chain(passage):
            return EffectKind.CONTINUOUS
        conditions = [*flattened(passage.conditions)]
        if any(map(kinds.is_own_activation, conditions)):
            return EffectKind.ACTIVATION
        is_in_play = not self._is_monster and Zone.FIELD in used_from and not any(map(arrival, conditions))
        if is_in_play and self._activates_card(passage):
            return EffectKind.ACTIVATION
        if any(map(kinds.is_quick, conditions)) or self._is_unmarked_quick(passage):
            return EffectKind.QUICK
        may_wait = passage.opening.words[0] in ("if", "when") and any(
            isinstance(each, Unread) for each in conditions
        )
        if may_wait or kinds.waits(conditions):
            return EffectKind.TRIGGER
        return EffectKind.QUICK if self._card.kind is Kind.TRAP else EffectKind.IGNITION

    def _starts_chain(self, passage: Passage) -> bool:
        if passage.opening.is_punctuated or passage.is_activation or passage.cost:
            return True
        first = passage.steps[:1]
        if passage.ritual_summon or any(step.instead or is_doing(step, Verb.GAIN_EFFECTS) for step in first):
            return False
        if self._gatherer.is_one_shot or self._summons_as_it_comes(passage):
            return True
        return not self._gatherer.is_modern and _is_prompted(passage) and acts(passage.steps)

    def _summons_as_it_comes(self, passage: Passage) -> bool:
        """It is an Equip Spell that summons its own monster, or a Trap that becomes one."""
        summons = [step for step in passage.steps[:1] if is_doing(step, Verb.SUMMON)]
        is_own = self._card.kind is Kind.TRAP and any(step.cards and step.cards.is_this for step in summons)
        return is_own or ("equip" in self._card.types and bool(summons))

    def _activates_card(self, passage: Passage) -> bool:
        """The other effects of a card that stays on the field wait for something, or are optional."""
        if self._gatherer.is_one_shot or (passage.is_activation and not passage.is_optional):
            return True
        return not self._has_activated and not _is_prompted(passage)

    def _is_unmarked_quick(self, passage: Passage) -> bool:
        if any(isinstance(step, Quickens) and not step.when for step in passage.steps):
            return True
        is_old_choice = passage.is_optional and not self._gatherer.is_modern
        return is_old_choice and any(map(kinds.needs_speed, flattened(passage.conditions)))

    def _speed(self, kind: EffectKind) -> int | None:
        if kind is EffectKind.ACTIVATION:
            return card_speed(self._card)
        if not kind.is_activated:
            return None
        return 2 if kind is EffectKind.QUICK or self._card.kind is Kind.TRAP else 1

    def _bullet(self, sentences: list[Sentence], parent: Effect, named: Antecedents) -> Bullet:
        first = sentences[0]
        label = next((each for each in first.conditions if isinstance(each, Label)), None)
        if label:
            first.conditions = first.conditions[1:]
            first.line = first.line._replace(colon=first.line.label and first.line.colon)
        is_option = _offers_choice(parent)
        gatherer = Gatherer(is_one_shot=is_option, is_modern=self._gatherer.is_modern)
        reader = self if is_option else self._for_gained(parent)
        effects = [
            reader._effect(passage, named if is_option else None)
            for passage in gatherer.gather(sentences, [])
        ]
        if is_option:
            effects = [
                each.but(kind=parent.kind, speed=parent.speed, used_from=parent.used_from) for each in effects
            ]
        return Bullet(
            span=Span(first.span.start, sentences[-1].span.end), label=label, effects=tuple(effects)
        )

    def _for_gained(self, parent: Effect) -> "EffectReader":
        """What a Spell or Trap gives to a monster is a monster's effect."""
        gains = [step for step in parent.steps if isinstance(step, Action) and step.verb is Verb.GAIN_EFFECTS]
        if self._is_monster or not any(step.by and not step.by.is_this for step in gains):
            return self
        monster = replace(self._card, kind=Kind.MONSTER)
        return EffectReader(monster, (), is_pendulum=False, is_modern=self._gatherer.is_modern)


def _take_in_list(passage: Passage) -> None:
    """In "1 of the following monsters", the bullets are the description."""
    items = [
        each for bullet in passage.bullets for line in bullet if not line.steps for each in line.conditions
    ]
    options = [group for each in items if isinstance(each, Label) for group in each.cards.groups]
    for at, step in enumerate(passage.steps if options and len(items) == len(passage.bullets) else ()):
        if (cards := step.cards) and cards.which is Which.LISTED and cards.aspect is Aspect.CARD:
            parts = (
                each.but(count=ONE, traits=each.traits + cards.traits, places=cards.places)
                for each in options
            )
            passage.steps[at] = step.but(cards=Cards(one_of=tuple(parts), count=cards.count))
            passage.bullets = []


def _is_prompted(passage: Passage) -> bool:
    return passage.is_optional or bool(passage.how_often) or kinds.waits(passage.conditions)


def _required(steps: tuple[Step, ...]) -> tuple[Step, ...]:
    return (steps[0].but(optional=False), *steps[1:]) if steps and steps[0].optional else steps


def _offers_choice(effect: Effect) -> bool:
    """Its bullets are parts of it, and not effects that a card gains or that it answers."""
    steps = (*effect.cost, *effect.steps)
    return effect.kind.is_activated and (
        not steps or any(is_doing(step, Verb.ACTIVATE) or is_doing(step, Verb.APPLY) for step in steps)
    )
