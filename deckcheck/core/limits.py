"""The sizes past which input is refused at once, before anything is expanded."""

from typing import NamedTuple

from deckcheck.core.errors import InputError
from deckcheck.core.message import Message

MB = 1_000_000


class Limit(NamedTuple):
    most: int
    wording: Message

    def enforce(self, found: int, place: object = "") -> None:
        if found > self.most:
            error = InputError(Message("over the limit of {limit}.", limit=self.wording))
            raise error.at(place) if place else error


DECK_FILE = Limit(MB, Message("1 MB for a deck file"))
SPREADSHEET = Limit(50 * MB, Message("50 MB for a document or spreadsheet"))
UNPACKED = Limit(500 * MB, Message("500 MB unpacked"))
ROWS = Limit(1_000_000, Message("1,000,000 rows in a spreadsheet"))
CELLS = Limit(5_000_000, Message("5,000,000 cells that hold something"))
PAGES = Limit(2_000, Message("2,000 pages in a PDF"))
COLUMNS = Limit(16_384, Message("16,384 columns in a spreadsheet"))
CARDS = Limit(10_000, Message("10,000 cards in one deck"))
PARTS = Limit(500, Message("500 headings, totals and gaps in one deck"))
GOAL_LENGTH = Limit(2_000, Message("2,000 characters in a goal"))
GOAL_DEPTH = Limit(32, Message("32 nested brackets in a goal"))
JSON_DEPTH = Limit(64, Message("64 nested levels in JSON"))
PICTURE = Limit(5 * MB, Message("5 MB for a picture"))
RULES_FILE = Limit(10 * MB, Message("10 MB for a format, list or scenario file"))
