"""What a card can do itself, as against what its text only mentions."""

from collections.abc import Iterator
from typing import NamedTuple

from deckcheck.cardtext.pieces import (
    Action,
    Cards,
    Does,
    Effect,
    Is,
    Joiner,
    Must,
    Only,
    Permit,
    Place,
    Player,
    Reading,
    State,
    Verb,
    Which,
    Zone,
)

_MOVES = frozenset(
    {Verb.ADD, Verb.BANISH, Verb.EXCAVATE, Verb.SEND, Verb.SUMMON, Verb.SET, Verb.PLACE, Verb.EQUIP}
)


class Doing(NamedTuple):
    effect: Effect
    parent: Effect | None
    """The effect of which `effect` is a bullet."""
    action: Action
    objects: tuple[Cards, ...]
    """The action's cards, but for those that the effect has already taken from where they were."""

    @property
    def is_yours(self) -> bool:
        return self.action.player not in (Player.OPPONENT, Player.THEY)

    def chosen_from_deck(self) -> Iterator[Cards]:
        """Not off the top, not at random, and not from the opponent's."""
        for cards in self.objects:
            in_deck = any(
                place.zone is Zone.DECK and not place.spot and self._is_yours(place) for place in cards.places
            )
            if in_deck and cards.which is not Which.THIS and not self._is_unchosen(cards):
                yield cards

    def _is_yours(self, place: Place) -> bool:
        return place.whose is Player.YOU or (self.is_yours and place.whose is not Player.OPPONENT)

    def _is_unchosen(self, cards: Cards) -> bool:
        return any(isinstance(trait, Is) and trait.state is State.RANDOM for trait in cards.traits)

    def goes_to(self, zone: Zone) -> bool:
        return any(place.zone is zone for place in self.action.to)


def usable_effects(reading: Reading) -> Iterator[tuple[Effect, Effect | None]]:
    """Each effect and its parent, but for bullets that only list what an effect answers."""
    for effect in reading.effects:
        yield effect, None
        if effect.bullets and not any(
            does.actions == () for each in effect.conditions for does in each.find(Does)
        ):
            yield from ((each, effect) for bullet in effect.bullets for each in bullet.effects)


def doings(reading: Reading) -> Iterator[Doing]:
    for effect, parent in usable_effects(reading):
        steps = (*effect.cost, *effect.steps)
        moved: list[Cards] = []
        for step, following in zip(steps, (*steps[1:], None), strict=False):
            for action in step.actions if isinstance(step, Must | Permit | Only) else (step,):
                if isinstance(action, Action):
                    for each in (*action.paying, action):
                        yield Doing(effect, parent, each, _unmoved(each, moved))
            if (
                isinstance(step, Action)
                and step.verb in _MOVES
                and step.cards
                and not (step.cards.which and step.cards.count)
            ):
                is_alternative = following and (
                    following.instead or following.joiner in (Joiner.OR, Joiner.OTHERWISE)
                )
                moved += () if is_alternative else step.cards.groups


def _unmoved(action: Action, moved: list[Cards]) -> tuple[Cards, ...]:
    groups = action.cards.groups if action.cards else ()
    return tuple([group for group in groups if not any(group is gone for gone in moved)])
