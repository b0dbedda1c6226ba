"""Showing that something slow is under way."""

from deckcheck.catalog import Catalog
from deckcheck.cli.output import progress
from deckcheck.core.message import Message


def wait_for_texts(catalog: Catalog) -> None:
    if catalog.must_read_texts:
        with progress(Message("Reading the text of every card, this once")):
            catalog.digest.open()
