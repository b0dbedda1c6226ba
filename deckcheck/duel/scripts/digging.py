"""What a draw or search effect does to the Deck, read from its script."""

from typing import NamedTuple

from deckcheck.duel.scripts.effects import Do, Effect, EffectType, Pick, Script, Selector, Step, Who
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


def digs_of(script: Script) -> list[Dig]:
    """The script's ways to draw, excavate or search, the deepest first."""
    digs = [dig for dig in map(_dig, script.activated) if dig.draws or dig.excavates or dig.searches]
    return sorted(digs, key=lambda dig: -(dig.draws + dig.excavates))


def _dig(effect: Effect) -> Dig:
    own = [step for step in effect.steps if step.player is not Who.OPPONENT]
    draws = sum(step.count for step in own if step.do is Do.DRAW)
    excavates = sum(step.count for step in own if step.do is Do.EXCAVATE)
    searches = [step.cards for step in own if step.do is Do.ADD_TO_HAND and step.cards]
    from_top = [step for step in effect.cost if _takes_from(step, Place.DECK) and _picks_top(step)]
    from_extra = [step for step in effect.cost if _takes_from(step, Place.EXTRA_DECK)]
    deck_sizes = [cards for cards in effect.condition.cards if _is_any_card_of(cards, Place.DECK)]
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
        and not (effect.when or effect.target)
        and all(step.do is Do.PAY_LIFE for step in other_costs)
        and len(deck_sizes) == len(effect.condition.cards),
    )


def _takes_from(step: Step, place: Place) -> bool:
    return step.cards is not None and _is_any_card_of(step.cards, place)


def _picks_top(step: Step) -> bool:
    return step.cards is not None and step.cards.pick is Pick.TOP


def _is_any_card_of(cards: Selector, place: Place) -> bool:
    is_described = cards.reads_the_face or cards.kinds or cards.any_of
    return cards.places == (place,) and cards.whose is Who.YOU and not is_described


def _total(steps: list[Step]) -> int:
    return sum(step.cards.count.least for step in steps if step.cards)
