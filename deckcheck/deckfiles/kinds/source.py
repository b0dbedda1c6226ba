"""A file's bytes, with what it takes to tell its kind."""

import re
from collections.abc import Callable
from functools import cached_property
from typing import TYPE_CHECKING

from deckcheck.core.errors import InputError
from deckcheck.core.files import decode
from deckcheck.deckfiles.ledger.pages import Document

if TYPE_CHECKING:
    from zipfile import ZipFile

ZIP = (b"PK\x03\x04", b"PK\x05\x06")
PICTURES = re.compile(
    rb"\x89PNG|\xff\xd8\xff|GIF8[79]a|II\*\0|MM\0\*|RIFF....WEBP|....ftyp|BM....\0\0\0\0", re.DOTALL
)


class Source:
    def __init__(self, data: bytes, load: Callable[[bytes], Document]) -> None:
        """`load` is for a file inside this one."""
        self.data = data
        self.load = load

    @cached_property
    def text(self) -> str:
        return decode(self.data).replace("\r\n", "\n").replace("\r", "\n")

    @property
    def unfenced(self) -> str:
        """As pasted from a chat. The first line break stays, so that lines keep their numbers."""
        fenced = re.fullmatch(r"\s*```\w*(\s[^`]*)```\s*", self.text)
        return fenced[1] if fenced else self.text

    @cached_property
    def start(self) -> str:
        """The first of its text, in lower case; nothing if it is no text."""
        try:
            return "" if self.data.startswith(ZIP) else self.text[:4000].lstrip().lower()
        except InputError:
            return ""

    @cached_property
    def archive(self) -> "ZipFile":
        from deckcheck.deckfiles.kinds.archive import open_zip

        return open_zip(self.data)

    def has(self, member: str) -> bool:
        return self.data.startswith(ZIP) and member in self.archive.namelist()

    def is_open_document(self, kind: str) -> bool:
        """`kind` is `text` or `spreadsheet`."""
        if not self.has("content.xml"):
            return False
        with self.archive.open("mimetype" if self.has("mimetype") else "content.xml") as member:
            start = member.read(100_000)
        return f"opendocument.{kind}".encode() in start or f"<office:{kind}".encode() in start
