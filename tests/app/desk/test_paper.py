"""An event's reports, its lists in one PDF, and Konami's form."""

import pytest
from openpyxl import load_workbook
from pypdf import PdfReader
from reportlab.pdfgen.canvas import Canvas

from tests.app.desk.lists import ILLEGAL, LEGAL
from tests.paths import SAMPLES, SHARED

DECK = SAMPLES / "swordsoul.ydk"


@pytest.fixture
def three(cup):
    cup("add", cup.file("Zoe.ydk", ILLEGAL), cup.file("Émile.ydk", LEGAL), cup.file("Ann.txt", "no list"))
    cup("edit", "Zoe", "--archetype", "=Burn<b>")
    return cup


@pytest.fixture
def small_form(tmp_path):
    """Konami's fields, with three rows to a column."""
    canvas = Canvas(str(tmp_path / "form.pdf"))
    names = ["First  Middle Names", "Last Names", "CARD GAME ID", "Event Date - Year", "Main Deck Total"]
    for column in ("Monster", "Spell", "Trap", "Extra Deck", "Side Deck"):
        card = "" if "Deck" in column else " Card"
        names += [f"Total {column}{card and ' Cards'}"]
        names += [name for row in (1, 2, 3) for name in (f"{column}{card} {row} Count", f"{column} {row}")]
    for at, name in enumerate(names):
        canvas.acroForm.textfield(
            name=name, x=50, y=800 - 18 * at, width=160, height=16, maxlen=10 if "ID" in name else 99
        )
    canvas.showPage()
    canvas.save()
    return tmp_path / "form.pdf"


def test_all_lists_in_one_pdf_by_name(three):
    three("report", three.folder / "lists.pdf")
    pdf = PdfReader(three.folder / "lists.pdf")
    pages = [page.extract_text() for page in pdf.pages]
    assert [each.title for each in pdf.outline] == ["Ann", "Émile", "Zoe"]
    assert [word in page for word, page in zip(("no card", "Émile", "Forbidden"), pages, strict=True)] == [
        True
    ] * 3


def test_a_player_s_own_sheet_has_the_event_s_details_unless_told(three, run):
    run("convert", "event:Cup/Émile", three.folder / "one.pdf", "--id", "0123456789")
    text = PdfReader(three.folder / "one.pdf").pages[0].extract_text()
    assert [word for word in ("Émile", "Cup", "2026-10-24", "0123456789") if word not in text] == []


def test_the_workbook_and_the_page_have_the_metagame(three):
    for name in ("cup.xlsx", "cup.html", "cup.csv"):
        three("report", "-o", three.folder / name)
    book = load_workbook(three.folder / "cup.xlsx")
    assert [row[:3] for row in book["Archetypes"].values][1:] == [
        ("=Burn<b>", 1, 0.5),
        ("No archetype", 1, 0.5),
    ]
    assert book["Archetypes"]["A2"].data_type == "s"
    assert ("All decks", "Ash Blossom & Joyous Spring", 2, 1, 1) in book["Side Deck cards"].values
    assert ("=Burn<b>", "Pot of Greed", 1, 1, 1) in book["Main Deck cards"].values
    assert [row[0] for row in book["To talk to"].values] == ["Player", "Ann", "Zoe"]
    assert "=Burn&lt;b&gt;" in (three.folder / "cup.html").read_text(encoding="utf-8")


@pytest.mark.parametrize("name", ["e.xlsx", "e.html", "e.csv", "e.pdf"])
def test_an_empty_event_has_reports_too(cup, name):
    cup("report", cup.folder / name)
    assert (cup.folder / name).stat().st_size


def test_a_report_never_replaces_a_list(cup):
    cup("add", form := cup.form(("", "Ann", "1", LEGAL), ("", "Bob", "2", LEGAL)))
    for command in (("report", form), ("replies", "-o", form), ("export", form)):
        assert "one of the lists" in cup(*command, "--force", code=2)


def test_what_overflows_the_form_goes_on_a_second_page_and_in_the_totals(run, small_form, tmp_path):
    options = (
        "--form",
        small_form,
        "--player",
        "de La Tour, Jean",
        "--id",
        "0123456789",
        "--date",
        "2026-10-24",
    )
    assert run("convert", DECK, tmp_path / "out.pdf", *options).exit_code == 0
    pdf = PdfReader(tmp_path / "out.pdf")
    fields = pdf.get_form_text_fields()
    assert list(fields.values())[:5] == ["Jean", "de La Tour", "0123456789", "2026", "40"]
    assert (fields["Total Side Deck"], fields["Monster 1"]) == ("15", "Swordsoul of Mo Ye")
    assert ["Continued on page 2" in page.extract_text() for page in pdf.pages] == [True, False]
    assert "No difference" in run("diff", DECK, tmp_path / "out.pdf").stdout


def test_what_the_form_cannot_take(run, small_form, tmp_path):
    (unknown := tmp_path / "unknown.ydk").write_text("#main\n123\n")
    run("convert", DECK, plain := tmp_path / "plain.pdf")
    out = tmp_path / "out.pdf"
    for arguments, said in [
        ((DECK, out, "--form", DECK), "no PDF"),
        ((DECK, out, "--form", plain), "not Konami's"),
        ((unknown, out, "--form", small_form), "no column"),
        ((DECK, out, "--form", small_form, "--id", "1" * 11), "room for an id"),
        ((DECK, tmp_path / "out.ydk", "--form", small_form), "only become a PDF"),
        ((DECK, small_form, "--form", small_form, "--force"), "read by this command"),
    ]:
        assert said in run("convert", *arguments).stderr
    assert not out.exists()


@pytest.mark.realdata
@pytest.mark.parametrize("form", ["KDE_DeckList.pdf", "filled.pdf"])
def test_the_real_form_is_read_back(run, tmp_path, form):
    run("convert", DECK, tmp_path / "out.pdf", "--form", SHARED / "data/forms" / form)
    assert len(PdfReader(tmp_path / "out.pdf").pages) == 1
    assert "No difference" in run("diff", DECK, tmp_path / "out.pdf").stdout
