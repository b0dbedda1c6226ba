"""Where a deck comes from. A caller that makes no `File` or `Folder` opens none of the machine's files."""

import os
import re
from contextlib import suppress
from pathlib import Path
from typing import NamedTuple

from deckcheck.core import files
from deckcheck.core.errors import InputError
from deckcheck.core.message import Message, Prose
from deckcheck.deckfiles.reader import LARGEST_FILE, is_code

_LONGEST_LABEL = 500
_LONGEST_PATH = 4_096
_EVENT = "event:"
_BEFORE_A_PLAYER = re.compile("/|, ")


class File(NamedTuple):
    path: str

    @property
    def label(self) -> str:
        return self.path

    @property
    def name(self) -> str:
        return stem(self.path)

    def read(self) -> bytes:
        return files.read_bytes(self.path, LARGEST_FILE)


class Upload(NamedTuple):
    """A file's bytes: sent by a browser, pasted, or piped in."""

    data: bytes
    label: Prose
    name: str = ""
    """Serves if the deck has none of its own."""

    def read(self) -> bytes:
        return self.data


class Code(NamedTuple):
    """A ydke:// URL or an Omega code."""

    text: str
    name: str = ""

    @property
    def label(self) -> str:
        return _shortened(self.text)

    def read(self) -> bytes:
        return os.fsencode(self.text)


class Saved(NamedTuple):
    """A deck of the library: `NAME`, `NAME@3` or `NAME@label`."""

    name: str
    could_be_a_file: bool = False
    """Whether the user may have meant one, which an error then says."""

    @property
    def label(self) -> str:
        return self.name if len(self.name) <= _LONGEST_LABEL else _shortened(self.name)


class Folder(NamedTuple):
    path: str

    @property
    def label(self) -> str:
        return self.path

    @property
    def name(self) -> str:
        return stem(self.path)


class Entered(NamedTuple):
    """A player's list in a kept event."""

    event: str
    player: str

    @property
    def label(self) -> str:
        return f"{_EVENT}{self.event}/{self.player}"


class OneOfMany(NamedTuple):
    """One list of a sheet or a zip: `form.csv, cell D5`, `lists.zip/Alex.ydk`, `form.csv/Alex`."""

    path: str
    label: str

    @property
    def player(self) -> str:
        return self.label.removeprefix(self.path).lstrip(",/ ")


Source = File | Upload | Code | Saved | Folder | Entered | OneOfMany


def source_named(text: str) -> Source:
    """What a user of this machine means: a file, a code or a saved deck, in that order, or a folder."""
    if files.is_file(text):
        return File(text)
    if os.path.isdir(text):  # noqa: PTH112 (a code is too long for a Path)
        return Folder(text)
    if text.startswith(_EVENT) and "/" in text:
        return Entered(*text.removeprefix(_EVENT).split("/", 1))
    return Code(text) if is_code(text) else _one_player(text) or Saved(text, could_be_a_file=True)


def event_named(text: str) -> str:
    """The kept event that `event:NAME` means as a whole, or else nothing."""
    is_event = text.startswith(_EVENT) and isinstance(source_named(text), Saved)
    return text.removeprefix(_EVENT) if is_event else ""


def standard_input() -> Upload:
    return Upload(files.read_standard_input(LARGEST_FILE), Message("standard input"))


def files_in(folder: Folder) -> list[File]:
    """At least one. Those of its subfolders are left alone."""
    try:
        paths = sorted(Path(folder.path).iterdir())
    except OSError as error:
        raise files.unreadable(folder.path, error) from error
    if found := [File(str(path)) for path in paths if path.is_file() and not path.name.startswith(".")]:
        return found
    raise InputError(Message("the folder holds no file."), Message("Check the path.")).at(folder.path)


def stem(path: str) -> str:
    """As `Path.stem`, which costs as much as reading a deck."""
    name = path.replace(os.sep, "/").rstrip("/").rpartition("/")[2]
    return name.rpartition(".")[0] or name


def _one_player(text: str) -> OneOfMany | File | None:
    """After a file's name comes a list in it; after a folder's, a file without its ending."""
    for found in _BEFORE_A_PLAYER.finditer(text[:_LONGEST_PATH]):
        if files.is_file(text[: found.start()]):
            return OneOfMany(text[: found.start()], text)
    folder, _, player = text.rpartition("/")
    with suppress(InputError, ValueError):
        named = [each for each in files_in(Folder(folder)) if each.name == player] if folder else []
        return named[0] if len(named) == 1 else None
    return None


def _shortened(text: str) -> str:
    return f"{text[:40]}…"
