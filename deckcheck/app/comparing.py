"""What changes from one deck to another: its cards, and the odds of its goals."""

from collections.abc import Iterator, Sequence
from contextlib import suppress
from dataclasses import replace
from typing import NamedTuple

from deckcheck.app.workspace import OpenDeck
from deckcheck.core.deck import Deck, Going
from deckcheck.core.difference import Change, Revised, difference, revised_details
from deckcheck.core.errors import InputError
from deckcheck.core.message import Message
from deckcheck.odds.chance import Chance
from deckcheck.odds.changes import GoalChange, unread_for_goals
from deckcheck.odds.counting import chance_of, hand_size_of
from deckcheck.odds.goals import find_goal


class Comparison(NamedTuple):
    before: Deck
    after: Deck
    changes: Sequence[Change]
    details: Sequence[Revised]
    odds: Sequence[tuple[Going, GoalChange]]
    """For the goals that either deck has saved."""
    notes: Sequence[Message]
    """What those odds may leave out."""


def compare(before: OpenDeck, after: OpenDeck) -> Comparison:
    old, new = before.deck, after.deck
    odds, notes = list(_odds(before, after)), unread_for_goals(_borrowing(new, old)).notes()
    return Comparison(old, new, difference(old, new), revised_details(old, new), odds, notes)


def _odds(before: OpenDeck, after: OpenDeck) -> Iterator[tuple[Going, GoalChange]]:
    for name in {**after.deck.goals, **before.deck.goals}:
        for going in Going:
            # A goal that cannot be read, or a deck too small to deal from, has no odds.
            with suppress(InputError):
                chances = _chance(name, before, after.deck, going), _chance(name, after, before.deck, going)
                yield going, GoalChange(name, *chances)


def _chance(name: str, opened: OpenDeck, other: Deck, going: Going) -> Chance:
    deck = opened.deck
    return chance_of(
        find_goal(_borrowing(deck, other), name), deck, hand_size_of(deck, opened.format.play, going)
    )


def _borrowing(deck: Deck, other: Deck) -> Deck:
    """What the deck lacks, it borrows: a .ydk has no tags or goals, and a goal may name a card that left."""
    held = deck.copies()
    is_tagged = any(deck.tags.values())
    borrowed = {card: tags for card, tags in other.tags.items() if not (is_tagged and card in held)}
    return replace(
        deck,
        side=deck.side + other.entries(),
        tags={**deck.tags, **borrowed},
        goals={**other.goals, **deck.goals},
    )
