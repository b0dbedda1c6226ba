"""The values that a card is said to have: "with 1500 or less ATK", "whose Level is the same as"."""

from functools import partial
from itertools import combinations
from typing import Any

from deckcheck.cardtext.grammar.adjectives import MATERIAL, NAMES, between, measuring, named
from deckcheck.cardtext.grammar.building import IT, OR, any_of, items
from deckcheck.cardtext.parsing.notation import Rules
from deckcheck.cardtext.pieces import (
    AnyOf,
    Aspect,
    Cards,
    Compare,
    Declared,
    Figure,
    Formula,
    Has,
    Is,
    Measures,
    Related,
    Relation,
    Shares,
    Stat,
    State,
    Trait,
)


def _for_each(
    kind: type[Measures | Shares], *, stats: tuple[Stat, ...], either: bool = False, **fields: Any
) -> object:
    """ATK/DEF is both of them, but Level/Rank is whichever the card has."""
    traits = tuple([kind(stat=stat, **fields) for stat in stats])
    return (any_of(traits=traits),) if either or Stat.RANK in stats else traits


def _measured(*, than: Cards | None = None, **fields: Any) -> object:
    """In "more ATK than this card", the other card stands for its own value."""
    if than:
        fields["amount"] = Figure(cards=than, stats=())
    return _for_each(Measures, **fields)


def _near(*, number: int, mention: Cards, **fields: Any) -> object:
    amounts = tuple(Formula(of=Figure(cards=mention, stats=()), plus=gap) for gap in (number, -number))
    return None if "either" in fields else (measuring(amounts=amounts, **fields),)


def apart(*, number: int, stat: Stat, sign: int, other: Cards) -> Trait:
    """ "1 Rank higher than that monster". A `sign` of 0 is either way."""
    gaps = (sign * number,) if sign else (number, -number)
    amounts = tuple(Formula(of=Figure(cards=other, stats=()), plus=gap) for gap in gaps)
    return measuring(stats=(stat,), amounts=amounts)


def _numbered(*, least: str, most: str) -> object:
    if not (least.isdecimal() and most.isdecimal() and len(least + most) <= 6):
        return None
    return (named(Stat.ARCHETYPE, names=tuple(map(str, range(int(least), int(most) + 1)))),)


def _some_shared(*, number: int, stats: tuple[Stat, ...]) -> object:
    return (AnyOf(options=tuple(combinations([Shares(stat=stat) for stat in dict.fromkeys(stats)], number))),)


def _different_types(*, quality: Trait) -> object:
    is_of_monsters = all(each.stat is Stat.MONSTER_TYPE for each in quality.find(Has))
    return (quality, Shares(stat=Stat.MONSTER_TYPE, same=False)) if is_of_monsters else None


def _holding(*, other: Cards) -> object:
    is_held = other.aspect is Aspect.COUNTER or MATERIAL in other.traits
    return (Related(relation=Relation.HOLDS, other=other),) if is_held else None


shared = partial(_for_each, Shares)
_STAT = "{+stats:stat}"
_BOUND = "[{compare:bound}]"

RULES: Rules = {
    "valued": {
        f"[current] {_STAT} ((, {_STAT})* (/|[,] and) {_STAT})*": dict,
        f"original {_STAT} ((, {_STAT})* (/|[,] and) [original] {_STAT})*": partial(dict, original=True),
        f"{_STAT} (, {_STAT})* {OR} {_STAT}": partial(dict, either=True),
        f"original {_STAT} {OR} {_STAT}": partial(dict, either=True, original=True),
    },
    "sign": {"higher": 1, "lower": -1, "higher or [1] lower": 0},
    "feature": {
        f"[exactly] {{amount:number}} {_BOUND} {{...valued}} {_BOUND}": _measured,
        f"[a] {{...valued}} ([that] {{...comparison}}|of {{amount:number}} [points] {_BOUND})": _measured,
        "[a] (total|combined) {...valued} [of] {...comparison}": partial(_measured, total=True),
        "[a] {compare:comparative} {...valued} than ({amount:figure}|{than:mention})": _measured,
        "[a] {compare:comparative} {...valued}": partial(_measured, than=IT),
        "[a] {...valued} [is] {compare} {than:mention}": _measured,
        "the same {...valued} as {amount:figure}": _measured,
        "the highest {...valued}": partial(_measured, compare=Compare.HIGHEST),
        "the lowest {...valued}": partial(_measured, compare=Compare.LOWEST),
        "{...valued} is {number} higher or lower than {mention}": _near,
        "{stat} is {number} {sign} than {other:mention} [had on the field]": apart,
        "{number} {stat} {sign} than {other:mention}": apart,
        "a {stat} from {least:number} to {most:number}": between,
        "the same {...valued} [that] {other:mention} had [[when it was] on the field|in the gy]"
        " [< its original {_:stat} , if face-down >]": shared,
        "a level ! of equal": (Measures(stat=Stat.LEVEL, compare=Compare.MORE, amount=0),),
        "? atk": (Is(state=State.UNKNOWN_ATK),),
        "(the|that|its) same {...valued} [as ({other:mention} ['s|had on the field]|each other)]": shared,
        "(that|its) {...valued}": partial(shared, other=IT),
        "{other:mention} 's {...valued}": shared,
        "different type < {quality} >": _different_types,
        "[a] different {...valued} [(from|than) ({other:mention} ['s|had on the field]|each other)]": partial(
            shared, same=False
        ),
        "{number} or more of the same {stats}": _some_shared,
        f"{NAMES} in (its|their|the) [original|card] name": lambda names: (
            named(Stat.ARCHETYPE, names=names),
        ),
        "a number between {least:name} and {most:name} in (its|their) name": _numbered,
        "(the|that) (declared|listed) {_:stats}": (Declared(),),
        "{other:mention} [attached|on (it|them)]": _holding,
    },
    "features": {"{+items:feature} ([,] (and|but|/) [with] {+items:feature})*": items},
}
