"""Opening a DECK argument."""

from deckcheck.app.opening import brief_notes, open_whole
from deckcheck.app.sources import Source, source_named, standard_input
from deckcheck.app.workspace import OpenDeck, Workspace
from deckcheck.cli.output import notes


def source_of(argument: str) -> Source:
    return standard_input() if argument == "-" else source_named(argument)


def open_deck(workspace: Workspace, argument: str, *, quiet: bool = False) -> OpenDeck:
    """An illegal deck gets a line on standard error. An unread line stops the command."""
    opened = open_whole(workspace, source_of(argument))
    if not quiet:
        notes(brief_notes(opened))
    return opened
