import json
from datetime import date

import pytest

from deckcheck.app.sources import Saved
from deckcheck.app.workspace import Workspace
from tests.paths import SAMPLES


@pytest.fixture
def saved(run):
    assert run("deck", "import", SAMPLES / "swordsoul.json").exit_code == 0
    return "Swordsoul"


@pytest.fixture
def deck_of():
    return lambda name: Workspace(day=date(2026, 10, 24)).open(Saved(name)).deck


@pytest.fixture
def wishes(tmp_path):
    """Write a document with a matchup for each mapping of values."""

    def wishes(*columns, **settings):
        usual = {"going": "second", "share": 10, "slots": 6}
        matchups = [
            {"matchup": f"Deck {at}", **usual, **settings, "values": values}
            for at, values in enumerate(columns)
        ]
        path = tmp_path / "wishes.json"
        path.write_text(json.dumps({"version": 1, "matchups": matchups}))
        return path

    return wishes
