"""A line in words."""

from collections.abc import Iterable, Sequence
from typing import NamedTuple

from deckcheck.core.message import Message
from deckcheck.duel.state.board import LogEntry

PLAY = "play"
"""The kind of the entry with which the search begins each play in the log."""

_UNTOLD = ("moment", "window", "decline", "turn", "end")


class Told(NamedTuple):
    label: Message
    events: Sequence[Message]


def told(log: Iterable[LogEntry]) -> list[Told]:
    plays: list[tuple[Message, list[Message]]] = []
    for entry in log:
        if entry.kind == PLAY:
            plays.append((entry.text, []))
        elif plays and entry.kind not in _UNTOLD:
            plays[-1][1].append(entry.text)
    return [Told(*play) for play in plays]
