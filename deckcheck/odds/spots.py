"""`field(...)` and `graveyard(...)`: a card in such a spot is, to a goal, a card of its own."""

from dataclasses import dataclass
from enum import StrEnum

from deckcheck.core.card import Card


class GoalPlace(StrEnum):
    FIELD = "field"
    GRAVEYARD = "graveyard"
    NEGATING = "negating"
    """What `field(negate)` means: on the field, and able to negate from there."""


WRITTEN = (GoalPlace.FIELD, GoalPlace.GRAVEYARD)


@dataclass(frozen=True, slots=True, eq=False, kw_only=True)
class Placed(Card):
    card: Card
    spot: GoalPlace

    def __post_init__(self) -> None:
        object.__setattr__(self, "key", f"{self.spot}({self.card.key})")
