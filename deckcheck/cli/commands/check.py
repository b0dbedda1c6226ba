import json
import os
import sys
from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import replace
from functools import partial
from itertools import islice
from pathlib import Path
from typing import NamedTuple, TypeVar

import click

from deckcheck.app.events.checking import Checked, Event
from deckcheck.app.events.files import ReportFile
from deckcheck.app.workspace import Workspace
from deckcheck.cli.help import command
from deckcheck.cli.language import asked_language
from deckcheck.cli.loading import source_of
from deckcheck.cli.options import DECK, for_programs, force_option, json_option, with_workspace
from deckcheck.cli.output import exit_for, is_interactive, note, note_error, progress, show, show_json
from deckcheck.cli.output_file import file_option, writer
from deckcheck.cli.views.check import deck_report
from deckcheck.core.finding import Verdict
from deckcheck.core.language import voice
from deckcheck.core.message import tr, trn
from deckcheck.documents.check import VERSION, check_json, checked_json

Item = TypeVar("Item")

_WORTH_A_PROGRESS_BAR = 10
_PRINTED_AT_ONCE = 100


class _JsonLine(NamedTuple):
    text: str
    verdict: Verdict
    error: str


@command
@click.argument("decks", metavar="DECK...", nargs=-1, required=True, type=DECK)
@with_workspace
@click.option("--banlist", metavar="FILE", help="Use this list, in JSON or an EDOPro .lflist.conf.")
@click.option("--points", type=click.IntRange(min=0), metavar="N", help="The event's cap on Genesys points.")
@click.option("--explain", is_flag=True, help="Show what each line or cell was taken for.")
@file_option("--report", endings=(".xlsx", ".csv", ".html"))
@force_option
@json_option
def check(
    workspace: Workspace,
    decks: tuple[str, ...],
    banlist: str | None,
    points: int | None,
    explain: bool,
    report: Path | None,
    force: bool,
    as_json: bool,
) -> None:
    """Say whether decks are legal, and how to fix them.

    A DECK may also be a whole event: a folder, a zip or a registration sheet.

    \b
    deckcheck check my.ydk --date 2026-10-24
    deckcheck check old.ydk -f goat
    deckcheck check lists.zip --report event.html
    """
    workspace = replace(workspace, banlist=banlist, points=points)
    workspace.regulation()  # A wrong format or list stops the command, and is no deck's fault.
    write_report = _report_writer(report, force=force) if report else None
    sources = list(map(source_of, decks))
    event = Event(
        workspace, sources, explains=explain, report=ReportFile(report, _is_report) if report else None
    )
    if as_json and len(event) > 1 and not report:
        verdicts = _stream_json(event)
    else:
        checked = list(_with_progress(event, len(event)))
        verdicts = {each.result.verdict for each in checked}
        if as_json:
            _show_json(checked)
        else:
            _show(checked, is_event=event.is_collective)
        if report and write_report:
            language = _language_of(report, workspace)
            write_report(checked if language == workspace.language else list(event.in_language(language)))
        if not as_json:
            _offer_update(checked)
    raise click.exceptions.Exit(exit_for(verdicts))


def _language_of(report: Path, workspace: Workspace) -> str:
    """Of its card names, which may not be that of what is printed."""
    return for_programs(workspace).language if report.suffix.lower() == ".csv" else voice().language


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
    with progress(trn("Checking {count:,} deck", "Checking {count:,} decks", total)) as advance:
        for done, item in enumerate(items, start=1):
            advance(done, total)
            yield item


def _show(checked: Sequence[Checked], *, is_event: bool) -> None:
    if is_event:
        from deckcheck.cli.views.event import event_report

        show(event_report(checked))
    else:
        show(deck_report(checked[0].result))
    for each in checked:
        if each.reading:
            from deckcheck.cli.views.reading import reading_report

            show(f"\n{reading_report(each.reading, each.player if is_event else '')}")


def _show_json(checked: Sequence[Checked]) -> None:
    show_json(check_json(checked_json(each, asked_language()) for each in checked))
    for each in checked:
        if each.result.error:
            note_error(each.result.error)


def _stream_json(event: Event) -> set[Verdict]:
    """A line a deck, printed as it comes, so that an event of any size takes little memory."""
    from deckcheck.core.workers import in_order

    verdicts: set[Verdict] = set()
    errors = []
    with in_order(partial(_json_line, event, asked_language()), len(event)) as lines:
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
        note_error(error)
    return verdicts


def _json_line(event: Event, language: str | None, position: int) -> _JsonLine:
    checked = event.check(position)
    result = checked.result
    error = result.error.worded() if result.error else ""
    return _JsonLine(json.dumps(checked_json(checked, language)), result.verdict, error)


def _offer_update(checked: Sequence[Checked]) -> None:
    lacks_cards = any(each.needs_every_card for each in checked)
    if (
        lacks_cards
        and is_interactive()
        and click.confirm("\n" + tr("Download every card now (about 30 MB)?"))
    ):
        from deckcheck.cli.commands.update import run_update

        run_update((), os.environ.get("DECKCHECK_MIRROR"))
        note(tr("Now run the check again."))
