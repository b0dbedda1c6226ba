"""The best Side Deck, as an integer program. Importing this loads HiGHS.

A contest's best copies are counted level by level. Going down its distinct values, `filled` is how many
slots are taken by copies worth that value or more, and earns the step down to the next value. That needs one
variable a distinct value, where assigning cards to slots would need one a card.
"""

from collections import Counter
from collections.abc import Mapping
from itertools import groupby
from threading import Lock
from typing import NamedTuple

import highspy

from deckcheck.core.card import Card
from deckcheck.siding.fifteen.room import Room
from deckcheck.siding.fifteen.wishes import Contest, Wishes

_SCALE = 1000
"""What the best copy earns, which keeps the solver's tolerances far below any real difference."""
_OPTIONS: dict[str, bool | int | float | str] = {
    "output_flag": False,
    "threads": 1,
    "time_limit": 30.0,
    "mip_rel_gap": 0.0,
    "mip_abs_gap": 1e-7,
    # The relaxation is so tight that these only cost time. A version that lacks one ignores it.
    "presolve": "off",
    "mip_detect_symmetry": False,
    "mip_allow_restart": False,
    "mip_heuristic_effort": 0.0,
    "mip_heuristic_run_feasibility_jump": False,
    "mip_heuristic_run_rins": False,
    "mip_heuristic_run_rens": False,
    "mip_heuristic_run_root_reduced_cost": False,
    "mip_pscost_minreliable": 0,
    "mip_allow_cut_separation_at_nodes": False,
    "mip_pool_soft_limit": 1,
    "mip_lp_age_limit": 0,
}
_ONE_AT_A_TIME = Lock()


class Solution(NamedTuple):
    side: Counter[Card]
    is_proved: bool


def solve(wishes: Wishes, room: Room, kept: Mapping[Card, int]) -> Solution | None:
    """None if no Side Deck fits."""
    if not room.most:
        return Solution(Counter(), is_proved=True) if room.allows(kept) else None
    program = _Program()
    copies = {
        card: program.variable(most, kept.get(card, 0), is_whole=True) for card, most in room.most.items()
    }
    for costs, left, _ in room.shared:
        program.row({copies[card]: cost for card, cost in costs.items() if card in copies}, 0, left)
    _add_size(program, dict.fromkeys(copies.values(), 1), room.sizes)
    for contest in wishes.contests:
        _add_contest(program, contest, copies)
    values, is_proved = program.maximise()
    side = Counter({card: round(values[at]) for card, at in copies.items()} if values else {})
    return Solution(+side, is_proved) if values else None


def _add_size(program: "_Program", total: dict[int, int], sizes: list[int]) -> None:
    if sizes and len(sizes) == sizes[-1] - sizes[0] + 1:
        program.row(total, sizes[0], sizes[-1])
        return
    chosen = {program.variable(1, is_whole=True): -size for size in sizes}
    program.row(dict.fromkeys(chosen, 1), 1, 1)
    program.row(total | chosen, 0, 0)


def _add_contest(program: "_Program", contest: Contest, copies: Mapping[Card, int]) -> None:
    playable = filter(copies.__contains__, contest.values)
    levels = [(value, list(cards)) for value, cards in groupby(playable, contest.values.__getitem__)]
    above: list[int] = []
    for at, (value, cards) in enumerate(levels, start=1):
        step = value - (levels[at][0] if at < len(levels) else 0)
        filled = program.variable(contest.slots, earns=contest.weight * step)
        sources = [*above, *map(copies.__getitem__, cards)]
        program.row({filled: 1} | dict.fromkeys(sources, -1), -highspy.kHighsInf, 0)
        above = [filled]


class _Program:
    def __init__(self) -> None:
        self._variables: list[tuple[float, float, float, bool]] = []
        self._rows: list[tuple[Mapping[int, int], float, float]] = []

    def variable(self, most: int, least: int = 0, *, earns: float = 0, is_whole: bool = False) -> int:
        self._variables.append((least, most, earns, is_whole))
        return len(self._variables) - 1

    def row(self, terms: Mapping[int, int], least: float, most: float) -> None:
        self._rows.append((terms, least, most))

    def maximise(self) -> tuple[list[float], bool]:
        """Each variable's value, or none if nothing fits; and whether no better exists."""
        with _ONE_AT_A_TIME:
            solver = highspy.Highs()
            for name, value in _OPTIONS.items():
                solver.setOptionValue(name, value)
            solver.passModel(self._model())
            solver.run()
            solution = solver.getSolution()
            is_proved = solver.getModelStatus() == highspy.HighsModelStatus.kOptimal
            return list(solution.col_value) if solution.value_valid else [], is_proved

    def _model(self) -> highspy.HighsLp:
        model, kinds = highspy.HighsLp(), highspy.HighsVarType
        least, most, earnings, are_whole = zip(*self._variables, strict=True)
        largest = max(earnings) or 1
        model.num_col_, model.num_row_ = len(self._variables), len(self._rows)
        model.sense_ = highspy.ObjSense.kMaximize
        model.col_lower_, model.col_upper_ = list(least), list(most)
        model.col_cost_ = [_SCALE * each / largest for each in earnings]
        model.integrality_ = [kinds.kInteger if is_whole else kinds.kContinuous for is_whole in are_whole]
        terms, lower, upper = zip(*self._rows, strict=True)
        model.row_lower_, model.row_upper_ = list(lower), list(upper)
        starts = [0]
        for row in terms:
            starts.append(starts[-1] + len(row))
        model.a_matrix_.format_ = highspy.MatrixFormat.kRowwise
        model.a_matrix_.start_ = starts
        model.a_matrix_.index_ = [variable for row in terms for variable in row]
        model.a_matrix_.value_ = [factor for row in terms for factor in row.values()]
        return model
