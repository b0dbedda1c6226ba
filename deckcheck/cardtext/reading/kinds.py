"""What kind of effect a sentence begins."""

from collections.abc import Iterable

from deckcheck.cardtext.pieces import (
    Action,
    Change,
    Condition,
    During,
    EffectKind,
    Happens,
    Joiner,
    Limit,
    Method,
    Modal,
    Must,
    Permit,
    Phase,
    Player,
    QuickEffect,
    Step,
    Verb,
    Which,
    Zone,
    flattened,
)
from deckcheck.cardtext.reading.sentences import Sentence

_AT_WILL = frozenset({Phase.TURN, Phase.MAIN, Phase.MAIN_1, Phase.MAIN_2})
_ON_SUMMONING = ("must be", "must first be", "can only be", "cannot be normal", "cannot be special")
_OWN_LOCKS = frozenset({Verb.USE, Verb.EQUIP, Verb.TRIBUTE})


def standing_kind(sentence: Sentence) -> EffectKind | None:
    """The kinds that are rules about the card, which the wording alone tells."""
    if sentence.is_punctuated or not sentence.steps:
        return None
    if sentence.unread and (kind := _unread_kind(" ".join(sentence.words).removeprefix("this card "))):
        return kind
    match sentence.steps[0]:
        case Limit():
            return EffectKind.LIMIT
        case Change(always=True):
            return EffectKind.IDENTITY
        case Modal() as modal:
            return _modal_kind(modal)
        case Action(optional=True) if not waits(sentence.conditions):
            return _procedure_kind(sentence.steps)
    return None


def _unread_kind(words: str) -> EffectKind | None:
    """A rule that was not understood must still be known for one."""
    if words.startswith(_ON_SUMMONING):
        return EffectKind.SUMMONING_CONDITION
    return (
        EffectKind.RESTRICTION
        if words.startswith(("you can only use", "you can only special summon"))
        else None
    )


def _modal_kind(modal: Modal) -> EffectKind | None:
    action = modal.actions[0]
    is_own = action.is_of_this
    if is_own and action.verb is Verb.SUMMON:
        has_procedure = isinstance(modal, Permit) or any(each.paying for each in modal.actions)
        has_procedure = has_procedure or (isinstance(modal, Must) and bool(modal.when))
        return EffectKind.PROCEDURE if has_procedure else EffectKind.SUMMONING_CONDITION
    if isinstance(modal, Permit):
        return EffectKind.PROCEDURE if _plays_this(action) else None
    is_oath = modal.period and modal.period.turn_of
    is_restriction = is_oath or action.verb is Verb.CONTROL or (is_own and action.verb in _OWN_LOCKS)
    return EffectKind.RESTRICTION if is_restriction else None


def _procedure_kind(steps: list[Step]) -> EffectKind | None:
    """Before 2011, a procedure could begin with its cost."""
    for step in steps:
        is_paid_for = step.joiner is Joiner.TO or (step.joiner is Joiner.THEN and _comes_from_afar(step))
        if (
            isinstance(step, Action)
            and (_plays_this(step) or _comes_from_afar(step))
            and (step is steps[0] or is_paid_for)
        ):
            return EffectKind.SUMMONING_CONDITION if step.by else EffectKind.PROCEDURE
    return None


def _comes_from_afar(step: Step) -> bool:
    """Only a procedure says "Special Summon it (from your hand)"."""
    cards = step.cards if isinstance(step, Action) and step.methods == (Method.SPECIAL,) else None
    return bool(cards and cards.which in (Which.IT, Which.THIS) and Zone.HAND in cards.zones)


def _plays_this(action: Action) -> bool:
    if action.verb not in (Verb.SUMMON, Verb.ACTIVATE, Verb.SET) or not action.cards:
        return False
    # An Xyz Monster with a second procedure may call itself by name.
    is_named = action.methods == (Method.XYZ,) and action.using is not None and not action.cards.count
    return is_named or action.cards.is_this


def waits(conditions: Iterable[Condition]) -> bool:
    """For an event, or for a phase in which nothing can be played at will."""
    return any(
        isinstance(each, Happens) or (isinstance(each, During) and _AT_WILL.isdisjoint(each.phases))
        for each in flattened(conditions)
    )


def is_quick(condition: Condition) -> bool:
    """Before 2017, a Quick Effect was one that could be used "during either player's turn"."""
    if isinstance(condition, During):
        return condition.whose is Player.EITHER and not _AT_WILL.isdisjoint(condition.phases)
    return isinstance(condition, QuickEffect)


def needs_speed(condition: Condition) -> bool:
    """Only a Quick Effect can answer an activation, or be used in damage calculation."""
    if isinstance(condition, During):
        return condition.phases == (Phase.DAMAGE_CALCULATION,) and not condition.edge
    return isinstance(condition, Happens) and condition.actions[0].verb is Verb.ACTIVATE


def is_own_activation(condition: Condition) -> bool:
    return isinstance(condition, Happens) and any(
        action.verb is Verb.ACTIVATE and action.is_of_this for action in condition.actions
    )
