"""An effect that is activated, or a summoning procedure."""

from collections.abc import Iterator, Sequence
from dataclasses import replace

from deckcheck.cardtext import pieces as text
from deckcheck.cardtext.pieces import Action, Aspect, EffectKind, Joiner, Phase, Player, Verb, Which, Zone
from deckcheck.cardtext.pieces import Scope as Counts
from deckcheck.core.card import Card, Kind
from deckcheck.duel.compiler import descriptions, lasting
from deckcheck.duel.compiler.cards import Scope
from deckcheck.duel.compiler.conditions import lead, required
from deckcheck.duel.compiler.needs import with_needs
from deckcheck.duel.compiler.places import places_of
from deckcheck.duel.compiler.rewording import Gained
from deckcheck.duel.compiler.steps import sequence
from deckcheck.duel.compiler.strictness import UnreadError, known, only, require
from deckcheck.duel.state import conditions, traits
from deckcheck.duel.state.effects import (
    Condition,
    Effect,
    EffectType,
    Joint,
    Referent,
    Selector,
    Step,
    When,
    Who,
)
from deckcheck.duel.state.lasting import Forbid, Lasting, Until
from deckcheck.duel.state.limits import Limit, Once
from deckcheck.duel.steps.choosing import Impossible
from deckcheck.duel.terms import FIELD, Place, Timing

_TYPES = {
    EffectKind.ACTIVATION: EffectType.ACTIVATION,
    EffectKind.IGNITION: EffectType.IGNITION,
    EffectKind.QUICK: EffectType.QUICK,
    EffectKind.TRIGGER: EffectType.TRIGGER,
    EffectKind.PROCEDURE: EffectType.SUMMON,
}
_AFTER_LEAVING = (Place.GRAVEYARD, Place.BANISHED, Place.EXTRA_DECK)
_ARRIVALS: dict[object, tuple[Place, ...]] = {
    **dict.fromkeys((Timing.DESTROYED, Timing.LEFT_FIELD, Timing.TRIBUTED), _AFTER_LEAVING),
    **dict.fromkeys((Timing.DISCARDED, Timing.DETACHED, Timing.USED_AS_MATERIAL), _AFTER_LEAVING),
    Timing.BANISHED: (Place.BANISHED,),
    Timing.ADDED_TO_HAND: (Place.HAND,),
    Timing.DRAWN: (Place.HAND,),
    Timing.SUMMONED: (Place.MONSTER_ZONE,),
    Timing.FLIPPED: (Place.MONSTER_ZONE,),
}
_PERIODS = {Phase.CHAIN: Once.PER_CHAIN, Phase.DUEL: Once.PER_DUEL, None: Once.WHILE_FACE_UP}


def limits(said: Sequence[text.Limit], key: str, *, is_procedure: bool = False) -> tuple[Limit, ...]:
    """`key` tells the effect from the card's others. A mode's own limit has the span of its bullet."""
    found = []
    for limit in said:
        often, scope = limit.often, limit.scope
        is_named = bool(limit.name) or scope is not Counts.THIS_EFFECT or is_procedure
        once = _PERIODS.get(often.per) or (Once.PER_TURN if is_named else Once.PER_COPY)
        is_shared = scope in (Counts.ALL_EFFECTS, Counts.ALL_FOLLOWING, Counts.ACTIVATION)
        name = str(scope) if is_shared else f"{key}:{limit.span.start}"
        found.append(Limit(once, name, often.times, limit.activations))
    return tuple(found)


def home(card: Card, effect: text.Effect) -> tuple[Place, ...]:
    """A monster's effects on the field are those of a monster, unless they say that it is something else."""
    if Gained() in effect.conditions:
        return Place.MATERIALS, Place.MONSTER_ZONE
    places = places_of(effect.used_from or (Zone.FIELD,))
    if card.kind is not Kind.MONSTER or effect.is_pendulum or Place.MONSTER_ZONE not in places:
        return places
    own = [
        each
        for each in text.flattened(effect.conditions)
        if isinstance(each, text.Fits) and each.cards.is_this
    ]
    said = [trait for each in own for trait in each.traits if not isinstance(trait, text.Related)]
    spent = (step.cards for step in effect.cost if step.cards and step.cards.which is text.Which.THIS)
    said += [trait for cards in spent for trait in cards.traits if isinstance(trait, text.TreatedAs)]
    words = {has.value for each in said for has in each.find(text.Has)}
    zones = {place.zone for each in said for place in each.find(text.Place)}
    is_equip = (
        any(each.state is text.State.EQUIPPED for each in effect.find(text.Is)) and "union" in card.types
    )
    is_equip = is_equip or any(
        each.relation == "equipped_to" for one in own for each in one.find(text.Related)
    )
    is_equip = is_equip or any(
        each.relation == "equipped_with" and each.other.is_this for each in effect.find(text.Related)
    )
    is_spell = is_equip or words & {"spell", "trap", "continuous", "equip"} or Zone.SPELL_ZONE in zones
    return (
        *(each for each in places if each not in FIELD),
        Place.SPELL_ZONE if is_spell else Place.MONSTER_ZONE,
    )


def whereabouts(effect: text.Effect) -> tuple[Condition, ...]:
    """A Pendulum Effect needs its card to be a scale."""
    is_scale = effect.is_pendulum and Zone.PENDULUM_ZONE in effect.used_from
    return (conditions.Exists(Selector(Referent.SELF, traits=(descriptions.IS_SCALE,))),) * is_scale


def activated(scope: Scope, said: text.Effect, key: str) -> Iterator[Effect]:
    """One effect, or two if a condition makes it a Quick Effect."""
    require(not said.unread, "unread")
    kind = _TYPES[said.kind]
    scope.bullets, scope.is_procedure = said.bullets, kind is EffectType.SUMMON
    opening = _without_own_activation(said.conditions) if kind is EffectType.ACTIVATION else said.conditions
    opening, was_at = _without_former_place(opening)
    found = lead(scope, opening, waits=kind is EffectType.TRIGGER)
    require(found.when or kind is not EffectType.TRIGGER, "trigger")
    require(not found.when or kind not in (EffectType.IGNITION, EffectType.SUMMON), "ignition that waits")
    when = tuple(replace(each, origins=was_at) if was_at else each for each in found.when)
    is_answer = bool(when) and all(each.timing is Timing.ACTIVATED for each in when) and found.can_miss
    if kind is EffectType.TRIGGER and scope.card.kind is Kind.TRAP and said.optional and is_answer:
        kind = EffectType.QUICK
    scope.is_monster = home(scope.card, said) == (Place.MONSTER_ZONE,)
    scope.answers = any(each.timing in (Timing.ACTIVATED, Timing.SUMMONING) for each in when)
    paid, oaths, shared = _oaths(scope, said.cost)
    cost = sequence(scope, paid)
    # What lasts is no cost, though it stands before the semicolon.
    lasts, cost = (
        [each for each in cost if isinstance(each, Lasting)],
        [each for each in cost if not isinstance(each, Lasting)],
    )
    require(not any(each.picks for each in lasts), "lasting cost")
    targets = tuple(_targets(scope, said.targets))
    done, more_oaths, more_shared = _oaths(scope, said.steps)
    steps = with_needs(sequence(scope, done), cost)
    steps += tuple(replace(each, joined=Joint.ALSO) for each in lasts)
    require(not scope.bullets, "bullets")
    require(not steps or not isinstance(steps[0], Impossible) or steps[0].optional, "impossible")
    # What forbids a response does so from the activation on.
    oaths += [each for each in steps if isinstance(each, Forbid) and each.answering]
    steps = tuple(each for each in steps if not (isinstance(each, Forbid) and each.answering))
    require(steps or kind is EffectType.ACTIVATION, "no steps")
    demands = required(
        scope, [each for step in said.steps if isinstance(step, text.Requires) for each in step.when]
    )
    if demands and steps:
        steps = (replace(steps[0], only_if=steps[0].only_if + demands), *steps[1:])
    effect = Effect(
        kind,
        places=_places(scope.card, said, when),
        when=tuple(_of_others(each) for each in when),
        optional=("when" if found.can_miss else "if") if said.optional and kind is EffectType.TRIGGER else "",
        conditions=(*whereabouts(said), *found.conditions, *demands, *_turns(said.limits)),
        limits=(*limits(said.limits, key, is_procedure=scope.is_procedure), *shared, *more_shared),
        forgo=(*oaths, *more_oaths),
        in_damage_step=any(map(_is_in_damage_step, text.flattened(said.conditions))),
        cost=tuple(_sparing_itself(each, steps) for each in cost),
        targets=targets,
        steps=steps,
        choice=key,
    )
    yield from _speeds(scope, said, effect)


def _speeds(scope: Scope, said: text.Effect, effect: Effect) -> Iterator[Effect]:
    quickens = [each for each in said.steps if isinstance(each, text.Quickens) and each.when]
    if not quickens or effect.type is not EffectType.IGNITION:
        yield effect
        return
    quick = required(scope, quickens[0].when)
    yield replace(effect, conditions=(*effect.conditions, conditions.Unless(quick)))
    yield replace(effect, type=EffectType.QUICK, conditions=effect.conditions + quick)


def _turns(said: Sequence[text.Limit]) -> list[Condition]:
    theirs = [limit for limit in said if limit.often.whose is Player.OPPONENT]
    return [conditions.TurnOf(Who.OPPONENT)] * bool(theirs)


def _is_in_damage_step(condition: text.Condition) -> bool:
    phases = condition.phases if isinstance(condition, text.During) else ()
    return isinstance(condition, text.InDamageStep) or bool(
        {Phase.DAMAGE_STEP, Phase.DAMAGE_CALCULATION} & {*phases}
    )


def _without_own_activation(said: Sequence[text.Condition]) -> list[text.Condition]:
    return [
        each
        for each in said
        if not (
            isinstance(each, text.Happens)
            and each.actions[0].verb is Verb.ACTIVATE
            and each.actions[0].is_of_this
        )
    ]


def _without_former_place(said: Sequence[text.Condition]) -> tuple[list[text.Condition], tuple[Place, ...]]:
    """In "if this card is destroyed while in the Monster Zone", the place is where it was."""
    events = [action for each in said if isinstance(each, text.Happens) for action in each.actions]
    leaves = bool(events) and all(
        each.is_of_this and each.verb in (Verb.DESTROY, Verb.SEND, Verb.LEAVE) for each in events
    )
    for each in said if leaves else ():
        if (
            isinstance(each, text.Fits)
            and each.cards.is_this
            and all(isinstance(at, text.At) for at in each.traits)
        ):
            zones = [place.zone for place in each.find(text.Place)]
            if all(zone.is_on_field for zone in zones):
                return [other for other in said if other is not each], places_of(zones)
    return list(said), ()


def _places(card: Card, said: text.Effect, when: Sequence[When]) -> tuple[Place, ...]:
    if Gained() in said.conditions:
        return home(card, said)
    own = [each for each in when if each.card and each.card.referent == Referent.SELF]
    arrivals = [place for each in own for place in each.destinations or _ARRIVALS.get(each.timing, FIELD)]
    others = home(card, said) if len(own) < len(when) or not when else ()
    return tuple(dict.fromkeys((*arrivals, *others)))


def _of_others(when: When) -> When:
    """A monster was not yet there to see its own summon, unless its text says "this card"."""
    card = when.card or Selector()
    if when.timing is not Timing.SUMMONED or card.referent or any(card.find(traits.Among)):
        return when
    return replace(when, card=replace(card, traits=(*card.traits, descriptions.OTHER)))


def _sparing_itself(cost: Step, steps: Sequence[Step]) -> Step:
    """A card that the effect is to act on, or to summon with, cannot also be what pays for it."""
    is_needed = any(cards.referent == Referent.SELF for step in steps[:1] for cards in step.find(Selector))
    cards = cost.cards
    if (
        not is_needed
        or not cost.picks
        or not cost.moves_cards
        or cards.referent
        or cards.parts
        or cards.together
    ):
        return cost
    return replace(cost, cards=replace(cards, traits=(*cards.traits, descriptions.OTHER)))


def _targets(scope: Scope, said: Sequence[Action]) -> Iterator[Selector]:
    field = (text.Place(zone=Zone.FIELD),)
    if len(said) == 2 and said[1].joiner is Joiner.OR:
        yield _either_target(scope, *said)
        return
    for action in said:
        only(action, "verb", "cards", "joiner", "optional", "player")
        require(action.joiner is not Joiner.OR and action.player in (None, Player.YOU), "target")
        require(action.cards and action.cards.aspect is Aspect.CARD, "target")
        cards = scope.picked(action.cards, Verb.TARGET, field)
        for each in cards.parts or (cards,):
            yield each if each.named else replace(each, named=scope.keep(known(action.cards), Verb.TARGET))
        if cards.parts:
            scope.named[-1] = scope.named[-1]._replace(name=Referent.TARGETS)


def _either_target(scope: Scope, first: Action, other: Action) -> Selector:
    """ "Target 1 X, or if so, you can target 1 Y instead"."""
    usual, cards = known(first.cards, "target"), known(other.cards, "target")
    require(other.optional or not other.when, "target instead")
    one, two = scope.selector(usual), scope.selector(cards, usual.places)
    two = replace(two, traits=(*two.traits, traits.Provided(required(scope, other.when))))
    scope.alias = scope.keep(usual, Verb.TARGET)
    return replace(scope.either([one, two]), named=scope.keep(cards, Verb.TARGET))


def _oaths(scope: Scope, said: Sequence[text.Step]) -> tuple[list[text.Step], list[Forbid], list[Limit]]:
    """The steps, less those that bind the whole turn; and those, as locks and as limits."""
    steps, oaths, shared = [], [], []
    for step in said:
        if _rests_next_turn(step):
            shared.append(Limit(Once.IN_TWO_TURNS, str(step.span.start)))
        elif not (step.period and step.period.turn_of and is_own_use(step.period.turn_of)):
            steps.append(step)
        elif isinstance(step, text.Only):
            shared.append(_archetype_limit(step))
        else:
            oaths += oath(scope, step)
    return steps, oaths, shared


def _rests_next_turn(step: text.Step) -> bool:
    action = step.actions[0] if isinstance(step, text.Lock) else None
    is_own = (
        action is not None
        and action.verb is Verb.USE
        and action.cards == text.Cards(which=Which.THIS, aspect=Aspect.EFFECT)
    )
    return is_own and step.when == (text.During(phases=(Phase.TURN,), nth=1),)


def is_own_use(event: text.Condition) -> bool:
    actions = event.actions if isinstance(event, text.Happens | text.Happened) else ()
    return bool(actions) and all(each.verb in (Verb.ACTIVATE, Verb.USE) and each.cards for each in actions)


def oath(scope: Scope, step: text.Step) -> list[Forbid]:
    if not isinstance(step, text.Lock) or not all(isinstance(each, text.EvenIf) for each in step.when):
        raise UnreadError("oath")
    locks = lasting.locks(scope, step, Until.END_OF_TURN)
    require(all(isinstance(each, Forbid) for each in locks), "oath")
    return [each for each in locks if isinstance(each, Forbid)]


def _archetype_limit(step: text.Only) -> Limit:
    """ "You can only activate 1 other effect of its archetype's monsters", which each of them says."""
    cards = known(step.actions[0].cards, "only")
    names = [each.value for each in cards.find(text.Has) if each.stat is text.Stat.ARCHETYPE]
    times = cards.count.most if cards.count else None
    if step.actions[0].verb is not Verb.ACTIVATE or len(names) != 1 or not isinstance(times, int):
        raise UnreadError("only")
    return Limit(Once.PER_TURN, names[0], times + 1, spans_cards=True)
