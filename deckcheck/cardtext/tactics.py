"""How a card can hinder the opponent."""

from collections.abc import Iterable

from deckcheck.card import Card, Kind
from deckcheck.cardtext.doings import Doing
from deckcheck.cardtext.pieces import (
    Aspect,
    Cards,
    Condition,
    Count,
    During,
    Effect,
    EffectKind,
    Exists,
    Happens,
    Has,
    Is,
    Limit,
    Lock,
    Manner,
    Phase,
    Piece,
    Player,
    Reading,
    Stat,
    State,
    Step,
    Verb,
    Which,
    Zone,
    flattened,
)

REMOVING = frozenset({Verb.BANISH, Verb.DESTROY, Verb.PLACE, Verb.RETURN, Verb.SEND, Verb.SHUFFLE})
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


def _may_be_their_effect(cards: Cards) -> bool:
    owners = {place.whose for place in cards.places} or {cards.whose}
    return owners != {Player.YOU} and cards.which is not Which.THIS and cards.aspect is not Aspect.ATTACK


def is_hand_trap(reading: Reading, effect: Effect, done: Iterable[Doing]) -> bool:
    """It is used from the hand in the opponent's turn, outside battle, and it hinders them."""
    if Zone.HAND not in effect.used_from:
        return False
    if reading.card.kind is Kind.TRAP and effect.kind is EffectKind.PROCEDURE:
        activation = next((each for each in reading.effects if each.kind is EffectKind.ACTIVATION), None)
        if not activation:
            return False
        effect = activation
    elif not (effect.may_be_quick or (effect.kind is EffectKind.TRIGGER and _watches_opponent(effect))):
        return False
    if any(map(_rules_out_their_turn, effect.conditions)):
        return False
    own = [doing for doing in done if effect is (doing.parent or doing.effect)]
    steps = [step for each in effect.with_bullets() for step in each.steps]
    return any(map(_hinders, own)) or any(map(_locks_opponent, steps))


def _watches_opponent(effect: Effect) -> bool:
    return any(
        action.player is Player.OPPONENT or any(place.whose is Player.OPPONENT for place in action.to)
        for condition in flattened(effect.conditions)
        if isinstance(condition, Happens)
        for action in condition.actions
    )


def _rules_out_their_turn(condition: Condition) -> bool:
    """Or, for a card that needs a battle or a field of its own, their first turn."""
    match condition:
        case During(phases=phases, whose=whose):
            return whose is Player.YOU or _BATTLE_PHASES.issuperset(phases)
        case Happens(actions=actions):
            return all(
                each.verb in _BATTLE_VERBS or Manner.FOR_ATTACK in each.manners for each in actions
            ) or _needs_own_cards(condition)
        case Exists():
            return _needs_own_cards(condition)
    return False


def _needs_own_cards(piece: Piece) -> bool:
    """It asks for a card of an archetype, or for one on your field."""
    return any(
        cards.count != _NONE
        and not cards.is_this
        and cards.places
        and all(place.whose is Player.YOU and place.zone.is_on_field for place in cards.places)
        for cards in piece.find(Cards)
    )


_NONE = Count(least=0, most=0)


def _hinders(doing: Doing) -> bool:
    action = doing.action
    if removes(doing) or negates(doing) or (action.verb is Verb.TRIBUTE and doing.on_opponents_field()):
        return True
    if action.verb is Verb.DRAW:
        return _watches_opponent(
            doing.effect.but(conditions=doing.effect.conditions * bool(doing.parent) + action.when)
        )
    if action.verb is Verb.SUMMON:
        return any(place.whose is Player.OPPONENT for place in action.to)
    theirs = [place for cards in doing.objects for place in cards.places if place.whose is not Player.YOU]
    return action.verb in REMOVING and (
        (action.instead and action.period is not None)
        or any(place.zone is Zone.GRAVEYARD and place.whose for place in theirs)
    )


def _locks_opponent(step: Step) -> bool:
    """A lock on what is done to cards binds both players, unless it only shields some."""
    return isinstance(step, Lock) and any(
        action.player in (Player.OPPONENT, Player.BOTH)
        if action.player
        else action.verb in (Verb.ADD, Verb.BANISH, Verb.SUMMON)
        for action in step.actions
        if action.verb not in _BATTLE_VERBS and not action.answering
    )


def breaks_board(card: Card, doing: Doing) -> bool:
    """With no help from other cards, it clears or blanks several of the opponent's, or takes one away for good."""
    effect, action = doing.parent or doing.effect, doing.action
    if effect.kind is EffectKind.PROCEDURE:
        return (
            action.verb is Verb.TRIBUTE and Zone.HAND in effect.used_from and bool(doing.on_opponents_field())
        )
    if card.kind is not Kind.SPELL or effect.kind is not EffectKind.ACTIVATION or doing.step.is_delayed:
        return False
    if action.using:
        is_strong = any(
            place.whose in (Player.EITHER, Player.OPPONENT) and place.zone.is_on_field
            for place in action.using.places
        )
    elif action.verb is Verb.TAKE_CONTROL:
        is_strong = True
    else:
        turns_down = action.verb is Verb.CHANGE_POSITION and Is(state=State.FACE_DOWN) in action.becoming
        is_strong = (turns_down or removes(doing) or negates(doing)) and any(
            map(_is_several, doing.on_opponents_field())
        )
    return is_strong and not _is_for_one_deck(effect, doing)


def _is_several(cards: Cards) -> bool:
    return cards.count is None or cards.count.most != 1


def _is_for_one_deck(effect: Effect, doing: Doing) -> bool:
    pieces = (
        *effect.conditions,
        *effect.cost,
        *effect.targets,
        *doing.effect.conditions,
        *doing.effect.cost,
        *doing.effect.steps,
    )
    is_named = any(
        has.stat in (Stat.NAME, Stat.ARCHETYPE, Stat.MENTION, Stat.MONSTER_TYPE, Stat.ATTRIBUTE)
        for piece in pieces
        if not isinstance(piece, Limit)
        for has in piece.find(Has)
    )
    return (
        is_named
        or any(isinstance(each, Happens) for each in effect.conditions)
        or any(map(_needs_own_cards, (*effect.conditions, *effect.targets)))
    )
