"""Actions. Steps, triggers, locks and histories all say them in the same words, so they share these rules."""

from functools import partial
from typing import Any

from deckcheck.cardtext.grammar.adjectives import between, measuring
from deckcheck.cardtext.grammar.building import (
    ALL,
    DETAILS,
    IT,
    THIS,
    Meaning,
    exactly,
    extended,
    given,
    series,
)
from deckcheck.cardtext.grammar.cards import Qualifier, qualified
from deckcheck.cardtext.parsing.notation import Rules
from deckcheck.cardtext.pieces import (
    Action,
    Amount,
    Aspect,
    Cards,
    Count,
    Figure,
    Formula,
    Is,
    Life,
    Manner,
    Measures,
    Method,
    Place,
    Player,
    Stat,
    State,
    Verb,
    Zone,
)

_INTRANSITIVE = frozenset({Verb.LEAVE, Verb.RESOLVE, Verb.RETURN, Verb.REMAIN, Verb.MOVE})


def acting(*, late: tuple[Qualifier, ...] = (), each: Amount | None = None, **fields: Any) -> Action | None:
    """`late` is said of the object but stands apart from it: "add 1 card to your hand, except a Tuner"."""
    if late:
        if "cards" not in fields and any(isinstance(qualifier, Count) for qualifier in late):
            return None
        fields["cards"] = qualified(fields.get("cards") or Cards(), late)
        if fields["cards"] is None:
            return None
    for name in fields.keys() & {"methods", "manners"}:
        fields[name] = tuple(dict.fromkeys(fields[name]))
    action = Action(**fields)
    if action.verb is Verb.PLACE and not (action.to or action.holder):
        action = _placed(action)
    if action.verb is Verb.SHUFFLE and action.cards and not action.cards.places and action.to[1:]:
        # In "shuffle them into the Deck, from your field or GY", only the Deck is where they go.
        origins = tuple(place for place in action.to if place.zone not in (Zone.DECK, Zone.EXTRA_DECK))
        action = action.but(cards=action.cards.but(places=origins), to=action.to[:1]) if origins else action
    return repeated(action, each) if each else action


def _placed(action: Action) -> Action:
    """In "place this card in your Pendulum Zone", the zone is where it goes and not where it is."""
    cards = action.cards
    if not (cards and cards.places and cards.places[-1].zone.is_on_field):
        return action
    return action.but(cards=cards.but(places=cards.places[:-1]), to=cards.places[-1:])


def repeated(action: Action, each: Amount) -> Action | None:
    """What "for each" multiplies is the action's amount, or else the number of its cards."""
    if action.amount:
        return action.but(amount=Formula(of=each, times=action.amount))
    if not (action.cards and action.cards.count):
        return None
    return action.but(cards=action.cards.but(count=exactly(Formula(of=each, times=action.cards.count.least))))


def with_subject(actions: tuple[Action, ...], **subject: Any) -> tuple[Action, ...] | None:
    """Give each action its `player`, what it is done `by`, or the `cards` that undergo it."""
    done = tuple(filter(None, [_with_subject(action, subject) for action in actions]))
    return done if len(done) == len(actions) else None


def _with_subject(action: Action, subject: dict[str, Any]) -> Action | None:
    said = action.cards
    has_object = said and (said.which or said.count)
    if "cards" in subject or ("by" in subject and action.verb in _INTRANSITIVE and not has_object):
        cards = subject.get("cards") or subject["by"]
        cards = qualified(cards, (*said.places, *said.traits)) if said else cards
        return action.but(cards=cards) if cards and not has_object else None
    if "by" in subject and action.by and action.by.aspect in (Aspect.BATTLE, Aspect.ATTACK):
        return action.but(manners=(*action.manners, Manner.BY_BATTLE), **subject)
    return extended(action, subject)


def _sharing(*, actions: tuple[Action, ...], objects: bool) -> tuple[Action, ...]:
    """In "Tribute or banish it this turn", the object and the period are those of both verbs."""
    *others, last = actions
    if last.period:
        others = [each if each.period else each.but(period=last.period) for each in others]
    if last.cards and objects:
        others = [
            each if each.cards or each.verb is Verb.ATTACK else each.but(cards=last.cards) for each in others
        ]
    return *others, last


def _alone(**fields: Any) -> tuple[Action, ...] | None:
    action = acting(**fields)
    return (action,) if action else None


def _on_whole(*, zone: Zone, whose: Player | None = None, **fields: Any) -> Action | None:
    return acting(cards=Cards(count=ALL, places=(Place(zone=zone, whose=whose),)), **fields)


def _half_of(*, player: Player) -> Amount:
    return Formula(of=Life(player=player), over=2)


def _halving(*, player: Player) -> Action:
    return Action(verb=Verb.LOSE_LIFE, player=player, amount=_half_of(player=player))


def _declaring(*, least: int, most: int) -> Action:
    levels = between(stat=Stat.LEVEL, least=least, most=most)
    return Action(verb=Verb.DECLARE, stats=(Stat.LEVEL,), becoming=(levels,))


def _sent_together(*, this: Cards, cards: Cards, number: int) -> Action:
    rest = Formula(of=Figure(cards=THIS, stats=(Stat.LEVEL,)), times=-1, plus=number)
    others = cards.but(traits=(*cards.traits, Measures(stat=Stat.LEVEL, amount=rest, total=True)))
    return Action(verb=Verb.SEND, cards=Cards(all_of=(this, others)), to=(Place(zone=Zone.GRAVEYARD),))


def _does(verb: Verb, **fields: Any) -> Meaning:
    return given(acting, verb=verb, **fields)


_LIFE = f"({{amount}} lp|lp [[,] equal to {{amount}}]|{{amount:half}}) {DETAILS}"
_OBJECT = f"{{cards}} {DETAILS}"

RULES: Rules = {
    "deed": {
        f"equip {{holder:cards}} with {_OBJECT}": _does(Verb.EQUIP),
        f"special summon both monsters {DETAILS}": _does(Verb.SUMMON, methods=(Method.SPECIAL,), cards=IT),
        f"[immediately|also] {{...verb}} {_OBJECT}": acting,
        f"{{...lone verb}} {DETAILS}": acting,
        f"{{...verb}} {{...fronted}} {{...fronted}}* [,] {_OBJECT}": acting,
        f"{{...verb}} , {{cards:counted}} {DETAILS}": acting,
        f"{{...verb}} [{{whose}}|the] {{zone}} {DETAILS}": _on_whole,
        f"randomly {{...verb}} {_OBJECT}": given(acting, manners=(Manner.RANDOMLY,)),
        f"use {{using:cards}} as material to {{...verb}} {_OBJECT}": acting,
        "send {this:mention} to the gy along with {cards} , so that the total levels sent equal exactly "
        "{number}": _sent_together,
        f"remove {_OBJECT} from play {DETAILS}": _does(Verb.BANISH),
        f"leave {{+late:places}} {DETAILS}": _does(Verb.LEAVE),
        f"remain [face-up] on the field {DETAILS}": _does(Verb.REMAIN),
        f"change (its|their) [battle] position {DETAILS}": _does(Verb.CHANGE_POSITION, cards=IT),
        f"change {{cards}} 's battle position {DETAILS}": _does(Verb.CHANGE_POSITION),
        f"gain {{cards:effect head}} {DETAILS}": _does(Verb.GAIN_EFFECTS),
        f"pay {_LIFE}": _does(Verb.PAY_LIFE),
        f"gain {_LIFE} | increase your lp by {{amount}} {DETAILS}": _does(Verb.GAIN_LIFE),
        f"lose {_LIFE}": _does(Verb.LOSE_LIFE),
        "halve {player:whose} lp": _halving,
        f"(inflict|take) {{...damage}} {DETAILS}": _does(Verb.DAMAGE),
        "declare (1|a) [{+becoming:quality}|monster]* {+stats:stats} [of card]": _does(Verb.DECLARE),
        "(declare (1|a) [monster] level|choose a number) from {least:number} to {most:number}": _declaring,
        "declare level {+amounts:number} or {+amounts:number}": lambda amounts: Action(
            verb=Verb.DECLARE,
            stats=(Stat.LEVEL,),
            becoming=(measuring(stats=(Stat.LEVEL,), amounts=amounts),),
        ),
        "unequip this card and special summon it [in face-up attack position]": _does(
            Verb.SUMMON, methods=(Method.SPECIAL,), cards=THIS.but(traits=(Is(state=State.EQUIPPED),))
        ),
        "toss a coin [{amount:times}]": _does(Verb.TOSS),
        "roll a [six-sided] die [< or dice >] [{amount:times}]": _does(Verb.ROLL),
        "call (it|heads or tails)": _does(Verb.CALL),
        "skip {phase:time}": _does(Verb.SKIP),
        "end {phase:time}": _does(Verb.END),
        f"(conduct|perform|proceed to) {{phase:time}} {DETAILS}": _does(Verb.CONDUCT),
        "win the duel": _does(Verb.WIN),
        f"(make|gain) (a second|{{amount:number}} additional) attack {DETAILS}": _does(
            Verb.ATTACK, manners=(Manner.ADDITIONAL,)
        ),
        f"make [up to] {{amount:number}} attacks [on {{cards:mention}}] {DETAILS}": _does(Verb.ATTACK),
        "change the attack target to {cards}": _does(Verb.REDIRECT),
    },
    # Only for speed: most verbs are plainly followed by an object.
    "lone verb": {'{verb} ! 1 2 3 all it them those up "': ...},
    "fronted": {
        "[,] [face-up] ({...destination}|{...origin}|in {+becoming:position})": dict,
        "< {+becoming:adjective} >": dict,
    },
    "counted": {"{cards}": lambda cards: cards if cards.groups[0].count else None},
    "half": {"half [of] {player:whose} lp": _half_of},
    "damage": {
        "[any|all|the] [{amount} [of]] [{+manners:harm}] damage [to {recipient}] "
        "[[,] equal to {amount}]": dict,
    },
    "recipient": {"{player}": ..., "{whose} lp": ..., "them": Player.THEY},
    "harm": {
        "battle": Manner.BY_BATTLE,
        "effect": Manner.BY_EFFECT,
        "piercing [battle]": (Manner.BY_BATTLE, Manner.PIERCING),
        "battle or effect": (),
    },
    "deeds": {series("{+actions:deed}"): partial(_sharing, objects=True)},
    "did": {
        f"{{...participle}} [{{cards}}] {DETAILS}": _alone,
        f"took {{...damage}} {DETAILS}": partial(_alone, verb=Verb.DAMAGE),
    },
    "happening": {
        f"[properly|successfully] {{...participle}} {DETAILS} [and [is|was] {{then:happening}}]": acting,
    },
    "happenings": {series("[is|was|be] {+actions:happening}"): partial(_sharing, objects=False)},
    "plain deed": {"{...verb} [{cards:mention}] [this way]": _alone},
    "plain happening": {"{...participle} [{...facing}|{...origin}|{...destination}|there]": acting},
    "history": {
        "{...participle} {...circumstance}*": _alone,
    },
}
