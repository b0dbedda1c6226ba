"""Making, applying and removing side plans."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from typing import NamedTuple

from deckcheck.app.siding.storing import change_plans, store_plans
from deckcheck.app.workspace import OpenDeck, Workspace
from deckcheck.core.deck import Deck, Going, Plan, Section
from deckcheck.core.message import Message, Plural
from deckcheck.core.phrases import listed
from deckcheck.odds.changes import GoalChange, broken_goals, unread_for_goals
from deckcheck.siding.guide import Review, odds_of, review
from deckcheck.siding.naming import DeckNames
from deckcheck.siding.plans import (
    find_plan,
    matchup_named,
    new_matchup_notes,
    no_such_plan,
    plans_for,
    without_plans,
)
from deckcheck.siding.rules import apply_plan, in_play, section_of
from deckcheck.siding.swap import Swap, swap_between


class Planned(NamedTuple):
    reviews: Sequence[Review]
    replaced: int
    """How many of them took the place of a plan."""
    notes: Sequence[Message]


class Sided(NamedTuple):
    opened: OpenDeck
    plan: Plan
    former: Plan | None
    """The plan that the deck was already sided by."""
    swap: Swap
    way_back: Swap
    changes: Sequence[GoalChange]
    notes: Sequence[Message]

    def problems(self) -> list[Message]:
        """What keeps the sided deck from being legal."""
        return [finding.message for finding in self.opened.result().problems]


def plan_of(
    opened: OpenDeck, matchup: str, going: Going, leaving: Sequence[str], entering: Sequence[str]
) -> Plan:
    """From cards as a player names them: `2 ash`, `ash, belle`. The rules are not yet applied."""
    deck, names = opened.deck, DeckNames(opened.deck, opened.catalog)
    cards_out, cards_in = (
        names.copies(leaving, in_play(deck)),
        names.copies(entering, deck.copies(Section.SIDE)),
    )
    return Plan(matchup, going, cards_out, cards_in)


def save_plan(
    workspace: Workspace,
    opened: OpenDeck,
    matchup: str,
    goings: Sequence[Going],
    swaps: tuple[Sequence[str], Sequence[str]] | None,
    note: str | None = None,
    based_on: int | None = None,
) -> Planned:
    """A plan for each turn order. With no `swaps`, out and in, or no note, it keeps those that it has.

    Only a note alone may go to a matchup that is named in part: otherwise that part is a new matchup.
    """
    deck = opened.deck
    if note is not None and not swaps:
        matchup = matchup_named(deck, matchup)
    former = {going: plans_for(deck, matchup, going) for going in goings}
    wanted = [
        former[going][0]
        if former[going] and not swaps
        else plan_of(opened, matchup, going, *swaps or ((), ()))
        for going in goings
    ]
    wanted = [replace(plan, note=note or "") for plan in wanted]
    saved = store_plans(workspace, opened, wanted, keep_note=note is None, based_on=based_on)
    reviews = [review(deck, plan, opened.format.play) for plan in saved]
    notes = [*new_matchup_notes(deck, matchup), *_doubts(deck, saved[0])]
    return Planned(reviews, sum(map(bool, former.values())), notes)


def side_by(opened: OpenDeck, plan: Plan, former: Plan | None = None) -> Sided:
    registered = opened.deck
    sided = apply_plan(registered, plan)
    current = apply_plan(registered, former) if former else registered
    return Sided(
        replace(opened, deck=sided),
        plan,
        former,
        swap_between(current, sided),
        swap_between(sided, registered),
        odds_of(current, sided, plan, opened.format.play),
        list(_doubts(registered, plan)),
    )


def side_for(
    opened: OpenDeck,
    matchup: str,
    going: Going,
    from_matchup: str | None = None,
    from_going: Going | None = None,
) -> Sided:
    """By a saved plan: from the registered list, or from the deck as another plan left it."""
    plan = find_plan(opened.deck, matchup, going)
    is_sided = from_going or from_matchup
    return side_by(
        opened,
        plan,
        find_plan(opened.deck, from_matchup or matchup, from_going or going) if is_sided else None,
    )


def plans_named(deck: Deck, matchup: str | None, going: Going | None = None) -> Sequence[Plan]:
    """With no matchup, all of them."""
    if matchup is None:
        return deck.plans
    matchup = matchup_named(deck, matchup)
    if plans := plans_for(deck, matchup, going):
        return plans
    raise no_such_plan(deck, matchup, going)


def remove_plans(
    workspace: Workspace, opened: OpenDeck, matchup: str, going: Going | None, based_on: int | None = None
) -> Message:
    """With no turn order, both go. Return what was done."""
    leaving = plans_named(opened.deck, matchup, going)
    matchup = leaving[0].matchup
    summary = Plural(
        "Removed {count} plan for {matchup}, going {going}",
        "Removed {count} plans for {matchup}, going {going}",
        len(leaving),
        matchup=matchup,
        going=listed(each.label for each in sorted({plan.going for plan in leaving})),
    )
    change_plans(workspace, opened, lambda deck: without_plans(deck, matchup, going), summary, based_on)
    return summary


def _doubts(deck: Deck, plan: Plan) -> Iterator[Message]:
    if unknown := [card for card in plan.cards_in if section_of(deck, card) is None]:
        yield Message(
            "the catalog cannot tell whether {cards} go in the Main or the Extra Deck.", cards=listed(unknown)
        )
    yield from broken_goals(deck)
    yield from unread_for_goals(deck).notes()
