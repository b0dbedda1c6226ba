"""What cannot, can or must be done."""

from collections.abc import Callable
from functools import partial
from typing import Any

from deckcheck.cardtext.grammar.actions import acting, with_subject
from deckcheck.cardtext.grammar.building import DETAILS, IMPLIED, IT, THIS, Meaning, given
from deckcheck.cardtext.parsing.notation import Rules
from deckcheck.cardtext.pieces import (
    Action,
    Cards,
    Condition,
    Count,
    Fits,
    Is,
    Lock,
    Manner,
    Method,
    Modal,
    Must,
    Only,
    Period,
    Permit,
    Player,
    State,
    Step,
    Trait,
    Unaffected,
    Unless,
    Verb,
)


def _modal(kind: type[Modal], *, actions: tuple[Action, ...], **subject: Any) -> Step | None:
    """How long it lasts is said among the action's words, but is true of the lock."""
    done = with_subject(actions, **subject)
    if not done:
        return None
    if period := done[-1].period:
        return kind(actions=tuple([each.but(period=None) for each in done]), period=period)
    return kind(actions=done)


def _active(kind: type[Modal], **fields: Any) -> Step | None:
    return _modal(kind, **fields if "player" in fields else {"by": IMPLIED} | fields)


def _passive(kind: type[Modal], *, cards: Cards = IMPLIED, **fields: Any) -> Step | None:
    return _modal(kind, cards=cards, **fields)


def _first(*, actions: tuple[Action, ...], **fields: Any) -> Step | None:
    first = tuple(action.but(manners=(*action.manners, Manner.FIRST)) for action in actions)
    return _passive(Must, actions=first, **fields)


def _paid_while(
    modal: Callable[..., Step | None],
    *,
    actions: tuple[Action, ...],
    when: tuple[Condition, ...],
    paying: tuple[Action, ...],
    **fields: Any,
) -> Step | None:
    """The condition stands between the summon and its price."""
    step = modal(actions=(*actions[:-1], actions[-1].but(paying=paying)), **fields)
    return step and step.but(when=when)


def _only_beside(*, traits: tuple[Trait, ...], methods: tuple[Method, ...] = ()) -> Step:
    others = Cards(traits=(Is(state=State.OTHER), Is(state=State.MATERIAL)), count=Count(least=0, every=True))
    use = Action(verb=Verb.USE, manners=(Manner.AS_MATERIAL,), methods=methods, cards=THIS)
    return Lock(actions=(use,), when=(Unless(conditions=(Fits(cards=others, traits=traits),)),))


def _unaffected(*, by: Cards, exception: Trait, cards: Cards = IMPLIED, period: Period) -> Step:
    return Unaffected(cards=cards, by=by.but(traits=(*by.traits, exception)), period=period)


def _about(kind: type[Modal], verb: Verb, **fixed: Any) -> Meaning:
    """For a wording that does not name its verb in the usual way."""

    def modal(*, cards: Cards | None = None, **fields: Any) -> Step | None:
        action = acting(verb=verb, **fields)
        return action and _modal(kind, actions=(action,), **{"cards": cards} if cards else {})

    return given(modal, **fixed)


_ACTOR = "[{player}|{by:subject}]"
_CARDS = "[{cards:subject}]"
_DEEDS, _HAPPENINGS = "{actions:deeds}", "{actions:happenings}"

RULES: Rules = {
    "modal": {
        f"[this card] cannot be special summoned [,] except {{...detail}} {DETAILS}": _about(
            Only, Verb.SUMMON, methods=(Method.SPECIAL,), cards=THIS
        ),
        "all other [{methods}] material [monster] must be {traits:being}": _only_beside,
        f"{_ACTOR} (cannot|do not) {_DEEDS}": partial(_active, Lock),
        f"{_CARDS} (cannot be|is not) {_HAPPENINGS}": partial(_passive, Lock),
        f"the player who summoned (it|them) cannot {_DEEDS}": partial(_modal, Lock, player=Player.YOU),
        f"which cannot be {_HAPPENINGS}": partial(_passive, Lock, cards=IT),
        "without using {cards}": _about(Lock, Verb.USE, player=Player.YOU),
        f"neither player can {_DEEDS}": partial(_modal, Lock, player=Player.BOTH),
        f"neither [monster] can be {_HAPPENINGS}": partial(
            _passive, Lock, cards=Cards(traits=(Is(state=State.BATTLING),))
        ),
        f"{{player}} take no {{...damage}} {DETAILS}": _about(Lock, Verb.DAMAGE),
        f"neither player take {{...damage}} {DETAILS}": _about(Lock, Verb.DAMAGE, player=Player.BOTH),
        "control of {cards:mention} cannot (switch|change|be changed)": _about(Lock, Verb.SWITCH_CONTROL),
        f"[{{by:subject}}] can [also] {_DEEDS}": partial(_active, Permit),
        f"{_CARDS} can [also|still] be {_HAPPENINGS}": partial(_passive, Permit),
        "{cards:subject} can be treated as {amount:number} tributes for {...summon}": _about(
            Permit, Verb.TRIBUTE
        ),
        "activate [this card] only | this card can only be activated": _about(
            Only, Verb.ACTIVATE, cards=THIS
        ),
        f"{_ACTOR} can only {_DEEDS}": partial(_active, Only),
        f"{_CARDS} can only be {_HAPPENINGS}": partial(_passive, Only),
        "a fusion summon of this (card|monster) can only be (done|conducted) with {using:mention}": _about(
            Only, Verb.SUMMON, methods=(Method.FUSION,), cards=THIS
        ),
        "for this card 's {methods} summon , you can only use {using:cards} as material": _about(
            Only, Verb.SUMMON, cards=THIS
        ),
        "equip [this card] only to {holder:mentions}": _about(Only, Verb.EQUIP, cards=THIS),
        "there can only be {cards}": _about(Only, Verb.CONTROL, player=Player.BOTH),
        f"{{by:subject}} must {_DEEDS}": partial(_active, Must),
        f"{_CARDS} must be [either] {_HAPPENINGS}": partial(_passive, Must),
        f"{_CARDS} must first be [either] {_HAPPENINGS}": _first,
        f"{_CARDS} must first be {_HAPPENINGS} {{+when:condition}} , by {{paying:payment}}": partial(
            _paid_while, _first
        ),
        f"{_CARDS} must be {_HAPPENINGS} {{+when:condition}} , by {{paying:payment}}": partial(
            _paid_while, partial(_passive, Must)
        ),
        f"[{_CARDS} is] unaffected by {{by:cards}}": partial(Unaffected, cards=IMPLIED),
        "this card (can be|is) used to {actions:deeds}": partial(_modal, Permit, by=THIS),
        f"[{_CARDS} is] unaffected by {{by:cards}} {{period}} {{exception}}": _unaffected,
    },
}
