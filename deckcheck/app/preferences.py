"""The language, the region and the format that a user has chosen once for all."""

import json
from datetime import date
from pathlib import Path
from typing import NamedTuple

from deckcheck.catalog import LANGUAGES
from deckcheck.core import files, limits
from deckcheck.core.errors import InputError
from deckcheck.core.language import translated_languages
from deckcheck.core.message import Message
from deckcheck.core.phrases import either, quoted
from deckcheck.legality.formats import load_format, shipped_formats
from deckcheck.legality.lists.banlist import Region

FILE_NAME = "preferences.json"
VERSION = 1


class Preferences(NamedTuple):
    """The fields are the keys of the file."""

    lang: str | None = None
    region: Region | None = None
    format: str | None = None


def languages() -> tuple[str, ...]:
    """Those that have card names, messages, or both."""
    return tuple(dict.fromkeys([*LANGUAGES, *translated_languages()]))


def load_preferences(home: Path) -> Preferences:
    path = home / FILE_NAME
    if not files.is_file(path):
        return Preferences()
    try:
        stored = json.loads(files.read_bytes(path, limits.DECK_FILE))
        if stored["version"] > VERSION:
            problem = Message("these preferences were saved by a newer deckcheck.")
            raise InputError(problem, Message("Upgrade deckcheck.")).at(path)
        lang, region, name = (stored.get(key) and str(stored[key]) for key in Preferences._fields)
        return Preferences(lang, Region(region) if region else None, name)
    except (ValueError, LookupError, TypeError, RecursionError) as error:
        problem = Message("the preferences are damaged.")
        raise InputError(problem, Message("Delete the file, and choose them again.")).at(path) from error


def save_preference(home: Path, key: str, value: str | None) -> Preferences:
    """With no value, the choice is forgotten."""
    chosen = load_preferences(home)._asdict() | {key: value and _valid(key, value)}
    files.make_folder(home, files.CHECK_HOME)
    stored = {"version": VERSION} | {key: value for key, value in chosen.items() if value}
    files.write_file(home / FILE_NAME, f"{json.dumps(stored, indent=2)}\n".encode(), force=True)
    return load_preferences(home)


def _valid(key: str, value: str) -> str:
    if key == "format":
        name = load_format(value, date.max).id
        return name if name in shipped_formats() else str(Path(name).resolve())
    choices = languages() if key == "lang" else tuple(Region)
    if value.lower() not in choices:
        raise InputError(
            Message("{key} cannot be {value}.", key=key, value=quoted(value)),
            Message("Use {choices}.", choices=either(choices)),
        )
    return value.lower()
