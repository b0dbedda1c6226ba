"""Writing a deck to an OUT argument."""

from collections.abc import Mapping
from pathlib import Path

import click

from deckcheck.app.workspace import OpenDeck
from deckcheck.cli.output import note, show_file
from deckcheck.cli.output_file import refuse_own_input
from deckcheck.core.errors import InputError
from deckcheck.core.files import write_file
from deckcheck.core.text import listed
from deckcheck.exports.decks import KINDS, Export, export

_KINDS = (*KINDS, "pdf")
_BINARY = ("xlsx", "pdf")

kind_option = click.option(
    "--to",
    "kind",
    type=click.Choice(_KINDS, case_sensitive=False),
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
    """`out` is a file, or `-` for standard output. `entrant` gives the fields of a PDF's `Entrant`."""
    kind = kind or _kind_of(str(out))
    if str(out) == "-" and kind in _BINARY:
        raise InputError(f"A .{kind} cannot be printed. Give a file name, such as deck.{kind}.")
    if kind == "pdf":
        from deckcheck.exports.registration import Entrant, registration_pdf

        data, notes = Export(registration_pdf(opened.deck, opened.format.name, Entrant(**entrant or {})), [])
    else:
        data, notes = export(opened, kind)
    if str(out) == "-":
        show_file(data)
    else:
        if kind == "pdf" or not is_whole:  # Otherwise the file is the same deck, written again.
            refuse_own_input(Path(out))
        write_file(Path(out), data, force=force)
        note(f"Wrote {out}.")
    for line in notes:
        note(f"Note: {line}")


def _kind_of(out: str) -> str:
    kind = Path(out).suffix.lower().removeprefix(".")
    if kind not in _KINDS:
        raise InputError(f"{out}: which kind of file? Add --to {listed(_KINDS, 'or')}.")
    return kind
