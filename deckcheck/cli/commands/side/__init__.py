"""`deckcheck side`: the side planner."""

import click

from deckcheck.app.siding.guide import audit_plans
from deckcheck.app.siding.plans import plans_named, remove_plans, save_plan, side_for
from deckcheck.app.siding.verifying import verify_deck
from deckcheck.app.workspace import Workspace
from deckcheck.captions.side.plans import saved_in
from deckcheck.cli.commands.side.fifteen import build, opponents, wishes
from deckcheck.cli.commands.side.guide import guide, import_
from deckcheck.cli.commands.side.practice import drill, log
from deckcheck.cli.commands.side.shares import field_option, met_option, share_option, shares_from
from deckcheck.cli.commands.side.suggest import suggest
from deckcheck.cli.help import group
from deckcheck.cli.loading import open_deck, source_of
from deckcheck.cli.options import based_on_option, force_option, going_option, json_option, with_workspace
from deckcheck.cli.output import Exit, notes, say, show, show_json
from deckcheck.cli.saving import kind_option, save_deck
from deckcheck.cli.views.side import plans as views
from deckcheck.cli.waiting import wait_for_texts
from deckcheck.core.deck import Going
from deckcheck.core.message import Message, tr
from deckcheck.deckfiles.codes.document import to_document
from deckcheck.documents.siding import audit_json, verification_json

_TURN_ORDERS = {"first": [Going.FIRST], "second": [Going.SECOND], "both": list(Going)}
_deck_argument = click.argument("source", metavar="DECK")


@group
def side() -> None:
    """Plan what to side for each matchup and turn order.

    Plans live in a saved deck or in a deck document.
    """


for _command in (build, drill, guide, import_, log, opponents, suggest, wishes):
    side.add_command(_command)


@side.command()
@_deck_argument
@click.argument("matchup")
@click.option(
    "--going",
    type=click.Choice(_TURN_ORDERS, case_sensitive=False),
    required=True,
    help="Your turn order; both saves the same plan for each.",
)
@click.option("--out", "leaving", metavar='"2 NAME"', multiple=True, help="Side this out. May be repeated.")
@click.option("--in", "entering", metavar='"2 NAME"', multiple=True, help="Side this in. May be repeated.")
@click.option("--note", "text", metavar="TEXT", help="What to remember about the matchup.")
@based_on_option
@with_workspace
def plan(
    workspace: Workspace,
    source: str,
    matchup: str,
    going: str,
    leaving: tuple[str, ...],
    entering: tuple[str, ...],
    text: str | None,
    based_on: int | None,
) -> None:
    """Save a plan. A part of a card's name is enough.

    With no cards, the plan keeps the swaps that it has: a new one is "no change".

    \b
    deckcheck side plan swordsoul Labrynth --going second \\
        --out "3 veiler" --in "duster, 2 storm" --note "Keep Ash for Big Welcome"
    """
    opened = open_deck(workspace, source)
    swaps = (leaving, entering) if leaving or entering else None
    planned = save_plan(workspace, opened, matchup, _TURN_ORDERS[going], swaps, text, based_on)
    for review in planned.reviews:
        show(f"{views.review_text(review)}\n")
    say(saved_in(planned, opened.source))
    notes(planned.notes)


@side.command()
@_deck_argument
@click.argument("matchup")
@going_option(required=True)
@click.option(
    "--from",
    "from_going",
    type=click.Choice(Going, case_sensitive=False),
    help="The deck is already sided for this turn order, as between duels 2 and 3.",
)
@click.option("--from-matchup", metavar="MATCHUP", help="The deck is already sided for this other matchup.")
@click.option("-o", "--output", "out", metavar="OUT", help="Write the sided deck to this file, or to -.")
@kind_option
@force_option
@json_option
@with_workspace
def apply(
    workspace: Workspace,
    source: str,
    matchup: str,
    going: Going,
    from_going: Going | None,
    from_matchup: str | None,
    out: str | None,
    kind: str | None,
    force: bool,
    as_json: bool,
) -> None:
    """Show a plan's swap, and the way back. The deck itself is not changed.

    \b
    deckcheck side apply swordsoul Labrynth --going second -o duel2.ydk
    deckcheck side apply swordsoul Labrynth --going first --from second
    """
    if kind and out is None:
        out = "-"
    if as_json and out == "-":
        raise click.UsageError(tr("--json already prints the deck. Leave it out, or give -o a file."))
    sided = side_for(open_deck(workspace, source, quiet=True), matchup, going, from_matchup, from_going)
    if out is not None:
        save_deck(sided.opened, out, kind, force=force)
    notes(sided.notes)
    if as_json:
        show_json(to_document(sided.opened.deck))
    if as_json or out == "-":
        notes(sided.problems())
    else:
        show(views.sided_text(sided))


@side.command()
@click.argument("registered")
@click.argument("presented")
@json_option
@with_workspace
def verify(workspace: Workspace, registered: str, presented: str, as_json: bool) -> None:
    """Say whether the deck on the table is the registered one, legally sided.

    \b
    deckcheck side verify registered.ydk table.ydk
    """
    if registered == presented == "-":
        raise click.UsageError(tr("Only one of the two decks can come from standard input."))
    verification, said = verify_deck(
        workspace, open_deck(workspace, registered, quiet=True), source_of(presented)
    )
    notes(said)
    if as_json:
        show_json(verification_json(verification))
    else:
        show(views.verification_text(verification))
    if not verification.passes:
        raise click.exceptions.Exit(Exit.RULE_BROKEN)


@side.command("list")
@_deck_argument
@click.argument("matchup", required=False)
@with_workspace
def list_(workspace: Workspace, source: str, matchup: str | None) -> None:
    """Show a deck's plans, or those for one matchup."""
    deck = open_deck(workspace, source).deck
    if plans := plans_named(deck, matchup):
        show(views.plans_text(deck, plans))
    else:
        say(Message("{deck} has no plans yet. `deckcheck side plan` makes one.", deck=deck.name))


@side.command()
@_deck_argument
@click.argument("matchup")
@going_option()
@based_on_option
@with_workspace
def remove(
    workspace: Workspace, source: str, matchup: str, going: Going | None, based_on: int | None
) -> None:
    """Remove a matchup's plan for one turn order, or for both."""
    summary = remove_plans(workspace, open_deck(workspace, source), matchup, going, based_on)
    say(f"{summary.worded()}.")


@side.command()
@_deck_argument
@share_option
@field_option()
@met_option
@json_option
@with_workspace
def audit(
    workspace: Workspace,
    source: str,
    shares: tuple[str, ...],
    fields: tuple[str, ...],
    met: bool,
    as_json: bool,
) -> None:
    """Find stale, missing and costly plans, unused Side cards, and Main cards that mostly leave.

    \b
    deckcheck side audit swordsoul --share Labrynth=10 --share "Snake-Eye=45"
    """
    opened = open_deck(workspace, source)
    wait_for_texts(opened.catalog)
    found = audit_plans(opened, shares_from(workspace, opened, shares, fields, met=met))
    if as_json:
        show_json(audit_json(found))
    else:
        show(views.audit_text(found))
