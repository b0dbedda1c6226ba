"""The archetypes of a field, each with its share, its habits and its usual cards."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Sequence
from typing import NamedTuple

from deckcheck.catalog import Catalog
from deckcheck.core.card import Card, Kind
from deckcheck.core.deck import Deck, Section
from deckcheck.core.message import tr
from deckcheck.metagame import archetypes_of
from deckcheck.siding.field.habits import Habits, habits_of

_MOST_OPPONENTS = 10
_SMALLEST_SHARE = 0.02


class Usage(NamedTuple):
    card: Card
    share: float
    """Of the lists."""
    copies: int
    """The usual number, in those that play it."""


class Opponent(NamedTuple):
    name: str
    lists: int
    share: float
    habits: Habits
    cards: dict[Section, list[Usage]]
    """The most played first."""
    is_rest: bool = False
    """Whether it stands for all the decks that are too rare to be named."""


def opponents_in(decks: Sequence[Deck], catalog: Catalog) -> list[Opponent]:
    """By chief archetype, the most played first."""
    groups: defaultdict[str, list[Deck]] = defaultdict(list)
    for deck in decks:
        groups[chief_archetype(deck, catalog)].append(deck)
    ranked = sorted(filter(None, groups), key=lambda name: (-len(groups[name]), name))
    named = [name for name in ranked[:_MOST_OPPONENTS] if len(groups[name]) >= _SMALLEST_SHARE * len(decks)]

    def opponent(name: str, lists: list[Deck], *, is_rest: bool = False) -> Opponent:
        cards = {section: usage_in(lists, section) for section in Section}
        return Opponent(name, len(lists), len(lists) / len(decks), habits_of(lists, catalog), cards, is_rest)

    rest = [deck for name, lists in groups.items() if name not in named for deck in lists]
    return [
        *(opponent(name, groups[name]) for name in named),
        *([opponent(tr("Other decks"), rest, is_rest=True)] if rest else []),
    ]


def chief_archetype(deck: Deck, catalog: Catalog) -> str:
    return next(iter(archetypes_of(deck, catalog)), "")


def usage_in(decks: Iterable[Deck], section: Section) -> list[Usage]:
    """A list that lacks the section, as many that are published lack the Side Deck, does not count."""
    lists = [copies for deck in decks if (copies := deck.copies(section))]
    counts: defaultdict[Card, Counter[int]] = defaultdict(Counter)
    for copies in lists:
        for card, count in copies.items():
            counts[card][count] += 1
    usages = [
        Usage(card, each.total() / len(lists), each.most_common(1)[0][0])
        for card, each in counts.items()
        if card.is_known and card.kind is not Kind.SKILL
    ]
    return sorted(usages, key=lambda usage: (-usage.share, -usage.copies, usage.card.name))
