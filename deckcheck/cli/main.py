"""The `deckcheck` command. Only the module of the command that runs is imported."""

import io
import sys
from collections.abc import Sequence
from importlib import import_module
from typing import Any

import click

from deckcheck.cli.advice import ADVICE
from deckcheck.cli.failures import Guarded
from deckcheck.core.language import Voice, speaking
from deckcheck.core.text import did_you_mean, printable, quoted

# Each is the click command of that name in the module of that name.
COMMANDS = (
    "check",
    "update",
    "card",
    "banlist",
    "formats",
    "show",
    "diff",
    "convert",
    "deck",
    "collection",
    "side",
    "hand",
    "odds",
    "goldfish",
    "ruling",
)


class Commands(Guarded, click.Group):
    def main(self, args: Sequence[str] | None = None, *others: Any, **settings: Any) -> Any:
        words = list(sys.argv[1:] if args is None else args)
        language = words[words.index("--lang") + 1] if "--lang" in words[:-1] else "en"
        with speaking(Voice(language, ADVICE)):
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
            advice = did_you_mean(args[0], COMMANDS) or " To check a deck, run `deckcheck check DECK`."
            ctx.fail(f"There is no command {quoted(printable(args[0]))}.{advice}")
        return super().resolve_command(ctx, args)


@click.group(cls=Commands, context_settings={"help_option_names": ["-h", "--help"], "max_content_width": 100})
@click.version_option(package_name="deckcheck")
def deckcheck() -> None:
    """Check, keep, side and test-play Yu-Gi-Oh! decks.

    A DECK is a file, a ydke:// URL, an Omega code, - for standard input, or the name of a saved deck.

    Exit codes: 0 fine, 1 a rule is broken, 2 unreadable input or any other failure, 3 unverified.
    """


def main() -> None:
    # A file or a pipe gets UTF-8 on every system. A console that cannot show ☆ must still get its report.
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(encoding=None if stream.isatty() else "utf-8", errors="replace")
    deckcheck(prog_name="deckcheck")
