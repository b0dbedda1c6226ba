"""`deckcheck side suggest`."""

import click

from deckcheck.app.naming import card_among
from deckcheck.app.workspace import OpenDeck, Workspace
from deckcheck.cli.editing import store_plan
from deckcheck.cli.loading import open_deck
from deckcheck.cli.options import going_option, json_option, with_workspace
from deckcheck.cli.output import note, say, show, show_json
from deckcheck.core.card import Card
from deckcheck.core.deck import Going, Plan
from deckcheck.core.errors import InputError
from deckcheck.core.text import counted, did_you_mean, listed
from deckcheck.odds.counting import hand_size_of
from deckcheck.odds.goals import Terms, find_goal
from deckcheck.siding.plans import plans_for


@click.command()
@click.argument("source", metavar="DECK")
@click.option("--goal", "goal_text", metavar="GOAL", required=True, help="A saved goal's name, or a goal.")
@going_option(required=True)
@click.option(
    "--max-swaps",
    metavar="N",
    type=click.IntRange(min=0),
    default=3,
    show_default=True,
    help="The most cards to side in.",
)
@click.option("--keep", metavar="CARD_OR_TAG", multiple=True, help="Never side this out. May be repeated.")
@click.option("--save", "matchup", metavar="MATCHUP", help="Store the best plan for this matchup.")
@click.option("--pick", metavar="N", type=click.IntRange(min=1), help="With --save, store plan N instead.")
@json_option
@with_workspace
def suggest(
    workspace: Workspace,
    source: str,
    goal_text: str,
    going: Going,
    max_swaps: int,
    keep: tuple[str, ...],
    matchup: str | None,
    pick: int | None,
    as_json: bool,
) -> None:
    """Find the swaps that give a goal its best chance.

    \b
    deckcheck side suggest mydeck --going second --max-swaps 6 --keep engine \\
        --goal 'starter and not dead and (handtrap or breaker)'
    """
    # These load numpy, which the other `side` commands do without.
    from deckcheck.cli.views.suggestions import advice_json, advice_text, saved_text
    from deckcheck.siding.suggest import suggest_plans

    if pick and matchup is None:
        raise click.UsageError("--pick chooses the plan to store. Add --save MATCHUP.")
    opened = open_deck(workspace, source)
    deck = opened.deck
    goal = find_goal(deck, goal_text)
    kept = {card for text in keep for card in _kept(opened, text)}
    advice = suggest_plans(deck, goal, hand_size_of(deck, opened.format.play, going), max_swaps, kept)
    outcome = None if matchup is None else "No plan was saved, since none helps."
    if matchup is not None and advice.suggestions:
        plans = [Plan(matchup, going, each.cards_out, each.cards_in) for each in advice.suggestions]
        saved = store_plan(workspace, opened, _picked(plans, pick or 1))
        replaced = [old for old in plans_for(deck, matchup, going) if old != saved]
        outcome = saved_text(pick or 1, saved, replaced)
    if as_json:
        show_json(advice_json(advice))
    else:
        show(advice_text(advice, goal, going))
    if outcome:
        (note if as_json else say)(outcome)


def _kept(opened: OpenDeck, text: str) -> frozenset[Card]:
    terms = Terms(opened.deck)
    try:
        exact = terms.tagged(text) | terms.named(text)
        return exact or frozenset([card_among(opened.deck.copies(), text, opened.catalog)])
    except InputError as error:
        tags = did_you_mean(text, terms.tags) or f" Its tags: {listed(terms.tags) or 'none'}."
        raise InputError(f"--keep: {error}\nIt has no such tag either.{tags}") from error


def _picked(plans: list[Plan], number: int) -> Plan:
    if number > len(plans):
        raise InputError(
            f"--pick {number}: the search gives {counted(len(plans), 'plan')}. Nothing was saved."
        )
    return plans[number - 1]
