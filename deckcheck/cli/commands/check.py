import json
import os
import sys
from collections.abc import Callable, Iterable, Iterator, Sequence
from datetime import date
from functools import partial
from itertools import islice
from pathlib import Path
from typing import Any, NamedTuple, TypeVar

import click

from deckcheck.app.events.checking import Checked, Event
from deckcheck.app.events.submissions import Finder
from deckcheck.app.workspace import Result, Workspace
from deckcheck.cli.options import (
    date_option,
    force_option,
    format_option,
    json_option,
    lang_option,
    region_option,
)
from deckcheck.cli.output import Exit, is_interactive, note, progress, show, show_json
from deckcheck.cli.output_file import file_option, writer
from deckcheck.cli.views.check import VERSION, deck_json, deck_report
from deckcheck.core.finding import Verdict
from deckcheck.legality.banlist import Region

Item = TypeVar("Item")

# The first verdict that any deck has decides the exit code.
_EXITS = {
    Verdict.UNREADABLE: Exit.BAD_INPUT,
    Verdict.ILLEGAL: Exit.RULE_BROKEN,
    Verdict.UNVERIFIED: Exit.UNVERIFIED,
}
_WORTH_A_PROGRESS_BAR = 10
_PRINTED_AT_ONCE = 100


class _JsonLine(NamedTuple):
    text: str
    verdict: Verdict
    error: str


@click.command()
@click.argument("decks", metavar="DECK...", nargs=-1, required=True, type=click.Path(readable=False))
@format_option
@date_option
@region_option
@click.option("--banlist", metavar="FILE", help="Use this list, in JSON or an EDOPro .lflist.conf.")
@click.option("--points", type=click.IntRange(min=0), metavar="N", help="The event's cap on Genesys points.")
@click.option("--explain", is_flag=True, help="Show what each line or cell was taken for.")
@file_option("--report", endings=(".xlsx", ".csv", ".html"))
@force_option
@lang_option
@json_option
def check(
    decks: tuple[str, ...],
    format_name: str | None,
    day: date | None,
    region: Region | None,
    banlist: str | None,
    points: int | None,
    explain: bool,
    report: Path | None,
    force: bool,
    lang: str,
    as_json: bool,
) -> None:
    """Say whether decks are legal, and how to fix them.

    A DECK may also be a whole event: a folder, a zip or a registration sheet.

    \b
    deckcheck check my.ydk --date 2026-10-24
    deckcheck check old.ydk -f goat
    deckcheck check lists.zip --report event.html
    """
    workspace = Workspace(format_name, day, lang, banlist=banlist, points=points, region=region)
    workspace.regulation()  # A wrong format or list stops the command, and is no deck's fault.
    write_report = _report_writer(report, force=force) if report else None
    finder = Finder(workspace, report, _is_report)
    event = Event(workspace, finder.find(decks), explains=explain)
    if as_json and len(event) > 1 and not write_report:
        verdicts = _stream_json(event)
    else:
        checked = list(_with_progress(map(event.check, range(len(event))), len(event)))
        verdicts = {each.result.verdict for each in checked}
        _show(checked, as_json=as_json, is_event=finder.found_event or len(event) > 1)
        if write_report:
            write_report(checked)
        if not as_json:
            _offer_update([each.result for each in checked])
    raise click.exceptions.Exit(
        next((code for verdict, code in _EXITS.items() if verdict in verdicts), Exit.FINE)
    )


def _report_writer(path: Path, *, force: bool) -> Callable[[Sequence[Checked]], None]:
    """Only a check that writes a report pays for loading them."""
    from deckcheck.exports.event import REPORTS

    return writer(path, REPORTS, force=force)


def _is_report(data: bytes) -> bool:
    from deckcheck.exports.event import is_report

    return is_report(data)


def _with_progress(items: Iterable[Item], total: int) -> Iterator[Item]:
    if total < _WORTH_A_PROGRESS_BAR:
        yield from items
        return
    with progress(f"Checking {total:,} decks") as advance:
        for done, item in enumerate(items, start=1):
            advance(done, total)
            yield item


def _show(checked: Sequence[Checked], *, as_json: bool, is_event: bool) -> None:
    if as_json:
        show_json({"version": VERSION, "decks": list(map(_deck_json, checked))})
        for each in checked:
            if each.result.error:
                note(f"Error: {each.result.error}")
    elif is_event:
        from deckcheck.cli.views.event import event_report

        show(event_report(checked))
    else:
        show(deck_report(checked[0].result))
    for each in checked if not as_json else ():
        if each.reading:
            from deckcheck.cli.views.reading import reading_report

            show(f"\n{reading_report(each.reading, each.player if is_event else '')}")


def _deck_json(checked: Checked) -> dict[str, Any]:
    document = deck_json(checked.result, checked.player_id)
    if checked.reading is not None:
        from deckcheck.cli.views.reading import reading_json

        document["reading"] = reading_json(checked.reading)
    return document


def _stream_json(event: Event) -> set[Verdict]:
    """A line a deck, printed as it comes, so that an event of any size takes little memory."""
    from deckcheck.app.events.workers import in_order

    verdicts: set[Verdict] = set()
    errors = []
    with in_order(partial(_json_line, event), len(event)) as lines:
        # On a terminal, the lines themselves show the progress.
        shown = lines if sys.stdout.isatty() else _with_progress(lines, len(event))
        opening = f'{{"version": {VERSION}, "decks": [\n'
        while batch := list(islice(shown, _PRINTED_AT_ONCE)):
            sys.stdout.write(opening + ",\n".join([line.text for line in batch]))
            opening = ",\n"
            verdicts.update(line.verdict for line in batch)
            errors += [line.error for line in batch if line.error]
    click.echo("\n]}")
    for error in errors:
        note(f"Error: {error}")
    return verdicts


def _json_line(event: Event, position: int) -> _JsonLine:
    checked = event.check(position)
    return _JsonLine(json.dumps(_deck_json(checked)), checked.result.verdict, checked.result.error)


def _offer_update(results: Sequence[Result]) -> None:
    lacks_cards = any(
        result.regulation.catalog.is_starter and finding.code == "unknown-card"
        for result in results
        for finding in result.findings
    )
    if lacks_cards and is_interactive() and click.confirm("\nDownload every card now (about 30 MB)?"):
        from deckcheck.cli.commands.update import run_update

        run_update((), os.environ.get("DECKCHECK_MIRROR"))
        note("Now run the check again.")
