"""Lists that may have been cut out of one another, so that no size can be trusted."""

from collections.abc import Callable, Sequence
from dataclasses import replace

from deckcheck.core.deck import ANY_SIZE, Section
from deckcheck.core.errors import InputError
from deckcheck.core.finding import Finding
from deckcheck.core.message import Message
from deckcheck.deckfiles.decklist import Decklist, OtherReading
from deckcheck.deckfiles.ledger.pages import Document
from deckcheck.deckfiles.outline.division import MOST_IN_A_SIDE, Division
from deckcheck.deckfiles.players.entrant import Entrant
from deckcheck.deckfiles.reading import Reader

_LISTS_TRIED = 3
"""At the start, in the middle and at the end."""
_CUT_APART = Finding(
    "unread-line",
    Message("Some lists of this file have no Side Deck, and others little else: they may belong together."),
    Message("Keep each player's Main, Extra and Side Deck together, under the same name."),
)


def are_cut_apart(entrants: Sequence[Entrant], reader: Reader) -> bool:
    """Judged from a few, since an event may have thousands."""
    middle = len(entrants) // 2
    tried = {
        *range(_LISTS_TRIED),
        *range(middle, middle + _LISTS_TRIED),
        *range(len(entrants))[-_LISTS_TRIED:],
    }
    bare = parts = 0
    for at in tried.intersection(range(len(entrants))):
        if division := _divided(entrants[at], reader):
            main, others = division.size(Section.MAIN), division.size() - division.size(Section.MAIN)
            bare += division.is_whole() and Section.SIDE not in division.said
            is_part = main <= MOST_IN_A_SIDE and not division.said >= {Section.MAIN, Section.SIDE}
            parts += 2 if others > 2 * MOST_IN_A_SIDE else is_part
    return bool(bare) and parts > 1


def with_doubt(read: Callable[[], Decklist]) -> Decklist:
    decklist = read()
    others = [*decklist.others, OtherReading([], None, ANY_SIZE)]
    return replace(decklist, notes=[*decklist.notes, _CUT_APART], others=others)


def _divided(entrant: Entrant, reader: Reader) -> Division | None:
    try:
        division = reader.divide(Document(entrant.pages(), is_final=True))
    except InputError:
        return None
    return division if any(card.card for card in division.cards) else None
