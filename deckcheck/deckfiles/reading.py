"""Reading one player's pages: every reader's claims, then the sweep, then each other way of reading them."""

from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import replace
from typing import NamedTuple

from deckcheck.core import limits
from deckcheck.core.card import Card
from deckcheck.core.errors import InputError
from deckcheck.core.message import Message, Prose, Word
from deckcheck.deckfiles.decklist import Decklist, Line, OtherReading, Use
from deckcheck.deckfiles.ledger.claims import Ledger, Query
from deckcheck.deckfiles.ledger.pages import Document, Page, Shape
from deckcheck.deckfiles.ledger.sweep import sweep
from deckcheck.deckfiles.outline.division import Division
from deckcheck.deckfiles.outline.evidence import reconcile
from deckcheck.deckfiles.outline.headings import weighed
from deckcheck.deckfiles.outline.items import Break, Headed, Item, Label, Listed
from deckcheck.deckfiles.outline.leniency import lesser_readings
from deckcheck.deckfiles.outline.lists import are_versions, main_cards, repeats, whole_lists
from deckcheck.deckfiles.outline.pairs import with_second_counts
from deckcheck.deckfiles.outline.pasted import with_columns_restored
from deckcheck.deckfiles.outline.quotes import without_quotes
from deckcheck.deckfiles.outline.repeats import without_repeated_block, without_repeats
from deckcheck.deckfiles.outline.totals import check_totals
from deckcheck.deckfiles.refusals import why_no_card
from deckcheck.deckfiles.text.lines import read_lines, stated_items
from deckcheck.deckfiles.wording.headings import OPENINGS, group_of, heading_of_question
from deckcheck.deckfiles.wording.names import Names
from deckcheck.deckfiles.wording.numbers import copies_of_each
from deckcheck.deckfiles.wording.words import Group

_ENTRIES_OF_ANY_DECK = 300
_ROWS_OF_A_LIST = 10
_MOST_FORKS = 8
_HIDDEN = Query(
    Message("Some of the list is hidden or struck through, and counting it would change the verdict."),
    Message("Delete it, or show it."),
)


class SeveralListsError(InputError):
    def __init__(self, lists: Sequence[Sequence[Item]], pages: Sequence[Page]) -> None:
        super().__init__(Message("it holds {count} lists.", count=len(lists)), Word("of lists", "Keep one."))
        self.lists, self.pages = lists, pages


class Reader(NamedTuple):
    names: Names
    least: int
    """The smallest Main Deck of the format, by which a whole deck is told from a part of one."""

    def read(self, document: Document) -> Decklist:
        division = self.divide(document)
        ledger = division.ledger
        if document.if_no_card and not division.cards:
            raise document.if_no_card
        if (
            not division.cards
            and not division.said
            and not ledger.has_list
            and (ledger.failure or ledger.unread_cells < _ROWS_OF_A_LIST)
            and "hidden" not in ledger.forks
            and not document.is_exact
        ):
            raise ledger.failure or why_no_card(document, self.names.catalog)
        totals = check_totals(division)
        counted = list(_counted(division))
        deck: Counter[Card] = Counter()
        for item, line in counted:
            ledger.claim(item.cell, Use.CARD, line, item.card)
            if item.card:
                deck[item.card] += line.copies
        swept = sweep(ledger, deck)
        others = [*self._forks(document, ledger), *lesser_readings(counted, swept, ledger)]
        return replace(
            document.known,
            lines=_gathered(counted),
            name=document.known.name or ledger.title,
            notes=[*document.known.notes, *ledger.notes],
            room=ledger.room,
            others=others,
            totals=totals,
            bystanders=swept.bystanders,
            reading=ledger.reading,
        )

    def divide(self, document: Document, other_way: str = "") -> Division:
        ledger = self._ledger(document.pages, other_way)
        items = [item for page in ledger.pages for item in _items_of(page, ledger)]
        limits.CARDS.enforce(sum(item.line.copies for item in items if isinstance(item, Listed)))
        items = _one_list(without_quotes(without_repeats(items, ledger), ledger), document, ledger)
        entries = sum(isinstance(item, Listed) for item in items)
        if entries > _ENTRIES_OF_ANY_DECK:
            limits.PARTS.enforce(len(items) - entries)
        items = without_repeated_block(items, ledger)
        restored = with_second_counts(with_columns_restored(items, ledger), ledger)
        division = Division(weighed(restored, ledger), ledger)
        reconcile(division)
        return division

    def read_collection(self, document: Document) -> Decklist:
        """Every card of every sheet, however many, and under any heading."""
        ledger = self._ledger(document.pages, "hidden", is_collection=True)
        cards = [
            item for page in ledger.pages for item in _items_of(page, ledger) if isinstance(item, Listed)
        ]
        if not cards and not ledger.notes and not any(page.shape is Shape.TABLE for page in ledger.pages):
            raise ledger.failure or why_no_card(document, self.names.catalog)
        read = {(item.cell.page, item.cell.row) for item in cards}
        unread = (
            page.cells(row for row in page.rows if (page, row.number) not in read) for page in ledger.pages
        )
        sweep(ledger, Counter(), (cell for cells in unread for cell in cells))
        lines = [item.line._replace(place=_place(item)) for item in cards if item.line.copies]
        return replace(document.known, lines=lines, notes=ledger.notes)

    def _ledger(self, pages: Sequence[Page], other_way: str, *, is_collection: bool = False) -> Ledger:
        ledger = Ledger([], self.names, self.least, other_way, is_collection=is_collection)
        for whole in pages:
            page = whole if is_collection else whole.cut()
            if page is not whole and whole.use is not Use.ASIDE:
                place = page.place(page.rows[-1].number)
                problem = Message(
                    "It is far too large for one deck, and was not read past {place}.", place=place
                )
                ledger.doubt(Query(problem, Message("Keep only the deck.")), room=self.least)
            if not page.hides_text:
                ledger.pages.append(page)
            elif page.shape is Shape.MARGIN or ledger.takes_other_way("hidden", _HIDDEN):
                ledger.pages.append(page.shown(with_hidden=True))
            else:
                ledger.pages += [page.shown(), page.only_hidden()]
        return ledger

    def _forks(self, document: Document, ledger: Ledger) -> Iterator[OtherReading]:
        for key, fork in list(ledger.forks.items())[:_MOST_FORKS]:
            if fork.warning:
                ledger.notes.append(fork.query.finding(fork.warning))
            other = self.divide(document, key)
            lines = [line for _, line in _counted(other)]
            yield OtherReading(lines, fork.query.finding(), other.ledger.room)
        for fork in list(ledger.forks.values())[_MOST_FORKS:]:
            ledger.doubt_division(fork.query)


def _items_of(page: Page, ledger: Ledger) -> list[Item]:
    if page.shape is Shape.MARGIN or not page.rows:
        for cell in page.cells() if page.use is Use.UNREAD else ():
            ledger.unread(cell, Message("Correct it or remove it."))
        return []
    items = _read_page(page, ledger)
    is_of_plans = not items and page.shape is Shape.TABLE  # `Siding` then says nothing of the Side Deck.
    heading = heading_of_question(page.name) if page.name and page.is_sheet and not is_of_plans else None
    if copies := copies_of_each(page.name):
        items = [
            each.with_count(copies) if isinstance(each, Listed) and each.is_implied else each
            for each in items
        ]
    # A player's sheet may be called Ed.
    is_whole = sum(card.line.copies for card in main_cards(items)) >= ledger.least * 0.9
    is_a_name = is_whole and not (len(page.name) > 3 and group_of(page.name))
    if heading and not (is_a_name and heading.group in (Group.EXTRA, Group.EXTRA_MONSTERS, Group.SIDE)):
        items.insert(0, Headed(heading, page.name_cell))
    if (
        heading
        and heading.group is Group.ASIDE
        and not any(isinstance(each, Headed) and each.starts in OPENINGS for each in items)
    ):
        for cell in page.cells():
            ledger.claim(cell, Use.ASIDE)
    return [Break.SHEET if page.is_sheet else Break.GAP, *items]


def _read_page(page: Page, ledger: Ledger) -> list[Item]:
    if page.stated:
        return stated_items([(page.stated[cell.row], cell) for cell in page.cells()], ledger)
    if page.shape is Shape.TEXT or (page.is_one_column and not page.header):
        return read_lines(list(page.cells()), ledger)
    from deckcheck.deckfiles.sheets.tables import read_table

    return read_table(page, ledger)


def _one_list(items: list[Item], document: Document, ledger: Ledger) -> list[Item]:
    """A list that is given twice counts once. Versions of one player's deck are judged each in turn."""
    chosen, *others = lists = whole_lists(items, ledger.least)
    if not others:
        return items
    differing = [each for each in others if not repeats(each, chosen)]
    is_one_deck = all(are_versions(chosen, each) for each in differing)
    is_repeat = not differing and len(others) == 1 and not _are_named(lists)
    if not (document.is_final or is_repeat or (document.is_one_players and is_one_deck)):
        raise SeveralListsError(lists, ledger.pages)
    for number, other in enumerate(differing):
        place = next(item.cell.place for item in other if isinstance(item, Listed))
        query = Query(
            Message("There is a second list ({place}), which differs.", place=place),
            Message("The first was checked: ask which one counts."),
        )
        if ledger.takes_other_way(f"list {number}", query, "ignored-text"):
            chosen = other
    for item in (item for each in lists if each is not chosen for item in each):
        if isinstance(item, Listed | Headed):
            ledger.claim(item.cell, Use.REPEAT)
    return chosen


def _are_named(lists: Sequence[Sequence[Item]]) -> bool:
    """Two players may play the same cards. One who gives a list twice writes it in two ways."""
    written = [[item.line for item in each if isinstance(item, Listed)] for each in lists]
    return written[0] == written[1] and all(any(isinstance(item, Label) for item in each) for each in lists)


def _counted(division: Division) -> Iterator[tuple[Listed, Line]]:
    for item, section in zip(division.cards, division.sections, strict=True):
        yield item, item.line._replace(section=section, place=_place(item))


def _gathered(counted: Sequence[tuple[Listed, Line]]) -> list[Line]:
    """A .ydk has a line a copy, and a deck an entry a card."""
    lines: dict[object, Line] = {}
    for at, (item, line) in enumerate(counted):
        if item.is_counted or line.name or line.set_code or item.cell.page.shape is not Shape.TEXT:
            lines[at] = line
        else:
            key = line._replace(place="")
            lines[key] = key._replace(copies=lines[key].copies + 1) if key in lines else key
    return list(lines.values())


def _place(item: Listed) -> Prose:
    return item.line.place if item.is_stated else item.cell.place
