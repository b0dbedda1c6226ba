"""What people read follows their language, what programs read does not, and our own files read back."""

import csv
import json
from io import BytesIO

import pytest
from babel.messages import Catalog
from babel.messages.pofile import read_po, write_po
from openpyxl import load_workbook
from pypdf import PdfReader

from deckcheck.core import language
from deckcheck.core.schema import validate
from tests.deckfiles.helpers import NIBIRU, read
from tests.decks import POT_OF_GREED, checked, padded, ydk
from tests.paths import SAMPLES

DAY = ("--date", "2026-10-24")
SAMPLE = SAMPLES / "swordsoul.json"
ILLEGAL = ydk(padded(POT_OF_GREED))
SORCIERS = "Name;Qty;Cost;Type;Rarity;Effects;Upkeep;Life\nÉclair;2;1;Attaque;Rare;-2 vie;1;3\n"


@pytest.fixture
def french(monkeypatch):
    """The reader's usual language, which no flag asked for."""
    monkeypatch.setenv("DECKCHECK_LANG", "fr")


@pytest.fixture
def new_language(tmp_path, monkeypatch):
    """A catalog for `de`, in which each label of a workbook is spelt backwards."""
    with (language.FOLDER / "fr.po").open("rb") as source:
        labels = [each for each in read_po(source) if each.context and isinstance(each.id, str)]
    catalog = Catalog("de", fuzzy=False)
    for label in labels:
        words = (word if "{" in word else word[::-1] for word in label.id.split(" "))
        catalog.add(label.id, " ".join(words), context=label.context)
    with (tmp_path / "de.po").open("wb") as target:
        write_po(target, catalog)
    monkeypatch.setattr(language, "FOLDER", tmp_path)
    caches = language.translated_languages, language.translations
    for cached in caches:
        cached.cache_clear()
    yield "de"
    for cached in caches:
        cached.cache_clear()


def whole(deck):
    cards = [
        [(*entry[:3], entry.card.columns) for entry in part] for part in (deck.main, deck.extra, deck.side)
    ]
    return deck.name, deck.format, cards, deck.tags, deck.goals, deck.plans, deck.notes


def rows_of(path):
    return list(csv.reader(path.read_text("utf-8-sig").splitlines()))


def test_a_french_workbook_is_french_and_reads_back_whole(run, tmp_path, french):
    run("convert", SAMPLE, path := tmp_path / "deck.xlsx", *DAY)
    workbook = load_workbook(path)
    assert workbook.sheetnames == ["Deck", "Plans", "Objectifs", "À propos"]
    assert [cell.value for cell in workbook["Deck"][1][:7]] == [
        "Section", "Quantité", "Nom de la carte", "Code", "Type", "Étiquettes", "Statut",
    ]  # fmt: skip
    assert workbook["Plans"]["C2"].value in ("en premier", "en second")
    assert workbook["Plans"]["A5"].value == "Nibiru, l'Être Primitif"
    assert whole(read(path.read_bytes())) == whole(read(SAMPLE.read_bytes()))


def test_a_workbook_in_a_new_language_needs_only_its_catalog(run, tmp_path, new_language):
    run("convert", SAMPLE, path := tmp_path / "deck.xlsx", *DAY, "--lang", new_language)
    sheet = load_workbook(path)["kceD"]
    assert (sheet["B1"].value, sheet["A2"].value) == ("ytitnauQ", "niaM")
    assert sheet["J1"].value == '=SUMIF(A:A,"niaM",B:B)'
    assert whole(read(path.read_bytes())) == whole(read(SAMPLE.read_bytes()))


def test_cards_that_describe_themselves_read_back_from_french(run, tmp_path, french):
    run("convert", "-", path := tmp_path / "deck.xlsx", "-f", "duels-de-sorciers", stdin=SORCIERS)
    written, original = (read(data, "duels-de-sorciers") for data in (path.read_bytes(), SORCIERS))
    assert len(original.main[0].card.columns) == 6
    assert whole(written) == whole(original)


@pytest.mark.parametrize("lang", ["en", "fr"])
def test_a_name_typed_over_another_is_not_silently_outvoted(run, tmp_path, lang):
    run("convert", "-", path := tmp_path / "deck.xlsx", "--lang", lang, stdin=f"2 {NIBIRU}")
    workbook = load_workbook(path)
    workbook["Deck"]["C2"] = "Jinzo"
    workbook.save(path)
    told = f'{NIBIRU} was kept. If you mean "Jinzo", delete the passcode 27204311'
    assert told in run("show", path).stderr
    assert told in run("check", path).stdout

    workbook["Deck"]["D2"] = None
    workbook.save(edited := BytesIO())
    deck = read(edited.getvalue())
    assert ([entry.card.name for entry in deck.main], deck.notes) == (["Jinzo"], ())


@pytest.mark.parametrize("kind", ["csv", "json"])
def test_a_usual_language_changes_no_file_for_programs(run, monkeypatch, kind):
    english = run("convert", SAMPLE, "-", "--to", kind, *DAY).stdout
    monkeypatch.setenv("DECKCHECK_LANG", "fr")
    assert run("convert", SAMPLE, "-", "--to", kind, *DAY).stdout == english


def test_a_registration_sheet_follows_the_reader(run, tmp_path, french):
    run("convert", "-", path := tmp_path / "list.pdf", stdin=NIBIRU)
    text = PdfReader(path).pages[0].extract_text()
    assert "Total Monstres" in text
    assert "Nibiru, l'Être Primitif" in text


def test_a_finding_gains_a_translation_only_by_the_flag(run, french):
    (usual, *_), (asked, *_), (german, *_) = (
        checked(run, ILLEGAL, *flags)["findings"] for flags in ([], ["--lang", "fr"], ["--lang", "de"])
    )
    assert usual["message"].startswith("Pot of Greed is Forbidden")
    assert asked["message"].startswith("Pot de Cupidité is Forbidden")
    assert asked["translation"].startswith("Pot de Cupidité est Interdite")
    assert "translation" not in usual.keys() | german.keys()


def test_a_csv_report_is_english_beside_a_french_terminal(run, tmp_path, french):
    result = run("check", "-", *DAY, "--report", path := tmp_path / "event.csv", stdin=ILLEGAL)
    assert "Pot de Cupidité est Interdite" in result.stdout
    headers, row = rows_of(path)
    assert (headers[:3], row[2:4]) == (["Player", "Player ID", "Verdict"], ["illegal", "yes"])
    assert row[8].startswith("Pot of Greed is Forbidden")


def test_a_page_is_french_beside_english_json(run, tmp_path, french):
    result = run("check", "-", *DAY, "--json", "--report", path := tmp_path / "event.html", stdin=ILLEGAL)
    (deck,) = validate(json.loads(result.stdout), "check")["decks"]
    assert deck["findings"][0]["cards"][0]["name"] == "Pot of Greed"
    assert "Pot de Cupidité est Interdite" in path.read_text("utf-8")


@pytest.mark.parametrize("ending", ["xlsx", "html", "csv"])
@pytest.mark.parametrize(("first", "then"), [("fr", "en"), ("en", "fr")])
def test_an_earlier_report_is_known_in_any_language(run, tmp_path, ending, first, then):
    (lists := tmp_path / "lists").mkdir()
    (lists / "Player 1.ydk").write_text(ydk())
    options = lists, *DAY, "--report", lists / f"report.{ending}", "--force"
    assert [run("check", *options, "--lang", lang).exit_code for lang in (first, then)] == [0, 0]
