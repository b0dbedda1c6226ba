"""Which habits a card punishes, and in which turn order, as its text tells."""

from collections.abc import Iterable, Iterator
from functools import lru_cache
from typing import NamedTuple

from deckcheck.cardtext.pieces import (
    Action,
    Aspect,
    Cards,
    Effect,
    EffectKind,
    Happens,
    Has,
    Lock,
    Method,
    Modal,
    Only,
    Player,
    Reading,
    Stat,
    Verb,
    Zone,
)
from deckcheck.cardtext.uses import tactics
from deckcheck.cardtext.uses.doings import Doing, doings
from deckcheck.catalog import Catalog
from deckcheck.core.card import Card, Kind
from deckcheck.core.deck import Going
from deckcheck.siding.field.habits import Habit, reading_of

STAPLES = frozenset({"handtrap", "breaker"})
_SECOND_BEST = 0.6
"""What is left of a card that can be used in the turn order for which it was not made."""
_VAGUE = frozenset({Habit.MONSTER_EFFECTS, Habit.SUMMONS})
"""They say little of a card that is aimed at something else too."""
_SUMMONS_FROM = {
    Zone.HAND: Habit.SUMMONS_FROM_HAND,
    Zone.GRAVEYARD: Habit.SUMMONS_FROM_GRAVEYARD,
    Zone.EXTRA_DECK: Habit.EXTRA_DECK,
}


class CounterCard(NamedTuple):
    habits: frozenset[Habit]
    first: float = 1
    second: float = 1

    def fit(self, going: Going) -> float:
        """From 0 to 1."""
        return self.first if going is Going.FIRST else self.second


@lru_cache(maxsize=4096)
def answer_of(card: Card, catalog: Catalog) -> CounterCard:
    reading, roles = reading_of(card, catalog), catalog.roles(card)
    removed = {habit for doing in doings(reading) for habit in _by_removing(doing)}
    stopped = {habit for effect in reading.effects for habit in _by_stopping(reading, effect)}
    habits = frozenset((removed | stopped) - _VAGUE or removed | stopped)
    if "handtrap" in roles:
        return CounterCard(habits, first=_SECOND_BEST if _can_hold_a_board(reading) else 0)
    if "breaker" in roles or (card.kind is not Kind.TRAP and Habit.BACKROW in removed):
        return CounterCard(habits, first=_SECOND_BEST if "quick-play" in card.types else 0)
    if card.kind is Kind.TRAP or "continuous" in card.types:
        return CounterCard(habits, second=0)
    return CounterCard(habits, second=_SECOND_BEST if habits else 1)


def _can_hold_a_board(reading: Reading) -> bool:
    """Not if it needs your field empty, or would clear it. A Trap can be Set."""
    if reading.card.kind is Kind.TRAP:
        return True
    for effect in reading.effects:
        for cards in (each for condition in effect.conditions for each in condition.find(Cards)):
            if cards.count and cards.count.most == 0 and any(zone.is_on_field for zone in cards.zones):
                return False
    return not any(
        doing.action.verb is Verb.TRIBUTE and doing.on_opponents_field() for doing in doings(reading)
    )


def _by_removing(doing: Doing) -> Iterator[Habit]:
    action = doing.action
    if Zone.GRAVEYARD in doing.effect.used_from:
        return
    if action.verb is Verb.BANISH and action.instead:
        yield Habit.GRAVEYARD
    for cards in doing.objects if action.verb in tactics.REMOVING else ():
        if any(place.zone is Zone.GRAVEYARD and place.whose is not Player.YOU for place in cards.places):
            yield Habit.LIGHT_AND_DARK if _values(cards) & {"LIGHT", "DARK"} else Habit.GRAVEYARD
    is_hindered = action.verb in (*tactics.REMOVING, Verb.NEGATE, Verb.TAKE_CONTROL, Verb.TRIBUTE)
    if action.player is Player.OPPONENT and action.verb is Verb.BANISH:
        yield from (Habit.BACKROW, Habit.EXTRA_DECK)
    is_answer = any(isinstance(each, Happens) for each in doing.outermost.conditions)
    if (is_hindered or action.verb is Verb.CHANGE_POSITION) and not (is_answer or action.when):
        yield from map(_aimed_at, doing.on_opponents_field())


def _aimed_at(cards: Cards) -> Habit:
    kinds = _values(cards)
    if "monster" not in kinds and kinds & {"spell", "trap"}:
        return Habit.BACKROW if "trap" in kinds else Habit.SPELLS
    return Habit.MONSTER_EFFECTS


def _by_stopping(reading: Reading, effect: Effect) -> Iterator[Habit]:
    for each in effect.with_bullets():
        for step in each.steps:
            if isinstance(step, Lock | Only) and Zone.GRAVEYARD not in each.used_from:
                yield from _of_lock(step, each)
        awaited = [action for condition in each.conditions for action in condition.find(Action)]
        is_answer = Zone.HAND in effect.used_from or reading.card.kind is not Kind.MONSTER
        for action in awaited if is_answer and Zone.GRAVEYARD not in each.used_from else ():
            is_theirs = action.player is Player.OPPONENT or (not action.player and not action.is_of_this)
            if is_theirs and action.verb is Verb.ACTIVATE and reading.card.kind is Kind.SPELL:
                yield Habit.HAND_TRAPS
            elif is_theirs and each is effect and effect.bullets and _negates(effect):
                listed = (step for bullet in effect.bullets for it in bullet.effects for step in it.steps)
                yield from _of_actions(step for step in listed if isinstance(step, Action))
            elif is_theirs:
                yield from _of_actions([action])


def _negates(effect: Effect) -> bool:
    return any(isinstance(step, Action) and step.verb is Verb.NEGATE for step in effect.steps)


def _of_lock(lock: Modal, effect: Effect) -> Iterator[Habit]:
    binding = [
        action
        for action in lock.actions
        if action.player is not Player.YOU
        and not action.answering
        and (action.verb is Verb.CONTROL or not action.is_of_this)
        and (action.player or action.verb is not Verb.ACTIVATE or effect.kind is EffectKind.CONTINUOUS)
    ]
    declared = (step.stats for step in effect.find(Action) if step.verb is Verb.DECLARE)
    if binding and any(Stat.TYPE in stats for stats in declared):
        yield Habit.ONE_KIND
    else:
        yield from _of_actions(binding)


def _of_actions(actions: Iterable[Action]) -> Iterator[Habit]:
    """The habit of a deck that does these."""
    for action in actions:
        groups = action.cards.groups if action.cards else ()
        zones = {zone for cards in groups for zone in cards.zones}
        kinds = {value for cards in groups for value in _values(cards)}
        if action.verb is Verb.SUMMON:
            yield from _of_summon(action, zones, kinds)
        elif Zone.GRAVEYARD in zones:
            yield Habit.GRAVEYARD
        elif action.verb is Verb.ADD and Zone.DECK in zones:
            yield Habit.SEARCHES
        elif action.verb is Verb.BANISH:
            yield Habit.BANISHES
        elif action.verb is Verb.CONTROL:
            yield Habit.SUMMONS
        elif action.verb is Verb.ACTIVATE and any(cards.aspect is not Aspect.ATTACK for cards in groups):
            alone = {"spell": Habit.SPELLS, "trap": Habit.BACKROW}
            yield alone.get(kinds.pop(), Habit.MONSTER_EFFECTS) if len(kinds) == 1 else Habit.MONSTER_EFFECTS


def _of_summon(action: Action, zones: set[Zone], kinds: set[str]) -> Iterator[Habit]:
    if kinds & {"link"} and not kinds & {"fusion", "synchro", "xyz"}:
        yield Habit.LINKS
    elif {Method.FUSION, Method.SYNCHRO, Method.XYZ} & set(action.methods):
        yield Habit.EXTRA_DECK
    elif "token" not in kinds:
        yield from [habit for zone, habit in _SUMMONS_FROM.items() if zone in zones] or [Habit.SUMMONS]


def _values(cards: Cards) -> set[str]:
    return {has.value for has in cards.find(Has)}
