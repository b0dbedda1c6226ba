"""The tables of a metagame, which the terminal, the pages and the workbook share."""

from typing import NamedTuple

from deckcheck.core.deck import Section
from deckcheck.core.message import Message, Prose, Word
from deckcheck.core.phrases import Joined
from deckcheck.metagame.field import DeckGroup, Field

SHARE_HEADERS = (Message("Archetype"), Message("Decks"), Message("Share"), Message("Played with"))
USAGE_HEADERS = (Message("Card"), Message("Decks"), Message("Share"), Message("Average copies"))
USAGE_TITLES = {
    Section.MAIN: Message("Most played in the Main Deck"),
    Section.SIDE: Message("Most played in the Side Deck"),
}
ALL_DECKS = Message("All decks")
_MOST_PARTNERS, _MOST_SLICES = 3, 7


class Slice(NamedTuple):
    """Of a ring chart. `start` and `share` go from 0 to 1."""

    name: Prose
    start: float
    share: float
    is_rest: bool = False


def slices_of(field: Field) -> list[Slice]:
    """The largest archetypes, and then all the others together."""
    slices, start = [], 0.0
    for group in [each for each in field.archetypes if each.name][:_MOST_SLICES]:
        slices.append(Slice(group.name, start, group.share))
        start += group.share
    rest = Slice(Word("archetypes", "Others"), start, 1 - start, is_rest=True)
    return [*slices, rest] if len(slices) < len(field.archetypes) else slices


def group_name(group: DeckGroup) -> Prose:
    return group.name or Word("decks", "No archetype")


def partners_caption(group: DeckGroup) -> Message:
    """`Fiendsmith (5), Azamina (2)`."""
    return Joined(", ", [f"{name} ({decks})" for name, decks in group.partners[:_MOST_PARTNERS]])
