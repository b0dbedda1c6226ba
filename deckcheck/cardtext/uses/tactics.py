"""How a card can hinder the opponent."""

from collections.abc import Iterable

from deckcheck.cardtext.pieces import (
    Action,
    AnyOf,
    Aspect,
    Cards,
    Compares,
    Condition,
    During,
    Effect,
    EffectKind,
    Happens,
    Has,
    Is,
    Lock,
    Manner,
    Phase,
    Player,
    Reading,
    Stat,
    State,
    Verb,
    Which,
    Zone,
    flattened,
)
from deckcheck.cardtext.uses.doings import Doing, doings
from deckcheck.core.card import Kind

REMOVING = frozenset({Verb.BANISH, Verb.DESTROY, Verb.PLACE, Verb.RETURN, Verb.SEND, Verb.SHUFFLE})
_NAMING = frozenset({Stat.NAME, Stat.ARCHETYPE, Stat.MENTION})
_BATTLE_PHASES = frozenset({Phase.BATTLE, Phase.BATTLE_STEP, Phase.DAMAGE_STEP, Phase.DAMAGE_CALCULATION})
_BATTLE_VERBS = frozenset({Verb.ATTACK, Verb.BATTLE, Verb.DAMAGE})


def removes(doing: Doing) -> bool:
    action = doing.action
    if action.verb not in REMOVING or action.holder or any(place.zone.is_on_field for place in action.to):
        return False
    return any(cards.aspect is Aspect.CARD for cards in doing.on_opponents_field())


def negates(doing: Doing) -> bool:
    cards = doing.action.cards
    if doing.action.verb is not Verb.NEGATE or not cards or cards.aspect is Aspect.ATTACK:
        return False
    if cards.which is Which.ANSWERED:
        return doing.is_yours
    return any(map(_may_be_their_effect, doing.objects))


def negates_from_field(reading: Reading) -> bool:
    """Face-up there, in the opponent's turn."""
    return any(
        negates(doing)
        and doing.outermost.kind not in (EffectKind.ACTIVATION, EffectKind.IGNITION)
        and any(zone.is_on_field for zone in doing.outermost.used_from)
        and (doing.outermost.kind is not EffectKind.TRIGGER or _watches_opponent(doing.outermost.conditions))
        for doing in doings(reading)
    )


def _may_be_their_effect(cards: Cards) -> bool:
    owners = {place.whose for place in cards.places} or {cards.whose}
    return owners != {Player.YOU} and cards.which is not Which.THIS and cards.aspect is not Aspect.ATTACK


def is_hand_trap(reading: Reading, effect: Effect, done: Iterable[Doing]) -> bool:
    """It is used from the hand in the opponent's turn, with no battle and no help, and it hinders them."""
    if Zone.HAND not in effect.used_from:
        return False
    if reading.card.kind is Kind.TRAP:
        effect = next((each for each in reading.effects if each.kind is EffectKind.ACTIVATION), effect)
    elif not (
        effect.may_be_quick or (effect.kind is EffectKind.TRIGGER and _watches_opponent(effect.conditions))
    ):
        return False
    if any(map(_is_too_late, effect.conditions)) or _needs_help(effect):
        return False
    locks = [step for each in effect.with_bullets() for step in each.steps if isinstance(step, Lock)]
    own = [doing for doing in done if effect is doing.outermost]
    return any(map(_hinders, own)) or any(
        _binds_opponent(action) for lock in locks for action in lock.actions
    )


def _watches_opponent(conditions: Iterable[Condition]) -> bool:
    return any(
        action.player is Player.OPPONENT or any(place.whose is Player.OPPONENT for place in action.to)
        for condition in flattened(conditions)
        if isinstance(condition, Happens)
        for action in condition.actions
    )


def _is_too_late(condition: Condition) -> bool:
    """It waits for your turn, or for a battle."""
    if isinstance(condition, During):
        return condition.whose is Player.YOU or _BATTLE_PHASES.issuperset(condition.phases)
    return isinstance(condition, Happens) and all(
        action.verb in _BATTLE_VERBS or Manner.FOR_ATTACK in action.manners for action in condition.actions
    )


def _needs_help(effect: Effect) -> bool:
    """To be activated, it needs another card on your field, or a card of some archetype."""
    needed = [
        cards
        for piece in (*effect.conditions, *effect.cost, *effect.targets)
        if not isinstance(piece, Compares)
        for cards in piece.find(Cards)
    ]
    return any(
        (cards.places and all(place.whose is Player.YOU and place.zone.is_on_field for place in cards.places))
        or any(has.stat in _NAMING for has in cards.find(Has))
        for cards in needed
        if not cards.is_this and not (cards.count and cards.count.most == 0)
    )


def _hinders(doing: Doing) -> bool:
    action = doing.action
    if removes(doing) or negates(doing):
        return True
    match action.verb:
        case Verb.TRIBUTE:
            return bool(doing.on_opponents_field())
        case Verb.DRAW:
            return _watches_opponent(action.when + (doing.effect.conditions if doing.parent else ()))
        case Verb.SUMMON:
            return any(place.whose is Player.OPPONENT for place in action.to)
    owners = {
        place.whose for cards in doing.objects for place in cards.places if place.zone is Zone.GRAVEYARD
    }
    lasts = action.instead and action.period is not None
    return action.verb in REMOVING and (lasts or bool(owners - {Player.YOU, None}))


def _binds_opponent(action: Action) -> bool:
    """A lock that names no player binds both, unless it only shields some cards."""
    if action.verb in _BATTLE_VERBS or action.answering:
        return False
    if action.player:
        return action.player in (Player.OPPONENT, Player.BOTH)
    return action.verb in (Verb.ADD, Verb.BANISH, Verb.SUMMON)


def breaks_board(reading: Reading, doing: Doing) -> bool:
    """From the hand and with no help, it clears or blanks several of the opponent's cards, or takes one."""
    effect = doing.outermost
    if effect.kind is EffectKind.PROCEDURE:
        return (
            doing.action.verb is Verb.TRIBUTE
            and Zone.HAND in effect.used_from
            and any(_is_general(cards) for cards in doing.on_opponents_field())
        )
    if effect.kind is not EffectKind.ACTIVATION or doing.step.is_delayed or not _is_sweeping(doing):
        return False
    is_playable = reading.card.kind is Kind.SPELL or any(
        Zone.HAND in each.used_from for each in reading.effects
    )
    is_answer = any(isinstance(each, Happens) for each in effect.conditions)
    is_for_one_deck = any(has.stat in _NAMING for has in doing.action.find(Has)) or bool(doing.action.when)
    return is_playable and not (
        is_answer or is_for_one_deck or _needs_help(effect) or _needs_help(doing.effect)
    )


def _is_sweeping(doing: Doing) -> bool:
    action = doing.action
    if action.using:
        return any(
            place.whose in (Player.EITHER, Player.OPPONENT) and place.zone.is_on_field
            for place in action.using.places
        )
    if action.verb is Verb.TAKE_CONTROL:
        return True
    turns_down = action.verb is Verb.CHANGE_POSITION and Is(state=State.FACE_DOWN) in action.becoming
    return (turns_down or removes(doing) or negates(doing)) and any(
        _is_general(cards) and (not cards.count or cards.count.most != 1)
        for cards in doing.on_opponents_field()
    )


def _is_general(cards: Cards) -> bool:
    """Of no particular Type, Attribute or Level."""
    is_plain = all(has.stat is Stat.KIND or has.value == "effect" for has in cards.find(Has))
    return (
        bool(cards.places) and is_plain and all(isinstance(trait, Has | Is | AnyOf) for trait in cards.traits)
    )
