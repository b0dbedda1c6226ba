"""`ydke://`: three parts in base64, each a run of little-endian 32-bit passcodes."""

import base64
import re
import struct
from collections import Counter
from urllib.parse import unquote

from deckcheck.core.deck import Deck, Section
from deckcheck.core.errors import InputError
from deckcheck.core.message import Message
from deckcheck.deckfiles.codes.ydk import passcodes_of
from deckcheck.deckfiles.decklist import Line

_START = r"ydke://|https?://\S*?(?:#storm-access=|[?&]y=)(?:ydke(?::|%3A)(?:/|%2F){2})?"
_DIGITS = r"(?:[A-Za-z0-9+/=_-]|%2[BF]|%3D)*+"
_END = r"(?:!|%21)"
_LINK = re.compile(
    rf"(?:{_START})(?=[\w+/%!])(?:(?:{_DIGITS}(?: {_DIGITS})*?{_END}){{3}}|\S*)"
    rf"|^(?=\S*\w)(?:{_DIGITS}{_END}){{3}}$|^!!!$",
    re.IGNORECASE,
)
_STARTS = re.compile(_START, re.IGNORECASE)
_URL_SAFE = str.maketrans("-_", "+/")


def find(text: str) -> re.Match[str] | None:
    """The first link in a line, whole or not."""
    if "//" not in text and "!" not in text and "%21" not in text:
        return None
    link = _LINK.search(text)
    # With no scheme, `Thanks!!!` is none.
    return (
        link
        if link and (_STARTS.match(link[0]) or len(link[0]) > 40 or link[0] == "!!!" or "=" in link[0])
        else None
    )


def is_cut_short(text: str) -> bool:
    """Whether a line ends inside a link."""
    link = find(text)
    return link is not None and link.end() == len(text) and unquote(link[0]).count("!") < 3


def read(link: str) -> list[Line]:
    *parts, _ = unquote(_STARTS.sub("", link, count=1)).split("!", 3)
    if len(parts) < 3:
        raise InputError(
            Message("the ydke:// URL is cut short: it needs three `!`."), Message("Copy it again, whole.")
        )
    return [
        Line(copies, passcode=passcode, section=section)
        for section, part in zip(Section, parts, strict=True)
        for passcode, copies in Counter(_passcodes(part, section)).items()
    ]


def write(deck: Deck) -> str:
    parts = (base64.b64encode(packed(passcodes_of(deck, section))).decode() for section in Section)
    return f"ydke://{'!'.join(parts)}!\n"


def packed(passcodes: list[int]) -> bytes:
    return struct.pack(f"<{len(passcodes)}I", *passcodes)


def _passcodes(part: str, section: Section) -> tuple[int, ...]:
    digits = "".join(part.split()).translate(_URL_SAFE).rstrip("=")
    try:
        data = base64.b64decode(digits + "=" * (-len(digits) % 4), validate=True)
        return struct.unpack(f"<{len(data) // 4}I", data)
    except (ValueError, struct.error) as error:
        raise InputError(
            Message("the {section} part of the ydke:// URL is damaged.", section=section.label),
            Message("Copy it again, whole."),
        ) from error
