"""Tables that stand one above another, each with its own columns."""

from collections.abc import Iterable, Iterator, Sequence
from itertools import chain, takewhile
from typing import NamedTuple

from deckcheck.deckfiles.ledger.pages import Row
from deckcheck.deckfiles.sheets.contents import Content, content_of, entries_in, has_card
from deckcheck.deckfiles.wording.headers import header_of, header_word, is_header_row, is_label
from deckcheck.deckfiles.wording.headings import OPENINGS, group_of, read_heading
from deckcheck.deckfiles.wording.names import Names
from deckcheck.deckfiles.wording.words import SWAPS, Group, Header, words_of

SAMPLE = 400
"""A table's layout is judged from so many rows."""


class Band(NamedTuple):
    top: Sequence[Row]
    """The titles, headings and headers above its first card."""
    body: Sequence[Row]
    header: Row | None
    """What stands above each column, from the nearest rows that head several."""


def bands_of(rows: Sequence[Row], names: Names) -> Iterator[Band]:
    """A new table starts at another header, or where cards move to columns that held none."""
    top: list[Row] = []
    body: list[Row] = []
    between: list[Row] = []
    layout, start = _Layout(), _start(rows[:SAMPLE], names)
    for at, row in enumerate(rows[:SAMPLE]):
        if at < start or not _is_entry(row, chain(top, between), names):
            between.append(row)
            continue
        if not body:
            top, between = between, []
        elif (between or row.number > body[-1].number + 1 or len(row.cells) == 1) and (
            any(
                _opens_a_deck(each) and (_heads_blocks(each) or is_header(between[-1], names))
                for each in between
            )
            or _has_other_header(top, between, names)
            or layout.clashes(_Layout.of(_run(rows, at, names), names))
        ):
            closing = next(
                (at for at, each in enumerate(between) if not _is_total(each, names)), len(between)
            )
            yield Band(top, body + between[:closing], _header(top, names))
            top, body, between, layout = between[closing:], [], [], _Layout()
        body += [*between, row]
        between = []
        layout = layout.joined(_Layout.of([row], names))
    if not body:
        top, between = between, []
    yield Band(top, [*body, *between, *rows[SAMPLE:]], _header(top, names))


def _start(rows: Sequence[Row], names: Names) -> int:
    """Above the headings that come before the first known card, a row is a title whatever it looks like."""
    above = takewhile(lambda row: not has_card(row, names), rows)
    heads = (
        at
        for at, row in enumerate(above)
        if is_header(row, names) or any(group_of(text) in OPENINGS for text in row.cells.values())
    )
    return next(heads, 0) if not names.catalog.takes_any_name else 0


def is_header(row: Row, names: Names) -> bool:
    return (
        (is_header_row(row.cells.values()) or is_of_plans(row))
        and not has_card(row, names)
        and not is_fields(row)
    )


def is_of_plans(row: Row) -> bool:
    """`Matchup | In | Out`, whose cells may have run together in print."""
    words = (words_of(text) for text in row.cells.values() if len(row.cells) < 10)
    return len(SWAPS.intersection(own[-1] for own in words if own[:-1] in ((), ("matchup",)) and own)) > 1


def is_fields(row: Row) -> bool:
    """`Name | Player 1 | Event | Regional`: each label is followed by its answer."""
    texts = list(row.cells.values())
    labels = [is_label(text) or text.endswith(":") for text in texts]
    is_person = header_word(texts[0]) in ("name", "nom", "nombre", "nome")
    is_count_next = len(texts) > 1 and header_of(texts[1]) in (Header.QUANTITY, Header.OWNED)
    return (
        len(texts) > 1
        and labels[:2] == [True, False]
        and is_person
        and not is_count_next
        and sum(labels) * 2 <= len(texts)
    )


def _is_entry(row: Row, above: Iterable[Row], names: Names) -> bool:
    """Whether it has a card, or what looks like one where the catalog lacks many."""
    texts = list(row.cells.values())
    if (
        texts[0].endswith(":")
        and not read_heading(texts[0])
        and len(texts) > 1
        and len(entries_in(names, texts[1])) < 2
    ):
        return False
    if has_card(row, names):
        return True
    contents = [content_of(names, text) for text in texts]
    if is_header(row, names) or is_fields(row):
        return False
    has_count, is_under_header = Content.COUNT in contents, any(is_header(each, names) for each in above)
    if Content.TEXT not in contents:
        is_spell = names.catalog.takes_any_name and has_count and len(texts) > 2
        return is_under_header and (Content.NUMBER in contents or is_spell)
    is_counted = any(entry.is_counted for text in texts for _, entry in entries_in(names, text))
    is_slip = any(names.mistyped(text) for text in texts)
    is_loose_heading = any(read_heading(text) for text in texts) and not has_count
    return is_slip or (
        not is_loose_heading
        and (is_under_header or names.is_partial)
        and (has_count or is_counted or (is_under_header and names.is_partial))
    )


def _opens_a_deck(row: Row) -> bool:
    return any(group_of(text) is Group.MAIN for text in row.cells.values())


def _heads_blocks(row: Row) -> bool:
    return sum(group_of(text) is not None for text in row.cells.values()) > 1


def _is_total(row: Row, names: Names) -> bool:
    headings = [read_heading(text) for text in row.cells.values()]
    is_numbers = all(content_of(names, text) is Content.COUNT for text in row.cells.values())
    is_heading = any(heading and heading.group and not heading.is_total for heading in headings)
    return is_numbers or (any(heading and heading.is_total for heading in headings) and not is_heading)


def _header(top: Sequence[Row], names: Names) -> Row | None:
    wide = [row for row in top[-4:] if is_header(row, names) or (len(row.cells) > 1 and not is_fields(row))]
    headers = [row for row in top if is_header(row, names)]
    if not (headers or wide):
        return None
    nearest = (headers or wide)[-1]
    # `Qty` may stand above `Main` and `Side`.
    below = next((row for row in wide if row.number == nearest.number + 1), None)
    if below and not any(content_of(names, text) is Content.COUNT for text in below.cells.values()):
        is_split = len(below.cells.keys() - nearest.cells.keys()) > 0
        return Row(below.number, {**nearest.cells, **below.cells}) if is_split else nearest
    return nearest


def _has_other_header(top: Sequence[Row], between: Sequence[Row], names: Names) -> bool:
    old, new = (
        next((row for row in reversed(rows) if is_header(row, names)), None) for rows in (top, between)
    )
    return new is not None and (old is None or old.cells != new.cells)


def _run(rows: Sequence[Row], start: int, names: Names) -> list[Row]:
    run = [rows[start]]
    for row in rows[start + 1 : start + 20]:
        if row.number > run[-1].number + 1 or not has_card(row, names):
            break
        run.append(row)
    return run


class _Layout(NamedTuple):
    cards: frozenset[int] = frozenset()
    counts: frozenset[int] = frozenset()

    @classmethod
    def of(cls, rows: Sequence[Row], names: Names) -> "_Layout":
        cells = [(column, content_of(names, text)) for row in rows for column, text in row.cells.items()]
        return cls(
            frozenset(column for column, content in cells if content in (Content.CARD, Content.CODE)),
            frozenset(column for column, content in cells if content is Content.COUNT),
        )

    def joined(self, other: "_Layout") -> "_Layout":
        return _Layout(self.cards | other.cards, self.counts | other.counts)

    def clashes(self, other: "_Layout") -> bool:
        is_elsewhere = bool(self.cards and other.cards) and self.cards.isdisjoint(other.cards)
        return is_elsewhere or not (
            self.cards.isdisjoint(other.counts) and self.counts.isdisjoint(other.cards)
        )
