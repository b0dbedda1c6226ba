"""Chances, for every document that reports one."""

from collections.abc import Iterable

from deckcheck.odds.chance import Chance, GoalResult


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
