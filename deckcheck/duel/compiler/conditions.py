"""What must be so, and what must happen, before an effect or a step."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from typing import NamedTuple

from deckcheck.cardtext import pieces as text
from deckcheck.cardtext.pieces import Action, Cards, Cue, Edge, Manner, Phase, Player, Verb, Which
from deckcheck.duel.compiler import descriptions, events
from deckcheck.duel.compiler.cards import Scope
from deckcheck.duel.compiler.idle import never_holds
from deckcheck.duel.compiler.places import THIS_TURN, is_this_turn, moments, places_of, side, side_of_place
from deckcheck.duel.compiler.strictness import UnreadError, known, only, require
from deckcheck.duel.state import conditions, groups, traits
from deckcheck.duel.state.effects import SOME, Condition, Range, Selector, When, Who
from deckcheck.duel.terms import FIELD, Timing

_NONE = Range(0, 0)
_MARKS = (text.QuickEffect, text.InDamageStep, text.EvenIf)
_AT_WILL = frozenset({Phase.TURN, Phase.MAIN, Phase.MAIN_1, Phase.MAIN_2})


class Lead(NamedTuple):
    """All that comes before the colon."""

    when: tuple[When, ...]
    conditions: tuple[Condition, ...]
    can_miss: bool


def lead(scope: Scope, said: Sequence[text.Condition], *, waits: bool) -> Lead:
    """For an effect that `waits`, a phase is its event if it has no other."""
    said = [_as_a_state(each, said) for each in said]
    happenings = [
        each for each in said if any(isinstance(one, text.Happens) for one in text.flattened([each]))
    ]
    phases = [each for each in said if _is_phase(each)] if waits and not happenings else []
    require(len(happenings) <= 1, "two events")
    when = [each for event in happenings + phases[:1] for each in _whens(scope, event)]
    others = [each for each in said if not any(each is event for event in happenings + phases[:1])]
    since = [each.since for each in phases[:1] if isinstance(each, text.During) and each.since]
    cues = {each.cue for event in happenings for each in event.find(text.Happens)}
    return Lead(tuple(when), (*required(scope, others), *_this_turn(scope, since)), cues == {Cue.WHEN})


def _as_a_state(condition: text.Condition, said: Sequence[text.Condition]) -> text.Condition:
    """In the Damage Step, "if a monster battles" says what is going on."""
    action = condition.actions[0] if isinstance(condition, text.Happens | text.Happened) else None
    if not action or action.verb is not Verb.BATTLE or action.cards or action.period or not action.by:
        return condition
    phases = {phase for each in said if isinstance(each, text.During) for phase in each.phases}
    if Phase.BATTLE in phases and isinstance(condition, text.Happened):
        return condition.but(actions=(action.but(period=THIS_TURN),))
    if phases.isdisjoint((Phase.DAMAGE_STEP, Phase.DAMAGE_CALCULATION)):
        return condition
    return text.Fits(
        cards=action.by.but(count=text.Count(most=1)), traits=(text.Is(state=text.State.BATTLING),)
    )


def _is_phase(condition: text.Condition) -> bool:
    return all(
        isinstance(each, text.During) and (each.edge or _AT_WILL.isdisjoint(each.phases))
        for each in text.flattened([condition])
    )


def _whens(scope: Scope, event: text.Condition) -> Iterator[When]:
    match event:
        case text.Either(options=options):
            for option in options:
                try:
                    found = lead(scope, option, waits=True)
                except UnreadError:
                    if not any(map(never_holds, option)):
                        raise
                    scope.skipped.append(event.span)
                    continue
                require(found.when, "either event")
                yield from (replace(when, only_if=when.only_if + found.conditions) for when in found.when)
        case text.Happens(actions=actions, cue=cue, would=would):
            require(cue is not Cue.FIRST_TIME, "first time")
            for action in actions:
                yield from events.whens(scope, action, would=would)
        case text.During(whose=whose, nth=nth):
            require(not nth, "a later turn")
            found_moments = moments(event)
            starts = found_moments[:1] if len(event.phases) == 1 else found_moments
            yield from (When(moment, player=side(whose, Who.BOTH)) for moment in starts)


def _this_turn(scope: Scope, since: Sequence[text.Condition]) -> Iterator[Condition]:
    for each in since:
        if not isinstance(each, text.Happens | text.Happened):
            raise UnreadError("since")
        yield from _happened(scope, [action.but(period=THIS_TURN) for action in each.actions])


def required(scope: Scope, said: Sequence[text.Condition]) -> tuple[Condition, ...]:
    return tuple(each for condition in said for each in _condition(scope, condition))


def _condition(scope: Scope, condition: text.Condition) -> Iterator[Condition]:
    match condition:
        case text.During():
            yield from _during(scope, condition)
        case text.Exists(cards=cards, only=is_only):
            yield from _exists(scope, cards, is_only=is_only)
        case text.Fits(cards=cards, traits=described):
            yield from _fits(scope, cards, described)
        case text.Happened(actions=actions):
            yield from _happened(scope, actions)
        case text.Compares(amount=amount, compare=compare, other=other):
            stat = amount.stats[0] if isinstance(amount, text.Figure) and amount.stats else None
            yield conditions.Compares(
                scope.amount(amount), descriptions.comparison(compare), scope.amount(other, stat)
            )
        case text.Either(options=options):
            yield conditions.Either(tuple(required(scope, option) for option in options))
        case text.Unless(conditions=excepted):
            yield conditions.Unless(required(scope, excepted))
        case text.Happens(
            actions=(Action(verb=Verb.RESOLVE | Verb.ACTIVATE, cards=Cards(which=Which.THIS)),)
        ):
            return
        case _:
            require(isinstance(condition, _MARKS), "condition", type(condition).__name__)


def _during(scope: Scope, during: text.During) -> Iterator[Condition]:
    require(not during.nth, "a later turn")
    if during.whose not in (None, Player.EITHER):
        yield conditions.TurnOf(side(during.whose, Who.BOTH))
    if during.phases != (Phase.TURN,) or during.edge:
        yield conditions.During(frozenset(moments(during)))
    if during.edge is Edge.START and during.phases == (Phase.MAIN_1,):
        yield conditions.FirstAction()
    yield from _this_turn(scope, [during.since] if during.since else [])


def _exists(scope: Scope, cards: Cards, *, is_only: bool) -> Iterator[Condition]:
    if cards.all_of or (cards.one_of and not is_only):
        parts = [
            tuple(_exists(scope, part.but(places=part.places or cards.places), is_only=False))
            for part in cards.parts
        ]
        require(not is_only, "only both")
        is_none = any(part.count and part.count.most == 0 for part in cards.parts)
        if cards.all_of or is_none:
            yield from (each for part in parts for each in part)
        else:
            yield conditions.Either(tuple(parts))
        return
    selector = scope.counting(cards)
    require(not selector.at_least and not selector.at_most, "so many")
    count = SOME if selector.count.most == 1 and selector.count.least else selector.count
    alike = [each for each in selector.together if isinstance(each, groups.Alike) and not each.same]
    require(len(alike) == len(selector.together) <= 1, "exist together")
    if alike:
        yield conditions.Compares(
            conditions.NumberOf(selector, alike[0].stat), traits.Compare.AT_LEAST, count.least
        )
    else:
        yield conditions.Exists(replace(selector, count=count))
    if is_only:
        whose = side_of_place(cards.places[0]) if selector.referent and cards.places else selector.whose
        yield _all_fit(Selector(places=selector.places, whose=whose), selector)


def _all_fit(every: Selector, fitting: Selector) -> Condition:
    return conditions.Compares(conditions.NumberOf(every), traits.Compare.EQUAL, conditions.NumberOf(fitting))


def _fits(scope: Scope, cards: Cards, described: Sequence[text.Trait]) -> Iterator[Condition]:
    is_earlier = cards.which is Which.THAT and scope.named and not cards.count and "if that" in scope.words
    selector = scope.counting(cards.but(places=()) if is_earlier else cards)
    own, together = descriptions.traits_of(scope, described)
    require(not together and not selector.parts, "fit together")
    fitting = replace(selector, traits=selector.traits + own, count=SOME)
    if not selector.referent:
        yield conditions.Exists(fitting)
        if cards.count is None or cards.count.every:
            yield _all_fit(selector, fitting)
    elif any(isinstance(each, text.At) for each in described):
        yield conditions.Exists(fitting)
    else:
        yield conditions.Were(fitting)


def _happened(scope: Scope, actions: Sequence[Action]) -> Iterator[Condition]:
    options = [tuple(_one_happened(scope, action)) for action in actions]
    yield from options[0] if len(options) == 1 else (conditions.Either(tuple(options)),)


def _one_happened(scope: Scope, action: Action) -> Iterator[Condition]:
    cards, verb = action.cards, action.verb
    is_this = cards is not None and cards.which is Which.THIS
    earlier = [each for each in scope.named if each.verb is verb]
    if Manner.THIS_WAY in action.manners and is_this and scope.is_procedure:
        return
    if is_this and cards and verb is Verb.ACTIVATE and not action.period:
        only(action, "verb", "cards", "player")
        yield from [conditions.ActivatedFrom(places_of(cards.zones))] * bool(cards.places)
    elif is_this and Manner.BEFORE_ACTIVATION in action.manners:
        yield conditions.ActivatedFrom(FIELD)
    elif earlier and not action.period and not is_this:
        plain = known(cards, "happened").but(which=None, antecedent=None)
        described = scope.selector(plain.but(places=()))
        require(not described.parts and not described.together, "did so")
        require(verb is Verb.SUMMON or not plain.places, "did so, from")
        came = [traits.Summoned(When(Timing.SUMMONED, origins=places_of(plain.zones)))] * bool(plain.places)
        count = described.count if described.count.most != 1 else SOME
        yield conditions.Were(Selector(earlier[-1].name, traits=(*described.traits, *came), count=count))
    elif cards and cards.which and verb is not Verb.ACTIVATE:
        subject = scope.selector(cards.but(places=()))
        options = tuple((each,) for each in descriptions.underwent(scope, action))
        yield conditions.Were(replace(subject, traits=(*subject.traits, traits.AnyOf(options)), count=SOME))
    else:
        yield _this_turns_events(scope, action)


def _this_turns_events(scope: Scope, action: Action) -> Condition:
    require(is_this_turn(action.period), "happened", action.verb)
    count = action.cards.count if action.cards else None
    least, most = (count.least, count.most) if count else (1, None)
    if not isinstance(least, int):
        raise UnreadError("times")
    plain = action.but(period=None, phase=None, cards=action.cards and action.cards.but(count=None))
    when = events.whens(scope, plain, is_named=False)
    if action.phase:
        during = required(scope, [action.phase.but(phases=(Phase.TURN,))])
        when = [replace(each, only_if=during) for each in when]
    return conditions.Happened(tuple(when), _NONE if most == 0 else Range(least))
