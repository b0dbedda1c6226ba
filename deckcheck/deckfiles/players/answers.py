"""The pages of one player's answers to a form."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import replace
from functools import partial

from deckcheck.core.errors import InputError
from deckcheck.core.message import Prose
from deckcheck.deckfiles import kinds
from deckcheck.deckfiles.decklist import Use
from deckcheck.deckfiles.ledger.pages import Page, Row, Shape, margin, revealed, text_page
from deckcheck.deckfiles.players.questions import (
    CODE,
    NUMBER,
    Form,
    is_list,
    slot_of,
    unhidden,
)
from deckcheck.deckfiles.refusals import no_list_given
from deckcheck.deckfiles.wording.headings import Heading, heading_for, heading_of_question
from deckcheck.deckfiles.wording.numbers import count_in
from deckcheck.deckfiles.wording.words import (
    DECKS,
    EMAILS,
    NAMES,
    PLAYERS,
    TITLES,
    Group,
    says,
)


def pages_of(form: Form, rows: Sequence[Row]) -> list[Page]:
    if not any(form.is_given(row, column) for row in rows for column in form.lists):
        raise no_list_given()
    pages: list[Page] = []
    for row in rows:
        # A row that a filter hides is still a player's.
        shown = form.page.having([row]).shown().rows
        row = row if shown and any(column in shown[0].cells for column in form.lists) else unhidden(row)
        pages += [*_answer_pages(form, row), *_other_pages(form, row)]
    return pages


def _answer_pages(form: Form, row: Row) -> Iterator[Page]:
    singles: dict[str, list[int]] = {}
    previous: list[Heading | None] = []
    for column in filter(partial(form.is_given, row), form.lists):
        place, question = form.page.place(row.number, column), form.titles.get(column, "")
        question = (
            row.cells.get(form.marks, "") if form.marks in row.cells and form.marks is not None else question
        )
        text = row.cells[column]
        heading = heading_of_question(question)
        goes_on = previous == [heading] and (bool(heading) or column in form.by_copies)
        previous = [heading]
        if column in form.counts or (
            (not question or slot_of(question))
            and column not in form.by_copies
            and not is_list(revealed(text), form.names)
        ):
            singles.setdefault(NUMBER.sub("", question).strip(), []).append(column)
            continue
        for number, page in enumerate(_loaded(text)):
            yield replace(
                page.inside(place),
                name="" if number else question,
                is_sheet=not (number or goes_on),
                has_lines=True,
            )
    for question, columns in singles.items():
        yield _table(form, row, question, columns)


def _table(form: Form, row: Row, question: str, columns: Sequence[int]) -> Page:
    """Questions that each ask for one card, as a table of counts and cards."""
    rows, places = [], dict[tuple[int, int], Prose]()
    for number, column in enumerate(columns, start=2):
        sources = {0: form.counts.get(column, -1), 1: column}
        rows.append(Row.of(number, ((at, row.cells.get(source, "")) for at, source in sources.items())))
        places |= {
            (number, at): form.page.place(row.number, max(source, 0)) for at, source in sources.items()
        }
    has_counts = any(0 in each.cells for each in rows)
    shape = Shape.TABLE if has_counts else Shape.TEXT
    return Page(
        rows,
        shape,
        question,
        form.page.place(row.number, columns[0]),
        True,
        places=places,
        header=Row(1, {0: "Quantity", 1: "Card"}) if has_counts else None,
    )


def _other_pages(form: Form, row: Row) -> Iterator[Page]:
    read = {
        *form.lists,
        form.marks,
        *(count for column, count in form.counts.items() if form.is_given(row, column)),
    }
    others: dict[Use, list[tuple[Prose, str]]] = {}
    for column, text in row.cells.items():
        if column in read:
            continue
        place, title = form.page.place(row.number, column), form.titles.get(column, "")
        heading = heading_of_question(title)
        if column in form.counts.values() and count_in(text) != 0:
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
            is_player = column in (*form.players, *form.ids) or says(title, PLAYERS | NAMES | EMAILS)
            is_title = says(title, TITLES) or (
                says(title, DECKS) and len(text) < 60 and not text[0].isdecimal()
            )
            use = Use.TITLE if is_title else Use.PLAYER if is_player else Use.NOTE
        others.setdefault(use, []).append((place, text))
    return (yield from (margin(texts, use) for use, texts in others.items()))


def _loaded(answer: str) -> Sequence[Page]:
    """An answer may be of any kind that is text. Most are lines of names, which need no sniffing."""
    if (
        answer.startswith((*CODE, "`"))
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
