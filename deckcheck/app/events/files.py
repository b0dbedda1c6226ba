"""The files in what a judge names: a file, a folder or a zip."""

import os
import re
from collections.abc import Callable, Iterable, Iterator
from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING, NamedTuple, NoReturn

from deckcheck.app.sources import File, Folder, Upload, stem
from deckcheck.core import files
from deckcheck.core.errors import InputError
from deckcheck.core.message import Message, Prose
from deckcheck.core.text import fold
from deckcheck.deckfiles.reader import LARGEST_FILE

if TYPE_CHECKING:
    from zipfile import ZipFile, ZipInfo

NAMELESS = frozenset(
    ["deck", "decklist", "deckliste", "list", "liste", "lista", "ydke", "ydk", "mazo", "mazzo", "baralho"]
)
_ANYBODYS_FOLDERS = frozenset(
    ["downloads", "telechargements", "desktop", "bureau", "documents", "tmp", "decks", "lists", "listes"]
)
_NUMBER = re.compile(r"\d+")
_SYSTEM_FILES = (".", "~$", "__MACOSX", "Thumbs.db", "desktop.ini")


class HandedFile(NamedTuple):
    source: Prose
    name: str
    player: str
    """A file is taken to bear its player's name."""
    read: Callable[[], bytes]
    """Raises an `InputError` that names the place."""

    @property
    def is_one_deck(self) -> bool:
        """A .ydk is, so it need not be read before its turn."""
        return isinstance(self.source, str) and self.source.endswith(".ydk")


class ReportFile(NamedTuple):
    """The file about to be written. It is no deck, though an earlier run may have left it among them."""

    path: Path
    is_ours: Callable[[bytes], bool]


class Walk:
    def __init__(self, report: ReportFile | None = None) -> None:
        self._report = report
        self.found_several = False
        """Whether any source was a folder or a zip."""

    def files(self, source: File | Upload | Folder) -> Iterator[HandedFile]:
        """At least one. What cannot be had is a file whose `read` says why."""
        if not isinstance(source, Folder):
            yield from self._in_file(source.label, source.name, source.read)
            return
        self.found_several = True
        found = self._in_folder(source.path)
        empty = _failed(source.path, Message("the folder holds no file."), Message("Check the path."))
        yield next(found, empty)
        yield from found

    def _in_folder(self, folder: str) -> Iterator[HandedFile]:
        try:
            with os.scandir(folder) as listing:
                items = sorted(listing, key=lambda item: natural_order(item.name))
        except OSError as error:
            yield _refused(folder, files.unreadable(folder, error))
            return
        for item in items:
            if item.name.startswith(_SYSTEM_FILES) or self._is_report(item):
                continue
            if item.is_dir(follow_symlinks=False):
                yield from self._in_folder(item.path)
            elif os.path.isfile(item.path) if item.is_symlink() else item.is_file():  # noqa: PTH113
                yield from self._in_file(
                    item.path, stem(item.name), partial(files.read_bytes, item.path, LARGEST_FILE)
                )
            else:
                yield _failed(
                    item.path,
                    Message("it is no ordinary file."),
                    Message("Put the deck itself in the folder."),
                )

    def _is_report(self, item: os.DirEntry[str]) -> bool:
        """An earlier report may be left among the lists, and replaced. A list may not."""
        report = self._report
        try:
            if report is None or (item.name != report.path.name and not item.is_symlink()):
                return False
            if not Path(item).samefile(report.path):
                return False
        except OSError:
            return False
        if not report.is_ours(files.read_bytes(item.path, LARGEST_FILE)):
            raise InputError(
                Message("{path} is one of the lists, and no earlier report.", path=report.path),
                Message("Choose another file."),
            )
        return True

    def _in_file(
        self, source: Prose, name: str, read: Callable[[], bytes], *, is_zipped: bool = False
    ) -> Iterable[HandedFile]:
        # Each player may have a folder, with its `deck.ydk`.
        folder = Path(str(source)).parent.name if name.lower() in NAMELESS else ""
        player = folder if folder and fold(folder) not in _ANYBODYS_FOLDERS else name
        file = HandedFile(source, name or "deck", player, read)
        if file.is_one_deck:
            return [file]
        try:
            data = read()
        except InputError as error:
            return [file._replace(read=partial(fail, error))]
        try:
            LARGEST_FILE.enforce(len(data))
            archive = _zip_of_lists(data, is_zipped=is_zipped)
        except InputError as error:
            return [file._replace(read=partial(fail, error.at(source)))]
        return self._in_zip(source, archive) if archive else [file._replace(read=lambda: data)]

    def _in_zip(self, source: Prose, archive: "ZipFile") -> Iterator[HandedFile]:
        """No member is ever written to disk."""
        self.found_several = True
        members = list(filter(_is_a_players, archive.infolist()))
        for member in sorted(members, key=lambda member: natural_order(member.filename)):
            inside, name = f"{source}/{member.filename}", stem(member.filename.replace("\\", "/"))
            yield from self._in_file(inside, name, partial(_unzip, archive, member, inside), is_zipped=True)
        if not members:
            yield _failed(str(source), Message("the zip holds no file."), Message("Make it again."))


def natural_order(name: str) -> str:
    """Player 2 comes before Player 10."""
    return _NUMBER.sub(lambda found: found[0].zfill(9), name.casefold())


def fail(error: InputError) -> NoReturn:
    raise error


def _zip_of_lists(data: bytes, *, is_zipped: bool) -> "ZipFile | None":
    """None for a workbook too."""
    if not (data.startswith(b"PK") and data[2:3] < b" "):
        return None
    from deckcheck.deckfiles.kinds.archive import is_document, open_zip

    if is_document(archive := open_zip(data)):
        return None
    if is_zipped:
        raise InputError(Message("it is a zip inside a zip."), Message("Unpack it."))
    return archive


def _is_a_players(member: "ZipInfo") -> bool:
    parts = member.filename.replace("\\", "/").split("/")
    return bool(parts[-1]) and not any(part.startswith(_SYSTEM_FILES) for part in {*parts} - {".", ".."})


def _unzip(archive: "ZipFile", member: "ZipInfo", source: str) -> bytes:
    from deckcheck.deckfiles.kinds.archive import DAMAGE

    LARGEST_FILE.enforce(member.file_size, source)
    try:
        with archive.open(member) as file:
            return file.read(member.file_size + 1)
    except DAMAGE as error:
        problem = InputError(Message("it is damaged, or needs a password."), Message("Make the zip again."))
        raise problem.at(source) from error


def _failed(source: str, problem: Message, fix: Message) -> HandedFile:
    return _refused(source, InputError(problem, fix).at(source))


def _refused(source: str, error: InputError) -> HandedFile:
    return HandedFile(source, stem(source), "", partial(fail, error))
