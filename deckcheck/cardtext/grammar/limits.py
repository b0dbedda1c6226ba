"""Limits on how often a card or its effects can be used."""

from functools import partial
from typing import Any

from deckcheck.cardtext.parsing.notation import Rules
from deckcheck.cardtext.pieces import Limit, Often, Phase, Scope


def _per(*, times: int, per: Phase, **fields: Any) -> Limit:
    return Limit(often=Often(times=times, per=per), **fields)


_OF = "[of {name}]"
_ONLY_ONCE = "[[,] and only once that turn]"

RULES: Rules = {
    "using": {"use|apply|gain": {}, "activate": {"activations": True}},
    "scope": {
        "(this|that|the) effect": Scope.THIS_EFFECT,
        "(the|its) (previous|preceding) effect": Scope.PREVIOUS_EFFECT,
        "each [of (these|those|its|the)] [monster] effect": Scope.EACH_EFFECT,
        "(each of the|the|each) following effect": Scope.EACH_FOLLOWING,
        "each of the (preceding|previous) effect": Scope.EACH_PRECEDING,
    },
    "shared scope": {
        "[of (these|the)] effect": Scope.ALL_EFFECTS,
        "of the following effect": Scope.ALL_FOLLOWING,
    },
    "limit": {
        f"you can only {{...using}} {{scope}} {_OF} {{often}}": Limit,
        f"[you can only use] {{scope}} {_OF} [can [only] be used] {{often}}": Limit,
        f"you can only {{...using}} {{times:number}} {{name}} effect per {{per:phase}} {_ONLY_ONCE}": partial(
            _per, scope=Scope.ALL_EFFECTS
        ),
        f"you can only {{...using}} {{times:number}} [monster] {{scope:shared scope}} {_OF} per {{per:phase}} {_ONLY_ONCE}": _per,
        "you can only (activate|use) {name} {often}": partial(
            Limit, scope=Scope.ACTIVATION, activations=True
        ),
        "you can (only (activate|use)|activate up to) {times:number} {name} per {per:phase}": partial(
            _per, scope=Scope.ACTIVATION, activations=True
        ),
        "you can only [special|link|synchro|xyz|fusion] summon [1] {name} {often}": partial(
            Limit, scope=Scope.SUMMON
        ),
        "you can only (special|xyz|synchro|fusion|link) summon {name} ({often} this way|this way {often})": partial(
            Limit, scope=Scope.PROCEDURE
        ),
        "cannot activate more than {times:number} in the same {per:phase}": partial(
            _per, scope=Scope.ALL_EFFECTS, activations=True
        ),
    },
}
