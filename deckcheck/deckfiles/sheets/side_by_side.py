"""Tables that stand side by side, as on a registration form."""

from collections.abc import Sequence
from itertools import dropwhile, pairwise

from deckcheck.catalog import Catalog
from deckcheck.deckfiles.sheets.columns import (
    Content,
    Profile,
    content_of,
    find_header,
    group_of,
    header_word,
    is_label,
    labels_in,
)
from deckcheck.deckfiles.sheets.grid import Row, Sheet
from deckcheck.deckfiles.words import HEADERS, Group, Role

_PAST_THE_LAST_COLUMN = 2**31
_MOST_TABLES = 50
_TOP_ROWS = 50
_IDENTIFYING = (*HEADERS[Role.NAME], *HEADERS[Role.PASSCODE], "id")
_LABELS = {word: role for role in (Role.NAME, Role.QUANTITY) for word in HEADERS[role]}


def tables_of(sheet: Sheet, catalog: Catalog) -> list[Sheet]:
    """From left to right. Most sheets are one table."""
    sheet = sheet._replace(rows=[*map(_with_plain_labels, sheet.rows[:_TOP_ROWS]), *sheet.rows[_TOP_ROWS:]])
    head, starts = _starts(sheet)
    if len(starts) < 2:
        return [sheet]
    # The fields above, such as `Name | Player 1`, belong to no table, and would pass for its header.
    rows = dropwhile(lambda row: row.number < head and _is_field(row, catalog), sheet.rows)
    sheet = sheet._replace(rows=list(rows))
    return [sheet.between(*edges) for edges in pairwise([0, *starts[1:_MOST_TABLES], _PAST_THE_LAST_COLUMN])]


def _with_plain_labels(row: Row) -> Row:
    """`Side Qty | Side Name` becomes `Qty | Side`, and `Card | Side Qty` becomes `Card | Side`."""
    parts = {column: found for column, text in row.cells.items() if (found := _heading_and_role(text))}
    if len(parts) < 2:
        return row
    headings = [text for column, text in row.cells.items() if column not in parts]
    named = set(map(group_of, headings + [heading for heading, role in parts.values() if role is Role.NAME]))
    plain = {
        column: "Qty" if role is Role.QUANTITY and group_of(heading) in named else heading
        for column, (heading, role) in parts.items()
    }
    return Row(row.number, {**row.cells, **plain})


def _heading_and_role(text: str) -> tuple[str, Role] | None:
    words = text[:60].replace("_", " ").replace("(", " ").split()
    for cut in range(1, len(words)):
        halves = " ".join(words[:cut]), " ".join(words[cut:])
        for heading, label in (halves, halves[::-1]):
            if (role := _LABELS.get(header_word(label))) and group_of(heading) not in (None, Group.DECK):
                return None if group_of(text) else (heading, role)
    return None


def _starts(sheet: Sheet) -> tuple[int, list[int]]:
    """The number of the row that shows where the tables start, and the first column of each."""
    if header := find_header(sheet.rows):
        words = {column: header_word(text) for column, text in header.cells.items()}
        names = [word for word in words.values() if word in _IDENTIFYING]
        if len(names) > len(set(names)):
            return header.number, _where_headers_repeat(words)
        if names and labels_in(header) > 1 and not _is_form(header):
            return 0, []
    for at, row in enumerate(sheet.rows[:_TOP_ROWS]):
        headings = [column for column, text in row.cells.items() if group_of(text)]
        below = sheet.rows[at + 1 : at + 16]
        if len(headings) > 1 and (starts := _under_headings(row, headings, Profile(below))):
            return row.number, starts
    return 0, []


def _is_form(row: Row) -> bool:
    """`Name | Player 1 | Deck | Branded`: each label is followed by its answer."""
    return list(map(is_label, row.cells.values())) == [True, False] * (len(row.cells) // 2)


def _is_field(row: Row, catalog: Catalog) -> bool:
    texts = row.cells.values()
    is_heading = any(group_of(text) not in (None, Group.DECK) for text in texts)
    is_card = any(catalog.by_name(text).cards or content_of(text) is Content.COUNT for text in texts)
    return not is_heading and (not is_card or _is_form(row))


def _where_headers_repeat(words: dict[int, str]) -> list[int]:
    starts: list[int] = []
    seen: set[str] = set()
    for column, word in words.items():
        if word in seen or not starts:
            starts.append(column)
            seen.clear()
        seen.add(word)
    return starts


def _under_headings(row: Row, headings: Sequence[int], below: Profile) -> list[int]:
    """A heading stands over its block's names, or over its counts."""
    usual, contents = below.contents.get, set(map(content_of, row.cells.values()))
    # `3 | Kuriboh | Monster | Main` is a card, and `Main | 40 | Side | 15` may be the totals of one table.
    is_card = {Content.COUNT, Content.TEXT} <= contents or any(
        usual(column) is Content.HEADING and len(below.texts[column]) > 2 for column in headings
    )
    if is_card or (Content.COUNT in contents and len(below.holding(Content.TEXT)) < 2):
        return []
    first = headings[0]
    counts_come_first = usual(first) is not Content.COUNT and usual(first - 1) is Content.COUNT
    return [column - counts_come_first for column in headings]
