"""The pocket guide: each plan by itself, to be read at a glance."""

from collections.abc import Sequence
from typing import NamedTuple

from deckcheck.core.deck import Going
from deckcheck.core.message import Message, Word, shown
from deckcheck.odds.chance import Chance
from deckcheck.siding.guide import Guide, Review
from deckcheck.siding.plans import by_matchup, netted
from deckcheck.siding.rules import apply_plan
from deckcheck.siding.swap import Swap, swap_between

OUT, IN = Word("siding", "OUT"), Word("siding", "IN")
NO_CHANGE = Message("No change.")
STALE = Message("Stale: do not play this plan.")
WAY_BACK = Message("The way back")
GOING = {Going.FIRST: Message("Going first"), Going.SECOND: Message("Going second")}
_SWITCH = {
    Going.FIRST: Message("If you go first in the next duel"),
    Going.SECOND: Message("If you go second in the next duel"),
}


class PocketOdds(NamedTuple):
    goal: str
    before: str
    after: str


class Leaf(NamedTuple):
    """One plan."""

    going: Message
    swap: Swap
    note: str
    problems: Sequence[Message]
    odds: Sequence[PocketOdds]
    switch: tuple[Message, Swap] | None
    """Straight from this plan to that of the other turn order."""

    @property
    def moves(self) -> bool:
        return any(self.swap)

    @property
    def way_back(self) -> Swap:
        return Swap(self.swap.cards_in, self.swap.cards_out)


class Pocket(NamedTuple):
    title: Message
    deck: str
    matchups: dict[str, list[Leaf]]
    notes: Sequence[Message]


def pocket_of(guide: Guide) -> Pocket:
    deck = guide.deck
    matchups = {}
    for name, plans in by_matchup(deck.plans).items():
        reviews = [each for each in guide.reviews if each.plan in plans]
        matchups[name] = [_leaf(guide, each, reviews) for each in reviews]
    return Pocket(Message("{deck}: pocket guide", deck=deck.name), deck.name, matchups, guide.unread.notes())


def _leaf(guide: Guide, review: Review, beside: Sequence[Review]) -> Leaf:
    plan, switch = netted(review.plan), None
    for other in beside:
        if other.plan.going is not plan.going and not (other.problems or review.problems):
            sided = (apply_plan(guide.deck, each) for each in (plan, other.plan))
            switch = _SWITCH[other.plan.going], swap_between(*sided)
    odds = [PocketOdds(each.goal, _percent(each.before), _percent(each.after)) for each in review.changes]
    swap = Swap(plan.cards_out, plan.cards_in)
    return Leaf(GOING[plan.going], swap, plan.note, review.problems, odds, switch)


def _percent(chance: Chance) -> str:
    return ("~" if chance.trials else "") + shown(chance.probability, ".1%")
