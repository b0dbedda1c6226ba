"""Speed Duel's Skill Card. A file lists it in any section, but it lies beside the deck."""

from collections import Counter
from collections.abc import Iterator

from deckcheck.core.card import Card, Kind
from deckcheck.core.deck import Deck, Section
from deckcheck.core.finding import Finding
from deckcheck.core.text import listed
from deckcheck.legality.formats import Format
from deckcheck.legality.regulation import Regulation
from deckcheck.legality.tally import Tally


def dealt(deck: Deck, section: Section = Section.MAIN) -> Counter[Card]:
    """The section as a duel begins with it."""
    return deck.copies(section) - _skills(deck, section)


def size_in(rules: Format, deck: Deck, section: Section) -> int:
    """Where a Skill is played, it counts toward no size."""
    return dealt(deck, section).total() if rules.skill else deck.size(section)


def one_skill(tally: Tally, regulation: Regulation) -> Iterator[Finding]:
    rules = regulation.format
    if not rules.skill:
        return
    every = _skills(tally.deck, None)
    played = every - _skills(tally.deck, Section.SIDE)
    if played.total() > 1:
        message = (
            f"The deck has {played.total()} Skill Cards, and plays only one. Choose among {listed(played)}."
        )
        yield Finding("too-many-copies", message, "", tuple(played), 1, played.total(), rules.name)
    elif every.total() > 1:
        message = f"The list has {every.total()} Skill Cards. Ask the organiser whether a Skill may be sided."
        yield Finding("unusual-size", message, "", tuple(every), 1, every.total(), rules.name)
    elif not every and not tally.unknown:
        message = "The list has no Skill Card. Add the one that you play, in any section."
        yield Finding("unusual-size", message, "", (), 1, 0, rules.name)


def _skills(deck: Deck, section: Section | None) -> Counter[Card]:
    return Counter({card: copies for card, copies in deck.copies(section).items() if card.kind is Kind.SKILL})
