"""Opening a DECK argument, for every command but `check`."""

from deckcheck.app.workspace import OpenDeck, Workspace
from deckcheck.cli.output import note
from deckcheck.core.errors import InputError
from deckcheck.core.finding import Severity


def open_deck(workspace: Workspace, source: str, *, quiet: bool = False) -> OpenDeck:
    """The deck, even an illegal one: its problems go to standard error. An unread line stops the command."""
    opened = workspace.open(source)
    findings = opened.findings() if opened.deck.doubts or not quiet else opened.deck.notes
    if unread := [str(finding.message) for finding in findings if finding.code == "unread-line"]:
        raise InputError("\n".join([f"{opened.source} cannot be read whole.", *unread]))
    if not quiet:
        for finding in findings:
            if finding.severity is not Severity.WARNING or finding in opened.deck.notes:
                note(f"Note: {finding.message}")
    return opened
