"""From a script as JSON, already valid under its schema, to the vocabulary's values."""

from collections.abc import Callable, Iterator, Mapping
from dataclasses import replace
from functools import partial
from typing import Any

from deckcheck.core.card import Card, Kind
from deckcheck.core.errors import InputError
from deckcheck.core.message import Message
from deckcheck.core.text import fold
from deckcheck.duel.mechanics import replacing, upholding
from deckcheck.duel.state import combat, conditions, lasting, traits
from deckcheck.duel.state.effects import (
    ONE,
    SOME,
    THIS_CARD,
    Amount,
    Condition,
    Does,
    Effect,
    EffectType,
    Joint,
    Pick,
    Range,
    Selector,
    Step,
    Trait,
    When,
    Who,
)
from deckcheck.duel.state.faces import Stat
from deckcheck.duel.state.limits import Limit, Once
from deckcheck.duel.state.script import Coverage, Revival, Script, Summoning
from deckcheck.duel.steps import choosing, control, counters, life, moving, negating, placing, summoning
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
    "excavate-until": moving.ExcavateUntil,
    "choose": moving.Choose,
    "set-as-spell": placing.SetAsSpell,
    "place": placing.PlaceFaceUp,
    "equip": placing.Equip,
    "detach": placing.Detach,
    "attach": placing.Attach,
    "reveal": moving.Reveal,
    "summon-tokens": summoning.SummonTokens,
    "place-counters": counters.PlaceCounters,
    "remove-counters": counters.RemoveCounters,
    "take-control": control.TakeControl,
    "redirect-attack": control.RedirectAttack,
    "negate-effect": negating.NegateEffect,
    "declare": choosing.Declare,
    "toss-coin": choosing.TossCoin,
    "set-stats": lasting.SetStats,
    "double-atk": partial(lasting.ScaleStats, atk=2),
    "set-level": lasting.ChangeFace,
    "no-battle-damage": partial(lasting.ScaleDamage, times=0, how=frozenset({"battle"}), player=Who.YOU),
    "extra-normal-summon": lasting.ExtraNormalSummon,
    "remain": partial(lasting.Remains, cards=THIS_CARD, until=lasting.Until.LEAVES_FIELD),
    "whenever": lasting.Whenever,
    "at-once": upholding.AtOnce,
    "only-one": upholding.OnlyOne,
    "instead": replacing.Instead,
    "boost-if-weaker": combat.BoostIfWeaker,
    "must-attack": combat.MustAttack,
    "attack-first": combat.AttacksFirst,
    "attack-all": combat.AttacksAll,
    "attack-again": combat.AttacksAgain,
    "skip-battle-phase": combat.SkipsBattle,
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
        summoning=_summoning(written.get("summoning", {})),
        coverage=Coverage.PARTIAL if any(each.does(Does.BY_HAND) for each in effects) else Coverage.FULL,
    )


def _summoning(written: Written) -> Summoning:
    by = _selector(written["by"]) if "by" in written else None
    revival = Revival(written.get("special", Revival.FREELY))
    return Summoning(written.get("normal", True), revival, by, is_unique=written.get("unique", False))


def _effect(written: Written, number: int) -> Effect:
    kind = EffectType(written["type"])
    steps = tuple(map(_step, written.get("steps", ())))
    if kind is EffectType.SUMMON:
        steps = (summoning.SpecialSummon(THIS_CARD), *steps)
    return Effect(
        type=kind,
        label=written.get("label", ""),
        places=_places(written.get("from", "hand" if kind is EffectType.SUMMON else "field")),
        when=(_FLIPPED,) if kind is EffectType.FLIP else _whens(written.get("when")),
        optional=written.get("optional", ""),
        conditions=tuple(_conditions(written.get("condition", {}))),
        limits=tuple(
            _limit(Once(once), kind, written.get("shared", str(number)))
            for once in _several(written.get("once"))
        ),
        forgo=tuple(lasting.Forbid(what=Activity(what)) for what in written.get("forgo", ())),
        in_damage_step=written.get("in_damage_step", False),
        is_forced=written.get("mandatory", False),
        cost=tuple(map(_step, written.get("cost", ()))),
        targets=tuple(map(_selector, _several(written.get("target")))),
        steps=tuple(map(_continuous, steps)) if kind in (EffectType.CONTINUOUS, EffectType.RULE) else steps,
    )


def _limit(once: Once, kind: EffectType, key: str) -> Limit:
    """The modes of one card's activation share it."""
    is_card = kind is EffectType.ACTIVATION
    return Limit(once, "card" if is_card else key, is_on_activations=is_card)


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
        destinations=_places(written.get("to")),
        by=_selector(written["by"]) if "by" in written else None,
        using=_selector(written["with"]) if "with" in written else None,
        includes=frozenset(map(Does, _several(written.get("includes")))),
        was_face_up=written.get("face_up", False),
    )


def _whens(written: Written | list[Written] | None) -> tuple[When, ...]:
    return tuple(map(_when, _several(written)))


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
    if "were" in written:
        yield conditions.Were(_selector(written["were"], SOME))
    if "happened" in written:
        yield conditions.Happened(_whens(written["happened"]))
    if "at_least" in written:
        amount, other = map(_amount, written["at_least"])
        yield conditions.Compares(amount, traits.Compare.AT_LEAST, other)
    if written.get("was_used"):
        yield conditions.WasUsed()
    if written.get("would_destroy"):
        yield negating.WouldDestroy()
    if "wiped_out" in written:
        yield combat.WipedOut(written["wiped_out"])
    if "not" in written:
        yield conditions.Unless(tuple(_conditions(written["not"])))


def _step(written: Written) -> Step:
    fields = {
        _RENAMED.get(key, key): _READERS[key](value) if key in _READERS else value
        for key, value in written.items()
        if key != "do"
    }
    if written["do"] == "forbid" and "cards" in written:
        is_by_name = fields.setdefault("by_name", not written.get("describes"))
        fields.setdefault("player", Who.YOU if is_by_name else Who.BOTH)
    return STEPS[written["do"]](**fields)


def _token(written: Written) -> Card:
    return Card(
        written["name"],
        kind=Kind.TOKEN,
        types=frozenset({"normal", *written.get("types", ())}),
        monster_type=written.get("monster_type", ""),
        attribute=written.get("attribute", ""),
        level=written["level"],
        atk=written.get("atk"),
        defense=written.get("def"),
    )


def _amount(written: int | str | Written) -> Amount:
    if isinstance(written, int):
        return written
    if isinstance(written, str):
        return _FIGURES[written]
    if "over" in written:
        return conditions.Formula(_figure(written), over=written["over"])
    return _figure(written)


def _figure(written: Written) -> Amount:
    for key, stat in (("atk_of", Stat.ATK), ("def_of", Stat.DEF), ("level_of", Stat.LEVEL)):
        if key in written:
            return conditions.TotalOf(stat, _selector(written[key]), written.get("original", False))
    if "life_of" in written:
        return conditions.LifeOf(Who(written["life_of"]))
    if "times" in written:
        return conditions.TimesThisTurn(_whens(written["times"]))
    number = conditions.NumberOf(_selector(written["per"]))
    return conditions.Formula(number, written["points"], plus=written.get("plus", 0))


def _selector(written: str | Written, usual_count: Range = ONE) -> Selector:
    if isinstance(written, str):
        return Selector(written)
    places = _places(written.get("in"))
    # As on the cards, "on the field" is either side, and any other place is your own.
    usual = Who.BOTH if set(places) <= set(FIELD) else Who.YOU
    takes_all = written.get("count") == "all"
    number = conditions.NumberOf(_selector(written["as_many_as"])) if "as_many_as" in written else None
    return Selector(
        referent=written.get("of", ""),
        named=written.get("named", ""),
        at_least=number,
        at_most=number,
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


_FIGURES = {
    "half": conditions.Formula(conditions.LifeOf(), over=2),
    "damage-taken": combat.DamageTaken(),
    "turns-on-field": conditions.TurnsOnField(),
}
_RENAMED = {"def": "defense", "as": "kind"}
_READERS: dict[str, Callable[[Any], object]] = {
    "cards": _selector,
    "player": Who,
    "amount": _amount,
    "joined": Joint,
    "position": Position,
    "what": Activity,
    "until": lasting.Until,
    **dict.fromkeys(("count", "atk", "def", "level"), _amount),
    **dict.fromkeys(("other", "holder", "finding"), _selector),
    "only_if": lambda written: tuple(_conditions(written)),
    "when": _whens,
    "steps": lambda steps: tuple(map(_step, steps)),
    "how": lambda words: frozenset(_several(words)),
    "values": lambda words: tuple(map(fold, words)),
    "stat": Stat,
    "as": Kind,
    "token": _token,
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
    "not": lambda written: traits.Not(_traits(written)),
    "while": lambda written: traits.Provided(tuple(_conditions(written))),
    "battling": lambda part: combat.InBattle(combat.Part(part)),
    "summoned": lambda written: traits.Summoned(_when({"event": Timing.SUMMONED, **written})),
    "this_turn": lambda whens: traits.AnyOf(tuple((traits.MovedThisTurn(when),) for when in _whens(whens))),
    "summonable": lambda _: traits.Summonable(),
    "atk_at_most": lambda amount: traits.Measures(Stat.ATK, traits.Compare.AT_MOST, _amount(amount)),
    "level_of": lambda cards: traits.Shares(Stat.LEVEL, _selector(cards)),
    "lowest": lambda stat: traits.Lowest(Stat(stat)),
    "declared": lambda stat: traits.Declared(Stat(stat)),
    "unlike_its_side": lambda stat: traits.UnlikeItsSide(Stat(stat)),
}
