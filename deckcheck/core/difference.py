"""What changed from one deck to another."""

from typing import NamedTuple

from deckcheck.core.card import Card
from deckcheck.core.deck import Deck, Section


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


class Revised(NamedTuple):
    """A column that describes a card differently in the two decks, in a game with no card database."""

    card: Card
    column: str
    before: str
    after: str


def revised_details(before: Deck, after: Deck) -> list[Revised]:
    """A column that one of the decks lacks altogether is no difference."""
    old, new = _details(before), _details(after)
    changes = (
        Revised(card, column, *(" / ".join(sorted(each[column].get(card, ()))) for each in (old, new)))
        for card in after.copies() & before.copies()
        for column in new
        if column in old
    )
    return [change for change in changes if change.before != change.after]


def _details(deck: Deck) -> dict[str, dict[Card, set[str]]]:
    """By column. Two rows of one card may differ, as in rarity."""
    details: dict[str, dict[Card, set[str]]] = {}
    for entry in deck.entries():
        for column, text in entry.card.columns.items():
            details.setdefault(column, {}).setdefault(entry.card, set()).add(text)
    return details
