"""Tables whose cards run across the rows: one a cell, with any counts in the row above or below."""

from collections.abc import Sequence
from itertools import pairwise

from deckcheck.deckfiles.decklist import Use
from deckcheck.deckfiles.ledger.claims import Ledger
from deckcheck.deckfiles.ledger.pages import Page, Row
from deckcheck.deckfiles.outline.items import Break, Headed, Item, Listed
from deckcheck.deckfiles.sheets.contents import Content, content_of
from deckcheck.deckfiles.sheets.loose import loose_items
from deckcheck.deckfiles.text.counts import Token
from deckcheck.deckfiles.text.lines import settled, tokens_of
from deckcheck.deckfiles.wording.headings import group_of
from deckcheck.deckfiles.wording.names import Names
from deckcheck.deckfiles.wording.numbers import count_in

_MANY = 6
_MOST_ROWS = 120
_CARDS = (Content.CARD, Content.CODE)


def runs_across(rows: Sequence[Row], names: Names) -> bool:
    if len(rows) > _MOST_ROWS:
        return False
    cards = {row.number: _holding(row, names, *_CARDS) for row in rows}
    listed = [row for row in rows if cards[row.number]]
    if not listed or max(map(len, cards.values())) < 3:
        return False
    widest = max(listed, key=lambda row: len(cards[row.number]))
    if len(cards[widest.number]) >= _MANY and len(listed) <= _MANY:
        return True
    numbered = {row.number: row for row in rows}
    if any(
        all(_is_of(numbered.get(row.number + step), row, names, Content.COUNT) for row in listed)
        for step in (1, -1)
    ):
        return True
    if any(
        _holding(row, names, Content.COUNT)
        for row in listed
        if len(cards[row.number]) > 2 and not _is_labelled(row)
    ):
        return False
    sideways = sum(row.cells[a] == row.cells[b] for row in listed for a, b in pairwise(cards[row.number]))
    downwards = sum(
        above.cells.get(at) == row.cells[at] for above, row in pairwise(listed) for at in cards[row.number]
    )
    is_labelled = any(_is_labelled(row) and len(cards[row.number]) > 2 for row in listed)
    return sideways > max(downwards, 2) or (is_labelled and len(listed) <= _MANY * 2)


def read_across(page: Page, ledger: Ledger) -> list[Item]:
    names, rows = ledger.names, {row.number: row for row in page.rows}
    tokens: list[Token] = []
    used: set[int] = set()
    first = next(row for row in page.rows if _holding(row, names, *_CARDS))
    step = -1 if _is_of(rows.get(first.number - 1), first, names, Content.COUNT) else 1
    for row in page.rows:
        if row.number - 1 not in rows:
            tokens.append(Break.GAP)
        neighbours = [rows.get(row.number + step * way) for way in (1, 2, -1, -2)]
        if not _holding(row, names, *_CARDS):
            cards = [each for each in neighbours if each and _holding(each, names, *_CARDS)]
            if row.number not in used and not any(
                _is_of(row, each, names, Content.COUNT, Content.HEADING) for each in cards
            ):
                tokens += loose_items(page, row, list(row.cells), ledger)
            continue
        counts = next((each for each in neighbours[:2] if _is_of(each, row, names, Content.COUNT)), None)
        marks = next((each for each in neighbours if _is_of(each, row, names, Content.HEADING)), None)
        used.update(each.number for each in (counts, marks) if each)
        tokens += _row_tokens(page, row, counts, marks, ledger)
    return settled(tokens, ledger)


def _row_tokens(page: Page, row: Row, counts: Row | None, marks: Row | None, ledger: Ledger) -> list[Token]:
    tokens: list[Token] = []
    for column in row.cells:
        count = count_in(counts.cells.get(column, "")) if counts else None
        if marks and (group := group_of(marks.cells.get(column, ""))) and column != min(row.cells):
            tokens += loose_items(page, marks, [column], ledger) if group.section else []
        elif marks and column == min(row.cells) and content_of(ledger.names, row.cells[column]) in _CARDS:
            tokens += [
                item for item in loose_items(page, marks, [column], ledger) if isinstance(item, Headed)
            ]
        for token in tokens_of(page.lines_of(row, column), ledger):
            if counts and count is not None and isinstance(token, Listed):
                ledger.claim(page.lines_of(counts, column)[0], Use.COUNT)
                token = token.with_count(count)
            tokens.append(token)
    return tokens


def _is_of(row: Row | None, cards: Row, names: Names, *contents: Content) -> bool:
    """Whether it has a count, or a section, for the cards of another row."""
    if row is None or (len(row.cells) < 2 and Content.HEADING in contents) or _holding(row, names, *_CARDS):
        return False
    over = set(_holding(row, names, *contents)) & cards.cells.keys()
    is_counts = len(over) * 2 > len(cards.cells) - 1
    return is_counts or (
        Content.HEADING in contents and len(over & set(_holding(row, names, Content.HEADING))) > 1
    )


def _is_labelled(row: Row) -> bool:
    return group_of(next(iter(row.cells.values()))) is not None


def _holding(row: Row, names: Names, *contents: Content) -> list[int]:
    return [column for column, text in row.cells.items() if content_of(names, text) in contents]
