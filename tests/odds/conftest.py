import json

import pytest

from deckcheck.core.schema import validate


@pytest.fixture
def write_deck(tmp_path):
    """Write a deck document. Each card is `(name, copies, "its tags")`."""

    def entries(rows):
        return [{"name": name, "count": copies, "tags": tags.split()} for name, copies, tags in rows]

    def write_deck(*main, side=(), **fields):
        path = tmp_path / "deck.json"
        path.write_text(json.dumps({"version": 1, "main": entries(main), "side": entries(side), **fields}))
        return path

    return write_deck


@pytest.fixture
def odds(run):
    """The document that `deckcheck odds --json` prints, checked against its schema."""

    def odds(*arguments):
        result = run("odds", *arguments, "--json")
        assert result.exit_code == 0, result.stderr
        return validate(json.loads(result.stdout), "odds")

    return odds
