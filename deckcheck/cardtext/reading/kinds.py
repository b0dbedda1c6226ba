"""What kind of effect a sentence begins, and where the card must be to use it."""

from collections.abc import Iterable, Iterator

from deckcheck.card import Card, Kind
from deckcheck.cardtext.pieces import (
    Action,
    Aspect,
    At,
    Cards,
    Change,
    Condition,
    During,
    Effect,
    EffectKind,
    Either,
    Fits,
    Happens,
    Including,
    Joiner,
    Limit,
    Method,
    Modal,
    Permit,
    Phase,
    Player,
    QuickEffect,
    Step,
    Unread,
    Verb,
    Which,
    Zone,
)
from deckcheck.cardtext.reading.sentences import Sentence

_STAYS_ON_FIELD = frozenset({"continuous", "field", "equip"})
_ENDS_UP = {
    Verb.BANISH: Zone.BANISHMENT,
    Verb.DESTROY: Zone.GRAVEYARD,
    Verb.DISCARD: Zone.GRAVEYARD,
    Verb.DETACH: Zone.GRAVEYARD,
    Verb.DRAW: Zone.HAND,
    Verb.LEAVE: Zone.GRAVEYARD,
    Verb.TRIBUTE: Zone.GRAVEYARD,
}


def is_one_shot(card: Card) -> bool:
    """A Spell or Trap that leaves the field once it has resolved."""
    return card.kind is not Kind.MONSTER and card.types.isdisjoint(_STAYS_ON_FIELD)


def is_this(cards: Cards | None) -> bool:
    return cards is not None and any(
        group.which in (Which.THIS, Which.IMPLIED) and group.aspect is Aspect.CARD for group in cards.groups
    )


def standing_kind(sentence: Sentence) -> EffectKind | None:
    """The kinds that are rules about the card, which its wording alone tells."""
    first = sentence.steps[0] if sentence.steps else None
    if sentence.is_punctuated:
        return None
    if isinstance(first, Limit):
        return EffectKind.LIMIT
    if isinstance(first, Change) and first.always:
        return EffectKind.IDENTITY
    if isinstance(first, Modal):
        return _modal_kind(first)
    if isinstance(first, Action) and first.optional and not _waits(sentence.conditions):
        own = [step for step in sentence.steps if isinstance(step, Action) and _plays_this(step)]
        if own and (own[0] is first or own[0].joiner is Joiner.TO) and own[0].by is None:
            return EffectKind.PROCEDURE
    if isinstance(first, Unread) and " ".join(sentence.words[:8]).removeprefix("this card ").startswith(
        ("must be", "must first be", "can only be")
    ):
        return EffectKind.SUMMONING_CONDITION
    return None


def _modal_kind(modal: Modal) -> EffectKind | None:
    action = modal.actions[0]
    if action.verb is Verb.SUMMON and is_this(action.cards):
        has_procedure = isinstance(modal, Permit) or any(each.paying for each in modal.actions)
        return EffectKind.PROCEDURE if has_procedure else EffectKind.SUMMONING_CONDITION
    if isinstance(modal, Permit):
        return EffectKind.PROCEDURE if _plays_this(action) else None
    is_own = is_this(action.cards) and action.verb in (Verb.USE, Verb.EQUIP, Verb.TRIBUTE)
    is_oath = modal.period and modal.period.turn_of
    return EffectKind.RESTRICTION if is_own or is_oath or action.verb is Verb.CONTROL else None


def _plays_this(action: Action) -> bool:
    is_named = (
        action.verb is Verb.SUMMON
        and action.paying + (action.using,) != (None,)
        and action.methods == (Method.XYZ,)
    )
    return is_named or (action.verb in (Verb.SUMMON, Verb.ACTIVATE, Verb.SET) and is_this(action.cards))


def flattened(conditions: Iterable[Condition]) -> Iterator[Condition]:
    for condition in conditions:
        if isinstance(condition, Either):
            for option in condition.options:
                yield from flattened(option)
        else:
            yield condition


def _waits(conditions: Iterable[Condition]) -> bool:
    """For an event, or for a phase in which nothing can be played at will."""
    at_will = {Phase.TURN, Phase.MAIN, Phase.MAIN_1, Phase.MAIN_2}
    return any(
        isinstance(condition, Happens)
        or (isinstance(condition, During) and at_will.isdisjoint(condition.phases))
        for condition in flattened(conditions)
    )


def activated_kind(card: Card, effect: Effect, opening: str, *, is_first: bool) -> EffectKind:
    conditions = [*flattened(effect.conditions)]
    if card.kind is not Kind.MONSTER or effect.is_pendulum:
        if any(_is_own_activation(condition) for condition in conditions):
            return EffectKind.ACTIVATION
        if Zone.FIELD in effect.used_from and not any(map(_arrival, conditions)):
            if is_one_shot(card):
                return EffectKind.ACTIVATION
            if is_first and not effect.optional and not effect.limits and not _waits(conditions):
                return EffectKind.ACTIVATION
    if any(isinstance(condition, QuickEffect) or _is_either_turn(condition) for condition in conditions):
        return EffectKind.QUICK
    is_unread_trigger = opening in ("if", "when") and any(isinstance(each, Unread) for each in conditions)
    if is_unread_trigger or _waits(conditions):
        return EffectKind.TRIGGER
    return EffectKind.QUICK if card.kind is Kind.TRAP else EffectKind.IGNITION


def _is_own_activation(condition: Condition) -> bool:
    return isinstance(condition, Happens) and any(
        action.verb is Verb.ACTIVATE and is_this(action.cards) for action in condition.actions
    )


def _is_either_turn(condition: Condition) -> bool:
    """How a Quick Effect was marked before 2017."""
    return (
        isinstance(condition, During)
        and condition.whose in (Player.EITHER, Player.OPPONENT)
        and not {Phase.TURN, Phase.MAIN}.isdisjoint(condition.phases)
        and condition.nth is None
        and condition.whose is Player.EITHER
    )


def used_from(effect: Effect, home: Zone) -> tuple[Zone, ...]:
    """The conditions say it, or else the first thing that is done with the card."""
    zones = [zone for condition in flattened(effect.conditions) for zone in _stated(condition)]
    if not zones:
        zones = [zone for condition in flattened(effect.conditions) for zone in _arrival(condition)]
    for step in (*effect.cost, *effect.steps):
        if zones:
            break
        for action in step.actions if isinstance(step, Modal) else (step,):
            zones += _taken_from(action)
    field = Zone.PENDULUM_ZONE if effect.is_pendulum else Zone.FIELD
    return tuple(dict.fromkeys(field if zone.is_on_field else zone for zone in zones)) or (home,)


def _stated(condition: Condition) -> list[Zone]:
    if isinstance(condition, Fits) and condition.cards.which is Which.THIS:
        return [place.zone for trait in condition.traits if isinstance(trait, At) for place in trait.places]
    return []


def _arrival(condition: Condition) -> list[Zone]:
    """Where the event that the card waits for leaves it."""
    if not isinstance(condition, Happens) or condition.would:
        return []
    zones = []
    for first in condition.actions:
        action = first.then or first
        if is_this(first.cards) and action.verb is not Verb.ACTIVATE:
            zones += [place.zone for place in action.to] or [_ENDS_UP.get(action.verb, Zone.FIELD)]
    return zones


def _taken_from(step: Step) -> list[Zone]:
    if not isinstance(step, Action) or not step.cards:
        return []
    for group in step.cards.groups:
        parts = [group, *(trait.cards for trait in group.traits if isinstance(trait, Including))]
        if own := next(
            (part for part in parts if part.which is Which.THIS and part.aspect is Aspect.CARD), None
        ):
            if places := own.places or group.places:
                return [place.zone for place in places]
            if step.verb in (Verb.DISCARD, Verb.REVEAL):
                return [Zone.HAND]
            return [] if step.verb is Verb.SUMMON else [Zone.FIELD]
    return []
