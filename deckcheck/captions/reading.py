"""What each line or cell of a list was taken for."""

from deckcheck.core.deck import Entry, Section
from deckcheck.core.message import Message, Prose, Word
from deckcheck.deckfiles.decklist import Use

USE_LABELS = {
    Use.COUNT: Word("a line read as", "count"),
    Use.HEADING: Word("a line read as", "heading"),
    Use.TOTAL: Word("a line read as", "total"),
    Use.TITLE: Word("a line read as", "title"),
    Use.PLAYER: Word("a line read as", "player's detail"),
    Use.DETAIL: Word("a line read as", "card's detail"),
    Use.NOTE: Word("a line read as", "note"),
    Use.ASIDE: Word("a line read as", "not in the deck"),
    Use.PLAN: Word("a line read as", "side plan"),
    Use.TRAILER: Word("a line read as", "added by a program"),
    Use.REPEAT: Word("a line read as", "the list again"),
    Use.QUOTED: Word("a line read as", "quoted from an earlier message"),
    Use.HIDDEN: Word("a line read as", "hidden or struck through"),
    Use.UNREAD: Word("a line read as", "NOT READ"),
}
"""A line of cards has none: its cards say it all."""


def reading_title(player: Prose = "") -> Message:
    return Message("{player}: how it was read", player=player) if player else Message("How it was read")


def card_read(section: Section, entry: Entry) -> Message:
    values = {"section": section.short, "copies": entry.copies, "card": entry.card}
    if entry.card.is_known:
        return Message("{section}: {copies} × {card}", **values)
    return Message("{section}: {copies} × {card} (unknown)", **values)
