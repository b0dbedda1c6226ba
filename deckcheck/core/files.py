"""Where files are, and how they are read and written without damage."""

import codecs
import errno
import os
import re
import stat
import sys
from collections.abc import Iterable, Iterator
from contextlib import contextmanager, suppress
from itertools import count
from pathlib import Path

from deckcheck.core.errors import InputError
from deckcheck.core.limits import Limit
from deckcheck.core.message import Advice, Message, Prose

_PACKAGE = Path(__file__).parent.parent
_FIRST_READ = 16_384
_DRAFT = ".{}.{}.part"
_DRAFT_NAME = 100
_NOT_IN_A_NAME = r'(?i)[<>:"/\\|?*\x00-\x1f]|^\.|^(?=(con|prn|aux|nul|com\d|lpt\d)(\.|$))'
CHECK_HOME = Message("Check DECKCHECK_HOME.")
_REASONS = {
    errno.ENOENT: Message("No such file or directory"),
    errno.EACCES: Message("Permission denied"),
    errno.EISDIR: Message("Is a directory"),
    errno.ENOTDIR: Message("Not a directory"),
    errno.EEXIST: Message("File exists"),
    errno.ENOSPC: Message("No space left on device"),
    errno.EROFS: Message("Read-only file system"),
    errno.ENAMETOOLONG: Message("File name too long"),
}


def home() -> Path:
    """The folder of all stored state. It may not exist yet."""
    if chosen := os.environ.get("DECKCHECK_HOME"):
        return Path(chosen).expanduser()
    import platformdirs

    return platformdirs.user_data_path("deckcheck", appauthor=False)


def shipped(folder: str) -> Path:
    """A data folder: inside the package once installed, and perhaps beside it in a checkout."""
    inside = _PACKAGE / folder
    return inside if inside.is_dir() else _PACKAGE.parent / folder


def is_file(path: str | Path) -> bool:
    """A pipe, as from `<(command)`, is one too. Text that is too long to be a path is none."""
    try:
        mode = os.stat(path).st_mode  # noqa: PTH116 (a Path costs as much as the call)
    except (OSError, ValueError):
        return False
    return stat.S_ISREG(mode) or stat.S_ISFIFO(mode)


def read_bytes(path: str | Path, limit: Limit) -> bytes:
    try:
        with open(path, "rb", buffering=0) as file:  # noqa: PTH123 (a Path costs as much as the read)
            data = file.read(_FIRST_READ)
            while len(data) <= limit.most and (more := file.read(max(len(data), _FIRST_READ))):
                data += more
    except OSError as error:
        raise unreadable(path, error) from error
    limit.enforce(len(data), str(path))
    return data


def unreadable(path: object, error: OSError) -> InputError:
    problem = Message("cannot be read ({reason}).", reason=reason_of(error))
    return InputError(problem, Message("Check the path.")).at(path)


def reason_of(error: OSError) -> Prose:
    """The system words its reasons in English."""
    return _REASONS.get(error.errno or 0) or error.strerror or str(error)


def make_folder(folder: Path, fix: Message) -> None:
    try:
        folder.mkdir(parents=True, exist_ok=True)
    except OSError as error:
        raise InputError(Message("cannot be made ({reason}).", reason=reason_of(error)), fix).at(
            folder
        ) from error


def read_standard_input(limit: Limit) -> bytes:
    """At most one byte past the limit, which is enough for the reader to refuse it."""
    return sys.stdin.buffer.read(limit.most + 1)


def decode(data: bytes) -> str:
    """Text as editors and spreadsheets save it: UTF-8, UTF-16 or Windows-1252."""
    try:
        if data.startswith((codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE)):
            return data.decode("utf-16")
        if b"\0" in data:
            return data.decode(_unmarked_utf16(data))
        try:
            return data.decode().removeprefix("\ufeff")
        except UnicodeDecodeError:
            return data.removeprefix(codecs.BOM_UTF8).decode("cp1252")
    except UnicodeError as error:
        problem = Message("not text in UTF-8, UTF-16 or Windows-1252.")
        raise InputError(problem, Message("Save it again as UTF-8.")) from error


def _unmarked_utf16(data: bytes) -> str:
    even, odd = data[0::2].count(0), data[1::2].count(0)
    if abs(even - odd) < len(data) / 4:
        raise UnicodeError
    return "utf-16-be" if even > odd else "utf-16-le"


@contextmanager
def replacing(path: Path) -> Iterator[Path]:
    """Yield a draft beside `path`, which takes its place only if the block ends well."""
    target = Path(os.path.realpath(path))
    # A name may have 255 bytes, and a kanji takes three.
    start = os.fsencode(target.name)[:_DRAFT_NAME].decode(errors="ignore")
    draft = target.parent / _DRAFT.format(start, os.urandom(4).hex())
    try:
        mode = _mode_of(target)
        yield draft
        with draft.open("rb+") as written:
            os.fsync(written.fileno())
        if mode is not None:
            draft.chmod(mode)
        draft.replace(target)
    except OSError as error:
        problem = Message("cannot be written ({reason}). Nothing was changed.", reason=reason_of(error))
        raise InputError(problem).at(path) from error
    finally:
        _remove(draft)


def remove_drafts(folder: Path, pattern: str) -> None:
    """Clear what a killed process left of the files that match. No other may be writing them."""
    for draft in folder.glob(_DRAFT.format(pattern, "*")):
        _remove(draft)


def _mode_of(path: Path) -> int | None:
    """None if there is no such file. A looping link raises."""
    try:
        return path.stat().st_mode
    except FileNotFoundError:
        return None


def _remove(draft: Path) -> None:
    # Windows does not remove a read-only file, and a draft has the mode of its target.
    with suppress(OSError):
        draft.chmod(stat.S_IREAD | stat.S_IWRITE)
    with suppress(OSError):
        draft.unlink()


def safe_stem(name: str) -> str:
    """A user's text as the start of a file's name, on any system."""
    return re.sub(_NOT_IN_A_NAME, "_", name).encode(errors="replace")[:150].decode(errors="ignore")


def distinct_stems(names: Iterable[str]) -> Iterator[str]:
    """Safe ones that differ, even where case does not count."""
    used = set()
    for stem in map(safe_stem, names):
        stems = (f"{stem} ({number})" if number > 1 else stem for number in count(1))
        free = next(each for each in stems if each.casefold() not in used)
        used.add(free.casefold())
        yield free


def refuse_overwrite(path: Path, *, force: bool) -> None:
    if os.path.exists(path) and not force:  # noqa: PTH110 (Path raises for a name that is too long)
        raise InputError(
            Message("{path} already exists.", path=path), Advice("replace-file", "Choose another name.")
        )


def write_file(path: Path, data: bytes, *, force: bool) -> None:
    refuse_overwrite(path, force=force)
    with replacing(path) as draft:
        draft.write_bytes(data)
