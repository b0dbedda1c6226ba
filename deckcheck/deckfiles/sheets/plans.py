"""The sheet of side plans: a row a card, a column a plan, and in each cell the copies out (-) or in (+)."""

import re
from collections.abc import Sequence

from deckcheck.core import limits
from deckcheck.core.deck import Going
from deckcheck.core.errors import InputError
from deckcheck.core.text import fold, quoted
from deckcheck.deckfiles.decklist import WrittenPlan
from deckcheck.deckfiles.ledger.pages import Page, Row
from deckcheck.deckfiles.wording.words import TURN_ORDERS

TITLE = "Plans"
MATCHUP, GOING, NOTE, BALANCE = "Matchup", "Going", "Note", "Balance"
FIRST_PLAN = 2
"""Before this column come the card and, for the reader only, its copies."""

_SWAP = re.compile(r"(?:[-−–] ?(?P<out>\d{1,9}))?[ /]*(?:(?(out)\+|\+?) ?(?P<into>\d{1,9}))?")
_NUMBERED = re.compile(r".+ \[(\d+)\]")


def is_plans(sheet: Page) -> bool:
    return [fold(row.cells.get(0, "")) for row in sheet.rows[:2]] == [fold(MATCHUP), fold(GOING)]


def read_plans(sheets: Sequence[Page]) -> list[WrittenPlan] | None:
    """None if no sheet is one of plans."""
    found = list(filter(is_plans, sheets))
    plans: dict[tuple[str, Going], WrittenPlan] = {}
    for sheet in found:
        for column, rows in _columns(sheet).items():
            plan = _plan(sheet, column, rows)
            if plans.setdefault((plan.matchup, plan.going), plan) is not plan:
                raise InputError(
                    f"{sheet.place(sheet.rows[0].number, column)}: this is a second plan for "
                    f"{quoted(plan.matchup)} going {plan.going}. Keep one."
                )
    return list(plans.values()) if found else None


def _columns(sheet: Page) -> dict[int, list[Row]]:
    """Each plan's column, with the rows that it fills."""
    columns: dict[int, list[Row]] = {}
    for row in sheet.rows:
        for column in row.cells:
            if column >= FIRST_PLAN and row.cells.get(0) != BALANCE:
                columns.setdefault(column, []).append(row)
    return dict(sorted(columns.items()))


def _plan(sheet: Page, column: int, rows: Sequence[Row]) -> WrittenPlan:
    matchups, turn_orders = sheet.rows[:2]
    if column not in matchups.cells:
        raise InputError(f"{sheet.place(matchups.number, column)}: this plan has no matchup. Name it.")
    going = TURN_ORDERS.get(fold(turn_orders.cells.get(column, "")))
    if going is None:
        raise InputError(f"{sheet.place(turn_orders.number, column)}: write first or second.")
    swaps: dict[str, dict[str, int]] = {"out": {}, "into": {}}
    note = ""
    for row in rows[2:]:
        label, text = row.cells.get(0), row.cells[column]
        if label == NOTE:
            note = text
        elif label and (swap := _SWAP.fullmatch(text)):
            card = numbered[1] if (numbered := _NUMBERED.fullmatch(label)) else label
            for way, cards in swaps.items():
                if copies := int(swap[way] or 0):
                    cards[card] = cards.get(card, 0) + copies
                    limits.CARDS.enforce(cards[card], sheet.place(row.number, column))
        else:
            fix = "Write -2 for two copies out, or +2 for two in." if label else "Name its card in column A."
            raise InputError(f"{sheet.place(row.number, column)}: {quoted(text)} was not understood. {fix}")
    return WrittenPlan(matchups.cells[column], going, swaps["out"], swaps["into"], note)
