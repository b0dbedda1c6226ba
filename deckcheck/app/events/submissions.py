"""Finding the decks in what a judge names: files, folders, zips and registration sheets."""

import os
import re
from collections.abc import Callable, Iterable, Iterator
from dataclasses import replace
from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING, NamedTuple, NoReturn

from deckcheck.app.sources import File, Folder, Source, Upload, stem
from deckcheck.app.workspace import OpenDeck, Workspace
from deckcheck.core import files
from deckcheck.core.errors import InputError
from deckcheck.core.message import Message, Prose
from deckcheck.core.phrases import Joined
from deckcheck.deckfiles.reader import LARGEST_FILE, Handed

if TYPE_CHECKING:
    from zipfile import ZipFile, ZipInfo

_NAMELESS = (
    "deck",
    "decklist",
    "deckliste",
    "list",
    "liste",
    "lista",
    "ydke",
    "ydk",
    "mazo",
    "mazzo",
    "baralho",
)
_NUMBER = re.compile(r"\d+")
_SYSTEM_FILES = (".", "~$", "__MACOSX", "Thumbs.db", "desktop.ini")


class Submission(NamedTuple):
    """One list that was handed in."""

    source: Prose
    name: Prose
    open: Callable[[], OpenDeck]
    """Raises an `InputError` if it is unreadable."""
    player: Prose = ""
    """Empty for a code or a saved deck. A file is taken to bear its player's name."""
    player_id: str = ""


class Report(NamedTuple):
    """The file about to be written. It is no deck, though an earlier run may have left it among them."""

    path: Path
    is_ours: Callable[[bytes], bool]


class Finder:
    def __init__(self, workspace: Workspace, report: Report | None = None) -> None:
        self._workspace = workspace
        self._report = report
        self.found_event = False
        """Whether any source was a folder, a zip or a registration sheet."""

    def find(self, sources: Iterable[Source]) -> list[Submission]:
        return [submission for source in sources for submission in self._in_source(source)]

    def _in_source(self, source: Source) -> Iterable[Submission]:
        if isinstance(source, File):
            return self._in_file(source.path, source.name, source.read)
        if isinstance(source, Upload):
            return self._in_file(source.label, source.name, source.read)
        if isinstance(source, Folder):
            self.found_event = True
            empty = _failed(source.path, Message("the folder holds no file."), Message("Check the path."))
            return list(self._in_folder(source.path)) or [empty]
        return [Submission(source.label, stem(source.label), partial(self._workspace.open, source))]

    def _in_folder(self, folder: str) -> Iterator[Submission]:
        try:
            with os.scandir(folder) as listing:
                items = sorted(listing, key=lambda item: _in_order(item.name))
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
        self, source: Prose, player: str, read: Callable[[], bytes], *, is_zipped: bool = False
    ) -> list[Submission]:
        """A .ydk is one deck, so it can wait for its turn. Any other file may hold many."""
        workspace, name = self._workspace, player or "deck"
        if player.lower() in _NAMELESS:  # A folder a player, each with its `deck.ydk`.
            player = Path(str(source)).parent.name or player
        if isinstance(source, str) and source.endswith(".ydk"):
            return [Submission(source, name, lambda: workspace.open_bytes(read(), source, name), player)]
        try:
            data = read()
        except InputError as error:
            return [Submission(source, name, partial(_raise, error), player)]
        try:
            LARGEST_FILE.enforce(len(data))
            if (
                data.startswith(b"PK")
                and data[2:3] < b" "
                and (submissions := self._in_zip(source, data, is_zipped=is_zipped))
            ):
                return submissions
            lists = workspace.reader.lists_in(data)
        except InputError as error:
            return [Submission(source, name, partial(_raise, error.at(source)), player)]
        if len(lists) == 1:
            return [
                Submission(
                    source, name, partial(self._open, lists[0], source, name), player, lists[0].player_id
                )
            ]
        self.found_event = True
        return [self._one_of_many(source, each) for each in lists]

    def _in_zip(self, source: Prose, data: bytes, *, is_zipped: bool) -> list[Submission]:
        """Nothing, for a workbook. No member is ever written to disk."""
        from deckcheck.deckfiles.kinds.archive import is_document, open_zip

        archive = open_zip(data)
        if is_document(archive):
            return []
        if is_zipped:
            raise InputError(Message("it is a zip inside a zip."), Message("Unpack it."))
        self.found_event = True
        submissions = []
        for member in sorted(archive.infolist(), key=lambda member: _in_order(member.filename)):
            *folders, name = member.filename.replace("\\", "/").split("/")
            if name and not any(part.startswith(_SYSTEM_FILES) for part in {*folders, name} - {".", ".."}):
                inside = f"{source}/{member.filename}"
                submissions += self._in_file(
                    inside, stem(name), partial(_unzip, archive, member, inside), is_zipped=True
                )
        return submissions or [
            _failed(str(source), Message("the zip holds no file."), Message("Make it again."))
        ]

    def _one_of_many(self, file: Prose, handed: Handed) -> Submission:
        source, player = Joined(", ", [file, handed.place]), handed.player or handed.place
        opening = partial(self._open, handed._replace(player=str(player)), source, str(player))
        return Submission(source, player, opening, player, handed.player_id)

    def _open(self, handed: Handed, source: Prose, name: str) -> OpenDeck:
        try:
            decklist = handed.read()
        except InputError as error:
            raise error.at(source) from error
        return self._workspace.open_decklist(
            replace(decklist, name=handed.player or decklist.name), source, name
        )


def _unzip(archive: "ZipFile", member: "ZipInfo", source: str) -> bytes:
    from deckcheck.deckfiles.kinds.archive import DAMAGE

    LARGEST_FILE.enforce(member.file_size, source)
    try:
        with archive.open(member) as file:
            return file.read(member.file_size + 1)
    except DAMAGE as error:
        problem = InputError(Message("it is damaged, or needs a password."), Message("Make the zip again."))
        raise problem.at(source) from error


def _failed(source: str, problem: Message, fix: Message) -> Submission:
    return _refused(source, InputError(problem, fix).at(source))


def _refused(source: str, error: InputError) -> Submission:
    return Submission(source, stem(source), partial(_raise, error))


def _raise(error: InputError) -> NoReturn:
    raise error


def _in_order(name: str) -> str:
    """Player 2 comes before Player 10."""
    return _NUMBER.sub(lambda found: found[0].zfill(9), name.casefold())
