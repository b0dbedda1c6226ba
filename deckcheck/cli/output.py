"""Everything that the commands print goes through here."""

import codecs
import json
import os
import sys
from collections.abc import Callable, Collection, Iterable, Iterator
from contextlib import contextmanager
from enum import IntEnum

import click

from deckcheck.core.finding import Verdict
from deckcheck.core.message import Message
from deckcheck.core.text import printable


class Exit(IntEnum):
    FINE = 0
    RULE_BROKEN = 1
    BAD_INPUT = 2
    UNVERIFIED = 3
    INTERRUPTED = 130


# The first verdict that any deck has decides the exit code.
_EXITS = {
    Verdict.UNREADABLE: Exit.BAD_INPUT,
    Verdict.ILLEGAL: Exit.RULE_BROKEN,
    Verdict.UNVERIFIED: Exit.UNVERIFIED,
}


def exit_for(verdicts: Collection[Verdict]) -> Exit:
    return next((code for verdict, code in _EXITS.items() if verdict in verdicts), Exit.FINE)


def show(report: str = "") -> None:
    """Print a report, whose view has already made users' text printable."""
    click.echo(report, color=False if os.environ.get("NO_COLOR") else None)


def say(line: object) -> None:
    """Print one plain line, which may hold users' text."""
    click.echo(printable(line))


def note(line: object) -> None:
    """Print one plain line on standard error."""
    click.echo(printable(line), err=True)


def notes(messages: Iterable[Message]) -> None:
    for message in messages:
        note(Message("Note: {message}", message=message))


def note_error(message: object) -> None:
    """Of a failure that does not end the command."""
    for line in Message("Error: {message}", message=message).worded().split("\n"):
        note(line)


def show_file(data: bytes) -> None:
    """Print a text file: byte for byte to a pipe, and to a terminal as text that it will not obey."""
    data = data.removeprefix(codecs.BOM_UTF8)
    if sys.stdout.isatty():
        for line in data.splitlines():
            say(line.decode(errors="replace"))
    else:
        click.echo(data, nl=False)


def show_json(document: object) -> None:
    click.echo(json.dumps(document, indent=2))


def is_interactive() -> bool:
    return sys.stdin.isatty() and sys.stdout.isatty() and sys.stderr.isatty()


@contextmanager
def progress(label: object) -> Iterator[Callable[[int, int | None], None]]:
    """A bar on standard error, if a terminal. Call what it yields with the amount done and the total."""
    if not sys.stderr.isatty():
        yield lambda done, total: None
        return
    from rich.console import Console
    from rich.markup import escape
    from rich.progress import Progress

    with Progress(console=Console(stderr=True), transient=True, redirect_stdout=False) as bar:
        task = bar.add_task(escape(printable(label)), total=None)
        yield lambda done, total: bar.update(task, completed=done, total=total)
