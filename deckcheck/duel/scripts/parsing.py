"""From a script as JSON, already valid under its schema, to the vocabulary's values."""

from collections.abc import Callable, Iterator, Mapping
from dataclasses import replace
from functools import partial
from typing import Any

from deckcheck.core.errors import InputError
from deckcheck.core.message import Message
from deckcheck.core.text import fold
from deckcheck.duel.state import conditions, lasting, traits
from deckcheck.duel.state.effects import (
    ONE,
    SOME,
    THIS_CARD,
    Amount,
    Condition,
    Coverage,
    Does,
    Effect,
    EffectType,
    Joint,
    Limit,
    Once,
    Pick,
    Range,
    Script,
    Selector,
    Step,
    Trait,
    When,
    Who,
)
from deckcheck.duel.state.faces import Stat
from deckcheck.duel.steps import choosing, life, moving, negating, placing, summoning
from deckcheck.duel.terms import FIELD, Activity, Moment, Place, Position, Timing

Written = Mapping[str, Any]

STEPS: dict[str, Callable[..., Step]] = {
    "draw": moving.Draw,
    "excavate": moving.Excavate,
    "add-to-hand": moving.AddToHand,
    "return-to-deck": moving.ReturnToDeck,
    "discard": moving.Discard,
    "tribute": moving.Tribute,
    "send-to-graveyard": moving.SendToGraveyard,
    "destroy": moving.Destroy,
    "banish": moving.Banish,
    "set": placing.Set,
    "change-position": placing.ChangePosition,
    "special-summon": summoning.SpecialSummon,
    "fusion-summon": partial(summoning.SummonWith, method="fusion"),
    "ritual-summon": partial(summoning.SummonWith, method="ritual"),
    "pay-life": life.PayLife,
    "gain-life": life.GainLife,
    "damage": life.Damage,
    "halve-damage": lasting.ScaleDamage,
    "prevent-battle-damage": life.PreventBattleDamage,
    "boost": lasting.Boost,
    "negate": negating.Negate,
    "negate-effects": lasting.NegateEffects,
    "negate-attack": negating.NegateAttack,
    "forbid": lasting.Forbid,
    "win": life.Win,
    "by-hand": choosing.ByHand,
}
"""By `do`. A step's other keys are its class's fields, read by `_READERS` or taken as they are."""

_TIMINGS: dict[str, Timing | Moment] = {timing: timing for timing in (*Timing, *Moment)}
_FLIPPED = When(Timing.FLIPPED, THIS_CARD)


def parse_script(written: Written) -> Script:
    effects = tuple(_effect(each, number) for number, each in enumerate(written.get("effects", ())))
    return Script(
        effects=effects,
        materials=tuple(map(_selector, written.get("materials", ()))),
        printed=written.get("printed"),
        coverage=Coverage.PARTIAL if any(each.does(Does.BY_HAND) for each in effects) else Coverage.FULL,
    )


def _effect(written: Written, number: int) -> Effect:
    kind = EffectType(written["type"])
    steps = tuple(map(_step, written.get("steps", ())))
    if kind is EffectType.SUMMON:
        steps = (summoning.SpecialSummon(THIS_CARD), *steps)
    return Effect(
        type=kind,
        label=written.get("label", ""),
        places=_places(written.get("from", "hand" if kind is EffectType.SUMMON else "field")),
        when=(_FLIPPED,) if kind is EffectType.FLIP else tuple(map(_when, _several(written.get("when")))),
        optional=written.get("optional", ""),
        conditions=tuple(_conditions(written.get("condition", {}))),
        limits=tuple(_limit(Once(once), kind, number) for once in _several(written.get("once"))),
        forgo=tuple(lasting.Forbid(what=Activity(what)) for what in written.get("forgo", ())),
        in_damage_step=written.get("in_damage_step", False),
        cost=tuple(map(_step, written.get("cost", ()))),
        targets=tuple(map(_selector, _several(written.get("target")))),
        steps=tuple(map(_continuous, steps)) if kind is EffectType.CONTINUOUS else steps,
    )


def _limit(once: Once, kind: EffectType, number: int) -> Limit:
    """The modes of one card's activation share it."""
    is_card = kind is EffectType.ACTIVATION
    return Limit(once, "card" if is_card else str(number), is_on_activations=is_card)


def _continuous(step: Step) -> Step:
    if isinstance(step, lasting.Forbid) and step.by_name:
        return replace(step, by_name=False, describes=True, player=Who.BOTH)
    return lasting.WinsAtOnce() if isinstance(step, life.Win) else step


def _when(written: Written) -> When:
    return When(
        timing=_TIMINGS[written["event"]],
        card=_selector(written["card"]) if "card" in written else None,
        player=Who(written.get("player", Who.BOTH)),
        how=frozenset(_several(written.get("how"))),
        origins=_places(written.get("from")),
    )


def _conditions(written: Written) -> Iterator[Condition]:
    if written.get("first_action"):
        yield conditions.FirstAction()
    if "turn" in written:
        yield conditions.TurnOf(Who(written["turn"]))
    if "during" in written:
        yield conditions.During(frozenset(map(Moment, _several(written["during"]))))
    if written.get("battling"):
        yield conditions.Battling()
    yield from (conditions.Exists(_selector(cards, SOME)) for cards in written.get("cards", ()))


def _step(written: Written) -> Step:
    fields = {
        _RENAMED.get(key, key): _READERS[key](value) if key in _READERS else value
        for key, value in written.items()
        if key != "do"
    }
    if written["do"] == "forbid" and "cards" in written:
        fields["by_name"] = True
    return STEPS[written["do"]](**fields)


def _amount(written: int | str | Written) -> Amount:
    if isinstance(written, int):
        return written
    if isinstance(written, str):
        return conditions.Formula(conditions.LifeOf(), over=2)
    if "atk_of" in written:
        return conditions.TotalOf(Stat.ATK, _selector(written["atk_of"]))
    return conditions.Formula(conditions.NumberOf(_selector(written["per"])), written["points"])


def _selector(written: str | Written, usual_count: Range = ONE) -> Selector:
    if isinstance(written, str):
        return Selector(written)
    places = _places(written.get("in"))
    # As on the cards, "on the field" is either side, and any other place is your own.
    usual = Who.BOTH if set(places) <= set(FIELD) else Who.YOU
    takes_all = written.get("count") == "all"
    return Selector(
        places=places,
        whose=Who(written.get("whose", usual)),
        traits=_traits(written),
        count=SOME if takes_all else _range(written["count"]) if "count" in written else usual_count,
        pick=Pick.ALL if takes_all else Pick(written.get("pick", Pick.CHOICE)),
    )


def _traits(written: Written) -> tuple[Trait, ...]:
    given = {key: value for key, value in written.items() if value or key not in ("other", "any_of")}
    return tuple(_TRAITS[key](value) for key, value in given.items() if key in _TRAITS)


def _range(written: int | Written) -> Range:
    if isinstance(written, int):
        return Range(written, written)
    bounds = Range(written.get("min", 0), written.get("max", Range().most))
    if bounds.least > bounds.most:
        raise InputError(Message("min is above max."), Message("Swap them."))
    return bounds


def _places(written: str | list[str] | None) -> tuple[Place, ...]:
    groups = (FIELD if name == "field" else (Place(name),) for name in _several(written))
    return tuple(dict.fromkeys(place for group in groups for place in group))


def _has(stat: Stat, written: str | list[str]) -> Trait:
    return traits.Has(stat, frozenset(map(fold, _several(written))))


def _several(written: Any) -> list[Any]:
    """A script may write one value where it could write a list."""
    if written is None:
        return []
    return written if isinstance(written, list) else [written]


_RENAMED = {"def": "defense"}
_READERS: dict[str, Callable[[Any], object]] = {
    "cards": _selector,
    "player": Who,
    "amount": _amount,
    "joined": Joint,
    "position": Position,
    "what": Activity,
    "until": lasting.Until,
}
_TRAITS: dict[str, Callable[[Any], Trait]] = {
    "kind": partial(_has, Stat.KIND),
    "monster_type": partial(_has, Stat.MONSTER_TYPE),
    "attribute": partial(_has, Stat.ATTRIBUTE),
    "name": partial(_has, Stat.NAME),
    "name_contains": lambda part: traits.NameHolds(fold(part)),
    "type": lambda types: traits.OfType(frozenset(_several(types))),
    "not_type": lambda types: traits.Not((traits.OfType(frozenset(_several(types))),)),
    "level": lambda bounds: traits.Within(Stat.LEVEL, _range(bounds)),
    "atk": lambda bounds: traits.Within(Stat.ATK, _range(bounds)),
    "def": lambda bounds: traits.Within(Stat.DEF, _range(bounds)),
    "face_up": traits.FaceUp,
    "position": lambda names: traits.InPosition(frozenset(map(Position, _several(names)))),
    "other": lambda _: traits.Not((traits.Among(THIS_CARD),)),
    "any_of": lambda options: traits.AnyOf(tuple(map(_traits, options))),
}
