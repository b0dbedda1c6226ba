"""Changes to a card's values, to what it is treated as, and to damage."""

from functools import partial
from typing import Any

from deckcheck.cardtext.grammar.actions import acting
from deckcheck.cardtext.grammar.adjectives import measuring
from deckcheck.cardtext.grammar.building import DETAILS, IMPLIED, IT, Meaning
from deckcheck.cardtext.parsing.notation import Rules
from deckcheck.cardtext.pieces import (
    Amount,
    Aspect,
    Cards,
    Change,
    DamageChange,
    Figure,
    Formula,
    Not,
    Shift,
    Stat,
    Step,
    Trait,
    Verb,
)


def _change(*, figure: Figure | None = None, each: Amount | None = None, **fields: Any) -> Step | None:
    fields.setdefault("cards", IMPLIED)
    change = Change(**fields | (vars(figure) if figure else {}))
    if change.cards and change.cards.aspect is not Aspect.CARD:
        return None
    return change.but(amount=Formula(of=each, times=change.amount or 1)) if each else change


def _shift(shift: Shift, **fields: Any) -> Meaning:
    return partial(_change, shift=shift, **fields)


def _like(*, amount: Figure, **fields: Any) -> Step | None:
    """ "They become that monster's Level"."""
    return _change(shift=Shift.BECOME, stats=amount.stats, amount=amount, **fields)


def _same_as(*, figure: Figure, other: Cards) -> Step | None:
    return _change(shift=Shift.BECOME, figure=figure, amount=Figure(cards=other, stats=()))


def _pooled(*, parts: tuple[Cards, ...], which: str) -> Step | None:
    figure = Figure(cards=Cards(all_of=parts), stats=(Stat.LEVEL,))
    return _change(shift=Shift.BECOME, figure=figure, amount=figure.but(original=which == "original"))


def _either_value(*, figure: Figure, amounts: tuple[int, ...]) -> Step | None:
    either = measuring(stats=figure.stats, amounts=amounts)
    return _change(shift=Shift.BECOME, figure=figure, becoming=(either,))


def _never(*, cards: Cards, being: tuple[Trait, ...]) -> Step:
    return Change(cards=cards, shift=Shift.BECOME, becoming=(Not(traits=being),), always=True)


_CARDS = "[[make|have] {cards:subject}] [each|also|will]"
_POINTS = "({amount} {...values}|{...values} [,] equal to {amount}) [[,] {each}]"
_IF_USED = "if used as {methods} material"
_BY = "by ({...choice of amounts}|{amount} [{each}])"
_VALUE = "([equal to|the same as] {amount} [{each}]|{+becoming:being})"

RULES: Rules = {
    "choice of amounts": {
        "{amount:number} or {+or_amounts:number} ! more less": dict,
        "up to {number}": lambda number: {"amount": 1, "or_amounts": tuple(range(2, min(number, 12) + 1))},
    },
    "kind of level": {"original": "original", "current": "current"},
    "scaling": {
        "halved": {"shift": Shift.HALVE},
        "doubled": {"shift": Shift.DOUBLE},
        "switched": {"shift": Shift.SWITCH},
        "[reduced to] {amount:number}": partial(dict, shift=Shift.BECOME),
    },
    "damage taken": {
        "[any|all|the] [{+manners:harm}] damage [{player} [would] take|{by:subject} inflict] "
        + DETAILS: partial(acting, verb=Verb.DAMAGE),
    },
    "change": {
        f"{_CARDS} gain {_POINTS}": _shift(Shift.GAIN),
        f"{_CARDS} lose {_POINTS}": _shift(Shift.LOSE),
        f"increase {{figure}} {_BY} | {{figure}} is increased {_BY}": _shift(Shift.GAIN),
        f"(reduce|decrease) {{figure}} {_BY} | {{figure}} is (reduced|decreased) {_BY}": _shift(Shift.LOSE),
        f"increase or (reduce|decrease) {{figure}} {_BY}": _shift(Shift.GAIN_OR_LOSE),
        "double {figure}": _shift(Shift.DOUBLE),
        "halve {figure}": _shift(Shift.HALVE),
        "switch {figure}": _shift(Shift.SWITCH),
        "({figure} become|change {figure} to) {+amounts:number} or {+amounts:number}": _either_value,
        "{figure} (is|become) {...scaling}": _change,
        "the levels of [both] {+parts:mention} and {+parts:mention} become (their|the) combined "
        "{which:kind of level} levels [of those 2 monsters]": _pooled,
        f"{{figure}} [each] (become|is treated as|is) {_VALUE}": _shift(Shift.BECOME),
        f"((make|have) {{figure}} [become]|change {{figure}} to) {_VALUE}": _shift(Shift.BECOME),
        f"({{figure}}|{{cards:subject}}) is [also] always treated as {_VALUE}": _shift(
            Shift.BECOME, always=True
        ),
        "{cards:subject} is not treated as {being}": _never,
        f"{_CARDS} (become|(is|be) [also] treated as) {{+becoming:being}} [with {{_:effect head}}]": _shift(
            Shift.BECOME
        ),
        f"{_CARDS} become {{amount:figure}}": _like,
        "make {cards:mention} {+becoming:adjective} ! gain lose": _shift(Shift.BECOME),
        "(make|have) {figure} become the same as {other:mention}": _same_as,
        f"({{figure}}|{{cards:subject}}) can be treated as {_VALUE} [[,] {_IF_USED}]": _shift(
            Shift.BECOME, optional=True
        ),
        "treat {cards} as {+becoming:being} [for material|for {...summon}]": _shift(Shift.BECOME),
        "for {...summon} , you can treat {cards} as {+becoming:being} [for material]": _shift(
            Shift.BECOME, optional=True
        ),
        "this [special summon] is treated as a {methods} summon [, {_:reminder}]": partial(
            Change, shift=Shift.BECOME, cards=IT.but(aspect=Aspect.SUMMON)
        ),
        "the next {damage:damage taken} (is|[will] become) {...scaling}": partial(DamageChange, once=True),
        "{damage:damage taken} (is|[will] become) {...scaling}": DamageChange,
    },
}
