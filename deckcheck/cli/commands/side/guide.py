"""`deckcheck side guide`, and `side import`, which reads its workbook back."""

from collections.abc import Callable
from functools import partial
from pathlib import Path

import click

from deckcheck.app.siding.guide import import_plans, siding_guide
from deckcheck.app.siding.sketching import with_some_goals
from deckcheck.app.sources import File
from deckcheck.app.workspace import Workspace
from deckcheck.captions.side.guide import matrix_of
from deckcheck.captions.side.plans import import_report
from deckcheck.cli.help import Translated, command
from deckcheck.cli.loading import open_deck
from deckcheck.cli.options import based_on_option, force_option, with_workspace
from deckcheck.cli.output import notes, say, show
from deckcheck.cli.output_file import file_option, writer
from deckcheck.cli.views.side.guide import guide_text
from deckcheck.core.errors import InputError
from deckcheck.core.message import Message, tr
from deckcheck.core.phrases import either
from deckcheck.exports.side import pocket as pocket_guide
from deckcheck.exports.side.guide import WRITERS
from deckcheck.siding.guide import Guide


@command
@click.argument("source", metavar="DECK")
@file_option("-o", "--output", "out", endings=WRITERS)
@click.option(
    "--pocket",
    is_flag=True,
    help="In large type: an .html page, a .pdf of sleeve-sized cards, or a .png a matchup.",
)
@force_option
@with_workspace
def guide(workspace: Workspace, source: str, out: Path | None, pocket: bool, force: bool) -> None:
    """Show every plan at once, as cards by matchups.

    \b
    deckcheck side guide swordsoul -o guide.pdf
    deckcheck side guide swordsoul -o plans.xlsx
    deckcheck side guide swordsoul --pocket -o pocket.html
    """
    write = _pocket_writer(out, force=force) if pocket else writer(out, WRITERS, force=force)
    opened = open_deck(workspace, source)
    found, said = siding_guide(with_some_goals(opened) if pocket else opened)
    notes(said)
    no_plans = Message(
        "{deck} has no plans yet. Use `deckcheck side plan`, or fill in the guide's .xlsx.",
        deck=found.deck.name,
    )
    if out is None and found.reviews:
        show(guide_text(matrix_of(found)))
    elif out is None:
        say(no_plans)
    elif found.reviews or out.suffix.lower() == ".xlsx":
        write(found)
    else:
        raise InputError(no_plans)


def _pocket_writer(out: Path | None, *, force: bool) -> Callable[[Guide], None]:
    if out is None:
        raise click.UsageError(tr("Name the file to write: -o pocket.html."))
    if out.suffix.lower() in pocket_guide.WRITERS:
        return writer(out, pocket_guide.WRITERS, force=force)
    if out.suffix.lower() != ".png":
        endings = either([*pocket_guide.WRITERS, ".png"])
        raise InputError(Message("end the name with {endings}.", endings=endings)).at(out)

    def write_pictures(found: Guide) -> None:
        writers = [
            writer(
                out.with_stem(f"{out.stem}-{stem}"),
                {".png": partial(pocket_guide.pocket_picture, matchup=matchup)},
                force=force,
            )
            for matchup, stem in pocket_guide.picture_stems(found).items()
        ]
        for write in writers:
            write(found)

    return write_pictures


@click.command("import", cls=Translated)
@click.argument("source", metavar="DECK")
@click.argument("workbook", type=click.Path(readable=False))
@click.option("--replace", "replaces", is_flag=True, help="Remove the plans that the workbook does not have.")
@based_on_option
@with_workspace
def import_(workspace: Workspace, source: str, workbook: str, replaces: bool, based_on: int | None) -> None:
    """Take back the plans edited in a guide's workbook. If one breaks the rules, none is saved.

    \b
    deckcheck side import swordsoul plans.xlsx
    """
    opened = open_deck(workspace, source)
    imported = import_plans(workspace, opened, File(workbook), replaces=replaces, based_on=based_on)
    for line in import_report(imported, workbook, replaces=replaces):
        say(line)
