"""The sheets in which a deck's own workbook keeps its name, format and goals."""

from collections.abc import Sequence

from deckcheck.core.errors import InputError
from deckcheck.core.message import Message, Word
from deckcheck.core.phrases import quoted
from deckcheck.core.wordings import is_wording_of
from deckcheck.deckfiles.ledger.pages import Page

ABOUT, GOALS = Word("sheet", "About"), Word("sheet", "Goals")
NAME, FORMAT = Word("About sheet", "Deck name"), Word("About sheet", "Format")
GOAL_HEADERS = (Word("Goals sheet", "Goal"), Word("Goals sheet", "A good hand is"))


def is_about(sheet: Page) -> bool:
    return is_wording_of(ABOUT, sheet.name) and is_wording_of(NAME, _corner(sheet))


def is_goals(sheet: Page) -> bool:
    return is_wording_of(GOAL_HEADERS[0], _corner(sheet))


def read_about(sheets: Sequence[Page]) -> tuple[str, str | None]:
    """The deck's name and format."""
    values = {
        label: row.cells.get(1)
        for sheet in filter(is_about, sheets)
        for row in sheet.rows
        for label in (NAME, FORMAT)
        if is_wording_of(label, row.cells.get(0, ""))
    }
    return values.get(NAME) or "", values.get(FORMAT)


def read_goals(sheets: Sequence[Page]) -> dict[str, str]:
    goals: dict[str, str] = {}
    for sheet in filter(is_goals, sheets):
        for row in sheet.rows[1:]:
            if not row.cells.keys() >= {0, 1}:
                problem = Message("a goal needs a name in column A and its text in B.")
                raise InputError(problem).at(sheet.place(row.number))
            if row.cells[0] in goals:
                problem = Message("two goals are called {name}.", name=quoted(row.cells[0]))
                raise InputError(problem, Message("Rename one.")).at(sheet.place(row.number))
            goals[row.cells[0]] = row.cells[1]
    return goals


def _corner(sheet: Page) -> str:
    return sheet.rows[0].cells.get(0, "") if sheet.rows else ""
