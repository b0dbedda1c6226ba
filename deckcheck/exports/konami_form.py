"""Filling in the user's own copy of Konami's deck list form. Importing this loads pypdf and reportlab."""

import logging
from collections.abc import Iterator, Mapping, Sequence
from datetime import date
from io import BytesIO
from typing import Any, NamedTuple

from pypdf import PdfReader, PdfWriter
from pypdf.errors import PyPdfError
from pypdf.generic import (
    ArrayObject,
    DictionaryObject,
    FloatObject,
    NameObject,
    StreamObject,
    TextStringObject,
)
from reportlab.pdfgen.canvas import Canvas
from reportlab.platypus import Flowable, Spacer

from deckcheck.app.exporting import Registrant
from deckcheck.app.sources import File, Upload
from deckcheck.captions.decklist import KIND_GROUPS
from deckcheck.core.card import Card, Kind
from deckcheck.core.deck import Deck, Section
from deckcheck.core.errors import InputError
from deckcheck.core.message import Message, tr
from deckcheck.core.phrases import Joined, copies_of, listed, quoted
from deckcheck.exports.pdf import paragraph, pdf_bytes

_KINDS = {Kind.MONSTER: "Monster", Kind.SPELL: "Spell", Kind.TRAP: "Trap"}
_ID, _TOTAL = "CARD GAME ID", "Main Deck Total"
_DATE = ("Event Date - Year", "Event Date - Month", "Event Date - Day")
_TYPE_SIZES = (10, 9, 8, 7.5, 7, 6, 5, 4)
_LARGEST_ON_TWO_LINES = 7
_COMB = 1 << 24
_NOTE_BOX = (420.0, 82.0, 605.0, 100.0)
_NOT_THE_FORM = Message("Use the blank deck list form from Konami's site, whose fields can be typed in.")

logging.getLogger("pypdf").setLevel(logging.CRITICAL)


class _Column(NamedTuple):
    title: Message
    name: str
    copies: str
    """The names of a row's two fields, with a place for its number."""
    total: str
    cards: Sequence[tuple[Card, int]]


def filled_form(blank: File | Upload, deck: Deck, entrant: Registrant) -> bytes:
    """What a column cannot hold goes on a second page, and the totals count it."""
    data = blank.read()
    try:
        writer = PdfWriter(clone_from=PdfReader(BytesIO(data)))
        widgets = dict(_widgets(writer))
        if not {_TOTAL, "Monster 1", "Side Deck 1"} <= widgets.keys():
            raise InputError(Message("it is not Konami's deck list form."), _NOT_THE_FORM).at(blank.label)
        values, left = _values(deck, widgets)
        values |= _head(entrant, widgets)
        _fill(writer, widgets, values)
        if left:
            _add_overflow(writer, left, entrant)
        writer.write(output := BytesIO())
    except (PyPdfError, ValueError, LookupError, TypeError, AttributeError, RecursionError) as error:
        raise InputError(Message("it is no PDF, or a damaged one."), _NOT_THE_FORM).at(blank.label) from error
    return output.getvalue()


def _widgets(writer: PdfWriter) -> Iterator[tuple[str, Any]]:
    for reference in writer.pages[0].get("/Annots", ArrayObject()).get_object():
        if (widget := reference.get_object()).get("/Subtype") == "/Widget":
            yield str(_field(widget).get("/T", "")), widget


def _field(widget: Any) -> Any:
    return widget if "/T" in widget else widget.get("/Parent", widget).get_object()


def _values(deck: Deck, widgets: Mapping[str, Any]) -> tuple[dict[str, str], list[_Column]]:
    main = deck.copies(Section.MAIN)
    if others := [card for card in main if card.kind not in _KINDS]:
        problem = Message("The form has no column for {cards}.", cards=listed(map(quoted, others)))
        raise InputError(problem, Message("Correct the list, or print it without the form."))
    columns = [
        _Column(
            *(KIND_GROUPS[kind], f"{word} {{}}", f"{word} Card {{}} Count", f"Total {word} Cards"),
            [item for item in main.items() if item[0].kind is kind],
        )
        for kind, word in _KINDS.items()
    ] + [
        _Column(
            each.label,
            f"{each.label} {{}}",
            f"{each.label} {{}} Count",
            f"Total {each.label}",
            [*deck.copies(each).items()],
        )
        for each in (Section.EXTRA, Section.SIDE)
    ]
    values, left = {_TOTAL: str(main.total())}, []
    for column in columns:
        rows = sum(column.name.format(number) in widgets for number in range(1, len(widgets)))
        for number, (card, copies) in enumerate(column.cards[:rows], start=1):
            values |= {column.name.format(number): str(card), column.copies.format(number): str(copies)}
        values[column.total] = str(sum(copies for _, copies in column.cards))
        if column.cards[rows:]:
            left.append(column._replace(cards=column.cards[rows:]))
    return values, left


def _head(entrant: Registrant, widgets: Mapping[str, Any]) -> dict[str, str]:
    first, last = _first_and_last(entrant.player)
    longest = int(_field(widgets.get(_ID, {"/T": _ID})).get("/MaxLen", len(entrant.player_id)))
    if len(entrant.player_id) > longest:
        problem = Message("The form has room for an id of {count} characters.", count=longest)
        raise InputError(problem, Message("Check the id."))
    day = str(date.fromisoformat(entrant.day)).split("-") if entrant.day else ()
    return {
        "First  Middle Names": first,
        "Last Names": last,
        "Last Name Initial": last[:1].upper(),
        _ID: entrant.player_id,
        "Event Name": entrant.event,
    } | dict(zip(_DATE, day, strict=False))


def _first_and_last(name: str) -> tuple[str, str]:
    """A surname is what comes before a comma; or else the last word, with any particle: `Jean de La Tour`."""
    if "," in name:
        last, _, first = name.partition(",")
        return first.strip(), last.strip()
    words = name.split()
    start = next((at for at, word in enumerate(words) if at and word.islower()), len(words) - 1)
    return " ".join(words[:start]), " ".join(words[start:])


def _fill(writer: PdfWriter, widgets: Mapping[str, Any], values: Mapping[str, str]) -> None:
    """Each field is drawn here, since a viewer would cut a long name short, and its font lacks the ☆."""
    texts = {
        name: values.get(name)
        or ("" if name not in values and _is_of_the_deck(name) else str(_field(widget).get("/V", "")))
        for name, widget in widgets.items()
        if _field(widget).get("/FT") == "/Tx"
    }
    boxes = [_size(widgets[name]["/Rect"]) for name in texts]
    cells = (_cells(_field(widgets[name]), text) for name, text in texts.items())
    drawings = _drawn([(each, *box) for each, box in zip(cells, boxes, strict=True)])
    for (name, text), box, drawing in zip(texts.items(), boxes, drawings.pages, strict=True):
        look = StreamObject()
        look.set_data(contents.get_data() if (contents := drawing.get_contents()) is not None else b"")
        look[NameObject("/Subtype")] = NameObject("/Form")
        look[NameObject("/BBox")] = ArrayObject(map(FloatObject, (0, 0, *box)))
        look[NameObject("/Resources")] = drawing["/Resources"].clone(writer)
        widgets[name][NameObject("/AP")] = DictionaryObject({NameObject("/N"): writer._add_object(look)})
        _field(widgets[name])[NameObject("/V")] = TextStringObject(text)
    writer.set_need_appearances_writer(False)


def _is_of_the_deck(field: str) -> bool:
    """A form that was filled before loses its cards, and keeps its player's details."""
    return field.startswith((*_KINDS.values(), "Extra Deck", "Side Deck"))


def _size(rectangle: Sequence[float]) -> tuple[float, float]:
    left, bottom, right, top = map(float, rectangle)
    return abs(right - left), abs(top - bottom)


def _cells(field: Any, text: str) -> list[str]:
    """An id and a date have a cell for each figure."""
    return list(text.ljust(int(field.get("/MaxLen", 1)))) if int(field.get("/Ff", 0)) & _COMB else [text]


def _drawn(boxes: Sequence[tuple[Sequence[str], float, float]]) -> PdfReader:
    """A page for each box, with each of its cells in the largest type that fits."""
    canvas = Canvas(output := BytesIO())
    for cells, width, height in boxes:
        for at, text in enumerate(cells):
            if text.strip():
                _draw(canvas, text, at * width / len(cells), width / len(cells), height)
        canvas.showPage()
    canvas.save()
    return PdfReader(output)


def _draw(canvas: Canvas, text: str, left: float, width: float, height: float) -> None:
    for size in _TYPE_SIZES:
        drawing = paragraph(text, size, centred=text.isdecimal() or len(text) == 1)
        _, tall = drawing.wrap(width - 2, height)
        if tall <= (1.2 * size if size > _LARGEST_ON_TWO_LINES else height):
            break
    drawing.drawOn(canvas, left + 1, (height - tall) / 2 + size / 10)


def _add_overflow(writer: PdfWriter, columns: Sequence[_Column], entrant: Registrant) -> None:
    story: list[Flowable] = [paragraph(Message("Deck list, continued"), 14, bold=True), Spacer(0, 4)]
    story.append(paragraph(Joined(" · ", entrant), 10))
    for column in columns:
        story += [Spacer(0, 10), paragraph(column.title, 11, bold=True)]
        story += [paragraph(copies_of(card, copies), 10) for card, copies in column.cards]
    front = writer.pages[0]
    size = float(front.mediabox.width), float(front.mediabox.height)
    for page in PdfReader(BytesIO(pdf_bytes(story, tr("Deck list, continued"), size))).pages:
        writer.add_page(page)
    note = _drawn([([tr("Continued on page 2")], *_size(_NOTE_BOX))]).pages[0]
    front.merge_translated_page(note, *_NOTE_BOX[:2])
    # The form's own scripts would add up its first page alone.
    form: Any = writer.root_object["/AcroForm"]
    form.pop("/CO", None)
