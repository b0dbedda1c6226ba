"""The cards that change places between two lists of one deck, and the judge's check of them."""

from collections.abc import Iterator, Mapping
from enum import StrEnum
from typing import NamedTuple

from deckcheck.core.card import Card
from deckcheck.core.deck import Deck, Section
from deckcheck.core.message import Message
from deckcheck.core.phrases import Capitalized, card_count
from deckcheck.legality.rules.skills import dealt
from deckcheck.siding.moves import move
from deckcheck.siding.rules import IN_PLAY, in_play, section_of


class Swap(NamedTuple):
    cards_out: Mapping[Card, int]
    cards_in: Mapping[Card, int]


def swap_between(before: Deck, after: Deck) -> Swap:
    """What leaves the Main and Extra Decks, and what enters them."""
    was, now = in_play(before), in_play(after)
    return Swap(was - now, now - was)


class SidingOutcome(StrEnum):
    IDENTICAL = "identical"
    LEGALLY_SIDED = "legally-sided"
    ILLEGALLY_SIDED = "illegally-sided"
    """The registered cards, but not in sections that siding could have put them in."""
    NOT_REGISTERED = "not-registered"


class Verification(NamedTuple):
    outcome: SidingOutcome
    swap: Swap
    missing: Mapping[Card, int]
    """Registered, and not presented."""
    unregistered: Mapping[Card, int]
    problems: list[Message]

    @property
    def passes(self) -> bool:
        return self.outcome in (SidingOutcome.IDENTICAL, SidingOutcome.LEGALLY_SIDED)


def verify(registered: Deck, presented: Deck) -> Verification:
    """Neither the order of the cards nor their artworks and languages matter."""
    registered, presented = _placed_like(registered, presented), _placed_like(presented, registered)
    missing, unregistered = registered.copies() - presented.copies(), presented.copies() - registered.copies()
    problems = [*_resized(registered, presented), *_misplaced(registered, presented)]
    if missing or unregistered:
        outcome = SidingOutcome.NOT_REGISTERED
    elif problems:
        outcome = SidingOutcome.ILLEGALLY_SIDED
    elif all(registered.copies(section) == presented.copies(section) for section in Section):
        outcome = SidingOutcome.IDENTICAL
    else:
        outcome = SidingOutcome.LEGALLY_SIDED
    return Verification(outcome, swap_between(registered, presented), missing, unregistered, problems)


def _resized(registered: Deck, presented: Deck) -> Iterator[Message]:
    for section in Section:
        if (found := dealt(presented, section).total()) != (size := dealt(registered, section).total()):
            yield Message(
                "{section} has {cards}, and was registered with {size}.",
                section=Capitalized(section.the),
                cards=card_count(found),
                size=size,
            )


def _misplaced(registered: Deck, presented: Deck) -> Iterator[Message]:
    for section in IN_PLAY:
        for card in presented.copies(section) - registered.copies(section):
            if section_of(registered, card) not in (section, None):
                yield Message("{card} cannot be sided into {section}.", card=card, section=section.the)


def _placed_like(deck: Deck, other: Deck) -> Deck:
    """A list with no headings leaves unknown cards in the Main Deck, where the other list may know better."""
    for entry in deck.main:
        if not entry.is_placed and section_of(other, entry.card) is Section.EXTRA:
            deck = move(deck, entry.card, entry.copies, Section.MAIN, Section.EXTRA)
    return deck
