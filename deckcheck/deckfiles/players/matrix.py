"""A row a card, and a column of counts for each player."""

from functools import partial
from itertools import combinations

from deckcheck.deckfiles.decklist import Use
from deckcheck.deckfiles.ledger.pages import Page, Row, margin
from deckcheck.deckfiles.players.entrant import Entrant
from deckcheck.deckfiles.sheets.bands import SAMPLE, is_header
from deckcheck.deckfiles.sheets.contents import Column
from deckcheck.deckfiles.wording.headers import header_of
from deckcheck.deckfiles.wording.headings import groups_in
from deckcheck.deckfiles.wording.names import Names

_MOST_PLAYERS = 500


def by_count_column(page: Page, names: Names, least: int) -> tuple[list[Entrant], list[Row]]:
    """Columns that mostly count the same cards are versions of one deck, and no players."""
    header = next(
        (row for row in page.rows[:20] if 2 < len(row.cells) < _MOST_PLAYERS and is_header(row, names)), None
    )
    if header is None:
        return [], []
    body = [row for row in page.rows[: 5 * SAMPLE] if row.number > header.number]
    titles = {at: text for at, text in header.cells.items() if not header_of(text) and not groups_in(text)}
    columns = [Column(at, title, body, names) for at, title in titles.items()]
    decks = [
        column
        for column in columns
        if column.is_numeric
        and max(column.counts.values()) <= 4
        and least * 0.9 <= sum(column.counts.values())
    ]
    played = [{row for row, count in column.counts.items() if count} for column in decks[:20]]
    if not any(len(one & other) < 0.6 * len(one | other) for one, other in combinations(played, 2)):
        return [], []
    numbers = {column.number for column in decks}
    entrants = [
        Entrant(
            column.title,
            "",
            page.place(header.number, column.number),
            partial(_pages, page, header, column, numbers),
        )
        for column in decks
    ]
    return entrants, [row for row in page.rows[:20] if row.number < header.number]


def _pages(page: Page, header: Row, own: Column, players: set[int]) -> list[Page]:
    """The other players' cards are no part of this one's list."""
    rows = [
        Row(row.number, {at: text for at, text in row.cells.items() if at == own.number or at not in players})
        for row in page.rows
        if row.number >= header.number
        and (row.cells.get(own.number, "0") != "0" or players.isdisjoint(row.cells))
    ]
    return [margin([(page.place(header.number, own.number), own.title)], Use.PLAYER), page.having(rows)]
