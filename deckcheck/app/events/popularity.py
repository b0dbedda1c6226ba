"""The most played cards of an event."""

from collections.abc import Sequence
from typing import NamedTuple

from deckcheck.core.card import Card
from deckcheck.core.deck import Deck, Section


class Popularity(NamedTuple):
    card: Card
    decks: int
    share: float
    """Of the decks that could be read."""
    main: int
    extra: int
    side: int

    @property
    def average(self) -> float:
        """Copies, in the decks that play it."""
        return (self.main + self.extra + self.side) / self.decks


def most_played(decks: Sequence[Deck]) -> list[Popularity]:
    """By decks, then by copies, then in order of first sight."""
    import pandas as pd

    numbers: dict[Card, int] = {}
    rows = [
        (
            numbers.setdefault(entry.card, len(numbers)),
            at,
            *(entry.copies * (section is each) for each in Section),
        )
        for at, deck in enumerate(decks)
        for section in Section
        for entry in deck.entries(section)
    ]
    sections = [section.value for section in Section]
    by_card = pd.DataFrame(rows, columns=["card", "deck", *sections]).groupby("card")
    table = (
        by_card[sections].sum().assign(copies=lambda sums: sums.sum(axis=1), decks=by_card["deck"].nunique())
    )
    table = table.sort_values(["decks", "copies"], ascending=False, kind="stable")
    cards = list(numbers)
    return [
        Popularity(cards[number], playing, playing / len(decks), main, extra, side)
        for number, main, extra, side, _, playing in table.itertuples()
    ]
