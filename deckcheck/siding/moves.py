"""Taking copies from a section and putting them in one, with their artworks and the player's order kept."""

from collections.abc import Iterable

from deckcheck.core.card import Card
from deckcheck.core.deck import Deck, Entry, Section


def take(deck: Deck, section: Section, card: Card, copies: int) -> tuple[Deck, list[Entry]]:
    """The deck without its last `copies` of the card in that section, and those copies."""
    left, taken = [], []
    for entry in reversed(deck.entries(section)):
        moving = min(copies, entry.copies) if entry.card == card else 0
        copies -= moving
        if moving:
            taken.append(entry._replace(copies=moving))
        if moving < entry.copies:
            left.append(entry._replace(copies=entry.copies - moving))
    return deck.with_entries(section, reversed(left)), taken[::-1]


def put(deck: Deck, section: Section, added: Iterable[Entry]) -> Deck:
    """Each joins the section's last copies of its card, or else comes last."""
    entries = list(deck.entries(section))
    for entry in added:
        last = max((at for at, other in enumerate(entries) if other.card == entry.card), default=None)
        if last is None:
            entries.append(entry)
        elif entries[last].passcode == entry.passcode:
            entries[last] = entries[last]._replace(copies=entries[last].copies + entry.copies)
        else:
            entries.insert(last + 1, entry)
    return deck.with_entries(section, entries)


def move(deck: Deck, card: Card, copies: int, source: Section, target: Section) -> Deck:
    deck, taken = take(deck, source, card, copies)
    return put(deck, target, (entry._replace(is_placed=True) for entry in taken))
