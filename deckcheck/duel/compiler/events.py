"""The events that a trigger waits for."""

from __future__ import annotations

from collections.abc import Iterator
from dataclasses import replace
from typing import TYPE_CHECKING

from deckcheck.cardtext import pieces as text
from deckcheck.cardtext.pieces import Action, Aspect, Cards, Manner, Method, Player, Verb, Which, Zone
from deckcheck.duel.compiler.places import places_of, side, side_of_place
from deckcheck.duel.compiler.strictness import UnreadError, known, only, require
from deckcheck.duel.mechanics.moves import WHILE_EQUIPPED, WITH_ITS_MONSTER, WITH_MATERIAL
from deckcheck.duel.state.conditions import AtOnce
from deckcheck.duel.state.effects import THIS_CARD, Does, Selector, When, Who
from deckcheck.duel.state.traits import At, FaceUp, Related, Relation
from deckcheck.duel.terms import FIELD, Place, Timing

if TYPE_CHECKING:
    from deckcheck.duel.compiler.cards import Scope

_MOVES = {
    Verb.SEND: Timing.MOVED,
    Verb.ADD: Timing.ADDED_TO_HAND,
    Verb.RETURN: Timing.MOVED,
    Verb.SHUFFLE: Timing.RETURNED_TO_DECK,
    Verb.PLACE: Timing.PLACED,
    Verb.BANISH: Timing.BANISHED,
    Verb.DESTROY: Timing.DESTROYED,
    Verb.DISCARD: Timing.DISCARDED,
    Verb.TRIBUTE: Timing.TRIBUTED,
    Verb.DETACH: Timing.DETACHED,
    Verb.LEAVE: Timing.LEFT_FIELD,
    Verb.DRAW: Timing.DRAWN,
    Verb.USE: Timing.USED_AS_MATERIAL,
    Verb.REVEAL: Timing.REVEALED,
    Verb.SET: Timing.SET,
    Verb.EQUIP: Timing.EQUIPPED,
}
_HOWS = {
    Manner.AS_COST: "cost",
    Manner.BY_BATTLE: "battle",
    Manner.BY_EFFECT: "effect",
    Manner.NORMAL_DRAW: "normal",
}
_NOT_HOWS = {Manner.NOT_BY_DRAWING: "draw", Manner.NOT_BY_BATTLE: "battle"}
_FACE_UP = text.Is(state=text.State.FACE_UP)
_SET = text.Is(state=text.State.FACE_DOWN)
_POINTED_TO = text.Related(relation=text.Relation.POINTED_TO_BY, other=Cards(which=Which.THIS))
_HAS_MATERIAL = text.Related(
    relation=text.Relation.HOLDS, other=Cards(traits=(text.Is(state=text.State.MATERIAL),))
)
_OF_ZONES = (
    "points_to",
    "pointed_to_by",
    "linked_to",
    "co_linked_to",
    "equipped_to",
    "equipped_with",
    "holds",
)
_INCLUDED = {
    (Verb.ADD, Zone.DECK): Does.ADD_FROM_DECK,
    (Verb.SEND, Zone.DECK): Does.SEND_FROM_DECK,
    (Verb.SUMMON, Zone.DECK): Does.SUMMON_FROM_DECK,
    (Verb.SUMMON, None): Does.SPECIAL_SUMMON,
    (Verb.ADD, Zone.GRAVEYARD): Does.RETURN_FROM_GRAVEYARD,
    (Verb.SUMMON, Zone.GRAVEYARD): Does.SUMMON_FROM_GRAVEYARD,
    (Verb.BANISH, Zone.GRAVEYARD): Does.BANISH_FROM_GRAVEYARD,
    (Verb.BANISH, None): Does.BANISH,
    (Verb.DESTROY, None): Does.DESTROY,
    (Verb.DESTROY, Zone.FIELD): Does.DESTROY,
}


def whens(scope: Scope, action: Action, *, is_named: bool = True, would: bool = False) -> list[When]:
    """Any of these is the event. If it `is_named`, later pronouns stand for its card."""
    cards = action.cards
    if cards and cards.one_of:
        return [
            each for part in cards.one_of for each in whens(scope, action.but(cards=part), is_named=is_named)
        ]
    if action.by and action.by.one_of:
        return [
            each for by in action.by.one_of for each in whens(scope, action.but(by=by), is_named=is_named)
        ]
    require(not would or action.verb is Verb.SUMMON, "would")
    if action.verb is Verb.ACTIVATE:
        found, cards = _activation(scope, action)
    elif action.verb is Verb.SUMMON:
        found = _summon(scope, action, Timing.SUMMONING if would else Timing.SUMMONED)
    elif action.verb is Verb.DAMAGE and not action.manners and not action.by:
        ways = (action.but(manners=(each,)) for each in (Manner.BY_BATTLE, Manner.BY_EFFECT))
        return [each for way in ways for each in whens(scope, way, is_named=is_named)]
    elif action.verb in _MOVES:
        found = _move(scope, action)
    else:
        found, cards = _other(scope, action)
    if is_named and (scope.event is None or scope.event.is_this):
        scope.event = cards or Cards()
    return [found]


def _about(scope: Scope, when: When, cards: Cards | None) -> When:
    """The places in its description are where the card came from."""
    if cards is None:
        return when
    if cards.count and cards.count.least != 1:
        require(isinstance(cards.count.least, int) and "at the same time" in scope.words, "several at once")
        one = _about(scope, when, cards.but(count=None))
        return replace(one, only_if=(AtOnce(one, scope.amount(cards.count.least)),))  # type: ignore[arg-type]
    is_move = when.timing in _MOVES.values()
    if is_move and cards.traits == (_HAS_MATERIAL,) and not when.how:
        return _about(scope, replace(when, how=frozenset({WITH_MATERIAL})), cards.but(traits=()))
    if is_move and _POINTED_TO in cards.traits:
        when = _about(
            scope, when, cards.but(traits=tuple(each for each in cards.traits if each != _POINTED_TO))
        )
        card, left = when.card or Selector(), Related(Relation.LEFT_ZONE_OF, THIS_CARD)
        return replace(when, card=replace(card, traits=(*card.traits, left)), origins=(Place.MONSTER_ZONE,))
    require(
        not (
            is_move
            and any(isinstance(each, text.Related) and each.relation in _OF_ZONES for each in cards.traits)
        ),
        "where it was",
    )
    elsewhere = [each for each in cards.traits if isinstance(each, text.Not) and any(each.find(text.At))]
    if elsewhere:
        barred = places_of(place.zone for place in elsewhere[0].find(text.Place))
        require(len(elsewhere[0].traits) == 1 and not cards.places, "except from")
        plain = cards.but(traits=tuple(each for each in cards.traits if each not in elsewhere[:1]))
        return replace(
            _about(scope, when, plain), origins=tuple(place for place in Place if place not in barred)
        )
    if is_move and _SET in cards.traits:
        return replace(
            _about(scope, when, cards.but(traits=tuple(each for each in cards.traits if each != _SET))),
            was_set=True,
        )
    if (
        when.timing is Timing.LEFT_FIELD
        and cards.places
        and not any(zone.is_on_field for zone in cards.zones)
    ):
        when = replace(when, timing=Timing.MOVED)
    sides = {side_of_place(place, cards.whose) if place.whose else Who.BOTH for place in cards.places}
    marks = {trait for place in cards.places for trait in place.traits}
    require(len(sides) <= 1 and marks <= {_FACE_UP} and not any(at.spot for at in cards.places), "origins")
    plain = cards.but(places=(), count=None, traits=tuple(each for each in cards.traits if each != _FACE_UP))
    origins = places_of(cards.zones)
    if text.Has(stat=text.Stat.KIND, value="monster") in cards.traits and Zone.FIELD in cards.zones:
        origins = tuple(place for place in origins if place not in FIELD[1:])
    card = scope.selector(plain)
    require(not card.parts and not card.together, "event")
    is_any = not (card.referent or card.traits or card.whose is not Who.BOTH)
    return replace(
        when,
        card=None if is_any else card,
        origins=origins,
        origin_of=next(iter(sides), Who.BOTH),
        was_face_up=_FACE_UP in (*cards.traits, *marks)
        or (is_move and cards.is_this and "if this face-up card" in scope.words),
    )


def _cause(scope: Scope, by: Cards) -> Selector:
    only(by, "aspect", "which", "whose", "traits", "count", "antecedent", "places")
    return scope.selector(by.but(aspect=Aspect.CARD, count=None, places=()))


def _summon(scope: Scope, action: Action, timing: Timing) -> When:
    if [each.verb for each in action.paying] == [Verb.TRIBUTE] and Method.SPECIAL not in action.methods:
        action = action.but(paying=(), using=action.paying[0].cards)
    only(action, "verb", "cards", "methods", "player", "to", "using", "by", "becoming", "manners")
    if Manner.THIS_WAY in action.manners:
        return When(timing, THIS_CARD, how=frozenset({"own"}))
    ways = {Manner.BY_EFFECT, Manner.AT_ONCE, Manner.WITHOUT_TRIBUTE}
    require(ways.issuperset(action.manners), "summoned", *action.manners)
    require(set(action.becoming) <= {_FACE_UP}, "summoned as")
    by = _cause(scope, action.by) if action.by else Selector() if Manner.BY_EFFECT in action.manners else None
    using = scope.selector(action.using.but(places=())) if action.using else None
    require(not using or (using.count.least == 1 and not using.parts and not using.together), "using")
    when = When(timing, None, side(action.player, Who.BOTH), frozenset(action.methods), by=by, using=using)
    if Manner.WITHOUT_TRIBUTE in action.manners:
        when = replace(when, not_how=frozenset({"tribute"}))
    when = _about(scope, when, action.cards)
    if not action.to:
        return when
    there = scope.selector(Cards(places=action.to))
    card = when.card or Selector()
    return replace(when, card=replace(card, whose=there.whose, traits=card.traits + there.traits))


def _move(scope: Scope, action: Action) -> When:
    only(action, "verb", "cards", "methods", "player", "to", "by", "manners", "then", "holder", "becoming")
    is_to_extra = bool(action.to) and action.to[0].zone is Zone.EXTRA_DECK
    if action.verb is Verb.PLACE and text.Has(stat=text.Stat.TYPE, value="continuous") in action.becoming:
        action = action.but(becoming=())
    require(not action.becoming or action.verb is Verb.BANISH or is_to_extra, "moved as")
    manners, by = set(action.manners) - {Manner.AT_ONCE}, action.by
    if action.verb is Verb.DETACH and action.holder and not action.holder.which:
        require(len(action.holder.traits) == 2 and (not by or by.which is Which.THAT), "detached from")
        action, by = action.but(holder=None), None
    to = action.to or (action.then.to if action.then else ())
    require(to or _MOVES[action.verb] is not Timing.MOVED or action.verb is Verb.SEND, "moved where")
    how = {_HOWS[manner] for manner in manners if manner in _HOWS}
    require(manners <= {*_HOWS, *_NOT_HOWS, Manner.AS_MATERIAL}, "moved", *manners)
    not_how = {_NOT_HOWS[manner] for manner in manners if manner in _NOT_HOWS}
    if manners == {Manner.NOT_BY_DRAWING, Manner.NORMAL_DRAW}:
        how, not_how = set(), how
    if Manner.AS_MATERIAL in manners or action.methods:
        how = {*action.methods} or {"material"}
    elif action.verb is Verb.SEND and action.holder and not how and not by:
        how = {WHILE_EQUIPPED}
    elif by and text.Is(state=text.State.EQUIPPED) in by.traits and by.aspect is Aspect.CARD:
        how, by = {WITH_ITS_MONSTER}, None
    elif by and not how:
        how = {"battle"} if by.aspect is Aspect.BATTLE else {"effect"}
    is_battle = "battle" in how
    require(not (is_battle and by and (by.traits or by.which)), "by battle with")
    cause = _cause(scope, by) if by and not is_battle else None
    if action.player is Player.OPPONENT and action.verb is not Verb.DRAW:
        cause = replace(cause or Selector(), whose=Who.OPPONENT)
    sides = {side(place.whose, Who.BOTH) for place in to if place.whose is not Player.OWNER}
    owner = next(iter(sides), Who.BOTH)
    is_own = action.player is Player.YOU or action.verb is Verb.DRAW
    when = When(
        Timing.MOVED if is_to_extra and action.verb is Verb.ADD else _MOVES[action.verb],
        player=side(action.player, owner) if is_own else owner,
        how=frozenset(how),
        not_how=frozenset(not_how),
        destinations=places_of(place.zone for place in to)
        or ((Place.GRAVEYARD,) * (action.verb is Verb.SEND)),
        by=cause,
        holder=scope.selector(action.holder.but(places=())) if action.holder else None,
    )
    when = _about(scope, when, action.cards)
    if not action.becoming:
        return when
    card = when.card or Selector()
    return replace(when, card=replace(card, traits=(*card.traits, FaceUp(_SET not in action.becoming))))


def _activation(scope: Scope, action: Action) -> tuple[When, Cards]:
    only(action, "verb", "cards", "player", "by", "to")
    cards = action.cards or Cards(aspect=Aspect.CARD_OR_EFFECT)
    does = [each for each in cards.traits if isinstance(each, text.Does)]
    is_card = cards.aspect is Aspect.CARD and not action.by
    source = action.by or cards.but(traits=tuple(each for each in cards.traits if each not in does))
    is_shown = any(place.traits for place in source.places)
    source = source.but(aspect=Aspect.CARD, places=tuple(place.but(traits=()) for place in source.places))
    how = {"card"} if is_card else {"effect"} if is_shown else set()
    when = _about(scope, When(Timing.ACTIVATED, None, side(action.player, Who.BOTH), frozenset(how)), source)
    if action.to and not any(place.zone.is_on_field or place.whose for place in action.to):
        when = replace(when, origins=places_of(place.zone for place in action.to), how=frozenset({"effect"}))
    elif action.to:
        require(all(place.zone is Zone.FIELD and not place.whose for place in action.to), "activated in")
        card = when.card or Selector()
        when = replace(when, card=replace(card, traits=(*card.traits, At(FIELD))))
    included = [each for trait in does for each in trait.actions or _listed(scope)]
    if len(included) == 1 and included[0].verb is Verb.TARGET:
        return replace(when, targeting=scope.counting(known(included[0].cards, "targeting"))), source
    return replace(when, includes=frozenset(map(_included, included)), was_face_up=False), source


def _listed(scope: Scope) -> Iterator[Action]:
    bullets, scope.bullets = scope.bullets, ()
    for step in (step for bullet in bullets for effect in bullet.effects for step in effect.steps):
        if not isinstance(step, Action):
            raise UnreadError("listed")
        yield step


def _included(action: Action) -> Does:
    zones = sorted(action.cards.zones) if action.cards else []
    require(len(zones) <= 1 and set(action.methods) <= {Method.SPECIAL}, "includes")
    return known(_INCLUDED.get((action.verb, zones[0] if zones else None)), "includes", action.verb)


def _other(scope: Scope, action: Action) -> tuple[When, Cards | None]:
    is_declared = action.verb is Verb.DECLARE and action.cards and action.cards.aspect is Aspect.ATTACK
    if action.verb in (Verb.ATTACK, Verb.BATTLE) or is_declared:
        only(action, "verb", "by", "player", "manners", *["cards"] * bool(is_declared))
        require(not is_declared or not (action.cards and action.cards.traits), "attack involving")
        require(set(action.manners) <= {Manner.DIRECTLY}, "attack")
        require(action.verb is not Verb.BATTLE or "battled" in scope.words, "battles")
        attacker = scope.selector(action.by) if action.by else None
        how = frozenset({"direct"} if action.manners else ())
        return When(Timing.ATTACK, attacker, side(action.player, Who.BOTH), how), action.by
    if action.verb is Verb.TARGET and action.manners == (Manner.FOR_ATTACK,):
        only(action, "verb", "cards", "manners")
        require(action.cards and action.cards.is_this, "attacked")
        return When(Timing.ATTACKED, scope.maybe(action.cards)), action.cards
    if action.verb is Verb.FLIP:
        only(action, "verb", "cards", "becoming")
        require(text.Is(state=text.State.FACE_DOWN) not in action.becoming, "flipped down")
        return _about(scope, When(Timing.FLIPPED), action.cards or Cards(which=Which.THIS)), action.cards
    if action.verb is Verb.DAMAGE and Manner.BY_BATTLE in action.manners:
        only(action, "verb", "by", "player", "recipient", "manners")
        dealer = scope.selector(action.by) if action.by and action.by.aspect is Aspect.CARD else None
        return When(
            Timing.BATTLE_DAMAGE, dealer, side(action.recipient or action.player, Who.BOTH)
        ), action.by
    if action.verb in (Verb.DAMAGE, Verb.GAIN_LIFE) and not action.by:
        only(action, "verb", "player", "manners")
        timing = Timing.DAMAGE if action.verb is Verb.DAMAGE else Timing.GAINED_LIFE
        return When(timing, player=side(action.player, Who.BOTH)), None
    raise UnreadError("event", action.verb)
