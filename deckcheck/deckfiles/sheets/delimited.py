"""CSV and TSV, with any separator."""

import csv
import re
from collections.abc import Iterator
from io import StringIO
from itertools import islice

from deckcheck import limits
from deckcheck.deckfiles.sheets.columns import Content, content_of, group_of, is_header, labels_in
from deckcheck.deckfiles.sheets.grid import Row, Sheet, unguarded
from deckcheck.deckfiles.sheets.registration import is_pasted_list
from deckcheck.errors import InputError

_SEPARATORS = "\t;|,"
_RARE_SEPARATORS = ":^~#!/ "
"""Names hold these too, so only a header on top and even rows show that one separates."""
_DECLARED = re.compile(r'"?sep=([^"\r\n])"?[,;\t]*(?:\r\n?|\n)', re.IGNORECASE)
_MARKDOWN_RULE = re.compile(r":?-{3,}:?")
_SAMPLE = 100_000
_SAMPLE_ROWS = 200


def is_table(text: str) -> bool:
    """A typed list has commas too, but only inside names."""
    return bool(_DECLARED.match(text)) or _best_separator(text)[0] > 0


def read(text: str) -> Sheet:
    limits.ROWS.enforce(text.count("\n") - text.count('"') * 100)
    declared = _DECLARED.match(text)
    # A spreadsheet hides the `sep=` line, so rows are numbered without it.
    table = text[declared.end() :] if declared else text
    score, separator = _best_separator(table)
    # An editor may change the separator and leave that line.
    if declared and (not score or _score(table[:_SAMPLE], declared[1]) > 1):
        separator = declared[1]
    return Sheet("", list(_rows(table, separator, is_whole=True)))


def _best_separator(text: str) -> tuple[float, str]:
    sample = text[:_SAMPLE]
    # A table of one column has no separator, and is scored under the comma.
    scores = {each: _score(sample, each) for each in _SEPARATORS if each == "," or each in text}
    if max(scores.values()) < 2:
        scores |= {each: _rare_score(sample, each) for each in _RARE_SEPARATORS if each in text}
    best = max(scores, key=scores.__getitem__)
    return scores[best], best if scores[best] else ","


def _score(sample: str, separator: str) -> float:
    """Above 0 if the separator makes a table of it: a header, or a count or a list beside most names."""
    rows = list(islice(_rows(sample, separator, is_whole=False), _SAMPLE_ROWS))
    split = [row for row in rows if len(row.cells) > 1]
    telling = sum(
        any(content_of(text) is not Content.TEXT or is_pasted_list(text) for text in row.cells.values())
        for row in split
    )
    header = max((len(row.cells) for row in rows[:20] if is_header(row) or _heads_blocks(row)), default=0)
    if header == 1 and (len(split) * 2 > len(rows) or separator != ","):
        header = 0
    return header + telling / len(rows) if header or telling * 2 > len(rows) else 0


def _rare_score(sample: str, separator: str) -> float:
    rows = list(islice(_rows(sample, separator, is_whole=False), _SAMPLE_ROWS))
    if len(rows) < 2 or not is_header(header := rows[0]) or labels_in(header) < 2 or group_of(header.text):
        return 0
    ends = [max(row.cells) for row in rows]
    is_even = max(ends) == ends[0] and ends.count(ends[0]) * 2 > len(ends)
    return labels_in(header) if is_even else 0


def _heads_blocks(row: Row) -> bool:
    return len(row.cells) > 1 and all(map(group_of, row.cells.values()))


def _rows(text: str, separator: str, *, is_whole: bool) -> Iterator[Row]:
    csv.field_size_limit(limits.SPREADSHEET.most)
    lines = StringIO(text.replace("\r\n", "\n").replace("\r", "\n"))
    reader = csv.reader(lines, delimiter=separator, skipinitialspace=separator != " ")
    try:
        for number, cells in enumerate(reader, start=1):
            limits.ROWS.enforce(number)
            limits.COLUMNS.enforce(len(cells) if is_whole else 0)
            row = Row.of(number, enumerate(map(unguarded, cells)))
            if not all(map(_MARKDOWN_RULE.fullmatch, row.cells.values())):
                yield row
    except csv.Error as error:
        if is_whole:
            raise InputError(f"line {reader.line_num}: not valid CSV ({error}). Save it again.") from error
