"""Files that hold many decks, and whose each one is."""

from collections.abc import Sequence
from dataclasses import replace

from deckcheck.deckfiles.decklist import Use
from deckcheck.deckfiles.ledger.pages import Page, Shape
from deckcheck.deckfiles.players.columns import by_column
from deckcheck.deckfiles.players.entrant import Entrant
from deckcheck.deckfiles.players.forms import by_row
from deckcheck.deckfiles.players.matrix import by_count_column
from deckcheck.deckfiles.players.sheets import by_sheet, with_lookups_aside
from deckcheck.deckfiles.reading import Reader


def split(pages: Sequence[Page], reader: Reader) -> tuple[list[Entrant], list[Page]]:
    """The entrants, and the pages that are nobody's: all of them, in the file of one deck."""
    entrants: list[Entrant] = []
    rest: list[Page] = []
    for page in pages:
        for find in (by_row, by_column, by_count_column) if page.shape is Shape.TABLE and page.rows else ():
            found, rows = find(page, reader.names, reader.least)
            if found:
                entrants += found
                page = replace(page.having(rows), shape=Shape.MARGIN, name="", use=Use.HEADING)
                break
        rest.append(page)
    sheets, rest = by_sheet(with_lookups_aside(rest), reader, entrants)
    return entrants + sheets, rest
