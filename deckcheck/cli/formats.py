from datetime import date

import click

from deckcheck.cli.options import date_option
from deckcheck.cli.output import show
from deckcheck.deck import Section
from deckcheck.legality.formats import Size, formats_on
from deckcheck.reports.tables import table
from deckcheck.text import listed
from deckcheck.workspace import Workspace


@click.command()
@date_option
def formats(day: date | None) -> None:
    """List the formats, with their rules on a day."""
    workspace = Workspace(None, day)
    rows = [
        (
            rules.id,
            *(_size(rules.sizes[section]) for section in Section),
            rules.copies,
            workspace.regulation(rules.id).banlist_day or "none",
            rules.description,
        )
        for rules in formats_on(workspace.day)
    ]
    show(table(["Format", "Main", "Extra", "Side", "Copies", "List", "About"], rows))


def _size(size: Size) -> str:
    if size.exactly:
        return listed(size.exactly, "or")
    if size.most is None:
        return f"{size.least}+" if size.least else "any"
    return f"{size.least}–{size.most}" if size.most else "none"
