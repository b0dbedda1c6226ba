"""CSV, TSV and Markdown tables, with any separator."""

import csv
import re
from collections.abc import Iterator, Sequence
from io import BytesIO, TextIOWrapper
from itertools import compress, islice, tee

from deckcheck.core import limits
from deckcheck.core.errors import InputError
from deckcheck.core.message import Message
from deckcheck.deckfiles.ledger.pages import Page, Row, unguarded
from deckcheck.deckfiles.ledger.places import Place
from deckcheck.deckfiles.wording.headers import is_header_row, is_label
from deckcheck.deckfiles.wording.headings import group_of
from deckcheck.deckfiles.wording.numbers import count_in, passcode_in

_SEPARATORS = "\t;|,"
_RARE_SEPARATORS = ":^~#!/ "
"""Names hold these too, so only a header on top and even rows show that one separates."""
_DECLARED = re.compile(r'"?sep=([^"\r\n])"?[,;\t]*\n', re.IGNORECASE)
_MARKDOWN_RULE = re.compile(r":?-{2,}:?|[-+=]{3,}")
_NO_SEPARATOR = re.compile(r'"[^"]*"|(?<=[ €$£])\d+,\d\d\b')
"""Quoted text, and prices."""
_COUNTED = re.compile(r"[x×]?\d[x×]? \D|\D.* [x×]\d$")
_BLANK_LINES = re.compile(r"\n\n+")
_WIDEST_SAMPLE = 300
_SAMPLE = 100_000
_SAMPLE_ROWS = 200


def read(text: str) -> Page | None:
    """Nothing, if it is no table."""
    declared = _DECLARED.match(text)
    # A spreadsheet hides the `sep=` line, so rows are numbered without it.
    table = text[declared.end() :] if declared else text
    score, separator = _best_separator(table[:_SAMPLE])
    # An editor may change the separator and leave that line.
    if declared and (not score or _score(table[:_SAMPLE], declared[1]) > 1):
        separator = declared[1]
    elif not score:
        return None
    if table.count("\n") > limits.ROWS.most or table.count(separator) > limits.CELLS.most - limits.ROWS.most:
        _count(table, separator)
    rows = list(_rows(table, separator, is_whole=True))
    return Page(rows, has_lines=_is_markdown(text[:_SAMPLE], separator))


def _count(text: str, separator: str) -> None:
    """Far quicker than making the rows, so that a file over a limit is refused at once."""
    rows = cells = 0
    for _, fields in _fields(_BLANK_LINES.sub("\n", text), separator, is_whole=True):
        rows, cells = rows + 1, cells + len(fields) - fields.count("")
        if rows > limits.ROWS.most or cells > limits.CELLS.most:
            limits.ROWS.enforce(rows)
            limits.CELLS.enforce(cells)


def _best_separator(sample: str) -> tuple[float, str]:
    top = sample.lstrip().partition("\n")[0]
    scores = {each: _score(sample, each) for each in _SEPARATORS if each in sample}
    if max(scores.values(), default=0) < 2 and is_label(re.split(r"\W", top.lstrip('"'))[0] or "?"):
        scores |= {each: _rare_score(sample, each) for each in _RARE_SEPARATORS if each in top}
    # A table of one column has no separator.
    scores.setdefault(",", 0.1 if is_header_row([top.strip('"')]) else 0)
    best = max(scores, key=scores.__getitem__)
    return scores[best], best


def _score(sample: str, separator: str) -> float:
    """Above 0 if it makes a table: by a header, or by cutting most lines where no typed list would be cut."""
    if (
        separator == ","
        and not re.search(r",(?! )", sample)
        and "," not in sample.lstrip().partition("\n")[0]
    ):
        return 0
    rows = list(islice(_rows(sample, separator, is_whole=False), _SAMPLE_ROWS))
    split = [row for row in rows if len(row.cells) > 1]
    header = max(
        (len(row.cells) for row in split[:20] if is_header_row(row.cells.values()) or _heads_blocks(row)),
        default=0,
    )
    if not rows or (separator == "|" and "||" in sample and not header):
        return 0
    # In a name or a typed list, a comma or a semicolon has a space after it.
    bare = _NO_SEPARATOR.sub("", sample)
    if not re.search(r"[,;](?! |$)", bare, re.MULTILINE):  # Each line of a typed list may end with one.
        bare = re.sub(r"[,;]$", "", bare, flags=re.MULTILINE)
    is_tight = bare.count(separator) > 2 * bare.count(f"{separator} ")
    telling = sum(any(map(_is_telling, row.cells.values())) for row in split)
    is_run_on = sum(all(map(_COUNTED.match, row.cells.values())) for row in split) * 2 > len(split)
    if separator == "\t" and (_is_lined_up(split) or _has_run_in_headings(rows, split)):
        return 0
    if header:
        return header + len(split) / len(rows)
    if is_tight and separator in ",;" and len(rows) > 1:
        is_padded = bare.count(separator) >= len(rows) / 2 and bool(split or len(rows) > 3)
        return (len(split) + 1) / len(rows) if is_padded else 0
    if separator in "\t|" and (len(split) > 2 or len(split) == len(rows) > 1):
        return len(split) / len(rows)
    return telling / len(rows) if telling * 2 > len(rows) > 1 and separator in bare and not is_run_on else 0


def _is_lined_up(rows: Sequence[Row]) -> bool:
    """Whether it has as many tabs as it takes to bring each count under the last."""
    ends = {max(row.cells) for row in rows}
    return len(ends) > 2 and all(
        len(row.cells) == 2 and 0 in row.cells and count_in(row.cells[max(row.cells)]) for row in rows
    )


def _has_run_in_headings(rows: Sequence[Row], split: Sequence[Row]) -> bool:
    """A table copied from a site has a tab only between each heading and its first card."""
    return all(0 in row.cells for row in rows) and all(
        len(row.cells) == 2 and group_of(row.cells[0]) and _COUNTED.match(row.cells.get(1, ""))
        for row in split
    )


def _is_telling(text: str) -> bool:
    return count_in(text) is not None or passcode_in(text) is not None or "\n" in text


def _rare_score(sample: str, separator: str) -> float:
    rows = list(islice(_rows(sample, separator, is_whole=False), _SAMPLE_ROWS))
    labels = sum(map(is_label, rows[0].cells.values())) if len(rows) > 1 else 0
    if labels < 2 or not is_header_row(rows[0].cells.values()) or group_of(rows[0].text):
        return 0
    ends = [max(row.cells) for row in rows]
    return labels if max(ends) == ends[0] and ends.count(ends[0]) * 2 > len(ends) else 0


def _heads_blocks(row: Row) -> bool:
    """`Main, Extra, Side`, perhaps after a form's other questions."""
    groups = sum(group_of(text) is not None for text in row.cells.values())
    return groups > 1 and groups * 2 >= len(row.cells) and not any(map(str.isdecimal, row.text))


def _fields(text: str, separator: str, *, is_whole: bool) -> Iterator[tuple[int, list[str]]]:
    """Each row that is not empty, with its number."""
    csv.field_size_limit(limits.SPREADSHEET.most)
    sample = text[:_SAMPLE]
    reader = csv.reader(
        TextIOWrapper(BytesIO(text.encode(errors="replace")), "utf-8", newline="\n"),
        delimiter=separator,
        quoting=csv.QUOTE_NONE if _is_markdown(sample, separator) else csv.QUOTE_MINIMAL,
        # A typed file may have a space before a quoted name.
        skipinitialspace=separator != " " and f'{separator} "' in sample and '""' not in sample,
    )
    rows, again = tee(reader)
    try:
        yield from compress(enumerate(rows, start=1), map(any, again))
    except csv.Error as error:
        if is_whole:
            problem = Message("not valid CSV ({reason}).", reason=str(error))
            raise InputError(problem, Message("Save it again.")).at(Place("", reader.line_num)) from error


def _is_markdown(sample: str, separator: str) -> bool:
    return separator == "|" and " | " in sample


def _rows(text: str, separator: str, *, is_whole: bool) -> Iterator[Row]:
    width, may_be_typed = 0, separator == "," and is_whole and len(text) < limits.DECK_FILE.most
    is_guarded, has_rules = "'" in text or '="' in text, "--" in text[:_SAMPLE]
    for number, fields in _fields(text, separator, is_whole=is_whole):
        fields = (
            _mended(fields, width)
            if may_be_typed and width
            else fields
            if is_whole
            else fields[:_WIDEST_SAMPLE]
        )
        width = width or (len(fields) if len(fields) > 1 else 0)
        row = Row.of(number, compress(enumerate(map(unguarded, fields) if is_guarded else fields), fields))
        if row.cells and not (has_rules and all(map(_MARKDOWN_RULE.fullmatch, row.cells.values()))):
            if len(fields) > limits.COLUMNS.most:
                limits.COLUMNS.enforce(max(row.cells) + 1)
            yield row


def _mended(fields: list[str], width: int) -> list[str]:
    """A file typed by hand may lack the quotes around `Nibiru, the Primal Being`."""
    inside = [
        at
        for at in range(1, len(fields))
        if fields[at][:1] == " " and _is_wordy(fields[at]) and _is_wordy(fields[at - 1])
    ]
    for at in reversed(inside[: max(0, len(fields) - width)]):
        fields[at - 1 : at + 1] = [f"{fields[at - 1]},{fields[at]}"]
    return fields


def _is_wordy(field: str) -> bool:
    text = field.strip()
    return any(map(str.isalpha, text)) and count_in(text) is None and not group_of(text) and "\n" not in text
