"""What a draw or search effect does to the Deck, read from its script."""

from typing import NamedTuple

from deckcheck.duel.state.conditions import Exists, FirstAction
from deckcheck.duel.state.effects import Effect, EffectType, Pick, Selector, Sight, Step, Who
from deckcheck.duel.state.script import Script
from deckcheck.duel.steps.life import PayLife
from deckcheck.duel.steps.moving import AddToHand, Draw, Excavate
from deckcheck.duel.terms import Place


class Dig(NamedTuple):
    """One way to use a card that brings others from the Deck to the hand."""

    effect: Effect
    draws: int
    excavates: int
    """Cards looked at, of which one is kept."""
    searches: tuple[Selector, ...]
    deck_cost: int
    """Cards that leave the top of the Deck first."""
    extra_cost: int
    """Extra Deck cards that it costs."""
    deck_needed: int
    """The smallest Deck with which it can be played, and survived."""
    is_plain: bool
    """It is a card's activation, and the fields above are all that it needs."""
    is_first: bool
    """It must be the first action of its phase."""


def digs_of(script: Script) -> list[Dig]:
    """The script's ways to draw, excavate or search, the deepest first."""
    digs = [dig for dig in map(_dig, script.activated) if dig.draws or dig.excavates or dig.searches]
    return sorted(digs, key=lambda dig: -(dig.draws + dig.excavates))


def _dig(effect: Effect) -> Dig:
    own = [step for step in effect.steps if step.player is not Who.OPPONENT]
    draws = sum(step.count for step in own if isinstance(step, Draw) and isinstance(step.count, int))
    excavates = sum(step.count for step in own if isinstance(step, Excavate))
    searches = [step.cards for step in own if isinstance(step, AddToHand)]
    from_top = [step for step in effect.cost if _takes_from(step, Place.DECK) and _picks_top(step)]
    from_extra = [step for step in effect.cost if _takes_from(step, Place.EXTRA_DECK)]
    required = [condition.cards for condition in effect.conditions if isinstance(condition, Exists)]
    deck_sizes = [cards for cards in required if _is_any_card_of(cards, Place.DECK)]
    other_costs = [step for step in effect.cost if step not in from_top + from_extra]
    return Dig(
        effect=effect,
        draws=draws,
        excavates=excavates,
        searches=tuple(cards for cards in searches if Place.DECK in cards.places),
        deck_cost=_total(from_top),
        extra_cost=_total(from_extra),
        deck_needed=max([_total(from_top) + draws + excavates, *(cards.count.least for cards in deck_sizes)]),
        is_plain=effect.type is EffectType.ACTIVATION
        and not (effect.when or effect.targets)
        and all(isinstance(step, PayLife) for step in other_costs)
        and len(deck_sizes) == len(required),
        is_first=any(effect.find(FirstAction)),
    )


def _takes_from(step: Step, place: Place) -> bool:
    return _is_any_card_of(step.cards, place)


def _picks_top(step: Step) -> bool:
    return step.cards.pick is Pick.TOP


def _is_any_card_of(cards: Selector, place: Place) -> bool:
    is_described = cards.sight is not Sight.BACK
    return cards.places == (place,) and cards.whose is Who.YOU and not is_described


def _total(steps: list[Step]) -> int:
    return sum(step.cards.count.least for step in steps)
