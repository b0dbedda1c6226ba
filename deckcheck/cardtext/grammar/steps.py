"""Steps: actions, changes, locks and permissions, with their joiners."""

from functools import partial
from typing import Any

from deckcheck.cardtext.grammar.actions import acting, with_subject
from deckcheck.cardtext.grammar.building import ONE, THIS, extended
from deckcheck.cardtext.grammar.conditions import controls
from deckcheck.cardtext.parsing.notation import Rules
from deckcheck.cardtext.pieces import (
    Action,
    Amount,
    Aspect,
    Cards,
    Change,
    DamageChange,
    Figure,
    Fits,
    Formula,
    Is,
    Joiner,
    Label,
    Lock,
    Manner,
    Method,
    Modal,
    Must,
    Not,
    Only,
    Permit,
    Player,
    Quickens,
    Reminder,
    Requires,
    Shift,
    State,
    Step,
    Unaffected,
    Verb,
    Which,
)

_IMPLIED = Cards(which=Which.IMPLIED)


def _step(
    *, clause: Step, each: Amount | None = None, answering: Cards | None = None, **fields: Any
) -> Step | None:
    if answering:
        if not isinstance(clause, Modal):
            return None
        clause = clause.but(actions=tuple(action.but(answering=answering) for action in clause.actions))
    if each:
        if not isinstance(clause, Action | Change):
            return None
        clause = clause.but(amount=Formula(of=each, times=clause.amount or 1))
    return extended(clause, fields)


def _done(*, action: Action, optional: bool = False, **subject: Any) -> Step | None:
    done = with_subject((action,), **subject)
    return done and (done[0].but(optional=True) if optional else done[0])


def _modal(kind: type[Modal], *, actions: tuple[Action, ...], **subject: Any) -> Step | None:
    done = with_subject(actions, **subject)
    if not done:
        return None
    period = done[-1].period
    return kind(
        actions=tuple([each.but(period=None) for each in done]) if period else done,
        **{"period": period} if period else {},
    )


def _passive(kind: type[Modal], *, cards: Cards = _IMPLIED, **fields: Any) -> Step | None:
    return _modal(kind, cards=cards, **fields)


def _active(kind: type[Modal], **fields: Any) -> Step | None:
    return _modal(kind, **fields if "player" in fields else {"by": _IMPLIED} | fields)


def _first(*, actions: tuple[Action, ...], **fields: Any) -> Step | None:
    first = tuple(action.but(manners=(*action.manners, Manner.FIRST)) for action in actions)
    return _passive(Must, actions=first, **fields)


def _only_summoned(*, cards: Cards = _IMPLIED, **fields: Any) -> Step | None:
    summon = (
        acting(verb=Verb.SUMMON, methods=(Method.SPECIAL,), **fields) if "methods" not in fields else None
    )
    return summon and _passive(Only, actions=(summon,), cards=cards)


def _change(*, figure: Figure | None = None, each: Amount | None = None, **fields: Any) -> Step | None:
    if figure:
        fields |= vars(figure)
    if fields.get("cards", _IMPLIED).aspect is not Aspect.CARD:
        return None
    if each:
        fields["amount"] = Formula(of=each, times=fields.get("amount", 1))
    return Change(**{"cards": _IMPLIED} | fields)


def _shift(shift: Shift, **fields: Any) -> "partial[Step | None]":
    return partial(_change, shift=shift, **fields)


def _no_damage(*, player: Player, **fields: Any) -> Step | None:
    damage = acting(verb=Verb.DAMAGE, **fields)
    return damage and _modal(Lock, actions=(damage,), player=player)


def _damage_change(*, shift: Shift, amount: int | None = None, damage: Action) -> Step:
    return DamageChange(damage=damage, shift=shift, amount=amount)


_SUBJECT = "[{player}|{by:subject}]"
_BY = "({amount} {...values}|{...values} [,] equal to {amount}) [[,] {each}]"
_VALUE = "([equal to|the same as] {amount} [{each}]|{+becoming:being})"

RULES: Rules = {
    "joiner": {
        "[,] [and] then [,] | for you to": Joiner.THEN,
        "[,] (and|<) if (you|they|it) do [so|that] [,] | (if|when) (you|they|it) do [so|this] ,": Joiner.IF_YOU_DO,
        "[,] and | ,": Joiner.AND,
        "[,] [and] also [,] | in addition [,]": Joiner.ALSO,
        "[,] [also] [,] after that [,]": Joiner.AFTER_THAT,
        "[,] or [else] [,]": Joiner.OR,
        "[,] otherwise [,] | [[,] or [,]] if (you|they) (cannot|do not [have any [in your hand]]) , | if not ,": Joiner.OTHERWISE,
        "[,] (but|however) [,]": Joiner.BUT,
        "[,] to": Joiner.TO,
    },
    "lead": {
        "{+when:conditions} [,]": dict,
        "{period} [,]": dict,
        "{each} ,": dict,
        "immediately after this (effect|card) resolves [,]": {},
        "you can [also]": {"optional": True},
        "you must [also] | you": {},
        "either": {},
        "instead [,]": {"instead": True},
        "in response to {answering:mention} ,": dict,
        "< after applying this effect >": {},
    },
    "tail": {
        "[,] {period}": dict,
        "< {period} >": dict,
        "{+when:condition}": dict,
        ", {+when:condition} ! , you : ; the this it all": dict,
        "[,] instead": {"instead": True},
    },
    "step": {"{...lead}* {clause} {...tail}*": _step},
    "joined step": {
        "{joiner} {clause:step}": _step,
        "< [{joiner}] {clause:step} [.] >": lambda joiner=Joiner.BUT, **fields: _step(
            joiner=joiner, **fields
        ),
    },
    "first step": {"{step}": ..., "{joined step}": ...},
    "preamble": {
        "[then ,] {+when:conditions} [,]": dict,
        "[{+when:conditions} [,]] you can [{+when:condition}]": partial(dict, optional=True),
    },
    "clause": {
        "{limit}": ...,
        "{deed}": ...,
        "{player} [must|then] {action:deed}": _done,
        "{player} (can|may) {action:deed}": partial(_done, optional=True),
        "(make|have) {player} {action:deed}": _done,
        "{by:subject} {action:deed}": _done,
        "[{cards:subject}] is [also] {action:happening}": lambda cards=_IMPLIED, **fields: _done(
            cards=cards, **fields
        ),
        "{cards:subject} is {...participle} , as well as {more:mention}": lambda cards, more, **fields: (
            Action(cards=Cards(all_of=(cards, more)), **fields)
        ),
        f"{_SUBJECT} (cannot|do not) {{actions:deeds}}": partial(_active, Lock),
        "neither player can {actions:deeds}": partial(_modal, Lock, player=Player.BOTH),
        "[{cards:subject}] (cannot be|is not) {actions:happenings}": partial(_passive, Lock),
        "{player} take no {...damage} {...detail}*": _no_damage,
        "neither player take {...damage} {...detail}*": partial(_no_damage, player=Player.BOTH),
        "this card (can be|is) used to {deed}": ...,
        "[{by:subject}] can [also] {actions:deeds}": partial(_active, Permit),
        "[{cards:subject}] can [also|still] be {actions:happenings}": partial(_passive, Permit),
        f"{_SUBJECT} can only {{actions:deeds}}": partial(_active, Only),
        "[{cards:subject}] can only be {actions:happenings}": partial(_passive, Only),
        "{by:subject} must {actions:deeds}": partial(_active, Must),
        "[{cards:subject}] must be [either] {actions:happenings}": partial(_passive, Must),
        "[{cards:subject}] must first be [either] {actions:happenings}": _first,
        "[{cards:subject} is|is] unaffected by {by:cards}": lambda cards=_IMPLIED, **fields: Unaffected(
            cards=cards, **fields
        ),
        "{change}": ...,
        "{cards:subject} have (its|their) effects negated": lambda cards: Action(
            verb=Verb.NEGATE, cards=cards.but(aspect=Aspect.EFFECT)
        ),
        "{damage:damage taken} (is|[will] become) {...scaling}": _damage_change,
        "this is a quick effect": Quickens(),
        "this is treated as a {methods} summon": lambda methods: Change(
            shift=Shift.BECOME, cards=Cards(which=Which.THAT, aspect=Aspect.SUMMON), methods=methods
        ),
        "{reminder}": ...,
        "activate [this card] only | this card can only be activated": Only(
            actions=(Action(verb=Verb.ACTIVATE, cards=THIS),)
        ),
        "(equip only|[you can only] equip this card only|you can only equip this card) to {holder:mention}": lambda holder: (
            Only(actions=(Action(verb=Verb.EQUIP, cards=THIS, holder=holder),))
        ),
        "[{cards:subject}] cannot be special summoned [,] except {...detail} {...detail}*": _only_summoned,
        "a fusion summon of this (card|monster) can only be (done|conducted) with {using:mention}": lambda using: (
            Only(actions=(Action(verb=Verb.SUMMON, methods=(Method.FUSION,), cards=THIS, using=using),))
        ),
        "there can only be {cards}": lambda cards: Only(
            actions=(Action(verb=Verb.CONTROL, player=Player.BOTH, cards=cards),)
        ),
        "neither [monster] can be {actions:happenings}": partial(
            _passive, Lock, cards=Cards(traits=(Is(state=State.BATTLING),))
        ),
        "control of {cards:mention} cannot (switch|change|be changed)": lambda cards: Lock(
            actions=(Action(verb=Verb.SWITCH_CONTROL, cards=cards),)
        ),
        "{cards:subject} can be treated as {amount:number} tributes for {...summon}": lambda **fields: Permit(
            actions=(Action(verb=Verb.TRIBUTE, **fields),)
        ),
        "{+when:requirement} to activate and [to] resolve this effect": Requires,
    },
    "damage taken": {
        "[any|all|the] [next] [{+manners:harm}] damage [{player} (take|would take)|{by:subject} inflict] {...detail}*": partial(
            acting, verb=Verb.DAMAGE
        ),
    },
    "scaling": {
        "halved": {"shift": Shift.HALVE},
        "doubled": {"shift": Shift.DOUBLE},
        "switched": {"shift": Shift.SWITCH},
        "[reduced to] {amount:number}": partial(dict, shift=Shift.BECOME),
    },
    "change": {
        f"[[make|have] {{cards:subject}}] [each|also|will] gain {_BY}": _shift(Shift.GAIN),
        f"[[make|have] {{cards:subject}}] [each|also] lose {_BY}": _shift(Shift.LOSE),
        "increase {figure} by {amount} [{each}]": _shift(Shift.GAIN),
        "(reduce|decrease) {figure} by {amount} [{each}]": _shift(Shift.LOSE),
        "increase or (reduce|decrease) {figure} by {amount}": _shift(Shift.GAIN_OR_LOSE),
        "{figure} is increased by {amount} [{each}]": _shift(Shift.GAIN),
        "{figure} is (reduced|decreased) by {amount} [{each}]": _shift(Shift.LOSE),
        "double {figure}": _shift(Shift.DOUBLE),
        "halve {figure}": _shift(Shift.HALVE),
        "switch {figure}": _shift(Shift.SWITCH),
        "{figure} (is|become) {...scaling}": _change,
        f"{{figure}} [each] (become|is treated as|is) {_VALUE}": _shift(Shift.BECOME),
        f"(make|have) {{figure}} [become] {_VALUE}": _shift(Shift.BECOME),
        f"change {{figure}} to {_VALUE}": _shift(Shift.BECOME),
        f"({{figure}}|{{cards}}) is [also] always treated as {_VALUE}": _shift(Shift.BECOME, always=True),
        "{cards:subject} is not treated as {being}": lambda cards, being: _change(
            cards=cards, shift=Shift.BECOME, becoming=(Not(traits=being),), always=True
        ),
        "[{cards:subject}|make {cards}] (become|is [also] treated as) {+becoming:being} [with (this|these|the following) effects]": _shift(
            Shift.BECOME
        ),
        "[for {...summon} , you can] treat {cards} as {+becoming:being} [for material|for {...summon}]": _shift(
            Shift.BECOME
        ),
    },
    "reminder": {
        "[then] shuffle (your|their|the) deck [afterwards] | the deck is then shuffled": Reminder(),
        "damage calculation is applied normally": Reminder(),
        "do not prevent your opponent from attacking you directly": Reminder(),
        "the other [fusion] material [monster] must be (correct|the correct one)": Reminder(),
        "you do not use {_:name}": lambda _: Reminder(),
        "transfer (its|their) materials to (this card|the summoned monster)": Reminder(),
    },
    "label": {"{preamble}": ..., "{cards:heading}": lambda cards: {"when": (Label(cards=cards),)}},
    "heading": {
        "[{count}] {+traits:quality}* [{+traits:noun}]": Cards,
        "{places}": Cards,
        "{+traits:adjective} and {last:adjective}": lambda traits, last: Cards(
            all_of=(Cards(count=ONE, traits=traits), Cards(count=ONE, traits=(last,)))
        ),
    },
    "requirement": {
        "{cards:subject} must be {traits:being}": Fits,
        "you must control {cards}": partial(controls, player=Player.YOU),
    },
}
