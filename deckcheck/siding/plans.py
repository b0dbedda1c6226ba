"""A deck's plans: at most one for each matchup and turn order."""

from collections import Counter
from collections.abc import Iterable
from dataclasses import replace

from deckcheck.core.deck import Deck, Going, Plan
from deckcheck.core.errors import InputError
from deckcheck.core.text import did_you_mean, fold, listed, quoted


def matchup_key(matchup: str) -> str:
    """`Snake-Eye` and `snake eye` are one matchup."""
    return fold(matchup) or matchup.strip()


def key_of(plan: Plan) -> tuple[str, Going]:
    return matchup_key(plan.matchup), plan.going


def title_of(plan: Plan) -> str:
    return f"{plan.matchup}, going {plan.going}"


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


def plans_for(deck: Deck, matchup: str, going: Going | None = None) -> list[Plan]:
    key = matchup_key(matchup)
    return [plan for plan in deck.plans if key_of(plan) == (key, going or plan.going)]


def find_plan(deck: Deck, matchup: str, going: Going) -> Plan:
    plans = plans_for(deck, matchup, going)
    if not plans:
        raise no_such_plan(deck, matchup, going)
    if len(plans) > 1:
        raise InputError(f"{deck.name} has {len(plans)} plans for {title_of(plans[0])}. Keep one.")
    return plans[0]


def no_such_plan(deck: Deck, matchup: str, going: Going | None) -> InputError:
    groups = by_matchup(deck.plans)
    problem = f"{deck.name} has no plan for {quoted(matchup)}{f' going {going}' if going else ''}."
    near = "" if plans_for(deck, matchup) else did_you_mean(matchup, groups)
    plans = "; ".join(
        f"{name} (going {listed(plan.going for plan in group)})" for name, group in groups.items()
    )
    others = f" Its plans: {plans}." if plans else ""
    return InputError(f"{problem}{near}{others} `deckcheck side plan` makes one.")


def with_plans(deck: Deck, plans: Iterable[Plan]) -> Deck:
    """Each takes the place of the deck's plan for its matchup and turn order, or else comes last."""
    new = {key_of(plan): plan for plan in plans}
    replaced = set(new)
    kept = [new.pop(key_of(old), None) if key_of(old) in replaced else old for old in deck.plans]
    return replace(deck, plans=(*filter(None, kept), *new.values()))


def without_plans(deck: Deck, matchup: str, going: Going | None) -> Deck:
    """With no turn order, both of the matchup's plans go."""
    leaving = plans_for(deck, matchup, going)
    if not leaving:
        raise no_such_plan(deck, matchup, going)
    return replace(deck, plans=tuple(plan for plan in deck.plans if plan not in leaving))


def netted(plan: Plan) -> Plan:
    """Without the copies that would leave only to come back."""
    cards_out, cards_in = Counter(plan.cards_out), Counter(plan.cards_in)
    return replace(plan, cards_out=dict(cards_out - cards_in), cards_in=dict(cards_in - cards_out))
