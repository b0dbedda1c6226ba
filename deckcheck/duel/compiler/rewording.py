"""Effects as the text groups them, regrouped as the engine needs them."""

from collections.abc import Iterator, Sequence
from itertools import pairwise

from deckcheck.cardtext import pieces as text
from deckcheck.cardtext.pieces import (
    Action,
    Cards,
    Effect,
    EffectKind,
    Joiner,
    Manner,
    Method,
    Player,
    Verb,
    Which,
    Zone,
)
from deckcheck.duel.compiler.descriptions import USED_THIS
from deckcheck.duel.compiler.places import THIS_TURN

_TOKEN = text.Has(stat=text.Stat.KIND, value="token")
_THIS = Cards(which=Which.THIS)
_EQUIPPED = text.Is(state=text.State.EQUIPPED)
_EQUIP = text.Has(stat=text.Stat.TYPE, value="equip")
_HOLDS_THIS = text.Related(relation=text.Relation.HOLDS, other=_THIS)
_XYZ_SUMMON = Action(verb=Verb.SUMMON, methods=(Method.XYZ,))
_SPENDING = (Verb.TRIBUTE, Verb.SEND, Verb.BANISH)


class Left(text.Step):
    """Clauses that are left to the player, and that a line can do without."""


class Gained(text.EvenIf):
    """The mark of an effect that its card gives to the Xyz Monster that holds it."""

    conditions: tuple[text.Condition, ...] = ()


def regrouped(effects: Sequence[Effect], name: str) -> Iterator[tuple[str, Effect]]:
    """Each with a key that tells it from the card's other effects, and that its modes share."""
    for number, effect in enumerate(_with_token_rules(effects)):
        for part in _apart(effect, name):
            key = str(number) if part.span.start == effect.span.start else f"{number}.{part.span.start}"
            yield from ((key, _as_meant(mode)) for mode in _modes(part))


def _with_token_rules(effects: Sequence[Effect]) -> list[Effect]:
    """A sentence about "those Tokens" is part of the effect that summons them."""
    joined: list[Effect] = []
    for effect in effects:
        tokens = [each for each in effect.find(Cards) if each.which and _TOKEN in each.traits]
        makers = [at for at, each in enumerate(joined) if each.kind.is_activated]
        if not tokens or not makers or effect.kind.is_activated or effect.kind is EffectKind.PROCEDURE:
            joined.append(effect)
            continue
        maker = joined[makers[-1]]
        steps = [
            step.but(
                joiner=Joiner.ALSO,
                when=effect.conditions + step.when,
                period=THIS_TURN if step.period and step.period.turn_of else step.period,
            )
            for step in effect.steps
        ]
        span = text.Span(maker.span.start, effect.span.end)
        joined[makers[-1]] = maker.but(
            steps=(*maker.steps, *steps), unread=maker.unread + effect.unread, span=span
        )
    return joined


def _apart(effect: Effect, name: str) -> Iterator[Effect]:
    """Bullets that a card gains are effects of their own."""
    last = effect.steps[-1] if effect.steps else None
    inner = [(bullet, each) for bullet in effect.bullets for each in bullet.effects]
    is_gain = (
        isinstance(last, Action) and last.verb is Verb.GAIN_EFFECTS and last.joiner in (None, Joiner.THEN)
    )
    if (
        isinstance(last, Action)
        and is_gain
        and inner
        and (len(effect.steps) > 1 or not effect.kind.is_activated)
    ):
        gainer = last.by or _THIS
        if len(effect.steps) > 1:
            yield effect.but(steps=effect.steps[:-1], bullets=(), unread=_before(effect, last.span.start))
        conditions = last.when + (effect.conditions if len(effect.steps) == 1 else ())
        for bullet, each in inner:
            own = labelled(bullet, effect.bullets, last.based_on)
            is_own = gainer.is_this and not gainer.traits and not last.period
            if _HOLDS_THIS in gainer.traits and each.kind is not EffectKind.TRIGGER and not last.period:
                each, is_own = _as_gained(each, gainer, name), True
            elif (holder := _made_with_this(gainer)) and _awaits_its_xyz_summon(each):
                summoned = each.conditions[0].but(actions=(_XYZ_SUMMON.but(cards=_THIS),))
                each, is_own = _as_gained(each.but(conditions=(summoned,)), holder, name), True
            yield each.but(
                conditions=(*each.conditions, *conditions, *own),
                limits=each.limits + (() if effect.kind.is_activated else effect.limits),
                unread=each.unread + (last.span,) * (not is_own),
            )
    elif inner and any(
        isinstance(each, Action) and each.verb is Verb.EQUIP and each.is_of_this for each in effect.steps
    ):
        yield effect.but(bullets=(), unread=_before(effect, effect.bullets[0].span.start))
        equipping = text.Fits(cards=_THIS, traits=(_EQUIP,))
        yield from (
            each.but(conditions=(*each.conditions, equipping), used_from=(Zone.FIELD,)) for _, each in inner
        )
    elif (
        effect.kind is EffectKind.CONTINUOUS and len(effect.steps) > 1 and last and last.instead and last.when
    ):
        yield effect.but(steps=effect.steps[:-1])
        replacing = last.but(joiner=None, when=())
        yield effect.but(conditions=effect.conditions + last.when, steps=(replacing,), span=last.span)
    else:
        yield effect


def _made_with_this(monster: Cards) -> Cards | None:
    """As it is summoned, an Xyz Monster that used this card holds it."""
    made = [
        each
        for each in monster.traits
        if isinstance(each, text.Underwent) and (using := each.actions[0].using) and using.is_this
    ]
    own = tuple(_HOLDS_THIS if each in made else each for each in monster.traits)
    return monster.but(traits=own) if made else None


def _awaits_its_xyz_summon(effect: Effect) -> bool:
    event = effect.conditions[0] if len(effect.conditions) == 1 else None
    action = event.actions[0] if isinstance(event, text.Happens) else None
    return bool(action and action.but(cards=None) == _XYZ_SUMMON and action.cards and action.cards.which)


def _as_gained(effect: Effect, holder: Cards, name: str) -> Effect:
    """In what an Xyz Monster gains from a material, "this card" is the Xyz Monster."""
    holding = _HOLDS_THIS.but(other=Cards(traits=(text.Has(stat=text.Stat.NAME, value=name),)))
    fits = text.Fits(
        cards=_THIS, traits=tuple(holding if each == _HOLDS_THIS else each for each in holder.traits)
    )
    return effect.but(conditions=(*effect.conditions, fits, Gained()))


def _before(effect: Effect, at: int) -> tuple[text.Span, ...]:
    return tuple(span for span in effect.unread if span.start < at)


def labelled(
    bullet: text.Bullet, among: Sequence[text.Bullet], based_on: text.Amount | None
) -> tuple[text.Condition, ...]:
    """What its label asks."""
    if bullet.label is None:
        return ()
    cards, count = bullet.label.cards, bullet.label.cards.count
    if cards.traits == (text.Is(state=text.State.OTHER),):
        others = (each.label.cards.traits for each in among if each.label and each is not bullet)
        cards = cards.but(traits=tuple(text.Not(traits=each) for each in others))
    if isinstance(based_on, text.Figure) and based_on.cards and cards.traits and not count:
        if based_on.cards.which and not based_on.cards.traits:
            return (text.Fits(cards=based_on.cards, traits=cards.traits),)
        which = None if based_on.cards.traits and not based_on.cards.antecedent else based_on.cards.which
        return (
            text.Exists(
                cards=based_on.cards.but(traits=based_on.cards.traits + cards.traits, which=which, count=None)
            ),
        )
    if based_on is not None and count and not cards.traits and not cards.places:
        compare = text.Compare.AT_LEAST if count.most is None else text.Compare.EQUAL
        if count.most in (None, count.least):
            return (text.Compares(amount=based_on, compare=compare, other=count.least),)
    return (text.Unread(),)


def _modes(effect: Effect) -> list[Effect]:
    """An effect that says to activate one of its bullets is one effect for each."""
    choices = [
        each for each in (*effect.cost, *effect.steps) if isinstance(each, Action) and _offers_choice(each)
    ]
    steps = tuple(each for each in effect.steps if each not in choices)
    is_bare = all(isinstance(each, text.Limit) for each in steps) and effect.kind.is_activated
    if (
        not effect.bullets
        or not (choices or is_bare)
        or any(len(each.effects) != 1 for each in effect.bullets)
    ):
        return [effect]
    counters = [each for each in effect.cost if isinstance(each, Action) and _is_unnumbered_removal(each)]
    paying = [each.but(by=None, manners=()) for each in counters] or (choices[0].paying if choices else ())
    if any(bool(bullet.label) != bool(paying) for bullet in effect.bullets):
        return [effect]
    return [
        effect.but(
            conditions=effect.conditions + one.conditions,
            limits=effect.limits + tuple(limit.but(span=one.span) for limit in one.limits),
            cost=(
                *(each for each in effect.cost if each not in (*choices, *counters)),
                *_priced(paying, bullet.label),
                *one.cost,
            ),
            targets=effect.targets + one.targets,
            steps=one.steps + tuple(each.but(joiner=each.joiner or Joiner.ALSO) for each in steps),
            bullets=one.bullets,
            unread=_before(effect, effect.bullets[0].span.start) + one.unread,
            span=bullet.span,
        )
        for bullet in effect.bullets
        for one in bullet.effects
    ]


def _is_unnumbered_removal(action: Action) -> bool:
    return action.verb is Verb.REMOVE and action.cards is not None and action.cards.count is None


def _priced(paying: Sequence[Action], label: text.Label | None) -> Iterator[Action]:
    """The label of a bullet says which cards its cost takes."""
    for action in paying:
        if label and action.cards:
            usual, one = action.cards, text.Count(most=1)
            traits = tuple(each for each in usual.traits if not isinstance(each, text.Declared))
            parts = [
                usual.but(traits=traits + each.traits, count=each.count or one)
                for each in label.cards.all_of or [label.cards]
            ]
            yield action.but(cards=Cards(all_of=tuple(parts)) if len(parts) > 1 else parts[0])


def _offers_choice(action: Action) -> bool:
    cards = action.cards
    is_one = cards is not None and cards.which is Which.LISTED and bool(cards.count and cards.count.most == 1)
    return is_one and action.verb is Verb.ACTIVATE and not action.based_on


def _as_meant(effect: Effect) -> Effect:
    if not effect.kind.is_activated:
        return effect.but(steps=tuple(map(_of_its_monster, effect.steps)))
    effect = _with_one_event(_choosing_on_resolution(effect))
    for condition in effect.conditions:
        action = condition.actions[0] if isinstance(condition, text.Happened | text.Happens) else None
        if action and Manner.THIS_WAY in action.manners:
            own = text.Happens(actions=(action.but(cards=_THIS),), cue=text.Cue.WHEN)
            conditions = tuple(own if each is condition else each for each in effect.conditions)
            effect = effect.but(kind=EffectKind.TRIGGER, conditions=conditions)
    effect = _without_preamble(effect)
    if not any(zone.is_on_field for zone in effect.used_from):
        effect = effect.but(steps=tuple(map(_as_its_owner, effect.steps)))
    steps = _with_their_pick(_with_method(_with_banishing(effect.steps)))
    return effect.but(steps=_with_materials([each for step in steps for each in _in_either_position(step)]))


def _as_its_owner(step: text.Step) -> text.Step:
    """Off the field, a card's effects are its owner's."""
    if not (isinstance(step, Action) and step.player is Player.OWNER and step.cards):
        return step
    places = (each.but(whose=Player.YOU) if each.whose is Player.THEY else each for each in step.cards.places)
    return step.but(player=None, cards=step.cards.but(places=tuple(places)))


def _of_its_monster(step: text.Step) -> text.Step:
    """Said of a monster that used this card, "while face-up on the field" goes without saying."""
    if not (step.cards and USED_THIS in step.cards.traits):
        return step
    own = [each for each in step.when if isinstance(each, text.Fits) and each.cards.is_this]
    return step.but(when=tuple(each for each in step.when if each not in own))


def _in_either_position(step: text.Step) -> list[text.Step]:
    """A summon in one position or another is one summon or another."""
    if not (isinstance(step, Action) and step.verb is Verb.SUMMON and len(step.becoming) == 1):
        return [step]
    if not isinstance(either := step.becoming[0], text.AnyOf):
        return [step]
    first, *others = either.options
    return [step.but(becoming=first), *(step.but(becoming=each, joiner=Joiner.OR) for each in others)]


def _with_one_event(effect: Effect) -> Effect:
    """What follows an event, to say where it took this card or why, is part of it."""
    events = [each for each in effect.conditions if isinstance(each, text.Happens | text.Happened)]
    if len(events) != 2 or len(events[0].actions) != 1:
        return effect
    action, more = events[0].actions[0], events[1].actions
    if action.verb is Verb.SEND and more[0].verb is Verb.EQUIP and more[0].holder and not more[0].by:
        cards = action.cards and action.cards.but(traits=tuple(set(action.cards.traits) - {_EQUIP}))
        action = action.but(cards=cards, holder=more[0].holder)
    elif not action.is_of_this:
        return effect
    elif action.verb is Verb.USE and all(each.is_of_this and each.verb in _SPENDING for each in more):
        action = action.but(to=tuple(place for each in more for place in each.destination))
    elif action.verb is more[0].verb is Verb.SEND and more[0].cards and _EQUIPPED in more[0].cards.traits:
        action = action.but(by=more[0].cards)
    else:
        return effect
    others = tuple(each for each in effect.conditions if each not in events)
    return effect.but(conditions=(events[0].but(actions=(action,)), *others))


def _choosing_on_resolution(effect: Effect) -> Effect:
    """In "detach 2 to 4 materials, then activate the appropriate effect", the cost tells which."""
    last = effect.cost[-1] if len(effect.cost) == 2 else None
    is_labelled = bool(effect.bullets) and all(bullet.label for bullet in effect.bullets)
    if not (isinstance(last, Action) and last.verb in (Verb.ACTIVATE, Verb.APPLY) and is_labelled):
        return effect
    paid = text.Outcome(verb=effect.cost[0].verb if isinstance(effect.cost[0], Action) else None)
    applying = last.but(verb=Verb.APPLY, joiner=None, based_on=last.based_on or paid)
    return effect.but(cost=effect.cost[:1], steps=(applying, *effect.steps))


def _with_method(steps: Sequence[text.Step]) -> Sequence[text.Step]:
    """ "This is treated as an Xyz Summon" may come some clauses after its summon."""
    asides: list[text.Change | Action] = [
        each
        for each in steps
        if isinstance(each, text.Change) and each.methods and not each.becoming and not each.stats
    ]
    asides += [
        each for each in steps if isinstance(each, Action) and each.verb is Verb.ATTACH and each.methods
    ]
    summons = [each for each in steps if isinstance(each, Action) and each.methods == (Method.SPECIAL,)]
    if len(asides) != 1 or len(summons) != 1:
        return steps
    summon = summons[0].but(methods=(Method.SPECIAL, *asides[0].methods))
    kept = (each for each in steps if each is not asides[0] or isinstance(each, Action))
    return [summon if each is summons[0] else each for each in kept]


def _with_their_pick(steps: Sequence[text.Step]) -> Sequence[text.Step]:
    """In "your opponent picks 1 for you to add", what is added is that one."""
    chosen = Cards(which=Which.THAT, traits=(text.Underwent(actions=(Action(verb=Verb.CHOOSE),)),))

    def follows_pick(before: text.Step) -> bool:
        return isinstance(before, Action) and before.verb is Verb.CHOOSE and before.player == "opponent"

    pairs = pairwise(steps)
    return [
        *steps[:1],
        *(
            step.but(cards=chosen)
            if follows_pick(before) and step.cards and step.cards.which is Which.IT
            else step
            for before, step in pairs
        ),
    ]


def _with_banishing(steps: Sequence[text.Step]) -> Sequence[text.Step]:
    """ "Tribute monsters, and/or banish monsters from your GY, whose total Levels equal its Level"."""
    summon, banish = steps[:2] if len(steps) > 1 else (None, None)
    if not (isinstance(summon, Action) and summon.methods == (Method.RITUAL,) and len(summon.paying) == 1):
        return steps
    if not (isinstance(banish, Action) and banish.verb is Verb.BANISH and banish.joiner is Joiner.OR):
        return steps
    return [summon.but(paying=(*summon.paying, banish.but(joiner=None))), *steps[2:]]


def _without_preamble(effect: Effect) -> Effect:
    """That a card can be used to Ritual Summon says nothing that the rest does not."""
    rituals = [
        each for step in effect.steps for each in step.find(Action) if each.methods == (Method.RITUAL,)
    ]
    if (
        len(rituals) < 2
        or not any(each is rituals[0] for each in effect.steps[0].find(Action))
        or rituals[0].paying
    ):
        return effect
    first, *rest = effect.steps[1:]
    cost = tuple(each for each in effect.cost if not isinstance(each, text.Permit))
    return effect.but(cost=cost, steps=(first.but(joiner=None), *rest))


def _with_materials(steps: Sequence[text.Step]) -> tuple[text.Step, ...]:
    """What the clauses beside a summon say of its materials."""
    for at, step in enumerate(steps):
        if not isinstance(step, Action) or step.verb is not Verb.SUMMON or not step.cards:
            continue
        before = [each for each in steps[:at] if isinstance(each, Action) and each.verb in _SPENDING]
        levels = [
            each
            for each in step.cards.traits
            if isinstance(each, text.Measures) and isinstance(each.amount, text.Figure)
        ]
        is_one = step.cards.count is not None and step.cards.count.most == 1
        if (
            step.methods == (Method.RITUAL,)
            and not step.paying
            and len(before) == at > 0
            and levels
            and is_one
        ):
            total = levels[0].but(total=True)
            paying = [
                each.but(cards=each.cards.but(traits=(*each.cards.traits, total)), joiner=None)
                for each in before
                if each.cards
            ]
            cards = step.cards.but(traits=tuple(each for each in step.cards.traits if each not in levels))
            return (step.but(cards=cards, paying=tuple(paying), joiner=None), *steps[at + 1 :])
        after = steps[at + 1] if at + 1 < len(steps) else None
        if (
            step.using
            and isinstance(after, text.Lock)
            and after.actions[0].verb is Verb.USE
            and not after.period
        ):
            barred = after.actions[0].cards
            if barred and not barred.which and not barred.parts:
                where = (text.At(places=barred.places),) * bool(barred.places)
                using = step.using.but(traits=(*step.using.traits, text.Not(traits=barred.traits + where)))
                return (*steps[:at], step.but(using=using), *steps[at + 2 :])
    return tuple(steps)
