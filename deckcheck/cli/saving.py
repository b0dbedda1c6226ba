"""Writing a deck to an OUT argument."""

from collections.abc import Mapping
from pathlib import Path

import click

from deckcheck.app.exporting import OutputKind, Registrant, export, with_english_names
from deckcheck.app.sources import File
from deckcheck.app.workspace import OpenDeck
from deckcheck.cli.language import asked_language
from deckcheck.cli.output import note, notes, show_file
from deckcheck.cli.output_file import refuse_own_input
from deckcheck.core.errors import InputError
from deckcheck.core.files import write_file
from deckcheck.core.message import Message
from deckcheck.core.phrases import either
from deckcheck.exports.decks import KINDS, registration

kind_option = click.option(
    "--to",
    "kind",
    type=click.Choice(tuple(KINDS), case_sensitive=False),
    help="The kind of file to write.  [default: by the ending of OUT]",
)


def save_deck(
    opened: OpenDeck,
    out: str | Path,
    kind: str | None = None,
    *,
    force: bool,
    is_whole: bool = False,
    entrant: Mapping[str, str] | None = None,
) -> None:
    """`out` is a file, or `-` for standard output.

    `entrant` gives the fields of a PDF's `Registrant`, and its `form`.
    """
    chosen = file_kind(kind or Path(out).suffix.lower().removeprefix("."), out, entrant)
    if str(out) == "-" and not chosen.is_text:
        raise InputError(
            Message("A .{ending} cannot be printed.", ending=chosen.ending),
            Message("Give a file name, such as deck.{ending}.", ending=chosen.ending),
        )
    in_english = chosen.is_for_programs and not asked_language()
    data, losses = export(with_english_names(opened) if in_english else opened, chosen)
    if str(out) == "-":
        show_file(data)
    else:
        if not (is_whole and chosen.is_deck):  # Otherwise the file is the same deck, written again.
            refuse_own_input(Path(out))
        write_file(Path(out), data, force=force)
        note(Message("Wrote {path}.", path=out))
    notes(losses)


def file_kind(name: str | None, out: str | Path, entrant: Mapping[str, str] | None = None) -> OutputKind:
    if name not in KINDS:
        raise InputError(
            Message("which kind of file?"), Message("Add --to {kinds}.", kinds=either(KINDS))
        ).at(out)
    head = dict(entrant or {})
    form = head.pop("form", "")
    if form and name != "pdf":
        raise InputError(Message("a form can only become a PDF."), Message("End the name with .pdf.")).at(out)
    return registration(Registrant(**head), File(form) if form else None) if name == "pdf" else KINDS[name]
