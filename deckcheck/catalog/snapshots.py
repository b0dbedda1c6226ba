"""Telling a source's file from its content, reading it whole or not at all, and laying it over older data."""

import gzip
import lzma
import sqlite3
import zlib
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import replace
from datetime import date
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any

import ijson

from deckcheck import limits
from deckcheck.catalog.record import Record, Snapshot
from deckcheck.catalog.sources import edopro, yaml_yugi, ygoprodeck
from deckcheck.catalog.store import EDOPRO, YAML_YUGI, YGOPRODECK
from deckcheck.errors import InputError

_SQLITE = b"SQLite format 3\0"
_PACKERS: dict[bytes, Any] = {b"\x1f\x8b": gzip, b"\xfd7": lzma}
_DAMAGE = (ijson.JSONError, sqlite3.Error, lzma.LZMAError, zlib.error, EOFError)
_WRONG_SHAPE = (LookupError, TypeError, ValueError, AttributeError, OverflowError)


def read_snapshot(path: Path, taken: date) -> Snapshot:
    """One file of any source, plain or packed with gzip or xz."""
    try:
        with _unpacked(path) as plain:
            snapshot = _read(plain, taken)
    except OSError as error:
        raise InputError(f"it cannot be read ({error.strerror or error}).") from error
    except _DAMAGE as error:
        raise InputError("it is cut short or damaged. Get it again.") from error
    except _WRONG_SHAPE as error:
        raise InputError("it is not laid out as a card database. Give the whole list of cards.") from error
    if not snapshot.records:
        raise InputError("it holds no cards.")
    return snapshot


def laid_over(old: Snapshot | None, new: Snapshot, *, is_whole: bool) -> Snapshot:
    """A part of a source (a delta, one page) adds to what was there. The whole of it replaces that."""
    if old is None:
        return new
    if is_whole and len(new.records) * 2 < len(old.records):
        raise InputError(
            f"it holds {len(new.records):,} cards, against {len(old.records):,} before, and was refused."
        )
    # EDOPro spreads its cards over several files, so none of them is ever the whole.
    if is_whole and new.source != EDOPRO:
        return new
    records = {record.passcode or record.name: record for record in old.records}
    for record in new.records:
        earlier = records.get(record.passcode or record.name, record)
        records[record.passcode or record.name] = _keeping(earlier, record)
    return new._replace(records=list(records.values()))


def _keeping(old: Record, new: Record) -> Record:
    """The new record, with what only the old one had: a response may have been asked for without dates."""
    return replace(
        new,
        names=old.names | new.names,
        texts=old.texts | new.texts,
        releases=old.releases | new.releases,
        konami_id=new.konami_id or old.konami_id,
    )


def _read(path: Path, taken: date) -> Snapshot:
    with path.open("rb") as file:
        start = file.read(4096)
        file.seek(3 if start.startswith(b"\xef\xbb\xbf") else 0)
        if start.startswith(_SQLITE):
            return Snapshot(EDOPRO, taken, edopro.read(path, taken))
        if b'"mappings"' in start:
            return Snapshot(EDOPRO, taken, edopro.read_mappings(file))
        if b'"data"' in start:
            return Snapshot(YGOPRODECK, taken, ygoprodeck.read(file, taken))
        if start.lstrip(b"\xef\xbb\xbf \t\r\n").startswith(b"["):
            return Snapshot(YAML_YUGI, taken, yaml_yugi.read(file, taken))
    raise InputError(
        "it is not YGOPRODeck's cardinfo, YAML Yugi's cards.json, or EDOPro's .cdb or mappings.json."
        if start
        else "it is empty."
    )


@contextmanager
def _unpacked(path: Path) -> Iterator[Path]:
    with path.open("rb") as file:
        packer = _PACKERS.get(file.read(2))
    if packer is None:
        yield path
        return
    with TemporaryDirectory() as folder:
        plain = Path(folder, "unpacked")
        with packer.open(path) as packed, plain.open("wb") as file:
            while chunk := packed.read(limits.MB):
                file.write(chunk)
                limits.UNPACKED.enforce(file.tell())
        yield plain
