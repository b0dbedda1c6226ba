"""Changes, locks and permissions."""

from collections.abc import Iterator
from dataclasses import replace
from typing import Any

from deckcheck.cardtext import pieces as text
from deckcheck.cardtext.pieces import Action, Aspect, Cards, Manner, Method, Player, Verb, Which, Zone
from deckcheck.duel.compiler.cards import MONSTER, Scope
from deckcheck.duel.compiler.changes import extra_material, subject
from deckcheck.duel.compiler.places import THIS_TURN, places_of, side, until
from deckcheck.duel.compiler.strictness import UnreadError, known, only, require
from deckcheck.duel.mechanics.replacing import Instead
from deckcheck.duel.state import lasting, traits
from deckcheck.duel.state.combat import AttacksAgain, MustAttack
from deckcheck.duel.state.effects import (
    NO_CARDS,
    Joint,
    Pick,
    Referent,
    Selector,
    Step,
    When,
    Who,
)
from deckcheck.duel.state.lasting import Forbid, Until
from deckcheck.duel.state.limits import Limit, Once
from deckcheck.duel.steps.moving import TARGETED
from deckcheck.duel.steps.summoning import SEVERAL
from deckcheck.duel.terms import Activity, Timing

_FIELD = (text.Place(zone=Zone.FIELD),)
_EFFECTS = Cards(aspect=Aspect.EFFECT)
_MATERIAL_METHODS = frozenset({"fusion", "synchro", "xyz", "link", "ritual"})
_NOT_TARGETING = text.Not(
    traits=(text.Does(actions=(Action(verb=Verb.TARGET, cards=Cards(which=Which.IT)),)),)
)
_PLAIN_LOCKS = {
    Verb.DRAW: Activity.DRAW,
    Verb.BANISH: Activity.BANISH,
    Verb.SET: Activity.SET,
    Verb.CHANGE_POSITION: Activity.CHANGE_POSITION,
}


def negation(scope: Scope, cards: Cards, lasts: Until) -> Step:
    plain = cards.but(aspect=Aspect.CARD)
    named = [each for each in plain.traits if isinstance(each, text.Shares) and each.stat is text.Stat.NAME]
    if named:
        other = named[0].other or Cards(which=Which.THAT)
        described = plain.but(
            traits=tuple(each.but(other=other) if each in named else each for each in plain.traits)
        )
        return lasting.NegateEffects(scope.selector(described), until=lasts, describes=True)
    if scope.is_continuous or any(isinstance(each, text.Shares) for each in plain.traits):
        return lasting.NegateEffects(scope.selector(plain, _FIELD), until=lasts, describes=True)
    picked = scope.picked(plain, Verb.NEGATE, _FIELD)
    return lasting.NegateEffects(replace(picked, traits=(*picked.traits, traits.FaceUp())), until=lasts)


def redirect(scope: Scope, action: Action) -> Step:
    """ "Any card sent to the GY is banished instead"."""
    only(action, "verb", "cards", "instead", "period")
    cards = known(action.cards, "instead")
    sent = [each for each in cards.traits if isinstance(each, text.Underwent)]
    require(len(sent) == 1 and sent[0].actions[0].verb is Verb.SEND, "instead")
    way = sent[0].actions[0]
    only(way, "verb", "to", "cards")
    described = cards.but(traits=tuple(each for each in cards.traits if each not in sent), count=None)
    origins = places_of(way.cards.zones) if way.cards else ()
    owner = side(way.to[0].whose, Who.BOTH) if way.to else Who.BOTH
    selector = replace(scope.selector(described), places=origins, whose=owner)
    return lasting.Redirect(selector, until=until(action.period), describes=True)


def scaled_damage(
    scope: Scope, damage: Action, times: float, period: text.Period | None
) -> lasting.ScaleDamage:
    only(damage, "verb", "player", "recipient", "manners", "by")
    how = {"battle" if each is Manner.BY_BATTLE else "effect" for each in damage.manners}
    by = damage.by
    if by and by.aspect is not Aspect.CARD:
        how.add("battle" if by.aspect is Aspect.BATTLE else "effect")
    cards = scope.selector(by.but(aspect=Aspect.CARD)) if by else NO_CARDS
    victim = side(damage.recipient or damage.player, Who.BOTH)
    return lasting.ScaleDamage(
        cards, victim, until=until(period), describes=bool(by), times=times, how=frozenset(how)
    )


def unaffected(scope: Scope, said: text.Unaffected) -> Step:
    only(said, "cards", "by", "period")
    by = said.by.but(
        aspect=Aspect.CARD,
        traits=tuple(each for each in said.by.traits if not isinstance(each, text.Underwent)),
    )
    activators = {action.player for each in said.by.find(text.Underwent) for action in each.actions}
    player = Who.OPPONENT if Player.OPPONENT in activators else Who.BOTH
    other = scope.selector(by)
    return Forbid(
        subject(scope, said.cards), player, what=Activity.AFFECT, other=other, until=until(said.period)
    )


def locks(scope: Scope, lock: text.Lock, lasts: Until) -> list[Step]:
    steps: list[Step] = []
    for action in lock.actions:
        if action.verb is Verb.DAMAGE:
            steps.append(replace(scaled_damage(scope, action, 0, None), until=lasts))
        else:
            steps += [replace(each, until=lasts, joined=Joint.ALSO) for each in _forbidden(scope, action)]
    return steps


def _binding(scope: Scope, cards: Cards | None, what: Activity, player: Who, **more: Any) -> Forbid:
    if cards is None:
        return Forbid(player=player, what=what, **more)
    named = [each for each in cards.traits if isinstance(each, text.Shares) and each.other is None]
    that = Cards(which=Which.THAT)
    cards = cards.but(traits=tuple(each.but(other=that) if each in named else each for each in cards.traits))
    selector = scope.selector(cards.but(aspect=Aspect.CARD))
    require(not selector.together, "lock")
    if (
        not selector.referent
        and not selector.places
        and not selector.parts
        and set(cards.traits) <= {MONSTER}
    ):
        is_summon = what in (Activity.SPECIAL_SUMMON, Activity.NORMAL_SUMMON)
        if not cards.whose and not cards.one_of and (is_summon or not cards.traits):
            return Forbid(player=player, what=what, **more)
    is_hidden = all(place.zone.is_hidden and not place.whose for place in cards.places)
    selector = replace(
        selector, pick=Pick.ALL, whose=Who.BOTH if cards.places and is_hidden else selector.whose
    )
    return Forbid(selector, player, what=what, describes=not selector.referent, **more)


def _forbidden(scope: Scope, action: Action) -> Iterator[Forbid]:
    verb, cards, by = action.verb, action.cards, action.by
    player = side(action.player, Who.BOTH)
    if verb is Verb.SUMMON:
        yield from _forbidden_summons(scope, action, player)
    elif verb is Verb.ACTIVATE:
        if by and cards and cards.which is Which.IT:
            action, cards = action.but(by=None), by.but(aspect=Aspect.EFFECT)
        only(action, "verb", "cards", "player", "answering")
        require(not action.answering or action.answering.which is Which.THIS, "in response to")
        for each in (cards.parts if cards else ()) or (cards,):
            is_card = each is not None and each.aspect is Aspect.CARD and not each.which
            how = frozenset({"card"} if is_card else ())
            yield _binding(scope, each, Activity.ACTIVATE, player, how=how, answering=bool(action.answering))
    elif verb is Verb.ATTACK or (verb is Verb.DECLARE and cards and cards.aspect is Aspect.ATTACK):
        only(action, "verb", "by", "player", "manners", *["cards"] * (verb is Verb.DECLARE))
        require(set(action.manners) <= {Manner.DIRECTLY}, "attack lock")
        yield _binding(
            scope, by, Activity.ATTACK, player, how=frozenset({"direct"} if action.manners else ())
        )
    elif verb in (Verb.DESTROY, Verb.TARGET):
        only(action, "verb", "cards", "player", "by", "manners")
        require(set(action.manners) <= {Manner.BY_BATTLE, Manner.BY_EFFECT}, "protection")
        yield from _protections(scope, action, player)
    elif verb in (Verb.USE, Verb.TRIBUTE):
        yield from _material_locks(scope, action, player)
    elif verb is Verb.ADD:
        only(action, "verb", "cards", "player", "to", "manners")
        yield _binding(scope, cards, Activity.ADD_TO_HAND, player)
        if (
            cards
            and Zone.DECK in cards.zones
            and not cards.traits
            and Manner.NOT_BY_DRAWING not in action.manners
        ):
            yield Forbid(player=player, what=Activity.DRAW)
    elif verb is Verb.CONDUCT and action.phase and action.phase.phases == (text.Phase.BATTLE,):
        yield Forbid(player=side(action.player, Who.YOU), what=Activity.BATTLE)
    else:
        only(action, "verb", "cards", "player", *["by"] * (verb is Verb.DRAW or action.by == _EFFECTS))
        yield _binding(scope, cards, known(_PLAIN_LOCKS.get(verb), "lock", verb), player)


def _forbidden_summons(scope: Scope, action: Action, player: Who) -> Iterator[Forbid]:
    cards, by = action.cards, action.by
    if action.manners == (Manner.AT_ONCE,):
        only(action, "verb", "cards", "player", "methods", "manners")
        require(cards and cards.count and cards.count.least == 2 and cards.traits == (MONSTER,), "at once")
        yield Forbid(player=player, what=Activity.SPECIAL_SUMMON, how=frozenset({SEVERAL}))
        return
    is_own = by is not None and by.which is Which.IMPLIED
    is_by_effect = by is not None and by.aspect is Aspect.EFFECT and not any(by.find(text.Not))
    only(action, "verb", "cards", "player", "methods", *["by"] * (is_own or is_by_effect))
    source = scope.selector(by.but(aspect=Aspect.CARD)) if by and is_by_effect else None
    for lock in _summon_locks(scope, action, Who.YOU if is_own else player):
        require(not source or lock.what is Activity.SPECIAL_SUMMON, "summon by")
        yield replace(lock, other=source)


def _summon_locks(scope: Scope, action: Action, player: Who) -> Iterator[Forbid]:
    methods = set(action.methods) or {Method.NORMAL, Method.SPECIAL}
    require(methods.isdisjoint((Method.TRIBUTE, Method.GEMINI)), "lock on Tribute Summons")
    if Method.NORMAL in methods:
        yield _binding(scope, action.cards, Activity.NORMAL_SUMMON, player)
    if Method.SET in methods:
        yield _binding(scope, action.cards or Cards(traits=(MONSTER,)), Activity.SET, player)
    if Method.FLIP in methods:
        hidden = Selector(traits=(traits.FaceUp(is_so=False),))
        yield Forbid(hidden, player, what=Activity.CHANGE_POSITION, describes=True)
    if special := methods - {Method.NORMAL, Method.SET, Method.FLIP}:
        how = frozenset(() if Method.SPECIAL in special else special)
        yield _binding(scope, action.cards, Activity.SPECIAL_SUMMON, player, how=how)


def _protections(scope: Scope, action: Action, player: Who) -> Iterator[Forbid]:
    what = Activity.DESTROY if action.verb is Verb.DESTROY else Activity.TARGET
    causes = (action.by.parts or (action.by,)) if action.by else ()
    if not causes:
        how = frozenset("battle" if each is Manner.BY_BATTLE else "effect" for each in action.manners)
        yield _binding(
            scope, action.cards, what, player, how=how if what is Activity.DESTROY else frozenset()
        )
    for by in causes:
        if by.aspect is Aspect.BATTLE or Manner.BY_BATTLE in action.manners:
            require(not by.traits, "battle with")
            yield _binding(scope, action.cards, what, Who.BOTH, how=frozenset({"battle"}))
        else:
            own = tuple(each for each in by.traits if each != _NOT_TARGETING)
            other = scope.selector(by.but(aspect=Aspect.CARD, traits=own))
            not_how = frozenset([TARGETED] * (own != by.traits))
            yield _binding(scope, action.cards, what, player, other=other, not_how=not_how)


def _material_locks(scope: Scope, action: Action, player: Who) -> Iterator[Forbid]:
    only(action, "verb", "cards", "player", "manners", "methods", "unless", "holder")
    what = Activity.TRIBUTE if action.verb is Verb.TRIBUTE else Activity.USE_AS_MATERIAL
    require(what is Activity.TRIBUTE or Manner.AS_MATERIAL in action.manners, "cannot be used")
    how = frozenset(action.methods) or (
        _MATERIAL_METHODS - {"ritual"} if action.verb is Verb.USE else frozenset()
    )
    allowed = action.unless
    if allowed is None:
        other = scope.maybe(action.holder)
        yield _binding(scope, action.cards, what, player, how=how, other=other)
        return
    only(allowed, "verb", "methods", "holder", "cards")
    ways = frozenset(allowed.methods)
    if ways and not how <= ways:
        yield _binding(scope, action.cards, what, player, how=how, not_how=ways)
    if monster := allowed.holder or allowed.cards:
        other = Selector(traits=(traits.Not(scope.selector(monster).traits),))
        yield _binding(scope, action.cards, what, player, how=ways or how, other=other)


def sparing(scope: Scope, lock: text.Lock, event: text.Happens) -> Step:
    """ "The first time it would be destroyed, it is not destroyed"."""
    action = event.actions[0]
    only(action, "verb", "cards", "by", "period")
    require(action.verb is lock.actions[0].verb is Verb.DESTROY and len(lock.when) == 1, "first time")
    causes = (action.by.one_of or (action.by,)) if action.by else ()
    require(not any(by.whose or by.traits or by.which for by in causes), "first time, by")
    period = lock.period or action.period
    require(period or scope.is_continuous, "first time, until")
    how = frozenset("battle" if by.aspect is Aspect.BATTLE else "effect" for by in causes)
    return Instead(subject(scope, action.cards), until=until(period), saves=True, how=how, first_time=True)


def early_activation(scope: Scope, action: Action) -> Step:
    """ "You can activate 1 Trap the turn it was Set"."""
    only(action, "verb", "cards", "period")
    cards = known(action.cards, "activate")
    is_early = "the turn it was set" in scope.words or "that was set this turn" in scope.words
    require(is_early and not cards.which and not cards.places, "activate")

    def this_turn(part: Cards) -> Cards:
        def dated(trait: text.Trait) -> text.Trait:
            if not isinstance(trait, text.Underwent):
                return trait
            return trait.but(actions=tuple(each.but(period=THIS_TURN) for each in trait.actions))

        return part.but(traits=tuple(map(dated, part.traits)))

    dated = cards.with_parts([this_turn(part) for part in cards.parts]) if cards.parts else this_turn(cards)
    selector = scope.selector(known(dated))
    limit = Limit(Once.PER_TURN, "early") if "activate 1" in scope.words else None
    return lasting.MayActivate(selector, describes=True, limit=limit)


def only_so(scope: Scope, said: text.Only) -> list[Step]:
    """What can be done only with some cards cannot be done with the others."""
    action, *more = said.actions
    if action.verb is Verb.ATTACK and said.period and not more and action.by and not action.by.count:
        require(not action.by.which and not action.by.parts, "only attack")
        barred = action.but(by=action.by.but(traits=(text.Not(traits=action.by.traits),)))
        return locks(scope, text.Lock(actions=(barred,)), until(said.period))
    if action.verb is Verb.ATTACK and said.period and not more:
        return [_one_attacker(action, until(said.period))]
    cards = known(action.cards, "only", action.verb)
    is_known = action.verb in (Verb.USE, Verb.SUMMON) and action.methods and action.player and not more
    is_described = set(cards.traits) - {MONSTER} and not (cards.count or cards.which or cards.parts)
    require(
        is_known and is_described and (action.verb is Verb.SUMMON or not cards.places), "only", action.verb
    )
    others = cards.but(traits=(text.Not(traits=cards.traits),))
    return locks(scope, text.Lock(actions=(action.but(cards=others),)), until(said.period))


def _one_attacker(action: Action, lasts: lasting.Until) -> Step:
    """Once a monster has attacked, no other can."""
    only(action, "verb", "by", "player")
    require(action.by == Cards(traits=(MONSTER,), count=text.Count(most=1)), "only attack")
    others = Selector(traits=(traits.Not((traits.Among(Selector(Referent.TRIGGER)),)),))
    barred = Forbid(others, what=Activity.ATTACK, describes=True)
    return lasting.Whenever(
        when=(When(Timing.ATTACK, player=Who.YOU),), steps=(barred,), once=True, until=lasts
    )


def must_attack(scope: Scope, action: Action, lasts: lasting.Until) -> Step:
    only(action, "verb", "by", "manners")
    require(set(action.manners) <= {Manner.IF_ABLE}, "must attack")
    return MustAttack(subject(scope, action.by), until=lasts)


def permits(scope: Scope, permit: text.Permit) -> Iterator[Step]:
    for action in permit.actions:
        if action.verb is Verb.ACTIVATE and action.cards and action.cards.which and not action.paying:
            require(not scope.is_continuous, "may activate")
            yield lasting.MayActivate(scope.selector(action.cards.but(traits=(), places=())))
        elif action.verb is Verb.USE:
            yield extra_material(scope, action.but(period=permit.period))
        elif action.verb is Verb.ATTACK and not action.holder and not action.cards:
            only(action, "verb", "by", "manners", "amount")
            is_second = action.amount == 2 or (
                action.amount in (None, 1) and Manner.ADDITIONAL in action.manners
            )
            require(is_second and Manner.DIRECTLY not in action.manners, "attacks")
            yield AttacksAgain(subject(scope, action.by), until=until(permit.period))
        else:
            raise UnreadError("permit", action.verb)
