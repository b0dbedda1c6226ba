"""A deck's plans: at most one for each matchup and turn order."""

from collections import Counter
from collections.abc import Iterable
from dataclasses import replace

from deckcheck.core.deck import Deck, Going, Plan
from deckcheck.core.errors import InputError
from deckcheck.core.message import NOTHING, Advice, Message
from deckcheck.core.phrases import did_you_mean, either, listed, quoted, sentences, series
from deckcheck.core.text import fold
from deckcheck.siding.naming import too_vague


def matchup_key(matchup: str) -> str:
    """`Snake-Eye` and `snake eye` are one matchup."""
    return fold(matchup) or matchup.strip()


def key_of(plan: Plan) -> tuple[str, Going]:
    return matchup_key(plan.matchup), plan.going


def title_of(plan: Plan) -> Message:
    return Message("{matchup}, going {going}", matchup=plan.matchup, going=plan.going.label)


def by_matchup(plans: Iterable[Plan]) -> dict[str, list[Plan]]:
    """Under each matchup's first spelling, in the player's order, going first and then second."""
    names: dict[str, str] = {}
    groups: dict[str, list[Plan]] = {}
    for plan in plans:
        groups.setdefault(names.setdefault(matchup_key(plan.matchup), plan.matchup), []).append(plan)
    return {name: sorted(group, key=lambda plan: plan.going) for name, group in groups.items()}


def repeated(plans: Iterable[Plan]) -> list[Plan]:
    """One plan of each matchup and turn order that has several, as a file written by hand may."""
    groups: dict[tuple[str, Going], list[Plan]] = {}
    for plan in plans:
        groups.setdefault(key_of(plan), []).append(plan)
    return [group[0] for group in groups.values() if len(group) > 1]


def matchup_named(deck: Deck, text: str) -> str:
    """The deck's matchup with that name, or else the only one of which it is a part, or else the text."""
    fitting = matchups_fitting(deck, text)
    if len(fitting) > 1:
        raise too_vague(text, fitting)
    return fitting[0] if fitting else text


def matchups_fitting(deck: Deck, text: str) -> list[str]:
    """The one with that name, or else those of which it is a part."""
    key, names = matchup_key(text), {matchup_key(name): name for name in by_matchup(deck.plans)}
    return [names[key]] if key in names else [name for whole, name in names.items() if key and key in whole]


def new_matchup_notes(deck: Deck, matchup: str) -> list[Message]:
    """Cards are saved under the name as typed, since a part of one matchup's name may be another's whole."""
    if plans_for(deck, matchup) or not (others := matchups_fitting(deck, matchup)):
        return []
    return [
        Message(
            "{matchup} is a new matchup. To change the plan for {others}, give its whole name.",
            matchup=quoted(matchup),
            others=either(map(quoted, others)),
        )
    ]


def plans_for(deck: Deck, matchup: str, going: Going | None = None) -> list[Plan]:
    """By the matchup's whole name: a new matchup may be named by a part of another."""
    key = matchup_key(matchup)
    return [plan for plan in deck.plans if key_of(plan) == (key, going or plan.going)]


def find_plan(deck: Deck, matchup: str, going: Going) -> Plan:
    matchup = matchup_named(deck, matchup)
    plans = plans_for(deck, matchup, going)
    if not plans:
        raise no_such_plan(deck, matchup, going)
    if len(plans) > 1:
        problem = Message(
            "{deck} has {count} plans for {plan}.", deck=deck.name, count=len(plans), plan=title_of(plans[0])
        )
        raise InputError(problem, Message("Keep one."))
    return plans[0]


def no_such_plan(deck: Deck, matchup: str, going: Going | None) -> InputError:
    groups = by_matchup(deck.plans)
    values = {"deck": deck.name, "matchup": quoted(matchup)}
    problem = (
        Message("{deck} has no plan for {matchup} going {going}.", going=going.label, **values)
        if going
        else Message("{deck} has no plan for {matchup}.", **values)
    )
    near = NOTHING if plans_for(deck, matchup) else did_you_mean(matchup, groups)
    plans = series(
        Message("{matchup} (going {going})", matchup=name, going=listed(plan.going.label for plan in group))
        for name, group in groups.items()
    )
    others = Message("Its plans: {plans}.", plans=plans) if groups else NOTHING
    return InputError(
        problem, sentences(near, others, Advice("make-plan", "`deckcheck side plan` makes one."))
    )


def with_plans(deck: Deck, plans: Iterable[Plan]) -> Deck:
    """Each takes the place of the deck's plan for its matchup and turn order, or else comes last."""
    new = {key_of(plan): plan for plan in plans}
    replaced = set(new)
    kept = [new.pop(key_of(old), None) if key_of(old) in replaced else old for old in deck.plans]
    return replace(deck, plans=(*filter(None, kept), *new.values()))


def without_plans(deck: Deck, matchup: str, going: Going | None) -> Deck:
    """With no turn order, both of the matchup's plans go."""
    matchup = matchup_named(deck, matchup)
    leaving = plans_for(deck, matchup, going)
    if not leaving:
        raise no_such_plan(deck, matchup, going)
    return replace(deck, plans=tuple(plan for plan in deck.plans if plan not in leaving))


def netted(plan: Plan) -> Plan:
    """Without the copies that would leave only to come back."""
    cards_out, cards_in = Counter(plan.cards_out), Counter(plan.cards_in)
    return replace(plan, cards_out=dict(cards_out - cards_in), cards_in=dict(cards_in - cards_out))
