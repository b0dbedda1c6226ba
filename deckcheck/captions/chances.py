"""Chances in words."""

from deckcheck.core.message import shown, tr
from deckcheck.odds.chance import Chance


def percent(probability: float) -> str:
    """Rounding never turns a chance into a certainty."""
    if 0 < probability < 0.00005:
        return f"<{shown(0.0001, '.2%')}"
    return f">{shown(0.9999, '.2%')}" if 0.99995 <= probability < 1 else shown(probability, ".2%")


def chance_text(chance: Chance) -> str:
    """`68.43%`, or with its 95% interval if it was sampled: `~68.43% (68.14% to 68.72%)`."""
    if chance.trials is None:
        return percent(chance.probability)
    low, high = chance.interval
    return tr("~{chance:.2%} ({low:.2%} to {high:.2%})", chance=chance.probability, low=low, high=high)


def method_text(chance: Chance) -> str:
    return tr("exact") if chance.trials is None else tr("simulated")


def points_text(points: float) -> str:
    """A change in percentage points, with its sign."""
    return shown(points, "+.2f") if round(points, 2) else shown(0.0, ".2f")
