"""A field's archetypes and their shares, and the cards that it plays."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import NamedTuple

from deckcheck.core.card import Card
from deckcheck.core.deck import Deck, Section
from deckcheck.core.errors import InputError
from deckcheck.core.message import Message
from deckcheck.core.phrases import did_you_mean, quoted
from deckcheck.core.text import fold


class NamedDeck(NamedTuple):
    deck: Deck
    archetypes: Sequence[str]
    """The chief one first."""


class Usage(NamedTuple):
    card: Card
    decks: int
    share: float
    average: float
    """Copies, in the decks that play it."""


@dataclass(frozen=True)
class DeckGroup:
    """The decks of one chief archetype, or all of them."""

    name: str
    """Empty for all of them, and for those that have none."""
    played: Sequence[NamedDeck]
    share: float

    def most_played(self, section: Section) -> list[Usage]:
        """By decks, then by copies, then by name."""
        decks: Counter[Card] = Counter()
        copies: Counter[Card] = Counter()
        for deck, _ in self.played:
            decks.update((own := deck.copies(section)).keys())
            copies.update(own)
        cards = sorted(decks, key=lambda card: (-decks[card], -copies[card], card.reference))
        return [
            Usage(card, decks[card], decks[card] / len(self.played), copies[card] / decks[card])
            for card in cards
        ]

    @cached_property
    def partners(self) -> list[tuple[str, int]]:
        """The archetypes played beside it, with their decks."""
        return Counter(name for each in self.played for name in each.archetypes[1:]).most_common()


class Field(NamedTuple):
    whole: DeckGroup
    archetypes: Sequence[DeckGroup]
    """The largest first, and last the decks that have none."""

    def named(self, archetype: str) -> DeckGroup:
        for group in self.archetypes:
            if fold(group.name) == fold(archetype):
                return group
        problem = Message("No deck's chief archetype is {name}.", name=quoted(archetype))
        raise InputError(problem, did_you_mean(archetype, (group.name for group in self.archetypes)))


def as_counted(given: str, by_cards: Sequence[str]) -> Sequence[str]:
    """The player's name for their deck, unless it only strings its archetypes together: `Despia Branded`."""
    named = [name for name in by_cards if fold(name) in fold(given)]
    if len(fold(given)) == len(fold("".join(named))):
        return named or ([given] if given else by_cards)
    return [given]


def field_of(played: Sequence[NamedDeck]) -> Field:
    """However players spell an archetype, it is one, under its commonest spelling."""
    by_name: dict[str, list[NamedDeck]] = {}
    for each in played:
        by_name.setdefault(fold(chief := _chief(each)) or chief, []).append(each)
    groups = [
        DeckGroup(Counter(map(_chief, decks)).most_common(1)[0][0], decks, len(decks) / len(played))
        for decks in by_name.values()
    ]
    groups.sort(key=lambda group: (not group.name, -group.share, group.name))
    return Field(DeckGroup("", played, 1), groups)


def _chief(played: NamedDeck) -> str:
    return next(iter(played.archetypes), "")
