"""Files that hold many decks, and whose each one is."""

from collections.abc import Collection, Sequence
from dataclasses import replace
from functools import partial

from deckcheck.core.errors import InputError
from deckcheck.core.text import fold
from deckcheck.deckfiles.decklist import Use
from deckcheck.deckfiles.ledger.pages import Page, Row, Shape
from deckcheck.deckfiles.players.abreast import abreast
from deckcheck.deckfiles.players.columns import by_column
from deckcheck.deckfiles.players.entrant import Entrant, is_a_deck
from deckcheck.deckfiles.players.forms import by_row
from deckcheck.deckfiles.players.grid import by_grid
from deckcheck.deckfiles.players.matrix import by_count_column
from deckcheck.deckfiles.players.sheets import by_sheet, with_lookups_aside
from deckcheck.deckfiles.reading import Reader
from deckcheck.deckfiles.refusals import no_list_given

_LISTS_TRIED = 3


def split(pages: Sequence[Page], reader: Reader) -> tuple[list[Entrant], list[Page]]:
    """The entrants, and the pages that are nobody's: all of them, in the file of one deck."""
    entrants: list[Entrant] = []
    rest: list[Page] = []
    for page in pages:
        found, rows = _on_page(page, reader, {fold(each.player) for each in entrants})
        if found:
            entrants = _joined(entrants, found, reader)
            page = replace(page.having(rows), shape=Shape.MARGIN, name="", use=Use.HEADING)
        rest.append(page)
    sheets, rest = by_sheet(with_lookups_aside(rest), reader, entrants)
    return entrants + sheets, rest


def _on_page(page: Page, reader: Reader, known: Collection[str]) -> tuple[list[Entrant], list[Row]]:
    names, least = reader
    finders = (
        partial(by_grid, page, names),
        partial(by_row, page, names, least),
        partial(by_column, page, names, least, known),
        partial(by_count_column, page, names, least),
        partial(abreast, page, reader, known),
    )
    found = (find() for find in finders if page.shape is Shape.TABLE and page.rows)
    return next((each for each in found if each[0]), ([], []))


def _joined(earlier: list[Entrant], found: list[Entrant], reader: Reader) -> list[Entrant]:
    """A player on two sheets has a part of their deck on each, unless both are whole decks."""
    places = {fold(each.player): at for at, each in enumerate(earlier) if each.player}
    again = [(places[key], each) for each in found if (key := fold(each.player)) in places]
    if any(_is_whole(earlier[at], reader) and _is_whole(each, reader) for at, each in again[:_LISTS_TRIED]):
        return earlier + found
    joined = list(earlier)
    for at, each in again:
        joined[at] = joined[at]._replace(pages=partial(_all_pages, (joined[at], each)))
    return joined + [each for each in found if fold(each.player) not in places]


def _is_whole(entrant: Entrant, reader: Reader) -> bool:
    return is_a_deck(_pages_given(entrant), reader)


def _all_pages(parts: Sequence[Entrant]) -> list[Page]:
    if pages := [page for part in parts for page in _pages_given(part)]:
        return pages
    raise no_list_given()


def _pages_given(entrant: Entrant) -> Sequence[Page]:
    try:
        return entrant.pages()
    except InputError:
        return ()
