"""`deckcheck ruling`."""

import json
from datetime import date
from pathlib import Path
from typing import Any

import click

from deckcheck.catalog import NoCatalog, open_catalog
from deckcheck.cli.games import ENGINES, game_of
from deckcheck.cli.help import command
from deckcheck.cli.options import (
    date_option,
    effects_option,
    format_option,
    json_option,
    lang_option,
    region_option,
)
from deckcheck.cli.output import Exit, show, show_json
from deckcheck.cli.tables import table
from deckcheck.cli.views.ruling import ruling_json, ruling_text
from deckcheck.core import files, limits
from deckcheck.core.errors import InputError
from deckcheck.core.schema import parse_json
from deckcheck.core.text import did_you_mean, listed, quoted
from deckcheck.legality.banlist import Region
from deckcheck.legality.formats import DEFAULT_FORMAT, Format, load_format


@command
@click.argument("name", metavar="SCENARIO", required=False)
@click.option("--list", "lists", is_flag=True, help="List the shipped scenarios.")
@click.option("--show", "shows", is_flag=True, help="Print the scenario's file, as a start for your own.")
@format_option
@date_option
@region_option
@lang_option
@effects_option
@json_option
def ruling(
    name: str | None,
    lists: bool,
    shows: bool,
    format_name: str | None,
    day: date | None,
    region: Region | None,
    lang: str,
    effect_files: tuple[Path, ...],
    as_json: bool,
) -> None:
    """Play a written position, and explain each step or refusal.

    SCENARIO is a file, or the name or number of a shipped one. -f and --date replace the scenario's own.
    The exit code is 1 if an action is refused.

    \b
    deckcheck ruling --list
    deckcheck ruling 16
    deckcheck ruling 16 --show > mine.json
    """
    del region  # No list bears on a ruling.
    if lists:
        _list(as_json=as_json)
        return
    if name is None:
        raise click.UsageError("Name a scenario file, or a shipped scenario from `deckcheck ruling --list`.")
    path = _find(name)
    data = files.read_bytes(path, limits.RULES_FILE)
    try:
        document = parse_json(files.decode(data))
        if shows:
            show_json(document)
            return
        rules = _rules(document, path, format_name, day)
        catalog = open_catalog(files.home(), lang) if rules.cards == "catalog" else NoCatalog()
        ruled = game_of(rules.play.engine).ruling(document, rules, catalog, effect_files)
    except InputError as error:
        raise InputError(f"{name}: {error}") from error
    title = document.get("title", path.stem)
    if as_json:
        show_json(ruling_json(title, rules, ruled))
    else:
        show(ruling_text(title, rules, ruled))
    if ruled.refusals:
        raise click.exceptions.Exit(Exit.RULE_BROKEN)


def _shipped() -> dict[str, Path]:
    return {
        path.stem: path for engine in ENGINES for path in sorted(game_of(engine).scenarios.glob("*.json"))
    }


def _list(*, as_json: bool) -> None:
    titles = {name: json.loads(path.read_bytes())["title"] for name, path in _shipped().items()}
    if as_json:
        show_json(
            {"version": 1, "scenarios": [{"name": name, "title": title} for name, title in titles.items()]}
        )
    else:
        show(table(["Scenario", "Question"], titles.items()))


def _find(name: str) -> Path:
    if files.is_file(name):
        return Path(name)
    shipped = _shipped()
    start = name.lower().removesuffix(".json")
    start = f"0{start}" if len(start.rstrip("ab")) == 1 else start
    found = [start] if start in shipped else [each for each in shipped if start and each.startswith(start)]
    if len(found) == 1:
        return shipped[found[0]]
    if found:
        raise InputError(f"{quoted(name)} could be {listed(found, 'or')}. Give more of the name.")
    advice = did_you_mean(name, shipped) or " `deckcheck ruling --list` lists the shipped ones."
    raise InputError(f"There is no scenario file {quoted(name)}.{advice}")


def _rules(document: Any, path: Path, format_name: str | None, day: date | None) -> Format:
    """The format decides which engine, and so which schema, reads the rest."""
    written = document if isinstance(document, dict) else {}
    own = str(written.get("format", DEFAULT_FORMAT))
    own = str(path.parent / own) if own.lower().endswith(".json") else own
    try:
        day = day or (date.fromisoformat(written["date"]) if "date" in written else date.today())
    except (TypeError, ValueError) as error:
        raise InputError("$.date: not a day. Write it as year-month-day, such as 2026-10-24.") from error
    return load_format(format_name or own, day)
