"""The sheet of side plans: a row a card, a column a plan, and in each cell the copies out (-) or in (+)."""

import re
from collections.abc import Sequence

from deckcheck.core import limits
from deckcheck.core.deck import Going
from deckcheck.core.errors import InputError
from deckcheck.core.message import Message, Word
from deckcheck.core.phrases import quoted
from deckcheck.core.text import fold
from deckcheck.core.wordings import is_wording_of
from deckcheck.deckfiles.decklist import WrittenPlan
from deckcheck.deckfiles.ledger.pages import Page, Row
from deckcheck.deckfiles.wording.words import TURN_ORDERS

TITLE = Word("sheet", "Plans")
MATCHUP, GOING = Word("Plans sheet", "Matchup"), Word("Plans sheet", "Going")
NOTE, BALANCE = Word("Plans sheet", "Note"), Word("Plans sheet", "Balance")
FIRST_PLAN = 2
"""Before this column come the card and, for the reader only, its copies."""

_SWAP = re.compile(r"(?:[-−–] ?(?P<out>\d{1,9}))?[ /]*(?:(?(out)\+|\+?) ?(?P<into>\d{1,9}))?")
_NUMBERED = re.compile(r".+ \[(\d+)\]")


def is_plans(sheet: Page) -> bool:
    labels = [row.cells.get(0, "") for row in sheet.rows[:2]]
    return len(labels) == 2 and all(map(is_wording_of, (MATCHUP, GOING), labels))


def read_plans(sheets: Sequence[Page]) -> list[WrittenPlan] | None:
    """None if no sheet is one of plans."""
    found = list(filter(is_plans, sheets))
    plans: dict[tuple[str, Going], WrittenPlan] = {}
    for sheet in found:
        for column, rows in _columns(sheet).items():
            plan = _plan(sheet, column, rows)
            if plans.setdefault((plan.matchup, plan.going), plan) is not plan:
                problem = Message(
                    "this is a second plan for {matchup} going {going}.",
                    matchup=quoted(plan.matchup),
                    going=plan.going.label,
                )
                raise InputError(problem, Message("Keep one.")).at(sheet.place(sheet.rows[0].number, column))
    return list(plans.values()) if found else None


def _columns(sheet: Page) -> dict[int, list[Row]]:
    """Each plan's column, with the rows that it fills."""
    columns: dict[int, list[Row]] = {}
    for row in sheet.rows:
        if is_wording_of(BALANCE, row.cells.get(0, "")):
            continue
        for column in row.cells:
            if column >= FIRST_PLAN:
                columns.setdefault(column, []).append(row)
    return dict(sorted(columns.items()))


def _plan(sheet: Page, column: int, rows: Sequence[Row]) -> WrittenPlan:
    matchups, turn_orders = sheet.rows[:2]
    if column not in matchups.cells:
        problem = InputError(Message("this plan has no matchup."), Message("Name it."))
        raise problem.at(sheet.place(matchups.number, column))
    going = going_named(turn_orders.cells.get(column, ""))
    if going is None:
        raise InputError(Message("write first or second.")).at(sheet.place(turn_orders.number, column))
    swaps: dict[str, dict[str, int]] = {"out": {}, "into": {}}
    note = ""
    for row in rows[2:]:
        label, text = row.cells.get(0, ""), row.cells[column]
        if is_wording_of(NOTE, label):
            note = text
        elif label and (swap := _SWAP.fullmatch(text)):
            card = card_in_label(label)
            for way, cards in swaps.items():
                if copies := int(swap[way] or 0):
                    cards[card] = cards.get(card, 0) + copies
                    limits.CARDS.enforce(cards[card], sheet.place(row.number, column))
        else:
            fix = (
                Message("Write -2 for two copies out, or +2 for two in.")
                if label
                else Message("Name its card in column A.")
            )
            problem = InputError(Message("{text} was not understood.", text=quoted(text)), fix)
            raise problem.at(sheet.place(row.number, column))
    return WrittenPlan(matchups.cells[column], going, swaps["out"], swaps["into"], note)


def card_in_label(label: str) -> str:
    """The passcode of `Raimei [56260110]`, or else the name."""
    return numbered[1] if (numbered := _NUMBERED.fullmatch(label)) else label


def going_named(text: str) -> Going | None:
    ours = (going for going in Going if is_wording_of(going.label, text))
    return next(ours, None) or TURN_ORDERS.get(fold(text))
