"""A run of clauses, with the words that join them."""

from collections.abc import Sequence
from dataclasses import replace

from deckcheck.cardtext import pieces as text
from deckcheck.cardtext.pieces import Action, Joiner, Shift, Verb, Which
from deckcheck.duel.compiler import actions, lasting
from deckcheck.duel.compiler.cards import Scope
from deckcheck.duel.compiler.conditions import lead, required
from deckcheck.duel.compiler.idle import is_idle_step
from deckcheck.duel.compiler.places import until
from deckcheck.duel.compiler.rewording import labelled
from deckcheck.duel.compiler.strictness import UnreadError, known, only, require
from deckcheck.duel.state import conditions
from deckcheck.duel.state.effects import Joint, Pick, Referent, Selector, Step
from deckcheck.duel.state.lasting import Lasting, Redirect, Until, Whenever
from deckcheck.duel.steps import choosing, moving, summoning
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
_DECKS = frozenset({Place.DECK, Place.EXTRA_DECK})
_SCALES = {Shift.HALVE: 1 / 2, Shift.DOUBLE: 2}


def sequence(scope: Scope, said: Sequence[text.Step]) -> list[Step]:
    left = [each for each in said if not isinstance(each, _SAID_ELSEWHERE)]
    steps: list[Step] = []
    while left:
        size, left[0] = 1, _as_outcome(scope, left[0])
        if _is_delayed(scope, left[0]):
            while size < len(left) and left[size].joiner in _DEPENDENT and not left[size].is_delayed:
                size += 1
        else:
            while size < len(left) and _is_alternative(left[size]):
                size += 1
        group, left = left[:size], left[size:]
        made = _group(scope, group)
        # A proviso binds whatever was done, and "and" does not make a lock wait on what came before.
        joint = _JOINTS[group[0].joiner]
        if isinstance(made[0], Lasting) and group[0].joiner in (Joiner.AND, Joiner.BUT):
            joint = Joint.ALSO if made[0].cards.referent not in ("", Referent.SELF) else joint
        steps += [replace(made[0], joined=joint), *made[1:]]
    return steps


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
    return step.is_delayed and not is_now and not is_lock and not scope.is_continuous


def _is_this(action: Action) -> bool:
    return action.cards is not None and action.cards.which is Which.THIS


def _group(scope: Scope, group: Sequence[text.Step]) -> list[Step]:
    try:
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
    is_optional = first.optional or (said.optional and not scope.is_continuous)
    return [replace(first, optional=is_optional, only_if=only_if + first.only_if), *rest]


def _plain(scope: Scope, said: text.Step) -> list[Step]:
    match said:
        case Action(verb=Verb.APPLY):
            return _applied(scope, said)
        case Action():
            return actions.steps_of(scope, said)
        case text.Change():
            return [lasting.change(scope, said)]
        case text.Lock():
            return known(lasting.locks(scope, said, until(said.period)) or None, "lock")
        case text.Must(actions=[Action(verb=Verb.ATTACK) as attack]):
            return [lasting.must_attack(scope, attack, until(said.period))]
        case text.Only(actions=(Action(verb=Verb.USE, methods=(_, *_), cards=text.Cards() as cards) as use,)):
            require(
                use.player and not (cards.count or cards.places or cards.which or cards.parts), "only use"
            )
            others = text.Cards(traits=(text.Not(traits=cards.traits),))
            return lasting.locks(scope, text.Lock(actions=(use.but(cards=others),)), until(said.period))
        case text.Only(actions=[Action(verb=Verb.ATTACK) as attack]) if said.period:
            return [lasting.one_attacker(attack, until(said.period))]
        case text.Permit():
            return [replace(each, joined=Joint.ALSO) for each in lasting.permits(scope, said)]
        case text.Unaffected():
            return [lasting.unaffected(scope, said)]
        case text.DamageChange(damage=damage, shift=shift, period=period):
            return [lasting.scaled_damage(scope, damage, known(_SCALES.get(shift), "damage"), period)]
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
    if leaves and isinstance(first, Action) and first.verb is Verb.BANISH and not others:
        cards = scope.selector(known(first.cards, "leaves").but(places=()))
        require(cards.referent != scope.equipped, "which one leaves")
        return Redirect(cards, until=Until.LEAVES_FIELD, on_leaving=True)
    if isinstance(first, Action) and first.verb is Verb.USE and isinstance(wait, text.Happens):
        note_making(scope, wait)
        return _one(scope, first.but(when=others, optional=False))[0]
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
    period = known(first.period or next(iter(this_turn), None), "whenever")
    steps = sequence(scope, [first.but(when=others, joiner=None, period=None), *group[1:]])
    scope.event = event
    when = tuple(replace(each, only_if=each.only_if + found.conditions) for each in found.when)
    return Whenever(when=when, steps=tuple(steps), until=until(period))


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


def _applied(scope: Scope, action: Action) -> list[Step]:
    """ "Apply 1 of these effects", or all of them."""
    only(action, "verb", "cards", "manners", "period", "based_on")
    cards, bullets, scope.bullets = known(action.cards, "apply"), scope.bullets, ()
    require(cards.which in (Which.LISTED, Which.THIS) and bullets, "apply")
    options = [
        _bullet(scope, bullet, action.period, labelled(bullet.label, action.based_on)) for bullet in bullets
    ]
    if len(options) == 1:
        return options[0]
    if cards.count and cards.count.most == 1:
        return [choosing.OneOf(options=tuple(map(tuple, options)))]
    is_free = cards.count is not None and not cards.count.every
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


def with_needs(steps: Sequence[Step]) -> tuple[Step, ...]:
    """An effect needs its first step to be possible, and any that those before cannot make so."""
    marked: list[Step] = []
    is_sure = True
    for step in steps:
        is_sure = is_sure or step.joined in (Joint.ALSO, Joint.AFTER_THAT)
        is_sure = is_sure and not (step.optional or step.only_if or step.joined is Joint.OTHERWISE)
        is_first = all(isinstance(each, Lasting) and not each.needed for each in marked)
        is_needed = is_sure and (is_first or (step.joined is not Joint.ALSO and _stands_apart(step, marked)))
        if is_sure and marked and step.joined is not Joint.ALSO:
            marked[-1] = _leading(marked[-1], step)
        marked.append(replace(step, needed=is_needed and (step.picks or not isinstance(step, Lasting))))
    return tuple(marked)


def _stands_apart(step: Step, before: Sequence[Step]) -> bool:
    """What comes before it cannot give it the cards that it needs."""
    groups = step.cards.parts or (step.cards,)
    if type(step) in (summoning.SpecialSummon, summoning.SummonTokens):
        is_moved = any(
            each.moves_cards and each.cards.referent == step.cards.referent != "" for each in before
        )
        if not step.picks or all(
            each.referent == Referent.SELF or "target" in each.referent for each in groups
        ):
            return not is_moved
    if any(isinstance(each, moving.ReturnToDeck) and each.cards.referent != Referent.SELF for each in before):
        return False
    is_fetched = not isinstance(step, summoning.SummonWith) and step.cards.pick is not Pick.ALL
    is_searched = all(not each.referent and _DECKS.issuperset(each.places or [Place.HAND]) for each in groups)
    return isinstance(step, moving.Draw) or (is_fetched and is_searched)


def _leading(step: Step, later: Step) -> Step:
    """Cards are picked so that the next step, which is described by them, can be taken."""
    if isinstance(step, choosing.OneOf) and all(len(option) == 1 for option in step.options):
        return replace(step, options=tuple((_leading(option[0], later),) for option in step.options))
    name = step.cards.named
    if not name or step.cards.pick is not Pick.CHOICE or step.cards.parts or isinstance(later, Lasting):
        return step
    is_meant = any(cards.referent == name for cards in later.find(Selector))
    is_described = name in later.referents and later.cards.referent != name and not later.cards.is_settled
    is_summoned = isinstance(step, summoning.SpecialSummon | summoning.SummonWith)
    if (is_described and not is_summoned) or (is_meant and isinstance(step, moving.Choose | moving.Reveal)):
        return replace(step, leads_to=later)
    return step
