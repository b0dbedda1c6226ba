"""Numbers, and how many cards are meant."""

from functools import partial

from deckcheck.cardtext.grammar.building import ALL, AND_OR, IT, NONE, ONE, exactly, items, series
from deckcheck.cardtext.parsing.notation import Rules
from deckcheck.cardtext.parsing.parser import Fields
from deckcheck.cardtext.pieces import (
    Amount,
    Cards,
    Compare,
    Count,
    Difference,
    Figure,
    Formula,
    Life,
    Number,
    Outcome,
    Player,
    Related,
    Relation,
    Stat,
    Trait,
    Verb,
)


def count(*, amount: Amount, compare: Compare = Compare.EQUAL) -> Count | None:
    match compare:
        case Compare.EQUAL:
            return exactly(amount)
        case Compare.AT_LEAST:
            return Count(least=amount)
        case Compare.AT_MOST:
            return Count(least=0, most=amount)
        case Compare.MORE:
            return Count(least=Formula(of=amount, plus=1))
        case Compare.LESS:
            return Count(least=0, most=Formula(of=amount, plus=-1))
    return None


def _outcome(*, participle: Fields) -> Outcome:
    return Outcome(verb=participle["verb"])


def _whichever(*, figure: Figure, whichever: Compare) -> Figure:
    return figure.but(whichever=whichever)


def _with(mention: Cards, trait: Trait) -> Cards:
    return mention.but(traits=(*mention.traits, trait))


RULES: Rules = {
    "stat": {
        "[card] name": Stat.NAME,
        "[monster] type": Stat.MONSTER_TYPE,
        "[monster] card type | [card] type < monster (,|/) spell (,|, or|, and/or|/) trap >": Stat.KIND,
        "[monster] [card] type < {_:quality} >": Stat.TYPE,
        "attribute": Stat.ATTRIBUTE,
        "level [stars]": Stat.LEVEL,
        "rank": Stat.RANK,
        "link rating": Stat.LINK,
        "[pendulum] scale": Stat.SCALE,
        "atk": Stat.ATK,
        "def": Stat.DEF,
        "[battle] position": Stat.POSITION,
        "column": Stat.COLUMN,
    },
    "stats": {series("{+items:stat}", AND_OR): items},
    "values": {
        "[current|total|combined] {stats}": dict,
        "[total|combined] original {stats}": partial(dict, original=True),
    },
    "figure": {
        "(its|their) [own] {...values}": partial(Figure, cards=IT),
        "{cards:mention} 's {...values} [on the field|in the gy|(it|they) had (there|on the field)]": Figure,
        "[the] {...values} of {cards:tallied}": Figure,
        "the {...values} {cards:mention} had on the field": Figure,
    },
    "extreme": {"higher": Compare.HIGHEST, "lower": Compare.LOWEST},
    "quantity": {
        "[exactly] {number} [points]": ...,
        "{figure}": ...,
        "{figure} < whichever is {whichever:extreme} [, [but] your choice if tied] >": _whichever,
        "[the] [total] (number|amount) of {cards:tallied}": Number,
        "the number of {variety}": ...,
        "{player:whose} [current] lp": Life,
        "your opponent 's ! lp": Life(player=Player.OPPONENT),
        "that (many|much|amount|number) | the same (amount|number)": Outcome(),
        "the result | the number of heads": Outcome(),
        "the (amount|number) [of (lp|damage)] [{_:player}] {participle} [by this effect]": _outcome,
        "the number {places:locations}": lambda places: Number(cards=Cards(places=places)),
        "(the|that) [battle] damage [{_:player} took|inflicted|taken]": Outcome(verb=Verb.DAMAGE),
        "the difference": Difference(),
        "the difference between {+between:quantity} and {+between:quantity}": Difference,
        "half [of] {of:quantity}": partial(Formula, over=2),
        "(twice|double) {of:quantity}": partial(Formula, times=2),
    },
    "amount": {
        "{quantity}": ...,
        "{cards:mention} 's [on the field]": partial(Figure, stats=()),
        "{of:quantity} x {times:quantity}": Formula,
        "{quantity} < round down >": ...,
        "{of:quantity} (+|plus) {plus:number}": Formula,
    },
    "tallied": {
        "{mention} {trait:exception}": _with,
        "{mention} on {other:mention}": lambda mention, other: _with(
            mention, Related(relation=Relation.ATTACHED_TO, other=other)
        ),
        "{mention}": ...,
    },
    "variety": {
        "different {different:stat} (of|among) {cards:mention}": Number,
        "different {different:stat} {places:locations}": lambda different, places: Number(
            cards=Cards(places=places), different=different
        ),
    },
    "each": {
        "for (each|every) [1|of] {cards:tallied}": Number,
        "for each [of them]": Number(cards=IT),
        "for each {variety}": ...,
        "for every {over:number} levels {cards:mention} (have|had [on the field])"
        " [< round down >]": lambda over, cards: Formula(
            of=Figure(cards=cards, stats=(Stat.LEVEL,)), over=over
        ),
        "for every {over:number} {cards:mention}": lambda over, cards: Formula(
            of=Number(cards=cards), over=over
        ),
    },
    "bound": {
        "or (less|lower|fewer|below)": Compare.AT_MOST,
        "or (more|higher|greater|above)": Compare.AT_LEAST,
    },
    "compare": {
        "[exactly] (equal [to]|the same as)": Compare.EQUAL,
        "different (from|than)": Compare.DIFFERENT,
        "(less|lower) than or equal to | equal to or (less|lower) than": Compare.AT_MOST,
        "(more|higher|greater) than or equal to | equal to or (more|higher|greater) than": Compare.AT_LEAST,
        "equal or exceed": Compare.AT_LEAST,
        "(less|lower|fewer) than": Compare.LESS,
        "(more|higher|greater) than": Compare.MORE,
    },
    "comparative": {
        "less|lower|fewer": Compare.LESS,
        "more|higher|greater": Compare.MORE,
        "equal or (less|lower)": Compare.AT_MOST,
        "equal or (more|higher|greater)": Compare.AT_LEAST,
    },
    "comparison": {
        "[is] {compare} {amount}": dict,
        "[is|[exactly] equal] {amount} [{compare:bound}]": dict,
    },
    "count": {
        "a | any [1] | [exactly|only|the] 1 | 1 more": ONE,
        "[exactly|all|any|a total of] {amount:number} [{compare:bound}|x]": count,
        "({least:number} +|at least {least:number})": Count,
        "up to {most:number}": Count,
        "{least:number} or more < max. {most:number} >": Count,
        "{least:number} (to|-) {most:number}": Count,
        "{least:number} or {most:number}": partial(Count, only_ends=True),
        "any number": Count(),
        "all|each|every|both": ALL,
        "as many": Count(every=True),
        "no": NONE,
        "that many | (the|that) [same] number": count(amount=Outcome()),
    },
}
