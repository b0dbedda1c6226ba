"""Steps, with their joiners, and what comes before the colon."""

from functools import partial
from typing import Any

from deckcheck.cardtext.grammar.actions import repeated, with_subject
from deckcheck.cardtext.grammar.building import IMPLIED, ONE, THIS, extended
from deckcheck.cardtext.parsing.notation import Rules
from deckcheck.cardtext.pieces import (
    Action,
    Amount,
    Aspect,
    Cards,
    Change,
    Formula,
    Happened,
    Joiner,
    Label,
    Manner,
    Modal,
    Player,
    Quickens,
    Reminder,
    Step,
    Trait,
    Verb,
)


def _step(
    *, clause: Step, each: Amount | None = None, answering: Cards | None = None, **fields: Any
) -> Step | None:
    """Two things that may be said ahead of a clause belong inside it."""
    step: Step | None = clause
    if answering and isinstance(clause, Modal):
        step = clause.but(actions=tuple(action.but(answering=answering) for action in clause.actions))
    elif each and isinstance(clause, Change):
        step = clause.but(amount=Formula(of=each, times=clause.amount or 1))
    elif each or answering:
        step = repeated(clause, each) if each and isinstance(clause, Action) else None
    return step and extended(step, fields)


def _done(*, action: Action, optional: bool = False, **subject: Any) -> Step | None:
    done = with_subject((action,), **{} if subject.get("player") is Player.YOU else subject)
    return done[0].but(optional=optional) if done and optional else done[0] if done else None


def _as_well(*, cards: Cards, more: Cards, **fields: Any) -> Step:
    return Action(cards=Cards(all_of=(cards, more)), **fields)


def _negated(*, cards: Cards) -> Step:
    return Action(verb=Verb.NEGATE, cards=cards.but(aspect=Aspect.EFFECT))


def _borrowing(*, head: Cards) -> Step:
    return Action(verb=Verb.APPLY, cards=head.but(aspect=Aspect.ACTIVATION))


def _one_each(*, traits: tuple[Trait, ...]) -> Cards:
    return Cards(all_of=tuple(Cards(count=ONE, traits=(trait,)) for trait in traits))


def _substitution(*, action: Action) -> Step | None:
    return action.but(optional=True) if action.verb is Verb.SUBSTITUTE else None


_SUMMONED_SO = Happened(actions=(Action(verb=Verb.SUMMON, cards=THIS, manners=(Manner.THIS_WAY,)),))

RULES: Rules = {
    "clause": {
        "{reminder}": ...,
        "{limit}": ...,
        "{deed}": ...,
        "({player} [must|then]|(make|have) {player}|{by:subject}) {action:deed}": _done,
        "{player} (can|may) {action:deed}": partial(_done, optional=True),
        "[{cards:subject}] is [also] {action:happening}": partial(_done, cards=IMPLIED),
        "{cards:subject} is {...participle} , as well as {more:mention}": _as_well,
        "{cards:subject} have (its|their) effects negated": _negated,
        "for a synchro summon , you can {action:deed}": _substitution,
        "{modal}": ...,
        "{change}": ...,
        "this effect become {head} 's (activation effect|effect when that card is activated)": _borrowing,
        "apply {head} 's effect when that card is activated": _borrowing,
        "this is a quick effect": Quickens(),
        "{requirement}": ...,
    },
    "reminder": {
        "[then] shuffle (your|their|the) deck [afterwards] | the deck is then shuffled": Reminder(),
        "damage calculation is applied normally | you do not use {_:name}": Reminder(),
        "this card is (not treated as|also still) a trap [card]": Reminder(),
        "you cannot add 2 from the same category": Reminder(),
        "do not prevent your opponent from attacking you directly": Reminder(),
        "the other [fusion] material [monster] must be (correct|the correct one)": Reminder(),
        "if you used an xyz monster , any xyz materials attached to it also become xyz materials on "
        "this card": (Reminder()),
        "transfer (its|their|this card 's) materials ! to": Reminder(),
        "transfer (its|their) materials to (it|this card|the summoned monster)": Reminder(),
    },
    "lead": {
        "immediately after this (effect|card) resolves [,] | < after applying this effect >": {},
        "you must [also] | either | for each one ,": {},
        "you can [also]": {"optional": True},
        "instead [,]": {"instead": True},
        "({+when:conditions}|{period}) [,] | ({each}|in response to {answering:mention}) ,": dict,
    },
    "tail": {
        "[,] {period} | < {period} > | {+when:condition}": dict,
        ", {+when:condition} ! , you : ; the this it all": dict,
        "[,] instead": {"instead": True},
        "< permanently >": {},
    },
    "step": {"{...lead}* {clause} {...tail}*": _step},
    "joiner": {
        "[,] [and] then [,] | for you to": Joiner.THEN,
        ", also , after that , if it left the field by this effect ,": Joiner.THEN,
        "[,] and if (you|they|it) do [so|that] [,]": Joiner.IF_YOU_DO,
        "(if|when) (you|they|it) do [so|this] ,": Joiner.IF_YOU_DO,
        "[,] and | ,": Joiner.AND,
        "[,] [and] also [,] | in addition [,]": Joiner.ALSO,
        "[,] [also] [,] after that [,]": Joiner.AFTER_THAT,
        "[,] (or [else]|and/or) [,]": Joiner.OR,
        "[,] otherwise [,] | if not ,": Joiner.OTHERWISE,
        "[[,] or [,]] if (you|they) (cannot|do not [have any [in your hand]]) ,": Joiner.OTHERWISE,
        "[,] (but|however) [,]": Joiner.BUT,
        "[,] to": Joiner.TO,
    },
    "joined step": {
        "{joiner} {clause:step} [>]": _step,
        "< [{joiner}] {clause:step} [[.] >]": partial(_step, joiner=Joiner.BUT),
    },
    "first step": {"{step}": ..., "{joined step}": ...},
    "preamble": {
        "[then ,] {+when:conditions} [,]": dict,
        "[{+when:conditions} [,]] you can [either|{+when:condition}]": partial(dict, optional=True),
        "(if|when) you do": {"when": (_SUMMONED_SO,)},
    },
    "heading": {
        "{count} ({_:counter}|counter)": Cards,
        "{+traits:adjective} ((,|[,] and) {+traits:adjective})* [,] and {+traits:adjective}": _one_each,
        "[{count}] {+traits:quality}* [{+traits:noun}] | [from] {places}": Cards,
    },
    "label": {"{preamble}": ..., "{cards:heading}": lambda cards: {"when": (Label(cards=cards),)}},
}
