"""`deckcheck odds`."""

from pathlib import Path

import click

from deckcheck.cli.effects import effects_option
from deckcheck.cli.loading import open_deck
from deckcheck.cli.options import going_option, json_option, with_workspace
from deckcheck.cli.output import note, show, show_json
from deckcheck.deck import Going
from deckcheck.duel.scripts import load_scripts
from deckcheck.odds.goals import find_goal
from deckcheck.odds.survey import survey
from deckcheck.reports.odds import odds_json, odds_text
from deckcheck.workspace import Workspace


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
@click.option("--draw-cards", is_flag=True, help="Let a hand that fails play one draw card.")
@effects_option
@json_option
@with_workspace
def odds(
    workspace: Workspace,
    source: str,
    goal_texts: tuple[str, ...],
    going: Going | None,
    draw_cards: bool,
    effect_files: tuple[Path, ...],
    as_json: bool,
) -> None:
    """The exact chance of opening each goal, going first and second.

    With no goal, the chance of opening each card, and the spread of monsters, Spells, Traps and tags.

    \b
    deckcheck odds mydeck --goal 'starter + extender'
    deckcheck odds mydeck --goal '"Sangan" and handtrap >= 2' --going second
    deckcheck odds mydeck --draw-cards --report odds.html
    """
    opened = open_deck(workspace, source)
    deck = opened.deck
    goals = [find_goal(deck, text) for text in goal_texts or deck.goals]
    if draw_cards and not goals:
        note("Note: draw cards are only played towards a goal. Add --goal.")
    played = dict.fromkeys([going] if going else Going, deck)
    scripts = load_scripts(effect_files) if draw_cards else None
    found = survey(deck, goals, opened.format.play, played, scripts=scripts)
    if as_json:
        show_json(odds_json(found))
    else:
        show(odds_text(found))
