"""A form's export: a row a deck, and a column a question."""

import re
from collections.abc import Iterator, Sequence
from functools import partial

from deckcheck.deckfiles.ledger.pages import Page, Row, revealed
from deckcheck.deckfiles.players.answers import pages_of
from deckcheck.deckfiles.players.entrant import Entrant, said
from deckcheck.deckfiles.players.questions import (
    CARDS_OF_A_DECK,
    MOST_QUESTIONS,
    SAMPLE,
    Form,
    is_list,
    slot_of,
    unhidden,
)
from deckcheck.deckfiles.sheets.contents import Content, content_of, has_card
from deckcheck.deckfiles.wording.headings import group_of, heading_of_question
from deckcheck.deckfiles.wording.names import Names
from deckcheck.deckfiles.wording.words import (
    DECKS,
    NAMES,
    PLAYERS,
    SHEETS_OF_NOTES,
    Group,
    says,
)

_KIND_OF_ANSWER = re.compile(r"\bresponse$|^réponse|importid", re.IGNORECASE)
_SLOT = re.compile(r"(?:card|carte|karte|carta|slot|qty|quantity|name) ?#?\d*|\d\d?", re.IGNORECASE)


def by_row(page: Page, names: Names, least: int) -> tuple[list[Entrant], list[Row]]:
    """The entrants, and the rows that are nobody's. No entrant, if it is no form."""
    rows = [unhidden(row) for row in page.rows[:SAMPLE] if len(row.cells) < MOST_QUESTIONS]
    with_list = [row for row in rows if _has_list(row, names)]
    above = [row for row in rows if with_list and row.number < with_list[0].number]
    if not with_list and not (
        len(rows) == 2 and sum(slot_of(text) is not None for text in rows[0].cells.values()) > 5
    ):
        return [], []
    header = max(
        above if with_list else rows[:1], key=lambda row: _questions_in(row, names), default=Row(0, {})
    )
    if _are_sections(with_list):
        return [], []
    form = Form(page, _with_subtitles(header, above, names), names, least)
    wholes = sum(form.is_whole(row) and not _is_labelled(row) for row in with_list[:5])
    is_asked = bool(form.players or form.ids) and (
        wholes or len(with_list) * 3 > len(rows) - len(above) or not with_list
    )
    if not form.lists or not (is_asked or wholes > 1):
        return [], []
    return list(_entrants(form)), [row for row in page.rows if row.number <= form.top]


def _has_list(row: Row, names: Names) -> bool:
    if any(is_list(text, names) for text in row.cells.values()):
        return True
    cards = (content_of(names, text) in (Content.CARD, Content.CODE) for text in row.cells.values())
    return len(row.cells) >= CARDS_OF_A_DECK and sum(cards) >= CARDS_OF_A_DECK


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


def _entrants(form: Form) -> Iterator[Entrant]:
    groups: list[list[Row]] = []
    for row in form.body:
        player = said(row, form.labels)
        goes_on = bool(groups) and (
            not player or (form.marks is not None and player == said(groups[-1][0], form.labels))
        )
        if goes_on and not form.is_whole(row) and (form.marks is not None or not said(row, form.ids)):
            groups[-1].append(row)
        else:
            groups.append([row])
    for rows in groups:
        given = next((column for column in form.lists if form.is_given(rows[0], column)), form.lists[0])
        is_players_sheet = len(groups) == 1 and not says(form.page.name, SHEETS_OF_NOTES)
        unnamed = f"row {rows[0].number}" if len(groups) > 1 else form.page.name if is_players_sheet else ""
        yield Entrant(
            said(rows[0], form.labels) or unnamed,
            said(rows[0], form.ids),
            form.page.place(rows[0].number, given),
            partial(pages_of, form, rows),
            [(form.titles.get(column, ""), revealed(text)) for column, text in rows[0].cells.items()],
        )
