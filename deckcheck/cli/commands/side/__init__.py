"""`deckcheck side`: the side planner."""

from dataclasses import replace

import click

from deckcheck.app.workspace import Workspace
from deckcheck.cli.commands.side.guide import guide, import_
from deckcheck.cli.commands.side.suggest import suggest
from deckcheck.cli.editing import change_plans, store_plan
from deckcheck.cli.loading import open_deck
from deckcheck.cli.options import force_option, going_option, json_option, with_workspace
from deckcheck.cli.output import Exit, note, say, show, show_json
from deckcheck.cli.saving import kind_option, save_deck
from deckcheck.cli.views import siding as views
from deckcheck.cli.views.library import legality_change
from deckcheck.core.deck import Deck, Going, Plan, Section
from deckcheck.core.finding import Severity
from deckcheck.core.text import counted, listed
from deckcheck.deckfiles.codes.document import to_document
from deckcheck.odds.changes import broken_goals
from deckcheck.siding import swap
from deckcheck.siding.audit import Audit
from deckcheck.siding.guide import guide_of, odds_of, review
from deckcheck.siding.naming import DeckNames
from deckcheck.siding.plans import find_plan, no_such_plan, plans_for, title_of, without_plans
from deckcheck.siding.rules import apply_plan, in_play, section_of
from deckcheck.siding.shares import read_shares

_deck_argument = click.argument("source", metavar="DECK")


@click.group(commands=[guide, import_, suggest])
def side() -> None:
    """Plan what to side for each matchup and turn order.

    Plans live in a saved deck or in a deck document.
    """


@side.command()
@_deck_argument
@click.argument("matchup")
@going_option(required=True)
@click.option("--out", "leaving", metavar='"2 NAME"', multiple=True, help="Side this out. May be repeated.")
@click.option("--in", "entering", metavar='"2 NAME"', multiple=True, help="Side this in. May be repeated.")
@click.option("--note", "text", metavar="TEXT", help="What to remember about the matchup.")
@with_workspace
def plan(
    workspace: Workspace,
    source: str,
    matchup: str,
    going: Going,
    leaving: tuple[str, ...],
    entering: tuple[str, ...],
    text: str | None,
) -> None:
    """Save a plan. A part of a card's name is enough.

    With no cards, the plan keeps the swaps that it has: a new one is "no change".

    \b
    deckcheck side plan swordsoul Labrynth --going second \\
        --out "3 veiler" --in "1 duster" --in "2 storm" --note "Keep Ash for Big Welcome"
    """
    opened = open_deck(workspace, source)
    deck, names = opened.deck, DeckNames(opened.deck, opened.catalog)
    cards_out, cards_in = (
        names.copies(leaving, in_play(deck)),
        names.copies(entering, deck.copies(Section.SIDE)),
    )
    wanted = Plan(matchup, going, cards_out, cards_in, text or "")
    former = plans_for(deck, matchup, going)
    if former and not (leaving or entering):
        wanted = replace(former[0], note=wanted.note)
    saved = store_plan(workspace, opened, wanted, keep_note=text is None)
    changes = review(deck, saved, opened.format.play).changes
    show(
        views.plan_text(str(title_of(saved)), swap.Swap(saved.cards_out, saved.cards_in), saved.note, changes)
    )
    show()
    say(f"Saved in {opened.source}{', in place of the former plan' if former else ''}.")
    _note_doubts(deck, saved)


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
        raise click.UsageError("--json already prints the deck. Leave it out, or give -o a file.")
    opened = open_deck(workspace, source, quiet=True)
    registered = current = opened.deck
    chosen = find_plan(registered, matchup, going)
    sided = replace(opened, deck=apply_plan(registered, chosen))
    title = str(title_of(chosen))
    if from_going or from_matchup:
        former = find_plan(registered, from_matchup or matchup, from_going or going)
        current, title = apply_plan(registered, former), f"{title} (from {title_of(former)})"
    if out is not None:
        save_deck(sided, out, kind, force=force)
    _note_doubts(registered, chosen)
    if as_json:
        show_json(to_document(sided.deck))
    if as_json or out == "-":
        for finding in sided.findings():
            if finding.severity is not Severity.WARNING:
                note(f"Note: {finding.message}")
        return
    changes = odds_of(current, sided.deck, chosen, opened.format.play)
    show(views.plan_text(title, swap.swap_between(current, sided.deck), chosen.note, changes))
    show(f"\n{views.way_back_text(swap.swap_between(sided.deck, registered))}")
    show(f"\nSided deck: {legality_change(None, sided.result())}")


def _note_doubts(deck: Deck, chosen: Plan) -> None:
    if unknown := [card for card in chosen.cards_in if section_of(deck, card) is None]:
        note(f"Note: the catalog cannot tell whether {listed(unknown)} go in the Main or the Extra Deck.")
    for problem in broken_goals(deck):
        note(f"Note: {problem}")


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
        raise click.UsageError("Only one of the two decks can come from standard input.")
    listed_deck = open_deck(workspace, registered)
    same_rules = workspace.in_format(listed_deck.format.id)
    shown = open_deck(same_rules, presented, quiet=True).deck
    for finding in shown.notes:
        note(f"Note: {finding.message}")
    verification = swap.verify(listed_deck.deck, shown)
    if as_json:
        show_json(views.verification_json(verification))
    else:
        show(views.verification_text(verification))
    if unknown := [card for card in verification.unregistered if not card.is_known]:
        note(f"Note: the catalog does not know {listed(unknown)}. Rule out a slip before you give a penalty.")
    if not verification.passes:
        raise click.exceptions.Exit(Exit.RULE_BROKEN)


@side.command("list")
@_deck_argument
@click.argument("matchup", required=False)
@with_workspace
def list_(workspace: Workspace, source: str, matchup: str | None) -> None:
    """Show a deck's plans, or those for one matchup."""
    deck = open_deck(workspace, source).deck
    plans = deck.plans if matchup is None else plans_for(deck, matchup)
    if plans:
        show(views.plans_text(deck, plans))
    elif matchup is None:
        say(f"{deck.name} has no plans yet. `deckcheck side plan` makes one.")
    else:
        raise no_such_plan(deck, matchup, None)


@side.command()
@_deck_argument
@click.argument("matchup")
@going_option()
@with_workspace
def remove(workspace: Workspace, source: str, matchup: str, going: Going | None) -> None:
    """Remove a matchup's plan for one turn order, or for both."""
    opened = open_deck(workspace, source)
    leaving = plans_for(opened.deck, matchup, going)
    if not leaving:
        raise no_such_plan(opened.deck, matchup, going)
    orders = listed(sorted({each.going for each in leaving}))
    summary = f"Removed {counted(len(leaving), 'plan')} for {leaving[0].matchup}, going {orders}"
    change_plans(workspace, opened, lambda deck: without_plans(deck, matchup, going), summary)
    say(f"{summary}.")


@side.command()
@_deck_argument
@click.option(
    "--share",
    "shares",
    metavar="MATCHUP=PERCENT",
    multiple=True,
    help="Its share of the field. May be repeated.",
)
@json_option
@with_workspace
def audit(workspace: Workspace, source: str, shares: tuple[str, ...], as_json: bool) -> None:
    """Find stale, missing and costly plans, unused Side cards, and Main cards that mostly leave.

    \b
    deckcheck side audit swordsoul --share Labrynth=10 --share "Snake-Eye=45"
    """
    opened = open_deck(workspace, source)
    found = Audit(guide_of(opened.deck, opened.format.play), read_shares(shares))
    if as_json:
        show_json(views.audit_json(found))
    else:
        show(views.audit_text(found))
