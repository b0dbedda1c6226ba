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
    Step,
    Verb,
    Which,
    Zone,
)

_MOVES = frozenset(
    {
        Verb.ADD,
        Verb.BANISH,
        Verb.EQUIP,
        Verb.EXCAVATE,
        Verb.PLACE,
        Verb.SEND,
        Verb.SET,
        Verb.SUMMON,
        Verb.TAKE_CONTROL,
    }
)
_RANDOM = Is(state=State.RANDOM)


class Doing(NamedTuple):
    effect: Effect
    parent: Effect | None
    """The effect of which `effect` is a bullet."""
    step: Step
    action: Action
    """The step itself, or what it pays or allows."""
    objects: tuple[Cards, ...]
    """The action's cards, but for those that the effect has already taken from where they were."""

    @property
    def outermost(self) -> Effect:
        return self.parent or self.effect

    @property
    def is_yours(self) -> bool:
        return self.action.player not in (Player.OPPONENT, Player.THEY)

    def goes_to(self, zone: Zone) -> bool:
        return any(place.zone is zone for place in self.action.to)

    def chosen_from_deck(self) -> list[Cards]:
        """Not off the top, not at random, and not from the opponent's."""
        return [
            cards
            for cards in self.objects
            if any(map(self._is_your_deck, cards.places))
            and not cards.is_this
            and _RANDOM not in cards.traits
        ]

    def _is_your_deck(self, place: Place) -> bool:
        is_yours = place.whose is Player.YOU or (self.is_yours and place.whose is not Player.OPPONENT)
        return place.zone is Zone.DECK and not place.spot and is_yours

    def on_opponents_field(self) -> list[Cards]:
        """The objects that may be there."""
        return [
            cards for cards in self.objects if cards.which is not Which.THIS and self._may_be_theirs(cards)
        ]

    def _may_be_theirs(self, cards: Cards) -> bool:
        if cards.places:
            return any(place.zone.is_on_field and place.whose is not Player.YOU for place in cards.places)
        if cards.whose:
            return cards.whose is not Player.YOU
        return self.action.verb in (Verb.DESTROY, Verb.NEGATE) and not cards.which


def usable_effects(reading: Reading) -> Iterator[tuple[Effect, Effect | None]]:
    """Each effect and its parent, but for bullets that only list what an effect answers."""
    for effect in reading.effects:
        yield effect, None
        if effect.bullets and all(does.actions for each in effect.conditions for does in each.find(Does)):
            yield from ((each, effect) for bullet in effect.bullets for each in bullet.effects)


def doings(reading: Reading) -> Iterator[Doing]:
    for effect, parent in usable_effects(reading):
        steps = effect.cost + effect.steps
        moved: set[int] = set()
        for at, step in enumerate(steps):
            for action in step.actions if isinstance(step, Must | Permit | Only) else (step,):
                for each in (*action.paying, action) if isinstance(action, Action) else ():
                    groups = each.cards.groups if each.cards else ()
                    yield Doing(
                        effect, parent, step, each, tuple([it for it in groups if id(it) not in moved])
                    )
            if isinstance(step, Action) and step.verb in _MOVES and step.cards and not step.cards.is_part:
                moved.update(() if _has_alternative(steps[at + 1 : at + 2]) else map(id, step.cards.groups))


def _has_alternative(following: tuple[Step, ...]) -> bool:
    return any(step.instead or step.joiner in (Joiner.OR, Joiner.OTHERWISE) for step in following)
