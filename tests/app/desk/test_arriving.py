"""Lists arrive over days."""

import json
import zipfile
from datetime import UTC, date, datetime

import pytest
from openpyxl import Workbook

from deckcheck.app.desk.answers import details_of_rows
from deckcheck.app.desk.history import original_of
from deckcheck.app.desk.names import look_alikes
from deckcheck.app.desk.roster import read_roster
from deckcheck.app.workspace import Workspace
from deckcheck.core.schema import validate
from tests.app.desk.lists import ILLEGAL, LEGAL, MISSPELT
from tests.paths import SAMPLES

FIRST = ("2026-10-22 09:00", "Ann Lee", "0000000001", ILLEGAL)
SECOND = ("2026-10-22 10:00", "Bob Ray", "0000000002", LEGAL)
THIRD = ("2026-10-23 08:00", "ann lee", "1", LEGAL)


def test_an_event_agrees_with_check(cup, run):
    cup("add", SAMPLES / "event.csv")
    checked = run("check", SAMPLES / "event.csv", "--date", "2026-10-24", "--json")
    expected = {deck["name"]: deck for deck in json.loads(checked.stdout)["decks"]}
    for _ in ("judged", "from the cache"):
        kept = cup.decks()
        assert kept.keys() == expected.keys()
        for name, deck in expected.items():
            deck["findings"] = [each for each in deck["findings"] if each["code"] != "duplicate-player"]
            assert kept[name] | deck == kept[name]
    cup("show", code=checked.exit_code)


def test_every_kind_of_source_is_added_once(cup, run):
    cup.file("lists/Ann.ydk", LEGAL), cup.file("lists/Bob/deck.ydk", LEGAL)
    with zipfile.ZipFile(cup.folder / "more.zip", "w") as archive:
        archive.writestr("Cy.txt", MISSPELT)
        archive.writestr("Di.png", b"\x89PNG\r\n\x1a\n")
    run("deck", "import", cup.file("Flo.ydk", ILLEGAL))
    code = run("convert", cup.file("any.ydk", LEGAL), "-", "--to", "ydke").stdout.strip()
    for said in ("Added", "No new list."):
        assert said in cup("add", cup.folder / "lists", cup.folder / "more.zip", "Flo")
        assert said in cup("add", "-", "--player", "Ed", stdin=LEGAL)
        assert said in cup("add", code, "--player", "Gus")
    verdicts = ["legal", "legal", "unverified", "unreadable", "legal", "illegal", "legal"]
    assert list(cup.decks()) == ["Ann", "Bob", "Cy", "Di", "Ed", "Flo", "Gus"]
    assert list(cup.standing().values()) == [(verdict, 1) for verdict in verdicts]


def test_a_source_that_cannot_be_had_stops_no_other(cup):
    assert "nowhere.ydk" in cup("add", "nowhere.ydk", cup.file("Ann.ydk"), code=2)
    assert list(cup.decks()) == ["Ann"]


def test_a_later_export_of_a_form_adds_only_its_new_rows(cup):
    cup("add", cup.form(FIRST))
    cup("add", cup.form(SECOND, FIRST))
    assert cup.standing() == {"Ann Lee": ("illegal", 1), "Bob Ray": ("legal", 1)}
    book = Workbook()
    book.active.append(["Timestamp", "Player name", "Player ID", "Deck list"])
    for stamp, name, number, deck in (FIRST, SECOND, THIRD):
        book.active.append([datetime.fromisoformat(stamp), name, int(number), deck])
    book.save(cup.folder / "form.xlsx")
    assert "Added 1 list. 2 were there already." in cup("add", cup.folder / "form.xlsx")
    assert cup.standing() == {"Ann Lee": ("legal", 2), "Bob Ray": ("legal", 1)}


def test_the_latest_timestamp_counts_whenever_it_is_added(cup):
    cup("add", cup.form(THIRD, SECOND))
    assert "list 1 counts, and not list 3" in cup("add", cup.form(FIRST, SECOND, name="older.csv"))
    assert cup.standing()["ann lee"] == ("legal", 2)
    assert "Main: -1 Pot of Greed, +1 Dark Magician" in cup("show", "1")


def test_a_list_with_no_timestamp_is_the_latest_and_the_earlier_keeps_its_bytes(cup):
    cup("add", cup.form(("2031-01-01 10:00", *FIRST[1:]), SECOND))
    cup.add("Ann Lee.ydk", LEGAL)
    assert cup.standing()["Ann Lee"] == ("legal", 2)
    form = (cup.folder / "form.csv").read_bytes()
    assert original_of(Workspace(), "Cup", "Ann Lee", 1) == ("form.csv", form)


def test_an_e_mail_gives_its_time_and_its_address(cup):
    mail = "From: Ann <ann@example.org>\nDate: {}\nMIME-Version: 1.0\nContent-Type: text/plain\n\n{}"
    cup.add("a/Ann.eml", mail.format("Fri, 23 Oct 2026 10:00:00 +0200", LEGAL))
    cup.add("b/Ann.eml", mail.format("Thu, 22 Oct 2026 10:00:00 +0200", ILLEGAL))
    assert (cup.standing(), cup.decks()["Ann"]["address"]) == ({"Ann": ("legal", 2)}, "ann@example.org")


def mail(sender, subject, text):
    return f"From: {sender}\nDate: Fri, 23 Oct 2026 10:00:00 +0200\nSubject: {subject}\n\n{text}"


def test_an_e_mail_named_after_its_subject_is_its_sender_s(cup):
    cup.add("a/Regional list.eml", mail("Ann Lee <ann@example.org>", "Regional list", LEGAL))
    cup.add("b/Regional list.eml", mail("Bob Ray <bob@example.org>", "Regional list", ILLEGAL))
    passed_on = f"From: Cy Fox <cy@example.org>\n\n{MISSPELT}"
    cup.add("Fwd Regional list.eml", mail("Shop <shop@example.org>", "Fwd: Regional list", passed_on))
    assert {name: (deck["verdict"], deck["address"]) for name, deck in cup.decks().items()} == {
        "Ann Lee": ("legal", "ann@example.org"),
        "Bob Ray": ("illegal", "bob@example.org"),
        "Cy Fox": ("unverified", "cy@example.org"),
    }


def test_namesakes_who_write_from_two_addresses_are_pointed_out(cup):
    cup.add("a/list.eml", mail("Ann Lee <ann@example.org>", "list", LEGAL))
    cup.add("b/list.eml", mail("Ann Lee <lee@example.org>", "list", ILLEGAL))
    assert "several-senders" in cup.remarks()["Ann Lee"]


def test_the_number_of_an_answer_is_no_player_s_id(cup):
    head = ("ID", "Start time", "Email", "Name", "Your name", "Deck list")
    cup("add", cup.form(("1", "10/22/26 9:00:00", "anonymous", "", "Ann Lee", LEGAL), head=head))
    cup("add", cup.form(("1", "10/23/26 9:00:00", "anonymous", "", "Bob Ray", ILLEGAL), head=head))
    assert cup.standing() == {"Ann Lee": ("legal", 1), "Bob Ray": ("illegal", 1)}


def test_ids_that_a_spreadsheet_rounded_join_nobody(cup):
    cup("add", cup.form((*FIRST[:2], "4.12E+08", LEGAL), (*SECOND[:2], "4.12E+08", LEGAL)))
    assert list(cup.decks()) == ["Ann Lee", "Bob Ray"]


@pytest.mark.parametrize(
    ("question", "stamps", "expected"),
    [
        ("Timestamp", ["2026/10/23 2:10:05 PM GMT+2"], (10, 23, 12, 10)),
        ("Horodateur", ["03/10/2026 14:10:00 UTC", "23/10/2026 09:00:00 UTC"], (10, 3, 14, 10)),
        ("Timestamp", ["10/3/2026 14:10:00 UTC", "10/4/2026 9:00:00 UTC"], (10, 3, 14, 10)),
        ("Timestamp", ["10/3/26 12:10 AM GMT"], (10, 3, 0, 10)),
        ("Submission Date", ["Oct 23, 2026 2:10 PM UTC"], (10, 23, 14, 10)),
        ("Sygnatura czasowa", ["2026-10-23T14:10:00.5-05:00"], (10, 23, 19, 10)),
        ("Timestamp", ["46318.5"], (10, 23, 12, 0)),
        ("Date of birth", ["2001-10-23 00:00:00"], None),
        ("Timestamp", ["2026-13-45 10:00"], None),
    ],
)
def test_timestamps(question, stamps, expected):
    sent = details_of_rows([[(question, stamp)] for stamp in stamps], date(2026, 10, 24))[0].sent
    assert (sent and sent.astimezone(UTC).timetuple()[1:5]) == expected


def test_namesakes_with_their_own_ids_are_two_players(cup):
    cup("add", cup.form(FIRST, ("2026-10-22 11:00", "Ann Lee", "7", LEGAL)))
    assert [deck["verdict"] for deck in cup.shown()["decks"]] == ["illegal", "legal"]
    assert "Use 0000000001 or 7." in cup("show", "Ann Lee", code=2)


def test_nameless_lists_are_never_taken_for_one_player(cup):
    cup("add", "-", stdin=ILLEGAL), cup("add", "-", stdin=LEGAL), cup.add("deck (1).ydk", MISSPELT)
    assert list(cup.remarks().values()) == [["no-name"]] * 3


def test_the_folder_of_downloads_is_no_player(cup):
    cup.add("Downloads/decklist.ydk", LEGAL), cup.add("Downloads/deck.ydk", ILLEGAL)
    assert list(cup.remarks().values()) == [["no-name"]] * 2


def test_pasted_text_may_say_whose_it_is(cup):
    cup("add", "-", stdin=f"Joueur : Ann Lee\nKonami ID: 0123\nDeck name: Mine\n\n{MISSPELT}")
    assert {name: deck["player_id"] for name, deck in cup.decks().items()} == {"Ann Lee": "0123"}


def test_two_files_of_one_player_that_come_together_call_for_a_ruling(cup):
    cup("add", cup.file("Ann.txt", ILLEGAL), cup.file("Ann.ydk", LEGAL))
    assert cup.remarks() == {"Ann": ["which-list"]}
    cup("choose", "Ann", 1)
    assert (cup.standing(), cup.remarks()) == ({"Ann": ("illegal", 2)}, {})


@pytest.mark.parametrize(
    ("name", "other", "is_likely"),
    [
        ("Player 1 v2", "Player 1", True),
        ("Player_3_FINAL", "Player 3", True),
        ("Player 1 (1)", "player1", True),
        ("Player 1 - Yummy", "Player 1", True),
        ("DUPONT Jean", "Jean Dupont", True),
        ("Jaen Dupont", "Jean Dupont", True),
        ("Player 12", "Player 1", False),
        ("Player 1 v2", "Player 2", False),
        ("Alexandre B", "Alexandre C", False),
        ("Marie Dupont", "Jean Dupont", False),
    ],
)
def test_likely_matches(name, other, is_likely):
    assert list(look_alikes({"other": other, "name": name})) == [("name", "other")] * is_likely


def test_a_likely_match_is_offered_merged_and_split(cup):
    cup.file("lists/Player 1.ydk", ILLEGAL), cup.file("lists/Player 1 v2.ydk", LEGAL)
    cup("add", cup.folder / "lists")
    assert cup.remarks() == {"Player 1 v2": ["likely-match"]}
    cup("merge", "Player 1 v2", "Player 1")
    cup("add", cup.folder / "lists")
    assert (cup.standing(), cup.remarks()) == ({"Player 1": ("legal", 2)}, {})
    cup("split", "Player 1", 1, "--name", "Zoe")
    assert cup.standing() == {"Player 1": ("illegal", 1), "Zoe": ("legal", 1)}


def test_one_id_under_two_names_is_pointed_out_and_can_be_split(cup):
    cup("add", cup.form(FIRST, ("2026-10-22 11:00", "Cy Fox", "1", LEGAL)))
    assert cup.remarks() == {"Ann Lee": ["several-names"]}
    cup("split", "Ann Lee", 2)
    assert (cup.standing(), cup.remarks()) == ({"Ann Lee": ("illegal", 1), "Cy Fox": ("legal", 1)}, {})


@pytest.mark.parametrize(
    "text",
    [
        "Player 1\nAnn Lee\n",
        "Name\nPlayer 1\nAnn Lee\nAnn Lee\n",
        "1. Player 1\n2. Ann Lee\n",
        "Prénom;Nom;Identifiant\nPlayer;1;0123\nAnn;Lee;0456\n",
        "Regional\n\nTable,Player,Player ID,E-mail\n1,Player 1,01,a@example.org\n2,Ann Lee,02,\n",
        "Player 1,0123456789\nAnn Lee,0123456780\n",
        "Player 1 <a@example.org>\nAnn Lee (0123456789)\n",
        "Registered:\nPlayer 1\nAnn Lee 0123-456-789\nTotal: 2\n",
        "Pseudo,Player\nxX1,Player 1\nannie,Ann Lee\n",
    ],
)
def test_rosters(text):
    assert [entry.name for entry in read_roster(text.encode())] == ["Player 1", "Ann Lee"]


def test_the_roster_shows_who_is_missing_and_who_is_not_on_it(cup):
    cup("add", cup.form(FIRST, SECOND), cup.file("Player_3_FINAL.ydk"), cup.file("Gate Crasher.ydk"))
    roster = "Name,Player ID,E-mail\nAnnie L.,1,ann@example.org\nRAY Bob,,\nPlayer 3,3,\nDi Kay,4,\n"
    cup("roster", cup.file("roster.csv", roster))
    shown = cup.shown()
    assert (shown["missing"], shown["unlisted"]) == (
        ["Player 3", "Di Kay"],
        ["Gate Crasher", "Player_3_FINAL"],
    )
    assert cup.remarks()["Player_3_FINAL"] == ["likely-match"]
    assert cup.decks()["Ann Lee"]["address"] == "ann@example.org"
    cup("merge", "Player_3_FINAL", "Player 3")
    assert (cup.shown()["missing"], cup.decks()["Player 3"]["player_id"]) == (["Di Kay"], "3")


def test_the_roster_names_a_player_whose_file_says_decklist(cup):
    cup("add", cup.file("decklist_łukasz_nowak.ydk", LEGAL), cup.file("Zoe.ydk", LEGAL))
    cup("roster", cup.file("roster.txt", "Lukasz Nowak\nZoe\n"))
    assert (list(cup.decks()), cup.shown()["missing"], cup.remarks()) == (["Lukasz Nowak", "Zoe"], [], {})
    cup("note", "Lukasz Nowak", "Seen")


def test_a_deck_is_no_roster(cup):
    deck = cup.file("deck.txt", "3 Effect Veiler\n2 Mirror Force\n1 Dark Magician\n")
    assert "names cards" in cup("roster", deck, code=2)


def test_locked_lists_take_only_what_is_marked_late(cup, run):
    cup.add("Ann.ydk")
    cup("lock", "--at", "2031-01-01 09:30"), cup.add("Bob.ydk"), cup("lock"), cup.add("Ann.ydk")
    assert "--late" in cup("add", cup.file("Cy.ydk"), code=2)
    assert list(cup.decks()) == ["Ann", "Bob"]
    cup.add("Cy.ydk", None, "--late")
    assert "Added list 3 after the deadline." in cup("log")
    (listed,) = validate(json.loads(run("event", "list", "--json").stdout), "event-list")["events"]
    assert (listed["players"], listed["locked"]) == (3, True)
    cup("unlock"), cup.add("Di.ydk")


@pytest.mark.parametrize(
    ("arguments", "said"),
    [
        (["new", "cup"], "already an event"),
        (["new", "a/b"], "no slash"),
        (["new", "X", "-f", "nonesuch"], "nonesuch"),
        (["show", "Cop"], 'Did you mean "Cup"?'),
        (["show", "Cup", "Anne"], 'Did you mean "Ann"?'),
        (["choose", "Cup", "Ann", "9"], "Ann has no list 9."),
        (["merge", "Cup", "Ann", "ann"], "one and the same"),
        (["split", "Cup", "Ann", "1"], "only one list"),
        (["lock", "Cup", "--at", "soon"], "no deadline"),
        (["add", "Cup", SAMPLES / "event.csv", "--player", "Ann"], "cannot all be one player's"),
        (["import", SAMPLES / "event.csv"], "no exported event"),
        (["metagame", "Cup", "Nonesuch"], "No deck's chief archetype"),
    ],
)
def test_refusals(cup, run, arguments, said):
    cup.add("Ann.ydk")
    result = run("event", *arguments)
    assert (result.exit_code, said in result.stderr) == (2, True), result.output


def test_one_player_is_a_deck(cup, run):
    form = cup.form(FIRST, SECOND)
    with zipfile.ZipFile(archive := cup.folder / "lists.zip", "w") as opened:
        opened.writestr("in/Ann Lee.ydk", ILLEGAL), opened.writestr("Bob.ydk", LEGAL)
    cup("add", form), cup.file("lists/Ann Lee.ydk", ILLEGAL)
    printed = [json.loads(run("check", each, "--json").stdout)["decks"] for each in (form, archive)]
    sources = [deck["source"] for decks in printed for deck in decks if deck["name"] == "Ann Lee"]
    others = [f"{form}/Ann Lee", f"{archive}, ann lee", cup.folder / "lists/Ann Lee", "event:cup/1"]
    for source in (*sources, *others):
        assert "Pot of Greed" in run("show", source).stdout, source
    assert "no list of" in run("show", f"{form}/Cy").stderr
    for options, day in (((), "2026-10-24"), (("--date", "2026-01-01"), "2026-01-01")):
        (deck,) = json.loads(run("check", "event:Cup/Bob Ray", "--json", *options).stdout)["decks"]
        assert (deck["name"], deck["date"]) == ("Bob Ray", day)
