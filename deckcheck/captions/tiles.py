"""What a card's tile shows."""

from collections.abc import Sequence
from typing import NamedTuple

from deckcheck.app.cards import Status, status_of
from deckcheck.captions.decklist import type_of
from deckcheck.catalog.vocabulary import ATTRIBUTES
from deckcheck.core.card import EXTRA_DECK_TYPES, Card, Kind
from deckcheck.core.message import Prose, Word
from deckcheck.core.phrases import Joined
from deckcheck.legality.regulation import Regulation

_FRAMES = (*sorted(EXTRA_DECK_TYPES), "ritual", "normal")


class Tile(NamedTuple):
    frame: str
    """A colour of `tiles.css`."""
    status: Status | None
    """None if nothing limits the card."""
    facts: Sequence[Prose]
    picture: str = ""


def tile_of(card: Card, regulation: Regulation | None = None) -> Tile:
    frame: str = card.kind.value
    if card.kind is Kind.MONSTER:
        frame = next((each for each in _FRAMES if each in card.types), "effect")
    status = status_of(card, regulation) if regulation and card.is_known else None
    if status and status.is_only_doubted:
        status = status._replace(label=Word("a card's status", "Release unverified"))
    return Tile(frame, None if status and status.is_free else status, _facts(card))


def _facts(card: Card) -> list[Prose]:
    """`★4 LIGHT`, `1800 / 1000`."""
    if card.kind is not Kind.MONSTER and not (card.kind is Kind.TOKEN and card.level):
        return [type_of(card) or card.columns.get("type") or Word("a card", "Unknown")]
    atk, defense = ("?" if value is None else value for value in (card.atk, card.defense))
    sign = "◆" if "link" in card.types else "☆" if "xyz" in card.types else "★"
    grade = Joined(" ", [f"{sign}{card.level or 0}", ATTRIBUTES.get(card.attribute, card.attribute)])
    return [grade, str(atk) if "link" in card.types else f"{atk} / {defense}"]
