"""The archetypes of a field, each with its share, its habits and its usual cards."""

from collections.abc import Iterable, Sequence
from typing import NamedTuple

from deckcheck.catalog import Catalog
from deckcheck.core.card import Card, Kind
from deckcheck.core.deck import Section
from deckcheck.core.message import Message
from deckcheck.metagame.field import DeckGroup, NamedDeck, field_of
from deckcheck.siding.field.habits import Habits, habits_of

OTHER_DECKS = Message("Other decks")

_MOST_OPPONENTS = 10
_SMALLEST_SHARE = 0.02


class Usual(NamedTuple):
    card: Card
    share: float
    """Of the lists."""
    copies: int
    """In those that play it."""


class Opponent(NamedTuple):
    name: str
    lists: int
    share: float
    habits: Habits
    cards: dict[Section, list[Usual]]
    """The most played first."""
    is_rest: bool = False
    """Whether it stands for all the decks that are too rare to be named."""


def opponents_in(field: Sequence[NamedDeck], catalog: Catalog) -> list[Opponent]:
    """By chief archetype, the most played first."""

    def opponent(name: str, lists: Sequence[NamedDeck], *, is_rest: bool = False) -> Opponent:
        habits = habits_of([each.deck for each in lists], catalog)
        cards = {section: usual_in(lists, section) for section in Section}
        return Opponent(name, len(lists), len(lists) / len(field), habits, cards, is_rest)

    groups = field_of(field).archetypes
    named = [group for group in groups[:_MOST_OPPONENTS] if group.name and group.share >= _SMALLEST_SHARE]
    rest = [each for group in groups[len(named) :] for each in group.played]
    return [
        *(opponent(group.name, group.played) for group in named),
        *([opponent(OTHER_DECKS.worded(), rest, is_rest=True)] if rest else []),
    ]


def usual_in(lists: Iterable[NamedDeck], section: Section) -> list[Usual]:
    """A list that lacks the section, as many that are published lack the Side Deck, does not count."""
    having = DeckGroup("", [each for each in lists if each.deck.entries(section)], 1)
    return [
        Usual(card, share, round(average))
        for card, _, share, average in having.most_played(section)
        if card.is_known and card.kind is not Kind.SKILL
    ]
