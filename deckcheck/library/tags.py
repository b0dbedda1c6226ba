"""The tags that are kept for every saved deck."""

import sqlite3
from collections.abc import Mapping

from deckcheck.core.card import Card

Tags = Mapping[Card, frozenset[str]]


def load_tags(database: sqlite3.Connection) -> Tags:
    tags: dict[Card, frozenset[str]] = {}
    for name, passcode, tag in database.execute("SELECT name, passcode, tag FROM common_tags"):
        card = Card(name, passcode)
        tags[card] = tags.get(card, frozenset()) | {tag}
    return tags


def save_tags(database: sqlite3.Connection, tags: Tags) -> None:
    database.execute("DELETE FROM common_tags")
    rows = ((card.name, card.passcode, tag) for card, own in tags.items() for tag in sorted(own))
    database.executemany("INSERT INTO common_tags VALUES (?, ?, ?)", rows)
