"""Changes to what a card is, and to what it can be as a material."""

from collections.abc import Sequence
from dataclasses import replace
from typing import Any

from deckcheck.cardtext import pieces as text
from deckcheck.cardtext.pieces import Action, Cards, Manner, Shift, Verb, Which, Zone
from deckcheck.core.text import fold
from deckcheck.duel.compiler.cards import MONSTER, Scope
from deckcheck.duel.compiler.descriptions import stat_of
from deckcheck.duel.compiler.places import until
from deckcheck.duel.compiler.strictness import known, only, require
from deckcheck.duel.state import conditions, lasting, traits
from deckcheck.duel.state.effects import THIS_CARD, Amount, Joint, Pick, Selector, Step
from deckcheck.duel.steps.choosing import OneOf
from deckcheck.duel.terms import Place

SPENDS = {
    Verb.BANISH: "banish",
    Verb.SHUFFLE: "shuffle",
    Verb.RETURN: "shuffle",
    Verb.DESTROY: "destroy",
    Verb.DISCARD: "discard",
    Verb.SEND: "send",
    Verb.TRIBUTE: "tribute",
    Verb.PLACE: "bottom",
}
"""What a verb makes of a material."""

_FIELD = (text.Place(zone=Zone.FIELD),)
_THIS = Cards(which=Which.THIS)
_FIGURES = {text.Stat.ATK: "atk", text.Stat.DEF: "defense"}
_WORDS = {text.Stat.NAME: "name", text.Stat.MONSTER_TYPE: "monster_type", text.Stat.ATTRIBUTE: "attribute"}
_GRADES = frozenset({text.Stat.LEVEL, text.Stat.RANK, text.Stat.SCALE})


def subject(scope: Scope, cards: Cards | None) -> Selector:
    if scope.is_continuous:
        return scope.selector(cards or _THIS, _FIELD)
    return scope.picked(cards or _THIS, None, _FIELD)


def changes(scope: Scope, said: text.Change) -> list[Step]:
    if scope.making and scope.is_continuous:
        methods, holder, _ = scope.making
        guises = _counts_as(scope, said.but(cards=_THIS))
        return [replace(each, methods=methods, holder=holder) for each in guises]
    return [*_counts_as(scope, said)] if said.methods else [change(scope, said)]


def change(scope: Scope, said: text.Change) -> Step:
    if said.or_amounts:
        is_known = said.cards is None or said.cards.which
        require(is_known and not scope.is_continuous and _GRADES.issuperset(said.stats), "by which amount")
        ways = (said.but(amount=each, or_amounts=()) for each in (said.amount, *said.or_amounts))
        return OneOf(options=tuple((change(scope, way),) for way in ways))
    only(said, "cards", "shift", "stats", "original", "amount", "becoming", "period")
    lasts = until(said.period)
    is_stats = bool(said.stats) and set(said.stats) <= set(_FIGURES)
    amounts = {
        stat: scope.amount(said.amount, stat)
        for stat in said.stats
        if said.amount is not None and stat not in _WORDS
    }
    if scope.equipped and not scope.is_continuous and scope.referent(said.cards or _THIS) == scope.equipped:
        return bonus(scope, said, scope.equipped)[0]
    model, cards = _model(scope, said), subject(scope, said.cards)
    if is_stats:
        is_open = cards.pick is Pick.ALL and not cards.referent and "rest of this turn" in scope.words
        return replace(
            _stats(said, amounts),
            cards=cards,
            until=lasts,
            describes=is_open and "currently" not in scope.words,
        )
    if said.becoming == (text.Declared(),):
        return lasting.ChangeFace(cards, until=lasts, declared=known(scope.declared, "declared"))
    if said.stats and _GRADES.issuperset(said.stats) and amounts:
        steps = [replace(each, cards=cards, until=lasts) for each in _regraded(said.shift, amounts)]
        return steps[0] if len(steps) == 1 else OneOf(options=tuple((each,) for each in steps))
    require(said.shift is Shift.BECOME, "change", *said.stats)
    if model:
        require({*_WORDS, text.Stat.LEVEL}.issuperset(said.stats), "copies")
        return lasting.ChangeFace(cards, until=lasts, copies=tuple(map(stat_of, said.stats)), model=model)
    require(said.becoming and said.amount is None, "change", *said.stats)
    steps = [lasting.ChangeFace(cards, until=lasts, **_becoming(each)) for each in _options(said.becoming)]
    return steps[0] if len(steps) == 1 else OneOf(options=tuple((each,) for each in steps))


def _regraded(shift: Shift, amounts: dict[text.Stat, Amount]) -> list[lasting.ChangeFace]:
    """One for each way that its player can choose."""
    fields: dict[Shift, dict[str, Any]] = {
        Shift.BECOME: {str(stat): amount for stat, amount in amounts.items()},
        Shift.GAIN: {f"{stat}s": amount for stat, amount in amounts.items()},
        Shift.LOSE: {f"{stat}s": _negative(amount) for stat, amount in amounts.items()},
    }
    shifts = (Shift.GAIN, Shift.LOSE) if shift is Shift.GAIN_OR_LOSE else (shift,)
    return [lasting.ChangeFace(**known(fields.get(each), "Level")) for each in shifts]


def _model(scope: Scope, said: text.Change) -> str:
    """The name of the earlier card whose name, Type or Attribute is taken."""
    figure = said.amount
    if _WORDS.keys().isdisjoint(said.stats) or not isinstance(figure, text.Figure):
        return ""
    name = scope.referent(known(figure.cards, "model"))
    require(any(each.name == name != "self" for each in scope.named), "model")
    return name


def _options(becoming: Sequence[text.Trait]) -> list[tuple[text.Trait, ...]]:
    """ "A Level 3 or 5 monster" is either of two things."""
    either = next((each for each in becoming if isinstance(each, text.AnyOf)), None)
    rest = tuple(each for each in becoming if each is not either)
    return [option + rest for option in either.options] if either else [rest]


def _negative(amount: Amount) -> Amount:
    return -amount if isinstance(amount, int) else conditions.Formula(amount, -1)


def _stats(said: text.Change, amounts: dict[text.Stat, Amount]) -> lasting.ChangesStats:
    factor = {Shift.DOUBLE: 2, Shift.HALVE: 1 / 2}.get(said.shift)
    fields: dict[str, Any] = {_FIGURES[stat]: factor or amounts.get(stat) for stat in said.stats}
    require(None not in fields.values(), "change of ATK")
    if factor:
        return lasting.ScaleStats(**fields)
    if said.shift is Shift.BECOME:
        return lasting.SetStats(**fields)
    require(said.shift in (Shift.GAIN, Shift.LOSE), "change", said.shift)
    if said.shift is Shift.LOSE:
        fields = {key: _negative(each) for key, each in fields.items()}
    return lasting.Boost(**fields)


def _becoming(becoming: tuple[text.Trait, ...]) -> dict[str, Any]:
    fields: dict[str, Any] = {}
    for trait in becoming:
        match trait:
            case text.Has(stat=stat, value=value) if stat in _WORDS:
                fields[_WORDS[stat]] = fold(value)
            case text.Has(stat=text.Stat.TYPE, value="tuner" | "toon" as kind):
                fields["types"] = frozenset({kind})
            case text.Has(stat=text.Stat.TYPE, value="normal"):
                fields |= {"types": frozenset({"normal"}), "not_types": frozenset({"effect"})}
            case text.Not(traits=(text.Has(stat=text.Stat.TYPE, value="tuner"),)):
                fields["not_types"] = frozenset({"tuner"})
            case text.Measures(stat=text.Stat.LEVEL, compare=text.Compare.EQUAL, amount=int(level)):
                fields["level"] = level
            case _:
                require(trait == MONSTER, "becoming", type(trait).__name__)
    return fields


def _counts_as(scope: Scope, said: text.Change) -> list[lasting.CountsAs]:
    only(said, "cards", "shift", "stats", "amount", "becoming", "methods", "holder", "period")
    model, cards, holder = _model(scope, said), said.cards or _THIS, scope.maybe(said.holder)
    common: dict[str, Any] = {"model": model} if model else {"level": said.amount} if said.amount else {}
    require(isinstance(common.get("level", 0), int) and (not model or len(said.stats) == 1), "counts as")
    if cards.count and isinstance(cards.count.most, int):
        common["most"] = cards.count.most
    guises = [_becoming(each) for each in _options(said.becoming)]
    require(all(set(each) <= {"level", "types", "not_types", "name"} for each in guises), "counts as")
    step = lasting.CountsAs(
        subject(scope, cards),
        joined=Joint.ALSO,
        until=until(said.period),
        methods=frozenset(said.methods),
        holder=holder,
    )
    return [replace(step, **common | each) for each in guises]


def is_of_materials(step: text.Step) -> bool:
    """It says what else can be used, or spent, as a material."""
    return isinstance(step, Action) and (
        step.verb is Verb.USE or (step.verb in SPENDS and Manner.AS_MATERIAL in step.manners)
    )


def _entire_material(scope: Scope, action: Action) -> Step:
    methods, holder, _ = known(scope.making, "entire material")
    cards = known(action.cards, "entire material")
    own = [
        each for each in cards.traits if not (isinstance(each, text.Shares) and each.stat is text.Stat.NAME)
    ]
    require((len(own) < len(cards.traits)) != (cards.is_this and methods == {"ritual"}), "entire material")
    selector = scope.selector(cards.but(traits=tuple(own)))
    return lasting.CountsAs(
        selector,
        until=until(action.period),
        describes=not selector.referent,
        methods=methods,
        holder=holder,
        is_whole=True,
    )


def extra_material(scope: Scope, action: Action) -> Step:
    """ "You can also use this card in your hand as material"."""
    only(action, "verb", "cards", "manners", "methods", "holder", "period", "player", "to")
    if action.manners == (Manner.ENTIRE_TRIBUTE,):
        return _entire_material(scope, action)
    if action.manners == (Manner.AS_SUBSTITUTE,):
        return substitute(scope, action)
    require(Manner.AS_MATERIAL in action.manners and action.cards, "use")
    require(not action.to or (action.verb is Verb.SHUFFLE and action.to[0].zone is Zone.DECK), "spent where")
    cards = known(action.cards, "use")
    methods, holder, beside = scope.making or (frozenset(action.methods), None, None)
    require(methods and (scope.is_continuous or action.period), "use for what")
    hand = (text.Place(zone=Zone.HAND),) * (action.verb is Verb.DISCARD)
    selector = scope.selector(cards, hand)
    require(not selector.at_most and not selector.together, "so many")
    require(selector.places or selector.referent, "use from where")
    return lasting.ExtraMaterial(
        selector,
        until=until(action.period),
        describes=not selector.referent,
        methods=methods,
        holder=holder or (scope.maybe(action.holder)),
        beside=beside,
        most=selector.count.most,
        spends=SPENDS.get(action.verb, ""),
    )


def substitute(scope: Scope, action: Action) -> Step:
    require(scope.is_continuous and action.is_of_this, "substitute")
    is_tuner = (
        action.holder is not None and text.Has(stat=text.Stat.TYPE, value="tuner") in action.holder.traits
    )
    at = traits.At((Place.HAND, Place.MONSTER_ZONE, Place.GRAVEYARD))
    return lasting.CountsAs(
        replace(THIS_CARD, traits=(at,)),
        methods=frozenset({"synchro" if is_tuner else "fusion"}),
        any_name=True,
    )


def bonus(scope: Scope, said: text.Change, equip: str) -> list[Step]:
    """What an equipped card gives its monster, for as long as it is there."""
    scope.is_continuous, was_continuous = True, scope.is_continuous
    step = change(scope, said.but(cards=_THIS))
    scope.is_continuous = was_continuous
    equipped = Selector(equip, traits=(traits.At((Place.SPELL_ZONE,)),))
    holding = traits.Related(traits.Relation.EQUIPPED_WITH, Selector(traits=(traits.Among(equipped),)))
    cards, stays = Selector(places=(Place.MONSTER_ZONE,), traits=(holding,)), conditions.Exists(equipped)
    return [replace(step, cards=cards, joined=Joint.IF_YOU_DO, describes=True, lasts_while=(stays,))]  # type: ignore[call-arg]
