"""Players side by side: a row of their names, and under each the columns of their list."""

from collections.abc import Collection, Sequence
from functools import partial
from itertools import pairwise, takewhile

from deckcheck.core.text import fold
from deckcheck.deckfiles.decklist import Use
from deckcheck.deckfiles.ledger.pages import Page, Row, margin
from deckcheck.deckfiles.players.entrant import Entrant, is_a_deck
from deckcheck.deckfiles.reading import Reader
from deckcheck.deckfiles.sheets.contents import Column, Content, content_of, has_card
from deckcheck.deckfiles.wording.entries import read_name
from deckcheck.deckfiles.wording.names import Names
from deckcheck.deckfiles.wording.words import PLAYER_IDS, says

_MOST_ABOVE = 12
_MOST_PLAYERS = 500
_LISTS_TRIED = 3
_ROWS_COMPARED = 40


def abreast(page: Page, reader: Reader, known: Collection[str]) -> tuple[list[Entrant], list[Row]]:
    """The entrants, and the rows that are nobody's. Each has a whole deck, or is `known` already."""
    names = reader.names
    top = list(takewhile(lambda row: not has_card(row, names), page.rows[:_MOST_ABOVE]))
    listed = {
        at
        for row in page.rows[len(top) : len(top) + _MOST_ABOVE]
        for at, text in row.cells.items()
        if len(row.cells) < _MOST_PLAYERS and content_of(names, text) in (Content.CARD, Content.CODE)
    }
    for row in top if len(listed) > 1 and not _are_translations(page, sorted(listed)[:2], names) else ():
        starts = [at for at, text in row.cells.items() if content_of(names, text) is Content.TEXT]
        # A label may stand in the corner, above a column that all the lists share.
        starts = starts[1:] if len(starts) > 1 and starts[1] <= min(listed) else starts
        if not 1 < len(starts) < _MOST_PLAYERS:
            continue
        shift = _columns_before_names(page, starts)
        spans = list(pairwise([*(start - shift for start in starts), 2**31]))
        entrants = [
            Entrant(
                " ".join(row.cells[at].split()),
                _id_in(top, at),
                page.place(row.number, at),
                partial(_pages, page, row, range(spans[0][0]), range(*span)),
            )
            for at, span in zip(starts, spans, strict=True)
        ]
        if all(
            fold(each.player) in known or is_a_deck(each.pages(), reader) for each in entrants[:_LISTS_TRIED]
        ):
            return entrants, [each for each in top if each.number < row.number]
    return [], []


def _are_translations(page: Page, numbers: Sequence[int], names: Names) -> bool:
    """One list may give its cards in two languages, or by name and by passcode."""
    one, other = (Column(number, "", page.rows[:_ROWS_COMPARED], names) for number in numbers)
    same = [row for row, card in one.cards.items() if other.cards.get(row) == card]
    written = [{fold(read_name(names, each.texts[row]).line.name) for each in (one, other)} for row in same]
    return len(same) * 2 > len(one.cards) and any(len(spellings) > 1 for spellings in written)


def _columns_before_names(page: Page, starts: Sequence[int]) -> int:
    """1 if each name stands over its cards, with their counts in the column before."""
    return int(
        all(
            start - 1 not in starts
            and any(row.cells.get(start - 1, "").isdecimal() for row in page.rows[:50])
            for start in starts
        )
    )


def _id_in(top: Sequence[Row], column: int) -> str:
    rows = (row for row in top if says(next(iter(row.cells.values())), PLAYER_IDS))
    return next((row.cells.get(column, "") for row in rows), "")


def _pages(page: Page, names: Row, shared: range, own: range) -> list[Page]:
    rows = (
        Row(row.number, {at: text for at, text in row.cells.items() if at in own or at in shared})
        for row in page.rows
        if row.number > names.number and any(at in own for at in row.cells)
    )
    player = [(page.place(names.number, at), text) for at, text in names.cells.items() if at in own]
    return [margin(player, Use.PLAYER), page.having(rows)]
