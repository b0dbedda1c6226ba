from datetime import date

import click

from deckcheck.app.workspace import Workspace
from deckcheck.cli.loading import open_deck
from deckcheck.cli.options import date_option, force_option, format_option, lang_option, region_option
from deckcheck.cli.saving import kind_option, save_deck
from deckcheck.legality.banlist import Region


@click.command()
@click.argument("deck", type=click.Path(readable=False, allow_dash=True))
@click.argument("out", type=click.Path(dir_okay=False, readable=False, allow_dash=True))
@kind_option
@click.option("--player", default="", metavar="NAME", help="The player's name, on a PDF.")
@click.option("--id", "player_id", default="", metavar="ID", help="The player's id, on a PDF.")
@click.option("--event", default="", metavar="NAME", help="The event's name, on a PDF.")
@format_option
@date_option
@region_option
@lang_option
@force_option
def convert(
    deck: str,
    out: str,
    kind: str | None,
    format_name: str | None,
    day: date | None,
    region: Region | None,
    lang: str,
    force: bool,
    **entrant: str,
) -> None:
    """Write a deck as another kind of file, or as a PDF to hand in.

    \b
    deckcheck convert my.ydk my.xlsx
    deckcheck convert my.xlsx - --to ydke
    deckcheck convert my.ydk list.pdf --player "Player 1" --id 0123456789 --date 2026-10-24
    """
    opened = open_deck(Workspace(format_name, day, lang, region=region), deck)
    save_deck(opened, out, kind, force=force, is_whole=True, entrant=entrant | {"day": str(day or "")})
