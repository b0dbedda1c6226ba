"""A run of clauses, with the words that join them."""

from collections.abc import Sequence
from dataclasses import replace

from deckcheck.cardtext import pieces as text
from deckcheck.cardtext.pieces import Action, Aspect, Joiner, Shift, Verb, Which
from deckcheck.duel.compiler import actions, changes, lasting
from deckcheck.duel.compiler.cards import Scope
from deckcheck.duel.compiler.conditions import lead, required
from deckcheck.duel.compiler.idle import is_idle_step
from deckcheck.duel.compiler.places import THIS_TURN, until
from deckcheck.duel.compiler.rewording import Left, labelled
from deckcheck.duel.compiler.strictness import UnreadError, known, only, require
from deckcheck.duel.state import conditions, traits
from deckcheck.duel.state.effects import Joint, Referent, Step
from deckcheck.duel.state.lasting import (
    CountsAs,
    ExtraMaterial,
    ExtraNormalSummon,
    Lasting,
    MayActivate,
    Redirect,
    Until,
    Whenever,
)
from deckcheck.duel.state.limits import Limit, Once
from deckcheck.duel.steps import choosing, summoning
from deckcheck.duel.terms import Place

_JOINTS = {
    None: Joint.THEN,
    Joiner.THEN: Joint.THEN,
    Joiner.TO: Joint.THEN,
    Joiner.IF_YOU_DO: Joint.IF_YOU_DO,
    Joiner.AND: Joint.IF_YOU_DO,
    Joiner.BUT: Joint.IF_YOU_DO,
    Joiner.ALSO: Joint.ALSO,
    Joiner.AFTER_THAT: Joint.AFTER_THAT,
    Joiner.OTHERWISE: Joint.OTHERWISE,
    Joiner.OR: Joint.THEN,
}
_DEPENDENT = (Joiner.THEN, Joiner.IF_YOU_DO, Joiner.AND, Joiner.BUT, Joiner.OTHERWISE, Joiner.OR, Joiner.TO)
_SAID_ELSEWHERE = (text.Limit, text.Reminder, text.Quickens, text.Requires)
_SUMMONS = (summoning.SpecialSummon, summoning.SummonWith)
_SCALES = {Shift.HALVE: 1 / 2, Shift.DOUBLE: 2}


def sequence(scope: Scope, said: Sequence[text.Step]) -> list[Step]:
    left = [each for each in said if not isinstance(each, _SAID_ELSEWHERE)]
    steps: list[Step] = []
    while left:
        size, left[0] = 1, _as_outcome(scope, left[0])
        if steps and _amend(scope, steps, left[0]):
            del left[0]
            continue
        if _is_delayed(scope, left[0]) and not _is_on_leaving(left[0]):
            while size < len(left) and left[size].joiner in _DEPENDENT and not left[size].is_delayed:
                size += 1
        else:
            while size < len(left) and _is_alternative(left[size]):
                size += 1
        group, left = left[:size], left[size:]
        made = _group(scope, group)
        # A proviso binds whatever was done, and "and" does not make a lock wait on what came before.
        joint = _JOINTS[group[0].joiner]
        is_sure = not (steps and steps[-1].only_if and group[0].joiner is Joiner.AND)
        if isinstance(made[0], Lasting) and group[0].joiner in (Joiner.AND, Joiner.BUT) and is_sure:
            joint = Joint.ALSO if made[0].cards.referent not in ("", Referent.SELF) else joint
        steps += [replace(made[0], joined=joint), *made[1:]]
    return steps


def _amend(scope: Scope, steps: list[Step], said: text.Step) -> bool:
    """Whether the clause only says more about the summon before it, which is then changed to suit."""
    at = max((at for at, each in enumerate(steps) if isinstance(each, _SUMMONS)), default=None)
    if at is None or is_idle_step(said):
        return False
    summon = steps[at]
    if (
        isinstance(said, Action)
        and isinstance(summon, summoning.SummonWith)
        and changes.is_of_materials(said)
    ):
        events = [each for each in said.when if isinstance(each, text.Happens)]
        if said.period or any(each.actions[0].period for each in events):
            return False
        require(not summon.extra and said.optional and len(events) < 2, "more materials")
        require(all(each.would and each.actions[0].verb is Verb.SUMMON for each in events), "more materials")
        scope.making = (
            frozenset({summon.method}),
            scope.maybe(events[0].actions[0].cards) if events else None,
            None,
        )
        extra = changes.extra_material(
            scope, said.but(joiner=None, when=(), optional=False, period=THIS_TURN)
        )
        assert isinstance(extra, ExtraMaterial)
        only_if = required(scope, [each for each in said.when if each not in events])
        steps[at], scope.making = replace(summon, extra=replace(extra, only_if=only_if)), None
        return True
    if isinstance(said, text.Only) and said.actions[0].by == text.Cards(
        which=Which.THIS, aspect=Aspect.EFFECT
    ):
        require(said.actions[0].verb is Verb.SUMMON and not summon.cards.referent, "only, with this effect")
        allowed = scope.selector(known(said.actions[0].cards, "only"))
        is_free = traits.Provided((conditions.Unless(required(scope, said.when)),))
        either = traits.AnyOf(((is_free,), allowed.traits))
        steps[at] = replace(summon, cards=replace(summon.cards, traits=(*summon.cards.traits, either)))
        return True
    return False


def _is_on_leaving(step: text.Step) -> bool:
    """ "But banish it when it leaves the field"."""
    events = [each.actions[0].verb for each in step.when if isinstance(each, text.Happens)]
    return events == [Verb.LEAVE] and isinstance(step, Action) and step.verb in (Verb.BANISH, Verb.PLACE)


def _is_alternative(step: text.Step) -> bool:
    return step.joiner is Joiner.OR or (
        step.instead and bool(step.when) and not step.period and step.joiner is not Joiner.AND
    )


def _as_outcome(scope: Scope, step: text.Step) -> text.Step:
    """In "banish them, and if you banish any", nothing is waited for."""
    done = {each.verb for each in scope.named}

    def is_past(each: text.Condition) -> bool:
        action = each.actions[0] if isinstance(each, text.Happens) and each.cue is text.Cue.IF else None
        return bool(
            action and action.verb in done and action.player == "you" and not (step.period or action.period)
        )

    return step.but(
        when=tuple(
            text.Happened(actions=each.actions) if isinstance(each, text.Happens) and is_past(each) else each
            for each in step.when
            if not (isinstance(each, text.Happens) and each.actions[0].verb is Verb.CHOOSE in done)
        )
    )


def _is_delayed(scope: Scope, step: text.Step) -> bool:
    own = [each for each in step.when if isinstance(each, text.Happens | text.Happened)]
    is_now = any(
        each.actions[0].verb in (Verb.ACTIVATE, Verb.RESOLVE) and _is_this(each.actions[0]) for each in own
    )
    is_lock = isinstance(step, text.Modal | text.Change) and not any(
        isinstance(each, text.Happens) for each in own
    )
    is_now = is_now or (
        isinstance(step, Action) and text.Manner.ADDITIONAL in step.manners and bool(step.period)
    )
    return step.is_delayed and not is_now and not is_lock and not scope.is_continuous


def _is_this(action: Action) -> bool:
    return action.cards is not None and action.cards.which is Which.THIS


def _group(scope: Scope, group: Sequence[text.Step]) -> list[Step]:
    try:
        first, events = group[0], [each for each in group[0].when if isinstance(each, text.Happens)]
        if isinstance(first, text.Lock) and events and events[0].cue is text.Cue.FIRST_TIME:
            return [lasting.sparing(scope, first, events[0])]
        if _is_delayed(scope, group[0]):
            return [_delayed(scope, group)]
        return _one(scope, group[0]) if len(group) == 1 else [_alternatives(scope, group)]
    except UnreadError:
        if not is_idle_step(group[0]) or (len(group) > 1 and not _is_delayed(scope, group[0])):
            raise
    scope.skipped += [each.span for each in group]
    if group[0].cards and not group[0].cards.which:
        scope.keep(group[0].cards, None)
    return [
        choosing.Impossible(
            optional=group[0].optional or not isinstance(group[0], Action) or bool(group[0].when)
        )
    ]


def _one(scope: Scope, said: text.Step) -> list[Step]:
    is_granted = isinstance(said, Action) and text.Manner.ADDITIONAL in said.manners
    if is_granted:
        said = said.but(when=tuple(each for each in said.when if not isinstance(each, text.During)))
    only_if = required(scope, said.when)
    subjects = [
        each.cards for each in said.when if isinstance(each, text.Fits) and each.cards.which is Which.THIS
    ]
    if subjects and said.cards and said.cards.which is Which.IT and not scope.is_continuous:
        said = said.but(cards=said.cards.but(antecedent=subjects[0]))
    is_added = said.instead and isinstance(said, text.Change) and said.shift is Shift.BECOME
    first, *rest = _plain(
        scope, said.but(joiner=None, when=(), optional=False, instead=said.instead and not is_added)
    )
    if isinstance(first, MayActivate) and first.describes:
        return [replace(first, lasts_while=only_if)]
    is_standing = (
        isinstance(first, Lasting) and not scope.is_continuous and (not said.period or "while" in scope.words)
    )
    if (
        is_standing
        and any(isinstance(each, text.Fits | text.Exists | text.Either) for each in said.when)
        and isinstance(said, text.Lock)
    ):
        return [replace(each, lasts_while=only_if) for each in (first, *rest)]  # type: ignore[call-arg]
    rest = [replace(each, only_if=only_if) if each.joined is Joint.ALSO else each for each in rest]
    is_optional = first.optional or (said.optional and not scope.is_continuous and not _is_a_leave(first))
    return [replace(first, optional=is_optional, only_if=only_if + first.only_if), *rest]


def _is_a_leave(step: Step) -> bool:
    """Its "you can" is said of what its player may do later."""
    return isinstance(step, CountsAs | ExtraNormalSummon | MayActivate)


def _plain(scope: Scope, said: text.Step) -> list[Step]:
    match said:
        case Left():
            return [choosing.ByHand(is_avoidable=True)]
        case Action(verb=Verb.APPLY, cards=text.Cards(aspect=Aspect.ACTIVATION) as cards):
            return [choosing.Borrow(scope.picked(cards.but(aspect=Aspect.CARD), Verb.APPLY))]
        case Action(verb=Verb.APPLY):
            return _applied(scope, said)
        case Action():
            return actions.steps_of(scope, said)
        case text.Change():
            return changes.changes(scope, said)
        case text.Lock():
            return known(lasting.locks(scope, said, until(said.period)) or None, "lock")
        case text.Must(actions=[Action(verb=Verb.ATTACK) as attack]):
            return [lasting.must_attack(scope, attack, until(said.period))]
        case text.Only():
            return lasting.only_so(scope, said)
        case text.Permit():
            return [replace(each, joined=Joint.ALSO) for each in lasting.permits(scope, said)]
        case text.Unaffected():
            return [lasting.unaffected(scope, said)]
        case text.DamageChange(damage=damage, shift=shift, period=period, once=once):
            times = 0 if said.amount == 0 else known(_SCALES.get(shift), "damage")
            scaled = lasting.scaled_damage(scope, damage.but(period=None), times, period or damage.period)
            return [replace(scaled, once=once)]
    verbs = [action.verb for action in said.actions[:1]] if isinstance(said, text.Modal) else []
    raise UnreadError("step", type(said).__name__, *verbs)


def _alternatives(scope: Scope, group: Sequence[text.Step]) -> Step:
    """Whichever is taken, later steps call its cards by one name."""
    options: list[tuple[Step, ...]] = []
    before, name, bullets = list(scope.named), "", scope.bullets
    named = []
    for said in group:
        cards = said.cards
        if (
            options
            and cards
            and cards.antecedent
            and cards.antecedent == group[0].cards
            and not cards.antecedent.which
        ):
            said = said.but(cards=cards.antecedent)
        elif not options and cards and not (cards.places or cards.which or cards.parts) and group[-1].cards:
            is_shared = isinstance(said, Action) and said.verb is Verb.SUMMON and said.methods == ("special",)
            said = said.but(cards=cards.but(places=group[-1].cards.places)) if is_shared else said
        elif options and cards and not cards.places and not cards.which and group[0].cards:
            said = said.but(cards=cards.but(places=group[0].cards.places if said.instead else ()))
        scope.named, scope.alias, scope.bullets = list(before), name, bullets
        try:
            steps = _one(scope, said.but(optional=False, instead=False))
        except UnreadError:
            if not is_idle_step(said):
                raise
            scope.skipped.append(said.span)
            steps = [choosing.Impossible()]
        named += scope.named[len(before) :]
        name = name or next((each.name for each in named if each.name.startswith("cards")), "")
        if said.when and not said.optional and options:
            unless = conditions.Unless(steps[0].only_if or required(scope, said.when))
            options = [(replace(first, only_if=(*first.only_if, unless)), *rest) for first, *rest in options]
        options.append(tuple(steps))
    scope.named, scope.alias = before + named, ""
    is_theirs = any(getattr(said, "player", None) in ("opponent", "they") for said in group)
    require(not is_theirs, "they choose")
    return choosing.OneOf(options=tuple(options), optional=group[0].optional)


def _delayed(scope: Scope, group: Sequence[text.Step]) -> Step:
    first = group[0]
    waits = [each for each in first.when if isinstance(each, text.During | text.Happens)]
    others = tuple(each for each in first.when if not any(each is wait for wait in waits))
    wait = waits[0]
    leaves = isinstance(wait, text.Happens) and wait.actions[0].verb is Verb.LEAVE and len(group) == 1
    others = tuple(each for each in others if not isinstance(each, text.EvenIf))
    if _is_on_leaving(first) and isinstance(first, Action) and not others:
        require(first.verb is Verb.BANISH or [each.spot for each in first.to] == ["bottom"], "placed where")
        cards = scope.selector(known(first.cards, "leaves").but(places=()))
        require(cards.referent != scope.equipped, "which one leaves")
        to = Place.BANISHED if first.verb is Verb.BANISH else Place.DECK
        return Redirect(cards, until=Until.LEAVES_FIELD, on_leaving=True, to=to)
    if changes.is_of_materials(first) and isinstance(wait, text.Happens):
        return _for_a_later_summon(scope, first.but(when=others), wait)
    if isinstance(wait, text.During) and len(waits) == 1:
        return actions.delayed(
            wait, tuple(sequence(scope, [first.but(when=others, joiner=None), *group[1:]]))
        )
    event, scope.event = scope.event, None
    this_turn = (
        [action.period for action in wait.actions if action.period] if isinstance(wait, text.Happens) else []
    )
    if isinstance(wait, text.Happens):
        waits[0] = wait.but(actions=tuple(action.but(period=None) for action in wait.actions))
    found = lead(scope, waits, waits=True)
    is_own_leaving = leaves and all(each.card and each.card.referent == Referent.SELF for each in found.when)
    period = first.period or next(iter(this_turn), None)
    require(period or is_own_leaving, "whenever")
    steps = sequence(scope, [first.but(when=others, joiner=None, period=None), *group[1:]])
    scope.event = event
    when = tuple(replace(each, only_if=each.only_if + found.conditions) for each in found.when)
    return Whenever(when=when, steps=tuple(steps), until=until(period), once=not period)


def _for_a_later_summon(scope: Scope, said: text.Step, event: text.Happens) -> Step:
    """ "Once, if you Fusion Summon this turn, you can also banish monsters from your GY as material"."""
    action = event.actions[0]
    note_making(scope, event.but(actions=(action.but(period=None),)))
    others = tuple(each for each in said.when if not isinstance(each, text.Often))
    step = _one(scope, said.but(when=others, optional=False, period=said.period or action.period))[0]
    if others == said.when or not isinstance(step, ExtraMaterial | CountsAs):
        return step
    return replace(step, limit=Limit(Once.PER_TURN, "materials"))


def note_making(scope: Scope, event: text.Happens) -> None:
    """ "If you Link Summon using this card", or "if this card would be used as material"."""
    action = event.actions[0]
    only(action, "verb", "cards", "using", "methods", "player", "manners", "holder", "by")
    monster, material = (
        (action.cards, action.using) if action.verb is Verb.SUMMON else (action.holder, action.cards)
    )
    scope.making = (
        frozenset(action.methods),
        scope.maybe(monster),
        scope.maybe(material),
    )


def _pinned(scope: Scope, basis: text.Amount | None) -> text.Amount | None:
    """In "based on its Attribute", "it" is none of the cards that the bullets go on to name."""
    if not (isinstance(basis, text.Figure) and basis.cards and basis.cards.which in (Which.IT, Which.THAT)):
        return basis
    meant = [each.cards for each in scope.named if each.name == scope.referent(basis.cards)]
    return basis.but(cards=text.Cards(which=Which.IT, antecedent=meant[0])) if meant else basis


def _applied(scope: Scope, action: Action) -> list[Step]:
    """ "Apply 1 of these effects", or all of them."""
    only(action, "verb", "cards", "manners", "period", "based_on")
    cards, bullets, scope.bullets = known(action.cards, "apply"), scope.bullets, ()
    require(cards.which in (Which.LISTED, Which.THIS) and bullets, "apply")
    basis = _pinned(scope, action.based_on)
    options = [_bullet(scope, bullet, action.period, labelled(bullet, bullets, basis)) for bullet in bullets]
    if len(options) == 1:
        return options[0]
    is_chosen = not all(bullet.label for bullet in bullets)
    if cards.count and cards.count.most == 1 and is_chosen:
        return [choosing.OneOf(options=tuple(map(tuple, options)))]
    is_free = cards.count is not None and not cards.count.every and (is_chosen or "any of" in scope.words)
    return [
        each
        for first, *rest in options
        for each in (replace(first, joined=Joint.AFTER_THAT, optional=first.optional or is_free), *rest)
    ]


def _bullet(
    scope: Scope, bullet: text.Bullet, period: text.Period | None, label: tuple[text.Condition, ...]
) -> list[Step]:
    steps: list[Step] = []
    for effect in bullet.effects:
        is_limited = any(limit.name or limit.often.per for limit in effect.limits)
        require(
            not (effect.cost or effect.targets or effect.bullets or is_limited) and effect.steps, "bullet"
        )
        first, *rest = effect.steps
        is_waiting = any(isinstance(each, text.Happens) for each in effect.conditions)
        lasts = period if is_waiting or not isinstance(first, Action) else None
        first = first.but(
            when=label + effect.conditions + first.when,
            joiner=Joiner.ALSO if steps else None,
            period=first.period or lasts,
        )
        steps += sequence(scope, [first.but(optional=effect.optional or first.optional), *rest])
    require(steps, "bullet")
    return steps
