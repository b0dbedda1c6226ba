"""No failure gives a traceback or the exit code of a verdict, and no output replaces its input."""

import os
import shutil
import subprocess
import sys
from pathlib import Path

import pytest

from deckcheck.app.workspace import Workspace
from deckcheck.core import files
from deckcheck.core.errors import InputError
from tests.paths import SAMPLES

DECK = SAMPLES / "swordsoul.json"
posix = pytest.mark.skipif(sys.platform != "linux", reason="it needs /dev/full, a pty or symbolic links")


def process(*arguments, **settings):
    command = [sys.executable, "-m", "deckcheck", *map(str, arguments)]
    return subprocess.run(command, stderr=subprocess.PIPE, check=False, **settings)


def assert_explained(result):
    assert (result.returncode, result.stderr[:7], result.stderr.count(b"\n")) == (2, b"Error: ", 1)


@posix
@pytest.mark.parametrize("arguments", [("check", DECK, "--date", "2026-10-24"), ("--help",)])
def test_standard_output_that_is_full_or_closed(arguments):
    with Path("/dev/full").open("wb") as full:
        assert_explained(process(*arguments, stdout=full))
    reading, writing = os.pipe()
    os.close(reading)
    assert_explained(process(*arguments, stdout=writing))
    os.close(writing)
    assert_explained(process(*arguments, preexec_fn=lambda: os.close(1)))


@pytest.mark.parametrize(
    ("error", "code", "said"),
    [(KeyboardInterrupt(), 130, "Interrupted."), (KeyError("x"), 2, "unexpectedly (KeyError: 'x')")],
)
def test_ctrl_c_and_the_unforeseen(run, monkeypatch, error, code, said):
    def fail(*_):
        raise error

    monkeypatch.delenv("DECKCHECK_TRACEBACK", raising=False)
    monkeypatch.setattr(Workspace, "open", fail)
    result = run("show", DECK)
    assert (result.exit_code, said in result.stderr) == (code, True)


@posix
def test_a_looping_link_is_left_alone(run, tmp_path):
    (loop := tmp_path / "loop.ydk").symlink_to(loop)
    result = run("convert", DECK, loop, "--force")
    assert (result.exit_code, "cannot be written" in result.stderr, loop.is_symlink()) == (2, True, True)


def test_a_name_of_eighty_kanji_is_written(run, tmp_path):
    assert run("convert", DECK, tmp_path / f"{'龍' * 80}.ydk").exit_code == 0
    assert [path.name for path in tmp_path.iterdir()] == [f"{'龍' * 80}.ydk"]


def test_the_draft_of_a_read_only_file_is_removed_as_windows_requires(tmp_path, monkeypatch):
    def refusing(operation):
        def call(path, *rest):
            if not all(each.stat().st_mode & 0o200 for each in (path, *rest)):
                raise PermissionError(13, "Access is denied")
            return operation(path, *rest)

        return call

    (target := tmp_path / "deck.ydk").write_text("old")
    target.chmod(0o444)
    for name in ("replace", "unlink"):
        monkeypatch.setattr(Path, name, refusing(getattr(Path, name)))
    with pytest.raises(InputError, match="Nothing was changed"):
        files.write_file(target, b"new", force=True)
    assert {path.name: path.read_text() for path in tmp_path.iterdir()} == {"deck.ydk": "old"}


@pytest.mark.parametrize(
    "command",
    [
        "side guide d.xlsx -o ./d.xlsx",
        "side guide d.xlsx -o link.xlsx",
        "collection missing d.xlsx -o d.xlsx",
        "odds d.xlsx --report d.xlsx",
        "convert d.xlsx d.xlsx --to pdf",
        "check d.xlsx --report d.xlsx",
    ],
)
def test_no_output_replaces_its_input(run, tmp_path, monkeypatch, command):
    monkeypatch.chdir(tmp_path)
    shutil.copyfile(SAMPLES / "swordsoul.xlsx", "d.xlsx")
    Path("link.xlsx").hardlink_to("d.xlsx")
    result = run(*command.split(), "--force")
    assert (result.exit_code, "cannot be its output" in result.stderr) == (2, True)
    assert Path("d.xlsx").read_bytes() == (SAMPLES / "swordsoul.xlsx").read_bytes()


def test_an_earlier_output_is_replaced(run, tmp_path):
    assert [run("side", "guide", DECK, "-o", tmp_path / "g.xlsx", "--force").exit_code for _ in "12"] == [
        0,
        0,
    ]


def test_redirected_output_is_utf_8_whatever_the_system_s_encoding():
    environment = os.environ | {"PYTHONIOENCODING": "cp1252"}
    result = process(
        "show", "-", input="3 Live☆Twin Nobody".encode(), stdout=subprocess.PIPE, env=environment
    )
    assert "Live☆Twin".encode() in result.stdout


@posix
def test_a_terminal_is_not_sent_a_file_s_escape_codes(tmp_path):
    (tmp_path / "deck.json").write_text('{"version": 1, "main": [{"name": "Bad \\u001b[2J Card"}]}')
    screen, terminal = os.openpty()
    process("convert", tmp_path / "deck.json", "-", "--to", "csv", stdout=terminal)
    os.close(terminal)
    shown = os.read(screen, 4096)
    os.close(screen)
    assert (b"Bad \\x1b[2J Card" in shown, b"\x1b" in shown) == (True, False)


@pytest.mark.parametrize(
    ("command", "key"), [(["check"], "main"), (["ruling"], "players"), (["check", DECK, "-f"], "name")]
)
def test_json_of_another_kind_gets_one_sentence(run, tmp_path, command, key):
    other = tmp_path / "other.json"
    other.write_text('{"version": 1, "kind": "recipe", "eggs": 3, "steps": []}')
    result = run(*command, other)
    assert result.exit_code == 2
    assert f'it is JSON of another kind, with no "{key}".' in result.output
    assert "schema" not in result.output
