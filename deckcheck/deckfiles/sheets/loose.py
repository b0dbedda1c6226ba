"""The cells of a table that are no card's: headings, totals, a form's fields and remarks."""

from collections.abc import Sequence

from deckcheck.deckfiles.decklist import Use
from deckcheck.deckfiles.ledger.claims import Ledger
from deckcheck.deckfiles.ledger.pages import UNSAVED_FORMULA, Cell, Page, Row
from deckcheck.deckfiles.outline.items import Headed, Label
from deckcheck.deckfiles.sheets.contents import Content, content_of
from deckcheck.deckfiles.wording.headings import Heading, headings_in, read_heading
from deckcheck.deckfiles.wording.numbers import count_in
from deckcheck.deckfiles.wording.words import (
    EMAILS,
    NAMES,
    PLAYER_IDS,
    PLAYERS,
    TITLES,
    Group,
    says,
    words_of,
)


def loose_items(
    page: Page, row: Row, columns: Sequence[int], ledger: Ledger, *, are_totals: bool = False
) -> list[Headed | Label]:
    """Beside a table, `are_totals`: there a heading starts nothing, and only counts with its number."""
    cells = [
        cell for column in columns for cell in page.lines_of(row, column) if cell.text != UNSAVED_FORMULA
    ]
    numbers = [cell for cell in cells if content_of(ledger.names, cell.text) is Content.COUNT]
    is_number_first = bool(numbers) and cells[0] == numbers[0]
    items: list[Headed | Label] = []
    for at, cell in enumerate(cells):
        before, after = cells[at - 1] if at else None, cells[at + 1] if at + 1 < len(cells) else None
        if cell in numbers or not any(map(str.isalnum, cell.text)):
            continue
        headings = [] if ledger.names.mentions(cell.text) else headings_in(cell.text)
        if before and not headings and (use := _answer_to(before)):
            ledger.claim(cell, use)
            items += [Label(cell, f"{before.text.rstrip(':')}: {cell.text}")] if use is Use.PLAYER else []
        elif not headings and not are_totals and not (after and _answer_to(cell)):
            items.append(Label(cell, cell.text))
        for heading in headings:
            number = next(
                (each for each in ((before, after) if is_number_first else (after,)) if each in numbers), None
            )
            if number and heading.size is None:
                heading = heading._replace(size=count_in(number.text))
                ledger.claim(number, Use.TOTAL)
            _add(items, Headed(heading._replace(is_total=heading.is_total or are_totals), cell), ledger)
    if len(numbers) == len(cells) == 1 and not are_totals and (size := count_in(cells[0].text)):
        items.append(Headed(Heading(None, size, is_total=True), cells[0]))
    if are_totals:
        return [
            item
            for item in items
            if isinstance(item, Headed)
            and item.heading.group
            and item.heading.size is not None
            and not item.heading.is_loose
        ]
    return items


def _add(items: list[Headed | Label], item: Headed, ledger: Ledger) -> None:
    """`Side Deck | Total: 15` is one heading, and `Total | Side | 15` one total."""
    last = items[-1] if items else None
    if (
        isinstance(last, Headed)
        and last.heading.size is None
        and None in (last.heading.group, item.heading.group)
    ):
        first, second = last.heading, item.heading
        is_total = first.is_total or (second.size is None and second.is_total and first.group is None)
        items[-1] = last._replace(
            heading=Heading(first.group or second.group, second.size, is_total, first.is_loose)
        )
        ledger.claim(item.cell, Use.TOTAL)
    else:
        items.append(item)


def _answer_to(label: Cell) -> Use | None:
    """What the cell after a form's label is."""
    words = words_of(label.text)
    if not 0 < len(words) <= 4 or any(map(str.isdecimal, label.text)):
        return None
    if says(label.text, TITLES) or read_heading(label.text) == Heading(Group.DECK):
        return Use.TITLE
    return Use.PLAYER if says(label.text, PLAYERS | NAMES | PLAYER_IDS | EMAILS) else None
