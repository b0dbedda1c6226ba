"""The rounds that a deck has played, summed by matchup."""

from collections import Counter
from collections.abc import Iterable, Sequence
from datetime import date
from enum import StrEnum
from typing import NamedTuple

from deckcheck.core.deck import Going
from deckcheck.core.message import Message, Word
from deckcheck.odds.chance import Chance
from deckcheck.siding.plans import matchup_key


class Score(StrEnum):
    WIN = "win"
    LOSS = "loss"
    DRAW = "draw"

    @property
    def label(self) -> Message:
        return _LABELS[self]


_LABELS = {
    Score.WIN: Word("a round's result", "Win"),
    Score.LOSS: Word("a round's result", "Loss"),
    Score.DRAW: Word("a round's result", "Draw"),
}


class Round(NamedTuple):
    number: int
    """What the library knows it by."""
    day: date
    matchup: str
    going: Going
    """In the first duel."""
    result: Score


class MatchRecord(NamedTuple):
    wins: int
    losses: int
    draws: int

    @classmethod
    def of(cls, rounds: Iterable[Round]) -> "MatchRecord":
        results = Counter(each.result for each in rounds)
        return cls(*(results[score] for score in Score))

    @property
    def played(self) -> int:
        return sum(self)

    @property
    def rate(self) -> Chance:
        """Of wins, among at least one round. A draw is no win."""
        return Chance.sampled(self.wins, self.played)


class Met(NamedTuple):
    matchup: str
    share: float
    record: MatchRecord
    by_going: dict[Going, MatchRecord]


def matchups_met(rounds: Sequence[Round]) -> list[Met]:
    """The most met first, each under its first spelling."""
    groups: dict[str, list[Round]] = {}
    for each in rounds:
        groups.setdefault(matchup_key(each.matchup), []).append(each)
    return [
        Met(
            group[0].matchup,
            len(group) / len(rounds),
            MatchRecord.of(group),
            {going: MatchRecord.of(each for each in group if each.going is going) for going in Going},
        )
        for group in sorted(groups.values(), key=len, reverse=True)
    ]
