"""Whether one card of an opening hand can carry out a step by itself. In doubt, it cannot."""

from enum import StrEnum, auto

from deckcheck.card import Kind
from deckcheck.cardtext.doings import Doing
from deckcheck.cardtext.pieces import (
    Action,
    At,
    Cards,
    Condition,
    During,
    Edge,
    Effect,
    EffectKind,
    Either,
    Exists,
    Fits,
    Happened,
    Happens,
    InDamageStep,
    Is,
    Joiner,
    Lock,
    Manner,
    Method,
    Only,
    Phase,
    Place,
    Player,
    QuickEffect,
    Reading,
    Requires,
    Spot,
    State,
    Step,
    Unless,
    Verb,
    Which,
    Zone,
    flattened,
)
from deckcheck.cardtext.reading.kinds import is_own_activation

_HIGHEST_WITHOUT_TRIBUTE = 4
_MAIN = frozenset({Phase.TURN, Phase.MAIN, Phase.MAIN_1})
_NEED_NO_CARD = frozenset({Verb.DAMAGE, Verb.DRAW, Verb.GAIN_LIFE, Verb.LOSE_LIFE, Verb.PAY_LIFE, Verb.SKIP})
_THEIR_TOP_CARD = Place(zone=Zone.DECK, whose=Player.OPPONENT, spot=Spot.TOP)
_ON_RULES = (EffectKind.RESTRICTION, EffectKind.SUMMONING_CONDITION)


class Start(StrEnum):
    ACTIVATION = auto()
    """Of a Spell."""
    FACE_UP = auto()
    """An effect of a Continuous or Field Spell, or a Pendulum Effect, once the card is activated."""
    HAND = auto()
    NORMAL_SUMMON = auto()
    """On or after its own, with no Tribute."""


def start(reading: Reading, doing: Doing) -> Start | None:
    effect = doing.parent or doing.effect
    in_others = {
        span for each in effect.with_bullets() if each not in (effect, doing.effect) for span in each.unread
    }
    if set(effect.unread) - in_others or any(
        each.unread for each in reading.effects if each.kind in _ON_RULES
    ):
        return None
    if doing.parent and not _is_free_choice(doing.parent):
        return None
    for way in _ways(reading, effect):
        if all(
            _is_possible(each, doing, way) for each in {id(it): it for it in (effect, doing.effect)}.values()
        ):
            return way
    return None


def can_chain(reading: Reading, doing: Doing) -> bool:
    """Not if it wants an empty field, or locks what another search of a chain would do."""
    effects = [doing.effect, doing.parent or doing.effect]
    conditions = [each for effect in effects for each in flattened(effect.conditions)]
    if any(
        isinstance(each, Exists | Unless) and not _is_out_of_battle(each) or _is_first_action(each)
        for each in conditions
    ):
        return False
    effects += [each for each in reading.effects if each.kind is EffectKind.RESTRICTION]
    locks = [step for effect in effects for step in effect.steps if isinstance(step, Lock | Only)]
    return not any(_stops_chain(action) for lock in locks for action in lock.actions)


def _stops_chain(action: Action) -> bool:
    if action.player is Player.OPPONENT or action.answering:
        return False
    if action.verb is Verb.SUMMON:
        return not action.methods or Method.NORMAL in action.methods
    return action.verb in (Verb.ACTIVATE, Verb.ADD, Verb.USE) and Manner.AS_MATERIAL not in action.manners


def _is_out_of_battle(condition: Condition) -> bool:
    return isinstance(condition, Unless) and all(
        isinstance(each, During) and _MAIN.isdisjoint(each.phases) for each in flattened(condition.conditions)
    )


def _is_first_action(condition: Condition) -> bool:
    return isinstance(condition, During) and condition.edge is Edge.START


def _is_free_choice(parent: Effect) -> bool:
    """Its player picks one bullet, and nothing else decides which."""
    steps = [step for step in parent.cost + parent.steps if step.cards and step.cards.which is Which.LISTED]
    is_choice = bool(steps) and isinstance(steps[0], Action) and steps[0].verb in (Verb.ACTIVATE, Verb.APPLY)
    return is_choice and not any(bullet.label for bullet in parent.bullets)


def _ways(reading: Reading, effect: Effect) -> list[Start]:
    card = reading.card
    if not effect.kind.is_activated or card.is_extra_deck_monster:
        return []
    if effect.is_pendulum or (card.kind is Kind.SPELL and "equip" not in card.types):
        if effect.kind is EffectKind.ACTIVATION:
            return [Start.ACTIVATION]
        is_free = not any(
            each.cost or each.targets or each.conditions and not each.optional
            for each in reading.effects
            if each.kind is EffectKind.ACTIVATION
        )
        return [Start.FACE_UP] if is_free and any(zone.is_on_field for zone in effect.used_from) else []
    ways = [Start.HAND] if card.kind is Kind.MONSTER and Zone.HAND in effect.used_from else []
    needs_no_tribute = card.level is not None and card.level <= _HIGHEST_WITHOUT_TRIBUTE
    if Zone.FIELD in effect.used_from and needs_no_tribute and reading.can_be_normal_summoned:
        ways.append(Start.NORMAL_SUMMON)
    return ways


def _is_possible(effect: Effect, doing: Doing, way: Start) -> bool:
    if effect.targets or not all(_holds(condition, way) for condition in effect.conditions):
        return False
    if not all(step.optional or _can_do(step, way) for step in effect.cost):
        return False
    at = next((at for at, step in enumerate(effect.steps) if step is doing.step), len(effect.steps))
    before, after = effect.steps[:at], effect.steps[at + 1 :]
    if at < len(effect.steps):
        if not _is_single(doing, way):
            return False
        if doing.step.joiner is Joiner.OR:
            before = before[:-1]
    return all(_can_precede(step, doing, way) for step in before) and all(
        _can_follow(step, way) for step in after
    )


def _is_single(doing: Doing, way: Start) -> bool:
    """It takes one card, of its player's choice: whether the Deck holds a second cannot be told here."""
    action, cards = doing.action, doing.action.cards
    if (
        not cards
        or (cards.antecedent or cards).all_of
        or action.player not in (None, Player.YOU, Player.BOTH)
    ):
        return False
    is_one = all(each.count and each.count.least == 1 for each in doing.objects)
    is_unconditional = action.joiner is not Joiner.OTHERWISE and all(
        _holds(each, way) for each in action.when
    )
    return is_one and is_unconditional and not action.is_delayed


def _can_precede(step: Step, doing: Doing, way: Start) -> bool:
    if step.is_delayed or not all(_holds(each, way) for each in step.when):
        return step.joiner is Joiner.OR
    is_searched = step.cards is not None and any(
        each is it for each in step.cards.groups for it in doing.objects
    )
    return is_searched or _can_do(step, way)


def _can_follow(step: Step, way: Start) -> bool:
    """What must be done next has to be possible too, or the effect cannot be activated."""
    if isinstance(step, Requires):
        return all(_holds(each, way) for each in step.when)
    if step.optional or step.when or step.joiner in (Joiner.OR, Joiner.ALSO, Joiner.BUT, Joiner.AFTER_THAT):
        return True
    cards = step.cards
    from_hand = isinstance(step, Action) and cards and (step.verb is Verb.DISCARD or Zone.HAND in cards.zones)
    return bool(from_hand and cards and not cards.traits) or _can_do(step, way)


def _can_do(step: Step, way: Start) -> bool:
    if not isinstance(step, Action):
        return True
    if step.verb in _NEED_NO_CARD:
        return not step.paying and (not isinstance(step.amount, int) or step.amount < 8000)
    if not step.cards or step.paying or step.holder:
        return False
    if step.cards.which is Which.LISTED or step.cards.places == (_THEIR_TOP_CARD,):
        return True
    here = Zone.HAND if way is Start.HAND else Zone.FIELD
    return all(
        cards.is_this and not cards.traits and _is_at(cards.zones or {here}, way)
        for cards in step.cards.groups
    )


def _is_at(zones: set[Zone], way: Start) -> bool:
    return Zone.HAND in zones if way is Start.HAND else not zones.isdisjoint(_OWN_ZONES)


_OWN_ZONES = frozenset(
    {
        Zone.FIELD,
        Zone.MONSTER_ZONE,
        Zone.MAIN_MONSTER_ZONE,
        Zone.SPELL_ZONE,
        Zone.FIELD_ZONE,
        Zone.PENDULUM_ZONE,
    }
)


def _holds(condition: Condition, way: Start) -> bool:
    match condition:
        case Either(options=options):
            return any(all(_holds(each, way) for each in option) for option in options)
        case During(phases=phases, whose=whose, nth=None, since=None):
            is_now = condition.edge is None or (condition.edge is Edge.START and way is Start.ACTIVATION)
            return is_now and whose is not Player.OPPONENT and not _MAIN.isdisjoint(phases)
        case Happens(actions=actions, would=False) | Happened(actions=actions):
            return is_own_activation(condition) or (
                way is Start.NORMAL_SUMMON and any(map(_is_plain_summon, actions))
            )
        case Exists(cards=cards):
            return _is_none(cards, way)
        case Fits(cards=cards, traits=(At(places=places),)):
            return cards.is_this and not cards.traits and _is_at({place.zone for place in places}, way)
    return isinstance(condition, QuickEffect | InDamageStep) or _is_out_of_battle(condition)


def _is_plain_summon(action: Action) -> bool:
    is_normal = action.verb is Verb.SUMMON and (not action.methods or Method.NORMAL in action.methods)
    is_plain = not (action.by or action.using or action.to or action.manners or action.becoming)
    return is_normal and is_plain and action.cards is not None and action.cards.is_this


def _is_none(cards: Cards, way: Start) -> bool:
    """An empty field has none of anything but the card itself."""
    if (
        not cards.count
        or cards.count.most != 0
        or not cards.zones.isdisjoint({Zone.HAND, Zone.DECK, Zone.EXTRA_DECK})
    ):
        return False
    is_elsewhere = all(place.whose is Player.OPPONENT or not place.zone.is_on_field for place in cards.places)
    return way in (Start.HAND, Start.ACTIVATION) or is_elsewhere or Is(state=State.OTHER) in cards.traits
