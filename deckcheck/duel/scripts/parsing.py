"""From a script as JSON, already valid under its schema, to the vocabulary's values."""

from collections.abc import Mapping
from typing import Any

from deckcheck.core.errors import InputError
from deckcheck.core.message import Message
from deckcheck.core.text import fold
from deckcheck.duel.scripts.effects import (
    Amount,
    Condition,
    Do,
    Effect,
    EffectType,
    Joint,
    Once,
    Pick,
    Range,
    Referent,
    Script,
    Selector,
    Step,
    When,
    Who,
)
from deckcheck.duel.terms import FIELD, Activity, Moment, Place, Position, Timing

Written = Mapping[str, Any]

_ONE = Range(1, 1)
_SOME = Range(1)
_TIMINGS: dict[str, Timing | Moment] = {timing: timing for timing in (*Timing, *Moment)}
_FLIPPED = When(Timing.FLIPPED, Selector(Referent.SELF))
_PLAIN_STEP_KEYS = ("count", "optional", "face_down", "to", "bound", "quietly", "atk", "until", "turns")


def parse_script(written: Written) -> Script:
    return Script(
        effects=tuple(map(_effect, written.get("effects", ()))),
        materials=tuple(map(_selector, written.get("materials", ()))),
        printed=written.get("printed", {}),
    )


def _effect(written: Written) -> Effect:
    kind = EffectType(written["type"])
    return Effect(
        type=kind,
        label=written.get("label", ""),
        places=_places(written.get("from", "hand" if kind is EffectType.SUMMON else "field")),
        when=(_FLIPPED,) if kind is EffectType.FLIP else tuple(map(_when, _several(written.get("when")))),
        optional=written.get("optional", ""),
        condition=_condition(written.get("condition", {})),
        once=Once(written["once"]) if "once" in written else None,
        forgo=tuple(map(Activity, written.get("forgo", ()))),
        in_damage_step=written.get("in_damage_step", False),
        cost=tuple(map(_step, written.get("cost", ()))),
        target=_selector_at(written, "target"),
        steps=tuple(map(_step, written.get("steps", ()))),
    )


def _when(written: Written) -> When:
    return When(
        timing=_TIMINGS[written["event"]],
        card=_selector_at(written, "card"),
        player=Who(written.get("player", Who.BOTH)),
        how=frozenset(_several(written.get("how"))),
        origins=_places(written.get("from")),
    )


def _condition(written: Written) -> Condition:
    return Condition(
        turn=Who(written.get("turn", Who.BOTH)),
        moments=frozenset(_several(written.get("during"))),
        first_action=written.get("first_action", False),
        battling=written.get("battling", False),
        cards=tuple(_selector(cards, _SOME) for cards in written.get("cards", ())),
    )


def _step(written: Written) -> Step:
    do = Do(written["do"])
    harms = do in (Do.DAMAGE, Do.HALVE_DAMAGE)
    return Step(
        do=do,
        cards=_selector_at(written, "cards"),
        player=Who(written.get("player", Who.OPPONENT if harms else Who.YOU)),
        amount=_amount(written.get("amount", 0)),
        joined=Joint(written.get("joined", Joint.THEN)),
        position=Position(written["position"]) if "position" in written else None,
        defense=written.get("def", 0),
        what=Activity(written["what"]) if "what" in written else None,
        **{key: written[key] for key in _PLAIN_STEP_KEYS if key in written},
    )


def _amount(written: int | str | Written) -> Amount:
    if isinstance(written, int):
        return Amount(written)
    if isinstance(written, str):
        return Amount(half=True)
    return Amount(written.get("points", 0), _selector_at(written, "per"), _selector_at(written, "atk_of"))


def _selector_at(written: Written, key: str) -> Selector | None:
    return _selector(written[key]) if key in written else None


def _selector(written: str | Written, usual_count: Range = _ONE) -> Selector:
    if isinstance(written, str):
        return Selector(Referent(written))
    places = _places(written.get("in"))
    # As on the cards, "on the field" is either side, and any other place is your own.
    usual = Who.BOTH if set(places) <= set(FIELD) else Who.YOU
    takes_all = written.get("count") == "all"
    return Selector(
        places=places,
        whose=Who(written.get("whose", usual)),
        count=_SOME if takes_all else _range(written.get("count")) or usual_count,
        pick=Pick.ALL if takes_all else Pick(written.get("pick", Pick.CHOICE)),
        kinds=frozenset(_several(written.get("kind"))),
        types=frozenset(_several(written.get("type"))),
        not_types=frozenset(_several(written.get("not_type"))),
        monster_types=_folded(written.get("monster_type")),
        attributes=_folded(written.get("attribute")),
        names=_folded(written.get("name")),
        name_part=fold(written.get("name_contains", "")),
        level=_range(written.get("level")),
        atk=_range(written.get("atk")),
        defense=_range(written.get("def")),
        face_up=written.get("face_up"),
        positions=frozenset(_several(written.get("position"))),
        other=written.get("other", False),
        any_of=tuple(map(_selector, written.get("any_of", ()))),
    )


def _range(written: int | Written | None) -> Range | None:
    if written is None:
        return None
    if isinstance(written, int):
        return Range(written, written)
    bounds = Range(written.get("min", 0), written.get("max", Range().most))
    if bounds.least > bounds.most:
        raise InputError(Message("min is above max."), Message("Swap them."))
    return bounds


def _places(written: str | list[str] | None) -> tuple[Place, ...]:
    groups = (FIELD if name == "field" else (Place(name),) for name in _several(written))
    return tuple(dict.fromkeys(place for group in groups for place in group))


def _folded(written: str | list[str] | None) -> frozenset[str]:
    return frozenset(map(fold, _several(written)))


def _several(written: Any) -> list[Any]:
    """A script may write one value where it could write a list."""
    if written is None:
        return []
    return written if isinstance(written, list) else [written]
