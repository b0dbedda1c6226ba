"""Triggers and conditions."""

from functools import partial
from typing import Any

from deckcheck.cardtext.grammar.actions import acting, with_subject
from deckcheck.cardtext.grammar.building import NONE, THIS
from deckcheck.cardtext.grammar.cards import qualified
from deckcheck.cardtext.parsing.notation import Rules
from deckcheck.cardtext.pieces import (
    Able,
    Action,
    At,
    Cards,
    Compare,
    Compares,
    Condition,
    Cue,
    During,
    Either,
    EvenIf,
    Exists,
    Fits,
    Happened,
    Happens,
    InDamageStep,
    Number,
    Phase,
    Place,
    Player,
    QuickEffect,
    Related,
    Relation,
    Trait,
    Unless,
    Verb,
    Which,
    Zone,
)


def _event(
    kind: type[Happens | Happened], *, actions: tuple[Action, ...], would: bool = False, **subject: Any
) -> Condition | None:
    done = with_subject(actions, **subject)
    if not done:
        return None
    return Happens(actions=done, would=True) if would else kind(actions=done)


def _unless(condition: Condition | None) -> Condition | None:
    return condition and Unless(conditions=(condition,))


def _past(**fields: Any) -> tuple[Action, ...] | None:
    action = acting(**fields)
    return action and (action,)


def controls(*, player: Player, cards: Cards, only: bool = False) -> Condition | None:
    owned = _owned(cards, player)
    return owned and Exists(cards=owned, only=only)


def _owned(cards: Cards, player: Player) -> Cards | None:
    if cards.all_of or cards.one_of:
        parts = [_owned(part, player) for part in cards.all_of or cards.one_of]
        return None if None in parts else cards.but(**{"all_of" if cards.all_of else "one_of": tuple(parts)})
    places = cards.places or (Place(zone=Zone.FIELD),)
    unowned = (None, Player.THEY)
    return cards.but(
        places=tuple(each.but(whose=player) if each.whose in unowned else each for each in places)
    )


def _only_controls(*, player: Player, cards: Cards) -> Condition | None:
    other = Player.YOU if player is Player.OPPONENT else Player.OPPONENT
    has, lacks = controls(player=player, cards=cards), controls(player=other, cards=cards.but(count=NONE))
    return has and lacks and Either(options=((has, lacks),))


def _outnumbers(*, player: Player, compare: Compare, cards: Cards, other: Player) -> Condition | None:
    mine = _owned(cards, player)
    theirs = _owned(cards.but(places=tuple(place.but(whose=other) for place in cards.places)), other)
    return (
        mine and theirs and Compares(amount=Number(cards=mine), compare=compare, other=Number(cards=theirs))
    )


def _fits(*, cards: Cards, traits: tuple[Trait, ...]) -> Condition | None:
    """ "A monster is on the field" asks for one; "this card is on the field" asks about one."""
    if len(traits) == 1 and isinstance(traits[0], At) and not cards.which:
        placed = qualified(cards, traits[0].places)
        return placed and Exists(cards=placed)
    return Fits(cards=cards, traits=traits)


def _cued(*, cue: Cue, facts: tuple[Condition, ...]) -> tuple[Condition, ...]:
    return facts if cue is Cue.IF else tuple(_with_cue(fact, cue) for fact in facts)


def _with_cue(fact: Condition, cue: Cue) -> Condition:
    if isinstance(fact, Either):
        return fact.but(options=tuple(_cued(cue=cue, facts=option) for option in fact.options))
    return fact.but(cue=cue) if isinstance(fact, Happens) else fact


def _options(*, options: tuple[list[Condition], ...]) -> tuple[Condition, ...]:
    return tuple(options[0]) if len(options) == 1 else (Either(options=tuple(map(tuple, options))),)


def _all(*, conditions: tuple[Condition, ...]) -> list[Condition]:
    """A list, so that it stays one item among the alternatives."""
    return list(conditions)


_HAPPENS, _HAPPENED = partial(_event, Happens), partial(_event, Happened)

RULES: Rules = {
    "did": {
        "{...participle} [{cards:subject}] {...detail}*": _past,
        "took {...damage} {...detail}*": partial(_past, verb=Verb.DAMAGE),
    },
    "event": {
        "({player}|{by:subject}) [successfully] {actions:deeds}": _HAPPENS,
        "{cards:subject} is {actions:happenings}": _HAPPENS,
        "{cards:subject} is {+actions:happenings} [,] or {+actions:deed}": _HAPPENS,
        "({player}|{by:subject}) would {actions:deeds}": partial(_HAPPENS, would=True),
        "{cards:subject} would be {actions:happenings}": partial(_HAPPENS, would=True),
        "{cards:subject} is activated {+late:trait} [[,] or {+late:trait}]": lambda cards, late: _HAPPENS(
            actions=(Action(verb=Verb.ACTIVATE),), cards=qualified(cards, late)
        ),
        "a attack is declared involving {cards}": lambda cards: Happens(
            actions=(Action(verb=Verb.ATTACK, holder=cards),)
        ),
        "({player}|{by:subject}) [have|had] {+actions:did} (or {+actions:did})*": _HAPPENED,
        "{cards:subject} (was|have been) {actions:happenings} [< and was not negated >]": _HAPPENED,
        "{cards:subject} attacked or was attacked": lambda cards: Happened(
            actions=(Action(verb=Verb.BATTLE, by=cards),)
        ),
        "{actions:happenings}": partial(_HAPPENED, cards=THIS),
    },
    "fact": {
        "{player} (control|controlled|have|had) {cards}": controls,
        "{player} (control|have) only {cards}": partial(controls, only=True),
        "{player} (do|did) not (control|have) {cards}": lambda **fields: _unless(controls(**fields)),
        "only {player} control {cards}": _only_controls,
        "{player} (control|have) {compare:comparative} [total] {cards:mention} than {other:player} [do]": (
            _outnumbers
        ),
        "there (is|was) {cards}": Exists,
        "{cards:subject} (is|was) [still|already|currently] {traits:being} [at resolution]": _fits,
        "is {traits:being} at resolution": partial(Fits, cards=THIS),
        "{cards:subject} have {other:mention} as [a] [xyz] material": lambda cards, other: Fits(
            cards=cards, traits=(Related(relation=Relation.HOLDS, other=other),)
        ),
        "this is the only {cards:mention}": lambda cards: Exists(
            cards=cards.but(which=Which.THIS), only=True
        ),
        "{cards:subject} (is|was) {+traits:trait}": Fits,
        "{cards:subject} (have|had) {traits:features}": Fits,
        "{cards:subject} remain {traits:being}": Fits,
        "{cards:subject} points to {other:mention}": lambda cards, other: Fits(
            cards=cards, traits=(Related(relation=Relation.POINTS_TO, other=other),)
        ),
        "the only {cards:mention} is {traits:being}": lambda cards, traits: Exists(
            cards=cards.but(traits=cards.traits + traits), only=True
        ),
        "{of:amount} {...comparison}": lambda of, amount, compare=Compare.EQUAL: Compares(
            amount=of, compare=compare, other=amount
        ),
        "{event}": ...,
        "({player}|{by:subject}) (do|did) not {actions:deeds}": lambda **fields: _unless(_HAPPENED(**fields)),
        "({player}|{by:subject}) have not {actions:did}": lambda **fields: _unless(_HAPPENED(**fields)),
        "{cards:subject} (was not|have not been) {actions:happenings}": lambda **fields: _unless(
            _HAPPENED(**fields)
        ),
        "you can {actions:deeds}": Able,
        "it is {time}": ...,
        "{cards:subject} (attack|battle) or is attacked": lambda cards: Happens(
            actions=(Action(verb=Verb.BATTLE, by=cards),)
        ),
    },
    "cue": {
        "[only] (if|while) | as long as | because": Cue.IF,
        "when": Cue.WHEN,
        "each time|whenever": Cue.EACH_TIME,
        "the (first|next) time": Cue.FIRST_TIME,
        "[immediately] after": Cue.AFTER,
    },
    "facts": {"{+conditions:fact} ([,] (and|but) {+conditions:fact})*": _all},
    "any facts": {"{+options:facts} ([,] or {+options:facts})*": _options},
    "condition": {
        "{cue} {facts:any facts}": _cued,
        "while {traits:being}": partial(Fits, cards=THIS),
        "unless {conditions:any facts}": Unless,
        "except {+conditions:timing}": Unless,
        "{timing}": ...,
        "{often}": ...,
        "< quick effect > | < this is a quick effect >": QuickEffect(),
        "< {condition} >": ...,
        "even during the damage step": InDamageStep(),
        "even if {conditions:any facts}": EvenIf,
        "except the turn {since:event}": lambda since: Unless(
            conditions=(During(phases=(Phase.TURN,), since=since),)
        ),
        "flip ! 1 it this that all": Happens(actions=(Action(verb=Verb.FLIP, cards=THIS),)),
        "after {actions:deeds}": partial(Happens, cue=Cue.AFTER),
        "after this card 's activation": Happened(actions=(Action(verb=Verb.ACTIVATE, cards=THIS),)),
    },
    "all conditions": {"{+conditions:condition} ([,] [and] {+conditions:condition})*": _all},
    "conditions": {"{+options:all conditions} ([,] or {+options:all conditions})*": _options},
}
