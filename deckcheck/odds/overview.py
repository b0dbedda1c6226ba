"""What a player first wants to know of an opening hand, from the cards' text and with no goal typed."""

from collections import Counter
from collections.abc import Iterable
from math import comb
from typing import NamedTuple

from deckcheck.core.card import Card
from deckcheck.core.deck import Deck, Going
from deckcheck.legality.rules.skills import dealt
from deckcheck.odds.openings import Spread
from deckcheck.odds.reach import Searches
from deckcheck.odds.terms import ONCE, Terms

_ROLES = ("handtrap", "search", "breaker", "draw")


class CardGroup(NamedTuple):
    cards: tuple[Card, ...]
    spread: Spread


class KeyCard(NamedTuple):
    """A card that others fetch."""

    alone: Spread
    searchers: tuple[Card, ...]
    reached: Spread
    """Of the card and its searchers together."""


class Overview(NamedTuple):
    going: Going
    hand_size: int
    roles: dict[str, CardGroup]
    key_cards: dict[Card, KeyCard]
    """The easiest to reach first."""
    repeatable: dict[Card, Spread]
    """The once-a-turn cards of which there are several copies."""
    repeat: float
    """The chance of holding two copies or more of any one of them."""


def overview_of(deck: Deck, going: Going, hand_size: int) -> Overview:
    main, terms, searches = dealt(deck), Terms(deck), Searches(deck)

    def group(cards: Iterable[Card]) -> CardGroup:
        held = tuple(filter(set(cards).__contains__, main))
        return CardGroup(held, Spread.of(sum(main[card] for card in held), main.total(), hand_size))

    key_cards = {}
    for card in main:
        cards, reached = group(searches.reaching(frozenset([card]), main))
        if searchers := tuple(each for each in cards if each != card):
            key_cards[card] = KeyCard(group([card]).spread, searchers, reached)
    repeatable = {card: group([card]).spread for card in group(terms.having(ONCE)).cards if main[card] > 1}
    return Overview(
        going,
        hand_size,
        {role: group(terms.having(role)) for role in _ROLES},
        dict(sorted(key_cards.items(), key=lambda item: (-item[1].reached.copies, -item[1].alone.copies))),
        repeatable,
        _repeat_chance(main, repeatable, hand_size),
    )


def _repeat_chance(main: Counter[Card], cards: Iterable[Card], hand_size: int) -> float:
    copies = [main[card] for card in cards]
    # By their number of cards, the hands with no repeat.
    hands = [comb(main.total() - sum(copies), size) for size in range(hand_size + 1)]
    for count in copies:
        hands = [without + count * shorter for without, shorter in zip(hands, [0, *hands], strict=False)]
    return 1 - hands[hand_size] / comb(main.total(), hand_size)
