"""Finding a scenario, and ruling on its actions."""

import json
from collections.abc import Sequence
from datetime import date
from pathlib import Path
from typing import Any, NamedTuple

from deckcheck.app.playing.dealing import GAMES, game_of
from deckcheck.app.playing.game import Ground, Playthrough
from deckcheck.app.sources import File, Upload, stem
from deckcheck.app.workspace import Workspace
from deckcheck.catalog import NoCatalog
from deckcheck.core import files, limits
from deckcheck.core.errors import InputError
from deckcheck.core.message import Advice, Message, Prose
from deckcheck.core.phrases import did_you_mean, either, quoted
from deckcheck.core.schema import parse_json
from deckcheck.legality.formats import DEFAULT_FORMAT, Format, load_format


class Shipped(NamedTuple):
    """One of deckcheck's scenarios, by its number or the start of its name."""

    label: str


class Scenario(NamedTuple):
    document: Any
    """As written: its format decides which schema it must meet."""
    label: Prose
    name: str
    folder: Path = Path()
    """Where a format file that it names is looked for."""


class Ruling(NamedTuple):
    title: Prose
    format: Format
    played: Playthrough


def shipped_scenarios() -> dict[str, Message]:
    """Each one's question, by its name."""
    return {name: Message(json.loads(path.read_bytes())["title"]) for name, path in _shipped().items()}


def scenario_named(text: str) -> File | Shipped:
    """What a user of this machine means."""
    return File(text) if files.is_file(text) else Shipped(text)


def open_scenario(source: File | Upload | Shipped) -> Scenario:
    if isinstance(source, Upload):
        data, name, folder = source.data, source.name or stem(str(source.label)), Path()
    else:
        path = Path(source.path) if isinstance(source, File) else _find(source.label)
        data, name, folder = files.read_bytes(path, limits.RULES_FILE), path.stem, path.parent
    try:
        return Scenario(parse_json(files.decode(data)), source.label, name, folder)
    except InputError as error:
        raise error.at(source.label) from error


def rule_on(
    workspace: Workspace, scenario: Scenario, effect_files: Sequence[Path] = (), day: date | None = None
) -> Ruling:
    """`day` and the workspace's format replace the scenario's own. No list bears on a ruling."""
    try:
        rules = _rules(workspace, scenario, day)
        catalog = workspace.catalog if rules.cards == "catalog" else NoCatalog()
        ground = Ground(rules, catalog, workspace.home.folder, effect_files)
        played = game_of(rules).play_through(scenario.document, ground)
    except InputError as error:
        raise error.at(scenario.label) from error
    title = scenario.document.get("title")
    return Ruling(scenario.name if title is None else Message(title), rules, played)


def _shipped() -> dict[str, Path]:
    return {path.stem: path for game in GAMES.values() for path in sorted(game.scenarios.glob("*.json"))}


def _find(name: str) -> Path:
    shipped = _shipped()
    start = name.lower().removesuffix(".json")
    start = f"0{start}" if len(start.rstrip("ab")) == 1 else start
    found = [start] if start in shipped else [each for each in shipped if start and each.startswith(start)]
    if len(found) == 1:
        return shipped[found[0]]
    if found:
        raise InputError(
            Message("{text} could be {choices}.", text=quoted(name), choices=either(found)),
            Message("Give more of the name."),
        )
    raise InputError(
        Message("There is no scenario file {name}.", name=quoted(name)),
        did_you_mean(name, shipped) or Advice("list-scenarios", "Choose one from the list."),
    )


def _rules(workspace: Workspace, scenario: Scenario, day: date | None) -> Format:
    written = scenario.document if isinstance(scenario.document, dict) else {}
    own = str(written.get("format", DEFAULT_FORMAT))
    name = workspace.format_name or (str(scenario.folder / own) if own.lower().endswith(".json") else own)
    workspace.vet(name)
    try:
        day = day or (date.fromisoformat(written["date"]) if "date" in written else workspace.day)
    except (TypeError, ValueError) as error:
        problem = InputError(
            Message("not a day."), Message("Write it as year-month-day, such as 2026-10-24.")
        )
        raise problem.at("$.date") from error
    return load_format(name, day)
