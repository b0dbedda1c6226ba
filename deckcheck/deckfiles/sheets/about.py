"""The sheets in which a deck's own workbook keeps its name, format and goals."""

from collections.abc import Sequence

from deckcheck.core.errors import InputError
from deckcheck.core.text import quoted
from deckcheck.deckfiles.ledger.pages import Page

ABOUT, GOALS = "About", "Goals"
NAME, FORMAT = "Deck name", "Format"
GOAL_HEADERS = ("Goal", "A good hand is")


def is_about(sheet: Page) -> bool:
    return _corner(sheet) == NAME and sheet.name == ABOUT


def is_goals(sheet: Page) -> bool:
    return _corner(sheet) == GOAL_HEADERS[0]


def read_about(sheets: Sequence[Page]) -> tuple[str, str | None]:
    """The deck's name and format."""
    values = {row.cells.get(0): row.cells.get(1) for sheet in filter(is_about, sheets) for row in sheet.rows}
    return values.get(NAME) or "", values.get(FORMAT)


def read_goals(sheets: Sequence[Page]) -> dict[str, str]:
    goals: dict[str, str] = {}
    for sheet in filter(is_goals, sheets):
        for row in sheet.rows[1:]:
            if not row.cells.keys() >= {0, 1}:
                raise InputError(
                    f"{sheet.place(row.number)}: a goal needs a name in column A and its text in B."
                )
            if row.cells[0] in goals:
                raise InputError(
                    f"{sheet.place(row.number)}: two goals are called {quoted(row.cells[0])}. Rename one."
                )
            goals[row.cells[0]] = row.cells[1]
    return goals


def _corner(sheet: Page) -> str | None:
    return sheet.rows[0].cells.get(0) if sheet.rows else None
