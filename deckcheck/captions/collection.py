"""The collection, and the cards still needed, in words."""

from collections import Counter
from collections.abc import Iterator

from deckcheck.app.library.collection import Counted, Missing
from deckcheck.captions.prices import cost_lines
from deckcheck.core.card import Card
from deckcheck.core.message import Message, Plural, Prose
from deckcheck.core.phrases import card_count, copies_of, copy_count, located
from deckcheck.core.text import printable
from deckcheck.library.inventory import Matches


def size_of(copies: Counter[Card]) -> Message:
    """`7 copies of 3 cards`."""
    return Message("{copies} of {cards}", copies=copy_count(copies.total()), cards=card_count(len(copies)))


def imported_line(file: Prose, matches: Matches) -> Message:
    copies = Counter[Card]()
    for line in matches.matched:
        copies[Card(line.name, line.passcode)] += line.copies
    return located(file, Message("imported {size}.", size=size_of(copies)))


def unmatched_heading(matches: Matches) -> Message:
    count = len(matches.problems)
    return Plural("{count:,} row could not be matched:", "{count:,} rows could not be matched:", count)


def counted_line(counted: Counted) -> Message:
    cards = copies_of(counted.card, abs(counted.change))
    if counted.change > 0:
        return Message("Added {cards}. You own {owned:,}.", cards=cards, owned=counted.owned)
    return Message("Removed {cards}. You own {owned:,}.", cards=cards, owned=counted.owned)


def missing_lines(missing: Missing) -> Iterator[Message]:
    copies = Counter({need.card: need.missing for need in missing.needs})
    yield Message("Missing: {size}.", size=size_of(copies))
    yield from cost_lines(copies, {need.card: need.prices for need in missing.needs}, missing.priced_on)


def buy_list(missing: Missing) -> str:
    """`3 Name`, as the shops' mass entry takes it. They cannot look up a bare passcode."""
    return "".join(
        f"{need.missing} {printable(str(need.card))}\n" for need in missing.needs if need.card.name
    )
