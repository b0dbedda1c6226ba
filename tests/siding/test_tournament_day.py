import shlex
import shutil

from tests.paths import ROOT, SAMPLES


def test_every_command_of_the_walkthrough_works(run, tmp_path, monkeypatch):
    shutil.copytree(SAMPLES, tmp_path / "sample_decks")
    monkeypatch.chdir(tmp_path)
    page = (ROOT / "docs/tournament-day.md").read_text(encoding="utf-8")
    commands = [line for line in page.splitlines() if line.startswith("deckcheck ")]
    assert len(commands) > 10
    assert {line: run(*shlex.split(line)[1:]).exit_code for line in commands} == dict.fromkeys(commands, 0)
