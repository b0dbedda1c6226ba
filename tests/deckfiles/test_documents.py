"""Word, PDF, mail and the rest: what each can hide, and what cannot be read at all."""

import json
from email.message import EmailMessage
from io import BytesIO

import docx
import pytest
import xlwt
from openpyxl import Workbook
from openpyxl.cell.rich_text import CellRichText, TextBlock
from openpyxl.cell.text import InlineFont
from openpyxl.comments import Comment
from openpyxl.styles import Font
from PIL import Image
from pypdf import PdfWriter
from reportlab.lib.utils import ImageReader
from reportlab.pdfgen.canvas import Canvas

from tests.deckfiles.helpers import ods, unzipped, zipped
from tests.deckfiles.layouts import saving
from tests.deckfiles.layouts.decks import FORBIDDEN, LEGAL, part
from tests.deckfiles.layouts.forms import ydke
from tests.deckfiles.layouts.typed import ENTRIES, SECTIONS
from tests.decks import checked, codes
from tests.paths import SAMPLES, SHARED

pytestmark = pytest.mark.smoke
DECK = [row for row in LEGAL[0] if row != part(LEGAL[0], "side")[-1]]
"""Its Side Deck has room for one more card."""
LINES = SECTIONS["no gaps"](DECK, ENTRIES["3 Name"])
ROWS = [("Section", "Qty", "Card"), *((row.section, row.copies, row.name) for row in DECK)]


def saved(document):
    document.save(output := BytesIO())
    return output.getvalue()


def workbook(change):
    def make(card):
        sheet = (book := Workbook()).active
        for row in [*ROWS, ("side", 1, card)]:
            sheet.append(row)
        change(sheet, len(ROWS) + 1)
        return saved(book)

    return make


def old_workbook(card):
    sheet = (book := xlwt.Workbook()).add_sheet("Deck")
    for number, row in enumerate([*ROWS, ("side", 1, card)]):
        for column, value in enumerate(row):
            sheet.write(number, column, value, xlwt.easyxf(f"font: struck_out {number == len(ROWS)}"))
    return saved(book)


def hidden_in_ods(card):
    members = unzipped(ods([*ROWS, ("side", 1, card)]))
    before, tag, after = members["content.xml"].rpartition(b"<table:table-row")
    return zipped(members | {"content.xml": before + tag + b' table:visibility="collapse"' + after})


def word(change):
    def make(card):
        document = docx.Document()
        for line in LINES:
            document.add_paragraph(line)
        change(document, f"1 {card}")
        return saved(document)

    return make


def word_xml(markup):
    def make(card):
        members = unzipped(saving.docx({"": LINES}))
        added = f"<w:p>{markup.format(f'1 {card}')}</w:p><w:sectPr".encode()
        return zipped(
            members | {"word/document.xml": members["word/document.xml"].replace(b"<w:sectPr", added)}
        )

    return make


def struck_in_pdf(card):
    canvas = Canvas(output := BytesIO())
    for number, line in enumerate([*LINES, f"1 {card}"]):
        canvas.drawString(50, 800 - 16 * number, line)
    canvas.line(48, 804 - 16 * len(LINES), 200, 804 - 16 * len(LINES))
    canvas.save()
    return output.getvalue()


def set_to(target, name, value):
    setattr(target, name, value)


HIDING = {
    "a hidden row": workbook(lambda sheet, row: set_to(sheet.row_dimensions[row], "hidden", True)),
    "a struck name": workbook(lambda sheet, row: set_to(sheet.cell(row, 3), "font", Font(strike=True))),
    "struck rich text": workbook(
        lambda sheet, row: sheet.cell(
            row, 3, CellRichText(TextBlock(InlineFont(strike=True), sheet.cell(row, 3).value))
        )
    ),
    "xls": old_workbook,
    "ods": hidden_in_ods,
    "docx": word(lambda document, text: set_to(document.add_paragraph().add_run(text).font, "strike", True)),
    "a tracked deletion": word_xml("<w:del><w:r><w:delText>{}</w:delText></w:r></w:del>"),
    "rtf": lambda card: saving.rtf({"": LINES})[:-1] + b"{\\strike 1 %s}\\par}" % card.encode(),
    "html": lambda card: saving.html({"": LINES}) + f"<p><s>1 {card}</s></p>".encode(),
    "a style of html": lambda card: (
        saving.html({"": LINES})
        + f"<style>.s4{{text-decoration:line-through}}</style><p class=s4>1 {card}".encode()
    ),
    "pdf": struck_in_pdf,
    "chat": lambda card: "\n".join([*LINES, f"~~1 {card}~~"]),
}


@pytest.mark.parametrize("way", HIDING)
def test_a_hidden_card_is_not_counted_and_is_told(run, way):
    report = checked(run, HIDING[way]("Dark Hole"))
    assert (report["verdict"], codes(report)) == ("legal", ["ignored-text"])
    assert "hidden or struck through" in report["findings"][0]["message"]
    assert report["findings"][0]["cards"][0]["name"] == "Dark Hole"


@pytest.mark.parametrize("way", HIDING)
def test_a_hidden_card_that_would_change_the_verdict(run, way):
    assert checked(run, HIDING[way](FORBIDDEN))["verdict"] == "unverified"


@pytest.mark.parametrize(
    "markup",
    [
        "<w:ins><w:r><w:t>{}</w:t></w:r></w:ins>",
        "<w:sdt><w:sdtContent><w:r><w:t>{}</w:t></w:r></w:sdtContent></w:sdt>",
        "<w:r><w:pict><w:txbxContent><w:p><w:r><w:t>{}</w:t></w:r></w:p></w:txbxContent></w:pict></w:r>",
    ],
)
def test_word_s_insertions_controls_and_text_boxes_count(run, markup):
    assert codes(checked(run, word_xml(markup)(FORBIDDEN))) == ["forbidden"]


@pytest.mark.parametrize(
    ("make", "place"),
    [
        (
            workbook(lambda sheet, _: set_to(sheet["C2"], "comment", Comment(f"and {FORBIDDEN}", "me"))),
            "comment on cell C2",
        ),
        (
            word(lambda document, _: set_to(document.sections[0].footer.paragraphs[0], "text", FORBIDDEN)),
            "a footer",
        ),
    ],
)
def test_the_margins_are_swept(run, make, place):
    report = checked(run, make("Dark Hole"))
    assert report["verdict"] == "unverified"
    assert f"{place}) names {FORBIDDEN}" in report["findings"][0]["message"]


def letter(text, *attachments):
    message = EmailMessage()
    message["From"], message["Subject"] = "player1@example.org", "List"
    message.set_content(text)
    for name, kind, data in attachments:
        message.add_attachment(data, *kind.split("/"), filename=name)
    return message.as_bytes()


def picture(kind):
    Image.new("RGB", (40, 40)).save(output := BytesIO(), kind)
    return output.getvalue()


def test_a_mail_with_its_list_twice_is_one_deck(run):
    report = checked(run, letter("\n".join(LINES), ("deck.txt", "text/plain", ydke(DECK).encode())))
    assert (report["verdict"], report["counts"]["main"]) == ("legal", 40)


def test_a_mail_whose_two_lists_differ(run):
    attached = ("new.txt", "text/plain", "\n".join([*LINES, f"1 {FORBIDDEN}"]).encode())
    report = checked(run, letter("\n".join(LINES), attached))
    assert report["verdict"] == "unverified"
    assert "second list (attachment new.txt, line 2)" in report["findings"][0]["message"]


def test_a_reply_above_an_older_list_is_the_list(run):
    older = [f"> {line}" for line in [*LINES, f"1 {FORBIDDEN}"]]
    report = checked(run, letter("\n".join([*LINES, "", "On Friday, Player 1 wrote:", *older])))
    assert report["verdict"] == "legal"
    assert (
        f"quoted from an earlier message (line {2 * len(LINES) + 3}): {FORBIDDEN}"
        in report["findings"][0]["message"]
    )


def test_a_team_s_lists_in_one_mail(run):
    lists = [
        (f"{name}.txt", "text/plain", ydke(deck).encode()) for name, deck in zip("AB", LEGAL, strict=True)
    ]
    decks = json.loads(run("check", "-", "--json", stdin=letter("Ours.", *lists)).stdout)["decks"]
    assert [(deck["name"], deck["counts"]["main"]) for deck in decks] == [("A", 40), ("B", 40)]


def test_a_side_deck_that_may_be_a_picture(run):
    report = checked(
        run, letter("\n".join(LINES[: LINES.index("SIDE")]), ("2.png", "image/png", picture("PNG")))
    )
    assert report["verdict"] == "unverified"


def scan():
    canvas = Canvas(output := BytesIO())
    canvas.drawImage(ImageReader(BytesIO(picture("PNG"))), 0, 0, 500, 700)
    canvas.save()
    return output.getvalue()


def many_pages():
    writer = PdfWriter()
    for _ in range(2001):
        writer.add_blank_page(10, 10)
    writer.write(output := BytesIO())
    return output.getvalue()


@pytest.mark.parametrize(
    ("make", "told"),
    [
        (scan, "a scan or a photo, and no text of a list. Ask the player for"),
        (
            lambda: picture("JPEG"),
            "a picture (a photo, a scan or Neuron's export), not text. Ask the player for",
        ),
        (lambda: picture("WEBP"), "a picture"),
        (lambda: letter("See the photo.", ("1.jpg", "image/jpeg", picture("JPEG"))), "a scan or a photo"),
        (
            lambda: "https://www.db.yugioh-card.com/yugiohdb/member_deck.action?dno=1",
            "a Neuron link, which holds no cards. Ask",
        ),
        (
            lambda: json.dumps({"weather": {"monday": "rain"}}),
            "JSON, but no deck that deckcheck knows: export",
        ),
        (lambda: b"\xd0\xcf\x11\xe0" + "WordDocument".encode("utf-16-le"), "Save it as .docx"),
        (many_pages, "2,000 pages"),
    ],
)
def test_what_cannot_be_read_says_what_it_is(run, make, told):
    assert told in checked(run, make())["error"]


@pytest.mark.parametrize("language", ["en", "fr"])
@pytest.mark.parametrize("deck", ["swordsoul", "blue-eyes"])
def test_our_own_pdf_reads_back(run, tmp_path, deck, language):
    source, pdf = SAMPLES / f"{deck}.ydk", tmp_path / "list.pdf"
    run("convert", source, pdf, "--lang", language, "--player", "Player 1", "--id", "0123456789")
    assert checked(run, pdf.read_bytes())["verdict"] == "legal"
    assert json.loads(run("diff", source, pdf, "--json").stdout)["changes"] == []


@pytest.mark.realdata
@pytest.mark.usefixtures("full_catalog")
def test_konami_s_form(run):
    report = checked(run, (SHARED / "data/forms/filled.pdf").read_bytes(), day="2025-03-01")
    assert (report["verdict"], list(report["counts"].values()), report["findings"]) == (
        "legal",
        [40, 15, 15],
        [],
    )
    assert "blank" in checked(run, (SHARED / "data/forms/KDE_DeckList.pdf").read_bytes())["error"]
