"""Commands that take `--lang`, and give their help and usage errors in the reader's language."""

import inspect
import sys
from collections.abc import Callable
from copy import copy
from typing import Any

import click

from deckcheck.cli.language import lang_option
from deckcheck.core.language import translations, voice
from deckcheck.core.message import tr

OF_CLICK: tuple[str | tuple[str, str], ...] = (
    *("Usage:", "Options", "Commands", "required", "default: {default}", "env var: {var}"),
    *("Show this message and exit.", "Error: {message}", "Try '{command} {option}' for help."),
    *("Missing argument", "Missing option", "Missing command.", "Choose from:\n\t{choices}"),
    *("No such option {name!r}.", "No such option: {name}", "No such command {name!r}."),
    *("Invalid value: {message}", "Invalid value for {param_hint}: {message}", "Error: invalid input"),
    *("{value!r} is not a valid {number_type}.", "{value} is not in the range {range}."),
    *("Option {name!r} does not take a value.", "file", "directory", "path"),
    *("{name} {filename!r} is a file.", "{name} {filename!r} is a directory."),
    ("Option {name!r} requires an argument.", "Option {name!r} requires {nargs} arguments."),
    ("Got unexpected extra argument ({args})", "Got unexpected extra arguments ({args})"),
    ("Did you mean {possibility}?", "(Did you mean one of: {possibilities}?)"),
    ("{value!r} is not {choice}.", "{value!r} is not one of {choices}."),
)
"""What click itself may say to our users."""


class Translated(click.Command):
    def __init__(self, *arguments: Any, **settings: Any) -> None:
        super().__init__(*arguments, **settings)
        self.params.append(lang_option())

    def format_help(self, ctx: click.Context, formatter: click.HelpFormatter) -> None:
        shown = self._translated()
        shown.params = [_translated_option(each) for each in self.params]
        super(Translated, shown).format_help(ctx, formatter)

    def get_short_help_str(self, limit: int = 45) -> str:
        """The whole first sentence, which click would cut short."""
        return tr(paragraphs(self.help or "")[0]).partition(". ")[0].removesuffix(".") + "."

    def _translated(self) -> "Translated":
        shown = copy(self)
        shown.help = "\n\n".join(map(tr, paragraphs(self.help or "")))
        return shown


class TranslatedGroup(Translated, click.Group):
    command_class = Translated


def command(function: Callable[..., Any]) -> Translated:
    # A decorator of click's remembers the first docstring that it sees, so each command gets a new one.
    return click.command(cls=Translated)(function)


def group(function: Callable[..., Any]) -> TranslatedGroup:
    return click.group(cls=TranslatedGroup)(function)


def paragraphs(help_text: str) -> list[str]:
    """Each is a message of its own, but for the examples, which begin with `\\b`."""
    parts = inspect.cleandoc(help_text).split("\n\n")
    return [part if part.startswith("\b") else " ".join(part.split()) for part in parts]


def lend_catalog_to_click() -> None:
    """Click asks gettext's global domain, which follows the environment and not the reader's choice."""
    lookups: dict[str, Any] = {
        "_": lambda text: translations(voice().language).gettext(text),
        "ngettext": lambda *forms: translations(voice().language).ngettext(*forms),
    }
    for name, module in list(sys.modules.items()):
        if name.startswith("click."):
            vars(module).update({key: lookups[key] for key in lookups if key in vars(module)})


def _translated_option(parameter: click.Parameter) -> click.Parameter:
    shown = copy(parameter)
    if isinstance(shown, click.Option) and shown.help:
        shown.help = tr(shown.help)
    return shown
