"""Doubt is not guilt: the readings under which a deck may be cleared of an error."""

from collections.abc import Iterator

from deckcheck.core.deck import ANY_SIZE
from deckcheck.core.message import Message
from deckcheck.deckfiles.decklist import OtherReading
from deckcheck.deckfiles.ledger.claims import MOST_COPIES, Ledger, Query, cited
from deckcheck.deckfiles.ledger.pages import Shape
from deckcheck.deckfiles.ledger.sweep import Swept
from deckcheck.deckfiles.outline.items import Listed
from deckcheck.deckfiles.outline.misreadings import (
    Counted,
    of_flags,
    of_lost_counts,
    of_no_deck,
    of_wrong_cuts,
)


def lesser_readings(counted: Counted, swept: Swept, ledger: Ledger) -> Iterator[OtherReading]:
    lines = [line for _, line in counted]
    sure = [line for item, line in counted if item.is_sure and item.card not in swept.amended]
    if len(sure) < len(lines):
        yield OtherReading(sure, None, MOST_COPIES * (len(lines) - len(sure)))
    if ledger.unread_cells + len(lines) - len(sure) > max(5, len(sure) / 3) and not ledger.names.is_partial:
        yield OtherReading([], None, ledger.least)  # The layout was not understood, so nothing is proved.
    if ledger.is_division_doubted:
        yield OtherReading([line._replace(section=None) for line in lines], None, ANY_SIZE)
    for heading, room in ledger.reserves.items():
        problem = Message(
            "The cards under {text} were not counted, and the deck is short without them.",
            text=cited(heading),
        )
        query = Query(problem, Message('If they are played, write "Main Deck" above them.'))
        yield OtherReading(lines, query.finding(), room)
    if not ledger.remarks and all(_is_generated(item) for item, _ in counted):
        return
    yield from of_lost_counts(counted, ledger)
    yield from of_flags(counted, ledger)
    yield from of_wrong_cuts(counted, ledger)
    yield from of_no_deck(counted, swept, ledger)


def _is_generated(item: Listed) -> bool:
    """A program's entry, or a line of a .ydk, has no layout to misread."""
    is_a_passcode = item.line.passcode is not None and not (item.line.name or item.is_counted)
    return item.is_stated or (is_a_passcode and item.cell.page.shape is Shape.TEXT)
