"""`side guide`, and `side import` of its workbook."""

import openpyxl
import pytest
from pypdf import PdfReader

from tests.library.saved import ASH, NIBIRU, SAMPLE, SAMPLE_YDK, VEILER, plans, sample_document, write_json

pytestmark = pytest.mark.smoke
HOSTILE = "=1+1 <script>\x1b[2J [bold]"


@pytest.fixture
def crowded(tmp_path):
    """Thirty plans, one of them stale, with long notes that must stay text."""
    document = sample_document()
    document["plans"] = [
        plan | {"matchup": f"={plan['matchup']} {at}", "note": f"{HOSTILE} {'word ' * 40}end"}
        for at in range(5)
        for plan in document["plans"]
    ]
    document["plans"][0]["out"] = {"Raigeki": 2}
    return write_json(tmp_path / "crowded.json", document)


def edit(path, cells):
    """Set the cells of the Plans sheet, each given by its row's label and its column's letter."""
    workbook = openpyxl.load_workbook(path)
    sheet = workbook["Plans"]
    rows = {cell.value: cell.row for cell in sheet["A"]}
    for (label, column), value in cells.items():
        sheet[f"{column}{rows[label]}"] = value
    workbook.save(path)


def test_the_terminal_shows_cards_by_matchups_with_odds(run):
    lines = [" ".join(line.split()) for line in run("side", "guide", SAMPLE).stdout.splitlines()]
    assert f"{VEILER} · · -3 -3 · ·" in lines
    assert f"{NIBIRU} · · · · +2 +3" in lines
    assert any(line.startswith("opens 82.0→82.0 87.6→87.6") for line in lines)
    assert "forbids reading notes" in lines[-1]


def test_many_plans_fit_a_narrow_terminal(run, crowded, monkeypatch):
    monkeypatch.setenv("COLUMNS", "80")
    output = run("side", "guide", crowded).stdout
    headers = [line for line in output.splitlines() if line.startswith("Going")]
    assert sum(line.count("1st") + line.count("2nd") for line in headers) == 30
    assert max(map(len, headers)) <= 80
    assert "1st stale" in headers[0]
    assert "\x1b" not in output


def test_the_pdf_is_one_page_with_everything(run, crowded, tmp_path):
    run("side", "guide", crowded, "-o", tmp_path / "guide.pdf")
    (page,) = PdfReader(tmp_path / "guide.pdf").pages
    text = page.extract_text()
    assert (text.count("<script>"), NIBIRU in text, "forbids reading notes" in text) == (30, True, True)


def test_the_page_keeps_text_as_text(run, crowded, tmp_path):
    run("side", "guide", crowded, "-o", tmp_path / "guide.html")
    page = (tmp_path / "guide.html").read_text(encoding="utf-8")
    assert (page.count("&lt;script&gt;"), "<script" in page, "forbids reading notes" in page) == (
        30,
        False,
        True,
    )
    assert page.count('<td class="out">-3</td>') == 10


def test_the_workbook_keeps_text_as_text_and_has_the_odds(run, crowded, tmp_path):
    run("side", "guide", crowded, "-o", tmp_path / "guide.xlsx")
    workbook = openpyxl.load_workbook(tmp_path / "guide.xlsx")
    formulas = [cell.value for sheet in workbook for row in sheet for cell in row if cell.data_type == "f"]
    assert all(formula.startswith("=SUM(") for formula in formulas)
    assert [cell.value for cell in workbook["Odds"][2]][2:4] == ["opens", pytest.approx(1 - 475020 / 3838380)]


def test_an_unedited_workbook_changes_nothing(run, document, tmp_path):
    run("side", "guide", document, "-o", tmp_path / "guide.xlsx")
    assert "No plan" in run("side", "import", document, tmp_path / "guide.xlsx").stdout
    assert document.read_bytes() == SAMPLE.read_bytes()


def test_a_title_or_the_lack_of_the_copies_loses_no_plan(run, document, tmp_path):
    run("side", "guide", document, "-o", path := tmp_path / "guide.xlsx")
    workbook = openpyxl.load_workbook(path)
    workbook["Plans"].delete_cols(2)
    workbook["Plans"].insert_rows(1)
    workbook["Plans"]["A1"] = "For Saturday"
    workbook.save(path)
    assert run("side", "import", document, path, "--replace").exit_code == 0
    assert plans(document) == plans(SAMPLE)


def test_a_deck_s_workbook_without_that_column_keeps_its_plans(run, tmp_path):
    run("convert", SAMPLE, path := tmp_path / "deck.xlsx")
    workbook = openpyxl.load_workbook(path)
    workbook["Plans"].delete_cols(2)
    workbook.save(path)
    run("convert", path, back := tmp_path / "back.json")
    assert plans(back) == plans(SAMPLE)


def test_edited_plans_import_back(run, holder, tmp_path):
    path = tmp_path / "guide.xlsx"
    run("side", "guide", holder, "-o", path)
    run("side", "plan", holder, "Later", "--going", "first")
    new_column = {("Matchup", "I"): "Yummy", ("Going", "I"): "second", (ASH, "I"): -1, (NIBIRU, "I"): "+1"}
    edit(path, {("Note", "C"): "Edited", (ASH, "C"): -1, (NIBIRU, "C"): 1} | new_column)
    assert "Kept the plan for Later" in run("side", "import", holder, path).stdout
    leaving, entering, _ = plans(SAMPLE)["Branded", "first"]
    expected = plans(SAMPLE) | {
        ("Branded", "first"): (leaving | {ASH: 1}, entering | {NIBIRU: 1}, "Edited"),
        ("Yummy", "second"): ({ASH: 1}, {NIBIRU: 1}, ""),
    }
    assert plans(holder) == expected | {("Later", "first"): ({}, {}, "")}
    run("side", "import", holder, path, "--replace")
    assert plans(holder) == expected


@pytest.mark.parametrize(("value", "advice"), [(-1, "3 out but 2 in"), ("some", "sheet Plans, cell C")])
def test_one_bad_cell_saves_nothing(run, document, tmp_path, value, advice):
    path = tmp_path / "guide.xlsx"
    run("side", "guide", document, "-o", path)
    edit(path, {("Note", "D"): "Edited", (ASH, "C"): value})
    result = run("side", "import", document, path)
    assert (result.exit_code, advice in result.stderr) == (2, True)
    assert document.read_bytes() == SAMPLE.read_bytes()


def test_two_columns_for_one_plan_are_refused(run, document, tmp_path):
    path = tmp_path / "guide.xlsx"
    run("side", "guide", document, "-o", path)
    edit(path, {("Matchup", "I"): "snake eye", ("Going", "I"): "first"})
    result = run("side", "import", document, path)
    assert (result.exit_code, "Keep one" in result.stderr) == (2, True)


def test_a_deck_with_no_plans_gets_a_workbook_to_fill_in(run, tmp_path):
    assert "no plans yet" in run("side", "guide", SAMPLE_YDK).stdout
    assert run("side", "guide", SAMPLE_YDK, "-o", tmp_path / "guide.xlsx").exit_code == 0
    assert ".html or .pdf" in run("side", "guide", SAMPLE, "-o", tmp_path / "guide.doc").stderr


def test_the_guide_and_the_odds_speak_french(run, tmp_path):
    assert "87,6→87,6" in run("side", "guide", SAMPLE, "--lang", "fr").stdout
    run("side", "guide", SAMPLE, "--lang", "fr", "-o", tmp_path / "guide.html")
    page = (tmp_path / "guide.html").read_text(encoding="utf-8")
    assert '<html lang="fr">' in page
    assert "guide de side" in page
    run("odds", SAMPLE, "--lang", "fr", "--report", tmp_path / "odds.xlsx")
    assert openpyxl.load_workbook(tmp_path / "odds.xlsx").sheetnames[0] == "Objectifs"
    assert '"counting": "Counting rule' in run("odds", SAMPLE, "--lang", "fr", "--json").stdout
