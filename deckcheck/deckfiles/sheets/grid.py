"""A grid of cards by matchups, as a player left it, put back in the shape in which it was written."""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from itertools import dropwhile, pairwise

from deckcheck.core.message import Prose
from deckcheck.core.wordings import is_wording_of
from deckcheck.deckfiles.decklist import WrittenPlan
from deckcheck.deckfiles.ledger.pages import Page, Row
from deckcheck.deckfiles.sheets.plans import FIRST_PLAN, GOING, MATCHUP, going_named, read_plans
from deckcheck.deckfiles.wording.headers import plain_header_of
from deckcheck.deckfiles.wording.words import Header


@dataclass(frozen=True, eq=False)
class _Moved(Page):
    sources: Mapping[int, int] = field(default_factory=dict)
    """For each column, the one that the player sees."""

    def place(self, row: int, column: int = 0) -> Prose:
        return super().place(row, self.sources.get(column, column))


def plans_in(sheets: Iterable[Page]) -> list[WrittenPlan] | None:
    """None if no sheet is one of plans."""
    return read_plans([squared(sheet, FIRST_PLAN) for sheet in sheets])


def squared(sheet: Page, first_column: int) -> Page:
    """With no title, margin or column of remarks, and its matchups from `first_column`.

    The columns before that one are for the reader only, and may have been deleted.
    """
    rows = list(dropwhile(_is_title, sheet.rows))
    if not rows:
        return sheet
    labels, *columns = sorted({column for row in rows for column in row.cells})
    matchups, goings = (
        next((row for row in rows if is_wording_of(heading, row.cells.get(labels, ""))), None)
        for heading in (MATCHUP, GOING)
    )
    if matchups is None or goings is None:
        return sheet
    orders = {column: going_named(goings.cells.get(column, "")) for column in columns}
    kept = [
        column
        for column in columns
        if orders[column]
        or not (
            column < labels + first_column or plain_header_of(matchups.cells.get(column, "")) is Header.NOTES
        )
    ]
    names = dict(matchups.cells)
    for left, right in pairwise(kept):  # One merged cell may name both turn orders.
        if left in matchups.cells and orders[right] not in (None, orders[left]):
            names.setdefault(right, names[left])
    rows = [row._replace(cells=names) if row is matchups else row for row in rows]
    return _with_columns(sheet, rows, {0: labels} | dict(enumerate(kept, start=first_column)))


def _is_title(row: Row) -> bool:
    """Or any other line above the grid. One that holds a number may be a card's, so it is not skipped."""
    first, *others = row.cells.values()
    return not (is_wording_of(MATCHUP, first) or is_wording_of(GOING, first) or any(map(_is_number, others)))


def _is_number(text: str) -> bool:
    return text.strip("+-−% ").replace(",", "").replace(".", "").isdecimal()


def _with_columns(sheet: Page, rows: Sequence[Row], sources: dict[int, int]) -> Page:
    goals = {source: goal for goal, source in sources.items()}
    moved = [
        Row(number, {goals[at]: text for at, text in cells.items() if at in goals}) for number, cells in rows
    ]
    return _Moved(
        [row for row in moved if row.cells],
        sheet.shape,
        label=sheet.label,
        has_lines=sheet.has_lines,
        sources=sources,
    )
