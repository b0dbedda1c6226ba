"""A deck's cards, counted once for all the rules."""

from collections.abc import Iterator, Sequence

from deckcheck.card import EXTRA_DECK_TYPES, Card, Kind
from deckcheck.deck import Deck, Section
from deckcheck.legality.banlist import Key
from deckcheck.text import counted

_NO_NUMBER = 0
"""The passcode that exporters give to every card that they cannot name."""


class Tally:
    """Copies are summed over sections, artworks, languages and rows."""

    def __init__(self, deck: Deck) -> None:
        self.deck = deck
        self.cards: dict[Key, Card] = {}
        self.copies: dict[Key, int] = {}
        self.sizes: dict[Section, int] = {}
        self._by_section: dict[Section, dict[Key, int]] = {}
        cards, copies = self.cards, self.copies
        for section, entries in zip(Section, (deck.main, deck.extra, deck.side), strict=True):
            here: dict[Key, int] = {}
            for card, count, _, _, _ in entries:
                key = card.key
                cards[key] = card
                here[key] = here.get(key, 0) + count
                copies[key] = copies.get(key, 0) + count
            self._by_section[section] = here
            self.sizes[section] = sum(here.values())
        unknown = Kind.UNKNOWN
        self.unknown = [card for card in cards.values() if card.kind is unknown]
        self.unplaced = sum(entry.copies for entry in deck.main if not entry.is_placed) if self.unknown else 0

    def misplaced(self) -> Iterator[tuple[Card, Section]]:
        """The Extra Deck monsters in the Main Deck, and the other cards in the Extra Deck."""
        for section, is_for_others in ((Section.MAIN, True), (Section.EXTRA, False)):
            for card in map(self.cards.__getitem__, self._by_section[section]):
                if (
                    EXTRA_DECK_TYPES.isdisjoint(card.types) is not is_for_others
                    and card.is_known
                    and card.playable
                ):
                    yield card, section

    def over(self, limit: int) -> Iterator[tuple[tuple[Card, ...], int]]:
        """Each name with more than `limit` copies: the cards that bear it, and their total."""
        groups: dict[str, list[Card]] = {}
        for key, card in self.cards.items():
            if card.shared_name:
                groups.setdefault(card.shared_name, []).append(card)
            elif self.copies[key] > limit and key != _NO_NUMBER:
                yield (card,), self.copies[key]
        for cards in groups.values():
            if (found := sum(self.copies[card.key] for card in cards)) > limit:
                yield tuple(cards), found

    def spread(self, cards: Sequence[Card]) -> str:
        """`3 copies (1 Main, 2 Side)`."""
        counts = {
            section: count
            for section, here in self._by_section.items()
            if (count := sum([here.get(card.key, 0) for card in cards]))
        }
        places = ", ".join([f"{count} {section.capitalize()}" for section, count in counts.items()])
        return f"{counted(sum(counts.values()), 'copy', 'copies')} ({places})"
