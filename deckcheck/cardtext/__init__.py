"""Reading the English of the cards: text -> effects -> roles, searches and materials.

`pieces` holds the values that a text is read into. `docs/card-text.md` describes the whole.
"""

from deckcheck.cardtext.matching.archetypes import Archetypes
from deckcheck.cardtext.matching.materials import can_make
from deckcheck.cardtext.matching.pool import Pool
from deckcheck.cardtext.pieces import Reading, Span
from deckcheck.cardtext.reading.layout import pendulum_effect, with_pendulum_effect
from deckcheck.cardtext.reading.reader import read
from deckcheck.cardtext.uses.opening import Start
from deckcheck.cardtext.uses.roles import Role, roles
from deckcheck.cardtext.uses.searches import Search, searches

__all__ = [
    "Archetypes",
    "Pool",
    "Reading",
    "Role",
    "Search",
    "Span",
    "Start",
    "can_make",
    "pendulum_effect",
    "read",
    "roles",
    "searches",
    "with_pendulum_effect",
]
