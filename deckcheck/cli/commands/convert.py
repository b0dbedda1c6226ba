from collections.abc import Mapping
from datetime import date
from pathlib import Path

import click

from deckcheck.app.exporting import convert_folder
from deckcheck.app.opening import every_note, open_whole
from deckcheck.app.sources import Entered, Folder
from deckcheck.app.workspace import Workspace
from deckcheck.cli.help import command
from deckcheck.cli.loading import source_of
from deckcheck.cli.options import DECK, for_programs, force_option, with_workspace
from deckcheck.cli.output import Exit, note, note_error, notes
from deckcheck.cli.saving import file_kind, kind_option, save_deck
from deckcheck.core.errors import InputError
from deckcheck.core.message import Message
from deckcheck.exports.decks import KINDS


@command
@click.argument("deck", type=DECK)
@click.argument("out", type=click.Path(readable=False, allow_dash=True))
@kind_option
@click.option("--player", default="", metavar="NAME", help="The player's name, on a PDF.")
@click.option("--id", "player_id", default="", metavar="ID", help="The player's id, on a PDF.")
@click.option("--event", default="", metavar="NAME", help="The event's name, on a PDF.")
@click.option(
    "--form",
    default="",
    type=click.Path(readable=False),
    metavar="FILE",
    help="Your copy of Konami's form, to fill in.",
)
@with_workspace
@force_option
def convert(workspace: Workspace, deck: str, out: str, kind: str | None, force: bool, **entrant: str) -> None:
    """Write a deck as another kind of file, or as a PDF to hand in.

    If DECK is a folder, each list in it is written to the folder OUT.

    \b
    deckcheck convert my.ydk my.xlsx
    deckcheck convert my.xlsx - --to ydke
    deckcheck convert my.ydk list.pdf --player "Player 1" --id 0123456789 --date 2026-10-24
    deckcheck convert my.ydk my.png
    deckcheck convert my.ydk list.pdf --form KDE_DeckList.pdf --player "Alex Martin"
    deckcheck convert lists converted --to ydk
    """
    # Without --date, the sheet's date is left for the player to write.
    day: date | None = click.get_current_context().params["day"]
    entrant["day"] = str(day or "")
    source = source_of(deck)
    if isinstance(source, Folder) and not _is_one_file(out):
        _convert_each(workspace, source, Path(out), kind, entrant, force=force)
        return
    if out != "-" and Path(out).is_dir():
        raise InputError(Message("it is a folder."), Message("Name the file to write.")).at(out)
    opened = open_whole(workspace, source)
    notes(every_note(opened))
    if isinstance(source, Entered):
        from deckcheck.app.desk.table import registrant_of

        known = registrant_of(workspace, source.event, source.player)._asdict()
        entrant = {key: given or known.get(key, "") for key, given in entrant.items()}
    save_deck(opened, out, kind, force=force, is_whole=True, entrant=entrant)


def _is_one_file(out: str) -> bool:
    """Then DECK is one deck: a saved one may bear the name of a folder."""
    return out == "-" or (Path(out).suffix.lower().removeprefix(".") in KINDS and not Path(out).is_dir())


def _convert_each(
    workspace: Workspace,
    folder: Folder,
    out: Path,
    kind: str | None,
    entrant: Mapping[str, str],
    *,
    force: bool,
) -> None:
    chosen = file_kind(kind, out, entrant)
    workspace = for_programs(workspace) if chosen.is_for_programs else workspace
    failed = False
    for outcome in convert_folder(workspace, folder, out, chosen, force=force):
        if isinstance(outcome, InputError):
            note_error(outcome.message)
            failed = True
        else:
            note(Message("Wrote {path}.", path=outcome.path))
            notes(outcome.notes)
    if failed:
        raise click.exceptions.Exit(Exit.BAD_INPUT)
