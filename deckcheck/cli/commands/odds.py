"""`deckcheck odds`."""

from pathlib import Path

import click

from deckcheck.app.odds import needs_texts, survey_odds
from deckcheck.app.workspace import Workspace
from deckcheck.cli.help import command
from deckcheck.cli.loading import open_deck
from deckcheck.cli.options import effects_option, force_option, going_option, json_option, with_workspace
from deckcheck.cli.output import notes, show, show_json
from deckcheck.cli.output_file import file_option, writer
from deckcheck.cli.views.odds import odds_text
from deckcheck.cli.waiting import wait_for_texts
from deckcheck.core.deck import Going
from deckcheck.documents.odds import odds_json
from deckcheck.exports.odds import REPORTS


@command
@click.argument("source", metavar="DECK")
@click.option(
    "--goal",
    "goal_texts",
    metavar="GOAL",
    multiple=True,
    help="A saved goal's name, or a goal. May be repeated.  [default: the deck's saved goals]",
)
@going_option()
@click.option("--vs", "matchup", metavar="MATCHUP", help="Compare with the deck as sided for this matchup.")
@click.option("--draw-cards", is_flag=True, help="Let a hand that fails play one draw card.")
@click.option("--overview", is_flag=True, help="Show roles and key cards even when there are goals.")
@effects_option
@file_option("--report", endings=REPORTS)
@force_option
@json_option
@with_workspace
def odds(
    workspace: Workspace,
    source: str,
    goal_texts: tuple[str, ...],
    going: Going | None,
    matchup: str | None,
    draw_cards: bool,
    overview: bool,
    effect_files: tuple[Path, ...],
    report: Path | None,
    force: bool,
    as_json: bool,
) -> None:
    """The exact chance of opening each goal, going first and going second.

    With no goal: hand traps, searchers, each key card with and without its searchers, repeated once-a-turn
    cards, and the chance of opening each card.

    \b
    deckcheck odds mydeck --goal 'starter + extender'
    deckcheck odds mydeck --goal 'reach("Swordsoul of Mo Ye") + handtrap'
    deckcheck odds mydeck --goal '"Sangan" and handtrap >= 2' --going second
    deckcheck odds mydeck --draw-cards --report odds.html
    """
    write_report = writer(report, REPORTS, force=force)
    opened = open_deck(workspace, source)
    if overview or needs_texts(opened, goal_texts):
        wait_for_texts(opened.catalog)
    survey, said = survey_odds(
        opened,
        goal_texts,
        going,
        matchup,
        draw_cards=draw_cards,
        effect_files=effect_files,
        overview=overview,
    )
    notes(said)
    write_report(survey)
    if as_json:
        show_json(odds_json(survey))
    else:
        show(odds_text(survey))
