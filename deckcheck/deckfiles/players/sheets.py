"""A workbook with a sheet a player. Which sheets are decks, and which only parts of one, the cards decide."""

from collections.abc import Mapping, Sequence
from dataclasses import replace
from functools import partial
from typing import NamedTuple

from deckcheck.core.deck import Section
from deckcheck.core.errors import InputError
from deckcheck.core.text import fold
from deckcheck.deckfiles.decklist import Use
from deckcheck.deckfiles.ledger.pages import Document, Page, Shape
from deckcheck.deckfiles.outline.division import MOST_IN_A_SIDE
from deckcheck.deckfiles.outline.lists import cards_of
from deckcheck.deckfiles.players.entrant import Entrant
from deckcheck.deckfiles.reading import Reader, SeveralListsError
from deckcheck.deckfiles.refusals import no_list_given
from deckcheck.deckfiles.wording.headings import KINDS, group_of, heading_of_question
from deckcheck.deckfiles.wording.words import SHEETS_OF_NOTES, TOTALS, Group, says, words_of

_ROWS_OF_A_LOOKUP = 200


class _Sheet(NamedTuple):
    page: Page
    main: int
    size: int
    said: frozenset[Section]
    is_known: bool
    """Whether the catalog knows any of its cards."""
    is_index: bool = False
    """Whether it only names cards, mostly once each, as the list behind a drop-down menu does."""
    cards: Mapping[object, int] = {}


def with_lookups_aside(pages: Sequence[Page]) -> list[Page]:
    """Beside a deck, a sheet of hundreds of cards is a collection, or the list behind a drop-down menu."""
    sheets = [page for page in pages if page.is_sheet and page.rows]
    large = [page for page in sheets if len(page.rows) > _ROWS_OF_A_LOOKUP]
    if len(large) == len(sheets):
        return list(pages)
    return [_aside(page) if page in large and _is_lookup(page) else page for page in pages]


def _aside(page: Page) -> Page:
    return replace(page, shape=Shape.MARGIN, use=Use.ASIDE)


def _is_lookup(page: Page) -> bool:
    """Its first columns repeat no card, as a sheet of several decks would."""
    rows = page.cut().rows[:1000]
    return len({row.text for row in rows}) > 0.9 * len(rows) and not any("\n" in row.text for row in rows[:5])


def by_sheet(
    pages: Sequence[Page], reader: Reader, others: Sequence[Entrant]
) -> tuple[list[Entrant], list[Page]]:
    """The entrants, and the pages that are nobody's. `others` are those of the workbook's forms."""
    tabs = [page for page in pages if page.is_sheet and page.shape is not Shape.MARGIN]
    if len(tabs) < 2 and not others:
        return [], list(pages)
    sheets = [_sized(page, reader) for page in tabs]
    if any(Section.SIDE in sheet.said and sheet.main >= 0.9 * reader.least for sheet in sheets):
        indexes = [sheet.page for sheet in sheets if sheet.is_index and sheet.main > reader.least / 2 + 1]
        pages = [_aside(page) if page in indexes else page for page in pages]
        sheets = [sheet for sheet in sheets if sheet.page not in indexes]
    if tallies := [sheet.page for sheet in sheets if _is_a_tally(sheet, sheets)]:
        pages = [replace(_aside(page), use=Use.REPEAT) if page in tallies else page for page in pages]
        sheets = [sheet for sheet in sheets if sheet.page not in tallies]
    decks = _decks(sheets, reader.least, has_others=bool(others))
    if sum(not _is_set_aside(sheet.page) for sheet in decks) + len(others) < 2:
        return [], list(pages)
    players = {
        fold(name) for name in (*(each.player for each in others), *(sheet.page.name for sheet in decks))
    }
    groups: list[list[_Sheet]] = []
    for sheet in sheets:
        named = players.intersection(
            fold(text) for row in sheet.page.cut().rows[:500] for text in row.cells.values()
        ) - {fold(sheet.page.name), ""}
        is_roster = len(named) > sheet.is_known and (sheet not in decks or sheet.main < 2 * len(named))
        is_part = bool(sheet.size and groups) and _goes_on(sheet, _owner(sheet, groups))
        if sheet in decks and not is_roster:
            groups.append([sheet])
        elif is_part and not is_roster:
            _owner(sheet, groups).append(sheet)
        elif (
            _is_a_players(sheet.page)
            and not is_roster
            and not (sheet.page.rows and not sheet.page.shown().rows)
        ):
            groups.append([sheet])  # With no cards yet, it is still a player to talk to.
    owned = [[sheet.page for sheet in group] for group in groups]
    entrants = [Entrant(own[0].name, "", own[0].label, partial(_pages, own)) for own in owned]
    return entrants, [page for page in pages if not any(page in own for own in owned)]


def _is_a_tally(sheet: _Sheet, sheets: Sequence[_Sheet]) -> bool:
    """`Totals` has a deck's cards again, with no sections."""
    if Section.SIDE in sheet.said or (_is_a_players(sheet.page) and not says(sheet.page.name, TOTALS)):
        return False
    return any(Section.SIDE in other.said and other.main and other.cards == sheet.cards for other in sheets)


def _owner(sheet: _Sheet, groups: Sequence[list[_Sheet]]) -> list[_Sheet]:
    """The sheets of the player that its name holds, as `Side Anna` does, or else of the last one."""
    words = set(sheet.page.name.casefold().split())
    named = (group for group in reversed(groups) if set(group[0].page.name.casefold().split()) <= words)
    return next(named, groups[-1])


def _goes_on(sheet: _Sheet, group: Sequence[_Sheet]) -> bool:
    """Whether a few cards are the rest of the deck on the sheets before."""
    if (sheet.said and Section.MAIN not in sheet.said) or not _is_a_players(sheet.page):
        return True
    lacks_side = not any(Section.SIDE in each.said for each in group)
    is_namesake = words_of(sheet.page.name)[:1] == words_of(group[0].page.name)[:1]
    return not sheet.said and (is_namesake or (lacks_side and sheet.size <= MOST_IN_A_SIDE))


def _sized(page: Page, reader: Reader) -> _Sheet:
    try:
        division = reader.divide(Document([page]))
    except SeveralListsError:
        return _Sheet(page, reader.least, reader.least, frozenset(), True)
    except InputError:
        return _Sheet(page, 0, 0, frozenset(), False)
    is_known = any(card.card for card in division.cards)
    singles = {card.card for card in division.cards if card.card and card.is_implied}
    is_index = not division.said and len(singles) > division.size() * 2 / 3 and not _is_a_players(page)
    said = frozenset(division.said)
    return _Sheet(
        page, division.size(Section.MAIN), division.size(), said, is_known, is_index, cards_of(division.cards)
    )


def _decks(sheets: Sequence[_Sheet], least: int, *, has_others: bool) -> list[_Sheet]:
    has_whole = has_others or any(sheet.main >= 0.9 * least for sheet in sheets)
    return [
        sheet
        for sheet in sheets
        if (has_whole and sheet.main > least / 2 + 1)
        or (
            sheet.main
            and sheet.said >= {Section.MAIN, Section.SIDE}
            and group_of(sheet.page.name) not in KINDS
        )
    ]


def _is_set_aside(page: Page) -> bool:
    """`Old list`, or `Do not use`."""
    heading = heading_of_question(page.name)
    return heading is not None and heading.group is Group.ASIDE


def _is_a_players(page: Page) -> bool:
    heading = heading_of_question(page.name)
    return not says(page.name, SHEETS_OF_NOTES) and (heading is None or heading.group is Group.DECK)


def _pages(pages: Sequence[Page]) -> Sequence[Page]:
    if not any(page.rows for page in pages):
        raise no_list_given()
    return pages
