"""The sizes past which input is refused at once, before anything is expanded."""

from typing import NamedTuple

from deckcheck.errors import InputError

MB = 1_000_000


class Limit(NamedTuple):
    most: int
    wording: str

    def enforce(self, found: int, place: str = "") -> None:
        if found > self.most:
            raise InputError(f"{place}{': ' if place else ''}over the limit of {self.wording}.")


DECK_FILE = Limit(MB, "1 MB for a deck file")
SPREADSHEET = Limit(50 * MB, "50 MB for a document or spreadsheet")
UNPACKED = Limit(500 * MB, "500 MB unpacked")
ROWS = Limit(1_000_000, "1,000,000 rows in a spreadsheet")
CELLS = Limit(5_000_000, "5,000,000 cells that hold something")
PAGES = Limit(2_000, "2,000 pages in a PDF")
COLUMNS = Limit(16_384, "16,384 columns in a spreadsheet")
CARDS = Limit(10_000, "10,000 cards in one deck")
PARTS = Limit(500, "500 headings, totals and gaps in one deck")
GOAL_LENGTH = Limit(2_000, "2,000 characters in a goal")
GOAL_DEPTH = Limit(32, "32 nested brackets in a goal")
JSON_DEPTH = Limit(64, "64 nested levels in JSON")
RULES_FILE = Limit(10 * MB, "10 MB for a format, list or scenario file")
