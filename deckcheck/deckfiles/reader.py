"""Telling a deck's kind from its content."""

from deckcheck import limits
from deckcheck.catalog import Catalog
from deckcheck.deckfiles import document, ydk, ydke
from deckcheck.deckfiles.decklist import Decklist
from deckcheck.errors import InputError
from deckcheck.files import decode

LARGEST_FILE = limits.DECK_FILE


def is_code(text: str) -> bool:
    """Whether a command-line argument is itself a deck."""
    return ydke.is_ydke(text)


def read_decklist(data: bytes, catalog: Catalog) -> Decklist:
    """An error says what is wrong; the caller adds where the data came from."""
    limits.DECK_FILE.enforce(len(data))
    text = decode(data).replace("\r\n", "\n").replace("\r", "\n")
    if not text.strip():
        raise InputError("it is empty. Save the deck again.")
    if document.is_json(text):
        return document.read(text)
    if ydk.is_ydk(text):
        return ydk.read(text)
    if ydke.is_ydke(text):
        return ydke.read(text)
    raise InputError("it is not a .ydk, a ydke:// URL or a deck document.")
