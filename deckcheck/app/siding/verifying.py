"""The judge's check of the deck on the table against the registered list."""

from collections.abc import Sequence
from typing import NamedTuple

from deckcheck.app.opening import every_note, open_whole
from deckcheck.app.sources import Source
from deckcheck.app.workspace import OpenDeck, Workspace
from deckcheck.core.message import Message
from deckcheck.core.phrases import listed
from deckcheck.siding.swap import Verification, verify


class Verified(NamedTuple):
    verification: Verification
    notes: Sequence[Message]


def verify_deck(workspace: Workspace, registered: OpenDeck, presented: Source) -> Verified:
    shown = open_whole(workspace.in_format(registered.format.id), presented).deck
    verification = verify(registered.deck, shown)
    notes = [*every_note(registered), *(finding.message for finding in shown.notes)]
    if unknown := [card for card in verification.unregistered if not card.is_known]:
        notes.append(
            Message(
                "the catalog does not know {cards}. Rule out a slip before you give a penalty.",
                cards=listed(unknown),
            )
        )
    return Verified(verification, notes)
