"""The `deckcheck` command. Only the module of the command that runs is imported."""

import atexit
import gc
import io
import sys
from collections.abc import Sequence
from importlib import import_module
from typing import Any

import click

from deckcheck.cli.advice import ADVICE
from deckcheck.cli.failures import Guarded
from deckcheck.cli.help import TranslatedGroup, lend_catalog_to_click
from deckcheck.cli.language import reader_language
from deckcheck.core.language import Voice, speaking
from deckcheck.core.message import Message
from deckcheck.core.phrases import did_you_mean, quoted, sentences
from deckcheck.core.text import printable

# Each is the click command of that name in the module of that name.
COMMANDS = (
    "serve",
    "check",
    "update",
    "card",
    "search",
    "banlist",
    "formats",
    "show",
    "diff",
    "convert",
    "deck",
    "collection",
    "side",
    "event",
    "hand",
    "odds",
    "goldfish",
    "line",
    "ruling",
    "config",
)


class Commands(Guarded, TranslatedGroup):
    def main(self, args: Sequence[str] | None = None, *others: Any, **settings: Any) -> Any:
        lend_catalog_to_click()
        with speaking(Voice(reader_language(sys.argv[1:] if args is None else args), ADVICE)):
            return super().main(args, *others, **settings)

    def list_commands(self, ctx: click.Context) -> list[str]:
        return list(COMMANDS)

    def get_command(self, ctx: click.Context, cmd_name: str) -> click.Command | None:
        if cmd_name not in COMMANDS:
            return None
        command: click.Command = getattr(import_module(f"deckcheck.cli.commands.{cmd_name}"), cmd_name)
        return command

    def resolve_command(
        self, ctx: click.Context, args: list[str]
    ) -> tuple[str | None, click.Command | None, list[str]]:
        if args[0] not in COMMANDS and not ctx.resilient_parsing:
            problem = Message("There is no command {name}.", name=quoted(args[0]))
            fix = did_you_mean(args[0], COMMANDS) or Message("To check a deck, run `deckcheck check DECK`.")
            ctx.fail(printable(sentences(problem, fix)))
        return super().resolve_command(ctx, args)


@click.group(cls=Commands, context_settings={"help_option_names": ["-h", "--help"], "max_content_width": 100})
@click.version_option(package_name="deckcheck", help="Show the version and exit.")
def deckcheck() -> None:
    """Check, keep, side and test-play Yu-Gi-Oh! decks.

    A DECK is a file, a ydke:// URL, an Omega code, - for standard input, or the name of a saved deck.

    Exit codes: 0 fine, 1 a rule is broken, 2 unreadable input or any other failure, 3 unverified.
    """


def main() -> None:
    # Collecting while modules load, and again at exit, would cost a check a tenth of its time.
    gc.set_threshold(20_000)
    atexit.register(gc.freeze)
    # A file or a pipe gets UTF-8 on every system. A console that cannot show ☆ must still get its report.
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(encoding=None if stream.isatty() else "utf-8", errors="replace")
    deckcheck(prog_name="deckcheck")
