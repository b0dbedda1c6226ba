"""Several whole lists on the same pages: each player gets the rows, or the columns, of theirs."""

import itertools
import re
from collections.abc import Sequence
from functools import partial

from deckcheck.deckfiles.ledger.pages import Cell, Page, Row
from deckcheck.deckfiles.outline.items import Break, Item, Label, Listed
from deckcheck.deckfiles.players.entrant import Entrant
from deckcheck.deckfiles.wording.words import NAMES, PLAYERS, says

_FIELD = re.compile(r"([^:\d]{2,20}): *(.+)")


def by_list(pages: Sequence[Page], lists: Sequence[Sequence[Item]]) -> list[Entrant]:
    """None, if the lists cannot be cut apart."""
    cells = [[item.cell for item in items if not isinstance(item, Break)] for items in lists]
    cards = [[item.cell for item in items if isinstance(item, Listed)] for items in lists]
    order = {page.label: number for number, page in reversed(list(enumerate(pages)))}

    def down(cell: Cell) -> tuple[int, int]:
        return order.get(cell.page.label, 0) * bool(cell.page.label), cell.row

    if _are_apart([[down(cell) for cell in each] for each in cards]):
        ends = [max(map(down, each)) for each in cards]
        starts = [
            (0, 0),
            *(
                min(down(cell) for cell in each if down(cell) > end)
                for each, end in zip(cells[1:], ends, strict=False)
            ),
        ]
        parts = [
            partial(_rows, pages, order, start, end)
            for start, end in zip(starts, [*starts[1:], (len(pages), 0)], strict=True)
        ]
    elif (
        _are_apart([[(0, cell.column) for cell in each] for each in cards])
        and len({cell.page for each in cards for cell in each}) == 1
    ):
        columns = [min(cell.column for cell in each) for each in cards]
        lefts = [
            0,
            *(
                column - min(columns[0], 1, column - max(cell.column for cell in before) - 1)
                for column, before in zip(columns[1:], cards, strict=False)
            ),
        ]
        parts = [
            partial(_columns, pages, start, end)
            for start, end in zip(lefts, [*lefts[1:], 2**31], strict=True)
        ]
    else:
        return []
    return [
        Entrant(_name(items) or f"list {number}", "", own[0].place, part)
        for number, (items, own, part) in enumerate(zip(lists, cards, parts, strict=True), start=1)
    ]


def _are_apart(spots: Sequence[Sequence[tuple[int, int]]]) -> bool:
    return all(max(before) < min(after) for before, after in itertools.pairwise(spots))


def _rows(
    pages: Sequence[Page], order: dict[str, int], start: tuple[int, int], end: tuple[int, int]
) -> list[Page]:
    """A table's header also serves the lists below the first."""
    return [
        page.having(
            row for row in page.rows if start <= (order[page.label] * bool(page.label), row.number) < end
        )
        for page in pages
    ]


def _columns(pages: Sequence[Page], start: int, end: int) -> list[Page]:
    return [
        page.having(
            Row(row.number, {at: text for at, text in row.cells.items() if start <= at < end})
            for row in page.rows
        )
        for page in pages
    ]


def _name(items: Sequence[Item]) -> str:
    above = []
    for item in items:
        if isinstance(item, Listed):
            break
        if isinstance(item, Label) and item.text:
            above.append(item.text.strip("#*=-_: "))
    fields = [
        found[2] for text in above if (found := _FIELD.fullmatch(text)) and says(found[1], PLAYERS | NAMES)
    ]
    return next(iter(fields or above[-1:]), "")[:80]
