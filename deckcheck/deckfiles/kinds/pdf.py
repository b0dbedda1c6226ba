"""PDFs: a form's filled fields, ruled tables, and text in lines or columns."""

import logging
import re
import zlib
from collections.abc import Iterator, Sequence
from io import BytesIO
from itertools import pairwise
from typing import Any

import pdfplumber
from pdfminer.pdftypes import resolve1
from pdfminer.psexceptions import PSException
from pdfminer.utils import decode_text
from pdfplumber.utils.clustering import cluster_objects
from pdfplumber.utils.exceptions import MalformedPDFException, PdfminerException
from pdfplumber.utils.text import extract_text, extract_words

from deckcheck.core import limits
from deckcheck.core.errors import InputError
from deckcheck.core.message import Advice, Message, Prose, Word
from deckcheck.deckfiles.decklist import Use
from deckcheck.deckfiles.kinds.aligned import TextRun, in_columns
from deckcheck.deckfiles.kinds.source import Source
from deckcheck.deckfiles.ledger.pages import PICTURE, Document, Page, Row, Shape, hidden, margin
from deckcheck.deckfiles.ledger.places import A_HEADER_OR_FOOTER, table_number, within
from deckcheck.deckfiles.refusals import ASK

Box = dict[str, Any]

_STREAM = re.compile(rb"(?<!end)stream\r?\n")
_OF_A_BROWSER = re.compile(r"^(?:https?|file)://\S.* \d+/\d+$|^\d+/\d+/\d+,? \d\d?:\d\d")
_EDGE = 0.08
"""Of a page's height."""
_MANY_FIELDS = 6
_MOST_RULES = 3_000
_SPACING: dict[str, Any] = {"x_tolerance_ratio": 0.15}

logging.getLogger("pdfminer").setLevel(logging.CRITICAL)
logging.getLogger("pdfplumber").setLevel(logging.CRITICAL)


def load(source: Source) -> Document:
    _count_streams(source.data)
    try:
        with pdfplumber.open(BytesIO(source.data)) as pdf:
            limits.PAGES.enforce(int(resolve1(resolve1(pdf.doc.catalog["Pages"]).get("Count", 0))))
            limits.PAGES.enforce(len(pdf.pages))
            is_form = "AcroForm" in pdf.doc.catalog
            pages = [each for page in pdf.pages for each in _pages(page)]
            blank = InputError(Message("it is a form whose fields are blank."), ASK)
            return Document(pages, if_no_card=blank if is_form else None)
    except (PSException, PdfminerException, MalformedPDFException, RecursionError) as error:
        raise InputError(
            Message("it is a PDF that is damaged, or needs a password."),
            Advice("ask-for-the-list", "Ask the player for it again."),
        ) from error


def _count_streams(data: bytes) -> None:
    unpacked = 0
    for start in _STREAM.finditer(data):
        stream, at = zlib.decompressobj(), start.end()
        try:
            while not stream.eof and at < len(data):
                unpacked += len(stream.decompress(data[at : at + 16_384]))
                limits.UNPACKED.enforce(unpacked)
                at += 16_384
        except zlib.error:
            continue


def _pages(page: Any) -> Iterator[Page]:
    label = Word("place", "page {number}", number=page.page_number)
    fields, comments = _annotations(page)
    yield margin(
        (Word("place", "a comment on page {number}", number=page.page_number), text) for text in comments
    )
    if any(image["width"] * image["height"] > page.width * page.height / 12 for image in page.images):
        yield margin([(label, PICTURE)])
    if len(fields) >= _MANY_FIELDS and any(fields.values()):
        # As a form's export has them: a row of questions, and one of answers.
        rows = [Row.of(1, enumerate(fields)), Row.of(2, enumerate(fields.values()))]
        yield Page(
            rows,
            label=label,
            places={(row, at): _field(name) for at, name in enumerate(fields) for row in (1, 2)},
        )
        yield margin([(label, page.extract_text())], Use.TRAILER)
    else:
        yield margin((_field(name), text) for name, text in fields.items())
        yield from _printed(page, label)
    page.close()


def _field(name: str) -> Message:
    return Word("place", "field {name}", name=name)


def _annotations(page: Any) -> tuple[dict[str, str], list[str]]:
    fields, comments = {}, []
    for note in sorted(page.annots, key=lambda note: (round(note["top"] / 8), note["x0"])):
        data = {**(resolve1(note["data"].get("Parent")) or {}), **note["data"]}
        if name := _text(data.get("T")) if "FT" in data else "":
            fields[name] = _text(data.get("V"))
        else:
            comments += [_text(data.get("Contents")), *([note["uri"]] if note.get("uri") else [])]
    return fields, comments


def _text(value: object) -> str:
    value = resolve1(value)
    return (
        decode_text(value).replace("\r", "\n")
        if isinstance(value, bytes)
        else value
        if isinstance(value, str)
        else ""
    )


def _printed(page: Any, label: Prose) -> Iterator[Page]:
    """From top to bottom. Tables that stand side by side each keep the text above them."""
    rules = list(page.horizontal_edges[:_MOST_RULES])
    strokes = (
        [rule for rule in rules if any(_is_struck(char, [rule]) for char in page.chars)]
        if len(rules) < 400
        else []
    )
    chars = [
        {**char, "text": hidden(char["text"])} if _is_struck(char, strokes) else char
        for char in page.dedupe_chars().chars
    ]
    for edge in _running_heads(page, chars):
        yield margin([(A_HEADER_OR_FOOTER, extract_text(edge, **_SPACING))], Use.TITLE)
        chars = [char for char in chars if not edge[0]["top"] - 2 < char["top"] < edge[0]["top"] + 2]
    tables = page.find_tables({"intersection_tolerance": 2}) if len(page.edges) < _MOST_RULES else []
    tables = [table for table in tables if len(table.rows) > 1 and not _is_beside_another(table, tables)]
    number = 0
    for at, table in enumerate(tables, start=1):
        above = [char for char in chars if _middle(char) < table.bbox[1]]
        inside = [char for char in chars if _is_in(char, table.bbox)]
        taken = {id(char) for char in (*above, *inside)}
        chars = [char for char in chars if id(char) not in taken]
        yield (text := _lines(above, label, number))
        number = text.rows[-1].number if text.rows else number
        yield Page((), label=within(label, table_number(at))).having(_ruled(table, inside, strokes))
    yield _lines(chars, label, number)


def _running_heads(page: Any, chars: Sequence[Box]) -> Iterator[list[Box]]:
    """The page's number, and the time and the address that a browser prints at its edges."""
    lines = cluster_objects(list(chars), "top", 1)
    for line in (lines[0], lines[-1]) if len(lines) > 2 else ():
        text = extract_text(line, **_SPACING)
        is_at_edge = not _EDGE < line[0]["top"] / page.height < 1 - _EDGE
        if is_at_edge and (text.strip("- ") == str(page.page_number) or _OF_A_BROWSER.search(text)):
            yield line


def _is_beside_another(table: Any, tables: Sequence[Any]) -> bool:
    return any(
        other is not table and other.bbox[1] < table.bbox[3] and table.bbox[1] < other.bbox[3]
        for other in tables
    )


def _ruled(table: Any, chars: Sequence[Box], strokes: Sequence[Box]) -> Iterator[Row]:
    for number, row in enumerate(table.rows, start=1):
        level = [char for char in chars if row.bbox[1] <= _middle(char) < row.bbox[3]]
        texts = (
            (at, extract_text([char for char in level if _is_in(char, box)], **_SPACING))
            for at, box in enumerate(row.cells)
            if box
        )
        yield Row.of(number, texts)


def _lines(chars: Sequence[Box], label: Prose, number: int) -> Page:
    lines = cluster_objects(extract_words(list(chars), **_SPACING), "bottom", 3)
    steps = [after[0]["bottom"] - before[0]["bottom"] for before, after in pairwise(lines)]
    usual = sorted(steps)[len(steps) // 2] if steps else 0
    phrases: dict[int, list[TextRun]] = {}
    for step, words in zip([0, *steps], lines, strict=False):
        number += 2 if step > usual * 1.4 else 1
        phrases[number] = _phrases(sorted(words, key=lambda word: word["x0"]))
    if rows := in_columns(phrases):
        return Page(rows, label=label, has_lines=True)
    texts = (Row.of(at, [(0, "\t".join(phrase.text for phrase in line))]) for at, line in phrases.items())
    return Page((), Shape.TEXT, label=label).having(texts)


def _phrases(words: Sequence[Box]) -> list[TextRun]:
    phrases: list[TextRun] = []
    for word in words:
        if phrases and word["x0"] - phrases[-1].right < (word["bottom"] - word["top"]) * 0.9:
            phrases[-1] = TextRun(phrases[-1].left, word["x1"], f"{phrases[-1].text} {word['text']}")
        else:
            phrases.append(TextRun(word["x0"], word["x1"], word["text"]))
    return phrases


def _is_struck(char: Box, rules: Sequence[Box]) -> bool:
    height = char["bottom"] - char["top"]
    return not char["text"].isspace() and any(
        rule["x0"] - 1 <= char["x0"]
        and char["x1"] <= rule["x1"] + 1
        and 0.3 < (rule["top"] - char["top"]) / (height or 1) < 0.8
        for rule in rules
    )


def _middle(char: Box) -> float:
    return float(char["top"] + char["bottom"]) / 2


def _is_in(char: Box, box: Sequence[float]) -> bool:
    return bool(box[0] <= (char["x0"] + char["x1"]) / 2 < box[2] and box[1] <= _middle(char) < box[3])
