"""The traits of a description."""

from __future__ import annotations

from collections.abc import Iterable, Sequence
from dataclasses import replace
from typing import TYPE_CHECKING

from deckcheck.cardtext import pieces as text
from deckcheck.cardtext.pieces import Compare, Relation, State, Verb, Which
from deckcheck.core.text import fold
from deckcheck.duel.compiler import events
from deckcheck.duel.compiler.places import is_this_turn, places_of, side, side_of_place
from deckcheck.duel.compiler.strictness import UnreadError, known, only, require
from deckcheck.duel.state import conditions, groups, traits
from deckcheck.duel.state.combat import InBattle, Part
from deckcheck.duel.state.effects import (
    SOME,
    THIS_CARD,
    GroupTrait,
    Range,
    Referent,
    Selector,
    Trait,
    When,
    Who,
)
from deckcheck.duel.state.faces import Stat
from deckcheck.duel.terms import Place, Position, Timing

if TYPE_CHECKING:
    from deckcheck.duel.compiler.cards import Scope

OTHER = traits.Not((traits.Among(THIS_CARD),))
IS_SCALE = traits.AnyOf(
    ((traits.OfType(frozenset({"pendulum"})), traits.Has(Stat.KIND, frozenset({"spell"}))),)
)
USED_THIS = text.Does(
    actions=(
        text.Action(verb=Verb.USE, cards=text.Cards(which=Which.THIS), manners=(text.Manner.AS_MATERIAL,)),
    )
)
_ANY_MONSTER = Selector(places=(Place.MONSTER_ZONE,))
_STATES: dict[State, Trait] = {
    State.FACE_UP: traits.FaceUp(),
    State.FACE_DOWN: traits.FaceUp(is_so=False),
    State.ATTACK_POSITION: traits.InPosition(frozenset({Position.ATTACK})),
    State.DEFENSE_POSITION: traits.InPosition(frozenset({Position.DEFENSE, Position.SET})),
    State.OTHER: OTHER,
    State.SUMMONABLE: traits.Summonable(),
    State.LINKED: traits.Related(traits.Relation.LINKED_TO, _ANY_MONSTER),
    State.CO_LINKED: traits.Related(traits.Relation.CO_LINKED_TO, _ANY_MONSTER),
    State.EQUIPPED: traits.Related(traits.Relation.ATTACHED_TO, _ANY_MONSTER),
    State.BATTLING: InBattle(Part.EITHER),
    State.ATTACKING: InBattle(Part.ATTACKER),
}
_RELATIONS = {
    Relation.POINTS_TO: traits.Relation.POINTS_TO,
    Relation.POINTED_TO_BY: traits.Relation.POINTED_TO_BY,
    Relation.LINKED_TO: traits.Relation.LINKED_TO,
    Relation.CO_LINKED_TO: traits.Relation.CO_LINKED_TO,
    Relation.EQUIPPED_TO: traits.Relation.ATTACHED_TO,
    Relation.MENTIONED_ON: traits.Relation.MENTIONED_ON,
}
_STATS = {stat: Stat[stat.name] for stat in text.Stat if stat.name in Stat.__members__}


def stat_of(stat: text.Stat) -> Stat:
    return known(_STATS.get(stat), "stat", stat)


def comparison(compare: Compare) -> traits.Compare:
    return known(traits.Compare.__members__.get(compare.name), "compare", compare)


def is_attachment(trait: text.Trait) -> bool:
    return isinstance(trait, text.Related) and trait.relation is Relation.ATTACHED_TO


def as_monster_cards(own: Sequence[Trait]) -> tuple[Trait, ...]:
    """In a Spell & Trap Zone, a monster is described as it is printed."""
    return tuple(each if isinstance(each, traits.Now) else traits.Originally((each,)) for each in own)


def traits_of(
    scope: Scope, described: Iterable[text.Trait]
) -> tuple[tuple[Trait, ...], tuple[GroupTrait, ...]]:
    """Those of each card, and those of the cards together."""
    own, together = [], []
    for trait in described:
        if text.is_collective(trait) or (isinstance(trait, text.Measures) and trait.total):
            together.append(_group_trait(scope, trait))
        else:
            own.append(_trait(scope, trait))
    return tuple(own), tuple(together)


def _all(scope: Scope, described: Iterable[text.Trait]) -> tuple[Trait, ...]:
    return tuple(_trait(scope, trait) for trait in described)


def _group_trait(scope: Scope, trait: text.Trait) -> GroupTrait:
    match trait:
        case text.Including(cards=cards):
            return groups.Including(tuple(_included(scope, part) for part in cards.all_of or (cards,)))
        case text.Shares(stat=stat, same=same):
            return groups.Alike(stat_of(stat), same)
        case text.Measures(stat=stat, compare=compare, amount=amount):
            return groups.Total(stat_of(stat), comparison(compare), scope.amount(amount, stat))
        case text.AnyOf(options=options):
            return groups.AnyGroup(tuple(tuple(_group_trait(scope, each) for each in one) for one in options))
    raise UnreadError("group", type(trait).__name__)


def _included(scope: Scope, cards: text.Cards) -> Selector:
    selector = scope.selector(cards)
    if selector.referent:
        return Selector(traits=(traits.Among(selector),))
    require(not selector.parts, "including")
    where = (traits.At(selector.places, selector.whose),) if selector.places else ()
    return Selector(traits=(*selector.traits, *where), count=selector.count)


def _trait(scope: Scope, trait: text.Trait) -> Trait:
    match trait:
        case text.Has(original=True) | text.Measures(original=True):
            return traits.Originally((_trait(scope, trait.but(original=False)),))
        case text.Has(stat=stat, value=value):
            return _has(stat, value)
        case text.Measures():
            return _measures(scope, trait)
        case text.Is(state=state):
            return known(_STATES.get(state), "state", state)
        case text.Shares(stat=stat, same=same, other=other, original=original):
            others = scope.counting(other or text.Cards(which=Which.THAT))
            if stat is text.Stat.COLUMN:
                in_column = traits.Related(traits.Relation.IN_COLUMN_OF, others)
                return in_column if same else traits.Not((in_column,))
            return traits.Shares(stat_of(stat), others, same, original)
        case text.AnyOf(options=options):
            return traits.AnyOf(tuple(_all(scope, option) for option in options))
        case text.Not(traits=excepted):
            return traits.Not(_all(scope, excepted))
        case text.TreatedAs(traits=treated):
            return traits.Now(_all(scope, treated))
    return _circumstance(scope, trait)


def _circumstance(scope: Scope, trait: text.Trait) -> Trait:
    match trait:
        case text.Related():
            return _related(scope, trait)
        case text.At(places=places):
            return _at(scope, places)
        case text.Owned(player=player):
            return traits.Owned(side(player, Who.YOU))
        case text.Declared():
            return traits.Declared(known(scope.declared, "declared"))
        case text.Does() if trait == USED_THIS:
            return traits.Summoned(When(Timing.SUMMONED, using=THIS_CARD))
        case text.Underwent(actions=actions):
            return traits.AnyOf(tuple((each,) for action in actions for each in underwent(scope, action)))
    raise UnreadError("trait", type(trait).__name__)


def _has(stat: text.Stat, value: str) -> Trait:
    if stat is text.Stat.ARCHETYPE:
        return traits.InArchetype(fold(value))
    if stat is text.Stat.MENTION:
        return traits.Mentions(fold(value))
    if stat is text.Stat.TYPE or value == "token":
        return traits.OfType(frozenset({value}))
    return traits.Has(stat_of(stat), frozenset({fold(value)}))


def _measures(scope: Scope, trait: text.Measures) -> Trait:
    stat, amount = stat_of(trait.stat), trait.amount
    if "atk equals its own def" in scope.words and stat is Stat.ATK and isinstance(amount, text.Figure):
        return traits.Even()
    require("its own" not in scope.words or not isinstance(amount, text.Figure), "its own")
    if trait.compare is Compare.LOWEST and "on the field" in scope.words:
        return traits.Lowest(stat)
    if trait.compare in (Compare.HIGHEST, Compare.LOWEST):
        require("on the field" not in scope.words, "foremost")
        return traits.Foremost(stat, is_highest=trait.compare is Compare.HIGHEST)
    if isinstance(amount, text.Figure) and stat in (Stat.NAME, Stat.ATTRIBUTE, Stat.MONSTER_TYPE, Stat.KIND):
        others = scope.counting(known(amount.cards, "figure"))
        return traits.Shares(stat, others, trait.compare is Compare.EQUAL, amount.original)
    bounds = {
        Compare.EQUAL: (amount, amount),
        Compare.AT_MOST: (0, amount),
        Compare.AT_LEAST: (amount, SOME.most),
    }
    if isinstance(amount, int) and trait.compare in bounds:
        return traits.Within(stat, Range(*bounds[trait.compare]))  # type: ignore[arg-type]
    return traits.Measures(stat, comparison(trait.compare), scope.amount(amount, trait.stat))


def _at(scope: Scope, places: Sequence[text.Place]) -> Trait:
    options = [scope.selector(text.Cards(places=(place,))) for place in places]
    return traits.AnyOf(
        tuple(
            (traits.At(places_of([place.zone]), side_of_place(place)), *each.traits)
            for place, each in zip(places, options, strict=True)
        )
    )


def _related(scope: Scope, trait: text.Related) -> Trait:
    relation, other = trait.relation, trait.other
    if relation in (Relation.MENTIONS, Relation.MENTIONS_AS_MATERIAL) and not other.which:
        return _mentions(other, as_material=relation is Relation.MENTIONS_AS_MATERIAL)
    if relation is Relation.SAME_AS and other == text.Cards(which=Which.IT, aspect=text.Aspect.EFFECT):
        return traits.Among(Selector(Referent.SELF))
    if relation is Relation.SAME_AS:
        return traits.Among(scope.counting(other))
    if relation is Relation.MENTIONED_ON and "material" in scope.words:
        return traits.Related(traits.Relation.NAMED_AS_MATERIAL_ON, scope.counting(other))
    if relation is Relation.MENTIONS_AS_MATERIAL:
        return traits.Related(traits.Relation.NAMES_AS_MATERIAL, scope.counting(other.but(places=())))
    if relation is Relation.MENTIONS:
        return traits.Related(traits.Relation.MENTIONS, scope.counting(other))
    if relation is Relation.HOLDS and other.aspect is text.Aspect.COUNTER and "this card has" in scope.words:
        least, most = (other.count.least, other.count.most) if other.count else (1, None)
        held_now = conditions.CountersOn(*scope.counters(other, text.Cards(which=Which.THIS)))
        compare = traits.Compare.EQUAL if most == 0 else traits.Compare.AT_LEAST
        return traits.Provided((conditions.Compares(held_now, compare, scope.amount(least)),))
    if relation in (Relation.HOLDS, Relation.EQUIPPED_WITH):
        plain = other.but(
            traits=tuple(each for each in other.traits if each != text.Is(state=State.MATERIAL))
        )
        held = scope.selector(plain)
        if held.referent:
            held = Selector(traits=(traits.Among(held),))
        count = held.count if held.count.most != 1 else SOME
        require(other.aspect is text.Aspect.CARD, "holds")
        return traits.Related(traits.Relation[relation.name], replace(held, count=count))
    return traits.Related(known(_RELATIONS.get(relation), "relation", relation), scope.counting(other))


def _mentions(other: text.Cards, *, as_material: bool) -> Trait:
    options = []
    for group in other.groups:
        named = [each for each in group.find(text.Has) if each.stat in (text.Stat.NAME, text.Stat.ARCHETYPE)]
        require(named and not group.places and not any(group.find(text.Not)), "mentions")
        options += [
            (traits.Mentions(fold(has.value), as_material, has.stat is text.Stat.ARCHETYPE),) for has in named
        ]
    return traits.AnyOf(tuple(options))


def underwent(scope: Scope, action: text.Action) -> list[Trait]:
    """Any of these says that the card underwent it."""
    origins = action.cards.places if action.cards else ()
    subject = text.Cards(places=origins)
    if action.verb is Verb.USE and origins:
        return [traits.CameFrom(places_of(place.zone for place in origins))]
    if action.verb is Verb.EQUIP and not action.period:
        only(action, "verb", "by", "holder", *["cards"] * action.is_of_this)
        is_equipped = action.by is not None and action.by.aspect is text.Aspect.CARD and not action.holder
        require(is_equipped, "equipped")
        return [_related(scope, text.Related(relation=Relation.EQUIPPED_WITH, other=known(action.by)))]
    whens = events.whens(scope, action.but(cards=subject, period=None), is_named=False)
    if action.verb is Verb.SUMMON and not action.period:
        return [traits.Summoned(replace(when, card=None)) for when in whens]
    require(
        is_this_turn(action.period or (action.then.period if action.then else None)), "underwent", action.verb
    )
    return [traits.MovedThisTurn(replace(when, card=None)) for when in whens]
