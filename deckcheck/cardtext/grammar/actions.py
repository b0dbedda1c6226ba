"""Actions. Steps, triggers, locks and histories all say them in the same words, so they share these rules."""

from collections.abc import Callable
from functools import partial
from typing import Any

from deckcheck.cardtext.grammar.building import THAT, extended, items, series
from deckcheck.cardtext.grammar.cards import Qualifier, qualified
from deckcheck.cardtext.grammar.times import THIS_TURN
from deckcheck.cardtext.parsing.notation import Rules
from deckcheck.cardtext.pieces import (
    Action,
    Amount,
    Aspect,
    Cards,
    Change,
    Count,
    During,
    Figure,
    Formula,
    Including,
    Is,
    Life,
    Manner,
    Measures,
    Not,
    Phase,
    Place,
    Player,
    Related,
    Relation,
    Shift,
    State,
    Verb,
    Zone,
)


def acting(*, late: tuple[Qualifier, ...] = (), each: Amount | None = None, **fields: Any) -> Action | None:
    """`late` is said of the object but stands apart from it: "add 1 card to your hand, except a Tuner"."""
    cards = fields.get("cards")
    if late:
        cards = fields["cards"] = qualified(cards or Cards(), late)
        if cards is None:
            return None
    if each and "amount" in fields:
        fields["amount"] = Formula(of=each, times=fields["amount"])
    elif each:
        if not (cards and cards.count):
            return None
        total = Formula(of=each, times=cards.count.least)
        fields["cards"] = cards.but(count=Count(least=total, most=total))
    return Action(**fields)


def with_subject(actions: tuple[Action, ...], **subject: Any) -> tuple[Action, ...] | None:
    """Give each action its `player`, what it is done `by`, or the `cards` that undergo it."""
    done = []
    for action in actions:
        if "by" in subject and action.verb in _INTRANSITIVE and not _has_object(action):
            done.append(_undergone(action, subject["by"]))
        elif "by" in subject and action.by and action.by.aspect in (Aspect.BATTLE, Aspect.ATTACK):
            done.append(action.but(manners=(*action.manners, Manner.BY_BATTLE), **subject))
        elif "cards" in subject:
            done.append(_undergone(action, subject["cards"]))
        else:
            done.append(extended(action, subject))
    return None if None in done else tuple(filter(None, done))


_INTRANSITIVE = frozenset({Verb.LEAVE, Verb.RESOLVE, Verb.RETURN, Verb.REMAIN, Verb.MOVE})


def _has_object(action: Action) -> bool:
    return bool(action.cards and (action.cards.which or action.cards.count))


def _undergone(action: Action, cards: Cards) -> Action | None:
    if _has_object(action):
        return None
    said = action.cards
    subject = qualified(cards, (*said.places, *said.traits)) if said else cards
    return subject and action.but(cards=subject)


def _sharing(*names: str, actions: tuple[Action, ...]) -> tuple[Action, ...]:
    """In "Tribute or banish it this turn", the object and the period are those of both verbs."""
    *others, last = actions
    for name in names if others else ():
        if value := getattr(last, name):
            others = [
                each
                if getattr(each, name) or (name == "cards" and each.verb is Verb.ATTACK)
                else each.but(**{name: value})
                for each in others
            ]
    return (*others, last)


def _does(verb: Verb, **fields: Any) -> Callable[..., Action | None]:
    return partial(acting, verb=verb, **fields)


def _manner(*manners: Manner) -> "partial[dict[str, object]]":
    return partial(dict, manners=manners)


def _including(*, using: Cards, mentions: Cards, **fields: Any) -> dict[str, Any]:
    return {"using": qualified(using, (Including(cards=mentions),)), **fields}


def _in_zone(*, whose: Player | None = None, zone: Zone, **fields: Any) -> Action | None:
    return acting(
        cards=Cards(count=Count(least=0, every=True), places=(Place(zone=zone, whose=whose),)), **fields
    )


_DETAILS = "{...detail}*"
_MATERIAL = "[a|the|its|their] [{+methods:methods}] material [monster]"
_OF_LIFE = "({amount} lp|lp [,] equal to {amount}|{amount:life})"

RULES: Rules = {
    "deed": {
        f"[immediately|also] {{...verb}} {{cards}} {_DETAILS}": acting,
        f"{{...verb}} {_DETAILS}": acting,
        f"{{...verb}} {{...fronted}} {{...fronted}}* [,] {{cards}} {_DETAILS}": acting,
        f"{{...verb}} [face-up in {{+to:places}}] , {{cards:counted}} {_DETAILS}": acting,
        f"randomly {{...verb}} {{cards}} {_DETAILS}": partial(acting, manners=(Manner.RANDOMLY,)),
        f"remove {{cards}} {_DETAILS} from play {_DETAILS}": _does(Verb.BANISH),
        f"equip {{holder:cards}} with {{cards}} {_DETAILS}": _does(Verb.EQUIP),
        f"{{...verb}} [{{whose}}|the] {{zone}} {_DETAILS}": _in_zone,
        f"change (its|their) [battle] position {_DETAILS}": _does(Verb.CHANGE_POSITION, cards=THAT),
        f"change {{cards}} 's battle position {_DETAILS}": _does(Verb.CHANGE_POSITION),
        f"pay {_OF_LIFE} {_DETAILS}": _does(Verb.PAY_LIFE),
        f"gain {_OF_LIFE} {_DETAILS}": _does(Verb.GAIN_LIFE),
        f"increase your lp by {{amount}} {_DETAILS}": _does(Verb.GAIN_LIFE),
        f"lose {_OF_LIFE} {_DETAILS}": _does(Verb.LOSE_LIFE),
        f"gain lp {_DETAILS}": _does(Verb.GAIN_LIFE),
        f"pay lp {_DETAILS}": _does(Verb.PAY_LIFE),
        f"(inflict|take) {{...damage}} {_DETAILS}": _does(Verb.DAMAGE),
        f"gain {{cards:gained}} {_DETAILS}": _does(Verb.GAIN_EFFECTS),
        "declare (1|a) [{+becoming:quality}|monster]* {+stats:stats} [of card]": _does(Verb.DECLARE),
        "toss a coin [{amount:times}]": _does(Verb.TOSS),
        "roll a [six-sided] die [< or dice >] [{amount:times}]": _does(Verb.ROLL),
        "call it | call heads or tails": _does(Verb.CALL),
        "skip {phase:time}": _does(Verb.SKIP),
        "end {phase:time}": _does(Verb.END),
        f"conduct {{phase:time}} {_DETAILS}": _does(Verb.CONDUCT),
        "win the duel": _does(Verb.WIN),
        f"leave {{+late:places}} {_DETAILS}": _does(Verb.LEAVE),
        f"remain [face-up] on the field {_DETAILS}": _does(Verb.REMAIN),
        f"make (a second|{{amount:number}} additional) attack {_DETAILS}": _does(
            Verb.ATTACK, manners=(Manner.ADDITIONAL,)
        ),
        f"make [up to] {{amount:number}} attacks [on {{cards:mention}}] {_DETAILS}": _does(Verb.ATTACK),
        f"use {{using:cards}} as material to {{...verb}} {{cards}} {_DETAILS}": acting,
        "halve {player:whose} lp": lambda player: Action(
            verb=Verb.LOSE_LIFE, player=player, amount=Formula(of=Life(player=player), over=2)
        ),
        "change the attack target to {cards}": _does(Verb.REDIRECT),
        "(perform|proceed to) damage calculation": _does(
            Verb.CONDUCT, phase=During(phases=(Phase.DAMAGE_CALCULATION,))
        ),
    },
    "fronted": {
        "[,] ({...destination}|{...origin}|in {+becoming:position})": dict,
        "< {+becoming:adjective} >": dict,
    },
    "counted": {"{cards}": lambda cards: cards if cards.groups[0].count else None},
    "gained": {"{head}": lambda head: head if head.aspect is Aspect.EFFECT else None},
    "life": {"half [of] {player:whose} lp": lambda player: Formula(of=Life(player=player), over=2)},
    "times": {"once": 1, "twice": 2, "thrice": 3, "four times": 4, "{number} times": ...},
    "damage": {
        "[any|all|the] [{amount} [of]] [{+manners:harm}|battle or effect] damage [to {recipient:victim}] [[,] equal to {amount}]": dict,
    },
    "victim": {"{player}": ..., "{whose} lp": ..., "them": Player.THEY},
    "harm": {
        "battle": (Manner.BY_BATTLE,),
        "effect": (Manner.BY_EFFECT,),
        "piercing [battle]": (Manner.BY_BATTLE, Manner.PIERCING),
    },
    "deeds": {series("{+actions:deed}", "[,] (or|nor|and/or)"): partial(_sharing, "cards", "period")},
    "happening": {
        f"[properly|successfully] {{...participle}} {_DETAILS} [and [is|was] {{then:happening}}]": acting,
    },
    "happenings": {
        series("[is|was|be] {+actions:happening}", "[,] (or|nor|and/or)"): partial(_sharing, "period")
    },
    "history": {
        "{...participle} ({...origin}|{...cause}|{...material}|{...destination}|{...lately})*": (
            lambda **fields: (action := acting(**fields)) and (action,)
        ),
    },
    "origin": {"from {+late:places}": dict},
    "lately": {
        "this turn": {"period": THIS_TURN},
        "this way": {"manners": (Manner.THIS_WAY,)},
        "to activate {by:mentions}": _manner(Manner.AS_COST),
        "before activation": {"manners": (Manner.BEFORE_ACTIVATION,)},
        "at activation": {"manners": (Manner.AT_ACTIVATION,)},
    },
    "destination": {"[back] (to|into|on|onto|in) {+to:places}": dict},
    "cause": {
        "(by|with|because of|due to|as a result of) {by:mentions}": dict,
        "by {player}": dict,
        "(by|in|as a result of|from) battle (with|involving) {by:mentions}": _manner(Manner.BY_BATTLE),
    },
    "material": {
        f"as ([1 of] the other|[a|the|its|their]) [{{+methods:methods}}] material [monster] [for {{...summon}}]": _manner(
            Manner.AS_MATERIAL
        ),
        "for {...summon}": _manner(Manner.AS_MATERIAL),
        f"[,] [by] using [only] {{using:cards}} [as {_MATERIAL}]": dict,
        f"[,] [by] using {{using:cards}} as {_MATERIAL} , including {{mentions}}": _including,
    },
    "summon": {
        "(a|the) [{+methods:methods}] summon [of {holder:mention}]": dict,
        "(its|their) [{+methods:methods}] summon": partial(dict, holder=THAT),
        "{holder:mention} 's [{+methods:methods}] summon": dict,
    },
    "payment": {series("{+items:deed}", "[,] and"): items},
    "statistic": {
        "{adjective}": ...,
        "{stat} {amount:number}": Measures,
        "{stat} ?": lambda stat: Measures(stat=stat),
    },
    "detail": {
        "[,] {...destination}": dict,
        "[,] {...cause}": dict,
        "{...material}": dict,
        "{...lately}": dict,
        "[,] {period}": dict,
        "< {...detail} {...detail}* >": dict,
        "{+late:afterthought}": dict,
        "{+late:trait}": dict,
        "there": {},
        "(to|on|from|for|against) {holder:mention}": dict,
        "to {recipient:victim}": dict,
        "[,] by {+paying:payment}": dict,
        "[,] {each}": dict,
        "[,] equal to {amount}": dict,
        "{amount:times} ! per": dict,
        "< max. {amount:number} >": dict,
        "[,] (in|to|into) {+becoming:position}": dict,
        "[,] face-up": {"becoming": (Is(state=State.FACE_UP),)},
        "[,] face-down": {"becoming": (Is(state=State.FACE_DOWN),)},
        "as {+becoming:being}": dict,
        "as {+becoming:being} that gives it {amount:number} {stats}": lambda becoming, **gain: {
            "becoming": becoming,
            "bonus": Change(shift=Shift.GAIN, **gain),
        },
        "as {+becoming:being} with (the following|this|these) effects": dict,
        "< {+becoming:statistic} (/ {+becoming:statistic})* >": dict,
        "in response to {answering:mention}": dict,
        "[,] (based|depending) on {based_on:amount}": dict,
        "[,] (based|depending) on [the|its|their] {+stats:stats}": lambda stats: {
            "based_on": Figure(stats=stats)
        },
        "[,] in addition to (your|their) normal summon (/|or) set": _manner(Manner.ADDITIONAL),
        "[,] in (any|the same) order": _manner(Manner.ANY_ORDER),
        "at the same time": _manner(Manner.AT_ONCE),
        "[your opponent ['s lp]] directly | by (a direct attack|attacking directly)": _manner(
            Manner.DIRECTLY
        ),
        "as the entire (tribute|requirement)": _manner(Manner.ENTIRE_TRIBUTE),
        "for [a] attack | as [a|the] attack target": _manner(Manner.FOR_ATTACK),
        "[,] if (able|possible) | < if (any|possible) >": _manner(Manner.IF_ABLE),
        "[,] ignoring (its|their|the|any) summon conditions": _manner(Manner.IGNORING_CONDITIONS),
        "[,] in sequence": _manner(Manner.IN_SEQUENCE),
        "[,] except by drawing (it|them)": _manner(Manner.NOT_BY_DRAWING),
        "[,] once each": _manner(Manner.ONCE_EACH),
        "by other ways": _manner(Manner.OTHER_WAYS),
        "at random | randomly": _manner(Manner.RANDOMLY),
        "without tributing": _manner(Manner.WITHOUT_TRIBUTE),
        "as a tribute | at this time | < this is not optional > | in a row | as if you controlled it": {},
        "[,] until you excavate {until:mention}": dict,
        "[,] instead of (send it|being sent) to the gy": {"instead": True},
        "[,] except [for] {...summon}": lambda **fields: {"unless": Action(verb=Verb.SUMMON, **fields)},
        "[,] except by {methods} summon": lambda methods: {
            "unless": Action(verb=Verb.SUMMON, methods=methods)
        },
        "for (your|their) normal draw [in (your|their) draw phase]": _manner(Manner.NORMAL_DRAW),
        "[,] face-up [,] or in face-down defense position": {},
        "< if it was there when {_:event} > or hand < even if not >": lambda _: {
            "late": (Place(zone=Zone.HAND, whose=Player.YOU),)
        },
        "as a substitute for {holder:mention}": _manner(Manner.AS_SUBSTITUTE),
        "so [that] (they control the same number of cards as you do|the number in your hand equal {amount})": _manner(
            Manner.EVENING_OUT
        ),
        "< this is treated as a {+methods:methods} summon [, transfer (its|their) materials to (it|the summoned monster)] [.] >": dict,
        "[,] a number of times each battle phase , up to {amount}": dict,
        "[once] again [in a row]": _manner(Manner.ADDITIONAL),
        "[,] except with {mention}": lambda mention: {"by": Cards(traits=(Not(traits=mention.traits),))},
        "[,] except by {mentions}": lambda mentions: {
            "by": Cards(traits=(Not(traits=(Related(relation=Relation.SAME_AS, other=mentions),)),))
        },
        "during {phase:time} this turn": partial(dict, period=THIS_TURN),
        "[during {phase:time}] each turn": dict,
    },
}
