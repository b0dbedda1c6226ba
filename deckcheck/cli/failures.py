"""The last handler: whatever goes wrong ends in a message, and in an exit code that means no verdict."""

import os
import sys
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from typing import Any, NoReturn

import click

from deckcheck.cli.output import Exit, note
from deckcheck.core.errors import DeckcheckError, RuleError
from deckcheck.core.message import Message, tr


class Guarded(click.Command):
    """Left to itself, click exits with 1, which means "illegal", for Ctrl-C and for a closed pipe."""

    def make_context(self, *arguments: Any, **settings: Any) -> click.Context:
        with _handled():
            return super().make_context(*arguments, **settings)

    def invoke(self, ctx: click.Context) -> Any:
        with _handled():
            return super().invoke(ctx)


@contextmanager
def _handled() -> Iterator[None]:
    if sys.stdout is None:
        _fail(Message("Standard output is closed. Send it to a file or a terminal."))
    try:
        try:
            yield
        finally:
            sys.stdout.flush()
    except (click.ClickException, click.exceptions.Exit):
        raise
    except (KeyboardInterrupt, click.Abort):
        _leave(tr("Interrupted."), Exit.INTERRUPTED)
    except DeckcheckError as error:
        _fail(error.message, Exit.RULE_BROKEN if isinstance(error, RuleError) else Exit.BAD_INPUT)
    except BrokenPipeError:
        _fail(Message("The output was closed before its end. Send it to a file to keep all of it."))
    except Exception as error:
        if os.environ.get("DECKCHECK_TRACEBACK"):
            raise
        _fail(_unforeseen(error))


def _unforeseen(error: Exception) -> Message:
    if isinstance(error, OSError) and error.filename:
        values = {"path": error.filename, "reason": error.strerror}
        return Message("{path} cannot be used ({reason}). Check the path and the free space.", **values)
    if isinstance(error, OSError):
        reason = error.strerror or error
        return Message(
            "Reading or writing failed ({reason}). Check the output and the free space.", reason=reason
        )
    return Message(
        "deckcheck failed unexpectedly ({reason}). "
        "Please report it, with what the same command prints when DECKCHECK_TRACEBACK=1 is set.",
        reason=f"{type(error).__name__}: {error}",
    )


def _fail(message: Message, code: Exit = Exit.BAD_INPUT) -> NoReturn:
    _leave(tr("Error: {message}", message=message), code)


def _leave(message: str, code: Exit) -> NoReturn:
    with suppress(OSError):
        for line in message.split("\n"):
            note(line)
    for stream in filter(None, (sys.stdout, sys.stderr)):
        try:
            stream.flush()
        except OSError:
            # Python flushes once more as it exits, and would change the exit code if that failed.
            os.dup2(os.open(os.devnull, os.O_WRONLY), stream.fileno())
    raise click.exceptions.Exit(code)
