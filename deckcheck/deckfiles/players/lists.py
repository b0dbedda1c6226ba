"""Several whole lists on the same pages: each player gets the rows, or the columns, of theirs."""

import re
from collections.abc import Callable, Sequence
from functools import partial
from itertools import pairwise

from deckcheck.deckfiles.ledger.pages import Cell, Page, Row
from deckcheck.deckfiles.outline.items import Break, Item, Label, Listed
from deckcheck.deckfiles.players.entrant import Entrant
from deckcheck.deckfiles.text.tidying import sender_of
from deckcheck.deckfiles.wording.words import NAMES, PLAYERS, says

Spot = tuple[int, int]
"""A page's number and a row's."""

_FIELD = re.compile(r"([^:\d]{2,20}): *(.+)")


def by_list(pages: Sequence[Page], lists: Sequence[Sequence[Item]]) -> list[Entrant]:
    """None, if the lists cannot be cut apart."""
    cards = [[item.cell for item in items if isinstance(item, Listed)] for items in lists]
    parts = _one_above_another(pages, lists, cards) or _side_by_side(pages, cards)
    return [
        Entrant(_name(items) or f"list {number}", "", own[0].place, part)
        for number, (items, own, part) in enumerate(zip(lists, cards, parts, strict=False), start=1)
    ]


def _one_above_another(
    pages: Sequence[Page], lists: Sequence[Sequence[Item]], cards: Sequence[Sequence[Cell]]
) -> list[Callable[[], list[Page]]]:
    numbers = {page: number for number, page in enumerate(pages)}

    def spot(cell: Cell) -> Spot:
        return numbers[cell.page], cell.row

    if not all(max(map(spot, above)) < min(map(spot, below)) for above, below in pairwise(cards)):
        return []
    starts = [(0, 0)]
    for above, items in zip(cards, lists[1:], strict=False):
        end = max(map(spot, above))
        starts.append(
            min(spot(item.cell) for item in items if not isinstance(item, Break) and spot(item.cell) > end)
        )
    return [partial(_rows, pages, start, end) for start, end in pairwise([*starts, (len(pages), 0)])]


def _side_by_side(pages: Sequence[Page], cards: Sequence[Sequence[Cell]]) -> list[Callable[[], list[Page]]]:
    spans = [(min(cell.column for cell in each), max(cell.column for cell in each)) for each in cards]
    is_one_page = len({cell.page for each in cards for cell in each}) == 1
    if not is_one_page or any(left[1] >= right[0] for left, right in pairwise(spans)):
        return []
    # If the first list's counts come before its names, so do the others'.
    starts = [right[0] - min(spans[0][0], 1, right[0] - left[1] - 1) for left, right in pairwise(spans)]
    return [partial(_columns, pages, start, end) for start, end in pairwise([0, *starts, 2**31])]


def _rows(pages: Sequence[Page], start: Spot, end: Spot) -> list[Page]:
    return [
        page.having(row for row in page.rows if start <= (number, row.number) < end)
        for number, page in enumerate(pages)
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
    """From a field above the list, the sender of its message, its attachment, or its title."""
    first = next(at for at, item in enumerate(items) if isinstance(item, Listed))
    cells = [item.cell for item in items[: first + 1] if not isinstance(item, Break)]
    labels = [item.text.strip("#*=-_: ") for item in items[:first] if isinstance(item, Label) and item.text]
    fields = [
        found[2] for text in labels if (found := _FIELD.fullmatch(text)) and says(found[1], PLAYERS | NAMES)
    ]
    senders = [sender for cell in reversed(cells) if (sender := sender_of(cell.text))]
    attached = filter(None, [cells[-1].page.attachment])
    return next(iter([*fields, *senders, *attached, *labels[-1:]]), "")[:80]
