"""How often an effect can be used."""

from enum import StrEnum
from typing import NamedTuple

from deckcheck.core.message import Message, Word


class Once(StrEnum):
    PER_TURN = "per-turn"
    """By name."""
    PER_COPY = "per-copy"
    PER_CHAIN = "per-chain"
    PER_DUEL = "per-duel"
    WHILE_FACE_UP = "while-face-up"
    IN_TWO_TURNS = "in-two-turns"
    """Of each copy: not on the turn after it was used."""

    @property
    def label(self) -> Message:
        return _ONCE_LABELS[self]


_ONCE_LABELS = {
    Once.PER_TURN: Word("once", "per turn"),
    Once.PER_COPY: Word("once", "per copy"),
    Once.PER_CHAIN: Word("once", "per chain"),
    Once.PER_DUEL: Word("once", "per duel"),
    Once.WHILE_FACE_UP: Word("once", "while face-up"),
    Once.IN_TWO_TURNS: Word("once", "in two turns"),
}


class Limit(NamedTuple):
    once: Once
    key: str
    """Effects of a card that have the same key share the limit."""
    times: int = 1
    is_on_activations: bool = False
    """One that is negated does not count."""
    spans_cards: bool = False
    """Cards of other names share the key too."""
