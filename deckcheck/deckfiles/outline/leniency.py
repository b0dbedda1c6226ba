"""Doubt is not guilt: the readings under which a deck may be cleared of an error."""

import re
from collections.abc import Iterator, Sequence

from deckcheck.core.card import Card
from deckcheck.core.deck import Section
from deckcheck.core.message import Message
from deckcheck.core.text import fold
from deckcheck.deckfiles.decklist import Line, OtherReading, Use
from deckcheck.deckfiles.ledger.claims import MOST_COPIES, Ledger, Query, cited
from deckcheck.deckfiles.ledger.pages import Cell, Shape
from deckcheck.deckfiles.outline.division import FULL_SIDE
from deckcheck.deckfiles.outline.items import Listed
from deckcheck.deckfiles.wording.words import NUMBERS, TICKS, words_of

Counted = Sequence[tuple[Listed, Line]]

_A_COUNT = re.compile(r"(?<![\d.,:/])[23](?![\d.,:/]\d|\d)")


def lesser_readings(counted: Counted, amended: set[Card], ledger: Ledger) -> Iterator[OtherReading]:
    """`amended` are the cards that a note may take out again."""
    lines = [line for _, line in counted]
    sure = [line for item, line in counted if item.is_sure and item.card not in amended]
    if len(sure) < len(lines):
        yield OtherReading(sure, None, MOST_COPIES * (len(lines) - len(sure)))
    if ledger.unread_cells + len(lines) - len(sure) > max(5, len(sure) / 3) and not ledger.names.is_partial:
        yield OtherReading([], None, ledger.least)  # The layout was not understood, so nothing is proved.
    if ledger.is_division_doubted:
        yield OtherReading(_any_division(counted, ledger.least), None, ledger.least)
    for heading, room in ledger.reserves.items():
        problem = Message(
            "The cards under {text} were not counted, and the deck is short without them.",
            text=cited(heading),
        )
        query = Query(problem, Message('If they are played, write "Main Deck" above them.'))
        yield OtherReading(lines, query.finding(), room)
    if cell := _lost_counts(counted, ledger):
        problem = Message("Each card was read as one copy, and {text} may give a count.", text=cited(cell))
        query = Query(problem, Message("Write the count beside each name."))
        yield OtherReading(lines, query.finding(), ledger.least)


def _any_division(counted: Counted, least: int) -> list[Line]:
    """With its Side Deck not found, no size can be held against a deck. Its cards still can."""
    lines, main, extra = [], 0, 0
    for item, line in counted:
        main, extra = main + line.copies * (not item.is_extra), extra + line.copies * item.is_extra
        is_over = extra > FULL_SIDE if item.is_extra else main > least * 1.5
        lines.append(line._replace(section=Section.SIDE if is_over else None))
    return lines


def _lost_counts(counted: Counted, ledger: Ledger) -> Cell | None:
    """A deck of single cards, beside numbers or ticks that nothing explains, has its counts in those."""
    singles = {item.card for item, line in counted if line.copies == 1}
    if len(counted) < ledger.least / 3 or len(singles) < 0.8 * len(counted):
        return None
    for cell in ledger.cells():
        uses = {claim.use for claim in ledger.claims_on(cell)}
        if cell.page.shape is not Shape.MARGIN and uses <= {Use.TOTAL, Use.TITLE}:
            is_spelt = any(NUMBERS.get(word, 0) > 1 for word in words_of(cell.text))
            if is_spelt or _A_COUNT.search(cell.text) or (fold(cell.text) or cell.text) in TICKS:
                return cell
    return None
