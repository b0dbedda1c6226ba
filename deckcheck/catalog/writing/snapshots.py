"""Telling a source's file from its content, reading it whole or not at all, and laying it over older data."""

import gzip
import lzma
import sqlite3
import zlib
from dataclasses import replace
from datetime import date
from pathlib import Path
from typing import Any

import ijson

from deckcheck.catalog.record import Record, Snapshot
from deckcheck.catalog.sources import EDOPRO, edopro, yaml_yugi, ygoprodeck
from deckcheck.catalog.sources.entries import WRONG_SHAPE
from deckcheck.core import limits
from deckcheck.core.card import PRERELEASE_PASSCODES
from deckcheck.core.errors import InputError
from deckcheck.core.files import reason_of
from deckcheck.core.message import Message, Plural

_SQLITE = b"SQLite format 3\0"
_PACKERS: dict[bytes, Any] = {b"\x1f\x8b": gzip, b"\xfd7": lzma}
_DAMAGE = (ijson.JSONError, sqlite3.Error, lzma.LZMAError, zlib.error, EOFError)


def read_snapshot(path: Path, taken: date, scratch: Path) -> Snapshot:
    """One file of any source, plain or packed with gzip or xz. It is unpacked in the folder `scratch`."""
    try:
        snapshot = _read(_unpacked(path, scratch / "unpacked"), taken)
    except OSError as error:
        raise InputError(Message("it cannot be read ({reason}).", reason=reason_of(error))) from error
    except _DAMAGE as error:
        raise InputError(Message("it is cut short or damaged."), Message("Get it again.")) from error
    except WRONG_SHAPE as error:
        problem = Message("it is not laid out as a card database.")
        raise InputError(problem, Message("Give the whole list of cards.")) from error
    if not snapshot.size:
        raise InputError(Message("it holds no cards."))
    return snapshot


def laid_over(old: Snapshot | None, new: Snapshot, *, is_whole: bool) -> Snapshot:
    """A part of a source (a delta, one page) adds to what was there. The whole of it replaces that."""
    if old is None:
        return new
    if is_whole and new.size * 2 < old.size:
        raise InputError(
            Plural(
                "it holds {count:,} record, against {before:,} before, and was refused.",
                "it holds {count:,} records, against {before:,} before, and was refused.",
                new.size,
                before=old.size,
            )
        )
    # EDOPro spreads its cards over several files, so none of them is ever the whole.
    if is_whole and new.source != EDOPRO:
        return new
    records = {record.passcode or record.name: record for record in old.records}
    for record in new.records:
        earlier = records.get(record.passcode or record.name, record)
        records[record.passcode or record.name] = _keeping(earlier, record)
    renewed = {each.code for each in new.sets}
    return new._replace(
        records=list(records.values()),
        sets=[*(each for each in old.sets if each.code not in renewed), *new.sets],
        # After a file from elsewhere, no download can be taken for unchanged.
        versions=new.versions and {**old.versions, **new.versions},
    )


def _keeping(old: Record, new: Record) -> Record:
    """The new record, with what only the old one had: a response may have been asked for without dates."""
    return replace(
        new,
        names=old.names | new.names,
        texts=old.texts | new.texts,
        releases=old.releases | new.releases,
        konami_id=new.konami_id or old.konami_id,
        # A pre-release passcode stays mapped to its card, though a pre-release file still describes it.
        artwork_of=new.artwork_of
        or (old.artwork_of if (new.passcode or 0) in PRERELEASE_PASSCODES else None),
    )


def _read(path: Path, taken: date) -> Snapshot:
    with path.open("rb") as file:
        start = file.read(4096)
        file.seek(3 if start.startswith(b"\xef\xbb\xbf") else 0)
        if start.startswith(_SQLITE):
            return edopro.read(path, taken)
        if b'"mappings"' in start:
            return edopro.read_mappings(file, taken)
        if b'"data"' in start:
            return ygoprodeck.read(file, taken)
        if start.lstrip(b"\xef\xbb\xbf \t\r\n").startswith(b"["):
            return (
                ygoprodeck.read_sets(file, taken) if b'"set_code"' in start else yaml_yugi.read(file, taken)
            )
    raise InputError(
        Message(
            "it is not YGOPRODeck's cardinfo or cardsets, YAML Yugi's cards.json, or EDOPro's .cdb or "
            "mappings."
        )
        if start
        else Message("it is empty.")
    )


def _unpacked(path: Path, plain: Path) -> Path:
    with path.open("rb") as file:
        packer = _PACKERS.get(file.read(2))
    if packer is None:
        return path
    with packer.open(path) as packed, plain.open("wb") as file:
        while chunk := packed.read(limits.MB):
            file.write(chunk)
            limits.UNPACKED.enforce(file.tell())
    return plain
