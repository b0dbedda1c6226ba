import os
from collections.abc import Sequence
from datetime import date

import click

from deckcheck.cli.options import date_option, format_option, json_option, lang_option
from deckcheck.cli.output import Exit, is_interactive, note, show, show_json
from deckcheck.finding import Verdict
from deckcheck.reports.check import VERSION, deck_json, deck_report
from deckcheck.workspace import Result, Workspace

# The first verdict that any deck has decides the exit code.
_EXITS = {
    Verdict.UNREADABLE: Exit.BAD_INPUT,
    Verdict.ILLEGAL: Exit.RULE_BROKEN,
    Verdict.UNVERIFIED: Exit.UNVERIFIED,
}


@click.command()
@click.argument("decks", metavar="DECK...", nargs=-1, required=True, type=click.Path(readable=False))
@format_option
@date_option
@click.option("--banlist", metavar="FILE", help="Use this list, in JSON or an EDOPro .lflist.conf.")
@click.option("--points", type=click.IntRange(min=0), metavar="N", help="The event's cap on Genesys points.")
@lang_option
@json_option
def check(
    decks: tuple[str, ...],
    format_name: str | None,
    day: date | None,
    banlist: str | None,
    points: int | None,
    lang: str,
    as_json: bool,
) -> None:
    """Say whether decks are legal, and how to fix them.

    \b
    deckcheck check my.ydk --date 2026-10-24
    deckcheck check old.ydk -f goat
    """
    workspace = Workspace(format_name, day or date.today(), lang, banlist=banlist, points=points)
    results = [workspace.check(source) for source in decks]
    if as_json:
        show_json({"version": VERSION, "decks": [deck_json(result) for result in results]})
        for result in results:
            if result.error:
                note(f"Error: {result.error}")
    else:
        show("\n\n".join(map(deck_report, results)))
        _offer_update(results)
    verdicts = {result.verdict for result in results}
    raise click.exceptions.Exit(
        next((code for verdict, code in _EXITS.items() if verdict in verdicts), Exit.FINE)
    )


def _offer_update(results: Sequence[Result]) -> None:
    lacks_cards = any(
        result.regulation.catalog.is_starter and finding.code == "unknown-card"
        for result in results
        for finding in result.findings
    )
    if lacks_cards and is_interactive() and click.confirm("\nDownload every card now (about 30 MB)?"):
        from deckcheck.cli.update import run_update

        run_update((), os.environ.get("DECKCHECK_MIRROR"))
        note("Now run the check again.")
