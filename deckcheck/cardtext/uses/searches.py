"""What a card can add from the Deck, and whether it can do so from an opening hand."""

from collections.abc import Iterator

from deckcheck.cardtext.pieces import (
    Cards,
    Compare,
    Measures,
    Phrase,
    Reading,
    Trait,
    Verb,
    Zone,
    is_collective,
)
from deckcheck.cardtext.uses.doings import Doing, doings
from deckcheck.cardtext.uses.opening import Start, can_chain, start


class Search(Phrase):
    """Its span is that of the sentence."""

    traits: tuple[Trait, ...]
    """Of the card that it adds."""
    start: Start | None = None
    """How the card alone sets it off in its owner's first turn, if it can."""
    chains: bool = True
    """Other searches, and a Normal Summon, can come before and after it."""


def is_search(doing: Doing) -> bool:
    return doing.action.verb is Verb.ADD and doing.goes_to(Zone.HAND) and bool(doing.chosen_from_deck())


def searches(reading: Reading) -> list[Search]:
    return [
        Search(
            span=reading.sentence(doing.step.span),
            traits=tuple(_of_one_card(cards)),
            start=start(reading, doing),
            chains=can_chain(reading, doing),
        )
        for doing in doings(reading)
        if is_search(doing)
        for cards in doing.chosen_from_deck()
    ]


def _of_one_card(cards: Cards) -> Iterator[Trait]:
    is_several = cards.count is not None and cards.count.most != 1
    for trait in cards.traits:
        if isinstance(trait, Measures) and trait.total:
            if trait.compare in (Compare.EQUAL, Compare.AT_MOST):
                yield trait.but(total=False, compare=Compare.AT_MOST)
        elif not (is_several and is_collective(trait)):
            yield trait
