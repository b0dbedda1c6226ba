"""One layout of a plan, for sleeves and for a phone's screen. Importing this loads reportlab."""

from collections.abc import Iterator, Mapping, Sequence
from io import BytesIO
from threading import Lock
from typing import Any

from reportlab.lib.colors import Color, HexColor
from reportlab.lib.pagesizes import A4
from reportlab.lib.units import mm
from reportlab.pdfgen.canvas import Canvas
from reportlab.platypus import Flowable, KeepInFrame, Spacer, Table

from deckcheck.captions.side import pocket as words
from deckcheck.captions.side.guide import POLICY
from deckcheck.captions.side.plans import copies_text
from deckcheck.captions.side.pocket import Leaf, Pocket
from deckcheck.core.card import Card
from deckcheck.core.message import Message
from deckcheck.core.phrases import Joined, sentences
from deckcheck.core.text import printable
from deckcheck.exports.pdf import SHADE, paragraph

SLEEVE = 59 * mm, 86 * mm
"""A card's own size."""
_ACROSS = _DOWN = 3
_SLEEVE_SIZES = (10, 9, 8, 7, 6)
_PADDING = 7
_PHONE = 216, 432
_PIXELS = 1080
"""Across a picture."""
_TALLEST = 4 * _PHONE[1]
_RED, _GREEN, _GREY = HexColor("#FBDDDD"), HexColor("#D9F1DC"), HexColor("#7A828C")
_PDFIUM = Lock()
"""It allows one thread at a time."""


def sleeve_cards(pocket: Pocket) -> bytes:
    """Nine to a sheet, in a block that fits both A4 and Letter."""
    output, (width, height) = BytesIO(), SLEEVE
    canvas = Canvas(output, pagesize=A4)
    canvas.setTitle(printable(pocket.title))
    canvas.setAuthor("")
    left, top = (A4[0] - _ACROSS * width) / 2, (A4[1] + _DOWN * height) / 2
    leaves = [(name, leaf) for name, group in pocket.matchups.items() for leaf in group]
    for at, (name, leaf) in enumerate(leaves):
        row, column = divmod(at % (_ACROSS * _DOWN), _ACROSS)
        if not row and not column:
            if at:
                canvas.showPage()
            advice = paragraph(sentences(Message("Print at actual size, and cut."), POLICY), 7)
            _draw(canvas, [advice], left - _PADDING, top, _ACROSS * width, 24)
        x, y = left + column * width, top - (row + 1) * height
        canvas.setStrokeColor(_GREY)
        canvas.setLineWidth(0.3)
        canvas.rect(x, y, width, height)
        _draw(canvas, _sleeve_card(name, leaf), x, y, width, height)
    canvas.save()
    return output.getvalue()


def phone_picture(pocket: Pocket, matchup: str) -> bytes:
    """Both turn orders. It is a screen's shape, and grows taller sooner than shrink its type."""
    import pypdfium2

    page, picture, (width, least) = BytesIO(), BytesIO(), _PHONE
    content: list[Flowable] = [paragraph(pocket.deck, 7), paragraph(matchup, 18, bold=True)]
    for leaf in pocket.matchups[matchup]:
        content += [Spacer(0, 7), *_leaf(leaf, 10)]
    height = min(max(least, _height(content, width) + _PADDING), _TALLEST)
    canvas = Canvas(page, pagesize=(width, height))
    _draw(canvas, content, 0, 0, width, height)
    canvas.save()
    with _PDFIUM:
        document = pypdfium2.PdfDocument(page.getvalue())
        document[0].render(scale=_PIXELS / width).to_pil().save(picture, "PNG")
        document.close()
    return picture.getvalue()


def _sleeve_card(matchup: str, leaf: Leaf) -> list[Flowable]:
    """In the largest type that fits."""
    for size in _SLEEVE_SIZES:
        content = [paragraph(matchup, 1.4 * size, bold=True), Spacer(0, 2), *_leaf(leaf, size)]
        if _height(content, SLEEVE[0]) <= SLEEVE[1]:
            break
    return content


def _height(content: Sequence[Flowable], width: float) -> float:
    return sum(each.wrap(width - 2 * _PADDING, _TALLEST)[1] for each in content) + 2 * _PADDING


def _draw(
    canvas: Canvas, content: Sequence[Flowable], x: float, y: float, width: float, height: float
) -> None:
    """From the top of the box, shrunk if it must be."""
    room = width - 2 * _PADDING, height - 2 * _PADDING
    frame = KeepInFrame(*room, list(content), mode="shrink", fakeWidth=False)
    frame.drawOn(canvas, x + _PADDING, y + height - _PADDING - frame.wrapOn(canvas, *room)[1])


def _leaf(leaf: Leaf, size: float) -> Iterator[Flowable]:
    small, gap = 0.72 * size, Spacer(0, 0.3 * size)
    yield _block([[paragraph(leaf.going, 1.1 * size, bold=True)]], SHADE, ["100%"])
    if leaf.problems:
        yield from (gap, paragraph(words.STALE, size, bold=True), paragraph(sentences(*leaf.problems), small))
    ways = (words.OUT, "−", _RED, leaf.swap.cards_out), (words.IN, "+", _GREEN, leaf.swap.cards_in)
    for label, sign, ground, cards in ways:
        if cards:
            yield from (gap, _cards(label, sign, ground, cards, size))
    if not leaf.moves:
        yield from (gap, paragraph(words.NO_CHANGE, size, bold=True))
    if leaf.note:
        yield gap
        yield from (paragraph(line, 0.9 * size) for line in leaf.note.splitlines())
    if leaf.odds:
        yield gap
        yield from (paragraph(f"{goal}  {before} → {after}", small) for goal, before, after in leaf.odds)
    if leaf.moves:
        yield from (gap, paragraph(words.WAY_BACK, small, bold=True))
        for label, cards in zip((words.OUT, words.IN), leaf.way_back, strict=True):
            yield paragraph(Joined(" ", [label, copies_text(cards)]), small)


def _cards(label: Message, sign: str, ground: Color, cards: Mapping[Card, int], size: float) -> Flowable:
    rows: list[list[Any]] = [[paragraph(label, 0.8 * size, bold=True), Spacer(0, 0)]]
    rows += [
        [paragraph(f"{sign}{copies}", size, bold=True), paragraph(str(card), size, bold=True)]
        for card, copies in cards.items()
    ]
    return _block(rows, ground, ["13%", "87%"])


def _block(rows: list[list[Any]], ground: Color, widths: list[str]) -> Flowable:
    every = (0, 0), (-1, -1)
    style: list[Any] = [
        ("BACKGROUND", *every, ground),
        ("SPAN", (0, 0), (-1, 0)),
        ("VALIGN", *every, "TOP"),
        *(
            (f"{side}PADDING", *every, room)
            for side, room in (("LEFT", 3), ("RIGHT", 0), ("TOP", 1), ("BOTTOM", 1.5))
        ),
    ]
    return Table(rows, widths, style=style, hAlign="LEFT")
