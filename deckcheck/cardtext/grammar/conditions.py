"""Triggers and conditions."""

from collections.abc import Callable
from functools import partial
from typing import Any

from deckcheck.cardtext.grammar.actions import with_subject
from deckcheck.cardtext.grammar.building import NONE, THIS, Meaning
from deckcheck.cardtext.grammar.cards import Qualifier, qualified
from deckcheck.cardtext.parsing.notation import Rules
from deckcheck.cardtext.pieces import (
    Able,
    Action,
    Amount,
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
    Formula,
    Happened,
    Happens,
    InDamageStep,
    Number,
    Often,
    Phase,
    Place,
    Player,
    QuickEffect,
    Related,
    Relation,
    Requires,
    Trait,
    Unless,
    Verb,
    Which,
    Zone,
)

Conditions = tuple[Condition, ...]


def _event(
    kind: type[Happens | Happened], *, actions: tuple[Action, ...], would: bool = False, **subject: Any
) -> Condition | None:
    done = with_subject(actions, **subject)
    if not done or done[0].verb is Verb.CONTROL:
        return None
    return Happens(actions=done, would=True) if would else kind(actions=done)


_happens, _happened = partial(_event, Happens), partial(_event, Happened)


def _activated(*, cards: Cards, late: tuple[Qualifier, ...]) -> Condition | None:
    activated = qualified(cards, late)
    return Happens(actions=(Action(verb=Verb.ACTIVATE, cards=activated),)) if activated else None


def _not(meaning: Meaning) -> Meaning:
    def negated(**fields: Any) -> Condition | None:
        condition = meaning(**fields)
        return Unless(conditions=(condition,)) if isinstance(condition, Condition) else None

    return negated


def _controls(*, player: Player, cards: Cards, only: bool = False) -> Condition:
    return Exists(cards=_owned(cards, player), only=only)


def _controls_either(*, player: Player, first: Cards, cards: Cards, only: bool = False) -> Condition:
    return Either(
        options=(
            (_controls(player=player, cards=first),),
            (_controls(player=player, cards=cards, only=only),),
        )
    )


def _sole(*, cards: Cards, traits: tuple[Trait, ...]) -> Conditions:
    is_alone = Compares(amount=Number(cards=cards), compare=Compare.EQUAL, other=1)
    return is_alone, Exists(cards=cards.but(traits=cards.traits + traits))


def _equipped(**cards: Cards) -> Condition:
    return Happens(actions=(Action(verb=Verb.EQUIP).but(**cards),))


def _owned(cards: Cards, player: Player) -> Cards:
    if cards.parts:
        return cards.with_parts([_owned(part, player) for part in cards.parts]) or cards
    places = cards.places or (Place(zone=Zone.FIELD),)
    owned = [place.but(whose=player) if place.whose in (None, Player.THEY) else place for place in places]
    return cards.but(places=tuple(owned))


def _alone_controls(*, player: Player, cards: Cards) -> Conditions:
    other = Player.YOU if player is Player.OPPONENT else Player.OPPONENT
    return _controls(player=player, cards=cards), _controls(player=other, cards=cards.but(count=NONE))


def _outnumbers(*, player: Player, compare: Compare, cards: Cards, other: Player, lead: int = 1) -> Condition:
    theirs = _owned(cards.but(places=tuple(place.but(whose=other) for place in cards.places)), other)
    bar = Number(cards=theirs) if lead == 1 else Formula(of=Number(cards=theirs), plus=lead - 1)
    return Compares(amount=Number(cards=_owned(cards, player)), compare=compare, other=bar)


def _compares(*, of: Amount, amount: Amount, compare: Compare = Compare.EQUAL) -> Condition:
    return Compares(amount=of, compare=compare, other=amount)


def _fits(*, cards: Cards, traits: tuple[Trait, ...]) -> Condition | None:
    """That "a monster is on the field" asks for one; that "this card is on the field" asks about one."""
    if len(traits) == 1 and isinstance(traits[0], At) and not cards.which:
        placed = qualified(cards, traits[0].places)
        return Exists(cards=placed) if placed else None
    return Fits(cards=cards, traits=traits)


def _stands(relation: Relation, *, cards: Cards, other: Cards) -> Condition:
    return Fits(cards=cards, traits=(Related(relation=relation, other=other),))


def _requires(meaning: Callable[..., Condition], **fields: Any) -> Requires:
    return Requires(when=(meaning(**fields),))


def _cued(*, cue: Cue, facts: Conditions) -> Conditions:
    return facts if cue is Cue.IF else tuple([_with_cue(fact, cue) for fact in facts])


def _with_cue(fact: Condition, cue: Cue) -> Condition:
    if isinstance(fact, Either):
        return fact.but(options=tuple(_cued(cue=cue, facts=option) for option in fact.options))
    return fact.but(cue=cue) if isinstance(fact, Happens) else fact


def _option(*, items: Conditions) -> list[Condition]:
    """A list, so that it stays one item among the alternatives."""
    return [*items]


def _options(*, options: tuple[list[Condition], ...]) -> Conditions:
    """What stands at the start of the first alternative, or at the end of the last, may be said of all."""
    if len(options) == 1:
        return tuple(options[0])
    first, *middle, last = options
    before = [each for each in first if isinstance(each, Often)]
    after = [each for each in last[1:] if _is_general(each)]
    kept = (first[len(before) :], *middle, [each for each in last if each not in after])
    return *before, Either(options=tuple(map(tuple, kept))), *after


def _is_general(condition: Condition) -> bool:
    is_location = isinstance(condition, Fits) and condition.cards.which is Which.THIS
    return is_location or isinstance(condition, QuickEffect | Unless | InDamageStep)


_THROUGHOUT = "to activate and [to] resolve this effect"
_ACTOR = "({player}|{by:subject})"
_CARDS = "{cards:subject}"
_BATTLE = (Action(verb=Verb.BATTLE),)

RULES: Rules = {
    "event": {
        f"{_ACTOR} [successfully] {{actions:deeds}}": _happens,
        f"{_CARDS} [,] is {{+actions:happenings}} [[,] or {{+actions:deed}}]": _happens,
        f"{_ACTOR} would {{actions:deeds}} | {_CARDS} would be {{actions:happenings}}": partial(
            _happens, would=True
        ),
        f"{_CARDS} [,] is activated {{+late:trait}}": _activated,
        f"{_CARDS} become equipped to {{holder:mention}}": _equipped,
        "{holder:mention} become equipped with {cards:mention}": _equipped,
        "a attack is declared involving {holder:cards}": partial(
            _happens, actions=(Action(verb=Verb.ATTACK),)
        ),
        "{by:subject} (attack|battle) or is attacked": partial(_happens, actions=_BATTLE),
        f"{_ACTOR} [have|had] {{+actions:did}} (or {{+actions:did}})*": _happened,
        f"{_CARDS} (was|have been) {{actions:happenings}} [< and was not negated >]": _happened,
        "{by:subject} attacked or was attacked": partial(_happened, actions=_BATTLE),
        "{actions:happenings}": partial(_happened, cards=THIS),
    },
    # An event in few words, which leaves the rest of the sentence to its lock.
    "occasion": {
        "{player} {actions:plain deed}": _happens,
        "{cards:mention} (is|was) {+actions:plain happening} ((/|or) {+actions:plain happening})*": _happens,
    },
    "state": {
        "{player} [still] (control|controlled|have|had) {cards}": _controls,
        "{player} (control|have) only {cards}": partial(_controls, only=True),
        "{player} control {first:cards} [,] or control {cards}": _controls_either,
        "{player} control {first:cards} [,] or only {cards}": partial(_controls_either, only=True),
        "{player} (do|did) not (control|have) {cards}": _not(_controls),
        "only {player} control {cards}": _alone_controls,
        "{player} (control|have) {compare:comparative} [total] {cards:mention} "
        "than {other:player} [do]": _outnumbers,
        "{player} control at least {lead:number} more {cards:mention} than {other:player} [do]": partial(
            _outnumbers, compare=Compare.MORE
        ),
        "there (is|was) {cards}": Exists,
        "this is the only {cards:mention}": lambda cards: Exists(
            cards=cards.but(which=Which.THIS), only=True
        ),
        "the only {cards:mention} is {traits:being}": lambda cards, traits: Exists(
            cards=cards.but(traits=cards.traits + traits), only=True
        ),
        "the only {cards:mention} is exactly 1 {traits:description}": _sole,
        f"{_CARDS} (is|was|remain) [still|already|currently] {{traits:being}} [at resolution]": _fits,
        f"{_CARDS} ((is|was) {{+traits:trait}}|(have|had) {{traits:features}})": Fits,
        "is {traits:being} at resolution": partial(Fits, cards=THIS),
        f"{_CARDS} have {{other:mention}} as [a] [xyz] material": partial(_stands, Relation.HOLDS),
        f"{_CARDS} points to {{other:mention}}": partial(_stands, Relation.POINTS_TO),
        "{of:amount} {...comparison}": _compares,
        "it is {time}": ...,
    },
    "fact": {
        "{player} (control|controlled) {cards}": _controls,
        "this card was equipped to {other:mention} by this card 's effect": partial(
            _stands, Relation.EQUIPPED_TO, cards=THIS
        ),
        "have this card {traits:placed}": partial(Fits, cards=THIS),
        "control {cards}": partial(_controls, player=Player.YOU),
        "{event}": ...,
        "{state}": ...,
        f"{_ACTOR} ((do|did) not {{actions:deeds}}|have not {{actions:did}})": _not(_happened),
        f"{_CARDS} (was not|have not been) {{actions:happenings}}": _not(_happened),
        "you can {actions:deeds} ! : ;": Able,
    },
    "summoning": {
        "[{methods}] summon {cards:mention}": lambda **fields: (Action(verb=Verb.SUMMON, **fields),)
    },
    "facts": {"{+items:fact} ([,] (and|but) {+items:fact})*": _option},
    "any facts": {"{+options:facts} ([,] or {+options:facts})*": _options},
    "cue": {
        "[only] (if|while) | as long as | because": Cue.IF,
        "when": Cue.WHEN,
        "each time | whenever": Cue.EACH_TIME,
        "the (first|next) time": Cue.FIRST_TIME,
        "[immediately] after": Cue.AFTER,
    },
    "condition": {
        "while {state}": ...,
        "{cue} {facts:any facts}": _cued,
        "while ({traits:being}|{+traits:trait})": partial(Fits, cards=THIS),
        "unless {conditions:any facts} | except {+conditions:timing}": Unless,
        "except the turn {since:event}": _not(partial(During, phases=(Phase.TURN,))),
        "by (having|possessing|controlling) {cards}": partial(_controls, player=Player.YOU),
        "if {actions:summoning} this way": partial(Happens, would=True),
        "even if {conditions:any facts}": EvenIf,
        "even during the damage step": InDamageStep(),
        "after {actions:deeds}": partial(Happens, cue=Cue.AFTER),
        "after this card 's activation": Happened(actions=(Action(verb=Verb.ACTIVATE, cards=THIS),)),
        "flip ! 1 it this that all": Happens(actions=(Action(verb=Verb.FLIP, cards=THIS),)),
        "{timing}": ...,
        "{often}": ...,
        "< quick effect >": QuickEffect(),
        "< {condition} >": ...,
    },
    "all conditions": {"{+items:condition} ([,] [and] {+items:condition})*": _option},
    "conditions": {"{+options:all conditions} ([,] or {+options:all conditions})*": _options},
    "requirement": {
        f"{_CARDS} must be {{traits:being}} {_THROUGHOUT}": partial(_requires, Fits),
        f"you must (control|have) {{cards}} {_THROUGHOUT}": partial(_requires, _controls, player=Player.YOU),
    },
}
