"""Reading one lane of a table, row by row."""

from collections.abc import Mapping, Sequence

from deckcheck.core.deck import Section
from deckcheck.core.message import Message
from deckcheck.core.text import fold
from deckcheck.deckfiles.decklist import Use
from deckcheck.deckfiles.ledger.claims import Ledger, Query, cited
from deckcheck.deckfiles.ledger.pages import UNSAVED_FORMULA, Cell, Page, Row
from deckcheck.deckfiles.outline.items import Break, Headed, Item, Listed
from deckcheck.deckfiles.sheets.beside import Beside, UnreadColumnError
from deckcheck.deckfiles.sheets.contents import Content, content_of, entries_in, is_code
from deckcheck.deckfiles.sheets.lanes import Lane
from deckcheck.deckfiles.sheets.loose import loose_items
from deckcheck.deckfiles.sheets.marks import is_ticked, is_unticked, marks_of, ticks_of
from deckcheck.deckfiles.sheets.quantities import numbers_rows
from deckcheck.deckfiles.text.counts import Token
from deckcheck.deckfiles.text.lines import settled, tokens_of
from deckcheck.deckfiles.wording.entries import FEW_COPIES, Typed, read_entry, read_name
from deckcheck.deckfiles.wording.headers import header_of, is_header_row
from deckcheck.deckfiles.wording.headings import Heading, group_of, read_heading
from deckcheck.deckfiles.wording.numbers import count_in
from deckcheck.deckfiles.wording.words import CATEGORIES, EXAMPLES, Group, Header, says, words_of

_UNSAVED = Message(
    "Open the file in a spreadsheet program and save it again, so that it holds the formula's value."
)


class LaneReader:
    def __init__(
        self, page: Page, lane: Lane, ledger: Ledger, *, each: int | None, has_side_heading: bool
    ) -> None:
        self._page, self.lane, self._ledger, self._names = page, lane, ledger, ledger.names
        self._beside = Beside(page, lane, ledger, each)
        self._quantities = self._beside.quantities
        self._marks = marks_of(lane, has_side_heading=has_side_heading)
        self._ticks = {**ticks_of(lane), **self._quantities.flags}
        self._own = [
            *lane.numbers,
            *self._quantities.columns,
            *self._ticks,
            *([self._marks.column] if self._marks else []),
        ]
        self.tokens: list[Token] = []
        self.totals: list[Item] = []
        """Those beside the table, which end no section."""
        self.last_card = 0
        """The number of the last row that had a card."""
        self._size = 0

    def items(self) -> list[Item]:
        return settled(self.tokens, self._ledger)

    def read(self, row: Row, *, is_header: bool = False, is_above: bool = False) -> bool:
        """Return whether the row has a card in this lane."""
        cells = {at: text for at, text in row.cells.items() if self.lane.start <= at < self.lane.end}
        if not cells or (not is_header and self._is_an_empty_slot(cells)):
            return False
        row = Row(row.number, cells)
        if is_header:
            self._read_header(row)
            return False
        if not is_above and self._ends_a_name(row):
            return True
        if is_above or not self._is_card(row):
            self._read_other(row, is_above=is_above)
            return False
        if 0 < self.last_card < row.number - 1 and isinstance(
            self.tokens[-1] if self.tokens else None, Listed
        ):
            self.tokens.append(Break.GAP)
        is_example = not self.last_card and any(map(_is_example, row.cells.values()))
        self.last_card = row.number
        if is_example:
            for column in row.cells:
                self._claim(row, column, Use.ASIDE)
            return True
        try:
            self._read_card(row)
        except UnreadColumnError as error:
            if self._heading() in (Group.ASIDE, Group.PLAN):
                for column in row.cells:
                    self._claim(row, column, Use.ASIDE)
            else:
                self._unread(row, error.column, error.message)
        return True

    def _is_an_empty_slot(self, cells: Mapping[int, str]) -> bool:
        """A template numbers its rows before they are filled."""
        ((at, text), *others) = cells.items()
        return (
            not others
            and text.rstrip(".").isdecimal()
            and any(each.number == at and numbers_rows(each, self.lane) for each in self.lane.others)
        )

    def _ends_a_name(self, row: Row) -> bool:
        """On a printed page, a long name wraps onto a row of its own."""
        above = self.tokens[-1] if self.tokens else None
        if (
            not isinstance(above, Listed)
            or row.cells.keys() != {above.cell.column}
            or not self._page.has_lines
        ):
            return False
        cell = self._page.lines_of(row, above.cell.column)[0]
        whole = read_entry(self._names, f"{above.cell.text} {cell.text}")
        if (
            not whole.card
            or whole.card == above.card
            or not fold(whole.line.name).endswith(fold(cell.text)[-4:])
        ):
            return False
        line = above.line._replace(
            name=whole.line.name, copies=whole.line.copies if whole.is_counted else above.line.copies
        )
        joined = self._ledger.join([above.cell, cell], f"{above.cell.text} {cell.text}")
        self.tokens[-1] = Listed(line, joined, whole.card, above.is_counted or whole.is_counted)
        self.last_card = row.number
        return True

    def _heading(self) -> Group | None:
        """The one in force."""
        above = (token.heading for token in reversed(self.tokens[-200:]) if isinstance(token, Headed))
        return next((heading.group for heading in above if not heading.is_total), None)

    def _unread(self, row: Row, column: int, fix: Message) -> None:
        for at in self.lane.numbers:
            for each in self._page.lines_of(row, at):
                self._ledger.claim(each, Use.UNREAD)
        cell = Cell(self._page, row.number, column, 0, row.cells.get(column, ""))
        self._ledger.unread(cell, fix, text=row.text)

    def _claim(self, row: Row, column: int, use: Use) -> None:
        for cell in self._page.lines_of(row, column):
            self._ledger.claim(cell, use)

    def _read_header(self, row: Row) -> None:
        """A header may be a heading too, as `Side Deck` above the names is."""
        is_by_section = len(self._quantities.columns) > 1
        for column, text in row.cells.items():
            heading = None if header_of(text) is Header.OWNED else read_heading(text)
            is_over_cards = column in self.lane.numbers or (
                column in self._quantities.columns and not is_by_section
            )
            is_free = column not in self._own and not any(
                other.texts for other in self.lane.others if other.number == column
            )
            is_free = is_free and column < self.lane.cards.number
            for cell in self._page.lines_of(row, column):
                if heading and heading.group not in (None, Group.DECK) and (is_over_cards or is_free):
                    self.tokens.append(Headed(heading._replace(is_loose=False, is_total=False), cell))
                elif heading and heading.group and heading.group.section and heading.is_total:
                    self.totals += loose_items(
                        self._page, row, [column, column + 1], self._ledger, are_totals=True
                    )
                else:
                    is_a_column = heading and heading.group and not heading.is_loose  # Not `red = side`.
                    self._ledger.claim(cell, Use.DETAIL if is_a_column else Use.HEADING)

    def _is_card(self, row: Row) -> bool:
        contents = [content_of(self._names, row.cells[at]) for at in self.lane.numbers if at in row.cells]
        if Content.CARD in contents or Content.CODE in contents:
            return True
        counts = [
            count for at in self._quantities.columns if (count := count_in(row.cells.get(at, ""))) is not None
        ]
        if self._names.catalog.takes_any_name and contents and counts:
            # Where any name is a card, even `Trap` is one if it has a few copies, a type or an effect.
            is_described = any(
                self._beside.details.get(at) in (Header.TYPE, Header.EFFECTS) for at in row.cells
            )
            if is_described or 0 < sum(counts) <= FEW_COPIES:
                return True
        headings = [read_heading(row.cells[at]) for at in self._own if at in row.cells]
        is_field = next(iter(row.cells.values())).endswith(":") and len(row.cells) > 1 and not counts
        if is_field or any(each and each.is_total for each in headings) or is_header_row(row.cells.values()):
            return False
        name = read_heading(row.cells.get(self.lane.cards.number, ""))
        if name and not (counts and sum(counts) <= FEW_COPIES and name.is_loose):
            return False
        is_coded = Content.NUMBER in contents or (
            Content.COUNT in contents and len(self.lane.numbers) > 1 and bool(counts)
        )
        if Content.LABEL in contents and counts:
            return True
        return is_coded or (
            Content.TEXT in contents
            and (bool(counts) or not self._quantities.columns or self._has_own_count(row))
        )

    def _has_own_count(self, row: Row) -> bool:
        text = row.cells.get(self.lane.cards.number, "")
        is_beside = any(at in row.cells for at in self._own if at not in self.lane.numbers)
        return (
            is_beside
            or bool(self._names.mistyped(text))
            or any(entry.is_counted for _, entry in entries_in(self._names, text))
        )

    def _read_other(self, row: Row, *, is_above: bool) -> None:
        """A heading, a total, a remark, or a card whose name is missing."""
        reach = max(self._own) + 1
        inside = [at for at in row.cells if at <= reach or is_above]
        counts = [
            count for at in self._quantities.columns if (count := count_in(row.cells.get(at, ""))) is not None
        ]
        is_named = any(
            content_of(self._names, row.cells[at]) is not Content.COUNT
            for at in inside
            if not self._marks or at != self._marks.column
        )
        if counts and not is_named and not is_above and len(self._quantities.columns) == 1 and counts[0]:
            if row.number in self._page.hiding_rows:
                return None
            if not self._is_sum(counts[0]):
                return self._unread(
                    row, self.lane.cards.number, Message("It has a count but no card. Write the name.")
                )
            inside = [at for at in inside if at in self._quantities.columns]
        if len(counts) > 1:
            inside = [at for at in inside if at not in self._quantities.columns]
        self.tokens += loose_items(self._page, row, inside, self._ledger)
        beside = [at for at in row.cells if at > reach and not is_above]
        self.totals += loose_items(self._page, row, beside, self._ledger, are_totals=True)
        return None

    def _is_sum(self, count: int) -> bool:
        """Whether a number on its own adds up the cards above it."""
        if count > FEW_COPIES:
            return True
        size, section = 0, None
        for token in reversed(self.tokens[-40:]):
            if not isinstance(token, Listed):
                if token is not Break.GAP or size:
                    break
            elif not size or token.line.section is section:
                size, section = size + token.line.copies, token.line.section
            else:
                break
        return size == count

    def _read_card(self, row: Row) -> None:
        at = next(column for column in self.lane.numbers if column in row.cells)
        for column in self._own:
            if row.cells.get(column) == UNSAVED_FORMULA:
                raise UnreadColumnError(column, _UNSAVED)
        cells, counts = self._page.lines_of(row, at), self._beside.counts(row)
        group = self._group(row)
        if group is Group.ASIDE or (counts and not any(copies for _, copies in counts)):
            return self._claim(row, at, Use.ASIDE)
        section = group.section if group else None
        text = " ".join(row.cells[at].split())
        entry = (read_name if counts else read_entry)(self._names, text)
        entries = entries_in(self._names, row.cells[at]) if not entry.card or entry.remark else []
        if (
            is_code(text)
            or (len(entries) > 1 and not (counts and not any(each.card for _, each in entries)))
            or (len(cells) > 1 and not entry.card)
            or (
                not counts
                and not entry.card
                and len(self.lane.numbers) == 1
                and entries
                and entries[0][1] != entry
            )
        ):
            return self._read_list(row, cells, section, counts)
        if len(cells) > 1:
            cells = [self._ledger.join(cells, text)]
        self._read_entry(row, cells[0], entry, section, counts)
        return None

    def _read_list(
        self,
        row: Row,
        cells: Sequence[Cell],
        section: Section | None,
        counts: Sequence[tuple[Section | None, int]],
    ) -> None:
        """A cell that holds several cards."""
        tokens = tokens_of(cells, self._ledger)
        listed = [token for token in tokens if isinstance(token, Listed)]
        size = sum(token.line.copies for token in listed)
        if counts and counts[0][1] <= FEW_COPIES and counts[0][1] != size:
            raise UnreadColumnError(
                cells[0].column,
                Message("The cell holds several cards. Write one card a row, and close any quote."),
            )
        self.tokens += [
            token._replace(line=token.line._replace(section=section))
            if isinstance(token, Listed) and not token.line.section
            else token
            for token in tokens
        ]

    def _read_entry(
        self,
        row: Row,
        cell: Cell,
        entry: Typed,
        section: Section | None,
        counts: Sequence[tuple[Section | None, int]],
    ) -> None:
        if self._quantities.columns and not counts and not entry.is_counted:
            if self._quantities.blank is None:
                raise UnreadColumnError(
                    next(iter(self._quantities.columns)),
                    Message("Its count is missing. Write it, or remove the row."),
                )
            counts = [(None, self._quantities.blank)]
        if (
            counts
            and entry.is_counted
            and entry.card
            and entry.line.copies != sum(copies for _, copies in counts)
        ):
            raise UnreadColumnError(cell.column, Message("It has two counts that differ. Keep one."))
        entry = self._beside.with_twins(row, cell.column, entry)
        line = self._beside.described(row, entry.line)
        if not (line.name.strip("•-–—? ") or line.set_code) and line.passcode is None:
            raise UnreadColumnError(cell.column, Message("It names no card. Write a name or a passcode."))
        if entry.remark:
            self._ledger.remark(cell, entry.remark)
        is_counted = (
            bool(counts)
            or entry.is_counted
            or bool(section or line.columns)
            or bool(line.name and line.passcode)
        )
        for own, copies in counts or [(None, line.copies)]:
            if copies or not counts[1:]:
                placed = line._replace(copies=copies, section=own or line.section or section)
                is_row = not (counts or entry.is_counted)
                self.tokens.append(Listed(placed, cell, entry.card, is_counted, is_row=is_row))
                self._size += copies
        self._ledger.enforce_size(self._size)
        beside = [at for at in row.cells if at > max(self._own) and at not in self._beside.details]
        if len(beside) > 1 and not self._ledger.is_collection:
            self.totals += loose_items(self._page, row, beside, self._ledger, are_totals=True)

    def _group(self, row: Row) -> Group | None:
        """What the row's own mark says. A mark that is written once is a heading."""
        ticked = [section for at, section in self._ticks.items() if _is_on(row.cells.get(at, ""))]
        for at in self._ticks.keys() & row.cells.keys():
            if len(ticked) > 1 or not (_is_on(row.cells[at]) or is_unticked(row.cells[at])):
                raise UnreadColumnError(
                    at, Message("Its section is not clear. Give it a row for each section.")
                )
            self._claim(row, at, Use.DETAIL)
        if ticked or not (marks := self._marks):
            return Group(ticked[0].value) if ticked else None
        if (text := row.cells.get(marks.column)) is None:
            is_card = (
                content_of(self._names, row.cells.get(self.lane.cards.number, "")) is not Content.TEXT
                or len(row.cells) > 1
            )
            if marks.is_strict and not marks.are_headings and is_card and self._heading() is not Group.SIDE:
                raise UnreadColumnError(
                    marks.column, Message("Its section is missing. Write Main, Extra or Side.")
                )
            return None
        group = marks.group(text)
        if marks.are_headings:
            if group is Group.MAIN and self._size > FEW_COPIES and not self._heading():
                cell = self._page.lines_of(row, marks.column)[0]
                problem = Message("{text} is not beside the first of its cards.", text=cited(cell))
                self._ledger.doubt_division(Query(problem, Message("Mark each card Main, Extra or Side.")))
            self.tokens += (
                loose_items(self._page, row, [marks.column], self._ledger)
                if not marks.groups.get(text) or len(text) > 1
                else [Headed(Heading(group), self._page.lines_of(row, marks.column)[0])]
            )
            return None
        if group is None and marks.is_strict and not says(text, CATEGORIES):
            raise UnreadColumnError(
                marks.column, Message("Its section is not known. Write Main, Extra or Side.")
            )
        if group:
            self._claim(row, marks.column, Use.HEADING)
        return group


def _is_on(text: str) -> bool:
    return is_ticked(text) or count_in(text) == 1


def _is_example(text: str) -> bool:
    """What a template says in the row that shows how to fill it in. Not the note `e.g. against…`."""
    words = words_of(text)
    return bool(words) and (
        words[0] in EXAMPLES
        or text.lower().startswith(("ex :", "ex:"))
        or ("".join(words[:2]) in EXAMPLES and bool(group_of(" ".join(words[2:]))))
    )
