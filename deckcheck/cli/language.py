"""Which language the commands speak."""

import locale
import os
import re
import sys
from collections.abc import Sequence
from contextlib import suppress
from itertools import pairwise, takewhile

import click

from deckcheck.app.preferences import languages, load_preferences
from deckcheck.core import files
from deckcheck.core.errors import InputError
from deckcheck.core.language import ENGLISH

_ASKED = "deckcheck.language"
_OF_THE_SYSTEM = ("LANGUAGE", "LC_ALL", "LC_MESSAGES", "LANG")


def reader_language(words: Sequence[str]) -> str:
    """It is needed before click reads the `words`, to word its help and its errors."""
    for choice in (_flag(words), os.environ.get("DECKCHECK_LANG"), _saved(), _of_terminal()):
        code = re.split(r"[-_.:@]", choice or "")[0].lower()
        if code in languages():
            return code
    return ENGLISH


def asked_language() -> str | None:
    """The value of `--lang`: nothing else changes what programs read."""
    return click.get_current_context().meta.get(_ASKED)


def lang_option() -> click.Option:
    def keep(ctx: click.Context, _: click.Parameter, value: str | None) -> None:
        if value:
            ctx.meta[_ASKED] = value

    return click.Option(
        ["--lang"],
        type=click.Choice(languages()),
        expose_value=False,
        callback=keep,
        help="The language of card names, and of messages where it has them.",
    )


def _flag(words: Sequence[str]) -> str | None:
    flags = takewhile(lambda word: word != "--", words)
    parts = [part for word in flags for part in (word.split("=", 1) if word.startswith("--") else [word])]
    return next((value for name, value in reversed(list(pairwise(parts))) if name == "--lang"), None)


def _saved() -> str | None:
    with suppress(InputError):  # The command itself tells of a damaged file.
        return load_preferences(files.home()).lang
    return None


def _of_terminal() -> str | None:
    if sys.stdout is None or not sys.stdout.isatty():
        return None
    if sys.platform == "win32":
        import ctypes

        return locale.windows_locale.get(ctypes.windll.kernel32.GetUserDefaultUILanguage())
    return next(filter(None, map(os.environ.get, _OF_THE_SYSTEM)), None)
