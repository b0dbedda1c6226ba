"""What stands beside a card in its row: its counts, its other names and numbers, and its details."""

import re

from deckcheck.core.deck import Section
from deckcheck.core.errors import InputError
from deckcheck.core.message import Message
from deckcheck.core.text import fold
from deckcheck.deckfiles.decklist import Line, Use
from deckcheck.deckfiles.ledger.claims import Ledger
from deckcheck.deckfiles.ledger.pages import Page, Row
from deckcheck.deckfiles.sheets.contents import Content
from deckcheck.deckfiles.sheets.lanes import Lane
from deckcheck.deckfiles.sheets.marks import tallies_of
from deckcheck.deckfiles.sheets.quantities import quantities_of
from deckcheck.deckfiles.wording.entries import Typed, read_name
from deckcheck.deckfiles.wording.headers import header_of, plain_header_of
from deckcheck.deckfiles.wording.headings import group_of
from deckcheck.deckfiles.wording.numbers import SET_CODE, copies_in, count_in, passcode_in, tally_in
from deckcheck.deckfiles.wording.words import DESCRIPTIONS, Header

_BETWEEN_TAGS = re.compile(r"[,;\n]")
_WITH_WORDS = re.compile(r"(\d) ?\(?([^\W\d]+(?: deck)?)\.?\)?", re.IGNORECASE)
_DETAILS = (*DESCRIPTIONS, Header.TAGS, Header.DETAIL)


class UnreadColumnError(InputError):
    def __init__(self, column: int, fix: Message) -> None:
        super().__init__(fix=fix)
        self.column = column


class Beside:
    def __init__(self, page: Page, lane: Lane, ledger: Ledger, each: int | None) -> None:
        """`each` is the count that the lane's header gives to all its cards."""
        self._page, self._lane, self._ledger, self._names = page, lane, ledger, ledger.names
        self._each = each
        self.quantities = quantities_of(lane, ledger)
        self._tallies = {} if self.quantities.columns else tallies_of(lane)
        self.details = {
            column.number: header
            for column in lane.others
            if (header := header_of(column.title)) in _DETAILS
            and (plain_header_of(column.title) or column.share(Content.CARD) < 0.5)
        }

    def counts(self, row: Row) -> list[tuple[Section | None, int]]:
        counts: list[tuple[Section | None, int]] = []
        for column, section in self.quantities.columns.items():
            if (text := row.cells.get(column)) is None:
                continue
            if (count := _count_in(text)) is None:
                raise UnreadColumnError(column, Message("Its count is no whole number. Correct it."))
            group = group_of(said[2]) if (said := _WITH_WORDS.fullmatch(text)) else None
            counts.append((section or (group.section if group else None), count))
            self._claim(row, column, Use.COUNT)
        if ticked := [column for column in self._tallies if column in row.cells]:
            counts.append((None, sum(self._tallies[column] for column in ticked)))
            for column in ticked:
                self._claim(row, column, Use.COUNT)
        if self.quantities.includes_side:
            sided = sum(copies for section, copies in counts if section)
            counts = [(section, copies if section else max(0, copies - sided)) for section, copies in counts]
        return counts or ([(None, self._each)] if self._each else [])

    def with_twins(self, row: Row, own: int, entry: Typed) -> Typed:
        line, card = entry.line, entry.card
        for column in self._lane.numbers:
            if column == own or (text := row.cells.get(column)) is None:
                if column == own and line.name[:1].isdecimal() and not card:
                    self._refuse_damage(column, line.name)
                continue
            other = read_name(self._names, text)
            if (passcode := passcode_in(text)) is not None:
                line = (
                    line
                    if line.passcode or (line.name and not passcode)
                    else line._replace(passcode=passcode)
                )
            elif SET_CODE.fullmatch(text):
                line = line if line.set_code else line._replace(set_code=text)
            elif other.card and not card:
                line = line._replace(name=other.line.name)
            elif other.card != card:
                self._refuse_damage(column, text)
                continue  # It is left to the sweep.
            card = card or other.card
            self._claim(row, column, Use.DETAIL)
        return entry._replace(line=line, card=card)

    def _refuse_damage(self, column: int, text: str) -> None:
        if re.fullmatch(r"\d[\d.,]*E\+?\d+", text, re.IGNORECASE):
            raise UnreadColumnError(
                column, Message("Its passcode is damaged. Format the column as text, and type it again.")
            )

    def described(self, row: Row, line: Line) -> Line:
        cells: dict[Header, str] = {}
        for column, header in self.details.items():
            if column in row.cells:
                cells.setdefault(header, row.cells[column])
                if not self._ledger.is_collection:
                    self._claim(row, column, Use.DETAIL)
        tags = tuple(filter(None, map(str.strip, _BETWEEN_TAGS.split(cells.get(Header.TAGS, "")))))
        return line._replace(
            tags=tags,
            columns=tuple((header.value, cells[header]) for header in DESCRIPTIONS if header in cells),
        )

    def _claim(self, row: Row, column: int, use: Use) -> None:
        for cell in self._page.lines_of(row, column):
            self._ledger.claim(cell, use)


def _count_in(text: str) -> int | None:
    """`3`, `x3`, `3 copies`, `three`, `xxx`; and a dash for none."""
    for read in (count_in, copies_in, tally_in):
        if (count := read(text)) is not None:
            return count
    if found := _WITH_WORDS.fullmatch(text):
        return int(found[1])
    return 0 if not fold(text) and text.strip("?") else None
