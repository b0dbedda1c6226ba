"""Chances in words and in JSON, for every command that reports one."""

from collections.abc import Iterable

from deckcheck.odds.chance import Chance, GoalResult
from deckcheck.reports.tables import Styled


def percent(probability: float) -> str:
    """Rounding never turns a chance into a certainty."""
    if 0 < probability < 0.00005:
        return "<0.01%"
    return ">99.99%" if 0.99995 <= probability < 1 else f"{probability:.2%}"


def chance_text(chance: Chance) -> str:
    """`68.43%`, or with its 95% interval if it was sampled: `~68.43% (68.14% to 68.72%)`."""
    if chance.trials is None:
        return percent(chance.probability)
    low, high = chance.interval
    return f"~{chance.probability:.2%} ({low:.2%} to {high:.2%})"


def points_text(points: float) -> str:
    """A change in percentage points, with its sign."""
    return f"{points:+.2f}" if round(points, 2) else "0.00"


def coloured_points(points: float | None) -> Styled:
    """A table cell, empty for None."""
    if points is None:
        return Styled("", "")
    return Styled(points_text(points), "" if not round(points, 2) else "green" if points > 0 else "red")


def chance_json(chance: Chance) -> dict[str, object]:
    view: dict[str, object] = {"probability": chance.probability, "method": chance.method}
    if chance.trials is not None:
        view |= {"trials": chance.trials, "interval": list(chance.interval)}
    return view


def result_json(result: GoalResult) -> dict[str, object]:
    view = {"goal": result.goal, "going": result.going.value, "hand_size": result.hand_size}
    turn = {} if result.turn is None else {"turn": result.turn}
    before = {} if result.before is None else {"before": chance_json(result.before)}
    return {**view, **turn, **chance_json(result.chance), **before}


def results_json(results: Iterable[GoalResult]) -> dict[str, object]:
    """The document of `odds.schema.json`."""
    return {"version": 1, "results": [result_json(result) for result in results]}
