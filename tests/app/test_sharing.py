"""The use cases in a server: many threads, a changing day, an update meanwhile, and no files."""

import json
from concurrent.futures import ThreadPoolExecutor
from datetime import date

import pytest

from deckcheck.app.home import Home
from deckcheck.app.library import decks, editing
from deckcheck.app.library.changes import Target
from deckcheck.app.sources import Saved, Upload
from deckcheck.app.workspace import Workspace
from deckcheck.core.errors import InputError
from deckcheck.library.decks import StaleRevisionError
from tests.paths import ROOT, SAMPLES

UPLOADS = [Upload(path.read_bytes(), path.name) for path in sorted(SAMPLES.glob("*.ydk"))]


@pytest.fixture
def install(run, tmp_path):
    def install(passcode):
        card = {
            "id": passcode,
            "name": f"Invented {passcode}",
            "type": "Normal Monster",
            "frameType": "normal",
        }
        (tmp_path / "cards.json").write_text(json.dumps({"data": [card]}))
        assert run("update", "--from", tmp_path / "cards.json").exit_code == 0

    return install


def test_threads_that_share_a_home_get_the_answers_of_one(install):
    install(70000100)

    def outcome(home, upload, language):
        result = Workspace(language=language, home=home).check(upload)
        return result.verdict, [str(finding.message) for finding in result.findings]

    asked = [(upload, language) for upload in UPLOADS for language in ("en", "fr")] * 4
    alone, shared = Home(), Home()
    with ThreadPoolExecutor(8) as threads:
        found = list(threads.map(lambda each: outcome(shared, *each), asked))
    assert found == [outcome(alone, *each) for each in asked]


def test_one_home_serves_each_day_its_own_list():
    home, deck = Home(), Upload((SAMPLES / "before-the-october-list.ydk").read_bytes(), "deck")
    verdicts = [Workspace(day=date(2026, 10, day), home=home).check(deck).verdict for day in (18, 19)]
    assert verdicts == ["legal", "illegal"]


@pytest.mark.parametrize("in_memory", [False, True])
def test_an_update_reaches_the_next_workspace_and_spares_one_in_use(install, in_memory):
    install(70000100)
    home = Home(in_memory=in_memory)
    before = Workspace(home=home).catalog
    install(70000200)
    assert before.by_passcode(70000100).name == "Invented 70000100"
    assert Workspace(home=home).catalog.by_passcode(70000200).name == "Invented 70000200"


def test_of_two_edits_based_on_one_revision_only_one_is_saved():
    workspace = Workspace()
    decks.new_deck(workspace, "d")
    with ThreadPoolExecutor(2) as threads:
        edits = [
            threads.submit(editing.add_cards, workspace, Target("d", based_on=1), [name])
            for name in ("Raigeki", "Dark Hole")
        ]
    assert {type(each.exception()) for each in edits} == {type(None), StaleRevisionError}
    assert workspace.open(Saved("d")).deck.size() == 1


def test_a_caller_can_rule_out_files():
    rules = str(ROOT / "deckcheck/formats/goat.json")
    document = json.loads((SAMPLES / "swordsoul.json").read_bytes()) | {"format": rules}
    workspace = Workspace(reads_files=False)
    assert "There is no format" in str(workspace.check(Upload(json.dumps(document).encode(), "deck")).error)
    with pytest.raises(InputError, match="no such saved deck"):
        workspace.open(Saved(str(SAMPLES / "swordsoul.ydk")))
