"""Reading a table of any layout: band by band, and lane by lane."""

from collections.abc import Sequence

from deckcheck.deckfiles.decklist import Use
from deckcheck.deckfiles.ledger.claims import Ledger
from deckcheck.deckfiles.ledger.pages import Page, Row
from deckcheck.deckfiles.outline.items import Break, Headed, Item, Label, Listed
from deckcheck.deckfiles.sheets.across import read_across, runs_across
from deckcheck.deckfiles.sheets.bands import SAMPLE, Band, bands_of, is_header, is_of_plans
from deckcheck.deckfiles.sheets.lanes import lanes_of
from deckcheck.deckfiles.sheets.loose import loose_items
from deckcheck.deckfiles.sheets.rows import LaneReader
from deckcheck.deckfiles.wording.headings import group_of
from deckcheck.deckfiles.wording.numbers import copies_of_each
from deckcheck.deckfiles.wording.words import Group

_SPANNING = (Group.MAIN, Group.EXTRA, Group.SIDE, Group.ASIDE, Group.PLAN)


def read_table(page: Page, ledger: Ledger) -> list[Item]:
    if page.header:
        return _read_band(page, Band([], page.rows, page.header), ledger)
    if runs_across(page.rows, ledger.names):
        return read_across(page, ledger)
    return [item for band in bands_of(page.rows, ledger.names) for item in _read_band(page, band, ledger)]


def _read_band(page: Page, band: Band, ledger: Ledger) -> list[Item]:
    if band.header and is_of_plans(band.header):
        for cell in page.cells([*band.top, *band.body[:SAMPLE]]):
            ledger.claim(cell, Use.PLAN)
        return []
    lanes = lanes_of(band, ledger.names)
    ledger.has_list |= bool(lanes and not band.body and is_header(band.top[-1], ledger.names))
    if not lanes:
        rows = [*band.top, *band.body[:SAMPLE]]
        return [item for row in rows for item in loose_items(page, row, list(row.cells), ledger)]
    has_side_heading = any(
        group_of(text) is Group.SIDE
        for row in page.rows[:SAMPLE]
        if len(row.cells) < 3
        for text in row.cells.values()
    )
    readers = [
        LaneReader(
            page, lane, ledger, each=copies_of_each(lane.cards.title), has_side_heading=has_side_heading
        )
        for lane in lanes
    ]
    items: list[Item] = [Break.GAP]
    for row in band.top:
        is_titles = band.header is not None and row.cells.items() <= band.header.cells.items()
        is_of_counts = is_titles and all(map(copies_of_each, row.cells.values()))
        has_sizes = any(text.isdecimal() for text in row.cells.values())
        _read_row(
            row,
            readers,
            is_header=is_titles
            and not has_sizes
            and (is_header(row, ledger.names) or len(lanes) == 1 or is_of_counts),
            is_above=True,
        )
    for row in band.body:
        _read_row(row, readers, is_header=band.header is not None and row.cells == band.header.cells)
    items += [total for reader in readers for total in reader.totals]
    if len(readers) == 1:
        return items + readers[0].items()
    _head_wrapped_lanes(readers)
    for reader in readers:
        items += [Break.TABLE if reader is readers[0] else Break.COLUMN, *reader.items()]
    return [*items, Break.COLUMN]


def _read_row(row: Row, readers: Sequence[LaneReader], *, is_header: bool, is_above: bool = False) -> None:
    """A section's heading also stands over the lanes to its right, unless they have one or go on."""
    spanning: Headed | None = None
    for reader in readers:
        start, last_card = len(reader.tokens), reader.last_card
        has_card = reader.read(row, is_header=is_header, is_above=is_above)
        if own := [token for token in reader.tokens[start:] if isinstance(token, Headed | Label)]:
            spanning = next((each for each in own if _spans(each) and isinstance(each, Headed)), None)
        elif spanning:
            is_headed = any(
                _spans(token) and token.cell.column >= reader.lane.start
                for token in reader.tokens
                if isinstance(token, Headed)
            )
            is_in_mid_list = last_card >= row.number - 1 and (has_card or is_headed)
            is_needless = spanning.starts is Group.MAIN and not any(
                isinstance(token, Headed) for token in reader.tokens
            )
            if not (is_in_mid_list or is_needless or (has_card and is_headed)):
                reader.tokens.insert(start, spanning._replace(heading=spanning.heading._replace(size=None)))


def _head_wrapped_lanes(readers: Sequence[LaneReader]) -> None:
    """A lane with cards on both sides of another's heading shares that lane's first heading too."""
    main = [token for token in readers[0].tokens if isinstance(token, Headed) and token.starts is Group.MAIN]
    for reader in readers[1:] if main else ():
        read = [token for token in reader.tokens if isinstance(token, Headed | Listed)]
        at, first = next(
            ((at, token) for at, token in enumerate(read) if isinstance(token, Headed)), (0, None)
        )
        is_shared = first is not None and first.cell.column < reader.lane.start
        if at and is_shared and any(isinstance(token, Listed) for token in read[at:]):
            reader.tokens.insert(0, main[0]._replace(heading=main[0].heading._replace(size=None)))


def _spans(item: Headed | Label) -> bool:
    return isinstance(item, Headed) and item.heading.group in _SPANNING and not item.heading.is_total
