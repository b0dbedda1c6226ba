"""An event of small decks, and the ways to fill it and to look at it."""

import csv
import json
from functools import cache

import pytest

from deckcheck.catalog.connection import Connection
from deckcheck.core.schema import validate
from tests.decks import ydk

_STARTER = cache(Connection.to_starter)


class Cup:
    """The event `Cup`, by its commands."""

    def __init__(self, run, folder):
        self.run, self.folder = run, folder

    def __call__(self, command, *arguments, code=0, stdin=None):
        result = self.run("event", command, "Cup", *arguments, stdin=stdin)
        assert code is None or result.exit_code == code, result.output
        return result.output

    def file(self, name, content=None):
        path = self.folder / name
        path.parent.mkdir(exist_ok=True, parents=True)
        path.write_text(ydk() if content is None else content, encoding="utf-8")
        return path

    def form(self, *rows, head=("Timestamp", "Player name", "Player ID", "Deck list"), name="form.csv"):
        with (self.folder / name).open("w", newline="", encoding="utf-8") as file:
            csv.writer(file).writerows([head, *rows])
        return self.folder / name

    def add(self, name, content=None, *options):
        return self("add", self.file(name, content), *options)

    def shown(self, *options):
        result = self.run("event", "show", "Cup", "--json", *options)
        return validate(validate(json.loads(result.stdout), "check"), "event")

    def decks(self, *options):
        return {deck["name"]: deck for deck in self.shown(*options)["decks"]}

    def standing(self):
        return {name: (deck["verdict"], deck["submissions"]) for name, deck in self.decks().items()}

    def remarks(self):
        found = {name: [each["code"] for each in deck["remarks"]] for name, deck in self.decks().items()}
        return {
            name: codes for name, each in found.items() if (codes := [c for c in each if c != "empty-side"])
        }


@pytest.fixture(autouse=True)
def one_starter_index(monkeypatch):
    """Building it again for each command would take half of these tests' time."""
    monkeypatch.setattr(Connection, "to_starter", _STARTER)


@pytest.fixture
def cup(run, tmp_path):
    cup = Cup(run, tmp_path)
    cup("new", "--date", "2026-10-24")
    return cup
