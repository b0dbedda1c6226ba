import csv
import json
import re
import signal
import subprocess
import sys

import pytest
from openpyxl import load_workbook

from deckcheck.core.schema import validate
from tests.deckfiles.helpers import delimited, ods, xlsx, zipped
from tests.decks import POT_OF_GREED, padded, ydk
from tests.paths import SAMPLES

pytestmark = pytest.mark.smoke
DAY = ("--date", "2026-10-24")
LEGAL, ILLEGAL = ydk(), ydk(padded(POT_OF_GREED))
EXPECTED = [("Player 1", "legal"), ("Player 2", "illegal")]
FILES = {"Player 10.pdf": b"%PDF-", "Player 2.ydk": ILLEGAL, "Player 1.ydk": LEGAL, ".DS_Store": b"\0"}


@pytest.fixture
def check(run, tmp_path):
    def check(data):
        (tmp_path / "event").write_bytes(data)
        return decks_of(run("check", tmp_path / "event", "--json", *DAY))

    return check


@pytest.fixture
def folder(tmp_path):
    (folder := tmp_path / "lists").mkdir()
    for name, data in FILES.items():
        (folder / name).write_bytes(data.encode() if isinstance(data, str) else data)
    return folder


def decks_of(result):
    return validate(json.loads(result.stdout), "check")["decks"]


def verdicts(decks):
    return [(deck["name"], deck["verdict"]) for deck in decks]


def repeated(decks):
    return [any(finding["code"] == "duplicate-player" for finding in deck["findings"]) for deck in decks]


def as_kind(run, deck, kind):
    return run("convert", "-", "-", "--to", kind, stdin=deck).stdout


def rows_of(run, deck):
    return [row[:3] for row in csv.reader(as_kind(run, deck, "csv").splitlines()[1:])]


def test_a_folder_and_a_zip_give_every_player_in_order(run, check, folder):
    result = run("check", folder, "--json", *DAY)
    assert result.exit_code == 2
    assert verdicts(decks_of(result)) == [*EXPECTED, ("Player 10", "unreadable")]
    members = {f"lists/{name}": data for name, data in FILES.items()} | {
        "__MACOSX/._a.ydk": b"\0",
        "lists/": b"",
    }
    assert verdicts(check(zipped(members))) == verdicts(decks_of(result))


def test_a_zip_may_hold_workbooks_and_bad_members(run, check):
    members = {
        "a.xlsx": xlsx(rows_of(run, LEGAL)),
        "b.zip": zipped(FILES),
        "c.ydk": "1\n" * 600_000,
        "../d.ydk": LEGAL,
    }
    decks = {deck["name"]: deck.get("error", deck["verdict"]) for deck in check(zipped(members))}
    assert (decks["a"], decks["d"]) == ("legal", "legal")
    assert "zip inside a zip" in decks["b"]
    assert "1 MB" in decks["c"]


def test_an_empty_folder_is_not_a_legal_event(run, tmp_path):
    assert run("check", tmp_path).exit_code == 2


@pytest.mark.parametrize("save", [delimited, xlsx, ods])
@pytest.mark.parametrize("kind", ["txt", "ydk", "ydke", "omega"])
@pytest.mark.parametrize(
    "header",
    [
        (
            "Timestamp",
            "Email Address",
            "Your full name",
            "Konami ID",
            "Deck name",
            "Paste your decklist (or ydke)",
        ),
        ("Horodateur", "Adresse e-mail", "Nom du joueur", "Identifiant Konami", "Nom du deck", "Liste"),
    ],
)
def test_a_row_a_player(run, check, save, kind, header):
    lists = [as_kind(run, LEGAL, kind), as_kind(run, ILLEGAL, kind), None, "ydke://broken", "will bring it"]
    rows = [
        ("10/23/2026 20:00", f"p{at}@example.org", f"Player {at}", f"00{at}", "Rogue", deck)
        for at, deck in enumerate(lists, 1)
    ]
    decks = check(save([header, *rows]))
    assert verdicts(decks) == [*EXPECTED, *((f"Player {at}", "unreadable") for at in (3, 4, 5))]
    assert decks[1]["player_id"] == "002"
    assert "cell F4: no list was given" in decks[2]["error"]


def test_a_form_that_asks_for_each_section(run, check):
    main = as_kind(run, LEGAL, "txt").removeprefix("Main Deck:")
    header = ("First name", "Last name", "Main Deck", "Extra Deck", "Side Deck")
    decks = check(
        xlsx(
            [
                header,
                ("Player", "1", main, "Number 39: Utopia", "none"),
                ("Player", "2", main, None, "Pot of Greed"),
            ]
        )
    )
    assert verdicts(decks) == EXPECTED
    assert [list(deck["counts"].values()) for deck in decks] == [[40, 1, 0], [40, 0, 1]]


def test_a_form_with_one_answer_bears_the_player_s_name(check):
    assert verdicts(check(delimited([("Player", "Decklist"), ("Player 1", LEGAL)]))) == EXPECTED[:1]


@pytest.mark.parametrize("title", ["Player", "Joueur", "Player name", "Name"])
@pytest.mark.parametrize("order", ["by player", "by card", "named once"])
def test_a_row_a_card(run, check, title, order):
    rows = [
        (None if at and order == "named once" else player, *row)
        for player, deck in (("Player 1", LEGAL), ("Player 2", ILLEGAL))
        for at, row in enumerate(rows_of(run, deck))
    ]
    rows = sorted(rows, key=lambda row: row[3]) if order == "by card" else rows
    assert sorted(verdicts(check(delimited([(title, "Section", "Qty", "Card"), *rows])))) == EXPECTED


def test_a_sheet_a_player(run, check):
    sheets = {
        "Read me": [("One tab each, please",)],
        "Player 1": rows_of(run, LEGAL),
        "Player 2": rows_of(run, ILLEGAL),
    }
    decks = check(xlsx(sheets | {"Player 3": [("to come",)], "P4": [], "Feuil2": []}))
    assert verdicts(decks) == [*EXPECTED, ("Player 3", "unreadable"), ("P4", "unreadable")]


def test_a_sheet_a_player_may_hold_a_code_and_a_roster_is_no_deck(run, check):
    roster = {"Payments": [("Name", "Amount"), ("Player 1", 5), ("Player 2", 5)]}
    sheets = {"Player 1": [(as_kind(run, LEGAL, "ydke"),)], "Player 2": rows_of(run, ILLEGAL)}
    assert verdicts(check(xlsx(roster | sheets))) == EXPECTED


@pytest.mark.parametrize(
    "rows",
    [
        [("Quantity", "Card"), *((3, f"Obscure {letter}") for letter in "ABCDEFGHIJKLMN")],
        [("Card",), *((f"Obscure {letter}",) for letter in "ABCDEFGHIJKLMN" * 3)],
    ],
)
def test_a_sheet_of_unknown_cards_beside_a_form_is_still_a_player(check, rows):
    form = [("Player", "Deck list"), ("Player 1", LEGAL), ("Player 2", ILLEGAL)]
    assert verdicts(check(xlsx({"Form": form, "Player 3": rows}))) == [*EXPECTED, ("Player 3", "unverified")]


def test_a_player_who_is_entered_twice(run, check, folder):
    players = [
        ("Player É", None),
        ("player e", None),
        ("Player 2", "07"),
        ("Player Two", 7),
        ("Player 3", 8),
        ("Player 3", 9),
    ]
    rows = [("Player", "Player ID", "Deck"), *((*player, LEGAL) for player in players)]
    assert repeated(check(xlsx(rows))) == [True] * 4 + [False] * 2

    cards = [(player, *row) for player in "ABA" for row in rows_of(run, LEGAL)]
    assert repeated(check(xlsx([("Player", "Section", "Qty", "Card"), *cards]))) == [True, False, True]

    (folder / "Player 1 (1).ydk").write_text(LEGAL)
    assert repeated(decks_of(run("check", folder, "--json"))) == [True, True, False, False]


def test_a_folder_a_player(run, tmp_path):
    (tmp_path / "event.zip").write_bytes(zipped({"Player 1/deck.ydk": LEGAL, "Player 2/deck.ydk": ILLEGAL}))
    text = run("check", tmp_path / "event.zip", *DAY).stdout
    assert "LEGAL  Player 1" in text
    assert "Players to talk to (1)\n\nILLEGAL  Player 2" in text


def test_the_summary_and_the_players_to_talk_to(run, folder):
    fine, summary, talk, *players = run("check", folder, *DAY).stdout.split("\n\n")
    assert (fine, talk) == ("LEGAL  Player 1  40/0/0", "Players to talk to (2)")
    assert summary.startswith("3 decks: 1 legal, 1 illegal, 1 unreadable\nTCG on 2026-10-24")
    assert "Pot of Greed is Forbidden" in players[0]
    assert "a PDF" in players[1]


def test_decks_of_another_format_are_pointed_out(run, folder):
    (folder / "Player 3.json").write_text('{"version": 1, "format": "goat", "main": []}')
    assert "Add -f" in run("check", folder, *DAY).stdout


def test_reports_keep_names_as_text(run, folder, tmp_path):
    (folder / "=SUM(1)<script>.ydk").write_text(ILLEGAL)
    for kind in ("xlsx", "csv", "html"):
        assert run("check", folder, *DAY, "--report", tmp_path / f"report.{kind}").exit_code == 2

    workbook = load_workbook(tmp_path / "report.xlsx")
    assert [cell.value for cell in workbook["Summary"]["C"][1:]] == [
        "illegal",
        "legal",
        "illegal",
        "unreadable",
    ]
    assert [cell.value for cell in workbook["Findings"][2][:4]] == [
        "=SUM(1)<script>",
        "error",
        "forbidden",
        "Pot of Greed",
    ]
    assert {cell.data_type for sheet in workbook for row in sheet for cell in row} == {"s", "n"}
    played = {row[0]: row[1:] for row in workbook["Most played cards"].iter_rows(values_only=True)}
    assert played["Pot of Greed"] == (2, pytest.approx(2 / 3), 1, 2, 0, 0)

    rows = list(csv.DictReader((tmp_path / "report.csv").read_text("utf-8-sig").splitlines()))
    assert (rows[0]["Player"], rows[0]["Verdict"], len(rows)) == ("'=SUM(1)<script>", "illegal", 4)

    page = (tmp_path / "report.html").read_text()
    assert "=SUM(1)&lt;script&gt;" in page
    assert not re.search(r"<script|<link|src=|href=|url\(|@import", page)


def test_a_report_among_the_lists_is_no_deck_and_needs_force(run, folder):
    arguments = ("check", folder, "--json", "--report", folder / "report.csv")
    assert len(decks_of(run(*arguments))) == 3
    assert "--force" in run(*arguments).stderr
    assert len(decks_of(run(*arguments, "--force"))) == 3


@pytest.mark.parametrize("kind", ["csv", "xlsx", "html"])
def test_a_report_replaces_an_earlier_report_and_never_a_list(run, folder, kind):
    arguments = ("check", folder, "--force", "--report")
    for _ in range(2):
        assert "Wrote" in run(*arguments, folder / f"report.{kind}").stderr
    (form := folder / f"event.{kind}").write_bytes(data := (SAMPLES / "event.csv").read_bytes())
    result = run(*arguments, form)
    assert (result.exit_code, "is one of the lists" in result.stderr, form.read_bytes()) == (2, True, data)


@pytest.mark.skipif(sys.platform != "linux", reason="only Linux shares an event among processes")
def test_no_worker_outlives_a_killed_check(tmp_path):
    (tmp_path / "event.zip").write_bytes(zipped({f"{number}.ydk": LEGAL for number in range(6000)}))
    command = [sys.executable, "-m", "deckcheck", "check", tmp_path / "event.zip", "--json"]
    with subprocess.Popen(command, stdout=subprocess.PIPE) as process:
        process.stdout.read(1)
        process.terminate()
        process.communicate(timeout=60)  # The pipe closes only when every worker has ended.
    assert process.returncode == -signal.SIGTERM


def test_an_event_with_nothing_readable_still_has_a_report(run, tmp_path):
    assert run("check", "-", "--report", tmp_path / "report.xlsx", stdin="").exit_code == 2
    assert load_workbook(tmp_path / "report.xlsx")["Most played cards"].max_row == 1


def test_a_large_event_keeps_its_order(tmp_path):
    members = {f"{number}.ydk": ILLEGAL if number % 7 == 0 else LEGAL for number in range(2100)}
    (tmp_path / "event.zip").write_bytes(zipped(members))
    command = [sys.executable, "-m", "deckcheck", "check", tmp_path / "event.zip", "--json", *DAY]
    result = subprocess.run(command, capture_output=True, check=False)
    assert result.returncode == 1
    assert verdicts(json.loads(result.stdout)["decks"]) == [
        (str(number), "legal" if number % 7 else "illegal") for number in range(2100)
    ]


def test_the_sample_event(run):
    decks = decks_of(run("check", SAMPLES / "event.csv", "--json", *DAY))
    assert [deck["verdict"] for deck in decks] == [
        "legal", "legal", "illegal", "unverified", "legal", "illegal", "unreadable", "legal",
    ]  # fmt: skip
    assert repeated(decks) == [False, True] + [False] * 5 + [True]
