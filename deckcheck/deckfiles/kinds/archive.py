"""Zip files, which workbooks are too."""

import lzma
import struct
import zlib
from io import BytesIO
from zipfile import BadZipFile, ZipFile

from deckcheck.core import limits
from deckcheck.core.errors import InputError
from deckcheck.core.message import Message

DAMAGE = (BadZipFile, zlib.error, lzma.LZMAError, struct.error, EOFError, OSError, RuntimeError, ValueError)
"""What `zipfile` raises for damage, a password, or a compression that it lacks."""

_OFFICE_MEMBERS = {"[Content_Types].xml", "mimetype", "Index/Document.iwa"}


def open_zip(data: bytes) -> ZipFile:
    """`zipfile` never gives more than a member's stated size, so the stated sizes can be trusted."""
    try:
        archive = ZipFile(BytesIO(data))
    except DAMAGE as error:
        raise InputError(
            Message("the zip or workbook is damaged or cut short."), Message("Save or download it again.")
        ) from error
    limits.UNPACKED.enforce(sum(member.file_size for member in archive.infolist()))
    return archive


def is_document(archive: ZipFile) -> bool:
    """Whether an office program wrote it."""
    return not _OFFICE_MEMBERS.isdisjoint(archive.namelist())
