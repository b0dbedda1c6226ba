"""A probability, and how far it can be trusted."""

from math import sqrt
from typing import NamedTuple, Self

from deckcheck.core.deck import Going

_Z_95 = 1.959963984540054


class Chance(NamedTuple):
    probability: float
    trials: int | None = None
    """None if the probability was counted exactly."""

    @classmethod
    def sampled(cls, successes: int, trials: int) -> Self:
        return cls(successes / trials, trials)

    @property
    def method(self) -> str:
        return "exact" if self.trials is None else "simulated"

    @property
    def interval(self) -> tuple[float, float]:
        """Wilson's 95% interval, which stays honest near 0 and 1. An exact chance has no width."""
        share, trials = self
        if trials is None:
            return share, share
        pull = _Z_95**2 / trials
        centre = (share + pull / 2) / (1 + pull)
        margin = sqrt(pull * share * (1 - share) + pull**2 / 4) / (1 + pull)
        return max(0.0, min(share, centre - margin)), min(1.0, max(share, centre + margin))


class GoalResult(NamedTuple):
    """The chance of one goal for one turn order."""

    goal: str
    """The goal's name."""
    going: Going
    hand_size: int
    chance: Chance
    turn: int | None = None
    """In goldfish games, the player's own turn by which the goal was met."""
    before: Chance | None = None
    """With a side plan, the chance of the deck as registered."""
    is_lower_bound: bool = False
    """A search for lines was cut short, or left cards unread."""

    @property
    def points(self) -> float:
        """The percentage points that the side plan gains."""
        return 100 * (self.chance.probability - (self.before or self.chance).probability)
