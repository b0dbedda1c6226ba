"""`ydke://`: three parts in base64, each a run of little-endian 32-bit passcodes."""

import base64
import re
import struct
from collections import Counter
from urllib.parse import unquote

from deckcheck.deck import Deck, Section
from deckcheck.deckfiles.decklist import Decklist, Line, unread_line
from deckcheck.deckfiles.ydk import passcodes_of
from deckcheck.errors import InputError

_START = re.compile(
    r"ydke://|^\s*https?://\S*?(?:#storm-access=|[?&]y=)(?:ydke(?::|%3A)(?:/|%2F){2})?", re.IGNORECASE
)
_BARE = re.compile(r"\s*(?:[A-Za-z0-9+/=]*(?:!|%21)|(?:[A-Za-z0-9]|%[23][BDFbdf])+(?:!|%21)){3}\s*")
_URL_SAFE = str.maketrans("-_", "+/")


def is_ydke(text: str) -> bool:
    return bool(_START.search(text) or _BARE.fullmatch(text))


def read(text: str) -> Decklist:
    before, *urls = _START.split(text) if _START.search(text) else ("", text)
    if len(urls) > 1:
        raise InputError(f"it holds {len(urls)} ydke:// URLs. Keep one deck in a file.")
    *parts, after = unquote(urls[0]).split("!", 3)
    if len(parts) < 3:
        raise InputError("the ydke:// URL is cut short: it needs three `!`. Copy it again, whole.")
    lines = [
        Line(copies, passcode=passcode, section=section)
        for section, part in zip(Section, parts, strict=True)
        for passcode, copies in Counter(_passcodes(part, section)).items()
    ]
    # Some builders put the deck's name after the last `!`.
    name, _, below = after.partition("\n")
    around = [("before the URL", before), ("after the URL", below)]
    notes = [
        unread_line(place, other.strip(), "Keep only the URL.")
        for place, other in around
        if other.strip("\n\t \"'`<>")
    ]
    return Decklist(lines, name=name.partition("&")[0].strip("! \"'`<>"), notes=notes)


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
            f"the {section.label} part of the ydke:// URL is damaged. Copy it again, whole."
        ) from error
