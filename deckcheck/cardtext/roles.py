"""What a card is good for, in the players' words."""

from collections.abc import Callable
from enum import StrEnum

from deckcheck.card import Kind
from deckcheck.cardtext.doings import Doing, doings, usable_effects
from deckcheck.cardtext.pieces import (
    Aspect,
    Cards,
    Effect,
    EffectKind,
    Limit,
    Method,
    Player,
    Quickens,
    Reading,
    Span,
    Verb,
    Which,
    Zone,
)
from deckcheck.cardtext.reading.kinds import is_this


class Role(StrEnum):
    SEARCH = "search"
    DRAW = "draw"
    SUMMON_FROM_DECK = "summon-from-deck"
    SELF_SUMMON = "self-summon"
    SEND_FROM_DECK = "send-from-deck"
    NEGATE = "negate"
    QUICK_FROM_HAND = "quick-from-hand"
    REMOVAL = "removal"
    ONCE = "once"
    HANDTRAP = "handtrap"
    BREAKER = "breaker"


def roles(reading: Reading) -> dict[Role, Span]:
    """Each role of the card, with the first sentence that gives it."""
    found: dict[Role, Span] = {}
    for doing in doings(reading):
        for role, holds in _BY_VERB.get(doing.action.verb, ()):
            if role not in found and holds(doing):
                found[role] = doing.effect.span
    for effect, _ in usable_effects(reading):
        if any(isinstance(step, Limit) and step.name for step in effect.steps):
            found.setdefault(Role.ONCE, effect.span)
        if _is_quick_from_hand(reading, effect):
            found.setdefault(Role.QUICK_FROM_HAND, effect.span)
    return {role: found[role] for role in Role if role in found}


def is_search(doing: Doing) -> bool:
    return doing.action.verb is Verb.ADD and doing.goes_to(Zone.HAND) and any(doing.chosen_from_deck())


def _draws(doing: Doing) -> bool:
    return doing.is_yours


def _summons_from_deck(doing: Doing) -> bool:
    return any(doing.chosen_from_deck())


def _summons_itself(doing: Doing) -> bool:
    action = doing.action
    if Method.SPECIAL not in action.methods or (
        action.to and all(place.whose is Player.OPPONENT for place in action.to)
    ):
        return False
    for cards in doing.objects:
        if is_this(cards) and (action.cards is not None):
            zones = [place.zone for place in cards.places] or (doing.parent or doing.effect).used_from
            if Zone.HAND in zones:
                return True
    return False


def _sends_from_deck(doing: Doing) -> bool:
    return doing.goes_to(Zone.GRAVEYARD) and any(doing.chosen_from_deck())


def _may_be_opponents(cards: Cards) -> bool:
    whose = [place.whose for place in cards.places] or [cards.whose]
    return cards.which is not Which.THIS and any(each is not Player.YOU for each in whose)


def _negates(doing: Doing) -> bool:
    cards = doing.action.cards
    if cards is None or cards.aspect is Aspect.ATTACK or not doing.is_yours:
        return False
    if cards.which is Which.ANSWERED:
        return True
    return any(_may_be_opponents(group) and group.aspect is not Aspect.ATTACK for group in doing.objects)


def _removes(doing: Doing) -> bool:
    for cards in doing.objects:
        if cards.which is Which.THIS or any(place.zone.is_on_field for place in doing.action.to):
            continue
        if any(place.zone.is_on_field and place.whose is not Player.YOU for place in cards.places):
            return True
        is_unplaced = not cards.places and cards.aspect is Aspect.CARD and cards.whose is not Player.YOU
        if is_unplaced and (cards.whose or doing.action.verb is Verb.DESTROY) and not cards.which:
            return True
        if is_unplaced and cards.whose:
            return True
    return False


def _is_quick_from_hand(reading: Reading, effect: Effect) -> bool:
    if Zone.HAND not in effect.used_from:
        return False
    if reading.card.kind is Kind.TRAP:
        return effect.kind is EffectKind.PROCEDURE
    return effect.kind is EffectKind.QUICK or any(isinstance(step, Quickens) for step in effect.steps)


_REMOVAL = (Role.REMOVAL, _removes)
_BY_VERB: dict[Verb, tuple[tuple[Role, Callable[[Doing], bool]], ...]] = {
    Verb.ADD: ((Role.SEARCH, is_search),),
    Verb.DRAW: ((Role.DRAW, _draws),),
    Verb.SUMMON: ((Role.SUMMON_FROM_DECK, _summons_from_deck), (Role.SELF_SUMMON, _summons_itself)),
    Verb.SEND: ((Role.SEND_FROM_DECK, _sends_from_deck), _REMOVAL),
    Verb.NEGATE: ((Role.NEGATE, _negates),),
    **dict.fromkeys((Verb.DESTROY, Verb.BANISH, Verb.RETURN, Verb.SHUFFLE, Verb.PLACE), (_REMOVAL,)),
}
