"""`deckcheck odds`."""

from pathlib import Path

import click

from deckcheck.app.workspace import Workspace
from deckcheck.cli.loading import open_deck
from deckcheck.cli.options import effects_option, force_option, going_option, json_option, with_workspace
from deckcheck.cli.output import note, show, show_json
from deckcheck.cli.output_file import file_option, writer
from deckcheck.cli.views.odds import odds_json, odds_text
from deckcheck.core.deck import Deck, Going
from deckcheck.duel.scripts import load_scripts
from deckcheck.exports.odds import REPORTS
from deckcheck.odds.goals import find_goal
from deckcheck.odds.survey import survey
from deckcheck.siding import sided
from deckcheck.siding.plans import no_such_plan, plans_for


@click.command()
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
    effect_files: tuple[Path, ...],
    report: Path | None,
    force: bool,
    as_json: bool,
) -> None:
    """The exact chance of opening each goal, going first and second.

    With no goal, the chance of opening each card, and the spread of monsters, Spells, Traps and tags.

    \b
    deckcheck odds mydeck --goal 'starter + extender'
    deckcheck odds mydeck --goal '"Sangan" and handtrap >= 2' --going second
    deckcheck odds mydeck --draw-cards --report odds.html
    """
    write_report = writer(report, REPORTS, force=force)
    opened = open_deck(workspace, source)
    deck = opened.deck
    goals = [find_goal(deck, text) for text in goal_texts or deck.goals]
    if draw_cards and not goals:
        note("Note: draw cards are only played towards a goal. Add --goal.")
    scripts = load_scripts(effect_files) if draw_cards else None
    found = survey(
        deck, goals, opened.format.play, _played(deck, matchup, going), matchup=matchup, scripts=scripts
    )
    write_report(found)
    if as_json:
        show_json(odds_json(found))
    else:
        show(odds_text(found))


def _played(deck: Deck, matchup: str | None, going: Going | None) -> dict[Going, Deck]:
    """The deck that is dealt from, for each turn order to look at."""
    goings = [going] if going else list(Going)
    if matchup is None:
        return dict.fromkeys(goings, deck)
    planned = [each for each in goings if plans_for(deck, matchup, each)]
    if not planned:
        raise no_such_plan(deck, matchup, going)
    for each in set(goings) - set(planned):
        note(f"Note: there is no plan for {matchup} going {each}.")
    return {each: sided(deck, matchup, each) for each in planned}
