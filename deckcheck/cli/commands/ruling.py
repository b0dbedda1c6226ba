"""`deckcheck ruling`."""

from pathlib import Path

import click

from deckcheck.app.playing.rulings import open_scenario, rule_on, scenario_named, shipped_scenarios
from deckcheck.app.workspace import Workspace
from deckcheck.cli.help import command
from deckcheck.cli.options import effects_option, json_option, with_workspace
from deckcheck.cli.output import Exit, show, show_json
from deckcheck.cli.views.ruling import ruling_text, scenarios_text
from deckcheck.core.message import tr
from deckcheck.documents.playing import ruling_json, scenarios_json


@command
@click.argument("name", metavar="SCENARIO", required=False)
@click.option("--list", "lists", is_flag=True, help="List the shipped scenarios.")
@click.option("--show", "shows", is_flag=True, help="Print the scenario's file, as a start for your own.")
@effects_option
@json_option
@with_workspace
def ruling(
    workspace: Workspace,
    name: str | None,
    lists: bool,
    shows: bool,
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
    if lists:
        _list(as_json=as_json)
        return
    if name is None:
        raise click.UsageError(
            tr("Name a scenario file, or a shipped scenario from `deckcheck ruling --list`.")
        )
    scenario = open_scenario(scenario_named(name))
    if shows:
        show_json(scenario.document)
        return
    ruled = rule_on(workspace, scenario, effect_files, day=click.get_current_context().params["day"])
    if as_json:
        show_json(ruling_json(ruled))
    else:
        show(ruling_text(ruled))
    if ruled.played.refusals:
        raise click.exceptions.Exit(Exit.RULE_BROKEN)


def _list(*, as_json: bool) -> None:
    if as_json:
        show_json(scenarios_json(shipped_scenarios()))
    else:
        show(scenarios_text(shipped_scenarios()))
