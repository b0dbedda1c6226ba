"""The library's file, under real processes."""

import sqlite3
import subprocess
import sys
from contextlib import closing
from pathlib import Path

import pytest

from deckcheck.core.deck import Section
from deckcheck.library.database import FILE_NAME, VERSION
from tests.decks import PLAIN
from tests.library.saved import NIBIRU, SAMPLE, VEILER, cards, opened, plans, tags

WRITE_AND_WAIT = """
import sys
from deckcheck.core import files
from deckcheck.library.database import writing

with writing(files.home()) as database:
    database.execute("PRAGMA cache_size = 1")
    database.execute("UPDATE revisions SET content = hex(zeroblob(200000))")
    print("writing", flush=True)
    sys.stdin.read()
"""


def start(*arguments):
    command = [sys.executable, "-m", "deckcheck", *map(str, arguments)]
    return subprocess.Popen(command, stdout=subprocess.DEVNULL, stderr=subprocess.PIPE, text=True)


def finish(*processes):
    return [(process.communicate()[1], process.returncode) for process in processes]


def test_parallel_edits_are_all_kept(run):
    run("deck", "new", "busy")
    results = finish(*[start("deck", "add", "busy", passcode) for passcode in [*PLAIN[:4], *PLAIN[:4]]])
    assert results == [("", 0)] * 8
    assert {card.passcode: count for card, count in opened("busy").copies().items()} == dict.fromkeys(
        PLAIN[:4], 2
    )
    assert [opened(f"busy@{number}").size() for number in range(1, 10)] == list(range(9))


def test_parallel_processes_make_one_library():
    assert finish(*[start("deck", "new", name) for name in "abcd"]) == [("", 0)] * 4
    assert [opened(name).name for name in "abcd"] == list("abcd")


def test_parallel_plans_in_one_document_are_all_kept(tmp_path):
    path = tmp_path / "deck.json"
    path.write_bytes(SAMPLE.read_bytes())
    processes = [start("side", "plan", path, name, "--going", "first") for name in "ABCD"]
    assert [code for _, code in finish(*processes)] == [0] * 4
    assert set(plans(path)) - set(plans(SAMPLE)) == {(name, "first") for name in "ABCD"}


def test_a_process_killed_in_mid_write_loses_nothing(run, home, swordsoul):
    saved, stored = opened("swordsoul"), (home / FILE_NAME).read_bytes()
    command = [sys.executable, "-c", WRITE_AND_WAIT]
    with subprocess.Popen(command, stdin=subprocess.PIPE, stdout=subprocess.PIPE, text=True) as writer:
        assert writer.stdout.readline() == "writing\n"
        writer.kill()
    assert (home / FILE_NAME).read_bytes() != stored, "the write had not reached the file"
    assert opened("swordsoul") == saved
    assert "Swordsoul@2" in run("deck", "remove", "swordsoul", "veiler").stdout


def test_a_newer_library_is_refused_untouched(home, swordsoul):
    with closing(sqlite3.connect(home / FILE_NAME)) as database:
        database.execute(f"PRAGMA user_version = {VERSION + 1}")
    before = {path: path.read_bytes() for path in home.iterdir()}
    commands = [
        ("deck", "list"),
        ("deck", "new", "x"),
        ("deck", "import", SAMPLE),
        ("side", "list", "swordsoul"),
    ]
    for message, code in finish(*[start(*command) for command in commands]):
        assert code == 2
        assert "newer deckcheck" in message
    assert {path: path.read_bytes() for path in home.iterdir()} == before


@pytest.mark.parametrize("kind", ["text", "another database"])
def test_a_damaged_library_is_refused_untouched(run, home, swordsoul, kind):
    path = home / FILE_NAME
    if kind == "text":
        path.write_text("not a database" * 100)
    else:
        with closing(sqlite3.connect(path)) as database, database:
            database.execute("PRAGMA user_version = 0")
    before = path.read_bytes()
    for command in (["deck", "list"], ["deck", "log", "swordsoul"], ["deck", "add", "swordsoul", VEILER]):
        result = run(*command)
        assert result.exit_code == 2
        assert "backup" in result.stderr
    assert path.read_bytes() == before


def test_a_damaged_revision_can_be_undone(run, home, swordsoul):
    run("deck", "remove", "swordsoul", "veiler")
    with closing(sqlite3.connect(home / FILE_NAME)) as database, database:
        database.execute("UPDATE revisions SET content = '{' WHERE number = 2")
    assert "this revision is damaged" in run("deck", "list").stdout
    assert run("deck", "restore", "swordsoul").exit_code == 0
    assert cards("swordsoul") == cards(SAMPLE)


def test_a_library_of_version_1_opens(run, home):
    home.mkdir()
    with closing(sqlite3.connect(home / FILE_NAME)) as database:
        database.executescript(Path(__file__).with_name("version-1.sql").read_text(encoding="utf-8"))
    deck = opened("ÉPÉE")
    assert (deck.name, deck.format, deck.goals) == ("Épée", "ocg", {"opens": "handtrap"})
    assert [str(note.message) for note in deck.notes] == ["Two cards fit."]
    assert (cards("épée"), cards("épée@1")) == ({VEILER: 3}, {VEILER: 1})
    assert cards("épée", Section.EXTRA) == {"Monk of the Tenyi": 1}
    assert tags("épée") == {VEILER: {"handtrap"}}
    assert plans("épée") == {("Yummy", "second"): ({VEILER: 2}, {NIBIRU: 2}, "Count.")}
    assert run("collection", "missing", "épée", "--buy-list").stdout.startswith(f"1 {VEILER}\n")
    assert "Gone@3" in run("deck", "restore", "gone").stdout


def test_reading_creates_nothing(run, home):
    for command in (["check", "nothing"], ["deck", "list"], ["deck", "log", "x"], ["collection", "list"]):
        run(*command)
    assert not home.exists()
