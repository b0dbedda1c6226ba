"""What a released deckcheck stored still opens whole, and what it printed for programs is still printed."""

import json
import os
import shlex
import shutil
import subprocess
import sys
import tarfile
from io import BytesIO
from pathlib import Path

import pytest

from tests.paths import ROOT, SAMPLES

RELEASES = ["be74bc0"]
DAY = "--date 2026-10-24"
CARDS = [
    {
        "id": 70000100,
        "name": "Invented Knight",
        "type": "Effect Monster",
        "frameType": "effect",
        "desc": "Draw 1 card.",
        "card_images": [{"id": 70000100}],
        "card_prices": [{"cardmarket_price": "1.50"}],
        "misc_info": [{"formats": ["TCG"], "tcg_date": "2020-01-01"}],
    }
]
STORING = [
    "update --from cardinfo.json",
    "deck import swordsoul.json --name kept",
    "deck add kept 'Invented Knight' -n 2",
    "deck tag kept 'Invented Knight' starter",
    "deck goal kept knight '\"Invented Knight\" + handtrap'",
    "side plan kept Yummy --going second --out '2 desires' --in '2 nibiru' --note Careful",
    "deck import goat-control.ydk --name goats -f goat",
    "deck import blue-eyes.ydk --name gone",
    "deck delete gone",
    "collection import blue-eyes.ydk",
    *(f"convert kept written.{ending}" for ending in ("json", "xlsx", "csv", "txt", "ydk")),
    "side guide kept -o guide.xlsx",
]
FOR_PROGRAMS = [
    *(f"show {deck}" for deck in ("kept", "kept@1", "kept@3", "goats")),
    *(f"show written.{ending}" for ending in ("json", "xlsx", "csv", "txt", "ydk")),
    f"check kept broken.ydk before-the-october-list.ydk {DAY}",
    f"check event.csv {DAY}",
    f"check swordsoul.ydk -f genesys {DAY}",
    f"deck list {DAY}",
    f"deck list --deleted {DAY}",
    "diff kept@1 kept",
    "collection missing kept",
    "card 'Invented Knight' --date 2026-10-24",
    "banlist show 2010-03-01",
    "banlist diff 2026-10-18 2026-10-19",
    "banlist history 'Change of Heart'",
    "odds kept",
    "odds kept --vs Yummy --draw-cards",
    "side audit kept",
    "side verify kept swordsoul.ydk",
    "side suggest kept --going second --goal knight",
    "hand kept --seed 3 -n 2",
    "goldfish kept --seed 3 --trials 20",
    "ruling 1",
]
PROSE = {"message", "error"}
"""Their wording may improve."""


@pytest.fixture(scope="module", params=RELEASES)
def release(request, tmp_path_factory):
    """A folder in which the release has stored all that it can, and its answers there."""
    archive = shutil.which("git") and subprocess.run(
        ["git", "archive", request.param], cwd=ROOT, capture_output=True, check=False
    )
    if not archive or archive.returncode:
        pytest.skip(f"commit {request.param} is not in this copy's history")
    code, folder = tmp_path_factory.mktemp("release"), tmp_path_factory.mktemp("used")
    with tarfile.open(fileobj=BytesIO(archive.stdout)) as files:
        files.extractall(code, filter="data")
    shutil.copytree(SAMPLES, folder, dirs_exist_ok=True)
    (folder / "cardinfo.json").write_text(json.dumps({"data": CARDS}))

    def run(line, stdin=""):
        settings = os.environ | {"PYTHONPATH": str(code), "DECKCHECK_HOME": str(folder / "home")}
        command = [sys.executable, "-m", "deckcheck", *shlex.split(line)]
        return subprocess.run(command, cwd=folder, env=settings, input=stdin, capture_output=True, text=True)

    assert [line for line in STORING if run(line).returncode] == []
    played = run("goldfish practice.json --seed 5 --json", "end\nend\nsave game.log\n")
    return folder, {line: run(f"{line} --json") for line in FOR_PROGRAMS}, played


@pytest.fixture
def answers(release, tmp_path, monkeypatch):
    shutil.copytree(release[0], tmp_path, dirs_exist_ok=True)
    monkeypatch.chdir(tmp_path)
    return release[1]


def lost(old, new, path=""):
    """The places at which the old document is no subset of the new one."""
    if isinstance(old, dict) and isinstance(new, dict):
        return [
            place
            for key, value in old.items()
            if key not in PROSE or key not in new
            for place in lost(value, new.get(key, ...), f"{path}/{key}")
        ]
    if isinstance(old, list) and isinstance(new, list) and len(old) == len(new):
        return [place for at, value in enumerate(old) for place in lost(value, new[at], f"{path}/{at}")]
    is_same = new == (pytest.approx(old) if isinstance(old, float) else old)
    return [] if is_same else [(path, old, new)]


def test_what_a_release_stored_gives_all_that_it_gave_then(run, answers, release):
    differences = {}
    for line, old in answers.items():
        new = run(*shlex.split(line), "--json")
        differences[line] = lost(
            [old.returncode, json.loads(old.stdout)], [new.exit_code, json.loads(new.stdout)]
        )
    assert {line: places for line, places in differences.items() if places} == {}

    log = Path("game.log").read_text(encoding="utf-8")
    replayed = run("goldfish", "practice.json", "--seed", 5, "--json", stdin=log)
    assert lost(json.loads(release[2].stdout), json.loads(replayed.stdout)) == []

    assert run("side", "import", "kept", "guide.xlsx").exit_code == 0
    assert run("deck", "restore", "gone").exit_code == 0
    assert run("deck", "remove", "kept", "knight").exit_code == 0
    assert "Added 2 Invented Knight to the Main Deck" in run("deck", "log", "kept", "--lang", "fr").stdout
