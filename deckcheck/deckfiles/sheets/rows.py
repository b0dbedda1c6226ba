"""Reading one table from top to bottom: its title, headers, headings, cards and totals."""

import re
from collections import Counter
from collections.abc import Sequence

from deckcheck.deckfiles.decklist import Line, ignored_text, unread_line
from deckcheck.deckfiles.entries import FEW_COPIES, Reading, read_card, read_entry
from deckcheck.deckfiles.headings import Heading, read_heading
from deckcheck.deckfiles.numbers import SET_CODE, count_in, passcode_in
from deckcheck.deckfiles.outline import OPENINGS, Outline
from deckcheck.deckfiles.sheets.columns import (
    Content,
    content_of,
    find_columns,
    find_header,
    group_of,
    header_word,
    is_header,
    labels_in,
)
from deckcheck.deckfiles.sheets.grid import UNSAVED_FORMULA, Row, Sheet
from deckcheck.deckfiles.words import DESCRIPTIONS, HEADERS, Group, Role
from deckcheck.errors import InputError
from deckcheck.finding import Finding

_BETWEEN_TAGS = re.compile(r"[,;\n]")
_NOTHING = ("-", "–", "—")
_UNSAVED = "Open the file in a spreadsheet program and save it again, so that it holds the formula's value."


class _UnreadError(InputError):
    def __init__(self, column: int | None, advice: str) -> None:
        super().__init__(advice)
        self.column = column


class TableReader:
    def __init__(self, sheet: Sheet, outline: Outline, group: Group | None = None) -> None:
        """`group` is what the sheet's own name says."""
        self._sheet, self._outline, self._catalog, self._group = sheet, outline, outline.catalog, group
        self._header = find_header(sheet.rows)
        self._unread_columns: set[int] = set()
        self._label: Group | None = None
        self._use(self._header)

    def read(self) -> None:
        self._outline.start(self._group)
        start, previous = self._first_row(), 0
        for row in self._sheet.rows:
            if row.number > previous + 1:
                self._outline.gap()
            previous = row.number
            try:
                if row.number < start and not self._is_counted(row):
                    self._read_title(row)
                else:
                    self._read_row(self._mended(row))
            except _UnreadError as error:
                place = self._sheet.place(row, error.column)
                self._outline.notes.append(unread_line(place, row.text, str(error)))

    def _use(self, header: Row | None) -> None:
        rows = self._sheet.rows
        at = rows.index(header) + 1 if header else 0
        self._columns = columns = find_columns(self._sheet, header, rows[at : at + 300], self._catalog)
        section = columns.roles.get(Role.SECTION, -1)
        labels = Counter(row.cells[section] for row in rows if section in row.cells and row is not header)
        self._is_labelled_once = set(labels.values()) <= {1}
        self._has_main_label = any(group_of(label) in OPENINGS for label in labels)

    def _first_row(self) -> int:
        """The number of the row above which there is only a title."""
        if self._header:
            return self._header.number
        for row in self._sheet.rows[:50]:
            heading = next(filter(None, map(group_of, row.cells.values())), None)
            if heading or self._is_counted(row):
                return row.number if heading in OPENINGS or self._columns.counts else 0
        return 0

    def _is_counted(self, row: Row) -> bool:
        name = row.cells.get(self._columns.roles.get(Role.NAME, -1), "")
        if not self._columns.counts:
            return read_entry(name, self._catalog).is_counted
        has_count = any(count_in(row.cells.get(column, "")) is not None for column in self._columns.counts)
        return has_count and bool(name or row.cells.keys() & self._columns.codes)

    def _read_title(self, row: Row) -> None:
        texts = row.cells.values()
        is_card = any(self._catalog.by_name(text).cards for text in texts)
        if is_card and row is not self._sheet.rows[0]:
            raise _UnreadError(None, "It is above the table: move it into the table, or remove it.")
        if heading := None if is_card or len(texts) > 2 else self._heading_in(row, list(row.cells)):
            self._outline.heading(heading, self._sheet.place(row))
        elif is_card or not self._header:
            self._outline.notes.append(ignored_text(self._sheet.place(row), row.text, "a title"))

    def _mended(self, row: Row) -> Row:
        """A CSV file typed by hand may lack the quotes around `Nibiru, the Primal Being`."""
        at = self._columns.roles.get(Role.NAME, -1)
        if self._sheet.name or at not in row.cells or at + 1 not in row.cells:
            return row
        name = f"{row.cells[at]}, {row.cells[at + 1]}"
        if content_of(row.cells[at + 1]) is Content.COUNT or not self._catalog.by_name(name).cards:
            return row
        if not any(map(str.isalpha, row.cells[at + 1])):
            return row
        cells = {column - (column > at): text for column, text in row.cells.items() if column != at + 1}
        return Row(row.number, cells | {at: name})

    def _read_row(self, row: Row) -> None:
        columns = self._columns
        name = row.cells.get(columns.roles.get(Role.NAME, -1), "")
        is_known = bool(name) and (bool(self._catalog.by_name(name).cards) or self._is_described(row))
        if row is self._header or (not is_known and self._is_header_again(row, name)):
            return self._read_header(row)
        self._watch_unread_columns(row, name)
        has_code = any(
            content_of(row.cells[column]) in (Content.NUMBER, Content.SET_CODE) or self._is_counted(row)
            for column in columns.codes
            if column in row.cells and not read_heading(row.cells[column])
        )
        if is_known or has_code or (name and not read_heading(name) and not self._is_total(row, name)):
            return self._read_cards(row, name)
        return self._read_other(row)

    def _is_described(self, row: Row) -> bool:
        """Where any name is a card, even `Trap` is one if it has a few copies, a type or an effect."""
        if not self._catalog.takes_any_name or not self._is_counted(row):
            return False
        copies = sum(count_in(row.cells.get(column, "")) or 0 for column in self._columns.counts)
        roles = self._columns.roles
        return 0 < copies <= FEW_COPIES or any(
            roles.get(role) in row.cells for role in (Role.TYPE, Role.EFFECTS)
        )

    def _is_header_again(self, row: Row, name: str) -> bool:
        is_label = not name or header_word(name) in HEADERS[Role.NAME] or group_of(name) or labels_in(row) > 1
        return bool(is_label) and not self._is_counted(row) and is_header(row)

    def _is_total(self, row: Row, name: str) -> bool:
        """`Total | 40`, with the number in the column of names."""
        totals = (heading.is_total for heading in map(read_heading, row.cells.values()) if heading)
        return content_of(name) is Content.COUNT and any(totals)

    def _read_header(self, row: Row) -> None:
        if not self._header or row.cells != self._header.cells:
            self._header = row
            self._use(row)
        columns = self._columns
        titled = [column for column in (columns.roles.get(Role.NAME), *columns.counts) if column in row.cells]
        by_section = {column for column, group in columns.counts.items() if group}
        for column in titled:
            heading = (
                read_heading(row.cells[column]) if column is not None and column not in by_section else None
            )
            if heading and not heading.is_total:
                self._outline.heading(heading, self._sheet.place(row, column))
        for column, has_copies in columns.unread_counts.items():
            message = (
                f"Each row was read as one copy. If the numbers under {self._sheet.place(row, column)} "
                "are counts, head them Quantity."
            )
            self._outline.notes.append(Finding("unread-line" if has_copies else "ignored-text", message))
        for column in columns.ticked:
            advice = "Put Main, Extra or Side on each row, under the header Section."
            self._outline.notes.append(unread_line(self._sheet.place(row, column), row.cells[column], advice))

    def _watch_unread_columns(self, row: Row, name: str) -> None:
        for column in self._columns.unread:
            if not (text := row.cells.get(column)) or content_of(text) is not Content.TEXT:
                continue
            place, cards = self._sheet.place(row, column), self._cards_meant(text)
            if cards and cards != self._cards_meant(name):
                advice = (
                    "It is outside the table: put a header, such as Side Deck or Notes, above its column."
                )
                self._outline.notes.append(unread_line(place, text, advice))
            elif column not in self._unread_columns and not (self._header and column in self._header.cells):
                self._outline.notes.append(ignored_text(place, text, "a remark, like the rest of its column"))
            self._unread_columns.add(column)

    def _cards_meant(self, text: str) -> tuple[object, ...]:
        return self._catalog.by_name(read_entry(text, self._catalog).line.name).cards

    def _read_other(self, row: Row) -> None:
        """A row that names no card: a heading, a total, a remark, or a card whose name is missing."""
        columns, place = self._columns, self._sheet.place(row)
        described = [column for role, column in columns.roles.items() if role in (*DESCRIPTIONS, Role.TAGS)]
        inside = [
            at for at in row.cells if at <= columns.last and (at not in described or len(row.cells) == 1)
        ]
        counts = [count for at in columns.counts if (count := count_in(row.cells.get(at, ""))) is not None]
        heading = self._heading_in(row, inside)
        is_label = [at for at in inside if read_heading(row.cells[at])] == [columns.roles.get(Role.SECTION)]
        if heading and not (is_label and counts and not heading.is_total):
            self._outline.heading(heading, place)
            self._label = None
        elif counts:
            if not self._outline.is_sum(sum(counts)) and len(columns.counts) == 1:
                raise _UnreadError(
                    columns.roles.get(Role.NAME), "It has a count but no card. Write the name."
                )
        elif any(self._cards_meant(text) for text in row.cells.values()) and inside:
            raise _UnreadError(None, "Put the card and its count in their columns.")
        elif any(
            content_of(row.cells[at]) is Content.TEXT and row.cells[at] != UNSAVED_FORMULA for at in inside
        ):
            self._outline.notes.append(ignored_text(place, row.text, "a remark"))

    def _heading_in(self, row: Row, inside: Sequence[int]) -> Heading | None:
        headings = [heading for column in inside if (heading := read_heading(row.cells[column]))]
        if not headings:
            return None
        cells = [row.cells.get(at, "") for at in self._columns.counts] if self._columns.counts else []
        if not any(cells):
            cells = [row.cells[at] for at in inside]
        counts = [heading.size for heading in headings] + [count_in(text) for text in cells]
        return Heading(
            next((heading.group for heading in headings if heading.group), None),
            None
            if len(self._columns.counts) > 1
            else next((count for count in counts if count is not None), None),
            any(heading.is_total for heading in headings),
        )

    def _read_cards(self, row: Row, name: str) -> None:
        columns = self._columns
        at = (
            columns.roles[Role.NAME]
            if name
            else next(column for column in columns.codes if column in row.cells)
        )
        for column in (at, *columns.counts, columns.roles.get(Role.SECTION, at)):
            if row.cells.get(column) == UNSAVED_FORMULA:
                raise _UnreadError(column, _UNSAVED)
        if "\n" in name and not self._catalog.by_name(name).cards:
            raise _UnreadError(at, "The cell holds several lines. Write one card a row, and close any quote.")
        counts = self._counts(row)
        reading = (read_card if counts else read_entry)(name, self._catalog) if name else Reading(Line(1))
        if columns.counts and not counts and not reading.is_counted:
            raise _UnreadError(
                next(iter(columns.counts)), "Its count is missing. Write it, or remove the row."
            )
        self._read_section(row)
        line = self._described(row, self._coded(row, reading.line))
        if not (line.name or line.set_code) and line.passcode is None:
            raise _UnreadError(at, "It names no card. Write a name or a passcode.")
        for group, copies in counts or [(None, line.copies)]:
            if group:
                self._outline.start(group)
            self._outline.card(
                reading._replace(line=line._replace(copies=copies)), self._sheet.place(row, at)
            )

    def _counts(self, row: Row) -> list[tuple[Group | None, int]]:
        counts: list[tuple[Group | None, int]] = []
        for column, group in self._columns.counts.items():
            text = row.cells.get(column)
            if text is None:
                continue
            if group and text in _NOTHING:
                counts.append((group, 0))
            elif (count := count_in(text)) is not None:
                counts.append((group, count))
            else:
                raise _UnreadError(column, "Its count is no whole number. Correct it.")
        return counts

    def _read_section(self, row: Row) -> None:
        if (column := self._columns.roles.get(Role.SECTION)) is None:
            return
        if column in row.cells:
            if not (group := group_of(row.cells[column])):
                raise _UnreadError(column, "Its section is not known. Write Main, Extra or Side.")
        elif self._is_labelled_once:
            return  # Written once above its cards, or in a merged cell.
        elif self._has_main_label:
            raise _UnreadError(column, "Its section is missing. Write Main, Extra or Side.")
        else:
            group = Group.DECK
        if group is not self._label:
            self._outline.start(self._group if self._group is Group.SIDE else group)
            self._label = group

    def _coded(self, row: Row, line: Line) -> Line:
        for column in self._columns.codes:
            text = row.cells.get(column, "")
            if (passcode := passcode_in(text)) is not None:
                line = (
                    line
                    if line.passcode or (line.name and not passcode)
                    else line._replace(passcode=passcode)
                )
            elif SET_CODE.fullmatch(text):
                line = line if line.set_code else line._replace(set_code=text)
            elif text[:1].isdecimal() and not any(
                letter.isalpha() for letter in text.upper().replace("E", "")
            ):
                raise _UnreadError(
                    column, "Its passcode is damaged. Format the column as text, and type it again."
                )
        return line

    def _described(self, row: Row, line: Line) -> Line:
        cells = {
            role: row.cells[column] for role, column in self._columns.roles.items() if column in row.cells
        }
        tags = tuple(filter(None, map(str.strip, _BETWEEN_TAGS.split(cells.get(Role.TAGS, "")))))
        return line._replace(
            tags=tags, columns=tuple((role.value, cells[role]) for role in DESCRIPTIONS if role in cells)
        )
