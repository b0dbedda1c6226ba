"""The pictures of cards that a user has asked for, each in a file named by its card's passcode."""

import os
from contextlib import suppress
from io import BytesIO
from pathlib import Path

from deckcheck.core import files
from deckcheck.core.card import Card
from deckcheck.core.errors import InputError
from deckcheck.core.message import Message

SIZE = (268, 391)
_MOST_PIXELS = 10_000_000


class Pictures:
    def __init__(self, home: Path) -> None:
        self.folder = home / "pictures"

    def __len__(self) -> int:
        with suppress(OSError), os.scandir(self.folder) as items:
            return sum(item.name.removesuffix(".jpg").isdecimal() for item in items)
        return 0

    def __contains__(self, card: Card) -> bool:
        return card.passcode is not None and files.is_file(self.path(card.passcode))

    def path(self, passcode: int) -> Path:
        return self.folder / f"{passcode}.jpg"

    def add(self, passcode: int, data: bytes) -> None:
        """`data` must have come from `redrawn`."""
        files.make_folder(self.folder, files.CHECK_HOME)
        files.write_file(self.path(passcode), data, force=True)


def redrawn(data: bytes) -> bytes:
    """A small JPEG of our own making, so that nothing but pixels is ever kept and served."""
    from PIL import Image

    try:
        with Image.open(BytesIO(data), formats=["JPEG", "PNG"]) as picture:
            if picture.width * picture.height > _MOST_PIXELS:
                raise ValueError("too many pixels")
            picture.thumbnail(SIZE)
            picture.convert("RGB").save(output := BytesIO(), "JPEG", quality=88)
    except (OSError, ValueError, SyntaxError, Image.DecompressionBombError) as error:
        raise InputError(Message("it is not a card's picture, or it is damaged.")) from error
    return output.getvalue()
