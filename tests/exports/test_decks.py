import csv
import json
from dataclasses import replace
from io import BytesIO

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from openpyxl import load_workbook
from pypdf import PdfReader

from deckcheck.app.exporting import export
from deckcheck.app.sources import Code
from deckcheck.catalog import Catalog
from deckcheck.catalog.facts import read_table
from deckcheck.core.card import Card
from deckcheck.core.deck import Deck, Entry, Going, Plan, Section
from deckcheck.core.schema import validate
from deckcheck.exports.decks import KINDS
from tests.deckfiles.helpers import ASH, JINZO, MIRROR, NIBIRU, UTOPIA, contents, read, workspace
from tests.paths import SAMPLES

pytestmark = pytest.mark.smoke
DAY = ("--date", "2026-10-24")
READ_BACK = [name for name, kind in KINDS.items() if kind.is_deck]
CATALOG = Catalog()
STARTER = [card for row in read_table("starter") if row[0] and (card := CATALOG.by_passcode(int(row[0])))]
AWKWARD = [CATALOG.by_passcode(number) for number in (5405694, 10000100, 76812113, 91932350, 10966439)]
UNKNOWN_PASSCODES = [Card(passcode=number) for number in (0, 7, 123456789, 2**32 - 1)]
UNKNOWN_NAMES = [
    Card(name) for name in ("=1+1", "+A", "-Été", "@Ignister X", "'=Q", 'A, "b"; c', "4 Winds", "青眼")
]
SORCIERS = "Nom;Quantité;Coût;Type;Effets\nÉclair;2;1;Attaque;-2 vie\nMur;2;3;Défense;\nFeu;1;X;attaque;\n"


@st.composite
def decks(draw, unknown):
    cards = st.sampled_from(STARTER) | st.sampled_from(AWKWARD + unknown)
    entries = st.lists(st.tuples(cards, st.integers(1, 4)).map(lambda pair: Entry(*pair)), max_size=12)
    played = draw(entries)
    main, extra = (
        [entry for entry in played if Section.home_of(entry.card) is home] for home in list(Section)[:2]
    )
    return Deck("deck", tuple(main), tuple(extra), tuple(draw(entries)))


def round_trip(deck, kind):
    opened = replace(workspace().open(Code("ydke://!!!")), deck=deck)
    return read(export(opened, KINDS[kind]).data)


@pytest.mark.parametrize("kind", READ_BACK)
@settings(max_examples=12)
@given(st.data())
def test_every_kind_reads_back_as_the_same_deck(kind, data):
    holds_names = kind in ("txt", "csv", "json", "xlsx")
    deck = data.draw(decks(UNKNOWN_PASSCODES + UNKNOWN_NAMES * holds_names))
    copy = round_trip(deck, kind)
    assert [copy.copies(section) for section in Section] == [deck.copies(section) for section in Section]
    assert not copy.notes


@pytest.mark.parametrize("kind", READ_BACK)
def test_awkward_cards_and_artworks_survive(kind):
    cards = AWKWARD + UNKNOWN_PASSCODES + UNKNOWN_NAMES * (kind in ("txt", "csv", "json", "xlsx"))
    deck = Deck("deck", (*(Entry(card, 1) for card in cards), Entry(CATALOG.find(ASH), 2, 14558128)))
    assert [entry[:3] for entry in round_trip(deck, kind).main] == [entry[:3] for entry in deck.main]


@pytest.mark.parametrize("kind", ["json", "xlsx"])
def test_name_format_tags_goals_and_plans_survive(kind):
    old, new, other = AWKWARD[:3]
    plans = (
        Plan("=Yummy", Going.SECOND, {old: 2, other: 1}, {new: 2, other: 1}, "- keep\nAsh"),
        Plan("2", Going.FIRST, {}, {}, "No change"),
    )
    tags = {old: frozenset({"once", "=starter"})}
    entries = (Entry(old, 2), Entry(other, 1)), (), (Entry(new, 2), Entry(other, 1))
    copy = round_trip(Deck("@Goat", *entries, "goat", tags, {"+opens": "once >= 1"}, plans), kind)
    assert (copy.name, copy.format, copy.tags, copy.goals, copy.plans) == (
        "@Goat",
        "goat",
        tags,
        {"+opens": "once >= 1"},
        plans,
    )


@pytest.mark.parametrize("kind", ["ydk", "ydke", "omega"])
def test_a_card_with_no_passcode_is_named_and_refused(run, tmp_path, kind):
    result = run("convert", "-", tmp_path / "out", "--to", kind, stdin=f"3 {ASH}\n1 Kuribohh")
    assert result.exit_code == 2
    assert 'cannot hold "Kuribohh"' in result.stderr
    assert not (tmp_path / "out").exists()


def test_what_a_kind_does_not_keep_is_told(run):
    result = run("convert", SAMPLES / "swordsoul.json", "-", "--to", "ydke", *DAY)
    assert result.stdout.startswith("ydke://")
    assert "does not keep the deck's tags, goals and side plans" in result.stderr
    assert "will go by type" in run("convert", "-", "-", "--to", "omega", stdin=f"Main\n{UTOPIA}").stderr


def test_an_unknown_card_that_omega_cannot_place_is_told(run):
    result = run("convert", "-", "-", "--to", "omega", stdin="#main\n77585513\n#extra\n99999992")
    assert "99999992 will go by type" in result.stderr


@pytest.mark.parametrize(("kind", "keeps"), [("csv", True), ("xlsx", True), ("json", True), ("txt", False)])
def test_cards_that_describe_themselves(run, tmp_path, kind, keeps):
    out = tmp_path / f"deck.{kind}"
    result = run("convert", "-", out, "-f", "duels-de-sorciers", stdin=SORCIERS)
    described = {"cost": "1", "type": "Attaque", "effects": "-2 vie"}
    assert read(out.read_bytes(), "duels-de-sorciers").main[0].card.columns == (described if keeps else {})
    assert ("card details (cost, effects, type)" in result.stderr) is not keeps


def test_a_file_is_replaced_only_with_force(run, tmp_path):
    (out := tmp_path / "deck.txt").write_text("mine")
    assert (run("convert", "-", out, stdin=JINZO).exit_code, out.read_text()) == (2, "mine")
    run("convert", "-", out, "--force", stdin=JINZO)
    assert out.read_text() == "Main Deck:\n1 Jinzo\n"


@pytest.mark.parametrize("out", [["-"], ["deck.doc"], ["-", "--to", "xlsx"]])
def test_an_output_that_makes_no_sense(run, out):
    result = run("convert", "-", *out, stdin=JINZO)
    assert (result.exit_code, result.stdout) == (2, "")


def test_csv_is_safe_in_excel(run, tmp_path):
    run("convert", "-", tmp_path / "deck.csv", "--lang", "fr", stdin=f"2 {NIBIRU}\n1 =cmd()")
    text = (tmp_path / "deck.csv").read_bytes().decode()
    assert text.startswith("\ufeffSection,")
    assert [row[2] for row in csv.reader(text.splitlines())] == [
        "Card name",
        "Nibiru, l'Être Primitif",
        "'=cmd()",
    ]


def test_the_workbook_is_one_to_keep_using(run, tmp_path):
    run(
        "convert",
        "-",
        path := tmp_path / "deck.xlsx",
        *DAY,
        stdin="2 Mystical Space Typhoon\n1 Pot of Greed\n1 =A1",
    )
    sheet = (workbook := load_workbook(path))["Deck"]
    assert [[cell.value for cell in row[2:7]] for row in sheet[2:3]] == [
        ["Mystical Space Typhoon", "05318639", "Quick-Play Spell", None, "OK"],
        ["Pot of Greed", "55144522", "Normal Spell", None, "Forbidden"],
    ]
    assert (sheet.freeze_panes, sheet["J1"].value, sheet["C4"].data_type) == (
        "A2",
        '=SUMIF(A:A,"Main",B:B)',
        "s",
    )
    assert [sheet.cell(row, 1).fill.fill_type for row in (2, 3)] == [None, "solid"]
    assert sheet.column_dimensions["C"].width > len("Mystical Space Typhoon")

    sheet["F2"] = "breaker; quick"
    sheet.append(["Side", 1, JINZO])
    plans = workbook["Plans"]
    plans["C1"], plans["C2"], plans["C5"] = "Labrynth", "Second", -1
    plans.append([JINZO, None, "+1"])
    workbook.save(edited := BytesIO())
    deck = read(edited.getvalue())
    assert (list(deck.tags.values()), contents(deck)["side"]) == ([{"breaker", "quick"}], {JINZO: 1})
    assert deck.plans == (Plan("Labrynth", Going.SECOND, {deck.main[0].card: 1}, {deck.side[0].card: 1}),)

    plans["C5"] = "out"
    workbook.save(path)
    assert 'sheet Plans, cell C5: "out" was not understood' in run("show", path).stderr


def pages_of(run, tmp_path, deck, *options):
    assert run("convert", "-", tmp_path / "list.pdf", *options, stdin=deck).exit_code == 0
    return [" ".join(page.extract_text().split()) for page in PdfReader(tmp_path / "list.pdf").pages]


def test_a_registration_sheet_is_one_page(run, tmp_path):
    deck = (SAMPLES / "swordsoul.ydk").read_text().replace("#main", "#main\n10966439")
    (page,) = pages_of(
        run, tmp_path, deck, "--player", "Joueuse É <b>", "--id", "0012", "--event", "大会", *DAY
    )
    for text in (
        "Joueuse É <b>",
        "0012",
        "大会",
        "2026-10-24",
        "Marshmao☆Yummy",
        "27 Total Monsters",
        "Main Deck 41",
    ):
        assert text in page


def test_a_long_column_goes_on_to_a_second_page(run, tmp_path):
    spells = [card for card in STARTER if card.kind == "spell"][:25]
    first, second = pages_of(run, tmp_path, "\n".join([*(card.name for card in spells), "1 Kuribohh"]))
    assert [card.name in first + second for card in spells] == [True] * 25
    assert "Kuribohh" in first
    assert "Spells, continued" in second


def test_show_groups_by_type(run):
    lines = run("show", "-", stdin=f"{MIRROR}\n3 {ASH}\n{UTOPIA}\n1 Kuribohh").stdout.splitlines()
    assert [line.strip() for line in lines[2:] if line] == [
        "Main Deck (5)", "Monsters (3)", f"3 {ASH}", "Traps (1)", f"1 {MIRROR}",
        "Unknown cards (1)", "1 Kuribohh", "Extra Deck (1)", "Xyz (1)", f"1 {UTOPIA}",
    ]  # fmt: skip


def test_show_draws_a_mana_curve(run):
    shown = run("show", "-", "-f", "duels-de-sorciers", stdin=SORCIERS).stdout
    assert "Attaque (3)" in shown
    assert "Mana curve\n  1 ██ 2\n  2  0\n  3 ██ 2\n  X █ 1\n  Average cost 2.0, over 4 cards" in shown


def test_diff_compares_any_kinds(run, tmp_path):
    (before := tmp_path / "old.ydk").write_text("#main\n14558128\n14558127\n77585513\n")
    after = f"Section,Qty,Name\nMain,3,{ASH}\nSide,1,{JINZO}"
    result = run("diff", before, "-", stdin=after)
    assert (result.exit_code, result.stdout) == (
        0,
        f"Main Deck  1 out, 1 in\n  -1 Jinzo\n  +1 {ASH} (2 → 3)\n\nSide Deck  0 out, 1 in\n  +1 Jinzo\n",
    )
    changes = validate(json.loads(run("diff", before, "-", "--json", stdin=after).stdout), "diff")["changes"]
    assert changes[0] == {"section": "main", "name": JINZO, "passcode": 77585513, "before": 1, "after": 0}


def test_the_sample_workbook_is_the_sample_deck(run):
    assert "No difference" in run("diff", SAMPLES / "swordsoul.xlsx", SAMPLES / "swordsoul.ydk").stdout
    workbook, document = (read((SAMPLES / f"swordsoul.{kind}").read_bytes()) for kind in ("xlsx", "json"))
    assert (workbook.tags, workbook.goals, workbook.plans) == (document.tags, document.goals, document.plans)
