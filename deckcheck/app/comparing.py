"""What changes from one deck to another: its cards, and the odds of its goals."""

from collections.abc import Iterator, Sequence
from contextlib import suppress
from dataclasses import replace
from typing import NamedTuple

from deckcheck.app.workspace import OpenDeck
from deckcheck.core.deck import Deck, Going
from deckcheck.core.difference import Change, Revised, difference, revised_details
from deckcheck.core.errors import InputError
from deckcheck.odds.chance import Chance
from deckcheck.odds.changes import GoalChange
from deckcheck.odds.counting import chance_of, hand_size_of
from deckcheck.odds.goals import find_goal


class Comparison(NamedTuple):
    before: Deck
    after: Deck
    changes: Sequence[Change]
    details: Sequence[Revised]
    odds: Sequence[tuple[Going, GoalChange]]
    """For the goals that either deck has saved."""


def compare(before: OpenDeck, after: OpenDeck) -> Comparison:
    old, new = before.deck, after.deck
    return Comparison(old, new, difference(old, new), revised_details(old, new), list(_odds(before, after)))


def _odds(before: OpenDeck, after: OpenDeck) -> Iterator[tuple[Going, GoalChange]]:
    for name in {**after.deck.goals, **before.deck.goals}:
        for going in Going:
            # A goal that cannot be read, or a deck too small to deal from, has no odds.
            with suppress(InputError):
                chances = _chance(name, before, after.deck, going), _chance(name, after, before.deck, going)
                yield going, GoalChange(name, *chances)


def _chance(name: str, opened: OpenDeck, other: Deck, going: Going) -> Chance:
    """What the deck lacks, it borrows: a .ydk has no tags or goals, and a goal may name a card that left."""
    deck, held = opened.deck, opened.deck.copies()
    is_tagged = any(deck.tags.values())
    borrowed = {card: tags for card, tags in other.tags.items() if not (is_tagged and card in held)}
    both = replace(
        deck,
        side=deck.side + other.entries(),
        tags={**deck.tags, **borrowed},
        goals={**other.goals, **deck.goals},
    )
    return chance_of(find_goal(both, name), deck, hand_size_of(deck, opened.format.play, going))
