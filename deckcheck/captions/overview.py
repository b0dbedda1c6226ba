"""The tables that open the odds of a deck: its roles, its key cards, and its once-a-turn cards."""

from collections import defaultdict
from collections.abc import Callable, Iterator, Sequence
from typing import NamedTuple

from deckcheck.captions.odds import CARD, COPIES, ORDINALS, short_hand_label
from deckcheck.catalog.roles import ROLES
from deckcheck.core.card import Card
from deckcheck.core.message import Message, Prose, Word
from deckcheck.core.phrases import Joined, series
from deckcheck.odds.overview import Overview

_CARDS = Message("Cards")


class PanelRow(NamedTuple):
    label: Prose
    copies: str
    chances: Sequence[float]
    cards: Message


class Panel(NamedTuple):
    name: Message
    """Short enough for a sheet."""
    title: Message
    headers: Sequence[Message]
    """Of the label, the copies, each chance, and the cards."""
    rows: Sequence[PanelRow]


def panels(overviews: Sequence[Overview]) -> list[Panel]:
    """Side by side for each turn order. Sided decks that differ get panels of their own."""
    alike = defaultdict(list)
    for overview in overviews:
        alike[_contents(overview)].append(overview)
    makers: list[Callable[[Sequence[Overview]], Panel]] = [_roles, _key_cards, _repeats]
    return [panel for make in makers for group in alike.values() if (panel := make(group)).rows]


def _contents(overview: Overview) -> tuple[object, ...]:
    return (
        *((cards, spread.copies) for cards, spread in overview.roles.values()),
        *(
            (card, key.alone.copies, key.searchers, key.reached.copies)
            for card, key in overview.key_cards.items()
        ),
        *((card, spread.copies) for card, spread in overview.repeatable.items()),
    )


def _roles(overviews: Sequence[Overview]) -> Panel:
    rows = [
        PanelRow(
            ROLES[role],
            str(spread.copies),
            [each.roles[role].spread.at_least(count) for each in overviews for count in (1, 2)],
            series(cards),
        )
        for role, (cards, spread) in overviews[0].roles.items()
    ]
    counts = [Joined(" ", [ORDINALS[each.going], count]) for each in overviews for count in ("1+", "2+")]
    title = Message("Roles: the chance of opening one or more, and two or more, going 1st and 2nd")
    return Panel(Message("Roles"), title, [Message("Role"), COPIES, *counts, _CARDS], rows)


def _key_cards(overviews: Sequence[Overview]) -> Panel:
    def chances(card: Card) -> Iterator[float]:
        for key in (each.key_cards[card] for each in overviews):
            yield from (key.alone.at_least(1), key.reached.at_least(1))

    rows = [
        PanelRow(
            str(card),
            f"{alone.copies} + {reached.copies - alone.copies}",
            [*chances(card)],
            series(searchers),
        )
        for card, (alone, searchers, reached) in overviews[0].key_cards.items()
    ]
    ways = (Word("its searchers", "without"), Word("its searchers", "with"))
    counts = [Joined(" ", [ORDINALS[each.going], way]) for each in overviews for way in ways]
    title = Message(
        "Key cards: the chance of opening each, without and with its searchers, going 1st and 2nd"
    )
    return Panel(Message("Key cards"), title, [CARD, COPIES, *counts, Message("Searchers")], rows)


def _repeats(overviews: Sequence[Overview]) -> Panel:
    by_copies = defaultdict(list)
    for card, spread in overviews[0].repeatable.items():
        by_copies[spread.copies].append(card)
    rows = [
        PanelRow(
            Message("Each one"),
            str(copies),
            [each.repeatable[cards[0]].at_least(2) for each in overviews],
            series(cards),
        )
        for copies, cards in sorted(by_copies.items(), reverse=True)
    ]
    if rows:
        rows.insert(0, PanelRow(Message("Any of them"), "", [each.repeat for each in overviews], series([])))
    title = Message("Once-a-turn cards: the chance of opening the same one twice")
    return Panel(
        Message("Repeats"),
        title,
        [Message("Repeat"), COPIES, *map(short_hand_label, overviews), _CARDS],
        rows,
    )
