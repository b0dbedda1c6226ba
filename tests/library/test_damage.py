import sqlite3
from contextlib import closing

import pytest

from tests.paths import SAMPLES


@pytest.fixture(
    autouse=True, params=["'{'", "CAST(x'ff' AS TEXT)", """replace(content, '"count": 3', '"count": "3"')"""]
)
def damaged(run, home, request):
    """Two decks, of which `swordsoul` has a damaged second revision."""
    run("deck", "import", SAMPLES / "swordsoul.json", SAMPLES / "blue-eyes.ydk")
    run("deck", "add", "swordsoul", "Dark Magician")
    with closing(sqlite3.connect(home / "library.sqlite")) as database, database:
        database.execute(f"UPDATE revisions SET content = {request.param} WHERE number = 2")


def test_the_healthy_decks_are_exported_and_the_rest_named(run, tmp_path):
    result = run("deck", "export", tmp_path / "out")
    assert (result.exit_code, "swordsoul@2: this revision is damaged" in result.stderr.lower()) == (2, True)
    assert [path.name for path in (tmp_path / "out").iterdir()] == ["blue-eyes.json"]


def test_the_log_lists_every_revision(run):
    result = run("deck", "log", "swordsoul")
    assert [line.split()[3] for line in result.stdout.splitlines()[2:]] == ["damaged", "40"]
    assert (result.exit_code, "@2" in result.stderr) == (2, True)


def test_a_healthy_revision_can_be_restored_and_a_damaged_one_cannot(run):
    assert [run("deck", "restore", "swordsoul", *number).exit_code for number in ([], [2])] == [0, 2]
    assert run("show", "swordsoul").exit_code == 0
