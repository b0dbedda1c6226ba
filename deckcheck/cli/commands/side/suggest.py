"""`deckcheck side suggest`."""

from collections.abc import Iterator
from contextlib import contextmanager

import click

from deckcheck.app.workspace import Workspace
from deckcheck.cli.help import command
from deckcheck.cli.loading import open_deck
from deckcheck.cli.options import based_on_option, going_option, json_option, with_workspace
from deckcheck.cli.output import note, notes, say, show, show_json
from deckcheck.cli.waiting import wait_for_texts
from deckcheck.core.deck import Going
from deckcheck.core.errors import InputError
from deckcheck.core.message import tr
from deckcheck.documents.siding import suggestions_json


@command
@click.argument("source", metavar="DECK")
@click.option("--goal", "goal_text", metavar="GOAL", required=True, help="A saved goal's name, or a goal.")
@going_option(required=True)
@click.option(
    "--max-swaps",
    metavar="N",
    type=click.IntRange(min=0),
    default=3,
    show_default=True,
    help="The most cards to side in.",
)
@click.option("--keep", metavar="CARD_OR_TAG", multiple=True, help="Never side this out. May be repeated.")
@click.option(
    "--keep-archetype", is_flag=True, help="Never side out the deck's archetypes or their searchers."
)
@click.option("--save", "matchup", metavar="MATCHUP", help="Store the best plan for this matchup.")
@click.option("--pick", metavar="N", type=click.IntRange(min=1), help="With --save, store plan N instead.")
@based_on_option
@json_option
@with_workspace
def suggest(
    workspace: Workspace,
    source: str,
    goal_text: str,
    going: Going,
    max_swaps: int,
    keep: tuple[str, ...],
    keep_archetype: bool,
    matchup: str | None,
    pick: int | None,
    based_on: int | None,
    as_json: bool,
) -> None:
    """Find the swaps that give a goal its best chance.

    \b
    deckcheck side suggest mydeck --going second --max-swaps 6 --keep engine \\
        --goal 'starter and not dead and (handtrap or breaker)'
    """
    # These load numpy, which the other `side` commands do without.
    from deckcheck.app.siding import suggesting
    from deckcheck.captions.side.suggestions import saved_text
    from deckcheck.cli.views.side.suggestions import suggestions_text
    from deckcheck.siding.suggest.swaps import TooManySwapsError

    if pick and matchup is None:
        raise click.UsageError(tr("--pick chooses the plan to store. Add --save MATCHUP."))
    opened, picked = open_deck(workspace, source), None
    wait_for_texts(opened.catalog)
    with _blaming("--keep", InputError):
        kept = suggesting.cards_or_tags(opened, keep)
    with _blaming("--max-swaps", TooManySwapsError):
        suggested = suggesting.suggest(opened, goal_text, going, max_swaps, kept, keeps_engine=keep_archetype)
    if matchup is not None:
        with _blaming(f"--pick {pick}", suggesting.NoSuchSuggestionError):
            picked = suggesting.save_suggestion(workspace, opened, suggested, matchup, pick or 1, based_on)
    if as_json:
        show_json(suggestions_json(suggested))
    else:
        show(suggestions_text(suggested))
    if matchup is not None:
        (note if as_json else say)(saved_text(picked))
    notes(picked.notes if picked else ())


@contextmanager
def _blaming(option: str, fault: type[InputError]) -> Iterator[None]:
    try:
        yield
    except fault as error:
        raise error.at(option) from error
