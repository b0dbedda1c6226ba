"""`deckcheck side guide`, and `side import`, which reads its workbook back."""

from dataclasses import replace
from pathlib import Path

import click

from deckcheck.app.workspace import OpenDeck, Workspace
from deckcheck.cli.editing import change_plans
from deckcheck.cli.loading import open_deck
from deckcheck.cli.options import force_option, with_workspace
from deckcheck.cli.output import note, say, show
from deckcheck.cli.output_file import file_option, writer
from deckcheck.cli.views.side_guide import guide_text, matrix_of
from deckcheck.core import files, limits
from deckcheck.core.deck import Deck, Plan
from deckcheck.core.errors import InputError
from deckcheck.core.text import printable
from deckcheck.deckfiles import kinds
from deckcheck.deckfiles.resolve import Resolver
from deckcheck.deckfiles.sheets.plans import read_plans
from deckcheck.exports.side_guide import WRITERS
from deckcheck.odds.changes import broken_goals
from deckcheck.siding.guide import guide_of
from deckcheck.siding.plans import key_of, repeated, title_of, with_plans
from deckcheck.siding.rules import problems_of


@click.command()
@click.argument("source", metavar="DECK")
@file_option("-o", "--output", "out", endings=WRITERS)
@force_option
@with_workspace
def guide(workspace: Workspace, source: str, out: Path | None, force: bool) -> None:
    """Show every plan at once, as cards by matchups.

    \b
    deckcheck side guide swordsoul -o guide.pdf
    deckcheck side guide swordsoul -o plans.xlsx
    """
    write = writer(out, WRITERS, force=force)
    opened = open_deck(workspace, source)
    deck = opened.deck
    for problem in broken_goals(deck):
        note(f"Note: {problem}")
    no_plans = f"{deck.name} has no plans yet. Use `deckcheck side plan`, or fill in the guide's .xlsx."
    found = guide_of(deck, opened.format.play)
    if out is None:
        show(guide_text(matrix_of(found)) if deck.plans else printable(no_plans))
    elif deck.plans or out.suffix.lower() == ".xlsx":
        write(found)
    else:
        raise InputError(no_plans)


@click.command("import")
@click.argument("source", metavar="DECK")
@click.argument("workbook", type=click.Path(readable=False))
@click.option("--replace", "replaces", is_flag=True, help="Remove the plans that the workbook does not have.")
@with_workspace
def import_(workspace: Workspace, source: str, workbook: str, replaces: bool) -> None:
    """Take back the plans edited in a guide's workbook. If one breaks the rules, none is saved.

    \b
    deckcheck side import swordsoul plans.xlsx
    """
    opened = open_deck(workspace, source)
    plans = _plans_in(workbook, opened)

    def change(deck: Deck) -> Deck:
        edited = [plan for plan in plans if plan not in deck.plans]
        if problems := [f"{title_of(plan)}: {each}" for plan in edited for each in problems_of(deck, plan)]:
            raise InputError(
                "\n  ".join([f"{workbook} breaks the siding rules. Nothing was saved.", *problems])
            )
        return replace(deck, plans=plans) if replaces else with_plans(deck, plans)

    change_plans(workspace, opened, change, f"Imported the plans of {Path(workbook).name}")
    before = {key_of(plan): plan for plan in opened.deck.plans}
    if not (edited := [plan for plan in plans if plan != before.get(key_of(plan))]):
        say(f"No plan in {workbook} differs from the deck's.")
    for plan in edited:
        say(f"{'Changed' if key_of(plan) in before else 'Added'} the plan for {title_of(plan)}.")
    for plan in (before[key] for key in before if key not in set(map(key_of, plans))):
        kept = f"Kept the plan for {title_of(plan)}, which the workbook lacks. --replace would remove it."
        say(f"Removed the plan for {title_of(plan)}." if replaces else kept)


def _plans_in(workbook: str, opened: OpenDeck) -> tuple[Plan, ...]:
    data = files.read_bytes(workbook, limits.SPREADSHEET)
    try:
        written = read_plans([page.shown(with_hidden=True) for page in kinds.load(data).pages])
    except InputError as error:
        raise InputError(f"{workbook}: {error}") from error
    if written is None:
        raise InputError(
            f"{workbook}: it has no Plans sheet, with Matchup in cell A1 and Going in A2. "
            "Start from `deckcheck side guide DECK -o plans.xlsx`."
        )
    plans = Resolver(opened.catalog).plans(written, opened.deck.copies())
    if twice := repeated(plans):
        raise InputError(f"{workbook}: there are two plans for {title_of(twice[0])}. Keep one.")
    return plans
