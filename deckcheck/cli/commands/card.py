from datetime import date

import click

from deckcheck.app.workspace import Workspace
from deckcheck.catalog import Catalog
from deckcheck.catalog.index import as_passcode
from deckcheck.cli.options import date_option, json_option, lang_option, region_option
from deckcheck.cli.output import note, show, show_json
from deckcheck.cli.tables import table
from deckcheck.cli.views.cards import card_json, card_report, type_line
from deckcheck.core.card import Card
from deckcheck.core.errors import InputError
from deckcheck.core.text import counted, quoted
from deckcheck.legality.banlist import Region
from deckcheck.legality.formats import formats_on
from deckcheck.legality.regulation import Regulation

_MOST_LISTED = 50


@click.command()
@click.argument("words", metavar="QUERY", nargs=-1, required=True)
@date_option
@region_option
@lang_option
@json_option
def card(words: tuple[str, ...], day: date | None, region: Region | None, lang: str, as_json: bool) -> None:
    """Show a card, and its status in each format.

    QUERY is a name in any language or a part of one, a passcode, a set code or a Konami id.

    \b
    deckcheck card pot de cupidite
    deckcheck card 14558127 --lang fr
    """
    workspace = Workspace(None, day, lang, region=region)
    catalog, query = workspace.catalog, " ".join(words)
    cards = _search(catalog, query)
    regulations = _regulations(workspace)
    if as_json:
        show_json({"version": 1, "cards": [card_json(each, catalog, regulations) for each in cards]})
    elif len(cards) == 1:
        show(card_report(cards[0], catalog, regulations))
    else:
        rows = [
            (each.passcode or "", each, type_line(each)) for each in sorted(cards, key=str)[:_MOST_LISTED]
        ]
        show(table(["Passcode", "Card", "Type"], rows, right=[0]))
        note(f"{counted(len(cards), 'card')} match {quoted(query)}. Give a passcode to see one.")


def _search(catalog: Catalog, query: str) -> tuple[Card, ...]:
    if catalog.by_name(query).is_former:
        note(f"Note: {quoted(query)} is a former name.")
    number = as_passcode(query)
    by_konami_id = catalog.by_konami_id(number) if number else None
    exact = dict.fromkeys([*catalog.lookup(query), *([by_konami_id] if by_konami_id else [])])
    return tuple(exact) or catalog.containing(query) or (catalog.find(query),)


def _regulations(workspace: Workspace) -> list[Regulation]:
    """Of the formats that exist on the day."""
    names = [rules.id for rules in formats_on(workspace.day) if rules.cards == "catalog"]
    if not names:
        raise InputError(f"No format existed on {workspace.day}. Give a later --date.")
    return [workspace.regulation(name) for name in names]
