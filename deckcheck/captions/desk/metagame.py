"""The tables of a metagame, which the terminal, the pages and the workbook share."""

from deckcheck.core.deck import Section
from deckcheck.core.message import Message, Prose, Word
from deckcheck.core.phrases import Joined
from deckcheck.metagame.field import Group

SHARE_HEADERS = (Message("Archetype"), Message("Decks"), Message("Share"), Message("Played with"))
USAGE_HEADERS = (Message("Card"), Message("Decks"), Message("Share"), Message("Average copies"))
USAGE_TITLES = {
    Section.MAIN: Message("Most played in the Main Deck"),
    Section.SIDE: Message("Most played in the Side Deck"),
}
ALL_DECKS = Message("All decks")
_MOST_PARTNERS = 3


def group_name(group: Group) -> Prose:
    return group.name or Word("decks", "No archetype")


def partners_caption(group: Group) -> Message:
    """`Fiendsmith (5), Azamina (2)`."""
    return Joined(", ", [f"{name} ({decks})" for name, decks in group.partners[:_MOST_PARTNERS]])
