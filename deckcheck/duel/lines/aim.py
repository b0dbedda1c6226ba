"""A goal, as the search sees it."""

from collections.abc import Callable, Sequence
from typing import NamedTuple

from deckcheck.core.card import Card
from deckcheck.duel.state.board import Board
from deckcheck.duel.terms import Place


class Want(NamedTuple):
    cards: frozenset[Card]
    places: tuple[Place, ...]
    copies: int = 1


class Aim(NamedTuple):
    is_met: Callable[[Board], bool]
    ways: Sequence[Sequence[Want]]
    """What to work towards: all the wants of any one way. They guide the search, and decide nothing."""
