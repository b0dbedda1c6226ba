"""Limits on how often a card or its effects can be used."""

from functools import partial
from typing import Any

from deckcheck.cardtext.grammar.building import Meaning
from deckcheck.cardtext.parsing.notation import Rules
from deckcheck.cardtext.pieces import Limit, Often, Phase, Scope


def _per(*, times: int, per: Phase, **fields: Any) -> Limit:
    return Limit(often=Often(times=times, per=per), **fields)


def _limit(scope: Scope, **fields: Any) -> Meaning:
    return partial(_per, scope=scope, **fields)


_USE = "you can only {...using}"
_PER = "per {per:phase} [[,] and only once that turn]"
_SUMMON = "you can only [{method}] summon [1] {name}"

RULES: Rules = {
    "using": {"use|apply|gain": {}, "activate": {"activations": True}},
    "scope": {
        "(this|that|the) effect": Scope.THIS_EFFECT,
        "(the|its) (previous|preceding) effect": Scope.PREVIOUS_EFFECT,
        "each [of (these|those|its|the)] [monster|pendulum] effect": Scope.EACH_EFFECT,
        "(each of the|the|each) following effect": Scope.EACH_FOLLOWING,
        "each of the (preceding|previous) effect": Scope.EACH_PRECEDING,
    },
    "shared scope": {
        "[of (these|the)] effect": Scope.ALL_EFFECTS,
        "of the following effect": Scope.ALL_FOLLOWING,
    },
    "limit": {
        _USE + " {scope} [of {name}] {often} [, and not during the damage step]": Limit,
        "{scope} [of {name}] [can [only] be used] {often}": Limit,
        _USE + " {times:number} {name} effect " + _PER: _limit(Scope.ALL_EFFECTS),
        _USE + " {times:number} [monster] {scope:shared scope} [of {name}] " + _PER: _per,
        "cannot activate more than {times:number} in the same {per:phase}": _limit(
            Scope.ALL_EFFECTS, activations=True
        ),
        "you cannot activate these effects of {name} in the same {per:phase}": _limit(
            Scope.ALL_EFFECTS, times=1, activations=True
        ),
        "you cannot activate the following effects of {name} in the same {per:phase}": _limit(
            Scope.ALL_FOLLOWING, times=1, activations=True
        ),
        "you can only (activate|use) {name} {often}": partial(
            Limit, scope=Scope.ACTIVATION, activations=True
        ),
        "you can (only (activate|use)|activate up to) {times:number} {name} " + _PER: _limit(
            Scope.ACTIVATION, activations=True
        ),
        _SUMMON + " {often} [this way , no matter which method you use]": partial(Limit, scope=Scope.SUMMON),
        _SUMMON + " ({often} this way|this way {often})": partial(Limit, scope=Scope.PROCEDURE),
    },
}
