"""Phases, periods and how often."""

from functools import partial

from deckcheck.cardtext.grammar.building import series
from deckcheck.cardtext.parsing.notation import Rules
from deckcheck.cardtext.pieces import Condition, During, Edge, Either, Often, Period, Phase, Player

THIS_TURN = Period(until=During(phases=(Phase.TURN,), edge=Edge.END, nth=0))
_RESOLVED = "[after (this card|this effect|it) resolves]"


def either(*, options: tuple[Condition, ...]) -> Condition:
    return options[0] if len(options) == 1 else Either(options=tuple((option,) for option in options))


def _at(edge: Edge, *, time: During) -> During:
    return time.but(edge=edge)


RULES: Rules = {
    "phase": {
        "main ! phase monster deck": Phase.MAIN,
        "turn": Phase.TURN,
        "draw phase": Phase.DRAW,
        "standby phase": Phase.STANDBY,
        "main phase": Phase.MAIN,
        "main phase 1": Phase.MAIN_1,
        "main phase 2": Phase.MAIN_2,
        "battle phase": Phase.BATTLE,
        "battle step": Phase.BATTLE_STEP,
        "damage step": Phase.DAMAGE_STEP,
        "damage calculation": Phase.DAMAGE_CALCULATION,
        "end phase": Phase.END,
        "chain": Phase.CHAIN,
        "duel": Phase.DUEL,
    },
    "nth": {"this|that": 0, "next|1st|first": 1, "2nd|second": 2, "3rd|third": 3, "4th": 4, "5th": 5},
    "which time": {"[the|a|each of|any] [{whose}] [{nth}]": dict},
    "time": {
        f"[{{...which time}}] {series('{+phases:phase}')} [of {{...which time}} turn]": During,
        "[{...which time}] {+phases:phase} (after|[of the turn] [that|in which]) {since:event}": During,
        "[{...which time}] {+phases:phase} after [this (card|effect) 's|its] activation": During,
        "the (end|conclusion) of {time}": partial(_at, Edge.END),
        "the (start|beginning) of {time}": partial(_at, Edge.START),
    },
    "timing": {
        f"(during|at|in|on) {series('[during] {+options:time}')} [only]": either,
        "before {time}": partial(_at, Edge.BEFORE),
        "after {time}": partial(_at, Edge.AFTER),
        "during the turn , or turn after , {since:event}": lambda since: either(
            options=(
                During(phases=(Phase.TURN,), since=since),
                During(phases=(Phase.TURN,), nth=1, since=since),
            )
        ),
        "next turn": During(phases=(Phase.TURN,), nth=1),
    },
    "period": {
        f"([during] this turn [only]|for the (rest|remainder) of (this|the) turn) {_RESOLVED}": THIS_TURN,
        "until the end of [the] turn | [during] the same turn": THIS_TURN,
        "for the rest of (this|the) duel": Period(until=During(phases=(Phase.DUEL,), edge=Edge.END)),
        f"until {{until:time}} {_RESOLVED}": Period,
        "[during] the [same] turn [that|in which] {turn_of:occasion}": Period,
        "during each battle phase this turn": THIS_TURN,
        "(during each|in the same) battle phase": Period(),
    },
    "often": {
        "[only] [up to] {times} (per|each) {per:phase}": Often,
        "{times} per opponent 's {per:phase}": partial(Often, whose=Player.OPPONENT),
        "[only] once [while [this card is|it is] face-up on the field]": Often(),
        "once per battle": Often(per=Phase.DAMAGE_STEP),
    },
}
