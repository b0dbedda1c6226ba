"""YGO Omega's code: in base64 and raw DEFLATE, two counts and then the passcodes."""

import base64
import re
import struct
import zlib
from collections import Counter

from deckcheck.core.deck import Deck, Section
from deckcheck.core.errors import InputError
from deckcheck.core.message import Message
from deckcheck.deckfiles.codes.ydk import passcodes_of
from deckcheck.deckfiles.codes.ydke import packed
from deckcheck.deckfiles.decklist import Line

_BASE64 = re.compile(r"[A-Za-z0-9+/]{4,}(?:(?<=[^\n]{40})\n[A-Za-z0-9+/]+)*\n?={0,2}")
_RAW_DEFLATE = -15
_MOST_IN_A_PART = 255
_COVER = 4
"""Newer codes end with the cover card, which is no copy."""
_LARGEST = 2 + 2 * 4 * _MOST_IN_A_PART + _COVER
_LONGER_THAN_A_NAME = 60


def is_omega(text: str) -> bool:
    """A code has no prefix, so a short one must decode to be told from a name."""
    code = text.strip()
    if not _BASE64.fullmatch(code):
        return False
    data = _inflated(code)
    return len(code) > _LONGER_THAN_A_NAME or len(data) > _LARGEST or _is_whole(data)


def is_whole(code: str) -> bool:
    return _BASE64.fullmatch(code) is not None and _is_whole(_inflated(code))


def read(text: str) -> list[Line]:
    data = _inflated(text.strip())
    if len(data) > _LARGEST:
        raise InputError(
            Message(
                "the Omega code is over the limit of {limit:,} bytes unpacked: it is no deck.", limit=_LARGEST
            )
        )
    if not _is_whole(data):
        raise InputError(Message("the Omega code is damaged or cut short."), Message("Copy it again, whole."))
    passcodes = struct.unpack_from(f"<{data[0] + data[1]}I", data, 2)
    parts = ((None, passcodes[: data[0]]), (Section.SIDE, passcodes[data[0] :]))
    return [
        Line(copies, passcode=passcode, section=section)
        for section, part in parts
        for passcode, copies in Counter(part).items()
    ]


def write(deck: Deck) -> str:
    main, extra, side = (passcodes_of(deck, section) for section in Section)
    counts = len(main + extra), len(side)
    if max(counts) > _MOST_IN_A_PART:
        raise InputError(
            Message(
                "An Omega code holds at most {most} Main and Extra cards, and as many Side cards.",
                most=_MOST_IN_A_PART,
            ),
            Message("Choose another kind."),
        )
    data = zlib.compress(bytes(counts) + packed(main + extra + side), wbits=_RAW_DEFLATE)
    return base64.b64encode(data).decode() + "\n"


def _inflated(code: str) -> bytes:
    """No more than it takes to see that it is too large. Nothing, if it is damaged or cut short."""
    digits = "".join(code.split()).rstrip("=")
    stream = zlib.decompressobj(_RAW_DEFLATE)
    try:
        data = stream.decompress(base64.b64decode(digits + "=" * (-len(digits) % 4)), _LARGEST + 1)
    except (ValueError, zlib.error):
        return b""
    return data if len(data) > _LARGEST or (stream.eof and not stream.unused_data) else b""


def _is_whole(data: bytes) -> bool:
    return len(data) >= 2 and len(data) - 2 - 4 * (data[0] + data[1]) in (0, _COVER)
