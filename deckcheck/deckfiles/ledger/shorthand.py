"""Cells that stand for more than they show: ditto marks, coded line breaks, and counts kept apart."""

import re
from collections.abc import Iterator, Mapping

from deckcheck.deckfiles.ledger.pages import Page, Row, Shape
from deckcheck.deckfiles.wording.numbers import count_in

_DITTOS = frozenset(
    ['"', "''", "〃", "”", "“", "″", '-"-', '--"--', "idem", "Idem", "ditto", "Ditto", "dito"]
)
_LINE_BREAK = re.compile(r"<br ?/?>\n?|(?:\\r)?\\n|_x000[AD]_\n?|[⏎↵]", re.IGNORECASE)
_SIGN = re.compile(r"<[bB]|\\n|_x000|[⏎↵]|\0[x×]?\d[x×]?\n")
_LONGEST_REPEATED = 80


def spelt_out(page: Page) -> Page:
    texts = [text for row in page.rows for text in row.cells.values()]
    has_dittos = page.shape is Shape.TABLE and not _DITTOS.isdisjoint(texts)
    if page.stated or not (has_dittos or _SIGN.search("\0".join(["", *texts]))):
        return page
    return page.having(_rows(page, has_dittos=has_dittos))


def _rows(page: Page, *, has_dittos: bool) -> Iterator[Row]:
    above: Mapping[int, str] = {}
    for row in page.rows:
        cells = {at: _with_lines(text) for at, text in row.cells.items()}
        if has_dittos:
            cells |= {
                at: above[at]
                for at, text in cells.items()
                if text in _DITTOS and 0 < len(above.get(at, "")) < _LONGEST_REPEATED
            }
        above = cells
        yield Row.of(row.number, _with_counts(cells).items())


def _with_lines(text: str) -> str:
    """Code, such as JSON or HTML, has a reader of its own."""
    return text if text[0] in "<{" or text.startswith(('["', "[{")) else _LINE_BREAK.sub("\n", text)


def _with_counts(cells: Mapping[int, str]) -> dict[int, str]:
    """A cell with a count a line, next to one with as many names."""
    joined = dict(cells)
    for at, text in cells.items():
        counts = [count_in(line.strip()) for line in text.split("\n") if line.strip()]
        if len(counts) < 2 or not all(count is not None and count < 10 for count in counts):
            continue
        for other in (at - 1, at + 1):
            names = [line for line in joined.get(other, "").split("\n") if line.strip()]
            if len(names) == len(counts) and not any(re.match(r"\d+(?: |$)", name) for name in names[:2]):
                joined[other] = "\n".join(
                    f"{count} {name}" for count, name in zip(counts, names, strict=True)
                )
                del joined[at]
                break
    return joined
