"""What a card can do itself, as against what its text only mentions."""

from collections.abc import Iterator
from typing import NamedTuple

from deckcheck.cardtext.pieces import (
    Action,
    Cards,
    Does,
    Effect,
    Is,
    Must,
    Only,
    Permit,
    Player,
    Reading,
    State,
    Which,
    Zone,
)


class Doing(NamedTuple):
    effect: Effect
    action: Action
    parent: Effect | None
    """The effect of which `effect` is a bullet."""

    @property
    def is_yours(self) -> bool:
        return self.action.player not in (Player.OPPONENT, Player.THEY)

    @property
    def objects(self) -> tuple[Cards, ...]:
        return self.action.cards.groups if self.action.cards else ()

    def chosen_from_deck(self) -> Iterator[Cards]:
        """Not off the top, not at random, and not from the opponent's."""
        for cards in self.objects if self.is_yours else ():
            in_deck = any(
                place.zone is Zone.DECK and not place.spot and place.whose is not Player.OPPONENT
                for place in cards.places
            )
            if in_deck and cards.which is not Which.THIS and not self._is_unchosen(cards):
                yield cards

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
        for step in (*effect.cost, *effect.steps):
            for action in step.actions if isinstance(step, Must | Permit | Only) else (step,):
                if isinstance(action, Action):
                    yield Doing(effect, action, parent)
                    yield from (Doing(effect, payment, parent) for payment in action.paying)
