"""Whether one card of an opening hand can carry out a search by itself. In doubt, it cannot."""

from dataclasses import dataclass
from enum import StrEnum, auto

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
from deckcheck.cardtext.uses.doings import Doing
from deckcheck.core.card import Kind

_HIGHEST_WITHOUT_TRIBUTE = 4
_STARTING_LIFE = 8000
_MAIN = frozenset({Phase.TURN, Phase.MAIN, Phase.MAIN_1})
_NEED_NO_CARD = frozenset({Verb.DAMAGE, Verb.DRAW, Verb.GAIN_LIFE, Verb.LOSE_LIFE, Verb.PAY_LIFE, Verb.SKIP})
_INDEPENDENT = frozenset({Joiner.OR, Joiner.ALSO, Joiner.BUT, Joiner.AFTER_THAT})
_RULES_ON_CARD = frozenset({EffectKind.RESTRICTION, EffectKind.SUMMONING_CONDITION})
_THEIR_TOP_CARD = Place(zone=Zone.DECK, whose=Player.OPPONENT, spot=Spot.TOP)


class Start(StrEnum):
    ACTIVATION = auto()
    """Of a Spell."""
    FACE_UP = auto()
    """An effect of a Continuous or Field Spell, or a Pendulum Effect, once the card is activated."""
    HAND = auto()
    NORMAL_SUMMON = auto()
    """On or after its own, with no Tribute."""


def start(reading: Reading, doing: Doing) -> Start | None:
    if not _is_understood(reading, doing) or (doing.parent and not _is_free_choice(doing.parent)):
        return None
    return next((way for way in _ways(reading, doing.outermost) if _LoneCard(way).can_search(doing)), None)


def can_chain(reading: Reading, doing: Doing) -> bool:
    """Not if it wants nothing to have been played, or locks what the rest of a chain would do."""
    effects = [doing.effect, doing.outermost]
    if any(_wants_fresh_turn(each) for effect in effects for each in flattened(effect.conditions)):
        return False
    effects += [each for each in reading.effects if each.kind is EffectKind.RESTRICTION]
    locks = [step for effect in effects for step in effect.steps if isinstance(step, Lock | Only)]
    return not any(_stops_chain(action) for lock in locks for action in lock.actions)


def _wants_fresh_turn(condition: Condition) -> bool:
    return isinstance(condition, Exists) or (isinstance(condition, During) and condition.edge is Edge.START)


def _stops_chain(action: Action) -> bool:
    if action.player is Player.OPPONENT or action.answering or Manner.AS_MATERIAL in action.manners:
        return False
    return action.may_be_normal_summon or action.verb in (Verb.ACTIVATE, Verb.ADD, Verb.USE)


def _is_understood(reading: Reading, doing: Doing) -> bool:
    """All that bears on the search is. Another bullet of the same choice does not."""
    others = [
        each for bullet in doing.outermost.bullets for each in bullet.effects if each is not doing.effect
    ]
    unread = set(doing.outermost.unread).difference(*(each.unread for each in others if doing.parent))
    return not unread and not any(each.unread for each in reading.effects if each.kind in _RULES_ON_CARD)


def _is_free_choice(parent: Effect) -> bool:
    """Its player picks a bullet, and nothing else decides which."""
    listed = [step for step in parent.cost + parent.steps if step.cards and step.cards.which is Which.LISTED]
    if not listed or any(bullet.label for bullet in parent.bullets):
        return False
    offer = listed[0]
    is_offered = isinstance(offer, Action) and offer.verb in (Verb.ACTIVATE, Verb.APPLY)
    return is_offered and not offer.when and not offer.period


def _ways(reading: Reading, effect: Effect) -> list[Start]:
    card = reading.card
    if not effect.kind.is_activated or card.is_extra_deck_monster:
        return []
    if effect.is_pendulum or (card.kind is Kind.SPELL and "equip" not in card.types):
        if effect.kind is EffectKind.ACTIVATION:
            return [Start.ACTIVATION]
        activations = [each for each in reading.effects if each.kind is EffectKind.ACTIVATION]
        is_free = all(each.optional or _LoneCard(Start.ACTIVATION).can_use(each) for each in activations)
        return [Start.FACE_UP] if is_free and any(zone.is_on_field for zone in effect.used_from) else []
    ways = [Start.HAND] if card.kind is Kind.MONSTER and Zone.HAND in effect.used_from else []
    needs_no_tribute = card.level is not None and card.level <= _HIGHEST_WITHOUT_TRIBUTE
    if Zone.FIELD in effect.used_from and needs_no_tribute and reading.can_be_normal_summoned:
        ways.append(Start.NORMAL_SUMMON)
    return ways


@dataclass(frozen=True, slots=True)
class _LoneCard:
    """In its owner's first Main Phase, with nothing else in play."""

    way: Start

    def can_use(self, effect: Effect) -> bool:
        return self._can_activate(effect) and all(map(self._can_follow, effect.steps))

    def can_search(self, doing: Doing) -> bool:
        if (doing.parent and not self.can_use(doing.parent)) or not self._can_activate(doing.effect):
            return False
        steps = doing.effect.steps
        at = next((at for at, step in enumerate(steps) if step is doing.action), None)
        if at is None or not self._takes_one(doing):
            return False
        before = steps[: at - (doing.action.joiner is Joiner.OR)]
        is_ready = all(_chooses(step, doing) or self._can_do(step) for step in before)
        return is_ready and all(map(self._can_follow, steps[at + 1 :]))

    def _can_activate(self, effect: Effect) -> bool:
        can_pay = all(step.optional or self._can_do(step) for step in effect.cost)
        return can_pay and not effect.targets and all(map(self._holds, effect.conditions))

    def _takes_one(self, doing: Doing) -> bool:
        """Of its player's choice. Whether the Deck holds a second card cannot be told here."""
        action = doing.action
        if not action.cards or (action.cards.antecedent or action.cards).all_of or not doing.is_yours:
            return False
        is_one = all(each.count and each.count.least == 1 for each in doing.objects)
        return is_one and action.joiner is not Joiner.OTHERWISE and self._is_now(action)

    def _is_now(self, step: Step) -> bool:
        return not step.is_delayed and all(map(self._holds, step.when))

    def _can_follow(self, step: Step) -> bool:
        """What must be done next has to be possible too, or the effect cannot be activated."""
        if isinstance(step, Requires):
            return self._is_now(step)
        if step.optional or step.when or step.joiner in _INDEPENDENT:
            return True
        if isinstance(step, Action) and step.cards and not step.cards.traits and not step.holder:
            # Any other card of the hand will do.
            return step.verb is Verb.DISCARD or Zone.HAND in step.cards.zones or self._can_do(step)
        return self._can_do(step)

    def _can_do(self, step: Step) -> bool:
        if not isinstance(step, Action):
            return self._is_now(step)
        if step.paying or step.holder or not self._is_now(step):
            return False
        if step.verb in _NEED_NO_CARD:
            return not isinstance(step.amount, int) or step.amount < _STARTING_LIFE
        if not step.cards:
            return False
        if step.cards.which is Which.LISTED or step.cards.places == (_THEIR_TOP_CARD,):
            return True
        return all(self._is_itself(cards, cards.zones) for cards in step.cards.groups)

    def _is_itself(self, cards: Cards, zones: set[Zone]) -> bool:
        if not cards.is_this or cards.traits:
            return False
        if self.way is Start.HAND:
            return not zones or Zone.HAND in zones
        return not zones or any(zone.is_on_field and zone is not Zone.EXTRA_MONSTER_ZONE for zone in zones)

    def _holds(self, condition: Condition) -> bool:
        match condition:
            case Either(options=options):
                return any(all(map(self._holds, option)) for option in options)
            case During(phases=phases, whose=whose, edge=edge, nth=None, since=None):
                is_now = edge is None or (edge is Edge.START and self.way is Start.ACTIVATION)
                return is_now and whose is not Player.OPPONENT and not _MAIN.isdisjoint(phases)
            case Unless(conditions=others):
                return all(
                    isinstance(each, During) and _MAIN.isdisjoint(each.phases) for each in flattened(others)
                )
            case Happens(actions=actions, would=False) | Happened(actions=actions):
                is_summon = self.way is Start.NORMAL_SUMMON and any(map(_is_plain_summon, actions))
                return is_summon or is_own_activation(condition)
            case Exists(cards=cards):
                return self._finds_none(cards)
            case Fits(cards=cards, traits=(At(places=places),)):
                return self._is_itself(cards, {place.zone for place in places})
        return isinstance(condition, QuickEffect | InDamageStep)

    def _finds_none(self, cards: Cards) -> bool:
        if not cards.count or cards.count.most != 0 or any(zone.is_hidden for zone in cards.zones):
            return False
        counts_itself = (
            self.way in (Start.FACE_UP, Start.NORMAL_SUMMON) and Is(state=State.OTHER) not in cards.traits
        )
        is_here = any(place.zone.is_on_field and place.whose is not Player.OPPONENT for place in cards.places)
        return not (counts_itself and is_here)


def _chooses(step: Step, doing: Doing) -> bool:
    """It is the "take 1 card from your Deck" that comes before "add it to your hand"."""
    groups = step.cards.groups if step.cards and not step.when else ()
    return any(cards is searched for cards in groups for searched in doing.objects)


def _is_plain_summon(action: Action) -> bool:
    is_plain = not (action.by or action.using or action.to or action.manners or action.becoming)
    return action.may_be_normal_summon and is_plain and action.is_of_this
