"""A deck's cards, counted once for all the rules."""

from collections.abc import Iterator, Sequence
from functools import lru_cache

from deckcheck.core.card import EXTRA_DECK_TYPES, Card, Kind
from deckcheck.core.deck import Deck, Entry, Section
from deckcheck.core.message import Message, Plural
from deckcheck.core.phrases import Joined
from deckcheck.legality.lists.banlist import Key

_SECTIONS = tuple(Section)
_UNKNOWN = Kind.UNKNOWN
_NO_NUMBER = 0
"""The passcode that exporters give to every card that they cannot name."""


class Tally:
    """Copies are summed over sections, artworks, languages and rows."""

    def __init__(self, deck: Deck) -> None:
        self.deck = deck
        self.cards: dict[Key, Card] = {entry.card.key: entry.card for entry in deck.entries()}
        self._by_section = main, extra, side = _copies(deck.main), _copies(deck.extra), _copies(deck.side)
        self.sizes = dict(zip(_SECTIONS, [sum(here.values()) for here in self._by_section], strict=True))
        self.copies = main | extra | side
        for key in (main.keys() & side.keys()) | (extra.keys() & side.keys()) | (main.keys() & extra.keys()):
            self.copies[key] = sum(self.by_section(key))
        self.unknown = [card for card in self.cards.values() if card.kind is _UNKNOWN]
        self.unplaced = sum(entry.copies for entry in deck.main if not entry.is_placed) if self.unknown else 0

    def by_section(self, key: Key) -> tuple[int, int, int]:
        main, extra, side = self._by_section
        return main.get(key, 0), extra.get(key, 0), side.get(key, 0)

    def misplaced(self) -> list[tuple[Card, Section]]:
        """The Extra Deck monsters in the Main Deck, and the other cards in the Extra Deck."""
        main, extra, _ = (map(self.cards.__getitem__, here) for here in self._by_section)
        is_for_main = EXTRA_DECK_TYPES.isdisjoint
        strays = [(card, Section.MAIN) for card in main if not is_for_main(card.types)]
        strays += [(card, Section.EXTRA) for card in extra if is_for_main(card.types)]
        return [(card, section) for card, section in strays if card.is_known and card.playable]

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

    def spread(self, cards: Sequence[Card]) -> Message:
        return spread(*map(sum, zip(*(self.by_section(card.key) for card in cards), strict=True)))


@lru_cache(maxsize=256)
def spread(*by_section: int) -> Message:
    """`3 copies (1 Main, 2 Side)`."""
    counts = zip(_SECTIONS, by_section, strict=True)
    places = [
        Message("{count} {section}", count=count, section=section.short) for section, count in counts if count
    ]
    return Plural(
        "{count:,} copy ({places})",
        "{count:,} copies ({places})",
        sum(by_section),
        places=Joined(", ", places),
    )


def _copies(entries: Sequence[Entry]) -> dict[Key, int]:
    copies = {entry.card.key: entry.copies for entry in entries}
    if len(copies) < len(entries):
        copies = dict.fromkeys(copies, 0)
        for entry in entries:
            copies[entry.card.key] += entry.copies
    return copies
