"""The lists that stand side by side in a table: a lane is a column of cards, and those that go with it."""

import re
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from itertools import pairwise

from deckcheck.core.text import fold
from deckcheck.deckfiles.sheets.bands import SAMPLE, Band, is_header
from deckcheck.deckfiles.sheets.contents import Column, Content, content_of, has_card
from deckcheck.deckfiles.wording.entries import FEW_COPIES
from deckcheck.deckfiles.wording.headers import header_of, header_word, plain_header_of
from deckcheck.deckfiles.wording.headings import read_heading
from deckcheck.deckfiles.wording.names import Names
from deckcheck.deckfiles.wording.words import DESCRIPTIONS, HEADERS, TICKS, Header

_NEVER_CARDS = (*DESCRIPTIONS, Header.TAGS, Header.DETAIL, Header.NOTES, Header.SECTION)
_PAST_THE_LAST = 2**31
_MOST_LANES = 300


@dataclass
class Lane:
    cards: Column
    twins: list[Column] = field(default_factory=list)
    """The same cards again: in another language, or by passcode or set code."""
    others: list[Column] = field(default_factory=list)
    start: int = 0
    end: int = _PAST_THE_LAST

    @property
    def numbers(self) -> list[int]:
        return [column.number for column in (self.cards, *self.twins)]

    @property
    def rows(self) -> set[int]:
        return {row for column in (self.cards, *self.twins) for row in column.texts}


def lanes_of(band: Band, names: Names) -> list[Lane]:
    """From left to right."""
    titles = band.header.cells if band.header else {}
    rows = [row for row in band.body[:SAMPLE] if not is_header(row, names)]
    if not names.is_partial and sum(has_card(row, names) for row in rows) * 2 > len(rows):
        rows = [row for row in rows if has_card(row, names)]
    numbers = sorted({*titles, *(number for row in rows for number in row.cells)})[: _MOST_LANES * 3]
    columns = {number: Column(number, titles.get(number, ""), rows, names) for number in numbers}
    lanes = _paired(_card_columns(list(columns.values()), band, names), list(columns.values()), names)
    _share_out(lanes, columns, names)
    if len(kept := [lane for lane in lanes if _is_a_list(lane, lanes, band, names)]) < len(lanes):
        _share_out(kept, columns, names)
    return kept


def _card_columns(columns: Sequence[Column], band: Band, names: Names) -> list[Column]:
    """By their cards. Headers and shape only decide where the catalog knows few of them."""
    free = [
        column
        for column in columns
        if plain_header_of(column.title) not in _NEVER_CARDS or _heads_a_group(column.title)
    ]
    least = 0.15 if names.is_partial else 0.4
    known = [
        column for column in free if column.contents[Content.CARD] and column.share(Content.CARD) >= least
    ]
    texts = [column for column in free if column not in known and _could_be_names(column)]
    titles = {header_word(column.title) for column in known if header_of(column.title) is Header.NAME}
    beside_counts = [
        column for column in texts if _is_beside_counts(column, columns) or column.has_own_counts
    ]
    found = known + [
        column
        for column in texts
        if (header_word(column.title) in titles and column in beside_counts)
        or (_is_under_heading(column, band) and (column in beside_counts or names.is_partial))
    ]
    if found:
        return sorted(found, key=lambda column: column.number)
    named = [
        column
        for column in free
        if header_word(column.title) in HEADERS[Header.NAME] and not column.is_numeric
    ]
    if named := sorted(
        named, key=lambda column: (not column.texts, HEADERS[Header.NAME].index(header_word(column.title)))
    ):
        return [column for column in named if header_word(column.title) == header_word(named[0].title)]
    if any(column.share(Content.CODE) >= least for column in columns):
        return []
    slips = [column for column in texts if any(map(names.mistyped, column.texts.values()))]
    return sorted(
        slips or (beside_counts if names.is_partial else []),
        key=lambda column: -len(set(column.texts.values())),
    )[:1]


def _could_be_names(column: Column) -> bool:
    """Marks and categories are short, or come again and again."""
    distinct = set(column.texts.values())
    is_varied = len(distinct) * 4 >= len(column.texts) and any(
        re.search(r"[^\W\d]{3}", text) for text in distinct
    )
    return (
        is_varied and TICKS.isdisjoint(map(fold, distinct)) and column.share(Content.TEXT, Content.CARD) > 0.5
    )


def _heads_a_group(text: str) -> bool:
    heading = read_heading(text)
    return bool(
        heading
        and heading.group
        and not heading.is_total
        and not (heading.is_loose and header_of(text) in _NEVER_CARDS)
    )


def _is_under_heading(column: Column, band: Band) -> bool:
    near = (column.number, column.number - 1)
    return any(_heads_a_group(row.cells.get(number, "")) for row in band.top[-2:] for number in near)


def _is_beside_counts(column: Column, columns: Sequence[Column]) -> bool:
    rows = column.texts.keys()
    return any(
        abs(other.number - column.number) == 1
        and other.is_numeric
        and len(other.counts.keys() & rows) * 2 > len(rows)
        for other in columns
    )


def _paired(named: Sequence[Column], columns: Sequence[Column], names: Names) -> list[Lane]:
    lanes: list[Lane] = []
    coded = [column for column in columns if column not in named and _holds_codes(column, names)]
    for column in [*sorted(named, key=lambda column: -column.contents[Content.CARD]), *coded]:
        nearest = sorted(
            lanes,
            key=lambda lane: (len(lane.rows ^ column.texts.keys()), abs(lane.cards.number - column.number)),
        )
        if lane := next((lane for lane in nearest if _is_twin(column, lane, is_code=column in coded)), None):
            lane.twins.append(column)
        elif column in named or column.share(Content.CODE) > 0.15 or not lanes:
            lanes.append(Lane(column))
    return sorted(lanes, key=lambda lane: lane.cards.number)[:_MOST_LANES]


def _holds_codes(column: Column, names: Names) -> bool:
    header = header_of(column.title)
    if header is Header.PASSCODE or column.share(Content.CODE) > (0.15 if names.is_partial else 0.5):
        return True
    is_vague = header is Header.CODE or not column.title
    return (
        is_vague
        and column.has_codes
        and (names.is_partial or bool(column.contents[Content.CODE]))
        and column.share(Content.NUMBER, Content.CODE) > 0.5
    )


def _is_twin(column: Column, lane: Lane, *, is_code: bool) -> bool:
    both = column.cards.keys() & lane.cards.cards.keys()
    agreeing = sum(column.cards[row] == lane.cards.cards[row] for row in both)
    if is_code:
        is_headed = header_of(column.title) in (Header.PASSCODE, Header.CODE)
        return agreeing * 2 >= len(both) or (
            is_headed and header_word(column.title) != header_word(lane.cards.title)
        )
    return (agreeing * 2 > len(both) and any(column.texts[row] != lane.cards.texts[row] for row in both)) or (
        agreeing * 2 > len(both) > 0
        and header_of(column.title) is header_of(lane.cards.title) is Header.NAME
        and len(both) > 2
    )


def _share_out(lanes: Sequence[Lane], columns: Mapping[int, Column], names: Names) -> None:
    """Give each other column to the lane on its left or its right: the one whose rows it fills."""
    if not lanes:
        return
    counts_come_first = any(
        column.is_numeric for number, column in columns.items() if number == min(lanes[0].numbers) - 1
    )
    first_title = header_word(next(iter(columns.values())).title)
    lanes[0].start, lanes[-1].end = 0, _PAST_THE_LAST
    for left, right in pairwise(lanes):
        after, upto = left.cards.number + 1, right.cards.number
        between = [column for number, column in columns.items() if after <= number < upto]

        def cost(
            cut: int, left: Lane = left, right: Lane = right, between: list[Column] = between
        ) -> tuple[int, ...]:
            misfits = sum(
                len(column.rows - (left if column.number < cut else right).rows) for column in between
            )
            misfits += sum(
                _fills(column, right if column.number < cut else left)
                and not _fills(column, left if column.number < cut else right)
                for column in between
            )
            starts_again = (
                cut in columns and bool(first_title) and header_word(columns[cut].title) == first_title
            )
            is_after_blank = cut - 1 not in columns or not columns[cut - 1].texts
            twins_cut = sum(at >= cut for at in left.numbers) + sum(at < cut for at in right.numbers)
            return (
                twins_cut,
                not starts_again,
                misfits,
                not is_after_blank,
                abs(right.cards.number - counts_come_first - cut),
            )

        left.end = right.start = min({after, upto, *(column.number for column in between)}, key=cost)
    taken = {number for lane in lanes for number in lane.numbers}
    for lane in lanes:
        lane.others = [
            column
            for number, column in columns.items()
            if lane.start <= number < lane.end and number not in taken
        ]


def _fills(column: Column, lane: Lane) -> bool:
    """Whether it has a count beside each card, and no other."""
    rows = {row for row, count in column.counts.items() if count <= FEW_COPIES}
    return len(rows) > FEW_COPIES and rows == lane.cards.rows


def _is_a_list(lane: Lane, lanes: Sequence[Lane], band: Band, names: Names) -> bool:
    """Not a column of notes that name cards, nor a card on its own. Those are left to the sweep."""
    rows = [*band.top[-3:], *band.body[:SAMPLE]]
    near = range(max(lane.start, lane.cards.number - 2), min(lane.end, lane.cards.number + 2))
    first = min(lane.cards.cards or lane.cards.texts, default=0)
    has_heading = any(
        _heads_a_group(row.cells.get(number, "")) and content_of(names, row.cells[number]) is not Content.CARD
        for row in rows
        for number in near
        if row.number < first or (row.number == first and number < lane.cards.number)
    )
    if has_heading or _has_counts(lane):
        return True
    longest = max(lanes, key=lambda each: (_has_counts(each), len(each.rows)))
    if lane is longest:
        return len(lane.rows) > 1 or bool(lane.cards.title)
    is_other_title = header_of(longest.cards.title) is Header.NAME and header_word(
        lane.cards.title
    ) != header_word(longest.cards.title)
    return not (_has_counts(longest) or is_other_title) and len(lane.rows) > 1


def _has_counts(lane: Lane) -> bool:
    rows = lane.rows
    return lane.cards.has_own_counts or any(
        column.is_numeric and len(column.counts.keys() & rows) * 2 > len(column.counts)
        for column in lane.others
    )
