"""What each question of a form asks for, by its wording and by its answers."""

import re
from itertools import islice

from deckcheck.core.text import fold
from deckcheck.deckfiles.ledger.pages import Page, Row, revealed
from deckcheck.deckfiles.players.entrant import player_columns
from deckcheck.deckfiles.sheets.contents import Content, content_of, each_entry_in, entries_in, is_code
from deckcheck.deckfiles.wording.headers import header_of
from deckcheck.deckfiles.wording.headings import group_of, heading_of_question
from deckcheck.deckfiles.wording.names import Names
from deckcheck.deckfiles.wording.numbers import copies_of_each, count_in
from deckcheck.deckfiles.wording.words import (
    DECKS,
    EMAILS,
    NAMES,
    NOTHING,
    PLAYER_IDS,
    PLAYERS,
    TITLES,
    Group,
    Header,
    says,
)

SAMPLE = 40
MOST_QUESTIONS = 400
CARDS_OF_A_DECK = 13
CODE = ("{", "<", "[{")
"""How an answer in JSON or XML begins."""
NUMBER = re.compile(r"\d+")
_TIME = re.compile(r"\d:\d\d")
_ANSWER_NUMBER = re.compile(r"[1-9]\d{0,3}")


def unhidden(row: Row) -> Row:
    return Row(row.number, {column: revealed(text) for column, text in row.cells.items()})


def is_list(text: str, names: Names) -> bool:
    if len(text) < 16:
        return False
    entries = (
        each for _, each in each_entry_in(names, text) if each.card or each.is_counted or each.line.passcode
    )
    is_long = names.is_partial and text.count("\n") >= 9
    return (
        is_code(text)
        or is_long
        or len([*islice(entries, 3)]) == 3
        or (text.startswith(CODE) and len(text) > 200)
    )


def slot_of(question: str) -> tuple[object, str] | None:
    """What `Monster 3` and `Monster Card 3 Count` have in common."""
    heading, number = heading_of_question(question), NUMBER.findall(question)
    return (
        (heading and heading.group, number[0])
        if len(number) == 1 and len(question) < 40 and "(" not in question
        else None
    )


class Form:
    def __init__(self, page: Page, header: Row, names: Names, least: int) -> None:
        self.page, self.names, self._least = page, names, least
        self.top = header.number
        self.titles = {column: text.replace("_", " ") for column, text in header.cells.items()}
        self.body = [row for row in page.rows if row.number > header.number and row.cells != header.cells]
        sample = [unhidden(row) for row in self.body[:SAMPLE]]
        columns = sorted({column for row in sample for column in row.cells} | self.titles.keys())[
            :MOST_QUESTIONS
        ]
        self._answers = {
            column: [row.cells[column] for row in sample if column in row.cells] for column in columns
        }
        self.by_copies = {
            column
            for column, answers in self._answers.items()
            if copies_of_each(self.titles.get(column, "")) and answers and not any(map(count_in, answers))
        }
        """Questions such as `Cards at 3 copies`."""
        self.counts = self._count_columns()
        self.lists = [
            column
            for column in columns
            if column not in self.counts.values() and self._asks_for_cards(column)
        ]
        self.lists = [column for column in self.lists if not self._asks_about_a_list(column)]
        others = {
            column: text
            for column, text in self.titles.items()
            if column not in self.lists and self._is_plain(column)
        }
        self.players, self.ids = self._player_columns(others)
        self.players = self.players or [column for column, text in others.items() if says(text, EMAILS)][:1]
        titled = [
            column
            for column, text in others.items()
            if says(text, TITLES) and not says(text, frozenset({"cover"}))
        ]
        first = [column for column in columns[:1] if column not in self.lists and self._is_plain(column)]
        self.labels = self.players or titled[:1] or first
        self.marks = next(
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
            if is_code(text) or text.startswith(CODE):
                return True
            entries = entries_in(self.names, text, lines=150)
            size += sum(
                entry.line.copies
                for _, entry in entries
                if not (entry.card and entry.card.is_extra_deck_monster)
            )
        return size >= 0.75 * self._least or (bool(self.counts) and size >= CARDS_OF_A_DECK)

    def _player_columns(self, titles: dict[int, str]) -> tuple[list[int], list[int]]:
        """Microsoft Forms starts with columns of its own: the answer's ID, its times, an account's name."""
        first, second = [*self._answers.values(), [], []][:2]
        is_timed = bool(second) and all(_TIME.search(text) for text in second)
        if is_timed and first and all(map(_ANSWER_NUMBER.fullmatch, first)) and len({*first}) == len(first):
            titles = {column: text for column, text in titles.items() if fold(text) != "id"}
        answered = {column: text for column, text in titles.items() if self._answers.get(column)}
        players, ids = player_columns(titles, PLAYERS | NAMES)
        return player_columns(answered, PLAYERS | NAMES)[0] or players, ids

    def _is_plain(self, column: int) -> bool:
        """Whether its answers are neither cards nor sections."""
        contents = [content_of(self.names, text) for text in self._answers.get(column, ())]
        return sum(content in (Content.CARD, Content.HEADING) for content in contents) * 2 <= max(
            len(contents), 2
        ) and (not contents or contents.count(Content.HEADING) < len(contents))

    def _count_columns(self) -> dict[int, int]:
        """Where each card has a question of its own: by its column, that of its count."""
        titles = {column: text for column, text in self.titles.items() if column not in self.by_copies}
        keys = {column: key for column, text in titles.items() if (key := slot_of(text))}
        counts = {
            key: column
            for column, key in keys.items()
            if header_of(self.titles[column]) is Header.QUANTITY
            or (
                self._answers.get(column)
                and all(content_of(self.names, text) is Content.COUNT for text in self._answers[column])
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
        title, answers = self.titles.get(column, ""), self._answers[column]
        heading = heading_of_question(title)
        if column in self.counts or column in self.by_copies:
            return True
        if any(is_list(text, self.names) for text in answers):
            return header_of(title) is not Header.NOTES or bool(heading) or says(title, DECKS)
        if says(title, TITLES | PLAYER_IDS | EMAILS) or (
            says(title, PLAYERS | NAMES) and not heading and not slot_of(title)
        ):
            return False
        contents = {content_of(self.names, text) for text in answers if fold(text) not in NOTHING}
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
            entry.is_counted and entry.card for text in answers for _, entry in entries_in(self.names, text)
        )
        return (
            has_cards
            and header_of(title) is not Header.NOTES
            and (not title or is_counted or slot_of(title) is not None)
        )

    def _asks_about_a_list(self, column: int) -> bool:
        """`Which hand traps are in your Main Deck?`, beside the question that asks for all of it."""
        if "?" not in self.titles.get(column, "") or not (
            heading := heading_of_question(self.titles[column])
        ):
            return False
        return any(
            heading_of_question(self.titles.get(other, "")) == heading
            and sum(map(len, self._answers[other])) > 3 * sum(map(len, self._answers[column]))
            for other in self.lists
        )

    def is_given(self, row: Row, column: int) -> bool:
        text = row.cells.get(column, "")
        return len(text) > 20 or fold(text) not in NOTHING
