"""What may follow a verb and its object, in any order: where to, by what, how and for how long."""

from functools import partial
from typing import Any

from deckcheck.cardtext.grammar.adjectives import FACE_DOWN, FACE_UP
from deckcheck.cardtext.grammar.building import DETAILS, IT, ONE, Meaning, series
from deckcheck.cardtext.grammar.cards import qualified
from deckcheck.cardtext.grammar.qualifiers import other_than
from deckcheck.cardtext.grammar.times import THIS_TURN
from deckcheck.cardtext.parsing.notation import Rules
from deckcheck.cardtext.parsing.parser import Fields
from deckcheck.cardtext.pieces import (
    Action,
    Aspect,
    Cards,
    Change,
    Figure,
    Including,
    Manner,
    Measures,
    Not,
    Place,
    Player,
    Shift,
    Trait,
    Verb,
    Zone,
)


def _so(manner: Manner) -> Meaning:
    return partial(dict, manners=(manner,))


def _using(*, using: Cards, mentions: Cards, **fields: Any) -> Fields:
    return {"using": qualified(using, (Including(cards=mentions),)), **fields}


def _giving(*, becoming: tuple[Trait, ...], **gain: Any) -> Fields:
    return {"becoming": becoming, "bonus": Change(shift=Shift.GAIN, **gain)}


def _not_by(*, other: Cards) -> Fields:
    return {"by": Cards(traits=(other_than(other=other),))}


def _by_other_effects(*, names: Trait, or_else: Cards | None = None) -> Fields:
    effects = Cards(aspect=Aspect.EFFECT, traits=(Not(traits=(names,)),))
    return {"by": Cards(one_of=(effects, or_else)) if or_else else effects}


def _from_each(*, using: Cards) -> Fields:
    each = Cards(all_of=tuple(Cards(count=ONE, places=(place,)) for place in using.places))
    return _using(using=using, mentions=each)


def _payment(*, items: tuple[Action, ...]) -> tuple[Action, ...] | None:
    """What is "destroyed by battle this turn" was not paid for by battling."""
    return None if items[0].verb is Verb.BATTLE else items


def _sparing(**fields: Any) -> Fields:
    return {"unless": Action(verb=Verb.SUMMON, **fields)}


_METHODS = "[{+methods:methods}]"
_AS_MATERIAL = f"as [a|the|its|their|additional|[1 of] the other] {_METHODS} material [monster]"

RULES: Rules = {
    "origin": {"from {+late:places}": dict},
    "destination": {"[back] (to|into|on|onto|in) {+to:places}": dict},
    "cause": {
        "(by|with|because of|due to|as a result of) {by:mentions} | by {player}": dict,
        "by [a] card effect , except [by] {names} [, or by {or_else:mention}]": _by_other_effects,
        "(by|in|as a result of|from) battle (with|involving) {by:mentions}": _so(Manner.BY_BATTLE),
    },
    "summon": {
        f"(a|the) {_METHODS} summon [of {{holder:mentions}}]": dict,
        f"(its|their) {_METHODS} summon": partial(dict, holder=IT),
        f"{{holder:mention}} 's {_METHODS} summon": dict,
    },
    "material": {
        f"{_AS_MATERIAL} [for {{...summon}}] | for {{...summon}}": _so(Manner.AS_MATERIAL),
        f"[,] [by] using [only] {{using:cards}} [only] [{_AS_MATERIAL}]": dict,
        "using only {using:cards} , with at least 1 monster from each": _from_each,
        f"[,] [by] using {{using:cards}} {_AS_MATERIAL} , including {{mentions}}": _using,
    },
    "lately": {
        "[previously] this turn": {"period": THIS_TURN},
        "this way": _so(Manner.THIS_WAY),
        "to activate {by:mentions}": _so(Manner.AS_COST),
        "before activation": _so(Manner.BEFORE_ACTIVATION),
        "at activation": _so(Manner.AT_ACTIVATION),
    },
    "circumstance": {
        f"{{{rule}}}": ... for rule in ("origin", "cause", "material", "destination", "lately", "facing")
    },
    "manner": {
        "[,] in addition to (your|their) normal summon (/|or) set | [once] again": Manner.ADDITIONAL,
        "[,] in (any|the same) order": Manner.ANY_ORDER,
        "at the same time": Manner.AT_ONCE,
        "[your opponent ['s lp]] directly | by (a direct attack|attacking directly)": Manner.DIRECTLY,
        "as the entire (tribute|requirement|material)": Manner.ENTIRE_TRIBUTE,
        "so [that] they control the same number of cards as you do": Manner.EVENING_OUT,
        "for [a] attack | as [a|the] attack target": Manner.FOR_ATTACK,
        "[,] if (able|possible) | < if (any|possible) >": Manner.IF_ABLE,
        "[,] ignoring (its|their|the|any) summon conditions": Manner.IGNORING_CONDITIONS,
        "[,] in sequence": Manner.IN_SEQUENCE,
        "for (your|their) normal draw [in (your|their) draw phase]": Manner.NORMAL_DRAW,
        "[,] except by battle": Manner.NOT_BY_BATTLE,
        "[,] except by drawing (it|them)": Manner.NOT_BY_DRAWING,
        "[,] once each": Manner.ONCE_EACH,
        "by other ways": Manner.OTHER_WAYS,
        "at random | randomly": Manner.RANDOMLY,
        "without tributing": Manner.WITHOUT_TRIBUTE,
    },
    "statistic": {"{adjective}": ..., "{stat} ({amount:number}|?)": Measures},
    "facing": {"face-up": {"becoming": (FACE_UP,)}, "face-down": {"becoming": (FACE_DOWN,)}},
    "result": {
        "[,] (in|to|into) {+becoming:position}": dict,
        "[,] {facing}": ...,
        "as {+becoming:being} [with (the following|this|these) effects]": dict,
        "as {+becoming:being} that gives (it|this card|that monster) {amount:number} {stats}": _giving,
        "< {+becoming:statistic} (/ {+becoming:statistic})* >": dict,
        "< this [special summon] is treated as a {+methods:methods} summon [with {_:name}] "
        "[(,|.) {_:reminder}] [.] >": dict,
    },
    "payment": {series("{+items:deed}", "[,] and"): _payment},
    "times": {"once": 1, "twice": 2, "thrice": 3, "four times": 4, "{number} times": ...},
    "detail": {
        "{+manners:manner} | [,] ({...destination}|{...cause}|{period})": dict,
        "{material}": ...,
        "{lately}": ...,
        "{result}": ...,
        "[,] except [for] {...summon} | [,] except by {methods} summon": _sparing,
        "[,] except (by|with) {other:mentions}": _not_by,
        "[,] (by {+paying:payment}|{each}|until you excavate {until:mention})": dict,
        f"by {{+paying:payment}} [,] (and|then) using {{using:cards}} [{_AS_MATERIAL}]": dict,
        "{+late:afterthought} | {+late:trait}": dict,
        "([,] to|on|from|for|against) {holder:mention} | to {recipient}": dict,
        "[,] equal to {amount} | < max. {amount:number} >": dict,
        "{amount:times} ! per": dict,
        "[,] a number of times each battle phase , up to {amount}": dict,
        "during {phase:time} this turn": partial(dict, period=THIS_TURN),
        "[during {phase:time}] each turn": dict,
        "in response to {answering:mention}": dict,
        "as a substitute for {holder:mention}": _so(Manner.AS_SUBSTITUTE),
        "so the number in your hand equal {amount}": _so(Manner.EVENING_OUT),
        "[,] (based|depending) on ({based_on:amount}|{based_on:own figure})": dict,
        "instead {+late:exception}": partial(dict, instead=True),
        "[,] instead of (send it|being sent) to the gy": {"instead": True},
        "< if it was there when ({_:event} [left]|the summon resolved) > [,] or hand < even if not >": {
            "late": (Place(zone=Zone.HAND, whose=Player.YOU),)
        },
        f"< {{...detail}} {DETAILS} >": dict,
        # These add nothing to what the rules say.
        "there | as a tribute | at this time | in a row | as if you controlled it": {},
        "< in which case you do not use {_:name} > | < if face-down , reveal it >": {},
        "< this card is (not treated as|also still) a trap [card] >": {},
        "[,] even though you do not control (it|them)": {},
        "< this is not optional > | [,] face-up [,] or in face-down defense position": {},
    },
    "own figure": {"[the] {stats}": Figure},
}
