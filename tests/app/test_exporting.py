import pytest

from tests.deckfiles.helpers import NIBIRU, contents, read
from tests.decks import POT_OF_GREED, padded, ydk


@pytest.fixture
def lists(tmp_path):
    (folder := tmp_path / "lists").mkdir()
    (folder / "Player 1.ydk").write_text(ydk(padded(POT_OF_GREED)))
    (folder / "Player 2.txt").write_text(f"2 {NIBIRU}")
    return folder


def names_in(folder):
    return sorted(path.name for path in folder.iterdir())


def test_a_folder_gives_a_file_a_list(run, lists, tmp_path):
    result = run("convert", lists, out := tmp_path / "out", "--to", "xlsx")
    assert (result.exit_code, names_in(out)) == (0, ["Player 1.xlsx", "Player 2.xlsx"])
    assert contents(read((out / "Player 2.xlsx").read_bytes()))["main"] == {NIBIRU: 2}
    assert "Player 1.ydk: Pot of Greed is Forbidden" in result.stderr


def test_one_failure_stops_no_other(run, lists, tmp_path):
    (lists / "Player 0.txt").write_text(f"1 {NIBIRU}\n1 Kuribohh")
    result = run("convert", lists, out := tmp_path / "out", "--to", "ydk")
    assert (result.exit_code, names_in(out)) == (2, ["Player 1.ydk", "Player 2.ydk"])
    assert 'Player 0.txt: A .ydk cannot hold "Kuribohh"' in result.stderr


def test_namesakes_get_a_file_each(run, lists, tmp_path):
    (lists / "Player 1.txt").write_text(NIBIRU)
    run("convert", lists, out := tmp_path / "out", "--to", "ydke")
    assert len({path.read_text() for path in out.iterdir()}) == 3


def test_no_list_is_replaced_even_with_force(run, lists):
    result = run("convert", lists, lists, "--to", "txt", "--force")
    assert (result.exit_code, (lists / "Player 2.txt").read_text()) == (2, f"2 {NIBIRU}")
    assert "is one of the lists" in result.stderr


def test_earlier_output_is_no_list_and_is_replaced_only_with_force(run, lists):
    arguments = "convert", lists, lists / "out", "--to", "json"
    assert [run(*arguments, *flags).exit_code for flags in ([], [], ["--force"])] == [0, 2, 0]
    assert names_in(lists / "out") == ["Player 1.json", "Player 2.json"]


def test_a_folder_needs_a_kind(run, lists, tmp_path):
    result = run("convert", lists, out := tmp_path / "out")
    assert (result.exit_code, out.exists()) == (2, False)
    assert "Add --to" in result.stderr


def test_a_folder_of_csv_files_is_in_english(run, lists, tmp_path, monkeypatch):
    monkeypatch.setenv("DECKCHECK_LANG", "fr")
    run("convert", lists, tmp_path / "out", "--to", "csv")
    assert NIBIRU in (tmp_path / "out" / "Player 2.csv").read_text("utf-8")
