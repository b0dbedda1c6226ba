"""A list, the changes between two, and one card's past, in words."""

from itertools import groupby

from deckcheck.app.banlists import ListChanges, Listing, Past
from deckcheck.core.card import Card
from deckcheck.core.message import NOTHING, Message, Plural, Prose, Word
from deckcheck.core.phrases import Joined

CHANGES_HEADERS = (Message("Card"), Message("Before"), Message("After"))
PAST_HEADERS = (Message("List"), Word("a day", "From"), Message("Status"))


def by_status(listing: Listing) -> list[tuple[Message, list[Card]]]:
    groups = groupby(listing.cards, lambda pair: listing.banlist.status(pair[0]))
    return [(status, [card for _, card in group]) for status, group in groups]


def changes_title(changes: ListChanges) -> Message:
    return Plural(
        "{earlier} → {later}: {count:,} change",
        "{earlier} → {later}: {count:,} changes",
        len(changes.cards),
        earlier=changes.before.title,
        later=changes.after.title,
    )


def changes_rows(changes: ListChanges) -> list[tuple[Card, Message, Message]]:
    return [(card, changes.before.status(key), changes.after.status(key)) for key, card in changes.cards]


def past_rows(past: Past) -> list[tuple[Prose, str, Message]]:
    return [
        (history.name, str(day or ""), history.unit.status(value)) for history, day, value in past.changes
    ]


def never_listed(past: Past) -> Message:
    """Empty if every list has held the card."""
    never = [each.name for each in past.histories if not each.of(past.card)]
    return Message("Never listed in: {lists}.", lists=Joined(", ", never)) if never else NOTHING
