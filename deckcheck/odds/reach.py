"""Which cards of an opening hand lead to a card, through any chain of searches."""

from collections.abc import Collection
from typing import NamedTuple

from deckcheck.core.card import Card
from deckcheck.core.deck import Deck
from deckcheck.odds.conditions import Cards


class Fetch(NamedTuple):
    searcher: Card
    target: Card
    summons: int
    """The Normal Summons that it takes."""
    chains: bool


class Searches:
    """Those that a deck's cards carry out by themselves from the hand, however the deck is sided."""

    def __init__(self, deck: Deck) -> None:
        from deckcheck.cardtext import Start

        cards = main_and_side(deck)
        self.steps = [
            Fetch(card, found.target, int(found.start == Start.NORMAL_SUMMON), found.chains)
            for card in cards
            for found in (deck.catalog.finds(card, cards) if deck.catalog else ())
            if found.start and found.is_sure and found.target != card
        ]

    def reaching(self, wanted: Cards, main: Collection[Card]) -> Cards:
        """The wanted cards, and those that fetch one from this Main Deck with one Normal Summon at most."""
        steps = [step for step in self.steps if step.target in main]
        summons = dict.fromkeys(wanted, 0)
        is_growing = True
        while is_growing:
            is_growing = False
            for searcher, target, needed, chains in steps:
                if chains and target in summons and summons[target] + needed < summons.get(searcher, 2):
                    summons[searcher], is_growing = summons[target] + needed, True
        return frozenset(summons).union(step.searcher for step in steps if step.target in wanted)

    def links(self, wanted: Cards) -> Cards:
        """The cards whose presence in the Main Deck may change what reaches those wanted."""
        targets = {step.target for step in self.steps}
        return self.reaching(wanted, targets) & targets


def main_and_side(deck: Deck) -> list[Card]:
    """The cards that a hand may hold, before or after siding."""
    entries = deck.main + deck.side
    return list({entry.card: None for entry in entries if not entry.card.is_extra_deck_monster})
