"""A form's export: a row a deck, and a column a question."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import replace
from functools import partial

from deckcheck.core.errors import InputError
from deckcheck.core.message import Prose
from deckcheck.core.text import fold
from deckcheck.deckfiles import kinds
from deckcheck.deckfiles.decklist import Use
from deckcheck.deckfiles.ledger.pages import Page, Row, Shape, margin, revealed, text_page
from deckcheck.deckfiles.players.entrant import Entrant, player_columns, said
from deckcheck.deckfiles.refusals import no_list_given
from deckcheck.deckfiles.sheets.contents import Content, content_of, entries_in, has_card, is_code
from deckcheck.deckfiles.wording.headers import header_of
from deckcheck.deckfiles.wording.headings import Heading, group_of, heading_for, heading_of_question
from deckcheck.deckfiles.wording.names import Names
from deckcheck.deckfiles.wording.numbers import copies_of_each, count_in
from deckcheck.deckfiles.wording.words import (
    DECKS,
    EMAILS,
    NAMES,
    NOTHING,
    PLAYER_IDS,
    PLAYERS,
    SHEETS_OF_NOTES,
    TITLES,
    Group,
    Header,
    says,
)

_SAMPLE = 40
_CODE = ("{", "<", "[{")
_MOST_QUESTIONS = 400
_CARDS_OF_A_DECK = 13
_NUMBER = re.compile(r"\d+")
_KIND_OF_ANSWER = re.compile(r"\bresponse$|^réponse|importid", re.IGNORECASE)
_SLOT = re.compile(r"(?:card|carte|karte|carta|slot|qty|quantity|name) ?#?\d*|\d\d?", re.IGNORECASE)


def by_row(page: Page, names: Names, least: int) -> tuple[list[Entrant], list[Row]]:
    """The entrants, and the rows that are nobody's. No entrant, if it is no form."""
    rows = [_revealed(row) for row in page.rows[:_SAMPLE] if len(row.cells) < _MOST_QUESTIONS]
    with_list = [row for row in rows if _has_list(row, names)]
    above = [row for row in rows if with_list and row.number < with_list[0].number]
    if not with_list and not (
        len(rows) == 2 and sum(_numbered(text) is not None for text in rows[0].cells.values()) > 5
    ):
        return [], []
    header = max(
        above if with_list else rows[:1], key=lambda row: _questions_in(row, names), default=Row(0, {})
    )
    if _are_sections(with_list):
        return [], []
    form = _Form(page, _with_subtitles(header, above, names), names, least)
    wholes = sum(form.is_whole(row) and not _is_labelled(row) for row in with_list[:5])
    is_asked = bool(form.players or form.ids) and (
        wholes or len(with_list) * 3 > len(rows) - len(above) or not with_list
    )
    if not form.lists or not (is_asked or wholes > 1):
        return [], []
    return list(form.entrants()), [row for row in page.rows if row.number <= form.top]


def _revealed(row: Row) -> Row:
    return Row(row.number, {column: revealed(text) for column, text in row.cells.items()})


def _is_list(text: str, names: Names) -> bool:
    if len(text) < 16:
        return False
    entries = [entry for _, entry in entries_in(names, text)]
    is_long = names.is_partial and text.count("\n") >= 9
    return (
        is_code(text)
        or is_long
        or sum(bool(each.card or each.is_counted or each.line.passcode) for each in entries) > 2
        or (text.startswith(_CODE) and len(text) > 200)
    )


def _has_list(row: Row, names: Names) -> bool:
    if any(_is_list(text, names) for text in row.cells.values()):
        return True
    cards = (content_of(names, text) in (Content.CARD, Content.CODE) for text in row.cells.values())
    return len(row.cells) >= _CARDS_OF_A_DECK and sum(cards) >= _CARDS_OF_A_DECK


def _questions_in(row: Row, names: Names) -> tuple[bool, int, int]:
    asking = sum(
        says(text, DECKS | PLAYERS | NAMES) or bool(heading_of_question(text)) for text in row.cells.values()
    )
    return not has_card(row, names), asking, len(row.cells)


def _with_subtitles(header: Row, above: Sequence[Row], names: Names) -> Row:
    """A survey has a second row of headers, under questions that each span several columns."""
    below = next((row for row in above if row.number == header.number + 1), None)
    upper = next((row for row in above if row.number == header.number - 1), None)
    for first, second in ((header, below), (upper, header)):
        if first and second and not has_card(second, names) and _are_subtitles(first, second):
            titles, question = {}, ""
            for column in sorted({*first.cells, *second.cells}):
                question, part = first.cells.get(column, question), second.cells.get(column, "")
                titles[column] = question if _KIND_OF_ANSWER.search(part) else f"{question} {part}".strip()
            return Row(second.number, titles)
    return header


def _are_subtitles(questions: Row, row: Row) -> bool:
    if len(questions.cells) < 2 or not any(map(heading_of_question, questions.cells.values())):
        return False
    texts = row.cells.values()
    return sum(bool(_KIND_OF_ANSWER.search(text) or _SLOT.fullmatch(text)) for text in texts) * 2 > len(texts)


def _are_sections(rows: Sequence[Row]) -> bool:
    """Whether the rows are one form's questions, each with its answer, and no players."""
    headings = [heading_of_question(next(iter(row.cells.values()))[:200]) for row in rows]
    groups = {heading.group for heading in headings if heading}
    return len(groups) == len(rows) > 1 and not any("\n" in next(iter(row.cells.values())) for row in rows)


def _is_labelled(row: Row) -> bool:
    return group_of(next(iter(row.cells.values()))) not in (None, Group.DECK)


def _numbered(question: str) -> tuple[object, str] | None:
    """What `Monster 3` and `Monster Card 3 Count` have in common."""
    heading, number = heading_of_question(question), _NUMBER.findall(question)
    return (
        (heading and heading.group, number[0])
        if len(number) == 1 and len(question) < 40 and "(" not in question
        else None
    )


class _Form:
    def __init__(self, page: Page, header: Row, names: Names, least: int) -> None:
        self._page, self._names, self._least = page, names, least
        self.top = header.number
        self._titles = {column: text.replace("_", " ") for column, text in header.cells.items()}
        self._body = [row for row in page.rows if row.number > header.number and row.cells != header.cells]
        sample = [_revealed(row) for row in self._body[:_SAMPLE]]
        columns = sorted({column for row in sample for column in row.cells} | self._titles.keys())[
            :_MOST_QUESTIONS
        ]
        self._answers = {
            column: [row.cells[column] for row in sample if column in row.cells] for column in columns
        }
        self._by_copies = {
            column
            for column, answers in self._answers.items()
            if copies_of_each(self._titles.get(column, "")) and answers and not any(map(count_in, answers))
        }
        """Questions such as `Cards at 3 copies`."""
        self._counts = self._count_columns()
        self.lists = [
            column
            for column in columns
            if column not in self._counts.values() and self._asks_for_cards(column)
        ]
        others = {
            column: text
            for column, text in self._titles.items()
            if column not in self.lists and self._is_plain(column)
        }
        self.players, self.ids = player_columns(others, PLAYERS | NAMES)
        self.players = self.players or [column for column, text in others.items() if says(text, EMAILS)][:1]
        titled = [
            column
            for column, text in others.items()
            if says(text, TITLES) and not says(text, frozenset({"cover"}))
        ]
        first = [column for column in columns[:1] if column not in self.lists and self._is_plain(column)]
        self._labels = self.players or titled[:1] or first
        self._marks = next(
            (
                column
                for column in columns
                if column not in self.lists
                and not self._is_plain(column)
                and all(map(group_of, self._answers[column]))
            ),
            None,
        )

    def is_whole(self, row: Row) -> bool:
        size = 0
        for text in (revealed(row.cells[column]) for column in self.lists if column in row.cells):
            if is_code(text) or text.startswith(_CODE):
                return True
            entries = entries_in(self._names, text, lines=150)
            size += sum(
                entry.line.copies
                for _, entry in entries
                if not (entry.card and entry.card.is_extra_deck_monster)
            )
        return size >= 0.75 * self._least or (bool(self._counts) and size >= _CARDS_OF_A_DECK)

    def entrants(self) -> Iterator[Entrant]:
        groups: list[list[Row]] = []
        for row in self._body:
            player = said(row, self._labels)
            goes_on = bool(groups) and (
                not player or (self._marks is not None and player == said(groups[-1][0], self._labels))
            )
            if goes_on and not self.is_whole(row) and (self._marks is not None or not said(row, self.ids)):
                groups[-1].append(row)
            else:
                groups.append([row])
        for rows in groups:
            given = next((column for column in self.lists if self._is_given(rows[0], column)), self.lists[0])
            is_players_sheet = len(groups) == 1 and not says(self._page.name, SHEETS_OF_NOTES)
            unnamed = (
                f"row {rows[0].number}" if len(groups) > 1 else self._page.name if is_players_sheet else ""
            )
            yield Entrant(
                said(rows[0], self._labels) or unnamed,
                said(rows[0], self.ids),
                self._page.place(rows[0].number, given),
                partial(self._pages, rows),
            )

    def _is_plain(self, column: int) -> bool:
        """Whether its answers are neither cards nor sections."""
        contents = [content_of(self._names, text) for text in self._answers.get(column, ())]
        return sum(content in (Content.CARD, Content.HEADING) for content in contents) * 2 <= max(
            len(contents), 2
        ) and (not contents or contents.count(Content.HEADING) < len(contents))

    def _count_columns(self) -> dict[int, int]:
        """Where each card has a question of its own: by its column, that of its count."""
        titles = {column: text for column, text in self._titles.items() if column not in self._by_copies}
        keys = {column: key for column, text in titles.items() if (key := _numbered(text))}
        counts = {
            key: column
            for column, key in keys.items()
            if header_of(self._titles[column]) is Header.QUANTITY
            or (
                self._answers.get(column)
                and all(content_of(self._names, text) is Content.COUNT for text in self._answers[column])
            )
        }
        pairs = {
            column: counts[key] for column, key in keys.items() if key in counts and counts[key] != column
        }
        for column, title in titles.items():
            is_bare_count = (
                header_of(title) is Header.QUANTITY
                and not heading_of_question(title)
                and column not in pairs.values()
            )
            owner = next(
                (
                    at
                    for at in (column - 1, column + 1)
                    if at in keys and at not in pairs and at not in counts.values()
                ),
                None,
            )
            if is_bare_count and owner is not None:
                pairs[owner] = column
        return pairs

    def _asks_for_cards(self, column: int) -> bool:
        title, answers = self._titles.get(column, ""), self._answers[column]
        heading = heading_of_question(title)
        if column in self._counts or column in self._by_copies:
            return True
        if any(_is_list(text, self._names) for text in answers):
            return header_of(title) is not Header.NOTES or bool(heading) or says(title, DECKS)
        if says(title, TITLES | PLAYER_IDS | EMAILS) or (
            says(title, PLAYERS | NAMES) and not heading and not _numbered(title)
        ):
            return False
        contents = {content_of(self._names, text) for text in answers if fold(text) not in NOTHING}
        has_cards = bool(contents & {Content.CARD, Content.CODE})
        if heading and heading.group is not Group.DECK:
            is_question = bool(contents) and all(
                count_in(text) is not None or fold(text) in NOTHING or len(text) < 5 for text in answers
            )
            return has_cards or not (
                is_question
                or header_of(title) is Header.NOTES
                or any("://" in text for text in answers)
                or "?" in title
            )
        is_counted = any(
            entry.is_counted and entry.card for text in answers for _, entry in entries_in(self._names, text)
        )
        return (
            has_cards
            and header_of(title) is not Header.NOTES
            and (not title or is_counted or _numbered(title) is not None)
        )

    def _is_given(self, row: Row, column: int) -> bool:
        text = row.cells.get(column, "")
        return len(text) > 20 or fold(text) not in NOTHING

    def _pages(self, rows: Sequence[Row]) -> list[Page]:
        if not any(self._is_given(row, column) for row in rows for column in self.lists):
            raise no_list_given()
        pages: list[Page] = []
        for row in rows:
            # A row that a filter hides is still a player's.
            shown = self._page.having([row]).shown().rows
            row = row if shown and any(column in shown[0].cells for column in self.lists) else _revealed(row)
            pages += [*self._answer_pages(row), *self._other_pages(row)]
        return pages

    def _answer_pages(self, row: Row) -> Iterator[Page]:
        singles: dict[str, list[int]] = {}
        previous: list[Heading | None] = []
        for column in filter(partial(self._is_given, row), self.lists):
            place, question = self._page.place(row.number, column), self._titles.get(column, "")
            question = (
                row.cells.get(self._marks, "")
                if self._marks in row.cells and self._marks is not None
                else question
            )
            text = row.cells[column]
            heading = heading_of_question(question)
            goes_on = previous == [heading] and (bool(heading) or column in self._by_copies)
            previous = [heading]
            if column in self._counts or (
                (not question or _numbered(question))
                and column not in self._by_copies
                and not _is_list(revealed(text), self._names)
            ):
                singles.setdefault(_NUMBER.sub("", question).strip(), []).append(column)
                continue
            for number, page in enumerate(_loaded(text)):
                yield replace(
                    page.inside(place),
                    name="" if number else question,
                    is_sheet=not (number or goes_on),
                    has_lines=True,
                )
        for question, columns in singles.items():
            yield self._table(row, question, columns)

    def _table(self, row: Row, question: str, columns: Sequence[int]) -> Page:
        """Questions that each ask for one card, as a table of counts and cards."""
        rows, places = [], dict[tuple[int, int], Prose]()
        for number, column in enumerate(columns, start=2):
            sources = {0: self._counts.get(column, -1), 1: column}
            rows.append(Row.of(number, ((at, row.cells.get(source, "")) for at, source in sources.items())))
            places |= {
                (number, at): self._page.place(row.number, max(source, 0)) for at, source in sources.items()
            }
        has_counts = any(0 in each.cells for each in rows)
        shape = Shape.TABLE if has_counts else Shape.TEXT
        return Page(
            rows,
            shape,
            question,
            self._page.place(row.number, columns[0]),
            True,
            places=places,
            header=Row(1, {0: "Quantity", 1: "Card"}) if has_counts else None,
        )

    def _other_pages(self, row: Row) -> Iterator[Page]:
        read = {
            *self.lists,
            self._marks,
            *(count for column, count in self._counts.items() if self._is_given(row, column)),
        }
        others: dict[Use, list[tuple[Prose, str]]] = {}
        for column, text in row.cells.items():
            if column in read:
                continue
            place, title = self._page.place(row.number, column), self._titles.get(column, "")
            heading = heading_of_question(title)
            if column in self._counts.values() and count_in(text) != 0:
                use = Use.UNREAD
            elif (
                heading
                and heading.group
                and heading.group.section
                and count_in(text)
                and not says(title, DECKS & TITLES)
            ):
                yield replace(
                    text_page(f"Total {heading_for(heading.group.section)} {text}"),
                    places={(1, 0): place},
                    is_sheet=True,
                )
                continue
            elif heading and heading.group is Group.SIDE and "://" in text:
                use = Use.UNREAD
            else:
                is_player = column in (*self.players, *self.ids) or says(title, PLAYERS | NAMES | EMAILS)
                is_title = says(title, TITLES) or (
                    says(title, DECKS) and len(text) < 60 and not text[0].isdecimal()
                )
                use = Use.TITLE if is_title else Use.PLAYER if is_player else Use.NOTE
            others.setdefault(use, []).append((place, text))
        return (yield from (margin(texts, use) for use, texts in others.items()))


def _loaded(answer: str) -> Sequence[Page]:
    """An answer may be of any kind that is text. Most are lines of names, which need no sniffing."""
    if (
        answer.startswith((*_CODE, "`"))
        or "\t" in answer
        or "|" in answer
        or ";" in answer
        or "   " in answer
        or "~" in answer
        or re.search(r",\S", answer)
        or (" " not in answer and "!" not in answer)
    ):
        try:
            return kinds.load(answer.encode(errors="replace")).pages
        except InputError:
            pass  # The line reader will say what it cannot read.
    return [text_page(answer)]
