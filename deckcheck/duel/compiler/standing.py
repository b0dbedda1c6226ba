"""What starts no Chain: continuous effects, procedures, summoning conditions and restrictions."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field, replace

from deckcheck.cardtext import pieces as text
from deckcheck.cardtext.pieces import Action, Aspect, Cards, Manner, Method, Verb, Which, Zone
from deckcheck.duel.compiler import changes, effects
from deckcheck.duel.compiler.cards import Scope
from deckcheck.duel.compiler.conditions import lead, required
from deckcheck.duel.compiler.descriptions import OTHER
from deckcheck.duel.compiler.lasting import locks
from deckcheck.duel.compiler.needs import with_needs
from deckcheck.duel.compiler.places import THIS_TURN, places_of
from deckcheck.duel.compiler.steps import note_making, sequence
from deckcheck.duel.compiler.strictness import UnreadError, known, only, require
from deckcheck.duel.mechanics.replacing import Instead
from deckcheck.duel.mechanics.upholding import AtOnce
from deckcheck.duel.state import conditions, lasting, traits
from deckcheck.duel.state.effects import (
    THIS_CARD,
    Condition,
    Early,
    Effect,
    EffectType,
    Selector,
    Step,
    When,
    Who,
)
from deckcheck.duel.state.lasting import Forbid, Lasting
from deckcheck.duel.state.script import Revival, Summoning
from deckcheck.duel.steps.choosing import Impossible
from deckcheck.duel.terms import Activity, Place, Timing

_OWN_METHODS = {Method.FUSION, Method.SYNCHRO, Method.XYZ, Method.LINK, Method.RITUAL}
_MATERIAL = text.Is(state=text.State.MATERIAL)
_WHEREVER = (lasting.CountsAs, lasting.ExtraMaterial, lasting.NoTribute)


@dataclass
class Rules:
    """What a card's text says of the card itself, or of all its effects."""

    summoning: Summoning = field(default_factory=Summoning)
    card_oaths: list[Forbid] = field(default_factory=list)
    effect_oaths: list[Forbid] = field(default_factory=list)
    conditions: list[Condition] = field(default_factory=list)
    early: list[tuple[Early, tuple[Condition, ...], tuple[Step, ...]]] = field(default_factory=list)
    equips_to: Selector | None = None

    def note(self, **conditions: object) -> None:
        self.summoning = self.summoning._replace(**conditions)  # type: ignore[arg-type]


def continuous(scope: Scope, said: text.Effect, key: str) -> Iterator[Effect]:
    require(not said.unread, "unread")
    first = said.steps[0] if said.steps else None
    if (
        isinstance(first, text.Permit)
        and first.actions[0].methods == (Method.RITUAL,)
        and len(said.steps) == 1
    ):
        return
    places, own = effects.home(scope.card, said), effects.whereabouts(said)
    scope.is_monster = places == (Place.MONSTER_ZONE,)
    stated = [
        each for step in said.steps for each in step.when if isinstance(each, text.Fits) and each.cards.which
    ]
    places = tuple(
        dict.fromkeys(
            (
                *places,
                *places_of(
                    at.zone for each in stated for at in each.find(text.Place) if not at.zone.is_on_field
                ),
            )
        )
    )
    limits = effects.limits(said.limits, key)
    events = [each for each in said.conditions if isinstance(each, text.Happens)]
    others = [each for each in said.conditions if not isinstance(each, text.Happens)]
    steps: list[Step]
    if events and isinstance(first, Action) and first.instead:
        steps = [_replacement(scope, said, events[0])]
    elif events and any(
        changes.is_of_materials(each) for one in (said.steps[0], events[0]) for each in one.find(Action)
    ):
        note_making(scope, events[0])
        steps = _lasting(scope, said)
    elif first and (_follows_its_summon(events) or _acts(first, said.conditions)):
        found = lead(scope, said.conditions, waits=True)
        require(found.when and not any(each.name for each in said.limits), "each time")
        done = sequence(scope, [first.but(optional=said.optional), *said.steps[1:]])
        is_once = all(isinstance(each, lasting.ExtraNormalSummon) for each in done)
        require(not limits or not events or is_once, "limited each time")
        waiting = lasting.Whenever(when=found.when, steps=with_needs(done))
        yield Effect(
            EffectType.CONTINUOUS, places=places, conditions=own + found.conditions, steps=(waiting,)
        )
        return
    elif isinstance(first, Action) and first.verb is Verb.DESTROY and first.is_of_this and others:
        require(not said.optional and not events and not limits, "at once")
        steps = [AtOnce(steps=tuple(sequence(scope, said.steps)))]
    else:
        require(not events, "continuous event")
        steps = _lasting(scope, said)
    require(not said.bullets, "bullets")
    for step in steps:
        if limits and isinstance(step, lasting.ExtraMaterial | lasting.CountsAs | lasting.MayActivate):
            step = replace(step, limit=limits[0])
        else:
            require(
                not limits or isinstance(step, Instead | lasting.NoTribute | lasting.ExtraNormalSummon),
                "limited continuous",
            )
        holder = getattr(step, "holder", None)
        is_own = isinstance(step, _WHEREVER) and "self" in (step.cards.referent, holder and holder.referent)
        is_own = is_own or any(each.using for each in step.cards.find(When))
        kind = EffectType.RULE if is_own else EffectType.CONTINUOUS
        yield Effect(
            kind, places=places, conditions=own + required(scope, others), limits=limits, steps=(step,)
        )


def _follows_its_summon(events: Sequence[text.Happens]) -> bool:
    actions = [action for event in events for action in event.actions]
    return bool(actions) and all(each.verb is Verb.SUMMON and each.is_of_this for each in actions)


def _acts(first: text.Step, said: Sequence[text.Condition]) -> bool:
    """It is done each time that an event or a phase comes."""
    waits = any(isinstance(each, text.Happens | text.During) for each in said)
    return waits and isinstance(first, Action) and not _lasts(first)


def _lasts(action: Action) -> bool:
    return action.verb in (Verb.NEGATE, Verb.USE) or not {
        Manner.ADDITIONAL,
        Manner.WITHOUT_TRIBUTE,
    }.isdisjoint(action.manners)


def _lasting(scope: Scope, said: text.Effect) -> list[Step]:
    scope.is_continuous = True
    if isinstance(first := said.steps[0], Action) and first.verb is Verb.CHANGE_POSITION:
        return _held_in_position(scope, said)
    steps = [step for step in sequence(scope, said.steps) if not isinstance(step, Impossible)]
    require(all(isinstance(step, Lasting) for step in steps), "not lasting")
    return steps


def _held_in_position(scope: Scope, said: text.Effect) -> list[Step]:
    """Monsters are turned as they come, and stay so. What is negated with it is what the others activate."""
    turn = sequence(scope, said.steps[:1])[0]
    arrivals = tuple(When(timing) for timing in (Timing.SUMMONED, Timing.FLIPPED, Timing.ACTIVATED))
    steps: list[Step] = [
        lasting.Whenever(when=arrivals, steps=(turn,)),
        Forbid(turn.cards, Who.BOTH, what=Activity.CHANGE_POSITION),
    ]
    for step in said.steps[1:]:
        require(isinstance(step, Action) and step.verb is Verb.NEGATE, "held in position")
        cards = sequence(scope, [step.but(when=(), joiner=None)])[0].cards
        steps.append(lasting.NegateEffects(replace(cards, traits=(*cards.traits, OTHER))))
    return steps


def _replacement(scope: Scope, said: text.Effect, event: text.Happens) -> Step:
    action, first = event.actions[0], said.steps[0]
    cards = scope.selector(known(action.cards, "would"), (text.Place(zone=Zone.FIELD),))
    if action.verb in (Verb.LEAVE, Verb.SEND) and isinstance(first, Action) and first.verb is Verb.BANISH:
        only(action, "verb", "cards", "to")
        require(not said.optional and first.cards and first.cards.which, "instead")
        return lasting.Redirect(cards, on_leaving=action.verb is Verb.LEAVE)
    require(action.verb is Verb.DESTROY, "would", action.verb)
    causes = action.by.one_of or (action.by,) if action.by else (Cards(aspect=Aspect.EFFECT),)
    require(any(by.aspect is Aspect.EFFECT and not by.whose and not by.traits for by in causes), "would, by")
    scope.event = action.cards
    how = frozenset({"effect"} if action.by and len(causes) == 1 else ())
    steps = sequence(scope, [first.but(instead=False), *said.steps[1:]])
    return Instead(cards, optional=said.optional, steps=tuple(steps), saves=True, how=how)


def procedure(scope: Scope, said: text.Effect, key: str, rules: Rules) -> Iterator[Effect]:
    require(not said.unread, "unread")
    steps = list(said.steps)
    while steps and isinstance(steps[0], text.Lock) and steps[0].actions[0].verb is Verb.SUMMON:
        _condition(scope, steps.pop(0), rules)
    match steps:
        case [Action(verb=verb) as cost, Action(verb=Verb.SUMMON) as summon] if verb in changes.SPENDS:
            steps = [summon.but(paying=(cost.but(optional=False),))]
    first = steps[0] if steps else None
    if isinstance(first, text.Must | text.Only):
        first = _undated(first)
        _condition(scope, first, rules)
    for lock in [each for each in steps[1:] if _bars_other_ways(each)]:
        _condition(scope, lock, rules)
        steps.remove(lock)
    actions = (
        first.actions if isinstance(first, text.Modal) else (first,) if isinstance(first, Action) else ()
    )
    require(actions and first, "procedure")
    for action in actions:
        opening = (*said.conditions, *(first.when if first else ()))
        if action.verb is Verb.ACTIVATE:
            rules.early.append(_early(scope, action, opening))
        elif Manner.WITHOUT_TRIBUTE in action.manners:
            yield from _without_tributing(scope, steps[1:])
            yield Effect(
                EffectType.RULE, conditions=required(scope, opening), steps=(lasting.NoTribute(THIS_CARD),)
            )
        elif action.verb is Verb.SUMMON and (
            action.paying or action.using or opening or not isinstance(first, text.Must)
        ):
            yield from _summons_itself(scope, said.but(conditions=opening), action, steps[1:], key)
        else:
            require(action.verb is Verb.SUMMON, "procedure", action.verb)


def _without_tributing(scope: Scope, provisos: Sequence[text.Step]) -> Iterator[Effect]:
    """ "But its original ATK becomes 0"."""
    require(all(isinstance(each, text.Change) for each in provisos), "without Tributing, but")
    if steps := tuple(sequence(scope, provisos)):
        when = When(Timing.SUMMONED, THIS_CARD, how=frozenset({"normal"}), not_how=frozenset({"tribute"}))
        waiting = lasting.Whenever(when=(when,), steps=steps)
        yield Effect(EffectType.CONTINUOUS, places=(Place.MONSTER_ZONE,), steps=(waiting,))


def _undated(step: text.Modal) -> text.Modal:
    """ "During the turn a Spell is activated" asks for what has happened."""
    event = step.period.turn_of if step.period else None
    if not isinstance(event, text.Happens):
        return step
    happened = text.Happened(actions=tuple(each.but(period=THIS_TURN) for each in event.actions))
    return step.but(period=None, when=(*step.when, happened))


def _bars_other_ways(step: text.Step) -> bool:
    return isinstance(step, text.Lock) and Manner.OTHER_WAYS in step.actions[0].manners


def _early(
    scope: Scope, action: Action, opening: tuple[text.Condition, ...]
) -> tuple[Early, tuple[Condition, ...], tuple[Step, ...]]:
    only(action, "verb", "cards", "paying", "period", "optional", "when", "phase", "player")
    is_from_hand = action.cards is not None and Zone.HAND in action.cards.zones
    require(is_from_hand or action.period or action.phase, "activated early")
    opening += (action.phase,) * bool(is_from_hand and action.phase)  # type: ignore[operator]
    cost = tuple(sequence(scope, action.paying))
    return Early.FROM_HAND if is_from_hand else Early.ONCE_SET, required(scope, opening), cost


def _summons_itself(
    scope: Scope, said: text.Effect, action: Action, rest: list[text.Step], key: str
) -> Iterator[Effect]:
    require(Method.NORMAL not in action.methods and Method.TRIBUTE not in action.methods, "Tribute Summon")
    price = action.paying[0].cards if len(action.paying) == 1 else None
    if price and len({each.count for each in price.one_of if each.count}) > 1:
        for each in price.one_of:
            way = action.but(paying=(action.paying[0].but(cards=each),))
            scope.named = []
            yield from _summons_itself(scope, said, way, rest, key)
        return
    is_listed = any(each.cards and each.cards.which is Which.LISTED for each in action.paying)
    if action.paying and Method.SPECIAL in action.methods:
        action = action.but(methods=(Method.SPECIAL,))
    is_paid = not is_listed and (action.methods == (Method.SPECIAL,) or bool(action.using))
    manners = tuple(each for each in action.manners if each is not Manner.FIRST)
    # In "by using 1 Xyz Monster as material, except X", the exception is the material's.
    excepted = tuple(each for each in (action.cards or Cards()).traits if isinstance(each, text.Not))
    if excepted:
        using = known(action.using, "summoned, except")
        action = action.but(using=using.but(traits=using.traits + excepted))
    own = Cards(which=Which.THIS, places=action.cards.places if action.cards else ())
    summon = action.but(
        paying=() if is_paid else action.paying,
        manners=manners,
        cards=own,
        optional=False,
        when=(),
        joiner=None,
    )
    used_from = tuple(own.zones) or said.used_from
    rest = list(map(_of_its_effects, rest))
    cost = [each.but(manners=tuple(set(each.manners) - {Manner.AS_MATERIAL})) for each in action.paying]
    plain = said.but(cost=tuple(cost) if is_paid else (), steps=(summon, *rest), used_from=used_from)
    yield from effects.activated(scope, plain, key)


def _of_its_effects(step: text.Step) -> text.Step:
    """ "If Summoned this way, the following effect cannot be activated this turn"."""
    action = step.actions[0] if isinstance(step, text.Lock) else None
    if not (action and action.verb is Verb.ACTIVATE and action.cards and action.cards.which is Which.LISTED):
        return step
    return step.but(actions=(action.but(cards=action.cards.but(which=Which.THIS)),))


def summoning_condition(scope: Scope, said: text.Effect, rules: Rules) -> Iterator[Effect]:
    for step in said.steps:
        if isinstance(step, text.Lock) and step.actions[0].verb is Verb.USE:
            barred = scope.selector(known(step.actions[0].cards, "materials"))
            yield _rule(Forbid(barred, what=Activity.USE_AS_MATERIAL, other=THIS_CARD))
        elif isinstance(step, text.Lock) and (step.when or any(each.zones for each in step.find(Cards))):
            require(not step.period, "cannot be summoned")
            when = required(scope, (*said.conditions, *step.when))
            yield from (_rule(each, *when) for each in locks(scope, step, lasting.Until.LEAVES_FIELD))
        else:
            _condition(scope, step, rules)
    require(not said.unread, "unread")


def _rule(step: Step, *when: Condition) -> Effect:
    return Effect(EffectType.RULE, conditions=when, steps=(step,))


def _condition(scope: Scope, step: text.Step, rules: Rules) -> None:
    if isinstance(step, Action) and step.methods == (Method.RITUAL,):
        return
    if not isinstance(step, text.Lock | text.Must | text.Only) or step.period:
        raise UnreadError("summoning condition")
    for action in step.actions:
        methods = set(action.methods)
        require(action.verb in (Verb.SUMMON, Verb.SET), "summoning condition", action.verb)
        if isinstance(step, text.Lock):
            only(action, "verb", "cards", "methods", "manners")
            require(not step.when and not (action.cards and action.cards.places), "cannot be summoned from")
            if Method.SPECIAL in methods or Manner.OTHER_WAYS in action.manners:
                rules.note(revival=Revival.NEVER)
            continue
        if action.by and action.by.which is Which.LISTED:
            action = action.but(by=None, using=action.by)
        is_own_method = any(not _OWN_METHODS.isdisjoint(each.methods) for each in step.actions)
        if is_own_method and action.using and action.using.which is Which.LISTED:
            rules.note(takes_substitutes=False)
        elif is_own_method and action.using:
            rules.note(using=_demanded(scope, action.using))
        if isinstance(step, text.Only) and scope.words.startswith("for this card's"):
            continue
        rules.note(revival=Revival.AFTER_ITS_OWN if Manner.FIRST in action.manners else Revival.NEVER)
        if action.by:
            rules.note(by=scope.selector(action.by.but(aspect=Aspect.CARD, count=None)))
        rules.note(has_method=is_own_method and not action.by)


def _demanded(scope: Scope, using: Cards) -> Selector:
    own = tuple(each for each in using.traits if each != _MATERIAL)
    demanded = scope.selector(using.but(traits=own))
    require(not (using.count or demanded.parts or demanded.referent), "must use")
    return demanded


def restriction(scope: Scope, said: text.Effect, rules: Rules) -> Iterator[Effect]:
    require(not said.unread, "unread")
    scope.is_continuous = True
    for step in said.steps:
        action = step.actions[0] if isinstance(step, text.Modal) else None
        turn_of = step.period.turn_of if step.period else None
        if action and isinstance(step, text.Only) and action.verb is Verb.CONTROL:
            names = [each.value for each in action.find(text.Has) if each.stat is text.Stat.NAME]
            require(names == [scope.card.name], "control only")
            rules.note(is_unique=True)
        elif action and isinstance(step, text.Only) and action.verb is Verb.EQUIP:
            holder = scope.selector(known(action.holder, "equip"), (text.Place(zone=Zone.MONSTER_ZONE),))
            rules.equips_to = replace(
                holder, traits=(*holder.traits, traits.FaceUp()), count=THIS_CARD.count, pick=THIS_CARD.pick
            )
        elif action and action.verb is Verb.USE and (others := _other_materials(step)):
            yield _rule(_only_beside(scope, said, others))
        elif turn_of and effects.is_own_use(turn_of):
            is_card = all(each.aspect is Aspect.CARD for each in turn_of.find(Cards))
            (rules.card_oaths if is_card else rules.effect_oaths).extend(effects.oath(scope, step))
        else:
            when = required(scope, said.conditions) + ((_the_turn_it_came(turn_of),) if turn_of else ())
            for each in sequence(scope, [step.but(period=None) if turn_of else step]):
                require(isinstance(each, Lasting | Impossible), "restriction")
                yield from [_rule(each, *when)] if isinstance(each, Lasting) else []


def _other_materials(lock: text.Step) -> text.Fits | None:
    match lock.when:
        case [text.Unless(conditions=[text.Fits(cards=cards) as fits])] if _MATERIAL in cards.traits:
            return fits
    return None


def _only_beside(scope: Scope, said: text.Effect, others: text.Fits) -> Step:
    """Whatever else the sentence says of when it applies, it is taken always to."""
    methods = frozenset(
        method for each in said.find(Action) if each.verb is Verb.USE for method in each.methods
    )
    return lasting.OnlyBeside(
        THIS_CARD,
        methods=known(methods or None, "other materials"),
        others=scope.selector(Cards(traits=others.traits)),
    )


def _the_turn_it_came(event: text.Condition) -> Condition:
    action = event.actions[0] if isinstance(event, text.Happens | text.Happened) else None
    if not action or action.verb is not Verb.SUMMON or not (action.cards and action.cards.which):
        raise UnreadError("the turn")
    summoned = traits.MovedThisTurn(When(Timing.SUMMONED, how=frozenset(action.methods)))
    return conditions.Exists(Selector("self", traits=(summoned,)))
