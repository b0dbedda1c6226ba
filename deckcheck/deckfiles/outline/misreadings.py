"""Signs that a layout was not understood. Nobody hands in twenty single cards, or a Side Deck of thirty."""

import re
from collections import Counter
from collections.abc import Iterator, Sequence
from itertools import dropwhile, groupby, takewhile

from deckcheck.core.deck import ANY_SIZE, Section
from deckcheck.core.finding import Finding
from deckcheck.core.message import Message
from deckcheck.core.text import fold
from deckcheck.deckfiles.decklist import Line, OtherReading, Use
from deckcheck.deckfiles.ledger.claims import MOST_COPIES, Ledger, Query, cited
from deckcheck.deckfiles.ledger.pages import Cell, Page, Shape
from deckcheck.deckfiles.ledger.sweep import Swept
from deckcheck.deckfiles.outline.division import FULL_SIDE, MOST_IN_A_SIDE
from deckcheck.deckfiles.outline.items import Listed
from deckcheck.deckfiles.wording.entries import FEW_COPIES
from deckcheck.deckfiles.wording.headings import group_of
from deckcheck.deckfiles.wording.words import (
    CATEGORIES,
    CHAT,
    LEFT_OUT,
    NOTHING,
    NUMBERS,
    PLAYED,
    TICKS,
    Group,
    says,
    words_of,
)

Counted = Sequence[tuple[Listed, Line]]

_A_COUNT = re.compile(r"(?<![\d.,:/])[2-4](?![\d.,:/]\d|\d|nd|rd|th)")
_LOOSE_COUNT = re.compile(r"(?:^| )[x×]?[1-3]x?(?: |$)")
_AN_ENTRY = re.compile(r"(?:^|[:,;] )[1-3]x? [^\W\d]|[^\W\d] x[1-3](?:[,;]|$)")
_OTHER_FIGURE = re.compile(
    r"\b(?:level|lvl?|rank|link|scale|niveau|rang|lien|stufe|v)\W{0,2}\d+|[€$£]\d+|\d+ ?(?:[€$£]|eur|pts)",
    re.IGNORECASE,
)
_CROSSED_OUT = re.compile(r"^(?:;|-- ?\d|[❌✗✘🚫])|[❌✗✘🚫]$")
_FAR_TOO_FEW, _FAR_TOO_MANY = 0.75, 1.75
"""Of the smallest Main Deck."""
_CARDS_OF_A_COLLECTION = 1000
_WRITE_COUNTS = Message("Write the count beside each name.")
_WRITE_PLAINLY = Message("Write one deck, with one card a line under Main Deck, Extra Deck and Side Deck.")


def of_lost_counts(counted: Counted, ledger: Ledger) -> Iterator[OtherReading]:
    """One copy is only assumed where no count was found, unless the list has a line for each copy."""
    lines, sizes = [line for _, line in counted], _sizes(counted)
    implied = _implied(counted)
    remarks = {cell: text for text, cell in ledger.remarks}
    hinted = {item.cell: copies for item in implied if (copies := _count_among(remarks.get(item.cell, "")))}
    if hinted:
        more = [line._replace(copies=hinted.get(item.cell, line.copies)) for item, line in counted]
        yield OtherReading(more, _one_copy(next(iter(hinted))))
    if implied and (shared := _shared_counts(counted)):
        more = [line._replace(copies=shared.get(item.cell, line.copies)) for item, line in counted]
        yield OtherReading(more, _one_copy(next(iter(shared))))
    if sizes[Section.MAIN] >= ledger.least:
        return
    if among := _remarks_among_cards(counted, ledger):
        problem = Message("{text} was taken for a remark, and the deck is short.", text=cited(among[0]))
        query = Query(problem, Message("If it is a card, write its full name."))
        yield OtherReading(lines, query.finding(), MOST_COPIES * len(among))
    if cell := _stray_count(counted, ledger):
        yield OtherReading(lines, _one_copy(cell), ledger.least)
        return
    is_far_short = sizes[Section.MAIN] < _FAR_TOO_FEW * ledger.least
    unsure = [item for item in implied if is_far_short or not item.card or item.cell in hinted]
    unsure += [item for item, line in counted if item.is_counted and _hides_more(item, ledger)]
    if unsure:
        problem = Message("No count was found for {text}, and the deck is short.", text=cited(unsure[0].cell))
        room = sum(MOST_COPIES * max(1, len(ledger.names.spans(item.line.name))) - 1 for item in unsure)
        finding = Query(problem, _WRITE_COUNTS).finding()._replace(is_all_read=True)
        yield OtherReading(lines, _one_copy(next(iter(hinted))) if hinted else finding, room)


def of_no_deck(counted: Counted, swept: Swept, ledger: Ledger) -> Iterator[OtherReading]:
    """Sizes that no player would hand in are only held against a list that is plainly written."""
    if ledger.names.catalog.takes_any_name:
        return
    sizes, least = _sizes(counted), ledger.least
    main, extra, side = (sizes[section] for section in Section)
    problem = Message(
        "It was read as {main:,} Main, {extra:,} Extra and {side:,} Side cards, so it may have been misread.",
        main=main,
        extra=extra,
        side=side,
    )
    finding = Query(problem, _WRITE_PLAINLY).finding()
    is_far_short = main < _FAR_TOO_FEW * least
    is_far_over = main > _FAR_TOO_MANY * least or max(extra, side) > MOST_IN_A_SIDE
    is_guessed = any(note.code == "assumed-side" for note in ledger.notes)
    is_spilt = (main < least or is_guessed) and max(extra, side) > FULL_SIDE + 1
    has_odd_count = any(line.copies >= least / 4 for _, line in counted) and main >= least
    is_several = main > _FAR_TOO_MANY * least and side > FULL_SIDE and not _is_typed_once(counted)
    if is_several or ((is_far_over or is_spilt or has_odd_count) and not _is_plain(counted, ledger)):
        yield OtherReading(_once_each(counted), finding._replace(is_all_read=True), ANY_SIZE)
    elif is_far_short and len(swept.excused) > FEW_COPIES:
        yield OtherReading([line for _, line in counted], finding, MOST_COPIES * len(swept.excused))


def of_flags(counted: Counted, ledger: Ledger) -> Iterator[OtherReading]:
    """A few rows or lines that say `out`, `no` or `❌` may be of cards that are not played."""
    pages = {item.cell.page for item, _ in counted if item.cell.page.shape is Shape.TABLE}
    flags = {
        (page, row.number): Cell(page, row.number, at, 0, text)
        for page in pages
        for row in page.rows
        for at, text in row.cells.items()
        if len(text) < 10
        and fold(text) in LEFT_OUT
        and (fold(text) not in NOTHING or _asks_if_played(page, at))
    }
    flagged = {item.cell: flags.get((item.cell.page, item.cell.row)) for item, _ in counted}
    flagged |= {item.cell: item.cell for item, _ in counted if _CROSSED_OUT.search(item.cell.text)}
    flagged |= {cell: cell for text, cell in ledger.remarks if fold(text) in LEFT_OUT - NOTHING}
    out = [(flag, line) for item, line in counted if (flag := flagged[item.cell])]
    if 0 < len(out) < len(counted) / 3:
        problem = Message("{text} may say that its card is not played.", text=cited(out[0][0]))
        query = Query(problem, Message("Remove the rows of cards that are not."))
        kept = [line for item, line in counted if not flagged[item.cell]]
        yield OtherReading(kept, query.finding(), sum(line.copies for _, line in out))


def _asks_if_played(page: Page, column: int) -> bool:
    """A `no` under `Owned` or `Legal` leaves the card in the deck."""
    top = next(row.cells[column] for row in page.rows if column in row.cells)
    return (fold(top) or top) in TICKS | NOTHING or says(top, PLAYED)


def of_wrong_cuts(counted: Counted, ledger: Ledger) -> Iterator[OtherReading]:
    """Where a line of several entries leaves a heading or a count in a name, all its counts may be off."""
    entries = Counter(item.cell for item, _ in counted)
    for item, line in counted:
        if item.card or not line.name or entries[item.cell] < 2:
            continue
        if group_of(line.name) or (ledger.names.spans(line.name) and _LOOSE_COUNT.search(line.name)):
            problem = Message("{text} could not be cut into its cards.", text=cited(item.cell))
            yield OtherReading(_once_each(counted), Query(problem, _WRITE_PLAINLY).finding(), ANY_SIZE)
            return


def _once_each(counted: Counted) -> list[Line]:
    """What is left to judge when neither counts nor sections can be trusted."""
    named = {item.card or (line.name, line.passcode): line for item, line in counted}
    return [line._replace(copies=1, section=None) for line in named.values()]


def _sizes(counted: Counted) -> Counter[Section]:
    sizes: Counter[Section] = Counter()
    for item, line in counted:
        sizes[line.section or (Section.EXTRA if item.is_extra else Section.MAIN)] += line.copies
    return sizes


def _implied(counted: Counted) -> list[Listed]:
    bare = [(item, line.section) for item, line in counted if item.is_implied and item.line.name]
    distinct = {(item.card or item.line.name, section) for item, section in bare}
    return [] if len(bare) - len(distinct) > len(bare) / 8 else [item for item, _ in bare]


def _shared_counts(counted: Counted) -> dict[Cell, int]:
    """The count of `Name / Other x3` may be for both, where no line gives two."""
    lines = [[item for item, _ in line] for _, line in groupby(counted, lambda each: each[0].cell)]
    counts = {
        line[0].cell: [item.line.copies for item in line if item.is_counted] for line in lines if line[1:]
    }
    if any(len(own) > 1 for own in counts.values()):
        return {}
    shared = {cell: own[0] for cell, own in counts.items() if own and own[0] > 1}
    return shared if len(shared) > 2 else {}


def _hides_more(item: Listed, ledger: Ledger) -> bool:
    """An unknown name may be several entries that ran together."""
    name = item.line.name
    return not item.card and (len(ledger.names.spans(name)) > 1 or _count_among(name) > 0)


def _count_among(text: str) -> int:
    """A number in it that could be of more copies than one, or else 0."""
    text = _OTHER_FIGURE.sub("", text)
    numbers = [*map(int, _A_COUNT.findall(text)), *(NUMBERS.get(word, 0) for word in words_of(text))]
    return next((number for number in numbers if number > 1), 0)


def _one_copy(cell: Cell) -> Finding:
    problem = Message("A card was read as one copy, and {text} may give a count.", text=cited(cell))
    return Query(problem, _WRITE_COUNTS).finding()


def _remarks_among_cards(counted: Counted, ledger: Ledger) -> list[Cell]:
    """One or two lines of unknown words in the midst of the Main Deck may be cards. Many are subheadings.

    A remark that is written as a list comes once for each of its entries.
    """
    main = {
        (item.cell.page, item.cell.row, item.cell.line)
        for item, line in counted
        if line.section is not Section.SIDE and not item.is_extra
    }
    among = [
        cell
        for text, cell in ledger.remarks
        if text == cell.text and not text.endswith(":") and not says(text, CATEGORIES | CHAT)
        if all(
            ((cell.page, cell.row, cell.line + step) if cell.line else (cell.page, cell.row + step, 0))
            in main
            for step in (-1, 1)
        )
    ]
    lists = [
        cell
        for text, cell in ledger.remarks
        if len(found := _AN_ENTRY.findall(text)) > 1
        or (text == cell.text and _AN_ENTRY.match(text) and _is_within(cell, counted))
        for _ in found
    ]
    return [*(among if len(among) <= 2 else []), *lists]


def _is_within(cell: Cell, counted: Counted) -> bool:
    spots = [(item.cell.row, item.cell.line) for item, _ in counted if item.cell.page is cell.page]
    return bool(spots) and min(spots) < (cell.row, cell.line) < max(spots)


def _stray_count(counted: Counted, ledger: Ledger) -> Cell | None:
    """A deck of single cards, beside numbers or ticks that nothing explains, has its counts in those."""
    singles = {item.card for item, line in counted if line.copies == 1}
    if len(counted) < ledger.least / 3 or len(singles) < 0.8 * len(counted):
        return None
    for cell in ledger.cells():
        uses = {claim.use for claim in ledger.claims_on(cell)}
        is_free = cell.page.shape is not Shape.MARGIN and uses <= {Use.TOTAL, Use.TITLE}
        if is_free and (_count_among(cell.text) or (fold(cell.text) or cell.text) in TICKS):
            return cell
    return None


def _is_typed_once(counted: Counted) -> bool:
    """Whether no card has two entries in a section, as it would in the lists of two players."""
    typed = [(item.card, line.section) for item, line in counted if item.is_counted and not item.is_stated]
    return len(set(typed)) == len(typed) and all(item.cell.page.shape is Shape.TEXT for item, _ in counted)


def _is_plain(counted: Counted, ledger: Ledger) -> bool:
    """One column of known cards, with each section in one piece and nothing else among them."""
    items = [item for item, _ in counted]
    is_a_collection = (
        sum(_sizes(counted).values()) > _CARDS_OF_A_COLLECTION and not _sizes(counted)[Section.SIDE]
    )
    if is_a_collection or all(item.is_stated for item in items):
        return True
    runs = [section for section, _ in groupby(line.section for _, line in counted)]
    cells = dropwhile(lambda cell: cell != items[0].cell, ledger.cells())
    inside = list(takewhile(lambda cell: cell != items[-1].cell, cells))
    headings = [
        group
        for cell in inside
        if [claim.use for claim in ledger.claims_on(cell)] == [Use.HEADING] and (group := group_of(cell.text))
    ]
    in_tables = [item for item in items if item.cell.page.shape is Shape.TABLE]
    has_a_line_a_copy = sum(item.is_implied for item in items) * 2 > len(items)
    is_marked = any(item.line.section for item in items) and Group.SIDE not in headings
    return (
        len({item.cell.column for item in items}) == 1
        and (is_marked or (len(runs) == len(set(runs)) and len(headings) == len(set(headings))))
        and sum(not item.card and bool(item.line.name) for item in items) <= len(items) / 10
        and sum(item.line.copies > FEW_COPIES for item in in_tables) < max(3, len(items) / 4)
        and not (has_a_line_a_copy and any(item.line.copies > FEW_COPIES for item in items))
        and all(ledger.claims_on(cell) for cell in inside)
        and sum(any(map(str.isdecimal, text)) for text, _ in ledger.remarks) < len(items) / 4
        and not any(note.code == "assumed-side" for note in ledger.notes)
    )
