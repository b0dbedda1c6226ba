from typing import Any

import click

from deckcheck.app import searching
from deckcheck.app.searching import USUAL_LIMIT, CardQuery, Range
from deckcheck.app.workspace import Workspace
from deckcheck.catalog.roles import ROLES
from deckcheck.cli.help import command
from deckcheck.cli.options import date_option, json_option, region_option, workspace_from
from deckcheck.cli.output import note, notes, show, show_json
from deckcheck.cli.views.cards import results_table, results_tally
from deckcheck.cli.waiting import wait_for_texts
from deckcheck.core.errors import InputError
from deckcheck.core.text import printable
from deckcheck.documents.cards import cards_document


def _range(text: str) -> Range:
    try:
        return Range.parse(text)
    except InputError as error:
        raise click.BadParameter(printable(error.message)) from None


pool_option = click.option(
    "-f", "--format", "format_name", metavar="FORMAT", help="Only the cards in this format's pool."
)


@command
@click.argument("words", metavar="[WORD]...", nargs=-1)
@click.option("--text", default="", metavar="WORDS", help="Words of its text. Put a phrase in double quotes.")
@click.option("--archetype", default="", metavar="NAME", help="Its archetype, in English.")
@click.option(
    "--type", "types", metavar="TYPE", multiple=True, help="Such as spell, tuner or dragon. May be repeated."
)
@click.option("--attribute", default="", metavar="A", help="Such as dark.")
@click.option("--level", type=_range, metavar="N[-M]", help="Its Level, Rank or Link rating.")
@click.option("--atk", type=_range, metavar="N[-M]", help="Its ATK. 2500- means 2500 or more.")
@click.option("--def", "defense", type=_range, metavar="N[-M]", help="Its DEF.")
@click.option(
    "--role",
    "roles",
    metavar="ROLE",
    multiple=True,
    shell_complete=lambda ctx, param, typed: [role for role in ROLES if role.startswith(typed)],
    help="handtrap, breaker, search, draw, summon-from-deck, self-summon, send-from-deck, negate, "
    "quick-from-hand, removal or once. May be repeated.",
)
@click.option("--searched-by", default="", metavar="CARD", help="What this card can add from the Deck.")
@click.option("--searches", default="", metavar="CARD", help="What can add this card from the Deck.")
@click.option("--owned", is_flag=True, help="Only the cards in your collection.")
@workspace_from(pool_option, date_option, region_option)
@click.option(
    "--limit",
    type=click.IntRange(0),
    default=USUAL_LIMIT,
    show_default=True,
    metavar="N",
    help="How many to show. 0 shows all.",
)
@json_option
def search(workspace: Workspace, words: tuple[str, ...], as_json: bool, **criteria: Any) -> None:
    """Find cards by name, text, type or role.

    WORDs are of a name, in any order and any language. A card must meet every option. The best come first.

    \b
    deckcheck search ryzeal
    deckcheck search --role handtrap -f genesys
    deckcheck search --type tuner --level 1-3 --text "special summon"
    deckcheck search --searched-by "reinforcement army" --attribute fire
    """
    query = CardQuery(" ".join(words), **criteria)
    if query.needs_texts or as_json:
        wait_for_texts(workspace.catalog)
    results = searching.search(workspace, query)
    notes(results.notes)
    if as_json:
        show_json(cards_document(searching.in_every_format(workspace, results)))
        return
    if results.hits:
        show(results_table(results))
    note(results_tally(results))
