"""What changed from one deck to another."""

from typing import NamedTuple

from deckcheck.card import Card
from deckcheck.deck import Deck, Section


class Change(NamedTuple):
    """The copies of a card in one section, where the two decks differ."""

    section: Section
    card: Card
    before: int
    after: int

    @property
    def copies(self) -> int:
        """Negative for copies taken out."""
        return self.after - self.before


def difference(before: Deck, after: Deck) -> list[Change]:
    """By section, with what left before what came. Order, artworks and languages make no difference."""
    changes: list[Change] = []
    for section in Section:
        old, new = before.copies(section), after.copies(section)
        changes += [Change(section, card, old[card], new[card]) for card in (*(old - new), *(new - old))]
    return changes
