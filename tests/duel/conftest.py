"""Positions and decks written inline, and played through the command line."""

import json

import pytest


@pytest.fixture
def write(tmp_path):
    def write(name, **document):
        path = tmp_path / name
        path.write_text(json.dumps({"version": 1, **document}), encoding="utf-8")
        return path

    return write


@pytest.fixture
def rule(run, write):
    """The ruling on some actions. A side's keys are written with underscores."""

    def rule(*actions, a=None, b=None, scripts=(), **settings):
        players = {
            name: {key.replace("_", "-"): value for key, value in (side or {}).items()}
            for name, side in (("A", a), ("B", b))
        }
        scenario = write(
            "scenario.json", players=players, actions=actions, **{"date": "2026-10-24", **settings}
        )
        result = run("ruling", scenario, "--json", "--effects", write("effects.json", cards=scripts))
        assert result.exit_code in (0, 1), result.stderr
        return Verdicts(json.loads(result.stdout))

    return rule


@pytest.fixture
def shipped(run):
    return lambda name: Verdicts(json.loads(run("ruling", name, "--date", "2026-10-24", "--json").stdout))


class Verdicts:
    def __init__(self, document):
        self.document = document
        steps, position = document["steps"], document["position"]
        self.refused = {
            number: step["refusal"]["code"] for number, step in enumerate(steps, 1) if step["refusal"]
        }
        self.events = document["opening"] + [
            event for step in steps for event in step["events"] + step["then"]
        ]
        self.a, self.b = (Side(position["players"][name]) for name in "AB")
        self.outcome = position["outcome"] and tuple(position["outcome"].values())

    def moment_of(self, number):
        return self.document["steps"][number - 1]["moment"]


class Side:
    def __init__(self, side):
        self.life, self.deck, self.extra = side["life"], side["deck"], side["extra-deck"]
        self.hand, self.graveyard, self.banished = side["hand"], side["graveyard"], side["banished"]
        self.zones = side["monster-zone"]
        self.monsters, self.spells, self.field = (
            [each["card"] for each in side[place]] for place in ("monster-zone", "spell-zone", "field-zone")
        )
