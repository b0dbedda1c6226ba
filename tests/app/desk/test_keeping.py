"""An event is kept: its cache never lies, nothing confirmed is lost, and it can be moved or destroyed."""

import json
import sqlite3
import subprocess
import sys
import time
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing
from functools import partial

import pytest

from deckcheck.app.desk import judging, sending, throttle
from deckcheck.app.desk.arrivals import Sender
from deckcheck.app.desk.events import renew_link, settings_of
from deckcheck.app.sources import Upload
from deckcheck.app.workspace import Workspace
from deckcheck.core.errors import InputError
from deckcheck.core.schema import validate
from tests.app.desk.lists import ILLEGAL, LEGAL, MISSPELT
from tests.decks import ASH
from tests.paths import ROOT


@pytest.fixture
def judged(monkeypatch):
    """The numbers of the lists that were judged, and not taken from the cache."""
    numbers, judge = [], judging.Verdicts.judge
    monkeypatch.setattr(
        judging.Verdicts,
        "judge",
        lambda self, opener, kept: numbers.append(kept.number) or judge(self, opener, kept),
    )
    return numbers


@pytest.fixture
def send(cup):
    workspace = Workspace()
    key = settings_of(workspace, "Cup").link_key

    def send(name, deck, receipt=None, player_id=""):
        receipt = receipt or sending.new_receipt()
        sending.send_list(workspace, key, receipt, Sender(name, player_id), Upload(deck.encode(), ""))
        return receipt

    send.seen = partial(sending.sent_with, workspace, key)
    return send


def test_only_what_is_stale_is_judged_again(cup, judged, home, monkeypatch):
    cup.add("Ann.ydk", LEGAL), cup.add("Bob.txt", MISSPELT), cup.shown()
    assert judged == [1, 2]
    changes = [
        (lambda: cup("correct", "Bob", "Efect Veiler", "Effect Veiler"), [2]),
        (lambda: cup("set", "--date", "2026-10-25"), [1, 2]),
        (lambda: (home / "catalog.sqlite.lists.json").write_text("{}"), [1, 2]),
        (lambda: monkeypatch.setattr(judging, "_code_version", lambda: "another release"), [1, 2]),
        (lambda: cup("note", "Ann", "Hello"), []),
    ]
    for change, expected in changes:
        judged.clear()
        change(), cup.shown()
        assert judged == expected


def test_a_cached_verdict_is_worded_in_any_language(cup):
    cup.add("Ann.ydk", ILLEGAL), cup.add("Bob.txt", MISSPELT)
    first, second = (cup.decks("--lang", "fr") for _ in range(2))
    assert first == second
    assert "Pot de Cupidité" in first["Ann"]["findings"][0]["translation"]
    assert "ligne 41" in first["Bob"]["findings"][0]["translation"]
    assert "Pot of Greed" in cup.decks()["Ann"]["findings"][0]["message"]


def test_a_damaged_cache_is_made_again(cup, home):
    cup.add("Ann.ydk", ILLEGAL)
    with closing(sqlite3.connect(home / "library.sqlite")) as database, database:
        database.execute("UPDATE event_verdicts SET content = '[1, 2'")
    assert cup.standing() == {"Ann": ("illegal", 1)}


def test_an_edited_house_list_changes_the_verdicts(cup):
    house = cup.file("house.lflist.conf", "!House\n55144522 0\n")
    cup("set", "--banlist", house), cup.add("Ann.ydk", LEGAL)
    assert cup.standing() == {"Ann": ("legal", 1)}
    house.write_text(f"!House\n{ASH} 0\n")
    assert cup.standing() == {"Ann": ("illegal", 1)}


def test_a_player_mends_their_list_with_the_receipt_until_the_lock(cup, send):
    receipt = send("Ann", MISSPELT)
    assert [slip.choices[0].name for slip in send.seen(receipt).slips] == ["Effect Veiler"]
    for deck in (LEGAL, LEGAL, ILLEGAL, LEGAL):
        send("Somebody Else", deck, receipt)
    assert cup.standing() == {"Ann": ("legal", 4)}
    cup("lock")
    with pytest.raises(InputError, match="locked"):
        send("Ann", ILLEGAL, receipt)
    assert send.seen(receipt).version.result.verdict == "legal"


def test_a_name_is_mended_in_the_language_of_its_list(send):
    receipt, key = send("Ann", MISSPELT), settings_of(Workspace(), "Cup").link_key
    sending.mend_list(Workspace(language="fr"), key, receipt, "Efect Veiler", "97268402")
    assert send.seen(receipt).data.decode() == MISSPELT.replace("Efect", "Effect")


@pytest.mark.parametrize(("name", "number"), [("ANN", ""), ("Ann", "99"), ("Eve", "01")])
def test_nobody_replaces_or_reads_a_list_by_typing_a_name_or_an_id(cup, send, name, number):
    own = send("Ann", LEGAL, player_id="1")
    other = send(name, ILLEGAL, player_id=number)
    send(name, MISSPELT, other)
    assert (cup.standing(), cup.remarks()) == ({"Ann": ("legal", 1)}, {"Ann": ["list-waiting"]})
    seen = send.seen(other)
    assert (seen.counts, seen.data, seen.version.result.name) == (False, MISSPELT.encode(), name)
    assert send.seen(sending.new_receipt()) is None
    # Once the judge has ruled for the other, it is the first receipt that must wait.
    cup("choose", "Ann", 3), send("Ann", ILLEGAL, own)
    assert (cup.standing(), send.seen(own).counts) == ({"Ann": ("unverified", 3)}, False)


def test_whoever_gets_in_before_the_form_is_pointed_out(cup, send):
    receipt = send("Ann", ILLEGAL)
    cup("add", cup.form(("2026-10-01 10:00", "Ann", "1", LEGAL), ("2026-10-01 11:00", "Bob", "2", LEGAL)))
    send("Ann", LEGAL, receipt)
    assert cup.remarks() == {"Ann": ["which-list"]}
    cup("choose", "Ann", 4), send("Ann", ILLEGAL, receipt)
    assert (cup.remarks(), cup.standing()["Ann"]) == ({}, ("illegal", 4))


def test_the_list_that_waits_counts_once_the_other_is_removed(cup, send):
    send("Ann", ILLEGAL), send("Ann", LEGAL), cup("remove", "Ann", 1)
    assert cup.standing() == {"Ann": ("legal", 1)}


@pytest.mark.parametrize(
    ("name", "deck", "receipt", "said"),
    [
        ("", LEGAL, None, "name is missing"),
        ("Ann", " ", None, "list is missing"),
        ("Ann", "hello there", None, "no card was found"),
        ("Ann", LEGAL, "1", "no receipt"),
        ("Ann", "x" * 1_000_001, None, "1 MB"),
        ("Ann", "#main\n" + f"{ASH}\n" * 301, None, "300 cards"),
    ],
    ids=range(6),
)
def test_what_a_phone_cannot_send(cup, send, name, deck, receipt, said):
    with pytest.raises(InputError, match=said):
        send(name, deck, receipt)
    assert cup.decks() == {}


def test_a_receipt_has_only_so_many_mendings_and_a_link_can_be_renewed(send, monkeypatch):
    monkeypatch.setattr(sending, "_MOST_MENDINGS", 1)
    receipt = send("Ann", LEGAL)
    with pytest.raises(InputError, match="Too many"):
        send("Ann", ILLEGAL, receipt)
    renew_link(Workspace(), "Cup")
    with pytest.raises(InputError, match="leads to no event"):
        send.seen(receipt)


def test_the_throttle_counts_each_sender_apart():
    gate = throttle.Throttle(burst=2, seconds_each=1_000)
    for sender in "aabb":
        gate.admit(sender)
    with pytest.raises(throttle.TooOftenError):
        gate.admit("a")


def test_fifty_phones_at_once_lose_nothing(cup, send):
    with ThreadPoolExecutor(50) as pool:
        receipts = list(pool.map(lambda number: send(f"Player {number % 45}", LEGAL), range(50)))
    assert len(cup.decks()) == sum(send.seen(receipt).counts for receipt in receipts) == 45


def test_a_kill_loses_nothing_that_was_confirmed(cup):
    script = f"""
from deckcheck.app.desk.adding import add_lists
from deckcheck.app.sources import Upload
from deckcheck.app.workspace import Workspace
workspace, deck = Workspace(), {LEGAL!r}.encode()
for number in range(10_000):
    add_lists(workspace, "Cup", [Upload(deck, "a.ydk", f"P{{number}}{{half}}") for half in "ab"])
    print(number, flush=True)
"""
    with subprocess.Popen([sys.executable, "-c", script], stdout=subprocess.PIPE, cwd=ROOT) as process:
        confirmed = [process.stdout.readline() for _ in range(5)]
        time.sleep(0.01)
        process.kill()
        confirmed += process.stdout.readlines()
    assert len(cup.decks()) in (2 * len(confirmed), 2 * len(confirmed) + 2)


def test_the_released_library_gains_events_in_place(run, home):
    home.mkdir()
    with closing(sqlite3.connect(home / "library.sqlite")) as database:
        database.executescript((ROOT / "tests/library/version-1.sql").read_text(encoding="utf-8"))
    decks = run("deck", "list").stdout
    assert [run("event", *words).exit_code for words in (["list"], ["new", "Cup"], ["delete", "Cup"])] == [
        0
    ] * 3
    assert run("deck", "list").stdout == decks


@pytest.fixture
def exported(cup, send):
    cup.add("Ann.txt", MISSPELT), cup("correct", "Ann", "Efect Veiler", "Effect Veiler")
    cup("note", "Ann", "Zyxwv"), cup("roster", cup.file("roster.txt", "Ann\nQuentin Missing\n"))
    cup.receipt = send("Xanthippe", ILLEGAL)
    send("Xanthippe", LEGAL), cup("accept", "Xanthippe"), cup("lock")
    cup("export", cup.folder / "cup.json")
    return cup.folder / "cup.json"


def test_an_event_moves_whole_to_another_laptop(cup, run, exported, monkeypatch, tmp_path):
    before = cup.shown(), cup("log"), cup("show", "Xanthippe", code=1)
    key = validate(json.loads(exported.read_text()), "event-export")["event"]["link_key"]
    assert "already an event" in run("event", "import", exported).stderr
    monkeypatch.setenv("DECKCHECK_HOME", str(tmp_path / "other"))
    assert run("event", "import", exported).exit_code == 0
    assert (cup.shown(), cup("log"), cup("show", "Xanthippe", code=1)) == before
    assert sending.sent_with(Workspace(), key, cup.receipt).counts


def test_a_copy_on_the_same_laptop_has_its_own_link(run, exported):
    assert run("event", "import", exported, "--name", "Copy").exit_code == 0
    assert len({settings_of(Workspace(), name).link_key for name in ("Cup", "Copy")}) == 2


@pytest.mark.parametrize(
    "damage",
    [
        lambda document: document.update(version=2),
        lambda document: document["players"].pop(),
        lambda document: document["lists"][0].update(is_waiting=True),
        lambda document: document["lists"][0].update(moment="2026-13-01"),
        lambda document: document["files"].update(dict.fromkeys(document["files"], "AAAA")),
    ],
)
def test_a_damaged_export_is_refused_whole(run, exported, damage):
    damage(document := json.loads(exported.read_text()))
    exported.write_text(json.dumps(document))
    result = run("event", "import", exported, "--name", "Copy")
    assert (result.exit_code, "cup.json" in result.stderr, "Copy" in run("event", "list").stdout) == (
        2,
        True,
        False,
    )


@pytest.mark.usefixtures("exported")
def test_a_deleted_event_leaves_no_name_behind(cup, run, home):
    run("event", "new", "Other"), run("event", "add", "Other", cup.file("Bob.ydk"))
    cup("delete")
    left = b"".join(path.read_bytes() for path in home.iterdir())
    assert [word for word in (b"Xanthippe", b"Quentin", b"Zyxwv", b"Efect", b"Cup") if word in left] == []
    assert run("event", "show", "Other").exit_code == 0
