"""`collection import` and `missing`."""

import json

import openpyxl
import pytest

from deckcheck.core.schema import validate
from tests.library.saved import ASH, NIBIRU, SAMPLE, VEILER, write_json
from tests.paths import SHARED

SHEETS = SHARED / "data/decks/sheets"
EXPORTS = {
    "dragon-shield": f'''"sep=,"
Folder Name,Quantity,Trade Quantity,Card Name,Set Code,Set Name,Card Number,Rarity
one,1,0,{VEILER},DREV,Duelist Revolution,DREV-EN002,UR
two,1,5,{VEILER},DREV,Duelist Revolution,DREV-EN002,UR
two,1,0,"{NIBIRU}",TN19,Tin,TN19-EN013,PScR
''',
    "ygoprodeck": f'''\ufeffcardname,cardq,cardrarity,card_edition,cardset,cardcode,cardid,print_id
{VEILER},2,Common,1st Edition,Duelist Revolution,DREV-EN002,97268402,7
"{NIBIRU}",1,Common,1st Edition,Tin,TN19-EN013,27204311,8
''',
    "tcgplayer": f'''Quantity,Name,Simple Name,Set,Card Number,Set Code,Printing,Condition,Language,SKU
2,{VEILER} (Secret Rare),{VEILER},Duelist Revolution,DREV-EN002,DREV,Unlimited,Near Mint,English,36123
1,"{NIBIRU}","{NIBIRU}",Tin,TN19-EN013,TN19,Limited,Near Mint,English,196123
''',
    "home-made": f"Ma collection\n\nNom;Quantité\n{VEILER.upper()} ;2\n{NIBIRU};1\n{ASH};0\n",
    "typed list": f"2x {VEILER}\n{NIBIRU}\n",
}


@pytest.fixture
def own(run, tmp_path):
    def own(text, *options, name="binder.csv"):
        (tmp_path / name).write_text(text, encoding="utf-8")
        return run("collection", "import", tmp_path / name, *options)

    return own


def missing(run, *arguments):
    document = validate(
        json.loads(run("collection", "missing", *arguments, "--json").stdout), "collection-missing"
    )
    return {card["name"]: card["missing"] for card in document["cards"]}


@pytest.mark.parametrize("kind", EXPORTS)
def test_each_export_is_read(run, own, kind):
    assert own(EXPORTS[kind]).stdout.endswith("imported 3 copies of 2 cards.\n")
    needed = missing(run, SAMPLE)
    assert (needed[VEILER], needed[NIBIRU], needed[ASH], sum(needed.values())) == (1, 2, 3, 67)


def test_unmatched_rows_are_listed_and_count_once_the_catalog_knows_them(run, own, install, tmp_path):
    result = own(f"Name,Quantity\n{VEILER},2\nLate Dragon,2\n")
    assert result.exit_code == 0
    assert "1 row could not be matched" in result.stdout
    assert '"Late Dragon" (' in result.stdout
    install((70000200, "Late Dragon", False))
    deck = write_json(tmp_path / "d.json", {"version": 1, "main": [{"passcode": 70000200, "count": 3}]})
    assert missing(run, deck) == {"Late Dragon": 1}


def test_an_unread_row_is_exit_2_and_the_others_are_imported(run, own):
    result = own(f"Name,Quantity\n{VEILER},2\n{ASH},some\n")
    assert (result.exit_code, "cell B3" in result.stdout) == (2, True)
    assert [missing(run, SAMPLE)[name] for name in (VEILER, ASH)] == [1, 3]


def test_a_file_never_counts_twice_and_only_add_keeps_the_others(run, own):
    sheet = f"Name,Quantity\n{VEILER},1\n"
    own(sheet)
    own(sheet, "--add")
    assert missing(run, SAMPLE)[VEILER] == 2
    own(sheet, "--add", name="box.csv")
    assert missing(run, SAMPLE)[VEILER] == 1
    assert "replaces the cards of binder.csv and box.csv" in own(sheet, name="all.csv").stdout
    assert run("collection", "list").stdout.split("\n")[0].strip() == f"1 {VEILER}"


@pytest.mark.parametrize(
    "text", ["Name,Quantity\n", "", "Shopping\nmilk\nbread\n", "idProduct;groupCount\n1;2\n"]
)
def test_a_file_with_no_cards_leaves_the_collection_alone(run, own, text):
    own(EXPORTS["ygoprodeck"])
    own(text, name="other.csv")
    assert missing(run, SAMPLE)[VEILER] == 1


def test_a_collection_may_be_larger_than_any_deck(own):
    assert "imported 24,000 copies" in own("Name,Quantity\n" + f"{VEILER},2\n" * 12_000).stdout


def test_decks_share_cards_unless_built_together(run, own):
    own(EXPORTS["ygoprodeck"])
    assert missing(run, SAMPLE, SAMPLE)[VEILER] == 1
    assert missing(run, SAMPLE, SAMPLE, "--together")[VEILER] == 4


def test_prices_as_a_table_a_buy_list_and_spreadsheets(run, own, install, tmp_path):
    install((70000200, "Late Dragon", False))
    own("Name,Quantity\nLate Dragon,1\n")
    entries = [{"name": "Late Dragon", "count": 3}, {"name": "=1+1"}, {"passcode": 70000900}]
    deck = write_json(tmp_path / "d.json", {"version": 1, "main": entries})
    assert "About €3.00 at Cardmarket, without 2 cards" in run("collection", "missing", deck).stdout
    result = run("collection", "missing", deck, "--buy-list")
    assert (result.stdout, "leaves out 70000900" in result.stderr) == ("2 Late Dragon\n1 =1+1\n", True)
    for name in ("need.xlsx", "need.csv", "need.txt"):
        assert run("collection", "missing", deck, "-o", tmp_path / name).exit_code == 0
    sheet = openpyxl.load_workbook(tmp_path / "need.xlsx").active
    assert [cell.value for cell in sheet[2]] == [
        2,
        "Late Dragon",
        70000200,
        3,
        1,
        1.5,
        3,
        2.25,
        4.5,
        "d",
        "2026-12-25",
    ]
    assert sheet["B3"].data_type == "s"
    assert ",=1+1" not in (tmp_path / "need.csv").read_text(encoding="utf-8")
    assert (tmp_path / "need.txt").read_text() == result.stdout


@pytest.mark.realdata
@pytest.mark.usefixtures("full_catalog")
@pytest.mark.parametrize(
    ("name", "copies"),
    [
        ("dragonshield_all-folders.csv", 2093),
        ("handmade-inventory_Yugioh.xlsx", 1618),
        ("ids-only_goat.csv", 140),
    ],
)
def test_every_row_of_a_real_collection_is_matched(run, name, copies):
    output = run("collection", "import", SHEETS / name).stdout
    assert (f"imported {copies:,} copies" in output, "could not be matched" in output) == (True, False)


@pytest.mark.realdata
@pytest.mark.usefixtures("full_catalog")
def test_a_slip_or_a_name_against_its_set_code_is_listed_and_not_counted(run, own):
    output = own(f"Name;Quantity;Set code\nEfect Veiler;1;\n{NIBIRU};1;LOB-EN005\n{ASH};1;\n").stdout
    assert f"Did you mean {VEILER}" in output
    assert "which is Dark Magician" in output
    assert [missing(run, SAMPLE)[name] for name in (VEILER, NIBIRU, ASH)] == [3, 3, 2]
