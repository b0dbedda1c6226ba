"""Mending a name that was not known, in the player's own list."""

import re
from contextlib import suppress

from deckcheck.app.opening import whole
from deckcheck.app.sources import Upload
from deckcheck.app.workspace import OpenDeck
from deckcheck.core import files, limits
from deckcheck.core.card import Card
from deckcheck.core.errors import InputError
from deckcheck.deckfiles.codes import typed
from deckcheck.deckfiles.reader import DeckReader

_MOST_MENDED = 30


def suggestions(opened: OpenDeck) -> dict[Card, tuple[Card, ...]]:
    """For each unknown card, those that it may be."""
    catalog, unknown = opened.catalog, [card for card in opened.deck.copies() if not card.is_known]
    return {
        card: catalog.by_name(card.name).cards or catalog.suggest(card) for card in unknown[:_MOST_MENDED]
    }


def as_text(upload: Upload) -> str | None:
    """None for a file that cannot be edited as text."""
    with suppress(InputError):
        if len(upload.data) <= limits.DECK_FILE.most and not upload.data.startswith(
            (b"PK", b"%PDF", b"\xd0\xcf")
        ):
            return files.decode(upload.data)
    return None


def mended(upload: Upload, opened: OpenDeck, written: str, meant: Card) -> Upload:
    """The same text with that one name changed. Any other file becomes a typed list, if it was read whole."""
    pattern = re.compile(rf"(?<!\w)0*{re.escape(written.lstrip('0'))}(?!\w)")
    text = as_text(upload)
    if text is None or not pattern.search(text):
        text = typed.write(whole(opened).deck, DeckReader(opened.catalog).names)
    is_clear = opened.catalog.by_name(str(meant)).cards == (meant,) and not written.isdecimal()
    right = str(meant) if is_clear else str(meant.passcode or meant)
    return upload._replace(data=pattern.sub(lambda _: right, text).encode(errors="replace"))
