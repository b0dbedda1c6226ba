"""Speed Duel's Skill Card. A file lists it in any section, but it lies beside the deck."""

from collections import Counter
from collections.abc import Iterator

from deckcheck.core.card import Card, Kind
from deckcheck.core.deck import Deck, Section
from deckcheck.core.finding import Finding
from deckcheck.core.message import Message
from deckcheck.core.phrases import listed
from deckcheck.legality.formats import Format
from deckcheck.legality.regulation import Regulation
from deckcheck.legality.rules.tally import Tally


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
        problem = Message("The deck has {count} Skill Cards, and plays only one.", count=played.total())
        fix = Message("Choose among {cards}.", cards=listed(played))
        yield Finding("too-many-copies", problem, fix, tuple(played), 1, played.total(), rules.name)
    elif every.total() > 1:
        problem = Message("The list has {count} Skill Cards.", count=every.total())
        fix = Message("Ask the organiser whether a Skill may be sided.")
        yield Finding("unusual-size", problem, fix, tuple(every), 1, every.total(), rules.name)
    elif not every and not tally.unknown:
        fix = Message("Add the one that you play, in any section.")
        yield Finding("unusual-size", Message("The list has no Skill Card."), fix, (), 1, 0, rules.name)


def _skills(deck: Deck, section: Section | None) -> Counter[Card]:
    return Counter({card: copies for card, copies in deck.copies(section).items() if card.kind is Kind.SKILL})
